#!/usr/bin/env python3
"""Runs the project's cases on their own engine and their translations on the targets, and compares the rows."""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import cases
import runner
import tables
from answers import Answer, Untranslated, batched, record
from cases import Group

ENGINES = ["spark", "trino", "flink", "hive:2.3"]
# What the snapshots hold, by folder.
TARGETS = json.loads((cases.TESTS / "cases/targets.json").read_text())
LIMITS = json.loads((cases.TESTS / "cases/limits.json").read_text())
# The one error that a translation may add. `--strict` must then give the source's rows.
WRAPS = re.compile(r"(addition|subtraction|multiplication|negation) overflow|ARITHMETIC_OVERFLOW")
Verdict = tuple[str, str, str]  # verdict, case, detail


def known_limit(source: str, target: str, case: str) -> str | None:
    """The entry of docs/limits.md that this case's difference is an instance of."""
    for limit, places in LIMITS.items():
        for place in places:
            if source.startswith(place["from"]) and target.startswith(tuple(place["to"])) and case in place["cases"]:
                return str(limit)
    return None


def judge(
    group: Group, answers: dict[str, Answer], source: str, target: str, args: argparse.Namespace
) -> Iterator[Verdict]:
    def translate(script: str) -> str:
        command = [args.translator, "--from", source, "--to", target, *group.flags]
        command += [f"--schema={tables.TABLES / tables.family(source) / name}.sql" for name in tables.named_in(script)]
        command += ["--reformat"] if target == source else []
        done = subprocess.run(command, input=script, capture_output=True, text=True, check=False)
        if done.returncode:
            raise Untranslated(done.stderr.strip())
        return done.stdout

    scripts, translated = group.scripts(), {}
    for text, script in scripts.items():
        if script in answers and re.search(args.only, script):
            try:
                translated[text] = translate(script)
            except Untranslated as error:
                refused = set(re.findall(r"error\[(\w)", str(error))) == {"U"}
                said = [line.strip() for line in str(error).splitlines() if re.match(r"error|thread| *= reason", line)]
                yield "refused" if refused else "broken", text or script, " ".join(said) or str(error)
    for text, actual in batched(target, translated, lambda texts: translate(group.fill(texts))):
        expected = answers[scripts[text]]["rows"]
        if not isinstance(actual, str) and "hive" in source + target:
            expected, actual = runner.by_value(expected), runner.by_value(actual)
        if not isinstance(actual, str) and "interval" in str(answers[scripts[text]]["types"] or scripts[text].lower()):
            expected, actual = runner.as_length(expected), runner.as_length(actual)
        problem = actual[:400] if isinstance(actual, str) else runner.difference(expected, actual, group.ordered)
        if isinstance(actual, str) and WRAPS.search(actual) and "--strict" not in group.flags:
            strict = replace(group, expressions=(text,) if text else (), flags=(*group.flags, "--strict"))
            yield from judge(strict, answers, source, target, args)
            continue
        verdict = "broken" if isinstance(actual, str) else "wrong" if problem else "same"
        if verdict != "same" and (limit := known_limit(source, target, text or scripts[text])):
            verdict, problem = "limit", limit
        yield verdict, text or scripts[text], f"{translated[text].strip()}\n  {problem}"


def check(args: argparse.Namespace) -> int:
    failed, shown = False, args.show.split(",")
    for file in args.files:
        source = args.source or cases.engine_of(file)
        answers, errors = record(file, source)
        # A case is meant for the engine of its folder.
        if errors and not args.source:
            failed = True
            for script, error in errors.items() if "invalid" in shown else []:
                print(f"== invalid on {source}: {script}\n  {error[:300]}")
        usual = {"others": [engine for engine in ENGINES if engine != source], "own": [source]}
        usual["snapshot"] = TARGETS.get(source.replace(":", "-"), [])
        for target in (target for word in args.to.split(",") for target in usual.get(word, [word])):
            counts = Counter[str]()
            for group in cases.read(file):
                # Hive 2's time zone is that of its JVM.
                if target == "hive:2.3" and re.search("time.?zone", " ".join(group.flags), re.I):
                    continue
                for verdict, case, detail in judge(group, answers, source, target, args):
                    counts[verdict] += 1
                    if verdict in shown:
                        print(f"== {verdict} on {target}: {case}\n  {detail}", flush=True)
            summary = ", ".join(f"{n} {verdict}" for verdict, n in sorted(counts.items()))
            print(f"{file.name} from {source} to {target}: {summary}", flush=True)
            failed |= bool(counts.keys() - {"same", "refused", "limit"})
    return int(failed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    ask = commands.add_parser("ask", help="run a script on an engine that has the test tables")
    ask.add_argument("engine")
    ask.add_argument("sql", nargs="?")
    commands.add_parser("record", help="store the sources' answers").add_argument("files", nargs="+", type=Path)
    sub = commands.add_parser("check", help="compare each translation's rows with the source's")
    sub.add_argument("files", nargs="+", type=Path)
    sub.add_argument("--from", dest="source", help="read the cases as another engine's, skipping those that it fails")
    sub.add_argument("--to", default="others", help="with commas between: dialects, own, others, or snapshot")
    sub.add_argument("--translator", default=str(cases.TESTS.parent / "target/debug/sqlx-translate"))
    sub.add_argument("--only", default="", help="a regular expression over the SQL")
    sub.add_argument("--show", default="invalid,broken,wrong", help="the verdicts to print in full")
    args = parser.parse_args()
    if args.command == "ask":
        print(runner.reply(args.engine, args.sql or sys.stdin.read()).strip())
        return 0
    if args.command == "record":
        for file in args.files:
            print(f"{file.name}: {len(record(file, cases.engine_of(file))[0])} answers")
        return 0
    return check(args)


if __name__ == "__main__":
    sys.exit(main())
