import { bytesOf, type Run } from "../../scripts/conformance/run.ts";
import { info } from "./vulkan-calls.ts";
import { Info, Session } from "./vulkan-session.ts";

const COMPUTE_STAGE = 0x20;
const COMPUTE_BIND_POINT = 1;

export interface PipelineInputs {
  /** The bits of specialization constants, by their ids. */
  readonly constants?: Readonly<Record<number, number>>;
  /** Push constants. */
  readonly immediates?: Uint8Array;
}

/** Runs a compute entry point of a valid module on lavapipe, and gives what each of `run.buffers` then holds. */
export function dispatch(words: Uint32Array, entry: string, run: Run, inputs: PipelineInputs = {}): Uint8Array[] {
  using session = new Session();
  const buffers = run.buffers.map((buffer) => ({ ...buffer, ...session.buffer(bytesOf(buffer.before)) }));
  const layout = session.bind(COMPUTE_BIND_POINT, buffers, inputs.immediates);
  // The stage is a struct within this one, so it is aligned to 8 bytes and its fields need names of their own.
  const { sType, pNext, flags, ...stage } = session.stage(COMPUTE_STAGE, words, entry, inputs.constants);
  const inner = { padding: 0, stageType: sType, stageNext: pNext, stageFlags: flags, ...stage };
  const settings = info(Info.ComputePipeline, { flags: 0, ...inner, layout, base: null, baseIndex: -1 });
  session.record("BindPipeline", COMPUTE_BIND_POINT, session.createPipeline("Compute", settings));
  const [x, y = 1, z = 1] = run.workgroups;
  session.record("Dispatch", x, y, z);
  session.submit();
  return buffers.map(({ bytes }) => bytes.slice());
}
