scenario:
  title: An apply configuration meets an atomic list
  description: "`tolerations` has no merge key, so an apply configuration may not even mention it, and the request is denied. A JSONPatch can append to it."
  policies: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicy
    metadata:
      name: tolerate-batch
    spec:
      failurePolicy: Fail
      reinvocationPolicy: Never
      matchConstraints:
        resourceRules:
          - apiGroups: [""]
            apiVersions: [v1]
            operations: [CREATE]
            resources: [pods]
      mutations:
        - patchType: ApplyConfiguration
          applyConfiguration:
            expression: |
              Object{
                spec: Object.spec{
                  tolerations: [
                    Object.spec.tolerations{key: "batch", operator: "Exists"}
                  ]
                }
              }
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: tolerate-batch
    spec:
      policyName: tolerate-batch
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: checkout
      namespace: shop
    spec:
      containers:
        - name: web
          image: nginx:1.27
expect:
  outcome: failed
  reason: '`spec.tolerations` is an atomic list, which an apply configuration may not mention'
