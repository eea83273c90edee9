import unittest

from ..client import Reply
from ..judge import Answer, judge, judge_refused_policy
from ..manifests import make
from ..recorder import agreed
from ..scenario import Scenario, Unrecordable

SENT = make("v1", "Pod", "web", spec={})


def stored(uid, token, **labels):
    spec = {"volumes": [{"name": f"kube-api-access-{token}"}]}
    return Reply(201, make("v1", "Pod", "web", {"uid": uid, "labels": labels}, spec=spec, status={}))


def refused(status, message):
    return Reply(status, {"message": message})


def expect(reply, operation="CREATE", baseline=None):
    scenario = Scenario({"policies": "", "request": {"operation": operation}})
    return judge(scenario, SENT, baseline or stored("1", "abcde"), reply).expect


class Judge(unittest.TestCase):
    def test_what_the_server_generates_is_no_change(self):
        answer = expect(stored("2", "fghij"))
        self.assertEqual(answer["outcome"], "unchanged")
        spec = {"volumes": [{"name": "kube-api-access-xxxxx"}]}
        self.assertEqual(answer["object"], make("v1", "Pod", "web", {"labels": {}}, spec=spec))

    def test_a_label_is_a_change(self):
        self.assertEqual(expect(stored("2", "fghij", team="a"))["outcome"], "mutated")

    def test_refusals_are_told_apart(self):
        for status, message, operation, wanted in [
            (400, 'admission webhook "mutate.kyverno.svc-fail" denied the request', "CREATE", {"outcome": "failed"}),
            (422, "policy 'p' with binding 'p' denied request: no such key", "CREATE", {"outcome": "failed"}),
            (403, "is forbidden: expression 'object.a' resulted in error", "CREATE", {"findings": ["schema"]}),
            (422, 'Pod "web" is invalid: Duplicate value', "UPDATE", {"findings": ["schema"]}),
            (422, 'Pod "web" is invalid: pod updates may not change fields', "UPDATE", {"findings": ["immutable"]}),
            (403, 'pods "web" is forbidden: no PriorityClass with name high', "CREATE", {"findings": ["schema"]}),
            (403, 'pods "web" is forbidden: violates PodSecurity', "CREATE", {"findings": ["denied"]}),
        ]:
            self.assertEqual(expect(refused(status, message), operation), wanted, message)

    def test_a_fault_of_the_input_or_of_the_machine_is_no_answer(self):
        with self.assertRaises(Unrecordable):
            expect(stored("2", "fghij"), baseline=refused(422, "is invalid"))
        with self.assertRaises(Unrecordable):
            expect(refused(500, "failed calling webhook: context deadline exceeded"))
        with self.assertRaises(Unrecordable):
            judge_refused_policy(refused(500, "failed calling webhook"))

    def test_recordings_agree_when_only_their_notes_differ(self):
        failed = Answer({"outcome": "failed"}, "one")
        self.assertEqual(agreed([failed, Answer({"outcome": "failed"}, "other")]), failed)
        self.assertIsInstance(agreed([failed, Answer({"outcome": "mutated"})]), Unrecordable)
