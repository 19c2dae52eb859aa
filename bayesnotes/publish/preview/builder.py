"""The process that builds for the preview: once for each line of options that it reads."""

import gc
import json
import logging
import os
import sys
import traceback
from typing import Any

from click import ClickException
from mkdocs.commands.build import build
from mkdocs.config import load_config

from bayesnotes.publish.preview.watcher import DONE, FAILED


def _built(options: dict[str, Any]) -> bool:
    try:
        config = load_config(**options)
        config.plugins.on_startup(command="build", dirty=False)
        plugin: Any = config.plugins["bayesnotes"]
        plugin.is_release = False
        build(config, serve_url=options["site_url"])
    except ClickException as error:  # MkDocs' own errors, which need no traceback
        print(error.message)
    except Exception as error:
        traceback.print_exc(limit=0 if isinstance(error, SyntaxError) else None)
    else:
        return True
    return False


def main() -> None:
    """Answer requests until the server closes the pipe."""
    logging.basicConfig(format="%(levelname)-8s-  %(message)s")
    logging.getLogger("mkdocs").setLevel(logging.INFO)
    # A code block that asks for input must not wait for the server's next request.
    requests, sys.stdin = sys.stdin, open(os.devnull)  # noqa: PTH123, SIM115
    print(end=DONE)
    gc.disable()  # collecting takes long, so it waits until the page is shown
    for request in requests:
        print(end=DONE if _built(json.loads(request)) else FAILED)
        gc.collect()


if __name__ == "__main__":
    main()
