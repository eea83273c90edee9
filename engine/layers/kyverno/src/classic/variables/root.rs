//! A view of a `Scope` that JMESPath can search without copying the data.

use mutalab_jmespath::{self as jmespath, Data};
use mutalab_model::{json, scenario::Operation, sort::SharedSort};
use serde_json::{Map, Value};

use super::{Scope, TypedValue, builtins, scan};

const BUILT_IN: [&str; 7] =
    ["request", "serviceAccountName", "serviceAccountNamespace", "images", "target", "element", "elementIndex"];

pub struct Root<'s> {
    request: Request<'s>,
    /// The values of the names that the query mentions and that `mocks.variables` overrides.
    pinned: Map<String, Value>,
}

struct Request<'s> {
    scope: &'s Scope<'s>,
    object: &'s Value,
}

impl<'s> Root<'s> {
    pub fn new(scope: &'s Scope<'s>, object: &'s Value, query: &str) -> Self {
        let mut root = Self { request: Request { scope, object }, pinned: Map::new() };
        for (name, pin) in scope.pins.as_object().into_iter().flatten().filter(|(name, _)| scan::mentions(query, name))
        {
            let mut value = jmespath::LazyMap::get(&root, name).map(|data| data.to_value()).unwrap_or_default();
            builtins::overlay(&mut value, pin.clone());
            scope.outside.fuel.affords(2 * json::weight(&value));
            root.pinned.insert(name.clone(), value);
        }
        root
    }

    /// `element` and `elementIndex` belong to the innermost `foreach`. A number after either name selects the depth of
    /// nesting.
    fn element(&self, name: &str) -> Option<Data<'_>> {
        let rest = name.strip_prefix("element")?;
        let index_depth = rest.strip_prefix("Index");
        let elements = &self.request.scope.elements;
        let (index, element) = match index_depth.unwrap_or(rest) {
            "" => elements.last()?,
            depth => elements.get(depth.parse::<usize>().ok()?)?,
        };
        Some(if index_depth.is_some() { Data::Int(*index as i64) } else { element.data() })
    }
}

impl TypedValue {
    fn data(&self) -> Data<'_> {
        if self.has_int64 { Data::unstructured(&self.value) } else { Data::json(&self.value) }
    }
}

impl jmespath::LazyMap for Root<'_> {
    fn get(&self, name: &str) -> Option<Data<'_>> {
        let scope = self.request.scope;
        if let Some(value) = self.pinned.get(name).or_else(|| scope.entry_value(name)) {
            return Some(Data::json(value));
        }
        let account = || builtins::service_account(&scope.request.user_info.username);
        match name {
            "request" => Some(Data::lazy_map(&self.request)),
            "serviceAccountNamespace" => Some(Data::text(account().0)),
            "serviceAccountName" => Some(Data::text(account().1)),
            "images" => scope.images.as_ref()?.as_ref().map(Data::json),
            "target" => scope.target.as_deref().map(Data::unstructured),
            _ => self.element(name),
        }
    }

    fn names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = BUILT_IN.into_iter().chain(self.request.scope.entry_names()).collect();
        names.shared_sort();
        names.dedup();
        names.retain(|name| self.get(name).is_some());
        names
    }
}

impl Request<'_> {
    fn fields(&self) -> &Map<String, Value> {
        self.scope.request_fields.get_or_init(|| builtins::request_fields(self.scope.request))
    }
}

impl jmespath::LazyMap for Request<'_> {
    fn get(&self, name: &str) -> Option<Data<'_>> {
        let request = self.scope.request;
        match name {
            "object" if self.scope.object_has_int64 => Some(Data::unstructured(self.object)),
            "object" => Some(Data::json(self.object)),
            "oldObject" => Some(Data::json(request.old_object.as_ref().unwrap_or(&Value::Null))),
            "operation" => Some(Data::text(Operation::as_str(request.operation))),
            _ => self.fields().get(name).map(Data::json),
        }
    }

    fn names(&self) -> Vec<&str> {
        self.fields().keys().map(String::as_str).chain(["object", "oldObject"]).collect()
    }
}
