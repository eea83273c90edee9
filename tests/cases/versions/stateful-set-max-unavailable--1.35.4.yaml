source: written for this project
truth: model-derived from upstream's list of gates and changelogs
scenario:
  setup: {kubernetes: '1.35.4'}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      background: false
      rules:
      - name: write
        match:
          any:
          - resources:
              kinds: [StatefulSet]
        mutate:
          patchesJson6902: |
            - op: add
              path: /spec/updateStrategy
              value:
                type: RollingUpdate
                rollingUpdate: {maxUnavailable: 2}
  resources: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: web, namespace: default}
    spec:
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: app, image: 'nginx:1.27'}
expect:
  outcome: unchanged
  reason: the API server undoes the changes
  findings: [pruned]
  noFindings: [schema, immutable]
