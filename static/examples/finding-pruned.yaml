scenario:
  title: A field that silently vanishes
  description: A Deployment has no `spec.nodeSelector`; it belongs in the template. The API server drops it without a word.
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: choose-pool
    spec:
      rules:
        - name: add-selector
          match:
            any:
              - resources:
                  kinds: [Deployment]
          mutate:
            patchStrategicMerge:
              spec:
                nodeSelector:
                  pool: general
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: checkout
      namespace: shop
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: checkout
      template:
        metadata:
          labels:
            app: checkout
        spec:
          containers:
            - name: web
              image: nginx:1.27
expect:
  findings: [pruned]
  noFindings: [incomplete, schema]
