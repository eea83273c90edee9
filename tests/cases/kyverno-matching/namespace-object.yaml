source: written for this project
truth: recorded from Kyverno 1.19's CLI
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      background: false
      rules:
      - name: rule-1
        match:
          any:
          - resources:
              kinds: [Namespace]
              namespaces: [shop]
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {rule-1: met}
      - name: rule-2
        match:
          any:
          - resources:
              kinds: [Namespace]
              namespaceSelector:
                matchExpressions:
                - {key: a, operator: DoesNotExist}
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {rule-2: met}
  resources: |
    apiVersion: v1
    kind: Namespace
    metadata: {name: shop}
expect:
  outcome: mutated
  object:
    apiVersion: v1
    kind: Namespace
    metadata:
      annotations:
        rule-1: met
      name: shop
