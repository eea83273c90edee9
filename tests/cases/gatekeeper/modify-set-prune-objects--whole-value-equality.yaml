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
      location: spec.tolerations
      parameters:
        operation: prune
        values:
          fromList:
          - key: spot
            operator: Exists
            effect: NoExecute
            tolerationSeconds: 30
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
      tolerations:
      - key: spot
        operator: Exists
        effect: NoExecute
        tolerationSeconds: 30
      - key: spot
        operator: Exists
        effect: NoExecute
        tolerationSeconds: 60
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
      - image: nginx:1.27
        name: app
      tolerations:
      - effect: NoExecute
        key: spot
        operator: Exists
        tolerationSeconds: 60
