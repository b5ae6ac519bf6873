// The page's controls, by their ids.

import { byId } from "../../output/drawing/elements.js";
import { act } from "./state.js";

/** An input, a text area or a select.
 * @type {(id: string) => HTMLInputElement} */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(id: string) => HTMLDialogElement} */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @type {(id: string, text: string) => void} */
export function say(id, text) {
  // A screen reader would read the same words again.
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Leaves the caret alone if the text is there already.
 * @type {(input: {value: string}, text: string) => void} */
export function fill(input, text) {
  if (input.value !== text) input.value = text;
}

/** @type {(id: string, isEnabled: boolean) => void} */
export const enable = (id, isEnabled) => void byId(id).toggleAttribute("disabled", !isEnabled);

/** @type {(id: string, isShown: boolean) => void} */
export const reveal = (id, isShown) => void byId(id).toggleAttribute("hidden", !isShown);

/** Scrolls `list` until `item` is in it with a row to spare, or else to its top. Scrolling into view would
 * move the whole page on a phone.
 * @type {(list: Element, item?: Element | null) => void} */
export function scrollList(list, item) {
  const [frame, place] = [list.getBoundingClientRect(), item?.getBoundingClientRect()];
  const [top, row] = place ? [place.top - frame.top + list.scrollTop, place.height] : [0, 0];
  list.scrollTop = Math.max(top + 2 * row - list.clientHeight, Math.min(list.scrollTop, top - row));
}

/** Without an action, the event only has the page drawn again.
 * @type {(id: string, event: "click" | "change" | "input" | "submit", action?: () => unknown) => void} */
export function bind(id, event, action = () => {}) {
  byId(id).addEventListener(event, (happened) => {
    if (event === "submit") happened.preventDefault();
    act(action);
  });
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** What a page of a list holds: `listed` of the `found` among `total`, after `skip` others.
 * @type {(noun: string, page: Record<"total" | "found" | "skip" | "listed", number>) => string} */
export function paged(noun, { total, found, skip, listed }) {
  const share = found < total ? `${found.toLocaleString("en")} of ` : "";
  const range = listed < found ? ` These are ${skip + 1} to ${skip + listed}.` : "";
  return `${share}${counted(total, noun)}.${range}`;
}

/** @type {(count: number) => string} */
export const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;

/** @type {(parts: unknown[]) => string} */
export const dotted = (parts) => parts.filter(Boolean).join(" \u00b7 ");

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([text])) });
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}

/** Long enough for the eye to take in one move before the next.
 * @type {(since: number) => Promise<void>} */
export const pace = (since) => new Promise((resume) => setTimeout(resume, since + 600 - performance.now()));
