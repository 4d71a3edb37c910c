// What is shown, and the controls that change it.

const state = {
  contents: null,
  /** The label of each deck, by its full name. */
  decks: new Map(),
  view: "cards",
  search: "",
  deck: "",
  flagged: false,
  answers: false,
  /** The cards that show the other side than `answers` says. */
  turned: new Set(),
};

const isFlipped = id => state.answers !== state.turned.has(id);

function flip(id) {
  if (!state.turned.delete(id)) state.turned.add(id);
  const row = rows.get(id);
  if (!row.contains(document.activeElement)) row.focus({ preventScroll: true });
  drawRows([row]);
  scheduleHistorySave();
  // A long answer that is put away would leave its question above the screen.
  if (row.getBoundingClientRect().top < screenTop() && !isFlipped(id)) reveal(row, "start");
}

/** Gives each item a key, and ties findings and cards to each other. */
function linked(contents) {
  const cards = new Map(contents.cards.map(card => [card.id, card]));
  for (const card of contents.cards) Object.assign(card, { key: card.id, findings: [] });
  for (const view of ["findings", "skipped", "diagnostics"]) {
    contents[view].forEach((item, at) => (item.key = `${view} ${at}`));
  }
  for (const finding of contents.findings) {
    finding.flags = finding.cards.filter(id => cards.has(id)).map(id => ({ id }));
    for (const { id } of finding.flags) cards.get(id).findings.push(finding);
  }
  return contents;
}

function setContents(contents) {
  state.contents = contents;
  document.title = `${contents.name} – cards`;
  byId("name").textContent = contents.name;
  state.decks = listDecks(contents.cards);
  // A save may empty the list, and the next one refill it.
  const position = getPosition();
  render();
  if (pendingPosition || !rows.size) restorePosition(position);
}

/** Each deck and each deck above it. A single top deck is the same as all decks. */
function listDecks(cards) {
  const paths = [...new Set(cards.map(card => card.deck))].map(deck => deck.split("::"));
  const skip = new Set(paths.map(path => path[0])).size === 1 ? 1 : 0;
  const all = paths.flatMap(path =>
    path.map((_, at) => path.slice(0, at + 1).join("::")).slice(skip));
  const order = new Intl.Collator(undefined, { numeric: true });
  const sortable = deck => deck.replaceAll("::", "\t");
  const decks = [...new Set(all)].sort((a, b) => order.compare(sortable(a), sortable(b)));
  return new Map(decks.map(deck => [deck, deck.split("::").slice(skip).join(" › ")]));
}

/** The selected deck stays an option while it has no cards, as after a save with a typo. */
function showDeckOptions() {
  const labels = new Map([["", "All decks"], ...state.decks]);
  if (!labels.has(state.deck)) labels.set(state.deck, state.deck.split("::").at(-1));
  const select = byId("deck");
  const shownLabels = [...select.options].map(option => [option.value, option.textContent]);
  // Replacing the options would close the menu.
  if (JSON.stringify(shownLabels) !== JSON.stringify([...labels])) {
    select.replaceChildren(...[...labels].map(([deck, label]) => new Option(label, deck)));
  }
  select.value = state.deck;
  select.hidden = labels.size < 2;
}

function passesFilters(card) {
  const inDeck = !state.deck || `${card.deck}::`.startsWith(`${state.deck}::`);
  return inDeck && (card.flagged || !state.flagged);
}

function render() {
  if (!state.contents) return;
  const view = VIEWS[state.view];
  const all = state.contents[state.view];
  const candidates = state.view === "cards" ? all.filter(passesFilters) : all;
  const items = candidates.filter(createMatcher(state.search, view.words));
  showControls();
  showItems(items, view.draw);
  const share = items.length < all.length ? `${items.length.toLocaleString("en")} of ` : "";
  const count = all.length ? share + counted(all.length, view.noun) : view.none;
  if (byId("count").textContent !== count) byId("count").textContent = count;
  byId("clear").hidden = !share;
}

function showControls() {
  document.body.dataset.view = state.view;
  for (const tab of byId("views").children) {
    const { view } = tab.dataset;
    const count = state.contents[view].length;
    tab.lastChild.textContent = count.toLocaleString("en");
    tab.setAttribute("aria-current", view === state.view);
    tab.toggleAttribute("data-some", count > 0);
    const isOptional = view === "diagnostics" || (view === "skipped" && Boolean(data.contents));
    tab.hidden = isOptional && !count && view !== state.view;
  }
  if (byId("search").value !== state.search) byId("search").value = state.search;
  showDeckOptions();
  for (const name of ["flagged", "answers"]) byId(name).setAttribute("aria-pressed", state[name]);
}

function change(changes) {
  Object.assign(state, changes);
  pendingPosition = null;
  render();
  scrollTo(0, Math.min(scrollY, byId("bar").previousElementSibling.offsetHeight));
  drawNearRows();
  saveHistoryEntry();
}

/** The last position in each list, with the filters under which it was taken. */
const viewPositions = new Map();

function switchView(view) {
  if (view === state.view) return change({});
  const filters = JSON.stringify([state.search, state.deck, state.flagged]);
  viewPositions.set(state.view, { filters, position: getPosition() });
  pushHistoryEntry(() => {
    change({ view });
    const saved = viewPositions.get(view);
    if (saved?.position && saved.filters === filters) restorePosition(saved.position);
  });
}

const NO_FILTERS = { search: "", deck: "", flagged: false };

function toggleAnswers() {
  state.answers = !state.answers;
  state.turned.clear();
  keepingPlace(() => (render(), drawNearRows()));
  saveHistoryEntry();
}

function goTo(id) {
  pushHistoryEntry(() => {
    change({ view: "cards" });
    if (!rows.has(id)) change(NO_FILTERS);
    if (!isFlipped(id)) flip(id);
    focusRow(rows.get(id), "start");
  });
}

/** Anki marks night mode with these classes, which the cards' styles look for. */
function setNight(night) {
  document.documentElement.classList.toggle("night-mode", night);
  document.body.classList.toggle("nightMode", night);
  byId("night").setAttribute("aria-pressed", night);
}

function wireControls() {
  for (const tab of byId("views").children) tab.onclick = () => switchView(tab.dataset.view);
  byId("search").oninput = event => change({ search: event.target.value });
  byId("deck").onchange = event => change({ deck: event.target.value });
  byId("flagged").onclick = () => change({ flagged: !state.flagged });
  byId("answers").onclick = toggleAnswers;
  byId("clear").onclick = () => change(NO_FILTERS);
  byId("show-keys").onclick = () => byId("keys").showModal();
  byId("night").onclick = () => setNight(byId("night").getAttribute("aria-pressed") === "false");
  const system = matchMedia("(prefers-color-scheme: dark)");
  system.onchange = () => setNight(system.matches);
  setNight(system.matches);
}
