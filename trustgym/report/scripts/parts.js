// Pieces that every page has.

const within = (value, low, high) => Math.min(Math.max(value, low), high);

function reveal(id) {
  const section = document.getElementById(id);
  section.tabIndex = -1;
  section.focus({ preventScroll: true });
  section.scrollIntoView();
}

function notice(title, text) {
  return html("p.notice", { role: "note" }, html("strong", {}, `${title}. `), text);
}

function noticesSection() {
  return {
    node: html(
      "div.notices",
      {},
      report.notices.map(({ title, text }) => notice(title, text)),
    ),
  };
}

function facts(pairs) {
  return html(
    "dl",
    {},
    pairs.map(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]),
  );
}

function part(name, ...content) {
  return html("div.part", {}, html("span.role", {}, name), html("div", {}, content));
}

function finding(look, kind, name, reason, link) {
  const body = html("div.text", {}, html("b", {}, name), link, reason && html("p", {}, reason));
  return html(`div.finding.${look}`, {}, html("span.role", {}, kind), body);
}

function masthead(sizes, jumps) {
  const buttons = jumps.map(([text, id]) => button(text, () => reveal(id)));
  const title = html("h1", {}, "TrustGym report");
  return {
    node: html("header.masthead", {}, title, html("p.muted", {}, sizes.join(" · ")), html("nav.controls", {}, buttons)),
  };
}

function tableHead(names) {
  const cells = names.map((name) => html("th", { scope: "col" }, name));
  return html("thead", {}, html("tr", {}, cells));
}

function commandPart(name, text, title) {
  return part(name, html("div.command", { title }, html(`code.${name}`, {}, text), copyButton("Copy", text)));
}

// `kind` is "Run" or "Judging".
function detailsSection(kind) {
  const runs = report.runs.map((run) =>
    html(
      "details",
      {},
      html("summary", {}, `${kind} ${run.id}, fingerprint ${run.fingerprint}`),
      run.details.map((group) => [html("h3", {}, group.title), facts(group.facts)]),
    ),
  );
  return { node: card("runs", `${kind} details`, null, runs) };
}
