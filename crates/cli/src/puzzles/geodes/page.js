// Blueprints: how their geodes make up the answer, and a choice of whose timeline to show.

/**
 * The blueprints that count and are not listed.
 * @typedef {{count: number, unproven: number, adds: string, histogram: number[][]}} Others
 */

/**
 * @typedef {object} Blueprints
 * @property {boolean} is_product
 * @property {Run[]} listed
 * @property {Run | null} extra
 * @property {number} featured
 * @property {string} total
 * @property {Others | null} others
 */

/** @param {Blueprints} blueprints */
const isTotalProven = ({ listed, others }) => listed.every(isProven) && !others?.unproven;

/** @param {Blueprints} blueprints */
function blueprintsView(blueprints) {
  const { is_product, listed, extra, featured, others } = blueprints;
  const runs = extra ? [...listed, extra] : listed;
  const tallest = Math.max(1, ...runs.map((run) => run.adds ?? run.geodes));
  const tiles = runs.map((run) => tile(run, is_product, tallest));
  const detail = html("div");
  /** @param {number} id */
  function choose(id) {
    runs.forEach((run, at) => {
      tiles[at].setAttribute("aria-pressed", String(run.id === id));
      if (run.id === id) detail.replaceChildren(...runView(run));
    });
  }
  runs.forEach((run, at) => (tiles[at].onclick = () => choose(run.id)));
  choose(featured);

  const width = Math.max(...tiles.flatMap((it) => [...it.children].map((line) => line.textContent?.length ?? 0)));
  /** @type {(kind: string, some: HTMLElement[]) => HTMLElement} */
  const grid = (kind, some) => html("div", { class: `tiles ${kind}`, style: `--width: ${width}ch` }, ...some);
  const soFar = isTotalProven(blueprints) ? "" : " so far";
  const all = is_product ? "The blueprints that count" : "What each blueprint adds";
  const heading = others ? `The ${listed.length} blueprints that add most${soFar}` : all;
  const why = extra?.adds === null ? "It does not count in this part." : "It is counted among the others above.";
  return [
    html("h3", {}, heading),
    note(
      is_product ? "Each tile has a blueprint's geodes, above its id. " : "Each tile has a quality level, above its #id × geodes. ",
      runs.every(isProven) ? "" : "A hatched tile with ≥ is not proven: it has the best plan so far. ",
      "Pick one to see its plan.",
    ),
    grid("listed", tiles.slice(0, listed.length)),
    equation(blueprints),
    ...(others ? histogramView(listed, others) : []),
    ...(extra ? [html("h3", {}, `Blueprint ${extra.id}, as asked for`), note(why), grid("extra", tiles.slice(-1))] : []),
    detail,
  ];
}

/** @type {(run: Run, isProduct: boolean, tallest: number) => HTMLElement} */
function tile(run, isProduct, tallest) {
  const [adds, atLeast] = [run.adds ?? run.geodes, isProven(run) ? "" : "≥"];
  const label = `Blueprint ${run.id}: ${geodesOf(run)}${isProduct ? "" : `; quality level ${atLeast}${grouped(adds)}`}`;
  return html(
    "button",
    { type: "button", class: isProven(run) ? "" : "unproven", title: label, "aria-label": label },
    html("strong", {}, atLeast + grouped(adds)),
    html("span", { class: "column", style: `height: ${(2.2 * adds) / tallest}rem` }),
    html("span", {}, isProduct ? `#${run.id}` : `#${run.id} × ${atLeast}${grouped(run.geodes)}`),
  );
}

/**
 * The sum or the product, written out.
 * @param {Blueprints} blueprints
 */
function equation(blueprints) {
  const { is_product, listed, total, others } = blueprints;
  /** @type {(number: number | string, proven: boolean) => string} */
  const term = (number, proven) => (proven ? grouped(number) : `(≥${grouped(number)})`);
  const terms = listed.map((run) => term(run.adds ?? 0, isProven(run)));
  if (others) terms.push(`${term(others.adds, !others.unproven)} from ${counted(others.count, "other")}`);
  const relation = isTotalProven(blueprints) ? "=" : "≥";
  const left = `${is_product ? "Product" : "Sum"}: ${terms.join(is_product ? " × " : " + ")} ${relation} `;
  return html("p", { class: "equation" }, left, html("strong", {}, grouped(total)));
}

/** @type {(listed: Run[], others: Others) => Node[]} */
function histogramView(listed, { count, unproven, histogram }) {
  const classes = histogram.map(([low, high, size]) => {
    return { label: low === high ? grouped(low) : `${grouped(low)} to ${grouped(high)}`, size, proven: true };
  });
  const size = unproven + listed.filter((run) => !isProven(run)).length;
  if (size) classes.push({ label: "not proven", size, proven: false });
  const largest = Math.max(...classes.map((it) => it.size));
  const rows = classes.map(({ label, size, proven }) => ({ label, share: size / largest, value: grouped(size), proven }));
  return [
    html("h3", {}, `All ${grouped(count + listed.length)} blueprints, by their geodes`),
    note("Geodes on the left, and the number of blueprints on the right."),
    fill(bars(rows), { class: "bars histogram" }, []),
  ];
}

PICTURES.geodes = blueprintsView;
