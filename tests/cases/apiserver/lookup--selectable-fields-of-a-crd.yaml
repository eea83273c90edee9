source: written for this project
truth: the statuses that kube-apiserver 1.34.3 gives for such URLs; the selections follow Kubernetes' documentation of `selectableFields`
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
        - name: one
          apiCall:
            urlPath: /apis/example.com/v1/widgets?fieldSelector=spec.size=1
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: unset
          apiCall:
            urlPath: /apis/example.com/v1/widgets?fieldSelector=spec.size=
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: undeclared
          apiCall:
            urlPath: /apis/example.com/v1/widgets?fieldSelector=spec.colour=red
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        - name: unscoped
          apiCall:
            urlPath: /apis/example.com/v1/widgets?fieldSelector=metadata.namespace=
            jmesPath: join(' ', items[].metadata.name)
            default: refused
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                one: '{{ one }}'
                unset: '{{ unset }}'
                undeclared: '{{ undeclared }}'
                unscoped: '{{ unscoped }}'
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
        one: 'sized'
        unset: 'plain'
        undeclared: 'refused'
        unscoped: 'refused'
  noFindings: [incomplete]
