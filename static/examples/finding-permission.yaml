scenario:
  title: A lookup that Kyverno may not make
  description: Kyverno's chart grants no access to StorageClasses, so the call fails and the Pod is denied. The fix adds the ClusterRole.
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: note-disk
    spec:
      rules:
        - name: copy-provisioner
          match:
            any:
              - resources:
                  kinds: [Pod]
          context:
            - name: disk
              apiCall:
                urlPath: /apis/storage.k8s.io/v1/storageclasses/fast
                jmesPath: provisioner
          mutate:
            patchStrategicMerge:
              metadata:
                annotations:
                  disk: "{{ disk }}"
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: checkout
      namespace: shop
    spec:
      containers:
        - name: web
          image: nginx:1.27
  cluster: |
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata:
      name: fast
    provisioner: disk.example
expect:
  outcome: failed
  reason: 'in the rule `copy-provisioner`: the context entry `disk` cannot be loaded: Kyverno''s admission controller is installed without permission to get `storageclasses`'
  compare: subset
  intended:
    metadata:
      annotations: {disk: disk.example}
  findings: [permission]
