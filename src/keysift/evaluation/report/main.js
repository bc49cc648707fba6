const sections = [...document.querySelectorAll(".dataset")];
const systemNames = [];

sections.forEach((section, number) => {
  const part = (selector) => section.querySelector(selector);
  const data = JSON.parse(part("script").textContent);
  const { systems } = data;
  for (const system of systems) {
    // A system keeps its colour from one dataset to the next.
    if (!systemNames.includes(system.name)) systemNames.push(system.name);
    system.colour = SYSTEM_COLOURS[systemNames.indexOf(system.name) % SYSTEM_COLOURS.length];
  }
  section.id = `dataset-${number + 1}`;
  if (sections.length > 1) {
    document.querySelector("nav").append(element("a", { href: `#${section.id}` }, [part("h2").textContent]));
  }

  const choice = part(".measure");
  const drawScores = () => {
    drawBars(part(".bars"), systems, choice.value);
    drawSpeed(part(".speed"), systems, choice.value);
  };
  replaceContent(choice, Object.keys(systems[0].scores).map((name) => element("option", {}, [name])));
  choice.addEventListener("change", drawScores);
  drawScores();

  enhanceTable(part("table"), data);
  drawCauses(part(".causes"), data);
  drawCurves(part(".precision"), systems, "precision");
  drawCurves(part(".recall"), systems, "recall");
  replaceContent(part(".systems"), systems.map(({ name, colour }) => legendEntry(name, colour)));
  startBrowser(part(".browser"), data);
});
