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
            - {op: add, path: /spec/containers/0/restartPolicy, value: Never}
            - op: add
              path: /spec/containers/0/restartPolicyRules
              value:
              - action: RestartAllContainers
                exitCodes:
                  operator: In
                  values: [42]
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: default}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
expect:
  outcome: mutated
  noFindings: [schema, pruned, immutable]
