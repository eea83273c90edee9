scenario:
  title: One mutator enables another
  description: Gatekeeper runs its mutators until nothing changes. The label comes last in the first pass, so the Assign that selects it applies in the second.
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: AssignMetadata
    metadata:
      name: default-tier
    spec:
      location: metadata.labels.tier
      parameters:
        assign:
          value: batch
    ---
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata:
      name: batch-scheduler
    spec:
      applyTo:
        - groups: [""]
          versions: [v1]
          kinds: [Pod]
          operations: [CREATE]
      match:
        labelSelector:
          matchLabels:
            tier: batch
      location: spec.schedulerName
      parameters:
        assign:
          value: batch-scheduler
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
    metadata:
      labels: {tier: batch}
    spec: {schedulerName: batch-scheduler}
  noFindings: [incomplete, schema]
