"""The proof trees of the bussproofs package, as fractions."""

from typing import TYPE_CHECKING

from notes2cards.tex.setting.stream import Stream
from notes2cards.tex.setting.text import set_text
from notes2cards.tex.substitutes import INFERENCES, PROOF_LABELS

if TYPE_CHECKING:
    from notes2cards.tex.setting.maths import Setter

_MOST_STEPS = 200


def set_proof_tree(setter: "Setter", stream: Stream) -> str:
    trees: list[str] = []
    labels = {"left": "", "right": ""}
    for _ in range(_MOST_STEPS):
        while (token := stream.next()) and token not in INFERENCES and token not in PROOF_LABELS:
            pass
        if not token:
            break
        text = set_text(setter, stream.argument())
        if token in PROOF_LABELS:
            labels[PROOF_LABELS[token]] = rf"\,{{\scriptstyle{text}}}\,"
        elif count := INFERENCES[token]:
            premises = r"\qquad ".join(trees[-count:])
            trees[-count:] = [rf"{labels['left']}\dfrac{{{premises}}}{{{text}}}{labels['right']}"]
            labels = dict.fromkeys(labels, "")
        else:
            trees.append(text)
    return r"\qquad ".join(trees)
