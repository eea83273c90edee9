import unittest

from ..manifests import dump_all, make
from ..scenario import Scenario, Unrecordable


class Scenarios(unittest.TestCase):
    def test_each_resource_keeps_its_own_old_object(self):
        new = [make("v1", "ConfigMap", name, data={"v": "2"}) for name in "ab"]
        old = make("v1", "ConfigMap", "a", data={"v": "1"})
        request = {"operation": "UPDATE", "oldObject": dump_all([old])}
        parts = Scenario({"policies": "", "resources": dump_all(new), "request": request}).split()
        self.assertEqual([part.objects("resources") for part in parts], [[new[0]], [new[1]]])
        self.assertEqual([part.old_objects() for part in parts], [[old], [new[1]]])

    def test_what_would_call_out_or_vary_is_not_recorded(self):
        for policies in [
            "apiCall: {service: {url: 'https://example.com'}}",
            'apiCall: {"\\x73ervice": {}}',
            "expression: http.Get('https://example.com')",
            "value: '{{ time_now() }}'",
        ]:
            with self.assertRaises(Unrecordable, msg=policies):
                Scenario({"policies": policies}).check()
