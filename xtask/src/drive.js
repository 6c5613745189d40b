// Opens each report page in a frame, uses it as a person would, and logs whatever is wrong.

/** @typedef {{id: number, geodes: number, bound?: number, builds: {minute: number, robot: string}[]}} Run */
/** @typedef {{answer: number | null, best?: number, bound?: number, blueprints: Run[]}} Solved a result of `solve --json` */

/** @type {(within: ParentNode, selector: string) => any[]} */
const all = (within, selector) => [...within.querySelectorAll(selector)];
/** @type {(within: ParentNode, selector: string) => any} */
const find = (within, selector) => all(within, selector)[0] ?? fail(`there is no ${selector}`);
/** @type {(within: ParentNode, selector: string) => string[]} */
const texts = (within, selector) => all(within, selector).map((element) => element.textContent);
/** @param {number | null | undefined} number */
const grouped = (number) => Number(number).toLocaleString("en");
/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** @type {(message: string) => never} */
function fail(message) {
  throw new Error(message);
}

/** @type {(found: unknown, expected: unknown) => void} */
function same(found, expected) {
  const [one, other] = [found, expected].map((it) => JSON.stringify(it));
  if (one !== other) fail(`expected ${other}, but found ${one}`);
}

/** @type {(within: ParentNode, selector: string, expected: string | RegExp) => void} */
function says(within, selector, expected) {
  const found = texts(within, selector).join("\n");
  const isThere = typeof expected === "string" ? found.includes(expected) : expected.test(found);
  if (!isThere) fail(`expected ${expected} in ${selector}, but found "${found}"`);
}

/** @type {(section: Element, frame: number) => void} */
function slide(section, frame) {
  const slider = find(section, "input");
  slider.value = frame;
  slider.dispatchEvent(new Event("input"));
}

/**
 * Steps, goes back and plays to the end. Returns the total that is then shown.
 * @param {Element} section
 */
async function play(section) {
  const [slider, button] = [find(section, "input"), find(section, ".play")];
  slide(section, 0);
  for (const name of [".step", ".step", ".back"]) find(section, name).click();
  same(slider.value, "1");
  button.click();
  while (button.textContent === "Pause") await sleep(200);
  same(slider.value, slider.max);
  return find(section, ".total").textContent;
}

/**
 * The ids of the `count` blueprints with the highest quality levels, in rising order.
 * @type {(runs: Run[], count: number) => number[]}
 */
function best(runs, count) {
  const ranked = [...runs].sort((a, b) => b.id * b.geodes - a.id * a.geodes);
  return ranked.slice(0, count).map((run) => run.id).sort((a, b) => a - b);
}

/** @type {(section: Element, selector: string) => number[]} */
const ids = (section, selector) => texts(section, `${selector} > :last-child`).map((text) => parseInt(text.slice(1)));

/**
 * Checks that the first geode robot can be read off the first timeline, by its minute marks.
 * @type {(section: Element, run: Run) => void}
 */
function firstGeodeRobot(section, { builds }) {
  const minute = builds.find((build) => build.robot === "geode")?.minute;
  says(section, ".firsts", `geode in minute ${minute}.`);
  const lanes = find(section, ".lanes");
  const [five, ten] = all(lanes, ".axis span");
  same([five.textContent, ten.textContent], ["5", "10"]);
  const [atFive, atTen] = [five, ten].map((mark) => mark.getBoundingClientRect()).map((box) => box.x + box.width / 2);
  const width = (atTen - atFive) / 5;
  if (width < 4) fail(`a minute is only ${width} pixels wide`);
  same(Math.round(5 + (all(lanes, ".builds")[3].getBoundingClientRect().x + width / 2 - atFive) / width), minute);
}

/**
 * The heights at which an algorithm's bound starts and ends, from 0 at the foot of the chart to 1.
 * @type {(section: Element, line: string) => number[]}
 */
function heights(section, line) {
  const path = find(section, `.bounds .line.${line}`);
  return [0, path.getTotalLength()].map((length) => Math.round(1000 * (1 - path.getPointAtLength(length).y)) / 1000);
}

/**
 * What each page must show, given its sections and the results of `solve` under the same options.
 * @type {Record<string, (sections: Element[], solved: Solved[]) => void | Promise<void>>}
 */
