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
        match: {any: [{resources: {kinds: [HorizontalPodAutoscaler]}}]}
        mutate:
          patchStrategicMerge:
            metadata: {finalizers: [example.com/new]}
  resources: |
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: example, finalizers: [example.com/old]}
    spec: {maxReplicas: 2}
expect:
  outcome: mutated
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      finalizers:
      - example.com/new
      name: example
      namespace: default
    spec:
      maxReplicas: 2
