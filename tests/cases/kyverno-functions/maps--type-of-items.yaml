source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve type(items(request.object.spec.labels, 'k', 'v')) at path /mutate/patchStrategicMerge/status/r1: JMESPath query failed: unknown type"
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
                {{ type(items(request.object.spec.labels, 'k', 'v')) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      labels: {app: web, tier: front}
expect:
  outcome: failed
  reason: '`type(items(request.object.spec.labels, ''k'', ''v''))`: `type` cannot take the result of `items()` itself'
