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
        - apps
        kinds:
        - Deployment
        versions:
        - v1
        operations:
        - CREATE
      - groups:
        - apps
        kinds:
        - DaemonSet
        versions:
        - v1
        operations:
        - UPDATE
      location: spec.minReadySeconds
      parameters:
        assign:
          value: 5
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: default
    spec:
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
          - name: app
            image: nginx:1.27
  request:
    operation: UPDATE
expect:
  outcome: unchanged
  reason: 'did not match: `applyTo.operations` allows `CREATE`, and this is `UPDATE`'
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: default
    spec:
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
          - image: nginx:1.27
            name: app
