scenario:
  title: Look a value up in a ConfigMap
  description: The ConfigMap stands in the Cluster tab. Move the Pod to the `billing` namespace and its owner changes.
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: label-owner
    spec:
      rules:
        - name: from-directory
          match:
            any:
              - resources:
                  kinds: [Pod]
          context:
            - name: owners
              configMap:
                name: owners
                namespace: platform
          mutate:
            patchStrategicMerge:
              metadata:
                labels:
                  owner: "{{ lookup(owners.data, request.namespace) || 'nobody' }}"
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
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: owners
      namespace: platform
    data:
      shop: storefront
      billing: finance
expect:
  outcome: mutated
  compare: subset
  object:
    metadata:
      labels: {owner: storefront}
  noFindings: [incomplete, schema]
