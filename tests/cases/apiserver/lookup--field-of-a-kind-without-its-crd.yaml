source: written for this project
truth: only the CRD could say what a cluster answers
scenario:
  setup: {kyverno: {permissions: all}}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: look}
    spec:
      background: false
      rules:
      - name: up
        match: {any: [{resources: {kinds: [ConfigMap]}}]}
        context:
        - name: widgets
          apiCall:
            urlPath: /apis/example.com/v1/widgets?fieldSelector=spec.size=1
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                widgets: '{{ widgets }}'
  resources: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: seen, namespace: shop}}
  cluster: |
    {apiVersion: example.com/v1, kind: Widget, metadata: {name: plain}, spec: {colour: red}}
    ---
    {apiVersion: example.com/v1, kind: Widget, metadata: {name: sized}, spec: {size: 1}}
expect:
  findings: [incomplete]
