function step(direction) {
  const row = currentRow();
  const target = row?.contains(document.activeElement) ? row[direction] : row;
  if (target) focusRow(target, "nearest");
}

function flipCurrent() {
  const row = currentRow();
  if (row) flip(row.item.id);
}

const KEYS = {
  j: () => step("nextElementSibling"),
  k: () => step("previousElementSibling"),
  // The browser's own glide would aim at an end that moves as cards are drawn.
  end: scrollToEnd,
  "/": () => byId("search").select(),
  "?": () => byId("keys").showModal(),
  escape: () => state.search && change({ search: "" }),
};
const CARD_KEYS = {
  " ": flipCurrent,
  enter: flipCurrent,
  a: toggleAnswers,
  f: () => change({ flagged: !state.flagged }),
};
const SEARCH_KEYS = { escape: () => (KEYS.escape(), byId("search").blur()), enter: KEYS.j };

/** Whether the deck menu has the focus from a click, and not from the Tab key. */
let isDeckMenuClicked = false;

function actionFor(key, target) {
  if (target === byId("search")) return SEARCH_KEYS[key];
  if (byId("keys").open) return null;
  if (target === byId("deck") && !isDeckMenuClicked && [" ", "enter", "end"].includes(key)) {
    return null;
  }
  if ([" ", "enter"].includes(key) && target.closest("a, button, summary")) return null;
  return KEYS[key] ?? (state.view === "cards" && CARD_KEYS[key]);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const action = actionFor(event.key.toLowerCase(), event.target);
  if (!action) return;
  event.preventDefault();
  action();
}

/** A clicked control would keep the focus, and take Space and Enter from the cards. */
function releaseClickedButton(event) {
  const isPointerClick = event.detail > 0;
  if (isPointerClick && event.target.closest("button") && !event.target.closest("#list, #keys")) {
    document.activeElement.blur();
  }
}

function wireKeys() {
  addEventListener("keydown", onKey);
  addEventListener("click", releaseClickedButton, { capture: true });
  byId("deck").onpointerdown = () => (isDeckMenuClicked = true);
  addEventListener("focusin", event => (isDeckMenuClicked &&= event.target === byId("deck")));
}
