source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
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
      location: spec.containers[name:ghost].ports[name:*].protocol
      parameters:
        assign:
          value: TCP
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
  reason: 'changed nothing: `spec.containers[1].ports` has no items for `*` to visit'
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
