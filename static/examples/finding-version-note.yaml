scenario:
  title: A result that depends on the release
  description: "`applyTo.operations` keeps this mutator away from updates, but only since Gatekeeper 3.23. An older release would mutate this Pod."
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata:
      name: no-token
    spec:
      applyTo:
        - groups: [""]
          versions: [v1]
          kinds: [Pod]
          operations: [CREATE]
      location: spec.automountServiceAccountToken
      parameters:
        assign:
          value: false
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
  request: |
    operation: UPDATE
expect:
  outcome: unchanged
  reason: '`no-token` did not match: `applyTo.operations` allows `CREATE`, and this is `UPDATE`'
  findings: [version-note]
  noFindings: [immutable]
