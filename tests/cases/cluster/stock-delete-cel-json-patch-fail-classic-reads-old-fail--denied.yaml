source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
note: '400: admission webhook "mpol.validate.kyverno.svc-fail" denied the request: Resource: shop/item-0, Kind: Secret, Errors: [Policy cel: failed to evaluate policy: JSON Patch: add operation does not apply: doc is missing path: "/metadata/annotations/cel": missing value]'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: cel
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          - DELETE
          resources:
          - secrets
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          - DELETE
          resources:
          - pods
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''add'', path: ''/metadata/annotations/cel'', value: ''added''}]'
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: classic
    spec:
      background: false
      failurePolicy: Fail
      rules:
      - name: edit
        match:
          any:
          - resources:
              kinds:
              - Secret
              - Pod
              operations:
              - CREATE
              - DELETE
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                was: '{{ request.oldObject.metadata.labels.tier }}'
  resources: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: item-0
      namespace: shop
      labels:
        team: b
        tier: front
      annotations:
        owner: ops
    data:
      mode: bGl2ZQ==
  request:
    operation: DELETE
    defaults: true
    plugins: true
    userInfo:
      username: recorder
      groups:
      - system:masters
      - system:authenticated
  setup:
    kubernetes: '1.34'
expect:
  outcome: failed
  reason: cel
