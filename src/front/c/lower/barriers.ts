import * as ir from "../../../ir/mod.ts";
import type { Expression, FunctionDeclaration } from "../../../ir/mod.ts";
import { apply, evaluate, helperFunction } from "../../../semantics/build.ts";
import type { Span } from "../../../text/source.ts";
import type { Builder } from "./builder.ts";
import { defer } from "./deferred.ts";
import { summarize } from "./summary.ts";

export type FencedMemory = "storage" | "texture";

/**
 * The IR has no fence that orders memory without making invocations wait for each other. A fence therefore does nothing
 * where it stands, and makes every barrier of the shader order that memory as well.
 */
export class Barriers {
  readonly #fenced = new Set<FencedMemory>();
  #firstFence: Span | undefined;
  #barrier: FunctionDeclaration | undefined;

  constructor(readonly builder: Builder) {}

  barrier(at: Span): Expression {
    const { builder } = this;
    const make = (): FunctionDeclaration =>
      helperFunction(builder, "barrier", {}, (block) => block.add(evaluate(apply("workgroupBarrier"))));
    return ir.call(at, this.#barrier ??= builder.helper(ir.VOID, "barrier", make), []);
  }

  fence(at: Span, memory: readonly FencedMemory[]): Expression {
    this.#firstFence ??= at;
    for (const kind of memory) this.#fenced.add(kind);
    return defer(at, ir.VOID, 0, [], () => undefined);
  }

  /** Gives the place of a fence that no barrier could take over, if there is one. */
  finish(): Span | undefined {
    const barrier = this.#barrier;
    if (barrier === undefined) return this.#firstFence;
    const written = this.builder.globals.filter(({ type }) =>
      type.access === "read_write" || type.element?.access === "read_write"
    );
    const more = [...this.#fenced].filter((kind) =>
      written.some(({ type }) => type.space === (kind === "storage" ? kind : "handle"))
    );
    barrier.body = [...barrier.body, ...more.map((kind) => evaluate(apply(`${kind}Barrier`)))];
    summarize(this.builder, barrier);
  }
}
