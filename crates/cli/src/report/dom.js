// Building blocks. Children that are strings become text, never markup.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {[share: number, label: string]} Tick a place on an axis, from 0 to 1 */

/**
 * The result of a search. Its numbers are strings of digits.
 * @typedef {{status: string, value: string | null, reason: string | null, bound: string | null}} Outcome
 */

/**
 * What draws each puzzle, by its name. A puzzle's script adds itself here.
 * @type {Record<string, (picture: any) => Node[]>}
 */
const PICTURES = {};

/**
 * @param {Element} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => any} */
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => any} */
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(...text: (Node | string)[]) => HTMLElement} */
const note = (...text) => html("p", { class: "note" }, ...text);

/** @param {number | string} count a whole number */
const grouped = (count) => BigInt(count).toLocaleString("en");

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * An amount with its `unit`. A unit in the plural, such as "geodes", loses its "s" for 1.
 * @type {(count: number | string, unit: string) => string}
 */
const measured = (count, unit) => `${grouped(count)} ${Number(count) === 1 ? unit.replace(/s$/, "") : unit}`;

/**
 * Labelled bars. `share` runs from 0 to 1. A bar that is not `proven` is hatched.
 * @param {{label: string, share: number, value: string, proven: boolean}[]} rows
 */
function bars(rows) {
  const cells = rows.flatMap(({ label, share, value, proven }) => [
    html("span", {}, label),
    html("div", { class: proven ? "bar" : "bar unproven", style: `width: ${share ? `max(2px, ${100 * share}%)` : 0}` }),
    html("span", { class: "value" }, value),
  ]);
  return html("div", { class: "bars" }, ...cells);
}

/**
 * Round numbers from `low` to `high`, with at most `gaps` steps over that range.
 * @type {(low: number, high: number, gaps: number) => number[]}
 */
function roundNumbers(low, high, gaps) {
  const least = Math.max(1, (high - low) / gaps);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

/**
 * The labels along one edge of a plot. They are HTML, so they keep their size when the plot stretches.
 * @type {(direction: "x" | "y", ticks: Tick[]) => HTMLElement}
 */
function axis(direction, ticks) {
  const side = direction === "x" ? "left" : "bottom";
  const labels = ticks.map(([share, label]) => html("span", { style: `${side}: ${100 * share}%` }, label));
  const width = direction === "y" ? `width: ${Math.max(...ticks.map(([, label]) => label.length))}ch` : "";
  return html("div", { class: `axis ${direction}`, style: width, "aria-hidden": "true" }, ...labels);
}

/**
 * A picture that stretches to fill its box.
 * @type {(label: string, viewBox: number[], ...shapes: SVGElement[]) => SVGElement}
 */
const plot = (label, viewBox, ...shapes) =>
  svg("svg", { class: "plot", viewBox: viewBox.join(" "), preserveAspectRatio: "none", role: "img", "aria-label": label }, ...shapes);
