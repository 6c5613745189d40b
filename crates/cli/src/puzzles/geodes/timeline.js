// One blueprint's plan: when each robot is built, and the robots and stock that follow.

/** @typedef {[robot: number | null, robots: number[], stock: number[]]} Minute */
/** @typedef {{id: number, prices: string, geodes: number, bound: number, adds: number | null, minutes: Minute[]}} Run */
/** @typedef {{element: HTMLElement, show: (minute: number) => void}} Figure something that follows the player */

const MINERALS = ["ore", "clay", "obsidian", "geode"];
/** The most minutes that can be told apart on a phone. A longer plan also gets a close-up of this many. */
const CLOSE_UP = 40;

/** @param {Run} run */
const isProven = (run) => run.geodes === run.bound;

/** @param {Run} run */
function geodesOf(run) {
  const geodes = counted(run.geodes, "geode");
  return isProven(run) ? geodes : `at least ${geodes}, not proven; no plan can beat ${grouped(run.bound)}`;
}

/** @param {Run} run */
function runView(run) {
  const { id, prices, minutes } = run;
  const last = minutes.length - 1;
  const built = MINERALS.map((_, kind) => minutes.flatMap(([robot], minute) => (robot === kind ? [minute] : [])));
  const firsts = MINERALS.flatMap((name, kind) => (built[kind].length ? [`${name} in minute ${built[kind][0]}`] : []));
  const noBuilds = isProven(run) ? "No robot is built." : "The search stopped before it had a plan that builds a robot.";
  const whole = timeline(built, 0, last);
  const [robots, stock] = [amountCharts(minutes, 1, "Robots"), amountCharts(minutes, 2, "Stock")];
  const figures = [whole, ...robots, ...stock];

  const caption = html("p", { class: "caption", "aria-live": "polite" });
  const controls = player("Minute", last, last, Math.min(350, 12000 / (last || 1)), (minute) => {
    const [robot, , amounts] = minutes[minute];
    const said = minute ? `Minute ${minute}: ${robot === null ? "wait" : `new ${MINERALS[robot]} robot`}.` : "Start.";
    caption.replaceChildren(`${said} Geodes in stock: `, html("strong", { class: "total" }, grouped(amounts[3])));
    for (const figure of figures) figure.show(minute);
  });
  // The close-up joins the figures only now, so it starts on the opening while the player is at the end.
  const closeUps = last > CLOSE_UP ? [closeUp(built, last)] : [];
  figures.push(...closeUps);
  return [
    html("h3", { class: "run" }, `Blueprint ${id}: ${geodesOf(run)}`),
    note(prices),
    html("p", { class: "firsts" }, firsts.length ? `The first robot built of each kind: ${firsts.join(", ")}.` : noBuilds),
    ...closeUps.map((it) => it.element),
    note(closeUps.length ? `All ${counted(last, "minute")}.` : "A block is a robot, in the minute that pays for it."),
    whole.element,
    controls,
    caption,
    html("h3", {}, "Robots, minute by minute"),
    html("div", { class: "charts" }, ...robots.map((it) => it.element)),
    html("h3", {}, "Stock, minute by minute"),
    html("div", { class: "charts" }, ...stock.map((it) => it.element)),
  ];
}

/**
 * A lane for each kind of robot, from the end of minute `start` to the end of minute `end`.
 * @param {number[][]} built for each kind, the minutes in which one is built
 * @param {number} start
 * @param {number} end
 * @returns {Figure}
 */
function timeline(built, start, end) {
  const span = end - start || 1;
  const isDetailed = span <= CLOSE_UP;
  const marked = roundNumbers(start + 1, end, isDetailed ? 8 : 5);
  // Minute m runs from m - 1 to m. In detail every minute has its cell, and a marked one is shaded.
  const edges = isDetailed ? roundNumbers(start, end, span) : marked;
  const grid = edges.map((minute) => `M${minute} 0V1`).join("");
  /** @type {(minutes: number[], gap: number) => string} */
  const blocks = (minutes, gap) => minutes.map((it) => `M${it - 1 + gap} 0H${it - gap}V1H${it - 1 + gap}z`).join("");
  const cursors = built.map(() => svg("path", { class: "cursor" }));
  const lanes = MINERALS.flatMap((name, kind) => {
    const within = built[kind].filter((minute) => start < minute && minute <= end);
    // An outline keeps a block visible where a minute is narrower than a pixel.
    const style = `fill: var(--mineral-${kind}); stroke: ${isDetailed ? "none" : `var(--mineral-${kind})`}`;
    const lane = plot(
      `${name} robots built in minutes: ${within.join(", ") || "none"}`,
      [start, 0, span, 1],
      svg("path", { class: "marked", d: isDetailed ? blocks(marked, 0) : "" }),
      svg("path", { class: "grid", d: grid }),
      svg("path", { class: "builds", d: blocks(within, isDetailed ? 0.08 : 0), style }),
      cursors[kind],
    );
    return [html("span", {}, name), lane];
  });
  const ticks = marked.map((minute) => /** @type {Tick} */ ([(minute - 0.5 - start) / span, String(minute)]));
  return {
    element: html("div", { class: "lanes" }, ...lanes, html("span", { class: "note" }, "minute"), axis("x", ticks)),
    show: (minute) => cursors.forEach((cursor) => cursor.setAttribute("d", `M${minute} 0V1`)),
  };
}

/**
 * A timeline of a few minutes. It starts on the opening, and then turns to wherever the player is.
 * @type {(built: number[][], last: number) => Figure}
 */
function closeUp(built, last) {
  const element = html("div", { class: "close-up" });
  let start = 0;
  function draw() {
    const end = Math.min(last, start + CLOSE_UP);
    const figure = timeline(built, end - CLOSE_UP, end);
    const range = `${start ? "Minutes" : "The opening, minutes"} ${end - CLOSE_UP + 1} to ${end}.`;
    const help = " A block is a robot, in the minute that pays for it. This view follows the slider.";
    element.replaceChildren(note(range, help), figure.element);
    return figure;
  }
  let figure = draw();
  /** @param {number} minute */
  function show(minute) {
    const wanted = CLOSE_UP * Math.floor(Math.max(0, minute - 1) / CLOSE_UP);
    if (wanted !== start) {
      start = wanted;
      figure = draw();
    }
    figure.show(minute);
  }
  return { element, show };
}

/**
 * For each mineral, a chart of its robots (`field` 1) or its stock (2) over the whole plan.
 * @type {(minutes: Minute[], field: 1 | 2, what: string) => Figure[]}
 */
function amountCharts(minutes, field, what) {
  return MINERALS.map((name, kind) => {
    const values = minutes.map((minute) => minute[field][kind]);
    const peak = Math.max(...values);
    const height = 1.08 * (peak || 1);
    const d = `M0 ${height}${values.map((value, minute) => `V${height - value}H${minute}`).join("")}V${height}`;
    const area = svg("path", { class: "area", d, style: `fill: var(--mineral-${kind}); stroke: var(--mineral-${kind})` });
    const [now, cursor] = [html("strong"), svg("path", { class: "cursor" })];
    const label = `${what} of ${name} by minute, with a peak of ${peak}`;
    const picture = plot(label, [0, 0, values.length - 1 || 1, height], area, cursor);
    return {
      element: html("div", {}, `${name} `, now, picture, html("span", { class: "note" }, `peak ${grouped(peak)}`)),
      show(minute) {
        now.textContent = grouped(values[minute]);
        cursor.setAttribute("d", `M${minute} 0V${height}`);
      },
    };
  });
}
