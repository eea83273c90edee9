source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "example: policy contains invalid variables: variable substitution failed for rule rule-1: failed to resolve request.object.spec.labels.my-key at path /mutate/patchStrategicMerge/status/r1: invalid JMESPath query request.object.spec.labels.my-key: SyntaxError: Unexpected token at the end of the expression: tNumber"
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
                {{ request.object.spec.labels.my-key }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      labels: {app: web, tier: front}
expect:
  invalid: true
  diagnostic: {code: invalid, line: 12}
  reason: '`request.object.spec.labels.my-key` does not parse: unexpected `-`'
