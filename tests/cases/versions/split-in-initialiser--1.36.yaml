source: written for this project
truth: recorded from the admission policy dispatcher of k8s.io/apiserver 0.36.8, run outside a server
note: 'policy ''example'' with binding ''example'' denied request: error applying patch: failed to convert patch object to typed object: .metadata.finalizers: expected list, got &{[example.com/a example.com/b]}'
scenario:
  setup: {kubernetes: '1.36', engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      failurePolicy: Fail
      reinvocationPolicy: Never
      matchConstraints:
        resourceRules:
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [CREATE]
          resources: [pods]
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: |
            Object{metadata: Object.metadata{finalizers: "example.com/a,example.com/b".split(",")}}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: default}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
expect: {outcome: failed, reason: split}
