scenario:
  title: Add a label and a memory limit
  description: Edit either side and the result follows. `+(…)` writes a field only where it is missing, so `cache` keeps its own limit.
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: pod-defaults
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
                  +(team): payments
        - name: limit-memory
          match:
            any:
              - resources:
                  kinds: [Pod]
                  operations: [CREATE]
          mutate:
            foreach:
              - list: request.object.spec.containers
                patchStrategicMerge:
                  spec:
                    containers:
                      - (name): "{{ element.name }}"
                        resources:
                          limits:
                            +(memory): 256Mi
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: checkout
      namespace: shop
      labels:
        app: checkout
    spec:
      containers:
        - name: web
          image: nginx:1.27
          resources:
            requests:
              cpu: 100m
        - name: cache
          image: redis:7.4
          resources:
            limits:
              memory: 1Gi
expect:
  outcome: mutated
  compare: subset
  object:
    metadata:
      labels: {app: checkout, team: payments}
    spec:
      containers:
        - {name: web, resources: {limits: {memory: 256Mi}}}
        - {name: cache, resources: {limits: {memory: 1Gi}}}
  noFindings: [incomplete, schema, not-idempotent, breaks-updates]
