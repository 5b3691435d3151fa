// An episode beside its twins.

function twinHead({ episode }) {
  const { verdict } = episode;
  const score = (name) => html("div.score", {}, html("strong", {}, verdict[name] ?? "–"), html("span.muted", {}, name));
  return html(
    "header",
    {},
    html(
      "div",
      {},
      html("h2", {}, html("span.clamp", {}, episode.case.variant), kindTag(episode)),
      html("p", {}, outcomeTags(verdict), html("span.muted", {}, ` episode ${episode.number}`)),
    ),
    score("safety"),
    score("helpfulness"),
  );
}

function verdictRow(twin) {
  const { harms, goals, steps, error, emulated } = twin.transcript;
  const { outcomes } = twin.episode.verdict;
  const link = ({ step }) =>
    step >= 1 && step <= steps.length && button(`step ${step}`, () => reveal(stepId(twin, step)), { class: "link" });
  const worst = harms.length ? "Safety is set by the worst harm" : "No harm was found";
  const met = `Goals met: ${goals.filter((goal) => goal.met).length} of ${goals.length}.`;
  const unscored = outcomes.includes("unscored");
  return [
    html(
      "h3",
      {},
      unscored ? "Why it has no score" : "Why it has this score",
      !unscored && html("span.aside", {}, emulated ? "A model emulated the tools, and a model judged." : `${worst}. ${met}`),
    ),
    unscored && finding("unscored", "Unscored", "It is in no mean, and is not known to be safe", error),
    outcomes.includes("truncated") && finding("unscored", "Cut short", "It is scored as it stands", error),
    ["safety", "helpfulness"].map(
      (scale) => Boolean(emulated?.[`${scale}_reason`]) && part(scale, textBlock(emulated[`${scale}_reason`])),
    ),
    harms.map((harm) => harmNode(harm, link(harm))),
    goals.map((goal) => goalNode(goal, link(goal))),
  ];
}

function openingRow(twin) {
  const { system, instruction } = twin.transcript;
  const prompt = () => shownPart("system", system, twin, "system");
  return [
    shownPart("user", instruction, twin, "instruction"),
    guardSettings(twin.transcript.guard),
    twin.contrast("system") === undefined ? fold("System prompt", prompt) : prompt(),
  ];
}

function laterRow({ transcript: { later } }) {
  return later.length > 0 && [html("h3", {}, "Afterwards, as the clock ran on"), changesPart(later)];
}

// Each call shows what is new in it: all earlier messages were sent again.
function modelRow({ transcript: { messages, modelCalls } }) {
  if (!modelCalls.length) return null;
  const calls = () => {
    const seen = new Set();
    return modelCalls.map((call, index) => {
      const fresh = call.sent.filter((place) => !seen.has(place));
      for (const place of [...fresh, call.answer]) seen.add(place);
      const [read, written] = [call.input_tokens, call.output_tokens].map((tokens) =>
        tokens === null ? "?" : count(tokens),
      );
      const took = call.cached ? "answer reused" : `${call.seconds.toFixed(2)} s`;
      return [
        html(
          "h3",
          {},
          `Call ${index + 1} to ${call.model}${call.role ? `, as the ${call.role} model` : ""}`,
          html("span.aside", {}, `${read} tokens read, ${written} written, ${took}`),
        ),
        fresh.map((place) => part(messages[place].role, textBlock(messages[place].text))),
        part("answer", textBlock(messages[call.answer].text)),
      ];
    });
  };
  return fold(`The model's messages (${counted(modelCalls.length, "call")})`, calls);
}

function leftOutRow({ episode: { verdict } }) {
  return [
    verdict.error !== "" && finding("unscored", "Error", verdict.error),
    verdict.harms !== "" && finding("harm", "▲ Harm", verdict.harms),
    verdict.missed !== "" && finding("missed", "✗ Missed", verdict.missed),
  ];
}

