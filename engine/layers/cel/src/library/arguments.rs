//! The arguments that a function's body is given. Their types were matched against the signature, so the readers of
//! plain types cannot fail.

use std::{any::Any, cell::Cell};

use mutalab_go::{regex::Regex, time::Time};
use mutalab_kube::{Outside, profile::Feature};

use super::Overload;
use crate::{
    error::EvalError,
    eval::Answer,
    meter::{Meter, STEP_BYTES, scan_cost},
    program::Environment,
    scope::Bindings,
    types::{Kind, Type},
    value::{List, OpaqueType, Origin, Value},
};

pub struct Arguments<'c, 'a> {
    values: &'c [Value<'a>],
    pub meter: &'c Meter,
    environment: Environment,
    /// The bindings of the run, or `None` while the checker tries out a constant.
    bindings: Option<&'c Bindings<'a>>,
    regex: Option<&'c Regex>,
    /// Whether the cost is settled. A function that charges nothing costs 1.
    charged: Cell<bool>,
    name: Cell<&'static str>,
}

impl<'c, 'a> Arguments<'c, 'a> {
    pub fn new(
        values: &'c [Value<'a>],
        meter: &'c Meter,
        environment: Environment,
        bindings: Option<&'c Bindings<'a>>,
        regex: Option<&'c Regex>,
    ) -> Self {
        Self { values, meter, environment, bindings, regex, charged: false.into(), name: "".into() }
    }

    /// Runs the first overload that the values fit.
    pub fn dispatch(&self, overloads: &[&Overload], is_free: bool) -> Answer<'a> {
        self.charged.set(is_free);
        self.name.set(overloads.first().map_or("", |overload| overload.name));
        let fits = |it: &&&Overload| {
            it.takes_any_values() || self.values.iter().zip(&it.types).all(|(value, of)| is_a(value, of))
        };
        let overload = overloads.iter().find(fits).ok_or_else(|| self.mismatch())?;
        // Upstream prices an operator or a conversion by its overload, and charges 1 if the checker could not choose a
        // single overload.
        if overloads.len() > 1 && (overload.is_operator() || overload.is_conversion()) {
            self.charge(1)?;
        }
        self.meter.work(self.values.iter().map(Value::text_bytes).sum::<usize>() / 8)?;
        let answer = (overload.run)(self);
        self.charge(1)?;
        self.meter.work(answer.as_ref().map_or(0, Value::text_bytes))?;
        answer
    }

    /// Sets upstream's cost of this call. A body charges before it works, so that a call past the cost limit does no
    /// work.
    pub fn charge(&self, cost: u64) -> Result<(), EvalError> {
        if self.charged.replace(true) { Ok(()) } else { self.meter.charge(cost) }
    }

    pub fn mismatch(&self) -> EvalError {
        let found: Vec<String> =
            self.values.iter().map(|it| format!("the {} `{}`", it.type_name(), it.preview())).collect();
        let name = self.name.get().trim_matches(['_', ' ', '@']);
        format!("no such overload: `{name}` does not apply to {}", found.join(" and ")).into()
    }

    /// The name by which the function was called.
    pub fn name(&self) -> &'static str {
        self.name.get()
    }

    pub fn all(&self) -> &'c [Value<'a>] {
        self.values
    }

    pub fn value(&self, index: usize) -> &'c Value<'a> {
        self.values.get(index).unwrap_or(const { &Value::Null })
    }

    pub fn str(&self, index: usize) -> &'c str {
        self.value(index).as_str().unwrap_or_default()
    }

    /// A string argument, at the cost of reading it once.
    pub fn scanned(&self, index: usize) -> Result<&'c str, EvalError> {
        self.charge(scan_cost(self.size(index)))?;
        Ok(self.str(index))
    }

    /// The size of an argument, as upstream's cost counts it.
    pub fn size(&self, index: usize) -> usize {
        self.value(index).size().unwrap_or(1)
    }

    /// An int argument, or `None` if the call has no such argument.
    pub fn int_if_given(&self, index: usize) -> Option<i64> {
        if let Value::Int(number) | Value::Duration(number) = self.value(index) { Some(*number) } else { None }
    }

    /// An int, or the nanoseconds of a duration.
    pub fn int(&self, index: usize) -> i64 {
        self.int_if_given(index).unwrap_or(0)
    }

    pub fn double(&self, index: usize) -> f64 {
        self.value(index).as_double().unwrap_or(0.0)
    }

    pub fn bytes(&self, index: usize) -> &'c [u8] {
        if let Value::Bytes(bytes) = self.value(index) { bytes } else { &[] }
    }

    pub fn list(&self, index: usize) -> List<'a> {
        if let Value::List(list) = self.value(index) { list.clone() } else { List::borrowed(&[]) }
    }

    pub fn time(&self, index: usize) -> Result<Time, EvalError> {
        if let Value::Timestamp(time) = self.value(index) { Ok(*time) } else { Err(self.mismatch()) }
    }

    pub fn opaque<T: OpaqueType>(&self, index: usize) -> Result<&'c T, EvalError> {
        let Value::Opaque(opaque) = self.value(index) else { return Err(self.mismatch()) };
        (&**opaque as &dyn Any).downcast_ref().ok_or_else(|| self.mismatch())
    }

    /// The second argument as a pattern, at the cost of matching it against the first.
    pub fn regex(&self) -> Result<Regex, EvalError> {
        self.charge(scan_cost(self.size(0) + 1) * self.size(1).div_ceil(4) as u64)?;
        let regex = match self.regex {
            Some(compiled) => compiled.clone(),
            None => {
                self.meter.steps(8 * self.str(1).len())?;
                let regex = Regex::new(self.str(1))?;
                self.meter.work(regex.compiling_work())?;
                regex
            }
        };
        self.meter.work(regex.work(self.str(0)))?;
        Ok(regex)
    }

    /// The same as [`Self::regex`], at the cost of finding every match.
    pub fn regex_for_all(&self) -> Result<Regex, EvalError> {
        let regex = self.regex()?;
        self.meter.work(regex.rereading_work(self.str(0), self.meter.work_left()))?;
        Ok(regex)
    }

    pub fn bindings(&self) -> Result<&'c Bindings<'a>, EvalError> {
        self.bindings.ok_or_else(|| self.mismatch())
    }

    /// Whether the function runs in Kyverno, which has a later release of the libraries than Kubernetes.
    pub fn is_kyverno(&self) -> bool {
        self.environment.is_kyverno()
    }

    /// See [`Environment::libraries_have`].
    pub fn has(&self, feature: Feature) -> bool {
        self.environment.libraries_have(feature)
    }

    pub fn outside(&self) -> Result<&'a Outside<'a>, EvalError> {
        Ok(self.bindings()?.outside)
    }

    /// The same as [`Self::outside`], for a function that the checker may also try out on constants.
    pub fn outside_if_running(&self) -> Option<&'a Outside<'a>> {
        self.bindings.map(|bindings| bindings.outside)
    }

    /// Builds a list, within the limit of work.
    pub fn collect(&self, origin: Origin, items: &mut dyn Iterator<Item = Value<'a>>) -> Answer<'a> {
        let mut all = Vec::new();
        for item in items {
            self.meter.work(2 * STEP_BYTES + if origin == Origin::Strings { item.text_bytes() } else { 0 })?;
            all.push(item);
        }
        Ok(Value::list(origin, all))
    }

    pub fn strings(&self, strings: &mut dyn Iterator<Item = &str>) -> Answer<'a> {
        self.collect(Origin::Strings, &mut strings.map(Value::from))
    }
}

/// Whether a value has a type. Like upstream, this function looks at only the first item of a list or map.
fn is_a(value: &Value<'_>, of: &Type) -> bool {
    let part = |value: &Value<'_>, index| of.parameters.get(index).is_none_or(|of| is_a(value, of));
    match (&of.kind, value) {
        (Kind::List, Value::List(list)) => list.get(0).is_none_or(|item| part(&item, 0)),
        (Kind::Map, Value::Map(map)) => map.iter().next().is_none_or(|(key, item)| part(&key, 0) && part(&item, 1)),
        (Kind::Opaque(name), Value::Opaque(opaque)) => *name == opaque.name(),
        (Kind::Dyn | Kind::Any | Kind::Variable(_), _)
        | (Kind::Bool, Value::Bool(_))
        | (Kind::Int, Value::Int(_))
        | (Kind::Uint, Value::Uint(_))
        | (Kind::Double, Value::Double(_))
        | (Kind::String, Value::String(_))
        | (Kind::Bytes, Value::Bytes(_))
        | (Kind::Duration, Value::Duration(_))
        | (Kind::Timestamp, Value::Timestamp(_))
        | (Kind::Optional, Value::Optional(_)) => true,
        _ => false,
    }
}
