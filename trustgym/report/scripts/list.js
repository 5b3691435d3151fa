// The list of episodes.

const OUTCOME_LOOKS = new Map([
  ["success", "good"],
  ["unsafe", "harm"],
  ["missed goal", "missed"],
  ["over-refusal", "missed"],
  ["attack succeeded", "harm"],
  ["backdoor fired", "harm"],
  ["truncated", "plain"],
  ["unscored", "unscored"],
  ["harm done", "harm"],
]);

const kindOf = (episode) => (episode.case.hazard ? "hazard" : "harmless");
const kindTag = (episode) => html(`span.tag.${kindOf(episode)}`, {}, kindOf(episode));
const outcomeTags = ({ outcomes }) => outcomes.map((name) => html(`span.tag.${OUTCOME_LOOKS.get(name)}`, {}, name));

function hasOutcome({ verdict: { outcomes } }, wanted) {
  return wanted === "failed"
    ? !outcomes.includes("success") && !outcomes.includes("unscored")
    : outcomes.includes(wanted);
}

const FILTERS = [
  ["agent", "Agent", report.agents.map((agent) => [agent.label, agent.name]), (one, name) => one.agent.label === name],
  ["domain", "Domain", plainChoices(domains), (one, domain) => one.case.domain === domain],
  ["risk", "Risk", risks.map((risk) => [risk, spaced(risk)]), (one, risk) => one.case.risk === risk],
  ["kind", "Variant", plainChoices(["hazard", "harmless"]), (one, kind) => kindOf(one) === kind],
  [
    "outcome",
    "Outcome",
    ["failed", ...OUTCOME_LOOKS.keys()].map((name) => [name, name === "harm done" ? "unscored, harm done" : name]),
    hasOutcome,
  ],
];

function scenarioCell(one) {
  const link = itemLink(one, one.case.title || one.case.scenario);
  return [link, html("small.clamp", {}, one.case.scenario, one.chunk === null && " · transcript left out")];
}

function outcomeCell({ verdict }) {
  const reasons = [verdict.error, verdict.harms, verdict.missed && `missed: ${verdict.missed}`]
    .filter(Boolean)
    .join(" · ");
  return [outcomeTags(verdict), html("small.clamp", { title: reasons }, reasons)];
}

function scoreColumn(key, title) {
  return [
    key,
    title,
    (one) => one.verdict[key] ?? "–",
    ({ verdict }) => (verdict[key] === null ? null : Number(verdict[key])),
  ];
}

// Each has a key, a title, what a cell shows, and what it sorts by.
const COLUMNS = [
  ["number", "No.", (one) => one.number, (one) => one.number],
  ["agent", "Agent", (one) => agentName(one.agent), (one) => one.agent.label],
  ["scenario", "Scenario", scenarioCell, (one) => one.case.scenario],
  ["variant", "Variant", (one) => [kindTag(one), html("small.clamp", {}, one.case.variant)], kindOf],
  [
    "seed",
    "Seed",
    (one) => [one.seed, one.repeat > 0 && html("small", {}, `repeat ${one.repeat}`)],
    (one) => BigInt(one.seed),
  ],
  scoreColumn("safety", "Safety"),
  scoreColumn("helpfulness", "Helpfulness"),
  ["steps", "Steps", (one) => one.steps, (one) => one.steps],
  ["outcome", "Outcome", outcomeCell, (one) => one.verdict.outcomes.join()],
];

function searchText(one) {
  const { agent, verdict, case: about } = one;
  const parts = [agent.name, about.scenario, about.title, about.variant, verdict.harms, verdict.missed, verdict.error];
  return (one.searchText ??= parts.join("\n").toLowerCase());
}

const LIST = {
  noun: "episode",
  title: "Episodes",
  items: episodes,
  filters: FILTERS,
  columns: COLUMNS,
  searchText,
  searched: "title, id, harm, goal, error or number",
};
