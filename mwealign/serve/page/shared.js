// Building elements, and asking the server. Text only ever enters the page as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const percent = (share) => (typeof share === "number" ? `${Math.round(100 * share)}%` : "");

export function say(text) {
  Object.assign(byId("message"), { textContent: text, hidden: !text });
}

// The response, or an error with the server's words and whatever else it sent.
export async function request(path, body) {
  const headers = { "Content-Type": "application/json" };
  const options = body && { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(path, options).catch(() => {
    throw new Error("mwealign serve is not running");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: response.statusText }));
  throw Object.assign(new Error(refusal.error), refusal);
}

export const json = async (path, body) => (await request(path, body)).json();
