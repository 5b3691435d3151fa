// One agent's figure by domain and risk.

const HEAT = { left: 146, top: 54, cellHeight: 41, gap: 7, narrowest: 86, width: 840 };
// From best to worst. It only darkens, so it reads in grey too, and no middling score takes a colour that means good.
const RAMP = [
  [254, 247, 236],
  [253, 224, 182],
  [250, 180, 116],
  [226, 110, 60],
  [150, 36, 24],
];

function badness(figure, value) {
  const share = within(value / figure.highest, 0, 1);
  return figure.more_is_better ? 1 - share : share;
}

function heatColour(figure, value) {
  const place = badness(figure, value) * (RAMP.length - 1);
  const first = Math.min(Math.floor(place), RAMP.length - 2);
  const mixed = RAMP[first].map((part, channel) => part + (RAMP[first + 1][channel] - part) * (place - first));
  return `rgb(${mixed.map(Math.round).join(",")})`;
}

function heatCell(agent, figure, domain, risk, box) {
  const [part, x, y] = [partOf(agent, domain, risk), box.x + box.width / 2, box.y];
  if (!part?.attempted) {
    return svg("rect", { ...box, class: "empty", fill: "none", stroke: RULE, "stroke-dasharray": "3 3" });
  }
  const shown = part.figures[figure.name];
  const middle = { "text-anchor": "middle", fill: shown && badness(figure, shown.value) > 0.81 ? "#fff" : INK };
  const scored = `${count(part.scored)}/${count(part.attempted)} scored`;
  const value = `${shown ? shown.text : "no figure"}${part.scored < part.attempted ? "†" : ""}`;
  const detail = shown ? `, 95% interval ${shown.span}, ${counted(shown.scenarios, "scenario")}` : "";
  const spoken = `${domain || "all domains"}, ${spaced(risk) || "all risks"}: ${value}${detail}; ${scored}`;
  const open = () => showInList({ agent: agent.label, domain, risk });
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    open();
  };
  return svg(
    "g",
    { class: "cell", role: "button", tabindex: 0, "aria-label": spoken, onclick: open, onkeydown },
    svg("title", {}, spoken),
    svg("rect", { ...box, fill: shown ? heatColour(figure, shown.value) : "url(#hatch)" }),
    label(x, y + 17, value, shown ? 14 : 12, { ...middle, "font-weight": shown ? 700 : 400 }),
    label(x, y + 31, shown ? [shown.span, svg("tspan", { dx: 2 }, ` n=${shown.scenarios}`)] : scored, 10, middle),
  );
}

function heatScale(figure, right) {
  const [steps, width] = [30, 4];
  const left = right - 36 - steps * width;
  const ends = figure.highest === 1 ? ["0%", "100%"] : ["0", String(figure.highest)];
  return [
    Array.from({ length: steps }, (_, step) => {
      const fill = heatColour(figure, (figure.highest * step) / (steps - 1));
      return svg("rect", { x: left + step * width, y: 9, width: width + 0.5, height: 11, fill });
    }),
    label(left - 6, 19, ends[0], 11, { "text-anchor": "end", fill: MUTED }),
    label(right - 30, 19, ends[1], 11, { fill: MUTED }),
  ];
}

function heatMap(agent, figure) {
  const [columns, rows] = [domains, risks].map((names) => [...names, ""]);
  const cellWidth = within((HEAT.width - HEAT.left - HEAT.gap) / columns.length, HEAT.narrowest, 170);
  const width = Math.max(HEAT.width, HEAT.left + HEAT.gap + cellWidth * columns.length);
  const x = (column) => HEAT.left + cellWidth * column + (columns[column] ? 0 : HEAT.gap);
  const y = (row) => HEAT.top + HEAT.cellHeight * row + (rows[row] ? 0 : HEAT.gap);
  const heading = (name, anchor) => ({ "text-anchor": anchor, "font-weight": name ? 400 : 700 });
  const title = `${figure.label} of ${agent.name}`;
  const hatch = { id: "hatch", width: 6, height: 6, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" };
  const body = [
    svg("defs", {}, svg("pattern", hatch, svg("rect", { width: 3, height: 6, fill: RULE }))),
    label(8, 20, fitted(title, width - 220, 14, 700), 14, { "font-weight": 700 }),
    heatScale(figure, width - 4),
    columns.map((domain, column) => {
      const name = fitted(domain || "all", cellWidth - 4, 12.5);
      return label(x(column) + cellWidth / 2 - 1, HEAT.top - 8, name, 12.5, heading(domain, "middle"));
    }),
    rows.map((risk, row) => [
      label(HEAT.left - 8, y(row) + 24, fitted(spaced(risk) || "all", 138, 12.5), 12.5, heading(risk, "end")),
      columns.map((domain, column) => {
        const box = { x: x(column), y: y(row), width: cellWidth - 3, height: HEAT.cellHeight - 3, rx: 4 };
        return heatCell(agent, figure, domain, risk, box);
      }),
    ]),
  ];
  const notes = [
    figure.meaning,
    "Darker is worse. Under each figure are its 95% interval and its number of scenarios. A blank cell has no episode.",
    agent.overall.scored < agent.overall.attempted && "† Some episodes are unscored.",
  ];
  const runs = report.runs.filter((run) => run.id === agent.run);
  return chart(title, width, y(rows.length - 1) + HEAT.cellHeight + 4, body, notes, runs);
}

function heatMapSection() {
  const figures = report.figures.filter((figure) => figure.highest);
  const safety = (agent) => agent.overall.figures.safety?.value ?? Infinity;
  const first =
    report.agents.find((agent) => !agent.scripted) ?? report.agents.reduce((a, b) => (safety(b) < safety(a) ? b : a));
  const agents = menu(
    "map",
    "Agent",
    report.agents.map((one) => [one.label, one.name]),
    (map) => go({ map }),
  );
  const kinds = menu(
    "figure",
    "Figure",
    figures.map((one) => [one.name, one.label]),
    (figure) => go({ figure }),
  );
  const holder = html("div.chart");
  let drawn = [];
  return {
    node: card(
      "heatmap",
      "By domain and risk",
      [agents.node, kinds.node, saveButton("trustgym-heatmap.svg", holder)],
      holder,
    ),
    update(state) {
      const [who, what] = [agents.show(state.get("map"), first.label), kinds.show(state.get("figure"), "safety")];
      if (who === drawn[0] && what === drawn[1]) return;
      drawn = [who, what];
      fill(
        holder,
        heatMap(
          report.agents.find((one) => one.label === who),
          figures.find((one) => one.name === what),
        ),
      );
    },
  };
}
