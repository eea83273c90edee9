//! Errors point at their sub-expression, say what to do, and offer fixes that work.

use mutalab_engine::{
    assist::apply_fix,
    evaluate,
    report::{DiagnosticCode, Severity, walk_steps},
};
use serde_json::json;

use super::*;

fn failure(scenario: &Scenario) -> (String, String) {
    let mut found = None;
    walk_steps(&evaluate(scenario).results[0].steps, &mut |path| {
        let step = path.last().unwrap();
        if let (None, Some(cause), Some(reason)) = (&found, step.cause, &step.reason) {
            found = Some((text_at(scenario, cause), reason.clone()));
        }
    });
    found.unwrap()
}

#[test]
fn a_refusal_marks_the_whole_sub_expression_and_says_why() {
    for (expression, marked, said) in [
        ("(1 + 2) * 'é' + 3", "(1 + 2) * 'é'", "`*` does not apply to `int` and `string`"),
        ("'é' + -1.5", "'é' + -1.5", "convert the other with `string()`"),
        ("1 + 1.5", "1 + 1.5", "`int()` or `double()`"),
        ("[')', /* */ 1]", "/", "syntax error at `/`"),
        ("['a', object.spec[')'].name]", "object.spec[')'].name", "the first is `string` and"),
        ("[1, Object.a.b{c: (2)}]", "Object.a.b{c: (2)}", "the items of a list must have one type"),
        ("[1, .object.?a]", ".object.?a", "is `optional(dyn)`"),
        ("size(1, r'\\')", "size(1, r'\\')", "there is `size(X) -> int"),
        ("true ? 'a' : null", "true ? 'a' : null", "they are `string` and `null`"),
        ("request.uid", "uid", "`request` has no field `uid`"),
        ("objet.spec", "objet", "did you mean `object`?"),
        ("'a'.lowerASCII()", "lowerASCII", "did you mean `lowerAscii`?"),
        ("base64.encode(b'a')", "base64.encode", "one of Kyverno's functions"),
        ("regex.replace('a', 'a', 'b')", "regex.replace", "one of Kyverno's functions"),
        ("params.x", "params", "no `paramKind`"),
        ("[1].all(x)", "all", "is written `items.all(x, condition)`"),
        ("object.?spec.map(x, x)", "object.?spec", "`.orValue([])`"),
        ("has(object['a'])", "object['a']", "`has()` takes a field"),
        ("object.in", "in", "is a keyword"),
        ("[1].map(if, 1)", "if", "reserved word"),
        ("object recursion", "recursion", "syntax error at `recursion`"),
        ("9223372036854775808", "9223372036854775808", "invalid int literal"),
        ("18446744073709551616u", "18446744073709551616u", "invalid uint literal"),
        ("1e999", "1e999", "invalid double literal"),
        (r"'\ud800'", r"'\ud800'", "invalid string literal"),
        (r"b'\u00e9'", r"b'\u00e9'", "invalid bytes literal"),
        ("true and false", "and", "write `&&`"),
        ("object.a = 1", "=", "write `==`"),
        ("duration('1d')", "duration('1d')", "the units are"),
        ("'a'.matches('(')", "'('", "not a valid regular expression"),
        ("'%d'.format(['a'])", "'a'", "`%d` cannot print"),
    ] {
        let scenario = kubernetes(&writing(expression));
        let refusal = only_diagnostic(&scenario);
        assert_eq!((refusal.code, text_at(&scenario, refusal.span).as_str()), (DiagnosticCode::Invalid, marked));
        assert!(refusal.message.contains(said), "{expression}: {}", refusal.message);
    }
}

#[test]
fn a_suggestion_replaces_exactly_the_misspelt_name() {
    for (expression, meant, mended) in [
        ("json.unmarshl('1')", "json.unmarshal", Some("json.unmarshal('1')")),
        ("http.Gett('a')", "http.Get", Some("http.Get('a')")),
        ("request.`nam`", "name", Some("request.`name`")),
        ("strings . quot('a')", "strings.quote", None),
    ] {
        let scenario = kyverno(&writing(expression));
        let refusal = only_diagnostic(&scenario);
        assert!(refusal.message.contains(&format!("did you mean `{meant}`?")), "{}", refusal.message);
        let fixed = refusal.fixes.first().map(|fix| apply_fix(&scenario, fix).policies);
        assert_eq!(fixed, mended.map(|mended| kyverno(&writing(mended)).policies));
    }
}

#[test]
fn an_unclosed_bracket_is_marked_where_it_opens() {
    let scenario = kubernetes(&block("[JSONPatch{op: 'add'}"));
    let refusal = only_diagnostic(&scenario);
    assert_eq!((text_at(&scenario, refusal.span), refusal.message), ("[".into(), "this `[` is never closed".into()));
}

