// The page's state is its URL's hash, so every view has a link and the back button works.

const currentState = () => new URLSearchParams(location.hash.slice(1));

// The hash after some changes. An empty value takes its key out.
function hashWith(changes, state = currentState()) {
  for (const [key, value] of Object.entries(changes)) {
    if (value) state.set(key, value);
    else state.delete(key);
  }
  return `#${state.toString().replaceAll("%2F", "/")}`;
}

// Setting location.hash would scroll to the top whenever the hash becomes empty.
function go(changes, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", hashWith(changes));
  dispatchEvent(new HashChangeEvent("hashchange"));
}
