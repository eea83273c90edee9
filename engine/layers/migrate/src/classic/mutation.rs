//! A rule's `mutate` block as mutations. Each `foreach` entry becomes one, since each sees what the one before did.

use mutalab_kyverno::classic::model::{self as model, Body, Foreach, Form, Mutation};

use super::{
    json_patch::{self, Leveled},
    scope::Scope,
    strategic,
};
use crate::{
    cel::Expr,
    edit::{Edit, Entry, Loop, Needs, Nulls, Patch, operations::Op},
    notes::Translated,
    term::{Missing, Sort},
};

/// A patch, before it is written out.
enum Work {
    Edit(Edit),
    Operations(Vec<Leveled>),
}

impl<'a> Scope<'a> {
    /// The rule's mutations, and the condition that its anchors set for all of them.
    pub fn mutation(&mut self, mutation: &'a Mutation) -> Translated<(Expr, Vec<Patch>)> {
        let mut patches = Vec::new();
        match mutation {
            Mutation::Patch { patch, .. } => {
                let (condition, work) = self.patch(patch)?;
                return Ok((condition, work.map_or_else(Vec::new, |work| self.written(work))));
            }
            Mutation::Foreach(entries) => {
                for entry in entries {
                    let mut own: Vec<Patch> = Vec::new();
                    for work in self.foreach(entry)? {
                        let (next, written) =
                            (self.written(work), own.iter().flat_map(|it| it.expr().keys_written()).collect());
                        if next.iter().any(|patch| patch.expr().is_disturbed_by(&written)) {
                            let how = "the nested entries share one copy of their element, and in the rewrite each sees what the one before did";
                            self.notes.differs(entry.elements.span, how);
                        }
                        own.extend(next);
                    }
                    self.earlier.keys_written.extend(own.iter().flat_map(|patch| patch.expr().keys_written()));
                    patches.extend(own);
                }
            }
        }
        Ok((Expr::TRUE, patches))
    }

