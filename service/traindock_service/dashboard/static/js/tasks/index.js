// What the pages show differently for each task. No other module tests a task's name.
import * as classification from "./classification.js";
import * as multi_label from "./multi-label.js";

const VIEWS = { classification, multi_label };

export const TASK_NAMES = Object.keys(VIEWS);

/**
 * Returns the view of a dataset, a model, a result, an evaluation or a prediction. Every view exports:
 *
 *   about           the task in words
 *   metrics         the figures that stand beside a result's score
 *   Report          an evaluation's cards
 *   readAnswer      a prediction's labels, with a heat map for each and a note
 *   hasOneLabel     whether each image must have exactly one label
 *   labelsIn        an image's labels, from the one text that a report gives
 *   labelField      an image's labels, as a request takes them
 */
export const taskOf = ({ task }) => VIEWS[task];

/** Returns the name of the task whose images have exactly one label, or of that whose images have any number. */
export const taskWith = ({ hasOneLabel }) => TASK_NAMES.find((name) => VIEWS[name].hasOneLabel === hasOneLabel);
