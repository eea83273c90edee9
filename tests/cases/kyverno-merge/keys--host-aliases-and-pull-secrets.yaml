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
        match: {any: [{resources: {kinds: [Pod]}}]}
        mutate:
          patchStrategicMerge:
            spec:
              hostAliases: [{ip: 192.0.2.1, hostnames: [new]}]
              imagePullSecrets: [{name: second}]
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: example}
    spec:
      containers:
      - {name: a, image: one}
      hostAliases: [{ip: 192.0.2.1, hostnames: [old]}]
      imagePullSecrets: [{name: first}]
expect:
  outcome: mutated
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      name: example
      namespace: default
    spec:
      containers:
      - image: one
        name: a
      hostAliases:
      - hostnames:
        - new
        ip: "192.0.2.1"
      imagePullSecrets:
      - name: second
      - name: first
