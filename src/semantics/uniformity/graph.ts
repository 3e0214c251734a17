import type { Span } from "../../text/source.ts";

/** A value or a point of control flow. An edge says that a node is uniform only if another is. */
export type Node = number;

/** Stands for everything that is uniform whatever happens. It has no edges. */
export const UNIFORM: Node = 0;

/** Why a node is in the graph. It is put into words only for a diagnostic. */
export type Reason =
  | "branch"
  | "assignment"
  | "pointer write"
  | "call result"
  // The rest are sources: they are never uniform.
  | "input"
  | "mutable"
  | "varying result"
  | "varying write";

export interface Cause {
  readonly reason: Reason;
  readonly at: Span;
  readonly name: string;
  /** For what a called function makes non-uniform, the source within it. */
  readonly inner?: Cause;
}

const SOURCES: ReadonlySet<Reason> = new Set(["input", "mutable", "varying result", "varying write"]);

export class Graph {
  readonly causes: (Cause | undefined)[] = [];
  /** The edges of a node are a linked list, from `#firstEdge` through `#nextEdge`. */
  readonly #firstEdge: number[] = [];
  readonly #nextEdge: number[] = [];
  readonly #edgeTarget: Node[] = [];

  /** The one source of a rough graph, once there is any. */
  #varying: Node = -1;

  /**
   * After `UNIFORM` come `inputs` nodes that stand for what a caller provides. A rough graph cannot explain a failure,
   * and needs far fewer nodes: it has no labels, and all that surely varies is one node.
   */
  constructor(readonly inputs: number, readonly isExact: boolean) {
    for (let i = 0; i <= inputs; i++) this.add();
  }

  add(cause?: Cause): Node {
    this.causes.push(cause);
    return this.#firstEdge.push(-1) - 1;
  }

  /** A node that is never uniform. */
  source(cause: Cause): Node {
    if (this.isExact) return this.add(cause);
    return this.#varying < 0 ? this.#varying = this.add(cause) : this.#varying;
  }

  /** Whether a rough graph knows already that this node is not uniform. */
  surelyVaries(node: Node): boolean {
    return node === this.#varying;
  }

  connect(from: Node, to: Node): void {
    if (to === UNIFORM) return;
    this.#nextEdge.push(this.#firstEdge[from]);
    this.#firstEdge[from] = this.#edgeTarget.push(to) - 1;
  }

  /** A node that is uniform if both are. */
  join(a: Node, b: Node): Node {
    if (a === UNIFORM || a === b || b === this.#varying) return b;
    if (b === UNIFORM || a === this.#varying) return a;
    const node = this.add();
    this.connect(node, a);
    this.connect(node, b);
    return node;
  }

  /** A node like `target` that shows up as a step in an explanation. */
  labelled(target: Node, reason: Reason, at: Span, name: string): Node {
    if (target === UNIFORM || !this.isExact) return target;
    const node = this.add({ reason, at, name });
    this.connect(node, target);
    return node;
  }

  /**
   * Searches breadth first from `start`, through nodes that are not yet in `cameFrom`, and adds them there. It gives
   * the inputs that it reaches and the nearest source.
   */
  search(start: Node, cameFrom: Node[]): { inputs: Node[]; source: Node | undefined } {
    const inputs: Node[] = [];
    let source: Node | undefined;
    const queue = start === UNIFORM || cameFrom[start] !== UNIFORM ? [] : [start];
    if (queue.length > 0) cameFrom[start] = start;
    for (let i = 0; i < queue.length; i++) {
      const node = queue[i];
      const cause = this.causes[node];
      if (node <= this.inputs) inputs.push(node);
      else if (cause !== undefined && SOURCES.has(cause.reason)) source ??= node;
      for (let edge = this.#firstEdge[node]; edge >= 0; edge = this.#nextEdge[edge]) {
        const target = this.#edgeTarget[edge];
        if (cameFrom[target] !== UNIFORM) continue;
        cameFrom[target] = node;
        queue.push(target);
      }
    }
    return { inputs, source };
  }

  /** The node that this one is as uniform as, past steps that add nothing but a label or the `ignored` node. */
  essence(start: Node, ignored: Node): Node {
    for (let node = start;;) {
      let only = UNIFORM;
      for (let edge = this.#firstEdge[node]; edge >= 0; edge = this.#nextEdge[edge]) {
        const target = this.#edgeTarget[edge];
        if (target === ignored) continue;
        // Only the edges of loops lead to later nodes, so this cannot go round in a circle.
        if (only !== UNIFORM || target >= node) return node;
        only = target;
      }
      if (only === UNIFORM) return node;
      node = only;
    }
  }

  /** A fresh record for `search`. */
  unvisited(): Node[] {
    return new Array<Node>(this.causes.length).fill(UNIFORM);
  }

  /** The causes on the way from a node that a search found back to where that search began. */
  trace(found: Node, cameFrom: readonly Node[]): Cause[] {
    const causes: Cause[] = [];
    for (let node = found, previous = UNIFORM; node !== previous; previous = node, node = cameFrom[node]) {
      if (this.causes[node] !== undefined) causes.push(this.causes[node]!);
    }
    return causes;
  }
}
