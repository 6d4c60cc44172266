"""Sphinx settings for the static site. tools/build_site.py runs Sphinx on the checkout with them."""

from sphinx.application import Sphinx

project = html_title = "Linear regression"
author = "the linreg-course contributors"
html_show_copyright = False

STARTS = ["[0-9][0-9]", "project_[0-9]", "solution_[0-9]"]

extensions = ["myst_nb", "sphinx-mathjax-offline"]
root_doc = "README"
include_patterns = ["*.md", "docs/*.md", *(f"notebooks/{start}_*.ipynb" for start in STARTS)]
exclude_patterns = [".*", "my-course", "site"]

nb_execution_mode = "off"
nb_ipywidgets_js: dict[str, object] = {}  # these would come from a CDN, and sliders need a kernel anyway
myst_enable_extensions = ["amsmath", "dollarmath", "html_image", "strikethrough"]
myst_dmath_double_inline = True  # as in JupyterLab, $$…$$ needs no blank line before it
myst_heading_anchors = 4

html_theme = "sphinx_book_theme"
html_theme_options = {"use_download_button": False, "navbar_persistent": []}  # one search box, not two
html_copy_source = False

NAVIGATION = """

```{toctree}
:caption: Chapters
:glob:
:hidden:

notebooks/*
```

```{toctree}
:caption: Reference
:glob:
:hidden:

docs/*
OTHERS
```
"""


def add_navigation(app: Sphinx, name: str, source: list[str]) -> None:
    """The README stays plain Markdown in the checkout, and gains its table of contents only here."""
    if name == root_doc:
        others = sorted(page for page in app.env.found_docs - {root_doc} if "/" not in page)
        source[0] += NAVIGATION.replace("OTHERS", "\n".join(others))


def setup(app: Sphinx) -> None:
    app.connect("source-read", add_navigation)
