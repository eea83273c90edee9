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
              - <(v): {=(a): 1}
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
              - <(v): {=(a): 2}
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
              - <(v): {=(b): 2}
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
              - <(v): {X(a): null}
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
              - <(v): {X(b): null}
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
              - <(v):
                  ^(l):
                  - {k: y}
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
              - <(v):
                  ^(l):
                  - {k: z}
      - name: rule-8
        match:
          any:
          - resources:
              kinds: [Widget]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {rule-8: met}
            spec:
              items:
              - <(v):
                  ^(a):
                  - {k: z}
      - name: rule-9
        match:
          any:
          - resources:
              kinds: [Widget]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {rule-9: met}
            spec:
              items:
              - <(v):
                  l:
                  - {(k): y, m: 1}
      - name: rule-10
        match:
          any:
          - resources:
              kinds: [Widget]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {rule-10: met}
            spec:
              items:
              - <(v):
                  l:
                  - {(k): z, m: 2}
      - name: rule-11
        match:
          any:
          - resources:
              kinds: [Widget]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {rule-11: met}
            spec:
              items:
              - <(v):
                  l:
                  - {(k): x, m: 1}
      - name: rule-12
        match:
          any:
          - resources:
              kinds: [Widget]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {rule-12: met}
            spec:
              items:
              - <(v): {<(b): 1}
      - name: rule-13
        match:
          any:
          - resources:
              kinds: [Widget]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {rule-13: met}
            spec:
              items:
              - <(v): {<(a): 2}
      - name: rule-14
        match:
          any:
          - resources:
              kinds: [Widget]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {rule-14: met}
            spec:
              items:
              - <(v):
                  l:
                  - {<(k): y}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w, namespace: shop}
    spec:
      items:
      - name: i
        v:
          a: 1
          l:
          - {k: x}
          - {k: y, m: 1}
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      labels:
        rule-1: met
        rule-3: met
        rule-5: met
        rule-6: met
        rule-9: met
        rule-12: met
        rule-14: met
      name: w
      namespace: shop
    spec:
      items:
      - name: i
        v:
          a: 1
          l:
          - k: x
          - k: true
            m: 1
