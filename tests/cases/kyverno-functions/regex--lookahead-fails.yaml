source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve regex_match('a(?=b)', 'ab') at path /mutate/patchStrategicMerge/status/r1: JMESPath query failed: error parsing regexp: invalid or unsupported Perl syntax: `(?=`"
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
                {{ regex_match('a(?=b)', 'ab') }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec: {size: 1}
expect:
  outcome: failed
  reason: '`a(?=b)` is not a valid regular expression: Go has no such `(?` group, and so no lookahead or lookbehind'
