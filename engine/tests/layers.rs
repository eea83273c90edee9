//! Imports point down the layers of `docs/architecture.md`, and dialects do not import each other.
#![cfg(test)]

use std::{
    fs,
    path::{Path, PathBuf},
};

use regex_lite::Regex;

const DIALECTS: [&str; 4] = ["kyverno_classic", "kyverno_cel", "kubernetes", "gatekeeper"];

/// Each file's path below `src`, and its code without comments and unit tests.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |entry: std::io::Result<fs::DirEntry>| {
        let path = folder.join(entry.unwrap().file_name());
        if root.join(&path).is_dir() {
            return sources(&path);
        }
        let text = fs::read_to_string(root.join(&path)).unwrap();
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        vec![(path, lines.filter(|line| !line.trim_start().starts_with("//")).collect())]
    };
    fs::read_dir(root.join(folder)).unwrap().flat_map(read).collect()
}

/// The first name of each path that begins with `crate::`.
fn imports(code: &str) -> Vec<String> {
    let mut names = Vec::new();
    for rest in code.split("crate::").skip(1) {
        let (mut depth, mut outer) = (0, String::new());
        for c in rest.chars() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match c {
                _ if depth == 0 && !c.is_alphanumeric() && c != '_' => break,
                '{' | '}' | ' ' => {}
                _ if depth <= 1 => outer.push(c),
                _ => {}
            }
        }
        names.extend(outer.split_terminator(',').map(|path| path.split(':').next().unwrap().to_owned()));
    }
    names
}

/// The module's place among the rows below `src/` in the page's layout.
fn layer(module: &str) -> Option<usize> {
    let rows = include_str!("../../docs/architecture.md").lines().skip_while(|line| *line != "  src/").skip(1);
    let names = rows.map_while(|row| row.strip_prefix("    ")?.split("  ").next());
    names.flat_map(|names| names.split(", ")).position(|name| name.trim_end_matches('/') == module)
}

#[test]
fn imports_are_found_in_groups_and_in_paths() {
    let code = "use crate::{a::{b, c}, d, e::F, }; fn g() { crate::h::i(j, k) }";
    assert_eq!(imports(code), ["a", "d", "e", "h"]);
}

#[test]
fn imports_point_down() {
    for (path, code) in sources(Path::new("")) {
        let module = path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        let own = layer(module).unwrap_or_else(|| panic!("give `{module}` its place in docs/architecture.md"));
        for name in imports(&code) {
            // What is no module is an export of the crate's root.
            assert!(layer(&name).or(layer("lib")) >= Some(own), "{} imports `{name}` from above", path.display());
        }
    }
}

#[test]
fn dialects_do_not_import_each_other() {
    let named = Regex::new(&format!(r"\b({})::", DIALECTS.join("|"))).unwrap();
    for (path, code) in sources(Path::new("dialect")).iter().filter(|(path, _)| !path.ends_with("dialect/mod.rs")) {
        for name in named.captures_iter(code) {
            assert!(path.starts_with(format!("dialect/{}", &name[1])), "{} imports `{}`", path.display(), &name[1]);
        }
    }
}
