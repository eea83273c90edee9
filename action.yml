name: Mutalab
description: Shows what a pull request's change to Kubernetes policies does to your manifests, without a cluster
branding:
  icon: git-pull-request
  color: blue

inputs:
  policies:
    description: Files or folders of policies, one on each line
    required: true
  resources:
    description: Files or folders of manifests, one on each line
    required: true
  cluster:
    description: Files or folders of objects that already exist, one on each line
    default: ""
  base:
    description: The commit whose policies are compared with the checkout's. With none, the policies are only applied
    default: ${{ github.event.pull_request.base.sha }}
  fail-on:
    description: The classes and findings that fail the step, besides newly refused, incomplete and errors
    default: refused
  args:
    description: Further arguments of `mutalab apply`, one on each line
    default: ""
  comment:
    description: "Whether to keep one comment on the pull request. It needs `pull-requests: write`"
    default: "true"
  playground-url:
    description: The playground that links open in. By default it is on the GitHub Pages of this Action's repository
    default: ""
  token:
    description: The token that writes the comment
    default: ${{ github.token }}

outputs:
  markdown:
    description: The path of the comment
    value: ${{ steps.check.outputs.markdown }}
  sarif:
    description: The path of the SARIF log
    value: ${{ steps.check.outputs.sarif }}

runs:
  using: composite
  steps:
    # The inputs pass through the environment, so that none is ever read as a command.
    - id: check
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/check"'
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        GH_TOKEN: ${{ inputs.token }}
        INPUT_POLICIES: ${{ inputs.policies }}
        INPUT_RESOURCES: ${{ inputs.resources }}
        INPUT_CLUSTER: ${{ inputs.cluster }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_PLAYGROUND_URL: ${{ inputs.playground-url }}
