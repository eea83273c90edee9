title: Every clause of match and exclude
succeeds: true
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: marks}
    spec:
      background: false
      rules:
      - name: by-name
        match:
          any:
          - resources: {kinds: [ConfigMap, Secret], names: ["app-*", "?b"], namespaces: [default]}
          - resources: {kinds: [ConfigMap], selector: {matchLabels: {"example.com/*": "on"}}}
        exclude:
          any:
          - subjects: [{kind: ServiceAccount, name: deployer, namespace: ci}, {kind: Group, name: admins}]
          - resources: {annotations: {skip: "?*"}}
        mutate:
          patchStrategicMerge: {metadata: {labels: {marked: "yes"}}}
      - name: after-the-first
        match:
          all:
          - resources: {kinds: [ConfigMap], selector: {matchExpressions: [{key: marked, operator: Exists}]}}
          - resources: {kinds: [ConfigMap], namespaceSelector: {matchExpressions: [{key: env, operator: NotIn, values: [prod]}]}}
        mutate:
          patchStrategicMerge: {data: {seen: "{{ request.operation }} by {{ serviceAccountName || 'a person' }}"}}
  resources: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: app-one}}
