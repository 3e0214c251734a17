/** By a number that encodes the components, so that each swizzle has one list. */
const swizzles: (readonly number[] | undefined)[] = new Array(1 << 9);

/** The components that a name picks from a vector of `count`, if its letters are all from one of the `sets`. */
export function readSwizzle(name: string, count: number, sets: readonly string[]): readonly number[] | undefined {
  if (name.length > 4) return undefined;
  let set = 0;
  while (set < sets.length - 1 && !sets[set].includes(name[0])) set++;
  let key = 1;
  for (let i = 0; i < name.length; i++) {
    const component = sets[set].indexOf(name[i]);
    if (component < 0 || component >= count) return undefined;
    key = key << 2 | component;
  }
  return swizzles[key] ??= Array.from(name, (letter) => sets[set].indexOf(letter));
}
