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
              - {(args): --*, tty: true}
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
        args: [--v, --w]
      - name: b
        image: x
        args: [--v, run]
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
      - args:
        - --v
        - --w
        image: x
        name: a
        tty: true
      - args:
        - --v
        - run
        image: x
        name: b
      terminationGracePeriodSeconds: 45
