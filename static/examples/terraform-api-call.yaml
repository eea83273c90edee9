scenario:
  title: A policy written in Terraform
  description: The Policy pane reads HCL too. `jsonencode` gives each `data` value its JSON type, as the request body shows.
  policies: |
    data "k8s_kyverno_io_cluster_policy_v1_manifest" "budget" {
      metadata = {
        name = "ask-for-a-budget"
      }
      spec = {
        background = false
        rules = [{
          name  = "record-cost-centre"
          match = { any = [{ resources = { kinds = ["Pod"] } }] }
          context = [{
            name = "budget"
            api_call = {
              method  = "POST"
              service = { url = "https://budgets.example/lookup" }
              data = [
                { key = "namespace", value = jsonencode("{{ request.namespace }}") },
                { key = "months", value = jsonencode(3) },
                { key = "regions", value = jsonencode(["eu", "us"]) },
              ]
            }
          }]
          mutate = {
            patches_json6902 = <<-YAML
              - op: add
                path: /metadata/annotations/example.com~1cost-centre
                value: "{{ budget.costCentre }}"
            YAML
          }
        }]
      }
    }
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
  mocks: |
    http:
      - method: POST
        url: https://budgets.example/lookup
        body:
          costCentre: retail-7
expect:
  outcome: mutated
  compare: subset
  object:
    metadata:
      annotations: {example.com/cost-centre: retail-7}
  calls:
    - method: POST
      url: https://budgets.example/lookup
      body: {namespace: shop, months: 3, regions: [eu, us]}
  noFindings: [incomplete]
