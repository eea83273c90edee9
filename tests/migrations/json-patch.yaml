title: Missing parents are made, and removing nothing is no error
succeeds: true
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: patch}
    spec:
      rules:
      - name: patch
        match: {any: [{resources: {kinds: [Deployment]}}]}
        mutate:
          patchesJson6902: |-
            - {op: remove, path: /metadata/labels/legacy}
            - {op: add, path: /spec/template/metadata/annotations, value: {a: b}}
            - {op: add, path: /spec/template/metadata/annotations/example.com~1ns, value: "{{ request.namespace }}"}
            - {op: add, path: /spec/template/spec/tolerations/-, value: {key: spot, operator: Exists}}
            - {op: replace, path: /spec/template/spec/containers/0/workingDir, value: /srv}
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, labels: {legacy: "yes"}}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: app, image: nginx, workingDir: /}]}
