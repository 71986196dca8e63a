// What errors say about a search that found nothing, or too much.
export { describeNode } from "./describe-node.js";
export { nearMisses } from "./near-misses.js";
export { uniqueSelector } from "./unique-selector.js";
