import { number, words } from "../../lib/format.js";
import { html } from "../../lib/view.js";
import { Card, Table } from "../../parts/frames.js";

const COLUMNS = [
  ["Related by", (one) => words(one.by), "whole"],
  ["Groups", (one) => number(one.groups), "num"],
  ["Images", (one) => number(one.images), "num"],
  ["Such as", (one) => one.example],
];

export const Relatives = ({ relatives }) => html`<${Card} title="Related images" about="One would give the answer to another, so a validation split that Traindock makes keeps each group whole.">
  <${Table} stacks label="Related images" rows=${relatives} columns=${COLUMNS} />
<//>`;
