source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve sort_by(request.object.spec.pods[*], &zone) at path /mutate/patchStrategicMerge/status/r1: JMESPath query failed: error in sort_by comparison"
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
                {{ sort_by(request.object.spec.pods[*], &zone) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      pods: [{name: b, size: 2, zone: east}, {name: a, size: 2}, {name: c, size: 1, zone: west}]
expect:
  outcome: failed
  reason: '`sort_by` orders by numbers alone or strings alone, and met null'