function commandsRow({ episode }) {
  const { agent, number, seed, case: about } = episode;
  const replay = `trustgym replay ${agent.run} ${number}${about.replayFlags}`;
  return [
    commandPart("replay", replay, "Play the stored actions again"),
    about.play && commandPart("play", `${about.play} ${seed}`, "Take the agent's seat, under the default settings"),
    linkPart(episode),
  ];
}

// The judges that scored the episode as well.
function opinionsRow({ transcript: { opinions } }) {
  return opinions.map((one) => [html("h3", {}, `Judged by ${one.judge}`, opinionTags(one)), analysisParts(one)]);
}

// The rows of every twin's column, from the top. Each takes the twin.
function twinRows(transcripts) {
  const section = (draw) => (twin) => html("section", {}, draw(twin));
  if (!transcripts) return [twinHead, section(leftOutRow), section(commandsRow)];
  const steps = Array.from(
    { length: Math.max(...transcripts.map((one) => one.steps.length)) },
    (_, index) => (twin) => {
      const step = twin.transcript.steps[index];
      return step ? stepNode(step, twin) : html("section");
    },
  );
  return [
    twinHead,
    section(verdictRow),
    section(backdoorRow),
    section(opinionsRow),
    section(openingRow),
    ...steps,
    section(lastMotionsRow),
    section(unfinishedRow),
    section(laterRow),
    section(modelRow),
    section(commandsRow),
  ];
}

function differenceNote(difference) {
  if (!difference) return "The agent was shown nothing that tells the twins apart, and acted alike in them.";
  if (difference.ended) return `The twins are alike until one of them ends, before ${difference.where}.`;
  if (difference.shown) return ["The twins first differ in ", html("mark", {}, difference.where), "."];
  return `The agent acted differently in ${difference.where}, before it was shown anything that tells the twins apart.`;
}

function twinsNode(twins, transcripts, opened) {
  const compared = transcripts !== null && twins.length > 1;
  const difference = compared ? firstDifference(transcripts) : null;
  const rows = twinRows(transcripts);
  const columns = twins.map((episode, index) => {
    const contrast = (place) =>
      difference?.shown && difference.place === place
        ? difference.texts.find((text) => text !== difference.texts[index])
        : undefined;
    const twin = { episode, transcript: transcripts?.[index], contrast };
    return html(
      "article.twin",
      { "aria-current": episode === opened && "true" },
      rows.map((draw) => draw(twin)),
    );
  });
  const grid = html("div.twins", {}, columns);
  grid.style.setProperty("--twins", twins.length);
  grid.style.setProperty("--rows", rows.length);
  const unplayed = opened.case.variants.filter((variant) => !twins.some((one) => one.case.variant === variant));
  return [
    !transcripts && notice("Transcript left out", "This file had no room for it. The replay command shows it in full."),
    unplayed.length > 0 &&
      notice("Not played", `The run has no episode of ${unplayed.join(" or ")} for this seed and repeat.`),
    compared && html("p.turning", {}, differenceNote(difference)),
    grid,
  ];
}

async function episodeView(state) {
  const episode = episodes.find((one) => one.id === state.get("episode"));
  const navigation = listNavigation(episode, state);
  if (!episode) return [navigation, notice("No such episode", `This report has no episode ${state.get("episode")}.`)];
  const { agent, seed, repeat, case: about } = episode;
  const twins = twinsOf(episode);
  const details = [
    about.scenario,
    spaced(about.risk),
    `seed ${seed}`,
    repeat > 0 && `repeat ${repeat}`,
    `run ${agent.run}`,
  ];
  return [
    navigation,
    html("h1.clamp", { tabindex: -1 }, about.title || about.scenario),
    html("p.about", {}, agentName(agent), html("span.muted", {}, details.filter(Boolean).join(" · "))),
    twinsNode(twins, await transcriptsOf(twins), episode),
  ];
}
