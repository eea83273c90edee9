source: written for this project
truth: model-derived from upstream's list of gates and changelogs
scenario:
  setup: {kubernetes: '1.35'}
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
              kinds: [ResourceClaim]
        mutate:
          patchesJson6902: |
            - {op: add, path: /spec/devices/requests/0/exactly/capacity, value: {requests: {memory: 1Gi}}}
  resources: |
    apiVersion: resource.k8s.io/v1
    kind: ResourceClaim
    metadata: {name: gpu, namespace: default}
    spec:
      devices:
        requests:
        - name: gpu
          exactly: {deviceClassName: gpu.example.com}
expect:
  outcome: unchanged
  reason: the API server undoes the changes
  findings: [pruned]
  noFindings: [schema, immutable]
