//! The results that the user is editing by hand. Each resource has its own.

use std::rc::Rc;

use mutalab_engine::Scenario;
use mutalab_web::{ObjectView, SealedFix};

use super::State;

#[derive(Clone)]
pub struct Wish {
    /// The resource's kind, name and namespace.
    pub title: String,
    /// The result as it was when the editing began. Only the difference from it to `text` is wanted.
    pub start: Rc<str>,
    pub text: Rc<str>,
    /// Why the last attempt gave no mutation.
    pub objection: String,
}

impl State {
    /// A sole resource keeps its edit when it is renamed.
    pub fn wish_for(&self, object: &ObjectView) -> Option<&Wish> {
        let is_sole = self.drawn.as_ref().is_some_and(|drawn| drawn.rows.len() == 1);
        self.wishes.iter().find(|wish| wish.title == object.title).or(self.wishes.last().filter(|_| is_sole))
    }

    pub(super) fn drop_wish(&mut self, title: &str) {
        self.wishes.retain(|wish| wish.title != title);
    }

    pub(super) fn answer_wish(&mut self, asked: &Rc<Scenario>, sent: &Wish, answer: Result<Rc<SealedFix>, String>) {
        let is_current = Rc::ptr_eq(asked, self.scenario()) && self.question.changes.is_empty();
        let Some(wish) = self.wishes.iter_mut().find(|wish| wish.title == sent.title) else { return };
        match answer {
            Ok(fix) if is_current && wish.text == sent.text => {
                self.drop_wish(&sent.title);
                self.apply(fix);
            }
            Ok(_) => wish.objection = "the text changed meanwhile, so try again".to_owned(),
            Err(reason) => wish.objection = reason,
        }
    }
}
