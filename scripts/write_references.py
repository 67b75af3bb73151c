"""Write docs/reference from the commands and the settings themselves. `make format` runs it."""

from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import Any

import typer.main
from pydantic.fields import FieldInfo

from graph_service.cli.main import app
from graph_service.operation.settings_catalogue import OTHER_VARIABLES, SETTING_GROUPS, variable_of

FOLDER = Path(__file__).parent.parent / "docs" / "reference"
_GENERATED = "`make format` writes this page from the code."


def pages() -> dict[Path, str]:
    return {FOLDER / "commands.md": commands_page(), FOLDER / "settings.md": settings_page()}


def commands_page() -> str:
    lines = ["# Commands", "", f"{_GENERATED} `--json` prints what the command's route would answer."]
    for name, command in _leaves("whel", typer.main.get_command(app)):
        arguments = [_argument_name(parameter) for parameter in command.params if _is_argument(parameter)]
        lines += ["", f"## {name}", "", " ".join((command.help or "").split()), ""]
        lines.append(f"`{' '.join([name, *arguments, *_json_flag(command)])}`")
        rows = [_parameter_row(parameter) for parameter in command.params if _is_listed(parameter)]
        if rows:
            lines += ["", "| Parameter | Default | Meaning |", "|---|---|---|", *rows]
    return "\n".join(lines) + "\n"


def settings_page() -> str:
    lines = ["# Settings", "", f"{_GENERATED} Settings are environment variables, and an empty one counts as not set."]
    lines.append("`whel doctor` checks their values, and catches a misspelt name.")
    listed: set[str] = set()
    for group, title in SETTING_GROUPS.items():
        lines += ["", f"## {title}", "", "| Variable | Default | Meaning |", "|---|---|---|"]
        for name, field in group.model_fields.items():
            variable = variable_of(group, name)
            if variable not in listed:  # a group may inherit another's
                lines.append(_row(f"`{variable}`", _setting_default(field), field.description))
                listed.add(variable)
    lines += ["", "## Others", "", "| Variable | Meaning |", "|---|---|"]
    lines += [_row(f"`{variable}`", meaning) for variable, meaning in OTHER_VARIABLES.items()]
    return "\n".join(lines) + "\n"


def _leaves(name: str, command: Any) -> Iterator[tuple[str, Any]]:
    """The commands that can be run, in alphabetical order."""
    inner = getattr(command, "commands", {})
    if not command.hidden and (not inner or command.invoke_without_command):
        yield name, command
    for word in sorted(inner):
        yield from _leaves(f"{name} {word}", inner[word])


def _is_argument(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "argument")


def _is_listed(parameter: Any) -> bool:
    return "--json" not in parameter.opts and not getattr(parameter, "hidden", False)


def _json_flag(command: Any) -> list[str]:
    return ["[--json]" for parameter in command.params if "--json" in parameter.opts]


def _argument_name(parameter: Any) -> str:
    name = parameter.name.upper() + ("..." if parameter.nargs == -1 else "")
    return name if parameter.required else f"[{name}]"


def _parameter_row(parameter: Any) -> str:
    names = [parameter.name.upper()] if _is_argument(parameter) else [*parameter.opts, *parameter.secondary_opts]
    default = "required" if parameter.required else _value(parameter.default)
    return _row(", ".join(f"`{name}`" for name in names), default, parameter.help)


def _setting_default(field: FieldInfo) -> str:
    return _value(field.get_default(call_default_factory=True))


def _value(default: object) -> str:
    if default is None or default is False or default in ((), [], ""):
        return ""
    return f"`{default.value if isinstance(default, Enum) else default}`"


def _row(*cells: str | None) -> str:
    return "| " + " | ".join(" ".join((cell or "").split()).replace("|", "\\|") for cell in cells) + " |"


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
