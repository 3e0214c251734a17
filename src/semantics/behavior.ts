/** The ways in which a statement can end, as bits. */
export const enum Behavior {
  Next = 1 << 0,
  Return = 1 << 1,
  Break = 1 << 2,
  Continue = 1 << 3,
}

/** Of one statement after another that can be passed. */
export function followedBy(first: number, second: number): number {
  return first & ~Behavior.Next | second;
}

/** Whether the body of a loop can get to its continuing block. */
export function repeats(body: number): boolean {
  return (body & (Behavior.Next | Behavior.Continue)) !== 0;
}

export function loopBehavior(inside: number): number {
  return inside & Behavior.Return | (inside & Behavior.Break ? Behavior.Next : 0);
}

export function switchBehavior(cases: number): number {
  return cases & ~Behavior.Break | (cases & Behavior.Break ? Behavior.Next : 0);
}
