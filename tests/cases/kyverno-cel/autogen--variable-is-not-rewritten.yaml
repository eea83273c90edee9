source: written for this project
truth: recorded from the Kyverno CLI v1.19.0
note: 'failed to evaluate policy: no such key: containers'
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [CREATE]
          resources: [pods]
      variables:
      - {name: first, expression: 'object.spec.containers[0].name'}
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: |
            Object{spec: Object.spec{hostname: variables.first}}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: default
      labels: {app: web}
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
  outcome: failed
  reason: 'no such key: `containers` in `object.spec`'
