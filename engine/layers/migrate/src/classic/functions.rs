//! Kyverno's JMESPath functions as CEL.

use mutalab_go::regex::Regex;

use super::{query::values_of, scope::Scope};
use crate::{
    cel::{Access, Expr},
    notes::Translated,
    patterns::{escaped_for_regex, wildcard},
    term::{Missing, Sort, Term, Ty},
};

impl Scope<'_> {
    /// An argument of one type. A null is an error to Kyverno, and so it is here.
    pub fn argument(&self, term: &Term, sort: Sort) -> Translated<Expr> {
        if term.expr == Expr::none() || ![sort, Sort::Unknown].contains(&term.sort()) {
            return self.refuse("Kyverno fails here on every request, because a value has the wrong type");
        }
        Ok(term.required().expr)
    }

    fn literal<'t>(&self, term: &'t Term, what: &str) -> Translated<&'t str> {
        term.expr.as_text().map_or_else(|| self.refuse(format!("{what} is translated only as a literal")), Ok)
    }

    pub fn function(&mut self, name: &str, arguments: &[Term]) -> Translated<Term> {
        let changes_case = matches!(name, "to_lower" | "to_upper" | "equal_fold");
        if changes_case && arguments.iter().any(|it| self.is_free_text(&it.expr)) {
            self.notes.warn(self.span, "CEL changes the case of ASCII letters alone, and Kyverno of all letters");
        }
        match self.text_function(name, arguments)? {
            Some(term) => Ok(term),
            None => self.other_function(name, arguments),
        }
    }

    fn text_function(&self, name: &str, arguments: &[Term]) -> Translated<Option<Term>> {
        let text = |term| self.argument(term, Sort::Text);
        let lower = |term| text(term).map(|it| it.method("lowerAscii", []));
        let flag = |test| Ok(Some(Term::flag(test)));
        Ok(Some(Term::text(match (name, arguments) {
            ("starts_with", [whole, part]) => return flag(text(whole)?.text_test("startsWith", text(part)?)),
            ("ends_with", [whole, part]) => return flag(text(whole)?.text_test("endsWith", text(part)?)),
            ("equal_fold", [one, other]) => return flag(lower(one)?.equals(lower(other)?)),
            ("regex_match", [pattern, whole]) => {
                return flag(self.subject_text(whole)?.method("matches", [text(pattern)?]));
            }
            ("pattern_match", [pattern, whole]) => {
                return flag(wildcard(self.subject_text(whole)?, self.literal(pattern, "a wildcard pattern")?));
            }
            ("to_boolean", [word]) => {
                // CEL's `bool` would also take `1` and `t`, on which Kyverno fails.
                let words = [true, false].map(|value| (Expr::text(&value.to_string()), Expr::flag(value)));
                return flag(Expr::map_of(words).select(lower(word)?, false, Access::Risky));
            }
            ("split", [whole, separator]) => {
                return Ok(Some(Term::new(text(whole)?.method("split", [text(separator)?]), Ty::list_of(Ty::Text))));
            }
            ("to_lower", [whole]) => lower(whole)?,
            ("to_upper", [whole]) => text(whole)?.method("upperAscii", []),
            ("to_string", [value]) => self.printed(value)?,
            ("replace_all", [whole, old, new]) => text(whole)?.method("replace", [text(old)?, text(new)?]),
            ("replace", [whole, old, new, count]) => {
                text(whole)?.method("replace", [text(old)?, text(new)?, self.argument(count, Sort::Int)?])
            }
            ("join", [separator, list]) => self.argument(list, Sort::List)?.method("join", [text(separator)?]),
            ("trim_prefix", [whole, prefix]) => {
                let (whole, prefix) = (text(whole)?, text(prefix)?);
                let rest = whole.clone().method("substring", [prefix.clone().size()]);
                whole.clone().text_test("startsWith", prefix).choose(rest, whole)
            }
            ("trim", [whole, characters]) if characters.expr != Expr::text("") => {
                let class = escaped_for_regex(self.literal(characters, "what `trim` removes")?).replace('-', "\\-");
                Expr::call(
                    "regex.replace",
                    [text(whole)?, Expr::text(&format!("^[{class}]+|[{class}]+$")), Expr::text("")],
                )
            }
            ("truncate", [whole, length]) => {
                let (whole, length) = (text(whole)?, self.argument(length, Sort::Int)?);
                let start = whole.clone().method("substring", [Expr::int(0), length.clone()]);
                whole.clone().size().compared(">", length).choose(start, whole)
            }
            ("regex_replace_all" | "regex_replace_all_literal", [pattern, whole, new]) => {
                let new = self.replacement(pattern, new, name == "regex_replace_all")?;
                Expr::call("regex.replace", [self.subject_text(whole)?, text(pattern)?, new])
            }
            ("base64_encode", [whole]) => Expr::call("base64.encode", [Expr::call("bytes", [text(whole)?])]),
            ("base64_decode", [whole]) => Expr::call("string", [Expr::call("base64.decode", [text(whole)?])]),
            ("md5", [whole]) => Expr::call("md5", [text(whole)?]),
            ("sha1", [whole]) => Expr::call("sha1", [text(whole)?]),
            ("sha256", [whole]) => Expr::call("sha256", [text(whole)?]),
            ("random", [pattern]) => Expr::call("random", [text(pattern)?]),
            ("time_now_utc", []) => {
                let second = Expr::call("duration", [Expr::text("1s")]);
                Expr::call("time.truncate", [Expr::call("time.now", []), second]).stringified()
            }
            _ => return Ok(None),
        })))
    }

    fn other_function(&mut self, name: &str, arguments: &[Term]) -> Translated<Term> {
        Ok(match (name, arguments) {
            ("length", [whole]) if !matches!(whole.sort(), Sort::Int | Sort::Bool) => {
                Term::new(self.argument(whole, whole.sort())?.size(), Ty::Int)
            }
            ("contains", [whole, part]) if whole.sort() == Sort::Text => {
                let whole = self.argument(whole, Sort::Text)?;
                self.unless_hidden(&whole, part)?;
                Term::flag(part.passes(&|part| whole.clone().text_test("contains", part)))
            }
            ("contains", [list, item]) if list.sort() == Sort::List => {
                let list = self.argument(list, Sort::List)?;
                self.unless_hidden(&list, item)?;
                self.mind_int64(&[item]);
                Term::flag(item.passes(&|item| item.is_in(list.clone())))
            }
            ("contains", [_, _]) => {
                return self.refuse("it is not known whether `contains` is given a string or a list");
            }
            ("label_match", [wanted, labels]) => {
                let (key, value) = (Expr::name("key"), Expr::name("value"));
                let labels = Term::new(self.argument(labels, Sort::Map)?, Ty::Map(Ty::Text.into()));
                self.unless_hidden(&labels.expr, &Term::null())?;
                let fits = labels.child(key.clone(), Missing::IsAbsent).passes(&|own| own.equals(value.clone()));
                Term::flag(self.argument(wanted, Sort::Map)?.method("all", [key, value, fits]))
            }
            ("keys", [map]) => {
                let keys = self.argument(map, Sort::Map)?.method("map", [Expr::name("key"), Expr::name("key")]);
                Term::new(keys, Ty::list_of(Ty::Text))
            }
            ("values", [map]) => values_of(&Term::new(self.argument(map, Sort::Map)?, map.ty.clone())),
            ("sort", [list]) => Term::new(self.argument(list, Sort::List)?.method("sort", []), list.ty.clone()),
            ("reverse", [list]) if list.sort() == Sort::List => {
                Term::new(list.required().expr.method("reverse", []), list.ty.clone())
            }
            ("lookup", [map, key]) if key.sort() == Sort::Text => {
                Term::new(self.argument(map, Sort::Map)?, map.ty.clone()).child(key.required().expr, Missing::IsAbsent)
            }
            ("lookup", [list, index]) if index.sort() == Sort::Int && index.expr != Expr::int(-1) => {
                Term::new(self.argument(list, Sort::List)?, list.ty.clone())
                    .item_at(index.required().expr, Access::Optional)
            }
            ("not_null", [_, ..]) => {
                let first_of = |rest: Expr, own: &Term| match own.expr.clone() {
                    own if own.is_optional() && rest.is_optional() => own.or(rest),
                    own => own.or_value(rest),
                };
                Term::new(arguments.iter().rfold(Expr::none(), first_of), Ty::common(arguments))
            }
            ("to_number", [number]) if number.sort() == Sort::Int => {
                self.mind_int64(&[number]);
                number.clone()
            }
            ("add" | "subtract" | "multiply", [left, right]) => {
                if left.sort() != Sort::Int || right.sort() != Sort::Int {
                    return self.refuse(format!("`{name}` is translated only for whole numbers"));
                }
                self.mind_int64(&[left, right]);
                let sign = [("add", "+"), ("subtract", "-")].into_iter().find(|it| it.0 == name).map_or("*", |it| it.1);
                Term::new(left.required().expr.compared(sign, right.required().expr), Ty::Int)
            }
            ("parse_json", [text]) => {
                Term::new(Expr::call("json.unmarshal", [self.argument(text, Sort::Text)?]), Ty::Unknown)
            }
            ("parse_yaml", [text]) => {
                Term::new(Expr::call("yaml.parse", [self.argument(text, Sort::Text)?]), Ty::Unknown)
            }
            _ => return self.refuse(format!("the function `{name}` is not translated")),
        })
    }

    /// Refuses an argument that may fail, where the rewrite would not evaluate it if another is null or empty.
    fn unless_hidden(&self, first: &Expr, second: &Term) -> Translated<()> {
        if first.may_fail() && second.expr.is_optional() {
            return self.refuse("an argument may be missing; give it a default with `||`");
        }
        Ok(())
    }

    /// The text that a pattern is tried on, which may be a number.
    fn subject_text(&self, term: &Term) -> Translated<Expr> {
        if term.sort() == Sort::Int { Ok(term.required().expr.stringified()) } else { self.argument(term, Sort::Text) }
    }

    /// Go's replacement as CEL's, in which a group is `\1` and not `$1`.
    fn replacement(&self, pattern: &Term, new: &Term, has_groups: bool) -> Translated<Expr> {
        let mut pieces = Vec::new();
        for piece in self.subject_text(new)?.operands("+") {
            pieces.push(match piece.as_text().map(|text| text.replace('\\', "\\\\")) {
                Some(text) if has_groups => Expr::text(&self.with_groups(&text, pattern)?),
                Some(text) => Expr::text(&text),
                None if self.is_prose(piece) => {
                    return self.refuse("a `$` or `\\` in this replacement would be misread");
                }
                None => piece.clone(),
            });
        }
        Ok(Expr::joined_text(pieces))
    }

    fn with_groups(&self, text: &str, pattern: &Term) -> Translated<String> {
        let (mut written, mut rest) = (String::new(), text);
        while let Some((before, after)) = rest.split_once('$') {
            written += before;
            let is_word = |c: char| c.is_alphanumeric() || c == '_';
            let bare = || after.split_at(after.find(|c| !is_word(c)).unwrap_or(after.len()));
            let (group, tail) = after.strip_prefix('{').and_then(|it| it.split_once('}')).unwrap_or_else(bare);
            let groups = Regex::new(self.literal(pattern, "a pattern with groups")?).map_or(0, |regex| regex.groups());
            match (after.strip_prefix('$'), group.parse::<usize>()) {
                (Some(tail), _) => (written, rest) = (written + "$", tail),
                (_, Ok(number)) if number <= groups && group.len() == 1 => {
                    (written, rest) = (written + "\\" + group, tail)
                }
                _ => return self.refuse(format!("`${group}` is not one of the pattern's first nine groups")),
            }
        }
        Ok(written + rest)
    }
}
