//! Finds the step that wrote a part of the result, by following a pointer through the steps' patches.

use mutalab_model::report::{PatchOperation, ResourceResult, Step, StepKind, walk_steps};
use serde_json::Value;

use super::{Line, Mark, diff, steps::start};

/// A diff is shown without blame if its lines times the patches' operations exceed this.
const MOST_BLAME_WORK: usize = 20_000_000;
/// How many ancestors are searched for the author of a line that no step wrote.
const LEVELS_SEARCHED: usize = 4;

/// Diffs the resource, or a target, against the object before the policies. If the result has an `intended` object, the
/// diff shows that one. The diff is empty if the result has no trace.
pub fn result_diff(result: &ResourceResult, target: Option<usize>) -> Vec<Line> {
    let Some(start) = start(result, target) else { return Vec::new() };
    let (before, after) = match target.and_then(|index| result.targets.get(index)) {
        Some(target) => (start, &target.object),
        None => (result.original.as_ref().unwrap_or(start), result.intended.as_ref().unwrap_or(&result.object)),
    };
    let mut lines = diff(before, after);
    let (prelude, policies) = result.steps.split_at(prelude_length(&result.steps, target));
    let policies = match target.is_none() && result.intended.is_some() {
        // A policy that the installation stops leaves no steps to blame.
        true if result.findings.iter().any(|finding| finding.code.blames_installation()) => return lines,
        // After a crash, the server's last steps take back what was intended.
        true => without_epilogue(policies),
        false => policies,
    };
    blame(&mut lines, &writes(prelude, None), &writes(policies, target), (before, after));
    lines
}

/// Leaves out the steps that the server takes after the last policy.
fn without_epilogue(steps: &[Step]) -> &[Step] {
    let length = steps.iter().rposition(|step| step.kind != StepKind::Server).map_or(0, |last| last + 1);
    steps.get(..length).unwrap_or(steps)
}

/// How many steps the server takes before the first policy. None of them touches a target.
fn prelude_length(steps: &[Step], target: Option<usize>) -> usize {
    steps.iter().take_while(|step| step.kind == StepKind::Server && target.is_none()).count()
}

fn blame(lines: &mut [Line], prelude: &[StepWrite<'_>], policies: &[StepWrite<'_>], (before, after): (&Value, &Value)) {
    let shows_server = prelude.iter().any(|write| !write.step.hidden);
    let is_blamed = |line: &Line| line.mark != Mark::Same || shows_server;
    if lines.iter().filter(|line| is_blamed(line)).count().saturating_mul(prelude.len() + policies.len())
        > MOST_BLAME_WORK
    {
        return;
    }
    for line in lines.iter_mut().filter(|line| is_blamed(line)) {
        let object = if line.mark == Mark::Removed { before } else { after };
        let mut place = TrackedPointer::new(&line.pointer, Some(object));
        // A hidden step is never blamed, but its writes shift the items of lists like any others.
        let step = match line.mark {
            Mark::Removed => policies.iter().find(|write| place.is_removed_by(write) && !write.step.hidden),
            Mark::Added => policies.iter().rfind(|write| place.is_written_by(write) && !write.step.hidden),
            Mark::Moved => policies.iter().rfind(|write| place.is_reordered_by(write) && !write.step.hidden),
            Mark::Same => match policies.iter().rfind(|write| place.is_written_by(write) && !write.step.hidden) {
                Some(_) => None,
                None => prelude.iter().rfind(|write| place.is_written_by(write) && !write.step.hidden),
            },
        };
        let step = step.or_else(|| write_nearby(line, object, policies));
        line.step = step.map(|write| write.step.id);
        line.by_server = step.is_some_and(|write| write.step.kind == StepKind::Server);
    }
}

/// An item whose name has changed shows as removed and added whole, with lines that no step wrote.
/// They go to the step that wrote nearest to them.
fn write_nearby<'w, 'a>(line: &Line, object: &Value, writes: &'w [StepWrite<'a>]) -> Option<&'w StepWrite<'a>> {
    let parents = line.pointer.rmatch_indices('/').filter_map(|(end, _)| line.pointer.get(..end));
    parents.take(LEVELS_SEARCHED).find_map(|parent| {
        let mut place = TrackedPointer::new(parent, Some(object));
        match line.mark {
            Mark::Same => None,
            Mark::Removed => writes
                .iter()
                .find(|write| (place.holds(&write.path) || place.is_removed_by(write)) && !write.step.hidden),
            Mark::Added | Mark::Moved => writes.iter().rfind(|write| place.is_touched_by(write) && !write.step.hidden),
        }
    })
}

/// The last step of a policy that wrote at, above or below this place of the object, as the policies left it.
pub fn author_of<'a>(steps: &'a [Step], target: Option<usize>, pointer: &str) -> Option<&'a Step> {
    authors(steps, target)(pointer)
}

/// Like [`author_of`], but reads the trace only once for many pointers.
pub fn authors<'a>(steps: &'a [Step], target: Option<usize>) -> impl Fn(&str) -> Option<&'a Step> {
    let (_, from_first_policy) = steps.split_at(prelude_length(steps, target));
    let writes = writes(without_epilogue(from_first_policy), target);
    move |pointer| {
        let mut place = TrackedPointer::new(pointer, None);
        let author = writes.iter().rfind(|write| place.is_touched_by(write) && write.step.kind != StepKind::Server);
        author.map(|write| write.step)
    }
}

