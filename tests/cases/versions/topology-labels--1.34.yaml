source: written for this project
truth: kube-apiserver v1.34.3 was sent such a Pod
scenario:
  setup: {kubernetes: '1.34'}
  request: {plugins: true}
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
            - {op: add, path: /spec/hostname, value: web}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: default}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
      nodeName: node-a
  cluster: |
    apiVersion: v1
    kind: Node
    metadata:
      name: node-a
      labels: {topology.kubernetes.io/zone: a}
expect:
  outcome: mutated
  compare: subset
  object:
    metadata: {labels: null}
