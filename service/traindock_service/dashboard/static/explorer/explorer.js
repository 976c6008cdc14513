import { base, currentSession } from "../js/lib/api.js";

const session = await currentSession().catch(() => null);

/** A key in the request's header counts before the session's cookie. */
function caller() {
  if (explorer.authSelectors.authorized()?.size) return "Requests go as the key that you gave under Authorize.";
  return session
    ? `Requests go as your session, with the key ${session.key_name}, in the project ${session.project}.`
    : "To send requests, sign in to the dashboard, or give a key under Authorize.";
}

// The spec names no server, which would send requests to the host's root, past any proxy's path.
const updateJsonSpec = (update) => (spec) => update({ ...spec, servers: [{ url: base() }] });

const explorer = SwaggerUIBundle({
  url: "openapi.yaml",
  dom_id: "#explorer",
  plugins: [() => ({ statePlugins: { spec: { wrapActions: { updateJsonSpec } } } })],
  validatorUrl: null, // it would send the spec to an outside service
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  showMutatedRequest: false, // which keeps the session's token out of the curl line
  requestInterceptor(request) {
    if (session) request.headers["X-CSRF-Token"] = session.csrf_token;
    return request;
  },
});

const showCaller = () => (document.getElementById("identity").textContent = caller());
explorer.getStore().subscribe(showCaller);
showCaller();
