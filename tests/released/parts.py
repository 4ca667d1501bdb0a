"""What is true of each part of the interface today."""

import inspect
import io
import json
import os
import sys
from contextlib import redirect_stdout
from enum import Enum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, get_args, get_origin, get_type_hints
from unittest.mock import patch

import typer

from mindfray import api, cli, core, files
from mindfray.cli.app import application
from mindfray.cli.queries import QUERIES
from mindfray.core.moves import slots
from mindfray.fight.history.gm import COMMANDS
from mindfray.systems import find_system, system_ids
from tests.released.record import ranges, requires
from tests.released.shapes import (
    attribute_facts,
    fields_of,
    keys_of,
    member_facts,
    schema_facts,
    signature_facts,
)
from tests.web.kit import Server

ENCOUNTERS = Path(__file__).parent.parent / "encounters"
DUEL = ENCOUNTERS / "guild-duel.toml"
"""Rook, of the party, against Shade."""


def python():
    """What `mindfray.api` and `mindfray.core` export, and what their functions return."""
    for prefix, module in (("api", api), ("core", core)):
        for name in module.__all__:
            yield from _export(f"{prefix}.{name}", getattr(module, name))
    yield from _results()


def _export(subject, value):
    yield subject
    if isinstance(value, int):
        yield f"{subject}: equals {value}"
    elif inspect.isfunction(value):
        yield from signature_facts(subject, value)
    elif isinstance(value, type):
        yield from _class(subject, value)


def _class(subject, kind):
    for base in kind.__mro__[1:]:
        if base.__name__ in (*api.__all__, *core.__all__, "Exception"):
            yield f"{subject}: extends {base.__name__}"
    if issubclass(kind, Enum):
        yield from (f"{subject}.{name}" for name in kind.__members__)
    elif not issubclass(kind, Exception):
        # Nobody makes a Turn, and a Pydantic model is made from its fields, which come next.
        if not issubclass(kind, api.Turn | core.Settings):
            yield from signature_facts(subject, kind)
        # The store's other methods are how `Fight` saves itself, and the manual names none of them.
        only = ("fights", "back_up", "close") if kind is api.Store else None
        yield from member_facts(subject, kind, only)


def _results():
    encounter, store = api.load(DUEL), api.Store(in_memory=True)
    fight = api.Fight.start(encounter, store, seed=0)
    for subject, instance in (("api.Fight", fight), ("core.Ask", core.Ask(encounter))):
        yield from (f"{subject}.{name}" for name in vars(instance) if not name.startswith("_"))
    fight.do("dice typed")
    few = {"simulate": 5}
    results = {
        "api.odds()": api.odds(encounter, **few),
        "api.advise()": api.advise(encounter, seconds=0.01),
        "api.preview()": api.preview(encounter),
        "api.balance()": api.balance(encounter, "Rook.damage", side="party", **few),
        "api.sweep()": api.sweep(encounter, {"Rook.damage": [1]}, **few),
        "api.compare()": api.compare(encounter, encounter, **few),
        "api.Store.fights()": store.fights(),
        "api.Fight.do()": fight.do("go"),
        "api.Fight.question": fight.question,
        "api.Fight.view()": fight.view(),
    }
    for subject, result in results.items():
        yield from attribute_facts(subject, result)
    yield from keys_of("api.sweep().rows()", results["api.sweep()"].rows())


def systems():
    """Each system's words, and the keys of its files and its fighters."""
    for system in map(find_system, system_ids()):
        yield from (f"{system.id} {fact}" for fact in _system(system))


def _system(system):
    for verb in system.verbs:
        subject = f"verb {verb.word}"
        yield f"{subject}: aim {verb.aim.name}"
        yield f"{subject}: when {verb.when.name}"
        yield from (f"{subject}: alias {alias}" for alias in verb.aliases)
        yield from _options(subject, verb.move)
    for choice in system.choices:
        yield f"choice {choice.word}"
        yield from _options(f"choice {choice.word}", choice.blank)
    yield from (f"roll {name}" for name in system.rolls)
    yield from (f"total {name}" for name in system.totals)
    yield from (f"tactic {name}" for name in system.tactic_names)
    for table in ("sheet", "rulings", "scene"):
        schema = getattr(system, table).model_json_schema()
        yield from schema_facts(table, schema, schema, taken=True)
    yield from (f"sheet.{key}: alias {alias}" for alias, key in system.sheet.aliases.items())
    yield from _state("fighter", system.fighter)
    for fighter in api.sheet(ENCOUNTERS / f"{system.id}-duel.toml")["fighters"]:
        yield from (f"derived.{key}" for key in fighter["derived"])


def _options(owner, move):
    for slot in slots(move).values():
        subject = f"{owner} option {slot.name}"
        if slot.kind == "number":
            yield ranges(subject, slot.option.least, slot.option.most)
        elif slot.kind == "word":
            yield from (f"{subject}: takes {json.dumps(word)}" for word in slot.words)
        else:
            yield f"{subject}: takes {slot.kind}"
        if slot.option.bare:
            yield f"{subject}: needs no name"


