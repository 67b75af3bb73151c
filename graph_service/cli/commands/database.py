"""`whel adopt-database`."""

from graph_service.cli.app import OPERATE, JsonFlag, app, open_service
from graph_service.cli.output import print_json, say


@app.command("adopt-database", rich_help_panel=OPERATE)
def adopt(as_json: JsonFlag = False) -> None:
    """Go on after whel.sqlite was lost or replaced.

    The file is taken as it is, or started anew. Decisions on names are recovered from the live graph.
    """
    from knowledge_graph.decisions.recovery import adopt_database

    adopted = adopt_database(open_service().workspace)
    if as_json:
        print_json(adopted)
        return
    say(f"The database is usable. Decisions on names recovered from the live graph: {adopted.recovered_decisions:,}.")
    if not adopted.has_users:
        say("It has no users. If people signed in before, add them again with `whel users add`.")
