// What the pages show differently for each task. No other module tests a task's name.
import * as anomaly from "./anomaly.js";
import * as classification from "./classification.js";
import * as detection from "./detection.js";
import * as multi_label from "./multi-label.js";

const VIEWS = { classification, multi_label, anomaly, detection };

export const TASK_NAMES = Object.keys(VIEWS);

/** The option by which an imported model gives an image any number of labels. */
export const SEVERAL_LABELS_OPTION = "multi_label";

/**
 * Returns the view of a dataset, a model, a result, an evaluation or a prediction. Every view exports:
 *
 *   about           the task in words
 *   metrics         the figures that stand beside a result's score
 *   Report          an evaluation's cards
 *   readAnswer      a prediction's labels, with a heat map for each, and perhaps a note, a heat scale and regions
 *   hasOneLabel     whether each image must have exactly one label
 *   labelsIn        an image's labels, from the one text that a report gives
 *   labelField      an image's labels, as a request takes them
 *
 * A view may also export:
 *
 *   verdicts        its only answers, if it learns from good parts alone
 *   hasBoxes        whether each label has a place in its image
 *   Measures        what a prediction shows in place of its probabilities
 */
export const taskOf = ({ task }) => VIEWS[task];

/** Returns whether a record's task learns from good parts alone, and so takes no gradient step. The record may be missing. */
export const hasVerdicts = (record) => Boolean(VIEWS[record?.task]?.verdicts);

/** Returns whether a record's task finds objects. The record may be missing. */
export const hasBoxes = (record) => Boolean(VIEWS[record?.task]?.hasBoxes);
export const TASK_WITH_BOXES = TASK_NAMES.find((task) => hasBoxes({ task }));

/** Returns the name of the task whose images have exactly one label, or of that whose images have any number. */
export const taskWith = ({ hasOneLabel }) => TASK_NAMES.find((name) => VIEWS[name].hasOneLabel === hasOneLabel);
