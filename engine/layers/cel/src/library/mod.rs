//! The functions of each environment, one topic to a file. A row in a topic's table is all that the checker, the
//! evaluator, completion and the manual need. `table.rs` describes the rows, and `TOPICS` lists the tables.

mod arguments;
mod authorizer;
mod catalogue;
mod conversions;
mod format;
mod ip;
mod kyverno;
mod list_tools;
mod lists;
mod named_formats;
mod operators;
mod optionals;
mod quantity;
mod regex;
mod semver;
mod strings;
mod table;
mod time;
mod url;
mod zones;

use std::{collections::HashMap, sync::LazyLock};

pub use arguments::Arguments;
pub use catalogue::{Signature, function_reference, signatures};
pub use format::clauses as format_clauses;
pub use kyverno::{SERVICES, service};
pub use list_tools::sorted_by;
use table::Topic;
pub use table::{Offered, Overload};

const TOPICS: &[Topic] = &[
    operators::OPERATORS,
    conversions::CONVERSIONS,
    optionals::OPTIONALS,
    lists::LISTS,
    lists::SETS,
    list_tools::LIST_TOOLS,
    lists::INCLUDES,
    strings::STRINGS,
    format::FORMAT,
    regex::REGEX,
    time::TIME,
    strings::JSON_PATCH,
    quantity::QUANTITY,
    url::URL,
    ip::IP,
    ip::CIDR,
    semver::SEMVER,
    named_formats::NAMED_FORMATS,
    authorizer::AUTHORIZER,
    optionals::LENIENT_OR_VALUE,
    regex::REPLACING,
    kyverno::math::MATH,
    kyverno::encodings::ENCODINGS,
    kyverno::resource::RESOURCE,
    kyverno::resource::NAMESPACED_RESOURCE,
    kyverno::http::HTTP,
    kyverno::image::IMAGE,
    kyverno::utilities::GLOBAL_CONTEXT,
    kyverno::utilities::UTILITIES,
];

static BY_NAME: LazyLock<HashMap<&str, Vec<Overload>>> = LazyLock::new(|| {
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for overload in TOPICS.iter().flat_map(Topic::overloads) {
        by_name.entry(overload.name).or_default().push(overload);
    }
    by_name
});

/// The overloads of a name in all environments, in the order of the tables.
pub fn overloads(name: &str) -> &'static [Overload] {
    BY_NAME.get(name).map_or(&[], Vec::as_slice)
}
