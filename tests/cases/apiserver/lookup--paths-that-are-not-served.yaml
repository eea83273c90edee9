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
        - name: served
          apiCall:
            urlPath: /apis/example.com/v1/widgets
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: retired
          apiCall:
            urlPath: /apis/example.com/v2/widgets
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: absent
          apiCall:
            urlPath: /apis/example.com/v3/widgets/plain
            jmesPath: metadata.name
            default: refused
        - name: beta
          apiCall:
            urlPath: /apis/apps/v1beta1/deployments
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: core
          apiCall:
            urlPath: /api/v2/namespaces/default
            jmesPath: metadata.name
            default: refused
        - name: scoped
          apiCall:
            urlPath: /api/v1/namespaces/default/nodes
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                served: '{{ served }}'
                retired: '{{ retired }}'
                absent: '{{ absent }}'
                beta: '{{ beta }}'
                core: '{{ core }}'
                scoped: '{{ scoped }}'
  resources: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: seen, namespace: shop}}
  cluster: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com}
    spec:
      group: example.com
      scope: Cluster
      names: {kind: Widget, plural: widgets}
      versions:
      - name: v1
        served: true
        storage: true
        selectableFields: [{jsonPath: .spec.size}]
        schema: &schema
          openAPIV3Schema:
            type: object
            properties:
              spec: {type: object, properties: {size: {type: integer}, colour: {type: string}}}
      - {name: v2, served: false, storage: false, schema: *schema}
    ---
    {apiVersion: example.com/v1, kind: Widget, metadata: {name: plain}, spec: {colour: red}}
    ---
    {apiVersion: example.com/v1, kind: Widget, metadata: {name: sized}, spec: {size: 1}}
expect:
  outcome: mutated
  compare: subset
  object:
    metadata:
      annotations:
        served: 'plain sized'
        retired: 'refused'
        absent: 'refused'
        beta: 'refused'
        core: 'refused'
        scoped: 'refused'
  noFindings: [incomplete]
