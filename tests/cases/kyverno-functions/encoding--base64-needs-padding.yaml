source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve base64_decode('YQ') at path /mutate/patchStrategicMerge/status/r1: JMESPath query failed: illegal base64 data at input byte 0"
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
                {{ base64_decode('YQ') }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec: {size: 1}
expect:
  outcome: failed
  reason: '`base64_decode(''YQ'')`: `base64_decode` is given text that is not padded base64'
