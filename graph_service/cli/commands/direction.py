"""`whel eval direction`."""

from pathlib import Path
from typing import Annotated

import typer

from graph_service.cli.app import JsonFlag, evaluate
from graph_service.cli.output import print_json, print_table, say


@evaluate.command("direction")
def evaluate_direction(
    pairs: Annotated[Path, typer.Argument(help="A table of drug (ChEMBL id), disease (Mondo id) and maybe label.")],
    sources: Annotated[Path, typer.Option(help="A source folder, as for `whel build`.")],
    out: Annotated[Path | None, typer.Option(help="Write each pair's drug, disease and call to this TSV.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Measure the direction of effect on indications and contraindications, for any diseases."""
    from knowledge_graph.building.direction_inputs import read_direction_inputs
    from knowledge_graph.editable_files import read_configuration
    from knowledge_graph.settings import Settings
    from knowledge_graph.support.evaluation import measure_direction, read_labelled_pairs
    from knowledge_graph.support.index import SupportIndex
    from knowledge_graph.support.net_effects import NetEffects

    labelled = read_labelled_pairs(pairs)
    configuration = read_configuration(Settings())
    net_effects = NetEffects.of_configuration(configuration)
    biology, registry = read_direction_inputs(sources, sorted({pair.disease_id for pair in labelled}), configuration)
    report = measure_direction(SupportIndex(biology, net_effects), registry, labelled, out)
    if as_json:
        print_json(report)
        return

    say(f"Pairs: {report.pairs:,}. " + ", ".join(f"{call} {count:,}" for call, count in report.calls.items()) + ".")
    say(f"The sources lack the drug of {report.unknown_drugs:,} and the disease of {report.unknown_diseases:,}.")
    rows = [(figure.measure, str(figure.result), figure.target, figure.met) for figure in report.items]
    print_table(["measure", "result", "target", "met"], rows)
