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
        - name: name
          apiCall:
            urlPath: /api/v1/pods?fieldSelector=metadata.name=a
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: space
          apiCall:
            urlPath: /api/v1/pods?fieldSelector=metadata.namespace%3D%3Dbank
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: node
          apiCall:
            urlPath: /api/v1/pods?fieldSelector=spec.nodeName!=
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: host
          apiCall:
            urlPath: /api/v1/pods?fieldSelector=spec.host=n1
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: shared
          apiCall:
            urlPath: /api/v1/pods?fieldSelector=spec.hostNetwork=true
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: unshared
          apiCall:
            urlPath: /api/v1/pods?fieldSelector=spec.hostNetwork=false
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: both
          apiCall:
            urlPath: /api/v1/pods?fieldSelector=spec.restartPolicy=Always,metadata.name!=a,
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: escaped
          apiCall:
            urlPath: /api/v1/pods?fieldSelector=metadata.name!=a%5C,b
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: first
          apiCall:
            urlPath: /api/v1/pods?fieldSelector=metadata.name=a&fieldSelector=metadata.name=b
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: unknown
          apiCall:
            urlPath: /api/v1/pods?fieldSelector=spec.priority=0
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: bare
          apiCall:
            urlPath: /api/v1/pods?fieldSelector=metadata.name
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: unescaped
          apiCall:
            urlPath: /api/v1/pods?fieldSelector=metadata.name=a=b
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: foreign
          apiCall:
            urlPath: /api/v1/configmaps?fieldSelector=spec.nodeName=
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: unscoped
          apiCall:
            urlPath: /api/v1/nodes?fieldSelector=metadata.namespace=
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                name: '{{ name }}'
                space: '{{ space }}'
                node: '{{ node }}'
                host: '{{ host }}'
                shared: '{{ shared }}'
                unshared: '{{ unshared }}'
                both: '{{ both }}'
                escaped: '{{ escaped }}'
                first: '{{ first }}'
                unknown: '{{ unknown }}'
                bare: '{{ bare }}'
                unescaped: '{{ unescaped }}'
                foreign: '{{ foreign }}'
                unscoped: '{{ unscoped }}'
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
  outcome: mutated
  compare: subset
  object:
    metadata:
      annotations:
        name: 'a'
        space: 'b'
        node: 'b'
        host: 'b'
        shared: 'b'
        unshared: 'a'
        both: 'b'
        escaped: 'b a'
        first: 'a'
        unknown: 'refused'
        bare: 'refused'
        unescaped: 'refused'
        foreign: 'refused'
        unscoped: 'refused'
  noFindings: [incomplete]
