source: written for this project
truth: kube-apiserver v1.34.3 was sent the mutated object, with the gate HPAConfigurableTolerance turned on; that it is on from 1.35 is model-derived from upstream's list of gates
scenario:
  setup: {kubernetes: '1.35'}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      background: false
      rules:
      - name: write
        match:
          any:
          - resources:
              kinds: [HorizontalPodAutoscaler]
        mutate:
          patchesJson6902: |
            - op: add
              path: /spec/behavior
              value:
                scaleUp: {tolerance: '0.05'}
  resources: |
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: web, namespace: default}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 5
expect:
  outcome: mutated
  noFindings: [schema, pruned, immutable]
