source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'refused by the API server: [spec.applyTo[0].operations[0] in body should be one of [CREATE UPDATE *]]'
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
        operations:
        - CONNECT
      location: spec.dnsPolicy
      parameters:
        assign:
          value: x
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
  diagnostic: {code: invalid, line: 14}
  reason: 'Gatekeeper refuses `CONNECT`: its mutation webhook runs only on CREATE and UPDATE'
