source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve image_normalize('example.com/App') at path /mutate/patchStrategicMerge/status/r1: JMESPath query failed: JMESPath function 'image_normalize': bad image: example.com/App, defaultRegistry: docker.io, enableDefaultRegistryMutation: true: repository name must be lowercase"
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      rules:
      - name: rule-1
        match: {any: [{resources: {kinds: [Widget]}}]}
        mutate:
          patchStrategicMerge:
            status:
              r1: >-
                {{ image_normalize('example.com/App') }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec: {size: 1}
expect:
  outcome: failed
  reason: '`image_normalize(''example.com/App'')`: `example.com/App` is not a valid image reference'
