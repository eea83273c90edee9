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
        - apiGroups: [apps]
          apiVersions: [v1]
          operations: [CREATE]
          resources: [statefulsets]
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: |
            [JSONPatch{op: "add", path: "/spec/template/spec/containers/0/volumeDevices", value: [{"name": "d", "devicePath": "/d"}]},
             JSONPatch{op: "add", path: "/spec/volumeClaimTemplates", value: [{"metadata": dyn({"name": "d"}), "spec": dyn({"accessModes": dyn(["ReadWriteOnce"]), "volumeMode": dyn("Block"), "resources": dyn({"requests": {"storage": "1Gi"}})})}]}]
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: example}
    spec: {policyName: example}
  resources: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: sample, namespace: default}
    spec:
      selector:
        matchLabels: {a: b}
      template:
        metadata:
          labels: {a: b}
        spec:
          containers:
          - {name: app, image: 'nginx:1'}
  request:
    defaults: true
expect:
  outcome: mutated
  object:
    kind: StatefulSet
    apiVersion: apps/v1
    metadata:
      name: sample
      namespace: default
    spec:
      replicas: 1
      selector:
        matchLabels:
          a: b
      template:
        metadata:
          labels:
            a: b
        spec:
          containers:
          - name: app
            image: nginx:1
            resources: {}
            volumeDevices:
            - name: d
              devicePath: /d
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: IfNotPresent
          restartPolicy: Always
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext: {}
          schedulerName: default-scheduler
      volumeClaimTemplates:
      - kind: PersistentVolumeClaim
        apiVersion: v1
        metadata:
          name: d
        spec:
          accessModes:
          - ReadWriteOnce
          resources:
            requests:
              storage: 1Gi
          volumeMode: Block
        status:
          phase: Pending
      serviceName: ''
      podManagementPolicy: OrderedReady
      updateStrategy:
        type: RollingUpdate
        rollingUpdate:
          partition: 0
      revisionHistoryLimit: 10
      persistentVolumeClaimRetentionPolicy:
        whenDeleted: Retain
        whenScaled: Retain
  noFindings:
  - schema
  - immutable
