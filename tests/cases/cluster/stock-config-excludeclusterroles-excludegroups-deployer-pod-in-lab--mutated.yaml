source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
scenario:
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: classic
    spec:
      background: false
      rules:
      - name: edit
        match:
          any:
          - resources:
              kinds:
              - Pod
              - ConfigMap
              - ReplicaSet
              operations:
              - CREATE
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                classic: seen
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
      name: item-0
      namespace: lab
      labels:
        team: a
        tier: front
    spec:
      containers:
      - name: app
        image: acme/worker:2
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
      excludeClusterRoles: cluster-admin
      excludeGroups: system:*,!system:masters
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
      name: system:serviceaccount:shop:deployer
  request:
    userInfo:
      username: system:serviceaccount:shop:deployer
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:shop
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
      name: item-0
      namespace: lab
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
        image: acme/worker:2
        resources: {}
        volumeMounts:
        - name: kube-api-access-xxxxx
          readOnly: true
          mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: IfNotPresent
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      serviceAccountName: default
      serviceAccount: default
      securityContext: {}
      schedulerName: default-scheduler
      tolerations:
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
