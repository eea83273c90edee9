//! Follows `pkg/mutation/mutators/assignimage/imageparser.go` of Gatekeeper 3.23.
//!
//! AssignImage splits an image into a domain, a path and a tag, and counts a digest as part of the tag.

use mutalab_model::report::{Diagnostics, Fix};
use mutalab_yaml::Node;

/// The parts that an AssignImage writes. Where a part is empty, the image keeps its own.
#[derive(Debug)]
pub struct ImageParts {
    pub domain: String,
    pub path: String,
    pub tag: String,
}

impl ImageParts {
    pub fn compile(parameters: Node<'_>, diagnostics: &mut Diagnostics) -> Self {
        let [domain, path, tag] = ["assignDomain", "assignPath", "assignTag"].map(|key| parameters.str(key));
        let checks = [
            (
                "assignDomain",
                !domain.is_empty() && !domain.contains('/') && !is_domain(domain),
                "a domain holds a dot or is `localhost`, and may end in a port",
            ),
            (
                "assignPath",
                !path.is_empty() && !is_path(path),
                "a path is lower-case letters and digits, joined by `.`, `/`, `_`, `__` or dashes",
            ),
            (
                "assignPath",
                domain.is_empty() && !split(path).0.is_empty(),
                "this path begins like a domain, so `assignDomain` must be set too",
            ),
            (
                "assignTag",
                !tag.is_empty() && !is_tag(tag),
                "write a tag as `:1.2`, or a digest as `@sha256:` and its hex digits, and not both",
            ),
            ("", [domain, path, tag] == [""; 3], "set at least one of `assignDomain`, `assignPath` and `assignTag`"),
        ];
        for (key, _, message) in checks.into_iter().filter(|(_, is_wrong, _)| *is_wrong) {
            diagnostics.invalid(parameters.get(key).map_or_else(|| parameters.key_span(), Node::span), message);
        }
        refuse_slash(parameters, diagnostics);
        Self { domain: domain.to_owned(), path: path.to_owned(), tag: tag.to_owned() }
    }

    pub fn applied_to(&self, image: &str) -> String {
        let (domain, path, tag) = split(image);
        let [domain, path, tag] = [(&self.domain, domain), (&self.path, path), (&self.tag, tag)]
            .map(|(new, old)| if new.is_empty() { old } else { new });
        format!("{domain}{}{path}{tag}", if domain.is_empty() { "" } else { "/" })
    }
}

fn refuse_slash(parameters: Node<'_>, diagnostics: &mut Diagnostics) -> Option<()> {
    let node = parameters.get("assignDomain")?;
    let written = node.as_str().filter(|text| text.contains('/'))?;
    let address = written.split_once("://").map_or(written, |(_, address)| address).trim_matches('/');
    let (domain, prefix) = address.split_once('/').unwrap_or((address, ""));
    let keep_domain = node.replace_entry("assignDomain", &domain.into());
    if prefix.is_empty() {
        let message = "a domain has no slash or scheme; Gatekeeper puts the slash between the domain and the path";
        diagnostics.invalid(node.span(), message).offer(Fix::new(format!("Change to `{domain}`"), [keep_domain]));
        return Some(());
    }
    let message = format!(
        "a domain has no slash: `{prefix}` is a part of the path, and AssignImage can only replace a path whole, with \
         `assignPath`. It cannot put a prefix before each image's own path"
    );
    diagnostics.invalid(node.span(), message);
    let path = parameters.get("assignPath")?;
    let whole = path.replace_entry("assignPath", &format!("{prefix}/{}", path.as_str()?).into());
    diagnostics.offer(Fix::new(format!("Move `{prefix}` to `assignPath`"), [keep_domain, whole]));
    Some(())
}

fn split(image: &str) -> (&str, &str, &str) {
    let with_domain = image.split_once('/').filter(|(first, _)| first.contains(['.', ':']) || *first == "localhost");
    let (domain, rest) = with_domain.unwrap_or(("", image));
    let (path, tag) = rest.split_at(rest.find([':', '@']).unwrap_or(rest.len()));
    (domain, path, tag)
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn is_dotted_word(text: &str) -> bool {
    text.starts_with(is_word) && text.chars().all(|c| is_word(c) || c == '.' || c == '-')
}

fn is_domain(domain: &str) -> bool {
    let (host, port) = domain.split_once(':').unwrap_or((domain, "0"));
    let is_host = host == "localhost" || (is_dotted_word(host) && host.contains('.') && host.ends_with(is_word));
    is_host && !port.is_empty() && port.chars().all(|c| c.is_ascii_digit())
}

fn is_path(path: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    let is_joint = |joint: &str| matches!(joint, "." | "/" | "_" | "__") || joint.chars().all(|c| c == '-');
    path.starts_with(is_plain) && path.ends_with(is_plain) && path.split(is_plain).all(is_joint)
}

fn is_tag(tag: &str) -> bool {
    if let Some(name) = tag.strip_prefix(':') {
        return is_dotted_word(name) && name.len() <= 128;
    }
    let is_name = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.chars().all(|c| c.is_ascii_alphanumeric())
    };
    tag.strip_prefix('@').and_then(|digest| digest.split_once(':')).is_some_and(|(algorithm, hex)| {
        algorithm.split(['-', '_', '+', '.']).all(is_name)
            && hex.len() >= 32
            && hex.chars().all(|c| c.is_ascii_hexdigit())
    })
}
