scenario:
  title: Add a label and a subdomain
  description: Edit either side and the result follows. The subdomain is taken from the request's namespace.
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: pod-defaults
    spec:
      autogen:
        podControllers:
          controllers: [] # Mutate Pods, not their controllers.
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
                  subdomain: request.namespace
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
      subdomain: shop
  noFindings: [incomplete, schema, not-idempotent, breaks-updates]
