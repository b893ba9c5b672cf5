/** Asks the server for JSON. */

/**
 * The answer, or an error that says in words what went wrong. With a body it is a POST.
 * @param {string} url
 * @param {object} [body] A file goes as it is, and anything else as JSON.
 */
export async function ask(url, body) {
  const content = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(url, body && { method: "POST", body: content }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw new Error(answer?.detail ?? `The server answered with an error (${response.status}).`);
}

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}
