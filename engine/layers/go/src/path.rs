//! Follows `path/path.go` of Go 1.26.

/// The path without doubled slashes, `.` and whatever `..` undoes. An empty path stays empty, as in `path.Join`.
pub fn clean(path: &str) -> String {
    let root = if path.starts_with('/') { "/" } else { "" };
    let mut kept: Vec<&str> = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if !root.is_empty() || kept.last().is_some_and(|last| *last != "..") => drop(kept.pop()),
            _ => kept.push(part),
        }
    }
    if kept.is_empty() && root.is_empty() && !path.is_empty() {
        ".".to_owned()
    } else {
        format!("{root}{}", kept.join("/"))
    }
}
