//! A string that is borrowed from the data, or made by a function and then shared.

use std::{borrow::Borrow, hash::Hash, ops::Deref, rc::Rc};

#[derive(Clone)]
pub enum Str<'a> {
    Borrowed(&'a str),
    Made(Rc<str>),
}

impl Deref for Str<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Borrowed(text) => text,
            Self::Made(text) => text,
        }
    }
}

impl Borrow<str> for Str<'_> {
    fn borrow(&self) -> &str {
        self
    }
}

impl PartialEq for Str<'_> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Str<'_> {}

impl Hash for Str<'_> {
    fn hash<State: std::hash::Hasher>(&self, state: &mut State) {
        (**self).hash(state);
    }
}
