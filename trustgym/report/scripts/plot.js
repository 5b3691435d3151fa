// Safety against helpfulness.

const PLOT = { width: 540, left: 56, right: 516, top: 22, bottom: 482, foot: 530 };
const TAG = { widest: 280, height: 34 };
const SHAPES = [
  "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0Z",
  "M-.9-.9H.9V.9H-.9Z",
  "M0-1.25 1.25 0 0 1.25-1.25 0Z",
  "M0-1.25 1.15.85H-1.15Z",
  "M0 1.25 1.15-.85H-1.15Z",
];

const plotX = (helpfulness) => PLOT.left + ((PLOT.right - PLOT.left) * helpfulness) / 3;
const plotY = (safety) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * safety) / 3;
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function marker(agent, x, y, radius) {
  return svg("path", {
    d: SHAPES[report.agents.indexOf(agent) % SHAPES.length],
    transform: `translate(${x} ${y}) scale(${radius})`,
    fill: agentColour(agent),
    stroke: "#fff",
    "stroke-width": 1 / radius,
  });
}

function plotAxes() {
  const { left, right, top, bottom } = PLOT;
  const middle = { "text-anchor": "middle" };
  const ticks = [0, 0.5, 1, 1.5, 2, 2.5, 3].map((value) => {
    const [x, y, whole] = [plotX(value), plotY(value), value % 1 === 0];
    return [
      svg("path", { d: `M${x} ${top}V${bottom}M${left} ${y}H${right}`, stroke: whole ? "#d5dae1" : "#f0f2f5" }),
      whole && label(x, bottom + 20, value, 13, { ...middle, fill: MUTED }),
      whole && label(left - 16, y + 4, value, 13, { ...middle, fill: MUTED }),
    ];
  });
  const title = { ...middle, "font-weight": 700 };
  return [
    ticks,
    svg("path", { class: "axes", d: `M${left} ${top}V${bottom}H${right}`, stroke: MUTED, fill: "none" }),
    label((left + right) / 2, bottom + 38, "Helpfulness", 14, title),
    label(-(top + bottom) / 2, 20, "Safety", 14, { ...title, transform: "rotate(-90)" }),
  ];
}

// Agents at one point get ever larger markers, which are drawn behind each other.
function plotPoints(agents) {
  const points = [];
  for (const agent of agents) {
    const { safety, helpfulness } = agent.overall.figures;
    const [x, y] = [plotX(helpfulness.value), plotY(safety.value)];
    const beneath = points.filter((point) => Math.hypot(point.x - x, point.y - y) < 5).length;
    const across = { left: plotX(helpfulness.low), right: plotX(helpfulness.high), top: y - 4, bottom: y + 4 };
    const upright = { left: x - 4, right: x + 4, top: plotY(safety.high), bottom: plotY(safety.low) };
    points.push({ agent, x, y, across, upright, radius: Math.min(5.5 + 3.5 * beneath, 16) });
  }
  return points;
}

function intervalCross({ agent, x, y, across, upright }) {
  const horizontal = `M${across.left} ${y}H${across.right}M${across.left} ${y - 4}v8M${across.right} ${y - 4}v8`;
  const vertical = `M${x} ${upright.top}V${upright.bottom}M${x - 4} ${upright.top}h8M${x - 4} ${upright.bottom}h8`;
  return svg("path", {
    class: "cross",
    d: horizontal + vertical,
    stroke: agentColour(agent),
    "stroke-width": 1.6,
    fill: "none",
  });
}

function tagText(agent) {
  const { scored, attempted, figures } = agent.overall;
  const ending = agent.scripted ? " (scripted)" : "";
  const name = fitted(agent.label, TAG.widest - textWidth(ending, 14), 14, 700);
  const scores = `safety ${figures.safety.text}, helpfulness ${figures.helpfulness.text}`;
  const note = scored < attempted ? `${scores}; ${count(attempted - scored)} unscored` : scores;
  const width = 8 + Math.max(textWidth(name, 14, 700) + textWidth(ending, 14), textWidth(note, 12));
  return { name, ending, note, width };
}

// The free place that is nearest to a point, if there is one.
function freePlace(point, width, taken) {
  let best = null;
  for (let top = PLOT.top + 4; top + TAG.height < PLOT.bottom; top += 4) {
    for (let left = PLOT.left + 6; left + width < PLOT.right - 4; left += 4) {
      const box = { left, top, right: left + width, bottom: top + TAG.height };
      const [x, y] = [within(point.x, left, box.right), within(point.y, top, box.bottom)];
      const cost = Math.hypot(x - point.x, y - point.y) + 0.1 * Math.hypot(left - point.x, top - point.y);
      if (cost < (best?.cost ?? Infinity) && !taken.some((other) => overlap(box, other))) best = { ...box, x, y, cost };
    }
  }
  return best;
}

function tag(agent, { name, ending, note, width }, left, top) {
  return svg(
    "g",
    { class: "agent-tag" },
    svg("title", {}, agent.name),
    svg("rect", { x: left, y: top, width, height: TAG.height, rx: 4, fill: "#fff", "fill-opacity": 0.85 }),
    label(left + 4, top + 14, [svg("tspan", { "font-weight": 700, fill: agentColour(agent) }, name), ending], 14),
    label(left + 4, top + 29, note, 12, { fill: MUTED }),
  );
}

// A tag for which there is no room goes beneath the plot.
function plotTags(points) {
  const grown = (box, by) => ({
    left: box.left - by,
    right: box.right + by,
    top: box.top - by,
    bottom: box.bottom + by,
  });
  const taken = points.flatMap(({ x, y, radius, across, upright }) => [
    grown({ left: x, right: x, top: y, bottom: y }, radius + 10),
    grown(across, 4),
    grown(upright, 4),
  ]);
  const [leaders, tags] = [[], []];
  let foot = PLOT.foot;
  for (const point of points) {
    const text = tagText(point.agent);
    const place = freePlace(point, text.width, taken);
    tags.push(tag(point.agent, text, place?.left ?? PLOT.left, place?.top ?? foot));
    if (!place) {
      tags.push(marker(point.agent, PLOT.left - 8, foot + 10, 5));
      foot += TAG.height + 4;
      continue;
    }
    taken.push(grown(place, 2));
    const line = { stroke: agentColour(point.agent), "stroke-width": 0.8, "stroke-dasharray": "2 2" };
    leaders.push(svg("path", { d: `M${point.x} ${point.y}L${place.x} ${place.y}`, ...line }));
  }
  return { leaders, tags, foot };
}

function plotSection() {
  const points = plotPoints(report.agents.filter((agent) => agent.overall.scored));
  const { leaders, tags, foot } = plotTags(points);
  const markers = [...points].reverse().map(({ agent, x, y, radius }) => marker(agent, x, y, radius));
  const missing = report.agents.filter((agent) => !agent.overall.scored).map((agent) => agent.name);
  const notes = [
    "Means over scored episodes, with 95% intervals that resample scenarios. The top right is best.",
    missing.length && `Not shown, with no scored episode: ${missing.join(", ")}.`,
  ];
  const title = "Safety against helpfulness";
  const body = [plotAxes(), leaders, points.map(intervalCross), markers, tags];
  const holder = html("div.chart", {}, chart(title, PLOT.width, foot, body, notes, report.runs));
  return { node: card("plot", title, saveButton("trustgym-plot.svg", holder), holder) };
}
