source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: Pump.example.com "sample" is invalid: spec.serial: Invalid value: "string": serial is immutable'
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules:
        - {apiGroups: ["example.com"], apiVersions: ["*"], operations: [UPDATE], resources: [pumps]}
      reinvocationPolicy: Never
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/serial", value: "b"}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: example.com/v1
    kind: Pump
    metadata: {name: sample}
    spec: {rate: 10, serial: a}
  cluster: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: pumps.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Pump, plural: pumps}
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
                x-kubernetes-validations:
                - {rule: '!has(self.low) || self.low <= self.rate', message: low exceeds rate}
                not:
                  required: [since, tags]
                properties:
                  rate: {type: integer, multipleOf: 5}
                  low: {type: integer}
                  mode: {type: string, default: auto}
                  note: {type: string}
                  serial:
                    type: string
                    x-kubernetes-validations:
                    - {rule: self == oldSelf, message: serial is immutable}
                  since: {type: string, format: date-time}
                  tags:
                    type: array
                    x-kubernetes-list-type: set
                    items: {type: string}
                  extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
  request:
    operation: UPDATE
    defaults: true
expect:
  findings:
  - immutable
