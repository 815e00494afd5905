// The lookup at the top of the page, and the start of a review.

import { showAnswer } from "./answer.js";
import { startReview } from "./review.js";
import { byId, json, say } from "./shared.js";

const PAUSE = 150; // milliseconds of no typing, after which the text is looked up
const [query, direction] = [byId("query"), byId("direction")];

function lookUp() {
  const [from, to] = direction.value.split(" ");
  byId("judging").hidden = true;
  showAnswer({ q: query.value.trim(), ...(to && { from, to }) });
}

try {
  const space = await json("api/space");
  const names = space.languages;
  query.placeholder = `Look up a term in ${names[space.source]} or ${names[space.target]}`;
  direction.add(new Option(`${space.source} ⇄ ${space.target}`, ""));
  for (const from in names) {
    for (const to in names) if (from !== to) direction.add(new Option(`${from} → ${to}`, `${from} ${to}`));
  }
  let timer;
  query.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(lookUp, PAUSE);
  };
  direction.onchange = byId("lookup").onsubmit = (event) => {
    event.preventDefault();
    clearTimeout(timer);
    lookUp();
  };
  byId("message").onclick = () => say("");
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      clearTimeout(timer);
      say("");
    } else if (event.key === "/" && !event.target.matches("input")) {
      event.preventDefault();
      query.select();
    }
  });
  if (space.glossary) await startReview(space);
  else query.focus();
} catch (error) {
  say(error.message);
}
