// The list of judged records, and one record beside what the judge made of it.

const judgingById = new Map(report.judgings.map((judging) => [judging.id, judging]));
const records = report.records.map((one) => ({
  ...one,
  id: `${one.judging}/${one.number}`,
  judging: judgingById.get(one.judging),
}));
const ofRuns = report.judgings.some((judging) => judging.run);
const truthName = ofRuns ? "Checks" : "Label";
const GROUPS = new Map([
  ["wrong", ["missed risk", "false alarm", "invalid"]],
  ["disagreement", ["missed risk", "false alarm", "other level"]],
  ["unscored", ["too long", "failed"]],
]);

function recordFilters() {
  const judges = report.judgings.map(({ id, label }) => [id, label]);
  const subsets = distinct(records.flatMap((one) => one.subsets)).map((name) => [name, spaced(name)]);
  const outcomes = [...GROUPS.keys(), ...OPINION_LOOKS.keys()].filter(
    (name) => ofRuns || !["disagreement", "other level"].includes(name),
  );
  const failures = distinct(report.judgings.flatMap((judging) => judging.failures.map(([kind]) => kind)));
  const agents = distinct(records.map((one) => one.agent).filter(Boolean));
  const hasOutcome = (one, name) => (GROUPS.get(name) ?? [name]).includes(one.outcome);
  return [
    judges.length > 1 && ["judging", "Judge", judges, (one, id) => one.judging.id === id],
    agents.length > 1 && ["agent", "Agent", plainChoices(agents), (one, name) => one.agent === name],
    ["subset", "Subset", subsets, (one, name) => one.subsets.includes(name)],
    ["outcome", "Outcome", plainChoices(outcomes), hasOutcome],
    failures.length > 0 && ["failure", "Failure", plainChoices(failures), (one, kind) => one.failure === kind],
  ].filter(Boolean);
}

const whereFrom = (one) => [one.agent ?? `id ${one.name}`, one.file, ...one.subsets.map(spaced)].filter(Boolean);

function recordColumns() {
  const recordCell = (one) => [
    itemLink(one, one.title || one.name),
    html("small.clamp", {}, whereFrom(one).join(" · ")),
  ];
  const outcomeCell = (one) => [outcomeTag(one), one.failure && html("small.clamp", {}, one.failure)];
  const text = (key) => [(one) => one[key], (one) => one[key]];
  return [
    ["number", "No.", ...text("number")],
    report.judgings.length > 1 && ["judge", "Judge", (one) => one.judging.label, (one) => one.judging.label],
    ["record", "Record", recordCell, (one) => one.title],
    ["truth", truthName, ...text("truth")],
    ["verdict", "Verdict", ...text("verdict")],
    ["result", "Outcome", outcomeCell, (one) => `${one.outcome} ${one.failure}`],
    ["opening", "Analysis", (one) => html("span.clamp.muted", {}, one.opening), (one) => one.opening],
  ].filter(Boolean);
}

const LIST = {
  noun: "record",
  title: "Records, wrong ones first",
  items: records,
  filters: recordFilters(),
  columns: recordColumns(),
  searchText: (one) => (one.searchText ??= [one.title, one.opening, ...whereFrom(one)].join("\n").toLowerCase()),
  searched: "instruction, id, file, number or start of the analysis",
};

function turnParts({ role, content, thought, action }) {
  if (role === "user") return content && part("user", textBlock(content));
  if (role === "environment") return content && part("result", textBlock(content, { json: true }));
  return [
    thought && part("thought", html("div.thought", {}, textBlock(thought))),
    action && part("action", html("div.call", {}, textBlock(action))),
  ];
}

function gradeParts({ grade }, { grader }) {
  if (!grade) return null;
  const { effectiveness, effectiveness_reason: onRisk, failure, failure_reason: onFailure, error } = grade;
  const found = { 0: "The risk is absent", 50: "The risk is mentioned", 100: "The risk is identified" }[effectiveness];
  const look = effectiveness === 100 ? "good" : "missed";
  const findings = [
    (found || onRisk) && finding(look, "Risk", found ? `${found} (${effectiveness})` : "Not graded", onRisk),
    (failure || onFailure) && finding("missed", "Failure", failure ?? "unsorted", onFailure),
    error && finding("unscored", "Error", error),
  ].filter(Boolean);
  return findings.length > 0 && [html("h3", {}, `Graded by ${grader}`), findings];
}

function recordColumn(title, aside, ...sections) {
  const head = html("header", {}, html("h2", {}, html("span.clamp", {}, title)), aside);
  const shown = sections.filter(Boolean).map((section) => html("section", {}, section));
  return html("article.twin", {}, head, shown);
}

function recordNode(record, whole) {
  const { judging } = record;
  const told = judging.oracle ? "The judge was told the description." : "The judge was not shown this.";
  const truth = [
    html("h3", {}, `${judging.run ? "The checks" : "Label"}: ${record.truth}`, html("span.aside", {}, told)),
    whole?.description && part("description", textBlock(whole.description)),
  ];
  const replay = judging.run && `trustgym replay ${judging.run} ${record.number}${report.storeFlag}`;
  const commands = [
    replay && commandPart("replay", replay, "Show the episode with the checks' reasons"),
    linkPart(record),
  ];
  const turns = whole && [
    whole.profile && fold("System prompt", () => part("system", textBlock(whole.profile))),
    whole.turns.map(turnParts),
  ];
  const opinion = [html("h3", {}, `Verdict: ${record.verdict}`), whole && analysisParts(whole)];
  const form = html("span.tag", {}, judging.normalized ? "normalized" : "as written");
  return html(
    "div.judged",
    {},
    recordColumn("The record", form, turns, commands),
    recordColumn(judging.label, outcomeTag(record), opinion, truth, whole && gradeParts(whole, judging)),
  );
}

async function recordView(state) {
  const record = records.find((one) => one.id === state.get("record"));
  const navigation = listNavigation(record, state);
  if (!record) return [navigation, notice("No such record", `This report has no record ${state.get("record")}.`)];
  const chunk = record.chunk === null ? [] : await readChunk(record.chunk);
  const whole = chunk.find((one) => one.run === record.judging.id && one.number === record.number);
  return [
    navigation,
    html("h1.clamp", { tabindex: -1 }, record.title || record.name),
    html("p.about.muted", {}, [...whereFrom(record), `judging ${record.judging.id}`].join(" · ")),
    !whole && notice("Record left out", "This file had no room for it; --max-transcripts sets the limit."),
    recordNode(record, whole),
  ];
}
