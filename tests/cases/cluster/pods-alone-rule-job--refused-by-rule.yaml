source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: |-
  400: admission webhook "validate.kyverno.svc-ignore" denied the request:

  resource Job/lab/item-8 was blocked due to the following policies

  check-0:
    autogen-named: 'validation error: rule autogen-named failed at path /spec/template/metadata/name/'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: check-0
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Ignore
      rules:
      - name: named
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
        validate:
          failureAction: Enforce
          pattern:
            metadata:
              name: item-*
      - name: each-tagged
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
        validate:
          failureAction: Enforce
          foreach:
          - list: request.object.spec.[initContainers, containers][]
            pattern:
              image: '*:*'
  resources: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: item-8
      namespace: lab
      labels:
        team: a
        tier: front
      annotations:
        owner: ops
    spec:
      template:
        metadata:
          labels:
            app: web
            team: a
            tier: front
          annotations:
            owner: dev
        spec:
          containers:
          - name: app
            image: acme/worker:2
            env:
            - name: MODE
              value: live
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
          restartPolicy: Never
          subdomain: own
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
      completionMode: Indexed
      completions: 2
      backoffLimitPerIndex: 1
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
    kind: ServiceAccount
    metadata:
      name: runner
      namespace: shop
    ---
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: runner
      namespace: lab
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
  - denied
  reason: check-0
