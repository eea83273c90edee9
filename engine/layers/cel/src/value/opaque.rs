//! Values of the libraries' own types, such as quantities.

use std::{
    any::Any,
    fmt::{Debug, Display},
};

/// What a library implements for its type.
pub trait OpaqueType: Any + Debug + Display + PartialEq {
    /// The type's name in signatures.
    const NAME: &'static str;
    /// The name that `type()` gives.
    const FULL_NAME: &'static str;
}

pub trait Opaque: Any + Debug + Display {
    fn name(&self) -> &'static str;
    fn type_name(&self) -> &'static str;
    fn equals(&self, other: &dyn Opaque) -> bool;
}

impl<T: OpaqueType> Opaque for T {
    fn name(&self) -> &'static str {
        T::NAME
    }

    fn type_name(&self) -> &'static str {
        T::FULL_NAME
    }

    fn equals(&self, other: &dyn Opaque) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }
}
