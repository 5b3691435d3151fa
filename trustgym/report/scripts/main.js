// The report of runs.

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

// The overview, from the top.
const sections = [
  headingSection(),
  noticesSection(),
  headlinesSection(),
  ...report.backdoors.map(backdoorSection),
  sideBySide(plotSection(), heatMapSection()),
  figuresSection(),
  ...report.judgings.map((judging) => agreementSection(judging, disagreementsOf(judging))),
  listSection(),
  detailsSection("Run"),
];

start(sections, episodeView);
