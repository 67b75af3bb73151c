"""`whel pool`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from graph_service.cli.app import EVIDENCE, JsonFlag, app
from graph_service.cli.output import print_json, progress

_DATA = "Data"
_PLOTS = "Plots (.svg, .png or .pdf)"


@app.command(rich_help_panel=EVIDENCE)
def pool(
    file: Annotated[
        Path,
        typer.Argument(
            help="CSV, TSV or XLSX with the column study, and: events_t, n_t, events_c, n_c; or mean_t, sd_t, n_t, "
            "mean_c, sd_c, n_c; or ratio, ci_low, ci_high; or estimate, se (logarithms for a ratio). "
            "Or a Cochrane review's data rows, or RevMan 5's CSV or .rm5 file."
        ),
    ],
    measure: Annotated[str, Option(help="RR, OR, RD, MD, SMD, HR, or RATIO for any other ratio.")],
    model: Annotated[str, Option(help="fixed, mh (Mantel-Haenszel), or random effects by dl, reml or pm.")] = "reml",
    knapp_hartung: Annotated[
        bool, Option("--knapp-hartung", help="Use Knapp-Hartung for the main interval and p-value.")
    ] = False,
    outcome: Annotated[
        str | None,
        Option(
            help="The outcome to pool, if the file has several; in a Cochrane export, also a number such as 1.2.",
            rich_help_panel=_DATA,
        ),
    ] = None,
    include_invalid: Annotated[
        bool, Option("--include-invalid", help="Pool records that fail the checks too.", rich_help_panel=_DATA)
    ] = False,
    drop_double_zeros: Annotated[
        bool,
        Option("--drop-double-zeros", help="Leave studies without events out of RR and OR.", rich_help_panel=_DATA),
    ] = False,
    mh_correction: Annotated[
        bool, Option("--mh-correction", help="Correct zero cells under Mantel-Haenszel too.", rich_help_panel=_DATA)
    ] = False,
    quantiles: Annotated[
        str, Option(help="Means and SDs from medians by luo, wan or hozo.", rich_help_panel=_DATA)
    ] = "luo",
    arm_ci: Annotated[str, Option(help="Read an arm's interval as t or normal.", rich_help_panel=_DATA)] = "t",
    forest: Annotated[Path | None, Option(help="Save a forest plot.", rich_help_panel=_PLOTS)] = None,
    funnel: Annotated[Path | None, Option(help="Save a funnel plot.", rich_help_panel=_PLOTS)] = None,
    baujat: Annotated[Path | None, Option(help="Save a Baujat plot.", rich_help_panel=_PLOTS)] = None,
    details: Annotated[bool, Option("--details", help="Also print leave-one-out and every formula.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Check the studies in a spreadsheet and pool their effects."""
    from graph_service.cli.pooling_text import print_report
    from systematic_review.pooling.requests import meta_analysis, read_request, save_plots

    choices = {
        "measure": measure,
        "model": model,
        "knapp_hartung": knapp_hartung,
        "outcome": outcome,
        "include_invalid": include_invalid,
        "drop_double_zeros": drop_double_zeros,
        "mh_correction": mh_correction,
        "quantiles": quantiles.lower(),
        "arm_ci": arm_ci.lower(),
    }
    result = meta_analysis(read_request(file, choices))
    plots = {name: path for name, path in (("forest", forest), ("funnel", funnel), ("baujat", baujat)) if path}
    save_plots(result, plots)
    for name, path in plots.items():
        progress(f"Saved the {name} plot as {path}")
    if not as_json:
        return print_report(result, details)
    for note in result.notes:
        progress(note)
    return print_json(result)
