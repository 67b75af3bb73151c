// A condition's page and a signal's card, each from one call. They are lines of text here, in place of markup.
import { Refusal, type Schemas, type Whel } from "./client.js";
import type { paths } from "./whel.js";

type SignalQuery = paths["/v1/signals"]["get"]["parameters"]["query"];

function grade(signal: Pick<Schemas["SignalCard"], "tier" | "notices">): string {
  return [signal.tier ?? "ungraded", ...signal.notices].join(", ");
}

function row(card: Schemas["SignalCard"]): string {
  const { tag, direction } = card.graph_support;
  return `${card.drug}: ${grade(card)}; ${tag}, ${direction}`;
}

export async function conditionPage(whel: Whel, slug: string): Promise<string[]> {
  const { data, error } = await whel.GET("/v1/conditions/{slug}", { params: { path: { slug } } });
  if (error) throw new Refusal(error);
  return [
    `${data.name}: ${data.signal_count} signals`,
    ...data.signals.filter((card) => card.curation_class !== "exclude").map(row),
    ...data.top_genes.map((link) => `${link.gene.name} ${link.score?.toFixed(2) ?? "supplied"}`),
  ];
}

export async function signalCard(whel: Whel, id: string): Promise<string[]> {
  const { data, error } = await whel.GET("/v1/signals/{id}", { params: { path: { id } } });
  if (error) throw new Refusal(error);
  const { graph_support: support, published } = data;
  return [
    `${data.drug} for ${data.condition_name}: ${grade(data)}`,
    `${support.tag}, ${support.direction.call}. ${support.warnings_summary}`,
    `FDA label: ${published?.indication?.label_relationship ?? "not stated"}`,
    ...(published?.sex_pk ?? []).map((note) => `In women: ${note.magnitude}`),
    ...data.claims.map((claim) => `${claim.quote} (${claim.document.url ?? "no link"})`),
  ];
}

export async function bestSignals(whel: Whel, condition: string): Promise<string[]> {
  const query = { condition, tier: ["strong", "moderate"], sort: "drug" } satisfies SignalQuery;
  const { data, error } = await whel.GET("/v1/signals", { params: { query } });
  if (error) throw new Refusal(error);
  return data.items.map((signal) => signal.drug);
}

export async function firstHypothesis(whel: Whel, condition: string): Promise<string | undefined> {
  const { data, error } = await whel.GET("/v1/hypotheses", { params: { query: { condition, limit: 1 } } });
  if (error) throw new Refusal(error);
  return data.items[0]?.label;
}
