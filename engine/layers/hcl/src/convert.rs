//! Rewrites the Terraform in a text as YAML. Comments are carried over, and the rest of the text stays as it is.

use std::ops::Range;

use mutalab_model::{
    report::{Diagnostics, Input},
    sort::SharedSort,
};
use mutalab_yaml::{self as yaml, Comment, Document, Reader, Source};

use super::tokens::{Token, TokenKind, tokens};

/// `documents` are in the order of the offsets of their blocks.
pub fn to_yaml(source: &Source, sections: &[Range<usize>], documents: &[(usize, Document)]) -> String {
    let (mut text, mut done) = (String::new(), 0);
    for section in sections {
        let later = documents.get(documents.partition_point(|(start, _)| *start < section.start)..).unwrap_or_default();
        let within = later.iter().take_while(|(start, _)| section.contains(start));
        let within: Vec<_> = within.map(|(_, document)| (&document.value, document.root())).collect();
        let mut strings = Vec::new();
        within.iter().for_each(|(_, root)| collect_strings(*root, &mut strings));
        strings.shared_sort_by_key(|string| string.start);
        let tokens = tokens(source.text(), section.clone());
        let comments: Vec<Comment> = tokens.iter().flat_map(|token| comments(token, &strings)).collect();
        text += source.slice(done..section.start);
        text += &yaml::to_yaml_with_comments(&within, &comments);
        done = section.end;
    }
    text + source.slice(done..source.text().len())
}

fn collect_strings(node: yaml::Node<'_>, into: &mut Vec<Range<usize>>) {
    into.extend(node.as_str().filter(|text| text.contains('#')).map(|_| node.bytes()));
    node.children().for_each(|child| collect_strings(child, into));
}

/// The comments in a token. A heredoc that is decoded as YAML has comments of its own, but a heredoc that stays one of
/// the `strings` keeps its `#` lines as text.
fn comments(token: &Token<'_>, strings: &[Range<usize>]) -> Vec<Comment> {
    let is_in_string = |at: usize| {
        let before = strings.get(..strings.partition_point(|string| string.start <= at));
        before.and_then(<[_]>::last).is_some_and(|string| string.contains(&at))
    };
    match token.kind {
        TokenKind::Comment => {
            let text = token.text.strip_prefix("//").or_else(|| token.text.strip_prefix('#'));
            let text = text.unwrap_or_else(|| token.text.trim_start_matches("/*").trim_end_matches("*/"));
            let lines = text.lines().filter(|line| !line.trim().is_empty() || *line == text);
            lines.map(|line| Comment { at: token.bytes.start, text: format!("#{}", line.trim_end()) }).collect()
        }
        TokenKind::Heredoc if token.text.contains('#') => {
            let documents = yaml::load_as(Reader::Mutalab, token.text, &mut Diagnostics::new(Input::Policies));
            let found = yaml::comments(token.text, 0..token.text.len(), documents.iter().map(|it| &it.layout));
            let placed = found.into_iter().map(|comment| Comment { at: token.bytes.start + comment.at, ..comment });
            placed.filter(|comment| !is_in_string(comment.at)).collect()
        }
        _ => Vec::new(),
    }
}
