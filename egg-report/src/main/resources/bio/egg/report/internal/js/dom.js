// Making elements. Names come from users' files, so text reaches the page only as text nodes.

const byId = id => document.getElementById(id);

/** Children that are null or false are left out. */
function fill(parent, ...children) {
  parent.replaceChildren(...children.filter(child => child != null && child !== false));
  return parent;
}

function element(tag, properties, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  return fill(made, ...children);
}

const span = (className, ...children) => element("span", { className }, ...children);

const option = (value, text) => element("option", { value }, text);

/** Where a pointer is in an element, from 0 to 1 along each edge. */
function shareOf(event, target) {
  const box = target.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
}

/** The step to the right and the step down that each arrow key stands for. */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Reads one of the page's blocks of data, which are JSON, gzipped, in base 64. */
function unpack(id) {
  const packed = new Blob([fromBase64(byId(id).textContent)]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("gzip"))).json();
}

function fromBase64(text) {
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}
