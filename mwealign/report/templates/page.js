const PAGE = 100;
const [search, outcome, shown, more, body] = ["search", "outcome", "shown", "more", "rows"]
  .map((id) => document.getElementById(id));
const folded = (text) => text.normalize("NFC").toLowerCase().replace(/[\s_-]+/g, " ");
const rows = Array.from(body.rows, (row) => ({
  row,
  text: Array.from(row.querySelectorAll("span"), (span) => folded(span.textContent)).join("\n"),
}));
let limit;

function show(count) {
  limit = count;
  const wanted = folded(search.value).trim();
  let found = 0;
  for (const { row, text } of rows) {
    const fits = text.includes(wanted) && (!outcome.value || row.classList.contains(outcome.value));
    found += fits;
    row.hidden = !fits || found > limit;
  }
  shown.value = `${found.toLocaleString("en")} of ${rows.length.toLocaleString("en")}`;
  more.hidden = found <= limit;
}

search.oninput = outcome.onchange = () => show(PAGE);
more.onclick = () => show(2 * limit);
show(PAGE);
