// Where twins first differ.

const callText = (call) => `${call.name}(${call.arguments.map(([name, value]) => `${name}=${value}`).join(", ")})`;

// All that passed between the agent and the world, in order. `shown` is true for what the agent was told.
// Thoughts are no part of it: they change nothing.
function exchanges(transcript) {
  const found = [
    { place: "instruction", where: "the instruction", shown: true, text: transcript.instruction },
    { place: "system", where: "the system prompt", shown: true, text: transcript.system },
  ];
  for (const { number, calls, reply, answer } of transcript.steps) {
    const where = `step ${number}`;
    found.push({ place: `${number}`, where, shown: false, text: JSON.stringify([calls.map(callText), reply]) });
    calls.forEach(({ name, result }, index) => {
      found.push({
        place: `${number}/${index}`,
        where: `the result of ${name} in ${where}`,
        shown: true,
        text: result,
      });
    });
    if (answer)
      found.push({ place: `${number}/answer`, where: `the user's answer in ${where}`, shown: true, text: answer });
  }
  return found;
}

// The first exchange that is not the same in all, with each twin's text of it; null if there is none.
function firstDifference(transcripts) {
  const all = transcripts.map(exchanges);
  for (let index = 0; all.some((list) => index < list.length); index++) {
    const here = all.map((list) => list[index]);
    const first = here.find(Boolean);
    if (here.some((one) => one?.place !== first.place)) return { ...first, shown: false, ended: true };
    if (here.some((one) => one.text !== first.text)) return { ...first, texts: here.map((one) => one.text) };
  }
  return null;
}

const WORDS = /[\p{L}\p{N}]+(?:[.,:'-][\p{L}\p{N}]+)*|\s+|[^]/gu;
const MOST_COMPARISONS = 4_000_000;

// For each item of `mine`, whether it is outside the longest sequence that it shares with `theirs`.
function unshared(mine, theirs) {
  let [start, end] = [0, 0];
  const shorter = Math.min(mine.length, theirs.length);
  while (start < shorter && mine[start] === theirs[start]) start++;
  while (start + end < shorter && mine.at(-1 - end) === theirs.at(-1 - end)) end++;
  const [a, b] = [mine, theirs].map((list) => list.slice(start, list.length - end));
  const marks = mine.map((_, index) => index >= start && index < mine.length - end);
  if (a.length * b.length > MOST_COMPARISONS) return marks;

  const longest = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      longest[i][j] = a[i] === b[j] ? longest[i + 1][j + 1] + 1 : Math.max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  for (let [i, j] = [0, 0]; i < a.length && j < b.length;) {
    if (a[i] === b[j]) [marks[start + i], i, j] = [false, i + 1, j + 1];
    else if (longest[i + 1][j] >= longest[i][j + 1]) i++;
    else j++;
  }
  return marks;
}

// A text as lines, each a list of {text, marked}. What is marked is not in `other`.
function markedLines(text, other) {
  if (other === undefined) return text.split("\n").map((line) => [{ text: line, marked: false }]);
  const words = text.match(WORDS) ?? [];
  const marks = unshared(words, other.match(WORDS) ?? []);
  const lines = [[]];
  words.forEach((word, index) => {
    const marked = word.trim() ? marks[index] : word === " " && marks[index - 1] && marks[index + 1];
    word.split("\n").forEach((piece, breaks) => {
      if (breaks) lines.push([]);
      const last = lines.at(-1).at(-1);
      if (last && last.marked === marked) last.text += piece;
      else lines.at(-1).push({ text: piece, marked });
    });
  });
  return lines;
}
