//! `patchesJson6902` as the operations of a CEL patch.
//!
//! Kyverno makes the missing parents of an `add`, and ignores a `remove` of nothing. CEL's JSONPatch does neither, so
//! each operation gets conditions. Those read the object as it was, so the effects of earlier operations are followed.

use mutalab_kyverno::classic::model::{JsonPatch, PatchText};
use mutalab_yaml::{self as yaml, Node, Style};
use serde_json::Value;

use super::{
    scope::Scope,
    template::{Piece, has_holes},
};
use crate::{
    cel::{Access, Expr},
    edit::{
        Loop,
        operations::{Op, at_index},
    },
    notes::Translated,
    quietly,
    term::{Missing, Sort, Term, Ty},
};

/// An operation, and the number of enclosing loops that it is repeated for.
pub type Leveled = (usize, Op);

enum Segment {
    /// The key, and how the pointer writes it.
    Key(Expr, Expr),
    Index(Expr),
    End,
}

struct Patcher<'s, 'a> {
    scope: &'s mut Scope<'a>,
    operations: Vec<Leveled>,
    /// What earlier operations have put at a pointer.
    written: Vec<(Expr, Term)>,
    /// The parents that earlier operations have made sure of.
    made: Vec<Expr>,
    /// The lists whose items earlier operations have moved.
    shifted: Vec<Expr>,
    /// The places that hold a copy of what earlier operations had changed, so that their parts are not known.
    blurred: Vec<Expr>,
}

pub fn translate(patch: &JsonPatch, scope: &mut Scope<'_>) -> Translated<Vec<Leveled>> {
    let text = match &patch.source {
        PatchText::Parsed(operations) => yaml::to_yaml(operations),
        PatchText::Unparsed(template) => scope.text_with_holes(template)?,
    };
    let documents = quietly(|diagnostics| diagnostics.accept(|found| yaml::load(&text, found))).unwrap_or_default();
    let Some(list) = documents.first().filter(|document| document.value.is_array()) else {
        return scope.refuse("the patch is not a list of operations until its variables are filled in");
    };
    let (operations, written, made, shifted, blurred) = Default::default();
    let mut patcher = Patcher { scope, operations, written, made, shifted, blurred };
    let places = Some(patch.places.as_slice()).filter(|places| places.len() == list.root().items().count());
    for (index, operation) in list.root().items().enumerate() {
        let outer = patcher.scope.span;
        patcher.scope.span = places.and_then(|places| places.get(index).copied()).unwrap_or(outer);
        patcher.operation(operation)?;
        patcher.scope.span = outer;
    }
    Ok(patcher.operations)
}

impl Patcher<'_, '_> {
    fn operation(&mut self, node: Node<'_>) -> Translated<()> {
        let (op, path) = (node.str("op"), self.segments(node.str("path"))?);
        let Some((last, parents)) = path.split_last() else {
            return self.scope.refuse("the path must lead into the object");
        };
        let mut changed_source = None;
        let value = match (op, node.get("value")) {
            ("add" | "replace", Some(value)) => self.value(value)?,
            ("add" | "replace", None) => Term::new(Expr::Scalar(Value::Null), Ty::Unknown),
            ("copy" | "move", _) => {
                let from = self.segments(node.str("from"))?;
                let (from, source) = self.follow(&from, None, Access::Optional)?;
                changed_source = self.is_changed_within(&from).then(|| (self.is_present(&from, &source), from));
                source.required()
            }
            ("remove", _) => Term::null(),
            _ => {
                return self.scope.refuse(format!(
                    "`{op}` is not translated; a failed `test` denies the request in Kyverno, and is ignored in CEL"
                ));
            }
        };
        let access = if op == "remove" { Access::Optional } else { Access::Risky };
        let (parent_pointer, parent) = self.follow(parents, (op == "add").then_some(last), access)?;
        let is_insertion = op != "remove" && op != "replace" && !matches!(last, Segment::Key(..));
        let (pointer, place) = match is_insertion {
            true => (last.below(&parent_pointer), Term::null()),
            false => self.step(&parent_pointer, &parent, last, Access::Optional)?,
        };
        let (level, write) = (self.scope.loops.len(), |op| Op::write(op, pointer.clone(), value.expr.clone()));
        let is_blurred = changed_source.is_some();
        let operations = match op {
            "remove" => self.removal(&pointer, &parent, last, &place)?,
            // CEL's `replace` adds a missing key, where Kyverno's fails. Its `remove` fails too.
            "replace" if matches!(last, Segment::Key(..)) && self.may_lack(&place, &value) => {
                vec![Op::new("remove", pointer.clone(), None), write("add")]
            }
            "replace" => vec![write("replace")],
            "move" => {
                let path = self.segments(node.str("from"))?;
                let (from, _) = self.follow(&path, None, Access::Optional)?;
                if let Some((Segment::Index(_), parents)) = path.split_last() {
                    let (list, _) = self.follow(parents, None, Access::Optional)?;
                    self.shifted.push(list);
                }
                self.overwrite(&from, Term::null());
                vec![Op::new("move", pointer.clone(), Some(("from", from)))]
            }
            // CEL's `copy` writes null for a missing key, where Kyverno's fails, so it serves only for a sure source.
            _ => match changed_source {
                None => vec![write("add")],
                Some((Expr::TRUE, from)) => vec![Op::new("copy", pointer.clone(), Some(("from", from)))],
                Some(_) => {
                    return self
                        .scope
                        .refuse("an earlier operation has changed what this copies; give this one a rule of its own");
                }
            },
        };
        self.operations.extend(operations.into_iter().map(|operation| (level, operation)));
        if matches!(last, Segment::Key(..)) || op == "replace" {
            self.overwrite(&pointer, value);
            self.blurred.extend(is_blurred.then_some(pointer));
        } else {
            self.shifted.push(parent_pointer);
        }
        Ok(())
    }

