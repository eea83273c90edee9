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
                {{ regex_match('^[\w-.]+$', 'a-b.c') }}
              r2: >-
                {{ regex_match('^\Qa.\E$', 'ab') }}
              r3: >-
                {{ regex_match('^[[a]+$', '[a') }}
              r4: >-
                {{ regex_match('^[a&&b]$', '&') }}
              r5: >-
                {{ regex_match('^a{,2}$', 'a{,2}') }}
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
      r1: true
      r2: false
      r3: true
      r4: true
      r5: true
