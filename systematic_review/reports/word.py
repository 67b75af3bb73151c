"""A report as a Word document."""

import io
import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from itertools import count

import docx
from docx.enum.section import WD_ORIENT
from docx.oxml import OxmlElement
from docx.shared import Cm, Emu, Pt, RGBColor
from docx.text.paragraph import Paragraph

from domain.characters import fit_for_xml
from systematic_review.pooling.plots import ImageFormat, draw
from systematic_review.pooling.plots.fonts import printable
from systematic_review.reports.document import SOURCE_MARKER, Exhibit, Report, Table
from systematic_review.reports.figures import draw_flow, draw_traffic_lights
from systematic_review.reports.flow_diagram import stages
from systematic_review.reports.runs import Run

_A4 = (Cm(21), Cm(29.7))
_MARGIN = Cm(2.2)
_TALLEST_FIGURE = Cm(22)
_LIGHTS_A_FIGURE = 30
_GREY = RGBColor(0x66, 0x66, 0x66)


def write_docx(report: Report, runs: Mapping[int, Run]) -> bytes:
    writer = _Writer(report)
    about = f"Systematic review. Readers: {report.readers}. Prose by {report.author}, {report.created_at[:10]}."
    writer.say(about, "Subtitle")
    for notice in report.notices:
        is_out_of_date = bool(report.changed) and notice == report.notices[0]
        writer.say(notice, "List Bullet").runs[0].bold = is_out_of_date
    for table in filter(None, (report.summary_of_findings, report.findings)):
        writer.table(table)
    for section in report.sections:
        if section.paragraphs or section.exhibits:
            writer.say(section.heading.title(), "Heading 1")
        for paragraph in section.paragraphs:
            writer.prose(paragraph)
        for exhibit in section.exhibits:
            writer.exhibit(exhibit, runs)
    writer.turn(WD_ORIENT.LANDSCAPE)
    writer.table(report.characteristics)
    writer.turn(WD_ORIENT.PORTRAIT)
    writer.say("Reports of included studies", "Heading 1")
    for reference in report.references:
        writer.say(reference, "List Bullet")
    writer.say("Sources of the text", "Heading 1")
    cited = set(re.findall(r"S\d+", " ".join(SOURCE_MARKER.findall(report.markdown))))
    for source in report.sources:
        if source.id in cited:
            writer.say(f"{source.id}: {source.title}", "List Bullet")
    file = io.BytesIO()
    writer.document.save(file)
    return file.getvalue()


class _Writer:
    def __init__(self, report: Report) -> None:
        self.document = docx.Document()
        self._table_numbers = count(1)
        self._figure_numbers = count(1)
        about = self.document.core_properties
        about.title = fit_for_xml(report.title)[:255]
        about.author = "Whel Graph"
        about.comments = about.last_modified_by = ""
        about.created = about.modified = datetime.fromisoformat(report.created_at)
        styles = self.document.styles
        styles["Normal"].font.name = "Calibri"
        styles["Normal"].font.size = Pt(10.5)
        styles["Title"].font.size = Pt(22)
        styles["Subtitle"].font.size = Pt(10)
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
        for index, part in enumerate(SOURCE_MARKER.split(fit_for_xml(text))):
            font = paragraph.add_run(part).font
            if index % 2:
                font.superscript = True
                font.color.rgb = _GREY

    def turn(self, orientation: WD_ORIENT) -> None:
        section = self.document.add_section()
        width, height = _A4 if orientation is WD_ORIENT.PORTRAIT else _A4[::-1]
        section.orientation = orientation
        section.page_width = width
        section.page_height = height
        self._width = width - 2 * _MARGIN

    def exhibit(self, exhibit: Exhibit, runs: Mapping[int, Run]) -> None:
        if exhibit.table:
            self.table(exhibit.table)
        elif exhibit.flow:
            counts = (total for stage in stages(exhibit.flow) for total in (*stage.kept, *stage.removed))
            names = [name for total in counts for name, _ in total.parts]
            self._figure(exhibit.caption, [draw_flow(exhibit.flow, ImageFormat.PNG)], names)
        elif exhibit.risk_of_bias:
            rows = exhibit.risk_of_bias
            pages = (rows[start : start + _LIGHTS_A_FIGURE] for start in range(0, len(rows), _LIGHTS_A_FIGURE))
            images = [draw_traffic_lights(page, ImageFormat.PNG) for page in pages]
            self._figure(exhibit.caption, images, [row.label for row in rows])
        elif exhibit.plot and exhibit.run:
            result = runs[exhibit.run].result
            names = [result.outcome or "", *(study.study for study in result.studies)]
            self._figure(exhibit.caption, [draw(result, exhibit.plot, ImageFormat.PNG)], names)

    def table(self, table: Table) -> None:
        caption = self.say(f"Table {next(self._table_numbers)}. {table.caption}", "Caption")
        caption.paragraph_format.keep_with_next = True
        grid = self.document.add_table(0, len(table.columns), "Light List Accent 1")
        grid.autofit = False
        for column, share in zip(grid.columns, _shares(table), strict=True):
            column.width = Emu(int(self._width * share))
        for number, values in enumerate((table.columns, *table.rows)):
            is_header = number == 0
            row = grid.add_row()
            for flag in ("w:cantSplit", "w:tblHeader") if is_header else ("w:cantSplit",):
                row._tr.get_or_add_trPr().append(OxmlElement(flag))  # python-docx has no property for these
            for cell, value in zip(row.cells, values, strict=True):
                font = cell.paragraphs[0].add_run(fit_for_xml(value)).font
                font.size = Pt(9 if len(table.columns) < 7 else 8)
                font.bold = is_header
        self._footnote(table.note or "")

    def _footnote(self, text: str) -> None:
        font = self.document.add_paragraph().add_run(fit_for_xml(text)).font
        font.size = Pt(8.5)
        font.color.rgb = _GREY

    def _figure(self, caption: str, images: Iterable[bytes], names: Iterable[str]) -> None:
        """Those of the picture's `names` that it had to romanise follow as text, which Word can set in any script."""
        for image in images:
            paragraph = self.document.add_paragraph()
            paragraph.paragraph_format.keep_with_next = True
            picture = paragraph.add_run().add_picture(io.BytesIO(image))
            scale = min(1, self._width / picture.width, _TALLEST_FIGURE / picture.height)
            picture.width = Emu(int(picture.width * scale))
            picture.height = Emu(int(picture.height * scale))
            picture._inline.docPr.set("descr", fit_for_xml(caption))
        self.say(f"Figure {next(self._figure_numbers)}. {caption}", "Caption")
        romanised = [f"{printable(name)} is {name}" for name in dict.fromkeys(names) if printable(name) != name]
        if romanised:
            self._footnote(f"In the figure, {'; '.join(romanised)}.")


def _shares(table: Table) -> list[float]:
    """Each column is as wide as its longest word needs, and wider for long texts. A header's bold words need more."""
    needs = []
    for header, *cells in zip(table.columns, *table.rows, strict=True):
        header_word = max(map(len, header.split()), default=1) * 1.25
        longest_word = max((len(word) for cell in cells for word in cell.split()), default=1)
        longest_text = max(map(len, cells), default=1)
        needs.append(min(max(header_word, longest_word, longest_text**0.5 * 3), 30) + 3)
    return [need / sum(needs) for need in needs]
