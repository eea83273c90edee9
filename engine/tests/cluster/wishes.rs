//! A result that is edited by hand gives the mutation that makes it, in the dialect at hand.

use mutalab_engine::assist::{WishError, mutation_for};

use super::*;

/// A Scenario for each dialect, from the policies that an empty pane offers.
fn starts() -> Vec<Scenario> {
    let empty = scenario(&[], &pod());
    evaluate(&empty).offers[0].fixes.iter().map(|fix| apply_fix(&empty, fix)).collect()
}

fn granted(start: &Scenario, edit: impl Fn(&mut Value)) -> Result<(Scenario, Value), WishError> {
    let mut wanted = result(start).object;
    edit(&mut wanted);
    Ok((apply_fix(start, &mutation_for(start, 0, &wanted.to_string(), &Options::default())?), wanted))
}

#[test]
fn each_dialect_gets_a_mutation_that_is_safe_for_absent_parents() {
    for mut start in starts() {
        let mut pod = pod();
        pod["spec"]["nodeSelector"] = json!({"os": "linux"});
        start.resources = pod.to_string();
        let (mended, wanted) = granted(&start, |pod| {
            pod["spec"]["nodeSelector"]["example.com/disk"] = "ssd".into();
            pod["spec"]["containers"][0]["env"] = json!([{"name": "MODE", "value": "fast"}]);
        })
        .unwrap();
        assert_eq!(result(&mended).object, wanted);
        assert_eq!(evaluate(&mended).dialects, evaluate(&start).dialects);
        let bare = result(&Scenario { resources: super::pod().to_string(), ..mended });
        assert_eq!(bare.object["spec"]["nodeSelector"], json!({"example.com/disk": "ssd"}));
    }
}

#[test]
fn a_removal_is_written_wherever_the_dialect_can_remove() {
    for mut start in starts() {
        start.resources =
            with(pod(), json!({"spec": with(pod()["spec"].clone(), json!({"hostname": "h"}))})).to_string();
        let removal = granted(&start, |pod| _ = pod["spec"].as_object_mut().unwrap().remove("hostname"));
        match removal {
            Ok((mended, wanted)) => assert_eq!(result(&mended).object, wanted),
            Err(error) => {
                assert!(start.policies.contains("gatekeeper") && matches!(error, WishError::OutOfReach(_)), "{error}")
            }
        }
    }
}

#[test]
fn an_object_that_the_server_would_refuse_gets_the_reason() {
    let start = &starts()[0];
    let error = granted(start, |pod| pod["spec"]["restartPolicy"] = "Sometimes".into()).unwrap_err();
    assert!(error.to_string().contains("restartPolicy"), "{error}");
    assert!(matches!(granted(start, |_| ()), Err(WishError::Unchanged)));
}

#[test]
fn an_edit_of_a_container_creates_none_where_it_is_absent() {
    for mut start in starts() {
        let mut three = pod();
        let others = ["side", "logs"].map(|name| json!({"name": name, "image": name}));
        three["spec"]["containers"].as_array_mut().unwrap().extend(others);
        start.resources = three.to_string();
        let (mended, _) = granted(&start, |pod| {
            pod["spec"]["hostname"] = "h".into();
            pod["spec"]["containers"][1]["workingDir"] = "/side".into();
            pod["spec"]["containers"][2]["workingDir"] = "/logs".into();
        })
        .unwrap();
        let bare = result(&Scenario { resources: pod().to_string(), ..mended.clone() }).object;
        assert_eq!(bare["spec"], with(pod()["spec"].clone(), json!({"hostname": "h"})), "{}", mended.policies);
    }
}

#[test]
fn text_that_looks_like_a_variable_is_written_as_it_is() {
    for start in starts() {
        let (mended, wanted) = granted(&start, |pod| {
            pod["spec"]["containers"][0]["args"] = json!(["--ip=$(POD_IP)"]);
            pod["metadata"]["annotations"] = json!({"template": "{{ .Data.x }} and {{ .Data.y }}"});
        })
        .unwrap();
        assert_eq!(result(&mended).object, wanted);
    }
}
