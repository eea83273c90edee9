source: written for this project
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      background: false
      rules:
      - name: try
        match:
          any:
          - resources:
              kinds: [Pod]
        mutate:
          patchStrategicMerge:
            spec:
              containers:
              - (name): '*'
                env:
                - {(name): A*, value: new}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: shop
      labels: {app: web, tier: front}
    spec:
      terminationGracePeriodSeconds: 45
      containers:
      - name: a
        image: x
        env:
        - {name: A1, value: o}
        - {name: B, value: o}
      - name: b
        image: x
        env:
        - {name: A2, value: o}
