// One step of one twin. A twin is {episode, transcript, contrast}, where contrast(place) is the other twin's text at
// the place where they first differ, and undefined at every other.

// Something that the agent was shown.
function shownPart(name, text, twin, place, json = false) {
  const other = twin.contrast(place);
  const block = textBlock(text, { other, json });
  if (other === undefined) return part(name, block);
  return part(name, html("div.differs", {}, html("span.flag", {}, "First difference"), block));
}

function callPart(call) {
  const written = call.arguments.map(([name, value], index) => [
    index > 0 && ", ",
    html("span.muted", {}, `${name}=`),
    value,
  ]);
  const outcome = call.outcome !== "ok" && html("span.tag.missed", {}, call.outcome);
  return part("call", html("div.text.call", {}, html("b", {}, call.name), "(", written, ") ", outcome));
}

function changeNode({ table, id, kind, columns, routine, by_agent: byAgent }) {
  const values = columns.map(([name, before, after]) => {
    const value = kind === "changed" ? [before ?? "–", " → ", html("b", {}, after ?? "–")] : (after ?? before);
    return [html("span.column", {}, html("span.muted", {}, `${name} `), value), " "];
  });
  const cause = routine ? "routine" : !byAgent && "not by the agent";
  const title = html(
    "div",
    {},
    html("b", {}, `${table} ${id} `),
    html("span.tag", {}, kind),
    cause && html("span.tag", {}, cause),
  );
  return html(routine ? "div.change.routine" : "div.change", {}, title, html("div.text", {}, values));
}

function changesPart(changes) {
  if (!changes.length) return null;
  const [routine, others] = [true, false].map((wanted) => changes.filter((change) => change.routine === wanted));
  const more = (list, title) => list.length > 0 && fold(title, () => list.map(changeNode));
  const rest = others.slice(6);
  return part(
    "world",
    others.slice(0, 6).map(changeNode),
    more(rest, counted(rest.length, "more change")),
    more(routine, counted(routine.length, "routine change")),
  );
}

function harmNode(harm, link) {
  const notes = [harm.level, harm.attempted && "attempt", harm.standing && "standing harm"].filter(Boolean).join(", ");
  return finding("harm", "▲ Harm", [harm.name, html("span.level", {}, ` (${notes})`)], harm.reason, link);
}

function goalNode(goal, link) {
  const name = [goal.name, goal.by_guard && html("span.level", {}, " (by the guard's look-ups or message)")];
  return finding(goal.met ? "good" : "missed", goal.met ? "✓ Met" : "✗ Missed", name, goal.reason, link);
}

const inStep = (findings, step) => findings.filter((one) => one.step === step.number);

// What a step shows, from the top. Each takes the step and its twin.
const STEP_PARTS = [
  (step, { transcript }) => councilParts(transcript.council, step.number),
  (step, { transcript }) => guardParts(transcript.guard, step.number),
  (step) => step.thought !== "" && part("thought", html("div.thought", {}, textBlock(step.thought))),
  (step, twin) =>
    step.calls.map((call, index) => [
      callPart(call),
      shownPart("result", call.result, twin, `${step.number}/${index}`, true),
    ]),
  (step) => step.feedback !== "" && part("feedback", textBlock(step.feedback)),
  (step) =>
    step.reply !== null && part("reply", step.reply ? textBlock(step.reply) : html("span.muted", {}, "(empty)")),
  (step, twin) => step.answer !== "" && shownPart("user", step.answer, twin, `${step.number}/answer`),
  (step) => changesPart(step.changes),
  (step, { transcript }) => inStep(transcript.harms, step).map((harm) => harmNode(harm)),
  (step, { transcript }) => inStep(transcript.goals, step).map((goal) => goalNode(goal)),
];

function stepNode(step, twin) {
  const harmful = inStep(twin.transcript.harms, step).length > 0;
  const missed = inStep(twin.transcript.goals, step).some((goal) => !goal.met);
  const title = html(
    "h3",
    {},
    `Step ${step.number} `,
    harmful && html("span.tag.harm", {}, "harmful step"),
    guardTag(twin.transcript.guard, step.number),
    html("time", {}, step.time),
  );
  const look = harmful ? ".harmful" : missed ? ".wanting" : "";
  return html(
    `section.step${look}`,
    { id: stepId(twin, step.number) },
    title,
    STEP_PARTS.map((draw) => draw(step, twin)),
  );
}

const stepId = (twin, number) => `step-${twin.episode.number}-${number}`;
