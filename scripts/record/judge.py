"""Turns the server's reply into the `expect` of a case.

The server tells its refusals apart only by their wording, so this is the one file that reads it.
"""

import json
import re
from dataclasses import dataclass, field

from .client import Reply
from .manifests import Json
from .scenario import Scenario, Unrecordable

_SERVER_METADATA = ("uid", "creationTimestamp", "managedFields", "resourceVersion", "generation")
_JOB_LABELS = ("controller-uid", "job-name", "batch.kubernetes.io/controller-uid", "batch.kubernetes.io/job-name")
_ALLOCATED = ("clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy", "healthCheckNodePort", "nodePort")
_NOT_READY = re.compile(
    r"deadline exceeded|connection refused|Timeout exceeded|There can be a delay|not yet (synced|ready)"
)
_ANY_MINUTE = "-29000000"
_TAKEN = "already exists"
_VALIDATED = re.compile(
    r'violates PodSecurity|ValidatingAdmissionPolicy .* denied|webhook "(n?vpol\.)?validate\.kyverno[^"]*" denied', re.S
)
_DENIED = re.compile(r"admission webhook|failed calling webhook|policy ['\"].*denied request", re.S)
_IMMUTABLE = re.compile(
    r"immutable|may not change|may not be changed|updates to .* are forbidden|cannot change"
    r"|can not be modified|only additions to existing|may not be removed|only deletion is allowed"
    r"|may not add or remove|may not remove or update|can not be less than|must not update"
    r"|must be less than or equal to previous"
)
_UNDECODABLE = re.compile(
    r"cannot unmarshal|unknown field|quantities must match|illegal base64|unable to parse quantity"
)


@dataclass(frozen=True)
class Answer:
    expect: Json
    note: str = field(default="", compare=False)
    """It may hold generated names, so it does not count when answers are compared."""


def strip(stored: Json, sent: Json, scenario: Scenario) -> Json:
    """Removes what the server sets outside admission and defaulting, and fixes the token volume's random name."""
    obj: Json = json.loads(re.sub(r"kube-api-access-\w{5}", "kube-api-access-xxxxx", json.dumps(stored)))
    for key in _SERVER_METADATA:
        obj["metadata"].pop(key, None)
    if "status" not in sent:
        obj.pop("status", None)
    match obj["apiVersion"], obj["kind"]:
        case "v1", "Namespace" if "spec" not in sent:
            del obj["spec"]
        case "v1", "Service":
            text = json.dumps(sent) + scenario.fields["policies"]
            # A name after a dot is only read by the policy.
            unwritten = [key for key in _ALLOCATED if not re.search(rf"(?<![.\w]){key}\b", text)]
            for holder in [obj["spec"], *obj["spec"].get("ports", [])]:
                for key in unwritten:
                    holder.pop(key, None)
        case "apps/v1", "DaemonSet":
            _drop(obj["metadata"], "annotations", "deprecated.daemonset.template.generation")
        case "batch/v1", "Job" if not obj["spec"].get("manualSelector"):
            del obj["spec"]["selector"]
            _drop(obj["metadata"], "labels", *_JOB_LABELS)
            _drop(obj["spec"]["template"]["metadata"], "labels", *_JOB_LABELS)
    return obj


def _drop(metadata: Json, name: str, *keys: str) -> None:
    metadata[name] = {key: value for key, value in metadata.get(name, {}).items() if key not in keys}
    if not metadata[name]:
        del metadata[name]


def judge(scenario: Scenario, sent: Json, baseline: Reply, reply: Reply) -> Answer:
    """`baseline` is the reply to the same request without the policies."""
    if not baseline.ok and not _VALIDATED.search(baseline.message):
        raise Unrecordable(f"it is refused without the policies: {baseline.message}")
    if not reply.ok:
        return Answer(_refusal(reply, scenario.operation), _note(reply))
    result = strip(reply.body, sent, scenario)
    expect: Json = {"object": result, "noFindings": ["denied", "schema", "immutable", "incomplete"]}
    if baseline.ok:
        expect = {"outcome": "unchanged" if result == strip(baseline.body, sent, scenario) else "mutated", **expect}
    return Answer(expect)


def judge_refused_policy(reply: Reply) -> Answer:
    if reply.status not in (400, 422):
        raise Unrecordable(f"the policy could not be checked: {_note(reply)}")
    return Answer({"invalid": True}, _note(reply))


def judge_pod(first: Json | str | None, scenario: Scenario) -> Answer:
    """`first` is a workload's first Pod, or the message that refused it."""
    if first is None:
        raise Unrecordable("its controller makes no Pod")
    if isinstance(first, str):
        if _NOT_READY.search(first) or _TAKEN in first:
            raise Unrecordable(f"there was no answer for its Pod: {first}")
        return Answer({"refused": True}, f"no Pod: {first}")
    pod = strip(first, {}, scenario)
    # A CronJob names its Job after the minute of its run, and an indexed Job's hostname repeats that name.
    if minute := re.search(r"-\d{8}$", pod["metadata"].get("labels", {}).get("job-name", "")):
        pod = json.loads(json.dumps(pod).replace(minute[0], _ANY_MINUTE))
    metadata = {key: pod["metadata"].get(key, {}) for key in ("labels", "annotations")}
    return Answer({"metadata": metadata, "spec": pod["spec"]})


def _refusal(reply: Reply, operation: str) -> Json:
    message = reply.message
    if reply.status in (0, 409) or _NOT_READY.search(message):
        raise Unrecordable(f"there was no answer: {message}")
    if _VALIDATED.search(message):
        return {"findings": ["denied"]}
    if _DENIED.search(message):
        return {"outcome": "failed"}
    if reply.status == 422 and operation == "UPDATE" and _IMMUTABLE.search(message):
        return {"findings": ["immutable"]}
    # The built-in plugins refuse with 403, as the server does when a webhook's match condition fails.
    if reply.status in (403, 422) or _UNDECODABLE.search(message):
        return {"findings": ["schema"]}
    return {"outcome": "failed"}


def _note(reply: Reply) -> str:
    return f"{reply.status}: {reply.message}"
