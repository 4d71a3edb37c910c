const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " " };
const SUPERSCRIPTS = /[⁰¹²³⁴-⁹⁺⁻ⁱⁿᵀᵏᵗˣ]+/g;
const SUBSCRIPTS = /[₀-₎ₐ-ₜᵢⱼ]+/g;
const DOUBLE_STRUCK = /[ℂℍℕℙℚℝℤ𝔸-𝕐]/gu;
/** Commands that change only spacing, size or typeface, and the delimiters of a formula. */
const LAYOUT_COMMANDS = new RegExp(
  String.raw`\\(?:left|right|[bB]igg?[lr]?|q?quad|displaystyle|limits|operatorname|boldsymbol|` +
  String.raw`text(?:rm|it|bf)?|math(?:rm|it|bf|sf|cal|scr|frak|op))(?![a-zA-Z])|\\[,;:! ()[\]]|\$`,
  "g",
);
const WORD_CHARACTER = /[^\P{L}\p{Script=Greek}]|\d/u;
/** By TeX command. MathJax supplies the others as they are met. */
const commandSymbols = new Map([["\\sqrt", "√"], ["\\dfrac", "\\frac"], ["\\tfrac", "\\frac"]]);
/** By item: its `plain` text and, once a query has needed it, its `mathematical` text. */
const searchIndex = new WeakMap();

/** Drops case and accents, and unifies quotes and dashes. The stroke of ≠ is not an accent. */
function normalizeText(text) {
  return text.normalize("NFKD").replace(/(?<=\p{L})\p{M}+/gu, "").normalize("NFC").toLowerCase()
    .replace(/[‘’‚′]/g, "'").replace(/[“”„«»]/g, '"').replace(/[‐–—−]/g, "-")
    .replaceAll("ß", "ss").replaceAll("ς", "σ").replace(/\s+/g, " ");
}

/** The character that MathJax draws for `command`, or `command` if it is not a single symbol. */
function getCommandSymbol(command) {
  if (!commandSymbols.has(command)) {
    let symbol = "";
    try {
      const mathml = MathJax.tex2mml(command);
      if (!mathml.includes("<merror")) symbol = extractText(mathml).trim();
    } catch {
      // MathJax throws where a command needs an extension. Such a command is not a symbol.
    }
    commandSymbols.set(command, [...symbol].length === 1 ? symbol : command);
  }
  return commandSymbols.get(command);
}

/** One spelling for the ways to type a formula: `x^{2} \le \epsilon` equals `x²≤ε`. */
function normalizeMathematics(text) {
  const symbols = text
    .replace(/\\\\/g, " ")
    .replace(LAYOUT_COMMANDS, " ")
    .replace(/\\[a-zA-Z]+|\\\|/g, getCommandSymbol)
    .replace(DOUBLE_STRUCK, "\\mathbb$&")
    .replace(/\\mathbb\s+/g, "\\mathbb")
    .replace(SUPERSCRIPTS, "^$&")
    .replace(SUBSCRIPTS, "_$&")
    .replace(/\\?[{}]|&/g, "");
  return normalizeText(symbols)
    .replace(/[⋅∙]/g, "·").replaceAll("∣", "|").replaceAll("^'", "'")
    .replace(/(?<=(.?)) (?=(.?))/gu, (space, before, after) =>
      WORD_CHARACTER.test(before) && WORD_CHARACTER.test(after) ? space : "");
}

/** The words and the TeX in a field. A parser would be too slow for thousands of cards. */
function extractText(html) {
  return html
    .replace(/<\/?(?:em|strong|span|mark|[biu])\b[^>]*>|\\class\{cloze\}/g, "")
    .replaceAll("<sup>", "^").replaceAll("<sub>", "_")
    .replace(/<[^>]*>/g, " ")
    .replace(/&(?:#(x?[\da-f]+)|(\w+));/gi, (whole, number, name) =>
      number ? String.fromCodePoint(Number("0" + number)) : ENTITIES[name] ?? whole);
}

function parseQuery(query) {
  const terms = [...query.matchAll(/["“”„«»]([^"“”„«»]+)["“”«»]?|[^\s"“”„«»]+/g)];
  return terms.map(match => (match[1] ?? match[0]).trim()).map(term => ({
    // NFKD turns ℝ into R and x² into x2, which would match unrelated text.
    plain: [DOUBLE_STRUCK, SUPERSCRIPTS, SUBSCRIPTS].some(set => term.match(set))
      ? null : normalizeText(term),
    // Without braces `\frac{1}{2}` contains 12, so a plain word or number is not a formula.
    mathematical: /^[a-z\d ]*$/i.test(term) ? "" : normalizeMathematics(term),
  }));
}

/** A predicate for items that contain every word of `query`, or "phrase in quotes". */
function createMatcher(query, getText) {
  const terms = parseQuery(query);
  return item => terms.every(({ plain, mathematical }) => {
    if (!searchIndex.has(item)) searchIndex.set(item, { plain: normalizeText(getText(item)) });
    const entry = searchIndex.get(item);
    if (plain !== null && entry.plain.includes(plain)) return true;
    if (!mathematical) return false;
    return (entry.mathematical ??= normalizeMathematics(getText(item))).includes(mathematical);
  });
}
