source: written for this project
truth: recorded from the Kyverno CLI v1.19.0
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
      matchConditions:
      - {name: a, expression: object.metadata.labels.app == "web" && object.metadata.name == "web"}
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: |
            Object{spec: Object.spec{hostname: "h"}}
  resources: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: web, namespace: default}
    spec:
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: app, image: 'nginx:1.27'}
          restartPolicy: Never
expect:
  outcome: mutated
  object:
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: web
      namespace: default
    spec:
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
          - image: nginx:1.27
            name: app
          hostname: h
          restartPolicy: Never
