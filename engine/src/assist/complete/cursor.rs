//! Where in a document the cursor is, judged by the indentation of the lines above it.

use mutalab_yaml::split_documents;

pub struct Cursor<'a> {
    pub document: &'a str,
    /// The document up to the cursor.
    pub above: &'a str,
    /// The cursor's line up to the cursor, without its indentation and dashes.
    pub typed: &'a str,
    /// The keys that the line is nested under, outermost first.
    pub parents: Vec<&'a str>,
}

/// The column at which a line's content begins, and that content.
fn content(line: &str) -> (usize, &str) {
    let mut rest = line.trim_start();
    while let Some(after) = rest.strip_prefix("- ") {
        rest = after.trim_start();
    }
    (line.len() - rest.len(), rest)
}

fn key_and_value(content: &str) -> Option<(&str, &str)> {
    let (key, value) = content.split_once(": ").or_else(|| Some((content.strip_suffix(':')?, "")))?;
    Some((key.trim_matches(['"', '\'']), value))
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, line: u32, column: u32) -> Option<Self> {
        let line_start: usize = text.split_inclusive('\n').take(line.checked_sub(1)? as usize).map(str::len).sum();
        let before = text.get(line_start..)?.chars().take(column.checked_sub(1)? as usize).take_while(|&c| c != '\n');
        let offset = line_start + before.map(char::len_utf8).sum::<usize>();
        let bytes = split_documents(text).into_iter().rfind(|bytes| bytes.start <= line_start)?;

        let (mut depth, typed) = content(text.get(line_start..offset)?);
        let mut parents = Vec::new();
        for (start, content) in text.get(bytes.start..line_start)?.lines().rev().map(content) {
            if let Some((key, _)) =
                key_and_value(content.trim_end()).filter(|_| start < depth && !content.starts_with('#'))
            {
                parents.insert(0, key);
                depth = start;
            }
        }
        Some(Self { above: text.get(bytes.start..offset)?, document: text.get(bytes)?, typed, parents })
    }

    /// The key on the cursor's line, and what is typed after it.
    pub fn entry(&self) -> Option<(&'a str, &'a str)> {
        key_and_value(self.typed).filter(|_| self.typed.contains(": "))
    }

    /// A top-level value of the document, such as its `kind`.
    pub fn header(&self, name: &str) -> &'a str {
        let entry = self.document.lines().filter_map(key_and_value).find(|(key, _)| *key == name);
        entry.and_then(|(_, value)| value.split_whitespace().next()).unwrap_or_default().trim_matches(['"', '\''])
    }

    /// The value of the nearest line above with this key.
    pub fn nearest(&self, name: &str) -> Option<&'a str> {
        let entry =
            self.above.lines().rev().filter_map(|line| key_and_value(content(line).1)).find(|(key, _)| *key == name);
        entry.map(|(_, value)| value.trim().trim_matches(['"', '\'']))
    }

    /// The `name` of each item above the cursor in the lists that have this key.
    pub fn names_under(&self, list: &str) -> Vec<&'a str> {
        let (mut names, mut list_start, mut item_start) = (Vec::new(), None, None);
        for (start, content) in self.above.lines().map(content) {
            match key_and_value(content.trim_end()) {
                Some((key, _)) if key == list => (list_start, item_start) = (Some(start), None),
                Some(_) if list_start.is_none_or(|list_start| start <= list_start) => list_start = None,
                Some((key, value)) if *item_start.get_or_insert(start) == start && key == "name" => {
                    names.push(value.trim_matches(['"', '\'']))
                }
                _ => {}
            }
        }
        names
    }
}

/// The end of `text` that consists of these characters.
pub fn trailing(text: &str, accepts: impl Fn(char) -> bool) -> &str {
    text.rsplit(|c| !accepts(c)).next().unwrap_or_default()
}
