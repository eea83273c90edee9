//! The functions of Terraform that manifests are commonly built with.

use std::ops::Range;

use base64::{Engine, prelude::BASE64_STANDARD};
use hcl_edit::expr::FuncCall;
use mutalab_go as go;
use mutalab_model::report::{Diagnostics, Input, Severity};
use mutalab_yaml::{self as yaml, Source};
use serde_json::Value;

use super::{
    Problem, TerraformError, encode,
    evaluate::Evaluator,
    term::{Kind, Term},
};

pub fn call(evaluator: &mut Evaluator<'_>, call: &FuncCall, bytes: Range<usize>) -> Result<Term, TerraformError> {
    let name = call.name.name.as_str();
    let mut arguments = call.args.iter().map(|it| evaluator.evaluate(it)).collect::<Result<Vec<_>, _>>()?;
    if let Some(last) = arguments.pop_if(|_| call.args.expand_final()) {
        arguments.extend(last.into_list()?);
    }
    // `join` and `replace` can make far more text than they are given, so they pay beforehand.
    if let ("join" | "replace", [first, .., last]) = (name, arguments.as_slice()) {
        let length = |term: &Term| if let Kind::List(items) = &term.kind { items.len() } else { term.weight() };
        evaluator.spend(length(first).saturating_mul(length(last)), bytes.clone())?;
    }
    let list = |items: Vec<Term>| Term::new(Kind::List(items), bytes.clone());
    Ok(match (name, arguments.as_slice()) {
        ("jsonencode", [term]) => encoded(go::json::to_string(&term.value()), term, bytes),
        ("yamlencode", [term]) => encoded(encode::yaml(&term.value()), term, bytes),
        ("jsondecode", [term]) => decode_json(term)?,
        ("yamldecode" | "manifest_decode", [term]) => decode_yaml(term, evaluator.source)?,
        ("tostring" | "tonumber" | "tobool", [term]) => term.clone().converted(name.trim_start_matches("to"))?,
        ("tolist", [term]) => list(unified(term.clone().into_list()?)?),
        ("toset", [term]) => Term::set(unified(term.clone().into_list()?)?, bytes),
        ("merge", _) => {
            let maps = arguments.into_iter().filter(|term| !term.is_null()).map(Term::into_map);
            Term::map(maps.collect::<Result<Vec<_>, _>>()?.concat(), bytes)
        }
        ("concat", _) => list(arguments.into_iter().map(Term::into_list).collect::<Result<Vec<_>, _>>()?.concat()),
        ("flatten", [term]) => list(flattened(term.clone().into_list()?)),
        ("keys", [term]) => list(term.clone().into_pairs()?.into_iter().map(|(key, _)| key).collect()),
        ("values", [term]) => list(term.clone().into_pairs()?.into_iter().map(|(_, value)| value).collect()),
        ("lookup", [map, key, default]) => map.clone().into_element(&key.string()?).unwrap_or(default.clone()),
        ("file" | "templatefile" | "fileset", _) => {
            return Err(TerraformError::new(bytes, Problem::ReadsFile { function: name.to_owned() }));
        }
        _ => {
            let unknown = || Problem::UnknownCall { function: name.to_owned() };
            let value = plain(name, &arguments)?.ok_or_else(|| TerraformError::new(bytes.clone(), unknown()))?;
            Term::decoded(&value, None, &bytes)
        }
    })
}

