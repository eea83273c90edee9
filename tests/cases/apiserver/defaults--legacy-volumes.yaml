source: written for this project
truth: recorded from kube-apiserver v1.34.3
scenario:
  setup: {kubernetes: "1.34", engineOnly: true}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata: {name: sample}
    spec:
      containers:
      - {name: app, image: 'nginx:1.27'}
      volumes:
      - {name: a}
      - name: b
        rbd:
          monitors: [m]
          image: i
      - name: c
        azureDisk: {diskName: d, diskURI: 'https://example.com/d'}
  request:
    defaults: true
expect:
  outcome: unchanged
  reason: there is no mutation policy
  object:
    kind: Pod
    apiVersion: v1
    metadata:
      name: sample
      namespace: default
    spec:
      volumes:
      - name: a
        emptyDir: {}
      - name: b
        rbd:
          monitors:
          - m
          image: i
          pool: rbd
          user: admin
          keyring: /etc/ceph/keyring
      - name: c
        azureDisk:
          diskName: d
          diskURI: https://example.com/d
          cachingMode: ReadWrite
          fsType: ext4
          readOnly: false
          kind: Shared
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
  noFindings:
  - schema
