//! Why a condition is false.

use std::ops::Range;

use mutalab_admission::Recorder;

use super::Evaluator;
use crate::{
    error::excerpt,
    expr::{Access, Expr, Op},
    program::Program,
    scope::Scope,
    value::Value,
};

/// The most values that one explanation quotes.
const FACTS: usize = 3;

/// The bytes of the sub-expression that made the condition false, and a clause that quotes its values.
pub fn why_false<'a>(program: &'a Program, scope: &Scope<'a>) -> (Range<usize>, String) {
    let (meter, mut trace) = (scope.meter(), Recorder::off());
    let mut evaluator = Evaluator::new(program, scope, &meter, &mut trace);
    let cause = evaluator.deciding_part(&program.root);
    let mut facts = Vec::new();
    evaluator.gather_facts(cause, &mut facts);
    let mut clause = format!("`{}` is false", evaluator.written(cause));
    if !facts.is_empty() {
        clause = format!("{clause}: {}", facts.join(", and "));
    }
    (cause.range.clone(), clause)
}

impl<'a> Evaluator<'_, 'a> {
    fn deciding_part(&mut self, expr: &'a Expr) -> &'a Expr {
        let part = match &expr.op {
            Op::Logic { operands, decided_by: false } => operands.iter().find(|it| matches!(self.test(it), Ok(false))),
            Op::Conditional(operands) => {
                let [condition, if_true, if_false] = &**operands;
                let branch = self.test(condition).ok().map(|holds| if holds { if_true } else { if_false });
                branch.filter(|branch| !branch.is_constant)
            }
            _ => None,
        };
        part.map_or(expr, |part| self.deciding_part(part))
    }

    /// Adds to `facts` the values that a test looked at.
    fn gather_facts(&mut self, test: &'a Expr, facts: &mut Vec<String>) {
        match &test.op {
            Op::Logic { operands, .. } => operands.iter().for_each(|operand| self.gather_facts(operand, facts)),
            Op::FunctionCall(call) => call.args.iter().for_each(|arg| self.describe(arg, facts)),
            Op::Select(select) if select.access == Access::Presence => match self.eval(test) {
                Ok(Value::Bool(true)) => self.add_present_field(test, facts),
                _ => add(facts, format!("`{}` has no `{}`", self.written(&select.operand), select.field)),
            },
            Op::Loop(it) => self.describe(&it.over, facts),
            Op::Conditional(operands) => operands.iter().take(1).for_each(|test| self.gather_facts(test, facts)),
            _ => {}
        }
    }

    fn add_present_field(&mut self, test: &'a Expr, facts: &mut Vec<String>) {
        if let Op::Select(select) = &test.op
            && let Ok(Value::Map(map)) = self.eval(&select.operand)
            && let Some(value) = map.get(&select.field.as_str().into())
        {
            add(facts, format!("`{}.{}` is `{}`", self.written(&select.operand), select.field, value.preview()));
        }
    }

    fn describe(&mut self, operand: &'a Expr, facts: &mut Vec<String>) {
        if operand.is_constant || facts.len() >= FACTS {
            return;
        }
        let before = facts.len();
        let Ok(value) = self.eval(operand) else { return };
        if matches!(value, Value::Bool(_)) {
            self.gather_facts(operand, facts);
        }
        if facts.len() == before {
            add(facts, format!("`{}` is `{}`", self.written(operand), value.preview()));
        }
    }

    fn written(&self, expr: &Expr) -> String {
        excerpt(self.program.text().as_str(), &expr.range)
    }
}

fn add(facts: &mut Vec<String>, fact: String) {
    if facts.len() < FACTS && !facts.contains(&fact) {
        facts.push(fact);
    }
}
