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
      location: spec.containers[name:*].env[name:MODE]
      parameters:
        assign:
          value:
            name: MODE
            value: prod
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
        env:
        - name: MODE
          valueFrom:
            fieldRef:
              fieldPath: metadata.name
      - name: b
        image: nginx:1.27
expect:
  outcome: mutated
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
    spec:
      containers:
      - env:
        - name: MODE
          value: prod
        image: nginx:1.27
        name: app
      - image: nginx:1.27
        name: b
        env:
        - name: MODE
          value: prod
