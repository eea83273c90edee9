//! The list of many resources. Only the rows in view are drawn.

use std::rc::Rc;

use mutalab_engine::report::Tone;
use mutalab_web::Row;
use web_sys::Element;
use yew::prelude::*;

use super::{all_objects, tone_icon, tone_names};
use crate::{
    state::{Action, StoreProps},
    ui,
};

/// The stylesheet sets the height of a row, and shows no more rows than this.
const ROWS_IN_VIEW: usize = 24;
/// This many rows are drawn above and below those in view, so that scrolling shows no gap.
const SPARE_ROWS: usize = 10;

#[derive(Clone, Copy, PartialEq)]
enum Filter {
    Tone(Tone),
    /// The policies change the resource, its Pod or a target, and the cluster admits that, with or without a catch.
    Changed,
    Differs,
}

impl Filter {
    const ALL: [Self; 5] =
        [Self::Tone(Tone::Failure), Self::Tone(Tone::Caution), Self::Changed, Self::Tone(Tone::Neutral), Self::Differs];

    fn keeps(self, row: &Row) -> bool {
        match self {
            Self::Tone(tone) => row.verdict.tone == tone,
            Self::Changed => row.is_changed,
            Self::Differs => row.differs,
        }
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Tone(tone) => tone_names(tone),
            Self::Changed => tone_names(Tone::Success),
            Self::Differs => ("differs", "different"),
        }
    }
}

#[component]
pub fn List(StoreProps { store }: &StoreProps) -> Html {
    let chosen = use_state(|| None::<Filter>);
    let scrolled_rows = use_state_eq(|| 0);
    let rows = store.drawn.as_ref().map_or(&[][..], |drawn| &drawn.rows);
    let filter = chosen.filter(|filter| rows.iter().any(|row| filter.keeps(row)));
    let kept: Rc<[usize]> = (0..)
        .zip(rows)
        .filter(|(_, row)| filter.is_none_or(|filter| filter.keeps(row)))
        .map(|(index, _)| index)
        .collect();
    let selected = store.question.resource.min(rows.len().saturating_sub(1));
    let position = kept.iter().position(|index| *index == selected);
    let length = kept.len();
    use_effect_with(position, move |position| {
        if let Some(position) = position {
            ui::scroll_to_row("resources", *position, length);
        }
    });

    let chip = |candidate: Filter| {
        let first = rows.iter().position(|row| candidate.keeps(row))?;
        let (is_on, (icon, word)) = (filter == Some(candidate), candidate.names());
        let chosen = chosen.setter();
        let onclick = store.dispatch.reform(move |_| {
            chosen.set((!is_on).then_some(candidate));
            Action::SelectResource(if is_on { selected } else { first })
        });
        let count = rows.iter().filter(|row| candidate.keeps(row)).count();
        Some(html! {
            <button class="chip" aria-pressed={is_on.to_string()} {onclick}>
                <span class="icon" data-icon={icon} />{ format!("{count} {word}") }
            </button>
        })
    };
    let item = |(place, &index): (usize, &usize)| {
        let row = rows.get(index)?;
        let rest = row.verdict.text.strip_prefix(&row.title).unwrap_or(&row.verdict.text);
        Some(html! {
            <div key={index} id={format!("resource-{index}")} role="option" aria-selected={(index == selected).to_string()}
                aria-posinset={(place + 1).to_string()} aria-setsize={kept.len().to_string()}
                style={format!("--place: {place}")}
                onclick={store.on_click(Action::SelectResource(index))}>
                { tone_icon(row.verdict.tone) }
                <p>
                    <span class="identity">
                        { ui::element("b", "", ui::prose(&row.title)) }
                        { ui::element("span", "tag", row.namespace.as_str()) }
                    </span>
                    { ui::element("span", "rest", ui::prose(rest)) }
                </p>
                if row.differs {
                    { ui::icon("differs", "differs") }
                }
            </div>
        })
    };

    let first = (*scrolled_rows).min(kept.len().saturating_sub(ROWS_IN_VIEW)).saturating_sub(SPARE_ROWS);
    let drawn = first..first + ROWS_IN_VIEW + 2 * SPARE_ROWS;
    let active = position.filter(|position| drawn.contains(position)).map(|_| format!("resource-{selected}"));
    let (scrolled_rows, order) = (scrolled_rows.setter(), kept.clone());
    let onscroll = move |event: Event| {
        let list = event.target_unchecked_into::<Element>();
        let share = f64::from(list.scroll_top()) / f64::from(list.scroll_height());
        scrolled_rows.set((share * length as f64) as usize);
    };
    let onkeydown = ui::listener(&store.dispatch, move |event: KeyboardEvent| {
        let place = ui::item_for_key(&event, ["ArrowUp", "ArrowDown"], position, order.len())?;
        Some(Action::SelectResource(*order.get(place)?))
    });
    html! {
        <div class="resources">
            <div class="tally">
                { ui::element("b", "", ui::count(rows.len(), "resource")) }
                <div class="chips">{ for Filter::ALL.into_iter().filter_map(chip) }</div>
                { all_objects::tools(store) }
            </div>
            <div id="resources" role="listbox" aria-label="Verdicts" tabindex="0" aria-activedescendant={active}
                style={format!("--rows: {length}; --most-rows: {ROWS_IN_VIEW}")} {onscroll} {onkeydown}>
                <div role="presentation">
                    { for kept.iter().enumerate().skip(first).take(drawn.len()).filter_map(item) }
                </div>
            </div>
        </div>
    }
}
