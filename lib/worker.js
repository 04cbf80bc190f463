import {
  Catalogue,
  Faults,
  Indexer,
  LARGE_BATCH_BYTES,
  Store,
  Workspaces,
  digestOf,
  logsUnder,
  messageOf,
  readEnds
} from "./chunk-DJC34RK6.js";

// src/indexing/worker.ts
import { parentPort, workerData } from "node:worker_threads";
var { settings, storePath } = workerData;
var post = (message) => parentPort.postMessage(message);
var faults = new Faults((_line, subject, cause) => post({ fault: { subject, cause } }));
var store = new Store(storePath, faults, { mayUseMemory: false });
var workspaces = new Workspaces(store, settings.exclude);
var indexers = /* @__PURE__ */ new Map();
function indexerOf(root) {
  if (!indexers.has(root)) {
    const catalogue = new Catalogue(store, workspaces, logsUnder(root), faults);
    indexers.set(root, new Indexer(catalogue, settings, { batchBytes: LARGE_BATCH_BYTES }));
  }
  return indexers.get(root);
}
async function perform(job, id) {
  if (job.name === "sweep") return indexerOf(job.root).sweep();
  if (job.name === "refresh") return indexerOf(job.root).refresh(job.request, (progress) => post({ id, progress }));
  const transcript = await readEnds(job.path, job.sessionId);
  return { header: transcript.header, digest: digestOf(transcript) };
}
parentPort.on("message", ({ id, job }) => {
  perform(job, id).then(
    (result) => post({ id, result }),
    (error) => post({ id, error: messageOf(error) })
  );
});