struct StepWrite<'a> {
    step: &'a Step,
    operation: &'a PatchOperation,
    path: Vec<Segment<'a>>,
    /// Where a move takes its value from. Every line of a diff is followed through every write, so it is split once.
    from: Vec<Segment<'a>>,
}

fn writes(steps: &[Step], target: Option<usize>) -> Vec<StepWrite<'_>> {
    let mut writes = Vec::new();
    walk_steps(steps, &mut |path| {
        for step in path.last().into_iter().filter(|step| step.target == target) {
            writes.extend(step.patch.iter().map(|operation| StepWrite {
                step,
                operation,
                path: segments(operation.path().as_str()),
                from: match operation {
                    PatchOperation::Move(moved) => segments(moved.from.as_str()),
                    _ => Vec::new(),
                },
            }));
        }
    });
    writes
}

#[derive(Clone, Copy, PartialEq)]
enum Segment<'a> {
    Key(&'a str),
    Number(usize),
}

fn segments(pointer: &str) -> Vec<Segment<'_>> {
    pointer.split('/').skip(1).map(|text| text.parse().map_or(Segment::Key(text), Segment::Number)).collect()
}

/// A pointer that follows its value while items around it come and go.
struct TrackedPointer<'a> {
    segments: Vec<Segment<'a>>,
    /// The depths at which a number is a map's key, and so never shifts.
    numeric_keys: Vec<usize>,
}

impl<'a> TrackedPointer<'a> {
    fn new(pointer: &'a str, object: Option<&Value>) -> Self {
        let segments = segments(pointer);
        let is_map = |depth| {
            let parent =
                pointer.match_indices('/').nth(depth).and_then(|(end, _)| object?.pointer(pointer.get(..end)?));
            parent.is_some_and(Value::is_object)
        };
        let numbers = segments.iter().enumerate().filter(|(_, segment)| matches!(segment, Segment::Number(_)));
        Self { numeric_keys: numbers.map(|(depth, _)| depth).filter(|&depth| is_map(depth)).collect(), segments }
    }

    fn starts_like(&self, path: &[Segment<'_>]) -> bool {
        self.segments.iter().zip(path).all(|(ours, theirs)| ours == theirs)
    }

    fn is_within(&self, path: &[Segment<'_>]) -> bool {
        path.len() <= self.segments.len() && self.starts_like(path)
    }

    fn holds(&self, path: &[Segment<'_>]) -> bool {
        self.segments.len() <= path.len() && self.starts_like(path)
    }

    /// If `path` names an item of a list that this pointer passes through, returns the pointer's index in that list and
    /// the item's.
    fn sibling(&mut self, path: &[Segment<'_>]) -> Option<(&mut usize, usize)> {
        let (Segment::Number(theirs), list) = path.split_last()? else { return None };
        if !self.is_within(list) || self.numeric_keys.contains(&list.len()) {
            return None;
        }
        let Segment::Number(ours) = self.segments.get_mut(list.len())? else { return None };
        Some((ours, *theirs))
    }

    fn follow_insertion(&mut self, path: &[Segment<'_>]) {
        if let Some((ours, inserted)) = self.sibling(path) {
            *ours += usize::from(*ours >= inserted);
        }
    }

    fn follow_removal(&mut self, path: &[Segment<'_>]) {
        if let Some((ours, removed)) = self.sibling(path) {
            *ours -= usize::from(*ours > removed);
        }
    }

    /// The engine's own moves stay within one list.
    fn follow_move(&mut self, from: &[Segment<'_>], to: &[Segment<'_>]) {
        if !self.is_within(from) {
            self.follow_removal(from);
            self.follow_insertion(to);
        } else if let Some((ours, destination)) = self.sibling(to) {
            *ours = destination;
        }
    }

    /// Whether the write removes or replaces the value. If not, the pointer moves to where the value is after the
    /// write.
    fn is_removed_by(&mut self, write: &StepWrite<'_>) -> bool {
        match write.operation {
            PatchOperation::Add(_) => self.follow_insertion(&write.path),
            PatchOperation::Move(_) => self.follow_move(&write.from, &write.path),
            _ if self.is_within(&write.path) => return true,
            PatchOperation::Remove(_) => self.follow_removal(&write.path),
            _ => {}
        }
        false
    }

    /// Whether the write set the value. If not, the pointer moves to where the value was before the write.
    fn is_written_by(&mut self, write: &StepWrite<'_>) -> bool {
        match write.operation {
            PatchOperation::Remove(_) => self.follow_insertion(&write.path),
            PatchOperation::Move(_) => self.follow_move(&write.path, &write.from),
            _ if self.is_within(&write.path) => return true,
            PatchOperation::Add(_) => self.follow_removal(&write.path),
            _ => {}
        }
        false
    }

    /// Like [`Self::is_written_by`], but a write below the pointer counts too.
    fn is_touched_by(&mut self, write: &StepWrite<'_>) -> bool {
        let is_below = self.holds(&write.path);
        self.is_written_by(write) || is_below
    }

    /// Like [`Self::is_written_by`], but a move of any item of the list counts too, since either of two swapped items
    /// can be said to have moved.
    fn is_reordered_by(&mut self, write: &StepWrite<'_>) -> bool {
        let is_move = matches!(write.operation, PatchOperation::Move(_)) && self.sibling(&write.path).is_some();
        is_move || self.is_written_by(write)
    }
}
