// A passing message, perhaps with buttons.

import { byId, draw } from "../../output/drawing/elements.js";

const SHOWN_MILLISECONDS = 8000;
let timer = 0;

/** @type {() => void} */
export function dismiss() {
  clearTimeout(timer);
  byId("notice").replaceChildren();
}

/** @type {(text: string, choices?: [string, () => void][]) => void} */
export function notify(text, choices = []) {
  dismiss();
  const notice = byId("notice");
  draw(notice, "span", {}, text);
  for (const [label, choose] of choices) {
    draw(notice, "button", {}, label).addEventListener("click", () => {
      dismiss();
      choose();
    });
  }
  timer = setTimeout(dismiss, SHOWN_MILLISECONDS * (choices.length > 0 ? 2 : 1));
}

/** A call that the page itself gave up is no fault.
 * @type {(error: unknown) => boolean} */
export const isGivenUp = (error) => error instanceof DOMException && error.name === "AbortError";

/** @type {(error: unknown) => string} */
export function sentenceOf(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.replace(/^[a-z](?=[a-z ])/, (first) => first.toUpperCase()).replace(/(?<![.)])$/, ".");
}

/** @type {(error: unknown) => void} */
export function complain(error) {
  if (!isGivenUp(error)) notify(sentenceOf(error));
}
