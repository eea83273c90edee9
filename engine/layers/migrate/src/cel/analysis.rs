//! What an expression reads, writes and risks.

use std::collections::BTreeSet;

use mutalab_model::json;

use super::{Access, Expr};

/// The calls that fail on some requests.
const RISKY_CALLS: &str = "value bool resource.Get resource.List image.GetMetadata globalContext.Get http.Get \
    http.Post base64.decode json.unmarshal yaml.parse";

/// The calls without a namespace of their own that only Kyverno has.
const KYVERNO_CALLS: &str = "md5 sha1 sha256 random";

/// The calls that give a part of their first operand.
const SEARCHES: [&str; 4] = ["filter", "find", "regex.extract", "split"];

/// The calls that give nothing of their operands' text.
const TESTS: &str = "all contains endsWith exists has hasValue matches random size startsWith";

/// The keys on the way to nearly everything, which say nothing of what is read or written.
const SPINE: [&str; 4] = ["spec", "metadata", "template", "jobTemplate"];

impl Expr {
    pub fn mentions(&self, name: &str) -> bool {
        self.parts().iter().any(|part| match part {
            Self::Name(own) => own == name,
            Self::Written(text) => text.contains(name),
            _ => false,
        })
    }

    pub fn holds_text(&self, text: &str) -> bool {
        self.parts().iter().any(|part| part.as_text().is_some_and(|own| own.contains(text)))
    }

    /// The literal strings that may end up in the value. Keys, conditions and what a function searches for do not.
    pub fn texts_within(&self) -> Vec<&str> {
        let sources: Vec<&Self> = match self {
            Self::Scalar(value) => return Vec::from_iter(value.as_str()),
            Self::Select { from, .. } => vec![from],
            Self::Choice(parts) => parts.iter().skip(1).collect(),
            Self::Call { name: "replace" | "regex.replace", .. } => {
                self.children().into_iter().enumerate().filter(|(at, _)| *at != 1).map(|(_, it)| it).collect()
            }
            Self::Call { name, .. } if SEARCHES.contains(name) => self.children().into_iter().take(1).collect(),
            Self::Call { name, .. } if TESTS.split(' ').any(|test| test == *name) => Vec::new(),
            Self::Chain(sign, _) if *sign != "+" => Vec::new(),
            _ => self.children(),
        };
        sources.into_iter().flat_map(Self::texts_within).collect()
    }

    pub fn variable(name: &str, definition: &Self) -> Self {
        Self::name("variables").field(name, if definition.may_fail() { Access::Risky } else { Access::Sure })
    }

    pub fn reads_variable(&self, name: &str) -> bool {
        let reads = |part: &&Self| matches!(part, Self::Select { from, key, .. } if **from == Self::name("variables") && key.as_text() == Some(name));
        self.parts().iter().any(reads)
    }

    /// The parts that fail on some requests.
    pub fn risks(&self) -> Vec<&Self> {
        let is_risky = |part: &&Self| match part {
            Self::Select { access, .. } => *access == Access::Risky,
            Self::Call { name, .. } => RISKY_CALLS.split_whitespace().any(|risky| risky == *name),
            _ => false,
        };
        self.parts().into_iter().filter(is_risky).collect()
    }

    pub fn may_fail(&self) -> bool {
        !self.risks().is_empty()
    }

