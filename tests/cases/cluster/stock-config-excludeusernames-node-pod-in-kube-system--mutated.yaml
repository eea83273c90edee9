source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: cel
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - pods
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - configmaps
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - replicasets
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''cel'': ''seen''}}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: native
    spec:
      reinvocationPolicy: Never
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - pods
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - configmaps
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - replicasets
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{metadata: Object.metadata{labels: {''native'': ''seen''}}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: native
    spec:
      policyName: native
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: item-4
      namespace: kube-system
      labels:
        team: a
        tier: front
    spec:
      containers:
      - name: app
        image: ghcr.io/acme/api:latest
        env:
        - name: MODE
          value: live
        resources:
          requests:
            cpu: 50m
      tolerations:
      - key: gpu
        operator: Exists
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels:
        env: prod
    ---
    apiVersion: v1
    kind: Namespace
    metadata:
      name: lab
      labels:
        env: dev
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: kyverno
      namespace: kyverno
    data:
      excludeUsernames: '*,!dev'
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: writer
    rules:
    - apiGroups:
      - ''
      - apps
      resources:
      - '*'
      verbs:
      - create
      - update
      - delete
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: writer
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: writer
    subjects:
    - apiGroup: rbac.authorization.k8s.io
      kind: User
      name: system:node:node-1
  request:
    userInfo:
      username: system:node:node-1
      groups:
      - system:nodes
      - system:authenticated
    clusterRoles:
    - writer
    defaults: true
    plugins: true
  setup:
    kubernetes: '1.34'
expect:
  outcome: mutated
  object:
    kind: Pod
    apiVersion: v1
    metadata:
      name: item-4
      namespace: kube-system
      labels:
        native: seen
        team: a
        tier: front
    spec:
      volumes:
      - name: kube-api-access-xxxxx
        projected:
          sources:
          - serviceAccountToken:
              expirationSeconds: 3607
              path: token
          - configMap:
              name: kube-root-ca.crt
              items:
              - key: ca.crt
                path: ca.crt
          - downwardAPI:
              items:
              - path: namespace
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.namespace
          defaultMode: 420
      containers:
      - name: app
        image: ghcr.io/acme/api:latest
        env:
        - name: MODE
          value: live
        resources:
          requests:
            cpu: 50m
        volumeMounts:
        - name: kube-api-access-xxxxx
          readOnly: true
          mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: Always
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      serviceAccountName: default
      serviceAccount: default
      securityContext: {}
      schedulerName: default-scheduler
      tolerations:
      - key: gpu
        operator: Exists
      - key: node.kubernetes.io/not-ready
        operator: Exists
        effect: NoExecute
        tolerationSeconds: 300
      - key: node.kubernetes.io/unreachable
        operator: Exists
        effect: NoExecute
        tolerationSeconds: 300
      priority: 0
      enableServiceLinks: true
      preemptionPolicy: PreemptLowerPriority
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
