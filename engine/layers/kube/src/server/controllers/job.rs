//! Follows `pkg/controller/job`, `pkg/controller/cronjob` and `pkg/registry/batch/job/strategy.go` of Kubernetes 1.34.

use serde_json::{Value, json};

use super::{UID, annotate, copy_metadata, final_name, label, owned_by};
use crate::{
    Manifest,
    server::fields::{ReadFields, WriteFields},
};

/// A CronJob names its Job after the minute of its run. This one stands for any, in both spellings.
const SCHEDULED: (&str, &str) = ("29000000", "2025-02-19T21:20:00Z");
const INDEX: &str = "batch.kubernetes.io/job-completion-index";
const INDEX_VARIABLE: &str = "JOB_COMPLETION_INDEX";

pub fn of_cron_job(cron_job: &Value) -> Value {
    let template = cron_job.part("spec").part("jobTemplate");
    let mut job = owned_by(cron_job, "batch/v1", "Job", ("name", format!("{}-{}", final_name(cron_job), SCHEDULED.0)));
    copy_metadata(template, &["labels", "annotations"], &mut job);
    annotate(&mut job, "batch.kubernetes.io/cronjob-scheduled-timestamp", SCHEDULED.1);
    job.set(&["spec"], template.part("spec").clone());
    job
}

/// The server gives a new Job a selector that only its own Pods meet, unless the Job brings its own.
pub fn generate_selector(job: &mut Value) {
    if job.part("spec").is("manualSelector") {
        return;
    }
    let name = final_name(job);
    for prefix in ["", "batch.kubernetes.io/"] {
        for (key, value) in [("job-name", name.as_str()), ("controller-uid", UID)] {
            job.fill(&["spec", "template", "metadata", "labels", &format!("{prefix}{key}")], value.into());
        }
    }
    job.fill(&["spec", "selector", "matchLabels", "batch.kubernetes.io/controller-uid"], UID.into());
}

/// A Job that is `sent` without labels gets its template's, as one and the same map. So it gets the generated ones too,
/// unless a policy's change has had it decoded again.
pub fn share_job_labels(job: &mut Value, sent: &Value) {
    let has_labels = |object: &Value| object.part("metadata").entries("labels").next().is_some();
    if (job.group(), job.kind()) == ("batch", "Job") && has_labels(job) && !has_labels(sent) {
        let template = job.part("spec").part("template").clone();
        copy_metadata(&template, &["labels"], job);
    }
}

/// `None` if another controller manages the Job.
pub fn pod(job: &Value) -> Option<Value> {
    let spec = job.part("spec");
    if !matches!(spec.text("managedBy"), "" | "kubernetes.io/job-controller") {
        return None;
    }
    let mut job = job.clone();
    generate_selector(&mut job);
    let mut pod = super::pod(&job);
    pod.append(&["metadata", "finalizers"], "batch.kubernetes.io/job-tracking".into());
    if spec.text("completionMode") == "Indexed" {
        give_first_index(&mut pod, &final_name(&job));
    }
    if spec.has("backoffLimitPerIndex") {
        annotate(&mut pod, "batch.kubernetes.io/job-index-failure-count", "0");
    }
    Some(pod)
}

fn give_first_index(pod: &mut Value, job_name: &str) {
    annotate(pod, INDEX, "0");
    label(pod, INDEX, "0");
    pod.set(&["metadata", "generateName"], format!("{job_name}-0-").into());
    let Some(spec) = pod.get_mut("spec") else { return };
    spec.set(&["hostname"], format!("{job_name}-0").into());
    let source = json!({"fieldRef": {"fieldPath": format!("metadata.labels['{INDEX}']")}});
    for list in ["initContainers", "containers"] {
        for container in spec.items_mut(list) {
            if container.items("env").iter().all(|entry| entry.text("name") != INDEX_VARIABLE) {
                container.append(&["env"], json!({"name": INDEX_VARIABLE, "valueFrom": source}));
            }
        }
    }
}
