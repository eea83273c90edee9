source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0, as its chart installs it
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: cel
    spec:
      matchConditions:
      - name: only
        expression: request.operation != 'CONNECT'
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
          expression: 'Object{metadata: Object.metadata{annotations: {''trail'': string(object.metadata.?annotations.?trail.orValue('''')) + ''cel.''}}}'
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: classic
    spec:
      background: false
      webhookConfiguration:
        matchConditions:
        - name: only
          expression: request.operation != 'CONNECT'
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
              annotations:
                trail: '{{ request.object.metadata.annotations.trail || '''' }}classic.'
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: item-0
      namespace: shop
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
      - name: proxy
        image: nginx
        imagePullPolicy: Never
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
      webhooks: '{"namespaceSelector": {"matchExpressions": [{"key": "env", "operator": "NotIn", "values": ["dev"]}]}}'
  request:
    defaults: true
    plugins: true
    userInfo:
      username: recorder
      groups:
      - system:masters
      - system:authenticated
  setup:
    kubernetes: '1.34'
expect:
  outcome: mutated
  object:
    kind: Pod
    apiVersion: v1
    metadata:
      name: item-0
      namespace: shop
      labels:
        team: a
        tier: front
      annotations:
        trail: cel.classic.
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
        resources: {}
        volumeMounts:
        - name: kube-api-access-xxxxx
          readOnly: true
          mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: Always
      - name: proxy
        image: nginx
        resources: {}
        volumeMounts:
        - name: kube-api-access-xxxxx
          readOnly: true
          mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: Never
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
