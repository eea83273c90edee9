source: written for this project
truth: recorded from Kyverno 1.19's CLI
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      background: false
      rules:
      - name: try
        match:
          any:
          - resources:
              kinds: [Pod]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {hit: 'yes'}
    ---
    apiVersion: kyverno.io/v2
    kind: PolicyException
    metadata: {name: allow, namespace: shop}
    spec:
      exceptions:
      - policyName: example
        ruleNames: [autogen-*]
      match:
        any:
        - resources:
            kinds: [Pod, Deployment]
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: shop}
    spec:
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: app, image: 'web:1'}
          - {name: proxy, image: 'envoy:1'}
expect:
  outcome: unchanged
  reason: '`autogen-try` was skipped: the PolicyException `allow` exempts this Deployment'
