source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'refused by Gatekeeper''s validating webhook: all subpaths must be a prefix of the `location` value of the mutation:
  subpath "spec.dnsPolicy.a" is not a prefix of location "spec.dnsPolicy"'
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
      location: spec.dnsPolicy
      parameters:
        pathTests:
        - subPath: spec.dnsPolicy.a
          condition: MustExist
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
  diagnostic: {code: invalid, line: 16}
  reason: a `subPath` must be a prefix of the location, `spec.dnsPolicy`
