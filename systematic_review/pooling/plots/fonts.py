"""Finding an installed font for each character of a name, in whatever script."""

from contextlib import suppress
from functools import cache
from itertools import groupby

from anyascii import anyascii
from matplotlib import font_manager

USUAL_FONT = "DejaVu Sans"


def printable(text: str) -> str:
    """The text, with Latin letters for what no installed font can print. It would otherwise be empty boxes."""
    runs = groupby(text, key=lambda character: character.isspace() or font_for(character) is not None)
    return "".join("".join(run) if has_font else anyascii("".join(run)) for has_font, run in runs)


@cache
def font_for(character: str) -> str | None:
    """The name of a family that has it."""
    if _has(font_manager.findfont(USUAL_FONT), character):
        return USUAL_FONT
    return next((name for name, path in _families() if _has(path, character)), None)


def _has(font_file: str, character: str) -> bool:
    return font_manager.get_font(font_file).get_char_index(ord(character)) != 0


@cache
def _families() -> list[tuple[str, str]]:
    """Each family's upright file, the sans-serif ones first.

    Last Resort has a box for every character, and the fonts for TeX and STIX hold symbols under other codes.
    """
    # Matplotlib lists the system's fonts once, and would never see one that was installed afterwards.
    for path in set(font_manager.findSystemFonts()) - {entry.fname for entry in font_manager.fontManager.ttflist}:
        with suppress(OSError, RuntimeError):  # it cannot draw with bitmap fonts, such as those of emoji
            font_manager.fontManager.addfont(path)
    files: dict[str, str] = {}
    for entry in sorted(font_manager.fontManager.ttflist, key=lambda entry: (entry.weight != 400, entry.fname)):
        if entry.style == "normal" and not entry.name.startswith(("Last Resort", "cm", "STIX")):
            files.setdefault(entry.name, entry.fname)
    return sorted(files.items(), key=lambda family: ("Sans" not in family[0], family[0]))
