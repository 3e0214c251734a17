// Measures how long a save takes to reach its output, with 2,000 shaders watched.
//   deno run -A bench/watch-latency.ts [command…]     by default the command runs from its source
import { statSync, watch } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { FROM_SOURCE, Sandbox } from "../tests/cli/harness.ts";

const SHADERS = 2000;
const SAVES = 60;
/** Less than the 50 ms for which chokidar holds back a file's next change. */
const PAUSE = 30;

function shader(number: number): string {
  return `struct Particle { position: vec3f, age: f32, velocity: vec3f, mass: f32 }
struct Settings { gravity: vec3f, step: f32 }
@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;

@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
  var particle = particles[id.x];
  particle.velocity += settings.gravity * settings.step / max(particle.mass, 0.01);
  particle.position += particle.velocity * settings.step;
  particle.age = min(particle.age + settings.step, ${number}.5);
  particles[id.x] = particle;
}
`;
}

const command = Deno.args.length > 0 ? Deno.args.map((arg) => arg.includes("/") ? resolve(arg) : arg) : FROM_SOURCE;
await using sandbox = new Sandbox({}, command);
for (let index = 0; index < SHADERS; index++) sandbox.write(`shaders/s${index}.wgsl`, shader(index));
await sandbox.watch("shaders -o out");

function modificationTimes(): Map<string, number> {
  return new Map(sandbox.list("out").map((name) => [name, statSync(sandbox.path(`out/${name}`)).mtimeMs]));
}

const before = modificationTimes();
const saved = new Set<string>();
let onOutput = (_name: string | null): void => {};
const observer = watch(sandbox.path("out"), (_event, name) => onOutput(name));
let version = SHADERS;

async function measure(
  title: string,
  save: "write" | "writeAtomically",
  pick: (round: number) => number,
): Promise<void> {
  const times: number[] = [];
  for (let round = 0; round < SAVES; round++) {
    await sleep(PAUSE);
    const name = `s${pick(round)}`;
    saved.add(`${name}.spv`);
    const arrival = new Promise<void>((arrive) =>
      onOutput = (output) => output === `${name}.spv` ? arrive() : undefined
    );
    const start = performance.now();
    sandbox[save](`shaders/${name}.wgsl`, shader(version++));
    await arrival;
    times.push(performance.now() - start);
  }
  times.sort((a, b) => a - b);
  const [median, slow] = [0.5, 0.95].map((share) => times[Math.floor(share * SAVES)].toFixed(1));
  console.log(`${title.padEnd(28)} median ${median} ms, 95th percentile ${slow} ms`);
}

await measure("plain save", "write", (round) => round * 31);
await measure("atomic save", "writeAtomically", (round) => round * 31 + 1);
await measure("one file, again and again", "write", () => 2);
observer.close();

const touched = [...modificationTimes()].filter(([name, time]) => !saved.has(name) && time !== before.get(name));
console.log(`other outputs touched: ${touched.length}`);
if (touched.length > 0) Deno.exitCode = 1;
