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
          foreach:
          - list: request.object.spec.containers
            preconditions:
              all:
              - {key: '{{elementIndex}}', operator: GreaterThan, value: 0}
            patchStrategicMerge:
              spec:
                containers:
                - {name: '{{element.name}}', tty: true}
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
