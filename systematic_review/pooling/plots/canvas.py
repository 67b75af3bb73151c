"""The look that the plots share, and their saving."""

import io
import threading
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib.style
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from domain.errors import InputError

INK, MUTED, ACCENT = "#1a1a1a", "#6b6b6b", "#1f4e79"
FONT_POINTS = 8.5
LABEL_CHARACTERS = 60

_FONT = "DejaVu Sans"
_STYLE = {
    "font.family": "sans-serif",
    "font.sans-serif": [_FONT, "Arial", "Helvetica"],
    "font.size": FONT_POINTS,
    "text.color": INK,
    "text.parse_math": False,
    "axes.linewidth": 0.7,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.major.width": 0.7,
    "ytick.major.width": 0.7,
    "svg.fonttype": "none",
    "svg.hashsalt": "whel",
    "pdf.fonttype": 42,
}
_UNDATED: dict[str, dict[str, Any]] = {
    "svg": {"Date": None, "Creator": None},
    "pdf": {"CreationDate": None, "Creator": None},
    "png": {"Software": None},
}
# Matplotlib's settings belong to the whole process.
_LOCK = threading.Lock()


def render(build: Callable[[], Figure], image_format: str) -> bytes:
    with _LOCK, matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        # An SVG's viewer brings its own fonts, and the other formats are seen to below.
        warnings.filterwarnings("ignore", message="Glyph .* missing from font")
        figure = build()
        if image_format != "svg":
            _find_fonts(figure)
        figure.savefig(file := io.BytesIO(), format=str(image_format), dpi=300, metadata=_UNDATED[image_format])
    return file.getvalue()


def label(text: str, limit: int = LABEL_CHARACTERS) -> str:
    """A user's text on one line, without the control characters that XML forbids."""
    line = " ".join("".join(character if character.isprintable() else " " for character in text).split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def typeset(text: str) -> str:
    """Numbers with true minus signs."""
    return text.replace("-", "\N{MINUS SIGN}").replace("e\N{MINUS SIGN}", "e-")


def width_inches(text: str, bold: bool = False) -> float:
    font = font_manager.FontProperties(size=FONT_POINTS, weight="bold" if bold else "normal")
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]) / 72


def _find_fonts(figure: Figure) -> None:
    """Give a label in another script an installed font that has it, rather than print empty boxes."""
    usual = font_manager.get_font(font_manager.findfont(_FONT)).get_charmap()
    for text in figure.findobj(Text):
        if missing := {ord(character) for character in text.get_text() if character != "\n"} - usual.keys():
            text.set_fontfamily([_FONT, _font_with(missing, text.get_text())])


def _font_with(characters: set[int], text: str) -> str:
    for entry in sorted(font_manager.fontManager.ttflist, key=lambda entry: (entry.name, entry.fname)):
        if "Last Resort" not in entry.name and all(map(font_manager.get_font(entry.fname).get_char_index, characters)):
            return entry.name
    raise InputError(
        f"No installed font can print {text!r}. Save the plot as SVG, or install a font such as Noto Sans."
    )
