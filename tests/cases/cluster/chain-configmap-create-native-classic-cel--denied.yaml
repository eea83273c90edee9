source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '403: policy ''alder'' with binding ''alder'' denied request: JSON Patch: add operation does not apply: doc is missing path: "/metadata/annotations/alder": missing value'
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: alder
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
          resources:
          - configmaps
        matchPolicy: Exact
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''add'', path: ''/metadata/annotations/alder'', value: ''added''}]'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: alder
    spec:
      policyName: alder
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: yew
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: reads-team-0
        match:
          any:
          - resources:
              kinds:
              - ConfigMap
              operations:
              - CREATE
              selector:
                matchExpressions:
                - key: tier
                  operator: DoesNotExist
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                yew: '{{ request.object.metadata.labels.team || ''none'' }}'
    ---
    apiVersion: policies.kyverno.io/v1
    kind: NamespacedMutatingPolicy
    metadata:
      name: elm
      namespace: shop
    spec:
      failurePolicy: Ignore
      reinvocationPolicy: IfNeeded
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - configmaps
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''add'', path: ''/metadata/annotations/elm'', value: ''added''}]'
      webhookConfiguration:
        timeoutSeconds: 25
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: item-2
      namespace: shop
      labels:
        team: a
    data:
      mode: live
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
    operation: CREATE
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
  outcome: failed
  reason: /metadata/annotations/alder
