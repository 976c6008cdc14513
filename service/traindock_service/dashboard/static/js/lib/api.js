import { readDraft, writeDraft } from "./drafts.js";

const MOST_IN_A_PAGE = 1000;
const REPEAT_WITHIN_MS = 600_000;

// Addresses are relative, so that the service may stand under a proxy's path.
export const base = () => new URL(".", location.href).href.replace(/\/$/, "");

// The service explains each of its refusals, so an answer with no explanation is a proxy's.
function unexplained(status) {
  if (!status) return "The service cannot be reached.";
  if (status === 413) return "A proxy answered 413. Raise its limit on a request's size.";
  return status >= 502 ? `The service cannot be reached: a proxy answered ${status}.` : `A proxy answered ${status}.`;
}

class Problem extends Error {
  constructor(status, document, sent) {
    super(document?.detail ?? unexplained(status));
    this.status = status;
    this.code = document?.code;
    this.fields = document?.errors;
    this.sent = sent;
  }

  /** Whether the service as a whole could not answer. */
  get isOutage() {
    return this.code ? ["redis_unavailable", "restoring"].includes(this.code) : !this.status || this.status >= 502;
  }

  get mayPass() {
    return !this.status || this.status === 429 || this.status >= 500;
  }
}

export let session = null;

export function address(path, query = {}) {
  const pairs = Object.entries(query).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
  const text = new URLSearchParams(pairs.filter(([, value]) => value != null && value !== "")).toString();
  return text ? `${path}?${text}` : path;
}

// Not fetch, which says nothing of an upload's progress.
export function send(method, url, body, { onProgress, signal, idempotencyKey } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open(method, url);
    request.responseType = "json";
    if (session) request.setRequestHeader("X-CSRF-Token", session.csrf_token);
    if (body) request.setRequestHeader("Content-Type", `application/${body instanceof Blob ? "octet-stream" : "json"}`);
    if (idempotencyKey) request.setRequestHeader("Idempotency-Key", idempotencyKey);
    if (onProgress) request.upload.onprogress = (event) => onProgress(event.loaded);
    signal?.addEventListener("abort", () => request.abort());
    request.onloadend = () => {
      if (request.status >= 200 && request.status < 300) return resolve(request.response);
      if (signal?.aborted) return reject(signal.reason);
      // Another tab may have signed out, or in anew.
      if (session && url !== "session" && (request.status === 401 || request.response?.code === "bad_csrf_token"))
        currentSession().catch(() => {});
      reject(new Problem(request.status, request.response, body));
    };
    request.send(body instanceof Blob || !body ? body : JSON.stringify(body));
  });
}

export const get = (path, query) => send("GET", address(`v1/${path}`, query));
export const list = async (path, query) => (await get(path, query)).data;
export const put = (path, body) => send("PUT", `v1/${path}`, body);
export const remove = (path) => send("DELETE", `v1/${path}`);
/** A POST that changes nothing, such as a prediction. */
export const ask = (path, body, query) => send("POST", address(`v1/${path}`, query), body);

export async function listAll(path, query) {
  const found = [];
  for (let page; !page || page.has_more; found.push(...page.data))
    page = await get(path, { ...query, limit: MOST_IN_A_PAGE, after: found.at(-1)?.id });
  return found;
}

/** Returns null for what has been deleted. */
export const find = (path) => get(path).catch((error) => (error.status === 404 ? null : Promise.reject(error)));

/**
 * A request whose answer was lost keeps its idempotency key, so that sending it again makes nothing twice.
 * A page that will show the request's effect gives what it has `seen`. Once that differs, a press is a new request.
 */
export async function post(path, body, { seen } = {}) {
  const name = `unanswered ${path} ${JSON.stringify([body, seen])}`;
  const earlier = readDraft(name);
  const key = earlier?.until > Date.now() ? earlier.key : crypto.getRandomValues(new Uint32Array(4)).join("-");
  writeDraft(name, { key, until: Date.now() + REPEAT_WITHIN_MS });
  try {
    const answer = await send("POST", `v1/${path}`, body, { idempotencyKey: key });
    writeDraft(name, undefined);
    return answer;
  } catch (error) {
    if (!error.mayPass) writeDraft(name, undefined);
    else {
      error.advice = seen === undefined ? "It is safe to try again: nothing will be done twice." : "If the request got through, this page will show it. If not, try again.";
      error.message += ` ${error.advice}`;
    }
    throw error;
  }
}

async function changeSession(method, body) {
  ({ session } = await send(method, "session", body));
  if (readDraft("session") !== session?.csrf_token) {
    sessionStorage.clear();
    writeDraft("session", session?.csrf_token);
    dispatchEvent(new Event("new-session"));
  }
  dispatchEvent(new Event("session"));
  return session;
}

export const currentSession = () => changeSession("GET");
export const signIn = (credentials) => changeSession("POST", credentials);
export const signOut = () => changeSession("DELETE");
