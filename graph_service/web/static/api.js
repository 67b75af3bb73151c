// Calling the API from a page. The server takes JSON only, never a form.

/** Resolves to the answer, or throws an Error whose message can be shown as it is. */
export async function post(path, body) {
  let response;
  try {
    // By the origin, since fetch refuses an address that inherits a user name and password from the page's.
    response = await fetch(location.origin + path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
  } catch {
    throw new Error("The server did not answer. Check that it is running, then try again.");
  }
  const answer = await response.json().catch(() => null);
  if (response.status === 401) {
    throw new Error("This needs the server's token. Try again, and give it as the password in the login box.");
  }
  if (!response.ok || answer === null) throw new Error(answer?.detail ?? `The server answered ${response.status}.`);
  return answer;
}

/** An element whose children are elements or plain text: nothing is ever read as markup. */
export function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}