const CHECKS = {
  async burrow([one, two]) {
    same([...texts(one, "h2"), ...texts(two, "h2")], ["Part 1: 12521 energy", "Part 2: 44169 energy"]);
    same([await play(one), await play(two)], ["12,521", "44,169"]);
    same(texts(one, ".notice"), []);
    says(two, ".notice", "was unfolded");
    // The first move ends at 1,4: in line with the marks for row 1 and column 4.
    slide(one, 1);
    for (const figure of all(one, ".burrow g")) figure.getAnimations().forEach((/** @type {Animation} */ it) => it.finish());
    says(one, ".caption", "B 2,7 -> 1,4, for 40 energy");
    const mover = find(one, ".mover circle").getBoundingClientRect();
    const marks = all(one, ".number").filter((mark) => {
      const { x, y, width, height } = mark.getBoundingClientRect();
      const [across, down] = [x + width / 2, y + height / 2];
      return (mover.left < across && across < mover.right) || (mover.top < down && down < mover.bottom);
    });
    same(marks.map((mark) => mark.textContent), ["4", "1"]);
  },
  midGame([only]) {
    says(only, ".notice", "has no part 2");
    says(only, ".notice", "weights are not the usual ones");
    says(only, ".asks", "4 for A, 3 for B, 2 for C, 1 for D");
    same(texts(only, "dt"), ["auto", "astar", "dijkstra"]);
    const [, astar, dijkstra] = texts(only, ".effort .value").map((text) => Number(text.replaceAll(",", "")));
    says(only, ".ratios", `dijkstra expanded ${Number((dijkstra / astar).toPrecision(2))} times as many states as astar`);
    const [[answer], informed, blind] = ["optimum", "astar", "dijkstra"].map((line) => heights(only, line));
    same([blind[0] < informed[0], informed[0] <= answer, informed[1], blind[1]], [true, true, answer, answer]);
  },
  sorted: ([only]) => says(only, ".notice", "already sorted"),
  unfolded: ([only]) => says(only, ".notice", "already unfolded"),
  unsolvable([only]) {
    same(texts(only, "h2"), ["Part 2: unsolvable"]);
    says(only, ".notice", "no moves get every amphipod home");
    same(texts(only, "h3").filter((text) => text.includes("the answer")), []);
  },
  stoppedBurrow([only], [{ bound }]) {
    same(texts(only, "h2"), ["Part 1: not proven"]);
    says(only, ".stopped", "(out of memory)");
    says(only, ".stopped", `no plan can beat ${grouped(bound)} energy`);
  },
  async blueprints([one, two], [solved]) {
    same([...texts(one, ".answer, .equation"), ...texts(two, ".answer, .equation")], [
      "33", "Sum: 9 + 24 = 33", "3472", "Product: 56 × 62 = 3,472",
    ]);
    same(texts(one, ".tiles button > :last-child"), ["#1 × 9", "#2 × 12"]);
    says(one, ".asks", "its id times the most geodes that it can open in 24 minutes");
    says(two, ".asks", "first three blueprints can open in 32 minutes");
    same([await play(one), await play(two)], ["12", "62"]);
    find(one, ".tiles button").click();
    same(await play(one), "9");
    firstGeodeRobot(one, solved.blueprints[0]);
    // Both textbook searches outgrow the budget, so neither may look the cheaper.
    says(two, ".effort .value", /^[\d,]+(\nat least [\d,]+ \(out of \w+\)){2}$/);
    const [tuned, astar, dijkstra] = all(two, ".effort .bar").map((bar) => bar.getBoundingClientRect().width);
    same([tuned < astar, astar, all(two, ".effort .unproven").length], [true, dijkstra, 2]);
    says(two, ".ratios", /astar needs at least .* dijkstra and astar cannot be compared/);
  },
  thirty([only], [{ blueprints }]) {
    same(ids(only, "[aria-pressed=true]"), best(blueprints, 1));
    says(only, ".equation", `${blueprints.map((run) => run.id * run.geodes).join(" + ")} = 3,656`);
  },
  chosen([one, two]) {
    for (const section of [one, two]) same(ids(section, "[aria-pressed=true]"), [7]);
    same([ids(two, ".listed button"), ids(two, ".extra button")], [[1, 2, 3], [7]]);
    says(two, ".note", "does not count in this part");
    says(two, ".run", /^Blueprint 7: 75 geodes$/);
    says(two, ".equation", "= 15,444");
  },
  long([only], [{ blueprints, answer }]) {
    same([ids(only, ".listed button"), ids(only, ".extra button")], [best(blueprints, 9), [2]]);
    const terms = (find(only, ".equation").textContent.replace("21 others", "").match(/[\d,]+/g) ?? []);
    const numbers = terms.map((/** @type {string} */ term) => Number(term.replaceAll(",", "")));
    same([numbers.pop(), numbers.reduce((/** @type {number} */ sum, /** @type {number} */ it) => sum + it)], [answer, answer]);
    says(only, ".close-up", "The opening, minutes 1 to 40");
    firstGeodeRobot(only, blueprints[1]);
    slide(only, 81);
    says(only, ".close-up", "Minutes 81 to 120");
  },
  unproven([only], [{ blueprints, best: total }]) {
    const unproven = blueprints.filter((run) => run.bound !== undefined).map((run) => run.id);
    const marked = ids(only, "button.unproven");
    if (!marked.length) fail("the budget left no listed blueprint unproven");
    same(marked, ids(only, ".listed button").filter((id) => unproven.includes(id)));
    same(texts(only, "button.unproven strong").filter((text) => !text.startsWith("≥")), []);
    says(only, ".histogram", new RegExp(`not proven${unproven.length}$`));
    same(texts(only, ".histogram .value").reduce((sum, size) => sum + Number(size), 0), blueprints.length);
    says(only, ".equation", `≥ ${grouped(total)}`);
    find(only, "button.unproven").click();
    says(only, ".run", /at least .* not proven; no plan can beat/);
  },
  oneMinute([only]) {
    says(only, "h2", "1 minute: 3 ");
    says(only, ".run", /: 1 geode$/);
    says(only, ".notice", "robots are not the usual one ore robot: ore 1, clay 0, obsidian 0, geode 1");
    says(only, ".notice", "stock is not the usual empty one: ore 5,");
  },
};

