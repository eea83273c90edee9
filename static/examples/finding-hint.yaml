scenario:
  title: An API call that is never made
  description: Kyverno loads a context entry only when an expression uses it. Nothing reads `audit`, so its service never hears of this Pod.
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: report-pods
    spec:
      rules:
        - name: notify
          match:
            any:
              - resources:
                  kinds: [Pod]
          context:
            - name: audit
              apiCall:
                method: POST
                service:
                  url: https://audit.example/events
                data:
                  - key: pod
                    value: "{{ request.object.metadata.name }}"
          mutate:
            patchStrategicMerge:
              metadata:
                labels:
                  audited: "yes"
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
      labels: {audited: "yes"}
  calls: []
  findings: [hint]
