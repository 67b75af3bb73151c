"""Random queries that have one right answer: every LIMIT and collect() follows an order without ties."""

import random
from dataclasses import dataclass, field

# A relationship type, its two ends, and its own number and text.
STEPS = [
    ("TREATS", "Drug", "Condition", "r.score", "r.stage"),
    ("TREATS|STUDIED_FOR", "Drug", "Condition", "r.score", "r.stage"),
    ("ASSOCIATED_WITH", "Gene", "Condition", "r.genetic_association", "r.source"),
    ("SUBCLASS_OF", "Condition", "Condition", "r.score", "r.version"),
    ("ABOUT_CONDITION", "Signal", "Condition", "r.score", "r.id"),
    ("TARGETS", "Drug", "Gene", "r.score", "r.action_type"),
    ("RESOLVES_LIKE", "Signal", "Signal", "r.score", "r.id"),
]
ANCHORS = {
    "Drug": ["{name: 'DANAZOL'}", "{name: $drug}"],
    "Gene": ["{name: 'PGR'}", "{symbol: 'AR'}"],
    "Condition": ["{slug: 'pcos'}", "{id: 'MONDO:0005133'}", "", ""],
    "Signal": ["{tier: 'strong'}", ""],
}
PARAMETERS = {"drug": "ESTRADIOL", "none": None, "half": 0.5, "slugs": ["pcos", "endometriosis"], "two": 2}


@dataclass
class Known:
    """The variables in scope, by what they hold."""

    nodes: dict = field(default_factory=dict)
    relationships: dict = field(default_factory=dict)
    numbers: list = field(default_factory=list)
    texts: list = field(default_factory=list)


