source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata:
      name: edit
    spec:
      matchConditions:
      - name: only
        expression: has(object.metadata.annotations)
      matchConstraints:
        resourceRules:
        - apiGroups:
          - batch
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - jobs
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{backoffLimit: 2}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      name: check
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups:
          - batch
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - jobs
      validations:
      - expression: '''job-name'' in object.metadata.labels'
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      name: check
    spec:
      policyName: check
      validationActions:
      - Deny
  resources: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: item-0
      namespace: shop
    spec:
      template:
        metadata:
          labels:
            app: web
            team: a
            tier: front
        spec:
          containers:
          - name: app
            image: ghcr.io/acme/api:latest
            env:
            - name: MODE
              value: live
            imagePullPolicy: Never
          restartPolicy: Never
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
    kyverno:
      exceptions: true
      permissions: all
expect:
  outcome: unchanged
  object:
    kind: Job
    apiVersion: batch/v1
    metadata:
      name: item-0
      namespace: shop
      labels:
        app: web
        team: a
        tier: front
    spec:
      parallelism: 1
      completions: 1
      backoffLimit: 6
      manualSelector: false
      template:
        metadata:
          labels:
            app: web
            team: a
            tier: front
        spec:
          containers:
          - name: app
            image: ghcr.io/acme/api:latest
            env:
            - name: MODE
              value: live
            resources: {}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
            imagePullPolicy: Never
          restartPolicy: Never
          terminationGracePeriodSeconds: 30
          dnsPolicy: ClusterFirst
          securityContext: {}
          schedulerName: default-scheduler
      completionMode: NonIndexed
      suspend: false
      podReplacementPolicy: TerminatingOrFailed
  noFindings:
  - denied
  - schema
  - immutable
  - incomplete
  pod:
    metadata:
      labels:
        app: web
        batch.kubernetes.io/controller-uid: a52c3503-36fc-4847-8c31-0f5f7ff664d7
        batch.kubernetes.io/job-name: item-0
        controller-uid: a52c3503-36fc-4847-8c31-0f5f7ff664d7
        job-name: item-0
        team: a
        tier: front
      annotations: {}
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
        imagePullPolicy: Never
      restartPolicy: Never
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
