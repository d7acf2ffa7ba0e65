#!/usr/bin/env python3
"""Resolves each engine's jars with Maven, and pins them: a line has a jar's SHA-256, its size and its path."""

from __future__ import annotations

import hashlib
import subprocess
import sys
import tempfile
from pathlib import Path

# What a local engine never loads, or another jar already holds.
UNUSED = (
    "org.pentaho:* org.apache.hbase:* jdk.tools:* org.glassfish:javax.el org.apache.tephra:* co.cask.tephra:* "
    "org.apache.atlas:* org.graalvm.js:* com.amazonaws:* com.amazonaws.secretsmanager:* org.rocksdb:* "
    "org.apache.hadoop:hadoop-yarn-server-resourcemanager "
    "org.apache.hadoop:hadoop-yarn-server-applicationhistoryservice"
)


def spark(version: str) -> list[str]:
    return [f"org.apache.spark:spark-{part}_{version}" for part in ("core", "catalyst", "sql", "hive")]


def flink(version: str) -> list[str]:
    parts = "clients table-api-java table-runtime table-planner-loader connector-files json csv"
    return [f"org.apache.flink:flink-{part}:{version}" for part in parts.split()]


def hadoop(version: str) -> list[str]:
    parts = "common hdfs-client mapreduce-client-core mapreduce-client-common"
    return [f"org.apache.hadoop:hadoop-{part}:{version}" for part in parts.split()]


# The class path keeps this order. A library is named where Maven would pick too old a version of it.
# `!` takes a jar without its dependencies.
ROOTS = {
    "spark-2.4": spark("2.11:2.4.8"),
    "spark-3.5": [*spark("2.12:3.5.10"), "com.fasterxml.jackson.core:jackson-core:2.15.2"],
    "spark-4.1": [*spark("2.13:4.1.4"), "org.apache.derby:derbytools:10.16.1.1"],
    "flink-1.20": flink("1.20.3"),
    "flink-2.3": flink("2.3.0"),
    "hive-2.3": [
        *["com.google.guava:guava:14.0.1", *hadoop("2.10.2")],
        *["org.apache.hive:hive-exec:2.3.10", "org.apache.hive:hive-metastore:2.3.10"],
    ],
    "hive-3.1": [
        *["com.google.guava:guava:19.0", *hadoop("3.1.0")],
        *["org.apache.hive:hive-exec:3.1.3", "org.apache.hive:hive-metastore:3.1.3", "org.apache.tez:tez-dag:0.9.1"],
    ],
    # hive-exec holds the metastore's classes, but does not name what they need.
    "hive-4.1": [
        *["org.apache.hive:hive-exec:4.1.0", *hadoop("3.4.1"), "org.apache.tez:tez-dag:0.10.5"],
        *["org.apache.derby:derby:10.16.1.1", "org.apache.derby:derbytools:10.16.1.1", "com.zaxxer:HikariCP:4.0.3"],
        *[f"org.datanucleus:datanucleus-{part}" for part in ("core:6.0.10", "rdbms:6.0.10", "api-jdo:6.0.3")],
        *["org.datanucleus:javax.jdo:3.2.1", "org.springframework:spring-jdbc:5.3.39"],
        *["com.github.ben-manes.caffeine:caffeine:2.8.5", "com.cronutils:cron-utils:9.1.6"],
        "!org.apache.hadoop:hadoop-hdfs:3.4.1",
    ],
    "hive-jdbc": ["!org.apache.hive:hive-jdbc:4.1.0:standalone", "org.slf4j:slf4j-api:1.7.36"],
    "flink-jdbc": ["!org.apache.flink:flink-sql-jdbc-driver-bundle:2.3.0", "org.slf4j:slf4j-api:1.7.36"],
    "trino-jdbc": ["!io.trino:trino-jdbc:434"],
    "presto-jdbc": ["!com.facebook.presto:presto-jdbc:0.284"],
    # Only the tests start these servers, beside the jars of their engines.
    "hive-server": [
        *[f"!org.apache.hive:hive-{part}:3.1.3" for part in ("service", "service-rpc")],
        "org.eclipse.jetty:jetty-rewrite:9.3.19.v20170502",
    ],
    "flink-gateway": ["org.apache.flink:flink-sql-gateway:2.3.0"],
}


def elements(names: str, coordinates: str) -> str:
    return "".join(
        f"<{name}>{part}</{name}>" for name, part in zip(names.split(), coordinates.split(":"), strict=False)
    )


def dependency(root: str) -> str:
    left_out = ["*:*"] if root.startswith("!") else UNUSED.split()
    left_out += ["org.apache.spark:*", "org.apache.hadoop:hadoop-client-api"] if "apache.hive" in root else []
    left_out += ["org.apache.hive:hive-standalone-metastore-server"]
    exclusions = "".join(f"<exclusion>{elements('groupId artifactId', name)}</exclusion>" for name in left_out)
    own = elements("groupId artifactId version classifier", root.removeprefix("!"))
    return f"<dependency>{own}<exclusions>{exclusions}</exclusions></dependency>"


def resolve(name: str, repository: Path) -> list[Path]:
    with tempfile.TemporaryDirectory() as folder:
        head = elements("modelVersion groupId artifactId version", f"4.0.0:sqlx-translate:{name}:1")
        dependencies = "".join(map(dependency, ROOTS[name]))
        Path(folder, "pom.xml").write_text(f"<project>{head}<dependencies>{dependencies}</dependencies></project>")
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:build-classpath"
        options = ["-Dmdep.outputFile=path", "-DincludeScope=runtime", f"-Dmaven.repo.local={repository}"]
        subprocess.run(["mvn", "-q", "-B", goal, *options], cwd=folder, check=True)
        return [Path(jar) for jar in Path(folder, "path").read_text().split(":") if jar.endswith(".jar")]


def main() -> None:
    repository = Path.home() / ".m2/repository"
    for name in sys.argv[1:] or ROOTS:
        lines = [
            f"{hashlib.sha256(jar.read_bytes()).hexdigest()} {jar.stat().st_size} {jar.relative_to(repository)}\n"
            for jar in resolve(name, repository)
        ]
        Path(__file__).with_name(f"{name}.lock").write_text("".join(lines))
        print(f"{name}: {len(lines)} jars")


if __name__ == "__main__":
    main()
