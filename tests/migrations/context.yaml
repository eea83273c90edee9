title: Context entries become variables that fetch
succeeds: true
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: settings}
    spec:
      rules:
      - name: settings
        match: {any: [{resources: {kinds: [Service]}}]}
        context:
        - name: settings
          configMap: {name: settings, namespace: platform}
        - name: owner
          apiCall: {urlPath: "/api/v1/namespaces/{{ request.namespace }}", jmesPath: "metadata.labels.owner || 'nobody'"}
        - name: count
          apiCall: {urlPath: "/api/v1/namespaces/platform/configmaps", jmesPath: "items | length(@)"}
        mutate:
          patchStrategicMerge:
            metadata:
              labels: "{{ settings.metadata.labels || `{}` }}"
              annotations:
                zone: "{{ settings.data.zone || 'none' }}"
                owner: "{{ owner }} of {{ count }}"
  resources: |
    {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}
  cluster: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: platform, labels: {a: b}}, data: {zone: north}}
