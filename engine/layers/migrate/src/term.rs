//! A CEL expression, with what the schema of its kind says about its value.

use std::rc::Rc;

use mutalab_kube::{
    KindInfo,
    schema::{self, Schema, Type},
};
use serde_json::Value;

use crate::cel::{Access, Expr};

#[derive(Clone, Debug)]
pub struct Term {
    /// An optional if the value may be absent.
    pub expr: Expr,
    pub ty: Ty,
}

#[derive(Clone, Debug)]
pub enum Ty {
    Unknown,
    Text,
    Int,
    Bool,
    List(Rc<Ty>),
    Map(Rc<Ty>),
    /// A map that always has these fields, and may have others.
    Record(Rc<[(&'static str, Ty)]>),
    Schema(Schema<'static>),
    /// A value of Kyverno's that CEL does not have as a whole, so that only its parts can be read.
    View(View),
}

#[derive(Clone, Debug)]
pub enum View {
    Root,
    Request,
    /// `images`. The term's expression is the Pod's spec, whose type this holds.
    Images(Rc<Ty>),
    /// One list of `images`. The term's expression is the list of containers.
    ImageList(Rc<Ty>),
    /// One entry of `images`. The term's expression is the image's name.
    Image,
    /// What a registry knows of an image.
    ImageData,
    /// `[a, b]`, whose members may be absent. They all have this type.
    Members(Rc<Ty>),
}

/// The JSON type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Unknown,
    Text,
    Int,
    Bool,
    List,
    Map,
}

/// What reading a missing key gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missing {
    Fails,
    IsAbsent,
}

/// The fields that a valid manifest always has, beyond those that its schema requires. The first word names the struct.
/// The server's defaults are not among them, so that a rewrite also works where none are applied, as in `kyverno test`.
const ALWAYS_SET: [&str; 14] = [
    "Container image",
    "CronJob spec",
    "DaemonSet spec",
    "Deployment spec",
    "EphemeralContainer image",
    "Job spec",
    "JobTemplateSpec spec",
    "Pod spec",
    "PodTemplateSpec spec",
    "ReplicaSet spec",
    "ReplicaSetSpec template",
    "ReplicationController spec",
    "ReplicationControllerSpec template",
    "StatefulSet spec",
];

impl Ty {
    /// The type of an object. Of a custom resource only the metadata is known.
    pub fn of_kind(kind: &KindInfo) -> Self {
        Self::built_in(&kind.api_version(), &kind.kind)
    }

    pub fn built_in(api_version: &str, kind: &str) -> Self {
        Self::Schema(schema::built_in(api_version, kind).unwrap_or_else(mutalab_patch::apply::open_schema))
    }

    /// The type that all of these values have, null aside.
    pub fn common(terms: &[Term]) -> Self {
        let mut types = terms.iter().filter(|term| term.expr != Expr::none()).map(|term| &term.ty);
        let first = types.next().cloned().unwrap_or(Self::Unknown);
        if types.all(|other| other.sort() == first.sort()) { first } else { Self::Unknown }
    }

    pub fn list_of(item: Self) -> Self {
        Self::List(Rc::new(item))
    }

    pub fn of_value(value: &Value) -> Self {
        let common = |values: Vec<&Value>| {
            let first = values.first().map_or(Self::Unknown, |it| Self::of_value(it));
            Rc::new(if values.iter().all(|it| Self::of_value(it).sort() == first.sort()) {
                first
            } else {
                Self::Unknown
            })
        };
        match value {
            Value::String(_) => Self::Text,
            Value::Bool(_) => Self::Bool,
            Value::Array(items) => Self::List(common(items.iter().collect())),
            Value::Object(map) => Self::Map(common(map.values().collect())),
            _ if value.is_i64() => Self::Int,
            _ => Self::Unknown,
        }
    }

    pub fn schema(&self) -> Option<Schema<'static>> {
        if let Self::Schema(schema) = self { Some(*schema) } else { None }
    }

    pub fn is_quantity(&self) -> bool {
        self.schema().is_some_and(|schema| schema.ty() == Type::Quantity)
    }

    /// Whether a value may be of any type, null included.
    pub fn is_open(&self) -> bool {
        matches!(self, Self::Unknown) || self.schema().is_some_and(|schema| schema.ty() == Type::Any)
    }

    pub fn sort(&self) -> Sort {
        match self {
            Self::Unknown | Self::View(_) => Sort::Unknown,
            Self::Text => Sort::Text,
            Self::Int => Sort::Int,
            Self::Bool => Sort::Bool,
            Self::List(_) => Sort::List,
            Self::Map(_) | Self::Record(_) => Sort::Map,
            Self::Schema(schema) => match schema.ty() {
                Type::Any | Type::IntOrString | Type::Number => Sort::Unknown,
                Type::Boolean => Sort::Bool,
                Type::Int32 | Type::Int64 => Sort::Int,
                Type::String | Type::Bytes | Type::Time | Type::Quantity => Sort::Text,
                Type::List => Sort::List,
                Type::Map | Type::Struct => Sort::Map,
            },
        }
    }

    /// The type of a list's items, or of a map's values.
    pub fn item(&self) -> Self {
        match self {
            Self::List(item) | Self::Map(item) => Self::clone(item),
            _ => self.schema().and_then(Schema::element).map_or(Self::Unknown, Self::Schema),
        }
    }

    /// Whether the schema rules the key out.
    pub fn lacks(&self, key: &Expr) -> bool {
        self.schema().zip(key.as_text()).is_some_and(|(schema, key)| schema.child(key).is_none())
    }

    /// Whether the keys of this map are the user's own, as those of labels are.
    pub fn has_free_keys(&self) -> bool {
        matches!(self, Self::Map(_)) || self.schema().is_some_and(|schema| schema.ty() == Type::Map)
    }

    /// Whether this is a list of containers of any of the three kinds.
    pub fn holds_containers(&self) -> bool {
        self.item().schema().is_some_and(|item| matches!(item.name(), "Container" | "EphemeralContainer"))
    }

    fn always_has(&self, key: &str) -> bool {
        let Some((schema, field)) = self.schema().and_then(|it| Some((it, it.field(key)?))) else { return false };
        let is_listed = |row: &&str| {
            row.split(' ').next() == schema.name().rsplit('.').next() && row.split(' ').any(|it| it == key)
        };
        let is_envelope = matches!(key, "apiVersion" | "kind" | "metadata")
            && schema.field("apiVersion").is_some()
            && schema.field("metadata").is_some();
        (field.is_required() && !field.omits_empty()) || ALWAYS_SET.iter().any(is_listed) || is_envelope
    }
}

impl Term {
    pub fn new(expr: Expr, ty: Ty) -> Self {
        Self { expr, ty }
    }

