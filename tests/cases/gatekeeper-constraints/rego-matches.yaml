source: written for this project
truth: Mutalab cannot know the answer, and must say so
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
        - engine: Rego
          source:
            rego: |
              package modes
              violation[{"msg": "no"}] { true }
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
    data: {mode: safe}
expect:
  findings: [incomplete]
  noFindings: [denied]
  reason: has only Rego
