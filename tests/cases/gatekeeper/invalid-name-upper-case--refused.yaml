source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'refused by the API server: metadata.name: [a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters,
  ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is
  ''[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-'
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata:
      name: Upper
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
  diagnostic: {code: invalid, line: 4}
  reason: a name may hold only lower-case letters, digits, `-` and `.`, and begins and ends with a letter or digit
