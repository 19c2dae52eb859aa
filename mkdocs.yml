site_name: bayesnotes
site_description: Bayesian decision theory, with every number computed and tested.
site_url: !ENV SITE_URL # both are optional; the Publish workflow sets them
repo_url: !ENV REPO_URL
exclude_docs: | # the checks read the first, and search the second
  notation.py
  glossary.yml
strict: true # a broken link or anchor fails the build

nav:
  - Read:
      - Primer:
          - Bayes’ theorem: lectures/primer/index.md
          - lectures/primer/screening.md
          - lectures/primer/continuous.md
      - Lecture 1.1:
          - Lecture overview: lectures/decision-theory/index.md
          - lectures/decision-theory/history.md
          - lectures/decision-theory/induction.md
          - lectures/decision-theory/setup.md
          - lectures/decision-theory/zero-one-loss.md
          - lectures/decision-theory/discrete-task.md
          - lectures/decision-theory/surrogates.md
          - lectures/decision-theory/regression.md
          - lectures/decision-theory/approaches.md
          - lectures/decision-theory/thresholds.md
          - lectures/decision-theory/diagram-tasks.md
          - lectures/decision-theory/triangles.md
          - lectures/decision-theory/gaussians.md
          - lectures/decision-theory/three-classes.md
          - lectures/decision-theory/summary.md
      - Beyond the lecture:
          - Chapter overview: lectures/beyond/index.md
          - lectures/beyond/reject.md
          - lectures/beyond/without-prior.md
          - lectures/beyond/several-inputs.md
          - lectures/beyond/other-losses.md
  - Practise:
      - practice/index.md
      - review.md
      - practice/proofs.md
      - practice/mock-exam.md
      - Try things out:
          - explore/decision.md
          - explore/surrogates.md
          - Plane explorer (beyond the lecture): explore/plane.md
          - solve.md
  - Look up:
      - exam-guide.md
      - formulas.md
      - concepts/index.md
      - notation.md
      - offline.md
  - More:
      - references.md
      - credits.md
      - Python:
          - solver/index.md
          - solver/problem-files.md
          - solver/forms.md
          - solver/without-prior.md
          - solver/several-inputs.md
          - solver/api.md
          - notebooks/heights.md # built from heights.py
          - notebooks/plug-in.md
      - Contribute:
          - contributing/authoring.md
          - contributing/architecture.md
          - contributing/search.md
          - contributing/publishing.md
          - contributing/benchmarks.md
          - contributing/browsers.md
          - contributing/progress-format.md

# The mark in the header leads home, and the concept index lists the concepts.
not_in_nav: |
  /index.md
  /concepts/*.md

theme:
  name: material
  font: false # Material would fetch fonts from Google
  logo: assets/bayesnotes/images/mark.svg
  favicon: assets/bayesnotes/images/mark.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - navigation.tabs
  palette: # the colours and the switch between them are our own
    - { scheme: default, primary: custom, accent: custom }
    - { scheme: slate, primary: custom, accent: custom }

extra:
  generator: false

plugins:
  - meta # a folder's .meta.yml is front matter for all its pages
  - mkdocstrings:
      enable_inventory: false
      handlers:
        python:
          options:
            heading_level: 3
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
            show_attribute_values: false
            members_order: source
            filters: ["!^_", "^__call__$"]
            group_by_category: false
            merge_init_into_class: true
            docstring_section_style: list
            separate_signature: true
            show_signature_annotations: true
            signature_crossrefs: true
            line_length: 1000 # the stylesheet wraps signatures, so no formatter is needed
  - redirects:
      redirect_maps: # one line for each page that has moved
        # old/page.md: new/page.md
  - bayesnotes

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - smarty
  - tables
  - toc: { permalink: true, toc_depth: 3 }
  - pymdownx.details
  - pymdownx.highlight: { pygments_lang_class: true }
  - pymdownx.snippets:
      base_path: !relative $config_dir/snippets
      check_paths: true
  - pymdownx.superfences
  - bayesnotes.publish.extension

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

watch: [snippets]
