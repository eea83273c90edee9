scenario:
  title: A call that nothing answers
  description: Mutalab never makes a real call, so it cannot know this result, and says so. The finding offers to add the mock.
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: label-on-call
    spec:
      rules:
        - name: ask-the-rota
          match:
            any:
              - resources:
                  kinds: [Pod]
          context:
            - name: rota
              apiCall:
                service:
                  url: https://rota.example/today
          mutate:
            patchStrategicMerge:
              metadata:
                labels:
                  on-call: "{{ rota.team }}"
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
  findings: [incomplete]
