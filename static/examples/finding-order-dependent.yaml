scenario:
  title: Two policies write one label
  description: Kyverno runs policies in no fixed order, so either value may win. Rules within one policy do run as written.
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: default-tier
    spec:
      rules:
        - name: set-tier
          match:
            any:
              - resources:
                  kinds: [Pod]
          mutate:
            patchStrategicMerge:
              metadata:
                labels:
                  tier: bronze
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: shop-tier
    spec:
      rules:
        - name: set-tier
          match:
            any:
              - resources:
                  kinds: [Pod]
          mutate:
            patchStrategicMerge:
              metadata:
                labels:
                  tier: gold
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
      labels: {tier: gold}
  findings: [order-dependent]
