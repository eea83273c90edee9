//! The ways to get the CLI into a workflow: the Action, the pre-commit hooks and the shells' completions.
#![cfg(unix)]

use std::{env, fs, os::unix::fs::PermissionsExt, path::Path, process::Command};

use serde_json::Value;

use crate::{
    sample::{self, BROKEN, EDITED_LINE},
    support::{Folder, Run, pod},
};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const CLI: &str = env!("CARGO_BIN_EXE_mutalab");
/// Stands in for GitHub's CLI. It logs each call, keeps the comment that it is sent, and from then on lists its id.
const GH: &str = r#"#!/bin/sh
echo "$@" >>gh.log
case "$*" in
  *--paginate*) [ ! -f comment.md ] || echo 7 ;;
  *) for last; do :; done; cp "${last#body=@}" comment.md ;;
esac
"#;

fn shell(folder: &Folder, script: &str, variables: &[(&str, &str)]) -> Run {
    let path = format!("{}/bin:{}", folder.path().display(), env::var("PATH").unwrap());
    let mut command = Command::new("bash");
    command.args(["-ec", script]).current_dir(folder.path()).env_clear().env("PATH", path).env("HOME", folder.path());
    Run::of(command.env("CLI", CLI).envs(variables.iter().copied()))
}

fn with_program(folder: Folder, name: &str, script: &str) -> Folder {
    let folder = folder.with(name, script);
    fs::set_permissions(folder.path().join(name), fs::Permissions::from_mode(0o755)).unwrap();
    folder
}

fn yaml(name: &str) -> Value {
    serde_yaml::from_str(&fs::read_to_string(Path::new(ROOT).join(name)).unwrap()).unwrap()
}

/// Runs the Action's step with the environment that action.yml gives it. `given` fills in its expressions.
fn action(folder: &Folder, given: &[(&str, &str)]) -> Run {
    fn resolve<'a>(action: &'a Value, text: &'a str, given: &[(&str, &'a str)]) -> &'a str {
        let Some(name) = text.strip_prefix("${{ ").and_then(|rest| rest.strip_suffix(" }}")) else { return text };
        let default = || {
            Some(resolve(action, action["inputs"][name.strip_prefix("inputs.")?]["default"].as_str().unwrap(), given))
        };
        given.iter().find(|(key, _)| *key == name).map(|(_, value)| *value).or_else(default).unwrap_or_default()
    }
    let (action, here) = (yaml("action.yml"), folder.path().to_str().unwrap());
    let step = &action["runs"]["steps"][0];
    let variables = step["env"].as_object().unwrap().iter();
    let variables = variables.map(|(name, text)| (name.as_str(), resolve(&action, text.as_str().unwrap(), given)));
    let server = format!("file://{here}");
    let of_runner = [
        ("GITHUB_ACTION_PATH", ROOT),
        ("GITHUB_SERVER_URL", &server),
        ("GITHUB_REPOSITORY", "team/policies"),
        ("GITHUB_OUTPUT", "outputs"),
        ("GITHUB_STEP_SUMMARY", "summary.md"),
        ("RUNNER_TEMP", here),
        ("TMPDIR", here),
    ];
    shell(folder, step["run"].as_str().unwrap(), &Vec::from_iter(variables.chain(of_runner)))
}

#[test]
fn the_action_compares_a_pull_request_with_its_base() {
    let folder = with_program(sample::repository(1), "bin/gh", GH).with_link("bin/mutalab", CLI);
    // The checkout lacks the base commit, as a shallow one does.
    let commit = "git init -q . && git add policies && git -c user.name=a -c user.email=a@example.com commit -qm base
        git rev-parse HEAD && mv .git origin.git && git init -q . && git remote add origin \"file://$PWD/origin.git\"";
    let base = shell(&folder, commit, &[]).exits(0).out;
    let folder = folder.with("policies/default-memory.yaml", sample::default_memory("256Mi"));
    let given = [
        ("inputs.policies", "policies\n"),
        ("inputs.resources", "chart.yaml"),
        ("github.action_repository", "owner/mutalab"),
        ("github.event.pull_request.base.sha", base.trim()),
        ("github.event.pull_request.number", "5"),
    ];
    action(&folder, &given).exits(1).says(&format!("::error file=policies/default-memory.yaml,line={EDITED_LINE},"));
    let comment = folder.read("comment.md");
    assert!(BROKEN.iter().all(|name| comment.contains(name)) && comment.starts_with(&folder.read("summary.md")));
    assert!(comment.contains("(https://owner.github.io/mutalab/#v1="), "{comment}");
    let outputs = folder.read("outputs");
    let sarif = fs::read_to_string(outputs.lines().find_map(|line| line.strip_prefix("sarif=")).unwrap()).unwrap();
    assert!(sarif.contains("newly-refused"));

    let folder = folder.with("policies/default-memory.yaml", sample::default_memory("2Gi"));
    action(&folder, &given).exits(0);
    assert!(folder.read("comment.md").contains("0 newly refused, 0 newly admitted, 3 changed"));
    let log = folder.read("gh.log");
    let calls = ["POST repos/team/policies/issues/5/comments", "PATCH repos/team/policies/issues/comments/7"];
    assert_eq!(calls.map(|call| log.matches(call).count()), [1, 1], "{log}");
}

