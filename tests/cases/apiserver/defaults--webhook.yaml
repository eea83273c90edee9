source: written for this project
truth: recorded from kube-apiserver v1.34.3
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  resources: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    metadata: {name: sample}
    webhooks:
    - name: hook.example.com
      sideEffects: None
      admissionReviewVersions: [v1]
      clientConfig:
        service: {name: hook, namespace: hooks}
      rules:
      - apiGroups: ['']
        apiVersions: [v1]
        operations: [CREATE]
        resources: [pods]
  request:
    defaults: true
expect:
  outcome: unchanged
  reason: there is no mutation policy
  object:
    kind: MutatingWebhookConfiguration
    apiVersion: admissionregistration.k8s.io/v1
    metadata:
      name: sample
    webhooks:
    - name: hook.example.com
      clientConfig:
        service:
          namespace: hooks
          name: hook
          port: 443
      rules:
      - operations:
        - CREATE
        apiGroups:
        - ''
        apiVersions:
        - v1
        resources:
        - pods
        scope: '*'
      failurePolicy: Fail
      matchPolicy: Equivalent
      namespaceSelector: {}
      objectSelector: {}
      sideEffects: None
      timeoutSeconds: 10
      admissionReviewVersions:
      - v1
      reinvocationPolicy: Never
  noFindings:
  - schema
