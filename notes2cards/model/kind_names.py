"""What authors call each kind of statement, in the major European languages."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

# Lower case and without accents.
_NAMES = {
    "definition": "definition def defn defi dfn definizione definicion definicao definitie"
    " definicja definice definicio maaritelma определение означення ορισμος",
    "notation": "notation notazione notacion notacao notatie notacja bezeichnung schreibweise"
    " обозначение",
    "theorem": "theorem thm theo teo theoreme teorema teorem satz hauptsatz stelling twierdzenie"
    " veta sats saetning sætning setning tetel lause теорема θεωρημα",
    "lemma": "lemma lem lenma lemme lema lemat hilfssatz лемма лема λημμα",
    "proposition": "proposition prop prp proposizione proposicion proposicao propositie propozitie"
    " stwierdzenie tvrzeni allitas предложение προταση",
    "corollary": "corollary cor coro corol corollaire corollario corolario corolar korollar"
    " folgerung gevolg wniosek dusledek foljdsats kovetkezmeny следствие наслідок πορισμα",
    "claim": "claim clm behauptung affirmation assertion afirmacion afirmacao affermazione bewering"
    " утверждение твердження",
    "axiom": "axiom axm axiome assioma axioma aksjomat postulate postulat postulato postulado"
    " аксиома",
    "law": "law rule loi regle legge regola ley regla lei regra gesetz regel wet prawo закон",
    "principle": "principle principe principio prinzip zasada criterion critere criterio kriterium"
    " принцип",
    "property": "property propriete proprieta propiedad propriedade eigenschaft eigenschaften"
    " eigenschap properties wlasnosc своиство",
    "fact": "fact result fait resultat fatto risultato hecho resultado fakt",
    "formula": "formula formule formel identity eqn eqenv wzor формула",
    "conjecture": "conjecture conj cnj congettura conjetura conjectura vermutung vermoeden",
    "hypothesis": "hypothesis hyp hypothese ipotesi hipotesis hipotese hipoteza гипотеза",
    "assumption": "assumption asm annahme supposition supuesto aanname zalozenie",
    "algorithm": "algorithm algorithme algoritmo algorithmus algoritme algorytm method methode"
    " metodo алгоритм",
    "example": "example ex exm eg exmp exemple esempio ejemplo exemplo exemplu beispiel bsp"
    " voorbeeld przyklad priklad exempel eksempel pelda esimerkki counterexample gegenbeispiel"
    " controesempio пример приклад παραδειγμα",
    "exercise": "exercise exr exer problem exercice probleme esercizio problema ejercicio exercicio"
    " aufgabe ubung oefening opgave zadanie cwiczenie cviceni ovning задача упражнение ασκηση",
    "proof": "proof pf prf preuve demonstration demo dimostrazione dim demostracion demonstracao"
    " demonstratie prova prueba beweis bewijs dowod dukaz bevis bizonyitas todistus"
    " доказательство доведення αποδειξη",
    "solution": "solution sol soln answer reponse corrige soluzione svolgimento risposta solucion"
    " solucao losung antwort oplossing rozwiazanie reseni решение λυση",
    "remark": "remark rmk rem note observation remarque osservazione oss nota observacion"
    " observacao bemerkung anmerkung opmerking uwaga poznamka замечание",
}
_KINDS = {name: kind for kind, names in _NAMES.items() for name in names.split()}
_WORD = re.compile(r"[^\W\d_]+")


def fold(text: str) -> str:
    """Lower case and without accents, for comparing words."""
    decomposed = unicodedata.normalize("NFD", text.lower().replace("ł", "l"))
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


def kind_of_word(word: str) -> str | None:
    """The kind that one word names, in the singular or with a plural `s`."""
    word = fold(word)
    return _KINDS.get(word) or _KINDS.get(word.removesuffix("s"))


def correct_spelling(word: str, names: Iterable[str]) -> str | None:
    """Return the one of `names` that `word` misspells. A short name is too close to other words."""
    from difflib import get_close_matches

    candidates = sorted(name for name in names if len(name) > 5 and name[0] == word[:1])
    return next(iter(get_close_matches(word[:30], candidates, 1, 0.85)), None)


@cache
def kind_named(name: str) -> str | None:
    """The kind of a printed name such as "Théorème", "Worked example" or "thm*"."""
    return next(filter(None, map(kind_of_word, _WORD.findall(name))), None)
