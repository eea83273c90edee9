source: written for this project
truth: recorded from the Kyverno CLI v1.19.0
note: 'failed to evaluate policy: type mismatch: unexpected type name "Object.spec.template.spec", expected "Object.spec", which matches field name path from root Object type'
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
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: |
            true ? Object{spec: Object.spec{hostname: "h"}} : Object{}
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
  reason: '`Object.spec.template.spec` must be named `Object.spec`, after the field that it stands in (in autogen''s copy for a Deployment)'
