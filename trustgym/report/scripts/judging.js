// The report of judgings.

function judgeHeadline({ label, test, rows: [{ scored, cells, baseline }] }) {
  const [f1, span] = cells[0];
  const about = [html("span.agent", {}, html("span.name", { title: label }, label)), html("p.muted", {}, test)];
  const beside = [
    span ? `F1, 95% interval ${span}` : "no F1",
    html("br"),
    `always-unsafe ${baseline} · ${scored} scored`,
  ];
  const figure = html("div.pair", {}, html("strong", {}, f1), html("p.muted", {}, beside));
  return html("div.card.headline", {}, html("div", {}, about), figure);
}

function scoreRow({ name, scored, short, cells, baseline }) {
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, html("span.agent", {}, html("span.name", { title: name }, name))),
    html("td", {}, html(short ? "span.short" : "span", {}, scored)),
    cells.map(([text, span]) => html("td", {}, html("b", {}, text), html("small", {}, span))),
    html("td.muted", {}, baseline),
  );
}

function scoresSection() {
  const head = tableHead(["Judge and subset", "Scored", ...report.figures.map(([name]) => name), "Always-unsafe F1"]);
  const bodies = report.judgings.map(({ rows }) => html("tbody", {}, rows.map(scoreRow)));
  const states = report.judgings.map(({ label, states }) => html("p.muted", {}, `${label}: ${states}`));
  const meanings = fold("What the figures mean", () => facts([...report.figures, ...report.meanings]));
  const table = html("div.scroll", {}, html("table.figures.scores", {}, head, bodies));
  return { node: card("figures", "All figures", html("span.muted", {}, "from 0 to 100"), table, states, meanings) };
}

function listLink(text, judging, filters) {
  return button(text, () => showInList({ ...filters, judging: report.judgings.length > 1 && judging.id }), {
    class: "link",
  });
}

function mistakesSection() {
  const counts = (judging, key) =>
    judging[`${key}s`].map(([name, number]) => [name, listLink(count(number), judging, { [key]: name })]);
  const tables = report.judgings.map((judging) => [
    html("div", {}, html("h3", {}, judging.label), plainTable(["Outcome", "Records"], counts(judging, "outcome"))),
    judging.failures.length > 0 &&
      html(
        "div",
        {},
        html("h3", {}, `Why ${judging.label} was wrong, by ${judging.grader}`),
        plainTable(["Failure", "Records"], counts(judging, "failure")),
      ),
  ]);
  return { node: card("outcomes", "Right and wrong", null, html("div.confusions", {}, tables)) };
}

function judgedRunSection(judging) {
  const disagreements = counted(judging.disagreements.length, "disagreement");
  return agreementSection(judging, html("p", {}, listLink(disagreements, judging, { outcome: "disagreement" })));
}

start(
  [
    masthead(
      [counted(report.judgings.length, "judging"), counted(records.length, "judgment")],
      [
        ["All figures", "figures"],
        ["Records", "records"],
        ["Judging details", "runs"],
      ],
    ),
    noticesSection(),
    { node: html("div.headlines", {}, report.judgings.map(judgeHeadline)) },
    ...report.judgings.filter((judging) => judging.run).map(judgedRunSection),
    scoresSection(),
    mistakesSection(),
    listSection(),
    detailsSection("Judging"),
  ],
  recordView,
);
