//! JMESPath as CEL.
//!
//! A null becomes an empty optional. In Kyverno's JMESPath a missing key is an error, which most operators turn into
//! null, so each node is translated with what a missing key means at its place.

use mutalab_jmespath::{Node, Projection};
use serde_json::Value;

use super::{
    scope::Scope,
    template::{Piece, has_holes},
};
use crate::{
    cel::{Access, Expr},
    notes::Translated,
    term::{Missing, Sort, Term, Ty, View},
};

impl Scope<'_> {
    pub fn query(&mut self, node: &Node, data: Option<&Term>, missing: Missing) -> Translated<Term> {
        self.value(node, data.unwrap_or(&Term::named("@", Ty::View(View::Root))), missing)
    }

    /// The node's value, which must be one that CEL has.
    pub fn value(&mut self, node: &Node, current: &Term, missing: Missing) -> Translated<Term> {
        match self.reach(node, current, missing)? {
            Term { ty: Ty::View(View::Members(_)), .. } => self.refuse("a member of this list may be null"),
            Term { ty: Ty::View(_), .. } => {
                self.refuse("CEL has no such value as a whole; name the field that is needed")
            }
            term => Ok(term),
        }
    }

    fn reach(&mut self, node: &Node, current: &Term, missing: Missing) -> Translated<Term> {
        self.bounded(|scope| scope.apply(node, current, missing))
    }

    fn apply(&mut self, node: &Node, current: &Term, missing: Missing) -> Translated<Term> {
        match node {
            Node::Current => Ok(current.clone()),
            Node::Literal(Value::String(text)) => {
                if self.pastes_prose(text) {
                    self.differs("Kyverno pastes the inner variable into JMESPath, where a quote in it is misread; name its path directly");
                }
                self.spliced(text).map(Term::text)
            }
            Node::Literal(value) if has_holes(&value.to_string()) => {
                self.refuse("a variable stands inside a JSON literal")
            }
            Node::Literal(value) => Ok(Term::new(Term::literal(value).expr.uniform(), Ty::of_value(value))),
            Node::Field(name) => match self.pieces(name).as_slice() {
                [Piece::Hole(index)] if index.sort() == Sort::Int => self.index(current, index.required().expr),
                _ => self.spliced(name).and_then(|key| self.field(current, key, missing)),
            },
            Node::Index(index) if *index >= -1 => self.index(current, Expr::int(*index)),
            Node::Child(pair) => {
                let left = self.reach(&pair.0, current, missing)?;
                if !matches!(pair.1, Node::FunctionCall(..) | Node::List(_)) || !left.expr.is_optional() {
                    return self.reach(&pair.1, &left, missing);
                }
                let right = self.reach(&pair.1, &left.known(), missing)?;
                Ok(Term::new(right.expr.provided(left.is_present()), right.ty))
            }
            Node::Pipe(pair) => {
                let left = self.reach(&pair.0, current, Missing::IsAbsent)?;
                self.reach(&pair.1, &left, Missing::IsAbsent)
            }
            Node::Or(pair) => self.or(&pair.0, &pair.1, current),
            Node::And(pair) => {
                let (left, right) =
                    (self.value(&pair.0, current, Missing::IsAbsent)?, self.value(&pair.1, current, missing)?);
                if [&left, &right].iter().any(|side| side.sort() != Sort::Bool || side.expr.is_optional()) {
                    return self.refuse("`&&` is translated only between conditions, or before `||`");
                }
                Ok(Term::flag(Expr::all([is_truthy(&left), is_truthy(&right)])))
            }
            Node::Not(inner) => Ok(Term::flag(self.truth(inner, current)?.negated())),
            Node::Compare(sign, pair) => self.compare(sign, &pair.0, &pair.1, current).map(Term::flag),
            Node::Project(kind, pair) => self.project(kind, &pair.0, &pair.1, current),
            Node::List(nodes) => {
                let members = self.values(nodes, current)?;
                let item = Ty::common(&members);
                let list = Expr::List(members.iter().map(|member| member.expr.clone()).collect());
                Ok(match members.iter().any(|member| member.expr.is_optional() || member.sort() == Sort::List) {
                    true => Term::new(list, Ty::View(View::Members(item.into()))),
                    false => Term::new(list.uniform(), Ty::list_of(item)),
                })
            }
            Node::FunctionCall(callee, nodes) => {
                let arguments = self.values(nodes, current)?;
                self.function(callee.name(), &arguments)
            }
            Node::Index(_) | Node::Slice(_) => self.refuse("slices, and indices below -1, are not translated"),
            Node::Map(_) => self.refuse("a map that JMESPath builds is not translated"),
            Node::Reference(_) => self.refuse("an `&expression` is not translated"),
        }
    }

    fn values(&mut self, nodes: &[Node], current: &Term) -> Translated<Vec<Term>> {
        nodes.iter().map(|node| self.value(node, current, Missing::IsAbsent)).collect()
    }

    fn field(&mut self, from: &Term, key: Expr, missing: Missing) -> Translated<Term> {
        match (&from.ty, from.sort()) {
            (Ty::View(view), _) => self.view_field(view, from, key, missing),
            (_, Sort::Map | Sort::Unknown) => Ok(self.child(from, key, missing)),
            _ => Ok(Term::null()),
        }
    }

    fn index(&mut self, list: &Term, index: Expr) -> Translated<Term> {
        self.reads_positions |= list.expr.as_path().is_some();
        match (&list.ty, list.sort()) {
            (Ty::View(_), _) => self.refuse("this cannot be indexed in CEL"),
            (_, Sort::List | Sort::Unknown) => Ok(self.item(list, index, Access::Optional)),
            _ => Ok(Term::null()),
        }
    }

    /// An item of a list, which is a loop's own element where that loop's index picks it.
    pub fn item(&self, list: &Term, index: Expr, access: Access) -> Term {
        let own = self.loops.iter().find(|each| index == Expr::name(&each.index) && each.list.is_same_path(&list.expr));
        own.map_or_else(|| list.item_at(index, access), |each| each.item.clone())
    }

    /// Whether the node's value counts as true.
    fn truth(&mut self, node: &Node, current: &Term) -> Translated<Expr> {
        let both = |scope: &mut Self, pair: &(Node, Node)| {
            Ok([scope.truth(&pair.0, current)?, scope.truth(&pair.1, current)?])
        };
        let truth = self.bounded(|scope| match node {
            Node::And(pair) => both(scope, pair).map(Expr::all).map(Term::flag),
            Node::Or(pair) => both(scope, pair).map(Expr::any).map(Term::flag),
            _ => scope.value(node, current, Missing::IsAbsent).map(|value| Term::flag(is_truthy(&value))),
        });
        truth.map(|truth| truth.expr)
    }

    fn or(&mut self, left: &Node, right: &Node, current: &Term) -> Translated<Term> {
        let (condition, left) = match left {
            Node::And(pair) => (self.truth(&pair.0, current)?, self.value(&pair.1, current, Missing::IsAbsent)?),
            _ => (Expr::TRUE, self.value(left, current, Missing::IsAbsent)?),
        };
        let right = self.value(right, current, Missing::IsAbsent)?;
        let ty = Ty::common(&[left.clone(), right.clone()]);
        let holds = Expr::all([condition.clone(), is_truthy(&left)]);
        // Authors write `|| ''` after a field of any type, whereas `[]` or `false` tells the field's type.
        let is_alike = ty.sort() == left.sort() && !(left.ty.is_open() && right.sort() == Sort::Text);
        let is_own_blank = right.expr.constant().is_some() && is_truthy(&right) == Expr::FALSE && is_alike;
        Ok(match holds {
            Expr::TRUE => left,
            Expr::FALSE => right,
            _ if condition == Expr::TRUE && (left.is_never_blank() || left.sort() == Sort::Int || is_own_blank) => {
                let ty = if left.sort() == Sort::Unknown { Ty::Unknown } else { ty };
                Term::new(
                    if right.expr.is_optional() { left.expr.or(right.expr) } else { left.expr.or_value(right.expr) },
                    ty,
                )
            }
            _ if right.expr.is_optional()
                && condition == Expr::TRUE
                && left.sort() == Sort::Text
                && ty.sort() == Sort::Text =>
            {
                Term::new(Expr::call("optional.ofNonZeroValue", [left.or_blank()]).or(right.expr), ty)
            }
            _ if right.expr == Expr::none() => Term::new(left.known().expr.provided(holds), ty),
            _ => {
                let alike = |side: Expr| if ty.sort() == Sort::Unknown { side.into_dyn() } else { side };
                let (yes, no) = (alike(left.known().expr), alike(right.expr));
                Term::new(holds.choose(if no.is_optional() { yes.some() } else { yes }, no), ty)
            }
        })
    }

    fn compare(&mut self, sign: &'static str, left: &Node, right: &Node, current: &Term) -> Translated<Expr> {
        let (left, right) =
            (self.value(left, current, Missing::IsAbsent)?, self.value(right, current, Missing::IsAbsent)?);
        self.mind_int64(&[&left, &right]);
        let sorts = [left.sort(), right.sort()];
        let of_both =
            |test: &dyn Fn(Expr, Expr) -> Expr| left.passes(&|one| right.passes(&|other| test(one.clone(), other)));
        if !matches!(sign, "==" | "!=") {
            if sorts.iter().any(|sort| !matches!(sort, Sort::Int | Sort::Unknown)) {
                return self.refuse(format!("JMESPath's `{sign}` gives null for anything but numbers"));
            }
            return Ok(of_both(&|one, other| one.compared(sign, other)));
        }
        let are_null = Expr::all([left.is_present().negated(), right.is_present().negated()]);
        let may_be_equal = sorts[0] == sorts[1] || sorts.contains(&Sort::Unknown);
        let are_equal = if may_be_equal { of_both(&Expr::equals) } else { Expr::FALSE };
        Ok(Expr::any([are_null, are_equal]).negated_if(sign == "!="))
    }

    pub fn mind_int64(&mut self, operands: &[&Term]) {
        let is_stored = |term: &&Term| term.ty.schema().is_some() && term.sort() == Sort::Int;
        if self.has_int64() && operands.iter().any(is_stored) {
            self.differs(
                "once a rule has run, Kyverno holds this as an integer, which JMESPath does not take for a number",
            );
        }
    }

    fn project(&mut self, kind: &Projection, source: &Node, each: &Node, current: &Term) -> Translated<Term> {
        let found = self.reach(source, current, Missing::IsAbsent)?.unless_null();
        if matches!(source, Node::FunctionCall(..)) && found.expr.may_fail() {
            self.differs("a projection hides the error of the function before it, and CEL does not");
        }
        let Some(list) = self.projected(kind, &found)? else { return Ok(Term::null()) };
        let items = self.loop_over(&list);
        let item = match found.ty {
            Ty::View(View::ImageList(_)) => Term::new(items.item.field("image").expr, Ty::View(View::Image)),
            _ => items.item.clone(),
        };
        let (condition, value) = self.inside(&items, |scope| {
            let condition = if let Projection::Filtered(test) = kind { scope.truth(test, &item)? } else { Expr::TRUE };
            Ok((condition, scope.value(each, &item, Missing::IsAbsent)?))
        })?;
        let (condition, kept) = (Expr::all([condition, value.is_present()]), value.known().expr);
        let is_whole = condition == Expr::TRUE && kept == items.item.expr;
        let ty = if is_whole { list.ty } else { Ty::list_of(value.ty) };
        Ok(Term::new(list.expr.map_value(|list| list.map(&items.item_name(), condition, kept)), ty))
    }

    /// The list that a projection goes through, or `None` if the source is of a type that makes it null.
    fn projected(&self, kind: &Projection, source: &Term) -> Translated<Option<Term>> {
        let expr = source.expr.clone();
        let flat = || source.expr.clone().map_value(|lists| lists.method("flatten", []));
        Ok(Some(match (kind, &source.ty, source.sort()) {
            (Projection::Values, Ty::View(View::ImageList(containers)), _) => Term::new(expr, Ty::clone(containers)),
            (Projection::Flattened, Ty::View(View::Members(member)), _) if member.sort() == Sort::List => {
                let Expr::List(members) = expr else { return self.refuse("what these lists belong to may be absent") };
                Term::new(Expr::joined_lists(members.into_iter().map(Expr::or_empty)), Ty::clone(member))
            }
            (_, Ty::View(_), _) => return self.refuse("this projection is not translated"),
            (Projection::Values, _, Sort::Map | Sort::Unknown) => values_of(source),
            (Projection::Flattened, ty, Sort::List) if ty.item().sort() == Sort::List => Term::new(flat(), ty.item()),
            // An earlier projection may have gathered lists, and `flatten` leaves other items as they are.
            (Projection::Flattened, Ty::List(item), _) if item.sort() == Sort::Unknown => {
                Term::new(flat(), source.ty.clone())
            }
            (Projection::Values, ..) => return Ok(None),
            (_, _, Sort::List) => source.clone(),
            (_, _, Sort::Unknown) => Term::new(expr, Ty::list_of(Ty::Unknown)),
            _ => return Ok(None),
        }))
    }
}

