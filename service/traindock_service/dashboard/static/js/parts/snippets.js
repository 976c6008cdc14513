import { base } from "../lib/api.js";
import { html, useState } from "../lib/view.js";
import { Card } from "./frames.js";
import { Choices } from "./inputs.js";

const LANGUAGES = {
  curl: (options) =>
    [
      `curl ${base()}/v1/jobs \\`,
      `  -H "Authorization: Bearer $TRAINDOCK_API_KEY" \\`,
      `  -d '${JSON.stringify(options, null, 2).replaceAll("\n", "\n  ").replaceAll("'", "'\\''")}'`,
    ].join("\n"),
  Python: (options) =>
    [
      "from traindock import Client\n",
      `client = Client("${base()}")  # the key is in TRAINDOCK_API_KEY`,
      "job = client.jobs.create(",
      ...Object.entries(options).map(([name, value]) => `    ${name}=${JSON.stringify(value)},`),
      ")",
      'job.wait(progress=True).download("out/")',
    ].join("\n"),
};

export function Snippets({ options }) {
  const [language, setLanguage] = useState("curl");
  const [copied, setCopied] = useState(null);
  const code = LANGUAGES[language](options);
  const languages = Object.keys(LANGUAGES).map((name) => ({ name, value: name }));
  return html`<${Card}
    title="The same from code"
    tools=${html`<div class="row">
      <${Choices} kind="segments" label="Language" value=${language} options=${languages} onChange=${setLanguage} />
      ${
        navigator.clipboard &&
        html`<button onClick=${() => navigator.clipboard.writeText(code).then(() => setCopied(code))}>${copied === code ? "Copied" : "Copy"}</button>`
      }
    </div>`}
  >
    <pre tabindex="0">${code}</pre>
  <//>`;
}
