source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve request.object.spec.count && request.object.spec.absent at path /mutate/patchStrategicMerge/status/r1: JMESPath query failed: Unknown key \"absent\" in path"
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
                {{ request.object.spec.count && request.object.spec.absent }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      count: 3
expect:
  outcome: failed
  reason: '`request.object.spec.count && request.object.spec.absent` reads the key `absent`, which is missing'
