import unittest

from ..generate import SERIES, generate
from ..scenario import Scenario
from ..workloads import WORKLOADS


class Generate(unittest.TestCase):
    def test_a_seed_gives_the_same_series_whatever_its_length(self):
        for series in SERIES:
            self.assertEqual(list(generate(7, 14, series)), list(generate(7, 20, series))[:14])

    def test_another_seed_gives_other_scenarios(self):
        for (_, one), (_, other) in zip(generate(1, 6, "chain"), generate(2, 6, "chain"), strict=True):
            self.assertNotEqual(one, other)

    def test_every_scenario_can_be_recorded_and_every_kind_of_policy_comes_up(self):
        for series in SERIES:
            kinds = set()
            for _, fields in generate(1, 60, series):
                Scenario(fields).check()
                kinds |= {policy["kind"] for policy in Scenario(fields).objects("policies")}
            self.assertLessEqual({"ClusterPolicy", "MutatingPolicy", "MutatingAdmissionPolicy"}, kinds)

    def test_the_series_for_pods_has_every_workload_and_every_kind_of_validation(self):
        scenarios = [Scenario(fields) for _, fields in generate(1, 60, "pods")]
        kinds = {obj["kind"] for each in scenarios for key in ("policies", "resources") for obj in each.objects(key)}
        self.assertLessEqual({*WORKLOADS, "ValidatingPolicy", "ValidatingAdmissionPolicy", "PolicyException"}, kinds)
        self.assertTrue(any("pod-security.kubernetes.io/enforce" in each.fields["cluster"] for each in scenarios))
