source: written for this project
truth: recorded from kube-apiserver v1.34.3, with its default admission plugins; the random suffix of the token volume is written as xxxxx
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  resources: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: sample}
    spec:
      accessModes: [ReadWriteOnce]
      resources:
        requests: {storage: 1Gi}
  cluster: |
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata:
      name: fast
      annotations: {storageclass.kubernetes.io/is-default-class: 'true'}
    provisioner: example.com/disk
  request:
    defaults: true
    plugins: true
expect:
  outcome: unchanged
  reason: there is no mutation policy
  object:
    kind: PersistentVolumeClaim
    apiVersion: v1
    metadata:
      name: sample
      namespace: default
      finalizers:
      - kubernetes.io/pvc-protection
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 1Gi
      storageClassName: fast
      volumeMode: Filesystem
  noFindings:
  - schema
