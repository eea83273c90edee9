source: written for this project
truth: recorded from kube-apiserver v1.34.3
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [CREATE]
          resources: [configmaps]
      failurePolicy: Fail
      reinvocationPolicy: Never
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: |
            Object{data: optional.none()}
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example-binding}
    spec: {policyName: example}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: default}
    data: {a: '1'}
expect:
  outcome: unchanged
  reason: 'changed nothing: the apply configuration comes to `{"data":null}`, which adds nothing'
  object:
    kind: ConfigMap
    apiVersion: v1
    metadata:
      name: settings
      namespace: default
    data:
      a: '1'
