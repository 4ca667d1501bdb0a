"""Labelled controls, and a form for any table that a model describes."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, get_args

from nicegui import html, ui
from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from mindfray.core.errors import BadInput
from mindfray.files.shapes import Shape, bounds, shapes
from mindfray.web.pages.markup import spoken
from mindfray.web.span import Span

Put = Callable[[Any], object]
_LOOK = "outlined dense stack-label"
_OWN_FIGURES = "Own figures…"


def _hinted(hint: str, make: Callable[[], ui.element]) -> ui.element:
    with ui.element().classes("field") as field:
        make()
        if hint:
            html.small(hint)
    return field


def text(label: str, value: Any, put: Put, hint: str = "", *, lines: int = 1) -> ui.element:
    control = ui.textarea if lines > 1 else ui.input
    shown = "" if value is None else str(value)
    return _hinted(
        hint,
        lambda: control(label, value=shown, on_change=lambda e: put(e.value or "")).props(
            f"{_LOOK} rows={lines}"
        ),
    )


def text_or_pick(label: str, names: list[str], value: str, put: Put, hint: str = "") -> ui.element:
    """A `text` with a list of names, any of which can be picked instead of typed."""
    field = text(label, value, put, hint)
    (control,) = (each for each in field.descendants() if isinstance(each, ui.input))
    with control.add_slot("append"):
        opener = ui.button(icon="arrow_drop_down").props("flat dense").classes("opener")
        opener.props["aria-label"] = f"Pick: {label}"
        with opener, ui.menu():
            for name in names:
                ui.menu_item(name, partial(control.set_value, name)).props("role=menuitem")
    return field


class _NumberInput(ui.input):
    """It holds text, since a browser's own number field drops or alters what it dislikes."""


def number(
    label: str,
    value: Any,
    put: Put,
    least: float | None = None,
    most: float | None = None,
    hint: str = "",
    *,
    whole: bool = True,
    refused: Put | None = None,
) -> ui.element:
    """It gives `put` a number in range, or None when blank.

    Anything else stays as typed, with the reason under it, and goes to `refused` as text.
    Call `check` before acting on a form that has one.
    """
    span = Span(least, most, whole)

    def changed(typed: str) -> None:
        if not span.objection(typed):
            put(span.read(typed))
        elif refused:
            refused(typed)

    def make() -> ui.element:
        shown = "" if value is None else str(value)
        control = _NumberInput(label, value=shown, validation=span.objection)
        control.on_value_change(lambda event: changed(event.value or ""))
        control.validate()
        return control.props(f"{_LOOK} hide-bottom-space inputmode={span.keyboard}")

    return _hinted(". ".join(filter(None, [hint.rstrip("."), spoken(span.ends)])), make)


def check(form: ui.element) -> None:
    """Refuse to go on while a number field inside `form` holds what it can't take."""
    for control in form.descendants():
        if isinstance(control, _NumberInput) and control.error:
            raise BadInput(f"{control.label}: {control.error}")


def flag(label: str, value: Any, put: Put, hint: str = "") -> ui.element:
    return _hinted(
        hint, lambda: ui.checkbox(label, value=bool(value), on_change=lambda e: put(e.value))
    )


def select(
    label: str, options: Mapping[Any, str], value: Any, put: Put, hint: str = ""
) -> ui.element:
    """It takes several if its value is a list."""
    known = list(options)
    several = isinstance(value, list)
    shown = value if value in known else None
    if several:
        shown = [each for each in value if each in known]

    def make() -> ui.element:
        control = ui.select(dict(options), label=label, value=shown, multiple=several)
        return control.on_value_change(lambda e: put(e.value)).props(f"{_LOOK} behavior=menu")

    return _hinted(hint, make)


def pick(
    label: str,
    options: Mapping[str, tuple[str, str]],
    value: str | list[str],
    put: Put,
    hint: str = "",
    *,
    closes: bool = False,
) -> ui.element:
    """A `select` whose options each have a name, and a line of help that shows only in the list.

    One that `closes` does so at each pick, though it takes several.
    """

    def show(picked: str | list[str] | None) -> None:
        keys = picked if isinstance(picked, list) else [picked or ""]
        control.props["display-value"] = ", ".join(options[k][0] for k in keys if k in options)

    def changed(picked: str | list[str]) -> None:
        show(picked)
        if closes:
            control.run_method("hidePopup")
        put(picked)

    lines = {key: "\n".join(filter(None, texts)) for key, texts in options.items()}
    field = select(label, lines, value, changed, hint)
    control = field.default_slot.children[0].props("popup-content-class=explained")
    show(value)
    return field


def table_form(
    model: type[BaseModel],
    table: dict[str, Any],
    changed: Callable[[], object],
    keys: Iterable[str] | None = None,
) -> None:
    """Controls that edit `table` in place. A key is left out of it until it is set."""
    with ui.element().classes("fields"):
        for key in model.model_fields if keys is None else keys:
            key_field(model, key, table, changed)


def key_field(
    model: type[BaseModel],
    key: str,
    table: dict[str, Any],
    changed: Callable[[], object],
    *,
    hinted: bool = True,
) -> None:
    declared = model.model_fields[key]
    shape = shapes(model)[key]

    def put(value: Any) -> None:
        table[key] = value
        if value in ("", []) and shape.any_length and default_of(declared) != []:
            table[key] = []  # Left out, it would not be empty.
        elif value in (None, "", []):
            del table[key]
        changed()

    label = spoken(key) + " (required)" * declared.is_required()
    value = table.get(key, default_of(declared))
    hint = shape.description if hinted else ""
    if literals := [each for each in get_args(declared.annotation) if type(each) is int]:
        select(label, {each: str(each) for each in literals}, value, put, hint)
    elif shape.number and not (shape.words or shape.text):
        least, most = bounds(declared)
        whole = not _takes_fractions(declared.annotation)
        number(label, value, put, least, most, hint, whole=whole, refused=put)
    else:
        _shaped_field(label, shape, value, put, hint)


