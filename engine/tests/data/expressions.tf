# expressions.json is what Terraform 1.11 makes of `local.all`:
#   echo 'jsonencode(local.all)' | terraform console | jq 'fromjson'

variable "sizes" {
  type    = map(string)
  default = { small = 1, on = true }
}

variable "teams" {
  type    = set(string)
  default = ["web", "db", "web"]
}

variable "extra" {
  type    = object({ known = string })
  default = { known = 1, unknown = 2 }
}

locals {
  name  = "shop"
  ports = [80, 443]
  all = {
    variables  = [var.sizes, var.teams, var.extra]
    numbers    = [1.0, 1.5, 1e3, -2, 9007199254740993, 7 % 4, 1 + 2 * 3, 7 / 2, "2" + 1]
    logic      = [1 < 2 && !false, 1 == "1", local.name != "x" ? "a" : "b", false || 2 >= 3]
    keys       = { plain = 1, "quoted.key" = 2, (local.name) = 3, "${local.name}-x" = 4, 5 = 6, true = 7 }
    escapes    = "tab\t quote\" \\ \u00e9 $${1} %%{x} $1 {{ x }}"
    alone      = "${local.ports}"
    mixed      = "${local.name}:${local.ports[1]} %{if true}yes%{else}no%{endif} ${~"tight"~} ."
    lists      = [for index, port in local.ports : "${index}=${port}" if port > 80]
    maps       = { for key, value in { b = 1, a = 2 } : upper(key) => value }
    set_keys   = [for key, value in var.teams : key]
    order      = [keys({ b = 1, a = 2 }), values({ b = 1, a = 2 })]
    collection = [merge({ a = 1 }, null, { a = 2, b = 3 }), concat([1], ["a"]), flatten([[1, [2]], 3]), merge([{ a = 1 }]...)]
    converted  = [tostring(1), tonumber("2"), tobool("true"), tolist([1, "a"]), toset([10, 9, 9])]
    searches   = [lookup({ a = 1 }, "b", 0), contains(local.ports, 80), length(local.ports), length("é")]
    strings    = [join("-", local.ports), split(",", "a,b"), replace("a.b", ".", "/"), format("%s:%d%%", "a", 1)]
    trimmed    = [trimspace(" a\n"), chomp("a\n"), lower("A"), base64encode("é")]
    decoded    = [jsondecode("{\"a\": [1, null]}"), yamldecode("a: [1, x]")]
    json       = jsonencode({ b = "{{ a && b > `1` }}", a = [1.5, null] })
    yaml = yamlencode([
      { op = "add", path = "/a", value = { list = [1, [2, 3], {}, []], none = null, text = "a\nb\n", cut = "a\n\nb" } },
      { value = "{{ request.object.metadata.labels.team || request.object.metadata.annotations.owner || 'nobody  at all' }}" },
    ])
    flush = <<-EOT
      first
        ${local.name}

      %{for port in local.ports}port ${port}, %{endfor}
      ---
    EOT
    raw   = <<EOT
  kept \n "as is"
%{for port in local.ports~}
- ${port}
%{endfor~}
EOT
    loop  = <<-EOT
      ports:
      %{~for port in local.ports~}
        - ${port}
      %{~endfor~}
      end
    EOT
    loop2 = <<-EOT
      ports:
      %{for port in local.ports~}
      - ${port}
      %{endfor~}
      end
    EOT
  }
}
