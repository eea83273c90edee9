source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
note: '400: admission webhook "mutate.kyverno.svc-fail" denied the request: mutation policy reader error: failed to apply policy reader rules [edit: variable substitution failed: failed to resolve found at path /mutate/patchStrategicMerge/metadata/annotations/found: failed to fetch data for APICall: failed to GET resource with raw url: /api/v1/namespaces/shop/secrets/second: permission denied: unknown]'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: reader
    spec:
      background: false
      failurePolicy: Fail
      rules:
      - name: edit
        match:
          any:
          - resources:
              kinds:
              - ConfigMap
              operations:
              - CREATE
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                found: '{{ found }}'
        context:
        - name: found
          apiCall:
            urlPath: /api/v1/namespaces/{{ request.namespace }}/secrets/{{ request.object.data.source }}
            jmesPath: to_string(type)
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: reads-second
      namespace: shop
    data:
      source: second
  cluster: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: first
      namespace: shop
      labels:
        team: a
    data:
      mode: bGl2ZQ==
    ---
    apiVersion: v1
    kind: Secret
    metadata:
      name: second
      namespace: shop
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    data:
      mode: bGl2ZQ==
    ---
    apiVersion: v1
    kind: Secret
    metadata:
      name: first
      namespace: lab
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    data:
      mode: bGl2ZQ==
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: extra
      labels:
        rbac.kyverno.io/aggregate-to-admission-controller: 'true'
    rules:
    - apiGroups:
      - ''
      resources:
      - secrets
      verbs:
      - get
      - list
      - watch
      resourceNames:
      - first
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
expect:
  outcome: failed
