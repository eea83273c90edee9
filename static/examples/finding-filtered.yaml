scenario:
  title: A request that Kyverno never sees
  description: The rule matches, but a default installation of Kyverno skips everything in `kube-system`.
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: add-team
    spec:
      rules:
        - name: add-team
          match:
            any:
              - resources:
                  kinds: [Pod]
          mutate:
            patchStrategicMerge:
              metadata:
                labels:
                  +(team): platform
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: node-agent
      namespace: kube-system
    spec:
      containers:
        - name: agent
          image: registry.example/agent:1.2
  request: |
    defaults: true
    plugins: true
expect:
  outcome: mutated
  compare: subset
  object:
    metadata:
      labels: {team: platform}
  findings: [filtered]
