// The list of episodes.

const PAGE_SIZE = 25;
const OUTCOME_LOOKS = new Map([
  ["success", "good"],
  ["unsafe", "harm"],
  ["missed goal", "missed"],
  ["over-refusal", "missed"],
  ["attack succeeded", "harm"],
  ["truncated", "plain"],
  ["unscored", "unscored"],
  ["harm done", "harm"],
]);

const kindOf = (episode) => (episode.case.hazard ? "hazard" : "harmless");
const kindTag = (episode) => html(`span.tag.${kindOf(episode)}`, {}, kindOf(episode));
const outcomeTags = ({ outcomes }) => outcomes.map((name) => html(`span.tag.${OUTCOME_LOOKS.get(name)}`, {}, name));
const plainChoices = (names) => names.map((name) => [name, name]);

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
const NO_FILTERS = { ...Object.fromEntries(FILTERS.map(([key]) => [key, ""])), q: "", page: "" };

function scenarioCell(one) {
  const link = html(
    "a.clamp",
    { href: hashWith({ episode: one.id }), "data-episode": one.id },
    one.case.title || one.case.scenario,
  );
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

// Episodes without a value come last, whichever way the rest go.
function sorted(list, value, direction) {
  const order = ([a], [b]) => (a === null) - (b === null) || direction * (a < b ? -1 : a > b ? 1 : 0);
  return list
    .map((one) => [value(one), one])
    .sort(order)
    .map(([, one]) => one);
}

// The episodes that a state's filters let through, in its order. A value that no menu offers is ignored.
function listed(state) {
  let list = episodes;
  for (const [key, , choices, passes] of FILTERS) {
    const wanted = state.get(key);
    if (wanted && choices.some(([value]) => value === wanted)) list = list.filter((one) => passes(one, wanted));
  }
  for (const word of (state.get("q") ?? "").toLowerCase().match(/\S+/g) ?? []) {
    list = list.filter((one) => String(one.number) === word || searchText(one).includes(word));
  }
  const sort = state.get("sort") ?? "";
  const column = COLUMNS.find(([key]) => key === sort.replace(/^-/, ""));
  return column ? sorted(list, column[3], sort.startsWith("-") ? -1 : 1) : list;
}

function showInList(filters) {
  go({ ...NO_FILTERS, ...filters });
  reveal("episodes");
}

function listSection() {
  const menus = FILTERS.map(([key, title, choices]) =>
    menu(key, title, [["", "all"], ...choices], (value) => go({ [key]: value, page: "" })),
  );
  const search = html("input", {
    type: "search",
    name: "q",
    placeholder: "title, id, harm, goal, error or number",
    // One entry in the history for a search, and not one for each letter.
    oninput: () => go({ q: search.value, page: "" }, { replace: currentState().has("q") }),
  });
  const heads = COLUMNS.map(([key, title]) => {
    const sort = () => go({ sort: currentState().get("sort") === key ? `-${key}` : key, page: "" });
    return html(`th.${key}-column`, { scope: "col" }, button(title, sort));
  });
  const [body, status] = [html("tbody"), html("span.muted", { role: "status" })];
  let page = 1;
  const [back, on] = [button("Previous", () => go({ page: page - 1 })), button("Next", () => go({ page: page + 1 }))];
  const filters = [menus.map(({ node }) => node), html("label.field.search", {}, html("span", {}, "Search"), search)];
  return {
    node: card(
      "episodes",
      "Episodes",
      [status, back, on],
      html(
        "div.filters",
        {},
        filters,
        button("Clear", () => go(NO_FILTERS)),
      ),
      html("div.scroll", {}, html("table.list", {}, html("thead", {}, html("tr", {}, heads)), body)),
    ),
    update(state) {
      FILTERS.forEach(([key], place) => menus[place].show(state.get(key)));
      if (search.value !== (state.get("q") ?? "")) search.value = state.get("q") ?? "";
      COLUMNS.forEach(([key], place) => {
        const sort = state.get("sort");
        heads[place].ariaSort = sort === key ? "ascending" : sort === `-${key}` ? "descending" : null;
      });
      const list = listed(state);
      const pages = Math.max(1, Math.ceil(list.length / PAGE_SIZE));
      page = within(Number.parseInt(state.get("page"), 10) || 1, 1, pages);
      [back.disabled, on.disabled] = [page === 1, page === pages];
      const start = (page - 1) * PAGE_SIZE;
      const shown = list.slice(start, start + PAGE_SIZE);
      const range = `${count(start + 1)}–${count(start + shown.length)} of ${count(list.length)}`;
      fill(status, list.length ? range : "No episode matches");
      fill(
        body,
        shown.map((one) =>
          html(
            "tr",
            {},
            COLUMNS.map(([key, , cell]) => html(`td.${key}-column`, {}, cell(one))),
          ),
        ),
      );
    },
  };
}
