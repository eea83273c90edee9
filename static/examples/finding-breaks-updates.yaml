scenario:
  title: Fine today, and blocks updates tomorrow
  description: This CREATE works. But the mutator runs on UPDATE too, so Pods that already exist could no longer be labelled or lose a finalizer.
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
expect:
  outcome: mutated
  compare: subset
  object:
    spec: {automountServiceAccountToken: false}
  findings: [breaks-updates]
