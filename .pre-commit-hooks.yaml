# An edited policy bears on every manifest, so these hooks take paths from their `args`, and not the changed files.
- id: mutalab-apply
  name: mutalab apply
  description: Runs the policies on the manifests, and fails if the cluster would refuse one
  language: script
  entry: action/hook apply
  args: [--policy=policies, --resource=manifests]
  files: \.(ya?ml|json|tf)$
  pass_filenames: false

- id: mutalab-test
  name: mutalab test
  description: Runs case files, examples in Markdown, and Kyverno's tests
  language: script
  entry: action/hook test
  args: [.]
  files: \.(ya?ml|json|tf|md)$
  pass_filenames: false
