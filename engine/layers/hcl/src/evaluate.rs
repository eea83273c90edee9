//! Follows the expressions of Terraform 1.11.
//!
//! An expression is evaluated only as far as its value can be known from the text alone.

use std::ops::Range;

use hcl_edit::{
    Span,
    expr::{Expression, ForExpr, ObjectKey, Traversal, TraversalOperator},
    structure::{Attribute, Block, Body},
};
use mutalab_model::{json, limits};
use mutalab_yaml::{Source, Style};
use serde_json::Value;

use super::{
    Problem, TerraformError, functions, operators,
    term::{Entry, Kind, Term},
};

/// Bytes of all the values that the expressions of one text make, each counted at every level that holds it.
const WORK_BYTES: usize = 64 << 20;

pub fn place(item: &impl Span) -> Range<usize> {
    item.span().unwrap_or_default()
}

pub struct Evaluator<'a> {
    pub source: &'a Source,
    locals: indexmap::IndexMap<&'a str, &'a Expression>,
    variables: indexmap::IndexMap<&'a str, &'a Block>,
    /// The attributes of the data sources that have been read, by `TYPE.NAME`.
    pub data: indexmap::IndexMap<String, Term>,
    /// The names that `for`, `count` and `for_each` have bound, with the innermost last.
    pub bindings: Vec<(String, Term)>,
    open_locals: Vec<&'a str>,
    depth: usize,
    work: usize,
}

impl<'a> Evaluator<'a> {
    pub fn new(body: &'a Body, source: &'a Source) -> Self {
        let locals = body.get_blocks("locals").flat_map(|block| block.body.attributes());
        let variables = body.get_blocks("variable").filter_map(|block| Some((block.labels.first()?.as_str(), block)));
        Self {
            source,
            locals: locals.map(|local| (local.key.as_str(), &local.value)).collect(),
            variables: variables.collect(),
            data: indexmap::IndexMap::new(),
            bindings: Vec::new(),
            open_locals: Vec::new(),
            depth: 0,
            work: 0,
        }
    }

    pub fn evaluate(&mut self, expression: &Expression) -> Result<Term, TerraformError> {
        if self.depth >= limits::NESTING {
            return Err(TerraformError::new(place(expression), Problem::TooDeep));
        }
        self.depth += 1;
        let term = self.compute(expression);
        self.depth -= 1;
        self.spend(term.as_ref().map_or(size_of::<Term>(), Term::weight), place(expression))?;
        // Loops, data sources and decoders make values that are deeper than their expressions.
        if term.as_ref().is_ok_and(|term| term.depth() >= limits::NESTING) {
            return Err(TerraformError::new(place(expression), Problem::TooDeep));
        }
        term
    }

    pub fn spend(&mut self, work: usize, bytes: Range<usize>) -> Result<(), TerraformError> {
        self.work = self.work.saturating_add(work);
        if self.work > WORK_BYTES {
            return Err(TerraformError::new(bytes, Problem::TooManyValues { most_bytes: WORK_BYTES }));
        }
        Ok(())
    }

    pub fn entry(&mut self, attribute: &Attribute) -> Result<Entry, TerraformError> {
        let term = self.evaluate(&attribute.value)?;
        Ok(Entry { key: attribute.key.as_str().to_owned(), key_bytes: place(&attribute.key), term })
    }

    fn compute(&mut self, expression: &Expression) -> Result<Term, TerraformError> {
        let bytes = place(expression);
        match expression {
            Expression::Null(_) => Ok(Term::scalar(Value::Null, bytes)),
            Expression::Bool(flag) => Ok(Term::scalar(**flag, bytes)),
            Expression::Number(number) => {
                let value = number.as_i64().map(Value::from).or_else(|| json::number(number.as_f64()?));
                Ok(Term::scalar(value, bytes))
            }
            Expression::String(text) => Ok(self.written(text.as_str().to_owned(), bytes, Style::DoubleQuoted)),
            Expression::StringTemplate(template) => self.quoted(template, bytes),
            Expression::HeredocTemplate(heredoc) => self.heredoc(heredoc, bytes),
            Expression::Array(items) => {
                Ok(Term::new(Kind::List(items.iter().map(|it| self.evaluate(it)).collect::<Result<_, _>>()?), bytes))
            }
            Expression::Object(object) => {
                let entries = object.iter().map(|(key, value)| self.item(key, value.expr()));
                Ok(Term::map(entries.collect::<Result<Vec<_>, _>>()?, bytes))
            }
            Expression::Parenthesis(inner) => self.evaluate(inner.inner()),
            Expression::Conditional(choice) => {
                let holds = self.evaluate(&choice.cond_expr)?.bool()?;
                self.evaluate(if holds { &choice.true_expr } else { &choice.false_expr })
            }
            Expression::Variable(name) => self.reference(name.as_str(), &[], bytes).map(|(term, _)| term),
            Expression::Traversal(traversal) => self.traversal(traversal, bytes),
            Expression::FuncCall(call) => functions::call(self, call, bytes),
            Expression::UnaryOp(operation) => {
                operators::unary(*operation.operator, &self.evaluate(&operation.expr)?, bytes)
            }
            Expression::BinaryOp(operation) => {
                let (left, right) = (self.evaluate(&operation.lhs_expr)?, self.evaluate(&operation.rhs_expr)?);
                operators::binary(*operation.operator, &left, &right, bytes)
            }
            Expression::ForExpr(comprehension) => self.comprehension(comprehension, bytes),
        }
    }

