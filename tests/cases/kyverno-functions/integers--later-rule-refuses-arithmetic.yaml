source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve add(request.object.spec.count, `1`) at path /mutate/patchStrategicMerge/status/r1: JMESPath query failed: JMESPath function 'add': invalid operand"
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
          patchStrategicMerge: {metadata: {labels: {seen: first}}}
      - name: rule-2
        match: {any: [{resources: {kinds: [Widget]}}]}
        mutate:
          patchStrategicMerge:
            status:
              r1: >-
                {{ add(request.object.spec.count, `1`) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      count: 3
expect:
  outcome: failed
  reason: 'in the rule `rule-2`: `add(request.object.spec.count, `1`)`: `add` refuses a number that Kyverno holds as an int64'
