#!/usr/bin/env python3
"""Times sqlx-translate beside polyglot-sql on the same queries in one run, and measures the output's size."""

from __future__ import annotations

import argparse
import json
import re
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import polyglot_sql

HERE = Path(__file__).resolve().parent
RELEASE = HERE.parent / "target/release"
COMMENT = r"--[^\n]*|/\*.*?\*/"
TOKEN = re.compile(rf"""{COMMENT}|('(?:\\.|[^'\\])*'|"[^"]*"|`[^`]*`|\d+\.\d*|\w+|<=>|[<>!=]=|<>|\|\||->|\S)""", re.S)


def sql_in(path: Path) -> list[str]:
    return [file.read_text() for file in (sorted(path.rglob("*.sql")) if path.is_dir() else [path])]


def queries_in(path: Path) -> list[str]:
    """A file is one query or script, unless lines that start with `-- case` divide it."""
    parts = [part for text in sql_in(path) for part in re.split(r"^-- case\b.*\n", text, flags=re.M)]
    return [part.strip() for part in parts if tokens(part)]


def tokens(sql: str) -> int:
    return sum(1 for token in TOKEN.findall(sql) if token)


def transpile(query: str, source: str, target: str) -> bool:
    """polyglot-sql has no Flink, so it reads that as generic SQL, and writes another engine's in its place."""
    read, write = source.split(":")[0], target.split(":")[0]
    if write == "flink":
        write = "spark" if read == "trino" else "trino"
    try:
        polyglot_sql.transpile(query, read="generic" if read == "flink" else read, write=write)
    except Exception:  # it has no common class for its errors
        return False
    return True


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def library(source: str, target: str, schema: str, queries: list[str], rounds: int) -> list[str]:
    """Prints the library's figures, and gives the queries that both tools translate."""
    command = [RELEASE / "examples/throughput"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as timer:

        def ask(request: object) -> str:
            assert timer.stdin and timer.stdout
            print(json.dumps(request), file=timer.stdin, flush=True)
            return str(timer.stdout.readline())

        translations = json.loads(ask({"from": source, "to": target, "schema": schema, "queries": queries}))
        both = [
            n for n, query in enumerate(queries) if translations[n] is not None and transpile(query, source, target)
        ]
        # The tools take turns, so that a busy moment slows both.
        times = [
            (float(ask(both)), seconds(lambda: [transpile(queries[n], source, target) for n in both]))
            for _ in range(rounds)
        ]
    ours, theirs = (statistics.median(column) for column in zip(*times, strict=True))
    sizes = [(tokens(query), tokens(sql)) for query, sql in zip(queries, translations, strict=True) if sql is not None]
    before, after = (sum(column) for column in zip(*sizes, strict=True))
    print(f"{len(queries)} queries: {len(sizes)} translate, and {len(both)} with both tools")
    print(f"tokens: {before} in, {after} out, {after / before:.2f} times")
    print(
        f"sqlx-translate {ours * 1000:.2f} ms, polyglot-sql {theirs * 1000:.2f} ms: {theirs / ours:.1f} times as fast"
    )
    return [queries[n] for n in both]


def command_line(source: str, target: str, schema: Path, query: str, rounds: int) -> None:
    def run(*arguments: str) -> float:
        command = [str(RELEASE / "sqlx-translate"), *arguments]
        return seconds(lambda: subprocess.run(command, input=query.encode(), capture_output=True, check=True))

    translate = ("--from", source, "--to", target, "--schema", str(schema))
    times = [(run(*translate), run("--version")) for _ in range(10 * rounds)]
    one, version = (statistics.median(column) for column in zip(*times, strict=True))
    print(f"command: one query {one * 1000:.2f} ms, --version {version * 1000:.2f} ms: {one / version:.2f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("queries", nargs="?", type=Path, default=HERE / "queries", help="a file or a folder")
    parser.add_argument("--schema", type=Path, default=HERE / "schema.sql", help="a file or a folder")
    parser.add_argument("--from", dest="source", default="spark")
    parser.add_argument("--to", dest="target", default="flink")
    parser.add_argument("--rounds", type=int, default=30)
    args = parser.parse_args()
    build = ["cargo", "build", "-q", "--release", "--bins", "--example", "throughput"]
    subprocess.run(build, cwd=HERE.parent, check=True)
    translated = library(
        args.source, args.target, ";\n".join(sql_in(args.schema)), queries_in(args.queries), args.rounds
    )
    command_line(args.source, args.target, args.schema, sorted(translated, key=len)[len(translated) // 2], args.rounds)


if __name__ == "__main__":
    main()