/// Calls a function whose result need not point back to parts of its arguments. Returns `None` for any other function.
fn plain(name: &str, arguments: &[Term]) -> Result<Option<Value>, TerraformError> {
    Ok(Some(match (name, arguments) {
        ("lower", [text]) => text.string()?.to_lowercase().into(),
        ("upper", [text]) => text.string()?.to_uppercase().into(),
        ("trimspace", [text]) => text.string()?.trim().into(),
        ("chomp", [text]) => text.string()?.trim_end_matches(['\r', '\n']).into(),
        ("base64encode", [text]) => BASE64_STANDARD.encode(text.string()?).into(),
        ("split", [separator, text]) if !separator.string()?.is_empty() => {
            text.string()?.split(&separator.string()?).collect()
        }
        ("join", [separator, items]) => {
            let items = items.clone().into_list()?.iter().map(Term::string).collect::<Result<Vec<_>, _>>()?;
            items.join(&separator.string()?).into()
        }
        ("replace", [text, old, new]) if !is_regex(&old.string()?) => {
            text.string()?.replace(&old.string()?, &new.string()?).into()
        }
        ("format", [pattern, values @ ..]) => return Ok(format(&pattern.string()?, values)?.map(Value::from)),
        ("length", [text]) if text.is_string() => text.string()?.chars().count().into(),
        ("length", [collection]) => collection.clone().into_pairs()?.len().into(),
        ("contains", [items, wanted]) => {
            let wanted = wanted.value();
            items.clone().into_list()?.iter().any(|item| item.value() == wanted).into()
        }
        _ => return Ok(None),
    }))
}

fn is_regex(pattern: &str) -> bool {
    pattern.len() > 1 && pattern.starts_with('/') && pattern.ends_with('/')
}

fn format(pattern: &str, values: &[Term]) -> Result<Option<String>, TerraformError> {
    let (mut text, mut values, mut chars) = (String::new(), values.iter(), pattern.chars());
    while let Some(c) = chars.next() {
        match if c == '%' { chars.next() } else { None } {
            None | Some('%') => text.push(c),
            Some('s' | 'd' | 'v') if values.len() > 0 => text.extend(values.next().map(Term::string).transpose()?),
            Some(_) => return Ok(None),
        }
    }
    Ok(Some(text))
}

fn encoded(text: String, term: &Term, bytes: Range<usize>) -> Term {
    Term { encoded: Some(Box::new(term.clone())), ..Term::scalar(text, bytes) }
}

pub fn decode_json(text: &Term) -> Result<Term, TerraformError> {
    let value = serde_json::from_str(&text.string()?);
    let value = value.map_err(|error| TerraformError::new(text.bytes.clone(), Problem::NotJson(error)))?;
    Ok(Term::decoded(&value, None, &text.bytes))
}

pub fn decode_yaml(text: &Term, source: &Source) -> Result<Term, TerraformError> {
    let mut diagnostics = Diagnostics::new(Input::Policies);
    let documents = yaml::load_as(yaml::Reader::GoYaml, &text.string()?, &mut diagnostics);
    if let Some(error) = diagnostics.list().iter().find(|found| found.severity == Severity::Error) {
        return Err(TerraformError::new(text.bytes.clone(), Problem::NotYaml(Box::new(error.clone()))));
    }
    let [document] = documents.as_slice() else {
        return Err(TerraformError::new(text.bytes.clone(), Problem::DocumentCount(documents.len())));
    };
    // A heredoc is also valid YAML where it stands in the file, and parsing it there gives the position of each part.
    let in_place = yaml::load_as(yaml::Reader::GoYaml, source.slice(text.bytes.clone()), &mut diagnostics).pop();
    let layout = in_place.filter(|in_place| in_place.value.is_object()).map(|in_place| in_place.layout);
    Ok(Term::decoded(&document.value, layout.as_ref(), &text.bytes))
}

/// The items of a Terraform list have one type, so a single string turns the other items into strings.
fn unified(items: Vec<Term>) -> Result<Vec<Term>, TerraformError> {
    let type_name = if items.iter().any(Term::is_string) { "string" } else { "any" };
    items.into_iter().map(|item| item.converted(type_name)).collect()
}

fn flattened(items: Vec<Term>) -> Vec<Term> {
    let spread = |item: Term| match item.kind {
        Kind::List(inner) => flattened(inner),
        _ => vec![item],
    };
    items.into_iter().flat_map(spread).collect()
}
