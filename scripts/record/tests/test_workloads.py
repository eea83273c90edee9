import unittest

from ..judge import judge_pod
from ..scenario import Scenario, Unrecordable
from ..workloads import first_pod

FAMILY = [{"metadata": {"uid": "deployment"}}, {"metadata": {"uid": "set"}}]
SCENARIO = Scenario({"policies": ""})


def pod(name, owner):
    return {"metadata": {"name": name, "ownerReferences": [{"uid": owner}]}}


def event(reason, uid):
    return {"reason": reason, "involvedObject": {"uid": uid}, "message": f"{reason} of {uid}"}


class FirstPod(unittest.TestCase):
    def test_it_is_the_earliest_that_the_family_owns(self):
        pods = [pod("a", "other"), {"metadata": {"name": "bare"}}, pod("b", "set"), pod("c", "set")]
        self.assertEqual(first_pod(FAMILY, pods, [event("FailedCreate", "set")]), pod("b", "set"))

    def test_only_a_refusal_within_the_family_counts(self):
        events = [event("FailedCreate", "other"), event("PolicyViolation", "set")]
        self.assertIsNone(first_pod(FAMILY, [], events))
        events.append(event("ReplicaSetCreateError", "deployment"))
        self.assertEqual(first_pod(FAMILY, [], events), "ReplicaSetCreateError of deployment")

    def test_a_fault_of_the_recording_is_no_refusal(self):
        self.assertEqual(judge_pod("violates PodSecurity", SCENARIO).expect, {"refused": True})
        for first in (None, "context deadline exceeded", 'pods "web-0" already exists'):
            with self.assertRaises(Unrecordable):
                judge_pod(first, SCENARIO)

    def test_the_minute_of_a_cron_job_is_fixed(self):
        metadata = {"labels": {"job-name": "web-29977981"}}
        made = {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": {"hostname": "web-29977981-0"}}
        self.assertEqual(judge_pod(made, SCENARIO).expect["spec"], {"hostname": "web-29000000-0"})
