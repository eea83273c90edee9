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
                {{ regex_replace_all('(a)(b)?', 'ab a', '[$2$1]') }}
              r2: >-
                {{ regex_replace_all('(a)', 'a', '<$1x>') }}
              r3: >-
                {{ regex_replace_all('(a)', 'a', '${1}x$$') }}
              r4: >-
                {{ regex_replace_all('(?P<n>b)', 'abc', '$n.') }}
              r5: >-
                {{ regex_replace_all_literal('(a)', 'a', '$1') }}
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
      r1: "[ba] [a]"
      r2: <>
      r3: ax$
      r4: ab.c
      r5: $1
