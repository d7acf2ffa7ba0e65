"""Reads the case files and the tables that they query. The format is in docs/testing.md."""

from __future__ import annotations

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
TABLES = TESTS / "tables"


@dataclass(frozen=True)
class Group:
    """One whole script, or a query template with the expressions that fill it."""

    script: str
    expressions: tuple[str, ...]
    flags: tuple[str, ...]
    ordered: bool

    def fill(self, expressions: list[str]) -> str:
        items = ", ".join(f"{text} AS c{n}" for n, text in enumerate(expressions))
        return self.script.replace("{}", items)


def read(file: Path) -> list[Group]:
    parts = re.split(r"^-- (case|each)\b(.*?): +(.*)\n", file.read_text(), flags=re.M)
    groups = []
    for kind, options, title, body in zip(*(parts[n::4] for n in range(1, 5)), strict=True):
        words = shlex.split(options)
        flags = tuple(word for word in words if word != "ordered")
        lines = tuple(line for line in body.splitlines() if line.strip() and not line.startswith("--"))
        if kind == "case":
            groups.append(Group(body.strip(), (), flags, "ordered" in words))
        else:
            groups.append(Group(title, lines, flags, False))
    return groups


def tables_in(script: str) -> list[Path]:
    """The DDL files of the tables that a script names."""
    words = set(re.findall(r"\w+", script.lower()))
    return [file for file in sorted(TABLES.glob("*.sql")) if file.stem in words]


def table_ddl(file: Path, engine: str) -> str:
    """A temporary table over the JSON Lines file. It does not use the translator, which is under test."""
    text = file.read_text()
    columns, data = text[text.index("(") : text.rindex(")") + 1], file.with_suffix(".jsonl").as_uri()
    if engine.startswith("spark"):
        return f"CREATE TEMPORARY VIEW {file.stem} {columns} USING json OPTIONS (path '{data}');\n"
    for spark, flink in [
        (r"\bSTRUCT<", "ROW<"),
        (":", " "),
        (r"\bTIMESTAMP(_NTZ)?\b", "TIMESTAMP(6)"),
        (r"\bBINARY\b", "BYTES"),
    ]:
        columns = re.sub(spark, flink, columns)
    options = f"'connector' = 'filesystem', 'format' = 'json', 'path' = '{data}'"
    return f"CREATE TEMPORARY TABLE {file.stem} {columns} WITH ({options});\n"
