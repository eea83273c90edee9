source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve semver_compare('1.2.3', '^1.0.0') at path /mutate/patchStrategicMerge/status/r1: JMESPath query failed: Could not parse Range \"^1.0.0\": Could not parse comparator \"^\" in \"^1.0.0\""
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      rules:
      - name: rule-1
        match: {any: [{resources: {kinds: [Widget]}}]}
        mutate:
          patchStrategicMerge:
            status:
              r1: >-
                {{ semver_compare('1.2.3', '^1.0.0') }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec: {size: 1}
expect:
  outcome: failed
  reason: '`semver_compare(''1.2.3'', ''^1.0.0'')`: `^1.0.0` is not a range of versions, such as `>=1.2.0 <2.0.0`'