    fn is_present(&self, pointer: &Expr, place: &Term) -> Expr {
        if self.made.contains(pointer) { Expr::TRUE } else { place.is_present() }
    }

    /// Whether earlier operations have changed a part of a place, which its term then does not show.
    fn is_changed_within(&self, pointer: &Expr) -> bool {
        let mut containers = self.made.iter().chain(&self.shifted).chain(&self.blurred);
        containers.any(|other| other == pointer || is_below(other, pointer))
            || self.written.iter().any(|(other, _)| is_below(other, pointer))
    }

    fn may_lack(&self, place: &Term, value: &Term) -> bool {
        let is_read = value.expr.risks().iter().any(|risk| risk.is_same_path(&place.expr));
        place.expr.is_optional() && !is_read && !self.scope.is_known(&place.expr)
    }

    fn overwrite(&mut self, pointer: &Expr, value: Term) {
        let is_outside = |other: &Expr| other != pointer && !is_below(other, pointer);
        self.made.retain(is_outside);
        self.blurred.retain(is_outside);
        self.written.retain(|(other, _)| is_outside(other));
        self.written.push((pointer.clone(), value));
    }

    fn removal(&mut self, pointer: &Expr, parent: &Term, last: &Segment, place: &Term) -> Translated<Vec<Op>> {
        let span = self.scope.span;
        if let Some(each) = self.scope.loops.last_mut() {
            let is_own_item = matches!(last, Segment::Index(index) if *index == Expr::name(&each.index));
            if !each.is_read_by(pointer)
                || (matches!(last, Segment::Index(_)) && !(is_own_item && each.list.is_same_path(&parent.expr)))
            {
                return self.scope.refuse("in a `foreach`, a `remove` must be of the element or of a part of it");
            }
            if is_own_item && !std::mem::replace(&mut each.is_descending, true) {
                let how = "each removal shifts the later items, so the original removes wrong ones; the rewrite goes backwards, as `order: Descending` does";
                self.scope.notes.differs(span, how);
            }
        }
        // Kyverno reads a slash in a computed key as a further step of the path, and finds nothing there.
        let is_one_step = match last {
            Segment::Key(key, written) if key.as_text().is_none() && key == written => {
                key.clone().text_test("contains", Expr::text("/")).negated()
            }
            _ => Expr::TRUE,
        };
        Ok(Op::when(
            Expr::all([self.is_present(pointer, place), is_one_step]),
            vec![Op::new("remove", pointer.clone(), None)],
        ))
    }

    /// The pointer and the place that a path leads to. With the segment that comes `next`, each missing step is made.
    fn follow(&mut self, path: &[Segment], next: Option<&Segment>, access: Access) -> Translated<(Expr, Term)> {
        let (mut pointer, mut place) = (Expr::text(""), self.scope.patched());
        for (segment, following) in path.iter().zip(path.iter().skip(1).map(Some).chain([next])) {
            (pointer, place) = self.step(&pointer, &place, segment, access)?;
            let holds_element = |each: &Loop| {
                each.list.as_path().zip(place.expr.as_path()).is_some_and(|(list, own)| list.starts_with(&own))
            };
            if next.is_some() && !self.made.contains(&pointer) && !self.scope.loops.iter().any(holds_element) {
                let empty =
                    if matches!(following, Some(Segment::Key(..))) { Expr::map_of([]) } else { Expr::List(Vec::new()) };
                let level = self.scope.loops.iter().rposition(|each| each.is_read_by(&pointer)).map_or(0, |at| at + 1);
                let is_missing = self.scope.nulls().is_set(&place, &pointer).negated();
                let making = Op::when(is_missing, vec![Op::write("add", pointer.clone(), empty)]);
                self.operations.extend(making.into_iter().map(|operation| (level, operation)));
                self.made.push(pointer.clone());
            }
        }
        Ok((pointer, place))
    }

