//! Reads a link from an address, a fragment or pasted text.

use mutalab_model::{
    limits,
    scenario::{Operation, Request, Scenario, Section, Setup},
};
use percent_encoding::percent_decode_str;

use super::{Content, Link, LinkError, View, decode_v1};

/// The parameters that give a link its content.
const CONTENT_KEYS: [&str; 4] = ["v1", "policy", "resource", "example"];

/// Reads a whole address, or its fragment with or without the `#`. Unknown parameters are ignored.
pub fn parse(text: &str) -> Result<Link, LinkError> {
    // Percent-encoding triples a text at most.
    if text.len() > 3 * limits::LINK_BYTES {
        return Err(LinkError::TooLarge);
    }
    let fragment = fragment_of(text);
    match playground_query(&fragment) {
        Some(query) => Ok(Link { content: playground_content(Parameters(query))?, view: View::default() }),
        None => Ok(Link { content: content(Parameters(&fragment))?, view: view(Parameters(&fragment)) }),
    }
}

/// Whether pasted text is one link, sound or damaged, and not a manifest.
pub fn is_link(pasted: &str) -> bool {
    let Some((address, fragment)) = unwrapped(pasted).split_once('#') else { return false };
    let is_address = address.is_empty() || (address.contains("://") && !address.contains(char::is_whitespace));
    // A mail program may have wrapped the link over several lines, but only a manifest below it has spaces in its
    // lines.
    let is_alone = !fragment.lines().skip(1).any(|line| line.trim().contains(' '));
    let (query, keys) =
        playground_query(fragment).map_or((fragment, &CONTENT_KEYS[..]), |it| (it, &["content", "policy"]));
    // A key with no value is some page's anchor.
    is_address && is_alone && Parameters(query).all().any(|(key, value)| keys.contains(&key) && !value.is_empty())
}

/// Strips the brackets or quotes that prose puts around an address.
fn unwrapped(text: &str) -> &str {
    let text = text.trim();
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('<', '>'), ('(', ')'), ('"', '"'), ('`', '`')].into_iter().find_map(inside).unwrap_or(text)
}

fn fragment_of(text: &str) -> String {
    let text = unwrapped(text);
    let is_bare = Parameters(text).all().next().is_some_and(|(key, _)| CONTENT_KEYS.contains(&key));
    let fragment = text.split_once('#').filter(|_| !is_bare).map_or(text, |(_, fragment)| fragment);
    fragment.lines().map(str::trim).collect()
}

fn playground_query(fragment: &str) -> Option<&str> {
    fragment.strip_prefix("/?")
}

#[derive(Clone, Copy)]
struct Parameters<'a>(&'a str);

impl<'a> Parameters<'a> {
    fn all(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.0.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")))
    }

    fn raw(self, key: &str) -> Option<&'a str> {
        self.all().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    /// Form encoding writes a space as `+`, while a Kyverno anchor may be a `+` that nobody escaped.
    /// Every manifest has a space, so how spaces are written tells the two apart.
    fn text(self, key: &str) -> Result<String, LinkError> {
        let raw = self.raw(key).unwrap_or_default();
        let is_form = !self.0.contains("%20") && !self.0.contains(' ');
        if is_form { decode(&raw.replace('+', " ")) } else { decode(raw) }
    }
}

fn decode(raw: &str) -> Result<String, LinkError> {
    percent_decode_str(raw).decode_utf8().map(String::from).map_err(|_| LinkError::Damaged)
}

fn content(parameters: Parameters<'_>) -> Result<Content, LinkError> {
    let Some((key, raw)) = parameters.all().find(|(key, _)| CONTENT_KEYS.contains(key)) else {
        return no_content(parameters);
    };
    let scenario = match key {
        "example" => return Ok(Content::Example(decode(raw)?)),
        // Punctuation that follows a link in a sentence is not base64url, so it is safe to drop.
        "v1" => decode_v1(decode(raw)?.replace(' ', "").trim_end_matches(['.', ',', ';', '!', '?', ')']))?,
        _ => readable(parameters)?,
    };
    Ok(Content::Scenario(Box::new(scenario)))
}

fn no_content(parameters: Parameters<'_>) -> Result<Content, LinkError> {
    let is_version = |key: &str| key.strip_prefix('v').is_some_and(|number| number.parse::<u8>().is_ok());
    if parameters.all().any(|(key, data)| is_version(key) && !data.is_empty()) {
        return Err(LinkError::NewerVersion);
    }
    Ok(Content::Empty)
}

fn readable(parameters: Parameters<'_>) -> Result<Scenario, LinkError> {
    let ends_within_escape = |(before, after): (&str, &str)| {
        before.contains('%') && after.len() < 2 && after.chars().all(|c| c.is_ascii_hexdigit())
    };
    if parameters.0.rsplit_once('%').is_some_and(ends_within_escape) {
        return Err(LinkError::Damaged);
    }
    let operation = match parameters.text("operation")?.as_str() {
        "" => Operation::default(),
        name => Operation::parse(&name.to_ascii_uppercase())
            .ok_or_else(|| LinkError::UnknownOperation { name: name.to_owned() })?,
    };
    Ok(Scenario {
        policies: parameters.text("policy")?,
        resources: parameters.text("resource")?,
        cluster: parameters.text("cluster")?,
        request: Section::Fields(Request { operation, ..Request::default() }),
        setup: Section::Fields(Setup { kubernetes: parameters.text("kubernetes")?, ..Setup::default() }),
        ..Scenario::default()
    })
}

fn playground_content(parameters: Parameters<'_>) -> Result<Content, LinkError> {
    match (parameters.raw("content"), parameters.raw("policy")) {
        (Some(data), _) => Ok(Content::Playground(decode(data)?.replace(' ', "+"))),
        (None, Some(path)) => Err(LinkError::PolicyElsewhere { path: decode(path)? }),
        (None, None) => Ok(Content::Empty),
    }
}

/// View state that cannot be read is dropped, since the link's content is still worth opening.
fn view(parameters: Parameters<'_>) -> View {
    let word = |key| parameters.text(key).ok().filter(|word| !word.is_empty());
    let number = |key| parameters.raw(key)?.parse().ok();
    View {
        embed: parameters.raw("embed").is_some_and(|value| !matches!(value, "0" | "false")),
        tab: word("tab"),
        step: number("step"),
        result: number("result"),
        theme: word("theme"),
    }
}
