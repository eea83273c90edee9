source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '422: Gadget.example.com "one" is invalid: [spec.mail: Invalid value: "nobody": spec.mail in body must be of type email: "nobody", <nil>: Invalid value: null: some validation rules were not checked because the object was invalid; correct the existing errors to complete validation]'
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
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: change}
    spec:
      background: false
      rules:
      - name: change
        match:
          any:
          - resources:
              kinds: [Gadget]
        mutate:
          patchStrategicMerge:
            spec: {mail: nobody}
  resources: |
    apiVersion: example.com/v1
    kind: Gadget
    metadata: {name: one, namespace: shop}
    spec: {}
  request:
    defaults: true
    plugins: true
    userInfo:
      username: recorder
      groups:
      - system:masters
      - system:authenticated
  setup:
    kubernetes: '1.34'
    kyverno:
      exceptions: true
      permissions: all
expect:
  findings:
  - schema
  reason: spec.mail
