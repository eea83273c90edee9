source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: ModifySet
    metadata:
      name: modify-set
    spec:
      applyTo:
      - groups:
        - ''
        kinds:
        - Pod
        versions:
        - v1
      location: spec.containers[name:*].args
      parameters:
        operation: merge
        values:
          fromList:
          - -b
          - -a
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
        args:
        - -a
        - -b
expect:
  outcome: unchanged
  reason: 'changed nothing: `spec.containers[0].args` is already `["-a","-b"]`'
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
    spec:
      containers:
      - args:
        - -a
        - -b
        image: nginx:1.27
        name: app
