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
        resourceRules:
        - {apiGroups: [""], apiVersions: ["*"], operations: [CREATE], resources: [pods]}
      reinvocationPolicy: Never
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/volumes/0/image", value: {"reference": "model:1"}}, JSONPatch{op: "remove", path: "/spec/volumes/0/emptyDir"}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: sample}
    spec:
      containers:
      - name: app
        image: nginx:1.27
        volumeMounts:
        - {name: model, mountPath: /model}
      volumes:
      - {name: model}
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
    spec:
      containers:
      - name: app
        image: nginx:1.27
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: IfNotPresent
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      securityContext: {}
      schedulerName: default-scheduler
      enableServiceLinks: true
  findings:
  - pruned
  noFindings:
  - schema
