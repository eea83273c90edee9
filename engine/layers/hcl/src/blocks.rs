//! The blocks of a Terraform file that make manifests.

use std::collections::HashSet;

use hcl_edit::structure::{Block, Body};
use mutalab_model::report::Diagnostics;
use mutalab_yaml::Source;

use super::{
    Problem, TerraformError, encode,
    evaluate::{Evaluator, place},
    functions, provider,
    term::{Entry, Term},
};

/// The most instances that `count` or `for_each` may make of one block.
const INSTANCES: usize = 1000;
const META_ARGUMENTS: [&str; 4] = ["count", "for_each", "depends_on", "provider"];

/// Each manifest, with the offset of its block. A block that has an error is reported and left out.
pub fn manifests(body: &Body, source: &Source, diagnostics: &mut Diagnostics) -> Vec<(usize, Term)> {
    let mut reader = BlockReader { evaluator: Evaluator::new(body, source), diagnostics, rendered: HashSet::new() };
    let mut manifests = Vec::new();
    // Data sources come first, since a resource may apply what one of them renders.
    for block in body.get_blocks("data").chain(body.get_blocks("resource")) {
        match reader.block(block) {
            Ok(terms) => manifests.extend(terms.into_iter().map(|term| (place(block).start, term))),
            Err(error) => {
                error.report(source, reader.diagnostics);
                if error.is_limit() {
                    break;
                }
            }
        }
    }
    for module in body.get_blocks("module") {
        diagnostics.warn(source.span(place(&module.ident)), "a module's files are not read, nor any policy in them");
    }
    if manifests.is_empty() && diagnostics.list().is_empty() {
        let message = "this Terraform has no `kubernetes_manifest`, and no `k8s_…_manifest` of Kyverno or Gatekeeper";
        diagnostics
            .warn(source.span(body.blocks().next().map(|block| place(&block.ident)).unwrap_or_default()), message);
    }
    manifests
}

struct BlockReader<'a> {
    evaluator: Evaluator<'a>,
    diagnostics: &'a mut Diagnostics,
    /// The manifests that the data sources have rendered.
    rendered: HashSet<serde_json::Value>,
}

impl BlockReader<'_> {
    fn block(&mut self, block: &Block) -> Result<Vec<Term>, TerraformError> {
        let [kind, name] = block.labels.as_slice() else {
            return Err(TerraformError::new(place(&block.ident), Problem::NoLabels));
        };
        let data_source = provider::DataSource::named(kind.as_str(), place(kind))?;
        if data_source.is_none() && !matches!(kind.as_str(), "kubernetes_manifest" | "kubectl_manifest") {
            return Ok(Vec::new());
        }
        let mut manifests = Vec::new();
        for binding in self.instances(block)? {
            self.evaluator.bindings.extend(binding);
            let manifest = match &data_source {
                Some(data_source) => self.rendered(block, data_source, format!("{}.{}", kind.as_str(), name.as_str())),
                None => self.applied(block),
            };
            self.evaluator.bindings.clear();
            manifests.extend(manifest?);
        }
        Ok(manifests)
    }

    /// The binding of `count` or `each` for each instance of a block.
    fn instances(&mut self, block: &Block) -> Result<Vec<Option<(String, Term)>>, TerraformError> {
        let Some(argument) = block.body.get_attribute("count").or_else(|| block.body.get_attribute("for_each")) else {
            return Ok(vec![None]);
        };
        let (term, bytes) = (self.evaluator.evaluate(&argument.value)?, place(&argument.value));
        let bound = |name: &str, entries: Vec<Entry>| Some((name.to_owned(), Term::map(entries, bytes.clone())));
        let instances: Vec<_> = if argument.has_key("count") {
            let indexes = (0..term.number()? as usize).take(INSTANCES + 1);
            indexes.map(|index| bound("count", vec![Entry::new("index", Term::scalar(index, bytes.clone()))])).collect()
        } else {
            let each = |(key, value)| bound("each", vec![Entry::new("key", key), Entry::new("value", value)]);
            term.into_pairs()?.into_iter().map(each).collect()
        };
        if instances.len() > INSTANCES {
            return Err(TerraformError::new(bytes, Problem::TooManyInstances { most: INSTANCES }));
        }
        Ok(instances)
    }

    fn rendered(
        &mut self,
        block: &Block,
        data_source: &provider::DataSource,
        address: String,
    ) -> Result<Option<Term>, TerraformError> {
        if let Some(nested) = block.body.blocks().find(|nested| !nested.has_ident("lifecycle")) {
            return Err(TerraformError::new(
                place(&nested.ident),
                Problem::NestedBlock { name: nested.ident.as_str().to_owned() },
            ));
        }
        let attributes = block.body.attributes().filter(|attribute| !META_ARGUMENTS.contains(&attribute.key.as_str()));
        let mut entries = attributes.map(|it| self.evaluator.entry(it)).collect::<Result<Vec<_>, _>>()?;
        let manifest = data_source.manifest(entries.clone(), place(block), self.evaluator.source, self.diagnostics);
        self.evaluator.spend(manifest.weight() + place(block).len(), place(&block.ident))?;

        entries.push(Entry::new("yaml", Term::scalar(encode::yaml(&manifest.value()), place(&block.ident))));
        self.evaluator.data.insert(address, Term::map(entries, place(block)));
        self.rendered.insert(manifest.value());
        Ok(Some(manifest))
    }

    /// The manifest of a resource, or `None` if the resource only applies what a data source has rendered.
    fn applied(&mut self, block: &Block) -> Result<Option<Term>, TerraformError> {
        let manifest = match (block.body.get_attribute("manifest"), block.body.get_attribute("yaml_body")) {
            (Some(manifest), _) => self.evaluator.evaluate(&manifest.value)?,
            (_, Some(text)) => functions::decode_yaml(&self.evaluator.evaluate(&text.value)?, self.evaluator.source)?,
            _ => return Err(TerraformError::new(place(&block.ident), Problem::NoManifest)),
        };
        Ok((!self.rendered.contains(&manifest.value())).then_some(manifest))
    }
}
