import assert from "node:assert/strict";
import { statSync, watch as watchFolder } from "node:fs";
import { Sandbox } from "../../tests/cli/harness.ts";
import { type Setting, timeSaves, type Way } from "./setting.ts";

const SHADERS = 2000;
const IMPORTERS = 10;

function shader(limit: string): string {
  return `struct Particle { position: vec3f, age: f32, velocity: vec3f, mass: f32 }
struct Settings { gravity: vec3f, step: f32 }
@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;

@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
  var particle = particles[id.x];
  particle.velocity += settings.gravity * settings.step / max(particle.mass, 0.01);
  particle.position += particle.velocity * settings.step;
  particle.age = min(particle.age + settings.step, ${limit});
  particles[id.x] = particle;
}
`;
}

export async function watch({ ways }: Setting): Promise<void> {
  console.log(`From a save to its output, with ${SHADERS} shaders watched`);
  for (const way of ways) await watchWith(way);
}

async function watchWith({ name, command }: Way): Promise<void> {
  await using sandbox = new Sandbox({ "shaders/tuning.wesl": "const limit = 0.5;" }, command);
  const stems = Array.from({ length: SHADERS }, (_, index) => `s${index}`);
  const importers = stems.slice(-IMPORTERS);
  for (const [index, stem] of stems.entries()) {
    sandbox.write(`shaders/${stem}.wgsl`, shader(importers.includes(stem) ? "package::tuning::limit" : `${index}.5`));
  }
  await sandbox.watch("shaders -o out");

  const modificationTimes = (): [string, number][] =>
    sandbox.list("out").map((file) => [file, statSync(sandbox.path(`out/${file}`)).mtimeMs]);
  const before = new Map(modificationTimes());
  const expected = new Set<string>();
  let onOutput = (_file: string): void => {};
  const observer = watchFolder(sandbox.path("out"), (_event, file) => onOutput(file!));
  let version = SHADERS;

  function arrivalOf(stems: readonly string[]): Promise<void> {
    const awaited = new Set(stems.map((stem) => `${stem}.spv`));
    for (const file of awaited) expected.add(file);
    return new Promise((arrive) =>
      onOutput = (file) => awaited.delete(file) && awaited.size === 0 ? arrive() : undefined
    );
  }

  function save(how: "write" | "writeAtomically", stem: string): Promise<void> {
    sandbox[how](`shaders/${stem}.wgsl`, shader(`${version++}.5`));
    return arrivalOf([stem]);
  }

  await timeSaves(`${name}: plain save`, (round) => save("write", stems[round * 31]));
  await timeSaves(`${name}: atomic save`, (round) => save("writeAtomically", stems[round * 31 + 1]));
  await timeSaves(`${name}: one file again and again`, () => save("write", stems[2]));
  await timeSaves(`${name}: a file that ${IMPORTERS} import`, () => {
    sandbox.write("shaders/tuning.wesl", `const limit = ${version++}.5;`);
    return arrivalOf(importers);
  });
  observer.close();
  const touched = modificationTimes().filter(([file, time]) => !expected.has(file) && time !== before.get(file));
  assert.deepEqual(touched, [], "other outputs were touched");
}
