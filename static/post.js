// Post taps from a script, at the table and in a drive alike.
export const PATIENCE = 2000;
let token = document.querySelector("[name=csrf_token]")?.value;

export const formToken = () => token;

async function attempt(address, request) {
  request.body.set("csrf_token", token);
  const answer = await fetch(address, request);
  // The cookie was gone. The answer brings a new one, and the token that goes with it.
  token = answer.headers.get("Scorepad-Token") ?? token;
  if (!answer.headers.has("Scorepad-Token") || request.body.has("resent"))
    return [answer, await answer.text()];
  request.body.set("resent", 1);
  return attempt(address, request);
}

// Returns the answer and its text, or neither. `whenSlow` is called if they keep a player waiting.
export async function post(address, body, { headers, whenSlow, extraTime = 0 }) {
  const controller = new AbortController();
  const timers = [
    setTimeout(whenSlow, PATIENCE),
    setTimeout(() => controller.abort(), 4 * PATIENCE + extraTime),
  ];
  const request = { method: "POST", body, headers, signal: controller.signal };
  const result = await attempt(address, request).catch(() => []);
  timers.forEach(clearTimeout);
  return result;
}
