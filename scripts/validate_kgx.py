"""Validate a KGX export with the kgx library: `python validate_kgx.py FOLDER`.

kgx cannot be installed beside Whel Graph, so run this where it is. Biolink's model and prefixes come from the
biolink-model package that kgx depends on, where kgx would download them.
"""

import json
import logging
import sys
from importlib.resources import files
from pathlib import Path
from unittest import mock


def main(folder: Path) -> int:
    import bmt

    biolink = files("biolink_model")
    prefixes = json.loads((biolink / "prefixmaps" / "biolink-model-prefix-map.json").read_text())
    with mock.patch("requests.get", return_value=mock.Mock(text="{}")):  # its table of old predicates is not needed
        toolkit = bmt.Toolkit(str(biolink / "schema" / "biolink_model.yaml"))
    bmt.Toolkit = mock.Mock(return_value=toolkit)

    import kgx.config

    kgx.config.jsonld_context_map.update(biolink=prefixes, monarch_context={}, obo_context={})
    from kgx.transformer import Transformer
    from kgx.validator import Validator

    logging.disable(logging.WARNING)
    validator = Validator()
    transformer = Transformer()
    transformer.transform({"filename": [str(folder / "nodes.tsv"), str(folder / "edges.tsv")], "format": "tsv"})
    graph = transformer.store.graph
    validator.validate(graph)
    problems = [found for found in (transformer.get_errors(), validator.get_errors()) if found]
    counts = f"{graph.number_of_nodes():,} nodes and {graph.number_of_edges():,} edges"
    print(f"Biolink {toolkit.get_model_version()}: {counts}. {json.dumps(problems) if problems else 'No errors.'}")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
