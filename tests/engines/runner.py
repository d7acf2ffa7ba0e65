"""Runs SQL on a real engine through the command in $SQL_RUNNER, and compares rows."""

from __future__ import annotations

import hashlib
import json
import math
import os
import re
import shlex
import subprocess
import sys
from decimal import Decimal
from pathlib import Path
from typing import Any

import tables

CACHE = tables.SCRATCH / "replies"
Row = list[Any]


class Rejected(Exception):
    """The engine failed the script."""


def cache_file(engine: str, script: str) -> Path:
    content = [(tables.TABLES / f"{name}.jsonl").read_text() for name in tables.named_in(script)]
    return CACHE / hashlib.sha256(repr((engine, script, content)).encode()).hexdigest()


def remember(engine: str, script: str, text: str) -> None:
    tables.SCRATCH.mkdir(mode=0o700, exist_ok=True)
    CACHE.mkdir(exist_ok=True)
    draft = CACHE / f"draft-{os.getpid()}"
    draft.write_text(text)
    draft.replace(cache_file(engine, script))


def reply(engine: str, script: str) -> str:
    """The runner's JSON reply, cached by engine, script and table content."""
    if (cached := cache_file(engine, script)).exists():
        return cached.read_text()
    command = os.environ.get("SQL_RUNNER") or sys.exit("set SQL_RUNNER: see docs/testing.md")
    setup = "".join(tables.setup(name, engine) for name in tables.named_in(script))
    done = subprocess.run(
        [*shlex.split(command), engine], input=setup + script, capture_output=True, text=True, check=False
    )
    if not done.stdout.startswith("{"):
        sys.exit(f"the runner failed: {done.stderr}")
    if done.returncode and (json.loads(done.stdout).get("transient") or "OutOfMemory" in done.stdout):
        sys.exit(f"{engine} did not answer, so try again: {done.stdout}")
    remember(engine, script, done.stdout)
    return done.stdout


def rows_text(rows: list[Row]) -> str:
    return json.dumps({"rows": rows})


def rows(engine: str, script: str) -> list[Row]:
    """The last statement's rows, in a form that keeps a decimal's scale and tells floats from exact numbers."""

    def sort_map(value: dict[str, Any]) -> dict[str, Any]:
        return {"map": sorted(value["map"], key=str)} if "map" in value else value

    answer = json.loads(reply(engine, script), parse_float=lambda text: {"exact": text}, object_hook=sort_map)
    if "error" in answer:
        raise Rejected(answer["error"])
    result: list[Row] = answer["rows"]
    return result


def by_value(value: Any) -> Any:
    """Without what Hive's results do not show: a decimal's scale, and an array of a lone NULL or empty text."""
    if value in ([None], [""]):
        return None if value == [None] else []
    if isinstance(value, list):
        return [by_value(item) for item in value]
    if isinstance(value, dict) and "exact" in value:
        digits = value["exact"].rstrip("0").rstrip(".")
        return {"exact": digits} if "." in digits else int(digits)
    return {"map": by_value(value["map"])} if isinstance(value, dict) and "map" in value else value


def as_length(value: Any) -> Any:
    """With each interval, which engines spell in their own ways, as its months and its seconds."""
    if isinstance(value, list):
        return [as_length(item) for item in value]
    if not isinstance(value, str):
        return value
    if months := re.fullmatch(r"(-?)(\d+)-(\d+)", value):
        return f"{int(months[1] + '1') * (12 * int(months[2]) + int(months[3]))} months, 0 seconds"
    if clock := re.fullmatch(r"(-?)(\d+) (\d+):(\d+):([\d.]+)", value):
        value = "interval " + " ".join(
            f"{clock[1]}{n} {unit}" for n, unit in zip(clock.groups()[1:], "d h mi s".split(), strict=True)
        )
    elif value.startswith("P"):
        date, _, time = value.lower().partition("t")
        value = "interval " + date.replace("m", "mo") + time.replace("m", "mi")
    elif not re.fullmatch(r"(interval )?(-?[\d.]+ [a-z]+ ?)+", value):
        return value
    counts = [(Decimal(n), unit) for n, unit in re.findall(r"(-?[\d.]+) ?(y|mo|w|d|h|mil|mic|mi|s)", value)]
    sizes = {"w": "604800", "d": "86400", "h": "3600", "mi": "60", "s": "1", "mil": "0.001", "mic": "0.000001"}
    seconds = sum((n * Decimal(sizes.get(unit, 0)) for n, unit in counts), Decimal(0)) + 0
    return (
        f"{sum(int(n) * {'y': 12, 'mo': 1}.get(unit, 0) for n, unit in counts)} months, {seconds.normalize():f} seconds"
    )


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
