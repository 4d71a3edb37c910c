/** One side of a card, from the note type's own template. */
function side(template, fields) {
  return template
    .replace(/{{([#^])(\w+)}}(.*?){{\/\2}}/gs, (_, sign, name, inside) =>
      Boolean(fields[name]) === (sign === "#") ? inside : "")
    .replace(/{{(\w+)}}/g, (_, name) => fields[name] ?? "");
}

/** `media` gives the URL of each picture. Nothing is fetched before its address is put right. */
function cardContent(html, media) {
  const { content } = element("template", { innerHTML: html });
  for (const picture of content.querySelectorAll("img")) {
    const name = picture.getAttribute("src");
    picture.src = Object.hasOwn(media, name) ? media[name] : "data:,";
  }
  for (const link of content.querySelectorAll("a[href]")) link.target = "_blank";
  return content;
}

function typeset(elements) {
  if (!elements.length) return;
  try {
    MathJax.texReset();
    MathJax.typeset(elements);
  } catch {
    // A formula that MathJax gives up on stays as TeX, and costs no other card its mathematics.
    MathJax.typesetClear();
    if (elements.length > 1) elements.forEach(one => typeset([one]));
  }
  // MathJax would otherwise go through every earlier formula each time.
  MathJax.typesetClear();
}
