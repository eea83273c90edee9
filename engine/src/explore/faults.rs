//! The faults that a trial shows, each with a cause by which it is told from others.

use mutalab_kube::{Manifest, schema};
use mutalab_model::{
    exploration::CounterexampleKind as Kind,
    json,
    report::{
        Finding, FindingCode, Input, Outcome, PatchOperation, Relation, ResourceResult, Status, Step, walk_steps,
    },
    span::Span,
};
use serde_json::Value;

use super::{
    contrast::{Contrast, contrasts},
    input::template_keys,
    trial::Trial,
};
use crate::{evaluate::Side, view};

/// What a search looks for.
pub enum Aim {
    Faults,
    Differences,
    /// A result that the caller recognises.
    Result(Box<dyn Fn(&ResourceResult) -> bool + Send>),
}

pub struct Fault {
    pub cause: Cause,
    pub message: String,
    pub span: Option<Span>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    pub kind: Kind,
    /// The set of policies that is to blame.
    pub input: Input,
    symptom: Symptom,
    /// The keys that lead to the fault within an object or its Pod, without the indices of lists and the keys of maps.
    keys: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Symptom {
    /// An error at this part of a policy.
    Error(Option<Span>),
    /// A finding, and the place of the step that it blames.
    Finding(FindingCode, Option<Span>),
    /// The sets store something else, and these parts of each wrote there.
    Change([Option<Span>; 2]),
}

impl Cause {
    /// One mistake shows at a deeper or a shallower place, by how much of the way to it the object already has.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_same_symptom = match (self.symptom, other.symptom) {
            // One side's mistake meets each of the other side's branches.
            (Symptom::Change(ours), Symptom::Change(theirs)) => {
                ours.iter().zip(theirs).any(|(one, other)| *one == other)
            }
            (ours, theirs) => ours == theirs && (self.kind, self.input) == (other.kind, other.input),
        };
        is_same_symptom && self.keys.iter().zip(&other.keys).all(|(ours, theirs)| ours == theirs)
    }

    /// A refused update has the same cause as the `breaks-updates` that foretells it.
    pub fn is_foretold_by(&self, other: &Self) -> bool {
        matches!(
            (self.symptom, other.symptom),
            (Symptom::Finding(FindingCode::Immutable, ours), Symptom::Finding(FindingCode::BreaksUpdates, theirs)) if ours == theirs
        )
    }
}

impl Aim {
    pub fn needs_checks(&self) -> bool {
        !matches!(self, Self::Differences)
    }

    pub fn faults(&self, trial: &Trial) -> Vec<Fault> {
        match (self, trial.sides.as_slice()) {
            (Self::Result(is_wanted), [side, ..]) => {
                let cause =
                    Cause { kind: Kind::Refused, input: side.input, symptom: Symptom::Error(None), keys: Vec::new() };
                Vec::from_iter(is_wanted(&side.result).then_some(Fault { cause, message: String::new(), span: None }))
            }
            _ if !trial.is_decided() => Vec::new(),
            (Self::Faults, [side]) => own_faults(side),
            (Self::Differences, [ours, theirs]) => differences(ours, theirs),
            _ => Vec::new(),
        }
    }
}

fn own_faults(side: &Side) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (place, result) in side.result.family().enumerate() {
        let subject = match place {
            0 => request_of(result),
            _ => format!("{}, for its {}", request_of(&side.result), result.object.kind()),
        };
        let mut add = |kind, symptom, keys, span, message: &str| {
            let cause = Cause { kind, input: side.input, symptom, keys };
            faults.push(Fault { cause, message: format!("{subject}. {}", capitalised(message)), span });
        };
        if let Some(span) = error_of(result) {
            add(Kind::Denies, Symptom::Error(span), Vec::new(), span, &result.verdict.text);
            continue;
        }
        for finding in &result.findings {
            let Some(kind) = kind_of(finding, result) else { continue };
            // One write can be refused in many ways, and the way matters only where the schema has a rule for it.
            let path = finding.path.as_deref().filter(|_| finding.code == FindingCode::Schema).unwrap_or_default();
            let field = path.split("[\"").next().and_then(|it| it.rsplit('.').next()?.split('[').next());
            let keys = Vec::from_iter(field.map(str::to_owned));
            let step = blamed(finding, result).and_then(|step| step.span).or(finding.span);
            add(kind, Symptom::Finding(finding.code, step), keys, finding.span, &finding.message);
        }
    }
    faults
}

fn capitalised(clause: &str) -> String {
    let mut characters = clause.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

fn request_of(result: &ResourceResult) -> String {
    format!("{} of {}", result.operation, result.object.title())
}

/// The place of the error that denies a request, if one does.
fn error_of(result: &ResourceResult) -> Option<Option<Span>> {
    let mut failed = None;
    walk_steps(&result.steps, &mut |path| {
        let step = path.last().filter(|step| step.status == Status::Failed && step.target.is_none());
        failed = failed.or(step.and_then(|step| step.cause.or(step.span)));
    });
    (result.outcome == Outcome::Failed && !result.steps.is_empty()).then_some(result.verdict.quoted.cause.or(failed))
}

fn blamed<'a>(finding: &Finding, result: &'a ResourceResult) -> Option<&'a Step> {
    view::step_path(&result.steps, finding.step?).pop()
}

