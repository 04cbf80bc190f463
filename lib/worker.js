import {
  Catalogue,
  Faults,
  HistoryIndexer,
  LARGE_BATCH_BYTES,
  logsUnder,
  messageOf,
  obeyStopGuard,
  readAndAdmit
} from "./chunk-YTMBR2U4.js";

// src/indexing/worker.ts
import { parentPort, workerData } from "node:worker_threads";
var { exclude, profile, guard } = workerData;
obeyStopGuard(guard);
var post = (message) => parentPort.postMessage(message);
var faults = new Faults((_line, subject, cause) => post({ fault: { subject, cause } }));
var opened;
async function perform(job, id) {
  if (opened?.root !== job.root) {
    const catalogue2 = Catalogue.open(logsUnder(job.root), faults, { exclude, profile, store: "file" });
    opened = { root: job.root, catalogue: catalogue2, indexer: new HistoryIndexer(catalogue2, LARGE_BATCH_BYTES) };
  }
  const { catalogue, indexer } = opened;
  if (job.name === "sweep") return indexer.sweep();
  if (job.name === "erase") return { isErased: await catalogue.tidy("wholly") };
  if (job.name === "record") return { record: (await readAndAdmit(catalogue, job.log, "ends"))?.record };
  return indexer.catchUp(job.workspaces, job.skipped, (progress) => post({ id, progress }));
}
parentPort.on("message", ({ id, job }) => {
  perform(job, id).then(
    (result) => post({ id, result }),
    (error) => post({ id, error: messageOf(error) })
  );
});
