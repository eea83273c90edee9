title: Rules that validate, and rules that are refused, stay in a ClusterPolicy
succeeds: false
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: mixed}
    spec:
      background: false
      rules:
      - name: label
        match: {any: [{resources: {kinds: [Pod]}}]}
        mutate:
          patchesJson6902: |-
            - {op: add, path: /metadata/labels/seen, value: "yes"}
      - name: for-admins
        match: {any: [{resources: {kinds: [Pod]}, clusterRoles: [admin]}]}
        mutate: {patchStrategicMerge: {metadata: {labels: {admin: "yes"}}}}
      - name: check
        match: {any: [{resources: {kinds: [Pod]}}]}
        validate: {pattern: {metadata: {name: "?*"}}}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers: [{name: app, image: nginx}]
