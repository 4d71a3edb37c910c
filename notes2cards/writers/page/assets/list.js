// Every item has an empty row, which is drawn and typeset only when it comes near the screen.

const list = byId("list");
const REACH = 700;
/** By key. A row has its `item`, a way to `draw` it, and `drawn`: what it shows at present. */
let rows = new Map();
const nearRows = new Set();
const drawnRows = new Set();
const MOST_DRAWN = 60;

const observer = new IntersectionObserver(changes => {
  for (const { target, isIntersecting } of changes) {
    if (isIntersecting && target.isConnected) nearRows.add(target);
    else nearRows.delete(target);
  }
  const { scrollHeight } = document.documentElement;
  const atEnd = scrollY > 0 && scrollY + innerHeight >= scrollHeight - 1;
  emptyFarRows();
  keepingPlace(drawNearRows);
  if (atEnd && changes.some(({ target }) => target === list.lastChild)) scrollToEnd();
}, { rootMargin: `${REACH}px 0px` });

// A screen reader reads out the card that is flipped, and no other.
list.addEventListener("focusin", event => (event.target.closest(".pv-row").ariaLive = "polite"));
list.addEventListener("focusout", event => {
  const row = event.target.closest(".pv-row");
  if (row && event.relatedTarget && !row.contains(event.relatedTarget)) row.ariaLive = null;
});

const appearance = item => `${isFlipped(item.key)} ${JSON.stringify(item)}`;
const drawNearRows = () => drawRows([...nearRows]);

function drawRows(wanted) {
  const stale = wanted.filter(row => row.drawn !== appearance(row.item));
  for (const row of stale) {
    const focused = row.contains(document.activeElement) && row !== document.activeElement;
    const unfolded = [...row.querySelectorAll("details")].map(fold => fold.open);
    row.replaceChildren(row.draw(row.item));
    row.drawn = appearance(row.item);
    row.style.height = "";
    drawnRows.add(row);
    row.ariaLabel = `${row.item.kind ?? row.item.rule}, ${place(row.item)}`;
    row.querySelectorAll("details").forEach((fold, at) => (fold.open = unfolded[at] ?? fold.open));
    if (focused) (row.querySelector("button") ?? row).focus({ preventScroll: true });
  }
  typeset(stale.flatMap(row => [...row.querySelectorAll(".pv-face")]));
}

/** Typeset formulas are heavy: with hundreds of cards in the page, scrolling would drag. */
function emptyFarRows() {
  if (isPrinting || drawnRows.size <= MOST_DRAWN) return;
  const far = [...drawnRows].filter(row => !nearRows.has(row) && !row.matches(":focus-within"));
  const heights = far.map(row => row.getBoundingClientRect().height);
  far.forEach((row, at) => {
    row.style.height = `${heights[at]}px`;
    row.replaceChildren();
    row.drawn = null;
    drawnRows.delete(row);
  });
}

/** Shows these items. A row whose key stays is left where it is, with its height and its focus. */
function showItems(items, draw) {
  const old = rows;
  rows = new Map(items.map(item => [item.key, old.get(item.key) ?? newRow()]));
  for (const [key, row] of old) {
    if (rows.has(key)) continue;
    observer.unobserve(row);
    nearRows.delete(row);
    drawnRows.delete(row);
    row.remove();
  }
  let next = list.firstChild;
  for (const item of items) {
    const row = Object.assign(rows.get(item.key), { item, draw });
    if (row === next) next = row.nextSibling;
    else list.insertBefore(row, next);
  }
}

function newRow() {
  const row = element("article", { className: "pv-row", tabIndex: -1 });
  observer.observe(row);
  return row;
}

/** `successors` gives the new key of each item whose key has changed. */
function renameRows(successors) {
  rows = new Map([...rows].map(([key, row]) => [successors.get(key) ?? key, row]));
}

const scrollToEnd = () => scrollTo(0, document.documentElement.scrollHeight);
const screenTop = () => byId("bar").getBoundingClientRect().bottom;

function visibleRows() {
  const top = screenTop();
  return [...nearRows]
    .map(row => ({ row, edges: row.getBoundingClientRect() }))
    .filter(({ edges }) => edges.bottom > top && edges.top < innerHeight)
    .sort((a, b) => a.edges.top - b.edges.top);
}

/** Makes a change without moving what the reader is looking at. */
function keepingPlace(change) {
  const seen = scrollY > 0 ? visibleRows() : [];
  change();
  const kept = seen.filter(({ row }) => row.isConnected);
  const anchor = kept.find(({ row }) => row.contains(document.activeElement)) ?? kept[0];
  const shift = anchor ? anchor.row.getBoundingClientRect().top - anchor.edges.top : 0;
  if (Math.abs(shift) >= 1) scrollBy(0, shift);
}

/** The row with the focus if it is on the screen, or else the first that begins there. */
function currentRow() {
  const seen = visibleRows();
  const top = screenTop();
  const current = seen.find(({ row }) => row.contains(document.activeElement)) ??
    seen.find(({ edges }) => edges.top >= top) ?? seen[0];
  return current?.row;
}

function focusRow(row, block) {
  drawRows([row]);
  nearRows.add(row);
  row.focus({ preventScroll: true });
  reveal(row, block);
}

function reveal(row, block) {
  row.style.scrollMarginTop = `${byId("bar").offsetHeight + 12}px`;
  const fits = row.offsetHeight < innerHeight - byId("bar").offsetHeight - 24;
  row.scrollIntoView({ block: fits ? block : "start" });
}
