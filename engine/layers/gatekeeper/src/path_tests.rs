//! Follows `pkg/mutation/path/tester/tester.go` of Gatekeeper 3.23.
//!
//! `pathTests` make a mutator depend on whether the steps of its location exist.

use mutalab_model::{report::Diagnostics, span::Span};
use mutalab_yaml::Node;

use super::location::Location;

#[derive(Clone, Copy, Debug)]
pub struct PathTest {
    /// The number of the location's parts that the test's `subPath` covers.
    pub length: usize,
    /// Whether the place must exist or must not. A test with no condition has `None`, and never holds.
    pub must_exist: Option<bool>,
    /// The test's place in the mutator. The test that AssignMetadata implies has none.
    pub span: Option<Span>,
}

pub fn compile(parameters: Node<'_>, location: &Location, diagnostics: &mut Diagnostics) -> Vec<PathTest> {
    let mut tests: Vec<PathTest> = Vec::new();
    for node in parameters.list("pathTests") {
        let Some(sub_path) = Location::compile(node.get("subPath"), diagnostics) else { continue };
        let must_exist = node.get("condition").map(|condition| condition.value == "MustExist");
        let test = PathTest { length: sub_path.0.len(), must_exist, span: Some(node.span()) };
        if !location.0.starts_with(&sub_path.0) {
            let span = node.get("subPath").unwrap_or(node).span();
            diagnostics.invalid(span, format!("a `subPath` must be a prefix of the location, `{location}`"));
        } else if tests.iter().any(|earlier| earlier.length == test.length && earlier.must_exist != must_exist) {
            diagnostics.invalid(node.span(), format!("`{sub_path}` is tested twice, with different conditions"));
        } else if must_exist == Some(true) && tests.iter().any(|earlier| earlier.must_exist == Some(false)) {
            diagnostics.invalid(
                node.span(),
                "Gatekeeper refuses a `MustExist` that is listed after a `MustNotExist`; list it first",
            );
        }
        tests.push(test);
    }
    tests
}
