source: written for this project
truth: recorded from kube-apiserver v1.34.3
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
            [JSONPatch{op: "add", path: "/spec/metrics", value: [{"type": dyn("Resource"), "resource": dyn({"name": dyn("cpu"), "target": dyn({"type": dyn("Utilization"), "averageUtilization": dyn(50)})})}]}]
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
  outcome: mutated
  object:
    kind: HorizontalPodAutoscaler
    apiVersion: autoscaling/v2
    metadata:
      name: sample
      namespace: default
    spec:
      scaleTargetRef:
        kind: Deployment
        name: a
        apiVersion: apps/v1
      minReplicas: 1
      maxReplicas: 3
      metrics:
      - type: Resource
        resource:
          name: cpu
          target:
            type: Utilization
            averageUtilization: 50
  noFindings:
  - schema
  - immutable
