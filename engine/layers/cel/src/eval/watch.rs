//! The values of sub-expressions, for the trace. They are printed once, when the expression ends.

use std::ops::Range;

use mutalab_admission::Recorder;
use mutalab_model::report::Observed;
use mutalab_yaml::Text;

use super::Answer;
use crate::expr::{Expr, Op};

/// How many of its values a sub-expression inside a macro shows.
const SHOWN_VALUES: usize = 4;

pub struct Watch<'a>(Vec<Seen<'a>>);

#[derive(Clone, Default)]
struct Seen<'a> {
    range: Range<usize>,
    answers: Vec<Answer<'a>>,
    times: usize,
    random: bool,
}

impl<'a> Watch<'a> {
    pub fn new(size: usize) -> Self {
        Self(vec![Seen::default(); size])
    }

    pub fn see(&mut self, expr: &Expr, answer: &Answer<'a>, random: bool) {
        let Some(seen) = self.0.get_mut(expr.id).filter(|_| !matches!(expr.op, Op::Literal(_))) else { return };
        seen.range = expr.range.clone();
        seen.times += 1;
        seen.random |= random;
        // The first error replaces the last shown value if need be, so that the trace never hides it.
        if answer.is_err() && seen.answers.iter().all(Result::is_ok) {
            seen.answers.truncate(SHOWN_VALUES - 1);
        }
        if seen.answers.len() < SHOWN_VALUES {
            seen.answers.push(answer.clone());
        }
    }

    pub fn report(self, text: &Text, trace: &mut Recorder) {
        for seen in self.0.into_iter().filter(|seen| seen.times > 0) {
            if !trace.wants_values() {
                return;
            }
            let shown = seen.answers.iter().map(|answer| match answer {
                Ok(value) => value.preview(),
                Err(error) => error.message().to_owned(),
            });
            let mut lines: Vec<String> = shown.collect();
            if seen.times > lines.len() {
                lines.push(format!("… and {} more", seen.times - lines.len()));
            }
            let failed = seen.answers.iter().any(Result::is_err);
            trace.observe(Observed {
                span: text.span_of(seen.range),
                value: lines.join("\n"),
                failed,
                random: seen.random,
            });
        }
    }
}
