title: A rule for every kind has no schema, and so becomes a JSON patch
succeeds: true
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: owner}
    spec:
      background: false
      rules:
      - name: everything
        match: {any: [{resources: {kinds: ["*"], namespaces: [default]}}]}
        mutate:
          patchStrategicMerge: {metadata: {annotations: {+(owner): nobody}}}
  resources: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: one}}