    /// The places of the patched object that can hold a null.
    pub fn nulls(&self) -> Nulls<'a> {
        Nulls::of(&self.target.as_ref().map_or(self.subject, |(_, subject)| subject).kind, self.job.cluster)
    }

    fn written(&self, work: Work) -> Vec<Patch> {
        match work {
            Work::Edit(edit) => edit.patches_minding(self.nulls(), &self.patched(), self.job.target),
            Work::Operations(leveled) => {
                let operations: Vec<Op> = leveled.into_iter().map(|(_, operation)| operation).collect();
                Vec::from_iter(Patch::of_operations(&operations, self.job.target))
            }
        }
    }

    fn patch(&mut self, patch: &model::Patch) -> Translated<(Expr, Option<Work>)> {
        self.at(patch.span, |scope| match &patch.form {
            Some(Form::Strategic(patch)) => {
                strategic::translate(patch, scope).map(|(test, edit)| (test, edit.map(Work::Edit)))
            }
            Some(Form::Json(patch)) => Ok((Expr::TRUE, Some(Work::Operations(json_patch::translate(patch, scope)?)))),
            None => scope.refuse("there is no patch"),
        })
    }

    fn foreach(&mut self, entry: &'a Foreach) -> Translated<Vec<Work>> {
        let list =
            self.at(entry.elements.list_span, |scope| scope.search(&entry.elements.list.text, None, Missing::Fails))?;
        if !matches!(list.sort(), Sort::List | Sort::Unknown) {
            return self.at(entry.elements.list_span, |scope| scope.refuse("`list` must give a list"));
        }
        let (entries, known, loaded) = (self.entries.len(), self.known.len(), self.loaded.len());
        self.loops.push(Loop { is_descending: entry.is_descending, ..self.loop_over(&list) });
        self.entries.extend(&entry.elements.context);
        let works = self.at(entry.elements.span, |scope| scope.iteration(entry));
        self.entries.truncate(entries);
        // An entry that was first read here may count on what only this loop's conditions have shown.
        if self.known.len() > known {
            self.loaded.truncate(loaded);
        }
        self.known.truncate(known);
        let (each, level) = (self.loops.pop(), self.loops.len() + 1);
        let repeat = |work| match (work, &each) {
            (Work::Edit(edit), Some(each)) => {
                self.at(entry.elements.span, |scope| scope.lifted(edit, each)).map(Work::Edit)
            }
            (Work::Operations(operations), Some(each)) => Ok(Work::Operations(repeated(operations, each, level))),
            (work, None) => Ok(work),
        };
        works?.into_iter().map(repeat).collect()
    }

    /// The work for one element. The innermost loop gets the conditions.
    fn iteration(&mut self, entry: &'a Foreach) -> Translated<Vec<Work>> {
        let require = |scope: &mut Self, condition| {
            scope
                .loops
                .last_mut()
                .into_iter()
                .for_each(|each| each.when = Expr::all([each.when.clone(), Expr::clone(&condition)]));
        };
        let condition = Expr::all(self.conditions(&entry.elements.preconditions)?);
        require(self, condition);
        match &entry.body {
            Body::Nested(entries) => Ok(entries
                .iter()
                .map(|it| self.foreach(it))
                .collect::<Translated<Vec<_>>>()?
                .into_iter()
                .flatten()
                .collect()),
            Body::Patch(patch) => {
                let (condition, work) = self.patch(patch)?;
                let work = work.filter(|_| condition != Expr::FALSE);
                require(self, condition);
                Ok(Vec::from_iter(work))
            }
        }
    }

    /// The edit that all of a loop's turns make together, given the edit of one turn.
    fn lifted(&mut self, edit: Edit, each: &Loop) -> Translated<Edit> {
        match edit {
            Edit::Merge(entries) => {
                Ok(Edit::Merge(entries.into_iter().map(|it| self.lifted_entry(it, each)).collect::<Translated<_>>()?))
            }
            Edit::Each(inner) if inner.0.item_name() == each.item_name() => {
                let (own, edit) = *inner;
                Ok(Edit::Each(Box::new((Loop { when: Expr::all([each.when.clone(), own.when]), ..own }, edit))))
            }
            Edit::Each(inner) if !each.is_read_by(&inner.0.when) && !each.is_read_by(&inner.0.list) => {
                let (own, edit) = *inner;
                Ok(Edit::Each(Box::new((own, self.lifted(edit, each)?))))
            }
            _ => self.refuse("each element must patch itself, or a key of its own in a map"),
        }
    }

    fn lifted_entry(&mut self, entry: Entry, each: &Loop) -> Translated<Entry> {
        if !entry.expressions().into_iter().any(|it| each.is_read_by(it)) {
            return Ok(Entry { when: Expr::all([each.runs(Expr::TRUE), entry.when]), ..entry });
        }
        if each.is_read_by(&entry.key) && entry.repeat.is_none() && matches!(entry.edit, Edit::Set(_)) {
            // Of two turns with one key the last wins, unless the key is only added.
            let is_descending = each.is_descending != (entry.needs == Needs::Absence);
            return Ok(Entry { repeat: Some(Loop { is_descending, ..each.clone() }), ..entry });
        }
        if each.is_read_by(&entry.key) || each.is_read_by(&entry.when) || entry.repeat.is_some() {
            return self.refuse("each element must patch itself, or a key of its own in a map");
        }
        Ok(Entry { edit: self.lifted(entry.edit, each)?, ..entry })
    }
}

/// Puts the loop at `level` around its operations. Those that belong further out come first, if the loop runs at all.
fn repeated(operations: Vec<Leveled>, each: &Loop, level: usize) -> Vec<Leveled> {
    let (own, outer): (Vec<_>, Vec<_>) = operations.into_iter().partition(|(own, _)| *own == level);
    let outer = outer
        .into_iter()
        .flat_map(|(level, op)| Op::when(each.runs(Expr::TRUE), vec![op]).into_iter().map(move |op| (level, op)));
    let own: Vec<Op> = own.into_iter().map(|(_, op)| op).collect();
    let is_independent = own.iter().all(|op| op.stays_within(&each.index));
    let repeat = (!own.is_empty()).then(|| (level - 1, Op::Repeat(Box::new(each.clone()), own, is_independent)));
    outer.chain(repeat).collect()
}
