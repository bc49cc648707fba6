const CAUSE_COLOURS = ["#009e73", "#56b4e9", "#e69f00", "#d55e00", "#b8bfc9"];
const CHART = { width: 350, height: 240, left: 38, right: 14, top: 10, bottom: 36 };

function drawBars(container, systems, measure) {
  const ends = systems.flatMap((system) => system.intervals[measure]);
  const low = Math.min(0, ...ends);
  const range = Math.max(0, ...ends) - low || 1;
  const between = (from, to) =>
    `left:${(100 * (from - low)) / range}%;width:${(100 * (to - from)) / range}%`;
  const cells = systems.flatMap(({ name, colour, scores, intervals }) => {
    const score = scores[measure];
    const bar = between(Math.min(0, score), Math.max(0, score));
    const track = element("div", { class: "track" }, [
      element("div", { class: "bar", style: `${bar};background:${colour}` }),
      element("div", { class: "whisker", style: between(...intervals[measure]) }),
    ]);
    return [element("span", {}, [name]), track, element("span", {}, [threePlaces(score)])];
  });
  replaceContent(container, [
    element("div", { class: "rows" }, cells),
    element("p", { class: "hint" }, ["Lines are 95% bootstrap intervals."]),
  ]);
}

function drawCauses(container, { systems, causes }) {
  const cells = systems.flatMap((system) => {
    const parts = system.causes.map((count, cause) =>
      element("div", {
        style: `flex:${count};background:${CAUSE_COLOURS[cause]}`,
        title: `${causes[cause][1]}: ${count.toLocaleString("en")} gold phrases`,
      }),
    );
    return [
      element("span", {}, [system.name]),
      element("div", { class: "track" }, parts),
      element("span", {}, [threePlaces(system.bestRecall)]),
    ];
  });
  const legend = causes.map(([, words], cause) => legendEntry(words, CAUSE_COLOURS[cause]));
  replaceContent(container, [
    element("div", { class: "rows" }, cells),
    element("ul", { class: "legend" }, legend),
    element("p", { class: "hint" }, ["Each figure is the best recall that the candidates allow."]),
  ]);
}

function addShape(svg, tag, attributes, text = "", tooltip = "") {
  const create = (name) => document.createElementNS(svg.namespaceURI, name);
  const children = tooltip ? [fill(create("title"), {}, [tooltip])] : [text];
  return svg.appendChild(fill(create(tag), attributes, children));
}

// Round values that cover zero and every score.
function scoreTicks(scores) {
  const low = Math.min(0, ...scores);
  const high = Math.max(0.01, ...scores);
  const unit = 10 ** Math.floor(Math.log10((high - low) / 5));
  const step = [1, 2, 5, 10].find((size) => (high - low) / (size * unit) <= 6) * unit;
  const first = Math.floor(low / step);
  const count = Math.ceil(high / step) - first + 1;
  return Array.from({ length: count }, (_, at) => +((first + at) * step).toFixed(6));
}

// Draws the grid, and returns the functions from values to coordinates.
// `xTicks` holds [value, label] pairs.
function drawAxes(svg, xTicks, yTicks, xTitle) {
  const { width, height, left, right, top, bottom } = CHART;
  const scale = (first, last, from, to) => (value) =>
    from + ((value - first) / (last - first || 1)) * (to - from);
  const x = scale(xTicks[0][0], xTicks.at(-1)[0], left, width - right);
  const y = scale(yTicks[0], yTicks.at(-1), height - bottom, top);
  const caption = svg.closest("figure").querySelector("figcaption").textContent;
  svg.textContent = "";
  fill(svg, { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": caption }, []);
  for (const tick of yTicks) {
    addShape(svg, "line", { x1: left, x2: width - right, y1: y(tick), y2: y(tick) });
    addShape(svg, "text", { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, tick);
  }
  const centred = (atX, atY, text) => addShape(svg, "text", { x: atX, y: atY, "text-anchor": "middle" }, text);
  for (const [tick, label] of xTicks) centred(x(tick), height - bottom + 15, label);
  centred((left + width - right) / 2, height - 3, xTitle);
  return { x, y };
}

function drawCurves(svg, systems, curve) {
  const deepest = systems[0][curve].length;
  const ks = [...new Set([1, 5, 10, 15, 20, 25].filter((k) => k < deepest).concat(deepest))];
  const yTicks = scoreTicks(systems.flatMap((system) => system[curve]));
  const { x, y } = drawAxes(svg, ks.map((k) => [k, k]), yTicks, "k, the number of phrases kept");
  for (const system of systems.slice().reverse()) {
    const points = system[curve].map((score, at) => `${x(at + 1)},${y(score)}`).join(" ");
    addShape(svg, "polyline", { points, stroke: system.colour }, "", system.name);
  }
}

function drawSpeed(svg, systems, measure) {
  const timed = systems.filter((system) => system.speed);
  if (!timed.length) {
    fill(svg, { viewBox: `0 0 ${CHART.width} 30` }, []);
    addShape(svg, "text", { x: 0, y: 15 }, "Outside runs carry no timings.");
    return;
  }
  const powers = timed.map((system) => Math.log10(system.speed));
  const xTicks = [];
  for (let power = Math.floor(Math.min(...powers)); power < Math.max(...powers) + 1; power++) {
    xTicks.push([power, (10 ** power).toLocaleString("en", { notation: "compact" })]);
  }
  const yTicks = scoreTicks(timed.map((system) => system.scores[measure]));
  const { x, y } = drawAxes(svg, xTicks, yTicks, `${measure} against words a second (log scale)`);
  const dots = timed.map(({ name, colour, speed, scores }, at) => {
    const where = { cx: x(powers[at]), cy: y(scores[measure]), r: 5, fill: colour };
    const words = Math.round(speed).toLocaleString("en");
    return addShape(svg, "circle", where, "", `${name}: ${threePlaces(scores[measure])}, ${words} words/s`);
  });
  labelDots(svg, dots, timed);
}

// A name goes on whichever side of its dot is free. With none free, the legend has to do.
function labelDots(svg, dots, systems) {
  const taken = dots.map((dot) => dot.getBBox());
  const touch = (a, b) =>
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  dots.forEach((dot, at) => {
    for (const [anchor, dx, dy] of [["start", 8, 4], ["end", -8, 4], ["middle", 0, -9], ["middle", 0, 17]]) {
      const where = { x: dot.cx.baseVal.value + dx, y: dot.cy.baseVal.value + dy, "text-anchor": anchor };
      const label = addShape(svg, "text", where, systems[at].name);
      const box = label.getBBox();
      const fits = box.x >= CHART.left && box.x + box.width <= CHART.width;
      if (fits && !taken.some((other) => touch(box, other))) {
        taken.push(box);
        return;
      }
      label.remove();
    }
  });
}
