//! Seeded property tests of YAML, patches and links.
#![cfg(test)]

use mutalab_engine::{Scenario, link};
use mutalab_model::fuel::Fuel;
use mutalab_patch::{
    diff,
    json::{Operation, Options, apply, replay},
};
use mutalab_yaml::{load_value, to_inline, to_yaml};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

fn values(text: &'static str) -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        (0..4).prop_map(Value::from),
        text.prop_map(Value::from)
    ];
    scalar.prop_recursive(4, 40, 6, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..6).prop_map(Value::from),
            prop::collection::vec((text, inner), 0..4).prop_map(|entries| entries.into_iter().collect()),
        ]
    })
}

const AWKWARD: &str =
    "(yes|No|on|y|~|null|0644|089|1_000|0X1F|1e3|\\.inf|<<|---|é|[ \n\t\r:#'\"{}*&!|>a0.+_-]|\u{85}|\u{2028}){0,4}";
const FEW: &str = "name|a|b/~";

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn yaml_reads_back_the_same(inner in values(AWKWARD)) {
        let value = json!({"k": inner});
        prop_assert_eq!(&load_value(&to_yaml(&value)).unwrap(), &value);
        prop_assert_eq!(&load_value(&format!("k: {}", to_inline(&value["k"]))).unwrap(), &value);
    }

    #[test]
    fn a_diff_patches_one_value_into_the_other(before in values(FEW), after in values(FEW)) {
        let patch = diff(&before, &after);
        let (mut ours, mut reference) = (before.clone(), before);
        replay(&mut ours, &patch).unwrap();
        json_patch::patch(&mut reference, &patch).unwrap();
        prop_assert_eq!((&ours, &reference), (&after, &after));
    }

    #[test]
    fn a_shuffled_list_is_only_moved(after in Just((0..8).collect::<Vec<i32>>()).prop_shuffle()) {
        let (mut list, after) = (json!([0, 1, 2, 3, 4, 5, 6, 7]), json!(after));
        let patch = diff(&list, &after);
        prop_assert!(patch.iter().all(|operation| matches!(operation, json_patch::PatchOperation::Move(_))));
        json_patch::patch(&mut list, &patch).unwrap();
        prop_assert_eq!(list, after);
    }

    #[test]
    fn the_effects_of_a_patch_replay_it(
        before in values(FEW),
        op in "add|remove|replace|move|copy",
        path in "(/(a|name|0|2|-1|-)){1,3}",
        from in "(/(a|name|0|-1)){1,2}",
    ) {
        for options in [Options::KYVERNO, Options::KUBERNETES] {
            let (mut patched, mut reference) = (before.clone(), before.clone());
            let operation = Operation { op: op.clone(), path: path.clone(), from: from.clone(), value: json!("new") };
            if let Ok(effects) = apply(&mut patched, [operation], options, &Fuel::default()) {
                json_patch::patch(&mut reference, &effects).unwrap();
                prop_assert_eq!(patched, reference);
            }
        }
    }

    #[test]
    fn a_link_holds_its_scenario(policies in ".*", title in ".*") {
        let scenario = Scenario { policies, title, ..Scenario::default() };
        prop_assert_eq!(link::decode_v1(&link::encode_v1(&scenario)).unwrap(), scenario);
    }
}

#[test]
fn an_item_put_in_front_is_one_add() {
    let (a, b) = (json!({"name": "a"}), json!({"name": "b", "tty": true}));
    let patch = diff(&json!([a, {"name": "b"}]), &json!([{"name": "new"}, a, b]));
    let expected =
        json!([{"op": "add", "path": "/0", "value": {"name": "new"}}, {"op": "add", "path": "/2/tty", "value": true}]);
    assert_eq!(json!(patch), expected);
}
