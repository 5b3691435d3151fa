// Showing the view that the hash asks for.

// A section of the overview is {node}, with update(state) if it depends on the hash. `itemView` shows one of the list.
function start(sections, itemView) {
  const key = LIST.noun;
  const nodes = sections.map(({ node }) => node);
  const overviewPane = html("div", { id: "overview", hidden: "" }, nodes);
  const itemPane = html("div.item", { id: key, hidden: "" });
  let [latest, departure] = [null, null];

  function showOverview(state) {
    const returning = overviewPane.hidden;
    [overviewPane.hidden, itemPane.hidden] = [false, true];
    fill(itemPane);
    for (const section of sections) section.update?.(state);
    if (!returning || !departure) return;
    scrollTo(0, departure.scroll);
    const links = [...overviewPane.querySelectorAll(`[data-${key}]`)];
    links.find((link) => link.dataset[key] === departure.item)?.focus({ preventScroll: true });
  }

  async function showItem(state) {
    if (!overviewPane.hidden) departure = { scroll: scrollY, item: state.get(key) };
    const view = await itemView(state).catch((error) => notice(`This ${key} cannot be shown`, error));
    if (state !== latest) return;
    const focused = itemPane.contains(document.activeElement) && document.activeElement.id;
    [overviewPane.hidden, itemPane.hidden] = [true, false];
    fill(itemPane, view);
    scrollTo(0, 0);
    ((focused && document.getElementById(focused)) || itemPane.querySelector("h1"))?.focus({ preventScroll: true });
  }

  function show() {
    latest = currentState();
    if (latest.get(key)) showItem(latest);
    else showOverview(latest);
  }

  history.scrollRestoration = "manual";
  fill(document.getElementById("page"), overviewPane, itemPane);
  addEventListener("hashchange", show);
  show();
}
