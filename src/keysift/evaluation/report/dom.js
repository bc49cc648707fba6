// Users' text enters the page only as text nodes, through these functions.

const SYSTEM_COLOURS = [
  "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00",
  "#6a51a3", "#8c6d31", "#7f7f7f", "#9bb537", "#17375e", "#a50f15",
];

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children) node.append(child);
  return node;
}

function element(tag, attributes = {}, children = []) {
  return fill(document.createElement(tag), attributes, children);
}

function replaceContent(node, children) {
  node.textContent = "";
  fill(node, {}, children);
}

function button(children, onClick, attributes = {}) {
  const node = element("button", attributes, children);
  node.addEventListener("click", onClick);
  return node;
}

function legendEntry(name, colour) {
  return element("li", {}, [element("span", { class: "swatch", style: `background:${colour}` }), name]);
}

const threePlaces = (score) => score.toFixed(3);
