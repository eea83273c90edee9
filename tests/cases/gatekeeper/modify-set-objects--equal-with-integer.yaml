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
      - tolerationSeconds: 30
        effect: NoExecute
        operator: Exists
        key: spot
expect:
  outcome: unchanged
  reason: 'changed nothing: `spec.tolerations` is already `[{"tolerationSeconds":30,"effect":"NoExecute","operator":"Exists","key":"spot"}]`'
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
        tolerationSeconds: 30
