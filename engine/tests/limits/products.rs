//! Work that is the product of two sizes draws on the fuel.

use mutalab_admission::{Dispatcher, Extent, NotInvoked, Order, Recorder, Run, Trigger};
use mutalab_engine::{
    compile,
    report::{Diagnostics, Severity},
};
use mutalab_inputs::read_manifests;
use mutalab_kube::Outside;
use mutalab_model::fuel::Fuel;

use super::*;

const TEXT: &str = "request.object.metadata.annotations.text";

/// How many limits are met with only a little of the fuel left, which keeps these tests quick.
fn limits_met_on_little_fuel(scenario: &Scenario) -> usize {
    let (world, mut diagnostics) = (World::read(scenario), Diagnostics::new(Input::Policies));
    let documents = read_manifests(&scenario.policies, &mut diagnostics);
    let dialects = compile(&documents, &world.cluster, &mut diagnostics);
    assert!(diagnostics.list().iter().all(|it| it.severity != Severity::Error), "{:?}", diagnostics.list());

    let outside = Outside::within(Fuel::default(), &world.cluster, &world.mocks);
    assert!(outside.fuel.affords(limits::FUEL - (2 << 20)));
    let mut object = world.requests[0].object.clone();
    let mut run = Run::new(&world.requests[0], &outside, Recorder::off(), Order::Written);
    run.extent = Extent::of(&object);
    let policies = &dialects[0].policies;
    policies.native().into_iter().for_each(|native| _ = native.admit(&mut object, &mut RunsAll, &mut run));
    policies.webhooks().into_iter().for_each(|webhook| _ = webhook.call(&mut object, &mut run));
    policies.mutate_existing(
        Trigger { object: &object, validated: &object, is_admitted: true, is_reported: true },
        &mut run,
    );
    run.facts.gaps.iter().filter(|(code, ..)| *code == DiagnosticCode::Limit).count()
}

struct RunsAll;

impl Dispatcher for RunsAll {
    fn invokes(&mut self, _: usize, _: bool) -> Result<(), NotInvoked> {
        Ok(())
    }

    fn take_in(&mut self, _: &mut Value, _: &mut Run<'_>) {}
}

type OfSize = fn(usize) -> Scenario;

/// The work of each Scenario grows with the square of its argument.
const PRODUCTS: &[(&str, OfSize)] = &[
    ("merges by containers", |n| under(texts(n, |name| classic(name, json!({}))), pod(n, ""))),
    ("loops in loops", |n| under(mutating(looping(n, looping(n, json!({"patchesJson6902": "[]"})))), pod(1, ""))),
    ("two sets", |n| under(condition(each(3 * n, Value::from), "AllIn", each(3 * n, Value::from)), pod(1, ""))),
    ("`?` in a condition", |n| under(condition("a".repeat(n * n).into(), "Equals", questions(n)), pod(1, ""))),
    ("`?` in `match`", |n| {
        let resources = json!({"kinds": ["Pod"], "annotations": {"text": questions(n)}});
        under(classic("p", json!({"match": {"resources": resources}})), pod(1, &"a".repeat(n * n)))
    }),
    ("`?` in an anchor", |n| {
        let patch = json!({"metadata": {"annotations": {"(text)": questions(n), "a": "b"}}});
        under(mutating(json!({"patchStrategicMerge": patch})), pod(1, &"a".repeat(n * n)))
    }),
    ("anchors by containers", |n| {
        let patch = json!({"spec": {"containers": each(n, |name| json!({"(name)": name, "tty": true}))}});
        under(mutating(json!({"patchStrategicMerge": patch})), pod(n, ""))
    }),
    ("removals from the front", |n| {
        let patch = each(5 * n, |_| json!({"op": "remove", "path": "/spec/containers/0"}));
        under(mutating(json!({"patchesJson6902": patch.to_string()})), pod(5 * n, ""))
    }),
    ("a regex that reads on", |n| {
        let value = format!("x{{{{ regex_replace_all('a*b|a', {TEXT}, '') }}}}");
        under(mutating(label(&value)), pod(1, &"a".repeat(5 * n)))
    }),
    ("a random text", |n| {
        under(mutating(label(&format!("x{{{{ random('\\pL{{{}}}\\pL*') }}}}", n / 2).repeat(n / 100 + 1))), pod(1, ""))
    }),
    ("listings by objects", |n| {
        let context =
            json!([{"name": "all", "apiCall": {"urlPath": "/api/v1/configmaps", "jmesPath": "items[0].kind"}}]);
        let body = json!({"context": context, "patchStrategicMerge": {"spec": {"a": "{{ all }}"}}});
        under(mutating(looping(n, body)), config_maps(n))
    }),
    ("policies by targets", |n| {
        let mut mutate = label("a");
        mutate["targets"] = json!([{"apiVersion": "v1", "kind": "ConfigMap"}]);
        under(texts(n, |name| classic(name, json!({"mutate": mutate}))), config_maps(n))
    }),
    ("a pinned variable in a loop", |n| {
        let body = json!({"context": [{"name": "a", "variable": {"value": 1}}], "patchesJson6902": "[]"});
        let mocks = Section::Text(json!({"variables": {"a": vec![1; n]}}).to_string());
        Scenario { mocks, ..under(mutating(looping(n, body)), pod(1, "")) }
    }),
    ("selectors by the labels of a Namespace", |n| {
        let labels: Value = (0..n).map(|number| (format!("n{number}"), "a")).collect();
        let namespace =
            json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "default", "labels": labels}});
        let resources = json!({"kinds": ["Pod"], "namespaceSelector": {"matchLabels": {"a": "b"}}});
        let policies = texts(n, |name| classic(name, json!({"match": {"resources": resources}})));
        Scenario { cluster: namespace.to_string(), ..under(policies, pod(1, "")) }
    }),
    ("CEL policies by containers", |n| under(texts(n, |name| kyverno_cel(name, "1")), pod(n, ""))),
    ("CEL policies by their loops", |n| {
        under(texts(n, |name| kyverno_cel(name, &format!("lists.range({n}).all(a, a >= 0)"))), pod(1, ""))
    }),
    ("a regex that reads on, in CEL", |n| {
        under(kyverno_cel("p", "size(object.metadata.annotations.text.findAll('a*b|a'))"), pod(1, &"a".repeat(5 * n)))
    }),
    ("bindings by params", |n| under(kubernetes_with_params(n), config_maps(n))),
    ("mutators by containers", |n| under(texts(n, |name| assign(name, "a")), pod(n, ""))),
    ("a set by containers", |n| {
        let parameters = json!({"operation": "prune", "values": {"fromList": each(n, Value::from)}});
        under(mutator("ModifySet", "a", "spec.containers[name: *].args", parameters), pod(n, ""))
    }),
];

fn questions(count: usize) -> Value {
    format!("*{}b*", "a?".repeat(count)).into()
}

#[test]
fn work_that_multiplies_is_paid_for_and_reported_once() {
    for (name, scenario) in PRODUCTS {
        let met = [3, 250].map(|size| limits_met_on_little_fuel(&scenario(size)));
        assert_eq!(met, [0, 1], "{name}");
    }
}
