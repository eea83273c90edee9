//! Opens a link of any form as a Scenario.

use std::rc::Rc;

use mutalab_engine::{
    Scenario,
    link::{self, Content},
};
use mutalab_web::{Made, Query};

use crate::{bridge, drafts, error::Error, examples};

#[derive(Default)]
pub struct Loaded {
    pub scenario: Rc<Scenario>,
    pub view: link::View,
    pub is_example: bool,
    /// What the user should know of the opened Scenario, or the empty text.
    pub notice: String,
}

/// A link with no content leads to the latest draft, or else to the first example.
pub async fn open(text: &str) -> Result<Loaded, Error> {
    let mut link = link::parse(text)?;
    if link.content == Content::Empty && !link.view.embed {
        link = drafts::list().iter().find_map(|draft| link::parse(&draft.fragment).ok()).unwrap_or(link);
    }
    let is_example = matches!(link.content, Content::Example(_) | Content::Empty);
    let (scenario, notice) = match link.content {
        Content::Scenario(scenario) => (Rc::from(scenario), String::new()),
        Content::Example(name) => (examples::load(&name).await?, String::new()),
        Content::Empty => (examples::load(examples::FIRST).await?, String::new()),
        Content::Playground(data) => {
            let Made { scenario, text } = bridge::make(Query::Import(data)).await?;
            (scenario, text)
        }
    };
    Ok(Loaded { scenario, view: link.view, is_example, notice })
}

/// Opens the first link of a visit. A failure would leave nothing to look at, so it becomes a notice over the default
/// content.
pub async fn open_first(text: &str, is_embed: bool) -> Loaded {
    match open(text).await {
        Ok(loaded) => loaded,
        Err(reason) if is_embed => Loaded { notice: refusal(&reason), ..Loaded::default() },
        Err(reason) => Loaded { notice: refusal(&reason), ..open("").await.unwrap_or_default() },
    }
}

pub fn refusal(reason: &Error) -> String {
    format!("Not opened: {}.", reason.to_string().trim_end_matches('.'))
}

/// Reads only the view's parameters, so that an embed with damaged data is still shown as an embed.
pub fn view_of(fragment: &str) -> link::View {
    let is_view = |parameter: &&str| parameter.starts_with("embed") || parameter.starts_with("theme=");
    let parameters: Vec<&str> = fragment.split(['#', '&']).filter(is_view).collect();
    link::parse(&parameters.join("&")).map(|link| link.view).unwrap_or_default()
}
