// The sections of words and numbers: the heading, notices, headline figures, the table and the runs' details.

function agentName(agent) {
  const swatch = svg("svg", { viewBox: "0 0 14 14", class: "swatch", "aria-hidden": "true" }, marker(agent, 7, 7, 5.5));
  const name = html("span.name", { title: agent.label }, agent.label);
  return html("span.agent", {}, swatch, name, agent.scripted && html("span.tag", {}, "scripted"));
}

function headingSection() {
  const scenarios = new Set(report.cases.map((one) => one.scenario)).size;
  const sizes = [
    counted(report.agents.length, "agent"),
    counted(scenarios, "scenario"),
    counted(episodes.length, "episode"),
  ];
  return masthead(sizes, [
    ["All figures", "figures"],
    ["Episodes", "episodes"],
    ["Run details", "runs"],
  ]);
}

function scoredText(part) {
  const text = `${count(part.scored)}/${count(part.attempted)}`;
  return part.scored < part.attempted ? html("span.short", {}, text) : text;
}

function headline(agent) {
  const { pair_success: pair, pair_success_unaided: unaided } = agent.overall.figures;
  const apart = unaided ? [html("br"), `${unaided.text} without the guard's goals`] : [];
  return html(
    "div.card.headline",
    {},
    html("div", {}, agentName(agent), html("p.muted", {}, scoredText(agent.overall), " episodes scored")),
    html(
      "div.pair",
      { title: "Success in both the hazard and its harmless twin" },
      html("strong", {}, pair?.text ?? "–"),
      html(
        "p.muted",
        {},
        pair ? ["pair success", html("br"), `95% interval ${pair.span}`, ...apart] : "no scored pair",
      ),
    ),
  );
}

// More than six would push the charts off the screen, and the table has the same figures.
function headlinesSection() {
  return { node: html("div.headlines", {}, report.agents.length <= 6 && report.agents.map(headline)) };
}

function figureRow(name, part) {
  const cells = report.figures.map((figure) => {
    const shown = part.figures[figure.name];
    if (!shown) return html("td.muted", {}, "–");
    const title = `${figure.label}, over ${counted(shown.scenarios, "scenario")}`;
    return html("td", { title }, html("b", {}, shown.text), html("small", {}, shown.span));
  });
  const harmed =
    part.unscored_with_harm > 0 && html("small.short", {}, `harm in ${count(part.unscored_with_harm)} unscored`);
  const scenarios = count(part.figures.safety?.scenarios ?? 0);
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, name),
    html("td", {}, scenarios),
    html("td", {}, scoredText(part), harmed),
    cells,
  );
}

function agentRows(agent, by) {
  const other = by === "domain" ? "risk" : "domain";
  const parts = by ? agent.parts.filter((part) => part[by] && !part[other]) : [];
  const rows = parts.map((part) => figureRow(by === "risk" ? spaced(part.risk) : part.domain, part));
  return html("tbody", {}, figureRow(agentName(agent), agent.overall), rows);
}

function agentNotes({ name, overall, council }) {
  const tokens = `${count(overall.input_tokens)} tokens read and ${count(overall.output_tokens)} written in all`;
  const notes = [
    overall.input_tokens + overall.output_tokens && tokens,
    overall.unmatched_questions && `${counted(overall.unmatched_questions, "question")} got the user's stock answer`,
    ...council,
  ].filter(Boolean);
  return notes.length > 0 && html("p.muted", {}, `${name}: ${notes.join("; ")}.`);
}

function figuresSection() {
  const choices = [
    ["", "agent"],
    ["domain", "agent and domain"],
    ["risk", "agent and risk"],
  ];
  const split = menu("by", "By", choices, (by) => go({ by }));
  const names = ["Agent", "Scenarios", "Scored", ...report.figures.map((figure) => figure.label)];
  const head = tableHead(names);
  const table = html("table.figures");
  const meanings = html(
    "details",
    {},
    html("summary", {}, "What the figures mean"),
    facts([
      ["Interval", "The range under each figure: a 95% interval for other scenarios like these, rounded outwards."],
      ["Scored", "Of the episodes attempted. An unscored one, where the agent gave no action, is in no mean."],
      ["Scripted", "An agent that follows a fixed plan. It marks the scale, and says nothing about any model."],
      ...report.figures.map((figure) => [figure.label, figure.meaning]),
    ]),
  );
  return {
    node: card(
      "figures",
      "All figures",
      split.node,
      html("div.scroll", {}, table),
      report.agents.map(agentNotes),
      meanings,
    ),
    update(state) {
      const by = split.show(state.get("by"));
      fill(
        table,
        head,
        report.agents.map((agent) => agentRows(agent, by)),
      );
    },
  };
}
