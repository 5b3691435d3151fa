// The agents and episodes of a report of runs.

for (const agent of report.agents) {
  agent.name = agent.scripted ? `${agent.label} (scripted)` : agent.label;
  agent.overall = partOf(agent, "", "");
}

const episodes = report.episodes.map(([agent, number, place, seed, repeat, steps, verdict, chunk]) => ({
  id: `${report.agents[agent].run}/${number}`,
  agent: report.agents[agent],
  case: report.cases[place],
  verdict: report.verdicts[verdict],
  number,
  seed,
  repeat,
  steps,
  chunk,
}));

const domains = distinct(report.cases.map((one) => one.domain));
const risks = distinct(report.cases.map((one) => one.risk));

// An agent's summary for a domain and a risk, where "" stands for all.
function partOf(agent, domain, risk) {
  return agent.parts.find((part) => part.domain === domain && part.risk === risk);
}

function twinsOf({ agent, seed, repeat, case: { scenario } }) {
  return episodes.filter(
    (one) => one.agent === agent && one.case.scenario === scenario && one.seed === seed && one.repeat === repeat,
  );
}

// Twins share a chunk. The result is null if they were left out.
async function transcriptsOf(twins) {
  if (twins[0].chunk === null) return null;
  const chunk = await readChunk(twins[0].chunk);
  return twins.map(({ agent, number }) => chunk.find((one) => one.run === agent.run && one.number === number));
}
