"""Sends a Scenario's requests, and keeps the answers that are the same every time."""

from collections.abc import Sequence
from contextlib import ExitStack

from .client import STRICT, Reply
from .cluster import Cluster
from .judge import Answer, judge, judge_refused_policy, strip
from .manifests import Json, is_kyverno_config
from .scenario import Scenario, Unrecordable
from .workloads import WORKLOADS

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


class Recorder:
    def __init__(self, cluster: Cluster, times: int) -> None:
        self._cluster, self._api, self._times = cluster, cluster.api, times

    def record(self, scenario: Scenario) -> list[Outcome]:
        """One outcome for each resource, or just one if a policy is refused."""
        parts = scenario.split()
        if len(parts) > 1 and (scenario.has_targets or self._cluster.workloads):
            # These requests change the cluster, so each needs it fresh.
            return [outcome for part in parts for outcome in self.record(part)]
        # The random order of policies is mostly the order of their creation, so every other recording reverses that.
        recordings = [self._record_once(scenario, reverse=turn % 2 == 1) for turn in range(self._times)]
        return [agreed(outcomes) for outcomes in zip(*recordings, strict=False)]

    def _record_once(self, scenario: Scenario, reverse: bool) -> list[Outcome]:
        cluster = self._cluster
        resources = cluster.placed(scenario.objects("resources"), scenario)
        with ExitStack() as undo:
            cluster.store(scenario, undo)
            baselines = [self._send(scenario, obj, dry_run=True) for obj in resources]
            if scenario.has_targets or self._makes_pod(scenario, resources[0]):
                return [self._record_stored(scenario, resources[0], baselines[0], reverse, undo)]
            if refusal := cluster.install(scenario, reverse, undo):
                return [judge_refused_policy(refusal)]
            return [
                agreed([self._record_dry_run(scenario, obj, baseline) for _ in range(DRY_RUNS)])
                for obj, baseline in zip(resources, baselines, strict=True)
            ]

    def _record_dry_run(self, scenario: Scenario, obj: Json, baseline: Reply) -> Outcome:
        try:
            return judge(scenario, obj, baseline, self._send(scenario, obj, dry_run=True))
        except Unrecordable as reason:
            return reason

    def _record_stored(self, scenario: Scenario, obj: Json, baseline: Reply, reverse: bool, undo: ExitStack) -> Answer:
        """Sends the request for real, and adds what the controllers then do."""
        kyverno = self._cluster.kyverno
        workloads = self._cluster.workloads if self._makes_pod(scenario, obj) else None
        if workloads:
            undo.callback(workloads.clear, obj["metadata"]["namespace"])
        if scenario.operation == "CREATE":
            undo.callback(self._api.delete, obj)
        before, position = self._possible_targets(scenario), kyverno.background_position()
        if refusal := self._cluster.install(scenario, reverse, undo):
            return judge_refused_policy(refusal)
        if "mutateExisting" in scenario.fields["policies"]:
            kyverno.finish_background(position)
            if self._possible_targets(scenario) != before:
                raise Unrecordable("its policy changes the targets before any request")
        position = kyverno.background_position()
        reply = self._send(scenario, obj, dry_run=False)
        answer = judge(scenario, obj, baseline, reply)
        expect, notes = dict(answer.expect), [answer.note]
        if workloads and reply.ok:
            pod = workloads.first_pod(obj, scenario)
            expect["pod"] = pod.expect
            notes.append(pod.note)
        if scenario.has_targets:
            notes += [f"background: {error}" for error in kyverno.finish_background(position)]
            expect["targets"] = [target for target in self._possible_targets(scenario) if target not in before]
        return Answer(expect, "\n".join(filter(None, notes)))

    def _makes_pod(self, scenario: Scenario, obj: Json) -> bool:
        return bool(self._cluster.workloads) and scenario.operation == "CREATE" and obj["kind"] in WORKLOADS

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
        return api.call("PUT", api.url(obj) + subresource + query, current, user)
