//! What the API server itself does to an object on its way, and how much of that the result shows.

use std::{borrow::Cow, fmt::Display};

use mutalab_admission::{DEFAULTS_STEP, Recorder, Run};
use mutalab_kube::{
    AdmissionRequest, Cluster, Manifest,
    server::{self, FieldError, FieldErrorKind, Objection},
};
use mutalab_model::{json, scenario::ServerChanges};
use mutalab_patch as patch;
use serde_json::Value;

/// The server's hold on one object between the policies' turns.
pub struct Custody<'a> {
    cluster: &'a Cluster,
    defaults: ServerChanges,
    /// The object as the server last left it. Whatever differs from it is a policy's work.
    settled: Value,
    /// The object without the server's hidden changes, if there can be any.
    pub shown: Option<Value>,
    objections: Vec<Objection>,
    /// Unknown fields that a webhook wrote, and that were lost when its answer was decoded.
    dropped: Vec<FieldError>,
    /// The server's own changes have taken the object past the limit of size.
    pub is_oversized: bool,
}

impl<'a> Custody<'a> {
    pub fn new(cluster: &'a Cluster, defaults: ServerChanges, settled: Value, shown: Option<Value>) -> Self {
        Self { cluster, defaults, settled, shown, objections: Vec::new(), dropped: Vec::new(), is_oversized: false }
    }

    /// Decodes and defaults a request, and runs the plugins. Returns the request as the first policy gets it.
    pub fn receive<'r>(
        submitted: &'r AdmissionRequest,
        cluster: &'a Cluster,
        trace: &mut Recorder,
    ) -> (Self, Cow<'r, AdmissionRequest>) {
        let shown = submitted.hides_server_changes().then(|| submitted.object.clone());
        let mut custody = Self::new(cluster, submitted.defaults, Value::Null, shown);
        let mut request = Cow::Borrowed(submitted);
        if cluster.profile.is_installed {
            custody.objections.extend(server::check_kind(submitted, cluster).err());
        }
        if submitted.defaults.are_made() {
            let AdmissionRequest { object, old_object, .. } = request.to_mut();
            let decode = |object: &mut Value| {
                server::drop_unknown(object, &cluster.schemas);
                server::apply_defaults(object, &cluster.schemas);
                server::template_generation::annotate(object);
            };
            old_object.iter_mut().for_each(decode);
            custody.is_oversized = old_object.as_ref().is_some_and(json::is_oversized);
            custody.change(DEFAULTS_STEP, submitted.defaults, object, trace, decode);
        }
        if submitted.plugins.are_made() {
            custody.objections.extend(server::check_namespace(submitted, cluster).err());
            let mut object = request.to_mut().object.take();
            custody.recall_creation(&mut object, request.to_mut(), trace);
            let view = AdmissionRequest { object: submitted.object.clone(), ..request.into_owned() };
            custody.run_plugins(&mut object, &view, trace);
            request = Cow::Owned(AdmissionRequest { object, ..view });
        }
        if custody.is_oversized {
            return (custody, Cow::Borrowed(submitted));
        }
        custody.settled = request.object.clone();
        (custody, request)
    }

    /// The old object went through the plugins when it was created. An update keeps what they added, as
    /// `kubectl apply` does.
    fn recall_creation(&mut self, object: &mut Value, request: &mut AdmissionRequest, trace: &mut Recorder) {
        let is_of_stored = self.cluster.profile.is_installed && request.kind == request.resource;
        let Some(old) = request.old_object.as_mut().filter(|_| is_of_stored) else { return };
        let Some(mut created) = server::as_created(old, self.cluster) else { return };
        std::mem::swap(old, &mut created);
        self.change("Plugins, when it was created", request.plugins, object, trace, |object| {
            let mut updated = old.clone();
            patch::carry(&mut updated, &created, object);
            *object = updated;
        });
    }

    /// Runs the admission plugins. With the trace on, it returns the names of those that changed the object.
    pub fn run_plugins(
        &mut self,
        object: &mut Value,
        request: &AdmissionRequest,
        trace: &mut Recorder,
    ) -> Vec<&'static str> {
        let (cluster, mut authors) = (self.cluster, Vec::new());
        for plugin in server::plugins_for(request).filter(|_| request.plugins.are_made()) {
            let mut objection = None;
            let admit = |object: &mut Value| objection = (plugin.admit)(object, request, cluster).err();
            if self.change(format_args!("{} plugin", plugin.name), request.plugins, object, trace, admit) {
                authors.push(plugin.name);
            }
            self.objections.extend(objection);
            if self.is_refused() {
                break;
            }
        }
        authors
    }

    /// Holds the mutated object to the namespace's LimitRanges and ResourceQuotas.
    pub fn check_limits(&mut self, object: &Value, request: &AdmissionRequest) {
        if self.cluster.profile.is_installed && request.plugins.are_made() {
            self.objections.extend(server::check_limits(object, request, self.cluster).err());
            self.objections.extend(server::check_quotas(object, request, self.cluster).err());
        }
    }

    /// Whether a plugin has refused the request.
    pub fn is_refused(&self) -> bool {
        self.objections.iter().any(|objection| matches!(objection, Objection::Refused(_)))
    }

    /// Takes what a policy made of the object, and defaults it again. Returns whether the server sees a change.
    pub fn take_in(&mut self, object: &mut Value, run: &mut Run<'_>) -> bool {
        if run.excess().is_err() || json::same(&self.settled, object) {
            return false;
        }
        // A default that comes back does not undo the change, since the server compares before it defaults.
        let has_unset = self.defaults.are_made() && unsets_value(&self.settled, object);
        let shown = self.shown.take().map(|shown| (shown, object.clone()));
        if self.defaults.are_made() {
            run.count_walks(4);
            self.decode(object, &mut run.trace);
            run.note_size(self.is_oversized);
        }
        if let Some((mut shown, mut written)) = shown {
            run.count_walks(2);
            restore_undone(&mut written, &self.settled, object);
            let after = if self.defaults == ServerChanges::Shown { &*object } else { &written };
            patch::carry(&mut shown, &self.settled, after);
            drop_outdated_string_data(&mut shown, &self.settled, &written);
            self.shown = Some(shown);
        }
        self.settle(object, run) || has_unset
    }

    /// Only a built-in kind loses its unknown fields here. A custom resource keeps them until it is stored.
    fn decode(&mut self, object: &mut Value, trace: &mut Recorder) {
        let schemas = &self.cluster.schemas;
        let is_typed = self.cluster.profile.is_installed && schemas.of(object).is_some_and(|it| !it.is_custom());
        let mut unknown = if is_typed { server::structure_errors(object, schemas) } else { Vec::new() };
        unknown.retain(|fault| fault.kind == FieldErrorKind::Unknown);
        self.change(DEFAULTS_STEP, self.defaults, object, trace, |object| {
            if !unknown.is_empty() {
                server::drop_unknown(object, schemas);
            }
            server::apply_defaults(object, schemas);
            server::template_generation::annotate(object);
        });
        self.dropped.append(&mut unknown);
    }

    /// Ends the server's turn, and says whether the object has changed since the end of its previous turn.
    pub fn settle(&mut self, object: &Value, run: &Run<'_>) -> bool {
        let is_changed = !json::same(&self.settled, object);
        if is_changed {
            run.count_walks(2);
            self.settled.clone_from(object);
        }
        is_changed
    }

    /// Ends the custody and frees its copy of the object. Gives `shown`, `objections` and `dropped`.
    pub fn release(self) -> (Option<Value>, Vec<Objection>, Vec<FieldError>) {
        (self.shown, self.objections, self.dropped)
    }

    /// The object before the policy whose turn it is.
    pub fn settled(&self) -> &Value {
        &self.settled
    }

    /// Makes a change of the server's own, and says whether the trace records a step for it.
    fn change(
        &mut self,
        name: impl Display,
        visibility: ServerChanges,
        object: &mut Value,
        trace: &mut Recorder,
        edit: impl FnOnce(&mut Value),
    ) -> bool {
        if self.is_oversized {
            return false;
        }
        let shown = self.shown.as_mut().filter(|_| visibility == ServerChanges::Shown).map(|it| (it, object.clone()));
        edit(object);
        self.is_oversized = json::is_oversized(object);
        if let Some((shown, before)) = shown {
            patch::carry(shown, &before, object);
        }
        !self.is_oversized && trace.server_step(name, object, visibility == ServerChanges::Hidden)
    }
}

