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
      location: spec.containers[name:*].imagePullPolicy
      parameters:
        assign:
          value: Always
        pathTests:
        - subPath: spec.containers[name:*].imagePullPolicy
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
        imagePullPolicy: Never
expect:
  outcome: unchanged
  reason: 'was stopped by a path test: the test of `spec.containers[0].imagePullPolicy` has no `condition`'
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
    spec:
      containers:
      - image: nginx:1.27
        imagePullPolicy: Never
        name: app