    fn item(&mut self, key: &ObjectKey, value: &Expression) -> Result<Entry, TerraformError> {
        let name = match key {
            ObjectKey::Ident(name) => name.as_str().to_owned(),
            ObjectKey::Expression(Expression::Null(_)) => "null".to_owned(),
            ObjectKey::Expression(expression) => self.evaluate(expression)?.string()?,
        };
        Ok(Entry { key: name, key_bytes: place(key), term: self.evaluate(value)? })
    }

    /// Runs `body` for each key and value of a collection.
    pub fn each(
        &mut self,
        (key_name, value_name): (Option<&str>, &str),
        collection: &Expression,
        body: &mut dyn FnMut(&mut Self) -> Result<(), TerraformError>,
    ) -> Result<(), TerraformError> {
        let outer = self.bindings.len();
        for (key, value) in self.evaluate(collection)?.into_pairs()? {
            self.bindings.extend(key_name.map(|name| (name.to_owned(), key)));
            self.bindings.push((value_name.to_owned(), value));
            let outcome = body(self);
            self.bindings.truncate(outer);
            outcome?;
        }
        Ok(())
    }

    fn comprehension(&mut self, comprehension: &ForExpr, bytes: Range<usize>) -> Result<Term, TerraformError> {
        let ForExpr { intro, key_expr, value_expr, grouping, cond, .. } = comprehension;
        if *grouping {
            return Err(TerraformError::new(bytes, Problem::Grouping));
        }
        let (mut items, mut entries) = (Vec::new(), Vec::new());
        let names = (intro.key_var.as_ref().map(|name| name.as_str()), intro.value_var.as_str());
        self.each(names, &intro.collection_expr, &mut |this| {
            match (cond.as_ref().map_or(Ok(true), |cond| this.evaluate(&cond.expr)?.bool())?, key_expr) {
                (false, _) => {}
                (true, None) => items.push(this.evaluate(value_expr)?),
                (true, Some(key)) => {
                    let (key_bytes, key) = (place(key), this.evaluate(key)?.string()?);
                    entries.push(Entry { key, key_bytes, term: this.evaluate(value_expr)? });
                }
            }
            Ok(())
        })?;
        Ok(if key_expr.is_some() { Term::map(entries, bytes) } else { Term::new(Kind::List(items), bytes) })
    }

    fn traversal(&mut self, traversal: &Traversal, bytes: Range<usize>) -> Result<Term, TerraformError> {
        let mut keys = Vec::new();
        for operator in &traversal.operators {
            keys.push(match &**operator {
                TraversalOperator::GetAttr(name) => name.as_str().to_owned(),
                TraversalOperator::Index(index) => self.evaluate(index)?.string()?,
                TraversalOperator::LegacyIndex(index) => index.value().to_string(),
                _ => return Err(TerraformError::new(bytes, Problem::Splat)),
            });
        }
        let (start, used) = match &traversal.expr {
            Expression::Variable(root) => self.reference(root.as_str(), &keys, bytes.clone())?,
            other => (self.evaluate(other)?, 0),
        };
        self.spend(start.weight(), bytes.clone())?;
        keys.iter().skip(used).try_fold(start, |term, key| {
            let what = term.describe();
            term.into_element(key)
                .ok_or_else(|| TerraformError::new(bytes.clone(), Problem::NoElement { kind: what, key: key.clone() }))
        })
    }

    /// What a name stands for, and how many of the keys after it belong to the name.
    fn reference(&mut self, root: &str, keys: &[String], bytes: Range<usize>) -> Result<(Term, usize), TerraformError> {
        if let Some((_, term)) = self.bindings.iter().rfind(|(name, _)| name == root) {
            return Ok((term.clone(), 0));
        }
        let written = self.source.slice(bytes.clone());
        let unresolved =
            |why| TerraformError::new(bytes.clone(), Problem::Unresolved { written: written.to_owned(), why });
        match (root, keys) {
            ("local", [name, ..]) => {
                let found = self.locals.get_key_value(name.as_str());
                let (&name, &value) = found.ok_or_else(|| unresolved("no `locals` block here defines it"))?;
                if self.open_locals.contains(&name) {
                    return Err(unresolved("it depends on itself"));
                }
                self.open_locals.push(name);
                let term = self.unbound(value);
                self.open_locals.pop();
                Ok((term?, 1))
            }
            ("var", [name, ..]) => {
                let body = self.variables.get(name.as_str()).map(|block| &block.body);
                let body = body.ok_or_else(|| unresolved("add its `variable` block, with a `default`"))?;
                let default =
                    body.get_attribute("default").ok_or_else(|| unresolved("give the variable a `default`"))?;
                let term = self.unbound(&default.value)?;
                let Some(declared) = body.get_attribute("type") else { return Ok((term, 1)) };
                // Each key of the value is looked for among the fields of the type.
                self.spend((term.weight() / 1024).saturating_mul(place(&declared.value).len()), bytes.clone())?;
                Ok((operators::convert(term, &declared.value)?, 1))
            }
            _ => {
                let data = keys.get(..2).filter(|_| root == "data").and_then(|name| self.data.get(&name.join(".")));
                let why = "only locals and variables' defaults are known without running Terraform";
                Ok((data.cloned().ok_or_else(|| unresolved(why))?, 2))
            }
        }
    }

    /// Evaluates a local or a default, which does not see the names of the loop that reads it.
    fn unbound(&mut self, expression: &Expression) -> Result<Term, TerraformError> {
        let bindings = std::mem::take(&mut self.bindings);
        let term = self.evaluate(expression);
        self.bindings = bindings;
        term
    }
}
