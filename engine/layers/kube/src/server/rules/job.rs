//! Follows `pkg/apis/batch/validation/validation.go` of Kubernetes 1.34.
//!
//! Holds the rules of Jobs and CronJobs.

use serde_json::Value;

use super::{
    NOT_NEGATIVE,
    Rule::{Also, Choice, Is, OneOf, OnlyIf},
    Rules,
    cron::SCHEDULE,
    must,
    pod::containers,
    syntax::{DOMAIN_PATH, LABEL_KEY, Syntax},
    workload::matches_template,
};
use crate::{
    Manifest,
    schema::names::is_dns_label,
    server::{field_error::FieldErrors, fields::ReadFields, final_name},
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
pub fn check_new(job: &Value, errors: &mut FieldErrors) {
    let spec = job.part("spec");
    let is_foreign = spec.part("selector").entries("matchLabels").any(|(key, _)| !key.ends_with("job-name"));
    errors.when(is_foreign && !spec.is("manualSelector"), spec, "selector", "needs `manualSelector: true`");
    if let Some(count) = spec.int("completions").filter(|count| *count > 0 && spec.text("completionMode") == "Indexed")
    {
        let is_sound = is_dns_label(&format!("{}-{}", final_name(job), count - 1));
        errors.when(!is_sound, job.part("metadata"), "name", "must make a DNS label with each index of an Indexed Job");
    }
    let labels = spec.part("template").part("metadata").entries("labels").filter(|_| !spec.is("manualSelector"));
    for (key, value) in labels {
        match key.strip_prefix("batch.kubernetes.io/").unwrap_or(key) {
            "controller-uid" => errors.at(value, "is the server's to set, unless `manualSelector` is true"),
            "job-name" if value != job.name() => must(value, "be the Job's name", errors),
            _ => {}
        }
    }
}

fn job(spec: &Value, errors: &mut FieldErrors) {
    let pod = spec.part("template").part("spec");
    let has_failure_policy = spec.has("podFailurePolicy");
    match pod.text("restartPolicy") {
        "Always" => {
            errors.field(pod, "restartPolicy", "must be `OnFailure` or `Never` in a Job, and defaults to `Always`")
        }
        "OnFailure" => {
            errors.when(has_failure_policy, pod, "restartPolicy", "must be `Never` with a `podFailurePolicy`")
        }
        _ => {}
    }
    let replaces_early = has_failure_policy && spec.text("podReplacementPolicy") == "TerminatingOrFailed";
    errors.when(replaces_early, spec, "podReplacementPolicy", "must be `Failed` with a `podFailurePolicy`");
    let is_uncounted = spec.text("completionMode") == "Indexed" && !spec.has("completions");
    errors.when(is_uncounted, spec, "completions", "is required when `completionMode` is `Indexed`");
    let lacks_limit = spec.has("maxFailedIndexes") && !spec.has("backoffLimitPerIndex");
    errors.when(lacks_limit, spec, "backoffLimitPerIndex", "is required with `maxFailedIndexes`");
    let successes = spec.part("successPolicy").items("rules").iter().map(|rule| rule.part("succeededCount"));
    for count in successes.chain([spec.part("maxFailedIndexes")]) {
        if spec.has("completions") && count.as_i64() > spec.int("completions") {
            must(count, "be at most `completions`", errors);
        }
    }
    for rule in spec.part("podFailurePolicy").items("rules") {
        let is_baseless = rule.text("action") == "FailIndex" && !spec.has("backoffLimitPerIndex");
        errors.when(is_baseless, rule, "action", "may be `FailIndex` only with `backoffLimitPerIndex`");
        let (codes, key) = (rule.part("onExitCodes"), "containerName");
        let is_unknown = codes.field(key).is_some_and(|name| containers(pod).all(|it| it.part("name") != name));
        errors.when(is_unknown, codes, key, "names a container that the Pod does not have");
        let values = codes.items("values");
        let is_rising = values.is_sorted_by(|one, next| one.as_i64() < next.as_i64());
        errors.when(!is_rising, codes, "values", "must be in rising order, with no repeats");
        let has_success = codes.text("operator") == "In" && values.iter().any(|code| code == 0);
        errors.when(has_success, codes, "values", "may not hold 0 when `operator` is `In`");
    }
    if spec.is("manualSelector") {
        errors.when(!spec.has("selector"), spec, "selector", "is required when `manualSelector` is true");
        matches_template(spec, spec.part("selector"), errors);
    }
}

fn job_template(spec: &Value, errors: &mut FieldErrors) {
    let job = spec.part("jobTemplate").part("spec");
    errors.when(job.has("selector"), job, "selector", "may not be set in a CronJob");
}
