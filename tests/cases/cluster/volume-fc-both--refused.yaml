source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '422: Pod "web" is invalid: spec.volumes[0].fc.targetWWNs: Invalid value: ["a"]: targetWWNs and wwids can not be specified simultaneously'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: add-disk
    spec:
      rules:
      - name: add-disk
        match:
          any:
          - resources:
              kinds: [Pod]
              operations: [CREATE]
        mutate:
          patchesJson6902: |-
            - op: add
              path: /spec/volumes
              value: [{"name": "disk", "fc": {"targetWWNs": ["a"], "wwids": ["b"], "lun": 1}}]
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
    spec:
      automountServiceAccountToken: false
      containers:
      - name: app
        image: nginx:1.27
  request:
    defaults: true
    plugins: true
    userInfo:
      username: recorder
      groups:
      - system:masters
      - system:authenticated
  setup:
    kubernetes: '1.34'
    kyverno:
      exceptions: true
      permissions: all
expect:
  findings:
  - schema
  reason: targetWWNs
