scenario:
  title: Send any JSON in an API call
  description: Each `data[].value` keeps its JSON type in the request body, be it a string, number, boolean, list or map. The answer comes from the Mocks tab.
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: ask-for-a-budget
    spec:
      background: false
      rules:
        - name: record-cost-centre
          match:
            any:
              - resources:
                  kinds: [Pod]
          context:
            - name: budget
              apiCall:
                method: POST
                service:
                  url: https://budgets.example/lookup
                data:
                  - key: namespace
                    value: "{{ request.namespace }}"
                  - key: months
                    value: 3
                  - key: strict
                    value: true
                  - key: images
                    value: "{{ request.object.spec.containers[].image }}"
                  - key: labels
                    value: "{{ request.object.metadata.labels }}"
          mutate:
            patchStrategicMerge:
              metadata:
                annotations:
                  example.com/cost-centre: "{{ budget.costCentre }}"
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
  mocks: |
    http:
      - method: POST
        url: https://budgets.example/lookup
        body:
          costCentre: retail-7
expect:
  outcome: mutated
  compare: subset
  object:
    metadata:
      annotations: {example.com/cost-centre: retail-7}
  calls:
    - method: POST
      url: https://budgets.example/lookup
      body: {namespace: shop, months: 3, strict: true, images: ["nginx:1.27"], labels: {app: checkout}}
  noFindings: [incomplete]
