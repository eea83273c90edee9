title: A patch that is not idempotent is not reinvoked
to: admission-policy
succeeds: true
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: tolerate}
    spec:
      rules:
      - name: tolerate
        match: {any: [{resources: {kinds: [Pod], operations: [CREATE]}}]}
        mutate:
          patchesJson6902: |-
            - {op: add, path: /spec/containers/0/args/-, value: --verbose}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers: [{name: app, image: nginx}]
