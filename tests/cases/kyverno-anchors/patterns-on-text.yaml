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
              - {<(v): a|b}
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
              - {<(v): a*}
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
              - {<(v): '!a'}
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
              - {<(v): '>a'}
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
              - {<(v): '!'}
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
              - {<(v): A*}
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
              - {<(v): ' a?b '}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w, namespace: shop}
    spec:
      items:
      - {name: i, v: a|b}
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
        rule-7: met
      name: w
      namespace: shop
    spec:
      items:
      - name: i
        v: a|b
