// The controls that play a plan.

/**
 * Play, step and a slider for the frames 0 to `last`.
 * @param {string} unit what one frame is called
 * @param {number} last
 * @param {number} first the frame to start on
 * @param {number} pause milliseconds between frames
 * @param {(frame: number, stepped: boolean) => void} show
 */
function player(unit, last, first, pause, show) {
  // With autocomplete on, a browser that comes back to the page restores the slider, but not the picture.
  const slider = html("input", { type: "range", min: 0, max: last, value: first, autocomplete: "off", "aria-label": unit });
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
