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
        pathTests:
        - subPath: spec.containers[name:*].args
          condition: MustExist
        values:
          fromList:
          - -v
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
      - args:
        - -z
        - -v
        image: nginx:1.27
        name: app
      - image: nginx:1.27
        name: b
