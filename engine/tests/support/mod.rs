//! Finding and reading case files.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use mutalab_engine::case::Case;

pub const OWN_FOLDERS: [&str; 2] = ["tests/cases", "static/examples"];

pub fn project_path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(relative)
}

/// The project's cases and examples, and those in the folders that `MUTALAB_CORPUS` lists like a `PATH`, each
/// as `folder/name`. `MUTALAB_CASES` keeps only the names that contain it.
pub fn all_cases() -> Vec<(String, Case)> {
    let further = env::var_os("MUTALAB_CORPUS").unwrap_or_default();
    let further = env::split_paths(&further).filter(|folder| !folder.as_os_str().is_empty());
    let mut cases = cases_in(OWN_FOLDERS.map(project_path).into_iter().chain(further));
    let wanted = env::var("MUTALAB_CASES").unwrap_or_default();
    cases.retain(|(name, _)| name.contains(&wanted));
    assert!(!cases.is_empty(), "no case files found");
    cases
}

pub fn cases_in(folders: impl IntoIterator<Item = PathBuf>) -> Vec<(String, Case)> {
    let mut cases = Vec::new();
    for folder in folders {
        collect(&folder, &mut cases);
    }
    cases.sort_by(|a, b| a.0.cmp(&b.0));
    cases
}

fn collect(folder: &Path, cases: &mut Vec<(String, Case)>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = format!("{}/{}", folder.file_name().unwrap().display(), path.file_stem().unwrap().display());
        if path.is_dir() {
            collect(&path, cases);
        } else if path.extension().is_some_and(|extension| extension == "yaml") {
            let case = serde_yaml::from_str(&fs::read_to_string(&path).unwrap());
            cases.push((name, case.unwrap_or_else(|error| panic!("{}: {error}", path.display()))));
        }
    }
}
