source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
note: '400: admission webhook "mutate.kyverno.svc-fail" denied the request: mutation policy reader error: failed to apply policy reader rules [edit: variable substitution failed: failed to resolve found at path /mutate/patchStrategicMerge/metadata/annotations/found: failed to fetch data for APICall: failed to GET resource with raw url: /apis/example.com/v1/namespaces/shop/widgets: permission denied: unknown]'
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
            urlPath: /apis/example.com/v1/namespaces/{{ request.namespace }}/widgets
            jmesPath: join(',', items[].metadata.name)
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: reads-first
      namespace: shop
    data:
      source: first
  cluster: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Widget
        plural: widgets
      versions:
      - name: v1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                properties:
                  size:
                    type: integer
                    default: 1
                  color:
                    type: string
                  tags:
                    type: array
                    items:
                      type: string
                  engine:
                    type: object
                    properties:
                      mode:
                        type: string
                        default: auto
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: first
      namespace: shop
      labels:
        team: a
      annotations:
        owner: ops
    spec:
      color: red
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: second
      namespace: shop
      labels:
        tier: front
      annotations:
        owner: ops
    spec:
      color: red
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: first
      namespace: lab
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    spec:
      size: 3
      tags:
      - a
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: extra
      labels:
        rbac.kyverno.io/aggregate-to-background-controller: 'true'
    rules:
    - apiGroups:
      - example.com
      resources:
      - widgets
      verbs:
      - get
      - list
      - watch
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
  reason: widgets
