scenario:
  title: Add a label and choose the nodes
  description: Edit either side and the result follows. The node pool is named after the Pod's namespace.
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: pod-defaults
    spec:
      matchConstraints:
        resourceRules:
          - apiGroups: [""]
            apiVersions: [v1]
            operations: [CREATE]
            resources: [pods]
      mutations:
        - patchType: ApplyConfiguration
          applyConfiguration:
            expression: |
              Object{
                metadata: Object.metadata{
                  labels: {"team": "payments"}
                },
                spec: Object.spec{
                  nodeSelector: {"pool": request.namespace}
                }
              }
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: checkout
      namespace: shop
      labels:
        app: checkout
    spec:
      containers:
        - name: web
          image: nginx:1.27
expect:
  outcome: mutated
  compare: subset
  object:
    metadata:
      labels: {app: checkout, team: payments}
    spec:
      nodeSelector: {pool: shop}
  noFindings: [incomplete, schema, not-idempotent, breaks-updates]
