//! Follows `pkg/cel/mutation/dynamic/objects.go` and `pkg/cel/mutation/jsonpatch.go` of k8s.io/apiserver 0.34.
//!
//! `Object…{}` and `JSONPatch{}` values.

use std::{ops::Range, rc::Rc, sync::Arc};

use mutalab_model::span::Span;
use mutalab_yaml::Text;

use super::{Entries, Origin, Str, Value};
use crate::syntax::Initialiser;

pub const JSON_PATCH: &str = "JSONPatch";

#[derive(Debug)]
pub struct Object<'a> {
    pub type_name: Str<'a>,
    /// The fields in their written order. A `?field` whose optional is empty is left out.
    pub fields: Vec<(Str<'a>, Value<'a>)>,
    pub site: Site,
    pub(super) depth: usize,
}

impl<'a> Object<'a> {
    pub(crate) fn value(type_name: Str<'a>, fields: Vec<(Str<'a>, Value<'a>)>, site: &Site) -> Value<'a> {
        let depth = 1 + fields.iter().map(|(_, item)| item.depth()).max().unwrap_or(0);
        Value::Object(Rc::new(Self { type_name, fields, site: site.clone(), depth }))
    }

    pub fn field(&self, name: &str) -> Option<&Value<'a>> {
        self.fields.iter().find(|(field, _)| **field == *name).map(|(_, value)| value)
    }

    pub fn is_json_patch(&self) -> bool {
        *self.type_name == *JSON_PATCH
    }
}

impl Value<'_> {
    /// A field as an expression reads it out of an `Object`. Upstream converts the object to native data
    /// first, one level deep, and the objects that it meets there become maps.
    pub(crate) fn as_read_from_object(&self) -> Self {
        match self {
            Self::List(list) if matches!(list.origin(), Origin::Literal | Origin::Concat) => {
                Self::list(Origin::Data, list.iter().map(|item| item.with_object_as_map()).collect())
            }
            Self::Map(map) if map.origin() != Origin::Data => {
                let entries = map.iter().map(|(key, item)| (key, item.with_object_as_map()));
                Entries::from_valid(entries).into_value(Origin::Data)
            }
            other => other.with_object_as_map(),
        }
    }

    pub(crate) fn with_object_as_map(&self) -> Self {
        match self {
            Self::Object(object) if !object.is_json_patch() => {
                Self::record(object.fields.iter().map(|(name, item)| (&**name, item.as_read_from_object())))
            }
            other => other.clone(),
        }
    }
}

/// Where an initialiser is written.
#[derive(Clone, Debug)]
pub struct Site(Arc<(Arc<Text>, Initialiser)>);

impl Site {
    pub(crate) fn new(text: &Arc<Text>, initialiser: Initialiser) -> Self {
        Self(Arc::new((Arc::clone(text), initialiser)))
    }

    pub(crate) fn initialiser(&self) -> &Initialiser {
        &self.0.1
    }

    pub fn text(&self) -> &Text {
        &self.0.0
    }

    /// The bytes of the initialiser, from its type's name through its closing brace.
    pub fn range(&self) -> Range<usize> {
        self.initialiser().range.clone()
    }

    pub fn span(&self) -> Span {
        self.text().span_of(self.range())
    }

    /// The bytes of a field's value.
    pub fn field_range(&self, name: &str) -> Option<Range<usize>> {
        self.initialiser().fields.iter().rfind(|field| field.name == name).map(|field| field.value.clone())
    }
}
