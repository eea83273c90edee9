scenario:
  title: A custom resource with no schema
  description: Without its CRD, Mutalab cannot tell whether the API server would take the result. Paste the CRD into the Cluster tab to have it checked.
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: keep-backups
    spec:
      rules:
        - name: default-retention
          match:
            any:
              - resources:
                  kinds: [Backup]
          mutate:
            patchStrategicMerge:
              spec:
                +(retentionDays): 30
  resources: |
    apiVersion: example.com/v1
    kind: Backup
    metadata:
      name: orders
      namespace: shop
    spec:
      schedule: "0 3 * * *"
expect:
  outcome: mutated
  compare: subset
  object:
    spec: {retentionDays: 30}
  findings: [unchecked]
