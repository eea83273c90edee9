source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve modulo(`1.5`, `1`) at path /mutate/patchStrategicMerge/status/r1: JMESPath query failed: JMESPath function 'modulo': Non-integer argument(s) passed for modulo"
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
                {{ modulo(`1.5`, `1`) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec: {size: 1}
expect:
  outcome: failed
  reason: '`modulo(`1.5`, `1`)`: `modulo` takes only whole numbers'
