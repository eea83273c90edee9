source: written for this project
truth: model-derived from upstream's source and changelog; no server of this version was run
scenario:
  setup: {kubernetes: '1.37'}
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
              kinds: [PodTemplate]
        mutate:
          patchesJson6902: |
            - op: add
              path: /template/spec/volumes
              value:
              - name: model
                image: {pullPolicy: Always}
  resources: |
    apiVersion: v1
    kind: PodTemplate
    metadata: {name: web, namespace: default}
    template:
      metadata:
        labels: {app: web}
      spec:
        containers:
        - {name: app, image: 'nginx:1.27'}
expect:
  outcome: mutated
  findings: [schema]
  noFindings: [pruned, immutable]
