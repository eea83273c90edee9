scenario:
  title: Take a setting from params
  description: The binding points at a ConfigMap in the Cluster tab, which the expressions read as `params`.
  policies: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicy
    metadata:
      name: minimum-replicas
    spec:
      failurePolicy: Fail
      reinvocationPolicy: Never
      matchConstraints:
        resourceRules:
          - apiGroups: [apps]
            apiVersions: [v1]
            operations: [CREATE]
            resources: [deployments]
      paramKind:
        apiVersion: v1
        kind: ConfigMap
      matchConditions:
        - name: too-few
          expression: object.spec.replicas < int(params.data.minimum)
      mutations:
        - patchType: ApplyConfiguration
          applyConfiguration:
            expression: |
              Object{spec: Object.spec{replicas: int(params.data.minimum)}}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: minimum-replicas
    spec:
      policyName: minimum-replicas
      paramRef:
        name: replicas
        namespace: platform
        parameterNotFoundAction: Deny
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: checkout
      namespace: shop
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: checkout
      template:
        metadata:
          labels:
            app: checkout
        spec:
          containers:
            - name: web
              image: nginx:1.27
  cluster: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: replicas
      namespace: platform
    data:
      minimum: "3"
expect:
  outcome: mutated
  compare: subset
  object:
    spec: {replicas: 3}
  noFindings: [incomplete, schema]
