// Blueprints: an overview, and for the chosen one a timeline and charts.

/** @typedef {[number | null, number[], number[]]} Minute the robot paid for, the robots, the stock */
/** @typedef {{id: number, prices: string, geodes: number, bound: number, minutes: Minute[]}} Run */
/** @typedef {{count: number, histogram: number[][], shown: Run[], featured: number}} Blueprints */

const MINERALS = ["ore", "clay", "obsidian", "geode"];

/** @param {Blueprints} blueprints */
function blueprintsView({ count, histogram, shown, featured }) {
  const detail = html("div");
  const most = Math.max(1, ...shown.map((run) => run.geodes));
  const buttons = shown.map((run) =>
    html(
      "button",
      { type: "button", "aria-label": `Blueprint ${run.id}: ${run.geodes} geodes` },
      String(run.geodes),
      html("span", { class: "column", style: `height: ${(2.4 * run.geodes) / most}rem` }),
      html("span", { class: "note" }, `#${run.id}`),
    ),
  );
  /** @param {number} chosen */
  function choose(chosen) {
    buttons.forEach((button, place) => button.setAttribute("aria-pressed", place === chosen));
    detail.replaceChildren(...runView(shown[chosen]));
  }
  buttons.forEach((button, place) => (button.onclick = () => choose(place)));
  choose(featured);

  const picker = [
    html("h3", {}, histogram.length ? `Geodes of the best ${shown.length}` : "Geodes of each blueprint"),
    html("div", { class: "overview" }, ...buttons),
    detail,
  ];
  if (!histogram.length) return picker;
  const largest = Math.max(...histogram.map((row) => row[2]));
  const rows = histogram.map(([low, high, size]) => ({
    label: low === high ? `${low}` : `${low} to ${high}`,
    share: size / largest,
    value: grouped(size),
  }));
  return [html("h3", {}, `All ${grouped(count)} blueprints, by their geodes`), bars(rows), ...picker];
}

/** @param {Run} run */
function runView({ id, prices, geodes, bound, minutes }) {
  const last = minutes.length - 1;
  const unproven = bound > geodes ? `; stopped, and no plan can beat ${bound}` : "";
  /** @type {((minute: number) => void)[]} */
  const updates = [];

  /** @type {(label: string, height: number, path: Attributes) => SVGElement} */
  function plot(label, height, path) {
    const cursor = svg("line", { class: "cursor", y1: 0, y2: height });
    updates.push((minute) => fill(cursor, { x1: minute, x2: minute }, []));
    const frame = { viewBox: `0 0 ${last || 1} ${height}`, preserveAspectRatio: "none" };
    return svg("svg", { ...frame, role: "img", "aria-label": label }, svg("path", path), cursor);
  }

  const lanes = MINERALS.flatMap((name, kind) => {
    const built = minutes.flatMap(([robot], minute) => (robot === kind ? [minute] : []));
    const gap = last > 100 ? 0 : 0.08;
    const d = built.map((minute) => `M${minute - 1 + gap} 0H${minute - gap}V1H${minute - 1 + gap}z`).join("");
    const label = `${name} robots built in minutes: ${built.join(", ") || "none"}`;
    return [html("span", {}, name), plot(label, 1, { d, style: `fill: var(--mineral-${kind})` })];
  });
  const axis = html("span", { class: "axis note" }, html("span", {}, "minute 0"), html("span", {}, `${last}`));

  /** @type {(field: 1 | 2, what: string) => HTMLElement} */
  function charts(field, what) {
    const figures = MINERALS.map((name, kind) => {
      const values = minutes.map((minute) => minute[field][kind]);
      const peak = Math.max(...values);
      const height = 1.08 * (peak || 1);
      const d = `M0 ${height}${values.map((value, minute) => `V${height - value}H${minute}`).join("")}V${height}`;
      const now = html("strong");
      updates.push((minute) => (now.textContent = values[minute]));
      const style = `fill: var(--mineral-${kind}); stroke: var(--mineral-${kind})`;
      const picture = plot(`${what} of ${name} by minute, at most ${peak}`, height, { class: "area", d, style });
      return html("div", {}, `${name} `, now, picture, html("span", { class: "note" }, `at most ${peak}`));
    });
    return html("div", { class: "charts" }, ...figures);
  }
  const [robots, stock] = [charts(1, "Robots"), charts(2, "Stock")];

  const caption = html("p", { class: "caption", "aria-live": "polite" });
  const controls = player("Minute", last, last, Math.min(350, 12000 / (last || 1)), (minute) => {
    const [robot, , amounts] = minutes[minute];
    const said = minute ? `Minute ${minute}: ${robot === null ? "wait" : `new ${MINERALS[robot]} robot`}.` : "Start.";
    caption.replaceChildren(`${said} Geodes `, html("strong", { class: "total" }, String(amounts[3])));
    for (const update of updates) update(minute);
  });
  return [
    html("h3", {}, `Builds of blueprint ${id} (geodes: ${geodes}${unproven})`),
    html("p", { class: "note" }, prices),
    html("div", { class: "lanes" }, ...lanes, html("span"), axis),
    controls,
    caption,
    html("h3", {}, "Robots"),
    robots,
    html("h3", {}, "Stock"),
    stock,
  ];
}

PICTURES.geodes = blueprintsView;
