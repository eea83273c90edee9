source: written for this project
truth: read from Gatekeeper 3.23's source
scenario:
  policies: |
    apiVersion: templates.gatekeeper.sh/v1
    kind: ConstraintTemplate
    metadata: {name: modes}
    spec:
      crd:
        spec:
          names: {kind: Modes}
          validation:
            openAPIV3Schema:
              type: object
              properties:
                modes:
                  type: array
                  items: {type: string}
                  default: [safe]
      targets:
      - target: admission.k8s.gatekeeper.sh
        code:
        - engine: K8sNativeValidation
          source:
            validations:
            - {expression: variables.anyObject.data.mode in variables.params.modes, messageExpression: '"the mode is
                " + variables.anyObject.data.mode'}
    ---
    apiVersion: constraints.gatekeeper.sh/v1beta1
    kind: Modes
    metadata: {name: guard}
    spec:
      match:
        kinds:
        - apiGroups: ['']
          kinds: [ConfigMap]
      parameters:
        modes: [safe]
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: shop}
    data: {other: x}
expect:
  findings: [denied]
  noFindings: [incomplete]
  reason: no such key
