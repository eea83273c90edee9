source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'refused by Gatekeeper''s validating webhook: assignImage assign-image has invalid parameters: assignTag "@sha256:abc"
  must be a valid docker image tag or digest starting with '':'' or ''@'''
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
        assignTag: '@sha256:abc'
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
  reason: write a tag as `:1.2`, or a digest as `@sha256:` and its hex digits, and not both
