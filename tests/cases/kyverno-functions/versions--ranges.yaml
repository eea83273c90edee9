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
                {{ semver_compare('1.2.3', '>=1.2.0 <2.0.0') }}
              r2: >-
                {{ semver_compare('1.2.3-rc.1', '>=1.2.3') }}
              r3: >-
                {{ semver_compare('1.5.0', '1.x') }}
              r4: >-
                {{ semver_compare('1.5.0', '1.x.x') }}
              r5: >-
                {{ semver_compare('v1.2.3', '<0.0.1') }}
              r6: >-
                {{ semver_compare('3.0.0', '<2.0.0 || > 2.5.0') }}
              r7: >-
                {{ semver_compare('2.0.0', '!=1.x') }}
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
      r4: false
      r5: true
      r6: true
      r7: false
