source: written for this project
truth: Mutalab cannot know the answer, and must say so
scenario:
  policies: |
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
  reason: lack the ConstraintTemplate
