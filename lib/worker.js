import {
  Catalogue,
  Faults,
  HistoryIndexer,
  LARGE_BATCH_BYTES,
  Store,
  Workspaces,
  digested,
  logsUnder,
  messageOf,
  obeyStopGuard,
  readForPointer,
  sharedExclude
} from "./chunk-P5WHFDCG.js";

// src/indexing/worker.ts
import { parentPort, workerData } from "node:worker_threads";
var { exclude, profile, storePath, guard } = workerData;
obeyStopGuard(guard);
var post = (message) => parentPort.postMessage(message);
var faults = new Faults((_line, subject, cause) => post({ fault: { subject, cause } }));
var store = new Store(storePath, faults, { mayUseMemory: false });
var workspaces = new Workspaces(store, sharedExclude(exclude, profile));
var indexers = /* @__PURE__ */ new Map();
function indexerOf(root) {
  if (!indexers.has(root)) {
    const catalogue = new Catalogue(store, workspaces, logsUnder(root), faults);
    indexers.set(root, new HistoryIndexer(catalogue, { batchBytes: LARGE_BATCH_BYTES }));
  }
  return indexers.get(root);
}
async function perform(job, id) {
  if (job.name === "sweep") return indexerOf(job.root).sweep();
  if (job.name === "catchUp")
    return indexerOf(job.root).catchUp(job.workspaces, job.skipped, (progress) => post({ id, progress }));
  return digested(await readForPointer(job.path, job.sessionId, job.known));
}
parentPort.on("message", ({ id, job }) => {
  perform(job, id).then(
    (result) => post({ id, result }),
    (error) => post({ id, error: messageOf(error) })
  );
});
