source: written for this project
truth: recorded from kube-apiserver v1.34.3, with its default admission plugins; the random suffix of the token volume is written as xxxxx
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  resources: |
    apiVersion: v1
    kind: Node
    metadata: {name: sample}
  request:
    defaults: true
    plugins: true
expect:
  outcome: unchanged
  reason: there is no mutation policy
  object:
    kind: Node
    apiVersion: v1
    metadata:
      name: sample
    spec:
      taints:
      - key: node.kubernetes.io/not-ready
        effect: NoSchedule
  noFindings:
  - schema