def _takes_fractions(annotation: Any) -> bool:
    return annotation is float or any(map(_takes_fractions, get_args(annotation)))


def default_of(declared: FieldInfo) -> Any:
    if declared.is_required():
        return None
    return to_jsonable_python(declared.get_default(call_default_factory=True, validated_data={}))


def _shaped_field(label: str, shape: Shape, value: Any, put: Put, hint: str) -> None:
    items = shape.items
    if shape.model:
        _inner_table(label, shape, value, put, hint)
    elif shape.pairs:
        _pairs(label, shape.pairs[1], value, put, hint)
    elif items and items.model:
        _rows(label, items.model, value, put, hint)
    elif items and shape.is_all_if_unset:
        _all_or_some(label, items.words, value, put, hint)
    elif items and items.words and not items.text:
        select(label, _words(items.words), value if isinstance(value, list) else [], put, hint)
    elif items:
        listing = ", ".join(map(str, value)) if isinstance(value, list) else value
        text(label, listing, put, hint and f"{hint}. Put commas between them")
    elif shape.flag:
        flag(label, value, put, hint)
    elif shape.words and not (shape.text or shape.number):
        select(label, _words(shape.words, shape.optional), value or "", put, hint)
    else:
        text(label, value, put, hint)


def _all_or_some(label: str, words: list[str], value: Any, put: Put, hint: str) -> None:
    """Nothing picked is none of them, so all of them needs a box of its own."""
    picked = list(value) if isinstance(value, list) else []

    def tick(has_all: bool) -> None:
        some.set_visibility(not has_all)
        put(None if has_all else list(picked))

    def choose(chosen: list[str]) -> None:
        picked[:] = chosen
        put(chosen)

    flag(f"All {label.lower()}", value is None, tick)
    some = select(label, _words(words), list(picked), choose, hint)
    some.set_visibility(value is not None)


def _words(words: list[str], optional: bool = False) -> dict[str, str]:
    return ({"": "None"} if optional else {}) | {word: spoken(word) for word in words}


def _group(label: str, hint: str) -> ui.element:
    group: ui.element = html.fieldset().classes("inner stack")
    with group:
        html.legend(label)
        if hint:
            html.small(hint).classes("hint")
    return group


def _inner_table(label: str, shape: Shape, value: Any, put: Put, hint: str) -> None:
    """A table inside a table, which may also be given by name, as a weapon can."""
    model = shape.model
    table = dict(value) if isinstance(value, dict) else {}
    assert model

    def name(word: str) -> None:
        figures.set_visibility(word == _OWN_FIGURES)
        put(table if word == _OWN_FIGURES else word)

    with _group(label, hint):
        if shape.words:
            named = _OWN_FIGURES if isinstance(value, dict) else value or ""
            select(label, _words([*shape.words, _OWN_FIGURES], shape.optional), named, name)
        with ui.element() as figures:
            figures.set_visibility(not shape.words or isinstance(value, dict))
            table_form(model, table, lambda: put(table if table or shape.words else None))


def _rows(label: str, model: type[BaseModel], value: Any, put: Put, hint: str) -> None:
    rows = [dict(row) for row in value if isinstance(row, dict)] if isinstance(value, list) else []
    _repeated(
        label, hint, rows, lambda row: table_form(model, row, lambda: put(rows)), lambda: put(rows)
    )


def _pairs(label: str, values: Shape, value: Any, put: Put, hint: str) -> None:
    pairs = value if isinstance(value, dict) else {}
    rows = [{"key": key, "value": each} for key, each in pairs.items()]

    def changed() -> None:
        put({row.get("key", ""): row.get("value") for row in rows} or None)

    def draw(row: dict[str, Any]) -> None:
        def set_part(part: str, given: Any) -> None:
            row[part] = given
            changed()

        with ui.element().classes("fields"):
            text("Name", row.get("key"), partial(set_part, "key"))
            set_value = partial(set_part, "value")
            if values.number:
                number("Value", row.get("value"), set_value, whole=False, refused=set_value)
            else:
                text("Value", row.get("value"), set_value)

    _repeated(label, hint, rows, draw, changed)


def _repeated(
    label: str,
    hint: str,
    rows: list[dict[str, Any]],
    draw: Callable[[dict[str, Any]], None],
    changed: Callable[[], object],
) -> None:
    kept: dict[int, dict[str, Any]] = {}
    """The rows that have not been removed, by the ids of their boxes, which rise down the page."""

    def show(row: dict[str, Any]) -> None:
        def remove() -> None:
            with box.clear():
                _button("Undo the removal", "quiet", restore)
            del kept[box.id]
            gather()

        def restore() -> None:
            with box.clear():
                draw(row)
                _button("Remove", "quiet", remove)
            kept[box.id] = row
            gather()

        with listing, ui.element().classes("repeat") as box:
            draw(row)
            _button("Remove", "quiet", remove)
        kept[box.id] = row

    def gather() -> None:
        rows[:] = [kept[place] for place in sorted(kept)]
        changed()

    def add() -> None:
        show({})
        gather()

    with _group(label, hint):
        listing = ui.element().classes("stack")
        for row in rows:
            show(row)
        _button("Add", "start", add).props["aria-label"] = f"Add to {label}"


def _button(text: str, kind: str, action: Callable[[], object]) -> ui.element:
    button: ui.element = html.button(text).classes(f"btn {kind}")
    return button.on("click", action, [])
