"""The limits that Discord documents. Each check gives what is wrong, if anything is."""

import re

ACKNOWLEDGE_SECONDS = 3
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15  # Members, presences and message content.
_NAME = re.compile(r"[-_a-z0-9]{1,32}")


def length(text):
    return len(text.encode("utf-16-le")) // 2


def between(least, most, what, things):
    count = length(things) if isinstance(things, str) else len(things)
    if not least <= count <= most:
        yield f"{what} has {count}, and must have from {least} to {most}"


def of_a_message(body, *, may_be_empty):
    yield from between(0 if may_be_empty else 1, 2_000, "content", body.get("content") or "")
    yield from between(0, 25, "nonce", str(body.get("nonce", "")))
    yield from between(0, 100, "users", body.get("allowed_mentions", {}).get("users", []))
    rows = body.get("components") or []
    yield from between(0, 5, "components", rows)
    for row in rows:
        yield from between(1, 5, "a row", row["components"])
    buttons = [button for row in rows for button in row["components"]]
    for button in buttons:
        yield from between(1, 80, "a label", button["label"])
        yield from between(1, 100, "a custom_id", button["custom_id"])
    if len({button["custom_id"] for button in buttons}) < len(buttons):
        yield "two buttons share a custom_id"


def of_choices(choices):
    yield from between(0, 25, "choices", choices)
    for choice in choices:
        yield from between(1, 100, "a choice's name", choice["name"])
        yield from between(1, 100, "a choice's value", choice["value"])


def of_a_form(form):
    yield from between(1, 45, "a form's title", form["title"])
    yield from between(1, 100, "a form's custom_id", form["custom_id"])
    yield from between(1, 5, "a form", form["components"])
    for label in form["components"]:
        yield from between(1, 45, "a field's label", label["label"])
        if (label["component"].get("max_length") or 0) > 4_000:
            yield "a field holds more than 4,000"


def of_a_command(command):
    if not _NAME.fullmatch(command["name"]):
        yield f"{command['name']} is no name for a command or an option"
    yield from between(1, 100, f"the description of {command['name']}", command["description"])
    options = command.get("options", [])
    yield from between(0, 25, "options", options)
    yield from of_choices(command.get("choices", []))
    required = [bool(option.get("required")) for option in options]
    if required != sorted(required, reverse=True):
        yield "a required option follows an optional one"
    for option in options:
        yield from of_a_command(option)


def notified(body):
    """Whom a message pings. Without allowed_mentions, that is all whom it mentions."""
    allowed = body.get("allowed_mentions", {"parse": ["users", "roles", "everyone"]})
    content, kinds = body.get("content") or "", allowed.get("parse", [])
    named = [str(user) for user in allowed.get("users", [])]
    users = [
        int(id) for id in re.findall(r"<@!?(\d+)>", content) if "users" in kinds or id in named
    ]
    roles = re.findall(r"<@&\d+>", content) if "roles" in kinds else []
    everyone = re.findall("@everyone|@here", content) if "everyone" in kinds else []
    return [*users, *roles, *everyone]
