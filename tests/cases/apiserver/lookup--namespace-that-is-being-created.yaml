source: written for this project
truth: kube-apiserver 1.34.3 starts with four Namespaces, Kyverno's chart is in a fifth, and an object's Namespace exists; one that is being admitted is not stored yet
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
        match: {any: [{resources: {kinds: [Namespace]}}]}
        context:
        - name: all
          apiCall:
            urlPath: /api/v1/namespaces
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: own
          apiCall:
            urlPath: /api/v1/namespaces/shop
            jmesPath: metadata.name
            default: refused
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                all: '{{ all }}'
                own: '{{ own }}'
  resources: |
    {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
expect:
  outcome: mutated
  compare: subset
  object:
    metadata:
      annotations:
        all: 'default kube-node-lease kube-public kube-system kyverno'
        own: 'refused'
  noFindings: [incomplete]
