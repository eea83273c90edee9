source: written for this project
truth: kube-apiserver 1.34.3 starts with four Namespaces, Kyverno's chart is in a fifth, and an object's Namespace exists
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
        - name: all
          apiCall:
            urlPath: /api/v1/namespaces
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: labelled
          apiCall:
            urlPath: /api/v1/namespaces?labelSelector=team=a
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: named
          apiCall:
            urlPath: /api/v1/namespaces?labelSelector=kubernetes.io/metadata.name=kube-system
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: active
          apiCall:
            urlPath: /api/v1/namespaces?fieldSelector=status.phase=Active&limit=2
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                all: '{{ all }}'
                labelled: '{{ labelled }}'
                named: '{{ named }}'
                active: '{{ active }}'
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
    ---
    {apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {team: a}}}
expect:
  outcome: mutated
  compare: subset
  object:
    metadata:
      annotations:
        all: 'bank default kube-node-lease kube-public kube-system kyverno shop'
        labelled: 'default'
        named: 'kube-system'
        active: 'bank default'
  noFindings: [incomplete]
