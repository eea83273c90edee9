source: written for this project
truth: recorded from kube-apiserver v1.34.3
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  resources: |
    apiVersion: storage.k8s.io/v1
    kind: CSIDriver
    metadata: {name: sample}
    spec: {}
  request:
    defaults: true
expect:
  outcome: unchanged
  reason: there is no mutation policy
  object:
    kind: CSIDriver
    apiVersion: storage.k8s.io/v1
    metadata:
      name: sample
    spec:
      attachRequired: true
      podInfoOnMount: false
      volumeLifecycleModes:
      - Persistent
      storageCapacity: false
      fsGroupPolicy: ReadWriteOnceWithFSType
      requiresRepublish: false
      seLinuxMount: false
  noFindings:
  - schema
