source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '403: pods "web" is forbidden: expression ''object.metadata.labels.team == ''a'''' resulted in error: no such key: labels'
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: named}
    spec:
      background: false
      webhookConfiguration:
        matchConditions:
        - {name: team, expression: object.metadata.labels.team == 'a'}
      rules:
      - name: named
        match: {any: [{resources: {kinds: [Pod]}}]}
        validate:
          failureAction: Enforce
          pattern: {metadata: {name: '?*'}}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: default}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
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
  - schema
  reason: 'no such key: labels'
