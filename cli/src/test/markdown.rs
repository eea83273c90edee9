//! The examples and links of a Markdown file.

use std::{ops::Range, sync::Arc};

use mutalab_engine::{
    case::{Expectation, Strictness},
    link::{self, Content},
    report::Input,
};
use mutalab_yaml as yaml;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd, TextMergeWithOffset};

use super::{State, Test, TestOptions, case, failure::Failure};
use crate::{
    BrokenTest, Fallible,
    files::{self, File},
    scenario_file,
    sourced::Sourced,
};

/// A code block whose first line is `# mutalab: ROLE TITLE`.
struct MarkedBlock {
    role: String,
    title: String,
    /// The line of the mark.
    line: u32,
    text: String,
}

pub fn tests(file: &Arc<File>, options: &TestOptions) -> Vec<Test> {
    let (blocks, links) = scan(&file.text);
    let examples = blocks.chunk_by(|_, next| next.role != "policy").filter_map(|blocks| {
        let first = blocks.first()?;
        let name = format!("line {} {}", first.line, first.title).trim_end().to_owned();
        Some(Test { name, state: example(file, blocks, options).unwrap_or_else(State::broken) })
    });
    let links = links.into_iter().filter_map(|(line, address)| {
        Some(Test { name: format!("line {line} link"), state: open(&address, options)?.unwrap_or_else(State::broken) })
    });
    examples.chain(links).collect()
}

/// The marked blocks, and the playground links with their lines.
fn scan(text: &str) -> (Vec<MarkedBlock>, Vec<(u32, String)>) {
    let (mut blocks, mut links, mut is_code) = (Vec::new(), Vec::new(), false);
    let (mut line_of, mut fenced) = (files::line_counter(text), Vec::new());
    for (event, bytes) in TextMergeWithOffset::new(Parser::new(text).into_offset_iter()) {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) = event {
            fenced.push(bytes.clone());
        }
        let prose = match event {
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => {
                is_code = !is_code;
                continue;
            }
            Event::Text(code) if is_code => {
                blocks.extend(block(&code, line_of(bytes.start)));
                continue;
            }
            Event::Start(Tag::Link { dest_url, .. }) => dest_url.into_string(),
            Event::Text(prose) => prose.into_string(),
            Event::Html(html) | Event::InlineHtml(html) => html.replace("&amp;", "&"),
            _ => continue,
        };
        // An address in a link or an iframe may be relative, so a playground link is recognised by its fragment.
        let fragments =
            prose.split(|c: char| c.is_whitespace() || "\"<>".contains(c)).filter_map(|word| word.split_once('#'));
        let found =
            fragments.map(|(_, fragment)| format!("#{fragment}")).filter(|it| it.contains('=') && link::is_link(it));
        links.extend(found.map(|fragment| (line_of(bytes.start), fragment)));
    }
    // An autolink's text repeats its address.
    links.dedup();
    blocks.extend(blocks_of_site_generators(text, &fenced));
    blocks.sort_by_key(|block| block.line);
    blocks.dedup_by_key(|block| block.line);
    (blocks, links)
}

/// Site generators have code where plain Markdown sees none: indented in a tab or a fold, within HTML, or in Hugo's
/// `highlight`. What stands in one of the `fenced` ranges has been read already, or is only quoted.
fn blocks_of_site_generators(text: &str, fenced: &[Range<usize>]) -> Vec<MarkedBlock> {
    let mut offset = 0;
    let mut lines = text.split_inclusive('\n').zip(1..).filter(|(line, _)| {
        offset += line.len();
        let last_byte = offset - line.len() + line.trim_end().len().saturating_sub(1);
        fenced.get(fenced.partition_point(|range| range.end <= last_byte)).is_none_or(|range| range.start > last_byte)
    });
    let mut blocks = Vec::new();
    while let Some((opening, number)) = lines.next() {
        let Some(closing) = closing_of(opening.trim()) else { continue };
        let indent = opening.strip_suffix(opening.trim_start()).unwrap_or_default();
        let code = lines.by_ref().map(|(line, _)| line).take_while(|line| !line.replace(' ', "").starts_with(closing));
        let code: String = code.map(|line| line.strip_prefix(indent).unwrap_or(line)).collect();
        blocks.extend(block(&code, number + 1));
    }
    blocks
}

/// How the line begins, without its spaces, that ends the code which this line opens.
fn closing_of(opening: &str) -> Option<&str> {
    let fence = opening.strip_suffix(opening.trim_start_matches(['`', '~'])).filter(|fence| fence.len() >= 3);
    fence.or_else(|| opening.replace(' ', "").starts_with("{{<highlight").then_some("{{</highlight"))
}

fn block(code: &str, first_line: u32) -> Option<MarkedBlock> {
    let marked = code.trim_start();
    let (mark, text) = marked.split_once('\n').unwrap_or((marked, ""));
    let words = mark.strip_prefix('#')?.trim().strip_prefix("mutalab:")?.trim();
    let (role, title) = words.split_once(char::is_whitespace).unwrap_or((words, ""));
    let line = first_line + files::line_counter(code)(code.len() - marked.len()) - 1;
    Some(MarkedBlock { role: role.to_owned(), title: title.trim().to_owned(), line, text: text.to_owned() })
}

fn example(file: &Arc<File>, blocks: &[MarkedBlock], options: &TestOptions) -> Fallible<State> {
    let first = blocks.first().filter(|first| first.role == "policy");
    let mut sourced = Sourced::default();
    sourced.scenario.title.clone_from(&first.ok_or(BrokenTest::NoPolicyBlock)?.title);
    let mut expectations = Vec::new();
    for MarkedBlock { role, line, text, .. } in blocks {
        let mut add = |input| sourced.add(input, file, line + 1, text);
        match role.as_str() {
            "policy" => add(Input::Policies),
            "resource" => add(Input::Resources),
            "cluster" => add(Input::Cluster),
            "old-object" => add(Input::OldObject),
            "request" => add(Input::Request),
            "mocks" => add(Input::Mocks),
            "setup" => add(Input::Setup),
            "expect" => expectations.push(scenario_file::parse(file, text, line + 1)?),
            "result" => {
                let object = yaml::load_value_as(yaml::Reader::Mutalab, text)
                    .map_err(|cause| BrokenTest::UnreadableResult { line: *line, cause })?;
                let object = Some(object).filter(|object| object.as_object().is_some_and(|map| !map.is_empty()));
                expectations.push(Expectation { object, compare: Strictness::Subset, ..Expectation::default() });
            }
            _ => return Err(BrokenTest::UnknownMark { role: role.clone(), line: *line }.into()),
        }
    }
    if expectations.is_empty() {
        return Err(BrokenTest::NoExpectation.into());
    }
    Ok(case::check(sourced, &expectations, options))
}

/// A link states no expected result, so it passes if it opens without an error. A link that holds no Mutalab Scenario
/// is not a test.
fn open(address: &str, options: &TestOptions) -> Option<Fallible<State>> {
    let scenario = match link::parse(address).map(|link| link.content) {
        Ok(Content::Scenario(scenario)) => *scenario,
        Err(error) if !address.starts_with("#/") => return Some(Err(error.into())),
        _ => return None,
    };
    let sourced = Sourced::detached(scenario);
    let run = case::TestRun::of(&sourced, options);
    let failure = || State::Failed(Failure::plain(&run, "what this link opens has an error".to_owned()));
    Some(Ok(if run.report.has_errors() { failure() } else { State::PASSED }))
}
