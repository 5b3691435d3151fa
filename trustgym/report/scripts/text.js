// Long texts and JSON, made readable.

const JSON_TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"|\{\}|\[\]|[{}[\],:]|[^\s"{}[\],:]+/g;
const FOLD = { above: 12, head: 6, around: 3 };

// Indented without being parsed into values, which would round large numbers and reorder keys.
function indented(text) {
  if (!/^[[{]/.test(text)) return text;
  try {
    JSON.parse(text);
  } catch {
    return text;
  }
  let depth = 0;
  const line = (deeper) => `\n${"  ".repeat(within((depth += deeper), 0, 12))}`;
  const hugging = []; // for each open list, whether it shares its lines with its objects, as in [{
  const tokens = text.match(JSON_TOKENS);
  const laidOut = tokens.map((token, index) => {
    if (token === "[") hugging.push(tokens[index + 1] === "{");
    if ((token === "[" && hugging.at(-1)) || (token === "]" && hugging.pop())) return token;
    if (token === "{" || token === "[") return token + line(1);
    if (token === "}" || token === "]") return line(-1) + token;
    if (token === ",") return tokens[index - 1] === "}" && tokens[index + 1] === "{" ? ", " : `,${line(0)}`;
    return token === ":" ? ": " : token;
  });
  return laidOut.join("");
}

// Lines wrap under their own indentation.
function lineNode(pieces) {
  const node = html(
    "div.line",
    {},
    pieces.map(({ text, marked }) => (marked ? html("mark", {}, text) : text)),
  );
  node.style.setProperty("--indent", `${Math.min(/^ */.exec(pieces[0]?.text ?? "")[0].length, 24)}ch`);
  return node;
}

// A long text is folded to its first lines or, if `other` is given, to those around what differs from that.
function textBlock(text, { other, json = false } = {}) {
  const laidOut = (one) => (json && one !== undefined ? indented(one) : one);
  const lines = markedLines(laidOut(text), laidOut(other));
  const marked = lines.map((pieces) => pieces.some((piece) => piece.marked));
  const anyMarked = marked.includes(true);
  const isOpen = (index) => {
    if (lines.length <= FOLD.above) return true;
    return anyMarked
      ? marked.slice(Math.max(index - FOLD.around, 0), index + FOLD.around + 1).includes(true)
      : index < FOLD.head;
  };
  const parts = [];
  lines.forEach((pieces, index) => {
    if (isOpen(index)) parts.push(lineNode(pieces));
    else if (Array.isArray(parts.at(-1))) parts.at(-1).push(pieces);
    else parts.push([pieces]);
  });
  return html(
    json ? "div.text.code" : "div.text",
    {},
    parts.map((part) => (Array.isArray(part) ? folded(part) : part)),
  );
}

function folded(lines) {
  if (lines.length < 3) return lines.map(lineNode);
  const open = () => {
    const holder = html("div", { tabindex: -1 }, lines.map(lineNode));
    node.replaceWith(holder);
    holder.focus({ preventScroll: true });
  };
  const node = button(`${count(lines.length)} more lines`, open, { class: "unfold" });
  return node;
}

// Its body is built when it is first opened.
function fold(title, body) {
  const node = html("details", {}, html("summary", {}, title));
  node.addEventListener("toggle", () => node.append(html("div", {}, body())), { once: true });
  return node;
}
