import { percent } from "../lib/format.js";
import { useLoad } from "../lib/loading.js";
import { html, useLayoutEffect, useRef, useState } from "../lib/view.js";
import { Card } from "./frames.js";
import { Loaded } from "./states.js";

const WIDTH = 172;
const HEIGHT = 42;

export function NetworkGraph({ id, profile }) {
  const placed = useLoad(() => place(profile), [id]);
  const slowest = profile.nodes.reduce((most, node) => (node.share > most.share ? node : most));
  const [chosen, setChosen] = useState(slowest);
  return html`<${Card} title="Network" about="As OpenVINO runs it, after fusing. The deeper the colour, the more time a layer takes.">
    <div class="pair">
      <${Loaded} from=${placed}>${(graph) => html`<${Drawing} ...${{ graph, chosen, setChosen }} most=${slowest.share} />`}<//>
      <${Details} node=${chosen} />
    </div>
  <//>`;
}

async function place({ nodes, edges }) {
  const { Graph, layout } = await import("../../vendor/dagre.js");
  const graph = new Graph().setGraph({ ranksep: 22, nodesep: 20, marginx: 12, marginy: 12, ranker: "tight-tree" });
  for (const node of nodes) graph.setNode(node.name, { node, width: WIDTH, height: HEIGHT });
  for (const { source, target } of edges) graph.setEdge(source, target, {});
  layout(graph);
  return {
    ...graph.graph(),
    boxes: nodes.map((node) => graph.node(node.name)),
    lines: graph.edges().map((edge) => graph.edge(edge).points),
  };
}

function Drawing({ graph, chosen, setChosen, most }) {
  const frame = useRef();
  const at = graph.boxes.findIndex((box) => box.node === chosen);
  useLayoutEffect(() => {
    const { x, y } = graph.boxes[at];
    const { scrollTop, clientHeight, clientWidth } = frame.current;
    if (y < scrollTop + HEIGHT || y > scrollTop + clientHeight - HEIGHT) frame.current.scrollTop = y - clientHeight / 2;
    frame.current.scrollLeft = x - clientWidth / 2;
  }, [at]);
  function move(event) {
    const next = graph.boxes[at + { ArrowUp: -1, ArrowDown: 1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    setChosen(next.node);
  }
  return html`<div class="graph" ref=${frame} tabindex="0" role="group" aria-label="Layers. The up and down keys choose one." onKeyDown=${move}>
    <svg width=${graph.width} height=${graph.height}>
      ${graph.lines.map((points) => html`<polyline points=${points.map(({ x, y }) => `${x},${y}`).join(" ")} />`)}
      ${graph.boxes.map(
        ({
          node,
          x,
          y,
        }) => html`<g transform="translate(${x} ${y})" class=${node === chosen ? "chosen" : ""} onClick=${() => setChosen(node)}>
          <rect x=${-WIDTH / 2} y=${-HEIGHT / 2} width=${WIDTH} height=${HEIGHT} rx="7" style=${{ "--strength": `${(45 * (node.share ?? 0)) / (most || 1)}%` }} />
          <text y="-3">${node.type.slice(0, 22)}</text>
          <text y="13" class="small">${node.precision} · ${percent(node.share)}</text>
        </g>`,
      )}
    </svg>
  </div>`;
}

function Details({ node }) {
  const facts = {
    Name: node.name,
    Type: node.type,
    Precision: node.precision,
    Time: node.milliseconds == null ? "It does not execute" : `${node.milliseconds} ms, ${percent(node.share)}`,
    Kernel: node.kernel,
    Output: node.shape.join(" × "),
    "Fused from": node.original_layers.join(", "),
    ...node.attributes,
  };
  return html`<dl class="facts" aria-live="polite">
    ${Object.entries(facts).map(([name, value]) => value && html`<dt>${name}</dt><dd>${value}</dd>`)}
  </dl>`;
}
