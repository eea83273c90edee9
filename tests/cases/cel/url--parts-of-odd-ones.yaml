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
              ["HTTP://U:p@Example.COM:/a", "//host/path", "mailto:a@b", "https://a/x#frag", "https://a/é%2Fb", "https://a/a%2fb[c]", "https://[fe80::1%25en0]:1/", "/a?b"].map(s, [url(s).getScheme(), url(s).getHost(), url(s).getHostname(), url(s).getPort(), url(s).getEscapedPath()].join(" "))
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
    - 'http Example.COM: Example.COM  /a'
    - ' host host  /path'
    - 'mailto    '
    - https a a  /x
    - https a a  /%C3%A9/b
    - https a a  /a%2fb[c]
    - https [fe80::1%en0]:1 fe80::1%en0 1 /
    - '    /a'
    spec:
      name: web
