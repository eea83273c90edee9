//! Finds the strings that a Secret's data is made of in Terraform, also through locals and variables.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};

use mutalab_hcl::tokens::{Token, TokenKind, is_word_char, tokens};

use super::{Cut, EMPTY, Search, unreadable};

const DATA: [&str; 6] = ["data", "stringData", "string_data", "binary_data", "data_wo", "binary_data_wo"];

/// `name = value`, by the indexes of its tokens.
struct Entry<'a> {
    name: &'a str,
    /// The index of the bracket that encloses the entry.
    scope: usize,
    value: Range<usize>,
}

pub fn cuts(search: &mut Search, text: &str, sections: &[Range<usize>]) -> Vec<Cut> {
    let mut tokens: Vec<Token<'_>> = sections.iter().flat_map(|section| tokens(text, section.clone())).collect();
    tokens.retain(|token| token.kind != TokenKind::Comment);
    let Some(entries) = entries(&tokens) else {
        return sections.iter().flat_map(|section| unreadable::cuts(search, text, section.clone())).collect();
    };
    let mut cuts: Vec<Cut> = tokens.iter().flat_map(|token| nested(search, token)).collect();
    let mut sources: Vec<&str> = cuts.iter().filter_map(|(bytes, _)| text.get(bytes.clone())).collect();
    let (mut definitions, mut values) = (definitions(&tokens, &entries), data(&tokens, &entries));
    let mut seen = HashSet::new();
    while !values.is_empty() || !sources.is_empty() {
        for index in values.drain(..).flatten() {
            let Some(token) = tokens.get(index).filter(|_| seen.insert(index) && !is_key(&tokens, index)) else {
                continue;
            };
            sources.push(token.text);
            cuts.extend(emptied(token));
        }
        let references = sources.drain(..).flat_map(|source| source.split(|c| !is_word_char(c)));
        let names = references.filter_map(|word| word.split_once('.'));
        values.extend(names.filter_map(|(owner, rest)| definitions.remove(&(owner, rest.split('.').next()?))));
    }
    cuts
}

/// Lists the entries in the order that their names appear. Returns `None` if the brackets do not pair up.
fn entries<'a>(tokens: &[Token<'a>]) -> Option<Vec<Entry<'a>>> {
    let mut entries: Vec<Entry<'_>> = Vec::new();
    // This stack has each open bracket, with the entry in it whose value has not ended yet.
    let mut open: Vec<(usize, Option<usize>)> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match (token.kind, open.last_mut()) {
            (TokenKind::Open, _) => open.push((index, None)),
            (TokenKind::Close, None) => return None,
            (TokenKind::Close | TokenKind::End, Some((_, entry))) => {
                if let Some(entry) = entry.take().and_then(|entry| entries.get_mut(entry)) {
                    entry.value.end = index;
                }
                open.pop_if(|_| token.kind == TokenKind::Close);
            }
            (_, Some((scope, entry))) if is_key(tokens, index) => {
                *entry = Some(entries.len());
                entries.push(Entry { name: token.text.trim_matches('"'), scope: *scope, value: index + 2..index + 2 });
            }
            _ => {}
        }
    }
    open.is_empty().then_some(entries)
}

fn is_key(tokens: &[Token<'_>], index: usize) -> bool {
    let kind = |index: usize| tokens.get(index).map(|token| token.kind);
    kind(index + 1) == Some(TokenKind::Assign)
        && matches!(index.checked_sub(1).and_then(kind), Some(TokenKind::Open | TokenKind::End))
}

/// The token that stands so many places before an entry's bracket, as a block's type and labels do.
fn label<'a>(tokens: &[Token<'a>], entry: &Entry<'_>, before: usize) -> &'a str {
    entry.scope.checked_sub(before).and_then(|index| tokens.get(index)).map_or("", |token| token.text)
}

/// The values that are a Secret's data, without those that stand within another.
fn data(tokens: &[Token<'_>], entries: &[Entry<'_>]) -> Vec<Range<usize>> {
    let names_secret = |entry: &&Entry<'_>| {
        let value = tokens.get(entry.value.start).map_or("", |token| token.text);
        (entry.name, value) == ("kind", "\"Secret\"") || unreadable::has_secret_block(label(tokens, entry, 2))
    };
    let secrets: HashSet<usize> = entries.iter().filter(names_secret).map(|entry| entry.scope).collect();
    let data = entries.iter().filter(|entry| DATA.contains(&entry.name) && secrets.contains(&entry.scope));
    let mut values: Vec<Range<usize>> = data.map(|entry| entry.value.clone()).collect();
    values.dedup_by(|later, earlier| later.start < earlier.end);
    values
}

/// The value of each `local.NAME` and `var.NAME`.
fn definitions<'a>(tokens: &[Token<'a>], entries: &[Entry<'a>]) -> HashMap<(&'a str, &'a str), Range<usize>> {
    let name = |entry: &Entry<'a>| match (label(tokens, entry, 2), label(tokens, entry, 1)) {
        (_, "locals") => Some(("local", entry.name)),
        ("variable", name) if entry.name == "default" => Some(("var", name.trim_matches('"'))),
        _ => None,
    };
    entries.iter().filter_map(|entry| Some((name(entry)?, entry.value.clone()))).collect()
}

fn emptied(token: &Token<'_>) -> Option<Cut> {
    let instead = match token.kind {
        TokenKind::Heredoc => "",
        TokenKind::Quoted => EMPTY,
        TokenKind::Word if token.text.parse::<f64>().is_ok() => EMPTY,
        _ => return None,
    };
    (token.text != instead).then(|| (token.bytes.clone(), instead.to_owned()))
}

/// Searches a string for a manifest, such as `yaml_body` and `yamldecode` take.
fn nested(search: &mut Search, token: &Token<'_>) -> Vec<Cut> {
    let start = token.bytes.start;
    let shifted = |(bytes, instead): Cut| (start + bytes.start..start + bytes.end, instead);
    match token.kind {
        TokenKind::Heredoc => search.nested_cuts(token.text).into_iter().map(shifted).collect(),
        TokenKind::Quoted if !search.nested_cuts(token.text).is_empty() => emptied(token).into_iter().collect(),
        _ => Vec::new(),
    }
}
