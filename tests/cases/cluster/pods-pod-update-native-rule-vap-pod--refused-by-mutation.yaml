source: generated
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '403: policy ''birch'' with binding ''birch'' denied request: JSON Patch: add operation does not apply: doc is missing path: "/metadata/annotations/birch": missing value'
scenario:
  policies: |
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata:
      name: birch
    spec:
      reinvocationPolicy: IfNeeded
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
        - apiGroups:
          - ''
          apiVersions:
          - v1
          operations:
          - CREATE
          - UPDATE
          resources:
          - pods
      mutations:
      - patchType: JSONPatch
        jsonPatch:
          expression: '[JSONPatch{op: ''add'', path: ''/metadata/annotations/birch'', value: ''added''}]'
    ---
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicyBinding
    metadata:
      name: birch
    spec:
      policyName: birch
    ---
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: check-0
    spec:
      background: false
      webhookConfiguration:
        failurePolicy: Fail
      validationFailureAction: Enforce
      rules:
      - name: team
        match:
          any:
          - resources:
              kinds:
              - Pod
        exclude:
          any:
          - subjects:
            - kind: Group
              name: system:serviceaccounts:kube-system
        validate:
          allowExistingViolations: false
          message: It needs a team.
          pattern:
            metadata:
              labels:
                team: ?*
      - name: front-has-owner
        match:
          any:
          - resources:
              kinds:
              - Pod
              operations:
              - CREATE
              - UPDATE
        validate:
          allowExistingViolations: false
          pattern:
            metadata:
              (labels):
                tier: front
              annotations:
                owner: ?*
    ---
    apiVersion: kyverno.io/v2
    kind: PolicyException
    metadata:
      name: spare-check-0
      namespace: shop
    spec:
      exceptions:
      - policyName: check-0
        ruleNames:
        - '*'
      match:
        any:
        - resources:
            kinds:
            - Deployment
            - Job
            - Pod
            - StatefulSet
            names:
            - item-1*
            - item-2
            - item-3*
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
          - UPDATE
          resources:
          - pods
      variables:
      - name: fine
        expression: object.spec.containers.all(c, c.?resources.?limits.?memory.hasValue() && quantity(c.resources.limits.memory).isLessThan(quantity('1Gi')))
      validations:
      - expression: variables.fine
      - expression: size(object.spec.containers) <= 2
        messageExpression: '''it has '' + object.spec.containers.map(c, c.name).join('', '')'
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      name: check-1
    spec:
      policyName: check-1
      validationActions:
      - Deny
      - Audit
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: item-1
      namespace: lab
      labels:
        tier: front
        release: '2'
        team: b
    spec:
      containers:
      - name: app
        image: nginx
        args:
        - --port=80
        resources:
          requests:
            cpu: 50m
      tolerations:
      - key: gpu
        operator: Exists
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
  request:
    operation: UPDATE
    defaults: true
    plugins: true
    userInfo:
      username: recorder
      groups:
      - system:masters
      - system:authenticated
  oldObject: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: item-1
      namespace: lab
      labels:
        tier: front
    spec:
      containers:
      - name: app
        image: nginx
        args:
        - --port=80
        resources:
          requests:
            cpu: 50m
      tolerations:
      - key: gpu
        operator: Exists
      volumes:
      - name: cache
        emptyDir: {}
      serviceAccountName: default
      automountServiceAccountToken: false
  setup:
    kubernetes: '1.34'
    kyverno:
      exceptions: true
      permissions: all
expect:
  outcome: failed
  reason: birch
