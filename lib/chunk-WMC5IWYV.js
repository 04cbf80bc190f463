import {
  ACCESSED,
  Backfill,
  DAY,
  EXPIRED,
  FILES,
  HOUR,
  ID_PREFIX,
  JOURNAL,
  JOURNAL_TEXT,
  MIB,
  MINUTE,
  MTIME_GRAIN_MS,
  OPENER,
  OPENING_CHARS,
  RECENT_TURNS,
  Refusal,
  SEARCH,
  SMALL_BATCH_BYTES,
  STASH,
  STASHES,
  STREAMS,
  StoredChains,
  StreamReader,
  WITHDRAWN,
  WORDING,
  abortable,
  accessTimes,
  asMeant,
  assertSize,
  assertUtf8,
  assertValid,
  assertWritable,
  atMost,
  bestLines,
  blocksOf,
  bytes,
  candidates,
  causeOf,
  chainOf,
  checkoutAt,
  cleanName,
  clip,
  clipChars,
  clipToEnd,
  clipWords,
  codeOf,
  comparable,
  countWords,
  decisionStates,
  delegationRef,
  delegationsAmong,
  describe,
  digestOf,
  discoverWorkspaces,
  documentRef,
  documentsNamed,
  dshHome,
  earlierLines,
  emptyTranscript,
  encodingOf,
  entryStates,
  errorsOf,
  exists,
  fieldsOf,
  fileNameOf,
  findFiles,
  formatDay,
  formatTime,
  hasField,
  hasFts5,
  hasRole,
  holdsCommands,
  holdsText,
  idMatches,
  idOf,
  idsOf,
  inScope,
  indexReaderOf,
  inside,
  isAside,
  isCurrent,
  isEntry,
  isForeign,
  isHeading,
  isIndexed,
  isMessage,
  isPartial,
  isPrivate,
  isRequest,
  isSameTicket,
  isSmall,
  isWaiting,
  isWithdrawal,
  isWithin,
  label,
  languageOfChat,
  lastLines,
  library,
  lineEndOf,
  listLine,
  listStashes,
  loadYaml,
  makeFolder,
  markOf,
  markPrivate,
  maxBytesOf,
  messageOf,
  modifiedAt,
  moveFile,
  namesIn,
  numberOf,
  oneLine,
  openMatters,
  openSqlite,
  outdatedProfiles,
  parseDate,
  parseQuery,
  passagesIn,
  phrase,
  plainText,
  plural,
  printable,
  privateIds,
  programsOf,
  publishable,
  quoteBlock,
  quoteLine,
  quoteLines,
  quoteName,
  rank,
  readAt,
  readChainOf,
  readGitFile,
  readHead,
  readJson,
  readStart,
  readTextStart,
  readWhole,
  realPath,
  redact,
  redactJson,
  redactedFields,
  redactionsIn,
  relativeTo,
  removeDrafts,
  removedName,
  resolveStash,
  revisionOf,
  saveSession,
  scorePassages,
  sessionsWithTicket,
  share,
  shortId,
  show,
  sizeOf,
  slugOf,
  splitFrontMatter,
  standingDecisions,
  stashRef,
  statFile,
  storedJson,
  storedSessionIds,
  straddles,
  subjectOf,
  supersededBy,
  textLine,
  textOf,
  ticketsIn,
  timeOf,
  troubleOf,
  unknownDirectories,
  unmarkPrivate,
  weigh,
  weightOf,
  withField,
  withLf,
  withOurNames,
  withoutEscapes,
  workOf,
  writeAtomically,
  yieldIfDue
} from "./chunk-V2CZ5H6H.js";

// src/messages/chat.ts
var CHAT = {
  excluded: phrase("This workspace is excluded by the `exclude` setting.", "本工作区已被 `exclude` 配置排除。"),
  noWorkspace: phrase("This chat has no workspace.", "本会话没有工作区。"),
  continuingFrom: (title) => phrase(`Continuing from ${title}`, `接续自 ${title}`),
  notOwner: phrase(
    "Somebody other than the owner of this DSH prompts this chat, so earlier work is not available in it.",
    "本会话中有 DSH 所有者以外的人提问，因此不能在这里访问以往的工作。"
  ),
  notOpen: phrase("This chat is not open in DSH.", "该会话未在 DSH 中打开。"),
  empty: phrase("This chat is empty, so there is nothing to save.", "本会话还没有内容，没有可保存的东西。"),
  sentenceGap: phrase(" ", ""),
  willGetPointer: (size) => phrase(`This chat will get this pointer (${size} bytes):`, `本会话将收到以下提示（${size} 字节）：`),
  gotPointer: (size) => phrase(`This chat got this pointer (${size} bytes):`, `本会话收到了以下提示（${size} 字节）：`),
  pointerWithheld: phrase(
    "This chat got a pointer. It is not shown, since it may quote a chat that is now hidden.",
    "本会话收到过提示，但其中可能引用了现已隐藏的会话，因此不再显示。"
  ),
  replyWithheld: phrase(
    "This reply is no longer shown, since it may name a chat that is now hidden.",
    "此回复可能提到了现已隐藏的会话，因此不再显示。"
  ),
  searchedAgain: phrase("Searched again, to leave out what is hidden now.", "已重新搜索，以排除目前隐藏的内容。"),
  noPointer: (why) => phrase(`No pointer: ${why.join("; ")}.`, `没有提示：${why.join("；")}。`),
  problems: phrase("Problems:", "遇到的问题："),
  unknownSession: (shown2) => phrase(
    `No session has the id "${shown2}". It may have been deleted.`,
    `找不到 id 为“${shown2}”的会话，它可能已被删除。`
  ),
  ambiguousSession: (shown2, list2) => phrase(`"${shown2}" fits several sessions:${list2}`, `“${shown2}”对应多个会话：${list2}`),
  started: phrase(
    "This chat has started, so its pointer cannot change. Open a new chat.",
    "本会话已经开始，无法再更改提示。请新建会话。"
  ),
  pointerOff: phrase(
    "This chat will get no pointer. Undo with /continuity on.",
    "本会话不会收到提示。可用 /continuity on 撤销。"
  ),
  pointerOn: phrase("This chat will get its pointer.", "本会话将收到提示。"),
  needsId: phrase(
    "Give a session id: /continuity use <id>. /recall finds one.",
    "请给出会话 id：/continuity use <id>，可用 /recall 查找。"
  ),
  willContinue: (shown2, id) => phrase(`This chat will continue from "${shown2}" (${id}).`, `本会话将接续「${shown2}」（${id}）。`)
};

// src/catalogue/digest-cache.ts
var DigestCache = class {
  #catalogue;
  #read;
  /** By id and revision. A read goes on, and is stored, though the step that asked for it has stopped waiting. */
  #reading = /* @__PURE__ */ new Map();
  constructor(catalogue, read2) {
    this.#catalogue = catalogue;
    this.#read = read2;
  }
  /** Undefined for a session that is not served. An unreadable log is a fault, and gives the last digest known. */
  async of(entry, signal) {
    const { log } = entry;
    const current = isCurrent(entry) && !entry.unconfirmed ? await this.#catalogue.storedDigest(log.id) : void 0;
    if (current) return current;
    const key = `${log.id} ${log.revision}`;
    const reading = this.#reading.get(key) ?? this.#readAndStore(log).finally(() => this.#reading.delete(key));
    this.#reading.set(key, reading);
    return abortable(reading, signal);
  }
  async #readAndStore(log) {
    const catalogue = this.#catalogue;
    try {
      const unserved = await catalogue.headerIfUnserved(log);
      const record = unserved ? (await catalogue.admit(emptyTranscript(unserved), log))?.record : await this.#read(log);
      const gate = await catalogue.gate();
      if (record) void catalogue.store.write((sql) => gate.letsIn(sql, record) && saveSession(sql, record));
      return record && gate.admits(record) ? record.digest : void 0;
    } catch (error) {
      catalogue.faults.note(`session ${shortId(log.id)}`, error);
      return catalogue.storedDigest(log.id);
    }
  }
};

// src/notes/stash/stashes.ts
import { mkdir as mkdir2 } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

// src/files/lock.ts
import { mkdir } from "node:fs/promises";
import { posix } from "node:path";
import { setTimeout } from "node:timers/promises";
var WAIT_MS = 5e3;
function tryLock(db) {
  try {
    db.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    return true;
  } catch (error) {
    if (troubleOf(error) === "busy") return false;
    throw error;
  }
}
async function withLock(workspace, lockFile, work) {
  assertWritable(workspace);
  const folder = await inside(workspace.root, posix.dirname(lockFile));
  await mkdir(folder, { recursive: true });
  const path = await inside(workspace.root, lockFile);
  if ((await statFile(path))?.size) throw new Refusal(FILES.lockNotEmpty(lockFile));
  const db = openSqlite(path);
  try {
    const deadline = performance.now() + WAIT_MS;
    while (!tryLock(db)) {
      if (performance.now() >= deadline) throw new Refusal(FILES.lockHeld(lockFile, WAIT_MS / 1e3));
      await setTimeout(5 + Math.random() * 20);
    }
    await removeDrafts(folder);
    return await work();
  } finally {
    db.close();
  }
}

// src/notes/stash/stashes.ts
var MAX_STASH_BYTES = 8 * MIB;
var LOCK = `${STASHES}/.lock`;
var LAST_ID = `${STASHES}/.last-id`;
var assertStashFits = (size) => assertSize(STASH.theStash, size, MAX_STASH_BYTES);
var timestamp = (time) => new Date(time).toISOString().replace(/\.\d+/, "");
async function takeId(root, stashes) {
  const path = await inside(root, LAST_ID);
  const noted = Number(/\d{1,9}/.exec(textOf(await readWhole(path, MIB) ?? Buffer.alloc(0), LAST_ID))?.[0] ?? 0);
  const named2 = (await namesIn(dirname(path))).map((name) => Number(/^\.?(\d{1,9})-/.exec(name)?.[1] ?? 0));
  const id = [...named2, ...stashes.map((stash) => stash.id ?? 0)].reduce((a, b) => Math.max(a, b), noted) + 1;
  await writeAtomically(path, `${id}
`);
  return id;
}
async function move(root, stash, to, nameAs = (name) => name) {
  const folder = await inside(root, to);
  await mkdir2(folder, { recursive: true });
  const taken = new Set((await namesIn(folder)).map((name2) => name2.toLowerCase()));
  let name = fileNameOf(stash);
  for (let copy = 2; taken.has(nameAs(name).toLowerCase()); copy++)
    name = fileNameOf(stash).replace(/\.md$/i, `-${copy}.md`);
  const entry = join(await inside(root, dirname(stash.path)), basename(stash.path));
  await moveFile(entry, join(folder, nameAs(name)));
  return `${to}/${nameAs(name)}`;
}
var expiryOf = ({ created, accessed }, ttlDays) => ttlDays === 0 ? Infinity : Math.max(created, accessed) + ttlDays * DAY;
async function currentStashes(folder, ttlDays, clock) {
  const isDue = (stash) => !stash.expired && expiryOf(stash, ttlDays) <= clock.now;
  const list2 = () => listStashes(folder.root, clock.zone);
  const listing = await list2();
  if (!listing.stashes.some(isDue)) return listing;
  await withLock(folder, LOCK, async () => {
    for (const stash of (await list2()).stashes.filter(isDue)) await move(folder.root, stash, EXPIRED);
  }).catch(() => "a later list will move them");
  return list2();
}
async function saveStash(folder, draft, clock) {
  const { root } = folder;
  assertWritable(folder);
  assertStashFits(bytes(draft.body));
  const [name, body] = [cleanName(draft.name) || "stash", redact(draft.body, "keep").trimEnd()];
  if (!body) throw new Refusal(STASH.empty);
  const [earlier, removed] = [await listStashes(root, clock.zone), await listStashes(root, clock.zone, "removed")];
  await makeFolder(await inside(root, STASHES), "*\n");
  return withLock(folder, LOCK, async () => {
    const id = await takeId(root, [...earlier.stashes, ...removed.stashes]);
    const path = `${STASHES}/${id}-${slugOf(name)}.md`;
    const time = timestamp(clock.now);
    const named2 = library("js-yaml").dump({ id, name }, { lineWidth: -1 });
    const text = `---
${named2}created: ${time}
accessed: ${time}
mode: ${draft.mode}
---

${body}
`;
    assertStashFits(bytes(text));
    await writeAtomically(await inside(root, path), text);
    return { id, name, path, text };
  });
}
async function bytesOf(stash) {
  const data = await readWhole(stash.real, 2 * MAX_STASH_BYTES);
  if (data) return data;
  throw new Refusal(STASH.justRemoved(stash.path));
}
async function noteAccess(root, stash, now) {
  const data = await bytesOf(stash);
  const text = data.toString();
  const accessed = splitFrontMatter(text).fields.get("accessed");
  if (encodingOf(data) === "utf-8" && accessed && parseDate(accessed)) {
    const { head, body } = withField(text, "accessed", timestamp(now));
    return writeAtomically(stash.real, head + body);
  }
  await writeAtomically(
    await inside(root, ACCESSED),
    JSON.stringify({ ...await accessTimes(root), [fileNameOf(stash)]: now })
  );
}
async function loadStash(folder, ref, clock) {
  const { root } = folder;
  const stash = resolveStash((await listStashes(root, clock.zone)).stashes, ref);
  const body = splitFrontMatter(withLf(textOf(await bytesOf(stash), stash.path))).body.replace(/^\n+/, "").trimEnd();
  const path = await withLock(folder, LOCK, async () => {
    await noteAccess(root, stash, clock.now);
    return stash.expired ? move(root, stash, STASHES) : stash.path;
  }).catch(() => stash.path);
  return { stash: { ...stash, path }, body };
}
async function removeStash(folder, ref, clock) {
  assertWritable(folder);
  const stash = resolveStash((await listStashes(folder.root, clock.zone)).stashes, ref);
  return {
    ...stash,
    path: await withLock(folder, LOCK, () => move(folder.root, stash, dirname(stash.path), removedName))
  };
}
async function restoreStash(folder, ref, clock) {
  assertWritable(folder);
  const { stashes } = await listStashes(folder.root, clock.zone, "removed");
  if (stashes.length === 0) throw new Refusal(STASH.noneRemoved);
  const stash = resolveStash(stashes, ref);
  return { ...stash, path: await withLock(folder, LOCK, () => move(folder.root, stash, dirname(stash.path))) };
}

// src/commands/context.ts
var MAX_PLACES = 8;
var excluded = ({ exclude }) => new Refusal(exclude.doubt ?? CHAT.excluded);
var explain = (error, language) => printable(causeOf(error)[language]);
function changesNote(saved, given, language) {
  const typed = typeof given === "string" ? given : JSON.stringify(given).replaceAll("\\u001b", "\x1B");
  const places = (typeof saved === "string" ? redactionsIn(saved, typed) : redactedFields(saved, given)).map(oneLine);
  const shown2 = [...new Set(places)].slice(0, MAX_PLACES).join(" · ") + (new Set(places).size > MAX_PLACES ? " …" : "");
  return [
    places.length > 0 ? FILES.redacted(places.length, shown2)[language] : "",
    withoutEscapes(typed) === typed ? "" : FILES.escapesRemoved[language]
  ].join("");
}
function firstWord(input) {
  const word = /^\S*/.exec(input.trim())[0];
  return [word.toLowerCase(), input.trim().slice(word.length).trim()];
}

// src/commands/stash.ts
var STASH_ALIASES = {
  save: ["s"],
  load: ["l"],
  list: ["ls"],
  rm: ["d", "delete", "remove"],
  restore: []
};
var WARN_DAYS = 2;
var MAX_LINES = 200;
var HEAD_LINES = 50;
var TAIL_LINES = 20;
var MAX_BYTES = 64 * 1024;
var sizeText = (size) => size < 1024 ? `${size} B` : `${(size / 1024).toFixed(1)} KiB`;
async function list({ folder, settings, clock, language }) {
  const { stashes, problems } = await currentStashes(folder, settings.stashTtlDays, clock);
  const row = (stash) => {
    const expiry = expiryOf(stash, settings.stashTtlDays);
    const soon = !stash.expired && expiry - clock.now <= WARN_DAYS * DAY && formatTime(expiry, clock.zone);
    return [
      `${oneLine(stashRef(stash))}  ${stash.name}`,
      stash.mode,
      sizeText(stash.stats.size),
      STASH.created(formatTime(stash.created, clock.zone))[language],
      STASH.accessed(formatTime(stash.accessed, clock.zone))[language],
      ...soon ? [STASH.expires(soon)[language]] : []
    ].join(" · ");
  };
  const [active, expired] = [stashes.filter((each) => !each.expired), stashes.filter((each) => each.expired)];
  const expiredIds = clipToEnd(expired.map((stash) => oneLine(stashRef(stash))).join(", "), 200);
  return [
    ...active.length > 0 ? active.map(row) : [STASH.none[language]],
    ...expiredIds ? [STASH.expired(expiredIds)[language]] : [],
    ...problems.map((problem) => oneLine(problem[language]))
  ].join("\n");
}
async function save(context, draft, source = draft.body) {
  const { folder, settings, clock, language } = context;
  const { id, name, path, text } = await saveStash(folder, draft, clock);
  const { stashes } = await currentStashes(folder, settings.stashTtlDays, clock);
  const namesake = stashes.findLast((stash) => stash.id !== id && stash.name.toLowerCase() === name.toLowerCase());
  return [
    STASH.saved(id, name, sizeText(bytes(text)), path)[language],
    namesake ? STASH.nameTaken(oneLine(stashRef(namesake)))[language] : "",
    changesNote(text, `${draft.name}
${source}`, language)
  ].join("");
}
async function load({ folder, clock, language }, ref, full) {
  const { stash, body } = await loadStash(folder, ref, clock);
  const lines = body.split("\n");
  if (full || lines.length <= MAX_LINES && bytes(body) <= MAX_BYTES) return { stash, text: body, cut: "" };
  const ends = lines.length > MAX_LINES ? [lines.slice(0, HEAD_LINES), lines.slice(-TAIL_LINES)] : [lines, lines];
  const gap = STASH.cutHere(lines.length, stash.path)[language];
  return {
    stash,
    text: [clip(ends[0].join("\n"), MAX_BYTES / 2), gap, clipToEnd(ends[1].join("\n"), MAX_BYTES / 4)].join("\n"),
    cut: STASH.cut(lines.length, sizeText(bytes(body)))[language]
  };
}
async function remove({ folder, clock, language }, ref) {
  const stash = await removeStash(folder, ref, clock);
  return STASH.removed(oneLine(stashRef(stash)), stash.name, oneLine(stash.path))[language];
}
async function restore({ folder, clock, language }, ref) {
  const stash = await restoreStash(folder, ref, clock);
  return STASH.restored(oneLine(stashRef(stash)), stash.name)[language];
}

