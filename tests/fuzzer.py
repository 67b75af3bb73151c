"""Requests for one operation of an OpenAPI document, and the faults in their answers."""

import copy
import os
import random
import traceback
from urllib.parse import quote

from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 3))
SEED = int(os.environ.get("FUZZ_SEED", 1))
CHECKS = (not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance)
AWKWARD_TEXT = (
    "",
    " ",
    "\0",
    "a\0b",
    "\r\n",
    "../x",
    "=1+1",
    "$\\x$",
    "%s{0}",
    "('\"<&",
    "²٣",
    "😀\u202e",
    "a " * 3000,
)
AWKWARD_NUMBERS = (0, -1, 1, 0.5, 1e-320, 1e308, -1e308, 2**31, 2**63, 10**400)
# By a part of the path: a parameter that means something else there, and which real values suit it.
_OTHER_MEANINGS = {
    "/board/": ("item_id", "board_id"),
    "/jobs/": ("study", "study_id"),
    "/drugs/": ("id", "drug"),
    "/genes/": ("id", "gene"),
}


def body_examples(spec, document):
    content = spec["requestBody"]["content"]["application/json"]
    schema = document["components"]["schemas"].get(content["schema"].get("$ref", "").rpartition("/")[2], {})
    return [each["value"] for each in content.get("examples", {}).values()] or schema.get("examples", [])


def _slots(value):
    """Every place in a JSON value, as its container and its key."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from _slots(value[key])


def _with_last_items(body):
    return {key: value[-1:] if isinstance(value, list) else value for key, value in body.items()}


class Fuzzer:
    """Random requests rarely pass validation or name anything that exists, so most are mixed with ones that do."""

    def __init__(self, operation, spec, document, real):
        self.operation = operation
        self.real = real | {
            name: real[values]
            for part, (name, values) in _OTHER_MEANINGS.items()
            if part in operation.path and values in real
        }
        self.random = random.Random(f"{SEED} {operation.label}")
        self.parameters = spec.get("parameters", [])
        self.bodies = body_examples(spec, document) if "requestBody" in spec else []

    def cases(self):
        sound = [self._sound(body) for body in self.bodies or [None] for _ in range(2)]
        sound += [self._sound(body, made_real=False) for body in self.bodies]
        sound += [self._sound(_with_last_items(body)) for body in self.bodies]
        yield from (self._case(**parts) for parts in sound)
        for _ in range(2 * EXAMPLES if self.parameters or self.bodies else 0):
            yield self._case(**self._spoilt(self._sound(self.random.choice(sound).get("body"))))
        for mode in GenerationMode:
            for case in self._generated(mode):
                yield case
                yield self._case(**self._mixed(case))

    def _generated(self, mode):
        cases = []

        @seed(SEED)
        @settings(
            max_examples=EXAMPLES, derandomize=False, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
        )
        @given(self.operation.as_strategy(mode))
        def collect(case):
            cases.append(case)

        can_be_wrong = self.bodies or any(each["schema"].get("type") != "string" for each in self.parameters)
        if mode is GenerationMode.POSITIVE or can_be_wrong:
            collect()
        return cases

    def _sound(self, body, *, made_real=True):
        parts = {"path": {}, "query": {}} | ({} if body is None else {"body": copy.deepcopy(body)})
        for each in self.parameters:
            if each.get("required") or each["name"] == "before":
                parts[each["in"]][each["name"]] = self.random.choice(self.real.get(each["name"], ["1"]))
        for container, key in _slots(parts.get("body")):
            if key in self.real and key != "id" and made_real:
                container[key] = self.random.choice(self.real[key])
        return parts

    def _spoilt(self, parts):
        """One value is what people forget to allow for."""
        slots = [(parts[each["in"]], each["name"]) for each in self.parameters if each["in"] in parts]
        slots += _slots(parts.get("body"))
        if not slots:
            return parts
        container, key = self.random.choice(slots)
        was = container.get(key) if isinstance(container, dict) else container[key]
        if isinstance(was, list):
            container[key] = self.random.choice([[], was[:1], was * 2])
        else:
            kinds = {str: AWKWARD_TEXT, int: AWKWARD_NUMBERS, float: AWKWARD_NUMBERS}
            container[key] = self.random.choice(kinds.get(type(was), AWKWARD_TEXT + AWKWARD_NUMBERS))
        return parts

    def _mixed(self, case):
        """A sound request with about half of a generated one's fields."""
        parts = self._sound(self.random.choice(self.bodies or [None]))
        for name, generated in (("query", case.query), ("body", case.body)):
            if isinstance(generated, dict) and isinstance(parts.get(name), dict):
                for key, value in generated.items():
                    if self.random.random() < 0.5:
                        parts[name][key] = self.random.choice([value, *self.real.get(key, ())])
        return parts

    def _case(self, path, query, **body):
        in_path = {name: quote(str(value), safe="") or "%20" for name, value in path.items()}
        media_type = {"media_type": "application/json"} if body else {}
        return self.operation.Case(path_parameters=in_path, query=query, **body, **media_type)


def faults(client, fuzzer, *, may_refuse_all=False):
    """One for each cause. An operation that refuses everything has not been tested, so that is one too."""
    failures, answers = {}, []
    for case in {repr((each.path_parameters, each.query, each.body)): each for each in fuzzer.cases()}.values():
        try:
            answers.append(case.call("http://localhost", client, {"Content-Type": "application/json"}))
            case.validate_response(answers[-1], checks=CHECKS)
        except (Exception, FailureGroup) as error:  # noqa: BLE001 - one run reports every operation that fails
            cause = "".join(traceback.format_exception(error, limit=-3, chain=False))[-1500:]
            request = f"{case.method} {case.formatted_path[:200]} {str(case.query)[:300]} {str(case.body)[:700]}"
            failures.setdefault((type(error), str(error)[:20]), f"{request}\n{cause}")
    if answers and not may_refuse_all and all(answer.status_code >= 300 for answer in answers):
        return [*failures.values(), f"{fuzzer.operation.label} refused everything, such as: {answers[0].text}"]
    return list(failures.values())
