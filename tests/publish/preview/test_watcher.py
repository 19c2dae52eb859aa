import shutil
from pathlib import Path

from tests.publish.preview.serving import serving, until

ROOT = Path(__file__).parents[3]
CONFIG = """
site_name: Small
strict: true
theme: {name: material, font: false}
plugins: [bayesnotes]
markdown_extensions:
  - pymdownx.snippets: {base_path: [snippets]}
  - pymdownx.superfences
  - bayesnotes.publish.extension
watch: [snippets]
"""
PAGE = r"""# Home

It is \val{toy.size}.

--8<-- "part.md"

```python
from bayesnotes.theory.toy import SIZE

print(f"printed {SIZE}")
```
"""
EXAMPLE = "from bayesnotes.theory.toy import SIZE\n\ndef toy():\n    return {'size': SIZE + 1}\n"


def test_the_preview_follows_every_edit_and_outlives_every_mistake(tmp_path):
    def save(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")

    # A copy of the package to edit, without the tasks and examples that take long.
    shutil.copytree(
        ROOT / "bayesnotes", tmp_path / "bayesnotes", ignore=shutil.ignore_patterns("node_modules")
    )
    for folder in ("practice/families", "examples"):
        for chapter in (tmp_path / "bayesnotes" / folder).glob("[!_]*"):
            shutil.rmtree(chapter) if chapter.is_dir() else chapter.unlink()
    save("bayesnotes/practice/page_tasks/decision_theory.py", "tasks = tuple\n")
    save("bayesnotes/examples/toys.py", EXAMPLE)
    save("bayesnotes/theory/toy.py", "SIZE = 41\n")
    save("mkdocs.yml", CONFIG)
    save("snippets/part.md", "First part.\n")
    save("docs/index.md", PAGE + "\n$\\nosuch$\n")
    start = (tmp_path / "bayesnotes/__init__.py").read_text("utf-8")
    save("bayesnotes/__init__.py", "def (")

    with serving(tmp_path, PYTHONPATH=str(tmp_path)) as shows:
        log = (tmp_path / "preview.log").read_text
        until(lambda: "SyntaxError" in log(), log)
        save("bayesnotes/__init__.py", start)
        assert "livereload" in shows("", "docs/index.md:13:")

        save("docs/new.md", "# New\n")
        shows("new/", "docs/index.md:13:")
        save("docs/index.md", PAGE)
        assert "printed 41" in shows("", "It is 42.")
        (site,) = tmp_path.glob("mkdocs_*")
        assert not (site / "release.json").exists(), "a saved copy must stand aside for a preview"
        save("snippets/part.md", "Second part.\n")
        shows("", "Second part.")
        save("docs/new.md", "# Renamed\n")
        shows("", "Renamed")  # in the menu of a page that is itself unchanged
        save("bayesnotes/web/css/toy.css", ".toy{top:0}")
        shows("assets/bayesnotes/site.css", ".toy{top:0}")
        template = (tmp_path / "bayesnotes/web/templates/main.html").read_text("utf-8")
        save("bayesnotes/web/templates/main.html", template.replace("<link ", "<link data-toy "))
        shows("", "data-toy")

        save("bayesnotes/__init__.py", "<b>def (")
        assert "&lt;b&gt;def (" in shows("", "SyntaxError")
        save("bayesnotes/theory/toy.py", "SIZE = 51\n")
        save("bayesnotes/__init__.py", start)
        assert "printed 51" in shows("", "It is 52.")
