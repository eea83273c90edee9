scenario:
  title: A label that the API server refuses
  description: The policy succeeds, but an e-mail address is no valid label value, so the Pod is never created. An annotation would take it.
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: record-creator
    spec:
      background: false
      rules:
        - name: add-label
          match:
            any:
              - resources:
                  kinds: [Pod]
          mutate:
            patchStrategicMerge:
              metadata:
                labels:
                  created-by: "{{ request.userInfo.username }}"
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
  request: |
    userInfo:
      username: dev@example.com
expect:
  outcome: mutated
  compare: subset
  object:
    metadata:
      labels: {created-by: dev@example.com}
  findings: [schema]
