scenario:
  title: A JSONPatch that crashes Kyverno
  description: An `Object…{}` inside a plain list makes Kyverno panic. The fix writes the same value with plain maps.
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: prefer-spot-nodes
    spec:
      matchConstraints:
        resourceRules:
          - apiGroups: [""]
            apiVersions: [v1]
            operations: [CREATE]
            resources: [pods]
      mutations:
        # Tolerate the taint of the spot nodes.
        - patchType: JSONPatch
          jsonPatch:
            expression: |
              [
                JSONPatch{
                  op: "add",
                  path: has(object.spec.tolerations)
                    ? "/spec/tolerations/-"
                    : "/spec/tolerations",
                  value: Object.spec.tolerations{
                    key: "example.com/capacity",
                    operator: "Equal",
                    value: "spot",
                    effect: "NoSchedule"
                  }
                }
              ]
        # Prefer them, for Pods that already have a node affinity.
        - patchType: JSONPatch
          jsonPatch:
            expression: |
              !object.spec.?affinity.?nodeAffinity.hasValue() ? [] : [
                JSONPatch{
                  op: "add",
                  path: "/spec/affinity/nodeAffinity/preferredDuringSchedulingIgnoredDuringExecution",
                  value: [
                    Object.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution{
                      weight: 80,
                      preference: Object.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference{
                        matchExpressions: [
                          Object.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchExpressions{
                            key: "example.com/capacity",
                            operator: "In",
                            values: ["spot"]
                          }
                        ]
                      }
                    }
                  ]
                }
              ]
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: thumbnailer
      namespace: media
    spec:
      containers:
        - name: worker
          image: registry.example/thumbnailer:2.3
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - key: kubernetes.io/arch
                    operator: In
                    values: [amd64]
expect:
  outcome: failed
  reason: Kyverno panics on a JSONPatch `value` that holds an `Object…{}` inside a list or map
  compare: subset
  intended:
    spec:
      tolerations: [{key: example.com/capacity, value: spot}]
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 80
              preference:
                matchExpressions:
                  - {key: example.com/capacity, operator: In, values: [spot]}
  findings: [upstream-bug]
