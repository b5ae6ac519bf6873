// Making and renewing elements. Text only ever goes in as text.

/** @typedef {Record<string, string | number | boolean>} Attributes A false one is left out. */

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(discs: number) => string} */
export const unsigned = (discs) => discs.toFixed(Number.isInteger(discs) ? 0 : 2);
/** @type {(discs: number) => string} */
export const signed = (discs) => (discs < 0 ? "" : "+") + unsigned(discs);
/** @type {(discs: number, decimals: number) => string} */
export const fixed = (discs, decimals) => discs.toFixed(decimals).replace(/^-(?=[0.]+$)|^(?=\d)/, "+");

/** @type {(parent: Element, tag: string, attributes?: Attributes, text?: string | number) => Element} */
export function draw(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, String(value));
  }
  element.textContent = String(text);
  return parent.appendChild(element);
}

/** @type {(body: Element, cells: (string | number)[], wordColumns: number[], attributes?: Attributes) => Element} */
export function addRow(body, cells, wordColumns, attributes = {}) {
  const row = draw(body, "tr", attributes);
  cells.forEach((text, column) => draw(row, "td", { class: wordColumns.includes(column) && "words" }, text));
  return row;
}

/** Gives `parent` the children that `fill` draws. Elements that can stay do, so that a click under
 * way and the focus outlast it.
 * @type {(parent: Element, fill: (draft: Element) => void) => void} */
export function refill(parent, fill) {
  const draft = document.createElementNS(parent.namespaceURI, parent.localName);
  fill(draft);
  copyChildren(draft, parent);
}

/** @type {(from: Element, to: Element) => void} */
function copyChildren(from, to) {
  const [wanted, present] = [[...from.childNodes], [...to.childNodes]];
  for (const extra of present.slice(wanted.length)) extra.remove();
  wanted.forEach((fresh, index) => {
    const old = present.at(index);
    if (!old) to.append(fresh);
    else if (old.isEqualNode(fresh)) return;
    else if (old instanceof Element && fresh instanceof Element && old.tagName === fresh.tagName) {
      for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
      copyChildren(fresh, old);
    } else old.replaceWith(fresh);
  });
}

/** Passes on the `data-pick` of whatever is clicked within `parent`.
 * @type {(parent: Element, pick: (value: string) => void) => void} */
export function onPick(parent, pick) {
  parent.addEventListener("click", ({ target }) => {
    const value = target instanceof Element ? target.closest("[data-pick]")?.getAttribute("data-pick") : null;
    if (typeof value === "string") pick(value);
  });
}
