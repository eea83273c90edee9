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
                {{ to_string(!request.object.spec.blank) }}
              r2: >-
                {{ to_string(!(request.object.spec.blank)) }}
              r3: >-
                {{ to_string(`false` && `false` || 'x') }}
              r4: >-
                {{ to_string(`1` < `2` == `true`) }}
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w}
    spec:
      blank: ''
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w
      namespace: default
    spec:
      blank: ""
    status:
      r1: "null"
      r2: "true"
      r3: x
      r4: "true"
