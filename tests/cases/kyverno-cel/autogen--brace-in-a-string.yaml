source: written for this project
truth: recorded from the Kyverno CLI v1.19.0
note: 'failed to compile policy example (spec.mutations[0].applyConfiguration.expression: Invalid value: "Object{spec: Object.spec{jobTemplate: Object.spec.jobTemplate{spec: Object.spec.jobTemplate.spec{template: Object.spec.jobTemplate.spec.template{spec: Object.spec.jobTemplate.spec.template.spec{contain'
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
            Object{spec: Object.spec{containers: [Object.spec.containers{name: "app", workingDir: "/}}}"}]}}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
      labels: {app: web}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
expect:
  invalid: true
  diagnostic: {code: invalid, line: 15}
  reason: Kyverno cannot load this policy, because autogen's copy for Pod controllers does not compile (autogen counts braces even inside strings and comments)
