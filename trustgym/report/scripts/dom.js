// Building elements. All text enters the page here, as text nodes.

// Control characters, lone surrogates and changes of direction would hide text or disguise it.
const UNSEEN = /[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]/gu;

function visible(text) {
  return String(text).replace(UNSEEN, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

const absent = (value) => value === null || value === undefined || value === false;

function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (!absent(child)) element.append(child instanceof Node ? child : visible(child));
  }
  return element;
}

function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (!absent(value)) element.setAttribute(name, visible(value));
  }
  return fill(element, children);
}

// As in html("span.tag.unsafe", {title: "..."}, "text").
function html(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = dress(document.createElement(tag), attributes, children);
  if (classes.length) element.classList.add(...classes);
  return element;
}

function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const button = (label, onclick, attributes = {}) => html("button", { type: "button", onclick, ...attributes }, label);
const count = (number) => number.toLocaleString("en-US");
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
const spaced = (name) => name.replaceAll("_", " ");

// A labelled menu of [value, text] choices. `show` falls back on the first, and returns the value that it took.
function menu(name, label, choices, onchoice) {
  const options = choices.map(([, text]) => html("option", {}, text));
  const select = html("select", { name, onchange: () => onchoice(choices[select.selectedIndex][0]) }, options);
  return {
    node: html("label.field", {}, html("span", {}, label), select),
    show(...wanted) {
      const places = wanted.map((value) => choices.findIndex(([choice]) => choice === value));
      select.selectedIndex = places.find((place) => place >= 0) ?? 0;
      return choices[select.selectedIndex][0];
    },
  };
}

function copyButton(label, text) {
  const node = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text);
      fill(node, "Copied");
    } catch {
      fill(node, "Not allowed to copy");
    }
    setTimeout(() => fill(node, label), 1500);
  });
  return node;
}

function card(id, title, controls, ...body) {
  const head = html("header", {}, html("h2", {}, title), html("div.controls", {}, controls));
  return html("section.card", { id }, head, body);
}
