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
            spec: {nodeSelector: {old: null, absent: null}, securityContext: {runAsUser: 1, runAsGroup: null}, volumes: null}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: example}
    spec:
      containers:
      - {name: a, image: one}
      nodeSelector: {old: x, kept: z}
      volumes: [{name: v, emptyDir: {}}]
      hostname: null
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
      hostname: null
      nodeSelector:
        kept: z
      securityContext:
        runAsUser: 1
