source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: |-
  400: admission webhook "validate.kyverno.svc-fail" denied the request:

  resource Pod/shop/web was blocked due to the following policies

  guard:
    check: 'validation failure: validation failure: validation error: rule check failed'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: guard}
    spec:
      background: false
      rules:
      - name: check
        match:
          any:
          - resources:
              kinds: [Pod]
        validate:
          failureAction: Enforce
          foreach:
          - list: request.object.spec.containers
            foreach:
            - list: element.ports
              deny:
                conditions:
                  any:
                  - {key: '{{ element.containerPort }}', operator: LessThan, value: 1024}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: shop
    spec:
      automountServiceAccountToken: false
      containers:
      - name: app
        image: nginx:1.27
        ports:
        - containerPort: 8080
        - containerPort: 80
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
  reason: 'validation failure: validation failure: validation error: rule check failed'
