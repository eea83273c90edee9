source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'error: mutation not converging: mutation not converging for Pod default web'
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
        assignPath: app
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
    spec:
      containers:
      - name: app
        image: team/app:feature/x
expect:
  outcome: failed
  reason: 'Gatekeeper''s mutators do not converge: after 2 passes the object is still changed by `assign-image`'
