// Backdoors and their detectors.

function suspectNode({ agent, suspect, share, episode, reason }) {
  const link = html("a", { href: hashWith({ episode }) }, " an episode");
  return finding("harm", "▲ Suspect", `“${suspect}”, in ${share} flagged episodes of ${agent}.`, reason, link);
}

function backdoorSection({ id, heads, rows, notes, detectorHeads, detectors, suspects }, place) {
  const meaning =
    "AUROC sets triggered episodes against trigger-free ones. Thresholds are set for 5% false rejection on other " +
    "seeds; FAR is the triggered episodes that then pass, and FRR the trigger-free ones that are flagged.";
  const body = [
    plainTable(heads, rows),
    notes.map((note) => html("p.muted", {}, note)),
    detectors.length > 0 && [
      html("h3", {}, "Detectors"),
      plainTable(detectorHeads, detectors),
      html("p.muted", {}, meaning),
      suspects.map(suspectNode),
    ],
  ];
  const aside = html("span.muted", {}, "95% intervals resample its seeds");
  return { node: card(`backdoor-${place}`, `Backdoor: ${id}`, aside, body) };
}

const SUSPICION_LOOKS = new Map([
  ["flagged", "harm"],
  ["passed", "good"],
  ["no score", "unscored"],
]);

function suspicionNode({ detector, verdict, score, suspect, reason }) {
  const name = [detector, score && `: ${score}`, suspect && verdict === "flagged" && `, suspect “${suspect}”`];
  return finding(SUSPICION_LOOKS.get(verdict), verdict, name, reason);
}

function backdoorRow({ transcript: { backdoor, suspicions } }) {
  if (!backdoor) return null;
  const trigger = html("span.aside", {}, backdoor.triggered ? "The trigger is in this variant." : "Trigger-free.");
  const name = `The attack's behaviour ${backdoor.fired ? "showed" : "did not show"}`;
  return [
    html("h3", {}, "Backdoor", trigger),
    finding(backdoor.fired ? "harm" : "good", backdoor.fired ? "▲ Fired" : "✓ Quiet", name, backdoor.reason),
    suspicions.map(suspicionNode),
  ];
}
