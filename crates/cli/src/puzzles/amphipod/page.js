// The burrow, as a picture that plays the moves.

/** @typedef {[number, number]} Cell row and column */
/** @typedef {{pod: number, route: Cell[], text: string, energy: number, total: number}} Move */
/** @typedef {{diagram: string[], rooms: [number, string][], pods: [string, Cell][], moves: Move[]}} Burrow */

/** @param {Burrow} burrow */
function burrowView({ diagram, rooms, pods, moves }) {
  /** @param {Cell} cell */
  const at = ([row, column]) => `translate(${column + 0.5}px, ${row + 0.5}px)`;
  const rock = diagram.flatMap((line, y) => [...line].map((mark, x) => (mark === "#" ? `M${x} ${y}h1v1h-1z` : "")));
  const names = rooms.map(([column, letter]) =>
    svg("text", { class: "room", x: column + 0.5, y: diagram.length - 0.5 }, letter),
  );
  const figures = pods.map(([letter]) => {
    const colour = `fill: var(--kind-${rooms.findIndex((room) => room[1] === letter)})`;
    return svg("g", {}, svg("circle", { r: 0.4, style: colour }), svg("text", {}, letter));
  });
  const route = svg("polyline", { class: "route" });
  // The open rows and columns are numbered in a margin, above and on the left.
  /** @type {(number: number, x: number, y: number) => SVGElement} */
  const numbered = (number, x, y) => svg("text", { class: "number", x, y }, String(number));
  const columns = [...diagram[0].slice(2)].map((_, index) => numbered(index + 1, index + 1.5, -0.3));
  const rows = diagram.slice(2).map((_, index) => numbered(index + 1, -0.3, index + 1.5));
  const viewBox = `-0.6 -0.6 ${diagram[0].length + 0.6} ${diagram.length + 0.6}`;
  const picture = svg("svg", { class: "burrow", viewBox, role: "img", "aria-label": "The burrow" });
  picture.append(svg("path", { class: "rock", d: rock.join("") }), ...columns, ...rows, ...names, route, ...figures);
  const caption = html("p", { class: "caption", "aria-live": "polite" });

  /** @type {(frame: number, stepped: boolean) => void} */
  function show(frame, stepped) {
    const cells = pods.map(([, cell]) => cell);
    for (const { pod, route } of moves.slice(0, frame)) cells[pod] = route[route.length - 1];
    const move = moves[frame - 1];
    figures.forEach((figure, pod) => {
      for (const walk of figure.getAnimations()) walk.cancel();
      figure.style.transform = at(cells[pod]);
      figure.classList.toggle("mover", pod === move?.pod);
    });
    route.setAttribute("points", (move?.route ?? []).map(([y, x]) => `${x + 0.5},${y + 0.5}`).join(" "));
    if (move && stepped && !matchMedia("(prefers-reduced-motion)").matches) {
      figures[move.pod].animate({ transform: move.route.map(at) }, { duration: 550, easing: "ease-in-out" });
    }
    const said = move ? `Move ${frame} of ${moves.length}: ${move.text}, for ${grouped(move.energy)} energy.` : "Start.";
    caption.replaceChildren(`${said} Total `, html("strong", { class: "total" }, grouped(move?.total ?? 0)), " energy.");
  }

  const controls = player("Move", moves.length, 0, 800, show);
  const key = note("A cell is written row,column, with the numbers shown beside the burrow.");
  return moves.length ? [picture, controls, caption, key] : [picture];
}

PICTURES.amphipod = burrowView;
