#!/usr/bin/env python3
"""Runs the project's cases on Spark and their translations on the target, and compares the rows."""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cases
import runner
from cases import Group

BATCH = 30  # expressions to a query: starting a job costs far more than running it
Answer = dict[str, Any]
Verdict = tuple[str, str, str]  # verdict, case, detail


class Untranslated(Exception):
    """The translator exited with an error."""


def batched(engine: str, scripts: Any, items: list[str]) -> Iterator[tuple[str, list[runner.Row] | str]]:
    """Each item's (key, value) rows or its error. A batch that fails is halved."""
    if not items:
        return
    half = BATCH if len(items) > BATCH else len(items) // 2
    if len(items) <= BATCH:
        try:
            rows = runner.rows(engine, scripts(items))
            yield from ((item, [[row[0], row[n + 1]] for row in rows]) for n, item in enumerate(items))
            return
        except (runner.Rejected, Untranslated) as error:
            if len(items) == 1:
                yield items[0], str(error)
                return
    yield from batched(engine, scripts, items[:half])
    yield from batched(engine, scripts, items[half:])


def describe(script: str) -> list[str]:
    """Spark's type for each column of the script's last statement."""
    before, separator, query = script.rstrip("; \n").rpartition(";\n" if "\n" in script else "; ")
    return [row[1] for row in runner.rows("spark", f"{before}{separator}DESCRIBE QUERY {query}")]


def scripts_of(group: Group) -> list[str]:
    return [group.fill([text]) for text in group.expressions] or [group.script]


def record(file: Path) -> dict[str, Answer]:
    """Spark's types and rows for every case, asking the engine only for those not yet on file."""
    store = cases.TESTS / "answers" / f"{file.stem}.jsonl"
    kept = file.resolve().parent == cases.TESTS / "cases"
    lines = store.read_text().splitlines() if kept and store.exists() else []
    answers = {answer["sql"]: answer for answer in map(json.loads, lines)}
    groups = cases.read(file)
    for group in groups:
        new = [text for text in group.expressions if group.fill([text]) not in answers]
        results = list(batched("spark", group.fill, new))
        good = {text: rows for text, rows in results if not isinstance(rows, str)}
        for text, error in results:
            if isinstance(error, str):
                print(f"== fails on Spark: {text}\n  {error[:300]}")
        types = describe(group.fill(list(good))) if good else []
        for (text, rows), kind in zip(good.items(), types[1:], strict=True):
            answers[group.fill([text])] = {"sql": group.fill([text]), "types": [types[0], kind], "rows": rows}
        if not group.expressions and group.script not in answers:
            try:
                rows = runner.rows("spark", group.script)
                answers[group.script] = {"sql": group.script, "types": describe(group.script), "rows": rows}
            except runner.Rejected as error:
                print(f"== fails on Spark: {group.script}\n  {str(error)[:300]}")
    current = {sql: answers[sql] for group in groups for sql in scripts_of(group) if sql in answers}
    if kept:
        store.write_text("".join(json.dumps(a, separators=(",", ":")) + "\n" for a in current.values()))
    return current


def judge(group: Group, answers: dict[str, Answer], args: argparse.Namespace) -> Iterator[Verdict]:
    def translate(script: str) -> str:
        command = [args.translator, "--from", "spark", "--to", args.to, "--schema", str(cases.TABLES), *group.flags]
        command += ["--reformat"] if args.to == "spark" else []
        done = subprocess.run(command, input=script, capture_output=True, text=True, check=False)
        if done.returncode:
            raise Untranslated(done.stderr.strip())
        return done.stdout

    def verdict(script: str, actual: list[runner.Row] | str) -> Verdict:
        problem = (
            actual if isinstance(actual, str) else runner.difference(answers[script]["rows"], actual, group.ordered)
        )
        name = "broken" if isinstance(actual, str) else "wrong" if problem else "same"
        return name, script, f"{translate(script).strip()}\n  {problem}"

    translated = []
    for text, script in zip(group.expressions or [""], scripts_of(group), strict=True):
        if not re.search(args.only, script):
            continue
        if script not in answers:
            yield "invalid", script, ""
            continue
        try:
            translate(script)
            translated.append(text)
        except Untranslated as error:
            refused = set(re.findall(r"error\[(\w)", str(error))) == {"U"}
            yield "refused" if refused else "broken", script, str(error)
    if group.expressions:
        for text, actual in batched(args.to, lambda texts: translate(group.fill(texts)), translated):
            yield verdict(group.fill([text]), actual)
    elif translated:
        try:
            yield verdict(group.script, runner.rows(args.to, translate(group.script)))
        except runner.Rejected as error:
            yield verdict(group.script, str(error))


def check(args: argparse.Namespace) -> int:
    failed = False
    for file in args.files:
        answers, counts = record(file), Counter[str]()
        for group in cases.read(file):
            for verdict, script, detail in judge(group, answers, args):
                counts[verdict] += 1
                if verdict in args.show.split(","):
                    print(f"== {verdict}: {script}\n  {detail}", flush=True)
        print(f"{file.name} to {args.to}:", ", ".join(f"{n} {verdict}" for verdict, n in sorted(counts.items())))
        failed |= bool(counts.keys() - {"same", "refused"})
    return int(failed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    ask = commands.add_parser("ask", help="run a script on an engine that has the test tables")
    ask.add_argument("engine")
    ask.add_argument("sql", nargs="?")
    commands.add_parser("record", help="store Spark's answers").add_argument("files", nargs="+", type=Path)
    sub = commands.add_parser("check", help="compare each translation's rows with Spark's")
    sub.add_argument("files", nargs="+", type=Path)
    sub.add_argument("--to", default="flink")
    sub.add_argument("--translator", default=str(cases.TESTS.parent / "target/debug/sqlx-translate"))
    sub.add_argument("--only", default="", help="a regular expression over the SQL")
    sub.add_argument("--show", default="broken,wrong", help="the verdicts to print in full")
    args = parser.parse_args()
    if args.command == "ask":
        print(runner.reply(args.engine, args.sql or sys.stdin.read()).strip())
        return 0
    if args.command == "record":
        for file in args.files:
            print(f"{file.name}: {len(record(file))} answers")
        return 0
    return check(args)


if __name__ == "__main__":
    sys.exit(main())
