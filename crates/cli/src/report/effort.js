// How much work each algorithm did, and why they differ.

/**
 * @typedef {object} Search
 * @property {string} algorithm
 * @property {string} description
 * @property {Outcome} result
 * @property {number} expanded
 * @property {number} stored
 * @property {string} memory
 * @property {string} time
 * @property {[expanded: number, bound: number][]} bounds
 */

/**
 * @typedef {object} Efforts
 * @property {string | null} item
 * @property {string} unit
 * @property {boolean} maximises
 * @property {string} state
 * @property {number} seconds_each
 * @property {number | null} optimum
 * @property {Search[]} searches from the tuned one to the plainest
 */

/** @param {Search} search */
const isStopped = (search) => search.result.status === "stopped";

/** @param {Efforts} efforts */
function effortView(efforts) {
  const { item, state, seconds_each, searches } = efforts;
  const heading = html("h3", {}, item ? `Effort of each search on ${item}` : "Effort of each search");
  if (searches.every((search) => isStopped(search) && !search.expanded)) {
    return [heading, note(`The searches cannot be compared, as all were stopped before they began (${searches[0].result.reason}).`)];
  }
  const meanings = searches.flatMap(({ algorithm, description }) => [html("dt", {}, algorithm), html("dd", {}, description)]);
  const ratios = searches.slice(1).map((search, index) => ratio(search, searches[index]));
  return [
    heading,
    html("dl", {}, ...meanings),
    note(
      `The bars count states expanded, on a logarithmic scale. A state is ${state}, and to expand it is to list `,
      `the steps that lead on from it. The tuned solver has states of its own. `,
      `Each search had ${Number(seconds_each.toPrecision(2))} s.`,
    ),
    effortBars(searches),
    html("p", { class: "ratios" }, ratios.join(" ").trim()),
    ...boundsChart(efforts),
    effortTable(efforts),
  ];
}

/**
 * A search that was stopped needed more than it got, so its bar runs off the end of the scale.
 * @param {Search[]} searches
 */
function effortBars(searches) {
  /** @param {Search} search */
  const size = (search) => Math.log10(1 + search.expanded);
  const scale = Math.max(1, ...searches.map(size)) * (searches.some(isStopped) ? 1.15 : 1);
  const rows = searches.map((search) => {
    const [label, count] = [search.algorithm, grouped(search.expanded)];
    return isStopped(search)
      ? { label, share: 1, value: `at least ${count} (${search.result.reason})`, proven: false }
      : { label, share: size(search) / scale, value: count, proven: true };
  });
  return fill(bars(rows), { class: "bars effort" }, []);
}

/**
 * A sentence that compares the states expanded by `search` and by `base`, as far as that is known.
 * @type {(search: Search, base: Search) => string}
 */
function ratio(search, base) {
  const times = search.expanded / base.expanded;
  if (isStopped(base) || (isStopped(search) && !(times > 1))) {
    const stopped = isStopped(base) && isStopped(search) ? "both were" : "one was";
    return `${search.algorithm} and ${base.algorithm} cannot be compared, as ${stopped} stopped.`;
  }
  if (!search.expanded || !base.expanded) return "";
  // A lower limit must not be rounded up.
  const roundingMode = isStopped(search) ? "floor" : "halfExpand";
  const format = { maximumSignificantDigits: 2, roundingMode };
  const verb = isStopped(search) ? "needs at least" : "expanded";
  return `${search.algorithm} ${verb} ${times.toLocaleString("en", format)} times as many states as ${base.algorithm}.`;
}

/**
 * Each search's bound against the states that it has expanded.
 * @param {Efforts} efforts
 * @returns {Node[]}
 */
