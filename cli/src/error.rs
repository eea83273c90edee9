//! What stops a command, or keeps one test from running.

use std::{io, path::PathBuf};

use mutalab_engine::link::LinkError;
use mutalab_yaml::ValueError;

pub type Fallible<T> = Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {name}: {cause}")]
    Unreadable { name: String, cause: io::Error },
    #[error("cannot read {name}: line {line} is not UTF-8 text, nor UTF-16 with a byte order mark")]
    Misencoded { name: String, line: u32 },
    /// The file's reader refuses it. `excerpt` names the place, and shows the line unless it may be secret.
    #[error("{message}\n{excerpt}")]
    Malformed { message: String, excerpt: String },
    #[error("cannot write {}: {cause}", .path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Output(#[from] io::Error),
    #[error("name the resources with -r, or pipe them in")]
    NoResources,
    #[error("this command runs on one version of Kubernetes; `apply` and `eval` take --compare-kubernetes")]
    TwoVersions,
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error("this link holds only the name of the example `{name}`; open it in the playground")]
    ExampleLink { name: String },
    #[error("this link holds no Scenario")]
    EmptyLink,
    #[error("--readable holds only policies, resources, cluster objects and the operation, and this has more")]
    TooMuchForReadableLink,
    #[error("use CREATE, UPDATE, DELETE or CONNECT")]
    UnknownOperation,
    #[error("use newly-refused, newly-admitted, changed, same, refused, or the code of a finding")]
    UnknownFailOn,
    #[error("--fail-on names a finding that --no-checks would miss")]
    FailOnWithoutChecks,
    #[error("--fail-on names `version-note`, which is not looked for in a comparison")]
    VersionNoteInComparison,
    #[error(transparent)]
    Test(#[from] BrokenTest),
}

/// A test is written so that it cannot run, or would check nothing.
#[derive(Debug, thiserror::Error)]
pub enum BrokenTest {
    #[error("this test checks nothing: it has no `results`")]
    NoResults,
    #[error("this test has no resources")]
    NoResources,
    #[error("no resource of this test has that name")]
    UnknownResource,
    #[error("no resource makes the policy select this target")]
    UnselectedTarget,
    #[error("`foreachValues` is not supported: a variable can be pinned to one value only")]
    ForeachValues,
    #[error("in the user info, {0}")]
    UserInfo(serde_json::Error),
    #[error("an example begins with a block marked `# mutalab: policy`")]
    NoPolicyBlock,
    #[error("this example checks nothing: add a block marked `# mutalab: result` or `# mutalab: expect`")]
    NoExpectation,
    #[error(
        "the mark `{role}` at line {line} must be policy, resource, cluster, old-object, request, mocks, setup, \
         result or expect"
    )]
    UnknownMark { role: String, line: u32 },
    #[error("in the result at line {line}, {cause}")]
    UnreadableResult { line: u32, cause: ValueError },
}
