source: written for this project
truth: follows pkg/controller/config/config_controller.go of Gatekeeper, which reads only the Config in its own namespace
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
      namespace: team-a
    spec:
      match:
      - excludedNamespaces:
        - team-*
        processes:
        - mutation-webhook
expect:
  outcome: mutated
  compare: subset
  object:
    metadata:
      labels: {hit: matched}
