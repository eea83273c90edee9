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
      match:
        labelSelector:
          matchLabels:
            hit: matched
      location: spec.dnsPolicy
      parameters:
        assign:
          value: Default
    ---
    apiVersion: mutations.gatekeeper.sh/v1
    kind: AssignMetadata
    metadata:
      name: assign-metadata
    spec:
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
  outcome: mutated
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
      labels:
        hit: matched
    spec:
      containers:
      - image: nginx:1.27
        name: app
      dnsPolicy: Default
