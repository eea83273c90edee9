source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'error: matching for mutator AssignMetadata.mutations.gatekeeper.sh /assign-metadata failed for Pod default web: failed
  to run Match criteria: "Equals" is not a valid label selector operator'
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: AssignMetadata
    metadata:
      name: assign-metadata
    spec:
      match:
        kinds:
        - kinds:
          - Pod
        labelSelector:
          matchExpressions:
          - key: a
            operator: Equals
            values:
            - b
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
  reason: '`Equals` is no selector operator'
