scenario:
  title: Add a label and harden each container
  description: Edit either side and the result follows. A Pod that has a `team` label keeps its own.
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
                  labels: {"team": string(object.metadata.?labels.?team.orValue("payments"))}
                },
                spec: Object.spec{
                  containers: object.spec.containers.map(c, Object.spec.containers{
                    name: c.name,
                    securityContext: Object.spec.containers.securityContext{
                      allowPrivilegeEscalation: false
                    }
                  })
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
        - name: cache
          image: redis:7.4
expect:
  outcome: mutated
  compare: subset
  object:
    metadata:
      labels: {app: checkout, team: payments}
    spec:
      containers:
        - {name: web, securityContext: {allowPrivilegeEscalation: false}}
        - {name: cache, securityContext: {allowPrivilegeEscalation: false}}
  noFindings: [incomplete, schema, not-idempotent, breaks-updates]
