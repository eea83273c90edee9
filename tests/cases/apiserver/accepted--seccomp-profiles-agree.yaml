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
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [CREATE]
          resources: [pods]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/metadata/annotations", value: {"container.seccomp.security.alpha.kubernetes.io/app": "docker/default"}},
             JSONPatch{op: "add", path: "/spec/containers/0/securityContext", value: {"seccompProfile": {"type": "RuntimeDefault"}}}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: sample, namespace: default}
    spec:
      containers:
      - {name: app, image: 'nginx:1'}
  request:
    defaults: true
expect:
  outcome: mutated
  object:
    kind: Pod
    apiVersion: v1
    metadata:
      name: sample
      namespace: default
      annotations:
        container.seccomp.security.alpha.kubernetes.io/app: docker/default
    spec:
      containers:
      - name: app
        image: nginx:1
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: IfNotPresent
        securityContext:
          seccompProfile:
            type: RuntimeDefault
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      securityContext: {}
      schedulerName: default-scheduler
      enableServiceLinks: true
  noFindings:
  - schema
  - immutable
