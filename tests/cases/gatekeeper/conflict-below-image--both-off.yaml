source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'switched off by a schema conflict: AssignImage/assign-image, Assign/assign'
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
        assignTag: :2
    ---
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
      location: spec.containers[name:*].image.tag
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
  outcome: unchanged
  reason: 'is switched off by a schema conflict: `spec.containers[name: *].image` is a map to `assign`, but a string to `assign-image`'
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
    spec:
      containers:
      - image: nginx:1.27
        name: app