def _state(subject, kind):
    hints = get_type_hints(kind)
    for name in set(fields_of(kind)) - {"sheet"}:
        yield f"{subject}.{name}"
        for inner in (hints[name], *get_args(hints[name])):
            if isinstance(inner, type) and fields_of(inner):
                yield from _state(f"{subject}.{name}", inner)


JSON_SAMPLES = [
    ["play", DUEL, "--seed", 0, "--typed", "Shade"],
    ["do", "last", "status"],
    ["post", "last"],
    ["fights"],
    ["export", "last"],
    ["restore", "-"],
    ["odds", DUEL, "--simulate", 5, "--moves"],
    ["advise", DUEL, "--seconds", 0.01],
    ["balance", DUEL, "--vary", "Rook.damage", "--side", "party", "--simulate", 5],
    ["sweep", DUEL, "--vary", "Rook.damage=1", "--simulate", 5],
    ["compare", DUEL, DUEL, "--simulate", 5],
    ["sheet", DUEL],
    ["import", DUEL, "--system", "guild"],
    ["rules"],
]
"""A run of each command that takes `--json`, in order. Each reads what the one before printed."""


def terminal():
    """The commands, their arguments and their JSON, and the words of the prompt."""
    group = typer.main.get_command(application())
    yield from _command("mindfray", group)
    yield from _json_keys()
    yield from (f"example {name}" for name in files.examples())
    yield from (f"GM's command {word}" for word in COMMANDS)
    yield from (f"prompt's query {word}" for word in QUERIES)


def _command(subject, command):
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    names = {each: [f"argument {place}"] for place, each in enumerate(arguments, 1)}
    hints = get_type_hints(command.callback) if command.callback else {}
    for each in command.params:
        names.setdefault(each, [*each.opts, *each.secondary_opts])
        for name in names[each]:
            yield from _parameter(f"{subject} {name}", each, hints[each.name])
    yield requires(subject, [names[each][0] for each in command.params if each.required])
    for name, inner in getattr(command, "commands", {}).items():
        yield from _command(f"{subject} {name}", inner)


def _parameter(subject, parameter, hint):
    if getattr(parameter, "is_flag", False):
        yield f"{subject}: flag"
        return
    yield f"{subject}: takes a value"
    if get_origin(hint) is Literal:
        yield from (f"{subject}: takes {word}" for word in get_args(hint))
    if parameter.multiple or parameter.nargs < 0:
        yield f"{subject}: repeats"
    if parameter.default is not None:
        yield f"{subject}: default {parameter.default}"


def _json_keys():
    printed = ""
    with TemporaryDirectory() as home, patch.dict(os.environ, MINDFRAY_HOME=home):
        for sample in JSON_SAMPLES:
            printed = _run(*sample, "--json", typed=printed)
            value = json.loads(printed)
            if sample[0] == "export":  # What is inside has a format number, and migrations.
                value = dict.fromkeys(value)
            yield from keys_of(f"mindfray {sample[0]} --json prints ", value)


def _run(*arguments, typed):
    stdin, stdout = io.TextIOWrapper(io.BytesIO(typed.encode())), io.TextIOWrapper(io.BytesIO())
    argv = ["mindfray", *map(str, arguments)]
    with patch.multiple(sys, argv=argv, stdin=stdin), redirect_stdout(stdout):
        try:
            cli.main()
        except SystemExit as exit:
            assert exit.code == 0, f"{' '.join(argv)} no longer runs"
    stdout.seek(0)
    return stdout.read()


def http():
    """The routes, with what each takes and gives, and the pages that people keep links to."""
    with TemporaryDirectory() as home, Server(home) as server:
        described = server.ok("GET", "/api/openapi.json")
        for path, methods in described["paths"].items():
            for method, route in methods.items():
                yield from _route(f"{method.upper()} {path}", route, described)
        yield from keys_of("GET /api/health gives ", server.ok("GET", "/api/health"))
        fight = server.start("guild-duel")
        link = server.ok("PUT", f"/api/fights/{fight}/link")
        yield f"page {link['path'].replace(link['token'], '{token}')}"
        for page in ("/", "/build", "/lab", "/fight/{fight}"):
            if server.call("GET", page.format(fight=fight)).status == 200:
                yield f"page {page}"


def _route(subject, route, root):
    query = [each for each in route.get("parameters", ()) if each["in"] == "query"]
    needed = [each["name"] for each in query if each.get("required")]
    for each in query:
        yield from schema_facts(f"{subject} ?{each['name']}", each["schema"], root, taken=True)
    if body := route.get("requestBody"):
        needed += ["a body"] if body.get("required") else []
        yield from schema_facts(f"{subject} body", _json_schema(body), root, taken=True)
    yield requires(subject, needed)
    for status, response in route["responses"].items():
        if status.startswith("2"):
            yield f"{subject}: answers {status}"
        gives = f"{subject} gives " if status.startswith("2") else "a refusal gives "
        yield from schema_facts(gives, _json_schema(response), root, taken=False)


def _json_schema(message):
    return message.get("content", {}).get("application/json", {}).get("schema", {})


PARTS = {part.__name__: part for part in (python, systems, terminal, http)}
