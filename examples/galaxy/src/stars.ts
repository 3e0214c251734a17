import type { Star } from "../shaders/orbits.wesl";

/** The same galaxy every time: a thin disc around a thick, crowded core. */
export function makeStars(count: number): Star[] {
  let seed = 1;
  const random = (): number => (seed = seed * 48271 % 0x7fffffff) / 0x7fffffff;
  return Array.from({ length: count }, () => {
    const orbit = -0.2 * Math.log(random() * random()) * (random() < 0.12 ? 0.3 : 1);
    const thickness = 0.02 + 0.07 * Math.exp(-orbit * 8);
    return { orbit, phase: random() * 2 * Math.PI, height: (random() - random()) * thickness, lot: random() };
  });
}
