"""A report as a Word document."""

import io
import re
from collections.abc import Mapping
from datetime import datetime
from itertools import count

import docx
from docx.enum.section import WD_ORIENT
from docx.oxml import OxmlElement
from docx.shared import Cm, Emu, Pt, RGBColor
from docx.text.paragraph import Paragraph

from domain.characters import fit_for_xml
from systematic_review.pooling.plots import ImageFormat, draw
from systematic_review.reports.document import Exhibit, Report, Table
from systematic_review.reports.flow_diagram import draw_flow
from systematic_review.reports.runs import Run

_MARKER = re.compile(r" ?\[(S\d+(?: ?[,;] ?S\d+)*)\]")
_A4, _MARGIN, _TALLEST = (Cm(21), Cm(29.7)), Cm(2.2), Cm(22)
_GREY = RGBColor(0x66, 0x66, 0x66)


def write_docx(report: Report, runs: Mapping[int, Run]) -> bytes:
    page = _Page(report)
    page.say(
        f"Systematic review. Readers: {report.readers}. Prose by {report.author}, {report.created_at[:10]}.", "Subtitle"
    )
    for notice in report.notices:
        page.say(notice, "List Bullet")
    page.table(report.findings)
    for section in report.sections:
        if section.paragraphs or section.exhibits:
            page.say(section.heading.title(), "Heading 1")
        for paragraph in section.paragraphs:
            page.prose(paragraph)
        for exhibit in section.exhibits:
            page.exhibit(exhibit, runs)
    page.turn(WD_ORIENT.LANDSCAPE)
    page.table(report.characteristics)
    page.turn(WD_ORIENT.PORTRAIT)
    page.say("Reports of included studies", "Heading 1")
    for reference in report.references:
        page.say(reference, "List Bullet")
    page.say("Sources of the text", "Heading 1")
    cited = set(re.findall(r"S\d+", " ".join(_MARKER.findall(report.markdown))))
    for source in (each for each in report.sources if each.id in cited):
        page.say(f"{source.id}: {source.title}", "List Bullet")
    page.document.save(file := io.BytesIO())
    return file.getvalue()


class _Page:
    def __init__(self, report: Report) -> None:
        self.document = docx.Document()
        self._tables, self._figures = count(1), count(1)
        about = self.document.core_properties
        about.title, about.author, about.comments, about.last_modified_by = (
            fit_for_xml(report.title)[:255],
            "Whel Graph",
            "",
            "",
        )
        about.created = about.modified = datetime.fromisoformat(report.created_at)
        styles = self.document.styles
        styles["Normal"].font.name, styles["Normal"].font.size = "Calibri", Pt(10.5)
        styles["Title"].font.size, styles["Subtitle"].font.size = Pt(22), Pt(10)
        styles["Caption"].paragraph_format.space_before = Pt(10)
        section = self.document.sections[0]
        section.page_width, section.page_height = _A4
        section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = _MARGIN
        self._width = _A4[0] - 2 * _MARGIN
        self.say(report.title, "Title")

    def say(self, text: str, style: str | None = None) -> Paragraph:
        return self.document.add_paragraph(fit_for_xml(text), style)

    def prose(self, text: str) -> None:
        """Source ids are set as superscripts."""
        paragraph = self.document.add_paragraph()
        for index, part in enumerate(_MARKER.split(fit_for_xml(text))):
            font = paragraph.add_run(part).font
            if index % 2:
                font.superscript, font.color.rgb = True, _GREY

    def turn(self, orientation: WD_ORIENT) -> None:
        section = self.document.add_section()
        width, height = _A4 if orientation is WD_ORIENT.PORTRAIT else _A4[::-1]
        section.orientation, section.page_width, section.page_height = orientation, width, height
        self._width = width - 2 * _MARGIN

    def exhibit(self, exhibit: Exhibit, runs: Mapping[int, Run]) -> None:
        if exhibit.table:
            self.table(exhibit.table)
        elif exhibit.flow:
            self._figure(exhibit.caption, draw_flow(exhibit.flow, ImageFormat.PNG))
        elif exhibit.plot and exhibit.run:
            self._figure(exhibit.caption, draw(runs[exhibit.run].result, exhibit.plot, ImageFormat.PNG))

    def table(self, table: Table) -> None:
        self.say(f"Table {next(self._tables)}. {table.caption}", "Caption").paragraph_format.keep_with_next = True
        grid = self.document.add_table(0, len(table.columns), "Light List Accent 1")
        grid.autofit = False
        for column, share in zip(grid.columns, _shares(table), strict=True):
            column.width = Emu(int(self._width * share))
        for number, values in enumerate((table.columns, *table.rows)):
            row = grid.add_row()
            for flag in ("w:cantSplit", *["w:tblHeader"] * (number == 0)):
                row._tr.get_or_add_trPr().append(OxmlElement(flag))  # python-docx has no property for these
            for cell, value in zip(row.cells, values, strict=True):
                font = cell.paragraphs[0].add_run(fit_for_xml(value)).font
                font.size, font.bold = Pt(9), number == 0
        font = self.document.add_paragraph().add_run(fit_for_xml(table.note or "")).font
        font.size, font.color.rgb = Pt(8.5), _GREY

    def _figure(self, caption: str, image: bytes) -> None:
        paragraph = self.document.add_paragraph()
        paragraph.paragraph_format.keep_with_next = True
        picture = paragraph.add_run().add_picture(io.BytesIO(image))
        scale = min(1, self._width / picture.width, _TALLEST / picture.height)
        picture.width, picture.height = Emu(int(picture.width * scale)), Emu(int(picture.height * scale))
        picture._inline.docPr.set("descr", fit_for_xml(caption))
        self.say(f"Figure {next(self._figures)}. {caption}", "Caption")


def _shares(table: Table) -> list[float]:
    """Each column is as wide as its longest word or its bold header needs, and wider for long texts."""
    needs = []
    for cells in zip(table.columns, *table.rows, strict=True):
        longest_word = max((len(word) for cell in cells for word in cell.split()), default=1)
        needs.append(min(max(longest_word, len(cells[0]) * 1.3, max(map(len, cells)) ** 0.5 * 3), 30) + 3)
    return [need / sum(needs) for need in needs]
