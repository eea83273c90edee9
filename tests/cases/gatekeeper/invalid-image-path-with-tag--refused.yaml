source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'refused by Gatekeeper''s validating webhook: assignImage assign-image has invalid parameters: assignPath "app:1" must
  be a valid docker image path'
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1alpha1
    kind: AssignImage
    metadata:
      name: assign-image
    spec:
      applyTo:
      - groups:
        - ''
        kinds:
        - Pod
        versions:
        - v1
      location: spec.containers[name:*].image
      parameters:
        assignPath: app:1
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
    spec:
      containers:
      - name: app
        image: nginx:1.27
expect:
  invalid: true
  diagnostic: {code: invalid, line: 15}
  reason: a path is lower-case letters and digits, joined by `.`, `/`, `_`, `__` or dashes
