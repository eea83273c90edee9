//! The lists of a Pod whose order matters, which a strategic merge can change unasked.

use serde_json::Value;

use crate::{
    admission::{Quirk, Run},
    dialect::kyverno_classic::variables::pod_spec,
    json::Lookup,
    report::Fix,
    span::Span,
};

#[derive(Default)]
pub struct Orders {
    init_containers: Vec<String>,
    /// A container, one of its variables, and an earlier one that it refers to.
    env_references: Vec<[String; 3]>,
}

fn name(item: &Value) -> &str {
    item.str_at(&["name"])
}

fn containers(spec: &Value) -> impl Iterator<Item = &Value> {
    spec.list_at(&["containers"]).iter().chain(spec.list_at(&["initContainers"]))
}

impl Orders {
    pub fn of(object: &Value) -> Self {
        let Some((spec, _)) = pod_spec(object) else { return Self::default() };
        let mut env_references = Vec::new();
        for container in containers(spec) {
            let env = container.list_at(&["env"]);
            for (index, variable) in env.iter().enumerate() {
                let referred =
                    variable.str_at(&["value"]).split("$(").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
                let earlier = referred.filter(|referred| env.iter().take(index).any(|other| name(other) == *referred));
                env_references
                    .extend(earlier.map(|referred| [name(container), name(variable), referred].map(str::to_owned)));
            }
        }
        let init_containers = spec.list_at(&["initContainers"]).iter().map(|it| name(it).to_owned()).collect();
        Self { init_containers, env_references }
    }

    /// Says what of these orders the object has lost.
    pub fn sight_changes(mut self, object: &Value, span: Span, fix: Option<Fix>, run: &mut Run<'_>) {
        let Some((spec, _)) = pod_spec(object) else { return };
        let mut now: Vec<&str> = spec.list_at(&["initContainers"]).iter().map(name).collect();
        now.retain(|name| self.init_containers.iter().any(|earlier| earlier == name));
        self.init_containers.retain(|name| now.contains(&name.as_str()));
        if self.init_containers.len() == now.len() && self.init_containers != now {
            let (before, after) = (self.init_containers.join(", "), now.join(", "));
            let detail = format!("the init containers ran as `{before}`, and now run as `{after}`");
            run.sight(Quirk::MergeReordersList, Some(span), detail, fix.clone());
        }
        for [container, variable, referred] in &self.env_references {
            let env = containers(spec).find(|it| name(it) == container).map_or(&[][..], |it| it.list_at(&["env"]));
            let place = |wanted: &str| env.iter().position(|item| name(item) == wanted);
            if place(variable).zip(place(referred)).is_some_and(|(user, definition)| user < definition) {
                let detail = format!(
                    "`{variable}` of `{container}` now comes before `{referred}`, so `$({referred})` is no longer expanded"
                );
                run.sight(Quirk::MergeReordersList, Some(span), detail, fix.clone());
            }
        }
    }
}
