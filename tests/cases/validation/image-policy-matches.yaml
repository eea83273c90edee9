source: written for this project
truth: Mutalab cannot know the answer, and must say so
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: ImageValidatingPolicy
    metadata: {name: signed}
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [CREATE, UPDATE]
          resources: [pods]
      attestors:
      - name: ci
        cosign:
          key: {data: k}
      validations:
      - {expression: 'images.containers.all(i, verifyImageSignatures(i, [attestors.ci]) > 0)'}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: shop}
    spec:
      automountServiceAccountToken: false
      containers:
      - {name: app, image: 'nginx:1.27'}
expect:
  findings: [incomplete]
  noFindings: [denied]
  reason: signed
