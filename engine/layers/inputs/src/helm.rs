//! Noticing a Helm template that happens to be valid YAML, since its actions stand inside strings.

use mutalab_model::{report::Diagnostics, span::Span};
use mutalab_yaml::{Document, Node};

/// Other Go templates are common in ConfigMaps, so only Helm's own objects count.
const OBJECTS: [&str; 3] = [".Values.", ".Release.", ".Chart."];

pub fn warn_if_unrendered(text: &str, documents: &[Document], diagnostics: &mut Diagnostics) {
    let found = has_action(text).then(|| documents.iter().find_map(|document| first_action(document.root())));
    if let Some(span) = found.flatten() {
        let message = "this looks like a Helm template that has not been rendered, and is taken as it stands. \
                       If so, paste the output of `helm template` instead";
        diagnostics.warn(span, message);
    }
}

fn has_action(text: &str) -> bool {
    let mut actions = text.split("{{").skip(1).filter_map(|after| after.split_once("}}"));
    actions.any(|(action, _)| {
        action.split([' ', '(', '-', '$']).any(|word| OBJECTS.iter().any(|object| word.starts_with(object)))
    })
}

fn first_action(node: Node<'_>) -> Option<Span> {
    match node.as_str() {
        Some(text) => has_action(text).then(|| node.key_span()),
        None => node.children().find_map(first_action),
    }
}
