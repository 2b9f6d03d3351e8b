"""`python -m wacbench.site FOLDER` builds the site there, with Sphinx. It needs a checkout."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.cmd.build import build_main

from wacbench.analysis.reference import valid_results
from wacbench.locations import project_root
from wacbench.results.store import reference_store
from wacbench.site.pages import Pages
from wacbench.storage import write_text

# They keep their places, so that the links between them work here as they do in the repository.
COPIED = (
    *("README.md", "CHANGELOG.md", "CONTRIBUTING.md", "docs/*.md", "examples/*.*"),
    *("results/reference/*.*", "results/reference/figures/*", "results/reference/papers/**/*.*"),
)


def build(folder: Path) -> int:
    """Returns Sphinx's exit status. Any warning, such as a broken link, is an error."""
    root, results = project_root(), valid_results(reference_store())[0]
    with TemporaryDirectory() as scratch:
        source = Path(scratch, "source")
        for file in (file for pattern in COPIED for file in root.glob(pattern)):
            (copy := source / file.relative_to(root)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, copy)
        for name, text in Pages(results).all().items():
            write_text(source / name, text)
        readme = source / "README.md"
        write_text(source / "index.md", readme.read_text("utf-8") + Pages.contents(source))
        readme.unlink()
        for page in source.rglob("*.md"):
            text = page.read_text("utf-8").replace("../README.md", "../index.md")
            # Sphinx needs a title, and a file of tables has none.
            write_text(page, text if text.startswith("# ") else f"# All scores\n\n{text}")
        options = ["--quiet", "--fail-on-warning", "--doctree-dir", f"{scratch}/doctrees"]
        options += ["--conf-dir", str(Path(__file__).parent)]
        return build_main([str(source), str(folder), *options])


if __name__ == "__main__":
    sys.exit(build(Path(sys.argv[1])))