#[test]
fn the_action_downloads_its_release_and_checks_it() {
    // The `mutalab` on PATH is of another version, and the released one starts the CLI under test.
    let folder = with_program(Folder::new(), "bin/mutalab", "#!/bin/sh\necho mutalab 0.0.0\n");
    let folder = with_program(folder, "mutalab", &format!("#!/bin/sh\nexec '{CLI}' \"$@\"\n"));
    let folder = with_program(folder, "bin/gh", "#!/bin/sh\nexit 1\n").with("my $(pods).yaml", pod("web"));
    let release = "release=owner/mutalab/releases/download/v1.2.3; mkdir -p $release
        for platform in {linux,darwin}-{x64,arm64}; do tar -czf $release/mutalab-$platform.tar.gz mutalab; done
        cd $release; (sha256sum *.tar.gz || shasum -a 256 *.tar.gz) >SHA256SUMS";
    shell(&folder, release, &[]).exits(0);
    let given = [
        ("inputs.policies", "policy.yaml"),
        ("inputs.resources", "pod.yaml\nmy $(pods).yaml"),
        ("github.action_repository", "owner/mutalab"),
        ("github.action_ref", "v1.2.3"),
        ("github.event.pull_request.number", "5"),
    ];
    action(&folder, &given).exits(0).says("2 resources: 2 mutated").says("The comment could not be written");
    shell(&folder, "for archive in owner/*/*/*/*/*.tar.gz; do echo >>$archive; done", &[]).exits(0);
    action(&folder, &given).exits(2).says("checksum");
}

#[test]
fn each_pre_commit_hook_runs_with_its_default_arguments() {
    let case = fs::read_to_string(Path::new(ROOT).join("static/examples/first-mutation.yaml")).unwrap();
    let folder = Folder::new().with_link("bin/mutalab", CLI).with("policies/a.yaml", sample::default_memory("1Gi"));
    let folder = folder.with("manifests/pod.yaml", pod("web")).with("case.yaml", &case);
    let codes = |folder: &Folder| {
        let run = |hook: &Value| {
            let arguments = hook["args"].as_array().unwrap().iter().map(|argument| argument.as_str().unwrap());
            shell(
                folder,
                &format!("'{ROOT}'/{} {}", hook["entry"].as_str().unwrap(), Vec::from_iter(arguments).join(" ")),
                &[],
            )
            .code
        };
        Vec::from_iter(yaml(".pre-commit-hooks.yaml").as_array().unwrap().iter().map(run))
    };
    assert_eq!(codes(&folder), [0, 0]);
    let folder = folder.with("policies/a.yaml", sample::default_memory("much"));
    assert_eq!(codes(&folder.with("case.yaml", case.replace("outcome: mutated", "outcome: unchanged"))), [1, 1]);
}

#[test]
fn bash_completes_flags_and_their_values() {
    let folder = Folder::new();
    let complete = "eval \"$(\"$CLI\" completions bash)\"; COMP_WORDS=(mutalab apply --output mar); COMP_CWORD=3
        _mutalab mutalab mar --output; echo \"${COMPREPLY[@]}\"";
    assert_eq!(shell(&folder, complete, &[]).exits(0).out, "markdown\n");
    for other in ["zsh", "fish", "powershell"] {
        folder.run(&format!("completions {other}")).exits(0).says("fail-on");
    }
}
