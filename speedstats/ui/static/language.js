// gettext, from the catalogue that the page carries. Give `_` and `ngettext` plain "double-quoted" text, as
// that is what bundle.py looks for.

import { jsonIn } from "./dom.js";

/** @typedef {Record<string, string | number>} Values */

/** @type {Server.Catalogue} */
const { texts, plurals } = jsonIn("catalogue");

/** @type {(text: string, values: Values) => string} */
const filled = (text, values) => text.replace(/\{(\w+)\}/g, (whole, name) => `${values[name] ?? whole}`);

/** @type {(text: string, values?: Values) => string} */
export const _ = (text, values = {}) => filled(texts[text] ?? text, values);

/** @type {(one: string, many: string, n: number, values?: Values) => string} */
export function ngettext(one, many, n, values = {}) {
  const plural = plurals[one];
  const text = plural ? plural.forms[plural.form_of[n < 100 ? n : 100 + (n % 100)]] : n === 1 ? one : many;
  return filled(text, { n, ...values });
}
