scenario:
  title: Inject a sidecar with no webhook
  description: The API server runs this policy itself. Its match condition keeps the sidecar from being added twice; without the binding, nothing runs.
  policies: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicy
    metadata:
      name: inject-proxy
    spec:
      failurePolicy: Fail
      reinvocationPolicy: IfNeeded
      matchConstraints:
        resourceRules:
          - apiGroups: [""]
            apiVersions: [v1]
            operations: [CREATE]
            resources: [pods]
      matchConditions:
        - name: has-no-proxy
          expression: '!object.spec.?initContainers.orValue([]).exists(c, c.name == "proxy")'
      mutations:
        - patchType: ApplyConfiguration
          applyConfiguration:
            expression: |
              Object{
                spec: Object.spec{
                  initContainers: [
                    Object.spec.initContainers{
                      name: "proxy",
                      image: "registry.example/proxy:1.4",
                      restartPolicy: "Always"
                    }
                  ]
                }
              }
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: inject-proxy
    spec:
      policyName: inject-proxy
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
  outcome: mutated
  compare: subset
  object:
    spec:
      initContainers:
        - {name: proxy, image: "registry.example/proxy:1.4", restartPolicy: Always}
  noFindings: [incomplete, schema]
