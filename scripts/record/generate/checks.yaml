# What generated validating policies ask for. `classic` holds `validate` blocks, and `cel` holds validations.
# A check whose name starts with `fail` raises an error, at least for some objects.
any:
  classic:
    team: {message: It needs a team., pattern: {metadata: {labels: {team: "?*"}}}}
    team-a-if-any: {pattern: {metadata: {=(labels): {=(team): "a | c"}}}}
    front-has-owner: {pattern: {metadata: {(labels): {tier: front}, annotations: {owner: "?*"}}}}
    team-or-owner: {anyPattern: [{metadata: {labels: {team: a}}}, {metadata: {annotations: {owner: "o*"}}}]}
    not-team-b: {message: "{{ request.object.kind }} of team b", deny: {conditions: {any: [{key: "{{ request.object.metadata.labels.team || '' }}", operator: AnyIn, value: [b, c]}]}}}
    no-new-release: {deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.release || '' }}", operator: NotEquals, value: "{{ request.oldObject.metadata.labels.release || '' }}"}]}}}
    one-trail: {pattern: {metadata: {=(annotations): {=(trail): "!*.*."}}}}
    fail-tier: {deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.tier }}", operator: Equals, value: back}]}}}
  cel:
    team: {expression: "has(object.metadata.labels) && 'team' in object.metadata.labels", message: It needs a team.}
    not-team-b: {expression: "object.metadata.?labels.?team.orValue('') != 'b'", messageExpression: "'team ' + object.metadata.labels.team + ' is closed'", reason: Forbidden}
    no-new-release: {expression: "oldObject == null || object.metadata.?labels.?release == oldObject.metadata.?labels.?release"}
    one-trail: {expression: "size(object.metadata.?annotations.?trail.orValue('').split('.')) <= 2"}
    owner-in-prod: {expression: "namespaceObject.metadata.labels.env != 'prod' || has(object.metadata.annotations)"}
    has-uid: {expression: "has(object.metadata.uid) && has(object.metadata.creationTimestamp)"}
    fail-tier: {expression: "object.metadata.labels.tier != 'back'"}
