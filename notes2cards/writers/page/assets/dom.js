// The scripts of this folder are joined into one module, in the order that document.py gives.

const byId = id => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

/** An element. Strings among the children become text, never markup. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

const box = (className, ...children) => element("div", { className }, ...children);

function button(className, text, onclick) {
  return element("button", { type: "button", className, onclick }, text);
}

function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** A message, with what it quotes between backticks set as code. */
function quoting(message) {
  return message.split(/`([^`]+)`/).map((part, at) => (at % 2 ? element("code", {}, part) : part));
}