def _mirrored(step):
    """`-[r]->(b)` as `(b)<-[r]-`."""
    arrow, bracket, node = step.partition("(")
    return bracket + node + "<" * arrow.endswith(">") + arrow.strip("<>") + ">" * arrow.startswith("<")


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = 0
        self.known = Known()

    def query(self):
        """The text, and whether the order of its rows is fixed."""
        clauses = [self.match()]
        for _ in range(self.random.randint(0, 3)):
            clauses.append(self.pick(self.match, self.optional, self.group, self.narrow, self.call, self.unwind))
        ending, ordered = self.pick(self.totals, self.grouped_rows, self.rows)
        return " ".join([*clauses, ending]), ordered

    def pick(self, *options):
        chosen = self.random.choice(options)
        return chosen() if callable(chosen) else chosen

    def chance(self, share):
        return self.random.random() < share

    def name(self):
        self.names += 1
        return f"x{self.names}"

    def node(self):
        return self.pick(*self.known.nodes)

    def step(self, label, known):
        """A relationship from a node with this label, and the node at its other end."""
        kind, start, end, *properties = self.pick(*(step for step in STEPS if label in step[1:3]))
        forwards = label == start and (label != end or self.chance(0.5))
        far_label = end if forwards else start
        variable = ""
        length = ""
        if start == end and self.chance(0.4):
            length = self.pick("*0..2", "*1..3", "*2", "*..2")
        elif self.chance(0.6):
            variable = self.name()
            known.relationships[variable] = [text.replace("r.", f"{variable}.") for text in properties]
        body = f"-[{variable}:{kind}{length}]-"
        arrow = body if self.chance(0.2) else body + ">" if forwards else "<" + body
        alike = [name for name, own in known.nodes.items() if own == far_label]
        if alike and self.chance(0.15):
            return f"{arrow}({self.pick(*alike)})", far_label
        far = self.name() if self.chance(0.8) else ""
        if far:
            known.nodes[far] = far_label
        # A gene has hundreds of drugs in a real graph.
        anchor = self.pick(*ANCHORS[far_label]) if self.chance(0.15) or (kind == "TARGETS" and not forwards) else ""
        return f"{arrow}({far}{f':{far_label}' * self.chance(0.5)} {anchor})", far_label

    def pattern(self, known):
        if known.nodes:
            start = self.pick(*known.nodes)
            label = known.nodes[start]
            text = f"({start})"
        else:
            start = self.name()
            label = known.nodes[start] = self.pick(*ANCHORS)
            text = f"({start}:{label} {self.pick(*ANCHORS[label])})"
        if self.chance(0.2):
            text = _mirrored(self.step(label, known)[0]) + text
        for _ in range(self.pick(1, 1, 2)):
            step, label = self.step(label, known)
            text += step
        return text

    def inner_pattern(self):
        return self.pattern(Known(nodes=dict(self.known.nodes)))

    def match(self):
        patterns = [self.pattern(self.known) for _ in range(self.pick(1, 1, 1, 1, 2))]
        return f"MATCH {', '.join(patterns)}" + (f" WHERE {self.test(2)}" if self.chance(0.55) else "")

    def optional(self):
        return "OPTIONAL " + self.match()

    def unwind(self):
        name = self.name()
        text = f"UNWIND {self.pick('$slugs', '[]', lambda: f'[{self.text(1)}, null]', lambda: self.node() + '.xrefs')}"
        self.known.texts.append(name)
        return f"{text} AS {name}"

    def group(self):
        kept = self.node()
        count = self.name()
        text = f"WITH {kept}, {self.exact_aggregate()} AS {count}"
        self.known = Known(nodes={kept: self.known.nodes[kept]}, numbers=[count])
        return text + self.cut([f"{count} DESC", f"{kept}.id"])

    def narrow(self):
        kept = self.random.sample(list(self.known.nodes), min(len(self.known.nodes), self.pick(1, 2)))
        value = self.name()
        text = f"WITH {self.pick('DISTINCT ', '')}{', '.join(kept)}, {self.text(1)} AS {value}"
        self.known = Known(nodes={name: self.known.nodes[name] for name in kept}, texts=[value])
        return text + self.cut([f"{value}{self.pick('', ' DESC')}", *(f"{name}.id" for name in kept)])

    def cut(self, order):
        text = ""
        if self.chance(0.5):
            text = f" ORDER BY {', '.join(order)}{self.pick('', ' SKIP 1')} LIMIT {self.pick(1, 3, 20, '$two')}"
        return text + (f" WHERE {self.test(1)}" if self.chance(0.4) else "")

    def call(self):
        outer = self.known
        start = self.node()
        self.known = Known(nodes={start: outer.nodes[start]})
        body = self.match()
        result = self.name()
        if self.chance(0.5):
            body += f" RETURN {self.exact_aggregate()} AS {result}"
            outer.numbers.append(result)
        else:
            chosen = self.node()
            body += f" RETURN {chosen} AS {result} ORDER BY {result}.id LIMIT 2"
            outer.nodes[result] = self.known.nodes[chosen]
        self.known = outer
        return self.pick(f"CALL ({start}) {{ ", f"CALL {{ WITH {start} ", f"OPTIONAL CALL ({start}) {{ ") + body + " }"

    def totals(self):
        return f"RETURN {', '.join(f'{self.aggregate()} AS a{n}' for n in range(self.pick(1, 1, 3)))}", False

    def grouped_rows(self):
        text = f"RETURN {self.pick(lambda: self.text(1), lambda: self.test(1))} AS k"
        if self.chance(0.5):
            return f"{text}, {self.aggregate()} AS n", False
        return f"{text}, {self.exact_aggregate()} AS n ORDER BY n {self.pick('ASC', 'DESC')}, k LIMIT 4", True

    def rows(self):
        text = f"{self.pick('DISTINCT ', '')}{self.text(2)} AS k, toFloat({self.number(2)}) AS n"
        order = f"ORDER BY {self.pick('k DESC, n', 'n DESC, k', 'n, k')} {self.pick('', 'SKIP 2')} LIMIT 6"
        return self.pick(f"RETURN {text} {order}", f"WITH {text} {order} RETURN collect(k), collect(n)"), True

    def exact_aggregate(self):
        counted = self.pick(self.node, self.node, lambda: self.text(1), *self.known.relationships)
        return self.pick("count(*)", f"count({counted})", f"count(DISTINCT {counted})", f"size(collect({counted}))")

    def aggregate(self):
        return self.pick(
            self.exact_aggregate,
            self.exact_aggregate,
            lambda: f"{self.pick('sum', 'avg', 'stDev')}({self.number(1)})",
            lambda: f"toFloat({self.pick('min', 'max')}({self.number(1)}))",
            lambda: f"{self.pick('min', 'max')}({self.text(1)})",
            lambda: f"count(DISTINCT {self.number(1)}) * 2 + count(*)",
        )

    def number(self, depth):
        own = [number for number, _ in self.known.relationships.values()]
        leaves = [lambda: f"{self.node()}.{self.pick('max_phase', 'score')}", *own, *self.known.numbers * 2]
        if depth == 0:
            return self.pick(*leaves, lambda: f"size({self.node()}.name)", "2", "$half", "-3")
        return self.pick(
            *leaves,
            lambda: f"({self.number(depth - 1)} {self.pick('+', '-', '*')} {self.number(depth - 1)})",
            lambda: f"({self.number(depth - 1)} {self.pick('/', '%')} {self.pick(2, -3, 0.4)})",
            lambda: f"{self.pick('abs', 'round', 'toInteger', 'ceil', 'sign')}({self.number(depth - 1)})",
            lambda: f"round({self.number(depth - 1)}, {self.pick(1, 2)})",
            lambda: f"coalesce({self.number(depth - 1)}, {self.pick(0, 4)})",
            lambda: f"CASE WHEN {self.test(depth - 1)} THEN {self.number(depth - 1)} ELSE 1 END",
            lambda: f"COUNT {{ {self.inner_pattern()} }}",
            lambda: f"size([{self.inner_pattern()} | 1])",
        )

    def text(self, depth):
        own = [text for _, text in self.known.relationships.values()]
        leaves = [lambda: f"{self.node()}.{self.pick('name', 'name', 'slug', 'tier', 'id')}", *own, *self.known.texts]
        if depth == 0:
            return self.pick(*leaves)
        return self.pick(
            *leaves,
            lambda: f"{self.node()}.name",
            lambda: f"{self.pick('toLower', 'toUpper', 'reverse')}({self.text(depth - 1)})",
            lambda: f"substring({self.text(depth - 1)}, {self.pick(0, 2)}, 3)",
            lambda: f"({self.text(depth - 1)} + {self.number(depth - 1)})",
            lambda: f"coalesce({self.text(depth - 1)}, 'none')",
            lambda: f"{self.node()}.synonyms[{self.pick(0, -1, 3)}]",
            lambda: f"labels({self.node()})[0]",
        )

    def test(self, depth):
        def comparison():
            return self.pick("=", "<>", "<", ">=")

        simple = [
            lambda: f"{self.number(min(depth, 1))} {comparison()} {self.pick(0, 1, 4, 0.3, '$half', '$none')}",
            lambda: f"{self.text(0)} {comparison()} " + self.pick("'pcos'", "'M'", "$none", lambda: self.text(0)),
            lambda: f"{self.text(0)} {self.pick('CONTAINS', 'STARTS WITH', 'ENDS WITH')} " + self.pick("'e'", "''"),
            lambda: f"{self.text(0)} IN " + self.pick("$slugs", "['pcos', null]", "[]"),
            lambda: f"{self.pick(self.node, lambda: self.text(0))} IS {self.pick('NULL', 'NOT NULL')}",
            lambda: f"{self.node()} {self.pick('=', '<>')} {self.node()}",
            lambda: f"{self.node()}:{self.pick('Drug', 'Condition')}",
            lambda: f"{self.text(0)} =~ '(?i).*o[ls].*'",
            lambda: f"EXISTS {{ {self.inner_pattern()} }}",
        ]
        if depth == 0 or self.chance(0.4):
            return f"({self.pick(*simple)})"
        joined = f"({self.test(depth - 1)} {self.pick('AND', 'AND', 'OR', 'XOR')} {self.test(depth - 1)})"
        return self.pick(joined, joined, lambda: f"(NOT {self.test(depth - 1)})")
