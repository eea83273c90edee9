//! Times one dialect's policies on one resource, compiled once, with the trace off.
//!
//! `assign POLICY RESOURCE COUNT` takes two JSON texts, and prints `{"nanoseconds": …, "object": …}`.
//! It mutates `COUNT` copies of the resource in place; making the copies is not timed.

use std::{env, error::Error, hint::black_box, time::Instant};

use mutalab_admission::{Order, Recorder, Run};
use mutalab_engine::{
    Scenario, compile,
    report::{Diagnostics, Input},
    scenario::Section,
};
use mutalab_inputs::{World, read_manifests};
use mutalab_kube::Outside;
use serde_json::json;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [policy, resources, count]: [String; 3] = arguments.try_into().map_err(|_| "expected POLICY RESOURCE COUNT")?;
    let world = World::read(&Scenario {
        resources,
        setup: Section::Text("engineOnly: true".to_owned()),
        ..Scenario::default()
    });
    let mut diagnostics = Diagnostics::new(Input::Policies);
    let dialects = compile(&read_manifests(&policy, &mut diagnostics), &world.cluster, &mut diagnostics);
    let (compiled, request) = dialects.first().zip(world.requests.first()).ok_or("no policy, or no resource")?;
    let webhook = compiled.policies.webhooks().pop().ok_or("the policy has no webhook")?;
    let mut copies = vec![request.object.clone(); count.parse()?];

    let start = Instant::now();
    for object in &mut copies {
        let outside = Outside::new(&world.cluster, &world.mocks);
        let mut run = Run::new(request, &outside, Recorder::off(), Order::Written);
        webhook.call(black_box(object), &mut run).map_err(|denial| denial.message)?;
    }
    println!("{}", json!({"nanoseconds": start.elapsed().as_nanos() as u64, "object": copies.first()}));
    Ok(())
}
