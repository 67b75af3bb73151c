// A typed client of Whel Graph. whel.d.ts is generated from /openapi.json.
import createClient from "openapi-fetch";
import type { components, paths } from "./whel.js";

export type Schemas = components["schemas"];

// Lists can also answer TSV. Naming JSON here, for answers and for errors, types them as pages and not as strings.
export function connect(baseUrl: string) {
  return createClient<paths, `application/${"json" | "problem+json"}`>({ baseUrl });
}

export type Whel = ReturnType<typeof connect>;

export class Refusal extends Error {
  constructor(readonly problem: Schemas["Problem"]) {
    super(problem.detail);
  }
}