    /// A function of the expression that the API server does not have.
    pub fn kyverno_call(&self) -> Option<&'static str> {
        let is_kyvernos = |name: &&str| match name.split_once('.') {
            Some((family, _)) => !matches!(family, "optional" | "jsonpatch"),
            None => KYVERNO_CALLS.split(' ').any(|call| call == *name),
        };
        let name = |part: &Self| if let Self::Call { name, .. } = part { Some(*name) } else { None };
        self.parts().into_iter().filter_map(name).find(is_kyvernos)
    }

    /// The keys that the expression selects.
    pub fn keys_read(&self) -> BTreeSet<String> {
        let keys = self.parts().into_iter().filter_map(|part| match part {
            Self::Select { key, .. } => key.as_text(),
            _ => None,
        });
        keys.filter(|key| !SPINE.contains(key)).map(str::to_owned).collect()
    }

    /// The keys that a mutation may write, and those on the way to them.
    pub fn keys_written(&self) -> BTreeSet<String> {
        let mut keys = BTreeSet::new();
        for part in self.parts() {
            let Self::Fields(name, fields) = part else { continue };
            if name == "JSONPatch" {
                let pointers = fields.iter().filter(|field| matches!(field.key.as_text(), Some("path" | "from")));
                let pieces = pointers.flat_map(|field| field.value.operands("+")).filter_map(Self::as_text);
                keys.extend(pieces.flat_map(json::pointer_keys));
            } else {
                keys.extend(fields.iter().filter_map(|field| field.key.as_text()).map(str::to_owned));
            }
        }
        keys
    }

    /// Whether writing these keys could change the expression's value. It goes by names alone, and so errs towards yes.
    pub fn is_disturbed_by(&self, written: &BTreeSet<String>) -> bool {
        let read = self.keys_read();
        let in_metadata = |key: &String| matches!(key.as_str(), "name" | "generateName" | "namespace");
        match self {
            Self::Written(_) => !written.is_empty(),
            _ => self.mentions("object") && read.iter().any(|key| !in_metadata(key) && written.contains(key)),
        }
    }

    /// The value of a condition that compares nothing but `subject` with literals, where the subject is `value`.
    pub fn holds_where(&self, subject: &Self, value: &Self) -> Option<bool> {
        let Self::Chain(sign, operands) = self else {
            return if let Self::Not(inner) = self { inner.holds_where(subject, value).map(|it| !it) } else { None };
        };
        let each = || operands.iter().map(|it| it.holds_where(subject, value)).collect::<Option<Vec<_>>>();
        match (*sign, operands.as_slice()) {
            ("&&", _) => Some(each()?.iter().all(|holds| *holds)),
            ("||", _) => Some(each()?.contains(&true)),
            ("==" | "!=", [own, other] | [other, own]) if own == subject => {
                Some((other.constant()? == value.constant()?) == (*sign == "=="))
            }
            ("in", [own, list]) if own == subject => Some(list.constant()?.as_array()?.contains(&value.constant()?)),
            _ => None,
        }
    }

    /// The paths that are present wherever this condition holds.
    pub fn implied_paths(&self) -> Vec<&Self> {
        match self {
            Self::Call { name: "has", arguments, .. } => arguments.iter().collect(),
            Self::Call { name: "hasValue", receiver: Some(path), .. } => vec![path],
            Self::Chain("&&", operands) => operands.iter().flat_map(Self::implied_paths).collect(),
            Self::Chain(sign @ (">" | ">="), operands) => match operands.as_slice() {
                [Self::Call { name: "size", arguments, .. }, least] => {
                    let needs_one = least.constant().and_then(|it| it.as_i64()) >= Some(i64::from(*sign == ">="));
                    let found = arguments.first().and_then(|list| list.as_method("orValue"));
                    let is_empty = |default: &[Self]| default.iter().all(|it| it.clone().size() == Self::int(0));
                    Vec::from_iter(found.filter(|(_, default)| needs_one && is_empty(default)).map(|(path, _)| path))
                }
                _ => Vec::new(),
            },
            Self::Chain(_, operands) => match operands.first().and_then(|first| first.as_method("orValue")) {
                Some((path, [default])) if self.fails_on(default) => vec![path],
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    /// Whether this comparison is false when its first operand is `value`.
    fn fails_on(&self, value: &Self) -> bool {
        let Self::Chain(_, operands) = self else { return false };
        operands.first().and_then(|subject| self.holds_where(subject, value)) == Some(false)
    }
}
