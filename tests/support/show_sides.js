async ({sides, css, night}) => {
  await MathJax.startup.promise;
  MathJax.startup.document.options.enableAssistiveMml = false;
  MathJax.typesetClear();
  document.getElementById("note-type").textContent = css;
  document.body.className = night ? "card nightMode night_mode" : "card";
  const qa = document.getElementById("qa");
  qa.replaceChildren();
  const seen = new Map();
  for (const html of sides) {
    const side = qa.appendChild(document.createElement("div"));
    side.dataset.side = "";
    side.innerHTML = html;
    seen.set(side, {text: "", prose: "", highlighted: "", formulas: [], images: [], errors: []});
  }
  await MathJax.typesetPromise([qa]);
  await Promise.allSettled([...qa.querySelectorAll("img")].map(image => image.decode()));
  await document.fonts.ready;

  const typeset = new Map();
  for (const item of MathJax.startup.document.math) {
    const side = seen.get(item.typesetRoot.closest("[data-side]"));
    const formula = {text: "", highlighted: ""};
    side.formulas.push(item.math);
    item.root.walkTree(node => {
      const error = node.isKind("merror") && node.attributes.get("data-mjx-error");
      if (node.isKind("merror")) side.errors.push(`${error}: ${item.math}`);
      if (!node.isToken || !node.getText) return;
      const text = node.getText();
      formula.text += text;
      for (let outer = node; outer; outer = outer.parent) {
        if (outer.attributes?.get("class") === "cloze") formula.highlighted += text;
      }
      if (node.isKind("mtext") && /\\\S|\?\?\?/.test(text)) side.errors.push(`not set: ${text}`);
    });
    typeset.set(item.typesetRoot, formula);
  }

  const read = (node, side) => {
    if (typeset.has(node)) {
      side.text += typeset.get(node).text;
      side.highlighted += typeset.get(node)[node.closest(".cloze") ? "text" : "highlighted"];
    } else if (node.nodeType === Node.TEXT_NODE) {
      side.text += node.data;
      side.prose += node.parentElement.closest("code") ? " " : node.data;
      side.highlighted += node.parentElement.closest(".cloze") ? node.data : "";
    } else if (node.checkVisibility?.()) {
      if (node.tagName === "IMG") side.images.push(node.getAttribute("src"));
      if (node.naturalWidth === 0) side.errors.push(`missing picture: ${node.src}`);
      node.childNodes.forEach(child => read(child, side));
    }
  };
  for (const [element, side] of seen) {
    read(element, side);
    side.text = side.text.replace(/[\s\u2061]+/g, " ").trim();
    side.width = Math.round(element.getBoundingClientRect().left + element.scrollWidth);
  }
  return JSON.stringify([...seen.values()]);
}
