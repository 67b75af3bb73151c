"""What holds for every command."""

import json
import subprocess

import typer

from graph_service.cli.main import app


def commands(command, path=()):
    if not hasattr(command, "commands"):
        return {" ".join(path): command}
    return {key: leaf for name, each in command.commands.items() for key, leaf in commands(each, (*path, name)).items()}


def test_every_command_but_the_two_servers_takes_json():
    tree = commands(typer.main.get_command(app))
    assert {name for name, each in tree.items() if not any("--json" in p.opts for p in each.params)} == {"serve", "mcp"}


def test_pipes_are_utf8_under_an_ascii_locale(example):
    whel = example.with_env(LC_ALL="C", PYTHONUTF8=0, PYTHONCOERCECLOCALE=0)
    with whel.spawn("cypher", "-", "--json", stdin=subprocess.PIPE, encoding="utf-8") as process:
        out, err = process.communicate("RETURN '17β-œstradiol' AS name")
    assert process.returncode == 0, err
    assert json.loads(out)["rows"] == [["17β-œstradiol"]]
