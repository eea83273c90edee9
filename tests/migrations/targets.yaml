title: A rule with targets mutates existing objects
succeeds: true
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: restart}
    spec:
      rules:
      - name: restart
        match: {any: [{resources: {kinds: [Secret], selector: {matchLabels: {watch: "true"}}}}]}
        mutate:
          targets:
          - apiVersion: v1
            kind: ConfigMap
            namespace: "{{ request.namespace }}"
            name: app-*
            preconditions: {all: [{key: "{{ target.data.frozen || '' }}", operator: NotEquals, value: "yes"}]}
          patchStrategicMerge:
            data:
              changed: "{{ request.object.metadata.name }}"
  resources: |
    {apiVersion: v1, kind: Secret, metadata: {name: key, labels: {watch: "true"}}}
  cluster: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app-a, namespace: default}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app-b, namespace: default}, data: {frozen: "yes"}}
