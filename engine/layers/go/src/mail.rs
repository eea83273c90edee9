//! Follows `ParseAddress` in `net/mail/message.go` of Go 1.26.
//!
//! Tells whether a text is one mail address, with or without a display name.

/// Whether the text is `a@b`, `Name <a@b>`, `a@b (Name)`, or a group that holds one of those.
pub fn is_address(text: &str) -> bool {
    let text = text.trim_matches([' ', '\t']);
    let member = text.strip_suffix(';').and_then(|group| group.split_once(':')).filter(|(name, _)| is_phrase(name));
    let mailbox = without_comment(member.map_or(text, |(_, member)| member));
    match mailbox.strip_suffix('>').and_then(|mailbox| mailbox.rsplit_once('<')) {
        Some((name, address)) => (name.is_empty() || is_phrase(name)) && is_bare_address(address.trim_start()),
        None => is_bare_address(mailbox),
    }
}

fn without_comment(text: &str) -> &str {
    let before = text.trim_end().strip_suffix(')').and_then(|text| text.rsplit_once('('));
    before.map_or(text, |(before, _)| before).trim_matches([' ', '\t'])
}

fn is_bare_address(text: &str) -> bool {
    let Some((local, domain)) = text.rsplit_once('@') else { return false };
    let literal = domain.strip_prefix('[').and_then(|domain| domain.strip_suffix(']'));
    (is_dot_atom(local) || (local.len() > 2 && after_quoted(local) == Some("")))
        && literal.map_or(is_dot_atom(domain.trim_start()), |address| address.parse::<std::net::IpAddr>().is_ok())
}

fn is_atom_character(character: char) -> bool {
    !character.is_ascii() || (character.is_ascii_graphic() && !"()<>[]:;@\\,\"".contains(character))
}

fn is_dot_atom(text: &str) -> bool {
    text.split('.').all(|atom| !atom.is_empty() && atom.chars().all(is_atom_character))
}

/// Whether the text is words and quoted strings, which a comment may follow.
fn is_phrase(text: &str) -> bool {
    let mut rest = without_comment(text);
    let is_empty = rest.is_empty();
    while !rest.is_empty() {
        let after = after_quoted(rest).unwrap_or_else(|| rest.trim_start_matches(is_atom_character));
        if after.len() == rest.len() {
            return false;
        }
        rest = after.trim_start_matches([' ', '\t']);
    }
    !is_empty
}

/// What follows the quoted string that the text begins with.
fn after_quoted(text: &str) -> Option<&str> {
    let mut characters = text.strip_prefix('"')?.chars();
    loop {
        match characters.next().filter(|it| *it == '\t' || !it.is_ascii_control())? {
            '"' => return Some(characters.as_str()),
            '\\' => _ = characters.next()?,
            _ => {}
        }
    }
}
