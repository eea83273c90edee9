//! Follows `functions.go` of the kyverno/go-jmespath that Kyverno 1.19.0 pins, and `pkg/engine/jmespath/functions.go`
//! of Kyverno 1.19.0.
//!
//! Each topic of functions has a file with a table of names, parameters and bodies. A new row is all that the
//! evaluator and completion need.

mod arithmetic;
mod collections;
mod encoding;
mod network;
mod ordering;
mod patterns;
mod strings;
mod time;
mod types;

use mutalab_go::float;
use mutalab_yaml::shape::nearest;

use super::{
    data::{Data, List, Map},
    error::{Crash, Error, Failure, Limit},
    evaluate::{Found, Search},
};

const TOPICS: [&[Function]; 9] = [
    arithmetic::FUNCTIONS,
    collections::FUNCTIONS,
    encoding::FUNCTIONS,
    network::FUNCTIONS,
    ordering::FUNCTIONS,
    patterns::FUNCTIONS,
    strings::FUNCTIONS,
    time::FUNCTIONS,
    types::FUNCTIONS,
];

type Body = for<'a> fn(&Arguments<'_, 'a>) -> Found<'a>;

#[derive(Debug)]
pub struct Function {
    name: &'static str,
    parameters: &'static [Type],
    body: Body,
}

const fn function(name: &'static str, parameters: &'static [Type], body: Body) -> Function {
    Function { name, parameters, body }
}

#[derive(Debug)]
enum Type {
    Any,
    Number,
    Text,
    Array,
    Object,
    Expression,
    ArrayOf(&'static Type),
    Either(&'static Type, &'static Type),
    /// One or more arguments. The fork does not check their type.
    Many(&'static Type),
}

impl Type {
    fn admits(&self, data: &Data) -> bool {
        match (self, data) {
            (Self::Any | Self::Many(_), _)
            | (Self::Number, Data::Float(_))
            | (Self::Text, Data::Text(_))
            | (Self::Array, Data::List(_))
            | (Self::Object, Data::Map(_))
            | (Self::Expression, Data::Reference(_)) => true,
            (Self::ArrayOf(each), Data::List(list)) => !list.is_items() && list.iter().all(|item| each.admits(&item)),
            (Self::Either(one, other), _) => one.admits(data) || other.admits(data),
            _ => false,
        }
    }

    /// Whether this type would admit `data` if each int64 were a float.
    fn admits_as_floats(&self, data: &Data) -> bool {
        let as_float = |item| if matches!(item, Data::Int(_)) { Data::Float(0.0) } else { item };
        match data {
            Data::List(list) if !list.is_items() => self.admits(&list.iter().map(as_float).collect()),
            _ => self.admits(&as_float(data.clone())),
        }
    }

    fn name(&self) -> String {
        match self {
            Self::Any => "any".to_owned(),
            Self::Number => "number".to_owned(),
            Self::Text => "string".to_owned(),
            Self::Array => "array".to_owned(),
            Self::Object => "object".to_owned(),
            Self::Expression => "&expression".to_owned(),
            Self::ArrayOf(each) => format!("array[{}]", each.name()),
            Self::Either(one, other) => format!("{}|{}", one.name(), other.name()),
            Self::Many(each) => format!("{}...", each.name()),
        }
    }
}

impl Function {
    fn signature(&self) -> String {
        format!("{}({})", self.name, self.parameters.iter().map(Type::name).collect::<Vec<_>>().join(", "))
    }

    fn check(&self, arguments: &[Data]) -> Result<(), Error> {
        let count_fits = match self.parameters {
            [] => true,
            [Type::Many(_)] => !arguments.is_empty(),
            parameters => parameters.len() == arguments.len(),
        };
        if !count_fits {
            return Err(Failure::ArgumentCount { signature: self.signature(), count: arguments.len() }.into());
        }
        let mut pairs = self.parameters.iter().zip(arguments).zip(1..);
        match pairs.find(|((parameter, argument), _)| !parameter.admits(argument)) {
            None => Ok(()),
            Some(((parameter, argument), _)) if parameter.admits_as_floats(argument) => Err(Error::Int64(self.name)),
            Some(((_, argument), position)) => {
                Err(Failure::ArgumentType { signature: self.signature(), found: argument.describe(), position }.into())
            }
        }
    }
}

fn all() -> impl Iterator<Item = &'static Function> {
    TOPICS.into_iter().flatten()
}

/// Each function's name, and its signature, as in `split(string, string)`.
pub fn signatures() -> impl Iterator<Item = (&'static str, String)> {
    all().map(|function| (function.name, function.signature()))
}

/// What a call names. An unknown name is kept, because upstream fails only when it reaches the call.
#[derive(Debug)]
pub enum Callee {
    Known(&'static Function),
    Unknown(String),
}

impl Callee {
    pub fn name(&self) -> &str {
        match self {
            Self::Known(function) => function.name,
            Self::Unknown(name) => name,
        }
    }

