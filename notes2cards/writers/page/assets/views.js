// How each kind of item looks.

const place = item => `${item.path}:${item.line}`;
const span = (className, ...children) => element("span", { className }, ...children);
const MOST_MARKED_LINES = 3;

function heading(name, detail, item) {
  const [, folder, file] = place(item).match(/^(.*\/)?(.*)$/s);
  return box("pv-heading",
    element("strong", { className: "pv-name" }, name),
    detail && span("pv-detail", detail),
    span("pv-place", folder && span("pv-folder", folder), file));
}

function sourceLines(excerpt, notice) {
  const marks = notice.severity !== "note" ||
    (!notice.skipped && excerpt.lines.length <= MOST_MARKED_LINES);
  const lines = excerpt.lines.map(([number, before, inside, after]) =>
    box("pv-line",
      span("pv-number", String(number)),
      element("code", {}, before, inside && marks ? element("mark", {}, inside) : inside, after)));
  const elsewhere = excerpt.path === notice.path ? "" : ` (${excerpt.path})`;
  const caption = (excerpt.label + elsewhere).trim();
  return [caption && box("pv-caption", quoting(caption)), lines.length && box("pv-source", lines)];
}

function noticeView(notice, ...ending) {
  const { severity, rule } = notice;
  return box(`pv-notice pv-${severity}`,
    severity === "note" ? heading(rule, "", notice) : heading(severity, rule, notice),
    box("pv-message", quoting(notice.message)),
    notice.excerpts.flatMap(excerpt => sourceLines(excerpt, notice)),
    notice.suggestion &&
      box("pv-help", element("strong", {}, "Help: "), quoting(notice.suggestion)),
    ...ending);
}

function findingView(finding) {
  const cards = finding.flags.map((card, at, all) => {
    const text = all.length > 1 ? `Show card ${at + 1}` : "Show its card";
    return button("pv-link", text, () => goTo(card.id));
  });
  return noticeView(finding, box("pv-links", cards.length ? cards : "Flags no card in the deck."));
}

function cardView(card) {
  const flipped = isFlipped(card.id);
  const html = side(flipped ? data.back : data.front, card.fields);
  const face = box("card card1", cardContent(html, state.contents.media));
  const flipper = button("pv-flip", flipped ? "Hide answer" : "Show answer", () => flip(card.id));
  const paper = box(`pv-paper${card.flagged ? " pv-flagged" : ""}`, box("pv-face", face), flipper);
  paper.onclick = event => {
    const busy = event.target.closest("a, button, details") || !getSelection().isCollapsed;
    if (!busy) flip(card.id);
  };
  const findings = card.findings.map(finding => noticeView(finding));
  return box("pv-pair", paper, box("pv-side", aboutCard(card), findings));
}

const shortTag = tag => tag.replace(/^notes2cards::(\w+::)?/, "");

function aboutCard(card) {
  const tags = card.tags.map(title =>
    element("span", { className: "pv-tag", title }, shortTag(title).replaceAll("::", " › ")));
  return box("pv-about",
    heading(card.kind, card.label, card),
    box("pv-deck", card.deck.replaceAll("::", " › ")),
    box("pv-tags", tags));
}

function noticeWords(notice) {
  const lines = notice.excerpts.flatMap(({ lines }) => lines.map(line => line.slice(1).join("")));
  return [notice.severity, notice.rule, notice.message, place(notice), ...lines].join(" ");
}

function cardWords(card) {
  const text = extractText(Object.values(card.fields).join(" "));
  return [text, card.kind, card.label, place(card), ...card.tags.map(shortTag)].join(" ");
}

const VIEWS = {
  cards: {
    noun: "card",
    none: "No cards yet. They come from flashcard and theorem environments in .tex files, and " +
      "from callouts in .md files.",
    draw: cardView,
    words: cardWords,
  },
  findings: { noun: "finding", none: "No findings.", draw: findingView, words: noticeWords },
  skipped: {
    noun: "skipped item",
    none: "Nothing was skipped.",
    draw: notice => noticeView({ ...notice, skipped: true }),
    words: noticeWords,
  },
  diagnostics: {
    noun: "diagnostic",
    none: "Every note was read without trouble.",
    draw: noticeView,
    words: noticeWords,
  },
};
