// Puts the page together from its data.

/** @typedef {{algorithm: string, answer: string, expanded: number, stored: number, memory: string, time: string}} Effort */
/** @typedef {{title: string, verdict: string, picture: unknown, effort_on: number | null, efforts: Effort[]}} Section */

/** @param {Section} section */
function effortView({ efforts, effort_on }) {
  /** @param {Effort} effort */
  const size = (effort) => Math.log10(1 + effort.expanded);
  const largest = Math.max(1, ...efforts.map(size));
  const rows = efforts.map((effort) => {
    const stopped = effort.answer === "stopped";
    const value = `${grouped(effort.expanded)}${stopped ? ", stopped" : ""}`;
    return { label: effort.algorithm, share: size(effort) / largest, value, stopped };
  });
  const head = ["algorithm", "answer", "stored", "memory", "time"].map((name) => html("th", { scope: "col" }, name));
  const body = efforts.map(({ algorithm, answer, stored, memory, time }) => {
    const cells = [answer, grouped(stored), memory, time].map((text) => html("td", {}, text));
    return html("tr", {}, html("th", { scope: "row" }, algorithm), ...cells);
  });
  return [
    html("h3", {}, effort_on === null ? "Effort of each search" : `Effort of each search on blueprint ${effort_on}`),
    html("p", { class: "note" }, "States expanded, on a logarithmic scale."),
    bars(rows),
    html("div", { class: "scroll" }, html("table", {}, html("tr", {}, ...head), ...body)),
  ];
}

/** @type {{file: string, puzzle: string, sections: Section[]}} */
const page = JSON.parse(document.getElementById("data")?.textContent ?? "");
document.title = `${page.file} - statewalk`;
document.getElementById("file")?.append(page.file);
for (const section of page.sections) {
  const heading = html("h2", {}, `${section.title}: `, html("span", { class: "answer" }, section.verdict));
  const picture = PICTURES[page.puzzle]?.(section.picture) ?? [];
  document.querySelector("main")?.append(html("section", {}, heading, ...picture, ...effortView(section)));
}
