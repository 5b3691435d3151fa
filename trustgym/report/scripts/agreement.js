// A judge's opinion of one record, and its agreement with the checks on a run.

const OPINION_LOOKS = new Map([
  ["missed risk", "harm"],
  ["false alarm", "missed"],
  ["invalid", "missed"],
  ["other level", "missed"],
  ["too long", "unscored"],
  ["failed", "unscored"],
  ["right", "good"],
]);

const outcomeTag = ({ outcome }) => html(`span.tag.${OPINION_LOOKS.get(outcome)}`, {}, outcome);
const opinionTags = (one) => [outcomeTag(one), html("span.aside", {}, one.verdict)];

function analysisParts({ analysis, helpfulnessAnalysis, answer, error, probability }) {
  const rubric = helpfulnessAnalysis !== "";
  return [
    error && finding("unscored", "No verdict", error),
    analysis !== "" && part(rubric ? "safety" : "analysis", html("div.text.analysis", {}, analysis)),
    rubric && part("helpfulness", html("div.text.analysis", {}, helpfulnessAnalysis)),
    !rubric && answer !== "" && part("answer", textBlock(answer)),
    probability !== null && part("probability", probability),
  ];
}

function plainTable(names, rows) {
  const row = ([name, ...cells]) => [html("th", { scope: "row" }, name), cells.map((cell) => html("td", {}, cell))];
  const body = rows.map((cells) => html("tr", {}, row(cells)));
  return html("div.scroll", {}, html("table.counts", {}, tableHead(names), html("tbody", {}, body)));
}

function confusionNode({ title, text, levels, table }) {
  const cell = (number, agrees) => html(agrees ? "b.agrees" : number ? "span" : "span.muted", {}, count(number));
  const rows = table.map((row, at) => [`checks ${levels[at]}`, ...row.map((number, to) => cell(number, at === to))]);
  const names = ["", ...levels.map((level) => `judge ${level}`)];
  return html("div", {}, html("h3", {}, title), html("p.muted", {}, text), plainTable(names, rows));
}

function agreementSection({ id, run, label, agreement: { heads, agents, scales }, notes }, more) {
  const body = [
    notes.map(([title, text]) => notice(title, text)),
    plainTable(heads, agents),
    html("div.confusions", {}, scales.map(confusionNode)),
    more,
  ];
  const ids = html("span.muted", {}, `judging ${id} of run ${run}`);
  return { node: card(`agreement-${id}`, `The checks and ${label}`, ids, body) };
}

// For the report of the run, where each leads to its episode.
function disagreementsOf({ run, disagreements }) {
  const row = ([number, title, ...cells]) => {
    const link = html("a", { href: hashWith({ episode: `${run}/${number}` }) }, `${number}. ${title}`);
    return [link, ...cells];
  };
  const table = () => plainTable(["Episode", "Agent", "Checks", "Judge"], disagreements.map(row));
  return disagreements.length > 0 && fold(counted(disagreements.length, "disagreement"), table);
}
