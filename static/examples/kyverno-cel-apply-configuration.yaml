scenario:
  title: Harden every container with CEL
  description: An apply configuration merges containers by name, so the expression lists only what it adds.
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: no-escalation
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
    spec:
      containers:
        - name: web
          image: nginx:1.27
        - name: metrics
          image: quay.io/prometheus/statsd-exporter:v0.28.0
expect:
  outcome: mutated
  compare: subset
  object:
    spec:
      containers:
        - {name: web, securityContext: {allowPrivilegeEscalation: false}}
        - {name: metrics, securityContext: {allowPrivilegeEscalation: false}}
  noFindings: [incomplete, schema]
