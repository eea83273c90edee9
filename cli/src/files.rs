//! Finds and reads the user's files.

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

use crate::{Error, Fallible};

pub const STDIN: &str = "-";
pub const STDIN_NAME: &str = "<stdin>";
pub const MANIFESTS: &[&str] = &["yaml", "yml", "json"];
pub const POLICIES: &[&str] = &["yaml", "yml", "json", "tf"];

pub struct File {
    pub name: String,
    pub text: String,
}

impl File {
    /// The error for a file whose text has had bytes replaced.
    pub fn misencoded(&self) -> Error {
        let line = line_counter(&self.text)(self.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        Error::Misencoded { name: self.name.clone(), line }
    }
}

pub fn read(path: &Path) -> Fallible<Arc<File>> {
    match read_lossy(path)? {
        (file, false) => Ok(file),
        (file, true) => Err(file.misencoded()),
    }
}

/// The file, and whether any of its bytes had to be replaced.
pub fn read_lossy(path: &Path) -> Fallible<(Arc<File>, bool)> {
    let (name, bytes) = match path.to_str() {
        Some(STDIN) => (STDIN_NAME.to_owned(), read_stdin()),
        _ => (path.display().to_string(), fs::read(path)),
    };
    let bytes = bytes.map_err(|cause| Error::Unreadable { name: name.clone(), cause })?;
    let (text, _, is_lossy) = encoding_rs::UTF_8.decode(&bytes);
    Ok((Arc::new(File { name, text: text.into_owned() }), is_lossy))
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
    let found = paths.iter().map(|path| find_in(path, extensions, |name, _| !name.starts_with('.')));
    Ok(found.collect::<Fallible<Vec<_>>>()?.concat())
}

/// Returns a file's own path, or a folder's files in the order of their names. Symbolic links are followed.
pub fn find_in(path: &Path, extensions: &[&str], is_visited: fn(&str, &Path) -> bool) -> Fallible<Vec<PathBuf>> {
    let cannot_read = |path: &Path, cause| Error::Unreadable { name: path.display().to_string(), cause };
    if path.as_os_str() == STDIN || !fs::metadata(path).map_err(|error| cannot_read(path, error))?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_wanted = |it: &Path| it == path || it.file_name().is_none_or(|name| is_visited(&name.to_string_lossy(), it));
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let mut found = Vec::new();
    for entry in walk.filter_entry(|entry| is_wanted(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && has_extension(entry.path(), extensions) => {
                found.push(entry.into_path());
            }
            Ok(_) => {}
            // Only a loop of symbolic links gives an error with no I/O cause. A loop leads to no new file, so it is
            // ignored.
            Err(error) => {
                let place = error.path().unwrap_or(path).to_owned();
                if let Some(cause) = error.into_io_error().filter(|_| is_wanted(&place)) {
                    return Err(cannot_read(&place, cause));
                }
            }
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
