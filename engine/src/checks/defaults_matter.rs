//! `defaults-matter`: the request has the server's defaults or plugins off, and with them on the
//! policies would do something else.

use serde_json::{Value, json};

use crate::{
    chain::{Admitted, Chain, Settings},
    kube::AdmissionRequest,
    patch,
    report::{Edit, Finding, FindingCode, Fix, Input, Severity},
};

pub fn check(chain: &Chain<'_>, request: &AdmissionRequest, admitted: &Admitted) -> Option<Finding> {
    if request.defaults && request.plugins {
        return None;
    }
    // Of each run only the object is kept, since it may be large.
    let with_defaults = |chain: &Chain<'_>, object| {
        let real = request.with_objects(object, request.old_object.as_ref());
        let on = chain.admit(&AdmissionRequest { defaults: true, plugins: true, ..real }, Settings::default());
        (on.seen != admitted.seen, on.object, on.denial)
    };
    let (sees_more, object, denial) = with_defaults(chain, &request.object);
    if !sees_more {
        return None;
    }
    let effect = match (&admitted.denial, &denial) {
        (Some(_), Some(_)) => return None,
        (Some(_), None) => "admit this request".to_owned(),
        (None, Some(denial)) => format!("deny this request ({})", denial.message),
        (None, None) => {
            // If the policies do not care, it is all the same whether the server's part comes before them or after.
            let (_, after, _) = with_defaults(&Chain { dialects: &[], ..*chain }, &admitted.object);
            let patch = patch::diff(&unordered(after), &unordered(object));
            let place = patch.first()?.path().tokens().map(|token| token.decoded().into_owned());
            let place: Vec<String> = place.filter(|token| token.parse::<usize>().is_err()).collect();
            format!("give another `{}`", place.join("."))
        }
    };
    let message = format!("a cluster fills in defaults before any policy runs, and the policies then {effect}");
    let fix = Fix::new(
        "Turn API defaults on",
        [Edit::Merge { input: Input::Request, fields: json!({"defaults": true, "plugins": true}) }],
    );
    Some(Finding::new(FindingCode::DefaultsMatter, Severity::Warning, message).offering([fix]))
}

/// Whether the server's own items stand before a policy's or after them is of no interest.
fn unordered(mut value: Value) -> Value {
    fn sort(value: &mut Value) {
        match value {
            Value::Array(items) => {
                items.iter_mut().for_each(sort);
                items.sort_by_cached_key(Value::to_string);
            }
            Value::Object(map) => {
                map.values_mut().for_each(sort);
                map.sort_keys();
            }
            _ => {}
        }
    }
    sort(&mut value);
    value
}
