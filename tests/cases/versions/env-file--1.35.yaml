source: written for this project
truth: kube-apiserver v1.34.3 was sent the mutated object, with the gate EnvFiles turned on; that it is on from 1.35 is model-derived from upstream's list of gates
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
              path: /spec/containers/0/env
              value:
              - name: MODE
                valueFrom:
                  fileKeyRef: {volumeName: config, path: app.env, key: MODE}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: default}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
      volumes:
      - name: config
        emptyDir: {}
expect:
  outcome: mutated
  noFindings: [schema, pruned, immutable]
