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
      - name: try
        match:
          any:
          - resources:
              kinds: [Pod]
          - resources:
              kinds: [ConfigMap]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {hit: 'yes'}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: shop}
    data: {mode: fast}
expect:
  outcome: mutated
  object:
    apiVersion: v1
    data:
      mode: fast
    kind: ConfigMap
    metadata:
      labels:
        hit: "yes"
      name: settings
      namespace: shop
    spec:
      template:
        metadata:
          labels:
            hit: "yes"
