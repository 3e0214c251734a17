import { grown } from "../../../text/symbols.ts";

const MOST_KEPT = 1 << 14;

/**
 * Makes a function that gives a number for each of `count` symbols, all -1 at first. As with tokens, the next call
 * overwrites them: new lists, each longer than a small shader, would take a twentieth of the time to check one.
 */
export function reusedNotes(): (count: number) => Int32Array {
  let kept = new Int32Array(0);
  return (count) => (count > MOST_KEPT ? new Int32Array(count) : kept = grown(kept, count)).fill(-1, 0, count);
}
