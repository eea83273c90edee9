source: written for this project
truth: recorded from kube-apiserver v1.34.3
note: '422: HorizontalPodAutoscaler.autoscaling "sample" is invalid: spec.metrics[0].resource: Required value: must populate information for the given metric source'
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      reinvocationPolicy: Never
      matchConstraints:
        resourceRules:
        - apiGroups: [autoscaling]
          apiVersions: [v2]
          operations: [CREATE]
          resources: [horizontalpodautoscalers]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/metrics", value: [{"type": "Resource"}]}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: sample, namespace: default}
    spec:
      maxReplicas: 3
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}
  request:
    defaults: true
expect:
  findings:
  - schema
