//! Runs the built `mutalab` in a folder of its own.

use std::{fs, path::Path, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

pub const POLICY: &str = "\
apiVersion: mutations.gatekeeper.sh/v1
kind: AssignMetadata
metadata:
  name: add-team
spec:
  match:
    namespaces: [default]
  location: metadata.labels.team
  parameters:
    assign:
      value: payments
";

pub fn pod(name: &str) -> String {
    format!(
        "apiVersion: v1\nkind: Pod\nmetadata:\n  name: {name}\nspec:\n  containers:\n  - name: app\n    image: nginx\n"
    )
}

pub fn indented(text: &str, width: usize) -> String {
    text.lines().map(|line| format!("{}{line}\n", " ".repeat(width))).collect()
}

pub fn list(items: &[String], width: usize) -> String {
    let item = |text: &String| indented(&indented(text, 2).replacen(' ', "-", 1), width);
    format!("apiVersion: v1\nitems:\n{}kind: List\nmetadata: {{}}\n", items.iter().map(item).collect::<String>())
}

/// A ClusterPolicy with one rule, which has these fields beside its name and its match.
pub fn cluster_policy(kind: &str, mut rule: Value) -> String {
    (rule["name"], rule["match"]) = (json!("rule"), json!({"any": [{"resources": {"kinds": [kind]}}]}));
    let spec = json!({"background": false, "rules": [rule]});
    json!({"apiVersion": "kyverno.io/v1", "kind": "ClusterPolicy", "metadata": {"name": "policy"}, "spec": spec})
        .to_string()
}

pub struct Folder(TempDir);

#[derive(Debug, PartialEq)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    /// It holds `policy.yaml` and `pod.yaml`.
    pub fn new() -> Self {
        Self(TempDir::new().unwrap()).with("policy.yaml", POLICY).with("pod.yaml", pod("web"))
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    #[cfg(unix)]
    pub fn with_link(self, name: &str, target: &str) -> Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, path).unwrap();
        self
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The arguments are parted by spaces, and may end in `< FILE`.
    pub fn command(&self, line: &str) -> Command {
        let (arguments, input) = line.split_once(" < ").map_or((line, None), |(before, file)| (before, Some(file)));
        let mut command = Command::new(env!("CARGO_BIN_EXE_mutalab"));
        command.args(arguments.split(' ')).current_dir(self.0.path());
        command.env_remove("MUTALAB_URL").env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        if let Some(file) = input {
            command.stdin(fs::File::open(self.0.path().join(file)).unwrap());
        }
        command
    }

    pub fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(line))
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "\n{}{}", self.out, self.err);
        self
    }

    /// On either stream.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.out.contains(text) || self.err.contains(text), "no `{text}` in:\n{}{}", self.out, self.err);
        self
    }
}
