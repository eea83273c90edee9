//! Follows the string templates of Terraform 1.11.
//!
//! Quoted strings and heredocs, with their interpolations and directives.

use std::{collections::HashMap, ops::Range};

use hcl_edit::template::{Directive, Element, HeredocTemplate, Strip, Template};
use mutalab_yaml::{Source, Style};

use super::{
    TerraformError,
    evaluate::{Evaluator, place},
    term::Term,
};

/// The final text of each literal, by the offset where it is written.
type Literals = HashMap<usize, String>;

impl Evaluator<'_> {
    /// A string that is written at `bytes`. Its characters map back to the source, unless the source holds a template.
    pub fn written(&self, text: String, bytes: Range<usize>, style: Style) -> Term {
        let is_literal = !["${", "%{"].iter().any(|opening| self.source.slice(bytes.clone()).contains(opening));
        Term { style: if is_literal { style } else { Style::Computed }, ..Term::scalar(text, bytes) }
    }

    pub fn quoted(&mut self, template: &Template, bytes: Range<usize>) -> Result<Term, TerraformError> {
        // An interpolation that stands alone keeps its type.
        if let Some(Element::Interpolation(only)) = template.as_single_element() {
            return self.evaluate(&only.expr);
        }
        self.spend(bytes.len(), bytes.clone())?;
        let text = self.render(template, &literals(template, None, false))?;
        Ok(self.written(text, bytes, Style::DoubleQuoted))
    }

    pub fn heredoc(&mut self, heredoc: &HeredocTemplate, bytes: Range<usize>) -> Result<Term, TerraformError> {
        self.spend(bytes.len(), bytes.clone())?;
        let is_indented = self.source.slice(bytes).starts_with("<<-");
        let text = self.render(&heredoc.template, &literals(&heredoc.template, Some(self.source), is_indented))?;
        Ok(self.written(text, place(&heredoc.template), Style::Block))
    }

    fn render(&mut self, template: &Template, literals: &Literals) -> Result<String, TerraformError> {
        let mut text = String::new();
        for element in template {
            let part = match element {
                Element::Literal(literal) => literals.get(&place(literal).start).cloned().unwrap_or_default(),
                Element::Interpolation(interpolation) => self.evaluate(&interpolation.expr)?.string()?,
                Element::Directive(directive) => self.directive(directive, literals)?,
            };
            self.spend(part.len() + 1, place(element))?;
            text += &part;
        }
        Ok(text)
    }

    fn directive(&mut self, directive: &Directive, literals: &Literals) -> Result<String, TerraformError> {
        match directive {
            Directive::If(choice) => match (self.evaluate(&choice.if_expr.cond_expr)?.bool()?, &choice.else_expr) {
                (true, _) => self.render(&choice.if_expr.template, literals),
                (false, Some(other)) => self.render(&other.template, literals),
                (false, None) => Ok(String::new()),
            },
            Directive::For(repeat) => {
                let (head, mut text) = (&repeat.for_expr, String::new());
                let names = (head.key_var.as_ref().map(|name| name.as_str()), head.value_var.as_str());
                self.each(names, &head.collection_expr, &mut |this| {
                    text += &this.render(&head.template, literals)?;
                    Ok(())
                })?;
                Ok(text)
            }
        }
    }
}

enum Piece {
    /// A line of the literal that is written at this offset.
    Line(usize, String),
    /// `${…}` or `%{…}`, with its `~` marks.
    Braces(Strip),
}

/// Terraform lets each `~` strip the white space of one line, and only then takes the indentation off a `<<-` heredoc.
/// hcl-edit removes the indentation without stripping first, so a heredoc is read again from its source.
fn literals(template: &Template, heredoc_source: Option<&Source>, is_indented: bool) -> Literals {
    let mut pieces = Vec::new();
    flatten(template, heredoc_source, &mut pieces);
    for index in 0..pieces.len() {
        match pieces.get_mut(index..index + 2) {
            Some([Piece::Line(_, line), Piece::Braces(marks)]) if marks.strip_start() => {
                *line = line.trim_end().to_owned()
            }
            Some([Piece::Braces(marks), Piece::Line(_, line)]) if marks.strip_end() => {
                *line = line.trim_start().to_owned()
            }
            _ => {}
        }
    }
    let mut begins_line = true;
    let indent_of = |piece: &Piece| {
        let line = if let Piece::Line(_, line) = piece { line.as_str() } else { "" };
        let is_blank = line.ends_with('\n') && line.trim().is_empty();
        let counts = std::mem::replace(&mut begins_line, line.ends_with('\n')) && is_indented && !is_blank;
        counts.then(|| line.chars().take_while(|c| c.is_whitespace()).count())
    };
    let indents: Vec<Option<usize>> = pieces.iter().map(indent_of).collect();
    let least = indents.iter().flatten().min().copied();

    let mut literals = Literals::new();
    for (piece, indent) in pieces.iter().zip(&indents) {
        if let Piece::Line(offset, line) = piece {
            literals.entry(*offset).or_default().extend(line.chars().skip(indent.and(least).unwrap_or(0)));
        }
    }
    literals
}

fn flatten(template: &Template, heredoc_source: Option<&Source>, pieces: &mut Vec<Piece>) {
    for element in template {
        let (parts, last) = match element {
            Element::Literal(literal) => {
                let as_written = heredoc_source.map(|source| source.slice(place(literal)).replace("\r\n", "\n"));
                let text = as_written
                    .map_or_else(|| literal.as_str().to_owned(), |it| it.replace("$${", "${").replace("%%{", "%{"));
                pieces
                    .extend(text.split_inclusive('\n').map(|line| Piece::Line(place(literal).start, line.to_owned())));
                continue;
            }
            Element::Interpolation(interpolation) => ([None, None], interpolation.strip),
            Element::Directive(directive) => match &**directive {
                Directive::For(it) => ([Some((it.for_expr.strip, &it.for_expr.template)), None], it.endfor_expr.strip),
                Directive::If(it) => {
                    let other = it.else_expr.as_ref().map(|other| (other.strip, &other.template));
                    ([Some((it.if_expr.strip, &it.if_expr.template)), other], it.endif_expr.strip)
                }
            },
        };
        for (marks, inner) in parts.into_iter().flatten() {
            pieces.push(Piece::Braces(marks));
            flatten(inner, heredoc_source, pieces);
        }
        pieces.push(Piece::Braces(last));
    }
}
