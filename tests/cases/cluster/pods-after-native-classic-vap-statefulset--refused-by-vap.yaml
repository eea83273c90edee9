source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '422: statefulsets.apps "item-5" is forbidden: ValidatingAdmissionPolicy ''check-0'' with binding ''check-0'' denied request: failed expression: object.spec.?replicas.orValue(2) >= 2'
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: alder
    spec:
      reinvocationPolicy: Never
      failurePolicy: Ignore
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
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration:
          expression: 'Object{spec: Object.spec{volumes: [Object.spec.volumes{name: ''alder'', hostPath: Object.spec.volumes.hostPath{path: ''/var/log''}}]}}'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: alder
    spec:
      policyName: alder
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: yew
      annotations:
        pod-policies.kyverno.io/autogen-controllers: none
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      rules:
      - name: fail-variable
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
        mutate:
          patchStrategicMerge:
            metadata:
              labels:
                yew: '{{ request.object.metadata.labels.tier }}'
      - name: reads-labels
        match:
          any:
          - resources:
              kinds:
              - Pod
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                yew: has {{ join(',', sort(keys(request.object.metadata.labels || `{}`))) }}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      name: check-0
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - statefulsets
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - daemonsets
        - apiGroups:
          - apps
          apiVersions:
          - v1
          operations:
          - CREATE
          resources:
          - deployments
      matchConditions:
      - name: only
        expression: '!has(object.metadata.generateName)'
      validations:
      - expression: object.spec.?replicas.orValue(2) >= 2
      - expression: object.metadata.generation == 1
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      name: check-0
    spec:
      policyName: check-0
      validationActions:
      - Deny
  resources: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: item-5
      namespace: shop
      labels:
        team: a
    spec:
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
            team: a
        spec:
          containers:
          - name: app
            image: nginx
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
          hostNetwork: true
      serviceName: web
      volumeClaimTemplates:
      - metadata:
          name: data
        spec:
          accessModes:
          - ReadWriteOnce
          resources:
            requests:
              storage: 1Gi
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
    kind: ServiceAccount
    metadata:
      name: runner
      namespace: shop
    ---
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: runner
      namespace: lab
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
  findings:
  - denied
  reason: check-0
