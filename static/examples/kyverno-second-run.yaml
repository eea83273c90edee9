scenario:
  title: A sidecar that is added twice
  description: The API server mounts the token into the new container, and then calls Kyverno again. The offered precondition makes the second run harmless.
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: add-logging
    spec:
      rules:
        - name: append-sidecar
          match:
            any:
              - resources:
                  kinds: [Pod]
                  operations: [CREATE]
          mutate:
            patchesJson6902: |-
              - op: add
                path: /spec/containers/-
                value:
                  name: logs
                  image: fluent/fluent-bit:3.1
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
      containers: [{name: web}, {name: logs}, {name: logs}]
  findings: [schema]
