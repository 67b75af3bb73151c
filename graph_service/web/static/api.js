// Calling the server from a page. It takes JSON only, never a form.

/** Its message can be shown as it is. `status` is 0 if there was no answer, and `problem` is the answer's body. */
export class RequestFailed extends Error {
  constructor(message, status = 0, problem = null) {
    super(message);
    this.status = status;
    this.problem = problem;
  }
}

/** Resolves to a successful Response, or throws RequestFailed. */
export async function send(method, path, body) {
  // The second header tells the server that a script is asking, so that no browser opens its login box.
  const headers = { "Content-Type": "application/json", "X-Requested-With": "fetch" };
  const content = method === "GET" ? undefined : JSON.stringify(body ?? {});
  let response;
  try {
    // By the origin, since fetch refuses an address that inherits a user name and password from the page's.
    response = await fetch(location.origin + path, { method, headers, body: content });
  } catch {
    throw new RequestFailed("The server did not answer. Check that it is running, then try again.");
  }
  if (response.ok) return response;
  const problem = await response.json().catch(() => null);
  const message = response.status === 401 ? "You are not signed in, or your session has ended." : problem?.detail;
  throw new RequestFailed(message ?? `The server answered ${response.status}.`, response.status, problem);
}

/** Resolves to the answer's JSON, or to null if it has no body. */
export async function call(method, path, body) {
  const text = await (await send(method, path, body)).text();
  return text ? JSON.parse(text) : null;
}

export function post(path, body) {
  return call("POST", path, body);
}

/** Has the browser save the answer, under the given name or else the server's. */
export async function download(method, path, body, name) {
  const response = await send(method, path, body);
  const address = URL.createObjectURL(await response.blob());
  element("a", { href: address, download: name || fileName(response) }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

function fileName(response) {
  const header = response.headers.get("Content-Disposition") ?? "";
  const encoded = header.match(/filename\*=utf-8''([^;]+)/i);
  if (encoded) return decodeURIComponent(encoded[1]);
  return header.match(/filename="?([^";]+)/i)?.[1] ?? new URL(response.url).pathname.split("/").pop();
}

/** An element whose children are elements or plain text: nothing is ever read as markup. */
export function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}
