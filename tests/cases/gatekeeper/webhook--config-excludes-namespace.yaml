source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e; the skip itself follows pkg/webhook/mutation.go
scenario:
  setup: {engineOnly: true}
  policies: |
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
      namespace: team-a
    spec:
      containers:
      - name: app
        image: nginx:1.27
  cluster: |
    apiVersion: config.gatekeeper.sh/v1alpha1
    kind: Config
    metadata:
      name: config
      namespace: gatekeeper-system
    spec:
      match:
      - excludedNamespaces:
        - team-*
        processes:
        - mutation-webhook
expect:
  outcome: unchanged
  reason: 'was skipped: its Config excludes `team-*`, and this Pod is in `team-a`'
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: team-a
    spec:
      containers:
      - image: nginx:1.27
        name: app
