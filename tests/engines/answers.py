"""Asks engines for the rows and types of cases, and keeps the sources' answers in `tests/answers`."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import cases
import runner
from tables import family

BATCH = 30  # expressions to a query: starting a job costs far more than running it
Answer = dict[str, Any]
Outcome = list[runner.Row] | str
# From an engine's name for a type to the IR's.
TYPE_NAMES = [
    *[(' not null| [*](row|proc)time[*]|[`"]', ""), (r"\b(var)?char\b(\(\d+\))?", "string"), (r"\binteger\b", "int")],
    *[(r"\b(varbinary|bytes|binary)\b(\(\d+\))?", "binary"), (r"\breal\b", "float"), (r"^(unknown|null)$", "void")],
    *[
        (r"timestamp(_ltz)?(\(\d+\))?( with( local)? time zone)?", "timestamp"),
        (", ", ","),
        (r"\brow(?=[<(])", "struct"),
    ],
    *[(r"decimal\((\d+,\d+)\)", r"decimal[\1]"), (r"\(", "<"), (r"\)", ">"), (r"\[", "("), (r"\]", ")")],
    (r"(?<=[<,])(?!interval )(\w+) ", r"\1:"),
]


class Untranslated(Exception):
    """The translator exited with an error."""


def batched(engine: str, alone: dict[str, str], together: Callable[[list[str]], str]) -> Iterator[tuple[str, Outcome]]:
    """Each expression's (key, value) rows or its error, given the script of each and a way to make one of many.

    Only expressions whose own script is new reach the engine. A batch that fails is halved.
    """

    def ask(items: list[str]) -> None:
        if len(items) < 2:
            return
        if len(items) <= BATCH:
            try:
                rows = runner.rows(engine, together(items))
                for n, item in enumerate(items, 1):
                    runner.remember(engine, alone[item], runner.rows_text([[row[0], row[n]] for row in rows]))
                return
            except (runner.Rejected, Untranslated):
                pass
        half = BATCH if len(items) > BATCH else len(items) // 2
        ask(items[:half])
        ask(items[half:])

    ask([item for item, script in alone.items() if not runner.cache_file(engine, script).exists()])
    for item, script in alone.items():
        yield item, outcome(engine, script)


def outcome(engine: str, script: str) -> Outcome:
    try:
        return runner.rows(engine, script)
    except runner.Rejected as error:
        return str(error)


def describe(engine: str, script: str) -> list[str] | None:
    """The type of each column of the script's last statement, unless the engine will not make a view of it."""
    before, separator, query = script.rstrip("; \n").rpartition(";\n" if "\n" in script else "; ")
    view = "described_" + hashlib.sha256(script.encode()).hexdigest()[:12]
    question = f"CREATE TEMPORARY VIEW {view} AS {query}\n;DESCRIBE {view}"
    if family(engine) in ("hive", "trino"):
        question = f"DROP VIEW IF EXISTS {view};" + question.replace("TEMPORARY ", "", 1)
    elif engine in ("spark", "spark:4"):
        question = f"DESCRIBE QUERY {query}"
    rows = outcome(engine, before + separator + question)
    if isinstance(rows, str):
        return None
    types = [row[1].strip() for row in rows]
    if family(engine) != "spark":
        types = [kind.lower() for kind in types]
        for pattern, name in TYPE_NAMES:
            types = [re.sub(pattern, name, kind) for kind in types]
    return types


def record(file: Path, engine: str) -> tuple[dict[str, Answer], dict[str, str]]:
    """The engine's types and rows for every case that it runs, and its errors for the others, by script."""
    store = cases.TESTS / "answers" / file.parent.name / f"{file.stem}.jsonl"
    kept = file.resolve().parent.parent == cases.TESTS / "cases" and engine == cases.engine_of(file)
    lines = store.read_text().splitlines() if kept and store.exists() else []
    answers = {answer["sql"]: answer for answer in map(json.loads, lines)}
    groups, known = cases.read(file), list(answers)
    errors: dict[str, str] = {}
    for group in groups:
        new = {text: script for text, script in group.scripts().items() if script not in answers}
        results = dict(batched(engine, new, group.fill))
        errors |= {new[text]: error for text, error in results.items() if isinstance(error, str)}
        good = [text for text in new if new[text] not in errors]
        for start in range(0, len(good), 4 * BATCH):
            texts = good[start : start + 4 * BATCH]
            types = describe(engine, group.fill(texts)) if kept else None
            for n, text in enumerate(texts, 1):
                own = [types[0], types[n]] if types and group.expressions else types
                answers[new[text]] = {"sql": new[text], "types": own, "rows": results[text]}
    current = {sql: answers[sql] for group in groups for sql in group.scripts().values() if sql in answers}
    if kept and list(current) != known:
        store.parent.mkdir(exist_ok=True)
        store.write_text("".join(json.dumps(a, separators=(",", ":")) + "\n" for a in current.values()))
    return current, errors
