scenario:
  title: A change to a Deployment's selector
  description: A selector is fixed once the Deployment exists, so the API server refuses this UPDATE. Switch to CREATE and it passes.
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: select-by-team
    spec:
      rules:
        - name: add-team
          match:
            any:
              - resources:
                  kinds: [Deployment]
          mutate:
            patchStrategicMerge:
              spec:
                selector:
                  matchLabels:
                    team: payments
                template:
                  metadata:
                    labels:
                      team: payments
  resources: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: checkout
      namespace: shop
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: checkout
      template:
        metadata:
          labels:
            app: checkout
        spec:
          containers:
            - name: web
              image: nginx:1.27
  request: |
    operation: UPDATE
expect:
  outcome: mutated
  compare: subset
  object:
    spec:
      selector:
        matchLabels: {app: checkout, team: payments}
  findings: [immutable]
