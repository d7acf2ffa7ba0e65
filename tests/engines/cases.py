"""Reads the case files. The format is in docs/testing.md."""

from __future__ import annotations

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Group:
    """One whole script, or a query template with the expressions that fill it."""

    script: str
    expressions: tuple[str, ...]
    flags: tuple[str, ...]
    ordered: bool

    def fill(self, expressions: list[str]) -> str:
        items = ", ".join(f"{text} AS c{n}" for n, text in enumerate(expressions))
        return self.script.replace("{}", items) if self.expressions else self.script

    def scripts(self) -> dict[str, str]:
        """The script of each expression. A whole script has the expression ""."""
        return {text: self.fill([text]) for text in self.expressions or [""]}


def engine_of(file: Path) -> str:
    """A case file's folder names its engine, as in `spark-2.4`."""
    return file.resolve().parent.name.replace("-", ":")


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
