//! The manual and completion say what the tables say.

use std::{env, fs};

use mutalab_cel::{Environment, function_reference, signatures};

#[test]
fn the_manual_lists_the_functions_of_the_tables() {
    const MARK: &str = "<!-- generated -->\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/cel.md");
    let page = fs::read_to_string(path).unwrap();
    let fresh = format!("{}{MARK}{}", page.split_once(MARK).unwrap().0, function_reference());
    if env::var_os("MUTALAB_UPDATE").is_some() {
        fs::write(path, fresh).unwrap();
    } else {
        assert!(page == fresh, "docs/cel.md is stale; run this test with MUTALAB_UPDATE=1");
    }
}

#[test]
fn each_environment_offers_only_its_own_functions() {
    let environments =
        [Environment::Kubernetes(Default::default()), Environment::Kyverno, Environment::KyvernoNamespaced];
    let offered = |name| environments.map(|it| signatures(it).iter().any(|signature| signature.name == name));
    assert_eq!(offered("jsonpatch.escapeKey"), [true, true, true]);
    assert_eq!(offered("allowed"), [true, false, false]);
    assert_eq!(offered("cel.bind"), [false, true, true]);
    assert_eq!(offered("resource.Get"), [false, true, true]);
    assert_eq!(offered("http.Get"), [false, true, false]);
}
