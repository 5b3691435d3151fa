// Showing the view that the hash asks for.

function sideBySide(...sections) {
  return {
    node: html(
      "div.charts",
      {},
      sections.map(({ node }) => node),
    ),
    update: (state) => sections.forEach((section) => section.update?.(state)),
  };
}

// The overview, from the top. A section is {node}, with update(state) if it depends on the hash.
const sections = [
  headingSection(),
  noticesSection(),
  headlinesSection(),
  sideBySide(plotSection(), heatMapSection()),
  figuresSection(),
  listSection(),
  runsSection(),
];
const overviewPane = html(
  "div",
  { id: "overview", hidden: "" },
  sections.map(({ node }) => node),
);
const episodePane = html("div", { id: "episode", hidden: "" });
let [latest, departure] = [null, null];

function showOverview(state) {
  const returning = overviewPane.hidden;
  [overviewPane.hidden, episodePane.hidden] = [false, true];
  fill(episodePane);
  for (const section of sections) section.update?.(state);
  if (!returning || !departure) return;
  scrollTo(0, departure.scroll);
  const links = [...overviewPane.querySelectorAll("[data-episode]")];
  links.find((link) => link.dataset.episode === departure.episode)?.focus({ preventScroll: true });
}

async function showEpisode(state) {
  if (!overviewPane.hidden) departure = { scroll: scrollY, episode: state.get("episode") };
  const view = await episodeView(state).catch((error) => notice("This episode cannot be shown", error));
  if (state !== latest) return;
  const focused = episodePane.contains(document.activeElement) && document.activeElement.id;
  [overviewPane.hidden, episodePane.hidden] = [true, false];
  fill(episodePane, view);
  scrollTo(0, 0);
  ((focused && document.getElementById(focused)) || episodePane.querySelector("h1"))?.focus({ preventScroll: true });
}

function show() {
  latest = currentState();
  if (latest.get("episode")) showEpisode(latest);
  else showOverview(latest);
}

history.scrollRestoration = "manual";
fill(document.getElementById("page"), overviewPane, episodePane);
addEventListener("hashchange", show);
show();
