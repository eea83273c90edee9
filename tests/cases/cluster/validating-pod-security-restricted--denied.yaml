source: written for this project
truth: recorded from kube-apiserver v1.34.3 with Kyverno v1.19.0
note: '403: pods "web" is forbidden: violates PodSecurity "restricted:latest": allowPrivilegeEscalation != false (containers "app", "side" must set securityContext.allowPrivilegeEscalation=false), unrestricted capabilities (containers "app", "side" must set securityContext.capabilities.drop=["ALL"]), runAsNonRoot != true (pod or containers "app", "side" must set securityContext.runAsNonRoot=true), runAsUser=0 (container "side" must not set runAsUser=0), seccompProfile (pod or containers "app", "side" must set securityContext.seccompProfile.type to "RuntimeDefault" or "Localhost")'
scenario:
  cluster: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels: {pod-security.kubernetes.io/enforce: restricted}
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: change}
    spec:
      background: false
      rules:
      - name: change
        match:
          any:
          - resources:
              kinds: [Secret]
        mutate:
          patchStrategicMerge:
            metadata:
              labels: {seen: x}
  resources: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      namespace: shop
    spec:
      automountServiceAccountToken: false
      containers:
      - name: app
        image: nginx:1.27
      - name: side
        image: envoy
        securityContext:
          runAsUser: 0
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
  reason: 'violates PodSecurity "restricted:latest": allowPrivilegeEscalation != false (containers "app", "side" must set securityContext.allowPrivilegeEscalation=false), unrestricted capabilities (containers "app", "side" must set securityContext.capabilities.drop=["ALL"]), runAsNonRoot != true (pod or containers "app", "side" must set securityContext.runAsNonRoot=true), runAsUser=0 (container "side" must not set runAsUser=0), seccompProfile (pod or containers "app", "side" must set securityContext.seccompProfile.type to "RuntimeDefault" or "Localhost")'
