//! The causes as messages at lines, for SARIF and for annotations.

use std::{env, path::Path};

use mutalab_engine::report::Severity;

use super::Ending;
use crate::apply::{
    class::Class,
    ledger::{Cause, NAMED, Place, Topic, Variant},
};

pub struct Notice {
    pub severity: Severity,
    pub rule: String,
    pub title: String,
    pub message: String,
    pub place: Option<Place>,
}

/// Each cause has a notice at its policy, and one at each resource that was kept. Those at the policies come first,
/// since a viewer shows only so many.
pub fn all(causes: &[Cause], ending: &Ending<'_>) -> Vec<Notice> {
    let plain = |severity, rule: &str, message, place| Notice {
        severity,
        rule: rule.to_owned(),
        title: rule.to_owned(),
        message,
        place,
    };
    let mut leading = Vec::from_iter(ending.lack.map(|lack| plain(Severity::Error, "input", lack.to_owned(), None)));
    let mut further = Vec::new();
    for cause in causes.iter().filter(|cause| cause.fails || cause.topic != Topic::Class(Class::Mutated)) {
        let Some(example) = cause.variants.first().map(|variant| &variant.example) else { continue };
        let notice = |message, place: Option<&Place>| Notice {
            severity: severity(cause),
            rule: cause.topic.id(),
            title: heading(cause.topic),
            message,
            place: place.filter(|place| place.is_in_a_file()).cloned(),
        };
        let mut own = Vec::new();
        if let Topic::Input(_) = cause.topic {
            own.extend(cause.members.first.iter().map(|member| notice(example.message.clone(), Some(&member.place))));
        } else {
            let in_files = cause.members.first.iter().filter(|member| member.place.is_in_a_file());
            if example.origin.is_some() || in_files.clone().count() < cause.members.count {
                let place = example.origin.as_ref().or(in_files.clone().next().map(|member| &member.place));
                own.push(notice(format!("{}: {}", names(cause), example.message), place));
            }
            for member in in_files {
                let is_like = |variant: &&Variant| cause.is_uniform() || is_among(variant, member.ordinal);
                let message = match cause.variants.iter().find(is_like) {
                    Some(variant) => format!("{}: {}", member.title, variant.example.message),
                    None => format!("{}: like another resource, for which {}", member.title, example.message),
                };
                own.push(notice(message, Some(&member.place)));
            }
        }
        let mut own = own.into_iter();
        leading.extend(own.next());
        further.extend(own);
    }
    let unmatched = ending.unmatched.iter().flatten().map(|(name, place)| {
        plain(Severity::Note, "unmatched", format!("`{name}` matched nothing"), Some(place.clone()))
    });
    leading.into_iter().chain(further).chain(unmatched).collect()
}

fn is_among(variant: &Variant, ordinal: usize) -> bool {
    variant.members.first.iter().any(|member| member.ordinal == ordinal)
}

fn severity(cause: &Cause) -> Severity {
    match cause.topic {
        _ if cause.fails => Severity::Error,
        Topic::Class(Class::Changed) => Severity::Note,
        _ => Severity::Warning,
    }
}

pub fn heading(topic: Topic) -> String {
    match topic {
        Topic::Class(class) => {
            let mut letters = class.words().chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        }
        Topic::Finding(..) => topic.id(),
        Topic::Input(Severity::Error) => "Error in an input".to_owned(),
        Topic::Input(_) => "Warning about an input".to_owned(),
    }
}

/// The first resources of a cause, and the number of the others.
pub fn names(cause: &Cause) -> String {
    let named: Vec<&str> = cause.members.first.iter().take(NAMED).map(|member| member.title.as_str()).collect();
    match cause.members.count - named.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}

/// A file's path as a repository names it: from the working directory, and with forward slashes.
pub fn path_of(place: &Place) -> String {
    let path = Path::new(&place.file);
    let inside = env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    let path = inside.or(path.strip_prefix(".").ok()).unwrap_or(path);
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
