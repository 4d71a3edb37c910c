// The screen needs only the rows near it. Paper needs all of them, in day colours.

let isPrinting = false;

function wirePrinting() {
  let wasNight, position;
  addEventListener("beforeprint", () => {
    if (isPrinting) return;
    isPrinting = true;
    position = getPosition();
    wasNight = document.body.classList.contains("nightMode");
    setNight(false);
    drawRows([...rows.values()]);
  });
  addEventListener("afterprint", () => {
    if (!isPrinting) return;
    isPrinting = false;
    setNight(wasNight);
    emptyFarRows();
    restorePosition(position);
  });
}
