source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve request.object.spec.words[::0] at path /mutate/patchStrategicMerge/status/r1: JMESPath query failed: Invalid slice, step cannot be 0"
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
                {{ request.object.spec.words[::0] }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      words: [pear, Apple, fig]
expect:
  outcome: failed
  reason: '`request.object.spec.words[::0]`: the step of a slice cannot be 0'
