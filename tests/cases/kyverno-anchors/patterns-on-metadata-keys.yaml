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
      - name: rule-1
        match:
          any:
          - resources:
              kinds: [Widget]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {rule-1: met}
            spec:
              items:
              - <(v):
                  metadata:
                    labels: {team-*: x}
      - name: rule-2
        match:
          any:
          - resources:
              kinds: [Widget]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {rule-2: met}
            spec:
              items:
              - <(v):
                  metadata:
                    labels: {team-*: z}
      - name: rule-3
        match:
          any:
          - resources:
              kinds: [Widget]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {rule-3: met}
            spec:
              items:
              - <(v):
                  metadata:
                    labels: {'X(team-?)': 'null'}
      - name: rule-4
        match:
          any:
          - resources:
              kinds: [Widget]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {rule-4: met}
            spec:
              items:
              - <(v):
                  metadata:
                    labels: {no-*: '?*'}
      - name: rule-5
        match:
          any:
          - resources:
              kinds: [Widget]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {rule-5: met}
            spec:
              items:
              - <(v):
                  metadata:
                    labels: {other: 5}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w, namespace: shop}
    spec:
      items:
      - name: i
        v:
          metadata:
            labels: {team-a: x, other: z}
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      labels:
        rule-1: met
        rule-5: met
      name: w
      namespace: shop
    spec:
      items:
      - name: i
        v:
          metadata:
            labels:
              other: z
              team-a: x
