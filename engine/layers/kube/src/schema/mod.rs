//! The schemas of built-in kinds and of the cluster's CRDs, in one model.

mod custom;
mod fields;
pub mod formats;
pub mod names;
mod table;

use std::ops::Range;

use serde_json::{Map, Value};

use self::fields::Fields;
use super::{
    Manifest,
    profile::{Kubernetes, Releases},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// Whatever JSON can hold.
    Any,
    Boolean,
    Int32,
    Int64,
    Number,
    String,
    /// A string in base64.
    Bytes,
    /// A string in RFC 3339.
    Time,
    IntOrString,
    Quantity,
    List,
    /// A map with free keys, and values of one type.
    Map,
    /// A map with declared fields.
    Struct,
}

/// How server-side apply merges a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merge<'a> {
    Atomic,
    /// A map or struct is merged entry by entry.
    Granular,
    Set,
    /// A list whose items are told apart by these fields.
    Keyed(&'a [String]),
}

/// What Go prints for a field of a built-in kind that is not set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unset {
    /// The field is left out, as it is when it holds `false`, 0, "", `[]` or `{}`.
    OmitEmpty,
    /// The field is left out. It is a pointer, so an empty value is still printed.
    Omit,
    Zero,
    Null,
}

#[derive(Debug)]
struct SchemaNode {
    ty: Type,
    /// For a field of a built-in struct type, the row of the table that has its fields.
    row: Option<usize>,
    name: &'static str,
    fields: Fields,
    /// The minor versions of Kubernetes that have the field in this form, unless all do.
    minors: Option<Range<u8>>,
    element: Option<Box<SchemaNode>>,
    /// Whether server-side apply replaces the value whole. With `None`, the type decides.
    is_atomic: Option<bool>,
    keys: Vec<String>,
    keeps_unknown: bool,
    is_required: bool,
    unset: Unset,
    default: Option<Value>,
    allowed: Vec<Value>,
    /// The keywords that only validation reads. Only the nodes of a CRD have them.
    constraints: Option<Map<String, Value>>,
}

impl SchemaNode {
    const fn new(ty: Type) -> Self {
        Self {
            ty,
            row: None,
            name: "",
            fields: Fields::NONE,
            minors: None,
            element: None,
            is_atomic: None,
            keys: Vec::new(),
            keeps_unknown: matches!(ty, Type::Any),
            is_required: false,
            unset: Unset::OmitEmpty,
            default: None,
            allowed: Vec::new(),
            constraints: None,
        }
    }
}

static ANY: SchemaNode = SchemaNode::new(Type::Any);

/// The schema of one place in an object, as one version of Kubernetes has it.
#[derive(Clone, Copy, Debug)]
pub struct Schema<'a>(&'a SchemaNode, Kubernetes);

impl Schema<'static> {
    pub const ANY: Self = Self(&ANY, Kubernetes::NEWEST);
}

