// Templates make DOM nodes and never HTML, so any name that a user chose shows as text.
// biome-ignore lint/correctness/noUnresolvedImports: Biome overlooks a default export that is an unnamed function.
import htm from "../../vendor/htm.js";
import { h } from "../../vendor/preact.js";

export { render } from "../../vendor/preact.js";
export { useEffect, useErrorBoundary, useLayoutEffect, useMemo, useRef, useState } from "../../vendor/preact-hooks.js";
export const html = htm.bind(h);
