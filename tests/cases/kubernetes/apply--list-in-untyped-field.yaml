source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '403: policy ''example'' with binding ''example-binding'' denied request: error applying patch: invalid ApplyConfiguration: may not mutate atomic arrays, maps or structs: .spec.any'
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups: [strict.example.com]
          apiVersions: [v1]
          operations: [CREATE]
          resources: [gears]
      failurePolicy: Fail
      reinvocationPolicy: Never
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: |
            Object{spec: Object.spec{any: ["y"]}}
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example-binding}
    spec: {policyName: example}
  resources: |
    apiVersion: strict.example.com/v1
    kind: Gear
    metadata: {name: g, namespace: default}
    spec:
      size: 1
      lists:
        a: [x]
      numbers: [1, 2]
      routes:
      - {host: a, path: /, to: one}
      - {host: a, path: /b, to: two}
  cluster: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: gears.strict.example.com}
    spec:
      group: strict.example.com
      scope: Namespaced
      names: {kind: Gear, plural: gears}
      versions:
      - name: v1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                properties:
                  size: {type: integer}
                  port: {x-kubernetes-int-or-string: true}
                  any: {x-kubernetes-preserve-unknown-fields: true}
                  open:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      inner:
                        type: object
                        properties:
                          a: {type: string}
                  lists:
                    type: object
                    additionalProperties:
                      type: array
                      items: {type: string}
                  numbers:
                    type: array
                    x-kubernetes-list-type: set
                    items: {type: integer}
                  routes:
                    type: array
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys: [host, path]
                    items:
                      type: object
                      required: [host]
                      properties:
                        host: {type: string}
                        path: {type: string, default: /}
                        to: {type: string}
expect:
  outcome: failed
  reason: '`spec.any` is an atomic list, which an apply configuration may not mention'
