#!/usr/bin/env python3
"""Writes the cases that call every function of an engine with each type that it takes, on edge values.

The calls are those of `sqlx-translate functions`, over the table `samples`. Each is kept for as many of its rows as
the engine takes, and some are also written with a row's values as literals. `compare.py` checks the result.
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import zlib
from typing import Any

import cases
import tables
from answers import batched, record
from cases import Group

# The rows of `samples`, fewest first: those that every function takes, those with edge values, and the extremes.
PLAIN, EDGES, EXTREMES = "id <= 5", "id <= 12", "id <= 14"
MOST_CALLS, LITERAL_CALLS = 24, 3  # for each function
# These return what the engines leave open: an order, a choice of row, an estimate, the time or a random value.
UNSPECIFIED = re.compile(
    r"rand|uuid|shuffle|now|current|curdate|localtime|^unix_timestamp\(\)|^proctime|approx|collect|array_agg|listagg|"
    r"string_agg|set_agg|set_union|map_agg|map_union|arrayagg|objectagg|^(first|last)(_value)?\(|any_value|arbitrary|"
    r"^mode\(|m(in|ax)_by|map_(keys|values|entries)|^grouping|^(sum|avg)\(float|^(map_from_arrays|map)\(arrays|struct\(\)|^row\(\)"
)
# These would fill the memory, or leave the years from 1 to 9999.
HUGE = re.compile(
    r"^(space|(array_)?repeat|sequence|array_insert|randstr|[lr]pad)\((.*, )?(bigint|double|float|decimal)|"
    r"^date_from_unix_date\(bigint"
)
# On the extremes these may overflow where the source wraps round.
NO_EXTREMES = re.compile(
    r"^(\S+ )?[-+*]|^(abs|negative|round|bround|ceil|ceiling|floor|trunc|truncate)\(.*,|^(abs|negative)\("
)
ROWS = [json.loads(line, parse_float=str) for line in (tables.TABLES / "samples.jsonl").read_text().splitlines()]
TYPES = tables.fields(tables.columns("samples"))


def is_comparable(call: str) -> bool:
    return not (UNSPECIFIED.search(call) or HUGE.search(call))


def literal(value: Any, kind: str, engine: str) -> str | None:
    """The value as the engine's authors would write it, if that is simple."""
    family = tables.family(engine)
    if value is None:
        return "NULL" if not kind.startswith(("ARRAY", "MAP")) else None
    if kind == "STRING" and family in ("spark", "hive"):
        return "'" + re.sub(r"['\\]", r"\\\g<0>", value).replace("\n", "\\n").replace("\t", "\\t") + "'"
    if kind == "STRING":
        return None if "\n" in value else "'" + value.replace("'", "''") + "'"
    if kind in ("DATE", "TIMESTAMP"):
        return f"{kind} '{value}'"
    if kind == "DOUBLE":
        return f"({value}{'' if 'e' in value else 'E0'})"
    if kind in ("ARRAY<INT>", "ARRAY<STRING>") and value and None not in value:
        items = ", ".join(str(literal(item, tables.parts(kind)[0], engine)) for item in value)
        return f"array({items})" if family in ("spark", "hive") else f"ARRAY[{items}]"
    if kind.startswith(("INT", "BIGINT", "DECIMAL", "BOOLEAN")):
        return f"({value})" if str(value).startswith("-") else str(value).upper()
    return None


def with_literals(calls: list[str], engine: str) -> list[str]:
    """A few of a function's calls on the values of rows, chosen by a hash so that they stay the same."""
    found = {}
    for call in calls:
        for row in ROWS[3:12]:
            values = {
                name: literal(row[name], TYPES[name], engine)
                for name in re.findall(r"\b[a-z]+[12]\b", call)
                if name in TYPES
            }
            if values and None not in values.values():
                text = "".join(values.get(word) or word for word in re.split(r"(\w+)", call))
                found[zlib.crc32(text.encode())] = text
    return [found[key] for key in sorted(found)[:LITERAL_CALLS]]


def accepted(engine: str, query: str, calls: list[str]) -> list[str]:
    group = Group(query, tuple(calls), (), False)
    results = batched(engine, group.scripts(), group.fill) if calls else []
    return [call for call, outcome in results if not isinstance(outcome, str)]


def groups(family: str, functions: list[list[str]], engine: str) -> dict[str, list[str]]:
    """The calls that the engine takes, by the query that holds them."""
    grouped = "SELECT flag1, {{}} FROM samples WHERE {} GROUP BY flag1"
    query = grouped if family == "aggregate" else "SELECT id, {{}} FROM samples WHERE {}"
    found: dict[str, list[str]] = {}
    calls = list(dict.fromkeys(call for own in functions for call in own))
    # Most calls take the edge values, so asking for those first saves a round.
    wide = accepted(engine, query.format(EDGES), calls)
    found[query.format(PLAIN)] = accepted(engine, query.format(PLAIN), [call for call in calls if call not in wide])
    bounded = [call for call in wide if family == "number" and not NO_EXTREMES.search(call)]
    found[query.format(EXTREMES)] = extreme = accepted(engine, query.format(EXTREMES), bounded)
    found[query.format(EDGES)] = [call for call in wide if call not in extreme]
    if family not in ("aggregate", "window"):
        valid = set(wide + found[query.format(PLAIN)])
        literals = [text for own in functions for text in with_literals([c for c in own if c in valid], engine)]
        found[query.format("id = 1")] = accepted(engine, query.format("id = 1"), list(dict.fromkeys(literals)))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("families", nargs="+", help="logic, number, text, time, collection, json, aggregate or window")
    parser.add_argument("--translator", default=str(cases.TESTS.parent / "target/debug/sqlx-translate"))
    args = parser.parse_args()
    command = [args.translator, "functions", "--from", args.engine, "--to", args.engine, "--format", "json"]
    catalog = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    for family in args.families:
        examples = (function["examples"] for function in catalog if function["family"] == family)
        functions = [[example["call"] for example in own if is_comparable(example["call"].lower())] for own in examples]
        functions = [own[:: len(own) // MOST_CALLS + 1] for own in functions]
        found = groups(family, functions, args.engine)
        file = cases.TESTS / "cases" / args.engine.replace(":", "-") / f"{family}_generated.sql"
        file.parent.mkdir(exist_ok=True)
        parts = [
            f"-- each: {query}\n" + "".join(f"{call}\n" for call in calls) for query, calls in found.items() if calls
        ]
        file.write_text("\n".join(["-- Written by tests/engines/generate.py.\n", *parts]))
        print(f"{file.name}: {len(record(file, args.engine)[0])} cases")


if __name__ == "__main__":
    main()
