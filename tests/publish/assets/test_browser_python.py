import io
import subprocess
import sys
import tarfile

import pytest

from bayesnotes.publish.assets.browser_python import archive, can_run, mpmath_archive


def run_on(folder, archives, code):
    for packed in archives:
        with tarfile.open(fileobj=io.BytesIO(packed)) as files:
            files.extractall(folder, filter="data")
    code = f"import sys; sys.path.insert(0, '.'); {code}"
    subprocess.run([sys.executable, "-I", "-S", "-c", code], cwd=folder, check=True)


def test_the_archive_needs_only_the_standard_library(tmp_path):
    code = (
        "import bayesnotes.examples; from bayesnotes.interface.worker import run, solve;"
        "from bayesnotes.theory.densities.kinds import all_kinds;"
        "assert all_kinds()['formula']('c|x|', -1, 1).mean == 0"
    )
    run_on(tmp_path, [archive()], code)


def test_the_second_archive_is_enough_for_any_formula(tmp_path):
    code = "import bayesnotes; assert round(bayesnotes.Formula('c exp(-2x)', 0).mean, 9) == 0.5"
    run_on(tmp_path, [archive(), mpmath_archive()], code)
    assert (tmp_path / "mpmath/LICENSE").exists() and (tmp_path / "yaml/LICENSE").exists()


def test_the_archive_holds_no_time_and_has_one_order():
    with tarfile.open(fileobj=io.BytesIO(archive())) as packed:
        assert {entry.mtime for entry in packed} == {0}
        assert packed.getnames() == sorted(packed.getnames())


@pytest.mark.parametrize(
    ("code", "runs"),
    [
        ("from bayesnotes import Problem, examples\nimport math", True),
        ("from bayesnotes.theory.surrogates import Surrogate", True),
        ("from bayesnotes import plots", False),
        ("import bayesnotes.interface.command", False),
        ("def f():\n    from scipy import stats", False),
        ("import subprocess", False),
    ],
)
def test_imports_decide_what_can_run(code, runs):
    assert can_run(code) == runs


def test_only_a_block_that_can_run_gets_a_place_for_the_editor(render):
    assert render("```python\nimport math\n```").count('data-component="run-code"') == 1
    continued = "```python\nimport os\n```\n\n```{.python continuation}\nprint(1)\n```"
    assert "run-code" not in render(continued)


def test_the_place_follows_the_output_directly_and_leaves_the_next_paragraph_alone(render):
    html = render('??? code "Check"\n    ```python\n    print(1)\n    ```\n    After.')
    assert '</pre></div>\n<div class="bn-run"' in html
    assert "</div>\n<p>After.</p>" in html
