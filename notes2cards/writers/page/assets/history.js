// The filters are in the URL. The scroll position and the flipped cards are in the history entry.

/** Safari allows 100 history updates in 30 seconds. */
const SAVE_INTERVAL_MS = 400;
/** Enough rows to fill a screen, so that the page is tall enough to scroll to the first. */
const RESTORED_ROW_COUNT = 12;
let saveTimer = null;
/** A position to restore as soon as the list has rows. */
let pendingPosition = null;

function getPosition() {
  if (!rows.size) return pendingPosition;
  const top = screenTop();
  // Not from `nearRows`, which lags behind a jump by a frame.
  const allRows = [...rows.values()];
  const index = allRows.findIndex(row => row.getBoundingClientRect().bottom > top);
  if (!scrollY || index < 0) return null;
  const { item } = allRows[index];
  const focusedKey = document.activeElement.closest(".pv-row")?.item.key;
  return { key: item.key, index, offset: allRows[index].getBoundingClientRect().top, focusedKey };
}

/** Scrolls to the row with `position.key` or, if that has gone, to the row at `position.index`. */
function restorePosition(position) {
  pendingPosition = rows.size ? null : position;
  if (!position || !rows.size) return scrollTo(0, 0);
  const allRows = [...rows.values()];
  const row = rows.get(position.key) ?? allRows[position.index] ?? allRows.at(-1);
  const index = allRows.indexOf(row);
  drawRows(allRows.slice(index, index + RESTORED_ROW_COUNT));
  rows.get(position.focusedKey)?.focus({ preventScroll: true });
  scrollBy(0, row.getBoundingClientRect().top - position.offset);
}

function formatUrl() {
  const { search, deck, flagged, answers } = state;
  const view = state.view === "cards" ? "" : state.view;
  const set = Object.entries({ view, search, deck, flagged, answers }).filter(([, value]) => value);
  return set.length ? `#${new URLSearchParams(set)}` : location.pathname;
}

function saveHistoryEntry() {
  clearTimeout(saveTimer);
  saveTimer = null;
  if (!state.contents) return;
  history.replaceState({ position: getPosition(), turned: [...state.turned] }, "", formatUrl());
}

function scheduleHistorySave() {
  saveTimer ??= setTimeout(saveHistoryEntry, SAVE_INTERVAL_MS);
}

/** Runs `navigate` in a new history entry, so that Back returns to the present position. */
function pushHistoryEntry(navigate) {
  saveHistoryEntry();
  history.pushState(null, "");
  navigate();
  saveHistoryEntry();
}

function loadHistoryEntry() {
  const saved = new URLSearchParams(location.hash.slice(1));
  state.view = Object.hasOwn(VIEWS, saved.get("view")) ? saved.get("view") : "cards";
  for (const name of ["search", "deck"]) state[name] = saved.get(name) ?? "";
  for (const name of ["flagged", "answers"]) state[name] = saved.has(name);
  state.turned = new Set(history.state?.turned);
  const position = history.state?.position;
  render();
  restorePosition(position);
  keepingPlace(drawNearRows);
}

function wireHistory() {
  // The browser restores a pixel offset, which is wrong while the rows above it are empty.
  history.scrollRestoration = "manual";
  addEventListener("scroll", scheduleHistorySave);
  addEventListener("beforeunload", saveHistoryEntry);
  addEventListener("popstate", loadHistoryEntry);
  loadHistoryEntry();
}
