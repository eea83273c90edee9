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
          foreach:
          - list: request.object.spec.containers
            order: Ascending
            preconditions:
              all:
              - {key: '{{element.name}}', operator: NotEquals, value: c}
            patchesJson6902: |
              - {op: remove, path: '/spec/containers/{{elementIndex}}'}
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
      - {name: a, image: x}
      - {name: b, image: x}
      - {name: c, image: x}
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
      - image: x
        name: b
      terminationGracePeriodSeconds: 45
