//! The tables in which functions are declared.
//!
//! A signature reads `name(types) -> type`, or `<type>.name(types) -> type` for a method. `a|b` gives two names.
//! Order matters, as it does upstream: an argument whose type is still open takes that of the first overload.
//! A tail such as `for X = int, uint` repeats the signature for each of those types.

use mutalab_kube::profile::Feature;

use super::Arguments;
use crate::{
    eval::Answer,
    program::Environment,
    types::{Kind, Type, split_types},
};

pub type Run = for<'a> fn(&Arguments<'_, 'a>) -> Answer<'a>;

pub struct Topic {
    pub title: &'static str,
    pub offered: Offered,
    pub functions: &'static [(&'static str, Run)],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offered {
    Everywhere,
    /// Offered in Kyverno, and in the versions of Kubernetes that have the feature.
    Since(Feature),
    /// Offered only in the versions of Kubernetes that have the feature.
    KubernetesSince(Feature),
    /// Offered in Kyverno, and in the mutations of a Kubernetes policy.
    WithPatchTypes,
    Kubernetes,
    Kyverno,
    KyvernoClusterWide,
    KyvernoNamespaced,
}

impl Offered {
    /// Whether some version of the environment has the function.
    pub fn includes(self, environment: Environment, patch_types: bool) -> bool {
        match self {
            Self::Everywhere | Self::Since(_) => true,
            Self::WithPatchTypes => patch_types || environment.is_kyverno(),
            Self::Kubernetes => !environment.is_kyverno(),
            Self::KubernetesSince(_) => matches!(environment, Environment::Kubernetes(_)),
            Self::Kyverno => environment.is_kyverno(),
            Self::KyvernoClusterWide => environment == Environment::Kyverno,
            Self::KyvernoNamespaced => environment == Environment::KyvernoNamespaced,
        }
    }
}

#[derive(Debug)]
pub struct Overload {
    pub name: &'static str,
    pub is_method: bool,
    /// The receiver, the parameters, and then the result.
    pub types: Vec<Type>,
    /// The index in `types` of the parameter that is a regular expression.
    pub pattern: Option<usize>,
    pub offered: Offered,
    pub run: Run,
    form: Form,
}

/// A signature in pieces.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub receiver: Option<&'static str>,
    pub names: &'static str,
    parameters: &'static str,
    result: &'static str,
    choices: &'static str,
}

impl Form {
    pub fn parse(signature: &'static str) -> Self {
        let (signature, choices) = signature.split_once(" for X = ").unwrap_or((signature, ""));
        let (call, result) = signature.split_once(") -> ").unwrap_or_default();
        let method = call.strip_prefix('<').and_then(|call| call.split_once(">."));
        let (names, parameters) = method.map_or(call, |(_, call)| call).split_once('(').unwrap_or_default();
        Self { receiver: method.map(|(receiver, _)| receiver), names, parameters, result, choices }
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.names.split('|')
    }

    /// The signature as the manual shows it under one of its names.
    pub fn text(&self, name: &str) -> String {
        let Self { parameters, result, choices, .. } = self;
        let receiver = self.receiver.map(|receiver| format!("{receiver}.")).unwrap_or_default();
        let choices = if choices.is_empty() { String::new() } else { format!(", where X is one of {choices}") };
        format!("{receiver}{name}({parameters}) -> {result}{choices}").replace('@', "")
    }

    fn written_types(&self) -> impl Iterator<Item = &'static str> {
        self.receiver.into_iter().chain(split_types(self.parameters)).chain([self.result])
    }
}

impl Topic {
    pub fn overloads(&self) -> Vec<Overload> {
        let mut overloads = Vec::new();
        for &(signature, run) in self.functions {
            let form = Form::parse(signature);
            let pattern = form.written_types().position(|written| written == "regex");
            for choice in split_types(if form.choices.is_empty() { "X" } else { form.choices }).map(Type::parse) {
                for name in form.names() {
                    let types = form.written_types().map(|written| chosen(&Type::parse(written), &choice)).collect();
                    let (is_method, offered) = (form.receiver.is_some(), self.offered);
                    overloads.push(Overload { name, is_method, types, pattern, offered, run, form });
                }
            }
        }
        overloads
    }
}

fn chosen(written: &Type, choice: &Type) -> Type {
    match written.kind {
        Kind::Opaque("X") => choice.clone(),
        _ => written.map_parameters(&mut |part| chosen(part, choice)),
    }
}

impl Overload {
    pub fn text(&self) -> String {
        self.form.text(self.name)
    }

    pub fn is_operator(&self) -> bool {
        self.name.ends_with(['_', ']'])
    }

    /// Whether upstream has one implementation for all the overloads, which looks at the values itself.
    pub fn takes_any_values(&self) -> bool {
        self.is_operator() || matches!(self.name, "size" | "flatten" | "sort")
    }

    pub fn is_conversion(&self) -> bool {
        ["bool", "bytes", "double", "duration", "dyn", "int", "string", "timestamp", "type", "uint"]
            .contains(&self.name)
    }
}
