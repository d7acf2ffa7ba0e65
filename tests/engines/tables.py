#!/usr/bin/env python3
"""The test tables on each engine. None of this uses the translator, which is under test.

Run it to write each engine's DDL in `tests/tables` from Spark's.
"""

from __future__ import annotations

import json
import os
import re
import tempfile
from pathlib import Path
from typing import Any

TABLES = Path(__file__).resolve().parent.parent / "tables"
SCRATCH = Path(tempfile.gettempdir()) / f"sqlx-translate-engines-{os.getuid()}"
SPELLINGS = {
    "hive": [("TIMESTAMP_NTZ", "TIMESTAMP")],
    "flink": [("STRUCT<", "ROW<"), (": ?", " "), ("TIMESTAMP(_NTZ)?", "TIMESTAMP(6)"), ("BINARY", "BYTES")],
    "trino": [
        *[("STRUCT<", "ROW<"), (": ?", " "), ("<", "("), (">", ")"), ("TIMESTAMP(_NTZ)?", "TIMESTAMP(6)")],
        *[("BINARY", "VARBINARY"), ("STRING", "VARCHAR"), ("FLOAT", "REAL")],
    ],
}


def family(engine: str) -> str:
    """The engine whose DDL this one reads."""
    return engine.split(":")[0].replace("presto", "trino")


def spell(spark_text: str, engine: str) -> str:
    for spark, own in SPELLINGS.get(family(engine), []):
        spark_text = re.sub(spark, own, spark_text)
    if engine == "presto":
        return spark_text.replace("TIMESTAMP(6)", "TIMESTAMP")
    return spark_text.replace("TIMESTAMP_NTZ", "TIMESTAMP") if engine == "spark:2.4" else spark_text


def named_in(script: str) -> list[str]:
    words = set(re.findall(r"\w+", script.lower()))
    return [file.stem for file in sorted(TABLES.glob("*.jsonl")) if file.stem in words]


def parts(kind: str) -> list[str]:
    """What a type or a column list holds between its outer brackets."""
    inside = re.split("[<(]", kind, maxsplit=1)[1][:-1]
    found, depth = [""], 0
    for letter in inside:
        depth += (letter in "<(") - (letter in ">)")
        found[-1:] = [found[-1], ""] if (letter, depth) == (",", 0) else [found[-1] + letter]
    return [part.strip() for part in found]


def fields(kind: str) -> dict[str, str]:
    return dict(re.split("[: ]+", part, maxsplit=1) for part in parts(kind))


def columns(name: str) -> str:
    """The column list in Spark's spelling, with its parentheses."""
    text = (TABLES / "spark" / f"{name}.sql").read_text()
    return text[text.index("(") : text.rindex(")") + 1]


def hive_text(value: Any, kind: str, level: int) -> str:
    """Hive's text format, in which each level of nesting has the next control character as its separator."""
    if value is None:
        return "\\N"
    if kind.startswith("ARRAY"):
        items = [hive_text(item, parts(kind)[0], level + 1) for item in value]
    elif kind.startswith("MAP"):
        items = [key + chr(level + 1) + hive_text(item, parts(kind)[1], level + 2) for key, item in value.items()]
    elif kind.startswith(("STRUCT", "(")):
        items = [hive_text(value.get(name), own, level + 1) for name, own in fields(kind).items()]
    else:
        text = str(value).lower() if isinstance(value, bool) else str(value)
        return re.sub("[\x01-\x08\\\\]", r"\\\g<0>", text).replace("\n", "\\n").replace("\r", "\\r")
    return chr(level).join(items)


def trino_value(value: Any, kind: str, engine: str) -> str:
    def listed(values: Any, own: str) -> str:
        return f"ARRAY[{', '.join(trino_value(item, own, engine) for item in values)}]"

    if value is None:
        text = "NULL"
    elif kind.startswith("ARRAY"):
        text = listed(value, parts(kind)[0])
    elif kind.startswith("MAP"):
        text = f"MAP({listed(value, parts(kind)[0])}, {listed(value.values(), parts(kind)[1])})"
    elif kind.startswith(("STRUCT", "(")):
        text = f"ROW({', '.join(trino_value(value.get(name), own, engine) for name, own in fields(kind).items())})"
    else:
        text = "'" + str(value).replace("'", "''") + "'"
        text = f"from_base64({text})" if kind == "BINARY" else text
        text = re.sub(r"(\.\d{3})\d+", r"\1", text) if engine == "presto" and kind.startswith("TIMESTAMP") else text
    return text if kind.startswith("(") else f"CAST({text} AS {spell(kind, engine)})"


def setup(name: str, engine: str) -> str:
    """The statements that give an engine's session the table."""
    file, declared = TABLES / f"{name}.jsonl", spell(columns(name), engine)
    if engine == "spark:2.4" and "TIMESTAMP" in declared:
        # Its reader of JSON stops at the millisecond.
        casts = [f"CAST({column} AS {kind}) AS {column}" for column, kind in fields(declared).items()]
        raw = f"{name}_text {declared.replace('TIMESTAMP', 'STRING')} USING json OPTIONS (path '{file.as_uri()}')"
        typed = f"{name} AS SELECT {', '.join(casts)} FROM {name}_text"
        return f"CREATE TEMPORARY VIEW {raw};\nCREATE TEMPORARY VIEW {typed};\n"
    if family(engine) == "spark":
        return f"CREATE TEMPORARY VIEW {name} {declared} USING json OPTIONS (path '{file.as_uri()}');\n"
    if family(engine) == "flink":
        options = f"'connector' = 'filesystem', 'format' = 'json', 'path' = '{file.as_uri()}'"
        return f"CREATE TEMPORARY TABLE {name} {declared} WITH ({options});\n"
    rows = [json.loads(line, parse_float=str) for line in file.read_text().split("\n") if line]
    if family(engine) == "trino":
        values = ", ".join(trino_value(row, columns(name), engine) for row in rows)
        create = f"CREATE TABLE IF NOT EXISTS {name} ({', '.join(fields(columns(name)))})"
        if engine == "presto":
            return f"{create} AS VALUES {values};\n"
        # ORC would move the last second of 1969.
        create += " WITH (format = 'PARQUET')"
        return f"SET SESSION hive.timestamp_precision = 'MICROSECONDS';\n{create} AS VALUES {values};\n"
    folder = SCRATCH / "hive" / name
    if not (folder / "rows").exists():
        SCRATCH.mkdir(mode=0o700, exist_ok=True)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "rows").write_text("".join(hive_text(row, columns(name), 1) + "\n" for row in rows))
    escapes = "ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\001' ESCAPED BY '\\\\'"
    place = f"LOCATION '{folder.as_uri()}' TBLPROPERTIES ('serialization.escape.crlf' = 'true')"
    return f"CREATE EXTERNAL TABLE IF NOT EXISTS {name} {declared} {escapes} {place};\n"


if __name__ == "__main__":
    for ddl in (TABLES / "spark").glob("*.sql"):
        for other in SPELLINGS:
            (TABLES / other / ddl.name).write_text(spell(ddl.read_text(), other))
