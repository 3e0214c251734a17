import { createRenderer, type Renderer } from "./renderer.ts";

const adapter = await navigator.gpu?.requestAdapter();
if (!adapter) throw new Error(document.body.textContent = "This page needs WebGPU.");
const device = await adapter.requestDevice();
const canvas = document.querySelector("canvas")!;
const context = canvas.getContext("webgpu") as GPUCanvasContext;
context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });

let create = createRenderer;
let renderer: Renderer | undefined;

function reset(): void {
  renderer?.destroy();
  renderer = undefined;
}

addEventListener("resize", reset);

// An edit to a shader, or to a file that one imports, arrives here as a new version of the renderer.
import.meta.hot?.accept("./renderer.ts", (module) => {
  if (module === undefined) return;
  create = module.createRenderer;
  reset();
});

for (;;) {
  const milliseconds = await new Promise<number>(requestAnimationFrame);
  if (renderer === undefined) {
    canvas.width = Math.max(1, canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.max(1, canvas.clientHeight * devicePixelRatio);
  }
  const target = context.getCurrentTexture();
  renderer ??= create(device, target);
  renderer.draw(target, milliseconds / 1000);
  // Without this, frames would pile up on a slow GPU.
  await device.queue.onSubmittedWorkDone();
}
