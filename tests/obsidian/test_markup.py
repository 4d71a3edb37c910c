# ruff: noqa: E501
import pytest

from notes2cards.model.nodes import Diagram, Math
from notes2cards.model.tree import walk
from tests.support.outline import outline, outline_of, read_markdown

MATHS = {
    "$f^* g^*$ and $g'(t)$": "⟨$f^* g^*⟩ and ⟨$g'(t)⟩",
    "$a<b$ and $c>d$": "⟨$a<b⟩ and ⟨$c>d⟩",
    "$a_1$_b_$c_2$": "⟨$a_1⟩_b_⟨$c_2⟩",
    "$[[a]]$ $a \\% b$": "⟨$[[a]]⟩ ⟨$a \\% b⟩",
    "so $$x$$ holds": "so ⟨$$x⟩ holds",
    "> $$\n> z^3\n> $$": "quote(⟨$$z^3⟩)",
    "> $$a\n> > b$$": "quote(⟨$$a > b⟩)",
    "$$a\n> b\n- c$$": "⟨$$a > b - c⟩",
    "$$\na % why\n+b\n$$": "⟨$$a +b⟩",
    "$a$$b$": "⟨$a⟩⟨$b⟩",
    "$\\text{if $x$ is}$": "⟨$\\text{if $x$ is}⟩",
    "$ x^2 $": "⟨$x^2⟩",
    "\\(x_1\\) \\[1\\]": "⟨$x_1⟩ [1]",
    "\\begin{align}\na&=b\n\\end{align}": "⟨$$\\begin{align} a&=b \\end{align}⟩",
    "```math\nx\n```": "⟨$$x⟩",
    "Pay \\$3 or \\$4": "Pay $3 or $4",
    "Pay $3 or $4, or $5-$10": "Pay $3 or $4, or $5-$10",
    "Pay 6$ and 7$": "Pay 6$ and 7$",
    "At $5 each ($n$ items)": "At $5 each (⟨$n⟩ items)",
    "`$a` and `b$`": "code($a) and code(b$)",
    "    echo $PATH": "code(echo $PATH)",
    "    $x$ is indented": "⟨$x⟩ is indented",
    "${{c1::e^{x^{2}}::hint}}$": "card(⟨$\\cloze[1]{e^{x^{2}}}⟩)",
}

TEXT = {
    "*a* **b** ***c*** ~~d~~ ==e==": "emphasis(a) strong(b) emphasis(strong(c)) strike(d) highlight(e)",
    "**loose ** and **$x$**s": "strong(loose ) and strong(⟨$x⟩)s",
    "2 * 3 == 6 and a_b_c == d": "2 * 3 == 6 and a_b_c == d",
    "\\![[A]]": "\\link(A)",
    "Laws: {{c1::\n- a\n- b\n}}\n\nRest": "card(Laws: ¶ blank1(itemlist(item(a) ¶ item(b)))) ¶ Rest",
    "a\nb &amp; \\*c\\*": "a⏎b & *c*",
    "[[Ring|rings]], [[maths/Field#Examples]], [[Group#^ab]]": "link(rings), link(Field > Examples), link(Group)",
    "[[Lp|$L^p$ spaces]]": "link(⟨$L^p⟩ spaces)",
    "[a](https://x.org/_b_) [c](javascript:d) [e](F.md)": "link(a→https://x.org/_b_) link(c) link(e)",
    "see [it][r]\n\n[r]: https://x.org": "see link(it→https://x.org)",
    "a[^1] b^[c $d$]\n\n[^1]: e[^1]": "afootnote(e) bfootnote(c ⟨$d⟩)",
    "a %%b\n\nc%% d <!-- ==e== --> f": "a  d  f",
    "`=this.file.name` a <% tp.file.cursor() %>": "a",
    "```dataview\nlist\n```": "",
    "Title\n---\n$x$\n---": "heading(Title) ¶ ⟨$x⟩ ¶ divider()",
    "Let\n2. a\n\t- [x] b\n3.\n": "Let ¶ itemlist(item(a ¶ itemlist(item(b))))",
    "- a\nb\nThen c": "itemlist(item(a⏎b)) ¶ Then c",
    "x\n$|a|$ | [[A\\|b]]\n:-|-:\n1 \\| 2 | `|`": "x ¶ table(row(cell(⟨$|a|⟩) ¶ cell(link(b))) ¶ row(cell(1 | 2) ¶ cell(code(|))))",
}  # fmt: skip

HTML = {
    "<u>a $x$</u><sub>b</sub><br>c": "underline(a ⟨$x⟩)subscript(b)⏎c",
    '<span style="color:red" onclick="steal()">a</span>': "a",
    "a<script>\nsteal()\n\n</script><style>p{}</style><iframe src=x></iframe>b": "ab",
    '<a href="javascript:steal()">a</a> <a href="https://x.org">b</a>': "link(a) link(b→https://x.org)",
    "<img src=x.png onerror=steal() width=40>": "image(None 40px)",
    "List<T>, the ideal <p>, and a<b and c>d": "List<T>, the ideal <p>, and a<b and c>d",
    "<div>a</div><div>b</div>": "a⏎b",
    "<table>\n<tr><th>$x$</th><td>1</td></tr>\n</table>": "table(row(cell(⟨$x⟩) ¶ cell(1)))",
}  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), (MATHS | TEXT | HTML).items())
def test_markup(text, expected):
    assert outline_of(text) == expected


def test_a_formula_maps_back_over_quote_marks_and_indentation():
    text = "- > [!example]\n  > $$\n  > 6 \\times 9\n  >   = 56\n  > $$"
    (formula,) = [node for node in walk(read_markdown(text).children) if isinstance(node, Math)]
    at = formula.tex.text.index("56")
    span = formula.tex.span(at, at + 2)
    assert (span.start, span.end) == (text.index("56"), text.index("56") + 2)
    assert (formula.span.start, formula.span.end) == (text.index("$$"), len(text))


def test_a_forgotten_closer_does_not_swallow_the_next_card():
    document = read_markdown("> [!def] A\n> $$x\n\n> [!def] B\n> $$y$$")
    assert outline(document.children) == "definition[A]($$x) ¶ definition[B](⟨$$y⟩)"
    assert [(note.code, note.span.start) for note in document.diagnostics] == [("unclosed", 13)]


@pytest.mark.parametrize("opener", ["%%", "<!--"])
def test_what_hides_the_rest_of_a_note_is_reported(opener):
    document = read_markdown(f"{opener}\n> [!def] A\n> a")
    assert "definition" not in outline(document.children)
    assert [(note.code, note.loses_cards) for note in document.diagnostics] == [("unclosed", True)]


def test_a_tikz_fence_is_a_diagram():
    text = "> ```tikz\n> \\usepackage{tikz-cd}\n>\\begin{document}\n> $A$\n> \\end{document}\n> ```"
    (diagram,) = [node for node in walk(read_markdown(text).children) if isinstance(node, Diagram)]
    assert (diagram.language, diagram.preamble) == ("tikz", "\\usepackage{tikz-cd}")
    assert diagram.code == "$A$"


def test_a_merge_conflict_is_read_on_one_side():
    text = "> [!def] A\n<<<<<<< HEAD\n> $$a\n=======\n> $$b\n>>>>>>> 1f2e\n> +c$$"
    document = read_markdown(text)
    assert outline(document.children) == "definition[A](⟨$$a +c⟩)"
    assert [note.code for note in document.diagnostics] == ["conflict"]
