source: written for this project
truth: kube-apiserver v1.34.3 was sent the mutated object
note: 'Pod "web" is invalid: spec.containers[0].env[0].valueFrom: Invalid value: "": must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`'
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
  findings: [schema]
  noFindings: [immutable]
