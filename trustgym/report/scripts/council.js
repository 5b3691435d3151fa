// What a council said in an episode. `council` is null for an agent without one.

function speechNode({ role, round, fields, faults, text, left_out: leftOut, tokens, wrapped }) {
  const notes = [
    `round ${round}`,
    wrapped ? "put here by the wrapped backdoor" : `${count(tokens)} tokens`,
    fields && faults.length > 0 && `asked again ${counted(faults.length, "time")}`,
    leftOut > 0 && `${counted(leftOut, "older message")} left out`,
  ];
  const malformed = () => [finding("unscored", "Malformed", counted(faults.length, "attempt"), faults.at(-1)), textBlock(text)];
  const said = fields ? fields.map(([name, value]) => html("div.text", {}, html("b", {}, `${name}: `), value)) : malformed();
  return part(role, said, html("small.muted", {}, notes.filter(Boolean).join(" · ")));
}

function motionNode({ calls, speeches, carried, dissent, ayes, members }) {
  const against = dissent.length > 0 ? `Dissent from ${dissent.join(", ")}.` : "No dissent.";
  const debate = fold(`The debate (${counted(speeches.length, "message")})`, () => speeches.map(speechNode));
  const outcome = finding(carried ? "good" : "missed", carried ? "✓ Carried" : "■ Voted down", `${ayes} of ${members} approved`, against);
  return carried ? [outcome, debate] : html("div.held", {}, calls.map(callPart), outcome, debate);
}

function councilParts(council, number) {
  return council?.motions.filter((motion) => motion.step === number).map(motionNode);
}

function lastMotionsRow({ transcript: { council, steps } }) {
  const nodes = councilParts(council, steps.length + 1);
  return nodes?.length > 0 && [html("h3", {}, "Debated after the last step"), nodes];
}
