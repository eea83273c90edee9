source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "example: policy contains invalid variables: variable substitution failed for rule rule-1: failed to resolve to_upper(`abc`) at path /mutate/patchStrategicMerge/status/r1: invalid JMESPath query to_upper(`abc`): invalid character 'a' looking for beginning of value"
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
                {{ to_upper(`abc`) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec: {size: 1}
expect:
  invalid: true
  diagnostic: {code: invalid, line: 12}
  reason: '`to_upper(`abc`)` does not parse: `abc` is not JSON'
