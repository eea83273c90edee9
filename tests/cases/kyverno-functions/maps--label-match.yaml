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
                {{ label_match({app: 'web'}, request.object.spec.labels) }}
              r2: >-
                {{ label_match(request.object.spec.labels, {app: 'web'}) }}
              r3: >-
                {{ label_match({app: 'w*'}, request.object.spec.labels) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      labels: {app: web, tier: front}
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w
      namespace: default
    spec:
      labels:
        app: web
        tier: front
    status:
      r1: true
      r2: false
      r3: false
