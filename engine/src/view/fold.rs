//! Folds away the lines of a diff that say nothing about the policies.

use super::{Line, Mark};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chunk<'a> {
    Shown(&'a [Line]),
    /// Lines that are far from any change.
    Unchanged(&'a [Line]),
    /// Lines that the API server wrote.
    Server(&'a [Line]),
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Shown,
    Unchanged,
    Server,
}

/// Shows each change with `context` lines around it, and the lines that it is nested under.
pub fn fold(lines: &[Line], context: usize) -> Vec<Chunk<'_>> {
    let mut fates: Vec<Fate> =
        lines.iter().map(|line| if line.by_server { Fate::Server } else { Fate::Unchanged }).collect();
    let mut parents: Vec<(usize, usize)> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        // A blank line within a text says nothing of its depth.
        if !line.text.trim().is_empty() {
            let depth = depth(&line.text);
            parents.retain(|(_, parent)| *parent < depth);
            parents.push((index, depth));
        }
        if line.mark == Mark::Same || line.by_server {
            continue;
        }
        let near = fates.iter_mut().take(index + context + 1).skip(index.saturating_sub(context));
        near.filter(|fate| **fate == Fate::Unchanged).for_each(|fate| *fate = Fate::Shown);
        for (parent, _) in &parents {
            fates.get_mut(*parent).into_iter().for_each(|fate| *fate = Fate::Shown);
        }
    }
    // A fold of one line would take as much room as the line.
    for run in fates.chunk_by_mut(|a, b| a == b).filter(|run| **run == [Fate::Unchanged]) {
        run.fill(Fate::Shown);
    }

    let mut rest = lines;
    let chunk = |run: &[Fate]| {
        let taken = rest.split_off(..run.len()).unwrap_or_default();
        match run.first() {
            Some(Fate::Unchanged) => Chunk::Unchanged(taken),
            Some(Fate::Server) => Chunk::Server(taken),
            _ => Chunk::Shown(taken),
        }
    };
    fates.chunk_by(|a, b| a == b).map(chunk).collect()
}

/// A list item stands between its list's key and its own further fields.
fn depth(text: &str) -> usize {
    let content = text.trim_start();
    text.len() - content.len() + usize::from(content.starts_with("- "))
}
