scenario:
  title: A patch that appends every time
  description: Whenever the policy runs again, on reinvocation or an update, the Pod gains one more copy of the toleration.
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: tolerate-batch
    spec:
      rules:
        - name: append
          match:
            any:
              - resources:
                  kinds: [Pod]
          mutate:
            patchesJson6902: |-
              - op: add
                path: /spec/tolerations/-
                value:
                  key: batch
                  operator: Exists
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
      tolerations:
        - key: batch
  findings: [not-idempotent]
