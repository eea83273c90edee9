source: written for this project
truth: kube-apiserver v1.34.3 was sent such a Pod, with strict decoding
note: 'strict decoding error: unknown field "status.resources"'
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
              path: /metadata/labels
              value: {team: a}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: default}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
    status:
      phase: Running
      resources:
        requests: {cpu: '1'}
      allocatedResources: {cpu: '1'}
expect:
  outcome: mutated
  findings: [schema]
  noFindings: [pruned, immutable]
