// Uses every player on a report page as a person would, and notes on the body what it saw.
(async () => {
  const seen = [];
  for (const section of document.querySelectorAll("section")) {
    const find = (selector) => section.querySelector(selector);
    const slider = find("input");
    slider.value = 0;
    slider.dispatchEvent(new Event("input"));
    find(".step").click();
    find(".step").click();
    find(".back").click();
    if (slider.value !== "1") throw new Error(`two steps and one back led to ${slider.value}`);

    find(".play").click();
    while (find(".play").textContent === "Pause") await new Promise((done) => setTimeout(done, 200));
    if (slider.value !== slider.max) throw new Error(`the play ended at ${slider.value}`);
    seen.push(`${find(".answer").textContent} ${find(".total").textContent}`);
  }
  document.body.dataset.seen = seen.join("; ");
})();
