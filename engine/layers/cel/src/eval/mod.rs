//! Follows `interpreter/interpretable.go` and `interpreter/runtimecost.go` of cel-go 0.26 and 0.30.
//!
//! The evaluator walks a checked expression, and counts upstream's cost as it goes.

mod access;
pub mod explain;
mod literals;
mod loops;
mod watch;

use mutalab_admission::Recorder;
use mutalab_model::limits;
use watch::Watch;

use super::{
    error::EvalError,
    expr::{Access, Binding, Expr, Op, ResolvedCall},
    library::Arguments,
    meter::Meter,
    program::Program,
    scope::Scope,
    value::Value,
};

/// How many sub-expressions may be under evaluation at once, including those of the variables that are being read.
const EVALUATION_DEPTH: usize = 250;

pub type Answer<'a> = Result<Value<'a>, EvalError>;

enum Local<'a> {
    Known(Answer<'a>),
    Pending(&'a Expr),
}

/// The evaluation of one program. Each variable that the program reads gets an evaluator of its own.
pub struct Evaluator<'e, 'a> {
    program: &'a Program,
    scope: &'e Scope<'a>,
    meter: &'e Meter,
    trace: &'e mut Recorder,
    watch: Option<Watch<'a>>,
    locals: Vec<Local<'a>>,
    depth: usize,
    /// How the most recent field or index was read. `container` needs this to tell an optional path from a field that
    /// holds an optional.
    last_access: Access,
}

impl<'e, 'a> Evaluator<'e, 'a> {
    fn new(program: &'a Program, scope: &'e Scope<'a>, meter: &'e Meter, trace: &'e mut Recorder) -> Self {
        let watch = trace.wants_values().then(|| Watch::new(program.size));
        Self { program, scope, meter, trace, watch, locals: Vec::new(), depth: 0, last_access: Access::Plain }
    }

    pub fn run(
        program: &'a Program,
        scope: &'e Scope<'a>,
        meter: &'e Meter,
        trace: &'e mut Recorder,
        depth: usize,
    ) -> Answer<'a> {
        let outer_cost = meter.swap_cost(0);
        let mut evaluator = Self { depth, ..Self::new(program, scope, meter, trace) };
        let answer = evaluator.eval(&program.root).and_then(|value| value.weigh(meter).map(|()| value));
        meter.swap_cost(outer_cost);
        if let Some(watch) = evaluator.watch {
            watch.report(program.text(), evaluator.trace);
        }
        answer.map_err(|error| error.leaving(program.text()))
    }

    fn eval(&mut self, expr: &'a Expr) -> Answer<'a> {
        let draws = self.scope.bindings.outside.draws();
        self.depth += 1;
        let answer = self.within_limits(expr).map_err(|error| error.at(&expr.range));
        self.depth -= 1;
        if let Some(watch) = &mut self.watch {
            watch.see(expr, &answer, self.scope.bindings.outside.draws() != draws);
        }
        answer
    }

    fn within_limits(&mut self, expr: &'a Expr) -> Answer<'a> {
        self.meter.steps(1)?;
        if self.depth > EVALUATION_DEPTH {
            return Err(too_deep("expressions and the variables that they read", EVALUATION_DEPTH));
        }
        let value = self.apply(expr)?;
        if value.depth() > limits::NESTING {
            return Err(too_deep("the lists and maps of this value", limits::NESTING));
        }
        Ok(value)
    }

    fn apply(&mut self, expr: &'a Expr) -> Answer<'a> {
        match &expr.op {
            Op::Literal(literal) => self.literal(literal),
            Op::Global(global) => self.global(*global),
            Op::Unsupported(message) => Err(EvalError::unsupported(*message)),
            Op::Local(index) => self.local(*index),
            Op::Select(select) => self.select(select),
            Op::Index { operands, optional } => self.index(operands, *optional),
            Op::Logic { operands, decided_by } => self.logic(operands, *decided_by),
            Op::Conditional(operands) => self.conditional(operands),
            Op::Fallback { operands, unwraps } => self.fallback(operands, *unwraps),
            Op::FunctionCall(call) => self.call(call, expr.is_constant),
            Op::List(items) => self.list(items, expr.is_constant),
            Op::Map(entries) => self.map(entries, expr.is_constant),
            Op::Object(site, items) => self.object(site, items),
            Op::Loop(it) => self.fold(it),
            Op::Bind { operands, binding } => self.bind(operands, *binding),
        }
    }

    fn test(&mut self, expr: &'a Expr) -> Result<bool, EvalError> {
        match self.eval(expr)? {
            Value::Bool(answer) => Ok(answer),
            other => Err(wrong_type("a bool", &other).at(&expr.range)),
        }
    }

    /// Evaluates `&&` or `||`. An operand that decides the result absorbs an error in the other operand, in either
    /// order.
    fn logic(&mut self, operands: &'a [Expr; 2], decided_by: bool) -> Answer<'a> {
        let mut absorbed = Absorbed::default();
        for operand in operands {
            if absorbed.take(self.test(operand))? == Some(decided_by) {
                return Ok(decided_by.into());
            }
        }
        absorbed.or(!decided_by)
    }

    fn conditional(&mut self, [condition, if_true, if_false]: &'a [Expr; 3]) -> Answer<'a> {
        let branch = if self.test(condition)? { if_true } else { if_false };
        self.eval(branch)
    }

    fn fallback(&mut self, [first, second]: &'a [Expr; 2], unwraps: bool) -> Answer<'a> {
        match self.eval(first)? {
            Value::Optional(None) => self.eval(second),
            Value::Optional(Some(content)) if unwraps => Ok((*content).clone()),
            present @ Value::Optional(_) => Ok(present),
            // A later cel-go refuses a receiver that is no optional, whereas 0.26 returns that receiver.
            other if self.program.environment.has_later_cel_go() => {
                Err(wrong_type("an optional", &other).at(&first.range))
            }
            other => Ok(other),
        }
    }

    fn call(&mut self, call: &'a ResolvedCall, is_constant: bool) -> Answer<'a> {
        let mut values = Vec::with_capacity(call.args.len());
        for arg in &call.args {
            values.push(self.eval(arg)?);
        }
        let is_free = is_constant || call.args.last().is_some_and(|last| is_constant_set(call, last));
        let (environment, bindings) = (self.program.environment, Some(&self.scope.bindings));
        Arguments::new(&values, self.meter, environment, bindings, call.regex.as_ref())
            .dispatch(&call.overloads, is_free)
    }

    fn local(&mut self, index: usize) -> Answer<'a> {
        self.meter.charge(1)?;
        let pending = match self.locals.get(index) {
            Some(Local::Known(answer)) => return answer.clone(),
            Some(Local::Pending(expr)) => *expr,
            None => return Ok(Value::Null),
        };
        let inner = self.locals.split_off(index);
        let answer = self.eval(pending);
        self.locals.push(Local::Known(answer.clone()));
        self.locals.extend(inner.into_iter().skip(1));
        answer
    }

    fn bind(&mut self, [value, body]: &'a [Expr; 2], binding: Binding) -> Answer<'a> {
        let local = match binding {
            Binding::Lazy => Local::Pending(value),
            Binding::OptMap | Binding::OptFlatMap => match self.eval(value)? {
                Value::Optional(Some(content)) => Local::Known(Ok((*content).clone())),
                none @ Value::Optional(None) => return Ok(none),
                other => return Err(wrong_type("an optional", &other).at(&value.range)),
            },
        };
        self.locals.push(local);
        let answer = self.eval(body);
        self.locals.pop();
        if binding == Binding::OptMap { Ok(Value::optional(Some(answer?))) } else { answer }
    }
}

/// Upstream turns `x in [constants]` into a look-up that costs nothing.
fn is_constant_set(call: &ResolvedCall, last: &Expr) -> bool {
    last.is_constant && matches!(last.op, Op::List(_)) && call.overloads.iter().all(|it| it.name == "_ in _")
}

/// The error, if any, that a later operand may still make irrelevant.
#[derive(Default)]
struct Absorbed(Option<EvalError>);

impl Absorbed {
    fn take(&mut self, answer: Result<bool, EvalError>) -> Result<Option<bool>, EvalError> {
        match answer {
            Ok(answer) => return Ok(Some(answer)),
            Err(error) if error.aborts() => return Err(error),
            Err(error) => self.0 = self.0.take().into_iter().chain([error]).reduce(EvalError::or),
        }
        Ok(None)
    }

    fn or<'a>(self, undecided: bool) -> Answer<'a> {
        self.0.map_or(Ok(undecided.into()), Err)
    }
}

fn wrong_type(wanted: &str, found: &Value<'_>) -> EvalError {
    format!("expected {wanted}, but found the {} `{}`", found.type_name(), found.preview()).into()
}

fn too_deep(what: &str, limit: usize) -> EvalError {
    EvalError::limit(format!("{what} nest more than {limit} levels deep"))
}
