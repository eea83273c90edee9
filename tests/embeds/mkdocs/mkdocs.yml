site_name: Docs
theme:
  name: material
  font: false
  features: [content.code.annotate, content.code.copy]
plugins: []
extra_javascript:
  - {path: mutalab/embed.js, defer: true}
markdown_extensions:
  - attr_list
  - pymdownx.details
  - pymdownx.highlight: {anchor_linenums: true, line_spans: __span, pygments_lang_class: true}
  - pymdownx.superfences
  - pymdownx.tabbed: {alternate_style: true}
