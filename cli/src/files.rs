//! Finding and reading the user's files.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use walkdir::WalkDir;

use crate::Fallible;

pub const STDIN: &str = "-";
pub const MANIFESTS: &[&str] = &["yaml", "yml", "json"];
pub const POLICIES: &[&str] = &["yaml", "yml", "json", "tf"];

pub struct File {
    pub name: String,
    pub text: String,
}

pub fn read(path: &Path) -> Fallible<Arc<File>> {
    let (name, bytes) = match path.to_str() {
        Some(STDIN) => ("<stdin>".to_owned(), read_stdin()),
        _ => (path.display().to_string(), fs::read(path)),
    };
    let bytes = bytes.map_err(|error| format!("cannot read {name}: {error}"))?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(Arc::new(File { name, text: text.into_owned() })),
        _ => Err(format!("cannot read {name}: it is not UTF-8 text, nor UTF-16 with a byte order mark").into()),
    }
}

fn read_stdin() -> io::Result<Vec<u8>> {
    static IS_SPENT: AtomicBool = AtomicBool::new(false);
    if IS_SPENT.swap(true, Ordering::Relaxed) {
        return Err(io::Error::other("only one input can come from it"));
    }
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).map(|_| bytes)
}

/// The files that are named, and those in the folders that are named, without hidden ones.
pub fn find(paths: &[PathBuf], extensions: &[&str]) -> Fallible<Vec<PathBuf>> {
    let found = paths.iter().map(|path| find_in(path, extensions, |name| !name.starts_with('.')));
    Ok(found.collect::<Fallible<Vec<_>>>()?.concat())
}

/// A file itself; or a folder's files, in the order of their names.
pub fn find_in(path: &Path, extensions: &[&str], is_visited: fn(&str) -> bool) -> Fallible<Vec<PathBuf>> {
    let cannot_read = |error: io::Error| format!("cannot read {}: {error}", path.display());
    if path.as_os_str() == STDIN || !fs::metadata(path).map_err(cannot_read)?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let walk = WalkDir::new(path).sort_by_file_name().into_iter();
    let mut found = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || is_visited(&entry.file_name().to_string_lossy())) {
        let path = entry?.into_path();
        if has_extension(&path, extensions) && path.is_file() {
            found.push(path);
        }
    }
    Ok(found)
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|extension| extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted)))
}

/// The line of each offset, for offsets that are asked for in rising order.
pub fn line_counter(text: &str) -> impl FnMut(usize) -> u32 {
    let (mut counted, mut line) = (0, 1);
    move |offset| {
        line += text.get(counted..offset).map_or(0, |part| part.bytes().filter(|byte| *byte == b'\n').count()) as u32;
        counted = offset;
        line
    }
}
