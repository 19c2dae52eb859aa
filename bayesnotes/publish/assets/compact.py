"""JSON for the browser."""

import json


def as_json(data: object) -> bytes:
    """Without spaces or escapes. A dataclass becomes an object."""
    return json.dumps(data, default=vars, ensure_ascii=False, separators=(",", ":")).encode()
