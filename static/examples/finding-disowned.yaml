scenario:
  title: A Pod that leaves its ReplicaSet
  description: The policy overwrites the label that the Deployment selects by. The ReplicaSet never finds its Pods, and keeps creating more.
  policies: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicy
    metadata:
      name: team-from-namespace
    spec:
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
              Object{metadata: Object.metadata{labels: {"team": request.namespace}}}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: team-from-namespace
    spec:
      policyName: team-from-namespace
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: checkout
      namespace: shop
    spec:
      selector:
        matchLabels:
          team: payments
      template:
        metadata:
          labels:
            team: payments
        spec:
          containers:
            - name: web
              image: nginx:1.27
expect:
  outcome: unchanged
  compare: subset
  reason: does not count this Pod as its own
  pod:
    metadata:
      labels: {team: shop}
