"""`bayesnotes check` takes about a second for an edited page, and at most 15 s for all pages.

An edited page is one whose passes are forgotten; for all pages, every result is. The baseline is
the same command when nothing has changed.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parents[2]
PAGE_TARGET, ALL_TARGET = 1.5, 15


def check(cache, *pages):
    command = [sys.executable, "-m", "bayesnotes", "check", *map(str, pages)]
    environment = {**os.environ, "BAYESNOTES_CACHE": cache}
    start = time.perf_counter()
    subprocess.run(command, cwd=ROOT, env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


def forget(cache, is_forgotten):
    for folder in Path(cache, "results").iterdir():
        if is_forgotten(folder.name):
            shutil.rmtree(folder)


def run():
    with tempfile.TemporaryDirectory() as cache:
        check(cache)  # downloads Temml
        forget(cache, lambda kind: kind != "libraries")
        everything, unchanged = check(cache), check(cache)
        pages = []
        for page in sorted((ROOT / "docs/lectures").rglob("*.md")):
            forget(cache, lambda kind: kind in ("passed-checks", "true-formulas"))
            pages.append(check(cache, page))
        baseline = check(cache, page)
    print(f"  all pages       {everything:5.1f} s; unchanged {unchanged:.1f} s")
    print(f"  a lecture page  {median(pages):5.1f} s, at most {max(pages):.1f} s;", end=" ")
    print(f"unchanged {baseline:.1f} s")
    return everything <= ALL_TARGET and median(pages) <= PAGE_TARGET
