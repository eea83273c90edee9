source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve join(',', request.object.spec.numbers) at path /mutate/patchStrategicMerge/status/r1: JMESPath query failed: Invalid type for: [3 1 2.5], expected: []jmespath.JpType{\"array[string]\"}"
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
                {{ join(',', request.object.spec.numbers) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      numbers: [3, 1, 2.5]
expect:
  outcome: failed
  reason: '`join('','', request.object.spec.numbers)`: `join(string, array[string])` cannot take a list as argument 2'
