"""A Neo4j 5.26 server on loopback, from its makers' Maven artifact. It needs Java 17 or 21, and Maven.

Run as a script, it serves from .neo4j/server until it is interrupted.
"""

import argparse
import os
import secrets
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

CACHE = Path(__file__).parent.parent / ".neo4j"
# Java's optimising compiler costs a test more time than it saves.
SHORT_LIVED = ("-Xmx1g", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
LONG_LIVED = ("-Xmx2g",)

_POM = Path(__file__).with_name("neo4j") / "pom.xml"
_OPENED = ("java.nio", "java.io", "sun.nio.ch")
_START_SECONDS = 240
_SETTINGS = """\
server.default_listen_address=127.0.0.1
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.http.enabled=false
dbms.usage_report.enabled=false
client.allow_telemetry=false
server.memory.pagecache.size={page_cache}
db.tx_log.preallocate=false
dbms.security.allow_csv_import_from_file_urls=false
internal.dbms.cypher_ip_blocklist=0.0.0.0/0,::/0
"""


class SetupError(Exception):
    """Neo4j could not be installed or started."""


def missing_programs() -> list[str]:
    return [program for program in ("java", "mvn") if shutil.which(program) is None]


def install() -> Path:
    """The folder of jars, downloaded on first use."""
    missing = missing_programs()
    if missing:
        raise SetupError(f"{' and '.join(missing)} not found. Install Java 17 and Maven, or use docker-compose.yml.")
    jars = CACHE / "lib"
    partial = CACHE / "lib.partial"
    CACHE.mkdir(exist_ok=True)
    with FileLock(CACHE / "lock"):
        if not jars.is_dir():
            goal = ["dependency:copy-dependencies", "-DincludeScope=runtime", f"-DoutputDirectory={partial}"]
            _run(["mvn", "--batch-mode", "--quiet", "--file", str(_POM), *goal])
            partial.rename(jars)
    return jars


class LocalNeo4j:
    """The user is `neo4j`. A new home gets a random password, which is kept there."""

    def __init__(self, home: Path, port: int = 0, jvm: Sequence[str] = SHORT_LIVED, page_cache: str = "256m") -> None:
        self.home = home.absolute()
        self.port = port or _free_port()
        self.uri = f"bolt://127.0.0.1:{self.port}"
        opens = [f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in _OPENED]
        self._java = ["java", *jvm, "-Dfile.encoding=UTF-8", *opens, "-cp", _class_path(install())]
        self._process: subprocess.Popen[bytes] | None = None
        for folder in ("conf", "bin"):
            (self.home / folder).mkdir(parents=True, exist_ok=True)
        # Without this file Neo4j would start with usage reporting on.
        (self.home / "conf" / "neo4j.conf").write_text(_SETTINGS.format(port=self.port, page_cache=page_cache))
        self.admin = self._write_admin()
        self.password = self._password()

    def start(self) -> None:
        log = self.home / "console.log"
        options = [f"--home-dir={self.home}", f"--config-dir={self.home / 'conf'}", "--console-mode"]
        with log.open("wb") as output:
            command = [*self._java, "org.neo4j.server.CommunityEntryPoint", *options]
            self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        deadline = time.monotonic() + _START_SECONDS
        while b"Started." not in log.read_bytes():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise SetupError(f"Neo4j did not start. The end of {log}:\n{log.read_text(errors='replace')[-2000:]}")
            time.sleep(0.1)

    def wait(self) -> None:
        if self._process:
            self._process.wait()

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
            try:
                self._process.wait(60)
            except subprocess.TimeoutExpired:
                self._process.kill()
                self._process.wait()

    def _write_admin(self) -> Path:
        """bin/neo4j-admin, where a snapshot's import call looks for it."""
        admin = self.home / "bin" / "neo4j-admin"
        home = shlex.quote(str(self.home))
        call = shlex.join([*self._java, "org.neo4j.cli.AdminTool"])
        admin.write_text(f'#!/bin/sh\nexport NEO4J_HOME={home} NEO4J_CONF={home}/conf\nexec {call} "$@"\n')
        admin.chmod(0o755)
        return admin

    def _password(self) -> str:
        kept = self.home / "password"
        if not kept.exists():
            password = secrets.token_hex(16)
            _run([str(self.admin), "dbms", "set-initial-password", password])
            kept.touch(0o600)
            kept.write_text(password)
        return kept.read_text()


def _class_path(jars: Path) -> str:
    """parquet-floor comes first: its stand-ins must hide Hadoop's classes, whose own dependencies Neo4j leaves out."""
    return os.pathsep.join([*map(str, jars.glob("parquet-floor-*.jar")), f"{jars}/*"])


def _run(command: list[str]) -> None:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SetupError(f"{command[0]} failed:\n{(done.stdout + done.stderr)[-2000:]}")


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=int(os.environ.get("NEO4J_PORT", "7687")))
    server = LocalNeo4j(CACHE / "server", parser.parse_args().port, LONG_LIVED)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            server.start()
            password = f'"$(cat {shlex.quote(str(server.home / "password"))})"'
            print("Neo4j is running; Ctrl-C stops it. In another shell:", flush=True)
            print(f"  export WHEL_NEO4J_URI={server.uri} WHEL_NEO4J_PASSWORD={password}", flush=True)
            server.wait()
    finally:
        server.stop()


if __name__ == "__main__":
    try:
        main()
    except SetupError as error:
        sys.exit(f"Error: {error}")
