source: written for this project
truth: the OpenAPI that is published for 1.35 has the field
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
  noFindings: [schema, pruned, immutable]
