//! No expression panics the engine, or takes time or memory without bound.

use mutalab_engine::{evaluate, report::DiagnosticCode};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::*;

fn assert_past_limit(fields: &str, said: &str) {
    let diagnostics = evaluate(&kyverno(fields)).diagnostics;
    let is_it = |it: &Diagnostic| it.code == DiagnosticCode::Limit && it.message.contains(said);
    assert!(diagnostics.iter().any(is_it), "{said}: {diagnostics:?}");
}

#[test]
fn long_and_deep_expressions_are_refused() {
    assert_past_limit(&writing(&format!("'{}'", "a".repeat(100_000))), "longer than");
    assert_past_limit(&writing(&format!("[{}1]", "1,".repeat(15_000))), "tokens");
    for (before, after) in
        [("(", ")"), ("[", "]"), ("1 + ", ""), ("true ? 1 : ", ""), ("", ".a"), ("", "[0]"), ("", ".f()")]
    {
        assert_past_limit(&writing(&format!("{}object{}", before.repeat(2000), after.repeat(2000))), "levels deep");
    }
}

#[test]
fn expressions_just_within_the_limits_run() {
    assert_eq!(written(&evaluate(&kyverno(&writing(&format!("0{}", " + 1".repeat(90)))))), 90);
    assert_eq!(written(&evaluate(&kyverno(&writing(&format!("{}7", "false ? 1 : ".repeat(90)))))), 7);
    assert_eq!(written(&evaluate(&kyverno(&writing(&format!("{}true", "false || ".repeat(500)))))), true);
}

#[test]
fn values_and_types_that_double_are_stopped() {
    let doubled = |start: &str, step: &str| writing(&format!("[{start}]{}", format!(".map(x, {step})").repeat(60)));
    assert_past_limit(&doubled("1", "{x: x}"), "parts");
    assert_past_limit(&doubled("dyn(1)", "dyn([x, x])"), "builds or walks");
    assert_past_limit(&doubled("[1]", "x + x"), "builds or walks");
    assert_past_limit(&doubled("dyn(1)", "dyn([[[x]]])"), "nest more than");
    let wide = "cel.bind(a, lists.range(20000).map(n, 'ab').join(), a.replace('', a))";
    assert_past_limit(&writing(wide), "builds or walks");
}

#[test]
fn a_long_chain_of_variables_is_stopped() {
    let links: String =
        (1..400).map(|n| format!("  - {{name: v{n}, expression: variables.v{} + 1}}\n", n - 1)).collect();
    let variables = format!("  variables:\n  - {{name: v0, expression: '0'}}\n{links}");
    assert_eq!(written(&evaluate(&kyverno(&format!("{variables}{}", writing("variables.v100"))))), 100);
    assert_past_limit(&format!("{variables}{}", writing("variables.v399")), "levels deep");
}

/// Calls of every function and operator on awkward values. `dyn` gets them past the checker.
fn expressions() -> impl Strategy<Value = String> {
    const VALUES: &str = r"0;1;-1;2;9223372036854775807;-9223372036854775808;18446744073709551615u;0u;0.5;1e308;0.0/0.0;true;null;
        '';'é😀';'a,b';'%s%.2e%';'(a)|\\1';'1Gi';'::1/1';'+32767:32767';'Europe/Paris';'http://[é]:/%';'v1';b'\xff';[];[1,2];['a'];[[1],[]];{};{'a':1};{1:2};
        object;object.spec.containers;optional.none();optional.of(1);duration('-2562047h47m16.854775808s');duration('1s');
        timestamp('9999-12-31T23:59:59Z');timestamp('0001-01-01T00:00:00Z');quantity('9E');cidr('::/0');ip('::1');url('/é');
        semver('1.0.0');image('nginx');format.dns1123LabelPrefix();Object.a{b:[1]};JSONPatch{};int;request";
    const FORMS: &str = "A + B;A - B;A * B;A / B;A % B;-A;!A;A < B;A == B;A in B;A[B];A[?B];A.a;A.?a;has(A.a);A ? B : C;A && B;[A, B];\
        {A: B};A.map(x, B);A.all(x, y, B);A.sortBy(x, x);A.transformMapEntry(k, v, B);A.optMap(x, x);math.least(A, B);Object{?a: A}.a";
    let mut forms: Vec<String> = FORMS.split(';').map(str::to_owned).collect();
    for it in mutalab_cel::signatures(mutalab_cel::Environment::Kyverno) {
        let parameters = it.text.split_once(&format!("{}(", it.name)).unwrap().1.split(") ->").next().unwrap();
        let count = parameters.replace("string, string)", ")").split(',').filter(|it| !it.is_empty()).count();
        let (receiver, arguments) =
            if it.is_method { ("A.", ["B", "C", "A", "B"]) } else { ("", ["A", "B", "C", "A"]) };
        forms.push(format!("{receiver}{}({})", it.name, arguments[..count.min(4)].join(", ")));
    }
    let values = select(VALUES.split(';').map(|it| it.trim().to_owned()).collect::<Vec<_>>());
    values.prop_recursive(2, 8, 3, move |inner| {
        (select(forms.clone()), [inner.clone(), inner.clone(), inner]).prop_map(|(form, operands)| {
            let is_operand = |word: &str| ["A", "B", "C"].iter().position(|name| *name == word);
            let parts = form.split_inclusive(|it: char| !it.is_alphanumeric()).map(|part| {
                let word = part.trim_end_matches(|it: char| !it.is_alphanumeric());
                is_operand(word).map_or(part.to_owned(), |at| part.replacen(word, &format!("dyn({})", operands[at]), 1))
            });
            parts.collect()
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_call_panics(expression in expressions()) {
        prop_assert_eq!(evaluate(&kyverno(&writing(&expression))).results.len(), 1);
    }

    #[test]
    fn no_damaged_expression_panics(expression in expressions(), at in any::<prop::sample::Index>(), junk in "[-()\\[\\]{}'\"`\\\\.?:,!é /r]{0,3}") {
        let mut characters: Vec<char> = expression.chars().collect();
        let at = at.index(characters.len());
        characters.splice(at..=at, junk.chars());
        let report = evaluate(&kubernetes(&writing(&String::from_iter(characters))));
        prop_assert!(report.diagnostics.iter().all(|it| it.span.line >= 15), "{:?}", report.diagnostics);
    }
}