    fn step(&mut self, pointer: &Expr, from: &Term, segment: &Segment, access: Access) -> Translated<(Expr, Term)> {
        let below = segment.below(pointer);
        let place = match segment {
            _ if self.blurred.contains(pointer) => {
                return self.scope.refuse("earlier operations have changed this place and then copied or moved it; give this one a rule of its own");
            }
            Segment::Key(key, _) => self.scope.child(from, key.clone(), Missing::IsAbsent),
            Segment::Index(_) if self.shifted.contains(pointer) => {
                return self
                    .scope
                    .refuse("an earlier operation has shifted this list; give this one a rule of its own");
            }
            Segment::Index(index) => {
                self.scope.reads_positions = true;
                // A container that Kyverno makes up has no name, so the server refuses it.
                let is_needed = from.is_never_empty() && index.constant().is_none();
                self.scope.item(from, index.clone(), if is_needed { access } else { Access::Optional })
            }
            Segment::End => return self.scope.refuse("`-` must end the path of an `add`"),
        };
        let written = self.written.iter().find(|(other, _)| *other == below);
        Ok((below.clone(), written.map_or(place, |(_, value)| value.clone())))
    }

    fn segments(&mut self, path: &str) -> Translated<Vec<Segment>> {
        let Some(path) = path.strip_prefix('/') else {
            return self.scope.refuse("a path must begin with a written `/`");
        };
        let (mut segments, mut ty) = (Vec::new(), self.scope.patched());
        for text in path.split('/') {
            let may_be_list = !ty.ty.has_free_keys();
            let segment = match (self.scope.pieces(text).as_slice(), text.parse::<i64>()) {
                _ if text == "-" && may_be_list => Segment::End,
                (_, Ok(..-1)) if may_be_list => return self.scope.refuse("an index below -1 is not translated"),
                (_, Ok(index)) if may_be_list => Segment::Index(Expr::int(index)),
                ([Piece::Hole(index)], _) if index.sort() == Sort::Int && may_be_list => {
                    Segment::Index(index.required().expr)
                }
                _ => {
                    let written = self.scope.spliced(text)?;
                    let key = match written.as_text() {
                        Some(key) => Expr::text(&key.replace("~1", "/").replace("~0", "~")),
                        None if written.holds_text("~1") => {
                            written.clone().method("replace", [Expr::text("~1"), Expr::text("/")])
                        }
                        None => written.clone(),
                    };
                    Segment::Key(key, written)
                }
            };
            ty = match &segment {
                Segment::Key(key, _) => ty.child(key.clone(), Missing::IsAbsent),
                _ => Term::new(ty.expr, ty.ty.item()),
            };
            segments.push(segment);
        }
        Ok(segments)
    }

    fn value(&mut self, node: Node<'_>) -> Translated<Term> {
        Ok(match node.value {
            Value::String(text) if has_holes(text) => self.pasted(text, node.style())?,
            Value::Array(_) => {
                let items = node.items().map(|item| Ok(self.value(item)?.expr)).collect::<Translated<_>>()?;
                Term::new(Expr::List(items), Ty::list_of(Ty::Unknown))
            }
            Value::Object(_) => {
                let entries = node.entries().map(|(key, item)| Ok((self.scope.spliced(key)?, self.value(item)?.expr)));
                Term::new(Expr::map_of(entries.collect::<Translated<Vec<_>>>()?), Ty::Unknown)
            }
            scalar => Term::new(Expr::from_json(scalar), Ty::of_value(scalar)),
        })
    }

    /// A scalar with variables. Kyverno pastes their values into the patch's text, and only then reads it as YAML.
    fn pasted(&mut self, text: &str, style: Style) -> Translated<Term> {
        let pieces = self.scope.pieces(text);
        if let ([Piece::Hole(value)], Style::Plain) = (pieces.as_slice(), style) {
            if matches!(value.sort(), Sort::Text | Sort::Unknown) && value.expr.constant().is_none() {
                self.scope.differs("this variable has no quotes, so Kyverno reads a value such as `1`, `no` or `*.a` as YAML; the rewrite keeps it a string");
            }
            return Ok(Term::new(value.expr.clone().or_value(Expr::Scalar(Value::Null).into_dyn()), value.ty.clone()));
        }
        if self.scope.pastes_prose(text) {
            self.scope.differs("Kyverno pastes this variable into YAML, where a quote or a backslash in it is misread; the rewrite keeps it as it is");
        }
        self.scope.spliced(text).map(Term::text)
    }
}

/// Whether a pointer leads into the place of another. Either may end in a computed piece.
fn is_below(pointer: &Expr, parent: &Expr) -> bool {
    let start = Expr::joined_text([parent.clone(), Expr::text("/")]).on_one_line();
    pointer.on_one_line().starts_with(start.trim_end_matches('"'))
}

impl Segment {
    fn below(&self, parent: &Expr) -> Expr {
        match self {
            Self::Key(_, written) => Expr::joined_text([parent.clone(), Expr::text("/"), written.clone()]),
            Self::Index(index) => at_index(parent, index.clone()),
            Self::End => Expr::joined_text([parent.clone(), Expr::text("/-")]),
        }
    }
}
