"""Runs SQL on a real engine through the command in $SQL_RUNNER, and compares rows."""

from __future__ import annotations

import hashlib
import json
import math
import os
import shlex
import subprocess
import sys
import tempfile
from decimal import Decimal
from pathlib import Path
from typing import Any

from cases import table_ddl, tables_in

CACHE = Path(tempfile.gettempdir()) / f"sqlx-translate-replies-{os.getuid()}"
Row = list[Any]


class Rejected(Exception):
    """The engine failed the script."""


def reply(engine: str, script: str) -> str:
    """The runner's JSON reply. Rows are cached by engine, script and table content."""
    tables = tables_in(script)
    content = [path.read_text() for file in tables for path in (file, file.with_suffix(".jsonl"))]
    cached = CACHE / hashlib.sha256(repr((engine, script, content)).encode()).hexdigest()
    if cached.exists():
        return cached.read_text()
    command = os.environ.get("SQL_RUNNER") or sys.exit("set SQL_RUNNER: see docs/testing.md")
    setup = "".join(table_ddl(file, engine) for file in tables)
    done = subprocess.run(
        [*shlex.split(command), engine], input=setup + script, capture_output=True, text=True, check=False
    )
    if not done.stdout.startswith("{"):
        sys.exit(f"the runner failed: {done.stderr}")
    if done.returncode == 0:
        CACHE.mkdir(mode=0o700, exist_ok=True)
        cached.write_text(done.stdout)
    return done.stdout


def rows(engine: str, script: str) -> list[Row]:
    """The last statement's rows, in a form that keeps a decimal's scale and tells floats from exact numbers."""

    def sort_map(value: dict[str, Any]) -> dict[str, Any]:
        return {"map": sorted(value["map"], key=str)} if "map" in value else value

    answer = json.loads(reply(engine, script), parse_float=lambda text: {"exact": text}, object_hook=sort_map)
    if "error" in answer:
        raise Rejected(answer["error"])
    result: list[Row] = answer["rows"]
    return result


def equal(a: Any, b: Any) -> bool:
    """Equal in value and scale; floats to eleven digits."""
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(equal, a, b))
    if isinstance(a, dict) and isinstance(b, dict) and a.keys() == b.keys():
        if "float" in a:
            close = math.isclose(Decimal(a["float"]), Decimal(b["float"]), rel_tol=1e-11, abs_tol=1e-13)
            return close or bool(a == b)
        return equal(list(a.values()), list(b.values()))
    return type(a) is type(b) and bool(a == b)


def difference(expected: list[Row], actual: list[Row], ordered: bool) -> str:
    """How two results differ, or an empty string."""
    missing, extra = [], list(actual)
    for row in expected:
        twin = next((n for n, other in enumerate(extra) if equal(row, other)), None)
        if twin is None:
            missing.append(row)
        else:
            del extra[twin]
    if missing or extra:
        return f"source only: {sorted(missing, key=str)[:4]}\n  target only: {sorted(extra, key=str)[:4]}"
    return "the same rows in another order" if ordered and not equal(expected, actual) else ""
