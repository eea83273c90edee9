//! Values of sub-expressions, and reasons.

use mutalab_engine::{
    evaluate,
    report::{Observed, walk_steps},
};

use super::*;

fn observed(scenario: &Scenario, text: &str) -> Option<Observed> {
    let mut all = Vec::new();
    walk_steps(&evaluate(scenario).results[0].steps, &mut |path| all.extend(path.last().unwrap().values.clone()));
    all.into_iter().find(|it| text_at(scenario, it.span) == text)
}

#[test]
fn each_sub_expression_that_ran_has_its_value() {
    let variables = "  variables: [{name: team, expression: 'object.metadata.?labels.team'}]\n";
    let expression = "true ? object.spec.containers.map(c, c.name + variables.team.orValue('')) : [request.name]";
    let scenario = kubernetes(&format!("{variables}{}", writing(expression)));
    let value = |text| observed(&scenario, text).map(|it| it.value);
    assert_eq!(value("object.metadata.?labels").unwrap(), r#"optional.of({"team": "blue"})"#);
    assert_eq!(value("c.name").unwrap(), "\"app\"\n\"proxy\"");
    assert_eq!(value(expression).unwrap(), r#"["appblue", "proxyblue"]"#);
    assert_eq!(value("request.name"), None);
}

#[test]
fn many_or_long_values_are_cut_but_an_error_is_kept() {
    let scenario = kyverno(&writing("lists.range(1000).exists(n, 1 / (n - 500) == 7) || true"));
    let division = observed(&scenario, "1 / (n - 500)").unwrap();
    assert_eq!((division.value.as_str(), division.failed), ("0\n0\n0\ndivision by zero\n… and 996 more", true));
    let range = observed(&scenario, "lists.range(1000)").unwrap().value;
    assert!(range.starts_with("[0, 1, 2") && range.ends_with('…') && range.len() < 300);
}

#[test]
fn a_random_value_is_marked() {
    let scenario = kyverno(&writing("object.kind + random()"));
    let is_random = |text| observed(&scenario, text).unwrap().random;
    assert_eq!(["object.kind", "random()", "object.kind + random()"].map(is_random), [false, true, true]);
}

#[test]
fn a_false_condition_names_the_part_that_decided_it_and_its_values() {
    for (condition, clause) in [
        (
            "object.kind == 'Pod' && request.namespace == 'prod'",
            "`request.namespace == 'prod'` is false: `request.namespace` is `\"dev\"`",
        ),
        ("has(object.spec.affinity)", "`object.spec` has no `affinity`"),
        ("!has(object.metadata.labels.team)", "`object.metadata.labels.team` is `\"blue\"`"),
        ("!('team' in object.metadata.labels)", "`object.metadata.labels` is `{\"team\": \"blue\"}`"),
        ("request.name == 'a' || object.kind == 'b'", "`request.name` is `\"web\"`, and `object.kind` is `\"Pod\"`"),
    ] {
        let conditions = format!("  matchConditions: [{{name: only, expression: \"{condition}\"}}]\n");
        let verdict = evaluate(&kubernetes(&(conditions + &writing("1")))).results.remove(0).verdict.text;
        assert!(verdict.contains(clause), "{verdict}");
    }
}
