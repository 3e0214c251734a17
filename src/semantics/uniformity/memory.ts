import { type Graph, type Node, UNIFORM } from "./graph.ts";

/**
 * The node for the contents of each variable of a function, by declaration id. It logs every change, so that a branch
 * costs as much as it assigns, however many variables there are.
 */
export class Memory {
  /** Pairs of an id and the node that it had before. */
  readonly log: number[] = [];

  constructor(readonly contents: Node[]) {}

  set(id: number, node: Node): void {
    this.log.push(id, this.contents[id]);
    this.contents[id] = node;
  }

  /** Puts back what the variables held when the log had this length. */
  rewind(mark: number): void {
    const { log } = this;
    if (log.length === mark) return;
    const restored = new Set<number>();
    for (let i = mark, end = log.length; i < end; i += 2) {
      if (restored.has(log[i])) continue;
      restored.add(log[i]);
      this.set(log[i], log[i + 1]);
    }
  }
}

/** A place where paths of control flow meet. Each variable then depends on what it held on every path. */
export class Junction {
  /** For each variable that has changed since this was made, the join of its nodes on the paths so far. */
  #merged: Map<number, Node> | undefined;
  #seen: number;
  #hasArrivals = false;

  constructor(readonly graph: Graph, readonly memory: Memory) {
    this.#seen = memory.log.length;
  }

  /** Adds the current path. */
  arrive(): void {
    const { log, contents } = this.memory;
    for (; this.#seen < log.length; this.#seen += 2) {
      const id = log[this.#seen];
      const earlier = (this.#merged ??= new Map()).get(id) ?? (this.#hasArrivals ? log[this.#seen + 1] : UNIFORM);
      this.#merged.set(id, this.graph.join(earlier, contents[id]));
    }
    this.#hasArrivals = true;
  }

  /** Goes on from the junction. */
  resume(): void {
    if (!this.#hasArrivals) return;
    this.memory.rewind(this.#seen);
    if (this.#merged !== undefined) { for (const [id, node] of this.#merged) this.memory.set(id, node); }
  }
}
