source: written for this project
truth: read from Kyverno 1.19.0's source
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: p
    spec:
      rules:
      - name: r
        match:
          any:
          - resources:
              kinds:
              - ConfigMap
        context:
        - name: x
          apiCall:
            service:
              url: https://a.example
            default: '{{ request.object.nope }}'
        mutate:
          foreach:
          - list: '[''1'']'
            patchStrategicMerge:
              metadata:
                labels:
                  a: '{{ x }}'
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: c
      namespace: default
  mocks:
    http:
    - url: https://a.example
      body: v
expect:
  outcome: failed
  reason: reads the key `nope`, which is missing
