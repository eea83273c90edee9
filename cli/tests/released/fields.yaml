source: Written with the first release, with every key that it had. Never change it.
truth: That release's answer.
note: The request and the mocks are given as fields.
scenario:
  title: Stamp a Pod
  description: Every key of a Scenario.
  policies: |
    # Comments are kept.
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: stamp}
    spec:
      background: false
      rules:
      - name: stamp
        match: {any: [{resources: {kinds: [Pod]}}]}
        context:
        - {name: team, apiCall: {service: {url: "https://teams.example/shop"}, jmesPath: name}}
        mutate:
          patchStrategicMerge:
            metadata:
              annotations:
                stamp: "{{ team }} {{ request.userInfo.username }} {{ time_now_utc() }} {{ request.object.spec.dnsPolicy }}"
  compare: |
    apiVersion: mutations.gatekeeper.sh/v1
    kind: AssignMetadata
    metadata: {name: stamp}
    spec: {location: metadata.annotations.stamp, parameters: {assign: {value: other}}}
  resources: |
    {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: "nginx:1.27"}]}}
  oldObject: |
    {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: "nginx:1.26"}]}}
  cluster: |
    {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
  request:
    operation: UPDATE
    namespace: shop
    dryRun: true
    userInfo: {username: ci, uid: "7", groups: [builders], extra: {scope: [all]}}
    roles: ["shop:editor"]
    clusterRoles: [view]
    defaults: true
    plugins: true
  mocks:
    now: "2026-01-01T00:00:00Z"
    variables: {unused: 9007199254740993}
    http:
    - {method: GET, url: "https://teams.example/shop", status: 200, body: {name: payments}}
    images:
      "nginx:1.27": {configData: {config: {User: nginx}}}
expect:
  outcome: mutated
  compare: subset
  object:
    metadata: {namespace: shop, annotations: {stamp: "payments ci 2026-01-01T00:00:00Z ClusterFirst"}}
    spec: {dnsPolicy: ClusterFirst}
  calls:
  - {method: GET, url: "https://teams.example/shop", body: null}
  noFindings: [incomplete, schema]
