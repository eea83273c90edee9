scenario:
  title: An exception that does not count
  description: Kyverno ignores PolicyExceptions unless it is installed with them on, so this Pod gets the label all the same.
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
                  team: platform
    ---
    apiVersion: kyverno.io/v2
    kind: PolicyException
    metadata:
      name: not-checkout
      namespace: shop
    spec:
      exceptions:
        - policyName: add-team
          ruleNames: [add-team]
      match:
        any:
          - resources:
              kinds: [Pod]
              names: [checkout]
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: checkout
      namespace: shop
    spec:
      containers:
        - name: web
          image: nginx:1.27
expect:
  outcome: mutated
  compare: subset
  object:
    metadata:
      labels: {team: platform}
  findings: [exceptions-off]
