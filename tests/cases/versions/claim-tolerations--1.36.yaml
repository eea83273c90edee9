source: written for this project
truth: model-derived from upstream's list of gates and changelogs
scenario:
  setup: {kubernetes: '1.36'}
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
            - {op: add, path: /spec/devices/requests/0/exactly/tolerations, value: [{key: busy, operator: Exists}]}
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
  outcome: mutated
  noFindings: [schema, pruned, immutable]