fn kind_of(finding: &Finding, result: &ResourceResult) -> Option<Kind> {
    match finding.code {
        FindingCode::NotIdempotent => Some(Kind::NotIdempotent),
        FindingCode::BreaksUpdates => Some(Kind::BreaksUpdates),
        // A validating rule that refuses the object as it was written is doing its job.
        FindingCode::Denied if blamed(finding, result).is_none_or(|step| step.patch.is_empty()) => None,
        _ => finding.is_refusal().then_some(Kind::Refused),
    }
}

fn differences(ours: &Side, theirs: &Side) -> Vec<Fault> {
    let (refuser, name) = match ours.fate.relation(&theirs.fate) {
        Relation::Same | Relation::Unknown => return Vec::new(),
        Relation::Changed => return changes(ours, theirs),
        Relation::NewlyRefused => (theirs, "second"),
        Relation::NewlyAdmitted => (ours, "first"),
    };
    let is_refusal = |it: &Fault| matches!(it.cause.kind, Kind::Denies | Kind::Refused);
    let (symptom, keys, span) = match own_faults(refuser).into_iter().find(is_refusal) {
        Some(Fault { cause, span, .. }) => (cause.symptom, cause.keys, span),
        None => (Symptom::Error(None), Vec::new(), None),
    };
    let what = if refuser.fate.is_refused { "it" } else { "its Pod" };
    let (subject, verdict) = (request_of(&ours.result), &refuser.result.verdict.text);
    let message = format!("{subject}: only the {name} set has {what} refused. {verdict}");
    vec![Fault { cause: Cause { kind: Kind::Differs, input: refuser.input, symptom, keys }, message, span }]
}

/// One fault for each place at which the two sets store something else.
fn changes(ours: &Side, theirs: &Side) -> Vec<Fault> {
    let own = ours.fate.stored.iter().zip(&theirs.fate.stored).enumerate();
    let mut pairs: Vec<(String, &Value, &Value)> = Vec::new();
    for (place, (one, other)) in own {
        pairs.push((if place == 0 { String::new() } else { format!(" of its {}", one.kind()) }, one, other));
    }
    // A target that only one set changes is left as it was by the other.
    let targets = || [ours, theirs].into_iter().flat_map(|side| side.result.family()).flat_map(|it| &it.targets);
    for target in targets().filter(|target| !target.patch.is_empty()) {
        let is_it = |object: &&Value| object.identity() == target.object.identity();
        let [one, other] = [ours, theirs].map(|side| side.fate.targets.iter().find(is_it).unwrap_or(&target.original));
        pairs.push((format!(" of the existing {}", target.object.title()), one, other));
    }

    let (subject, mut faults) = (request_of(&ours.result), Vec::new());
    for (owner, one, other) in pairs {
        let template = template_keys(one).unwrap_or_default();
        for Contrast { path, fields, values } in contrasts(one, other, schema::built_in(one.api_version(), one.kind()))
        {
            let [first, second] =
                values.map(|it| it.map_or("nothing".to_owned(), |it| format!("`{}`", json::preview(it))));
            let message =
                format!("{subject}: at `{path}`{owner}, the first set stores {first} and the second {second}");
            let fields = fields.strip_prefix(template).unwrap_or(&fields).iter();
            let keys: Vec<_> = fields.map(|key| general(key).to_owned()).collect();
            let writers = [ours, theirs].map(|side| writer(&side.result, &keys));
            let (input, span) = match writers {
                [first @ Some(_), None] => (ours.input, first),
                [_, second] => (theirs.input, second),
            };
            let cause = Cause { kind: Kind::Differs, input, symptom: Symptom::Change(writers), keys };
            faults.push(Fault { cause, message, span });
        }
    }
    if faults.is_empty() {
        let cause =
            Cause { kind: Kind::Differs, input: theirs.input, symptom: Symptom::Change([None; 2]), keys: Vec::new() };
        faults.push(Fault { cause, message: format!("{subject}: the two sets store different objects"), span: None });
    }
    faults
}

pub fn written(change: &PatchOperation) -> Option<&Value> {
    match change {
        PatchOperation::Add(add) => Some(&add.value),
        PatchOperation::Replace(replace) => Some(&replace.value),
        _ => None,
    }
}

/// The first part of a policy that wrote at these fields, or above or below them.
fn writer(result: &ResourceResult, keys: &[String]) -> Option<Span> {
    let mut found = None;
    for member in result.family() {
        let template = template_keys(&member.object).unwrap_or_default();
        let is_there = |change: &PatchOperation| {
            let own = outline(change).1;
            own.strip_prefix(template).unwrap_or(&own).iter().zip(keys).all(|(own, key)| general(own) == *key)
        };
        walk_steps(&member.steps, &mut |path| {
            let step = path.last().filter(|step| step.span.is_some() && step.patch.iter().any(is_there));
            found = found.or(step.and_then(|step| step.cause.or(step.span)));
        });
    }
    found
}

/// A policy's mistake is the same in every list of containers.
fn general(field: &str) -> &str {
    if matches!(field, "initContainers" | "ephemeralContainers") { "containers" } else { field }
}

fn is_index(key: &str) -> bool {
    key == "-" || key.parse::<usize>().is_ok()
}

/// What a change does, apart from its value and its indices.
pub fn outline(change: &PatchOperation) -> (std::mem::Discriminant<PatchOperation>, Vec<&str>) {
    (std::mem::discriminant(change), change.path().as_str().split('/').skip(1).filter(|key| !is_index(key)).collect())
}
