source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "panic: interface conversion: interface {} is nil, not map[string]interface {}"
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
                {{ merge(request.object.spec.labels, request.object.spec.absent) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      labels: {app: web, tier: front}
expect:
  outcome: failed
  reason: 'Kyverno panics on `example`: `merge(request.object.spec.labels, request.object.spec.absent)`: `merge` is given null, and takes only maps'
  findings:
  - upstream-bug
