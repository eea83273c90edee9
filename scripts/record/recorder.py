"""Sends a Scenario's requests, and keeps the answers that are the same every time."""

from collections.abc import Sequence
from contextlib import ExitStack
from itertools import compress

from .client import STRICT, Reply
from .cluster import Cluster
from .judge import Answer, judge, judge_pod, judge_refused_policy, strip
from .manifests import Json, is_kyverno_config
from .scenario import Scenario, Unrecordable
from .workloads import POD_MAKERS, Workloads

Outcome = Answer | Unrecordable
DRY_RUNS = 2
"""Kyverno orders the policies of a webhook anew for each request."""


def agreed(outcomes: Sequence[Outcome]) -> Outcome:
    for outcome in outcomes:
        if isinstance(outcome, Unrecordable):
            return outcome
    if any(outcome != outcomes[0] for outcome in outcomes):
        return Unrecordable("its answer varies")
    return outcomes[0]


def _judged(scenario: Scenario, obj: Json, baseline: Reply, reply: Reply) -> Outcome:
    try:
        return judge(scenario, obj, baseline, reply)
    except Unrecordable as reason:
        return reason


def _extended(outcome: Outcome, expect: Json, notes: list[str]) -> Outcome:
    if isinstance(outcome, Unrecordable):
        return outcome
    return Answer({**outcome.expect, **expect}, "\n".join(filter(None, [outcome.note, *notes])))


def _with_pods(
    workloads: Workloads, position: str, scenario: Scenario, outcomes: list[Outcome], replies: list[Reply]
) -> list[Outcome]:
    """Adds its first Pod to the outcome of each workload that was admitted."""
    stored = {index: reply.body for index, reply in enumerate(replies) if reply.ok and reply.body["kind"] in POD_MAKERS}
    pods = workloads.first_pods(list(stored.values()), position)
    whole = list(outcomes)
    for index, workload in stored.items():
        try:
            pod = judge_pod(pods.get(workload["metadata"]["uid"]), scenario)
            whole[index] = _extended(outcomes[index], {"pod": pod.expect}, [pod.note])
        except Unrecordable as reason:
            whole[index] = reason
    return whole


class Recorder:
    def __init__(self, cluster: Cluster, times: int) -> None:
        self._cluster, self._api, self._times = cluster, cluster.api, times

    def record(self, scenario: Scenario) -> list[Outcome]:
        """One outcome for each resource, or just one if a policy is refused."""
        parts = scenario.split()
        if len(parts) > 1 and (scenario.has_targets or (self._cluster.workloads and scenario.looks_up)):
            # These requests change the cluster, so each needs it fresh.
            return [outcome for part in parts for outcome in self.record(part)]
        # The random order of policies is mostly the order of their creation, so every other recording reverses that.
        recordings = [self._record_once(scenario, reverse=turn % 2 == 1) for turn in range(self._times)]
        return [agreed(outcomes) for outcomes in zip(*recordings, strict=False)]

    def _record_once(self, scenario: Scenario, reverse: bool) -> list[Outcome]:
        cluster = self._cluster
        resources = cluster.placed(scenario.objects("resources"), scenario)
        workloads = cluster.workloads if scenario.operation == "CREATE" else None
        # Only a request that is stored sets a controller to work.
        is_stored = [scenario.has_targets or bool(workloads and obj["kind"] in POD_MAKERS) for obj in resources]
        if any("name" not in obj["metadata"] for obj in compress(resources, is_stored)):
            raise Unrecordable("it would store an object under a generated name")
        with ExitStack() as undo:
            cluster.store(scenario, undo)
            baselines = [self._send(scenario, obj, dry_run=True) for obj in resources]
            if workloads:
                for namespace in {obj["metadata"]["namespace"] for obj in resources if obj["kind"] in POD_MAKERS}:
                    undo.callback(workloads.clear, namespace)
            if scenario.operation == "CREATE":
                for obj in compress(resources, is_stored):
                    undo.callback(self._api.delete, obj)
            before = self._possible_targets(scenario) if scenario.has_targets else []
            if refusal := self._install(scenario, reverse, before, undo):
                return [judge_refused_policy(refusal)]
            background, position = cluster.kyverno.background_position(), workloads.position() if workloads else ""
            replies = [
                [self._send(scenario, obj, dry_run=not stored) for _ in range(1 if stored else DRY_RUNS)]
                for obj, stored in zip(resources, is_stored, strict=True)
            ]
            outcomes = [
                agreed([_judged(scenario, obj, baseline, reply) for reply in own])
                for obj, baseline, own in zip(resources, baselines, replies, strict=True)
            ]
            if workloads:
                outcomes = _with_pods(workloads, position, scenario, outcomes, [own[0] for own in replies])
            if scenario.has_targets:
                errors = [f"background: {error}" for error in cluster.kyverno.finish_background(background)]
                targets = [target for target in self._possible_targets(scenario) if target not in before]
                outcomes = [_extended(outcome, {"targets": targets}, errors) for outcome in outcomes]
            return outcomes

    def _install(self, scenario: Scenario, reverse: bool, targets: list[Json], undo: ExitStack) -> Reply | None:
        kyverno = self._cluster.kyverno
        position = kyverno.background_position()
        refusal = self._cluster.install(scenario, reverse, undo)
        if not refusal and scenario.has_targets and "mutateExisting" in scenario.fields["policies"]:
            kyverno.finish_background(position)
            if self._possible_targets(scenario) != targets:
                raise Unrecordable("its policy changes the targets before any request")
        return refusal

    def _possible_targets(self, scenario: Scenario) -> list[Json]:
        return [
            strip(self._api.get(obj), obj, scenario)
            for obj in self._cluster.placed(scenario.objects("cluster"), scenario)
            if obj["kind"] != "PolicyException" and not is_kyverno_config(obj)
        ]

    def _send(self, scenario: Scenario, obj: Json, dry_run: bool) -> Reply:
        api, user = self._api, scenario.user
        query = STRICT + ("&dryRun=All" if dry_run else "")
        if scenario.operation == "CREATE":
            return api.call("POST", api.collection(obj) + query, obj, user)
        stored = api.get(obj)
        if scenario.operation == "DELETE":
            reply = api.call("DELETE", api.url(obj) + query, None, user)
            return Reply(reply.status, stored) if reply.ok else reply
        current = {**obj, "metadata": {**obj["metadata"], "resourceVersion": stored["metadata"]["resourceVersion"]}}
        subresource = f"/{name}" if (name := scenario.request.get("subResource")) else ""
        # An update that changes nothing keeps what the server has added, such as a Pod's token and a Job's selector.
        if not subresource and scenario.old_objects() == scenario.objects("resources"):
            current = stored
        return api.call("PUT", api.url(obj) + subresource + query, current, user)
