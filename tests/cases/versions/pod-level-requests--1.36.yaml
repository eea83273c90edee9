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
              kinds: [Pod]
        mutate:
          patchesJson6902: |
            - {op: add, path: /metadata/annotations/cpu, value: "is {{ request.object.spec.resources.requests.cpu || 'unset' }}"}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: default}
    spec:
      resources: {limits: {cpu: '2'}}
      containers:
      - {name: app, image: 'nginx:1.27'}
expect:
  outcome: mutated
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: default, annotations: {cpu: is 2}}
    spec:
      resources: {limits: {cpu: '2'}}
      containers:
      - {name: app, image: 'nginx:1.27'}
