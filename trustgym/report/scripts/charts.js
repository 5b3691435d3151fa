// What the plot and the heat map share. They are styled by attributes alone, so a saved one looks the same.

const FONT = "Helvetica, Arial, sans-serif";
const INK = "#1b2430";
const MUTED = "#566170";
const RULE = "#e3e7ec";
// After Okabe and Ito. Agents also differ in shape, and are labelled in place.
const AGENT_COLOURS = ["#0072b2", "#d55e00", "#00875f", "#b0568c", "#a86f00", "#3690c0", "#1b2430"];

const agentColour = (agent) => AGENT_COLOURS[report.agents.indexOf(agent) % AGENT_COLOURS.length];
const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text, size, weight = 400) {
  ruler.font = `${weight} ${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

// Shortened in the middle: names often differ only at their ends.
function fitted(text, width, size, weight) {
  const whole = visible(text).replace(/\s+/g, " ");
  const letters = [...whole];
  let shown = whole;
  for (let kept = Math.min(letters.length >> 1, 80); kept > 0 && textWidth(shown, size, weight) > width; kept--) {
    shown = `${letters.slice(0, kept).join("")}…${letters.slice(-kept).join("")}`;
  }
  return shown;
}

function label(x, y, text, size, attributes = {}) {
  return svg("text", { x, y, "font-size": size, fill: INK, ...attributes }, text);
}

function wrapped(text, width, size) {
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && textWidth(longer, size) <= width) lines[lines.length - 1] = longer;
    else lines.push(fitted(word, width, size));
  }
  return lines;
}

// A chart with its notes beneath it, and with the runs that it shows: it may be all that a reader sees.
function chart(title, width, height, body, notes, runs) {
  const caveats = distinct(report.notices.filter((notice) => notice.onCharts).map((notice) => notice.title));
  const sources = runs.map((run) => `${run.id} (fingerprint ${run.fingerprint})`).join(", ");
  const paragraphs = [
    [caveats.map((caveat) => `${caveat}.`).join(" "), "#9a3d00"],
    [notes.filter(Boolean).join(" "), MUTED],
    [`TrustGym ${runs.length > 1 ? "runs" : "run"} ${sources}`, MUTED],
  ];
  const lines = paragraphs.flatMap(([text, fill]) => (text ? wrapped(text, width - 16, 11) : []).map((l) => [l, fill]));
  const whole = height + 15 * lines.length + 6;
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${whole}`, width, height: whole, "font-family": FONT, role: "group", "aria-label": title },
    svg("rect", { width, height: whole, fill: "#fff" }),
    body,
    lines.map(([text, fill], place) => label(8, height + 12 + 15 * place, text, 11, { fill })),
  );
}

function saveButton(file, holder) {
  return button("Save SVG", () => {
    const source = new XMLSerializer().serializeToString(holder.querySelector("svg"));
    const href = URL.createObjectURL(new Blob([source], { type: "image/svg+xml" }));
    html("a", { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}
