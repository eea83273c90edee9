//! The whole of what `--explain` prints, for examples of each dialect.

use std::fs;

use crate::support::Folder;

const EXAMPLES: [&str; 8] = [
    "first-mutation",
    "foreach-descending",
    "gatekeeper-second-pass",
    "kubernetes-params",
    "kyverno-autogen",
    "kyverno-second-run",
    "kyverno-why-not",
    "spot-affinity",
];

#[test]
fn each_trace_reads_as_before() {
    for name in EXAMPLES {
        let example = fs::read(format!("{}/../static/examples/{name}.yaml", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let run = Folder::new().with("example.yaml", example).run("eval example.yaml --explain");
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, format!("{}{}exit {}", run.out, run.err, run.code));
        });
    }
}
