"""Changes that keep a text's meaning must keep its verdicts."""

import re

import pytest

from tests.support.checking import ERROR_MARK, check_text, load_cases

CASES = load_cases()
MATH = re.compile(
    r"(\$\$.+?\$\$|(?<!\\)\$.+?(?<!\\)\$|\\\[.+?\\\]|\\\(.+?\\\)"
    r"|\\begin\{(?:align|equation|gather|multline)\*?\}.+?\\end\{(?:align|equation|gather|multline)\*?\})",
    re.DOTALL,
)
MATH_TOKEN = re.compile(
    r"(?<=[A-Z)])\^\{?c\b\}?"
    r"|\\(?:text|math|operator|begin|end|label|mbox|ce)\w*\*?\s*(?:\{[^{}]*\})+|\\[A-Za-z]+|[A-Za-z]+"
)
GREEK_RENAMING = {r"\alpha": r"\kappa", r"\beta": r"\xi", r"\gamma": r"\upsilon"}
LATIN_RENAMING = {"a": "u", "b": "v", "c": "w", "u": "a", "v": "b", "w": "c", "p": "q", "q": "p"}
VARIANT = re.compile(r"(?<![A-Za-z])[A-Z](?![A-Za-z])|(?<=\\mathbf\{)[a-z](?=\})")
PLAIN_PROSE = re.compile(r"[^\\%&#_*`<>\[\]{}~^|$-]*")


def map_parts(text, convert_prose, convert_math):
    parts = MATH.split(text)
    return "".join(
        (convert_math if index % 2 else convert_prose)(part) for index, part in enumerate(parts)
    )


def rename_symbols(text, name):
    """Symbols with a conventional meaning, such as `e`, `f`, `n` and theta, keep their names."""
    prose = " ".join(MATH.split(text)[::2])
    tokens = MATH_TOKEN.findall(" ".join(MATH.findall(text)))
    renaming = {old: new for old, new in GREEK_RENAMING.items() if new not in tokens}
    has_run = any(
        len(token) > 1 and token.isalpha() and not set(token).isdisjoint(LATIN_RENAMING)
        for token in tokens
    )
    # `v`, `V` and bold `v` are related by their shape, which renaming one of them would break.
    variants = {letter.lower() for letter in VARIANT.findall(text.replace(r"\omega", " W "))}
    has_variant = not variants.isdisjoint(LATIN_RENAMING.keys() & tokens)
    if not has_run and not has_variant and not re.search(r"\b[bcpquvw]\b", prose):
        renaming |= LATIN_RENAMING

    def rename_token(match):
        return renaming.get(match[0], match[0])

    return map_parts(text, str, lambda tex: MATH_TOKEN.sub(rename_token, tex)), name


def insert_neutral_words(text, name):
    """Add a sentence at the start, and words at the start of each sentence."""
    prefix = "Regarding the telescope, "

    def insert_words(prose):
        return re.sub(r"(?<=[a-z$]\. )(?=[A-Z][a-z])", prefix, prose)

    if not re.match(r"[A-Z$]", text):
        return text, name
    return "The microscope stands in the laboratory. " + map_parts(text, insert_words, str), name


def reflow_lines(text, name):
    if name.endswith(".md") or "%" in text.replace(r"\%", ""):
        return text, name
    return re.sub(r"(?<=[\w,.=+$]) (?=[\w$\\=+])", "\n", text), name


def convert_to_markdown(text, name):
    if name.endswith(".md") or not all(map(PLAIN_PROSE.fullmatch, MATH.split(text)[::2])):
        return text, name

    def convert_math(tex):
        if tex.startswith("$"):
            return tex
        if tex.startswith(r"\("):
            return f"${tex[2:-2].strip()}$"
        return "$$" + (tex[2:-2] if tex.startswith(r"\[") else tex) + "$$"

    return map_parts(text, str, convert_math), "note.md"


def summarize(case, text, name):
    case = case._replace(body=text, suffix=name.rpartition(".")[2])
    result = check_text(case.render(wrong=False), name)
    findings = [(finding.rule, finding.severity) for finding in result.findings]
    return findings, [claim.verdict for claim in result.claims]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
def test_verdicts_are_invariant(case):
    for text in dict.fromkeys(ERROR_MARK.sub(side, case.body) for side in (r"\1", r"\2")):
        expected = summarize(case, text, case.file_name)
        for transform in (rename_symbols, insert_neutral_words, reflow_lines, convert_to_markdown):
            variant = transform(text, case.file_name)
            if variant != (text, case.file_name):
                assert summarize(case, *variant) == expected, f"{transform.__name__}: {variant[0]}"
