"""Sphinx's settings."""

from wacbench import __version__

project = html_title = "wacbench"
release = __version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]

myst_heading_anchors = 3
autodoc_typehints = "none"
# A name in single backticks is code in our docstrings.
default_role = "literal"
napoleon_use_ivar = True
toc_object_entries_show_parents = "hide"

# The theme has no fonts or scripts from other hosts.
html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["tables.css"]
html_js_files = ["tables.js"]
html_show_copyright = html_copy_source = html_use_index = False
