// Following `notes2cards preview`, which answers a request when it has something new.

const RETRY_MS = 500;
const NEWS_MS = 8000;
let newsTimer;

async function follow() {
  let version = "";
  let request;
  // A browser allows few connections to one server, so a tab that is not seen gives up its own.
  document.addEventListener("visibilitychange", () => request.abort());
  for (;;) {
    request = new AbortController();
    const { signal } = request;
    if (document.hidden) {
      await new Promise(resume => (signal.onabort = resume));
      continue;
    }
    let run;
    try {
      const response = await fetch(`cards.json?seen=${version}`, { signal });
      run = await response.json();
      version = response.headers.get("ETag").replaceAll('"', "");
    } catch {
      if (signal.aborted) continue;
      version = "";
      showConnection("pv-stopped", "Stopped: no longer following your saves");
      await new Promise(resume => setTimeout(resume, RETRY_MS));
      continue;
    }
    if (run.reading) {
      showConnection("pv-busy", "Reading…");
    } else if (run.unchecked) {
      showConnection("pv-busy", "Checking…");
      keepingPlace(() => showRun(run.unchecked, true));
    } else {
      if (run.failure || run.problems.length) showConnection("pv-problem", "Live, with problems");
      else showConnection("pv-live", "Live");
      keepingPlace(() => showRun(run));
    }
  }
}

function showConnection(className, textContent) {
  const label = byId("connection");
  if (label.textContent !== textContent) Object.assign(label, { className, textContent });
}

function showRun({ failure, contents, problems }, unchecked) {
  const heading = element("strong", {}, "The notes could not be read. ");
  const outlook = box("pv-outlook", "This page will catch up at the next save.");
  byId("failure").replaceChildren(...(failure ? [heading, ...quoting(failure), outlook] : []));
  if (!contents) {
    if (!state.contents) byId("count").textContent = "";
    return;
  }
  showProblems(problems);
  const old = state.contents?.cards;
  const successors = successorsOf(old ?? [], contents.cards);
  state.turned = new Set([...state.turned].map(id => successors.get(id) ?? id));
  renameRows(successors);
  if (old && unchecked) keepFindings(contents, successors);
  setContents(linked(contents));
  drawNearRows();
  if (old) announce(old, contents.cards, successors);
}

/** Diagnostics that may have cost a card. The bar is sticky, so they are seen at any position. */
function showProblems(problems) {
  const signature = JSON.stringify(problems);
  const container = byId("problems");
  if (container.signature === signature) return;
  container.signature = signature;
  const lines = problems.map(problem =>
    box("", element("strong", {}, `${place(problem)}: `), quoting(problem.message)));
  const outlook = box("pv-outlook", "Cards may be missing because of this.");
  container.replaceChildren(...(lines.length ? [...lines, outlook] : []));
}

/** The last findings stand until the checker has spoken again, so that nothing flickers. */
function keepFindings(contents, successors) {
  const renamed = id => successors.get(id) ?? id;
  const { cards, findings, diagnostics } = state.contents;
  const flagged = new Map(cards.filter(card => card.flagged).map(card => [renamed(card.id), card]));
  for (const card of contents.cards.filter(({ id }) => flagged.has(id))) {
    const { tags, fields } = flagged.get(card.id);
    Object.assign(card, { flagged: true, tags }).fields.Warning = fields.Warning;
  }
  contents.findings = findings.map(finding => ({ ...finding, cards: finding.cards.map(renamed) }));
  contents.diagnostics = diagnostics;
}

/**
 * Until a build has put a card in the ledger, an edit may change its id. The card that went and
 * the card that came are then taken for one if they follow the same card in the same file.
 */
function successorsOf(before, after) {
  const strangers = (cards, others) => {
    const known = new Set(others.map(card => card.id));
    const found = new Map();
    let previous = "";
    let distance = 0;
    cards.forEach((card, at) => {
      if (card.path !== cards[at - 1]?.path) [previous, distance] = [card.path, 0];
      if (known.has(card.id)) [previous, distance] = [card.id, 0];
      else found.set(`${previous} ${distance++}`, card.id);
    });
    return found;
  };
  const came = strangers(after, before);
  const went = [...strangers(before, after)].filter(([spot]) => came.has(spot));
  return new Map(went.map(([spot, id]) => [id, came.get(spot)]));
}

/** Says what a save did, and offers the way to the first card that it touched. */
function announce(before, after, successors) {
  const old = new Map(before.map(card => [successors.get(card.id) ?? card.id, card.fields]));
  const touched = after.filter(({ id, fields }) =>
    ["Front", "Back"].some(name => fields[name] !== old.get(id)?.[name]));
  const added = touched.filter(card => !old.has(card.id)).length;
  const removed = old.size + added - after.length;
  const counts = { changed: touched.length - added, added, removed };
  const news = Object.entries(counts).filter(([, count]) => count);
  if (!news.length) {
    // A renamed file or label changes ids alone, and "Show" must not lead to an old one.
    if (successors.size) byId("news").replaceChildren();
    return;
  }
  byId("news").replaceChildren(news.map(([verb, n]) => `${counted(n, "card")} ${verb}`).join(", "));
  if (touched.length) byId("news").append(button("pv-link", "Show", () => goTo(touched[0].id)));
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => byId("news").replaceChildren(), NEWS_MS);
}
