// Checks of the arguments that users give. Each error names the argument.

/** @typedef {(name: string, value: any) => void} Check */

/** @type {(value: unknown) => string} */
const shown = (value) => (typeof value === "string" ? JSON.stringify(value.slice(0, 40)) : Object(value) === value ? "an object of that kind" : String(value));

/** @type {(expected: string, isValid: (value: any) => boolean, Kind?: ErrorConstructor) => Check} */
export const must =
  (expected, isValid, Kind = TypeError) =>
  (name, value) => {
    if (!isValid(value)) throw new Kind(`${name} cannot be ${shown(value)}: expected ${expected}`);
  };

/** @type {(least: number, most: number) => Check} */
export const whole = (least, most) =>
  must(`a whole number from ${least} to ${most}`, (value) => Number.isInteger(value) && least <= value && value <= most, RangeError);

/** @type {(least: number, most: number) => Check} */
export const number = (least, most) =>
  must(`a number from ${least} to ${most}`, (value) => typeof value === "number" && least <= value && value <= most, RangeError);

export const text = must("a string", (value) => typeof value === "string");
export const callback = must("a function", (value) => typeof value === "function");
export const bytes = must("a Uint8Array or an ArrayBuffer", (value) => ArrayBuffer.isView(value) || value instanceof ArrayBuffer);

/** @type {(data: Uint8Array | ArrayBuffer) => Uint8Array} */
export const bytesOf = (data) => (ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data));

/** Gives the options that are set. One that has no check is misspelt, and would else be ignored.
 * @type {<Options extends object>(options: Options, checks: {[Name in keyof Options]-?: Check}) => Options} */
export function checked(options, checks) {
  must("an object", (value) => typeof value === "object" && value !== null)("the options", options);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (!Object.hasOwn(checks, name)) throw new TypeError(`unknown option ${shown(name)}: expected ${Object.keys(checks).join(", ")}`);
    /** @type {Record<string, Check>} */ (checks)[name](name, value);
  }
  return /** @type {any} */ (Object.fromEntries(given));
}
