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
            spec: {ports: [{port: 53, protocol: UDP, name: udp}]}
  resources: |
    apiVersion: v1
    kind: Service
    metadata: {name: example}
    spec: {ports: [{port: 53, protocol: TCP, name: tcp}]}
expect:
  outcome: mutated
  object:
    apiVersion: v1
    kind: Service
    metadata:
      name: example
      namespace: default
    spec:
      ports:
      - name: udp
        port: 53
        protocol: UDP
      - name: tcp
        port: 53
        protocol: TCP
