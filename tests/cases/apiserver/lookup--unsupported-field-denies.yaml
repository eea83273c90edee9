source: written for this project
truth: the statuses and selections that kube-apiserver 1.34.3 gives for such URLs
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
        - name: pods
          apiCall:
            urlPath: /api/v1/pods?fieldSelector=spec.priority=0
            jmesPath: join(' ', items[].metadata.name)
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                pods: '{{ pods }}'
  resources: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: seen, namespace: shop}}
  cluster: |
    apiVersion: v1
    kind: Pod
    metadata: {name: a, namespace: shop}
    spec: {containers: [{name: app, image: nginx}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: b, namespace: bank}
    spec: {containers: [{name: app, image: nginx}], hostNetwork: true, nodeName: n1}
expect:
  outcome: failed
  reason: status 400
  findings: [hint]