    pub fn named(name: &str, ty: Ty) -> Self {
        Self::new(Expr::name(name), ty)
    }

    pub fn text(expr: Expr) -> Self {
        Self::new(expr, Ty::Text)
    }

    pub fn flag(expr: Expr) -> Self {
        Self::new(expr, Ty::Bool)
    }

    pub fn null() -> Self {
        Self::new(Expr::none(), Ty::Unknown)
    }

    pub fn literal(value: &Value) -> Self {
        if value.is_null() { Self::null() } else { Self::new(Expr::from_json(value), Ty::of_value(value)) }
    }

    pub fn sort(&self) -> Sort {
        self.ty.sort()
    }

    pub fn field(&self, name: &str) -> Self {
        self.child(Expr::text(name), Missing::IsAbsent)
    }

    pub fn at(&self, fields: &[&str]) -> Self {
        fields.iter().fold(self.clone(), |from, field| from.field(field))
    }

    /// The string, or "" if it is absent.
    pub fn or_blank(&self) -> Expr {
        self.expr.clone().or_value(Expr::text(""))
    }

    /// Whether the value is absent whenever it would be `false`, 0 or empty.
    pub fn is_never_blank(&self) -> bool {
        let is_field = matches!(self.expr, Expr::Select { is_field: true, .. });
        let omits_empty = self.ty.schema().is_some_and(|schema| schema.omits_empty() && schema.ty() != Type::Any);
        let is_filled =
            self.ty.schema().is_some_and(|it| !it.is_custom() && it.fields().any(|(_, it)| it.is_required()));
        self.expr.as_path().is_some() && (self.ty.is_quantity() || is_filled || (is_field && omits_empty))
    }

