//! Diff lines, grouped by author and folded.

use std::rc::Rc;

use mutalab_engine::view::{self, Chunk, Line, Mark};
use mutalab_web::{DiffBlock, Hunk};

use super::trace::Trace;

const CONTEXT_LINES: usize = 3;
/// The rest of a longer diff is folded, so that drawing it never holds up typing.
const SHOWN_LINES: usize = 400;

/// Returns no blocks if nothing changed.
pub fn blocks(lines: &[Line], trace: &Trace) -> Vec<DiffBlock> {
    if lines.iter().all(|line| line.mark == Mark::Same) {
        return Vec::new();
    }
    let mut budget = SHOWN_LINES;
    let mut marked: Vec<(bool, &Line)> = Vec::new();
    for chunk in view::fold(lines, CONTEXT_LINES) {
        let (is_near, lines) = match chunk {
            Chunk::Shown(lines) => (true, lines),
            Chunk::Unchanged(lines) | Chunk::Server(lines) => (false, lines),
        };
        for line in lines {
            marked.push((is_near && budget > 0, line));
            budget = budget.saturating_sub(usize::from(is_near));
        }
    }
    let block = |run: &[(bool, &Line)]| {
        let lines: Vec<&Line> = run.iter().map(|(_, line)| *line).collect();
        let is_folded = run.iter().any(|(is_shown, line)| !is_shown && (run.len() > CONTEXT_LINES || line.by_server));
        DiffBlock { fold: is_folded.then(|| fold_label(&lines)), hunks: Rc::new(hunks(&lines, trace)) }
    };
    marked.chunk_by(|a, b| a.0 == b.0).map(block).collect()
}

fn fold_label(lines: &[&Line]) -> String {
    let count = lines.len();
    let noun = if count == 1 { "line" } else { "lines" };
    let has_change = lines.iter().any(|line| !line.by_server && line.mark != Mark::Same);
    match lines.iter().filter(|line| line.by_server).count() {
        _ if has_change => format!("{count} more {noun}, with changes"),
        0 => format!("{count} unchanged {noun}"),
        all if all == count => format!("{count} {noun} from the API server"),
        some => format!("{count} {noun}, {some} from the API server"),
    }
}

fn hunks(lines: &[&Line], trace: &Trace) -> Vec<Hunk> {
    let runs = lines.chunk_by(|a, b| author(a) == author(b));
    runs.map(|run| {
        let (step, by_server) = run.first().map(|line| author(line)).unwrap_or_default();
        let lines = run.iter().map(|line| (line.mark, line.text.clone())).collect();
        Hunk { step: step.and_then(|id| trace.link(id)), by_server, lines }
    })
    .collect()
}

fn author(line: &Line) -> (Option<usize>, bool) {
    (line.step.filter(|_| !line.by_server), line.by_server)
}
