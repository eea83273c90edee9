source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "panic: runtime error: comparing uncomparable type map[string]interface {}"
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
                {{ contains(request.object.spec.pods, request.object.spec.pods[0]) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      pods: [{name: b, size: 2, zone: east}, {name: a, size: 2}, {name: c, size: 1, zone: west}]
expect:
  outcome: failed
  reason: 'Kyverno panics on `example`: `contains(request.object.spec.pods, request.object.spec.pods[0])`: `contains` cannot compare a map with a map'
  findings:
  - upstream-bug
