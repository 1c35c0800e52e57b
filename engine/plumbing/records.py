"""Plain data as JSON and CSV."""

import csv
import io
import json
import math
from collections.abc import Sequence
from typing import Any


def to_json(data: Any) -> str:
    """Infinities become text, as JSON has none."""

    def finite(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: finite(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [finite(item) for item in value]
        return str(value) if isinstance(value, float) and not math.isfinite(value) else value

    return json.dumps(finite(data), indent=2) + "\n"


def _spreadsheet_cell(value: Any) -> Any:
    """Text must not run as a formula."""
    if not isinstance(value, str) or not value.lstrip().startswith(("=", "+", "-", "@")):
        return value
    return value if value[1:].replace(".", "", 1).isdecimal() and value[0] == "-" else f"'{value}"


def to_csv(records: Sequence[dict[str, Any]], delimiter: str = ",") -> str:
    names = list(dict.fromkeys(name for record in records for name in record))
    text = io.StringIO()
    rows = [names, *([record.get(name) for name in names] for record in records)]
    csv.writer(text, delimiter=delimiter).writerows([_spreadsheet_cell(cell) for cell in row] for row in rows)
    return text.getvalue()
