scenario:
  title: Why did nothing happen?
  description: The verdict names the clause that did not match, and both values. Move the Pod to `prod-eu` to see the rule apply.
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: production-defaults
    spec:
      rules:
        - name: add-tier
          match:
            any:
              - resources:
                  kinds: [Pod]
                  namespaces: ["prod-*"]
          mutate:
            patchStrategicMerge:
              metadata:
                labels:
                  tier: critical
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: checkout
      namespace: dev
    spec:
      containers:
        - name: web
          image: nginx:1.27
expect:
  outcome: unchanged
  reason: '`add-tier` did not match: `namespaces` allows `prod-*`, and this Pod is in `dev`'
  noFindings: [incomplete]
