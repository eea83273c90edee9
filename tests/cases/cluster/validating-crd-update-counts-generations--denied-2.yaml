source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '422: gadgets.example.com "two" is forbidden: ValidatingAdmissionPolicy ''guard'' with binding ''guard'' denied request: sees 1 1'
scenario:
  cluster: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: gadgets.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Gadget, plural: gadgets}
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
                - {rule: self.min <= self.max, messageExpression: 'self.min > 8 ? ''min is far too high'' : ''min is
                    too high'''}
                - {rule: '!has(self.time__dash__out) || self.time__dash__out < duration(''1m'')', message: too long}
                properties:
                  min: {type: integer, default: 1}
                  max: {type: integer, default: 5}
                  time-out: {type: string, format: duration}
                  mail: {type: string, format: email}
                  zone:
                    type: string
                    maxLength: 9
                    x-kubernetes-validations:
                    - {rule: self == oldSelf, message: zone is immutable}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: guard}
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups: [example.com]
          apiVersions: [v1]
          operations: [CREATE, UPDATE]
          resources: [gadgets]
      validations:
      - {expression: 'false', messageExpression: '"sees " + [string(object.metadata.?generation.orValue(0)), string(oldObject.metadata.?generation.orValue(0))].join("
          ")'}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: guard}
    spec:
      policyName: guard
      validationActions: [Deny]
  resources: |
    apiVersion: example.com/v1
    kind: Gadget
    metadata:
      name: two
      namespace: shop
      labels:
        a: b
    spec: {}
  request:
    operation: UPDATE
    defaults: true
    plugins: true
    userInfo:
      username: recorder
      groups:
      - system:masters
      - system:authenticated
  oldObject: |
    apiVersion: example.com/v1
    kind: Gadget
    metadata:
      name: two
      namespace: shop
    spec: {}
  setup:
    kubernetes: '1.34'
    kyverno:
      exceptions: true
      permissions: all
expect:
  findings:
  - denied
  reason: 'ValidatingAdmissionPolicy ''guard'' with binding ''guard'' denied request: sees 1 1'
