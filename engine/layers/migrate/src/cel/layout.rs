//! Writes an expression out. What fits a line stays on it, and the rest is broken from the outside in.

use std::fmt::Write;

use serde_json::Value;

use super::{Access, Expr, Field};

/// The columns that an expression may take, after the indentation of the YAML around it.
const WIDTH: usize = 104;
/// Arguments that are shorter than this read better past the margin than on a line of their own.
const SHORT: usize = 24;
const STEP: usize = 2;

/// How tightly an expression holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Power {
    Choice,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Negation,
    Member,
}

/// Where an expression begins: the indentation of its line, and its own column. `None` asks for a single line.
type Position = Option<(usize, usize)>;

fn new_line(indent: usize) -> String {
    format!("\n{:indent$}", "")
}

/// The position at the end of `text`, which begins at `start`.
fn after(start: Position, text: &str) -> Position {
    let (indent, column) = start?;
    Some(match text.rsplit_once('\n') {
        Some((_, line)) => (line.len() - line.trim_start().len(), line.len()),
        None => (indent, column + text.len()),
    })
}

impl Expr {
    pub fn laid_out(&self) -> String {
        self.written(Some((0, 0)))
    }

    pub fn on_one_line(&self) -> String {
        self.written(None)
    }

    fn power(&self) -> Power {
        match self {
            Self::Choice(_) | Self::Written(_) => Power::Choice,
            Self::Chain("||", _) => Power::Or,
            Self::Chain("&&", _) => Power::And,
            Self::Chain("+" | "-", _) => Power::Sum,
            Self::Chain("*", _) => Power::Product,
            Self::Chain(..) => Power::Comparison,
            Self::Not(_) => Power::Negation,
            _ => Power::Member,
        }
    }

    /// An initialiser that holds another always takes several lines, so that it reads like the YAML that it stands for.
    fn is_tall(&self) -> bool {
        let is_object = |part: &&&Self| matches!(part, Self::Fields(name, _) if name.starts_with("Object"));
        self.parts().iter().filter(is_object).count() > 1
    }

    /// The expression as an operand that must hold tighter than `weakest`.
    fn operand(&self, weakest: Power, at: Position) -> String {
        if self.power() > weakest { self.written(at) } else { format!("({})", self.written(after(at, "("))) }
    }

    fn written(&self, at: Position) -> String {
        if let Some((_, column)) = at.filter(|_| !self.is_tall()) {
            let line = self.written(None);
            if column + line.len() <= WIDTH {
                return line;
            }
        }
        let indent = at.map(|(indent, _)| indent);
        match self {
            Self::Scalar(Value::String(text)) => quoted(text),
            Self::Scalar(value) => value.to_string(),
            Self::Name(text) | Self::Written(text) => text.clone(),
            Self::Select { from, key, is_field, access } => {
                let (from, mark) =
                    (from.operand(Power::Negation, at), if *access == Access::Optional { "?" } else { "" });
                match key.as_text().filter(|_| *is_field) {
                    Some(field) => format!("{from}.{mark}{field}"),
                    None => format!("{from}[{mark}{}]", key.written(None)),
                }
            }
            Self::Call { receiver, name, arguments } => call(receiver.as_deref(), name, arguments, at),
            Self::Not(inner) => format!("!{}", inner.operand(Power::Negation, after(at, "!"))),
            Self::Chain(sign, operands) => {
                // `&&` inside `||` gets brackets that CEL does not need, since readers do.
                let weakest = if *sign == "||" { Power::And } else { self.power() };
                let start = at.map(|(indent, column)| if column > indent { indent + STEP } else { indent });
                let mut text = String::new();
                for operand in operands {
                    if !text.is_empty() {
                        let is_kept = self.power() == Power::Comparison && operand.written(None).len() < WIDTH / 4;
                        text += &format!(" {sign}{}", start.filter(|_| !is_kept).map_or(" ".to_owned(), new_line));
                    }
                    text += &operand.operand(weakest, after(at, &text));
                }
                text
            }
            Self::Choice(parts) => {
                let [condition, yes, no] = &**parts;
                let gap = indent.map_or(" ".to_owned(), |indent| new_line(indent + STEP));
                let branch = indent.map(|indent| (indent + 2 * STEP, indent + 2 * STEP));
                let (condition, yes) = (condition.operand(Power::Choice, at), yes.operand(Power::Choice, branch));
                format!("{condition}{gap}? {yes}{gap}: {}", no.written(branch))
            }
            Self::List(items) => format!("[{}]", members(items.iter().map(|item| (String::new(), item)), indent)),
            Self::Fields(name, fields) => {
                let label = |Field { key, value }: &Field| {
                    let key =
                        key.as_text().filter(|_| !name.is_empty()).map_or_else(|| key.written(None), str::to_owned);
                    format!("{}{key}: ", if value.is_optional() { "?" } else { "" })
                };
                format!("{name}{{{}}}", members(fields.iter().map(|field| (label(field), &field.value)), indent))
            }
        }
    }
}

/// The inside of a pair of brackets, with each member after its label.
fn members<'a>(members: impl Iterator<Item = (String, &'a Expr)>, indent: Option<usize>) -> String {
    let inner = indent.map(|indent| (indent + STEP, indent + STEP));
    let written: Vec<String> =
        members.map(|(label, value)| label.clone() + &value.written(after(inner, &label))).collect();
    match indent.filter(|_| !written.is_empty()) {
        Some(indent) => {
            let gap = new_line(indent + STEP);
            format!("{gap}{}{}", written.join(&format!(",{gap}")), new_line(indent))
        }
        None => written.join(", "),
    }
}

/// A macro keeps its variables on the first line, and a lone literal opens there too.
fn call(receiver: Option<&Expr>, name: &str, arguments: &[Expr], at: Position) -> String {
    let mut text = receiver.map_or_else(String::new, |it| it.operand(Power::Negation, at) + ".") + name + "(";
    let inline = arguments.iter().map(|it| it.written(None)).collect::<Vec<_>>().join(", ");
    let fits = after(at, &text).is_none_or(|(_, column)| column + inline.len() < WIDTH || inline.len() < SHORT);
    if at.is_none() || (fits && !arguments.iter().any(Expr::is_tall)) {
        return text + &inline + ")";
    }
    let variables = arguments.iter().take_while(|it| matches!(it, Expr::Name(_))).count().min(arguments.len() - 1);
    let (variables, rest) = arguments.split_at(variables);
    variables.iter().for_each(|variable| text += &format!("{}, ", variable.written(None)));
    let end = after(at, &text);
    match rest {
        [only @ (Expr::List(_) | Expr::Fields(..))] => text + &only.written(end) + ")",
        _ => {
            let rest = members(rest.iter().map(|it| (String::new(), it)), end.map(|(indent, _)| indent));
            format!("{}{rest})", text.trim_end())
        }
    }
}

/// A string literal. Whatever is not printable ASCII is escaped, so that the text survives any YAML style.
fn quoted(text: &str) -> String {
    let is_plain = |c: char| (' '..='~').contains(&c) && c != '"';
    if text.contains('\\') && text.chars().all(is_plain) {
        return format!("r\"{text}\"");
    }
    let mut literal = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => literal.extend(['\\', c]),
            '\n' => literal += "\\n",
            _ if is_plain(c) || c.is_alphanumeric() => literal.push(c),
            ..='\u{ffff}' => _ = write!(literal, "\\u{:04x}", c as u32),
            _ => _ = write!(literal, "\\U{:08x}", c as u32),
        }
    }
    literal + "\""
}
