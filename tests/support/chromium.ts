import { chromium, type Page } from "playwright-core";
import { findTool } from "./tools.ts";

export function findChromium(): string | undefined {
  return findTool("chromium", "chromium-browser", "google-chrome");
}

/** WebGL and WebGPU both run on SwiftShader, so no GPU is needed. */
const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  // Without these, a WebGPU canvas cannot be shown, and its device is lost.
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
];

/** Opens a page in Chromium, served from loopback by `respond`, for as long as `use` takes. By default it is blank. */
export async function withPage<Value>(
  use: (page: Page) => Promise<Value>,
  respond: (request: Request) => Response | Promise<Response> = blankPage,
): Promise<Value> {
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen: () => {} }, respond);
  await using browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.addr.port}/`);
  return await use(page);
}

/** It is isolated, as that gives it a fine clock. */
function blankPage(): Response {
  const headers = {
    "content-type": "text/html",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-embedder-policy": "require-corp",
  };
  return new Response("<!doctype html>", { headers });
}
