// What Python wrote into the page.

const report = JSON.parse(document.getElementById("index").textContent);
const distinct = (values) => [...new Set(values)].sort();

async function readChunk(number) {
  const packed = atob(document.getElementById(`chunk-${number}`).textContent);
  const bytes = Uint8Array.from(packed, (character) => character.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}
