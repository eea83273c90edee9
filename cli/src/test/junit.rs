//! Test results as JUnit XML.

use std::io;

use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};

use super::{State, Suite, Test, count};
use crate::{
    link::Playground,
    print::{self, PLAIN},
};

type Xml = Writer<Vec<u8>>;

pub fn write(suites: &[Suite], playground: &Playground) -> io::Result<Vec<u8>> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    group(&mut xml, "testsuites", "mutalab", count(suites.iter().flat_map(|suite| &suite.tests)), |xml| {
        suites.iter().try_for_each(|suite| {
            group(xml, "testsuite", &suite.file, count(suite.tests.iter()), |xml| {
                suite.tests.iter().try_for_each(|test| testcase(xml, &suite.file, test, playground))
            })
        })
    })?;
    Ok(xml.into_inner())
}

fn group(
    xml: &mut Xml,
    tag: &str,
    name: &str,
    [passed, skipped, failed]: [usize; 3],
    content: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let mut element = xml.create_element(tag).with_attribute(("name", legal(name).as_str()));
    for (attribute, count) in [("tests", passed + skipped + failed), ("failures", failed), ("skipped", skipped)] {
        element = element.with_attribute((attribute, count.to_string().as_str()));
    }
    element.write_inner_content(content).map(drop)
}

fn testcase(xml: &mut Xml, file: &str, test: &Test, playground: &Playground) -> io::Result<()> {
    let (file, name) = (legal(file), legal(if test.name.is_empty() { file } else { &test.name }));
    let element = xml.create_element("testcase").with_attributes([("classname", &*file), ("name", &*name)]);
    let (tag, message, text) = match &test.state {
        State::Passed { .. } => return element.write_empty().map(drop),
        State::Skipped(reason) => ("skipped", *reason, String::new()),
        State::Failed(failure) => {
            let first_line = failure.faults.first().and_then(|fault| fault.lines().next());
            ("failure", first_line.unwrap_or_default(), legal(&print::plain(&failure.text(playground))))
        }
    };
    let content = |xml: &mut Xml| {
        let element = xml.create_element(tag).with_attribute(("message", legal(message).as_str()));
        element.write_text_content(BytesText::new(&text)).map(drop)
    };
    element.write_inner_content(content).map(drop)
}

/// XML cannot hold control characters, U+FFFE or U+FFFF, even escaped.
fn legal(text: &str) -> String {
    print::plain(&print::paint(PLAIN, text)).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
