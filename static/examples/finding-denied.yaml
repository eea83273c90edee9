scenario:
  title: A sidecar that Pod Security refuses
  description: The Deployment is admitted, and its own container meets the namespace's level. The injected sidecar does not, so no Pod will start.
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: add-log-shipper
    spec:
      autogen:
        podControllers:
          controllers: []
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
              Object{spec: Object.spec{containers: [
                Object.spec.containers{name: "logs", image: "fluent/fluent-bit:3.2"}
              ]}}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: checkout
      namespace: shop
    spec:
      selector:
        matchLabels:
          app: checkout
      template:
        metadata:
          labels:
            app: checkout
        spec:
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: web
              image: nginx:1.27
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels:
        pod-security.kubernetes.io/enforce: restricted
expect:
  outcome: unchanged
  reason: no Pod will start
  pod:
    refused: true
