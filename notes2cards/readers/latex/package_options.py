"""The options of an author's own package or class, which may switch its theorems on or off."""

from notes2cards.readers.latex.options import split_list
from notes2cards.tex.macros import Call, arguments_at, names

OPTION_COMMANDS = names("DeclareOption ExecuteOptions ProcessOptions")


class PackageOptions:
    def __init__(self, given: str = "") -> None:
        self._given = split_list(given)
        self._code: dict[str, str] = {}

    def carry_out(self, command: str, text: str, position: int) -> Call | None:
        if command == "ProcessOptions":
            return self._run(self._given, position)
        is_default = command == "ExecuteOptions" or text.startswith("*", position)
        taken = arguments_at("s m" if is_default else "m m", text, position)
        if taken is None:
            return None
        (name, last), end = taken
        if command == "ExecuteOptions":
            return self._run(split_list(last), end)
        self._code[name] = last
        return Call("", (), end)

    def _run(self, options: list[str], end: int) -> Call:
        return Call("#1", (" ".join(self._code.get(option, "") for option in options),), end)
