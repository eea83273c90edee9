source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "panic: interface conversion: interface {} is []map[string]interface {}, not []interface {}"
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
                {{ map(&k, items(request.object.spec.labels, 'k', 'v')) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      labels: {app: web, tier: front}
expect:
  outcome: failed
  reason: 'Kyverno panics on `example`: `map(&k, items(request.object.spec.labels, ''k'', ''v''))`: `map` cannot take the result of `items()` itself'
  findings:
  - upstream-bug
