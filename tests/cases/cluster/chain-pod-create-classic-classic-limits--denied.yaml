source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '403: pods "item-1" is forbidden: expression ''object.metadata.labels.team == ''a'''' resulted in error: no such key: labels'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: elm
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
        matchConditions:
        - name: only
          expression: object.metadata.labels.team == 'a'
        timeoutSeconds: 25
      rules:
      - name: limits-if-absent-0
        match:
          any:
          - resources:
              kinds:
              - Pod
        mutate:
          patchStrategicMerge:
            spec:
              containers:
              - (name): '*'
                resources:
                  limits:
                    +(memory): 256Mi
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: oak
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
        matchConditions:
        - name: only
          expression: object.metadata.labels.team == 'a'
      rules:
      - name: trail-0
        match:
          any:
          - resources:
              kinds:
              - Pod
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                trail: '{{ request.object.metadata.annotations.trail || '''' }}oak.'
      - name: limits-if-absent-1
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
        mutate:
          patchStrategicMerge:
            spec:
              containers:
              - (name): '*'
                resources:
                  limits:
                    +(memory): 256Mi
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: item-1
      namespace: shop
      annotations:
        owner: ops
    spec:
      containers:
      - name: app
        image: ghcr.io/acme/api:latest
        resources:
          requests:
            cpu: 50m
      - name: proxy
        image: nginx:1.27
        args:
        - --port=80
        imagePullPolicy: Never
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
    ---
    apiVersion: v1
    kind: LimitRange
    metadata:
      name: limits
      namespace: shop
    spec:
      limits:
      - type: Container
        default:
          cpu: 500m
          memory: 128Mi
        defaultRequest:
          cpu: 100m
        max:
          memory: 200Mi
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
  reason: 'no such key: labels'
