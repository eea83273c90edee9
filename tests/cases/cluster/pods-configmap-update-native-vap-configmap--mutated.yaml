source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: oak
    spec:
      reinvocationPolicy: Never
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          - UPDATE
          resources:
          - configmaps
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''move'', from: ''/data/level'', path: ''/data/oak''}]'
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''replace'', path: ''/data/mode'', value: object.data.mode + ''-oak''}]'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: oak
    spec:
      policyName: oak
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      name: check-0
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
          - UPDATE
          resources:
          - configmaps
      validations:
      - expression: has(object.metadata.uid) && has(object.metadata.creationTimestamp)
      - expression: namespaceObject.metadata.labels.env != 'prod' || has(object.metadata.annotations)
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      name: check-0
    spec:
      policyName: check-0
      validationActions:
      - Deny
      matchResources:
        namespaceSelector:
          matchExpressions:
          - key: env
            operator: Exists
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: item-2
      namespace: lab
      labels:
        team: b
        tier: front
    data:
      mode: test
      level: '1'
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels:
        env: prod
    ---
    apiVersion: v1
    kind: Namespace
    metadata:
      name: lab
      labels:
        env: dev
  request:
    operation: UPDATE
    defaults: true
    plugins: true
    userInfo:
      username: recorder
      groups:
      - system:masters
      - system:authenticated
  oldObject: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: item-2
      namespace: lab
      labels:
        team: a
        tier: front
    data:
      mode: test
      level: '1'
  setup:
    kubernetes: '1.34'
    kyverno:
      exceptions: true
      permissions: all
expect:
  outcome: mutated
  object:
    kind: ConfigMap
    apiVersion: v1
    metadata:
      name: item-2
      namespace: lab
      labels:
        team: b
        tier: front
    data:
      mode: test-oak
      oak: '1'
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