impl<'a> Schema<'a> {
    fn body(self) -> &'a SchemaNode {
        self.0.row.and_then(table::node).unwrap_or(self.0)
    }

    pub fn kubernetes(self) -> Kubernetes {
        self.1
    }

    pub fn ty(self) -> Type {
        self.0.ty
    }

    /// The name of a built-in struct, such as "Probe" in the core and meta groups and "apps.v1.Deployment" elsewhere.
    /// Any other schema has the name "".
    pub fn name(self) -> &'static str {
        self.body().name
    }

    pub fn merge(self) -> Merge<'a> {
        match (self.ty(), self.0.is_atomic.or(self.body().is_atomic)) {
            (Type::List, _) if !self.0.keys.is_empty() => Merge::Keyed(&self.0.keys),
            (Type::List, Some(false)) => Merge::Set,
            (Type::Map | Type::Struct | Type::Any, None | Some(false)) => Merge::Granular,
            _ => Merge::Atomic,
        }
    }

    /// A declared field of a struct.
    pub fn field(self, name: &str) -> Option<Self> {
        let is_ours = |node: &&SchemaNode| node.minors.as_ref().is_none_or(|minors| self.1.is_within(minors));
        self.body().fields.forms_of(name).find(is_ours).map(|node| Self(node, self.1))
    }

    /// The oldest release that has a field which this version lacks.
    pub(crate) fn first_release_with(self, name: &str) -> Option<Kubernetes> {
        let minors = self.body().fields.forms_of(name).next()?.minors.as_ref()?;
        Releases::ALL.iter().find(|release| release.is_within_unnoted(minors))
    }

    /// Sorted by name.
    pub fn fields(self) -> impl Iterator<Item = (&'a str, Self)> {
        let is_ours = move |node: &SchemaNode| match (&node.minors, node.unset) {
            (None, _) => true,
            // Only a field that Go prints when it is not set can change an object that lacks it.
            (Some(minors), Unset::Zero | Unset::Null) => self.1.is_within(minors),
            (Some(minors), _) => self.1.is_within_unnoted(minors),
        };
        let fields = self.body().fields.all().iter().filter(move |(_, node)| is_ours(node));
        fields.map(move |(name, node)| (name.as_str(), Self(node, self.1)))
    }

    /// The items of a list, or the values of a map.
    pub fn element(self) -> Option<Self> {
        self.0.element.as_deref().map(|node| Self(node, self.1))
    }

    /// The schema of the value under a key, or `None` if the server would not keep that key.
    pub fn child(self, name: &str) -> Option<Self> {
        let entry = || self.element().filter(|_| self.ty() != Type::List);
        self.field(name).or_else(entry).or(self.keeps_unknown().then_some(Schema::ANY))
    }

    /// The schema at a JSON Pointer below this place.
    pub fn at(self, pointer: &str) -> Option<Self> {
        mutalab_model::json::pointer_keys(pointer).try_fold(self, |schema, key| match schema.ty() {
            Type::List => schema.element(),
            _ => schema.child(&key),
        })
    }

    pub fn keeps_unknown(self) -> bool {
        self.0.keeps_unknown
    }

    /// Whether the server writes this field as null when it is not set.
    pub fn is_null_when_unset(self) -> bool {
        self.0.unset == Unset::Null
    }

    pub fn is_required(self) -> bool {
        self.0.is_required
    }

    /// Whether the server leaves this field out when it holds `false`, 0, "", `[]` or `{}`.
    pub fn omits_empty(self) -> bool {
        self.0.unset == Unset::OmitEmpty
    }

    pub(crate) fn unset(self) -> Unset {
        self.0.unset
    }

    pub fn default(self) -> Option<&'a Value> {
        self.0.default.as_ref()
    }

    /// The values of an enum. Any other type has none.
    pub fn allowed(self) -> &'a [Value] {
        &self.0.allowed
    }

    /// Whether the schema comes from a CRD. The `metadata` of a custom resource has a built-in schema.
    pub fn is_custom(self) -> bool {
        self.0.constraints.is_some()
    }

    /// What a CRD demands of the `name` and the `generateName` of a resource. The rest of `metadata` is built in.
    pub fn name_constraints(self) -> impl Iterator<Item = (&'static str, &'a Value)> {
        let fields = self.constraints().and_then(|keywords| keywords.get(custom::METADATA_FIELDS));
        ["name", "generateName"].into_iter().filter_map(move |field| Some((field, fields?.get(field)?)))
    }

    /// A CRD's keywords for this place, such as `maximum`, `nullable` and `oneOf`.
    pub fn constraints(self) -> Option<&'a Map<String, Value>> {
        self.0.constraints.as_ref()
    }
}

/// The schema of a built-in kind in the newest release. [`Schemas`] has it for a cluster's own version.
pub fn built_in(api_version: &str, kind: &str) -> Option<Schema<'static>> {
    table::kind(api_version, kind).map(|node| Schema(node, Kubernetes::NEWEST))
}

#[derive(Debug, Default)]
pub struct Schemas {
    custom: Vec<custom::Version>,
    pub(crate) kubernetes: Kubernetes,
}

impl Schemas {
    pub fn new(cluster_objects: &[Value]) -> Self {
        let crds = cluster_objects.iter().filter(|object| object.kind() == "CustomResourceDefinition");
        Self { custom: crds.flat_map(custom::Version::all_of).collect(), kubernetes: Kubernetes::NEWEST }
    }

    pub fn find(&self, api_version: &str, kind: &str) -> Option<Schema<'_>> {
        let custom = || self.custom.iter().rfind(|it| it.kind == kind && it.api_version == api_version);
        let root = table::kind(api_version, kind).or_else(|| Some(&custom()?.root))?;
        Some(Schema(root, self.kubernetes))
    }

    pub fn of(&self, object: &Value) -> Option<Schema<'_>> {
        self.find(object.api_version(), object.kind())
    }
}
