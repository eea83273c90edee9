import unittest

from ..generate import generate
from ..scenario import Scenario


class Generate(unittest.TestCase):
    def test_a_seed_gives_the_same_series_whatever_its_length(self):
        for stock in (False, True):
            self.assertEqual(list(generate(7, 14, stock)), list(generate(7, 20, stock))[:14])

    def test_another_seed_gives_other_scenarios(self):
        for (_, one), (_, other) in zip(generate(1, 6, False), generate(2, 6, False), strict=True):
            self.assertNotEqual(one, other)

    def test_every_scenario_can_be_recorded_and_every_kind_of_policy_comes_up(self):
        for stock in (False, True):
            kinds = set()
            for _, fields in generate(1, 60, stock):
                Scenario(fields).check()
                kinds |= {policy["kind"] for policy in Scenario(fields).objects("policies")}
            self.assertLessEqual({"ClusterPolicy", "MutatingPolicy", "MutatingAdmissionPolicy"}, kinds)
