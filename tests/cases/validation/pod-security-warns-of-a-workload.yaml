source: written for this project
truth: read from the source of Kubernetes 1.34
scenario:
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels: {pod-security.kubernetes.io/warn: baseline}
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: ValidatingPolicy
    metadata: {name: guard}
    spec:
      validationActions: [Deny]
      matchConstraints:
        resourceRules:
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [CREATE, UPDATE]
          resources: [configmaps]
      validations:
      - {expression: 'true'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: shop}
    spec:
      replicas: 1
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          automountServiceAccountToken: false
          containers:
          - name: app
            image: nginx:1.27
            securityContext: {privileged: true}
expect:
  outcome: unchanged
  findings: [warned]
  noFindings: [denied]
  reason: warning
