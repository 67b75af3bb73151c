"""What the commands that call a language model share."""

from typing import TYPE_CHECKING, Annotated

import typer

from graph_service.cli.output import print_json, say

if TYPE_CHECKING:
    from adapters.models.dry_run import Plan

BatchFlag = Annotated[bool, typer.Option("--batch", help="Use the provider's batch mode: cheaper, and up to a day.")]
DryRunFlag = Annotated[bool, typer.Option("--dry-run", help="Show the prompts and token counts; ask no model.")]


def print_plan(plan: "Plan", as_json: bool) -> None:
    if as_json:
        return print_json(plan)
    for prompt_hash, system in plan.instructions.items():
        say(f"=== Instructions {prompt_hash}\n{system}\n")
    for number, prompt in enumerate(plan.prompts, start=1):
        size = "reply cached" if prompt.cached else f"about {prompt.estimated_tokens:,} tokens"
        say(f"=== Prompt {number}, with instructions {prompt.prompt_hash}: {size}\n{prompt.user}\n")
    cost = "" if plan.cost is None else f", costing up to about {plan.cost:.4f}"
    return say(
        f"Dry run: {plan.requests:,} requests to send and {plan.cached_replies:,} cached replies; "
        f"about {plan.estimated_input_tokens:,} tokens in and at most {plan.max_output_tokens:,} out{cost}."
    )
