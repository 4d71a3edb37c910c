"""A query finds mathematics and punctuation however either is typed."""

from playwright.sync_api import expect

from tests.preview.support import built_page, write

ANSWERS = {
    "Square": r"$x^{2} + y_{1}$",
    "Bare": r"$t^3+s$ and $z^{10}$",
    "Limit": r"$\lvert a - b \rvert \leq \varepsilon$",
    "Margin": r"$\epsilon \to \infty$",
    "Typed": "δ ≥ 0 and w⁴",
    "Space": r"$v \in \mathbb{R}^{n}$ with $v \neq 0$",
    "Half": r"$\dfrac{5}{7} \cdot \sqrt{q}$",
    "Slope": r"$f^{\prime}\left(u\right) = 0$",
    "Quoted": "An “open ball” by l’Hôpital and Gauß.",
    "Blank": r"$k^{\cloze{8}}$",
}
EXPECTED_TITLES = {
    "x^2": "Square",
    "x²": "Square",
    "x^2+y_1": "Square",
    "y₁": "Square",
    "$x^2$": "Square",
    "t^{3}": "Bare",
    '"t^3 + s"': "Bare",
    "z^10": "Bare",
    "ε": "Limit Margin",
    "ϵ": "Limit Margin",
    r"\epsilon": "Limit Margin",
    "varepsilon": "Limit",
    "≤": "Limit",
    "|a−b|": "Limit",
    "→∞": "Margin",
    r"\rightarrow": "Margin",
    r"\delta \ge": "Typed",
    "w^4": "Typed",
    "ℝ": "Space",
    "ℝⁿ": "Space",
    "R^n": "Space",
    "∈": "Space",
    "≠": "Space",
    "=": "Slope",
    r"\frac57": "Half",
    "·√q": "Half",
    "f’(u)": "Slope",
    "“open ball”": "Quoted",
    "„open ball“": "Quoted",
    "« ball by »": "",
    "“ball open”": "",
    "“by l'hopital”": "Quoted",
    "gauss": "Quoted",
    "k^8": "Blank",
    "x^3": "",
    "57": "",
    r"\undefinedcommand": "",
}


def test_queries(visit, tmp_path):
    note = "".join(f"> [!definition] {title}\n> {text}\n\n" for title, text in ANSWERS.items())
    write(tmp_path / "terms.md", note)
    tab = visit(built_page(tmp_path).as_uri(), viewport={"width": 1000, "height": 2400})
    expect(tab.rows.locator(".title")).to_have_count(len(ANSWERS))
    actual_titles = {}
    for query in EXPECTED_TITLES:
        tab.search(query)
        expect(tab.page.locator("article:empty")).to_have_count(0)
        actual_titles[query] = " ".join(tab.rows.locator(".title").all_text_contents())
    assert actual_titles == EXPECTED_TITLES