    pub fn named(name: String) -> Self {
        all().find(|function| function.name == name).map_or(Self::Unknown(name), Self::Known)
    }
}

pub(super) fn call<'a>(callee: &Callee, arguments: Vec<Data<'a>>, search: &Search) -> Found<'a> {
    let function = match callee {
        Callee::Known(function) => function,
        Callee::Unknown(name) => {
            let meant = nearest(name, all().map(|function| function.name));
            return Err(Failure::UnknownFunction { name: name.clone(), meant }.into());
        }
    };
    // `lookup` and `length` take the same time for a collection of any size, and policies call them for each item of
    // long lists, so they do not pay for the size of a collection.
    if !matches!(function.name, "lookup" | "length") || matches!(arguments.first(), Some(Data::Text(_))) {
        arguments.iter().try_for_each(|argument| search.charge_surface(argument))?;
    }
    function.check(&arguments)?;
    let found = (function.body)(&Arguments { name: function.name, values: arguments, search })?;
    search.charge_surface(&found)?;
    Ok(found)
}

/// The arguments of one call. Their types were checked against the function's row, so reading one cannot fail.
struct Arguments<'c, 'a> {
    name: &'static str,
    values: Vec<Data<'a>>,
    search: &'c Search<'c>,
}

impl<'a> Arguments<'_, 'a> {
    fn any(&self, index: usize) -> &Data<'a> {
        self.values.get(index).unwrap_or(&Data::Null)
    }

    fn text(&self, index: usize) -> &str {
        if let Data::Text(text) = self.any(index) { text } else { "" }
    }

    fn number(&self, index: usize) -> f64 {
        if let Data::Float(number) = self.any(index) { *number } else { 0.0 }
    }

    /// An argument as text: a string as it is, or a number printed with the precision of a float32.
    fn printed(&self, index: usize) -> std::borrow::Cow<'_, str> {
        if let Data::Float(number) = self.any(index) {
            float::format_f32(*number).into()
        } else {
            self.text(index).into()
        }
    }

    fn map(&self, index: usize) -> Map<'a> {
        if let Data::Map(map) = self.any(index) { map.clone() } else { Map::Made(Default::default()) }
    }

    /// A list argument of a standard function. Those functions panic on the list that `items()` returns.
    fn list(&self, index: usize) -> Result<&List<'a>, Error> {
        self.checked_list(index).map_err(|_| Crash::ItemsList { function: self.name }.into())
    }

    /// A list argument of one of Kyverno's functions, which refuse the list that `items()` returns with an error.
    fn checked_list(&self, index: usize) -> Result<&List<'a>, Error> {
        match self.any(index) {
            Data::List(list) if !list.is_items() => Ok(list),
            _ => Err(Failure::ItemsList { function: self.name }.into()),
        }
    }

    /// Applies the argument that is an `&expression`.
    fn apply(&self, index: usize, item: &Data<'a>) -> Found<'a> {
        if let Data::Reference(reference) = self.any(index) {
            self.search.or_null(reference.0, item)
        } else {
            Ok(Data::Null)
        }
    }

    /// An error whose message is the function's name followed by `problem`.
    fn error(&self, problem: &str) -> Error {
        Failure::Function { name: self.name, problem: problem.to_owned() }.into()
    }
}