#[test]
fn errors_are_found_in_every_style_of_scalar() {
    let styles = [
        "|\n        // é (\n        [JSONPatch{op: \"add\",\n          path: \"/é\", value: FAULT}]",
        ">-\n        [JSONPatch{op: \"add\",\n\n        path: \"/é\",\n        value: FAULT}]",
        "\"[JSONPatch{op: \\\"add\\\",\\n path: \\\"/\\u00e9\\\",\n        value: FAULT}]\"",
        "'[JSONPatch{op: ''add'', path: ''/é'', value: FAULT}]'",
    ];
    for style in styles {
        let refused = kubernetes(&mutation(&style.replace("FAULT", "1 + (2 * 1.5)")));
        assert_eq!(text_at(&refused, only_diagnostic(&refused).span), "2 * 1.5");
        let failing = kubernetes(&mutation(&style.replace("FAULT", "1 + object.spec.missing.deeper")));
        assert_eq!(failure(&failing).0, "object.spec.missing");
    }
}

#[test]
fn a_failure_says_what_was_there() {
    for (expression, marked, said) in [
        ("object.spec.containers[2].name", "object.spec.containers[2]", "the size of `object.spec.containers` is 2"),
        ("oldObject.spec", "oldObject.spec", "because `oldObject` is null"),
        ("object.metadata.name + 1", "object.metadata.name + 1", "the string `\"web\"` and the int `1`"),
        ("object.metadata.name ? 1 : 2", "object.metadata.name", "expected a bool"),
        ("object.spec.containers.map(c, c.args)", "c.args", "no such key: `args` in `c`"),
    ] {
        let (cause, reason) = failure(&kubernetes(&writing(expression)));
        assert_eq!(cause, marked);
        assert!(reason.contains(said), "{reason}");
    }
}

#[test]
fn a_failure_in_a_variable_is_marked_in_the_variable() {
    let variables = "  variables: [{name: a, expression: 'object.spec.nope'}]\n";
    assert_eq!(failure(&kubernetes(&format!("{variables}{}", writing("variables.a")))).0, "object.spec.nope");
}

#[test]
fn a_fix_makes_the_policy_work() {
    for (scenario, value) in [
        (
            kubernetes(&writing("{'a': 1, 'b': object.metadata.name, 'c': [true]}")),
            json!({"a": 1, "b": "web", "c": [true]}),
        ),
        (kubernetes(&writing("[1, ?optional.of('a')]")), json!([1, "a"])),
        (kubernetes(&writing("[?object.metadata.labels[?'team']]")), json!(["blue"])),
        (kubernetes(&writing("objet.kind")), json!("Pod")),
        (kubernetes(&writing("request.Operation")), json!("CREATE")),
        (kubernetes(&writing("true or false")), json!(true)),
        (kubernetes(&block("JSONPatch{op: 'add', path: '/result', value: 1}")), json!(1)),
        (kubernetes(&mutation(r#""[JSONPatch{op: \"add\", path: \"/result\", value: [1, \"a\"]}]""#)), json!([1, "a"])),
        (kyverno(&writing("resource.List('v1', 'pods', 'dev').items.map(it, it)")), json!([])),
        (kyverno(&format!("  matchConditions: [{{name: a, expression: dyn(true)}}]\n{}", writing("1"))), json!(1)),
    ] {
        let fixed = apply_fix(&scenario, &only_diagnostic(&scenario).fixes[0]);
        assert_eq!(written(&evaluate(&fixed)), &value, "{}", fixed.policies);
    }
}

#[test]
fn a_bare_empty_list_is_explained_and_can_be_given_a_type() {
    let scenario = kubernetes(&mutation("'[]'"));
    let refusal = only_diagnostic(&scenario);
    assert!(refusal.message.contains("condition ? [JSONPatch{…}] : []"), "{}", refusal.message);
    assert!(!evaluate(&apply_fix(&scenario, &refusal.fixes[0])).has_errors());
}

#[test]
fn a_later_function_is_refused_at_its_name_by_an_older_kubernetes() {
    for (expression, name) in [("[2, 1].sort()", "sort"), ("[2, 1].sortBy(n, n)", "sortBy")] {
        let scenario = kubernetes(&writing(expression));
        assert_eq!(written(&evaluate(&scenario)), &json!([1, 2]));
        let older = Scenario { setup: Section::Text("kubernetes: 1.34".into()), ..scenario };
        let report = evaluate(&older);
        let error = report.diagnostics.iter().find(|it| it.severity == Severity::Error).unwrap();
        assert_eq!(text_at(&older, error.span), name);
        assert_eq!(evaluate(&kyverno(&writing(expression))).diagnostics, []);
    }
}

#[test]
fn what_is_not_simulated_makes_the_result_incomplete() {
    for expression in [
        "authorizer.group('').resource('pods').check('get').allowed()",
        "object.nope || authorizer.path('/').check('get').allowed()",
        "timestamp('1990-01-01T00:00:00Z').getHours('America/New_York')",
        "lists.range(20).sortBy(n, n % 2)",
        "google.protobuf.Int64Value{value: 1}",
        "size({[1]: 2})",
    ] {
        let report = evaluate(&kubernetes(&writing(expression)));
        assert!(incomplete(&report).is_some_and(|it| it.message.contains("not simulated")), "{expression}");
    }
    assert_eq!(
        incomplete(&evaluate(&kubernetes(&writing("authorizer.path('/').check('get').allowed() || true")))),
        None
    );
}
