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
        - apiGroups: ['']
          apiVersions: [v1]
          operations: [CREATE]
          resources: [pods]
      failurePolicy: Fail
      reinvocationPolicy: Never
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/hostAliases", value: [{"ip": dyn("10.0.0.1"), "hostnames": dyn(["db"])}, {"ip": dyn("10.0.0.2"), ?"hostnames": (object.spec.?absent).optMap(v, dyn(v))}]}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example-binding}
    spec: {policyName: example}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: default
      labels: {app: web}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
  request:
    defaults: true
expect:
  outcome: mutated
  object:
    kind: Pod
    apiVersion: v1
    metadata:
      name: web
      namespace: default
      labels:
        app: web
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
      hostAliases:
      - ip: 10.0.0.1
        hostnames:
        - db
      - ip: 10.0.0.2
      enableServiceLinks: true
