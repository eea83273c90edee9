source: written for this project
truth: recorded from Kyverno 1.19's CLI
note: "variable substitution failed: failed to resolve lookup(request.object.spec.words, `0.5`) at path /mutate/patchStrategicMerge/status/r1: JMESPath query failed: JMESPath function 'lookup': argument #2: expected an integer number but got: 0.5"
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
                {{ lookup(request.object.spec.words, `0.5`) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      words: [pear, Apple, fig]
expect:
  outcome: failed
  reason: '`lookup(request.object.spec.words, `0.5`)`: `lookup` needs a whole number as the index of a list'
