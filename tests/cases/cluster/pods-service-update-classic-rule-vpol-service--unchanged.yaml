source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: yew
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: reads-protocol
        match:
          any:
          - resources:
              kinds:
              - Service
        preconditions:
          all:
          - key: '{{ request.object.metadata.labels.team || '''' }}'
            operator: Equals
            value: a
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                yew: '{{ request.object.spec.ports[-1].protocol || ''none'' }}'
      - name: type-if-absent
        match:
          any:
          - resources:
              kinds:
              - Service
        exclude:
          any:
          - resources:
              namespaces:
              - lab
        mutate:
          patchStrategicMerge:
            spec:
              +(type): NodePort
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: check-0
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: no-node-port
        match:
          any:
          - resources:
              kinds:
              - Service
        validate:
          failureAction: Enforce
          failureActionOverrides:
          - action: Audit
            namespaces:
            - la*
          pattern:
            spec:
              type: '!NodePort'
      - name: low-ports
        match:
          any:
          - resources:
              kinds:
              - Service
        validate:
          failureAction: Enforce
          failureActionOverrides:
          - action: Audit
            namespaces:
            - la*
          foreach:
          - list: request.object.spec.ports
            pattern:
              port: <1024
              protocol: TCP
    ---
    apiVersion: policies.kyverno.io/v1
    kind: ValidatingPolicy
    metadata:
      name: check-1
    spec:
      validationActions:
      - Audit
      failurePolicy: Ignore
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
          - services
        objectSelector:
          matchLabels:
            team: a
      validations:
      - expression: object.spec.type == 'ClusterIP'
      - expression: object.spec.ports.all(p, p.targetPort < 1024)
  resources: |
    apiVersion: v1
    kind: Service
    metadata:
      name: item-0
      namespace: shop
      labels:
        team: b
        tier: front
        release: '2'
      annotations:
        owner: ops
    spec:
      ports:
      - name: http
        port: 80
      type: NodePort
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
    kind: Service
    metadata:
      name: item-0
      namespace: shop
      labels:
        team: b
        tier: front
      annotations:
        owner: ops
    spec:
      ports:
      - name: http
        port: 80
      type: NodePort
  setup:
    kubernetes: '1.34'
    kyverno:
      exceptions: true
      permissions: all
expect:
  outcome: unchanged
  object:
    kind: Service
    apiVersion: v1
    metadata:
      name: item-0
      namespace: shop
      labels:
        release: '2'
        team: b
        tier: front
      annotations:
        owner: ops
    spec:
      ports:
      - name: http
        protocol: TCP
        port: 80
        targetPort: 80
      type: NodePort
      sessionAffinity: None
      externalTrafficPolicy: Cluster
      internalTrafficPolicy: Cluster
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
