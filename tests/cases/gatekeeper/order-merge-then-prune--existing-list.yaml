source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: ModifySet
    metadata:
      name: a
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
        values:
          fromList:
          - -a
    ---
    apiVersion: mutations.gatekeeper.sh/v1
    kind: ModifySet
    metadata:
      name: b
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
        operation: prune
        values:
          fromList:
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
        - -z
expect:
  outcome: unchanged
  reason: the changes by `a` and `b` cancel out
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
    spec:
      containers:
      - args:
        - -z
        image: nginx:1.27
        name: app
