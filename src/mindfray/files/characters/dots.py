"""Rewrite the many ways of drawing a rating as one: a name, and then a number or round dots."""

import re

from mindfray.files.spelling import FULL_DOTS

ROUND = "[●•⬤⚫∙◉○◦◯⚪〇]"
_TICK = r"(?:[●•⬤⚫∙◉○◦◯⚪〇■□◆◇★☆oxX]|\[[ xX*]?\]|\([ xX*]\))"
_BOXES = re.compile("[☐☑☒✓✔✗✘▢▣]")
_LEADER = re.compile(r"(?<=[^\W\d_]|[:)])(?: ?[-_·]{2,}+|(?>(?: [._·]){2,}))")
_PADDING = re.compile(rf"(?<=[{FULL_DOTS}])(?:(?>(?: ?[oO0]\b)+)|[oO0]++\b|[-_·.]{{2,}}+)")
_JOINED_TICK = re.compile(rf"(?<!\S){_TICK}-(?=[^\W\d])")
_FIRST_TICK = re.compile(rf"^[ |]*+{_TICK} (?=[^\W\d])")
_LATER_TICK = re.compile(rf"(?:(?<=  )|(?<=\t)|(?<={ROUND} )){_TICK} (?=[^\W\d])")
_SQUARE_TICK = re.compile(r"(?<!\S)[■□◆◇★☆] ?(?=[^\W\d])")
_SPACED_DOTS = re.compile(rf"{ROUND} {ROUND} {ROUND}")
_FEWEST_OUT_OF_FIVE = 3


def plain_dots(text: str, trait: str) -> str:
    """`trait` is a pattern for the name of any trait."""
    text = _LEADER.sub("  ", _BOXES.sub(" ", text))
    text = re.sub(rf"({trait})_(?=\d|{ROUND})", r"\1 ", text)
    text = _spelt_out(_unslashed(text, trait), trait)
    text = _lettered_dots(_without_scale(text, trait), trait)
    text = _PADDING.sub("", text)
    text = re.sub(rf"({trait}:? ++)[xX] (?={ROUND})", r"\1", text)  # A favoured Ability's tick.
    lines = "\n".join(map(_without_ticks, text.split("\n")))
    nothing = r"(?:[xX×]|[oO0]{3,10}|n/a)(?= *+(?:[^\W\d]|[,;|]|$))(?!\w)"
    return re.sub(rf"(?m)({trait}:?[ \t.|]++){nothing}", r"\1○", lines)


def _unslashed(text: str, trait: str) -> str:
    """`Str 2, Dex 3` for `Str/Dex: 2/3`."""

    def paired(found: re.Match[str]) -> str:
        names, ratings = found[1].split("/"), found[2].split("/")
        if len(names) != len(ratings):
            return found[0]
        pairs = zip(names, ratings, strict=True)
        return ", ".join(f"{name.strip()} {rating.strip()}" for name, rating in pairs)

    return re.sub(rf"({trait}(?: ?/ ?{trait}){{1,8}}):? ++(\d++(?>(?: ?/ ?\d++)+))", paired, text)


def _spelt_out(text: str, trait: str) -> str:
    """A trait and what is left of it, as in `Willpower: Perm 7, Temp 5` and `Willpower 5 of 7`."""
    text = re.sub(rf"({trait}:? ++\d++) (?:out )?of (?=\d)", r"\1/", text)
    rated = rf"[: ]++(\d++|{ROUND}++)"
    both = rf"({trait}):?(\s++)(?i:perm(?:anent)?){rated}([,;/\s]++)(?i:temp(?:orary)?){rated}"
    return re.sub(both, r"\2\1: \3\4Temporary \1: \5", text)


def _without_scale(text: str, trait: str) -> str:
    """On a sheet full of `3/5`, the second number is only the top of the scale."""
    fives = re.findall(rf"{trait}:? ++[0-4] ?/ ?5\b", text)
    if len(fives) < _FEWEST_OUT_OF_FIVE:
        return text
    return re.sub(rf"({trait}:? ++\d++) ?/ ?(?:5|10)\b", r"\1", text)


def _lettered_dots(text: str, trait: str) -> str:
    """A sheet with no round dots may type them, as `***`, `XXXoo` or `ooo`."""
    run = re.compile(
        rf"({trait}:?[ \t.|]++)([*xX@#oO]{{1,20}}+)(?![^\s,;|(]|[ \t]*+(?:\d|{ROUND}))"
    )
    runs = [found[2] for found in run.finditer(text)]
    if re.search(f"[{FULL_DOTS}]{{2}}", text) or len(set(runs)) < 2:
        return text
    for full in "*Xx@#Oo":
        if any(each.startswith(full) and len(each) > 1 for each in runs):
            return run.sub(lambda found: found[1] + ("●" * found[2].count(full) or "○"), text)  # noqa: B023
    return text


def _without_ticks(line: str) -> str:
    """Ticks before names mark favoured Abilities. A row that has them starts with one."""
    line = _JOINED_TICK.sub(" ", line)
    if not re.search(rf"[^\W\d][ \t:]*+{ROUND}", line):
        return line
    line = _SQUARE_TICK.sub(" ", line)
    if _FIRST_TICK.match(line) and not _SPACED_DOTS.search(line):
        line = _LATER_TICK.sub(" ", _FIRST_TICK.sub("", line))
    return re.sub(rf"(?<={ROUND}) ++[xX] (?=[^\W\d])", "  ", line)