pub fn values_of(map: &Term) -> Term {
    let (key, value) = (Expr::name("key"), Expr::name("value"));
    let values = map.expr.clone().map_value(|map| map.method("transformList", [key, value.clone(), value]));
    Term::new(values, Ty::list_of(map.ty.item()))
}

/// To JMESPath, null, `false` and whatever is empty are false.
fn is_truthy(term: &Term) -> Expr {
    match (term.sort(), term.expr.constant()) {
        (Sort::Int, _) => term.is_present(),
        _ if term.is_never_blank() => term.is_present(),
        _ if term.expr == crate::subject::operation() => Expr::TRUE,
        (Sort::Map, Some(Value::Object(map))) => Expr::flag(!map.is_empty()),
        (Sort::Bool, _) if term.expr.is_condition() => term.expr.clone(),
        (Sort::Bool, _) => term.passes(&|flag| flag.equals(Expr::TRUE)),
        (Sort::Text, _) => term.passes(&|text| text.equals(Expr::text("")).negated()),
        (Sort::List | Sort::Map, _) => term.passes(&Expr::has_items),
        (Sort::Unknown, _) => {
            let blanks =
                [Expr::FALSE, Expr::text(""), Expr::List(Vec::new()), Expr::map_of([]), Expr::Scalar(Value::Null)];
            term.passes(&|value| value.is_in(Expr::List(blanks.to_vec()).uniform()).negated())
        }
    }
}
