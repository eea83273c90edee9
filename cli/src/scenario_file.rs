//! Mutalab's own files and links, read into Scenarios.

use std::{path::Path, sync::Arc};

use mutalab_engine::{
    case::Case,
    link::{self, Content},
    report::Severity,
    span::Span,
};
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};

use crate::{
    Error, Fallible,
    files::{self, File},
    print,
    sourced::Sourced,
};

/// Opens a link, or the path of a file that holds a Scenario, a case or a link.
pub fn open(argument: &str) -> Fallible<Sourced> {
    #[derive(Deserialize)]
    struct Keys {
        scenario: Option<IgnoredAny>,
    }
    if link::is_link(argument) {
        return from_link(argument);
    }
    let file = files::read(Path::new(argument))?;
    if link::is_link(&file.text) {
        return from_link(&file.text);
    }
    let is_case = parse::<Keys>(&file, &file.text, 1).is_ok_and(|keys| keys.scenario.is_some());
    let scenario = if is_case { read_case(&file)?.scenario } else { parse(&file, &file.text, 1)? };
    Ok(Sourced::held_in(&file, scenario))
}

pub fn read_case(file: &Arc<File>) -> Fallible<Case> {
    parse(file, &file.text, 1)
}

fn from_link(text: &str) -> Fallible<Sourced> {
    match link::parse(text)?.content {
        Content::Scenario(scenario) => Ok(Sourced::detached(*scenario)),
        Content::Playground(data) => {
            let imported = link::from_playground(&data)?;
            imported.left_out.iter().for_each(|sentence| print::aside(&print::message(Severity::Warning, sentence)));
            Ok(Sourced::detached(imported.scenario))
        }
        Content::Example(name) => Err(Error::ExampleLink { name }),
        Content::Empty => Err(Error::EmptyLink),
    }
}

/// Reads YAML or JSON that begins at `first_line` of a file. An error shows its line.
pub fn parse<T: DeserializeOwned>(file: &File, text: &str, first_line: u32) -> Fallible<T> {
    // YAML's reader refuses some JSON, such as escaped surrogate pairs.
    let (message, line, column) = match serde_json::from_str::<IgnoredAny>(text) {
        Ok(_) => match serde_json::from_str(text) {
            Ok(value) => return Ok(value),
            Err(error) => (error.to_string(), error.line(), error.column()),
        },
        Err(_) => match serde_yaml::from_str(text) {
            Ok(value) => return Ok(value),
            Err(error) => {
                let (line, column) = error.location().map_or((1, 1), |at| (at.line(), at.column()));
                (error.to_string(), line, column)
            }
        },
    };
    // serde_json and serde_yaml give no message without the position, which is wrong for a part of a file.
    let message = message.replace(&format!(" at line {line} column {column}"), "");
    let (line, column) = (first_line + (line as u32).saturating_sub(1), column as u32);
    Err(print::misread(&message, file, Span { line, column, end_line: line, end_column: column }))
}
