//! Follows `pkg/cel/library/format.go` of k8s.io/apiserver 0.34.
//!
//! `format.…`: Kubernetes' own checks of names and strings. The messages are values that a policy can write into
//! an object, so they are the API server's, to the letter.

use std::fmt;

use mutalab_go::regex::Regex;
use mutalab_kube::schema::formats::has_format;

use mutalab_kube::profile::Feature;

use super::{Arguments, Offered, Topic};
use crate::{
    eval::Answer,
    meter::scan_cost,
    value::{OpaqueType, Value},
};

pub const NAMED_FORMATS: Topic = Topic {
    title: "Named formats",
    offered: Offered::Everywhere,
    functions: &[
        ("format.dns1123Label|format.dns1123Subdomain|format.dns1035Label() -> Format", by_own_name),
        ("format.dns1123LabelPrefix|format.dns1123SubdomainPrefix|format.dns1035LabelPrefix() -> Format", by_own_name),
        ("format.qualifiedName|format.labelValue() -> Format", by_own_name),
        ("format.uri|format.uuid|format.byte|format.date|format.datetime() -> Format", by_own_name),
        ("format.named(string) -> optional(Format)", |call| Ok(Value::optional(named(call.str(0))))),
        ("<Format>.validate(string) -> optional(list(string))", validate),
    ],
};

#[derive(Debug, PartialEq)]
struct Format(&'static str);

fn by_own_name<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    Ok(Value::opaque(Format(call.name().trim_start_matches("format."))))
}

fn named<'a>(name: &str) -> Option<Value<'a>> {
    let overload = super::overloads(&format!("format.{name}")).first().filter(|_| name != "named")?;
    Some(Value::opaque(Format(overload.name.trim_start_matches("format."))))
}

fn validate<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let (format, mut text) = (call.opaque::<Format>(0)?.0, call.str(1).to_owned());
    call.charge(scan_cost(call.size(1) + 1) * 8)?;
    // A prefix may end in a dash. Upstream replaces that dash and the character before it with `a`, and checks the
    // result.
    if format.ends_with("Prefix") && text.len() > 1 && text.ends_with('-') {
        text.truncate(text.floor_char_boundary(text.len() - 2));
        text.push('a');
    }
    let unless = |is_valid: bool, message: &str| if is_valid { Vec::new() } else { vec![message.to_owned()] };
    let problems = match format.trim_end_matches("Prefix") {
        "dns1123Label" if text.contains('.') && matches(SUBDOMAIN.pattern, &text) => {
            too_long(&text, LABEL.length).into_iter().chain(["must not contain dots".to_owned()]).collect()
        }
        "dns1123Label" => LABEL.problems(&text),
        "dns1123Subdomain" => SUBDOMAIN.problems(&text),
        "dns1035Label" => LETTER_LABEL.problems(&text),
        "labelValue" => LABEL_VALUE.problems(&text),
        "qualifiedName" => qualified_name_problems(call, &text),
        "uri" => unless(has_format(&text, format), &uri_problem(&text)),
        "uuid" => unless(has_format(&text, format), "does not match the UUID format"),
        "byte" => unless(has_format(&text, format), "invalid base64"),
        _ => unless(has_format(&text, format), &format!("invalid {format}")),
    };
    let list = call.strings(&mut problems.iter().map(String::as_str))?;
    Ok(Value::optional(Some(list).filter(|_| !problems.is_empty())))
}

struct Rule {
    length: usize,
    pattern: &'static str,
    message: &'static str,
    examples: &'static [&'static str],
}

const LABEL: Rule = Rule {
    length: 63,
    pattern: "[a-z0-9]([-a-z0-9]*[a-z0-9])?",
    message: "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', \
              and must start and end with an alphanumeric character",
    examples: &["my-name", "123-abc"],
};
const SUBDOMAIN: Rule = Rule {
    length: 253,
    pattern: r"[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*",
    message: "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', \
              and must start and end with an alphanumeric character",
    examples: &["example.com"],
};
const LETTER_LABEL: Rule = Rule {
    length: 63,
    pattern: "[a-z]([-a-z0-9]*[a-z0-9])?",
    message: "a DNS-1035 label must consist of lower case alphanumeric characters or '-', \
              start with an alphabetic character, and end with an alphanumeric character",
    examples: &["my-name", "abc-123"],
};
const LABEL_VALUE: Rule = Rule {
    length: 63,
    pattern: "(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?",
    message: "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', \
              and must start and end with an alphanumeric character",
    examples: &["MyValue", "my_value", "12345"],
};
const NAME_PART: Rule = Rule {
    length: 63,
    pattern: "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]",
    message: "must consist of alphanumeric characters, '-', '_' or '.', \
              and must start and end with an alphanumeric character",
    examples: &["MyName", "my.name", "123-abc"],
};

impl Rule {
    fn problems(&self, text: &str) -> Vec<String> {
        too_long(text, self.length).into_iter().chain((!matches(self.pattern, text)).then(|| self.explain())).collect()
    }

    fn explain(&self) -> String {
        let examples = self.examples.join("',  or '");
        format!("{} (e.g. '{examples}', regex used for validation is '{}')", self.message, self.pattern)
    }
}

fn too_long(text: &str, length: usize) -> Option<String> {
    (text.len() > length).then(|| format!("must be no more than {length} characters"))
}

fn matches(pattern: &str, text: &str) -> bool {
    Regex::new(&format!("^(?:{pattern})$")).is_ok_and(|regex| regex.is_match(text))
}

fn qualified_name_problems(call: &Arguments<'_, '_>, text: &str) -> Vec<String> {
    let (prefix, name) = text.split_once('/').map_or((None, text), |(prefix, name)| (Some(prefix), name));
    if name.contains('/') {
        let rule = NAME_PART.explain();
        let subject = if call.has(Feature::CelLabelKeyWording) { "a valid label key" } else { "a qualified name" };
        return vec![format!(
            "{subject} {rule} with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')"
        )];
    }
    let empty = || "must be non-empty".to_owned();
    let of_prefix = prefix.map_or(Vec::new(), |it| if it.is_empty() { vec![empty()] } else { SUBDOMAIN.problems(it) });
    let of_name = name.is_empty().then(empty).into_iter().chain(NAME_PART.problems(name));
    let of_prefix = of_prefix.iter().map(|problem| format!("prefix part {problem}"));
    of_prefix.chain(of_name.map(|problem| format!("name part {problem}"))).collect()
}

/// The message for a bad URI. Go has finer messages for a bad host, port or escape, which are not reproduced.
fn uri_problem(text: &str) -> String {
    format!("parse {text:?}: {}", if text.is_empty() { "empty url" } else { "invalid URI for request" })
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.0)
    }
}

impl OpaqueType for Format {
    const NAME: &str = "Format";
    const FULL_NAME: &str = "kubernetes.NamedFormat";
}
