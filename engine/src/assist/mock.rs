//! Gives an offered HTTP mock or cluster object the fields that the policy's text reads from it.

use mutalab_inputs::read_manifests;
use mutalab_kube::{Kinds, Manifest, PLACEHOLDER};
use mutalab_model::{
    json::Lookup,
    report::{Diagnostics, Edit, Input, Report},
};
use mutalab_yaml::{load_value, to_yaml};
use serde_json::{Value, json};

use super::{
    is_name_char,
    reads::{ITEM, MOST_READS, Source, path_at, sources},
};

/// Mocks past this many are offered with no fields.
const MOST_SHAPED: usize = 20;
const URL_BYTES_COMPARED: usize = 500;

pub fn shape_mocks(policies: &str, report: &mut Report) {
    if !edits(report).any(|edit| is_offered_data(edit)) {
        return;
    }
    let metadata = report.results.first().and_then(|result| result.object.get("metadata").cloned()).unwrap_or_default();
    let documents = read_manifests(policies, &mut Diagnostics::new(Input::Policies));
    let sources: Vec<Source<'_>> = documents.iter().flat_map(|document| sources(&document.value)).collect();
    for edit in edits(report).filter(|edit| is_offered_data(edit)).take(MOST_SHAPED) {
        match edit {
            Edit::Append { text, .. } => shape_object(text, &sources, data_keys(policies, &metadata)),
            Edit::Merge { fields, .. } => shape_answer(fields, &sources),
            _ => None,
        };
    }
}

fn is_offered_data(edit: &Edit) -> bool {
    matches!(edit, Edit::Append { input: Input::Cluster, .. } | Edit::Merge { input: Input::Mocks, .. })
}

fn edits(report: &mut Report) -> impl Iterator<Item = &mut Edit> {
    let findings = report
        .results
        .iter_mut()
        .flat_map(|result| result.findings.iter_mut().chain(result.pod.iter_mut().flat_map(|pod| &mut pod.findings)));
    findings.flat_map(|it| &mut it.fixes).flat_map(|fix| &mut fix.edits)
}

fn shape_answer(mocks: &mut Value, sources: &[Source<'_>]) -> Option<()> {
    let url = mocks.pointer("/http/0/url")?.as_str()?.to_owned();
    let body = mocks.pointer_mut("/http/0/body").filter(|body| **body == PLACEHOLDER)?;
    let best = sources.iter().map(|source| likeness(&source.address, &url)).max().filter(|best| *best > 0)?;
    for source in sources.iter().filter(|source| likeness(&source.address, &url) == best).take(MOST_SHAPED) {
        source.paths_read(&mut |path| plant(body, path));
    }
    Some(())
}

fn shape_object(offered: &mut String, sources: &[Source<'_>], data_keys: Value) -> Option<()> {
    let bare = load_value(offered).ok()?;
    let mut object = bare.clone();
    object.get_mut("data").into_iter().for_each(|data| *data = data_keys.clone());
    let plural = Kinds::default().describe(bare.api_version(), bare.kind()).plural;
    let mut is_read = false;
    for source in sources.iter().filter(|source| may_find(&source.address, &plural, bare.name())).take(MOST_SHAPED) {
        is_read = true;
        source.paths_read(&mut |path| plant(&mut object, path.strip_prefix(&["items", ITEM]).unwrap_or(path)));
    }
    // Where the text does not tell what is read, a placeholder must still keep the result incomplete.
    if bare.get("data").is_some() && object.get("data")?.as_object().is_none_or(|keys| keys.is_empty()) {
        *object.get_mut("data")? = bare.get("data")?.clone();
    } else if is_read && object == bare {
        plant(&mut object, &["metadata", "annotations", PLACEHOLDER]);
    }
    *offered = to_yaml(&object);
    Some(())
}

/// Whether the address has this resource, and no other object's name after it.
fn may_find(address: &str, plural: &str, name: &str) -> bool {
    let ends_name = |c: char| !c.is_ascii_alphanumeric() && !"-.".contains(c);
    let mut written = address.split(plural).skip(1).map(|after| after.strip_prefix('/').unwrap_or_default());
    written.any(|rest| name.starts_with(rest.split(ends_name).next().unwrap_or_default()))
}

/// Each key that the policies read from the `data` of something looked up, with the placeholder.
fn data_keys(policies: &str, metadata: &Value) -> Value {
    let key_at = |(start, _)| {
        let (before, after) = policies.split_at(start);
        let owner = before.trim_end_matches(['.', '?']);
        let is_own = ["object", "oldObject", "target"].iter().any(|name| owner.ends_with(name));
        let rest = after.strip_prefix("data")?.strip_prefix(['.', '['])?.trim_start_matches(['?', '\\']);
        let is_quoted = rest.starts_with(['"', '\'']);
        let is_key_char = |c| is_name_char(c) || (is_quoted && "-.".contains(c));
        let rest = rest.trim_start_matches(['"', '\'']);
        let (key, next) = rest.split_at(rest.find(|c| !is_key_char(c)).unwrap_or(rest.len()));
        let expression = rest.strip_prefix("{{").or((after.starts_with("data[") && !is_quoted).then_some(rest));
        let key = expression.map_or(key, |expression| computed_key(expression, metadata).unwrap_or(PLACEHOLDER));
        let is_read = owner.len() < before.len() && !is_own && !key.is_empty() && !next.starts_with('(');
        is_read.then(|| (key.to_owned(), Value::from(PLACEHOLDER)))
    };
    policies.match_indices("data").filter_map(key_at).take(MOST_READS).collect()
}

/// The key that an expression gives, if it only reads the resource's name, its namespace, a label or an annotation.
fn computed_key<'a>(expression: &str, metadata: &'a Value) -> Option<&'a str> {
    let expression = expression.trim_start();
    let starts = ["request.object.metadata", "object.metadata", "request"];
    let (path, rest) = path_at(starts.iter().find_map(|start| expression.strip_prefix(start))?);
    metadata.at(&path).filter(|_| rest.trim_start().starts_with([']', '}']))?.as_str()
}

/// Measures how much of the URL's beginning stands in the text. The rest of the URL may come from variables.
fn likeness(text: &str, url: &str) -> usize {
    let beginnings: Vec<&str> = (1..=url.len().min(URL_BYTES_COMPARED)).filter_map(|end| url.get(..end)).collect();
    beginnings.partition_point(|beginning| text.contains(beginning))
}

fn plant(value: &mut Value, path: &[&str]) {
    let Some((segment, rest)) = path.split_first() else { return };
    if value.is_string() || *value == json!({}) {
        *value = if *segment == ITEM { json!([PLACEHOLDER]) } else { json!({}) };
    }
    let child = match value {
        Value::Array(items) if *segment == ITEM => items.first_mut(),
        Value::Object(map) if *segment != ITEM => Some(map.entry(*segment).or_insert(PLACEHOLDER.into())),
        _ => None,
    };
    child.into_iter().for_each(|child| plant(child, rest));
}
