/** Asks again and again, until the answer is truthy. */
export async function eventually<Value>(ask: () => Value | Promise<Value>): Promise<Value> {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline;) {
    const answer = await ask();
    if (answer) return answer;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  throw new Error(`this never held: ${ask}`);
}
