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
      location: spec.containers[name:sidecar].securityContext.capabilities
      parameters:
        pathTests:
        - subPath: spec.containers[name:sidecar]
          condition: MustExist
        - subPath: spec.containers[name:sidecar].securityContext.capabilities
          condition: MustNotExist
        assign:
          value:
            drop:
            - ALL
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
    spec:
      containers:
      - name: sidecar
        image: nginx:1.27
        securityContext:
          capabilities:
            add:
            - CHOWN
expect:
  outcome: unchanged
  reason: 'was stopped by a path test: `spec.containers[0].securityContext.capabilities` must not exist, and it does'
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
    spec:
      containers:
      - image: nginx:1.27
        name: sidecar
        securityContext:
          capabilities:
            add:
            - CHOWN
