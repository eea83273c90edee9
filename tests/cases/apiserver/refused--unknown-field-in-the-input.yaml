source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '400: Pod in version "v1" cannot be handled as a Pod: strict decoding error: unknown field "spec.colour"'
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: sample}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
      colour: red
  request:
    defaults: true
expect:
  findings:
  - schema
