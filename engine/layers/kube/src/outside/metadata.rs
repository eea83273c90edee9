//! Notices when a policy reads the metadata that the API server writes. `managedFields` tells which client set which
//! field, so it cannot be simulated, and the `creationTimestamp` of a new object is the time.

use mutalab_model::report::Finding;
use serde_json::Value;

use super::Outside;

const MANAGED_FIELDS: &str = "managedFields";
const CREATED: &str = "creationTimestamp";
const OTHER_FIELDS: &str = "name generateName namespace uid resourceVersion generation deletionTimestamp \
    deletionGracePeriodSeconds labels annotations ownerReferences finalizers";

impl Outside<'_> {
    /// Notes that a policy asks a map for a key. `text` is the string that it finds there, if it reads one.
    pub fn note_key(&self, key: &str, text: Option<&str>) {
        match key {
            MANAGED_FIELDS => self.note_managed_fields(),
            CREATED if text.is_some() && text == self.mocks.now.as_deref() => self.read_clock.set(true),
            _ => {}
        }
    }

    /// Notes that a policy goes through a whole map, which matters if the map is the metadata of the request's object.
    /// Expressions copy values, so that map is known by its content. `text_at` gives "" for a value that is no string.
    pub fn note_whole_map(&self, size: usize, text_at: &dyn Fn(&str) -> Option<String>) {
        let Some(request) = self.request else { return };
        let is_named = text_at("generateName").is_some() || text_at("name").is_some_and(|name| name == request.name);
        let fields = OTHER_FIELDS.split(' ').chain([MANAGED_FIELDS, CREATED]);
        if is_named
            && text_at("namespace").is_some() == request.kind.namespaced
            && fields.filter_map(text_at).count() == size
        {
            self.note_managed_fields();
            self.note_key(CREATED, text_at(CREATED).as_deref());
        }
    }

    /// Notes that a policy prints or writes a value, which may be the request, its object or that object's metadata.
    pub fn note_whole_value(&self, value: &Value) {
        let object = value.get("object").unwrap_or(value);
        if let Value::Object(map) = object.get("metadata").unwrap_or(object) {
            self.note_whole_map(map.len(), &|key| Some(map.get(key)?.as_str().unwrap_or_default().to_owned()));
        }
    }

    /// Notes the `path` and `from` of a JSON patch's operation.
    pub fn note_operation(&self, path: &str, from: &str) {
        if from == "/metadata" || [path, from].iter().any(|it| it.starts_with("/metadata/managedFields")) {
            self.note_managed_fields();
        }
    }

    /// Takes over what a spare view has read, for a rehearsal whose answer steers the request.
    pub fn adopt_reads(&self, spare: &Self) {
        self.read_clock.set(self.read_clock.get() || spare.read_clock.get());
        if spare.read_managed_fields.get() {
            self.note_managed_fields();
        }
    }

    /// The engines alone have no server, so they see what the manifest has.
    fn note_managed_fields(&self) {
        if self.cluster.profile.is_installed {
            self.read_managed_fields.set(true);
            self.report(Finding::incomplete(
                "the policy reads `metadata.managedFields`, where the API server adds entries that are not simulated",
            ));
        }
    }
}
