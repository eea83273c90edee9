source: written for this project
truth: recorded from Kyverno 1.19's CLI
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
                {{ to_string(request.object.spec.absent || request.object.spec.gone) }}
              r2: >-
                {{ request.object.spec.absent.x || 'fallback' }}
              r3: >-
                {{ request.object.spec.blank || request.object.spec.count }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      count: 3
      blank: ''
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w
      namespace: default
    spec:
      blank: ""
      count: 3
    status:
      r1: "null"
      r2: fallback
      r3: 3
