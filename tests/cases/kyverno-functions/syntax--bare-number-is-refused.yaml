source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "example: policy contains invalid variables: variable substitution failed for rule rule-1: failed to resolve add(request.object.spec.count, 1) at path /mutate/patchStrategicMerge/status/r1: invalid JMESPath query add(request.object.spec.count, 1): SyntaxError: Invalid token: tNumber"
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
                {{ add(request.object.spec.count, 1) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      count: 3
expect:
  invalid: true
  diagnostic: {code: invalid, line: 12}
  reason: '`add(request.object.spec.count, 1)` does not parse: expected a value at `1)`'
