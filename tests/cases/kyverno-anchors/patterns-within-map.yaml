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
              - <(v): {num: '3'}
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
              - <(v): {s: 3}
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
              - <(v): {b: 'true'}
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
              - <(v): {z: null}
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
              - <(v): {gone: null}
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
              - <(v): {gone: '*'}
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
              - <(v): {gone: <1}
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
              - <(v): {num: 3E*}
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
                  l: ['>0']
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
              - <(v): {l: '>1'}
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
                  l: []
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
              - <(v): {s: true}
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
              - <(v): {l: '*'}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w, namespace: shop}
    spec:
      items:
      - name: i
        v:
          num: 3
          s: '3'
          b: true
          z: 0
          l: [1, 2]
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
        rule-5: met
        rule-7: met
        rule-8: met
        rule-9: met
        rule-13: met
      name: w
      namespace: shop
    spec:
      items:
      - name: i
        v:
          b: true
          l:
          - 1
          - 2
          num: 3
          s: "3"
          z: 0