// src/messages/why.ts
var WHY = {
  turnedOff: phrase("it was turned off for this chat", "已为本会话关闭"),
  privateRun: phrase("DSH_CONTINUITY is off for this run", "本次运行设置了 DSH_CONTINUITY=off"),
  reminder: phrase("What still stands after compaction", "压缩后仍然有效的内容"),
  noWorkspace: phrase("this chat has no workspace", "本会话没有工作区"),
  excluded: phrase("this workspace is excluded", "本工作区已被排除"),
  timedOut: (timeoutMs) => phrase(
    `history did not answer within timeoutMs (${timeoutMs} ms)`,
    `历史记录未在 timeoutMs（${timeoutMs} 毫秒）内返回`
  ),
  cancelled: phrase("the lookup was cancelled", "查找已取消"),
  failed: (cause) => phrase(`the lookup failed: ${cause}`, `查找失败：${cause}`),
  unrecorded: phrase(
    "this chat began while the plugin was off, or the record is gone",
    "本会话开始时插件未启用，或记录已不存在"
  ),
  notOriginal: phrase("a fork or a subagent has its history already", "分叉会话和子代理已有自己的历史"),
  rules: {
    picked: phrase("you picked it", "由你指定"),
    id: phrase("the first prompt names its id", "第一条消息提到了它的 id"),
    ticket: phrase("the first prompt names its ticket, task or PR number", "第一条消息提到了它的工单、任务或 PR 编号"),
    subject: phrase("the first prompt clearly concerns it", "第一条消息明显与它有关"),
    handoff: phrase("its handoff is later than any other work", "它写的交接比其他工作都新"),
    branch: phrase("it is the latest on this git branch", "它是当前 git 分支上最近的会话"),
    pastAsides: phrase(
      "it is the latest real work, and what came after it was only an aside",
      "它是最近的实际工作，之后的会话只是顺带的小事"
    ),
    workspace: phrase("it has the latest prompt in this workspace", "它是本工作区最近活跃的会话"),
    repository: phrase(
      "this workspace has none, and it is the latest in the repository",
      "本工作区没有会话，它是同一仓库中最近的"
    ),
    global: phrase(
      "nothing nearer has one, and it is the latest of any workspace",
      "本工作区和同一仓库中都没有会话，它是所有工作区中最近的"
    )
  },
  chain: (id, count) => phrase(
    `It goes on from session ${id}, in a chain of ${count + 1} chats.`,
    `它接续自会话 ${id}，前后共 ${count + 1} 个会话。`
  ),
  handoff: {
    fresh: phrase("Tier: handoff. The file covers the session's end.", "来源：交接文件。它涵盖了会话的结尾。"),
    stale: phrase("The handoff is from before the session ended.", "交接文件写于会话结束之前。"),
    unsure: phrase("The handoff may not be about this session's end.", "交接文件未必写的是该会话的结尾。")
  },
  tiers: {
    summary: phrase(
      "Tier: summary. No handoff covers the end, and the work was compacted.",
      "来源：摘要。没有交接文件涵盖结尾，而这项工作被压缩过。"
    ),
    tail: phrase(
      "Tier: tail. No handoff or summary covers how it ended.",
      "来源：对话原文。交接文件和摘要都没有涵盖会话的结尾。"
    ),
    foreign: phrase(
      "Tier: none. The prompt is about something else, so nothing is quoted.",
      "来源：无。提问与这项工作无关，因此不引用它。"
    ),
    none: phrase(
      "Tier: none. No handoff, and nothing to quote within the budgets.",
      "来源：无。没有交接文件，预算内也没有可引用的内容。"
    )
  },
  partial: phrase(
    "Its log is large and not indexed yet, so only its start and its end were read.",
    "该会话的日志很大且尚未索引，因此只读取了开头和结尾。"
  ),
  notOwner: phrase("its first step had no prompt of yours", "它的第一步里没有你发出的提问"),
  noSession: phrase("there is no earlier session to continue", "没有可以接续的会话"),
  pickGone: phrase("the session you picked no longer exists", "你指定的会话已不存在"),
  overMaxBytes: (maxBytes) => phrase(`even the bare pointer is over maxBytes (${maxBytes})`, `最简提示也超过了 maxBytes（${maxBytes}）`),
  session: (id, reason) => phrase(`Session ${id}: ${reason.en}.`, `会话 ${id}：${reason.zh}。`),
  handoffProblem: (problem) => phrase(`Handoff: ${problem.en}`, `交接文件：${problem.zh}`)
};

// src/logs/archive.ts
import { join as join2 } from "node:path";
function archivedOnDisk() {
  const { archivedSessionIds } = fieldsOf(fieldsOf(readJson(join2(dshHome(), "storages", "workspace.json"))).global);
  return Array.isArray(archivedSessionIds) ? archivedSessionIds : [];
}

// src/notes/handoff/write.ts
import { createHash } from "node:crypto";

// src/messages/handoff.ts
var HANDOFF_TEXT = {
  notUtf8: (path) => phrase(
    `${path} is not UTF-8, so it was left alone. Save it as UTF-8.`,
    `${path} 不是 UTF-8 编码，未作改动。请先另存为 UTF-8。`
  ),
  wrote: (path) => phrase(`Wrote ${path}.`, `已写入 ${path}。`),
  keptEarlier: phrase("Its earlier text is kept below the new.", "原有内容保留在新内容之后。"),
  nowUtf8: phrase("The file was UTF-16, and is now UTF-8.", "该文件原为 UTF-16，现已转为 UTF-8。"),
  noSessionYet: phrase(
    "This workspace has no earlier session, so the next chat gets no pointer: ask it to read the file.",
    "本工作区还没有会话，下一个会话不会收到提示，请让它直接读取该文件。"
  ),
  ofPrivateChat: phrase(
    "No pointer leads to a private chat, so ask the next chat to read the file.",
    "提示不会指向私密会话，请让下一个会话直接读取该文件。"
  ),
  willBeFound: phrase("The next chat will be pointed to it.", "下一个会话会收到指向它的提示。"),
  willNotBeFound: phrase(
    "Add it to handoffPaths, or the next chat will not find it.",
    "请把它加入 handoffPaths，否则下一个会话找不到它。"
  ),
  tooOld: (path, days) => phrase(`${path}: over ${days} days older than the session`, `${path}：比该会话早了 ${days} 天以上`)
};

// src/notes/handoff/write.ts
var HANDOFF = ".dsh/handoff.md";
var SPARE_DATE_KEY = "handoff-updated";
var MAX_HANDOFF_BYTES = 4 * MIB;
var SECTION = /<!-- session-continuity ([0-9a-f]{16}) -->\r?\n((?:(?!<!-- session-continuity )[^])*?)\r?\n<!-- \/session-continuity -->[\r\n]*/g;
var assertHandoffFits = (size) => assertSize(HANDOFF, size, MAX_HANDOFF_BYTES);
var sealOf = (session, text) => createHash("sha256").update(`${session}
${text}`).digest("hex").slice(0, 16);
function signatureOf(text) {
  const heading = /^<!-- session-continuity [0-9a-f]{16} -->\s*\n(.*)/m.exec(text)?.[1];
  const updated = /^(?:handoff-)?updated:\s+["']?([\d-]+T[\d:]+\.\d{3}Z)/im.exec(text)?.[1];
  if (heading === void 0 || updated === void 0) return void 0;
  return { writer: /.*\d,\ssession\s(\S+)\)/.exec(heading)?.[1], at: Date.parse(updated) };
}
function dateKeyFor(text) {
  const { fields } = splitFrontMatter(text);
  const hasOwnWords = hasField(text, "updated") && fields.get("updated") !== "" && !parseDate(fields.get("updated") ?? "");
  return hasOwnWords || fields.has(SPARE_DATE_KEY) ? SPARE_DATE_KEY : "updated";
}
function newText({ session, title, note, body, replaceable }, { now, zone }) {
  const when = formatTime(now, zone);
  const section = withLf(redact(`# ${title} (${when}, session ${shortId(session)})

${body}`, "keep")).replace(
    /<!--(?= \/?session-continuity)/g,
    "<! --"
  );
  const sealed = `<!-- session-continuity ${sealOf(replaceable ? session : "", section)} -->
${section}
<!-- /session-continuity -->
`;
  return (note && `**${when}** ${withLf(redact(note, "keep"))}

`) + sealed;
}
async function writeHandoff(folder, draft, clock) {
  const path = await inside(folder.root, HANDOFF);
  const added = newText(draft, clock);
  return withLock(folder, ".dsh/.handoff.lock", async () => {
    const data = await readWhole(path, MAX_HANDOFF_BYTES) ?? Buffer.alloc(0);
    const [old, encoding] = [textOf(data, HANDOFF), encodingOf(data)];
    if (encoding === "gb18030") throw new Refusal(HANDOFF_TEXT.notUtf8(HANDOFF));
    const { head, body } = withField(old, dateKeyFor(old), new Date(clock.now).toISOString());
    const isOurs = (seal, text2) => seal === sealOf(draft.session, withLf(text2));
    const earlier = body.replace(SECTION, (whole, seal, text2) => isOurs(seal, text2) ? "" : whole);
    const keptEarlier = earlier.trim() !== "";
    const bom = data.toString("hex", 0, 3) === "efbbbf" ? "\uFEFF" : "";
    const ours = `
${added}${keptEarlier ? "\n" : ""}`.replaceAll("\n", lineEndOf(old));
    const text = bom + head + ours + (keptEarlier ? earlier.replace(/^[\r\n]+/, "") : "");
    assertHandoffFits(bytes(text));
    await writeAtomically(path, text);
    return { added, keptEarlier, wasUtf16: encoding !== "utf-8" };
  });
}

// src/git/reflog.ts
import { join as join3 } from "node:path";

