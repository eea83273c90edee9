source: written for this project
truth: recorded from Gatekeeper's mutation package at dd8507e
scenario:
  setup: {engineOnly: true}
  policies: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: ModifySet
    metadata:
      name: m1
    spec:
      applyTo:
      - groups:
        - example.com
        kinds:
        - Widget
        versions:
        - v1
      location: spec.items
      parameters:
        operation: prune
        values:
          fromList:
          - a
    ---
    apiVersion: mutations.gatekeeper.sh/v1
    kind: ModifySet
    metadata:
      name: m2
    spec:
      applyTo:
      - groups:
        - example.com
        kinds:
        - Widget
        versions:
        - v1
      location: spec.items
      parameters:
        values:
          fromList:
          - a
    ---
    apiVersion: mutations.gatekeeper.sh/v1
    kind: ModifySet
    metadata:
      name: m3
    spec:
      applyTo:
      - groups:
        - example.com
        kinds:
        - Widget
        versions:
        - v1
      location: spec.items
      parameters:
        operation: prune
        values:
          fromList:
          - b
    ---
    apiVersion: mutations.gatekeeper.sh/v1
    kind: ModifySet
    metadata:
      name: m4
    spec:
      applyTo:
      - groups:
        - example.com
        kinds:
        - Widget
        versions:
        - v1
      location: spec.items
      parameters:
        values:
          fromList:
          - b
  resources: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
    spec:
      items:
      - b
      - a
      - c
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: widget
      namespace: default
    spec:
      items:
      - c
      - a
      - b