    pub fn child(&self, key: Expr, missing: Missing) -> Self {
        if let Ty::Record(fields) = &self.ty
            && let Some((name, ty)) = fields.iter().find(|(name, _)| key.as_text() == Some(name))
        {
            return Self::new(self.expr.clone().field(name, Access::Sure), ty.clone());
        }
        let declared = self.ty.schema().zip(key.as_text()).and_then(|(schema, key)| schema.child(key));
        let access = match missing {
            _ if key.as_text().is_some_and(|key| self.ty.always_has(key)) => Access::Sure,
            Missing::Fails => Access::Risky,
            Missing::IsAbsent => Access::Optional,
        };
        let ty = declared.map_or_else(|| self.ty.item(), Ty::Schema);
        Self::new(self.expr.clone().select(key, !self.ty.has_free_keys(), access), ty)
    }

    pub fn item_at(&self, index: Expr, access: Access) -> Self {
        let access = if index == Expr::int(0) && self.is_never_empty() { Access::Sure } else { access };
        let item = match self.expr.clone() {
            list if index == Expr::int(-1) => list.or_empty().method("last", []),
            list => list.select(index, false, access),
        };
        Self::new(item, self.ty.item())
    }

    /// Every Pod and Pod template has a container.
    pub fn is_never_empty(&self) -> bool {
        self.ty.holds_containers() && self.ty.schema().is_some_and(Schema::is_required)
    }

    pub fn is_present(&self) -> Expr {
        self.expr.is_present()
    }

    /// The term where a condition has already shown that it is there.
    pub fn known(&self) -> Self {
        Self::new(self.expr.clone().unwrapped(Access::Sure), self.ty.clone())
    }

    /// The server writes a few lists as null when they are empty, such as a Role's `rules`. This term is then absent.
    pub fn unless_null(self) -> Self {
        if !self.expr.is_optional() || !self.ty.schema().is_some_and(Schema::is_null_when_unset) {
            return self;
        }
        let list = self.known().expr;
        let is_set = Expr::all([self.is_present(), list.clone().compared("!=", Expr::Scalar(Value::Null))]);
        Self::new(list.provided(is_set), self.ty)
    }

    /// The term where its absence is an error.
    pub fn required(&self) -> Self {
        Self::new(self.expr.clone().unwrapped(Access::Risky), self.ty.clone())
    }

    /// Whether the value is there and passes `test`.
    pub fn passes(&self, test: &dyn Fn(Expr) -> Expr) -> Expr {
        let empty = match self.sort() {
            Sort::Int => Expr::int(0),
            Sort::Bool => Expr::FALSE,
            Sort::List => Expr::List(Vec::new()),
            Sort::Map => Expr::map_of([]),
            _ => Expr::text(""),
        };
        match &self.expr {
            expr if *expr == Expr::none() => Expr::FALSE,
            expr if !expr.is_optional() => test(expr.clone()),
            expr if test(empty.clone()) == Expr::FALSE => test(expr.clone().or_value(empty)),
            _ => Expr::all([self.is_present(), test(self.known().expr)]),
        }
    }

    /// A name for one item of this list that is not among `taken`.
    pub fn item_name(&self, taken: &[String]) -> String {
        let field = self.expr.as_path().and_then(|path| path.last()?.as_text()).unwrap_or_default();
        let last_word = field.rfind(char::is_uppercase).and_then(|at| field.get(at..)).unwrap_or(field).to_lowercase();
        let singular = last_word.strip_suffix('s').filter(|it| it.len() > 2 && it.chars().all(char::is_alphabetic));
        let name = match singular.filter(|it| !it.ends_with(['s', 'i']) && !it.ends_with("ie") && !it.ends_with("se")) {
            _ if self.ty.holds_containers() => "container",
            Some(word) if !RESERVED.split(' ').any(|it| it == word) => word,
            _ => "item",
        };
        unused(name, taken)
    }
}

/// The words that a loop's variable may not be, because CEL or a policy's environment has them.
const RESERVED: &str = "object request variable resource image namespace import function package loop var const let \
    break return type list map string int bool double duration timestamp json yaml regex math time random hash user \
    format optional transform gzip found other key http url kept twin later exception value member listed group";

/// `name`, with a number after it if it is taken.
pub fn unused(name: &str, taken: &[String]) -> String {
    let mut names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name}{number}")));
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}
