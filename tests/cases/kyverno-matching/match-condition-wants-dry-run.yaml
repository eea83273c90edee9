source: written for this project
truth: read from Kyverno 1.19.0's source
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: p
    spec:
      webhookConfiguration:
        matchConditions:
        - name: d
          expression: request.dryRun
      rules:
      - name: r
        match:
          any:
          - resources:
              kinds:
              - ConfigMap
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                a: b
  resources: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: c
      namespace: default
  request:
    dryRun: true
expect:
  outcome: unchanged
  reason: in the condition `d`, `request.dryRun` is false
