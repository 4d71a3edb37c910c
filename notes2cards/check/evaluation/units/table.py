"""Units. Each is defined in terms of earlier ones."""

from fractions import Fraction

BASE = ("m", "g", "s", "A", "K", "mol", "bit")


def _parse_table(table: str) -> dict[str, str]:
    """Each row has some spellings, `=`, and a meaning. `|` separates alternative meanings."""
    rows = [row.split("=") for line in table.strip().split("\n") for row in line.split(";")]
    return {name: meaning.strip() for names, meaning in rows for name in names.split()}


PREFIXED = _parse_table("""
    Hz = 1 s^-1 | 6.283185 s^-1; Bq = 1 s^-1
    N = 1 kg m s^-2; Pa = 1 N m^-2; J = 1 N m; W = 1 J s^-1; C = 1 A s
    V = 1 J C^-1; Ω = 1 V A^-1; F = 1 C V^-1; Wb = 1 V s; T = 1 Wb m^-2; H = 1 Wb A^-1
    L l = 1 dm^3; eV = 1.602176634e-19 J; Wh = 3600 J; Ah = 3600 C; bar = 1e5 Pa
    cal = 4.184 J; M = 1 mol L^-1; B = 8 bit; bps = 1 bit s^-1; rad = 1 | 0.159155
""")
"""The units that, like the base units, take a prefix."""
PLAIN = _parse_table("""
    min = 60 s; h hr hrs = 3600 s; sec = 1 s; yr = 1 year; mph = 1 mi h^-1; kph kmh = 1 km h^-1
    in = 2.54 cm; ft = 12 in; yd = 3 ft; mi = 5280 ft; Å = 1e-10 m; ha = 1e4 m^2; cc = 1 cm^3
    lb lbs = 0.45359237 kg; oz = 1/16 lb | 31.1035 g | 29.57 mL; t = 1000 kg | 2000 lb | 2240 lb
    atm = 101325 Pa; mmHg Torr = 1/760 atm
""")
WORDS = _parse_table("""
    metre meter mètre metro metri = 1 m; gram gramme gramm = 1 g; litre liter = 1 L
    second sec sekunde seconde = 1 s; minute min minuten minuti = 1 min
    hour stunde stunden heure ore = 1 h; day tag tage jour giorni = 24 h; week = 7 day
    year = 365.0 day | 365.25 day | 52.0 week | 360.0 day
    month = 1/12 year | 30 day | 4 week
    inch inche = 1 in; foot feet = 1 ft; yard = 1 yd; mile = 1 mi; tonne = 1000 kg; hectare = 1 ha
    newton = 1 N; joule = 1 J; watt = 1 W; volt = 1 V; amp ampere = 1 A; ohm = 1 Ω
    pascal = 1 Pa; hertz = 1 Hz; kelvin = 1 K; mole = 1 mol; coulomb = 1 C; byte = 1 B; bit = 1 bit
""")
"""Spelt out in lower case, and perhaps with a plural s."""

_POWERS = {
    "f femto": -15, "p pico": -12, "n nano": -9, "μ µ u micro": -6, "m milli": -3, "c centi": -2,
    "d deci": -1, "h hecto": 2, "k kilo": 3, "M mega": 6, "G giga": 9, "T tera": 12,
}  # fmt: skip
PREFIXES = {
    **{name: Fraction(10) ** n for names, n in _POWERS.items() for name in names.split()},
    **{name: Fraction(1024**n) for n, name in enumerate(("Ki", "Mi", "Gi"), 1)},
}
