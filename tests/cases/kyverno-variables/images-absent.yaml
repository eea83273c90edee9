source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve images.containers at path /mutate/patchStrategicMerge/metadata/annotations/a: JMESPath query failed: Unknown key \"images\" in path"
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      background: false
      rules:
      - name: try
        match:
          any:
          - resources:
              kinds: [ConfigMap]
        mutate:
          patchStrategicMerge:
            metadata:
              annotations: {a: '{{ images.containers }}'}
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: shop}
    data: {mode: fast}
expect:
  outcome: failed
  reason: '`images.containers` reads the key `images`, which is missing'
