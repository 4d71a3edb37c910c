"""Lists of `key=value` options."""

import re

_MARKS = re.compile(r"\\.|[{}$,]", re.DOTALL)


def split_list(text: str) -> list[str]:
    """The items between the commas that stand outside braces and formulas."""
    items, start, depth, in_formula = [], 0, 0, False
    for mark in _MARKS.finditer(text):
        depth += (mark[0] == "{") - (mark[0] == "}")
        in_formula ^= mark[0] == "$"
        if mark[0] == "," and depth == 0 and not in_formula:
            items.append(text[start : mark.start()].strip())
            start = mark.end()
    return list(filter(None, [*items, text[start:].strip()]))


def key_values(text: str) -> dict[str, str]:
    pairs = (item.partition("=") for item in split_list(text))
    return {key.strip(): _unbraced(value.strip()) for key, _, value in pairs}


def _unbraced(value: str) -> str:
    braced = value[:1] == "{" and value[-1] == "}" and value.find("}") > value.find("{", 1)
    return value[1:-1] if braced else value
