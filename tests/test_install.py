"""The package works away from the checkout, with the libraries of this environment."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from bayesnotes.publish.history import commits

ROOT = Path(__file__).parent.parent
UV = shutil.which("uv") or ROOT / ".tools/bin/uv"  # as in the Makefile
BOXES = """
classes:
  - {name: a, density: {kind: uniform, low: 0, high: 2}}
  - {name: b, density: {kind: uniform, low: 1, high: 5}}
"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(command, cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def from_wheel(wheel, tmp_path_factory):
    return install(wheel, tmp_path_factory.mktemp("from-wheel"))


@pytest.fixture
def from_git(tmp_path):
    """The last commit, so this fails if the package needs a file that git does not have."""
    if not any(commits.versions(ROOT, commits.FIRST_RELEASE)):
        pytest.skip("this copy lacks the history, without which uv cannot fetch from it")
    return install(f"bayesnotes @ git+{ROOT.as_uri()}", tmp_path / "from-git")


def install(source, target):
    options = ["--no-deps", "--no-build-isolation", "--no-cache", "--python", sys.executable]
    subprocess.run([UV, "pip", "install", *options, "--target", target, source], check=True)
    return target


def python(installed, folder, *arguments):
    """Runs Python in a folder, with the installed package as its only copy."""
    path = os.pathsep.join([str(installed), sysconfig.get_path("purelib")])
    result = subprocess.run(
        [sys.executable, "-S", *arguments],  # -S skips the .pth file that names the checkout
        cwd=folder,
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_the_wheel_holds_the_web_files_and_no_node_modules(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    web = ROOT / "bayesnotes/web"
    needed = [web / "libraries.json", web / "package-lock.json"]
    for folder in ("css", "images", "js", "templates"):
        needed += (web / folder).rglob("*.*")
    assert {path.relative_to(ROOT).as_posix() for path in needed} <= names
    assert not [name for name in names if "node_modules" in name]


@pytest.mark.parametrize("source", ["from_wheel", "from_git"])
def test_the_installed_command_solves_a_file(source, request, tmp_path):
    (tmp_path / "boxes.yml").write_text(BOXES)
    installed = request.getfixturevalue(source)
    (command,) = installed.glob("bin/bayesnotes*")
    answer = json.loads(python(installed, tmp_path, command, "solve", "boxes.yml", "--json"))
    # The taller box wins the overlap [1, 2], which holds a quarter of class b.
    assert (answer["boundaries"], answer["risk_exact"]) == ([2], "1/8")


def test_the_installed_package_builds_a_copy_of_the_site(from_wheel, site, tmp_path):
    shutil.copy(ROOT / "mkdocs.yml", tmp_path)
    for folder in ("docs", "snippets"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    python(from_wheel, tmp_path, "-m", "mkdocs", "build")

    def pages(folder):
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.html")}

    built, expected = pages(tmp_path / "site"), pages(site)
    assert built.keys() == expected.keys()
    assert [address for address in built if built[address] != expected[address]] == []
