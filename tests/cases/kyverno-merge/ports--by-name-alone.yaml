source: written for this project
truth: recorded from Kyverno 1.19's CLI
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      rules:
      - name: rule-1
        match: {any: [{resources: {kinds: [Service]}}]}
        mutate:
          patchStrategicMerge:
            spec: {ports: [{name: http, targetPort: 8080}]}
  resources: |
    apiVersion: v1
    kind: Service
    metadata: {name: example}
    spec: {ports: [{name: http, port: 80, protocol: TCP}]}
expect:
  outcome: mutated
  object:
    apiVersion: v1
    kind: Service
    metadata:
      name: example
      namespace: default
    spec:
      ports: []
