source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '403: policy ''example'' with binding ''example-binding'' denied request: error applying patch: failed to convert patch object to typed object: .metadata.finalizers: expected list, got &{[example.com/a example.com/b]}'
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
            Object{metadata: Object.metadata{finalizers: "example.com/a,example.com/b".split(",")}}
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
  outcome: failed
  reason: inside `Object{…}`, a list of strings made by a function such as `split` cannot be converted
