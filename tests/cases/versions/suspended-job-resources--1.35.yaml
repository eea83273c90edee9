source: written for this project
truth: kube-apiserver v1.34.3 was sent the mutated object; that 1.35 does the same is model-derived
scenario:
  setup: {kubernetes: '1.35'}
  request: {operation: UPDATE}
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
              kinds: [Job]
        mutate:
          patchesJson6902: |
            - op: add
              path: /spec/template/spec/containers/0/resources
              value:
                requests: {cpu: '2'}
  resources: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: web, namespace: default}
    spec:
      suspend: true
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: app, image: 'nginx:1.27'}
  oldObject: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: web, namespace: default}
    spec:
      suspend: true
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: app, image: 'nginx:1.27'}
expect:
  outcome: mutated
  findings: [immutable]
  noFindings: [schema, pruned]
