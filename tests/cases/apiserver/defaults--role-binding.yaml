source: written for this project
truth: recorded from kube-apiserver v1.34.3
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  resources: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata: {name: sample}
    roleRef: {kind: Role, name: reader}
    subjects:
    - {kind: Group, name: team}
    - {kind: ServiceAccount, name: robot}
  request:
    defaults: true
expect:
  outcome: unchanged
  reason: there is no mutation policy
  object:
    kind: RoleBinding
    apiVersion: rbac.authorization.k8s.io/v1
    metadata:
      name: sample
      namespace: default
    subjects:
    - kind: Group
      apiGroup: rbac.authorization.k8s.io
      name: team
    - kind: ServiceAccount
      name: robot
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: Role
      name: reader
  noFindings:
  - schema
