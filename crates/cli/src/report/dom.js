// Building blocks. Children that are strings become text, never markup.

/** @typedef {Record<string, string | number>} Attributes */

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

/** @param {number} count */
const grouped = (count) => count.toLocaleString("en");

/**
 * Labelled bars. `share` runs from 0 to 1.
 * @param {{label: string, share: number, value: string, stopped?: boolean}[]} rows
 */
function bars(rows) {
  const cells = rows.flatMap(({ label, share, value, stopped }) => [
    html("span", {}, label),
    html("div", { class: stopped ? "bar stopped" : "bar", style: `width: ${100 * share}%` }),
    html("span", {}, value),
  ]);
  return html("div", { class: "bars" }, ...cells);
}

/**
 * Play, step and a slider for the frames 0 to `last`.
 * @param {string} unit what one frame is called
 * @param {number} last
 * @param {number} first the frame to start on
 * @param {number} pause milliseconds between frames
 * @param {(frame: number, stepped: boolean) => void} show
 */
function player(unit, last, first, pause, show) {
  const slider = html("input", { type: "range", min: 0, max: last, value: first, "aria-label": unit });
  const [play, back, step] = ["Play", "Back", "Step"].map((name) =>
    html("button", { type: "button", class: name.toLowerCase() }, name),
  );
  let current = first;
  let timer = 0;

  /** @param {number} frame */
  function go(frame) {
    const previous = current;
    current = slider.valueAsNumber = Math.max(0, Math.min(last, frame));
    show(current, current === previous + 1);
    if (current === last || !slider.isConnected) stop();
  }
  function stop() {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Play";
  }
  /** @param {number} frame */
  function jump(frame) {
    stop();
    go(frame);
  }
  play.onclick = () => {
    if (timer) return stop();
    if (current === last) go(0);
    play.textContent = "Pause";
    timer = setInterval(() => go(current + 1), pause);
  };
  back.onclick = () => jump(current - 1);
  step.onclick = () => jump(current + 1);
  slider.oninput = () => jump(slider.valueAsNumber);
  show(first, false);
  return html("div", { class: "controls" }, play, back, step, slider);
}

/**
 * What draws each puzzle, by its name. A puzzle's script adds itself here.
 * @type {Record<string, (picture: any) => Node[]>}
 */
const PICTURES = {};
