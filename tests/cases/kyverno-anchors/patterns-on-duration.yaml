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
              - {<(v): 1m30s}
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
              - {<(v): '>1m'}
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
              - {<(v): < 1h}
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
              - {<(v): 1m-2m}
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
              - {<(v): 90}
      - name: rule-6
        match:
          any:
          - resources:
              kinds: [Widget]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {rule-6: met}
            spec:
              items:
              - {<(v): '>0'}
      - name: rule-7
        match:
          any:
          - resources:
              kinds: [Widget]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {rule-7: met}
            spec:
              items:
              - {<(v): '!1.5m'}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w, namespace: shop}
    spec:
      items:
      - {name: i, v: 90s}
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      labels:
        rule-1: met
        rule-2: met
        rule-3: met
        rule-4: met
        rule-6: met
      name: w
      namespace: shop
    spec:
      items:
      - name: i
        v: 90s
