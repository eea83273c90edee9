source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'error: matching for mutator AssignMetadata.mutations.gatekeeper.sh /assign-metadata failed for Pod default web: failed
  to run Match criteria: values[0][app]: Invalid value: "web*": a valid label must be an empty string or consist of alphanumeric
  characters, ''-'', ''_'' or ''.'', and must start and end wi'
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: AssignMetadata
    metadata:
      name: assign-metadata
    spec:
      match:
        labelSelector:
          matchLabels:
            app: web*
      location: metadata.labels.hit
      parameters:
        assign:
          value: matched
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
  outcome: failed
  reason: '`web*` is not a valid label value'