/// Takes out of what a policy has `written` the changes that decoding has undone, such as one to a Pod's
/// `serviceAccount`, which follows `serviceAccountName`.
fn restore_undone(written: &mut Value, before: &Value, decoded: &Value) {
    let (Some(written), Some(before)) = (written.as_object_mut(), before.as_object()) else { return };
    for (key, old) in before {
        match (json::entry_mut(written, key), json::member(decoded, key)) {
            (Some(own), Some(new)) if own.is_object() => restore_undone(own, old, new),
            (own, Some(new)) if json::same(old, new) && !own.as_deref().is_some_and(|own| json::same(own, old)) => {
                written.insert(key.clone(), old.clone());
            }
            _ => {}
        }
    }
}

/// Whether a value that is set in `before` is missing, null or the empty string in `after`.
fn unsets_value(before: &Value, after: &Value) -> bool {
    match before {
        Value::Object(map) => {
            map.iter().any(|(key, old)| unsets_value(old, json::member(after, key).unwrap_or(&Value::Null)))
        }
        Value::Array(items) => {
            items.iter().enumerate().any(|(index, old)| unsets_value(old, after.get(index).unwrap_or(&Value::Null)))
        }
        _ => !is_unset(before) && is_unset(after),
    }
}

fn is_unset(value: &Value) -> bool {
    value.is_null() || value == ""
}

/// Policies see a Secret's `stringData` within `data`. If they change an entry, its `stringData` is
/// removed, since that would override the change.
fn drop_outdated_string_data(shown: &mut Value, before: &Value, after: &Value) {
    let is_secret = shown.is_core("Secret");
    if let Some(Value::Object(entries)) = shown.get_mut("stringData").filter(|_| is_secret) {
        entries.retain(|key, _| {
            let [old, new] = [before, after].map(|secret| secret.get("data").and_then(|data| data.get(key)));
            old == new
        });
    }
}
