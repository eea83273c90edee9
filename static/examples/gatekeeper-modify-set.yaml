scenario:
  title: Remove a flag from a list
  description: ModifySet treats a list as a set. `prune` drops the value wherever it stands; try `merge`.
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: ModifySet
    metadata:
      name: no-debug-flag
    spec:
      applyTo:
        - groups: [""]
          versions: [v1]
          kinds: [Pod]
          operations: [CREATE]
      location: "spec.containers[name:*].args"
      parameters:
        operation: prune
        values:
          fromList: [--debug]
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: checkout
      namespace: shop
    spec:
      containers:
        - name: web
          image: registry.example/checkout:3.1
          args: [--debug, --port=8080]
expect:
  outcome: mutated
  compare: subset
  object:
    spec:
      containers:
        - args: [--port=8080]
  noFindings: [incomplete, schema]
