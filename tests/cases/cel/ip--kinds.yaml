source: written for this project
truth: recorded from kube-apiserver v1.34.3
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: example}
    spec:
      matchConstraints:
        resourceRules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [blobs]}]
      reinvocationPolicy: Never
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/result", value:
              ["0.0.0.0", "127.0.0.2", "169.254.1.1", "224.0.0.1", "224.0.1.1", "255.255.255.255", "10.0.0.1", "::", "::1", "fe80::1", "ff02::1", "ff12::1", "ff05::1", "fd00::1"].map(s, [ip(s).isUnspecified(), ip(s).isLoopback(), ip(s).isLinkLocalUnicast(), ip(s).isLinkLocalMulticast(), ip(s).isGlobalUnicast()].map(b, b ? "x" : "-").join())
            }]
    ---
    {apiVersion: admissionregistration.k8s.io/v1beta1, kind: MutatingAdmissionPolicyBinding, metadata: {name: example}, spec: {policyName: example}}
  resources: |
    apiVersion: example.com/v1
    kind: Blob
    metadata: {name: sample, namespace: default}
    spec: {name: web}
  cluster: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: blobs.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Blob, plural: blobs}
      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
expect:
  outcome: mutated
  object:
    apiVersion: example.com/v1
    kind: Blob
    metadata:
      name: sample
      namespace: default
    result:
    - x----
    - -x---
    - --x--
    - '---x-'
    - '-----'
    - '-----'
    - '----x'
    - x----
    - -x---
    - --x--
    - '---x-'
    - '---x-'
    - '-----'
    - '----x'
    spec:
      name: web
