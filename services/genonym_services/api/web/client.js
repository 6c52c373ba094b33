// Calls the API.

export function address(path, parameters = {}) {
  const given = Object.entries(parameters).filter(([, value]) => value !== "" && value != null);
  return `api/${path}${given.length ? "?" : ""}${new URLSearchParams(given)}`;
}

export function get(path, parameters) {
  return send("GET", path, parameters);
}

export async function send(method, path, parameters, body) {
  const headers = body ? { "Content-Type": "application/json" } : {};
  if (sessionStorage.token) headers.Authorization = `Bearer ${sessionStorage.token}`;
  const reply = await fetch(address(path, parameters), { method, headers, body: body && JSON.stringify(body) }).catch(() => {
    throw new Error("The server does not answer.");
  });
  if (reply.status === 401) {
    sessionStorage.removeItem("token");
    const token = prompt("Changes need this server's token:")?.trim();
    if (!token) throw new Error("Nothing was changed: that needs the token.");
    sessionStorage.token = token;
    return send(method, path, parameters, body);
  }
  if (reply.ok) return reply.status === 204 ? null : reply.json();
  const { detail } = await reply.json().catch(() => ({ detail: reply.statusText }));
  throw new Error(Array.isArray(detail) ? detail.map((fault) => `${fault.loc.at(-1)}: ${fault.msg}`).join("; ") : detail);
}
