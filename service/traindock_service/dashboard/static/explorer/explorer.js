import { base, currentSession } from "../js/lib/api.js";

const session = await currentSession().catch(() => null);
document.getElementById("identity").textContent = session
  ? `Requests go as your session, in the project ${session.project}.`
  : "To send requests, sign in to the dashboard, or give a key under Authorize.";

// The spec names no server, which would send requests to the host's root, past any proxy's path.
const updateJsonSpec = (update) => (spec) => update({ ...spec, servers: [{ url: base() }] });

SwaggerUIBundle({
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
