# Scenarios as people paste them. Each draws a fix that no case file does.
- resources: |
    apiVersion: v1
    kind: List
    items:
    - apiVersion: v1
      kind: Pod
      metadata:
        uid: abc
        name: web
        resourceVersion: "7"
      spec:
        containers:
        - name: app
          image: a
          args:
          - |
            two
            lines
          - one
      status:
        phase: Running
- oldObject: |
    apiVersion: v1
    kind: ConfigMap
  request: |
    userInfo:
      groups: [
        a,
      ]
      username:
        someone
  resources: |
    apiVersion: admission.k8s.io/v1
    kind: AdmissionReview
    request:
      operation: UPDATE
      userInfo: {username: ci, groups: [b]}
      object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: new}}
      oldObject: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: old}}
- policies: |
    locals {
      team = "a"
    }
    resource "kubernetes_manifest" "team" {
      manifest = {
        apiVersion = "mutations.gatekeeper.sh/v1"
        kind       = "AssignMetadata"
        metadata   = { name = "team" }
        spec = {
          location   = "metadata.labels.team"
          parameters = { assign = { value = local.team } }
        }
      }
    }
- policies: |
    spec:
      location: metadata.labels.a
      parameters: {assign: {value: b}}
- policies: |
    spec: {location: metadata.labels.a,
      parameters: {assign: {value: b}}}
- policies: |
    - name: r
      mutate: {patchStrategicMerge: {metadata: {labels: {a: b}}}}
- policies: |
    patchType: JSONPatch
    jsonPatch:
      expression: "[JSONPatch{op: 'add', path: '/a', value: 1}]"
- policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata: {name: a}
    spec:
      applyTo:
      - {groups: [""], versions: [v1], kinds: [Pod], operations: [CREATE,
          DELETE]}
      location: spec.hostname
      parameters: {assign: {value: a}}
- policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata: {name: a}
    spec:
      matchConstraints:
        resourceRules:
        - {apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods]}
      mutations:
      - patchType: JSONPatch
        jsonPatch: {expression: "[JSONPatch{op: 'add', path: '/spec/hostname', value: 'a'}]"}
  resources: &pod |
    {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}]}}
- policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: a}
    spec:
      rules:
      - name: a
        match: {any: [{resources: {kinds: [Pod], operations: [CREATE, UPDATE]}}]}
        context: [{name: host, apiCall: {service: {url: "https://hosts.example/"}, default: a}}]
        mutate: {patchStrategicMerge: {spec: {hostname: "{{ host }}"}}}
  resources: *pod
  mocks: |
    http: [
      {url: "https://other.example/"},
    ]
- policies: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
    ---
    apiVersion: mutations.gatekeeper.sh/v1
    kind: AssignMetadata
    metadata: {name: team}
    spec: {location: metadata.labels.team, parameters: {assign: {value: a}}}
- resources: |
    apiVersion: v1
    kind: ConfigMap
    data: {on: a}
- resources: |
    apiVersion: v1
    kind: ConfigMap
    apiVersion: v1
    kind: ConfigMap
- policies: |
    apiVersion: v1
    kind: List
    items:
    - apiVersion: mutations.gatekeeper.sh/v1
      kind: AssignMetadata
      metadata:
        name: owner
      spec:
        location: metadata.labels.owner
        parameters:
          assign:
            value: shop
    - apiVersion: v1
      kind: ConfigMap
      metadata:
        name: settings
