"""The look that the plots share, and their saving."""

import io
import threading
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import matplotlib
import matplotlib.style
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from systematic_review.pooling.plots.fonts import USUAL_FONT, font_for, printable

INK = "#1a1a1a"
MUTED = "#6b6b6b"
ACCENT = "#1f4e79"
FONT_POINTS = 8.5
LABEL_CHARACTERS = 60

_STYLE = {
    "font.family": "sans-serif",
    "font.sans-serif": [USUAL_FONT, "Arial", "Helvetica"],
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
_ROMANISED = "Some names are in Latin letters, as no installed font has their script."


@dataclass
class _Drawing:
    """The figure that is being drawn. An SVG needs no fonts of ours, as its viewer brings its own."""

    needs_fonts: bool = False
    has_romanised_names: bool = False


# Matplotlib's settings belong to the whole process, so one figure is drawn at a time.
_LOCK = threading.Lock()
_drawing = _Drawing()


def render(build: Callable[[], Figure], image_format: str) -> bytes:
    file = io.BytesIO()
    with _LOCK, matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", message="Glyph .* missing from font")
        _drawing.needs_fonts = image_format != "svg"
        _drawing.has_romanised_names = False
        figure = build()
        for text in figure.findobj(Text):  # a title is made with its axes, before its fonts are known
            text.set_fontfamily(matplotlib.rcParams["font.family"])
        if _drawing.has_romanised_names:
            figure.text(0.02, 0, _ROMANISED, va="top", size=FONT_POINTS - 1.5, color=MUTED)
        figure.savefig(
            file,
            format=str(image_format),
            dpi=300,
            metadata=_UNDATED[image_format],
            bbox_inches="tight" if _drawing.has_romanised_names else None,
        )
    return file.getvalue()


def label(text: str, limit: int = LABEL_CHARACTERS) -> str:
    """A user's text on one line, in characters that the figure can show. Every such text passes through here."""
    # Joiners are invisible, and Persian and the Indic scripts spell with them.
    kept = (character if character.isprintable() or character in "\u200c\u200d" else " " for character in text)
    line = " ".join("".join(kept).split())
    if _drawing.needs_fonts:
        line = _with_fonts(line)
    return line if len(line) <= limit else line[: limit - 1] + "…"


def wrapped(text: str, inches: float) -> list[str]:
    """A user's text, whole, over as many lines as it needs. A word that is too long for a line is broken."""
    lines = [""]
    for word in label(text, limit=10**6).split():
        if lines[-1] and width_inches(f"{lines[-1]} {word}") <= inches:
            lines[-1] += f" {word}"
            continue
        if lines[-1]:
            lines.append("")
        for piece in [word] if width_inches(word) <= inches else word:
            if width_inches(lines[-1] + piece) > inches:
                lines.append("")
            lines[-1] += piece
    return lines


def typeset(text: str) -> str:
    """Numbers with true minus signs."""
    return text.replace("-", "\N{MINUS SIGN}").replace("e\N{MINUS SIGN}", "e-")


def width_inches(text: str, bold: bool = False) -> float:
    font = font_manager.FontProperties(size=FONT_POINTS, weight="bold" if bold else "normal")
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]) / 72


def _with_fonts(line: str) -> str:
    """Adds the fonts that the line needs to those that the figure's later texts fall back on."""
    shown = printable(line)
    _drawing.has_romanised_names |= shown != line
    needed = filter(None, map(font_for, shown))
    matplotlib.rcParams["font.family"] = list(dict.fromkeys((*matplotlib.rcParams["font.family"], *needed)))
    return shown