// src/git/program.ts
import { dirname as dirname2 } from "node:path";
import { promisify } from "node:util";
var DEFAULT_MS = 400;
var SAFE_FLAGS = ["--no-pager", "--literal-pathspecs", "-c", "core.fsmonitor=false", "-c", "log.follow=false"];
var SAFE_ENV = { GIT_ALLOW_PROTOCOL: "", GIT_NO_LAZY_FETCH: "1", GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0" };
var DROPPED_VARIABLE = /^GIT_(?!CONFIG_)/i;
async function git(folder, args, signal) {
  if (!signal) return atMost(DEFAULT_MS, void 0, (limited) => git(folder, args, limited));
  const inherited = Object.entries(process.env).filter(([name]) => !DROPPED_VARIABLE.test(name));
  const run = promisify(process.getBuiltinModule("node:child_process").execFile);
  try {
    const { stdout } = await run("git", ["-C", folder, ...SAFE_FLAGS, ...args], {
      env: { ...Object.fromEntries(inherited), ...SAFE_ENV },
      // Windows looks for a program in the working directory first, so that must not be the repository.
      cwd: dirname2(process.execPath),
      signal,
      killSignal: "SIGKILL",
      maxBuffer: 16 * MIB,
      windowsHide: true
    });
    return stdout;
  } catch {
    return void signal.throwIfAborted();
  }
}
var gitLog = (folder, args, signal) => git(folder, ["log", "--no-show-signature", "--no-color", "--encoding=UTF-8", ...args], signal);

// src/git/reflog.ts
var FILE_LINE = /^([0-9a-f]{40,64}) ([0-9a-f]{40,64}) [^>\n]*> (\d+) \S+\t?(.*)$/gm;
var LOG_LINE = /^(\w+) (?:refs\/heads\/)?(\S+)@\{(\d+)\} (.*)$/gm;
var LEFT = /^checkout: moving from (?:[0-9a-f]{40}|[0-9a-f]{64}|(\S+)) to \S+$/;
var ARRIVED = /^(?:checkout: moving from \S+ to|rebase: checkout|rebase[^:]*: returning to|branch: renamed \S+ to) (?:refs\/heads\/)?(\S+)$/i;
var RENAME = /^branch: renamed refs\/heads\/(\S+) to refs\/heads\/(\S+)$/i;
var REBASE_START = /^rebase(?: -i)?(?: \(start\))?: checkout /;
var endOfSecond = (seconds) => Number(seconds) * 1e3 + 999;
async function loggedMoves({ top }, refs, signal) {
  const log = await gitLog(top, ["-g", "-1000", "--date=unix", "--format=%H %gD %gs", refs, "--"], signal);
  return Array.from(log?.matchAll(LOG_LINE) ?? [], ([, commit, ref, seconds, message]) => ({
    at: endOfSecond(seconds),
    commit,
    message,
    wasUnborn: message.startsWith("commit (initial)"),
    ref
  })).reverse();
}
async function headInReftable(checkout, signal) {
  const target = async (ref, prefix) => (await git(checkout.top, ["symbolic-ref", ref], signal))?.trim().replace(prefix, "");
  const [branch, defaultBranch, moves] = await Promise.all([
    target("HEAD", "refs/heads/"),
    target("refs/remotes/origin/HEAD", "refs/remotes/origin/"),
    loggedMoves(checkout, "HEAD", signal)
  ]);
  return { branch, defaultBranch, moves };
}
async function headInFiles({ gitDir, commonDir }) {
  const head = await readGitFile(join3(gitDir, "HEAD"));
  const originHead = await readGitFile(join3(commonDir, "refs/remotes/origin/HEAD"));
  const text = await readGitFile(join3(gitDir, "logs/HEAD"));
  const branch = /^ref: refs\/heads\/(\S+)/.exec(head)?.[1];
  const moves = Array.from(text.matchAll(FILE_LINE), ([, old, commit, seconds, message]) => ({
    at: endOfSecond(seconds),
    commit,
    message,
    wasUnborn: /^0+$/.test(old) && !RENAME.test(message)
  }));
  const isOrphan = branch && moves.length > 0 && arrivalIn(moves.at(-1)) !== branch && !await exists(join3(commonDir, "logs/refs/heads", branch));
  if (isOrphan) moves.push({ at: await modifiedAt(join3(gitDir, "HEAD")), commit: "", message: "", wasUnborn: true });
  return { branch, defaultBranch: /^ref: refs\/remotes\/origin\/(\S+)/.exec(originHead)?.[1], moves };
}
var arrivalIn = ({ message }) => ARRIVED.exec(message)?.[1];
async function withBranches(checkout, { branch, moves }, signal) {
  const renamed = /* @__PURE__ */ new Map();
  const nameNow = (name) => renamed.get(name) ?? name;
  let ofBranches;
  async function branchBefore(index) {
    const start = moves.findLastIndex((move2, at) => at < index && (at === 0 || move2.wasUnborn || arrivalIn(move2)));
    const arrival = nameNow(arrivalIn(moves[start]));
    if (arrival && arrival === branch) return branch;
    ofBranches ??= await loggedMoves(checkout, "--glob=refs/heads/*", signal);
    if (arrival) return ofBranches.find(({ ref }) => ref === arrival)?.ref;
    const keyOf = ({ at, commit, message }) => `${at} ${commit} ${message}`;
    const keys = new Set(moves.slice(start, index).map(keyOf));
    return ofBranches.find((move2) => keys.has(keyOf(move2)))?.ref ?? (moves[index].wasUnborn ? void 0 : branch);
  }
  const entries = [];
  for (const [index, move2] of [...moves.entries()].reverse()) {
    entries.push({ ...move2, branch });
    const [, oldName, newName] = RENAME.exec(move2.message) ?? [];
    if (newName) renamed.set(oldName, nameNow(newName));
    const left = LEFT.exec(move2.message);
    if (index > 0 && (move2.wasUnborn || REBASE_START.test(move2.message))) branch = await branchBefore(index);
    else if (left) branch = nameNow(left[1]);
  }
  return entries.reverse();
}
async function reflogAt(folder, signal) {
  const checkout = await checkoutAt(folder);
  if (!checkout) return void 0;
  const tablesAt = await modifiedAt(join3(checkout.gitDir, "reftable/tables.list"));
  const head = await (tablesAt ? headInReftable(checkout, signal) : headInFiles(checkout));
  const entries = await withBranches(checkout, head, signal);
  const last = entries.at(-1);
  const writtenAt2 = tablesAt || await modifiedAt(join3(checkout.gitDir, "logs/HEAD"));
  if (last?.commit && Math.abs(last.at - 499 - writtenAt2) < 1e3) last.at = writtenAt2;
  const { branch, defaultBranch } = head;
  const onDefaultBranch = defaultBranch ? branch === defaultBranch : branch === "main" || branch === "master";
  return { checkout, branch, onDefaultBranch, entries };
}
var entryAt = ({ entries }, time) => entries.findLast(({ at }) => at <= time);
function timesOnBranch({ entries, branch }) {
  const switches = entries.filter((entry, index) => index === 0 || entry.branch !== entries[index - 1].branch);
  return switches.flatMap(
    (entry, index) => entry.branch === branch ? { since: entry.at, until: switches[index + 1]?.at ?? Infinity } : []
  );
}

// src/notes/handoff/find.ts
import { dirname as dirname3 } from "node:path";
var START_BYTES = 16 * 1024;
var SHORT_ID = /(?<![0-9a-z])[0-9a-f]{8}(?![0-9a-z])/g;
function readHandoff(file, problems) {
  try {
    const text = readTextStart(file, START_BYTES);
    const ids = `${file.path} ${text}`.toLowerCase().match(SHORT_ID) ?? [];
    return text.trim() || file.stats.size > START_BYTES ? [{ ...file, ids, signature: signatureOf(text) }] : [];
  } catch (error) {
    problems.push(causeOf(error));
    return error instanceof Refusal ? [{ ...file, ids: [] }] : [];
  }
}
async function findHandoffs(root, patterns, isExcluded) {
  const problems = [];
  const found = await findFiles(root, patterns, isExcluded, problems);
  return { byEntry: found.map((files) => files.flatMap((file) => readHandoff(file, problems))), problems };
}
async function handoffAt(root, path, isExcluded) {
  const [real, stats] = await Promise.all([realPath(path), statFile(path).catch(() => void 0)]);
  if (!stats || await isExcluded(dirname3(path)) || await isExcluded(dirname3(real))) return [];
  return readHandoff({ path: relativeTo(root, path), real, stats }, []);
}

// src/notes/journal/facts.ts
var READ_CHARS = 256 * 1024;
async function journalRoots(workspaces, here, scope) {
  const top = scope === "workspace" ? void 0 : (await checkoutAt(here.real))?.top;
  if (top === void 0) return [here.cwd];
  const folders = /* @__PURE__ */ new Map([[here.real, here.cwd]]);
  for (const each of [await workspaces.resolve(top), ...await workspaces.inScope(here, "repository")])
    if (each && !folders.has(each.real) && await exists(each.cwd)) folders.set(each.real, each.cwd);
  return [...folders.values()];
}
async function journalFacts(roots) {
  const standing = [];
  let [delegations, partial] = [0, false];
  for (const root of roots) {
    const [decided, sent] = [await StreamReader.open(root, "decisions"), await StreamReader.open(root, "handoffs")];
    for (const { entry, supersededBy: supersededBy2 } of entryStates(decided, READ_CHARS))
      if (supersededBy2 === void 0) standing.push(entry);
    if (root === roots[0])
      delegations = [...entryStates(sent, READ_CHARS)].filter(({ entry }) => entry.status === "sent").length;
    partial ||= Math.max(decided.seen, sent.seen) > READ_CHARS;
  }
  if (roots.length > 1) standing.sort((a, b) => timeOf(b) - timeOf(a));
  const texts = standing.map(({ decision }) => show(decision));
  return { decisions: roots.length > 1 ? [...new Set(texts)] : texts, delegations, partial };
}

// src/pointer/by-id.ts
var MAX_CANDIDATES = 10;
function sessionFinder({ catalogue, digests, here, self, signal: ownSignal }, near) {
  const scans = { workspace: near, global: void 0 };
  return async (typed, signal = ownSignal) => {
    for (const scope of ["workspace", "global"]) {
      scans[scope] ??= (await catalogue.scan(await catalogue.workspaces.inScope(here, scope), signal)).entries;
      const matches = scans[scope].filter(({ log }) => log.id !== self && idMatches(log.id, typed));
      const exact = matches.filter(({ log }) => log.id === typed);
      const found = [];
      for (const entry of (exact.length > 0 ? exact : matches).slice(0, MAX_CANDIDATES))
        found.push(...[await digests.of(entry, signal)].filter((digest) => digest !== void 0));
      if (found.length > 0) return found;
    }
    return [];
  };
}
var onlyOne = ([one, another] = []) => another ? void 0 : one;

// src/search/related.ts
var MAX_TERMS = 32;
var CANDIDATES = 8;
var RARE_SHARE = 0.1;
var RARE_PARTS = 4;
var NAMED = { coverage: 0.35, words: 1.5, wordsIfAll: 1 };
var CONCERNED = { coverage: 0.6, words: 3, wordsIfAll: 3 };
var NEAR = { coverage: 0.15, words: 1, wordsIfAll: 1 };
var MIN_LEAD = 1.4;
function fitOf(work, { matched, score }, terms, parts) {
  const isRare = (term) => term.text.length > 1 && term.parts <= Math.max(RARE_PARTS, RARE_SHARE * parts);
  const reaches = (held, { coverage, words, wordsIfAll }) => {
    const found = terms.filter(({ text }) => held.includes(text));
    const missed = terms.filter(({ text }) => !held.includes(text) && !straddles(text, held));
    const most = Math.max(0, ...found.map(({ weight }) => weight));
    const lacking = missed.reduce((sum, { weight }) => sum + Math.min(weight, most), 0);
    const rare = countWords(found.filter(isRare).map(({ text }) => text));
    return rare >= (missed.length > 0 ? words : wordsIfAll) && weightOf(found) >= coverage * (weightOf(found) + lacking);
  };
  const names = [work.title, ...work.todos, /^.*/.exec(work.plan?.text ?? "")[0]].map(subjectOf);
  const isNamed = names.some((name) => reaches(name, NAMED));
  const isMeant = isNamed || reaches([...matched], CONCERNED);
  return { work, score, isMeant, isNear: isMeant || reaches([...matched], NEAR) };
}
function findRelated(index, chains, subject, isOffered) {
  const sought = weigh(index, { words: "", terms: subject.slice(0, MAX_TERMS) });
  const terms = sought.terms.filter(({ parts }) => parts > 0);
  const found = terms.length > 0 ? candidates(index, terms, { commands: false }, CANDIDATES) : [];
  const fits = rank(index, found, { ...sought, terms }, Date.now()).flatMap((ranked) => {
    const work = isOffered(ranked.document.id) ? chains.workOf(ranked.document) : void 0;
    return work ? fitOf(work, ranked, sought.terms, index.partCount) : [];
  });
  const real = fits.filter(({ work }) => !isAside(work));
  const [best, ...others] = real[0]?.isMeant ? real : fits;
  const isRival = ({ work, score }) => work.sessions.at(-1).id !== best.work.sessions.at(-1).id && MIN_LEAD * score > best.score;
  return {
    clear: best?.isMeant && !others.some(isRival) ? best.work.sessions[0] : void 0,
    near: fits.filter(({ isNear }) => isNear).map(({ work }) => work.id)
  };
}

// src/pointer/by-prompt.ts
var LATEST_LOGS = 24;
var SESSION_ID = /(?<![\w-])(?:session-)?[0-9a-f]{8}[0-9a-f-]{0,28}(?!\w)/gi;
async function indexLatest(catalogue, history, signal) {
  const behind = history.latestAtHand(LATEST_LOGS).filter((entry) => !isIndexed(entry) && isSmall(entry.log));
  const logs = behind.flatMap(({ log }) => log.revision === null ? [] : log);
  for await (const _ of new Backfill(catalogue, { batchBytes: SMALL_BATCH_BYTES }).index(logs)) signal.throwIfAborted();
}
async function withTicket(catalogue, history, tickets) {
  const cwds = history.workspaces.map(({ cwd }) => cwd);
  for (const wanted of tickets) {
    const has = (some) => some.some((ticket) => isSameTicket(ticket, wanted));
    const found = [];
    for (const id of catalogue.store.read((sql) => sessionsWithTicket(sql, cwds, numberOf(wanted))) ?? []) {
      const entry = history.withId(id);
      const digest = entry && history.isOffered(entry) ? await history.digestOf(entry) : void 0;
      if (digest && has(digest.tickets)) found.push(digest);
    }
    const real = found.filter((digest) => !isAside(workOf([digest])));
    const about = real.filter(({ tickets: own }) => has(own.slice(0, 2)));
    if (found.length > 0) return [.../* @__PURE__ */ new Set([...about, ...real, ...found])];
  }
  return [];
}
async function findByPrompt(catalogue, history, prompt, optional) {
  const [byId] = (prompt.slice(0, OPENING_CHARS).match(SESSION_ID) ?? []).map((typed) => history.entries.filter(({ log }) => idMatches(log.id, typed))).find((found) => found.length === 1) ?? [];
  if (byId) return { named: { id: byId.log.id, by: "id" }, near: [] };
  const [tickets, subject] = [ticketsIn(prompt), subjectOf(prompt.slice(0, OPENING_CHARS))];
  if (subject.length === 0 || !hasFts5()) return { near: [] };
  await optional("recent sessions", (signal) => indexLatest(catalogue, history, signal));
  const [ticketed, ...alsoTicketed] = await withTicket(catalogue, history, tickets);
  const isOffered = (id) => [history.withId(id)].some((entry) => entry && history.isOffered(entry));
  const cwds = history.workspaces.map(({ cwd }) => cwd);
  const read2 = await indexReaderOf(catalogue, cwds, "session");
  const findings = read2((index) => {
    const chains = new StoredChains(index);
    const related = findRelated(index, chains, subject, isOffered);
    const named2 = ticketed ?? (tickets.length === 0 ? related.clear : void 0);
    const id = named2 && (chains.lastSuccessor(named2, isOffered) ?? named2).id;
    return {
      named: id ? { id, by: ticketed ? "ticket" : "subject" } : void 0,
      near: [...alsoTicketed.map((each) => each.id), ...related.near]
    };
  });
  return findings ?? { near: [] };
}

// src/pointer/history.ts
var CLOCK_SKEW_MS = 5 * MINUTE;
var UNDATED_READS = 4;
var JOB_RUNS = 3;
var byActivity = (a, b) => b.activity - a.activity || a.createdAt - b.createdAt;
function unreadAmong(entries) {
  const lastKnown = ({ row, log }) => row?.promptAt ?? log.createdAt ?? 0;
  const undated = entries.filter(({ log }) => log.modifiedAt === void 0).sort((a, b) => lastKnown(b) - lastKnown(a));
  const likeliest = undated.slice(0, UNDATED_READS);
  const boundOf = (entry) => entry.log.modifiedAt ?? (likeliest.includes(entry) ? Number.MAX_VALUE : lastKnown(entry));
  return entries.flatMap((entry) => isCurrent(entry) ? [] : { entry, activity: boundOf(entry), createdAt: 0 }).sort(byActivity);
}
var History = class _History {
  workspaces;
  /** Every session in them but the asker, the archived too. */
  entries;
  hidden;
  #lookup;
  /** Each is sorted latest first. */
  #known;
  #unread;
  /** Shared with the histories that are narrowed from this one. */
  #digests;
  static async of(lookup, workspaces) {
    return new _History(lookup, workspaces, await lookup.catalogue.scan(workspaces, lookup.signal), /* @__PURE__ */ new Map());
  }
  constructor(lookup, workspaces, { entries, hidden }, digests) {
    const directories = new Set(workspaces.map(({ cwd }) => lookup.catalogue.source.directories().directoryOf(cwd)));
    const cwds = new Set(workspaces.map(({ cwd }) => cwd));
    this.#lookup = lookup;
    this.#digests = digests;
    this.workspaces = workspaces;
    this.hidden = hidden.filter(({ directory }) => directories.has(directory));
    this.entries = entries.filter(
      ({ log, directory, row }) => log.id !== lookup.self && (row ? cwds.has(row.cwd) : directories.has(directory))
    );
    this.#unread = unreadAmong(this.entries);
    this.#known = this.entries.filter((entry) => isCurrent(entry) && entry.row.promptAt !== null).map((entry) => this.#candidate(entry, { promptAt: entry.row.promptAt, createdAt: entry.row.createdAt })).sort(byActivity);
  }
  narrowedTo(workspaces) {
    return new _History(this.#lookup, workspaces, { entries: [...this.entries], hidden: this.hidden }, this.#digests);
  }
  /** An archived session is never chosen or listed, though a chain can lead back through it. */
  isOffered = ({ log }) => !this.#lookup.archived.has(log.id);
  /** The sessions that `wanted` accepts, by their last prompt. A log's mtime bounds that, so most are never read. */
  async *latestFirst(wanted = this.isOffered, signal) {
    const counts = ({ entry }) => wanted(entry);
    const [known, unread] = [this.#known.filter(counts), this.#unread.filter(counts)];
    for (; ; ) {
      while (unread[0] && unread[0].activity + MTIME_GRAIN_MS >= (known[0]?.activity ?? -Infinity)) {
        const { entry } = unread.shift();
        const digest2 = await this.digestOf(entry, signal);
        if (digest2) known.push(this.#candidate(entry, digest2));
        known.sort(byActivity);
      }
      const next = known.shift();
      if (!next) return;
      const digest = await this.digestOf(next.entry, signal);
      if (digest) yield digest;
    }
  }
  /** The latest that are quick to read: stored, open here, small, or read already. They are dated with no log read. */
  latestAtHand(count) {
    const isAtHand = (entry) => isCurrent(entry) || entry.log.modifiedAt === Infinity || isSmall(entry.log) || this.#digests.has(entry);
    const entries = [...this.#known, ...this.#unread].sort(byActivity).map(({ entry }) => entry);
    return entries.filter(isAtHand).slice(0, count);
  }
  async digestOf(entry, signal = this.#lookup.signal) {
    if (!this.#digests.has(entry)) this.#digests.set(entry, await this.#lookup.digests.of(entry, signal));
    const digest = this.#digests.get(entry);
    const workspace = digest && await this.#lookup.catalogue.workspaces.get(digest.cwd);
    return this.workspaces.some(({ real }) => real === workspace?.real) ? digest : void 0;
  }
  withId(id) {
    return this.entries.find(({ log }) => log.id === id);
  }
  /** Whether it is one run of a job that repeats, such as a nightly report. */
  isJob({ job }) {
    const runs = job ? this.entries.filter((entry) => (this.#digests.get(entry) ?? entry.row)?.job === job) : [];
    return runs.length >= JOB_RUNS;
  }
  #candidate(entry, { promptAt, createdAt }) {
    return { entry, createdAt, activity: promptAt > this.#lookup.now + CLOCK_SKEW_MS ? -promptAt : promptAt };
  }
};

// src/pointer/scopes.ts
async function nearestKnown(lookup, scope) {
  const within = (each) => lookup.catalogue.workspaces.inScope(lookup.here, each);
  const nameable = await History.of(lookup, await within(scope === "workspace" ? scope : "repository"));
  const found = async (reach, nearest) => ({
    scope: reach,
    nearest,
    latest: (await nearest.latestFirst().next()).value,
    nameable: reach === "global" ? nearest : nameable
  });
  const own = await found(
    "workspace",
    scope === "workspace" ? nameable : nameable.narrowedTo(await within("workspace"))
  );
  if (own.latest || scope === "workspace") return own;
  const shared = await found("repository", nameable);
  return shared.latest || scope === "repository" ? shared : found(scope, await History.of(lookup, await within(scope)));
}
async function historiesOf(lookup, scope, optional) {
  const { catalogue, signal } = lookup;
  const hasNew = (await unknownDirectories(catalogue, signal)).some(({ tried }) => !tried);
  const known = hasNew ? void 0 : await nearestKnown(lookup, scope);
  if (known?.latest) return known;
  await optional("other workspaces", (until) => discoverWorkspaces(catalogue, until));
  return nearestKnown(lookup, scope);
}

// src/pointer/choose.ts
var RECENT_SESSIONS = 10;
async function pastAsides(history, wholeWork, wanted, accepts, signal) {
  let [aside, job] = [];
  for await (const digest of history.latestFirst((entry) => history.isOffered(entry) && wanted(entry), signal)) {
    if (aside && digest.activeAt < aside.promptAt - DAY) break;
    if (!accepts(digest)) continue;
    const work2 = history.isJob(digest) ? void 0 : await wholeWork(digest);
    if (!work2) job ??= workOf([digest]);
    else if (isAside(work2)) aside ??= work2;
    else return { work: work2, isReal: true };
  }
  const work = aside ?? job;
  return work && { work, isReal: false };
}
function latestOnBranch(history, wholeWork, reflog, signal) {
  const times = timesOnBranch(reflog);
  const mayBeOn = ({ log, row }) => times.some(({ since: since2, until }) => (log.modifiedAt ?? Infinity) >= since2 && (row?.promptAt ?? 0) < until);
  const isOn = ({ movedTo, activeAt }) => !movedTo && entryAt(reflog, activeAt)?.branch === reflog.branch;
  return pastAsides(history, wholeWork, mayBeOn, isOn, signal);
}
async function digestsOf(history, entries, optional) {
  const digests = [];
  await optional("recent sessions", async (signal) => {
    for (const entry of entries) digests.push(entry && await history.digestOf(entry, signal));
  });
  return digests.filter((digest) => digest !== void 0);
}
async function choose(request, optional, { reflog, signature }) {
  const { catalogue, settings, use, prompt } = request;
  const histories = await historiesOf(request, settings.scope, optional);
  const { nearest, nameable, latest, scope } = histories;
  const find = sessionFinder(request, nameable.entries);
  const wholeWork = async (digest) => workOf(
    await readChainOf(digest, async (id) => onlyOne(await optional("earlier sessions", (until) => find(id, until))))
  );
  const asks = settings.related && use === void 0;
  const found = asks ? await catalogue.faults.guard("related session", () => findByPrompt(catalogue, nameable, prompt, optional)) : void 0;
  const recent = await digestsOf(nearest, nearest.latestAtHand(RECENT_SESSIONS), optional);
  const near = await digestsOf(nameable, found?.near.slice(0, 3).map((id) => nameable.withId(id)) ?? [], optional);
  const choice = (work, rule) => ({ ...histories, work, rule, recent, near });
  const wanted = use ?? found?.named?.id;
  const named2 = wanted === void 0 ? void 0 : (await find(wanted))[0];
  if (named2) return choice(await wholeWork(named2), use ? "picked" : found.named.by);
  if (use !== void 0) return void 0;
  const last = await pastAsides(
    nearest,
    wholeWork,
    () => true,
    () => true
  );
  const isLastWord = signature?.writer && !(last?.isReal && last.work.promptAt > signature.at);
  const entry = isLastWord ? nearest.entries.find(({ log }) => shortId(log.id) === signature.writer) : void 0;
  const writer = entry && await nearest.digestOf(entry);
  if (writer && !last?.work.sessions.some(({ id }) => id === writer.id))
    return choice(await wholeWork(writer), "handoff");
  const isOnBranch = !writer && reflog?.branch !== void 0 && !reflog.onDefaultBranch && scope === "workspace";
  const onBranch = isOnBranch ? await optional("branch", (until) => latestOnBranch(nearest, wholeWork, reflog, until)) : void 0;
  if (onBranch?.isReal) return choice(onBranch.work, "branch");
  return last && choice(last.work, last.work.id === latest?.id ? scope : "pastAsides");
}

// src/pointer/gather.ts
import { isAbsolute as isAbsolute2, join as join6 } from "node:path";

// src/git/commits.ts
import { createHash as createHash2 } from "node:crypto";
import { join as join4 } from "node:path";
var PLAIN_COMMIT = "commit: ";
var RAW_CHANGE = /^:.* ([0-9a-f]{40,64}) [A-Z]+\t/;
var isShallow = ({ commonDir }) => exists(join4(commonDir, "shallow"));
async function commitsSince(reflog, time, signal) {
  const { entries, checkout } = reflog;
  const then = entryAt(reflog, time);
  const later = then?.commit === entries.at(-1)?.commit ? [] : entries.slice(entries.indexOf(then) + 1);
  if (then && later.every(({ message }) => message.startsWith(PLAIN_COMMIT))) {
    const subjects2 = later.map(({ message }) => message.slice(PLAIN_COMMIT.length)).reverse();
    return { commits: later.length, dropped: 0, subjects: subjects2 };
  }
  const range = then ? [`${then.commit}...HEAD`] : [`--max-age=${Math.ceil(time / 1e3)}`, "HEAD"];
  const log = await gitLog(checkout.top, ["--left-right", "--format=%m%x00%p%x00%at %ae%x00%s", ...range, "--"], signal);
  if (log === void 0) return void 0;
  const listed2 = Array.from(log.matchAll(/([<>])\0(.*)\0(.*\0([^\n]*))/g), ([, side, parents, identity, subject]) => ({
    isOld: side === "<",
    parents,
    // A rebase keeps a commit's author, date and subject, even where a conflict changes its patch.
    identity,
    subject
  }));
  if (listed2.some(({ parents }) => !parents) && await isShallow(checkout)) return void 0;
  const onlyIn = (side, other) => {
    const identities = new Set(other.map(({ identity }) => identity));
    return side.filter(({ identity }) => !identities.has(identity));
  };
  const [before, now] = [listed2.filter(({ isOld }) => isOld), listed2.filter(({ isOld }) => !isOld)];
  const added = onlyIn(now, before);
  const subjects = added.filter(({ parents }) => !parents.includes(" ")).map(({ subject }) => subject);
  return { commits: added.length, dropped: onlyIn(before, now).length, subjects };
}
function blobIds(data) {
  const spellings = [data, Buffer.from(data.toString("latin1").replaceAll("\r\n", "\n"), "latin1")];
  return spellings.flatMap(
    (each) => ["sha1", "sha256"].map((hash) => createHash2(hash).update(`blob ${each.length}\0`).update(each).digest("hex"))
  );
}
async function commitDates(folder, paths, read2, signal) {
  const checkout = await checkoutAt(folder);
  if (!checkout) return /* @__PURE__ */ new Map();
  const tree = await git(folder, ["ls-tree", "-z", "HEAD", "--", ...paths], signal);
  if (tree === void 0) {
    const hasNoCommit = await git(folder, ["rev-parse", "--revs-only", "HEAD"], signal) === "";
    return hasNoCommit ? /* @__PURE__ */ new Map() : void 0;
  }
  const unmodified = /* @__PURE__ */ new Map();
  for (const [, blob, path] of tree.matchAll(/ blob (\w+)\t([^\0]+)/g)) {
    if (blobIds(await read2(path)).includes(blob)) unmodified.set(path, blob);
  }
  if (unmodified.size === 0) return /* @__PURE__ */ new Map();
  const limit = unmodified.size === 1 ? "-1" : "-500";
  const flags = ["--no-renames", "--no-abbrev", "--raw", "--root", "-c", "--format=%ct %p", limit];
  const log = await gitLog(folder, [...flags, "HEAD", "--", ...unmodified.keys()], signal);
  if (!log) return void 0;
  const shallow = await isShallow(checkout);
  const dates = /* @__PURE__ */ new Map();
  let time;
  for (const line of log.split("\n")) {
    const [, seconds, parents] = /^(\d+) (.*)/.exec(line) ?? [];
    const blob = RAW_CHANGE.exec(line)?.[1];
    if (seconds) time = shallow && !parents ? void 0 : Number(seconds) * 1e3;
    else if (!dates.has(blob)) dates.set(blob, time);
  }
  const dated = Array.from(unmodified, ([path, blob]) => [path, dates.get(blob) ?? time]);
  return dated.every((pair) => pair[1] !== void 0) ? new Map(dated) : void 0;
}

// src/messages/git.ts
var GIT_TEXT = {
  branches: (was, is) => phrase(` It was on branch ${was}; you are on ${is}.`, `当时在 ${was} 分支，现在是 ${is}。`),
  commits: (count) => phrase(` ${plural(count, "commit")} since.`, `此后有 ${count} 次提交。`),
  dropped: (count) => phrase(` HEAD no longer has ${plural(count, "earlier commit")}.`, `当时的 ${count} 次提交已不在 HEAD 中。`),
  subjects: (subjects) => phrase(`Latest commits since: ${subjects.join("; ")}`, `此后的最新提交：${subjects.join("；")}`)
};

// src/pointer/changes.ts
var BRANCH_BYTES = 60;
var COMMITS_LINE_BYTES = 200;
var MAX_SUBJECTS = 3;
async function gitChanges(reflog, { activeAt }, commits) {
  const [was, is] = [entryAt(reflog, activeAt)?.branch, reflog.branch];
  return was && is && was !== is ? { branches: { was, is } } : { ...await commits() };
}
function changesText({ branches, commits, dropped } = {}, language) {
  const branch = (name) => quoteName(clip(name, BRANCH_BYTES));
  if (branches) return GIT_TEXT.branches(branch(branches.was), branch(branches.is))[language];
  return (commits ? GIT_TEXT.commits(commits)[language] : "") + (dropped ? GIT_TEXT.dropped(dropped)[language] : "");
}
function commitsLine({ subjects = [] } = {}, language) {
  const latest = subjects.slice(0, MAX_SUBJECTS).map((subject) => label(subject)).filter(Boolean);
  if (latest.length === 0) return "";
  const line = (texts) => `> ${GIT_TEXT.subjects(texts)[language]}`;
  const claims = latest.map((subject) => ({ need: bytes(subject), weight: 1 }));
  const sizes = share(claims, COMMITS_LINE_BYTES - bytes(line(latest.map(() => ""))));
  return line(latest.map((subject, index) => clipWords(subject, sizes[index])));
}

// src/pointer/handoff.ts
import { isAbsolute, join as join5, resolve } from "node:path";
var GRACE_MS = 5 * MINUTE;
var SAME_MOMENT_MS = 3e3;
var NAMED_AS_HANDOFF = /(?:hand[-_ ]?o(?:ff|ver)|交接).*\.(?:md|markdown|txt)$/i;
var BEST_FIRST = ["fresh", "stale", "unsure"];
var editsOf = ({ entries, cwd, movedTo = cwd }) => entries.filter(hasRole("file")).map(({ text, at }) => ({ path: resolve(movedTo, text), name: relativeTo(movedTo, text), at })).reverse();
function wentOnAfter({ activeAt, turns, entries, ending, failure }, time, now) {
  const isLater = ({ at }) => Math.min(at, now) > time;
  return Math.min(activeAt, now) > time + (ending === "completed" ? GRACE_MS : SAME_MOMENT_MS) || turns.some((turn) => isLater(turn.prompt) && (isRequest(turn) || turn.calls.length > 0)) || entries.filter(hasRole("file")).some(isLater) || failure !== void 0 && isLater(failure);
}
function ownHandoffPath({ sessions, turns }) {
  const lastEditingAt = turns.findLast(({ edit }) => edit)?.prompt.at ?? Infinity;
  return sessions.flatMap(editsOf).find(({ name, at }) => at >= lastEditingAt && NAMED_AS_HANDOFF.test(name))?.path;
}
function writtenAt(session, root, { path, stats, signature }) {
  const whole = comparable(resolve(root, path));
  const times = [
    editsOf(session).find((edit) => comparable(edit.path) === whole)?.at,
    signature?.writer === shortId(session.id) ? signature.at : void 0
  ];
  return times.find((at) => at !== void 0 && Math.abs(stats.mtimeMs - at) <= SAME_MOMENT_MS);
}
function judge(file, root, commits, evidence) {
  const { work, isLatest, sessionIds, now } = evidence;
  const { path, stats, signature, ids } = file;
  for (const session of work.sessions) {
    const time2 = writtenAt(session, root, file);
    if (time2 === void 0) continue;
    const knownUntil = session.id === work.id ? time2 : Math.min(time2, session.activeAt);
    return { path, time: time2, standing: wentOnAfter(work, knownUntil, now) ? "stale" : "fresh" };
  }
  const committed = commits?.get(path) ?? Infinity;
  const time = stats.mtimeMs > committed + SAME_MOMENT_MS ? committed : stats.mtimeMs;
  const isAnothers = (id) => work.sessions.every((session) => shortId(session.id) !== id);
  const named2 = signature?.writer ? [signature.writer] : ids.filter((id) => sessionIds.has(id));
  const isOfItsTime = commits && time >= work.sessions.at(-1).createdAt && time <= now + GRACE_MS;
  if (named2.some(isAnothers) || !isLatest || !isOfItsTime) return { path, time, standing: "unsure" };
  return { path, time, standing: wentOnAfter(work, time, now) ? "stale" : "fresh" };
}
async function chooseHandoff(root, lists, evidence, optional, problems) {
  const { work, now, maxAgeDays } = evidence;
  const isDatedByLog = (file) => work.sessions.some((each) => writtenAt(each, root, file));
  const undated = lists.flat().filter((file) => !isAbsolute(file.path) && !isDatedByLog(file));
  const sizes = new Map(undated.map(({ path, stats }) => [path, Math.min(stats.size, 4 * MIB)]));
  const read2 = (path) => readStart(join5(root, path), sizes.get(path) ?? 0);
  const commits = sizes.size > 0 ? await optional("git", (signal) => commitDates(root, [...sizes.keys()], read2, signal)) : /* @__PURE__ */ new Map();
  const isRecent = ({ path, time }) => {
    const isTooOld = Math.min(work.activeAt, now) - time > Math.max(GRACE_MS, maxAgeDays * DAY);
    if (isTooOld) problems.push(HANDOFF_TEXT.tooOld(path, maxAgeDays));
    return !isTooOld;
  };
  const handoffs = lists.flatMap(
    (files) => files.map((file) => judge(file, root, commits, evidence)).filter(isRecent).sort((a, b) => b.time - a.time)
  );
  return BEST_FIRST.flatMap((wanted) => handoffs.filter(({ standing }) => standing === wanted))[0];
}

// src/pointer/others.ts
var MAX_OTHERS = 2;
var RECENT_MS = 14 * DAY;
function othersOf({ work, nameable: history, latest, recent, near }) {
  const known = new Map([...recent, ...near, ...work.sessions].map((digest) => [shortId(digest.id), digest]));
  const works = (digests) => digests.map((digest) => workOf(chainOf(digest, (id) => known.get(id))));
  const isListed = ({ id }) => [history.withId(id)].some((entry) => entry && !entry.unconfirmed && history.isOffered(entry));
  const lately = works(recent.filter((each) => isListed(each) && each.activeAt > (latest?.promptAt ?? 0) - RECENT_MS));
  const later = works(latest && latest.promptAt >= work.promptAt ? [latest] : []);
  const ranked = [
    ...later,
    ...works(near.filter(isListed)),
    ...lately.filter((each) => !isAside(each) && !history.isJob(each)),
    ...lately
  ];
  const named2 = [work];
  for (const each of ranked) {
    const isSame = (other) => other.sessions.at(-1).id === each.sessions.at(-1).id || other.sessions.some(({ id }) => id === each.id) || each.job !== void 0 && other.job === each.job;
    if (!named2.some(isSame)) named2.push(each);
  }
  return { works: named2.slice(1, 1 + MAX_OTHERS), passedOver: later.includes(named2[1]) };
}

// src/pointer/running.ts
var SILENCE_MS = 6 * HOUR;
var UNEXPLAINED_SILENCE_MS = 15 * MINUTE;
function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}
function runningOf({ catalogue, isInTurn, now }, work) {
  const { id, ending, activeAt } = work;
  if (ending !== "open") return "no";
  const pid = catalogue.store.read((sql) => storedJson(sql, "runners", id));
  const isElsewhere = pid !== void 0 && pid !== process.pid && isAlive(pid);
  if (isWaiting(work) && (isInTurn(id) || isElsewhere || pid === void 0)) return "waiting";
  if (isInTurn(id) || isElsewhere && now - activeAt < SILENCE_MS) return "yes";
  return pid === void 0 && now - activeAt < UNEXPLAINED_SILENCE_MS ? "unknown" : "no";
}

// src/pointer/gather.ts
async function foldersOf(workspaces, { cwd, movedTo }) {
  const moved = movedTo && await exists(movedTo) ? await workspaces.resolve(movedTo) : void 0;
  return [moved, await workspaces.get(cwd)].filter((folder) => folder !== void 0);
}
async function evidenceOf({ now, settings }, { work, nameable }, home) {
  const history = nameable.narrowedTo(nameable.workspaces.filter(({ real }) => real === home.real));
  const mayBeLater = ({ log }) => log.id !== work.id && (log.modifiedAt ?? Infinity) > work.promptAt;
  const other = (await history.latestFirst(mayBeLater).next()).value;
  const isOtherLater = other && other.promptAt !== work.promptAt && other.activeAt > work.promptAt;
  const isLatest = !isOtherLater && !history.hidden.some(mayBeLater);
  const sessionIds = new Set([...nameable.entries, ...nameable.hidden].map(({ log }) => shortId(log.id)));
  return { work, now, sessionIds, isLatest, maxAgeDays: settings.handoffMaxAgeDays };
}
async function handoffIn(request, optional, choice, folders, filesHere, problems) {
  const { here, settings, catalogue } = request;
  const { isExcluded } = catalogue.workspaces;
  const ownPath = ownHandoffPath(choice.work);
  for (const { cwd, real } of folders) {
    const isHere = real === here.real;
    const root = isHere && !await exists(cwd) ? here.cwd : cwd;
    const files = isHere ? filesHere : await findHandoffs(cwd, settings.handoffPaths, isExcluded);
    const lists = [ownPath ? await handoffAt(root, ownPath, isExcluded) : [], ...files?.byEntry ?? []];
    problems.push(...files?.problems ?? []);
    if (lists.flat().length === 0) continue;
    const evidence = await evidenceOf(request, choice, folders.at(-1));
    const handoff = await chooseHandoff(root, lists, evidence, optional, problems);
    if (handoff) return isHere || isAbsolute2(handoff.path) ? handoff : { ...handoff, path: join6(cwd, handoff.path) };
  }
  return void 0;
}
async function gather(request, optional, choice, { reflog, handoffs }) {
  const { catalogue, here, settings, prompt } = request;
  const { work, rule } = choice;
  const folders = await foldersOf(catalogue.workspaces, work);
  const elsewhere = folders[0] && folders[0].real !== here.real ? folders[0].cwd : void 0;
  const problems = [];
  const [handoff, git2] = await Promise.all([
    catalogue.faults.guard("handoff", () => handoffIn(request, optional, choice, folders, handoffs, problems)),
    reflog && !elsewhere ? gitChanges(reflog, work, () => optional("git", (signal) => commitsSince(reflog, work.activeAt, signal))) : void 0
  ]);
  const isNamed = ["picked", "id", "ticket", "subject"].includes(rule);
  const facts = {
    work,
    elsewhere,
    git: git2,
    handoff,
    asked: rule === "picked" || rule === "id" ? rule : void 0,
    isForeign: settings.related && !isNamed && isForeign(prompt, work.sessions),
    running: runningOf(request, work),
    others: othersOf(choice)
  };
  return { facts, problems };
}

// src/work/plan-line.ts
var TITLE_BYTES = 160;
var MIN_STEP_BYTES = 48;
var MAX_PARTS = 60;
var HEADING = /^#{1,3} /;
var NUMBERED = new RegExp("^(?:\\*\\*)?(?:\\p{L}{0,6} ?[\\d一二三四五六七八九十]{1,2}\\p{sc=Han}{0,2} ?[:：]|[（(]?[\\d一二三四五六七八九十]{1,2}[.、)）](?!\\d))", "u");
function stepStart(lines) {
  const outline = lines.filter((line) => HEADING.test(line) || NUMBERED.test(line));
  const lists = outline.filter((line, index) => NUMBERED.test(line) && !NUMBERED.test(outline[index - 1] ?? ""));
  const hasNumberedHeadings = outline.some((line) => HEADING.test(line) && NUMBERED.test(line.replace(HEADING, "")));
  const kinds = [/^### /, ...lists.length < 3 && !hasNumberedHeadings ? [NUMBERED] : [], /^## /];
  return kinds.find((kind) => lines.filter((line) => kind.test(line)).length > 1) ?? /^[-*+] /;
}
function partsOf(body) {
  const blocks = blocksOf(body).filter((block) => block.type !== "code" || block.codeBlockStyle);
  const lines = blocks.flatMap(({ raw }) => raw.split("\n"));
  const start = stepStart(lines);
  const parts = [{ markdown: "", isStep: false }];
  for (const line of lines) {
    if (start.test(line) || HEADING.test(line)) parts.push({ markdown: "", isStep: start.test(line) });
    parts.at(-1).markdown += `${line}
`;
  }
  return parts.slice(0, MAX_PARTS).map(({ markdown, isStep }) => ({ text: plainText(markdown), isStep })).filter(({ text }) => text);
}
function planLine({ text, state }, words, room) {
  const [, written = "", body = ""] = /^(?:# (.*))?([^]*)/.exec(text);
  const title = clipWords(plainText(written), TITLE_BYTES) || "…";
  const parts = partsOf(body);
  const needs = parts.map((part) => ({ need: bytes(part.text), weight: part.isStep ? 50 : 1 }));
  const shares = share(needs, room - bytes(words.plan[state] + title) - 5 * parts.length);
  const pieces = parts.map((part, index) => ({
    text: clipWords(part.text, Math.max(MIN_STEP_BYTES, shares[index])),
    worth: part.isStep ? 0.95 : 0.4
  }));
  return { label: words.plan[state], pieces: [{ text: title, worth: 2, mayBeCut: true }, ...pieces] };
}

// src/work/fact-lines.ts
var ITEM_BYTES = 160;
var PATH_BYTES = 48;
function failureText(command) {
  const [telling = command.failure ?? ""] = errorsOf(command);
  return `${clipWords(oneLine(command.text), ITEM_BYTES)} → ${clipWords(telling, ITEM_BYTES)}`;
}
function todosLine({ todos, todosLag }, words) {
  const items = todos.map((todo) => clipWords(plainText(todo), ITEM_BYTES));
  return listLine(todosLag ? words.laggingTodos : words.todos, items, "; ", 2.5);
}
function factLines(work, words, room) {
  const { goal, plan, question = "", failure, deliverables, turns } = work;
  const objective = clipWords(plainText(goal?.text ?? ""), ITEM_BYTES);
  const isJustAsked = goal?.text === turns.at(-1).prompt.text;
  const isBlocked = goal?.blockedBy !== void 0;
  return [
    textLine(words.goal, isBlocked ? words.blockedGoal(objective, goal.blockedBy) : isJustAsked ? "" : objective, 3),
    ...plan ? [planLine(plan, words, room)] : [],
    todosLine(work, words),
    listLine(words.deliverables, deliverables.map(oneLine), ", ", 2),
    textLine(words.failure, failure ? failureText(failure) : "", 4),
    textLine(words.question, clipWords(oneLine(question), 3 * ITEM_BYTES), 4)
  ];
}
var shortPath = (path) => oneLine(bytes(path) > PATH_BYTES && path.split("/").length > 3 ? `…/${path.split("/").slice(-2).join("/")}` : path);
var filesLine = ({ files }, words) => listLine(words.files, files.map(shortPath), ", ", 0.9);

// src/work/sections.ts
var HEADINGS = [
  ["work", /^(?:current work|当前工作)/],
  ["next", /^(?:(?:optional )?next steps?|下一步)/],
  ["pending", /^(?:pending (?:jobs|tasks)|待办)/],
  ["request", /^(?:primary request|主要请求)/],
  ["context", /^(?:critical context|关键上下文)/]
];
var NOTHING = /^[ \t]{0,8}(?:[-*•][ \t]{0,4})?(?:[(（] ?(?:none|n\/a|无|暂无) ?[)）][ \t.。,，;；:：—–-]*|(?:none|n\/a|无|暂无)[.。]?[ \t]*$)/gim;
function nameOf({ text }) {
  const words = text.replace(/^[^a-z\u4e00-\u9fff]+/i, "").toLowerCase();
  return HEADINGS.find(([, pattern]) => pattern.test(words))?.[0];
}
var plainMarkdown = (summary) => summary.replace(/\r\n?|<\/?compacted-summary>/g, "\n").trim().replace(/^```(?:markdown|md)?\n(#[^]*)\n```$/, "$1").replace(/^#{2,6}(?=[^\s#])/gm, "$& ");
function sectionsOf(summary) {
  const text = plainMarkdown(summary);
  const blocks = blocksOf(text);
  const level = blocks.filter(isHeading).find(nameOf)?.depth;
  const bodies = [[level === void 0 ? "whole" : void 0, ""]];
  for (const block of blocks) {
    const name = isHeading(block) && block.depth <= Math.max(2, level ?? 0) ? nameOf(block) : void 0;
    if (name) bodies.push([name, /[:：]([^]*)/.exec(block.raw)?.[1] ?? ""]);
    else if (isHeading(block) && block.depth === level) bodies.push([void 0, ""]);
    else bodies.at(-1)[1] += block.raw;
  }
  const sections = {};
  for (const [name, body] of bodies) {
    const content = body.replace(NOTHING, "").trim();
    if (name && content) sections[name] = sections[name] ? `${sections[name]}
${content}` : content;
  }
  return sections;
}

// src/work/quotation.ts
var SECTION_WEIGHTS = { work: 5, next: 4, pending: 3, request: 2, context: 2, whole: 1 };
var MIN_SECTION_BYTES = 24;
var CONTEXT_BYTES = 200;
var CONTEXT_WORTH = 0.8;
var WHOLE_SHARE = { first: 0.75, last: 0.6 };
function quoteSections(heading, sections, words, budget) {
  const lines = Object.keys(SECTION_WEIGHTS).flatMap((name) => {
    const text = plainText(sections[name] ?? "");
    return text ? { start: `
> ${words.sections[name]}`, text, need: bytes(text), weight: SECTION_WEIGHTS[name] } : [];
  });
  for (; lines.length > 0; lines.pop()) {
    const shares = share(lines, budget - bytes(heading + lines.map(({ start }) => start).join("")));
    if (lines.every(({ need }, index) => shares[index] >= Math.min(need, MIN_SECTION_BYTES)))
      return heading + lines.map(({ start, text }, index) => start + clipWords(text, shares[index])).join("");
  }
  return "";
}
function quoteWork(work, words, { summaryBytes, tailBytes }, state) {
  const total = summaryBytes + tailBytes;
  const sections = summaryBytes > 0 && work.summary ? sectionsOf(work.summary.text) : {};
  const isSummed = work.summary?.age !== "outrun" && Object.keys(sections).length > 0;
  const summaryIn = (budget) => isSummed ? quoteSections(work.summary.age === "current" ? words.summary : words.passedSummary, sections, words, budget) : "";
  const context = isSummed ? "" : clipWords(plainText(sections.context ?? ""), CONTEXT_BYTES);
  const earlier = summaryBytes > 0 ? [
    ...earlierLines(work, words, WHOLE_SHARE.first * summaryBytes, isSummed),
    textLine(words.sections.context, context, CONTEXT_WORTH)
  ] : [];
  const earlierNeed = sizeOf(words.earlier, earlier) + bytes(summaryIn(total));
  const factShare = work.plan && work.plan.state !== "begun" ? 0.65 : 0.45;
  const factRoom = Math.floor(factShare * total);
  const facts = tailBytes > 0 ? factLines(work, words, factRoom) : [];
  const heading = words.tail(state);
  const last = tailBytes > 0 ? [...lastLines(work, words, WHOLE_SHARE.last * tailBytes), filesLine(work, words)] : [];
  const lastNeed = sizeOf(heading, last);
  const quotedFacts = quoteLines("", facts, Math.max(factRoom, total - earlierNeed - lastNeed));
  const claims = [
    { need: lastNeed, weight: tailBytes || 1 },
    { need: earlierNeed, weight: summaryBytes || 1 }
  ];
  let left = total - bytes(quotedFacts);
  const seen = /* @__PURE__ */ new Set();
  const quotedLast = quoteLines(heading, last, share(claims, left)[0], seen);
  left -= bytes(quotedLast);
  const quotedEarlier = quoteLines(words.earlier, earlier, left, seen);
  return {
    earlier: quotedEarlier,
    summary: summaryIn(left - bytes(quotedEarlier)),
    tail: quotedLast && quotedLast + quotedFacts
  };
}

// src/pointer/journal-lines.ts
var DECISIONS_BYTES = 300;
var DECISION_BYTES = 200;
function journalLines(journal, words, quotes) {
  const { decisions: decisions2 = [], delegations = 0, partial = false } = journal ?? {};
  const count = (n) => `${n}${partial ? "+" : ""}`;
  const lines = [];
  for (const decision of quotes ? decisions2 : []) {
    const line = `> ${clipWords(label(decision), DECISION_BYTES)}`;
    if (bytes([...lines, line].join("\n")) > DECISIONS_BYTES) break;
    lines.push(line);
  }
  const more = decisions2.length - lines.length;
  const counts = [
    more > 0 || partial && decisions2.length > 0 ? words.decisions(count(more), lines.length > 0) : "",
    delegations > 0 ? words.delegations(count(delegations)) : ""
  ].filter(Boolean);
  return [
    ...lines.length > 0 ? [words.standing, ...lines] : [],
    ...counts.length > 0 ? [words.journal(counts)] : []
  ].join("\n");
}

// src/pointer/render.ts
var OTHERS_BYTES = 160;
var [HANDOFF_LINE_BYTES, MIN_TITLE_BYTES] = [180, 20];
var ASKED_FACTOR = 3;
function firstLine(facts, words, title) {
  const { work, asked, running, elsewhere, git: git2, handoff, language, now, zone } = facts;
  const days = Math.floor((now - work.activeAt) / DAY);
  const when = [formatTime(work.promptAt, zone), ...days > 0 ? [words.daysAgo(days)] : []];
  return [
    OPENER[language],
    words.session(words.title(title || words.untitled), when, shortId(work.id)),
    asked === "picked" && words.picked,
    running === "yes" && words.stillRunning,
    running === "waiting" && words.waiting,
    elsewhere && words.folder(JSON.stringify(oneLine(elsewhere))),
    changesText(git2, language),
    handoff && words.handoff[handoff.standing](quoteName(handoff.path), formatTime(handoff.time, zone))
  ].filter(Boolean).join("");
}
function othersClause({ works }, words, maxTitleChars) {
  const line = (titles2) => words.others(works.map(({ id }, index) => words.other(words.title(titles2[index] ?? ""), shortId(id))));
  const titles = works.map(({ title }) => clipChars(oneLine(title) || words.untitled, maxTitleChars));
  const shares = share(
    titles.map((title) => ({ need: bytes(title), weight: 1 })),
    OTHERS_BYTES - bytes(line([]))
  );
  return works.length > 0 ? line(titles.map((title, index) => clipWords(title, shares[index]))) : "";
}
var joined = (...lines) => lines.filter(Boolean).join("\n");
function render(facts, settings) {
  const { work, asked, isForeign: isForeign2, running, git: git2, handoff, journal, others, hasTool, language } = facts;
  const words = WORDING[language];
  const factor = asked ? ASKED_FACTOR : 1;
  const quotesAny = settings.summaryBytes + settings.tailBytes > 0;
  const isCovered = handoff?.standing === "fresh" && running !== "yes";
  const isQuoted = quotesAny && !isCovered && !isForeign2;
  const [summaryBytes, tailBytes] = isQuoted ? [factor * settings.summaryBytes, factor * settings.tailBytes] : [0, 0];
  const decisions2 = journalLines(journal, words, quotesAny);
  const maxBytes = settings.maxBytes ?? maxBytesOf(settings, factor) + bytes(`
${decisions2}`) - Number(!decisions2);
  const titleRoom = Math.max(MIN_TITLE_BYTES, HANDOFF_LINE_BYTES - bytes(firstLine(facts, words, ".")) + 1);
  const title = clipWords(clipChars(oneLine(work.title), settings.maxTitleChars), isCovered ? titleRoom : Infinity);
  const over = bytes(firstLine(facts, words, title)) - maxBytes;
  const head = firstLine(facts, words, over > 0 ? clipWords(title, bytes(title) - over) : title);
  if (bytes(head) > maxBytes) return void 0;
  const clauses = [
    decisions2,
    isQuoted ? hasTool ? words.byTool(shortId(work.id)) : words.byMention : "",
    others && (others.passedOver || !isCovered || isForeign2) ? othersClause(others, words, settings.maxTitleChars) : "",
    isQuoted ? commitsLine(git2, language) : ""
  ];
  const state = running === "no" ? words.endings[work.ending] : words.running[running];
  const whole = quoteWork(work, words, { summaryBytes, tailBytes }, state);
  const shortened = (room2) => {
    const tail2 = Math.max(0, Math.min(tailBytes, bytes(whole.tail), room2));
    return quoteWork(
      work,
      words,
      { summaryBytes: Math.max(0, Math.min(summaryBytes, room2 - tail2)), tailBytes: tail2 },
      state
    );
  };
  const textOf2 = ({ earlier, summary, tail: tail2 }) => joined(earlier, summary, tail2);
  const room = () => maxBytes - bytes(joined(head, ...clauses)) - (isQuoted ? 3 : 0);
  const least = Math.min(bytes(textOf2(whole)), tailBytes + summaryBytes / 2);
  while (clauses.length > 0 && room() < least) clauses.pop();
  const quotation = bytes(textOf2(whole)) <= room() ? whole : shortened(room());
  const [rules = "", history = "", otherWork = "", commits = ""] = clauses;
  const quoted = textOf2(quotation);
  const tier = isCovered ? "handoff" : isForeign2 ? "foreign" : quotation.summary ? "summary" : quoted ? "tail" : "none";
  return { text: joined(head, commits, quoted, rules, quoted && history, otherWork), tier };
}

// src/pointer/request.ts
var OPTIONAL_SHARE = 0.7;
function optionalWithin(timeoutMs, { catalogue, now, signal }) {
  return (subject, work) => {
    const left = now + OPTIONAL_SHARE * timeoutMs - Date.now();
    return atMost(Math.max(1, left / 2), signal, work).catch((error) => {
      signal.throwIfAborted();
      return void catalogue.faults.note(subject, error);
    });
  };
}

// src/pointer/pointer.ts
var MAX_PROBLEMS = 8;
async function makePointer(request) {
  const { catalogue, here, settings, use, hasTool, language, now, zone } = request;
  const { faults, workspaces } = catalogue;
  const optional = optionalWithin(settings.timeoutMs, request);
  const [reflog, handoffs] = await Promise.all([
    here.repository === null ? void 0 : optional("git", (signal) => reflogAt(here.real, signal)),
    faults.guard("handoff", () => findHandoffs(here.cwd, settings.handoffPaths, workspaces.isExcluded))
  ]);
  const signature = handoffs?.byEntry.flat().find((file) => file.signature)?.signature;
  const choice = await choose(request, optional, { reflog, signature });
  if (!choice) return { why: [use ? WHY.pickGone : WHY.noSession] };
  const { facts, problems } = await gather(request, optional, choice, { reflog, handoffs });
  const journal = await faults.guard(
    "journal",
    async () => journalFacts(await journalRoots(workspaces, here, settings.scope))
  );
  const rendered = render({ ...facts, journal, hasTool, language, now, zone }, settings);
  if (!rendered) return { why: [WHY.overMaxBytes(maxBytesOf(settings))] };
  const { work, rule } = choice;
  const earlier = work.sessions.slice(1).map(({ id }) => shortId(id));
  return {
    pointer: { text: rendered.text, work, elsewhere: facts.elsewhere, isRunning: facts.running !== "no" },
    why: [
      WHY.session(shortId(work.id), WHY.rules[rule]),
      ...earlier.length > 0 ? [WHY.chain(earlier[0], earlier.length)] : [],
      ...facts.handoff ? [WHY.handoff[facts.handoff.standing]] : [],
      ...rendered.tier === "handoff" ? [] : [WHY.tiers[rendered.tier]],
      ...isPartial(work) ? [WHY.partial] : [],
      ...problems.slice(0, MAX_PROBLEMS).map((problem) => WHY.handoffProblem(problem))
    ]
  };
}

// src/notes/journal/append.ts
import { open, truncate, writeFile } from "node:fs/promises";
import { basename as basename2 } from "node:path";

// src/notes/journal/owners.ts
var same = (a, b) => show(a).normalize("NFKC").trim().toLowerCase() === show(b).normalize("NFKC").trim().toLowerCase();
async function readOwners(root) {
  const name = (await namesIn(await inside(root, JOURNAL))).findLast((each) => /^owners\.ya?ml$/i.test(each));
  const data = name && await readWhole(await inside(root, `${JOURNAL}/${name}`), MIB);
  if (!data) return [];
  try {
    const loaded = loadYaml(
      textOf(data, name).replace(/\u00a0|\u3000/g, " ").replace(/：/g, ": ")
    ) || {};
    if (!isEntry(loaded)) throw new Refusal(JOURNAL_TEXT.ownersShape);
    return Object.entries(loaded).map(([domain, value]) => {
      const owners = [value].flat();
      if (owners.every((owner) => typeof owner === "string" && owner.trim())) return [domain, owners];
      throw new Refusal(JOURNAL_TEXT.ownerMissing(domain));
    });
  } catch (error) {
    throw new Refusal(JOURNAL_TEXT.ownersUnreadable(`${JOURNAL}/${name}`, causeOf(error)));
  }
}
async function assertOwner(root, owner, domains) {
  for (const [domain, listed2] of await readOwners(root)) {
    const owners = listed2.flatMap((each) => each.split(/[,，、]/));
    if (!domains.some((each) => same(each, domain)) || [...listed2, ...owners].some((each) => same(each, owner)))
      continue;
    throw new Refusal(JOURNAL_TEXT.notOwner(show(owner), domain, listed2));
  }
}

// src/notes/journal/admit.ts
async function entriesNaming(root, stream, id) {
  const reader = await StreamReader.open(root, stream);
  const entries = [];
  for (const line of reader.lines("oldest")) {
    const entry = line.toLowerCase().includes(id) ? reader.parse(line) : void 0;
    if (entry) entries.push(entry);
    await yieldIfDue();
  }
  return entries;
}
function named(stream, field, typed, byRef) {
  const found = [...byRef].filter(([ref]) => ref === typed || ref.startsWith(`${typed}@`));
  if (found.length === 1) return found[0];
  if (found.length === 0) throw new Refusal(JOURNAL_TEXT.unknownId(field, typed, stream));
  const list2 = found.map(
    ([id, entry]) => `
  ${clip(oneLine(redact(describe(stream, { ...entry, id }), "keep")), 200)}`
  );
  throw new Refusal(JOURNAL_TEXT.ambiguousId(field, typed, list2.join("")));
}
var bareId = (typed) => typed.split("@")[0];
async function asUpdate(root, given) {
  const typed = idOf(given);
  const delegations = delegationsAmong(await entriesNaming(root, "handoffs", bareId(typed)));
  const [ref, latest] = named("handoffs", "id", typed, delegations);
  const { status: _status, result: _result, result_ko: _alias, duration_s: _duration, ...lasting } = latest;
  const entry = { ...lasting, ...given, id: lasting.id };
  return delegationRef(entry) === ref ? entry : { ...entry, thread: ref.slice(ref.lastIndexOf("@") + 1) };
}
async function asDecision(root, entry) {
  const field = isWithdrawal("decisions", entry) ? "withdraws" : "supersedes";
  const ended = [];
  for (const typed of new Set(idsOf(entry[field]))) {
    const states = [...decisionStates((await entriesNaming(root, "decisions", bareId(typed))).reverse())].reverse();
    const [, old] = named("decisions", field, typed, new Map(states.map((state2) => [state2.ref(), state2.entry])));
    const state = states.find((each) => each.entry === old);
    if (field === "withdraws" && state.supersededBy !== void 0)
      throw new Refusal(JOURNAL_TEXT.notStanding(typed, supersededBy(oneLine(state.supersededBy))));
    ended.push(state);
  }
  await assertOwner(root, entry.owner, [entry.domain, ...ended.map((state) => state.entry.domain)]);
  return { entry, ended };
}
async function admit(root, stream, given) {
  const ours = stream === "handoffs" ? withOurNames({ ...given }) : given;
  const entry = stream === "handoffs" && typeof ours.id === "string" ? await asUpdate(root, ours) : ours;
  assertValid(stream, entry);
  return stream === "decisions" ? asDecision(root, entry) : { entry, ended: [] };
}

// src/notes/journal/append.ts
var MAX_LINE_BYTES = 64 * 1024;
var ROTATE_BYTES = 1e8;
var MAX_DEPTH = 64;
function assertFits(size) {
  if (size > MAX_LINE_BYTES) throw new Refusal(JOURNAL_TEXT.tooLarge);
}
function assertStorable(value, field, depth = 0) {
  if (depth > MAX_DEPTH) throw new Refusal(JOURNAL_TEXT.tooDeep(field, MAX_DEPTH));
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER)
    throw new Refusal(JOURNAL_TEXT.unsafeNumber(field));
  if (typeof value === "object" && value !== null)
    for (const item of Object.values(value)) assertStorable(item, field, depth + 1);
}
async function lastNumber(reader, prefix, notePath) {
  const [noted, revision] = (await readWhole(notePath, MIB))?.toString().split(" ") ?? [];
  let last = /^\d{1,15}$/.test(noted ?? "") ? Number(noted) : 0;
  if (last > 0 && reader.files.length > 0 && revision === revisionOf(reader.files.at(-1).stats)) return last;
  const numbered = new RegExp(String.raw`"id"\s*:\s*"${prefix}(\d{1,15})"`, "i");
  for (const line of reader.lines("newest")) {
    last = Math.max(last, Number(numbered.exec(line)?.[1] ?? 0));
    await yieldIfDue();
  }
  return last;
}
async function rotate(root, reader, path, now) {
  const stem = `${reader.stream}.jsonl.${new Date(now).toISOString().slice(0, 10)}-`;
  const taken = reader.files.map((file) => Number(file.path.split(stem)[1] ?? 0));
  await moveFile(path, await inside(root, `${JOURNAL}/${stem}${Math.max(0, ...taken) + 1}`));
}
async function appendLine(path, line) {
  const file = await open(path, "a+");
  try {
    const { size } = await file.stat();
    assertUtf8(file.fd, path);
    const torn = size > 0 && readAt(file.fd, size - 1, 1).toString() !== "\n";
    try {
      await file.appendFile(`${torn ? "\n" : ""}${line}
`);
      await file.datasync();
      return revisionOf(await file.stat());
    } catch (error) {
      await truncate(path, size).catch(() => {
        throw new Refusal(JOURNAL_TEXT.partlyWritten(basename2(path), messageOf(error)));
      });
      throw error;
    }
  } finally {
    await file.close();
  }
}
async function append(folder, stream, given, now) {
  assertWritable(folder);
  if (!isEntry(given)) throw new Refusal(JOURNAL_TEXT.notAnObject);
  for (const [field, value] of Object.entries(given)) assertStorable(value, field);
  assertFits(bytes(JSON.stringify(given)));
  const { root } = folder;
  const redacted = redactJson(given);
  if (!await exists(await inside(root, JOURNAL))) await admit(root, stream, redacted);
  await makeFolder(await inside(root, JOURNAL), ".lock\n.*.last\n");
  return withLock(folder, `${JOURNAL}/.lock`, async () => {
    const admitted = await admit(root, stream, redacted);
    const { ts: _ts, id: givenId, ...fields } = redactJson(admitted.entry);
    const stamped = (id) => ({ ts: new Date(now()).toISOString(), id, ...fields });
    const reader = await StreamReader.open(root, stream);
    const path = await inside(root, `${JOURNAL}/${stream}.jsonl`);
    const notePath = await inside(root, `${JOURNAL}/.${stream}.last`);
    const prefix = stream === "context" || isWithdrawal(stream, fields) ? void 0 : ID_PREFIX[stream];
    const number = prefix && await lastNumber(reader, prefix, notePath) + Number(givenId == null);
    const line = JSON.stringify(stamped(givenId ?? (prefix && `${prefix}${number}`)));
    assertFits(bytes(line));
    if (((await statFile(path))?.size ?? 0) >= ROTATE_BYTES) await rotate(root, reader, path, now());
    const revision = await appendLine(path, line);
    if (prefix) await writeFile(notePath, `${number} ${revision}`).catch(() => {
    });
    return { ...admitted, entry: JSON.parse(line) };
  });
}

// src/messages/slash.ts
var SLASH = {
  /** These stand in DSH's log in place of a reply. */
  logged: {
    success: (command) => phrase(
      `The reply is shown only in DSH's web page, and is not logged. In a shell, run: dsh-continuity ${command}`,
      `回复只显示在 DSH 网页中，不写入日志。在终端中可运行：dsh-continuity ${command}`
    ),
    error: (command) => phrase(
      `The command failed. The cause is shown only in DSH's web page, and is not logged. In a shell, try: dsh-continuity ${command}`,
      `命令未成功。原因只显示在 DSH 网页中，不写入日志。在终端中可尝试：dsh-continuity ${command}`
    )
  },
  usage: phrase(
    "Usage: /continuity [off | on | use <id> | private [off] | forget <id> | unforget <id> | open | recall <words> | stash … | handoff [note] | decide <decision> [-- <why>] | withdraw <id> | decisions]",
    "用法：/continuity [off | on | use <id> | private [off] | forget <id> | unforget <id> | open | recall <关键词> | stash … | handoff [备注] | decide <决定> [-- <理由>] | withdraw <id> | decisions]"
  ),
  nearMiss: (typed, name) => phrase(
    `${typed} is not an option, so nothing was done. Write --${name}, or put it in quotes to keep it as text.`,
    `没有 ${typed} 这个选项，未执行任何操作。请写成 --${name}；如果它是正文，请加上引号。`
  ),
  needsValue: (name) => phrase(`--${name} needs a value.`, `--${name} 后面需要一个值。`),
  givenTwice: (name) => phrase(`--${name} is given twice.`, `--${name} 重复了。`),
  unclearValue: (name) => phrase(
    `It is unclear where the value of --${name} ends, so nothing was done. Put it in quotes, and the option last.`,
    `无法确定 --${name} 的值到哪里结束，未执行任何操作。请给值加上引号，并把选项放在最后。`
  ),
  continuity: phrase("Show or change where this chat continues from", "查看或更改本会话接续自哪里"),
  continuityHint: phrase(
    "off | on | use <id> | private | forget <id> | open | handoff | decide | withdraw <id> | decisions",
    "off | on | use <id> | private | forget <id> | open | handoff | decide | withdraw <id> | decisions"
  ),
  recall: phrase("Search earlier sessions", "搜索以前的会话"),
  recallHint: phrase("<words> [--all] [--page <n>]", "<关键词> [--all] [--page <n>]"),
  stashHint: phrase("save | load | list | rm | restore", "save | load | list | rm | restore"),
  stash: phrase("Put context aside by name, or load it", "按名称暂存或加载上下文")
};

// src/commands/options.ts
var QUOTED = `"[^"]*"|'[^']*'(?!\\S)|“[^”]*”|「[^」]*」`;
var WORD = new RegExp(
  String.raw`(?:[-—–－]{1,2}[a-z]+[=:：])?(?:${QUOTED})|\S*?[\u3001-\u9fff\uff01-\uff5e](?=--[a-z]{3})|\S+`,
  "gi"
);
var OPTION = /^(--|[—–][—–-]?|－－|-)([a-z][a-z-]*)(?:[=:：]([^]*))?$/i;
var unquoted = (text) => new RegExp(`^(?:${QUOTED})$`).test(text) ? text.slice(1, -1) : text;
function nameOf2(word, names, pasted = false) {
  const [, dashes, typed = ""] = OPTION.exec(word) ?? [];
  const lower = typed.toLowerCase();
  if (pasted) return dashes === "-" ? void 0 : names.find((each) => each === lower);
  const distance = (name2) => library("fastest-levenshtein").distance(lower, name2);
  const name = typed ? names.find((each) => each === lower || distance(each) <= (each.length > 5 ? 2 : 1)) : void 0;
  if (name === void 0 || dashes === "-" && name !== lower) return void 0;
  if (name !== lower || dashes === "-") throw new Refusal(SLASH.nearMiss(word, name));
  return name;
}
function parseOptions(input, spec) {
  const { switches = [], valued = [], lists, pasted } = spec;
  const words = [...input.matchAll(WORD)].map(({ 0: text, index }) => ({ text, index }));
  const options = /* @__PURE__ */ new Map();
  const taken = /* @__PURE__ */ new Set();
  let inner;
  for (const [position, word] of words.entries()) {
    const name = taken.has(word) ? void 0 : nameOf2(word.text, [...valued, ...Object.keys(lists ?? {})], pasted);
    if (!name) continue;
    const [attached, list2] = [OPTION.exec(word.text)[3], lists?.[name]];
    const values = attached ? [attached] : [];
    taken.add(word);
    for (const next of words.slice(position + 1)) {
      if (/^(?:--|—)/.test(next.text) || values.length > 0 && !list2?.test(next.text)) break;
      values.push(next.text);
      taken.add(next);
    }
    if (values.length === 0) throw new Refusal(SLASH.needsValue(name));
    if (options.has(name) && !list2) throw new Refusal(SLASH.givenTwice(name));
    options.set(name, [...options.get(name) ?? [], ...values.map(unquoted)]);
    const after = words.slice(position).find((each) => !taken.has(each));
    if (after && !OPTION.test(after.text) && words.slice(0, position).some((each) => !taken.has(each)))
      inner = { name, after: input.slice(after.index) };
  }
  for (const order of [words, words.toReversed()]) {
    for (const word of order.filter((each) => !taken.has(each))) {
      const name = nameOf2(word.text, switches, pasted);
      if (!name) break;
      options.set(name, []);
      taken.add(word);
    }
  }
  const kept = words.flatMap(
    (word, position) => taken.has(word) ? [] : input.slice(word.index, words[position + 1]?.index)
  );
  return { options, text: kept.join("").trim(), inner };
}

// src/commands/journal.ts
var MAX_DECISIONS = 50;
var openStreams = ({ folder }, streams = STREAMS) => Promise.all(streams.map((stream) => StreamReader.open(folder.root, stream)));
var shown = (value) => oneLine(redact(show(value ?? ""), "keep"));
var rowText = ({ stream, entry }, { clock }) => shown(`${timeOf(entry) ? formatTime(timeOf(entry), clock.zone) : "-"} ${describe(stream, entry)}`);
function skippedText(readers, { language }) {
  const count = readers.reduce((sum, { skipped }) => sum + skipped, 0);
  return count === 0 ? [] : [JOURNAL_TEXT.skipped(count)[language]];
}
async function add({ folder, language }, stream, given) {
  const { entry, ended } = await append(folder, stream, given, Date.now);
  const done = isWithdrawal(stream, entry) ? ended.map((old) => JOURNAL_TEXT.withdrew(shown(describe(stream, old.entry)))) : [JOURNAL_TEXT.added(shown(stream === "context" ? "" : entry.id), stream)];
  const warnings = ended.flatMap(
    ({ entry: { id }, supersededBy: by }) => by === void 0 || by === WITHDRAWN ? [] : JOURNAL_TEXT.supersededBefore(shown(id), shown(by))[language]
  );
  const own = Object.keys(given).map((name) => [name, entry[name]]);
  const remarks2 = warnings.join("") + changesNote(Object.fromEntries(own), given, language);
  return { entry, text: done.map((line) => line[language]).join("\n") + remarks2, remarks: remarks2 };
}
var HYPHENS = [/(?<!\S)--(?!\S)/, /(?<=[^\x00-\x7f])--(?!\w)/];
var DASH = /(?<!\S)—(?!\S)|——/g;
var MORE_IDS = /^[,，、]?(?:d-\d+(?:@\w+)?[,，、]?)*$/i;
function splitAtWhy(words) {
  const dashes = [...words.matchAll(DASH)];
  const mark = HYPHENS.map((each) => each.exec(words)).find(Boolean) ?? (dashes.length === 1 ? dashes[0] : void 0);
  return mark ? [words.slice(0, mark.index), words.slice(mark.index + mark[0].length)] : [words];
}
var parseDecision = (input) => parseOptions(input, { valued: ["domain", "owner"], lists: { supersedes: MORE_IDS } });
var withOptions = (typed, { options }) => ({
  ...typed,
  domain: options.get("domain")?.[0] ?? typed.domain,
  owner: options.get("owner")?.[0] ?? typed.owner,
  supersedes: options.has("supersedes") ? [...typed.supersedes ?? [], ...options.get("supersedes")] : typed.supersedes
});
function withTrailingOptions(typed) {
  const last = typed.rationale ? "rationale" : "decision";
  const parsed = parseDecision(typed[last]);
  return parsed.inner || !parsed.text ? typed : withOptions({ ...typed, [last]: parsed.text }, parsed);
}
async function decide(context, input) {
  const parsed = parseDecision(input);
  const { text: words, inner } = parsed;
  const [decision, rationale] = splitAtWhy(unquoted(words)).map((half) => unquoted(half.trim()));
  if (!decision || /^--\w/.test(words)) throw new Refusal(JOURNAL_TEXT.decideUsage);
  const [, unknown] = /(--(?:[a-z]+| supersedes)) d-\d+$/i.exec(rationale || decision) ?? [];
  if (unknown) throw new Refusal(SLASH.nearMiss(unknown, "supersedes"));
  if (inner && splitAtWhy(inner.after)[0] && !(rationale && inner.after.startsWith(rationale)))
    throw new Refusal(SLASH.unclearValue(inner.name));
  return recordDecision(context, withOptions({ decision, rationale }, parsed));
}
function idsIn(typed) {
  const ids = typed.flatMap((each) => each.split(/[\s,，、]+/)).filter(Boolean);
  return ids.length === 1 ? ids[0] : ids;
}
async function recordDecision(context, typed) {
  const { decision, rationale, domain = "general", owner = "user", supersedes } = typed;
  const given = {
    domain,
    owner,
    ...supersedes && { supersedes: idsIn(supersedes) },
    decision,
    ...rationale && { rationale }
  };
  const { entry, text } = await add(context, "decisions", given);
  return `${text}
${rowText({ stream: "decisions", entry }, context)}`;
}
async function withdraw(context, input) {
  const { options, text } = parseOptions(input, { valued: ["owner"] });
  if (!text || /(?<!\S)[-—]/.test(text)) throw new Refusal(JOURNAL_TEXT.withdrawUsage);
  return recordWithdrawal(context, [text], options.get("owner")?.[0]);
}
var recordWithdrawal = async (context, ids, owner = "user") => (await add(context, "decisions", { owner, withdraws: idsIn(ids) })).text;
async function decisionViews({ folder }) {
  const standing = await standingDecisions(await StreamReader.open(folder.root, "decisions"), MAX_DECISIONS + 1);
  const views = standing.slice(-MAX_DECISIONS).map((entry) => ({
    id: shown(entry.id),
    decision: shown(entry.decision),
    rationale: shown(entry.rationale),
    time: timeOf(entry)
  }));
  return { decisions: views.reverse(), more: standing.length > MAX_DECISIONS };
}
async function decisions(context) {
  const { language, catalogue, settings, folder, here, also = here } = context;
  const [, ...others] = await journalRoots(catalogue.workspaces, also, settings.scope);
  const readers = await Promise.all([folder.root, ...others].map((root) => StreamReader.open(root, "decisions")));
  const standing = [];
  for (const [place, reader] of readers.entries())
    for (const entry of await standingDecisions(reader, MAX_DECISIONS + 1))
      standing.push({ entry, from: place > 0 ? ` · ${oneLine(others[place - 1])}` : "" });
  if (others.length > 0) standing.sort((a, b) => timeOf(a.entry) - timeOf(b.entry));
  const heading = standing.length > MAX_DECISIONS ? JOURNAL_TEXT.latestDecisions(MAX_DECISIONS)[language] : JOURNAL_TEXT.standingDecisions(standing.length)[language];
  const rows = standing.slice(-MAX_DECISIONS).map(({ entry, from }) => rowText({ stream: "decisions", entry }, context) + from);
  return [heading, ...rows, ...skippedText(readers, context)].join("\n");
}

// src/commands/recall.ts
var TITLE_BYTES2 = 150;
var LINE_BYTES = 200;
function pageNumber(typed) {
  const page = Number(typed ?? 1);
  if (!Number.isInteger(page) || page < 1) throw new Refusal(SEARCH.notAPage);
  return page;
}
function marksOf({ id, file, work, runs }, { language, archived }) {
  const chats = work?.account.sessions.length ?? 0;
  const marks = [
    file && SEARCH.file[file],
    runs && SEARCH.runs(runs),
    chats > 1 && SEARCH.chats(chats),
    work?.open.includes("died") ? SEARCH.died : work && !work.answered && SEARCH.unanswered,
    work?.wentOn && SEARCH.wentOn,
    archived?.has(id) && SEARCH.archived
  ];
  return marks.flatMap((mark) => mark ? mark[language] : []);
}
function headline(hit, context) {
  const { here, language, clock } = context;
  return [
    `${SEARCH.kinds[hit.kind][language]} ${clip(hit.ref, TITLE_BYTES2)}`,
    clip(hit.title, TITLE_BYTES2),
    formatTime(hit.time, clock.zone),
    hit.supersededBy && clip(SEARCH.supersededBy(hit.supersededBy)[language], 40),
    ...marksOf(hit, context),
    hit.cwd !== here.cwd && clip(hit.cwd, TITLE_BYTES2)
  ].flatMap((part) => part ? oneLine(part) : []).join(" · ");
}
function detailLines({ work, later }, { language }) {
  if (!work) return later ? [SEARCH.later[language] + later] : [];
  const { account, open: open2, requests } = work;
  const facts = { ...account, goal: void 0, deliverables: [], ...!open2.includes("plan") && { plan: void 0 } };
  const lines = [
    listLine(SEARCH.requests[language], requests, "; "),
    ...open2.length > 0 ? factLines(facts, WORDING[language], LINE_BYTES) : []
  ];
  return lines.flatMap((line) => line.pieces.length > 0 ? line.label + quoteLine(line, LINE_BYTES) : []);
}
function remarks({ terms, period, hits, before, outside, cut, list: list2, elsewhere }, { language, clock }) {
  const lines = cut ? [cut[language]] : [];
  if (period?.phrase) {
    const [first, last] = [formatDay(period.since, clock.zone), formatDay(period.until - 1, clock.zone)];
    const range = period.since > 0 ? SEARCH.dayRange(first, last) : SEARCH.upToDay(last);
    const days = first === last ? first : range[language];
    const typed = clip(period.phrase, 80);
    lines.push(SEARCH.dateReadAs(typed, days)[language]);
    if (terms.length > 0 && (outside || before + hits.length === 0)) lines.push(SEARCH.tryDateAlone[language]);
  }
  if (outside) lines.push(SEARCH.outsidePeriod[language]);
  if (hits.length > 0) return lines;
  if (before > 0) return [...lines, SEARCH.noSuchPage(before)[language]];
  const none = list2 === "open" ? SEARCH.nothingOpen : terms.length > 0 || period ? SEARCH.noMatch : SEARCH.tooCommon;
  return [...lines, none[language], ...elsewhere ? [SEARCH.elsewhere[language]] : []];
}
function gaps({ missing, unreadable, unfinished }, { language }) {
  return [
    missing > 0 ? SEARCH.notIndexed(missing)[language] : unfinished && SEARCH.unfinished[language],
    unreadable > 0 && SEARCH.unreadable(unreadable)[language]
  ].filter((line) => line !== false);
}
var moreLine = ({ more, counted }, how, { language }) => more > 0 || !counted ? [SEARCH.more(more, counted, how[language])[language]] : [];
function clipAll(entries, maxBytes) {
  const needs = entries.map((entry) => ({ need: bytes(entry), weight: 1 }));
  return share(needs, maxBytes).map((room, index) => clip(entries[index], room));
}
function resultsText(found, context, how, maxBytes = Infinity) {
  const [above, below] = [remarks(found, context), [...moreLine(found, how, context), ...gaps(found, context)]];
  const entries = found.hits.map(
    (hit, index) => [`${found.before + index + 1}. ${headline(hit, context)}`, hit.snippet, ...detailLines(hit, context)].join("\n> ")
  );
  const room = maxBytes - bytes([...above, ...below].join("\n")) - entries.length - 1;
  return [...above, ...clipAll(entries, room), ...below].join("\n");
}
function stillOpen({ catalogue, archived, isInTurn = () => false, clock }, work) {
  const hasDied = runningOf({ catalogue, isInTurn, now: clock.now }, work) === "no";
  return archived?.has(work.id) ? [] : openMatters(work).filter((matter) => matter !== "died" || hasDied);
}
var searchFor = (context, query, wanted) => context.recall.search(context, query, { ...wanted, openIn: (work) => stillOpen(context, work) });
async function searchForPerson(context, query, wanted) {
  const { here, all, settings, catalogue, recall } = context;
  const found = await searchFor(context, query, wanted);
  if (found.before + found.hits.length > 0 || all || settings.scope !== "workspace") return found;
  const isSibling = (other) => other.real !== here.real && inScope("repository", here, other);
  if (!(await catalogue.workspaces.all()).some(isSibling)) return found;
  const { hits } = await searchFor({ ...context, recall: recall.within("repository") }, query, { limit: 1 });
  return { ...found, elsewhere: hits.length > 0 };
}
function viewOf(found, context) {
  return {
    remarks: [...remarks(found, context), ...gaps(found, context)],
    hits: found.hits.map((hit) => {
      const { id, ref, kind, title, time, snippet, supersededBy: supersededBy2, cwd } = hit;
      const notes = [...marksOf(hit, context), ...detailLines(hit, context)];
      const folder = cwd === context.here.cwd ? void 0 : cwd;
      return { id, ref, kind, title, time, snippet, supersededBy: supersededBy2, notes, folder };
    })
  };
}

// src/messages/privacy.ts
var PRIVACY = {
  hidden: (id, stored, isEverywhere) => phrase(
    `Session ${id} is kept out of pointers and search${isEverywhere ? ", in every profile" : ""}, along with what later chats inherited from it. ${stored.en}
DSH's own log of it remains, and so do pointers already sent and any stash or handoff made from it. To undo: /continuity unforget ${id}, or in a shell, dsh-continuity unforget ${id}`,
    `会话 ${id} 及后续会话从它继承的内容不会再出现在提示和搜索中${isEverywhere ? "，对所有 profile 生效" : ""}。${stored.zh}
DSH 自己的日志、已经发出的提示，以及由它生成的暂存和交接文件仍然保留。撤销：/continuity unforget ${id}，或在终端运行 dsh-continuity unforget ${id}`
  ),
  outdated: (profile) => phrase(
    `Profile ${profile} is on version 0.1.0, which still stores and serves private chats, and ignores other profiles' \`exclude\`. Upgrade the plugin there.`,
    `profile ${profile} 仍在使用 0.1.0 版，它会继续存储和使用私密会话，也不理会其他 profile 的 \`exclude\`。请升级其中的插件。`
  ),
  erased: phrase("What was stored of it is erased.", "已存储的相关内容已清除。"),
  notYetErased: phrase(
    "The store could not be written just now, so its text there is erased later.",
    "目前无法写入存储，其中的相关内容将稍后清除。"
  ),
  shown: (id) => phrase(`Session ${id} can be pointed to and found again.`, `会话 ${id} 已恢复，会重新出现在提示和搜索中。`),
  notHidden: (typed) => phrase(
    `No private or forgotten session has the id "${typed}". \`forget\` alone lists them.`,
    `没有 id 为“${typed}”的私密或已遗忘会话。不带参数的 \`forget\` 可以列出它们。`
  ),
  list: (count, ids) => phrase(`Private or forgotten sessions: ${count}${ids}`, `私密或已遗忘的会话：${count} 个${ids}`),
  noteIsNot: phrase(
    "This chat is private, but that file is not: search and later chats find it.",
    "本会话是私密的，但该文件不是：搜索和后续会话都能找到它。"
  ),
  isPrivate: phrase(
    "This chat is private. /continuity private off undoes that.",
    "本会话是私密的，可用 /continuity private off 撤销。"
  )
};

// src/commands/privacy.ts
var MAX_LISTED = 30;
var listed = (ids) => ids.slice(0, MAX_LISTED).map((id) => `
  ${oneLine(id)}`).join("") + (ids.length > MAX_LISTED ? "\n  …" : "");
function oneOf(ids, typed) {
  const all = [...new Set(ids)];
  const found = all.includes(typed) ? [typed] : all.filter((id) => idMatches(id, typed));
  if (found.length > 1) throw new Refusal(CHAT.ambiguousSession(clip(oneLine(typed), 80), listed(found)));
  return found[0];
}
async function hide(catalogue, id, mark, language) {
  await markPrivate(id, mark);
  const erased = await catalogue.tidy("wholly") && catalogue.store.onDisk;
  const outdated = outdatedProfiles().map(PRIVACY.outdated);
  const hidden = PRIVACY.hidden(shortId(id), erased ? PRIVACY.erased : PRIVACY.notYetErased, outdated.length === 0);
  return [...outdated, hidden].map((each) => each[language]).join("\n");
}
async function forget(catalogue, typed, language) {
  const { source, store } = catalogue;
  if (!typed) return PRIVACY.list(privateIds().length, listed(privateIds()))[language];
  const directories = source.directories();
  const logs = /* @__PURE__ */ new Map();
  for (const directory of await directories.list()) {
    for (const log of (await directories.logsIn(directory)).logs) logs.set(log.id, log);
  }
  const id = oneOf(
    [...logs.keys(), ...source.unsaved().map((header) => header.id), ...store.read(storedSessionIds) ?? []],
    typed
  );
  if (!id) throw new Refusal(CHAT.unknownSession(clip(oneLine(typed), 80)));
  const { file } = logs.get(id) ?? {};
  const head = file?.known ? await readHead(file.path, id).catch(() => void 0) : void 0;
  const { rootAt, createdAt } = head ? { ...head, ...head.header } : await catalogue.storedDigest(id) ?? markOf(id);
  return hide(catalogue, id, { rootAt, createdAt }, language);
}
async function unforget(catalogue, typed, language) {
  const id = typed && oneOf(privateIds(), typed);
  if (!id) throw new Refusal(PRIVACY.notHidden(clip(oneLine(typed), 80)));
  await unmarkPrivate(id);
  await catalogue.tidy();
  return PRIVACY.shown(shortId(id))[language];
}

// src/messages/brief.ts
var BRIEF = {
  user: phrase("User", "用户"),
  assistant: phrase("Assistant", "助手"),
  request: phrase("Request", "需求"),
  goal: phrase("Goal", "目标"),
  plan: phrase("Approved plan", "已批准的计划"),
  proposal: phrase("Plan, not approved yet", "尚未批准的计划"),
  summary: phrase("Latest summary", "最新摘要"),
  decisions: phrase("Decisions", "决定"),
  files: phrase("Files that the file tools edited", "文件工具改过的文件"),
  deliverables: phrase("Delivered", "已交付"),
  earlierLeftOut: phrase("(earlier ones are left out)", "（更早的已省略）"),
  middleLeftOut: phrase("(This message was long, so its middle is left out.)", "（这条消息较长，中间部分已省略。）"),
  todos: phrase("Open todos", "未完成的待办"),
  laggingTodos: phrase("Open todos, as listed before the latest edits", "未完成的待办（列于最近的改动之前）"),
  failure: phrase("Failed, and has not passed since", "失败且至今未通过"),
  question: phrase("Unanswered question", "尚未答复的提问"),
  conversation: phrase("Conversation", "对话"),
  lastExchanges: phrase("Last exchanges", "最后几轮对话")
};

// src/notes/brief.ts
var LAST_EXCHANGES = 3;
var MAX_DECISIONS2 = 20;
var MAX_FILES = 100;
function lastExchanges({ turns }) {
  const first = Math.min(turns.findLastIndex(isRequest), turns.length - LAST_EXCHANGES);
  return turns.slice(Math.max(0, first, turns.length - RECENT_TURNS)).flatMap(({ prompt, replies, answers }) => [prompt, ...replies, ...answers]);
}
var nested = (markdown) => markdown.replace(/<\/?compacted-summary>\n?/g, "").replace(/^(```[^]*?^```)|^#{1,2} /gm, (_, code) => code ?? "### ");
async function briefOf({ work, transcript, language }, root, full = false) {
  const { firstRequest, summary, plan, goal, question, failure, files, deliverables, todos, todosLag, ending } = work;
  const list2 = (items, mark = "- ") => items.map((item) => mark + oneLine(item)).join("\n");
  const latest = (items, max) => list2([...items.length > max ? [BRIEF.earlierLeftOut[language]] : [], ...items.slice(-max)]);
  const standing = await standingDecisions(await StreamReader.open(root, "decisions"), MAX_DECISIONS2 + 1);
  const decisions2 = standing.map((entry) => describe("decisions", entry));
  const said = transcript.entries.filter(isMessage);
  const cut = new Set(work.entries.flatMap((entry) => "cut" in entry ? entry.text : []));
  const told = (text = "") => cut.has(text) ? `${text}

${BRIEF.middleLeftOut[language]}` : text;
  const talk = [];
  for (const { role, text } of full ? said.filter((each) => each.role !== "summary") : lastExchanges(work)) {
    const speaker = role === "user" || role === "reply" || role === "feedback" ? BRIEF.user : BRIEF.assistant;
    if (text) talk.push(`### ${speaker[language]}

${publishable(told(text), Infinity, "keep")}`);
    await yieldIfDue();
  }
  const words = WORDING[language];
  const died = ending === "open" ? "" : words.endings[ending];
  const sections = [
    [BRIEF.request, told(firstRequest?.prompt.text)],
    [BRIEF.goal, goal?.blockedBy === void 0 ? goal?.text : words.blockedGoal(goal.text, goal.blockedBy)],
    [plan?.state === "proposed" ? BRIEF.proposal : BRIEF.plan, nested(told(plan?.text))],
    [BRIEF.summary, nested(told(summary?.text))],
    [BRIEF.decisions, publishable(latest(decisions2, MAX_DECISIONS2), Infinity, "keep")],
    [BRIEF.files, latest(files.toReversed(), MAX_FILES)],
    [BRIEF.deliverables, list2(deliverables.toReversed())],
    [todosLag ? BRIEF.laggingTodos : BRIEF.todos, list2(todos, "- [ ] ")],
    [BRIEF.failure, failure && failureText(failure)],
    [BRIEF.question, question],
    [full ? BRIEF.conversation : BRIEF.lastExchanges, talk.join("\n\n") + (died && `

(${died})`)]
  ];
  return {
    body: sections.flatMap(([heading, body]) => body ? `## ${heading[language]}

${body}` : []).join("\n\n"),
    source: [...said.map(({ text }) => text), ...decisions2.map(oneLine)].join("\n")
  };
}

// src/commands/handoff.ts
var NO_SESSION = "none";
async function notedOf({ catalogue, settings, language }, read2, pointed) {
  const transcript = await catalogue.complete(read2);
  const digest = digestOf(transcript, "keep");
  if (!digest) throw new Refusal(CHAT.empty);
  const work = workOf(chainOf(digest, (id) => pointed.find((each) => shortId(each.id) === id)));
  const spoken = settings.language === "auto" ? languageOfChat(work.entries) : void 0;
  return { transcript, work, title: clipChars(work.title, settings.maxTitleChars), language: spoken ?? language };
}
async function save2({ folder, settings, clock, language }, draft, source) {
  const { added, keptEarlier, wasUtf16 } = await writeHandoff(folder, draft, clock);
  const found = library("micromatch").isMatch(HANDOFF, settings.handoffPaths, { nocase: true, dot: true });
  const unseen = draft.session === NO_SESSION ? HANDOFF_TEXT.noSessionYet : isPrivate(draft.session) && HANDOFF_TEXT.ofPrivateChat;
  const sentences = [
    HANDOFF_TEXT.wrote(HANDOFF),
    ...keptEarlier ? [HANDOFF_TEXT.keptEarlier] : [],
    ...wasUtf16 ? [HANDOFF_TEXT.nowUtf8] : [],
    found ? unseen || HANDOFF_TEXT.willBeFound : HANDOFF_TEXT.willNotBeFound
  ];
  const changes = changesNote(added, `${draft.note}
${source}`, language);
  return sentences.map((sentence) => sentence[language]).join(CHAT.sentenceGap[language]) + changes;
}
async function saveHandoff(context, noted, note, agentsNote) {
  const { body, source } = agentsNote ? { body: agentsNote, source: agentsNote } : await briefOf(noted, context.folder.root);
  return save2(context, { session: noted.work.id, title: noted.title, note, body, replaceable: !agentsNote }, source);
}
var saveNoteAlone = (context, title, note) => save2(context, { session: NO_SESSION, title, note: "", body: note, replaceable: false }, note);

// src/search/passages.ts
var SHOWN_ERRORS = 4;
var NEXT_COMMANDS = 3;
var RETRY_WITHIN = 40;
var hasFailed = ({ failure, errors }) => failure !== void 0 || errors !== void 0;
var DOES_NOTHING = /\s(?:--help|--version|--dry-run|-WhatIf)\b/i;
function isRetry(failed, later) {
  const last = programsOf(failed.text).at(-1);
  if (last === void 0) return later.text === failed.text;
  return programsOf(later.text).some((run) => run === last || run.startsWith(`${last} -`) && !DOES_NOTHING.test(run));
}
function briefly(passage, terms, count) {
  const { errors = [] } = passage;
  return errors.length > count ? { ...passage, errors: [...bestLines(errors, terms, count), "…"] } : passage;
}
function* whatFollowed(failed, later) {
  const retry = later.findIndex((each) => !hasFailed(each) && !each.unfinished && isRetry(failed, each));
  const next = Math.max(NEXT_COMMANDS, retry <= NEXT_COMMANDS + 1 ? retry + 1 : 0);
  yield* later.slice(0, next).map((each) => briefly(each, [], 1));
  if (retry >= next) yield* [retry - 1 - next, briefly(later[retry - 1], [], 1), later[retry]];
}
function* matchingPassages(parts, query) {
  const scored = parts.flatMap(
    (part, index) => scorePassages(part, query).flatMap(
      (score, place) => score > 0 || query.terms.length === 0 ? { part, index, place, score } : []
    )
  );
  const shown2 = /* @__PURE__ */ new Set();
  for (const { part, index, place } of scored.sort((a, b) => b.score - a.score)) {
    const passage = part.passages()[place];
    if (passage.role === "title" || shown2.has(passage) || !isWithin(query.period, passage.at)) continue;
    yield briefly(
      passage,
      query.terms.map(({ text }) => text),
      SHOWN_ERRORS
    );
    if (!holdsCommands(part) || !hasFailed(passage)) continue;
    const later = parts.values().drop(index).flatMap((each) => each.passages()).drop(place + 1).take(RETRY_WITHIN).toArray();
    for (const each of whatFollowed(passage, later)) {
      if (typeof each !== "number" && !hasFailed(each)) shown2.add(each);
      yield each;
    }
  }
}

// src/search/pages.ts
var STATE_BYTES = 700;
var EARLIER_BYTES = 500;
var LAST_COMMANDS = 6;
var COMMAND_BYTES = 100;
var TITLE_BYTES3 = 200;
function wholeFacts({ work, document, query }) {
  const { plan, question, failure } = (query ? void 0 : work) ?? {};
  const at = document.time;
  const facts = [
    ...failure ? [{ ...failure, errors: errorsOf(failure) }] : [],
    ...question ? [{ at, role: "question", text: question }] : [],
    ...plan ? [{ at: plan.at, role: plan.state === "proposed" ? "proposal" : "plan", text: plan.text }] : []
  ];
  return facts.flatMap((fact) => Array.from(passagesIn(fact.text), (text) => ({ ...fact, text })));
}
function* inOrder({ document, parts }, shown2) {
  const text = parts.filter(holdsText);
  const isNew = ({ role, text: said }) => !shown2.some((each) => each.role === role && each.text === said);
  if (document.kind !== "session") for (const part of text) yield* part.passages();
  else for (const part of text.reverse()) yield* part.passages().filter(isNew).reverse();
}
function lastCommands({ parts, document, language }) {
  const run = parts.filter(holdsCommands).slice(-2).flatMap((part) => part.passages());
  const own = run.filter(({ at, text }) => at >= document.time && programsOf(text).length > 0);
  const lines = own.slice(-LAST_COMMANDS).map((each) => `
> $ ${clip(oneLine(each.text), COMMAND_BYTES)}${endingOf(each, " ")}`);
  const leftOut = own.length > lines.length ? `
${SEARCH.commandsLeftOut(own.length - lines.length)[language]}` : "";
  return lines.length > 0 ? SEARCH.lastCommands[language] + leftOut + lines.join("") : "";
}
function overview(reading) {
  const { work, successor, parts, changes, language } = reading;
  if (!work) return [];
  const words = WORDING[language];
  const [, before] = work.sessions;
  const first = work.sessions.at(-1);
  const named2 = ({ id, title }) => `${shortId(id)} ${words.title(clip(oneLine(title), TITLE_BYTES3 / 2))}`;
  const told = { ...work, plan: void 0, failure: void 0, question: void 0, ...successor && { todos: [] } };
  const budgets = { summaryBytes: EARLIER_BYTES, tailBytes: STATE_BYTES };
  return [
    before && SEARCH.goesOnFrom(named2(before), first === before ? void 0 : named2(first))[language],
    successor && SEARCH.wentOnIn(named2(successor))[language],
    changes,
    ...Object.values(quoteWork(told, words, budgets, isWaiting(work) ? "" : words.endings[work.ending])),
    lastCommands(reading),
    parts.some(holdsCommands) && SEARCH.hasCommands[language]
  ].flatMap((line) => line || []);
}
function headingOf({ document, work, language, zone }) {
  const { kind, time, supersededBy: supersededBy2 } = document;
  const parts = [
    `${SEARCH.kinds[kind][language]} ${documentRef(document)}`,
    WORDING[language].title(clip((work ?? document).title, TITLE_BYTES3)),
    formatTime(time, zone),
    ...supersededBy2 ? [SEARCH.supersededBy(supersededBy2)[language]] : []
  ];
  return clip(oneLine(parts.join(" · ")), 2 * TITLE_BYTES3);
}
function endingOf({ failure, unfinished }, gap) {
  const ending = unfinished === "running" ? "background job" : unfinished ?? failure;
  return ending ? `${gap}[${ending}]` : "";
}
var SPEAKERS = {
  plan: "approved plan",
  proposal: "plan, not approved",
  reply: "user, on being asked",
  feedback: "user, sending a plan back",
  unasked: "assistant, to a schedule or another session"
};
function quote(passage, zone) {
  const { at, role, text, errors = [] } = passage;
  const when = `[${formatTime(at, zone)}]`;
  if (role === "command") return quoteBlock([`${when} $ ${text}`, ...errors].join("\n") + endingOf(passage, "\n"));
  return quoteBlock((role === "text" ? "" : `${when} ${SPEAKERS[role] ?? role}: `) + text.replace(/\n\s*\n/g, "\n"));
}
function fillPage(lines, wanted, roomOn) {
  let page = { number: 1, lines: [], before: 0, more: false };
  let room = roomOn(1);
  for (const line of lines) {
    if (bytes(line) >= room) {
      if (page.number === wanted) return { ...page, more: true };
      page = { number: page.number + 1, lines: [], before: page.before + page.lines.length, more: false };
      room = roomOn(page.number);
    }
    page.lines.push(line);
    room -= bytes(line) + 1;
  }
  return page;
}
function readPage(reading) {
  const { document, parts, query, page, pageBytes, language, zone } = reading;
  const heading = headingOf(reading);
  const label2 = (query ? SEARCH.matchingPassages : SEARCH.text)[language];
  const top = query ? [] : overview(reading);
  const topOf = (number2) => [heading, ...number2 === 1 ? top : [], label2];
  const facts = wholeFacts(reading);
  const shown2 = query ? matchingPassages(parts, query) : [facts, inOrder(reading, facts)].values().flatMap((each) => each);
  const quoted = shown2.map(
    (each) => typeof each === "number" ? SEARCH.commandsLeftOut(each)[language] : clip(quote(each, zone), pageBytes - 3 * TITLE_BYTES3)
  );
  const { number, lines, before, more } = fillPage(quoted, page, (each) => pageBytes - bytes(topOf(each).join("\n")));
  if (number < page) return { text: `${heading}
${SEARCH.lastPage(number)[language]}`, more };
  if (lines.length === 0 && query) return { text: `${heading}
${SEARCH.noPassage[language]}`, more };
  if (!query && document.kind === "session") lines.push(...lines.splice(Math.max(0, facts.length - before)).reverse());
  return { text: [...topOf(page), ...lines].join("\n"), more };
}

// src/commands/read.ts
var TITLE_BYTES4 = 150;
var MAX_ID_CHARS = 300;
var MAX_CANDIDATES2 = 8;
var GIT_MS = 2e3;
function documentWithId(index, id, { here, self, clock }, missing) {
  const documents = id ? documentsNamed(index, id, here.cwd).filter((document) => document.id !== self) : [];
  if (documents.length === 1) return documents[0];
  if (documents.length === 0) throw new Refusal(SEARCH.unknownId(id, missing));
  const list2 = documents.slice(0, MAX_CANDIDATES2).map((each) => `
> ${oneLine(each.id)} · ${clip(each.title, TITLE_BYTES4)} · ${formatTime(each.time, clock.zone)}`);
  throw new Refusal(SEARCH.ambiguousId(id, documents.length, list2.join("")));
}
async function changesSince(digest, { signal, language }) {
  const changes = await atMost(GIT_MS, signal, async (limited) => {
    const reflog = await reflogAt(digest.movedTo ?? digest.cwd, limited);
    return reflog && gitChanges(reflog, digest, () => commitsSince(reflog, digest.activeAt, limited));
  }).catch(() => void 0);
  return [changesText(changes, language).trim(), commitsLine(changes, language)].filter(Boolean).join("\n");
}
async function read(context, request) {
  const { recall, clock, language, self } = context;
  const id = oneLine(request.id.slice(0, MAX_ID_CHARS));
  const query = request.words?.trim() ? parseQuery(request.words, clock) : void 0;
  const isSelf = self !== void 0 && idMatches(self, id) && id.length >= shortId(self).length;
  const own = isSelf ? await context.compacted?.() : void 0;
  const inIndex = await recall.indexFor(context);
  const documentIn = (index) => documentWithId(index, id, context, inIndex.missing);
  const digest = !own && !query ? inIndex.read((index) => index.digest(documentIn(index))) : void 0;
  const changes = digest && await changesSince(digest, context);
  return inIndex.read((index) => {
    const reading = {
      ...request,
      query: query && weigh(index, asMeant(index, query)),
      changes,
      language,
      zone: clock.zone
    };
    if (own) return readPage({ ...reading, ...own });
    const document = documentIn(index);
    const chains = new StoredChains(index);
    const work = chains.workOf(document);
    const successor = digest && chains.lastSuccessor(digest, (later) => later !== self);
    const { text, more } = readPage({ ...reading, document, parts: index.partsOf(document.key), work, successor });
    const isUnfinished = document.kind === "session" && !index.hasMark(document.id, "indexed");
    const notes = [query?.cut, isUnfinished && SEARCH.partlyIndexed].flatMap((note) => note ? note[language] : []);
    return { text: [text, ...notes].join("\n"), more };
  });
}

// src/notes/journal/query.ts
import { createContext, runInContext } from "node:vm";
var BATCH = 100;
var PATTERN_TIMEOUT_MS = 2e3;
var MAX_TAIL = 1e4;
function tail(reader, count) {
  const newest = reader.entries("newest").take(count);
  return Array.from(newest, (entry) => ({ stream: reader.stream, entry })).reverse();
}
function* merged(readers) {
  const heads = readers.map((reader) => ({ stream: reader.stream, rest: reader.entries("oldest"), time: 0, entry: {} }));
  const advance = (head) => {
    const { done, value } = head.rest.next();
    Object.assign(head, { entry: value, time: done ? Infinity : timeOf(value) });
  };
  try {
    heads.forEach(advance);
    for (; ; ) {
      const head = heads.reduce((a, b) => b.time < a.time ? b : a);
      if (head.time === Infinity) return;
      yield { stream: head.stream, entry: head.entry };
      advance(head);
    }
  } finally {
    for (const { rest } of heads) rest.return(void 0);
  }
}
async function* select(readers, filter, signal) {
  const batch = [];
  for (const row of merged(readers)) {
    if (batch.push(row) < BATCH) continue;
    yield* filter(batch.splice(0));
    await yieldIfDue(signal);
  }
  yield* filter(batch);
}
var since = (time) => (rows) => rows.filter(({ entry }) => timeOf(entry) >= time);
var valuesOf = (value) => typeof value === "object" && value !== null ? Object.values(value).map(valuesOf).join("\n") : String(value);
var containing = (text) => (rows) => rows.filter(({ entry }) => valuesOf(entry).toLowerCase().includes(text.toLowerCase()));
function matching(pattern) {
  let expression;
  try {
    expression = new RegExp(pattern, "im");
  } catch {
    return containing(pattern);
  }
  const context = createContext();
  return (rows) => {
    const literal = new Set(containing(pattern)(rows));
    context.work = () => rows.filter((row) => literal.has(row) || expression.test(valuesOf(row.entry)));
    try {
      return runInContext("work()", context, { timeout: PATTERN_TIMEOUT_MS });
    } catch {
      throw new Refusal(JOURNAL_TEXT.slowPattern);
    }
  };
}

export {
  CHAT,
  excluded,
  explain,
  changesNote,
  firstWord,
  SLASH,
  DigestCache,
  assertStashFits,
  STASH_ALIASES,
  sizeText,
  list,
  save,
  load,
  remove,
  restore,
  WHY,
  journalRoots,
  journalFacts,
  journalLines,
  planLine,
  archivedOnDisk,
  sessionFinder,
  onlyOne,
  reflogAt,
  entryAt,
  assertHandoffFits,
  makePointer,
  assertFits,
  unquoted,
  parseOptions,
  openStreams,
  rowText,
  skippedText,
  add,
  splitAtWhy,
  withTrailingOptions,
  decide,
  recordDecision,
  withdraw,
  recordWithdrawal,
  decisionViews,
  decisions,
  pageNumber,
  headline,
  detailLines,
  remarks,
  moreLine,
  clipAll,
  resultsText,
  stillOpen,
  searchFor,
  searchForPerson,
  viewOf,
  PRIVACY,
  hide,
  forget,
  unforget,
  briefOf,
  notedOf,
  saveHandoff,
  saveNoteAlone,
  read,
  MAX_TAIL,
  tail,
  select,
  since,
  containing,
  matching
};
