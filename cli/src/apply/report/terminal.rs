//! The causes as text for a terminal.

use std::collections::{HashMap, HashSet};

use super::Ending;
use crate::{
    apply::ledger::{Cause, Example, Member, Members, Topic},
    print::{CYAN, DIM, PLAIN, counted, paint},
};

const MOST_UNMATCHED: usize = 10;

/// One example, with the resources that it stands for.
struct Block<'a> {
    example: &'a Example,
    first: &'a Member,
    members: &'a Members,
    /// The other resources differ from the example in their details.
    varies: bool,
}

/// A finding is printed under the verdict of its first resource, or by itself if another resource stands for that one.
pub fn causes(causes: &[Cause]) -> String {
    let is_verdict = |cause: &Cause| matches!(cause.topic, Topic::Class(_));
    let verdicts = causes.iter().filter(|cause| is_verdict(cause)).flat_map(blocks);
    let shown: HashSet<usize> = verdicts.map(|block| block.first.ordinal).collect();
    let mut findings: HashMap<usize, Vec<Block<'_>>> = HashMap::new();
    for block in causes.iter().filter(|cause| !is_verdict(cause)).flat_map(blocks) {
        findings.entry(block.first.ordinal).or_default().push(block);
    }
    let mut text = String::new();
    for (cause, block) in causes.iter().flat_map(|cause| blocks(cause).into_iter().map(move |block| (cause, block))) {
        let Block { example, first, .. } = block;
        if is_verdict(cause) {
            // The engine's verdicts name no namespace, and some name no resource.
            text.extend((!example.message.contains(&first.title)).then(|| paint(DIM, &first.title) + "  "));
            text += &(paint(DIM, &first.place) + "\n" + &example.message);
            for finding in findings.get(&first.ordinal).into_iter().flatten() {
                text += &finding.example.message;
                text.extend((!is_told_by(finding, &block)).then(|| others(finding, "    ")));
            }
            text += &(example.body.clone() + &others(&block, "  "));
        } else if !shown.contains(&first.ordinal) {
            text += &(paint(DIM, format!("{}  {}", first.title, first.place)) + "\n");
            text += &(example.message.clone() + &others(&block, "    "));
        }
    }
    text
}

/// Whether a finding's resources need no list of their own, since they are those of the verdict above it.
fn is_told_by(finding: &Block<'_>, verdict: &Block<'_>) -> bool {
    let ordinals = |block: &Block<'_>| Vec::from_iter(block.members.first.iter().map(|member| member.ordinal));
    finding.members.count == verdict.members.count && ordinals(finding) == ordinals(verdict)
}

/// A cause with few variants shows each. One with more shows only the first.
fn blocks(cause: &Cause) -> Vec<Block<'_>> {
    let varies = !cause.is_covered();
    let variants = cause.variants.iter().take(if varies { 1 } else { usize::MAX });
    let blocks = variants.filter_map(|variant| {
        let members = if varies { &cause.members } else { &variant.members };
        Some(Block { example: &variant.example, first: members.first.first()?, members, varies })
    });
    blocks.collect()
}

fn others(block: &Block<'_>, indent: &str) -> String {
    let Members { count, first } = block.members;
    if *count < 2 {
        return String::new();
    }
    let how = if block.varies { "with other details, which --all shows" } else { "alike" };
    let mut text = format!("{indent}{}\n", paint(CYAN, format!("= {count} resources, {how}:")));
    for Member { title, place, .. } in first {
        text += &format!("{indent}  {}  {}\n", paint(PLAIN, title), paint(DIM, place));
    }
    text.extend((*count > first.len()).then(|| format!("{indent}  and {} more\n", count - first.len())));
    text
}

pub fn unmatched(ending: &Ending<'_>) -> String {
    let policies = ending.unmatched.as_deref().unwrap_or_default();
    if policies.is_empty() {
        return String::new();
    }
    let count = if policies.len() == 1 { "1 policy".to_owned() } else { format!("{} policies", policies.len()) };
    let mut text = format!("{}: {count} matched nothing\n", paint(CYAN.bold(), "note"));
    for (name, place) in policies.iter().take(MOST_UNMATCHED) {
        text += &format!("  {}  {}\n", paint(PLAIN, format!("`{name}`")), paint(DIM, place));
    }
    if policies.len() > MOST_UNMATCHED {
        text += &format!("  and {}, which `--output json` lists\n", counted(policies.len() - MOST_UNMATCHED, "other"));
    }
    text
}

pub fn summary(Ending { tally, is_compared, .. }: &Ending<'_>) -> String {
    match (tally.total, tally.failing) {
        (0, _) => String::new(),
        (1, _) if !is_compared => String::new(),
        (_, 0) => tally.sentence(*is_compared) + "\n",
        (_, failing) => format!("{}; the run fails on {failing}\n", tally.sentence(*is_compared)),
    }
}
