source: written for this project
truth: kube-apiserver v1.34.3 was sent the mutated object; that HPAScaleToZero is still off in 1.36 is model-derived from upstream's list of gates
note: 'HorizontalPodAutoscaler.autoscaling "web" is invalid: spec.minReplicas: Invalid value: 0: must be greater than or equal to 1'
scenario:
  setup: {kubernetes: '1.36'}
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
            - {op: add, path: /spec/minReplicas, value: 0}
  resources: |
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: web, namespace: default}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 5
      metrics:
      - type: External
        external:
          metric: {name: queue}
          target: {type: Value, value: '10'}
expect:
  outcome: mutated
  findings: [schema]
  noFindings: [pruned, immutable]
