scenario:
  title: Remove a route from another object
  description: Deleting `reviews` removes its route from `storefront`. The trace shows each iteration with its index; Kyverno 1.12.0 removed the wrong one.
  policies: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata:
      name: drop-dead-routes
    spec:
      background: false
      rules:
        - name: remove-route
          match:
            any:
              - resources:
                  kinds: [VirtualService]
                  operations: [DELETE]
          mutate:
            targets:
              - apiVersion: networking.istio.io/v1
                kind: VirtualService
                name: storefront
                namespace: shop
            foreach:
              # From the end, so that a removal shifts no index still to come.
              - list: target.spec.http
                order: Descending
                preconditions:
                  all:
                    - key: "{{ element.route[0].destination.host }}"
                      operator: Equals
                      value: "{{ request.name }}"
                patchesJson6902: |-
                  - op: remove
                    path: /spec/http/{{ elementIndex }}
  resources: |
    apiVersion: networking.istio.io/v1
    kind: VirtualService
    metadata:
      name: reviews
      namespace: shop
    spec:
      hosts: [reviews]
      http:
        - route:
            - destination:
                host: reviews
  cluster: |
    apiVersion: networking.istio.io/v1
    kind: VirtualService
    metadata:
      name: storefront
      namespace: shop
    spec:
      hosts: [shop.example]
      http:
        - name: catalog
          route:
            - destination:
                host: catalog
        - name: basket
          route:
            - destination:
                host: basket
        - name: reviews
          route:
            - destination:
                host: reviews
    ---
    # Kyverno's chart gives it no access to custom resources.
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: kyverno:update-virtual-services
      labels:
        rbac.kyverno.io/aggregate-to-background-controller: "true"
    rules:
      - apiGroups: [networking.istio.io]
        resources: [virtualservices]
        verbs: [get, list, watch, update]
  request: |
    operation: DELETE
expect:
  outcome: unchanged
  reason: the existing VirtualService `storefront` is mutated
  compare: subset
  targets:
    - kind: VirtualService
      metadata: {name: storefront, namespace: shop}
      spec:
        http: [{name: catalog}, {name: basket}]
  findings: [version-note]
