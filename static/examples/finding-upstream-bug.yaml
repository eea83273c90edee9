scenario:
  title: A JSONPatch that panics the API server
  description: Kubernetes 1.34 accepts this policy, then aborts each request that it matches, because an `Object…{}` stands inside a plain list.
  setup: {kubernetes: "1.34"}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: add-pull-secret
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
        - patchType: JSONPatch
          jsonPatch:
            expression: |
              [
                JSONPatch{
                  op: "add",
                  path: "/spec/imagePullSecrets",
                  value: [Object.spec.imagePullSecrets{name: "registry-login"}]
                }
              ]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: add-pull-secret
    spec:
      policyName: add-pull-secret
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
  reason: the API server panics on a JSONPatch `value` that holds an `Object…{}` inside a list or map
  compare: subset
  intended:
    spec:
      imagePullSecrets: [{name: registry-login}]
  findings: [upstream-bug]
