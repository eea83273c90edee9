source: written for this project
truth: kube-apiserver v1.34.3 was sent the mutated object
scenario:
  setup: {kubernetes: '1.34'}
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
              kinds: [Pod]
        mutate:
          patchesJson6902: |
            - op: add
              path: /spec/volumes
              value:
              - name: model
                image: {reference: 'example.com/model:1'}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: default}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
      automountServiceAccountToken: false
expect:
  outcome: unchanged
  reason: the API server undoes the changes
  findings: [pruned]
  noFindings: [schema, immutable]
