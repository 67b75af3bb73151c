"""A TypeScript client is generated from the OpenAPI document, compiled under `strict`, and run against a server."""

import json
import re
import shutil
import subprocess
from pathlib import Path

from tests.harness import unavailable

SOURCES = Path(__file__).with_name("typescript_client")


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_sample_has_no_casts():
    for path in SOURCES.glob("*.ts"):
        code = re.sub(r"//.*", "", path.read_text())
        assert not re.search(r"\bas\b|\bany\b|[\w)\]]!(?!=)", code), path.name
        assert "@ts-" not in path.read_text()


def test_a_generated_client_compiles_and_draws_a_condition_and_a_signal(example, tmp_path):
    if not (shutil.which("npm") and shutil.which("node")):
        unavailable("the TypeScript client needs node and npm on PATH")
    folder = shutil.copytree(SOURCES, tmp_path / "client")
    install = ["npm", "install", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"]
    installed = subprocess.run(install, cwd=folder, capture_output=True, text=True, timeout=600, check=False)
    if installed.returncode:
        unavailable(f"npm could not install the client's tools: {installed.stderr[-300:]}")

    with example.serving() as server:
        (folder / "openapi.json").write_bytes(server.get("/openapi.json").content)
        run(folder, "npm", "run", "generate")
        run(folder, "npm", "run", "compile")
        drawn = json.loads(run(folder, "node", "built/main.js", str(server.base_url).rstrip("/")))

    assert drawn["condition"][0] == "Polycystic ovary syndrome: 7 signals"
    assert drawn["condition"][1].startswith("Metformin: strong, illustrative grade, not a finding; supports")
    assert drawn["card"][0].startswith("Danazol for Endometriosis: strong")
    assert drawn["best"] == ["Drospirenone + ethinylestradiol", "Sertraline", "SSRIs"]
    assert drawn["hypothesis"] == "hypothesis, not evidence"
    assert drawn["refusal"] == ["unknown_condition", "condition"]
