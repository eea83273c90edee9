source: written for this project
truth: recorded from Kyverno 1.19's CLI
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: example}
    spec:
      rules:
      - name: rule-1
        match: {any: [{resources: {kinds: [Widget]}}]}
        mutate:
          patchStrategicMerge:
            status:
              r1: >-
                {{ replace('aaa', 'a', 'b', `2`) }}
              r2: >-
                {{ replace('aaa', 'a', 'b', `-1`) }}
              r3: >-
                {{ replace('aaa', 'a', 'b', `0`) }}
              r4: >-
                {{ replace_all('añ', '', '-') }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec: {size: 1}
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w
      namespace: default
    spec:
      size: 1
    status:
      r1: bba
      r2: bbb
      r3: aaa
      r4: -a-ñ-
