"""The numbers and units of the siunitx package, in plain TeX."""

import re
from collections.abc import Callable

from notes2cards.tex.macros import Call, Macro, TexMacro, parameters_of
from notes2cards.tex.scan import TOKEN, argument_at


def _table(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return {"\\" + name: symbol for name, symbol in zip(words[::2], words[1::2], strict=True)}


_PREFIXES = _table(
    """
    yocto y zepto z atto a femto f pico p nano n micro μ milli m centi c deci d deca da deka da
    hecto h kilo k mega M giga G tera T peta P exa E zetta Z yotta Y kibi Ki mebi Mi gibi Gi tebi Ti
    """
)
_UNITS = _table(
    r"""
    metre m meter m second s gram g kilogram kg ampere A kelvin K mole mol candela cd becquerel Bq
    coulomb C farad F gray Gy hertz Hz henry H joule J katal kat lumen lm lux lx newton N
    ohm \Omega pascal Pa radian rad siemens S sievert Sv steradian sr tesla T volt V watt W
    weber Wb degreeCelsius {}^{\circ}C celsius {}^{\circ}C degree {}^{\circ} arcminute {}'
    arcsecond {}'' day d hour h minute min hectare ha litre L liter L tonne t electronvolt eV
    dalton Da astronomicalunit au atomicmassunit u bar bar barn b bel B decibel dB neper Np knot kn
    angstrom Å mmHg mmHg percent \% bit bit byte B year yr parsec pc lightyear ly clight c
    atmosphere atm calorie cal molar M um μm us μs ug μg uA μA uV μV uF μF ul μL uL μL umol μmol
    kohm k\Omega Mohm M\Omega
    """
)
_ABBREVIATION = re.compile(r"\\([fpnmcdkMGT]?(?:[msgAKVWJNFHCLl]|Hz|Pa|eV|mol|Wh)|dB)")
_POWERS_BEFORE = {r"\square": "2", r"\cubic": "3"}
_POWERS_AFTER = {r"\squared": "2", r"\cubed": "3"}
_EXPONENT = re.compile(r"(?<![A-Za-z\\])([\d.)]?)\s*[eEdD]\s*\+?(-?\d+)")
_NUMERIC = re.compile(r"\s*(?:[-+<>.,\d]|e-?\d|\\(?:pm|approx|sim|cloze|pi)\b)")


def number(text: str) -> str:
    text = re.sub(r"(?<=\d),(?=\d)", ".", text.strip()).replace("+-", r"\pm ")
    text = re.sub(r"(?<=\d)\s*x\s*(?=\d)", r"\\times ", text)
    return _EXPONENT.sub(lambda m: (m[1] and m[1] + r"\times") + f"10^{{{m[2]}}}", text)


def unit(text: str) -> str:
    factors: list[list[str]] = []  # A symbol, the sign of its power, and the power.
    prefix = sign = power = ""
    position = 0
    while token := TOKEN.match(text, position):
        word, position = token[0], token.end()
        abbreviation = _ABBREVIATION.fullmatch(word)
        if word in (r"\tothe", r"\raiseto", r"\of") and (given := argument_at(text, position)):
            value, position = given.of(text), given.after
            if word == r"\raiseto" or not factors:
                power = value
            elif word == r"\tothe":
                factors[-1][2] = value
            else:
                factors[-1][0] += f"_{{{value}}}"
        elif word in _PREFIXES:
            prefix = _PREFIXES[word]
        elif word == r"\per":
            sign = "-"
        elif word in _POWERS_BEFORE:
            power = _POWERS_BEFORE[word]
        elif word in _POWERS_AFTER and factors:
            factors[-1][2] = _POWERS_AFTER[word]
        elif word in _UNITS or word[1:].isalpha():
            symbol = _UNITS.get(word) or (abbreviation[1] if abbreviation else word + " ")
            factors.append([prefix + symbol, sign, power])
            prefix = sign = power = ""
        elif not word.isspace():
            return _literal_unit(text)
    powers = [f"{s}^{{{sign}{n or 1}}}" if sign or n else s for s, sign, n in factors]
    return r"\mathrm{" + r"\,".join(powers) + "}"


def _literal_unit(text: str) -> str:
    symbols = {**_PREFIXES, **_UNITS, r"\per": "/", r"\squared": "^2", r"\cubed": "^3"}
    symbols |= {".": r"\,", "~": r"\,", r"\ohm": r"\Omega "}
    text = TOKEN.sub(lambda token: symbols.get(token[0], token[0]), text)
    return r"\mathrm{" + _ABBREVIATION.sub(_whole_abbreviation, text) + "}"


def _whole_abbreviation(match: re.Match[str]) -> str:
    return match[0] if match.string[match.end() : match.end() + 1].isalpha() else match[1]


def _quantity(value: str, units: str) -> str:
    units = unit(units)
    is_attached = units in (r"\mathrm{{}^{\circ}}", r"\mathrm{\%}")
    return number(value) + (units[len(r"\mathrm{") : -1] if is_attached else r"\," + units)


def _angle(text: str) -> str:
    parts = zip(text.split(";"), (r"^{\circ}", "'", "''"), strict=False)
    return "".join(number(value) + mark for value, mark in parts if value.strip())


def _command(specification: str, format_: Callable[..., str]) -> Macro:
    """A command whose options are left out and whose other arguments go to `format_`."""
    take = TexMacro("", parameters_of(specification))

    def macro(text: str, position: int) -> Call | None:
        call = take(text, position)
        if call is None:
            return None
        values = [
            argument if isinstance(argument, str) else argument.of(text)
            for argument, letter in zip(call.arguments, specification, strict=True)
            if letter == "m"
        ]
        return Call("#1", (format_(*values),), call.end)

    return macro


def quantity_if_numeric(text: str, position: int) -> Call | None:
    r"""`\qty{3}{m}`, as opposed to the brackets that the physics package calls `\qty`."""
    call = TexMacro("", parameters_of("o g g"))(text, position)
    if call is None:
        return None
    _, value, units = call.arguments
    if isinstance(value, str) or isinstance(units, str) or not _NUMERIC.match(text, value.start):
        return None
    return MACROS["SI"](text, position)


_TO = r"\text{ to }"
_RANGE = _command("ommm", lambda low, high, of: _quantity(low, of) + _TO + _quantity(high, of))
_LIST = _command("omm", lambda all_, of: r",\ ".join(_quantity(n, of) for n in all_.split(";")))
MACROS: dict[str, Macro] = {
    "num": _command("om", number),
    "si": _command("om", unit),
    "unit": _command("om", unit),
    "ang": _command("om", _angle),
    "SI": _command("omom", _quantity),
    "numrange": _command("omm", lambda low, high: number(low) + _TO + number(high)),
    "numlist": _command("om", lambda values: r",\ ".join(map(number, values.split(";")))),
    "SIrange": _RANGE,
    "qtyrange": _RANGE,
    "SIlist": _LIST,
    "qtylist": _LIST,
}
