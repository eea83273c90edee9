//! The places of an object that can hold a null. Kyverno takes such a parent for a missing one, and CEL does not.

use mutalab_kube::{
    Cluster, KindInfo,
    schema::{Schema, Type},
};
use serde_json::Value;

use crate::{cel::Expr, term::Term};

/// The default value minds no place.
#[derive(Clone, Copy, Default)]
pub struct Nulls<'a>(Option<Schema<'a>>);

impl<'a> Nulls<'a> {
    pub fn of(kind: &KindInfo, cluster: &'a Cluster) -> Self {
        let schema = cluster.schemas.find(&kind.api_version(), &kind.kind);
        Self(Some(schema.unwrap_or_else(mutalab_patch::apply::open_schema)))
    }

    /// Whether the place at `pointer` is there and is not null.
    pub fn is_set(self, place: &Term, pointer: &Expr) -> Expr {
        if !self.may_be_null(place, pointer) {
            return place.is_present();
        }
        let null = Expr::Scalar(Value::Null);
        place.expr.clone().or_value(null.clone()).compared("!=", null)
    }

    /// The place at `pointer`, which is absent where it is null.
    pub fn unless_null(self, place: &Term, pointer: &Expr) -> Term {
        match self.may_be_null(place, pointer) {
            true => Term::new(place.known().expr.provided(self.is_set(place, pointer)), place.ty.clone()),
            false => place.clone(),
        }
    }

    fn may_be_null(self, place: &Term, pointer: &Expr) -> bool {
        // Any index or key does for a computed one, since they share a schema.
        let pointer: String = pointer.operands("+").iter().map(|piece| piece.as_text().unwrap_or("0")).collect();
        let holds_null = |schema: Schema<'_>| {
            let is_nullable = schema.constraints().and_then(|it| it.get("nullable")).is_some_and(|it| *it == true);
            is_nullable || schema.ty() == Type::Any || schema.is_null_when_unset()
        };
        let is_read = place.expr.is_optional() && place.expr.as_path().is_some();
        is_read && self.0.and_then(|root| root.at(&pointer)).is_some_and(holds_null)
    }
}
