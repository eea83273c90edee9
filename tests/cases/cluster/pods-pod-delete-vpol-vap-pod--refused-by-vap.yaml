source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '422: pods "item-0" is forbidden: ValidatingAdmissionPolicy ''check-1'' with binding ''check-1'' denied request: expression ''!has(object.spec.volumes) || !object.spec.volumes.exists(v, v.name.startsWith(''kube-api-access-''))'' resulted in error: no such key: spec'
scenario:
  policies: |
    apiVersion: policies.kyverno.io/v1
    kind: ValidatingPolicy
    metadata:
      name: check-0
    spec:
      validationActions:
      - Deny
      failurePolicy: Ignore
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          - DELETE
          resources:
          - pods
        namespaceSelector:
          matchLabels:
            env: prod
      validations:
      - expression: has(object.metadata.uid) && has(object.metadata.creationTimestamp)
    ---
    apiVersion: policies.kyverno.io/v1
    kind: PolicyException
    metadata:
      name: spare-check-0
      namespace: shop
    spec:
      policyRefs:
      - name: check-0
        kind: ValidatingPolicy
      matchConditions:
      - name: only
        expression: object.metadata.name.matches('^item-[0-3]')
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      name: check-1
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          - DELETE
          resources:
          - pods
      validations:
      - expression: '!has(object.spec.volumes) || !object.spec.volumes.exists(v, v.name.startsWith(''kube-api-access-''))'
      - expression: object.spec.securityContext.?runAsNonRoot.orValue(false) == true
      - expression: size(object.metadata.?labels.orValue({})) <= params.spec.size
      paramKind:
        apiVersion: example.com/v1
        kind: Widget
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      name: check-1
    spec:
      policyName: check-1
      validationActions:
      - Deny
      paramRef:
        name: check-1-0
        parameterNotFoundAction: Deny
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: item-0
      namespace: shop
      labels:
        team: a
    spec:
      containers:
      - name: app
        image: acme/worker:2
      - name: proxy
        image: nginx
        imagePullPolicy: Never
      volumes:
      - name: cache
        emptyDir: {}
      serviceAccountName: default
      automountServiceAccountToken: false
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
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
    spec:
      group: example.com
      scope: Namespaced
      names:
        kind: Widget
        plural: widgets
      versions:
      - name: v1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                properties:
                  size:
                    type: integer
                    default: 1
                  color:
                    type: string
                  tags:
                    type: array
                    items:
                      type: string
                  engine:
                    type: object
                    properties:
                      mode:
                        type: string
                        default: auto
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: check-1-0
      namespace: shop
      labels:
        for: check-1
    spec:
      size: 5
    ---
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: check-1-1
      namespace: shop
      labels:
        for: check-1
    spec:
      size: 3
  request:
    operation: DELETE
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
  reason: check-1
