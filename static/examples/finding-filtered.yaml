scenario:
  title: A request that Kyverno never sees
  description: The rule matches, but Kyverno's chart skips everything in `kube-system`. The result shows what the rule would do otherwise.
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
expect:
  outcome: unchanged
  reason: Kyverno is installed to skip the namespace `kube-system`
  compare: subset
  intended:
    metadata:
      labels: {team: platform}
  findings: [filtered]