function boundsChart({ unit, maximises, optimum, searches }) {
  const points = searches.flatMap((search) => search.bounds);
  if (points.every(([expanded]) => expanded <= 1)) return [];
  const decades = Math.max(1, Math.log10(Math.max(...points.map(([expanded]) => expanded)))) * 1.03;
  const top = 1.06 * Math.max(1, optimum ?? 0, ...points.map(([, bound]) => bound));
  /** @param {number} expanded */
  const x = (expanded) => Math.log10(Math.max(1, expanded)) / decades;
  /** @param {number} bound */
  const y = (bound) => bound / top;

  const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
  /** @type {Tick[]} */
  const across = Array.from({ length: Math.floor(decades) + 1 }, (_, power) => [power / decades, compact.format(10 ** power)]);
  /** @type {Tick[]} */
  const up = roundNumbers(0, top, 5).map((bound) => [y(bound), compact.format(bound)]);
  const grid = [...across.map(([at]) => `M${at} 0V1`), ...up.map(([at]) => `M0 ${1 - at}H1`)].join("");
  const answer = optimum === null ? [] : [svg("path", { class: "line optimum", d: `M0 ${1 - y(optimum)}H1` })];
  const lines = searches.flatMap((search) => {
    const corners = search.bounds.map(([expanded, bound]) => `${x(expanded)} ${1 - y(bound)}`);
    if (!corners.length) return [];
    // A path of no length, with round caps, is a dot that the plot does not stretch.
    const dot = `M${corners.at(-1)}h0`;
    return [
      svg("path", { class: `line ${search.algorithm}`, d: `M${corners.join("L")}` }),
      svg("path", { class: `dot ${search.algorithm}`, d: dot }),
      ...(isStopped(search) ? [svg("path", { class: "dot hollow", d: dot })] : []),
    ];
  });

  /** @type {(kind: string, text: string) => HTMLElement} */
  const key = (kind, text) => {
    const sample = svg("svg", { viewBox: "0 0 28 8" }, svg("path", { class: `line ${kind}`, d: "M0 4H28" }));
    return html("span", {}, sample, text);
  };
  const keys = searches.map((it) => key(it.algorithm, it.algorithm + (isStopped(it) ? " (stopped)" : "")));
  if (optimum !== null) keys.push(key("optimum", `the answer, ${measured(optimum, unit)}`));
  const isUnsolvable = searches.some((search) => search.result.status === "unsolvable");
  const title = `How each search's bound ${maximises ? "falls" : "rises"}${isUnsolvable ? "" : " towards the answer"}`;
  const ending = isUnsolvable
    ? "With no plan to meet, it ends only when it has no state left."
    : "It ends when the bound meets a plan. A* looks ahead, so its bound is nearer to the answer from the start.";
  const picture = plot(title, [0, 0, 1, 1], svg("path", { class: "grid", d: grid }), ...answer, ...lines);
  return [
    html("h3", {}, title),
    note(
      `At each moment a search has proven that no plan ${maximises ? "gets more" : "takes less"} ${unit} than its bound. `,
      ending,
    ),
    html("div", { class: "legend" }, ...keys),
    html("div", { class: "bounds" }, axis("y", up), picture, html("span"), axis("x", across)),
    html("p", { class: "note centred" }, "States expanded, on a logarithmic scale. The lines join samples."),
  ];
}

/** @param {Efforts} efforts */
function effortTable({ unit, searches }) {
  const columns = ["answer", "states stored", "memory", "time"];
  const head = ["algorithm", ...columns].map((name) => html("th", { scope: "col" }, name));
  const rows = searches.map(({ algorithm, result: { status, value, reason }, stored, memory, time }) => {
    const answer = status === "optimal" && value ? measured(value, unit) : reason ? `stopped (${reason})` : status;
    const cells = [answer, grouped(stored), memory, time].map((text, at) => html("td", { "data-name": columns[at] }, text));
    return html("tr", {}, html("th", { scope: "row" }, algorithm), ...cells);
  });
  return html("table", {}, html("thead", {}, html("tr", {}, ...head)), html("tbody", {}, ...rows));
}
