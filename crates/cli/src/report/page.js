// Puts the page together from its data.

/**
 * @typedef {object} Section
 * @property {string} title
 * @property {Outcome} result
 * @property {string} asks
 * @property {string} unit
 * @property {string[]} notes
 * @property {unknown} picture
 * @property {Efforts} effort
 */

/** @type {(section: Section, puzzle: string) => HTMLElement} */
function sectionView({ title, result: { status, value, reason, bound }, asks, unit, notes, picture, effort }, puzzle) {
  // The answer's digits are not grouped, so that it can be copied.
  const answer = html("span", { class: "answer" }, status === "optimal" && value ? value : reason ? "not proven" : status);
  const suffix = status === "optimal" ? [" ", html("span", { class: "unit" }, unit)] : [];
  const best = value ? `The best so far is ${grouped(value)}` : "It has no plan so far";
  const stopped = bound ? [`The search stopped (${reason}). ${best}, and no plan can beat ${grouped(bound)} ${unit}.`] : [];
  return html(
    "section",
    {},
    html("h2", {}, `${title}: `, answer, ...suffix),
    html("p", { class: "asks" }, asks),
    ...stopped.map((text) => html("p", { class: "notice stopped" }, text)),
    ...notes.map((text) => html("p", { class: "notice" }, text)),
    ...(PICTURES[puzzle]?.(picture) ?? []),
    ...effortView(effort),
  );
}

/** @type {{heading: string, puzzle: string, sections: Section[]}} */
const page = JSON.parse(document.getElementById("data")?.textContent ?? "");
document.title = `${page.heading} - statewalk`;
document.getElementById("heading")?.append(page.heading);
document.querySelector("main")?.append(...page.sections.map((section) => sectionView(section, page.puzzle)));
