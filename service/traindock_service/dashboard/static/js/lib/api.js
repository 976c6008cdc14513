// Addresses are relative, so that the service may stand under a proxy's path.
export const base = () => new URL(".", location.href).href.replace(/\/$/, "");

// The service explains each of its refusals, so an answer with no explanation is a proxy's.
function unexplained(status) {
  if (!status) return "The service cannot be reached.";
  if (status === 413) return "A proxy answered 413. Raise its limit on a request's size.";
  return status >= 502 ? `The service cannot be reached: a proxy answered ${status}.` : `A proxy answered ${status}.`;
}

class Problem extends Error {
  constructor(status, document) {
    super(document?.detail ?? unexplained(status));
    this.status = status;
    this.code = document?.code;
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
export function send(method, url, body, { onProgress, signal } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open(method, url);
    request.responseType = "json";
    if (session) request.setRequestHeader("X-CSRF-Token", session.csrf_token);
    if (body) request.setRequestHeader("Content-Type", `application/${body instanceof Blob ? "octet-stream" : "json"}`);
    if (onProgress) request.upload.onprogress = (event) => onProgress(event.loaded);
    signal?.addEventListener("abort", () => request.abort());
    request.onloadend = () => {
      if (request.status >= 200 && request.status < 300) return resolve(request.response);
      if (signal?.aborted) return reject(signal.reason);
      // Another tab may have signed out, or in anew.
      if (session && (request.status === 401 || request.response?.code === "bad_csrf_token"))
        currentSession().catch(() => {});
      reject(new Problem(request.status, request.response));
    };
    request.send(body instanceof Blob || !body ? body : JSON.stringify(body));
  });
}

export const get = (path, query) => send("GET", address(`v1/${path}`, query));
export const list = async (path, query) => (await get(path, query)).data;
export const datasetsToOffer = () => list("datasets", { limit: 200 });
export const post = (path, body) => send("POST", `v1/${path}`, body);
export const remove = (path) => send("DELETE", `v1/${path}`);

async function changeSession(method, body) {
  ({ session } = await send(method, "session", body));
  dispatchEvent(new Event("session"));
  return session;
}

export const currentSession = () => changeSession("GET");
export const signIn = (credentials) => changeSession("POST", credentials);
export const signOut = () => changeSession("DELETE");
