"""`whel sex-equity` and `whel eval sex-equity`."""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from domain.errors import InputError
from graph_service.cli.app import EVIDENCE, JsonFlag, app, evaluate, open_service
from graph_service.cli.output import print_json, print_table, progress, say

if TYPE_CHECKING:
    from scoring.sex_equity.assessing import Assessment
    from scoring.sex_equity.studies import Study

_PROGRESS_EVERY = 2000
_EXPORTS = (".csv", ".tsv", ".xlsx")


@app.command("sex-equity", rich_help_panel=EVIDENCE)
def sex_equity(
    files: Annotated[
        list[Path] | None,
        typer.Argument(help="Abstract text, a table of abstracts, PubMed XML, JATS or trial JSON; - is stdin."),
    ] = None,
    title: Annotated[str, typer.Option(help="A study's title.")] = "",
    abstract: Annotated[str, typer.Option(help="A study's abstract.")] = "",
    drug: Annotated[str | None, typer.Option(help="The drug studied, where a table's row names none.")] = None,
    sex_differences: Annotated[
        Path | None, typer.Option(help="Your table of sex differences, for band F6. Default: WHEL_SEX_DIFFERENCES.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="Write the findings to a .csv, .tsv or .xlsx file.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Read who took part in studies, what was analysed by sex, and the band.

    No model is called.
    """
    from domain.paging import page_of
    from scoring.sex_equity.assessing import assess_study
    from scoring.sex_equity.differences import SexDifferences

    if out and (out.suffix.lower() not in _EXPORTS or out.resolve() in map(Path.resolve, files or ())):
        raise InputError(f"{out} cannot take the findings. Name a .csv, .tsv or .xlsx file that is not an input.")
    studies = [replace(study, drug=study.drug or drug) for study in _studies(files or [], title, abstract)]
    if sex_differences and not any(study.drug for study in studies):
        raise InputError(f"No study names a drug to look up in {sex_differences}. Add --drug, or a `drug` column.")
    differences = SexDifferences(open_service(), sex_differences)
    found = []
    for number, study in enumerate(studies, 1):
        found.append(assess_study(study, differences))
        if number % _PROGRESS_EVERY == 0:
            progress(f"Read {number:,} of {len(studies):,} studies")
    if out:
        _export(found, out)
    if as_json:
        return print_json(page_of(found))
    if len(found) == 1:
        return _print_findings(found[0])
    if not out:
        _print_overview(found)
    bands = sorted(Counter(assessment.band for assessment in found).items())
    reported = sum(assessment.sex_reported for assessment in found)
    by_band = ", ".join(f"{band}: {count:,}" for band, count in bands)
    return say(f"{reported:,} of {len(found):,} studies report sex. {by_band}.")


def _studies(files: list[Path], title: str, abstract: str) -> list["Study"]:
    from adapters.tables.text import MAX_BYTES, read_bytes, unpack
    from scoring.sex_equity.studies import parse_studies, text_study

    if bool(files) == bool(title or abstract):
        raise InputError("Name one or more files, or else give --abstract and --title.")
    studies = [] if files else [text_study(title, abstract)]
    for file in files:
        if str(file) == "-":
            studies += parse_studies(unpack(sys.stdin.buffer.read(MAX_BYTES + 1), "stdin", MAX_BYTES), "stdin")
        else:
            studies += parse_studies(read_bytes(file), str(file))
    return studies


def _export(found: list["Assessment"], out: Path) -> None:
    from adapters.tables import write_csv, write_tsv, write_xlsx
    from scoring.sex_equity.assessing import COLUMNS, table_row

    rows = map(table_row, found)
    kind = out.suffix.lower()
    if kind == ".xlsx":
        data = write_xlsx(COLUMNS, rows, "Sex equity")
    elif kind == ".csv":
        data = write_csv(COLUMNS, rows).encode("utf-8-sig")  # without the mark, Excel takes it for another encoding
    else:
        data = write_tsv(COLUMNS, rows).encode()
    try:
        out.write_bytes(data)
    except OSError as error:
        raise InputError(f"{out} cannot be written: {error.strerror}. Name another file.") from None
    progress(f"Wrote {out}")


def _print_overview(found: list["Assessment"]) -> None:
    names = ("id", "reporting", "composition", "n_female", "n_male", "analysed_by_sex", "pregnancy_excluded", "band")
    rows = [[*(getattr(assessment, name) for name in names), assessment.sabv.severity] for assessment in found]
    print_table(["id", "reporting", "composition", "female", "male", "by sex", "excl. pregnancy", "band", "gaps"], rows)


def _print_findings(found: "Assessment") -> None:
    contexts = {str(context): presence for context, presence in found.reproductive_contexts.items()}
    rows = []
    last = None
    for name, evidence in found.provenance.items():
        quote = "(as above)" if evidence.quote and evidence.quote == last else evidence.quote
        rows.append((name, contexts.get(name) or getattr(found, name), evidence.source, quote))
        last = evidence.quote or last
    print_table(["finding", "value", "source", "quote"], rows, found.id)
    say(f"Reporting: {found.reporting}. Absence check: {found.sabv.severity}.")
    for absence in found.sabv.absences:
        say(f"  {absence.severity}: {absence.detail}")
    say(f"Band {found.band}: {found.band_reason}")


@evaluate.command("sex-equity")
def evaluate_sex_equity(
    folder: Annotated[Path, typer.Argument(help="The gold folder, with sex/, rct_numbers/ and entailment/.")],
    as_json: JsonFlag = False,
) -> None:
    """Measure the sex-equity rules on labelled abstracts, spans and tables."""
    from scoring.sex_equity.evaluation.measuring import measure_sex_equity

    figures = measure_sex_equity(folder)
    if as_json:
        return print_json({"items": figures})
    rows = [(figure.gold_set, figure.measure, str(figure.result), figure.target, figure.met) for figure in figures]
    return print_table(["set", "measure", "result", "target", "met"], rows)
