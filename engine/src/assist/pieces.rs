//! A text cut into documents that can be moved to another pane, each with its comments.

use std::borrow::Cow;

use mutalab_dialect::envelope::{is_for_policy_engine, is_policy_kind};
use mutalab_inputs::read_manifests;
use mutalab_model::report::{Diagnostics, Input};
use mutalab_yaml as yaml;
use serde_json::{Value, json};

use super::{comments_of, load_cleanly};

/// A document's text, with the objects in it.
#[derive(Clone)]
pub struct Piece<'a> {
    pub text: Cow<'a, str>,
    pub objects: Vec<Value>,
}

impl Piece<'_> {
    /// What names no kind may be a fragment of a policy.
    pub fn is_for_policy_pane(&self) -> bool {
        self.objects.iter().all(is_for_policy_engine)
    }
}

pub fn pieces(text: &str, input: Input) -> Vec<Piece<'_>> {
    let piece = |text| {
        let documents = read_manifests(text, &mut Diagnostics::new(input));
        let objects: Vec<Value> = documents.into_iter().map(|document| document.value).collect();
        Piece {
            text: Cow::Borrowed(text),
            objects: if objects.is_empty() { Vec::from_iter(outline(text)) } else { objects },
        }
    };
    documents(text).into_iter().map(piece).flat_map(unmixed).collect()
}

pub fn joined<'a>(pieces: impl IntoIterator<Item = &'a Piece<'a>>) -> String {
    let texts: Vec<String> = pieces
        .into_iter()
        .map(|piece| format!("{}\n", piece.text.trim_start_matches(['\r', '\n']).trim_end()))
        .collect();
    texts.join("---\n")
}

/// Comments that stand alone go with the document after them, or else with the last.
fn documents(text: &str) -> Vec<&str> {
    let (mut documents, mut comments) = (Vec::new(), None);
    for bytes in yaml::split_documents(text) {
        let own = text.get(bytes.clone()).unwrap_or_default();
        if own.trim().is_empty() {
            continue;
        }
        let whole = comments.take().unwrap_or(bytes.clone()).start..bytes.end;
        if content_lines(own).next().is_some() { documents.push(whole) } else { comments = Some(whole) }
    }
    match (comments, documents.last_mut()) {
        (Some(comments), Some(last)) => last.end = comments.end,
        (comments, _) => documents.extend(comments),
    }
    documents.into_iter().filter_map(|bytes| text.get(bytes)).collect()
}

/// Those that are neither blank, nor a comment, a directive or a separator.
fn content_lines(text: &str) -> impl Iterator<Item = &str> {
    let is_filler = |line: &str| line.is_empty() || line.starts_with(['#', '%']) || line.starts_with("---");
    text.lines().filter(move |line| !is_filler(line.trim()))
}

/// What a document that cannot be read says that it is, so that its error shows in the pane where it belongs.
fn outline(text: &str) -> Option<Value> {
    let is_flow = content_lines(text).next()?.trim_start().starts_with('{');
    let outermost = || content_lines(text).filter(|line| is_flow || !line.starts_with([' ', '\t', '-']));
    let value_of = |key: &str| {
        outermost().find_map(|line| {
            let mut words =
                line.split(|c: char| !c.is_alphanumeric() && !"./-".contains(c)).filter(|it| !it.is_empty());
            if is_flow { words.find(|word| *word == key) } else { words.next().filter(|word| *word == key) }?;
            words.next()
        })
    };
    let (api_version, kind) = (value_of("apiVersion"), value_of("kind"));
    (api_version.or(kind).is_some() && !kind.is_some_and(is_policy_kind))
        .then(|| json!({"apiVersion": api_version, "kind": kind}))
}

/// A List that holds both policies and other objects is written out anew, an item at a time.
fn unmixed(piece: Piece<'_>) -> Vec<Piece<'_>> {
    if piece.is_for_policy_pane() || !piece.objects.iter().any(is_for_policy_engine) {
        return vec![piece];
    }
    let mut comments = comments_of(&piece.text, &load_cleanly(&piece.text).unwrap_or_default()).into_iter().peekable();
    let items = read_manifests(&piece.text, &mut Diagnostics::new(Input::Policies));
    let written = items.iter().enumerate().map(|(index, item)| {
        // An item takes the comments down to its last line, and the last item takes the rest too.
        let is_own = |comment: &yaml::Comment| {
            index + 1 == items.len() || item.source.span(comment.at..comment.at).line <= item.root().span().end_line
        };
        let own: Vec<yaml::Comment> = std::iter::from_fn(|| comments.next_if(is_own)).collect();
        let text = yaml::to_yaml_with_comments(&[(&item.value, item.root())], &own);
        Piece { text: text.into(), objects: vec![item.value.clone()] }
    });
    written.collect()
}
