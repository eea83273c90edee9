source: written for this project
truth: recorded from Kyverno 1.19's CLI
scenario:
  setup: {engineOnly: true}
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
expect:
  outcome: mutated
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      labels:
        app: web
        tier: front
      name: web
      namespace: shop
    spec:
      containers:
      - env:
        - name: A1
          value: new
        - name: B
          value: o
        image: x
        name: a
      - env:
        - name: A1
          value: new
        - name: A2
          value: new
        image: x
        name: b
      terminationGracePeriodSeconds: 45
