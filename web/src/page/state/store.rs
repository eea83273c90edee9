//! The state as components get it.

use std::{ops::Deref, rc::Rc};

use yew::{Callback, MouseEvent, Properties};

use super::{Action, State};

/// The state to draw, and the way to change it.
#[derive(Clone)]
pub struct Store {
    pub state: Rc<State>,
    pub dispatch: Callback<Action>,
}

impl Store {
    pub fn on_click(&self, action: Action) -> Callback<MouseEvent> {
        self.dispatch.reform(move |_| action.clone())
    }
}

impl Deref for Store {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl PartialEq for Store {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.state, &other.state)
    }
}

#[derive(PartialEq, Properties)]
pub struct StoreProps {
    pub store: Store,
}