/**
 * What must hold on every page.
 * @param {Document} page
 */
function checkAnyPage(page) {
  says(page, "h1", "from standard input");
  const slip = find(page, "main").innerText.match(/(?<![\d,])1 (minutes|geodes|others)|NaN|undefined|null|Infinity/);
  if (slip) fail(`the page says "${slip[0]}"`);
  for (const section of all(page, "section")) {
    const { left, right } = section.getBoundingClientRect();
    if (right > page.documentElement.clientWidth) fail("the page is wider than its window");
    for (const element of all(section, "h2, p, th, td, dd, span, strong, button")) {
      const box = element.getBoundingClientRect();
      const isOutside = box.width > 0 && (box.left < left || box.right > right);
      if (isOutside || element.scrollWidth > element.clientWidth + 1) fail(`"${element.textContent}" does not fit`);
    }
  }
}

/**
 * Leaves the page and comes back. The slider must then agree with the caption.
 * @param {HTMLIFrameElement} frame
 */
async function checkComingBack(frame) {
  const section = () => find(/** @type {Document} */ (frame.contentDocument), "section");
  slide(section(), 3);
  // A page that is left while it loads is replaced in the history, and cannot be come back to.
  await sleep(100);
  await loaded(frame, () => frame.contentWindow?.location.assign("elsewhere.html"));
  await sleep(100);
  await loaded(frame, () => frame.contentWindow?.history.back());
  await sleep(500);
  const shown = find(section(), ".caption").textContent.match(/^(?:Move|Minute) (\d+)/)?.[1] ?? "0";
  same(find(section(), "input").value, shown);
}

/** @type {(frame: HTMLIFrameElement, navigate: () => void) => Promise<unknown>} */
function loaded(frame, navigate) {
  return new Promise((done) => {
    frame.onload = done;
    navigate();
  });
}

/** @param {Record<string, {results: Solved[]}>} solved the JSON line for each page */
async function drive(solved) {
  let visited = 0;
  for (const [name, { results }] of Object.entries(solved)) {
    for (const width of [900, 360]) {
      const frame = Object.assign(document.createElement("iframe"), { src: `${name}.html`, width, height: 800 });
      try {
        await loaded(frame, () => document.body.append(frame));
        const page = frame.contentDocument ?? fail("the page cannot be read");
        checkAnyPage(page);
        await CHECKS[name](all(page, "section"), results);
        if (["burrow", "blueprints"].includes(name)) await checkComingBack(frame);
      } catch (error) {
        console.error(`${name} at ${width} pixels: ${error}`);
      }
      frame.remove();
    }
    document.body.dataset.visited = String(++visited);
  }
}
