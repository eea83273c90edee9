source: written for this project
truth: model-derived from commit c53e5bd8f7 on the branch release-1.19 of Kyverno, which follows 1.19.0
scenario:
  setup: {engineOnly: false}
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: NamespacedValidatingPolicy
    metadata: {name: example}
    spec:
      validationActions: [Deny]
      matchConstraints:
        resourceRules:
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [CREATE]
          resources: [pods]
      validations:
      - {expression: has(object.spec.hostname), message: name the host}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: default}
    spec:
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: app, image: 'nginx:1.27'}
expect:
  findings: [denied]
  reason: name the host
