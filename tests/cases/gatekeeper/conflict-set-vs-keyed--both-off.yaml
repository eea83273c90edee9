source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
note: 'switched off by a schema conflict: ModifySet/modify-set, Assign/assign'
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
    ---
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
      location: spec.tolerations[key:a].operator
      parameters:
        assign:
          value: Exists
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
expect:
  outcome: unchanged
  reason: 'is switched off by a schema conflict: `spec.tolerations` is a list keyed by `key` to `assign`, but a set to `modify-set`'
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
