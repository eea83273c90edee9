//! Jobs and CronJobs.

use serde_json::Value;

use super::{
    NOT_NEGATIVE,
    Rule::{Also, Choice, Is, OneOf, OnlyIf},
    Rules,
    syntax::{DOMAIN_PATH, LABEL_KEY, Syntax},
    workload::matches_template,
};
use crate::kube::server::{edit::Read, fault::Faults};

const SCHEDULE: Syntax = Syntax {
    accepts: |text| !text.contains("TZ") && (text.starts_with('@') || text.split_whitespace().count() == 5),
    description: "a cron schedule of five fields, with any time zone in `timeZone`",
};

const TIME_ZONE: Syntax = Syntax {
    accepts: |name| name.starts_with(|c: char| c.is_ascii_uppercase()) && !name.contains([' ', ':']) && name != "Local",
    description: "the name of a time zone, such as `Europe/Paris`",
};

pub fn rules(struct_name: &str) -> Rules {
    match struct_name {
        "batch.v1.JobSpec" => &[
            ("parallelism completions activeDeadlineSeconds ttlSecondsAfterFinished", NOT_NEGATIVE),
            ("backoffLimit backoffLimitPerIndex maxFailedIndexes", NOT_NEGATIVE),
            ("backoffLimitPerIndex maxFailedIndexes successPolicy", OnlyIf("completionMode", "Indexed")),
            ("managedBy", Is(&DOMAIN_PATH)),
            ("", Also(job)),
        ],
        "batch.v1.CronJobSpec" => &[
            ("schedule", Is(&SCHEDULE)),
            ("timeZone", Is(&TIME_ZONE)),
            ("startingDeadlineSeconds successfulJobsHistoryLimit failedJobsHistoryLimit", NOT_NEGATIVE),
            ("", Also(job_template)),
        ],
        "batch.v1.PodFailurePolicyRule" => &[("onExitCodes onPodConditions", Choice)],
        "batch.v1.PodFailurePolicyOnPodConditionsPattern" => {
            &[("type", Is(&LABEL_KEY)), ("status", OneOf(&["True", "False", "Unknown"]))]
        }
        _ => &[],
    }
}

/// The server writes a new Job's selector, from a uid that nobody knows beforehand.
pub fn check_new(job: &Value, faults: &mut Faults) {
    let spec = job.part("spec");
    let is_foreign = spec.part("selector").entries("matchLabels").any(|(key, _)| !key.ends_with("job-name"));
    faults.when(is_foreign && !spec.is("manualSelector"), spec, "selector", "needs `manualSelector: true`");
}

fn job(spec: &Value, faults: &mut Faults) {
    let pod = spec.part("template").part("spec");
    let has_failure_policy = spec.has("podFailurePolicy");
    match pod.text("restartPolicy") {
        "Always" => {
            faults.field(pod, "restartPolicy", "must be `OnFailure` or `Never` in a Job, and defaults to `Always`")
        }
        "OnFailure" => {
            faults.when(has_failure_policy, pod, "restartPolicy", "must be `Never` with a `podFailurePolicy`")
        }
        _ => {}
    }
    let replaces_early = has_failure_policy && spec.text("podReplacementPolicy") == "TerminatingOrFailed";
    faults.when(replaces_early, spec, "podReplacementPolicy", "must be `Failed` with a `podFailurePolicy`");
    let is_uncounted = spec.text("completionMode") == "Indexed" && !spec.has("completions");
    faults.when(is_uncounted, spec, "completions", "is required when `completionMode` is `Indexed`");
    for rule in spec.part("podFailurePolicy").items("rules") {
        let is_baseless = rule.text("action") == "FailIndex" && !spec.has("backoffLimitPerIndex");
        faults.when(is_baseless, rule, "action", "may be `FailIndex` only with `backoffLimitPerIndex`");
    }
    if spec.is("manualSelector") {
        faults.when(!spec.has("selector"), spec, "selector", "is required when `manualSelector` is true");
        matches_template(spec, spec.part("selector"), faults);
    }
}

fn job_template(spec: &Value, faults: &mut Faults) {
    let job = spec.part("jobTemplate").part("spec");
    faults.when(job.has("selector"), job, "selector", "may not be set in a CronJob");
}
