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
                {{ to_string(map(&zone, request.object.spec.pods)) }}
              r2: >-
                {{ length(request.object.spec.pods) }}
              r3: >-
                {{ length('añb') }}
              r4: >-
                {{ sort(keys(request.object.spec.labels)) }}
              r5: >-
                {{ sort(values(request.object.spec.labels)) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      labels: {app: web, tier: front}
      pods: [{name: b, size: 2, zone: east}, {name: a, size: 2}, {name: c, size: 1, zone: west}]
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
      pods:
      - name: b
        size: 2
        zone: east
      - name: a
        size: 2
      - name: c
        size: 1
        zone: west
    status:
      r1: "[\"east\",null,\"west\"]"
      r2: 3
      r3: 3
      r4:
      - app
      - tier
      r5:
      - front
      - web
