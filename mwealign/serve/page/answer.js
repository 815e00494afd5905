// A term's translations, with real sentences of the two languages side by side.

import { byId, element, json, percent } from "./shared.js";

const LIKELY = 0.2;
let asked = 0;

// Show the answer to a query, unless a later one was asked meanwhile. `accept` takes a text.
export async function showAnswer(query, accept) {
  const own = ++asked;
  try {
    const answer = query.q && (await json(`api/translate?${new URLSearchParams(query)}`));
    if (own === asked) byId("answer").replaceChildren(...(answer ? parts(answer, accept) : []));
  } catch (error) {
    // Not through `say`, where it would hide that a verdict was not saved.
    if (own === asked) byId("answer").replaceChildren(element("p", { role: "alert" }, error.message));
  }
}

function parts(answer, accept) {
  const { translations, source, target } = answer;
  const theirs = element("div", {});
  const items = translations.map((found, place) => {
    const choose = () => {
      items.forEach((item, other) => item.classList.toggle("chosen", other === place));
      theirs.replaceChildren(...usage(found.text, found, target));
    };
    return translation(found, place, target, choose, accept);
  });
  items[0]?.firstChild.click();
  const ours = element("div", {}, ...usage(answer.query, answer, source));
  const isUnlikely = !translations.length || (translations[0].confidence ?? 1) < LIKELY;
  return [
    element("h2", { dir: "auto", lang: source }, answer.query),
    element("p", { className: "note", hidden: !isUnlikely }, "No likely translation."),
    element("ol", {}, ...items),
    element("div", { className: "sides" }, ours, theirs),
  ];
}

function translation(found, place, lang, choose, accept) {
  const button = element(
    "button",
    { type: "button", className: "translation", onclick: choose },
    element("span", { className: "note" }, `${place + 1}`),
    element("bdi", { lang }, found.text),
    element("meter", { value: found.confidence ?? 0, hidden: found.confidence === null }),
    element("span", { className: "figure" }, found.approved ? "yours" : percent(found.confidence)),
  );
  const use = { type: "button", className: "use", onclick: () => accept(found.text) };
  return element("li", {}, button, ...(accept ? [element("button", use, "Use")] : []));
}

function usage(text, { count, examples }, lang) {
  const times = count ? `${count.toLocaleString()}×` : "not among the corpus's phrases";
  const heading = [element("bdi", { lang }, text), " ", element("span", { className: "note" }, times)];
  return [element("h3", {}, ...heading), ...examples.map((example) => sentence(example, lang))];
}

function sentence({ text, start, end }, lang) {
  const characters = [...text]; // the offsets count code points
  const slice = (from, to) => characters.slice(from, to).join("");
  const marked = element("mark", {}, slice(start, end));
  return element("blockquote", { dir: "auto", lang }, slice(0, start), marked, slice(end));
}
