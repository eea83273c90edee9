source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'refused by Gatekeeper''s validating webhook: adding object to list with different key containerPort: list key 80, object
  key 80'
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata:
      name: assign
    spec:
      applyTo:
      - groups:
        - ''
        kinds:
        - Pod
        versions:
        - v1
      location: spec.containers[name:app].ports[containerPort:80]
      parameters:
        assign:
          value:
            containerPort: 80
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
  diagnostic: {code: invalid, line: 13}
  reason: 'a location may not end in a numeric key: Gatekeeper reads the value''s numbers as floats'