Pod:
  classic:
    no-latest: {message: The tag is latest., pattern: {spec: {containers: [{image: "!*:latest"}]}}}
    some-own-image: {pattern: {spec: {^(containers): [{image: "ghcr.io/* | acme/*"}]}}}
    latest-is-pulled: {pattern: {spec: {containers: [{(image): "*:latest", imagePullPolicy: Always}]}}}
    limits: {pattern: {spec: {containers: [{resources: {limits: {memory: "<=512Mi"}}}]}}}
    no-host-path: {pattern: {spec: {=(volumes): [{X(hostPath): "null"}]}}}
    no-token: {pattern: {spec: {=(volumes): [{X(projected): "null"}]}}}
    no-host: {pattern: {spec: {=(hostNetwork): false, =(hostPID): "false"}}}
    grace: {pattern: {spec: {terminationGracePeriodSeconds: "10-34"}}}
    own-image-has-team: {pattern: {metadata: {labels: {team: "?*"}}, spec: {containers: [{<(image): "ghcr.io/*"}]}}}
    named: {pattern: {metadata: {name: "item-*"}}}
    non-root:
      anyPattern:
      - spec: {securityContext: {runAsNonRoot: true}, containers: [{=(securityContext): {=(runAsNonRoot): true}}]}
      - spec: {containers: [{securityContext: {runAsNonRoot: true}}]}
    two-containers: {deny: {conditions: {any: [{key: "{{ length(request.object.spec.containers) }}", operator: GreaterThan, value: 2}]}}}
    few-tolerations: {deny: {conditions: {any: [{key: "{{ length(request.object.spec.tolerations || `[]`) }}", operator: GreaterThanOrEquals, value: 3}]}}}
    no-bare-pod: {deny: {conditions: {all: [{key: "{{ request.object.kind }}", operator: Equals, value: Pod}, {key: ownerReferences, operator: AnyNotIn, value: "{{ keys(request.object.metadata) }}"}]}}}
    registries: {deny: {conditions: {any: [{key: "{{ images.containers.*.registry }}", operator: AnyNotIn, value: [docker.io, "*.example"]}]}}}
    each-tagged: {foreach: [{list: "request.object.spec.[initContainers, containers][]", pattern: {image: "*:*"}}]}
    each-capability:
      foreach:
      - list: request.object.spec.[initContainers, containers][]
        preconditions: {all: [{key: "{{ element.name }}", operator: NotEquals, value: proxy}]}
        deny: {conditions: {all: [{key: "{{ element.securityContext.capabilities.add || `[]` }}", operator: AnyNotIn, value: [NET_BIND_SERVICE]}]}}
    each-variable:
      foreach:
      - list: request.object.spec.containers
        foreach: [{list: "element.env || `[]`", deny: {conditions: {any: [{key: "{{ element.name }}", operator: AnyIn, value: [MODE, "JOB_*"]}]}}}]
    baseline: {podSecurity: {level: baseline, version: latest}}
    restricted: {podSecurity: {level: restricted, version: v1.24}}
    baseline-but-host: {podSecurity: {level: baseline, version: v1.29, exclude: [{controlName: Host Namespaces}, {controlName: HostPath Volumes}, {controlName: Capabilities, images: ["nginx*", "iptables*"]}]}}
    restricted-but-seccomp: {podSecurity: {level: restricted, version: latest, exclude: [{controlName: Seccomp}, {controlName: Seccomp, images: ["*"]}, {controlName: Capabilities, images: ["*"], restrictedField: "spec.containers[*].securityContext.capabilities.add", values: [CHOWN, NET_ADMIN]}]}}
  cel:
    no-latest: {expression: "object.spec.containers.all(c, !c.image.endsWith(':latest'))", message: The tag is latest.}
    limits: {expression: "object.spec.containers.all(c, c.?resources.?limits.?memory.hasValue() && quantity(c.resources.limits.memory).isLessThan(quantity('1Gi')))"}
    no-host-path: {expression: "object.spec.?volumes.orValue([]).all(v, !has(v.hostPath))"}
    no-token: {expression: "!has(object.spec.volumes) || !object.spec.volumes.exists(v, v.name.startsWith('kube-api-access-'))"}
    no-host: {expression: "!object.spec.?hostNetwork.orValue(false) && !has(object.spec.hostPID)"}
    non-root: {expression: "object.spec.securityContext.?runAsNonRoot.orValue(false) == true"}
    two-containers: {expression: "size(object.spec.containers) <= 2", messageExpression: "'it has ' + object.spec.containers.map(c, c.name).join(', ')"}
    few-tolerations: {expression: "size(object.spec.?tolerations.orValue([])) < 3"}
    mirrored-once: {expression: "object.spec.containers.all(c, size(c.image.findAll('[.]example/')) < 2)"}
    named: {expression: "object.metadata.name.matches('^item-[0-9]+(-[0-9]+)?$')"}
    request-named: {expression: "request.name.startsWith('item-')"}
    no-bare-pod: {expression: "request.kind.kind != 'Pod' || has(object.metadata.ownerReferences)"}
    not-by-jobs: {expression: "!request.userInfo.username.endsWith(':job-controller')"}
    not-best-effort: {expression: "object.?status.?qosClass.orValue('') != 'BestEffort'"}
    fail-requests: {expression: "object.spec.containers[0].resources.requests.cpu != '1'"}
# These fit every workload but a CronJob.
template:
  classic:
    template-team: {pattern: {spec: {template: {metadata: {labels: {team: "?*"}}}}}}
    two-replicas: {pattern: {spec: {=(replicas): ">=2"}}}
    few-labels: {deny: {conditions: {any: [{key: "{{ length(request.object.spec.template.metadata.labels) }}", operator: GreaterThan, value: 3}]}}}
  cel:
    two-replicas: {expression: "object.spec.?replicas.orValue(2) >= 2"}
    one-selected-label: {expression: "size(object.spec.selector.?matchLabels.orValue({})) == 1"}
    few-labels: {expression: "size(object.spec.template.metadata.labels) <= 3"}
    first-generation: {expression: "object.metadata.generation == 1"}
    unowned: {expression: "!has(object.metadata.ownerReferences)"}
Service:
  classic:
    no-node-port: {pattern: {spec: {type: "!NodePort"}}}
    low-ports: {foreach: [{list: request.object.spec.ports, pattern: {port: "<1024", protocol: TCP}}]}
  cel:
    cluster-ip: {expression: "object.spec.type == 'ClusterIP'"}
    low-ports: {expression: "object.spec.ports.all(p, p.targetPort < 1024)"}
Widget:
  classic:
    small: {pattern: {spec: {size: "<3"}}}
    colored: {anyPattern: [{spec: {color: "?*"}}, {spec: {tags: [a]}}]}
  cel:
    small: {expression: "object.spec.size < 3"}
    fail-color: {expression: "object.spec.color != 'blue'"}
