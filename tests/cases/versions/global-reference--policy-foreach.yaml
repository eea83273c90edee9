source: written for this project
truth: model-derived from the pull request that Kyverno 1.19.1 has (17455), and its tests; no such Kyverno was run
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: kyverno.io/v1
    kind: Policy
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
          foreach:
          - list: request.object.spec.containers
            context:
            - name: maps
              globalReference: {name: maps, jmesPath: length(@)}
            patchesJson6902: |
              - {op: add, path: /spec/hostname, value: 'web-{{ maps }}'}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: default}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
  cluster: |
    apiVersion: kyverno.io/v2
    kind: GlobalContextEntry
    metadata: {name: maps}
    spec:
      kubernetesResource: {version: v1, resource: configmaps}
expect: {outcome: failed, reason: a namespaced policy may not read the global context}
