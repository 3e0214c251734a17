import { parentPort, workerData } from "node:worker_threads";
import { Reader } from "./reader.ts";
import { buildBatch, type Work } from "./threads.ts";

const work: Work = workerData;
const reader = new Reader(work.isIncremental);
for (let batch = buildBatch(work, reader); batch.size > 0; batch = buildBatch(work, reader)) {
  parentPort!.postMessage(batch);
}
