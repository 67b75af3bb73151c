// Prints the pages for the server whose address is the first argument.
import { connect, Refusal } from "./client.js";
import { bestSignals, conditionPage, firstHypothesis, signalCard } from "./pages.js";

declare const process: { argv: string[] };

const whel = connect(process.argv[2] ?? "");
const refusal = await conditionPage(whel, "no such condition").catch((error: unknown) => error);

console.log(
  JSON.stringify({
    condition: await conditionPage(whel, "pcos"),
    card: await signalCard(whel, "EXAMPLE-02"),
    best: await bestSignals(whel, "pmdd"),
    hypothesis: await firstHypothesis(whel, "endometriosis"),
    refusal: refusal instanceof Refusal && [refusal.problem.code, ...refusal.problem.fields.map((field) => field.name)],
  }),
);
