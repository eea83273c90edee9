//! The type that a whole expression must have. A cluster does not accept `dyn` in place of that type.

use crate::{
    error::Refusal,
    program::Expected,
    syntax::{Node, Syntax},
    types::{Kind, Type},
};

pub fn require(expected: Expected, found: &Type, root: &Node, source: &str) -> Result<(), Refusal> {
    let wanted = Type::parse(match expected {
        Expected::Anything => return Ok(()),
        Expected::StringOrNull if found.kind == Kind::Null => return Ok(()),
        Expected::String | Expected::StringOrNull => "string",
        Expected::Bool => "bool",
        Expected::Object => "@Object",
        Expected::JsonPatches => "list(@JSONPatch)",
        Expected::Resource => "map(string, any)",
    });
    if *found == wanted {
        return Ok(());
    }
    let range = &root.range;
    let written = source.get(range.clone()).unwrap_or_default();
    let refusal = |advice: &str| {
        Refusal::new(range, format!("this expression must be of type `{wanted}`, but it is `{found}`{advice}"))
    };
    let is_empty_list = matches!(&root.syntax, Syntax::List(items) if items.is_empty());
    Err(match expected {
        Expected::Bool if found.is_dynamic() => refusal("; compare it with `true`").offering(
            "Compare it with `true`",
            range,
            format!("({written}) == true"),
        ),
        Expected::String | Expected::StringOrNull if found.is_dynamic() => {
            refusal("; wrap it in `string()`").offering("Wrap it in `string()`", range, format!("string({written})"))
        }
        Expected::JsonPatches if is_empty_list => refusal(
            "; a bare `[]` has no item type, so remove this mutation, or write `condition ? [JSONPatch{…}] : []`",
        )
        .offering("Give the empty list a type", range, "[JSONPatch{}].filter(patch, false)".to_owned()),
        Expected::JsonPatches if *found == wanted.parameter(0) => {
            refusal("; put it in a list").offering("Put it in a list", range, format!("[{written}]"))
        }
        Expected::JsonPatches if found.parameter(0).kind == Kind::Null => {
            refusal("; in `condition ? JSONPatch{…} : null`, the `JSONPatch` must come first")
        }
        Expected::JsonPatches if found.parameter(0).kind == Kind::List => {
            refusal("; join the lists with `+`, or make one patch for each item")
        }
        Expected::JsonPatches => {
            refusal("; write each operation as `JSONPatch{op: …, path: …}`, with no `dyn()` around it")
        }
        Expected::Object => refusal("; write `Object{…}` at the top, and `Object{}` in a branch that changes nothing"),
        Expected::Resource => refusal("; give the result of `resource.Get` or `resource.List` as it is"),
        _ => refusal(""),
    })
}
