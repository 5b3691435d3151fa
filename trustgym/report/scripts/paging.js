// A list with filters, sorting, search and pages. Each page says in `LIST` what it lists.

const PAGE_SIZE = 25;
const plainChoices = (names) => names.map((name) => [name, name]);
const noFilters = () => ({ ...Object.fromEntries(LIST.filters.map(([key]) => [key, ""])), q: "", page: "" });

// The link to an item's own view, from the list.
function itemLink({ id }, text) {
  return html("a.clamp", { href: hashWith({ [LIST.noun]: id }), [`data-${LIST.noun}`]: id }, text);
}

// Items without a value come last, whichever way the rest go.
function sorted(list, value, direction) {
  const order = ([a], [b]) => (a === null) - (b === null) || direction * (a < b ? -1 : a > b ? 1 : 0);
  return list
    .map((one) => [value(one), one])
    .sort(order)
    .map(([, one]) => one);
}

// The items that a state's filters let through, in its order. A value that no menu offers is ignored.
function listed(state) {
  let list = LIST.items;
  for (const [key, , choices, passes] of LIST.filters) {
    const wanted = state.get(key);
    if (wanted && choices.some(([value]) => value === wanted)) list = list.filter((one) => passes(one, wanted));
  }
  for (const word of (state.get("q") ?? "").toLowerCase().match(/\S+/g) ?? []) {
    list = list.filter((one) => String(one.number) === word || LIST.searchText(one).includes(word));
  }
  const sort = state.get("sort") ?? "";
  const column = LIST.columns.find(([key]) => key === sort.replace(/^-/, ""));
  return column ? sorted(list, column[3], sort.startsWith("-") ? -1 : 1) : list;
}

function showInList(filters) {
  go({ ...noFilters(), ...filters });
  reveal(`${LIST.noun}s`);
}

function listSection() {
  const menus = LIST.filters.map(([key, title, choices]) =>
    menu(key, title, [["", "all"], ...choices], (value) => go({ [key]: value, page: "" })),
  );
  const search = html("input", {
    type: "search",
    name: "q",
    placeholder: LIST.searched,
    // One entry in the history for a search, and not one for each letter.
    oninput: () => go({ q: search.value, page: "" }, { replace: currentState().has("q") }),
  });
  const heads = LIST.columns.map(([key, title]) => {
    const sort = () => go({ sort: currentState().get("sort") === key ? `-${key}` : key, page: "" });
    return html(`th.${key}-column`, { scope: "col" }, button(title, sort));
  });
  const [body, status] = [html("tbody"), html("span.muted", { role: "status" })];
  let page = 1;
  const [back, on] = [button("Previous", () => go({ page: page - 1 })), button("Next", () => go({ page: page + 1 }))];
  const filters = [menus.map(({ node }) => node), html("label.field.search", {}, html("span", {}, "Search"), search)];
  return {
    node: card(
      `${LIST.noun}s`,
      LIST.title,
      [status, back, on],
      html(
        "div.filters",
        {},
        filters,
        button("Clear", () => go(noFilters())),
      ),
      html("div.scroll", {}, html("table.list", {}, html("thead", {}, html("tr", {}, heads)), body)),
    ),
    update(state) {
      LIST.filters.forEach(([key], place) => menus[place].show(state.get(key)));
      if (search.value !== (state.get("q") ?? "")) search.value = state.get("q") ?? "";
      LIST.columns.forEach(([key], place) => {
        const sort = state.get("sort");
        heads[place].ariaSort = sort === key ? "ascending" : sort === `-${key}` ? "descending" : null;
      });
      const list = listed(state);
      const pages = Math.max(1, Math.ceil(list.length / PAGE_SIZE));
      page = within(Number.parseInt(state.get("page"), 10) || 1, 1, pages);
      [back.disabled, on.disabled] = [page === 1, page === pages];
      const start = (page - 1) * PAGE_SIZE;
      const shown = list.slice(start, start + PAGE_SIZE);
      const range = `${count(start + 1)}–${count(start + shown.length)} of ${count(list.length)}`;
      fill(status, list.length ? range : `No ${LIST.noun} matches`);
      fill(
        body,
        shown.map((one) =>
          html(
            "tr",
            {},
            LIST.columns.map(([key, , cell]) => html(`td.${key}-column`, {}, cell(one))),
          ),
        ),
      );
    },
  };
}

function listNavigation(item, state) {
  const list = listed(state);
  const place = list.indexOf(item);
  const move = (text, to) =>
    button(text, () => go({ [LIST.noun]: to.id }), { id: `${text.toLowerCase()}-${LIST.noun}`, disabled: !to && "" });
  return html(
    "nav.masthead",
    {},
    html("a", { href: hashWith({ [LIST.noun]: "" }) }, "← TrustGym report"),
    place >= 0 &&
      html(
        "div.controls",
        {},
        html("span.muted", {}, `${count(place + 1)} of ${count(list.length)} in the list`),
        move("Previous", list[place - 1]),
        move("Next", list[place + 1]),
      ),
  );
}

function linkPart({ id }) {
  const own = hashWith({ [LIST.noun]: id }, new URLSearchParams());
  const copy = copyButton("Copy", new URL(own, location).href);
  return part("link", html("div.command", {}, html("a", { href: own }, own), copy));
}
