"""`bayesnotes check` on a small project: links, ids, snippets and files."""

import os
import subprocess
import sys

import pytest

from bayesnotes.interface.command import main
from bayesnotes.publish import checks

CARD = '??? card "Why?" {#card-why}\n    So.\n'
FILES = {
    "mkdocs.yml": "site_url: !ENV URL\nnav: [index.md, {A: [a/risk.md]}]\nnot_in_nav: /more/*.md",
    "docs/index.md": "# Home\n",
    "docs/a/risk.md": f'# The risk\n\n## Loss {{#loss}}\n\n--8<-- "loss.md"\n\n{CARD}',
    "snippets/loss.md": '!!! definition "Loss" {#def-loss}\n    A price.\n',
}


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Writes files into the project and runs the command there; gives the lines of its faults."""

    def run(files, *arguments):
        for name, content in (FILES | files).items():
            path = tmp_path / "project" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        monkeypatch.chdir(tmp_path / "project")
        status, lines = main(["check", *arguments]), capsys.readouterr().out.splitlines()
        assert status == (0 if lines[0].startswith("No faults") else 1)
        return lines if status else []

    return run


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("[a](A/Risk.md)", 1, "wrong letter case; write a/risk.md"),
        ("[a](a/rsk.md)", 1, "did you mean a/risk.md?"),
        ("[a](a/risk/)", 1, "finds no file"),
        ("![a](risk.png)", 1, "put the file there"),
        ("[a](/a/risk.md)", 1, "relative"),
        ("[a][b]\n\n[b]: gone.md", 3, "finds no file"),
        ("[a](a/risk.md#Loss)", 1, "did you mean #loss?"),
        ("[a](#nowhere)", 1, "no anchor"),
        ('--8<-- "Loss.md"\n\n[a](#def-loss)', 1, "write loss.md"),
        ('--8<-- "los.md"\n\n[a](#def-loss)', 1, "did you mean loss.md?"),
        ('--8<-- "../mkdocs.yml"', 1, "no snippet"),
        ("--8<-- loss.md", 1, "malformed"),
        ("# A {#a}\n\n## B {#a}", 3, "taken by line 1"),
        ('--8<-- "loss.md"\n\n## B {#def-loss}', 3, "taken by the snippet on line 1"),
        ('--8<-- "loss.md"\n\n--8<-- "loss.md"', 3, "def-loss is taken"),
        (CARD, 1, "taken by docs/a/risk.md:7"),
        ("## B {#two words}", 1, "id is malformed"),
        ("", 1, "empty"),
        ("Note: this matters.", 1, "vanish"),
        ("# A\r\n\r\nGröße".encode("latin-1"), 3, "save the file as UTF-8"),
        ("# A".encode("utf-16"), 1, "UTF-16"),
        pytest.param("a\n" * 100_001, 1, "over 200 kB", id="huge"),
        pytest.param("\n" + "a" * 5001, 2, "over 5000", id="long line"),
    ],
)
def test_a_slip_is_reported_once(check, content, line, cause):
    (report,) = check({"docs/index.md": content}, "docs/index.md")
    assert report.startswith(f"docs/index.md:{line}: ")
    assert cause in report


def test_a_link_from_the_wrong_folder_is_led_to_its_page(check):
    files = {"docs/more/x.md": "[a](index.md)", "docs/more/indet.md": "# Alike"}
    (report,) = check(files, "docs/more/x.md")
    assert "did you mean ../index.md?" in report


def test_good_links_pass(check):
    links = "[a](a/risk.md?x=1#loss 'T') [b](a/risk.md#def-loss) [c](a/risk.md#the-risk) `[d](no)`"
    assert check({"docs/index.md": f"# Home\n\n{links} [e](https://example.org/a_(b))"}) == []


def test_a_page_is_checked_with_its_snippets(check):
    files = {"docs/index.md": '??? solution\n    --8<-- "b.md"', "snippets/b.md": "0.26\n\n$5"}
    places = [report.split(" ")[0] for report in check(files, "docs/index.md")]
    assert places == ["snippets/b.md:1:", "snippets/b.md:3:"]


def test_a_folder_and_a_missing_file_are_reported_together(check):
    reports = check({"docs/index.md": "$5", "docs/a/risk.md": "$5"}, "docs/a", "gone.md")
    assert [report.split(" ")[0] for report in reports] == ["docs/a/risk.md:1:", "gone.md:1:"]


def test_a_file_outside_any_project_gets_the_checks_that_need_none(check):
    (report,) = check({"../draft.md": '[a](risk.md)\n\n--8<-- "loss.md"\n\n$5'}, "../draft.md")
    assert "draft.md:5: " in report


def test_annotations_are_escaped(check, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    _, annotation = check({"a,b.md": "$5%$"}, "a,b.md")
    assert annotation.startswith("::error file=a%2Cb.md,line=1::a bare %25 hides")


def run_after(prelude, page):
    run = "from bayesnotes.interface.command import main; sys.exit(main(sys.argv[1:]))"
    code = f"import sys; {prelude}; {run}"
    command = [sys.executable, "-c", code, "check", os.fspath(page)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_it_needs_neither_mkdocs_nor_matplotlib(request):
    page = request.config.rootpath / "docs/lectures/decision-theory/triangles.md"
    result = run_after("sys.modules.update(mkdocs=None, matplotlib=None)", page)
    assert (result.returncode, result.stdout) == (0, "No faults in 1 file.\n")


def test_a_missing_extra_is_named():
    result = run_after("sys.modules.update(markdown=None)", "page.md")
    assert result.returncode == 2
    assert "site extra" in result.stderr
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize("slip", ["def toy()\n", "from bayesnotes import Nromal\n"])
def test_a_slip_in_an_example_is_reported_with_its_line(tmp_path, slip):
    (tmp_path / "toys.py").write_text(f'"""Toys."""\n{slip}')
    (tmp_path / "page.md").write_text("\\val{toy.size}")
    prelude = f"import bayesnotes.examples as e; e.__path__[:] = [{str(tmp_path)!r}]"
    result = run_after(prelude, tmp_path / "page.md")
    assert result.returncode == 1
    assert result.stdout.count("\n") == 1
    assert "toys.py:2: " in result.stdout


def test_two_processes_that_share_many_pages_miss_no_false_formula(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "mkdocs.yml").write_text("site_name: Many\n")
    for n in range(10, 22):
        # The folder's name makes each page new to the cache.
        page = f"# Sum\n\n$$ {n} + 1 = {n + 1 + n % 2} $$\n\n`{tmp_path}`\n"
        (tmp_path / f"docs/{n}.md").write_text(page, "utf-8")
    for _ in range(2):
        faults = checks.check_project(tmp_path / "mkdocs.yml")
        assert [fault.file for fault in faults] == [f"docs/{n}.md" for n in range(11, 22, 2)]
