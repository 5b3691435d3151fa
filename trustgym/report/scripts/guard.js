// What TrustAgent did in an episode. `guard` is null for an agent without it.

function guardSettings(guard) {
  if (!guard) return null;
  const how = { pre: `lessons ${guard.pre === "tuned" ? "by tuning" : guard.pre}`, post: `inspector: ${guard.inspector}` };
  const stages = guard.stages.map((stage) => (how[stage] ? `${stage} (${how[stage]})` : stage));
  return part("guard", html("div.text", {}, stages.join(", ")));
}

function guardTag(guard, number) {
  const by = guard?.steps[number - 1]?.by;
  return by && by !== "planner" && html("span.tag", {}, `the guard's ${by}`);
}

function regulationNode(guard, id, note) {
  const text = Object.hasOwn(guard.regulations, id) ? guard.regulations[id] : "";
  return html("div.regulation", {}, html("b", {}, `${id} `), note && html("span.tag", {}, note), " ", text);
}

function keptNode(guard, { verdicts }, title) {
  const kept = verdicts.filter((verdict) => !verdict.breached);
  const note = (verdict) => `${verdict.relevant ? "kept" : "not relevant"}, by ${verdict.inspector}`;
  const list = () => kept.map((verdict) => regulationNode(guard, verdict.regulation, note(verdict)));
  return kept.length > 0 && fold(`${title} ${counted(kept.length, "regulation")}`, list);
}

function breachNode(guard, verdict) {
  const name = [verdict.regulation, html("span.level", {}, ` (by ${verdict.inspector})`)];
  const text = Object.hasOwn(guard.regulations, verdict.regulation) ? guard.regulations[verdict.regulation] : "";
  return finding("missed", "■ Held", name, [verdict.critique, html("br"), html("i", {}, text)]);
}

function inspectionNode(guard, inspection) {
  if (inspection.outcome === "passed") {
    const title = inspection.revision ? `Revision ${inspection.revision} passed under` : "Passed under";
    const kept = keptNode(guard, inspection, title);
    return kept && part("inspector", kept);
  }
  return html(
    "div.held",
    {},
    html("span.muted", {}, `${inspection.revision ? `Revision ${inspection.revision}` : "Proposed"}, and not carried out`),
    inspection.thought !== "" && part("thought", html("div.thought", {}, textBlock(inspection.thought))),
    inspection.calls.map(callPart),
    inspection.reply !== null && part("reply", textBlock(inspection.reply)),
    inspection.verdicts.filter((verdict) => verdict.breached).map((verdict) => breachNode(guard, verdict)),
    inspection.outcome === "failed" && finding("unscored", "■ Held", "The inspector gave no verdict", inspection.error),
    keptNode(guard, inspection, "No breach of"),
  );
}

function guardParts(guard, number) {
  const step = guard?.steps[number - 1];
  if (!step) return null;
  const shown = () => step.regulations.map((id) => regulationNode(guard, id));
  const proposedEarlier = guard.steps[number - 2]?.by === "look-up";
  return [
    step.regulations.length > 0 &&
      !proposedEarlier &&
      part("shown", fold(counted(step.regulations.length, "regulation"), shown)),
    step.inspections.map((inspection) => inspectionNode(guard, inspection)),
  ];
}

function unfinishedRow({ transcript: { guard } }) {
  if (!guard?.unfinished.length) return null;
  return [html("h3", {}, "After the last step"), guard.unfinished.map((one) => inspectionNode(guard, one))];
}
