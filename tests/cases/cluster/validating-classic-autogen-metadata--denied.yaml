source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: |-
  400: admission webhook "validate.kyverno.svc-fail" denied the request:

  resource Deployment/shop/web was blocked due to the following policies

  guard:
    autogen-check: 'validation error: variables substitution error in rule autogen-check execution error: resource value ''<nil>'' does not match ''?*'' at path /spec/template/metadata/labels/team/'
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
          message: '{{ request.object.metadata.name }} needs a team'
          pattern:
            metadata:
              labels: {team: '?*'}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: shop
      labels:
        team: a
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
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
  - denied
  reason: 'validation error: variables substitution error in rule autogen-check execution error: resource value '''
