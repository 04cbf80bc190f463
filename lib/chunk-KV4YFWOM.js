import {
  ACCESSED,
  DAY,
  EXPIRED,
  FILES,
  HANDOFF,
  HANDOFF_TEXT,
  HOUR,
  ID_PREFIX,
  IndexReader,
  JOURNAL,
  JOURNAL_TEXT,
  MAX_CHAIN,
  MIB,
  MINUTE,
  NO_EXCERPT,
  OPENER,
  OPENING_CHARS,
  RARE_WORDS_IF_SIGNALLED,
  Refusal,
  SAME_MOMENT_MS,
  SEARCH,
  STASH,
  STASHES,
  STREAMS,
  StreamReader,
  WORDING,
  abortable,
  accessTimes,
  among,
  asMeant,
  asksAnew,
  assertSize,
  assertUtf8,
  assertWritable,
  atMost,
  bestLines,
  bytes,
  candidates,
  causeOf,
  check,
  checkoutAt,
  cleanName,
  clip,
  clipChars,
  clipToEnd,
  clipWords,
  codeOf,
  continuingClause,
  countStanding,
  countWords,
  dateOf,
  decisionRef,
  decisionStates,
  delegationRef,
  delegationsAmong,
  describe,
  digestOf,
  discoverWorkspaces,
  documentRef,
  documentsNamed,
  dshHome,
  encodingOf,
  errorLines,
  exactTerms,
  exists,
  fieldsOf,
  fileNameOf,
  findHandoffs,
  forgetWithForks,
  formatDay,
  formatTime,
  fromWallClock,
  hasEnoughRareWords,
  hasFts5,
  holdsCommands,
  holdsText,
  idMatches,
  idOf,
  idsOf,
  inScope,
  inside,
  isChinese,
  isCurrent,
  isEntry,
  isPasted,
  isRequest,
  isSameTicket,
  isWithin,
  lastSuccessor,
  library,
  listStashes,
  loadYaml,
  looksBack,
  makeFolder,
  markOf,
  markPrivate,
  moveFile,
  namesIn,
  numberOf,
  oneLine,
  overlap,
  parseDate,
  phrase,
  printable,
  privateIds,
  programsOf,
  publishable,
  queryTerms,
  quoteBlock,
  quoteExcerpt,
  quoteName,
  rank,
  readAt,
  readGitFile,
  readHead,
  readJson,
  readStart,
  readWhole,
  redact,
  redactJson,
  redactedFields,
  redactionsIn,
  removeDrafts,
  removedName,
  resolveStash,
  returningClause,
  revisionOf,
  saveSession,
  scorePassages,
  sessionsLinkedTo,
  sessionsWithTicket,
  share,
  shortId,
  shortenPaths,
  show,
  slugOf,
  splitFrontMatter,
  stableTerms,
  standingDecisions,
  stashRef,
  statFile,
  storedDigest,
  storedJson,
  storedSessionIds,
  straddles,
  subjectOf,
  takesUp,
  termsOf,
  textOf,
  ticketsIn,
  timeOf,
  unknownDirectories,
  unmarkPrivate,
  wallClock,
  weigh,
  weightOf,
  wholeExcerpt,
  withField,
  withLf,
  withLock,
  withOurNames,
  withoutDismissed,
  withoutEscapes,
  workFinder,
  workOf,
  writeAtomically,
  writeHandoff,
  yieldIfDue
} from "./chunk-P5WHFDCG.js";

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
  noPointer: (why) => phrase(`No pointer: ${why.join("; ")}.`, `没有提示：${why.join("；")}。`),
  problems: phrase("Problems:", "遇到的问题："),
  unknownSession: (shown) => phrase(
    `No session has the id "${shown}". It may have been deleted.`,
    `找不到 id 为“${shown}”的会话，它可能已被删除。`
  ),
  ambiguousSession: (shown, list2) => phrase(`"${shown}" fits several sessions:${list2}`, `“${shown}”对应多个会话：${list2}`),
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
  willContinue: (shown, id) => phrase(`This chat will continue from "${shown}" (${id}).`, `本会话将接续「${shown}」（${id}）。`)
};

// src/catalogue/digest-cache.ts
var TINY_LOG_BYTES = 16 * 1024;
var fuller = (read2, known) => read2?.partial && known?.activeAt === read2.activeAt ? { ...known, title: read2.title, ending: read2.ending, movedTo: read2.movedTo, visited: read2.visited } : read2;
var DigestCache = class {
  #catalogue;
  #reader;
  /** By id and revision. A read goes on, and is stored, though the step that asked for it has stopped waiting. */
  #reading = /* @__PURE__ */ new Map();
  constructor(catalogue, reader) {
    this.#catalogue = catalogue;
    this.#reader = reader;
  }
  /** Undefined for a session that is not served. An unreadable log is a fault, and gives the last digest known. */
  async of(entry, signal) {
    const { log } = entry;
    const current = isCurrent(entry) && !entry.unconfirmed ? await this.#stored(log.id) : void 0;
    if (current) return current;
    const key = `${log.id} ${log.revision}`;
    if (!this.#reading.has(key))
      this.#reading.set(
        key,
        this.#readAndStore(log).finally(() => this.#reading.delete(key))
      );
    return abortable(this.#reading.get(key), signal);
  }
  /** The last digest known, or else one of the log's start, dated by its mtime. Nothing is read through the host. */
  async glance(entry, signal) {
    const { id, file, modifiedAt = 0 } = entry.log;
    const isOpenHere = modifiedAt === Infinity;
    if (isOpenHere || file?.known && file.size <= TINY_LOG_BYTES) return this.of(entry, signal);
    const stored = await this.#stored(id);
    if (stored || !file?.known) return stored;
    return this.#catalogue.faults.guard(`session ${shortId(id)}`, async () => {
      if (await this.#catalogue.headerIfUnserved(entry.log)) return void 0;
      const digest = (await this.#catalogue.recordOf(await this.#reader.glance(id, file), entry.log))?.digest;
      return digest?.partial ? { ...digest, activeAt: modifiedAt } : digest;
    });
  }
  async #stored(id) {
    const { store, workspaces } = this.#catalogue;
    const digest = store.read((sql) => storedDigest(sql, id));
    return digest && !await workspaces.excludesAny(digest.visited) ? digest : void 0;
  }
  async #readAndStore(log) {
    const catalogue = this.#catalogue;
    try {
      const unserved = await catalogue.headerIfUnserved(log);
      const known = await this.#stored(log.id);
      const read2 = unserved ? { header: unserved, digest: void 0 } : await this.#reader.read(log, known);
      if (!read2) return void catalogue.noteDeleted(log.id);
      const record = await catalogue.recordOf({ ...read2, digest: fuller(read2.digest, known) }, log);
      if (record) void catalogue.store.write((sql) => saveSession(sql, record));
      return record?.digest;
    } catch (error) {
      catalogue.faults.note(`session ${shortId(log.id)}`, error);
      return this.#stored(log.id);
    }
  }
};

// src/notes/stash/stashes.ts
import { mkdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
var MAX_STASH_BYTES = 8 * MIB;
var LAST_ID = `${STASHES}/.last-id`;
var assertStashFits = (size) => assertSize(STASH.theStash, size, MAX_STASH_BYTES);
var timestamp = (time) => new Date(time).toISOString().replace(/\.\d+/, "");
async function changing(folder, change) {
  assertWritable(folder);
  const real = await inside(folder.root, STASHES);
  await mkdir(real, { recursive: true });
  return withLock(folder.root, `${STASHES}/.lock`, async () => {
    await removeDrafts(real);
    return change();
  });
}
async function takeId(root, stashes) {
  const path = await inside(root, LAST_ID);
  const noted = Number(/\d{1,9}/.exec(textOf(await readWhole(path, MIB) ?? Buffer.alloc(0), LAST_ID))?.[0] ?? 0);
  const named2 = (await namesIn(dirname(path))).map((name) => Number(/^\.?(\d{1,9})-/.exec(name)?.[1] ?? 0));
  const id = [...named2, ...stashes.map((stash) => stash.id ?? 0)].reduce((a, b) => Math.max(a, b), noted) + 1;
  await writeAtomically(path, `${id}
`);
  return id;
}
var entryOf = async (root, stash) => join(await inside(root, dirname(stash.path)), basename(stash.path));
async function move(root, stash, to, nameAs = (name) => name) {
  const folder = await inside(root, to);
  await mkdir(folder, { recursive: true });
  const taken = new Set((await namesIn(folder)).map((name2) => name2.toLowerCase()));
  let name = fileNameOf(stash);
  for (let copy = 2; taken.has(nameAs(name).toLowerCase()); copy++)
    name = fileNameOf(stash).replace(/\.md$/i, `-${copy}.md`);
  await moveFile(await entryOf(root, stash), join(folder, nameAs(name)));
  return `${to}/${nameAs(name)}`;
}
var expiryOf = ({ created, accessed }, ttlDays) => ttlDays === 0 ? Infinity : Math.max(created, accessed) + ttlDays * DAY;
async function currentStashes(folder, ttlDays, clock, known) {
  const isDue = (stash) => !stash.expired && expiryOf(stash, ttlDays) <= clock.now;
  const list2 = () => listStashes(folder.root, clock.zone);
  const listing = known ?? await list2();
  if (!listing.stashes.some(isDue)) return listing;
  await changing(folder, async () => {
    for (const stash of (await list2()).stashes.filter(isDue)) await move(folder.root, stash, EXPIRED);
  }).catch(() => "a later list will move them");
  return list2();
}
async function saveStash(folder, draft2, clock) {
  const { root } = folder;
  assertWritable(folder);
  assertStashFits(bytes(draft2.body));
  const [name, body] = [cleanName(draft2.name) || "stash", redact(draft2.body, "keep").trimEnd()];
  if (!body) throw new Refusal(STASH.empty);
  const [earlier, removed] = [await listStashes(root, clock.zone), await listStashes(root, clock.zone, "removed")];
  await makeFolder(await inside(root, STASHES), "*\n");
  return changing(folder, async () => {
    const id = await takeId(root, [...earlier.stashes, ...removed.stashes]);
    const path = `${STASHES}/${id}-${slugOf(name)}.md`;
    const time = timestamp(clock.now);
    const named2 = library("js-yaml").dump({ id, name }, { lineWidth: -1 });
    const text = `---
${named2}created: ${time}
accessed: ${time}
mode: ${draft2.mode}
---

${body}
`;
    assertStashFits(bytes(text));
    await writeAtomically(await inside(root, path), text);
    return { id, name, path, text, earlier };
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
  const path = await changing(folder, async () => {
    await noteAccess(root, stash, clock.now);
    return stash.expired ? move(root, stash, STASHES) : stash.path;
  }).catch(() => stash.path);
  return { stash: { ...stash, path }, body };
}
async function removeStash(folder, ref, clock) {
  assertWritable(folder);
  const stash = resolveStash((await listStashes(folder.root, clock.zone)).stashes, ref);
  return { ...stash, path: await changing(folder, () => move(folder.root, stash, dirname(stash.path), removedName)) };
}
async function restoreStash(folder, ref, clock) {
  assertWritable(folder);
  const { stashes } = await listStashes(folder.root, clock.zone, "removed");
  if (stashes.length === 0) throw new Refusal(STASH.noneRemoved);
  const stash = resolveStash(stashes, ref);
  return { ...stash, path: await changing(folder, () => move(folder.root, stash, dirname(stash.path))) };
}

// src/commands/context.ts
var MAX_PLACES = 8;
var excluded = () => new Refusal(CHAT.excluded);
var explain = (error, language) => printable(causeOf(error)[language]);
function changesNote(saved, given, language) {
  const typed = typeof given === "string" ? given : JSON.stringify(given).replaceAll("\\u001b", "\x1B");
  const places = (typeof saved === "string" ? redactionsIn(saved, typed) : redactedFields(saved, given)).map(oneLine);
  const shown = [...new Set(places)].slice(0, MAX_PLACES).join(" · ") + (new Set(places).size > MAX_PLACES ? " …" : "");
  return [
    places.length > 0 ? FILES.redacted(places.length, shown)[language] : "",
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
async function save(context, draft2, source = draft2.body) {
  const { folder, settings, clock, language } = context;
  const { id, name, path, text, earlier } = await saveStash(folder, draft2, clock);
  await currentStashes(folder, settings.stashTtlDays, clock, earlier);
  const namesake = earlier.stashes.findLast((stash) => stash.name.toLowerCase() === name.toLowerCase());
  return [
    STASH.saved(id, name, sizeText(bytes(text)), path)[language],
    namesake ? STASH.nameTaken(oneLine(stashRef(namesake)))[language] : "",
    changesNote(text, `${draft2.name}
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

// src/text/language.ts
function languageOf(text) {
  const ends = text.length > 4e3 ? `${text.slice(0, 2e3)}
${text.slice(-2e3)}` : text;
  const count = (pattern, within) => within.match(pattern)?.length ?? 0;
  const prose = ends.replace(/```[^]*?(?:```|$)|`[^`\n]*`|"[^"\n]*"|\([^()\n]*\)|(?<!\S)\S+\.[a-z]{1,4}(?!\S)/g, " ").trim();
  const [han, all] = [prose, ends].map((each) => count(/[\u4e00-\u9fff]/g, each));
  if (all === 0 || count(/[\u3040-\u30ff\uac00-\ud7af]/g, ends) * 4 > all) return "en";
  if (/^[^a-z]*[\u4e00-\u9fff]/i.test(ends)) return "zh";
  const grammar = count(/\b(?:the|an?|to|is|are|of|in|and|for|this|that|what|how|why|please|it|does)\b/gi, prose);
  if (/[的了吗呢吧把请帮这怎么]/.test(prose)) return han >= grammar ? "zh" : "en";
  return han > 0 && (grammar === 0 || han > 2 * count(/[a-z]+/gi, prose)) ? "zh" : "en";
}

// src/messages/why.ts
var WHY = {
  turnedOff: phrase("it was turned off for this chat", "已为本会话关闭"),
  privateRun: phrase("DSH_CONTINUITY is off for this run", "本次运行设置了 DSH_CONTINUITY=off"),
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
    title: phrase("the first prompt names its title", "第一条消息提到了它的标题"),
    subject: phrase("the first prompt clearly concerns it", "第一条消息明显与它有关"),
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
    unsure: phrase("The handoff may not be about this session's end.", "交接文件未必写的是该会话的结尾。"),
    other: phrase("The handoff is another session's.", "交接文件出自另一个会话。")
  },
  summary: phrase(
    "Tier: summary. No handoff covers the end, and the work was compacted or spans several chats.",
    "来源：摘要。没有交接文件涵盖结尾，而这项工作被压缩过或跨了多个会话。"
  ),
  tail: phrase(
    "Tier: tail. No handoff or summary covers how it ended.",
    "来源：最后一轮。交接文件和摘要都没有涵盖会话的结尾。"
  ),
  tailToo: phrase("How it ended is quoted too.", "同时引用了会话的结尾。"),
  bare: phrase(
    "Tier: none. No handoff, and nothing to quote within the budgets.",
    "来源：无。没有交接文件，预算内也没有可引用的内容。"
  ),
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

// src/git/reflog.ts
import { stat } from "node:fs/promises";
import { join as join3 } from "node:path";
var REFLOG_BYTES = 192 * 1024;
var ENTRY = /^([0-9a-f]{40,64}) ([0-9a-f]{40,64}) [^>\n]*> (\d+) \S+\t?(.*)$/gm;
var SWITCH = /^checkout: moving from (\S+) to (\S+)$/;
var RENAME = /^branch: renamed refs\/heads\/(\S+) to refs\/heads\/(\S+)$/i;
var DETACHED = /^[0-9a-f]{7,64}$|^HEAD\b|[~^]/;
function entriesIn(text, current) {
  const entries = [];
  const renamed = /* @__PURE__ */ new Map();
  let branch = current;
  for (const [, , commit, seconds, message] of [...text.matchAll(ENTRY)].reverse()) {
    entries.push({
      at: Number(seconds) * 1e3 + 999,
      commit,
      branch,
      isCommit: message.startsWith("commit: ")
    });
    const [, oldName, newName] = RENAME.exec(message) ?? [];
    if (oldName && newName) renamed.set(oldName, renamed.get(newName) ?? newName);
    const left = SWITCH.exec(message)?.[1];
    if (left) branch = DETACHED.test(left) ? void 0 : renamed.get(left) ?? left;
  }
  return entries.reverse();
}
async function reflogAt(folder) {
  const checkout = await checkoutAt(folder);
  if (!checkout) return void 0;
  const path = join3(checkout.gitDir, "logs", "HEAD");
  const [head, originHead, text, stats] = await Promise.all([
    readGitFile(join3(checkout.gitDir, "HEAD")),
    readGitFile(join3(checkout.commonDir, "refs", "remotes", "origin", "HEAD")),
    readGitFile(path, REFLOG_BYTES, "end"),
    stat(path).catch(() => void 0)
  ]);
  const branch = /^ref: refs\/heads\/([^.\s]\S*)/.exec(head)?.[1];
  const named2 = /^ref: refs\/remotes\/origin\/(\S+)/.exec(originHead)?.[1];
  const entries = entriesIn(text, branch);
  const last = entries.at(-1);
  if (last && stats && Math.abs(last.at - 499 - stats.mtimeMs) < 1e3) last.at = stats.mtimeMs;
  return {
    checkout,
    branch,
    onDefaultBranch: named2 ? branch === named2 : /^(?:main|master)$/.test(branch ?? ""),
    entries
  };
}
var entryAt = ({ entries }, time) => entries.findLast(({ at }) => at <= time);
function timesOnBranch({ entries, branch }) {
  const switches = entries.filter((entry, index) => index === 0 || entry.branch !== entries[index - 1].branch);
  return switches.flatMap(
    (entry, index) => entry.branch === branch ? { since: entry.at, until: switches[index + 1]?.at ?? Infinity } : []
  );
}

// src/work/first-prompt.ts
function parseFirstPrompt(typed) {
  const text = withoutDismissed(typed);
  const isAnew = asksAnew(text);
  return {
    text,
    subject: subjectOf(text),
    tickets: ticketsIn(text),
    looksBack: !isAnew && looksBack(text),
    asksAnew: isAnew
  };
}
var hasSubject = ({ subject, tickets }) => subject.length + tickets.length > 0;

// src/pointer/by-id.ts
var MAX_CANDIDATES = 10;
async function findSessions({ catalogue, digests, here, self, signal }, typed) {
  const found = [];
  for (const scope of ["workspace", "global"]) {
    const entries = await catalogue.scan(await catalogue.workspaces.inScope(here, scope), { signal });
    const matches = entries.filter(({ log }) => log.id !== self && idMatches(log.id, typed));
    const exact = matches.filter(({ log }) => log.id === typed);
    for (const entry of (exact.length > 0 ? exact : matches).slice(0, MAX_CANDIDATES)) {
      const digest = await digests.of(entry, signal);
      if (digest) found.push(digest);
    }
    if (found.length > 0) break;
  }
  return found;
}
async function* chainBefore(latest, lookup, history) {
  const seen = /* @__PURE__ */ new Set([shortId(latest.id)]);
  for (let { link } = latest; link && seen.size < MAX_CHAIN; ) {
    const id = link.shortId;
    if (seen.has(id)) return;
    seen.add(id);
    const entry = history?.withShortId(id);
    const [earlier, twin] = entry ? [await history.digestOf(entry, lookup.signal)] : await findSessions(lookup, id);
    if (!earlier || twin || !takesUp(link, earlier)) return;
    yield earlier;
    link = earlier.link;
  }
}

// src/search/related.ts
var MAX_TERMS = 16;
var CANDIDATES = 8;
var MIN_COVERAGE = 0.7;
var RARE_SHARE = 0.1;
var MIN_LEAD = 1.4;
function isClear(terms, total, matched, signals) {
  const found = terms.filter(({ text }) => matched.includes(text));
  const missed = terms.filter(({ text }) => !matched.includes(text) && !straddles(text, matched));
  const rare = found.flatMap(
    ({ text, parts }) => text.length > 1 && parts <= Math.max(3, RARE_SHARE * total) ? text : []
  );
  const specific = hasEnoughRareWords(countWords(rare), countWords(rare.filter(signals)));
  return specific && weightOf(found) >= MIN_COVERAGE * weightOf([...found, ...missed]);
}
function rankSessions(index, sought, now) {
  return rank(index, candidates(index, sought.terms, { commands: false }, CANDIDATES), sought, now);
}
function findRelated(store, cwds, { subject, looksBack: looksBack2, asksAnew: asksAnew2 }, eligible, now) {
  const read2 = (use) => store.snapshot((sql) => use(new IndexReader(sql, cwds, "session")));
  const query = { words: "", terms: subject.slice(0, MAX_TERMS) };
  const isSought = subject.length > 0 && !asksAnew2 && hasFts5();
  const weighed = isSought ? read2((index) => ({ sought: weigh(index, query), total: index.partCount })) : void 0;
  const found = weighed?.sought.terms.filter(({ parts }) => parts > 0) ?? [];
  if (!weighed || found.length === 0) return { likely: () => [] };
  const { sought, total } = weighed;
  let ranked;
  const ranking = () => ranked ??= read2((index) => rankSessions(index, { ...sought, terms: found }, now))?.filter(
    ({ document }) => eligible(document.id)
  ) ?? [];
  const likely = () => ranking().map(({ document }) => document.id);
  const foundAnywhere = found.map(({ text }) => text);
  if (!isClear(sought.terms, total, foundAnywhere, () => true)) return { likely };
  const [best, next] = ranking();
  if (!best || next && best.score < MIN_LEAD * next.score) return { likely };
  const title = termsOf(best.document.title);
  const signals = (term) => looksBack2 || title.includes(term);
  return { likely, clear: isClear(sought.terms, total, [...best.matched], signals) ? best.document.id : void 0 };
}

// src/pointer/named.ts
var LEAD = 1.4;
var SESSION_ID = /(?<![\w-])(?:session-)?[0-9a-f]{8}[0-9a-f-]{0,28}(?!\w)/gi;
var sessionNamedById = (prompt, ids) => (prompt.slice(0, OPENING_CHARS).match(SESSION_ID) ?? []).map((typed) => ids.filter((id) => idMatches(id, typed))).find((found) => found.length === 1)?.[0];
function workWithTicket(prompt, works) {
  for (const wanted of prompt.tickets) {
    const has = (tickets) => tickets.some((ticket) => isSameTicket(ticket, wanted));
    const all = works.filter(({ sessions }) => sessions.some(({ tickets }) => has(tickets)));
    const isAbout = ({ sessions, aside }) => !aside && sessions.some(
      ({ title, opening, tickets }) => has([...ticketsIn(title), ...ticketsIn(opening), ...tickets.slice(0, 1)])
    );
    const work = all.find(isAbout) ?? all.find(({ aside }) => !aside) ?? all[0];
    if (work) return work;
  }
  return void 0;
}
function bestMatch(matches) {
  const top = Math.max(...matches.map(({ score }) => score));
  const close = matches.filter(({ score }) => LEAD * score >= top);
  const real = close.filter(({ work }) => !work.aside);
  const [first, ...others] = real.length > 0 ? real : close;
  return first?.by ? first : others.find(({ by }) => by === "title");
}

// src/pointer/recent.ts
function worksAmong(digests, history) {
  const byShortId = new Map(digests.map((digest) => [shortId(digest.id), digest]));
  const chains = digests.filter(({ id }) => !history.isPassedOver(id)).map((digest) => {
    const chain = [digest];
    for (; ; ) {
      const { link } = chain.at(-1);
      const earlier = link && byShortId.get(link.shortId);
      if (!earlier || chain.includes(earlier) || !takesUp(link, earlier)) return chain;
      chain.push(earlier);
    }
  });
  return Array.from(Map.groupBy(chains, (chain) => chain.at(-1)).values(), ([latest]) => workOf(latest));
}
async function glanceAtRecent(history, count, into, signal) {
  let open2 = 0;
  for (const entry of history.likelyLatest()) {
    const digest = await history.glanceAt(entry);
    signal.throwIfAborted();
    if (!digest) continue;
    into.push(digest);
    if (!history.isPassedOver(digest.id)) open2++;
    if (open2 === count || into.length === 2 * count) return;
  }
}

// src/pointer/request.ts
var OPTIONAL_SHARE = 0.7;
function optional({ catalogue, settings, now, signal }, subject, ms, work) {
  const left = now + OPTIONAL_SHARE * settings.timeoutMs - Date.now();
  return atMost(Math.max(1, Math.min(ms, left)), signal, work).catch((error) => {
    signal.throwIfAborted();
    return void catalogue.faults.note(subject, error);
  });
}

// src/pointer/word-matches.ts
var SHARE_WITH_TITLE = 0.5;
var SHARE = 0.7;
var SHARE_IF_NEAR = 0.4;
var RARE_SHARE2 = 0.15;
var LIKEWISE = /也|同样|类似|参[考照]/;
var isIn = (...lists) => (term) => lists.every((list2) => list2.includes(term));
var namesIn2 = (terms) => terms.some(isChinese) ? terms.filter((term) => /^[a-z]/.test(term)) : [];
function isPartOf(terms, name, rare) {
  const { words, share: share2 } = overlap(terms, isIn(name));
  return share2 > 0.5 && (words >= 2 || overlap(terms, isIn(name, rare)).words >= 1);
}
function hasMostOf(title, subject) {
  const { words, share: share2 } = overlap(title, isIn(subject));
  return share2 > 0.5 && words >= 2;
}
function namesTitle({ subject, continued, rare, isReturn, isLikewise }, title, holds) {
  const hasName = namesIn2(title).some(isIn(namesIn2(subject), rare));
  if (hasName && !isLikewise && overlap(rare, isIn(title)).words >= RARE_WORDS_IF_SIGNALLED) return true;
  if (isReturn) return hasMostOf(title, subject) || [continued, subject].some((terms) => isPartOf(terms, title, rare));
  const needed = overlap(title, isIn(subject)).words >= 3 ? SHARE_WITH_TITLE : SHARE;
  return hasMostOf(title, subject) && overlap(subject, holds).share >= needed;
}
function concerns({ subject, continued, rare, isReturn, isLikewise }, { titleTerms, sessions }, holds) {
  const rareHeld = overlap(rare, holds).words;
  const signalled = isReturn ? rareHeld : overlap(rare, isIn(titleTerms)).words;
  if (overlap(subject, holds).share >= SHARE && hasEnoughRareWords(rareHeld, signalled)) return true;
  const pointsAtTitle = !isLikewise && overlap(continued, isIn(rare, titleTerms)).words >= 1;
  if (pointsAtTitle && rareHeld >= RARE_WORDS_IF_SIGNALLED) return true;
  return overlap(continued, holds).share >= SHARE && (isPartOf(continued, subjectOf(sessions.at(-1).opening), rare) || overlap(continued, (term) => rare.includes(term) && holds(term)).words >= RARE_WORDS_IF_SIGNALLED);
}
function isSibling({ subject, isReturn }, title, holds) {
  if (isReturn) return false;
  const names = namesIn2(title);
  if (names.length > 0 && !names.some(isIn(subject)) && !namesIn2(subject).every(holds)) return true;
  const differs = overlap(title, isIn(subject)).share < 1 && overlap(subject, holds).share < 1;
  return hasMostOf(title, subject) && differs && countWords(subject) <= countWords(title);
}
function matchesOf({ text, subject, looksBack: looksBack2, asksAnew: asksAnew2 }, works) {
  const holders = works.map(({ sessions }) => among(sessions.map(({ topics }) => topics).join("")));
  const rare = subject.filter((term) => holders.filter((holds) => holds(term)).length <= 1 + RARE_SHARE2 * works.length);
  const continued = subjectOf(returningClause(text) ?? "");
  const asked = { subject, continued, rare, isReturn: looksBack2, isLikewise: LIKEWISE.test(text) };
  return works.flatMap((work, index) => {
    const [holds, title] = [holders[index], work.titleTerms];
    const held = overlap(subject, holds);
    if (held.words === 0) return [];
    const [inTitle, rareHeld] = [overlap(subject, isIn(title)).words, overlap(rare, holds).words];
    const by = namesTitle(asked, title, holds) ? "title" : concerns(asked, work, holds) ? "subject" : void 0;
    const isHinted = rareHeld >= 1 && held.share >= SHARE_IF_NEAR && (looksBack2 || rareHeld >= RARE_WORDS_IF_SIGNALLED);
    return [
      {
        work,
        score: held.words + rareHeld + 2 * inTitle + overlap(rare, isIn(title)).words,
        isNear: inTitle >= 1 && held.words >= 2 || isHinted || namesIn2(subject).filter(holds).some(isIn(rare)),
        by: asksAnew2 || isSibling(asked, title, holds) ? void 0 : by
      }
    ];
  });
}

// src/pointer/by-prompt.ts
var MAX_OLDER = 24;
var READ_MS = 800;
function findAmong(prompt, works) {
  const matches = matchesOf(prompt, works);
  const clause = continuingClause(prompt.text);
  const isBeside = clause !== void 0 && ticketsIn(clause).length === 0 && subjectOf(clause).length > 0;
  const byTicket = { work: workWithTicket(prompt, works), by: "ticket" };
  const byWords = prompt.tickets.length === 0 || isBeside ? bestMatch(matches) : void 0;
  const best = byWords?.by ? byWords : byTicket;
  return { named: best?.work && best.by && { id: best.work.id, by: best.by }, matches };
}
async function withSuccessors({ catalogue }, history, ids) {
  const digests = [];
  const queue = new Set(ids);
  for (const id of queue) {
    const entry = history.withId(id);
    const digest = entry && await history.glanceAt(entry);
    if (!digest) continue;
    if (digests.push(digest) === MAX_OLDER) break;
    for (const next of catalogue.store.read((sql) => sessionsLinkedTo(sql, shortId(id))) ?? []) queue.add(next);
  }
  return digests.sort((a, b) => b.promptAt - a.promptAt);
}
async function findAmongOlder(request, prompt, history, recent) {
  const { catalogue, now } = request;
  const ticketed = prompt.tickets.flatMap(
    (ticket) => catalogue.store.read((sql) => sessionsWithTicket(sql, [...history.cwds], numberOf(ticket))) ?? []
  );
  const mayName = (id2) => history.withId(id2) !== void 0 && !history.isPassedOver(id2);
  const { likely, clear } = findRelated(catalogue.store, [...history.cwds], prompt, mayName, now);
  const isOlder = (id2) => !recent.some((digest) => digest.id === id2);
  const candidates2 = [...ticketed, ...prompt.looksBack ? likely() : clear ? [clear] : []];
  const older = await withSuccessors(request, history, candidates2.filter(isOlder));
  const works = worksAmong([...recent, ...older.filter(({ id: id2 }) => isOlder(id2))], history);
  const found = findAmong(prompt, works);
  const workWith = (id2) => works.find(({ sessions }) => sessions.some((each) => each.id === id2));
  const { id = "", by } = found.named ?? {};
  const [preferred] = by === "subject" && history.withId(id)?.row?.indexed ? likely() : [];
  if (preferred && workWith(preferred)?.id !== id) found.named = void 0;
  const concerned = prompt.tickets.length === 0 ? workWith(clear) : void 0;
  found.named ??= concerned && { id: concerned.id, by: "subject" };
  return found;
}
async function findByPrompt(request, prompt, history, recent) {
  const id = sessionNamedById(
    prompt.text,
    history.entries.map(({ log }) => log.id)
  );
  if (id) return { named: { id, by: "id" }, matches: [] };
  if (!hasSubject(prompt)) return { matches: [] };
  const found = await findAmongOlder(request, prompt, history, recent);
  const mayBeUnread = prompt.looksBack || prompt.tickets.length > 0;
  if (found.named || !mayBeUnread || !recent.some(({ partial }) => partial)) return found;
  await optional(request, "recent sessions", READ_MS, async (signal) => {
    for (const [index, { id: id2, partial }] of recent.entries()) {
      if (partial) recent[index] = await history.digestOf(history.withId(id2), signal) ?? recent[index];
    }
  });
  return findAmong(prompt, worksAmong(recent, history));
}

// src/pointer/history.ts
var CLOCK_SKEW_MS = 5 * MINUTE;
var MTIME_GRAIN_MS = 2e3;
var UNDATED_READS = 4;
var byActivity = (a, b) => b.activity - a.activity || a.createdAt - b.createdAt;
function unreadAmong(entries) {
  const lastKnown = ({ row, log }) => row?.promptAt ?? log.createdAt ?? 0;
  const undated = entries.filter(({ log }) => log.modifiedAt === void 0).sort((a, b) => lastKnown(b) - lastKnown(a));
  const likeliest = undated.slice(0, UNDATED_READS);
  const boundOf = (entry) => entry.log.modifiedAt ?? (likeliest.includes(entry) ? Number.MAX_VALUE : lastKnown(entry));
  return entries.flatMap((entry) => isCurrent(entry) ? [] : { entry, activity: boundOf(entry), createdAt: 0 }).sort(byActivity);
}
var History = class _History {
  /** How far from this workspace it reaches. */
  scope;
  cwds;
  /** Every session in scope but the asker, the archived too. */
  entries;
  #lookup;
  /** Each is sorted latest first. */
  #known;
  #unread;
  #digests = /* @__PURE__ */ new Map();
  #byShortId;
  static async of(lookup, scope) {
    const { catalogue, here, self, signal } = lookup;
    const workspaces = await catalogue.workspaces.inScope(here, scope);
    const cwds = new Set(workspaces.map(({ cwd }) => cwd));
    const entries = await catalogue.scan(workspaces, { signal, quick: "hurried" });
    const mayServe = ({ log, row }) => log.id !== self && (!row || cwds.has(row.cwd));
    return new _History(lookup, scope, cwds, entries.filter(mayServe));
  }
  constructor(lookup, scope, cwds, entries) {
    this.#lookup = lookup;
    this.scope = scope;
    this.cwds = cwds;
    this.entries = entries;
    this.#unread = unreadAmong(entries);
    this.#known = entries.filter((entry) => isCurrent(entry) && entry.row.promptAt !== null).map((entry) => ({ entry, activity: this.#activityAt(entry.row.promptAt), createdAt: entry.row.createdAt })).sort(byActivity);
  }
  /** An archived session is never chosen or listed, though a chain can lead back through it. */
  isPassedOver(id) {
    const { archived, handoffWriter } = this.#lookup;
    return archived.has(id) && shortId(id) !== handoffWriter;
  }
  /** The sessions that `wanted` accepts, by their last prompt. A log's mtime bounds that, so most are never read. */
  async *latestFirst(wanted, signal) {
    const counts = ({ entry }) => !this.isPassedOver(entry.log.id) && (!wanted || wanted(entry));
    const [known, unread] = [this.#known.filter(counts), this.#unread.filter(counts)];
    for (; ; ) {
      while (unread[0] && unread[0].activity + MTIME_GRAIN_MS >= (known[0]?.activity ?? -Infinity)) {
        const { entry } = unread.shift();
        const digest2 = await this.digestOf(entry, signal);
        if (!digest2) continue;
        known.push({ entry, digest: digest2, activity: this.#activityAt(digest2.promptAt), createdAt: digest2.createdAt });
        known.sort(byActivity);
      }
      const next = known.shift();
      if (!next) return;
      const digest = next.digest ?? await this.digestOf(next.entry, signal);
      if (digest) yield digest;
    }
  }
  /** Roughly latest first, with no log read: one that has to be stands where its mtime puts it. */
  likelyLatest() {
    return [...this.#known, ...this.#unread].sort(byActivity).map(({ entry }) => entry);
  }
  async digestOf(entry, signal = this.#lookup.signal) {
    if (!this.#digests.has(entry))
      this.#digests.set(entry, await this.#ifInScope(await this.#lookup.digests.of(entry, signal)));
    return this.#digests.get(entry);
  }
  /** What can be known of a session in a few milliseconds. It may be out of date, or of its start only. */
  async glanceAt(entry) {
    const { digests, signal } = this.#lookup;
    return this.#digests.has(entry) ? this.#digests.get(entry) : this.#ifInScope(await digests.glance(entry, signal));
  }
  withId(id) {
    return this.entries.find(({ log }) => log.id === id);
  }
  /** Undefined unless just one session has it. */
  withShortId(id) {
    const found = (this.#byShortId ??= Map.groupBy(this.entries, ({ log }) => shortId(log.id))).get(id);
    return found?.length === 1 ? found[0] : void 0;
  }
  #activityAt(promptAt) {
    return promptAt > this.#lookup.now + CLOCK_SKEW_MS ? -promptAt : promptAt;
  }
  /** Different folders can share one log directory. */
  async #ifInScope(digest) {
    const { catalogue, here } = this.#lookup;
    if (!digest || this.cwds.has(digest.cwd)) return digest;
    const workspace = await catalogue.workspaces.get(digest.cwd);
    return workspace && inScope(this.scope, here, workspace) ? digest : void 0;
  }
};

// src/pointer/scopes.ts
var DISCOVERY_MS = 200;
var SCOPES = ["workspace", "repository", "global"];
async function historyIn(lookup, scope) {
  const history = await History.of(lookup, scope);
  return { history, latest: (await history.latestFirst().next()).value };
}
async function nearestHistory(lookup, settings) {
  const { catalogue, here, now, signal } = lookup;
  if (settings.scope !== "workspace") await catalogue.workspaces.followMove(here);
  let nearest = await historyIn(lookup, "workspace");
  if (!nearest.latest || (await unknownDirectories(catalogue, signal)).some(({ tried }) => !tried)) {
    const spare = Math.max(1, Math.min(DISCOVERY_MS, (now + settings.timeoutMs - Date.now()) / 3));
    await atMost(spare, signal, (brief) => discoverWorkspaces(catalogue, brief));
    const spellings = await catalogue.workspaces.inScope(here, "workspace");
    if (spellings.length > nearest.history.cwds.size) nearest = await historyIn(lookup, "workspace");
  }
  for (const scope of SCOPES.slice(1, SCOPES.indexOf(settings.scope) + 1)) {
    if (nearest.latest) break;
    await discoverWorkspaces(catalogue, signal);
    nearest = await historyIn(lookup, scope);
  }
  return nearest;
}

// src/pointer/choose.ts
var MATCHED_SESSIONS = 24;
var LISTED_SESSIONS = 8;
var RECENT_MS = 600;
var CHAIN_MS = 600;
var BRANCH_MS = 600;
async function wholeWork(request, history, latest) {
  const sessions = [latest];
  if (latest.link) {
    await optional(request, "earlier sessions", CHAIN_MS, async (signal) => {
      for await (const earlier of chainBefore(latest, { ...request, signal }, history)) sessions.push(earlier);
    });
  }
  return workOf([...sessions]);
}
var isRetryOf = ({ opening }, { sessions }) => sessions.some(({ topics }) => overlap(subjectOf(opening), among(topics)).share >= 0.5);
async function pastAsides(request, history, sessions) {
  const isAside = ({ id, aside }) => aside !== void 0 && shortId(id) !== request.handoffWriter && !(aside === "unanswered" && request.isInTurn(id));
  const first = (await sessions(-Infinity).next()).value;
  const latest = first && await wholeWork(request, history, first);
  if (!latest || !isAside(latest)) return latest;
  const since2 = latest.promptAt - DAY;
  const unanswered = latest.aside === "unanswered" ? [latest] : [];
  for await (const digest of sessions(since2)) {
    if (digest.activeAt < since2) break;
    if (digest.id === latest.id) continue;
    const work = await wholeWork(request, history, digest);
    if (!isAside(work)) return unanswered.find((each) => !isRetryOf(each, work)) ?? work;
    if (work.aside === "unanswered") unanswered.push(work);
  }
  return unanswered[0] ?? latest;
}
var modifiedSince = ({ log }, time) => (log.modifiedAt ?? Infinity) >= time;
function latestOnBranch(request, history, reflog) {
  const times = timesOnBranch(reflog);
  const mayBeOn = (entry) => times.some(({ since: since2, until }) => modifiedSince(entry, since2) && (entry.row?.promptAt ?? 0) < until);
  return optional(
    request,
    "branch",
    BRANCH_MS,
    (signal) => pastAsides(request, history, async function* (since2) {
      for await (const digest of history.latestFirst(
        (entry) => modifiedSince(entry, since2) && mayBeOn(entry),
        signal
      )) {
        if (!digest.movedTo && entryAt(reflog, digest.activeAt)?.branch === reflog.branch) yield digest;
      }
    })
  );
}
async function choose(request, reflog) {
  const { settings, use } = request;
  const { history, latest } = await nearestHistory(request, settings);
  const prompt = settings.related && use === void 0 ? parseFirstPrompt(request.prompt) : void 0;
  const recent = [];
  const count = prompt && hasSubject(prompt) ? MATCHED_SESSIONS : LISTED_SESSIONS;
  await optional(request, "recent sessions", RECENT_MS, (signal) => glanceAtRecent(history, count, recent, signal));
  const found = prompt && latest ? await request.catalogue.faults.guard("related session", () => findByPrompt(request, prompt, history, recent)) : void 0;
  const choice = (work2, rule) => work2 && { work: work2, rule, history, latest, recent, matches: found?.matches ?? [] };
  if (use !== void 0) {
    const [picked] = await findSessions(request, use);
    return choice(picked && await wholeWork(request, history, picked), "picked");
  }
  const named2 = found?.named && await history.digestOf(history.withId(found.named.id));
  if (named2) return choice(await wholeWork(request, history, named2), found.named.by);
  const isOnBranch = reflog?.branch !== void 0 && !reflog.onDefaultBranch && history.scope === "workspace";
  const onBranch = isOnBranch ? await latestOnBranch(request, history, reflog) : void 0;
  if (onBranch && (!onBranch.aside || onBranch.aside === "unanswered")) return choice(onBranch, "branch");
  const work = await pastAsides(
    request,
    history,
    (since2) => history.latestFirst((entry) => modifiedSince(entry, since2))
  );
  return choice(work, work?.id === latest?.id ? history.scope : "pastAsides");
}

// src/git/commits.ts
import { createHash } from "node:crypto";
import { dirname as dirname2 } from "node:path";
import { promisify } from "node:util";
var SAFE_FLAGS = ["--no-pager", "--literal-pathspecs", "-c", "core.fsmonitor=false", "-c", "log.follow=false"];
var SAFE_ENV = { GIT_ALLOW_PROTOCOL: "", GIT_NO_LAZY_FETCH: "1", GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0" };
var RAW_CHANGE = /^:.* ([0-9a-f]{40,64}) [A-Z]+\t/;
async function git(folder, args, signal) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_/i.test(name));
  const env = { ...Object.fromEntries(inherited), ...SAFE_ENV };
  const options = { env, signal, cwd: dirname2(process.execPath), killSignal: "SIGKILL", windowsHide: true };
  const run = promisify(process.getBuiltinModule("node:child_process").execFile);
  try {
    return (await run("git", ["-C", folder, ...SAFE_FLAGS, ...args], options)).stdout;
  } catch (error) {
    if (codeOf(error) === "ABORT_ERR") throw error;
    return "";
  }
}
async function commitsSince(reflog, time, signal) {
  const { entries, checkout } = reflog;
  const then = entryAt(reflog, time);
  if (then && then.commit === entries.at(-1).commit) return 0;
  const later = entries.slice(entries.indexOf(then) + 1);
  if (then && later.every(({ isCommit }) => isCommit)) return later.length;
  const range = then ? `^${then.commit}` : `--max-age=${Math.ceil(time / 1e3)}`;
  return Number(await git(checkout.top, ["rev-list", "--count", range, "HEAD", "--"], signal));
}
function blobIds(data) {
  const spellings = [data, Buffer.from(data.toString("latin1").replaceAll("\r\n", "\n"), "latin1")];
  return spellings.flatMap(
    (each) => ["sha1", "sha256"].map((hash) => createHash(hash).update(`blob ${each.length}\0`).update(each).digest("hex"))
  );
}
async function commitDates(folder, paths, read2, signal) {
  const unmodified = /* @__PURE__ */ new Map();
  const tree = await git(folder, ["ls-tree", "-z", "HEAD", "--", ...paths], signal);
  for (const [, blob, path] of tree.matchAll(/ blob (\w+)\t([^\0]+)/g)) {
    if (blobIds(await read2(path)).includes(blob)) unmodified.set(path, blob);
  }
  if (unmodified.size === 0) return /* @__PURE__ */ new Map();
  const flags = [
    "--no-show-signature",
    "--no-renames",
    "--no-color",
    "--no-abbrev",
    "--raw",
    "--root",
    "-c",
    "--format=%ct"
  ];
  const log = await git(
    folder,
    ["log", ...flags, `-${unmodified.size === 1 ? 1 : 500}`, "HEAD", "--", ...unmodified.keys()],
    signal
  );
  const dates = /* @__PURE__ */ new Map();
  let time = 0;
  for (const line of log.split("\n")) {
    const blob = RAW_CHANGE.exec(line)?.[1];
    if (/^\d+$/.test(line)) time = Number(line) * 1e3;
    else if (!dates.has(blob)) dates.set(blob, time);
  }
  return new Map(log ? Array.from(unmodified, ([path, blob]) => [path, dates.get(blob) ?? time]) : []);
}

// src/pointer/changes.ts
var GIT_MS = 400;
var BRANCH_BYTES = 60;
async function gitChanges(reflog, { activeAt }, count) {
  const [was, is] = [entryAt(reflog, activeAt)?.branch, reflog.branch];
  return was && is && was !== is ? { branches: { was, is } } : { commits: await count() };
}
function changesText({ branches, commits } = {}, language) {
  const words = WORDING[language];
  const branch = (name) => quoteName(clip(name, BRANCH_BYTES));
  return branches ? words.branches(branch(branches.was), branch(branches.is)) : commits ? words.commits(commits) : "";
}

// src/pointer/handoff.ts
import { join as join4 } from "node:path";
var GRACE_MS = 5 * MINUTE;
var SOON_AFTER_MS = HOUR;
var BEST_FIRST = ["fresh", "stale", "unsure", "other"];
function lastWrite({ path, signature, stated }, sessions) {
  const writes = sessions.flatMap(
    ({ id, files }) => files.flatMap(([changed, at]) => changed.toLowerCase() === path.toLowerCase() ? { by: shortId(id), at } : [])
  );
  if (signature?.writer) writes.push({ by: signature.writer, at: stated.since });
  return writes.sort((a, b) => b.at - a.at)[0];
}
var isAsWritten = ({ stats }, write) => write !== void 0 && Math.abs(stats.mtimeMs - write.at) <= SAME_MOMENT_MS;
function wentOnAfter({ activeAt, promptAt, orderedAt = 0, files, ending }, time, now) {
  const latest = time % MINUTE === 0 ? time + MINUTE - 1 : time;
  const changedFilesSince = promptAt > latest && files.some(([, at]) => at >= promptAt);
  const coversUntil = ending === "completed" ? time + GRACE_MS : latest + SAME_MOMENT_MS;
  return Math.min(activeAt, now) > coversUntil || Math.min(orderedAt, now) > latest || changedFilesSince;
}
function standingOf({ time, dayOnly }, write, work, rivals, now) {
  const isOwn = work.sessions.some(({ id }) => shortId(id) === write?.by);
  const isUntouched = write !== void 0 && time <= write.at + GRACE_MS;
  if (write && !isOwn) return isUntouched ? "other" : "unsure";
  if (wentOnAfter(work, time, now)) {
    const predates = !isOwn && time < work.sessions.at(-1).createdAt;
    const isRivals = rivals.some(({ createdAt, activeAt }) => createdAt <= time && time <= activeAt + SOON_AFTER_MS);
    return predates && isRivals ? "unsure" : "stale";
  }
  if (isUntouched) return "fresh";
  const later = rivals.filter(({ activeAt }) => activeAt > work.activeAt);
  const mayBeRivals = later.some(({ createdAt }) => createdAt <= time || time > work.activeAt + SOON_AFTER_MS);
  return mayBeRivals || dayOnly && time - DAY < work.activeAt ? "unsure" : "fresh";
}
async function committed(request, root, files) {
  const sizes = new Map(files.flatMap(({ path, stats }) => stats.size <= MIB ? [[path, stats.size]] : []));
  if (sizes.size === 0 || !await checkoutAt(root)) return /* @__PURE__ */ new Map();
  const read2 = (path) => readStart(join4(root, path), sizes.get(path) ?? 0);
  return optional(request, "git", GIT_MS, (signal) => commitDates(root, [...sizes.keys()], read2, signal));
}
async function chooseHandoff(request, root, { byEntry, problems }, work, others) {
  const { now, settings } = request;
  const rivals = others.filter(({ id, aside }) => !aside && !work.sessions.some((session) => session.id === id));
  const writes = new Map(byEntry.flat().map((file) => [file, lastWrite(file, [...work.sessions, ...rivals])]));
  const hasOwnTime = ({ stated, signature }) => !!stated && stated.since === stated.until && !signature;
  const undated = [...writes].flatMap(([file, write]) => isAsWritten(file, write) || hasOwnTime(file) ? [] : file);
  const commits = await committed(request, root, undated);
  const handoffs = byEntry.flatMap((files) => {
    const judged = files.flatMap((file) => {
      const write = writes.get(file);
      const date = dateOf(isAsWritten(file, write) ? { stats: file.stats } : file, commits?.get(file.path));
      if (Math.min(work.activeAt, now) - date.time > Math.max(GRACE_MS, settings.handoffMaxAgeDays * DAY)) {
        problems.push(HANDOFF_TEXT.tooOld(file.path, settings.handoffMaxAgeDays));
        return [];
      }
      const standing = standingOf(
        date,
        write && date.time >= write.at - GRACE_MS ? write : void 0,
        work,
        rivals,
        now
      );
      const isDateInDoubt = !commits && undated.includes(file);
      return [{ path: file.path, ...date, standing: standing === "fresh" && isDateInDoubt ? "unsure" : standing }];
    });
    return judged.sort((a, b) => b.time - a.time);
  });
  return BEST_FIRST.flatMap((wanted) => handoffs.filter(({ standing }) => standing === wanted))[0];
}

// src/pointer/others.ts
var MAX_OTHERS = 2;
var RECENT_MS2 = 14 * DAY;
function othersOf({ work, history, latest, recent, matches }) {
  const has = ({ sessions }, id) => sessions.some((session) => session.id === id);
  const works = worksAmong(recent, history);
  const isLater = latest !== void 0 && latest.promptAt >= work.promptAt && !has(work, latest.id);
  const later = isLater ? [works.find(({ id }) => id === latest.id) ?? workOf([latest])] : [];
  const isOther = ({ id, sessions }) => !history.withId(id)?.unconfirmed && !sessions.some((session) => has(work, session.id));
  const hint = matches.filter((match) => match.isNear && isOther(match.work)).sort((a, b) => b.score - a.score);
  const lately = works.filter((each) => isOther(each) && each.activeAt > (latest?.promptAt ?? 0) - RECENT_MS2);
  const ranked = [
    ...later,
    ...hint.slice(0, 1).map((match) => match.work),
    ...lately.filter(({ aside }) => !aside),
    ...lately.filter(({ aside }) => aside === "question")
  ];
  const distinct = ranked.filter(({ id }, index) => ranked.findIndex((other) => other.id === id) === index);
  return { works: distinct.slice(0, MAX_OTHERS), passedOver: isLater };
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
function runningOf({ catalogue, isInTurn, now }, { id, ending, activeAt }) {
  if (ending !== "open") return "no";
  if (isInTurn(id)) return "yes";
  const pid = catalogue.store.read((sql) => storedJson(sql, "runners", id));
  if (pid === void 0) return now - activeAt < UNEXPLAINED_SILENCE_MS ? "unknown" : "no";
  return pid !== process.pid && now - activeAt < SILENCE_MS && isAlive(pid) ? "yes" : "no";
}

// src/pointer/gather.ts
async function foldersOf({ catalogue: { workspaces } }, { cwd, movedTo }) {
  const moved = movedTo && await exists(movedTo) ? await workspaces.resolve(movedTo) : void 0;
  return [moved, await workspaces.get(cwd)].filter((folder) => folder !== void 0);
}
async function handoffIn(request, folders, { work, recent }, filesHere, problems) {
  const { here, settings, now, zone } = request;
  for (const { cwd, real } of folders) {
    const isHere = real === here.real;
    const files = isHere ? filesHere : await findHandoffs(cwd, settings.handoffPaths, { now, zone }, request.catalogue.workspaces.isExcluded);
    if (!files) continue;
    const others = recent.filter((digest) => isHere ? !digest.movedTo : (digest.movedTo ?? digest.cwd) === cwd);
    const handoff = await chooseHandoff(request, isHere ? here.cwd : cwd, files, work, others);
    problems.push(...files.problems);
    if (handoff) return isHere ? handoff : { ...handoff, path: `${cwd.replace(/[\\/]+$/, "")}/${handoff.path}` };
  }
  return void 0;
}
async function gather(request, choice, { reflog, handoffs }) {
  const {
    catalogue: { faults },
    here,
    hasTool,
    language,
    now,
    zone
  } = request;
  const { work, rule } = choice;
  const folders = await foldersOf(request, work);
  const elsewhere = folders[0] && folders[0].real !== here.real ? folders[0].cwd : void 0;
  const problems = [];
  const [handoff, journal, git2] = await Promise.all([
    faults.guard("handoff", () => handoffIn(request, folders, choice, handoffs, problems)),
    faults.guard("journal", () => countStanding(here.cwd)),
    reflog && !elsewhere ? gitChanges(
      reflog,
      work,
      () => optional(request, "git", GIT_MS, (signal) => commitsSince(reflog, work.activeAt, signal))
    ) : void 0
  ]);
  const running = runningOf(request, work);
  const others = othersOf(choice);
  const picked = rule === "picked";
  return {
    facts: { work, picked, running, elsewhere, git: git2, handoff, journal, others, hasTool, language, now, zone },
    problems
  };
}

// src/text/quoted-lines.ts
var MIN_LINE_BYTES = 24;
var FIRST_CLAIM_BYTES = 100;
function textLine(label, text, weight) {
  const line = oneLine(text);
  return { label, weight, within: (max) => clipWords(line, max), core: Math.min(bytes(line), FIRST_CLAIM_BYTES) };
}
var excerptLine = (label, excerpt, weight) => ({
  label,
  weight,
  within: (max) => quoteExcerpt(excerpt, max),
  core: bytes(quoteExcerpt(excerpt, Infinity, "keys"))
});
function listLine(label, items, gap, weight, cut) {
  const more = (shown) => shown < items.length ? ` (+${items.length - shown})` : "";
  const first = (count) => items.slice(0, count).join(gap) + more(count);
  const within = (max) => {
    const count = items.findLastIndex((_, index) => bytes(first(index + 1)) <= max) + 1;
    const start = count > 0 || cut ? "" : clipWords(items[0] ?? "", max - bytes(more(1)));
    return count > 0 ? first(count) : start && start + more(1);
  };
  return { label, weight, within, core: Math.min(bytes(first(items.length)), FIRST_CLAIM_BYTES) };
}
function fitted(lines, room) {
  const cores = share(
    lines.map(({ core, weight }) => ({ need: core, weight })),
    room
  );
  if (lines.some(({ core }, index) => cores[index] < Math.min(core, MIN_LINE_BYTES))) return void 0;
  const wants = lines.map(({ within, weight }, index) => ({
    need: Math.max(0, bytes(within(room)) - cores[index]),
    weight
  }));
  const extras = share(wants, room - cores.reduce((sum, core) => sum + core, 0));
  const texts = lines.map(({ within }, index) => within(cores[index] + extras[index]));
  for (const [index, { within }] of [...lines.entries()].sort(([, a], [, b]) => b.weight - a.weight))
    texts[index] = within(room - bytes(texts.toSpliced(index, 1).join("")));
  return texts.every(Boolean) ? texts : void 0;
}
function quoteLines(heading, all, budget) {
  const lines = all.filter(({ core }) => core > 0);
  while (lines.length > 0) {
    const prefixes = lines.map(({ label }) => `
> ${label}`);
    const texts = fitted(lines, budget - bytes(heading + prefixes.join("")));
    if (texts) return heading + texts.map((text, index) => prefixes[index] + text).join("");
    lines.splice(
      lines.findIndex(({ spare }) => spare),
      1
    );
  }
  return "";
}

// src/work/excerpts.ts
var SECTION_WEIGHTS = { work: 5, next: 4, pending: 3, request: 2, context: 2, whole: 1 };
var LASTING_BYTES = 400;
var ORIGIN_BYTES = 200;
function quoteLasting({ summary, inheritedSummary, origin }, words, budget) {
  const [own, inherited] = [summary?.sections, inheritedSummary?.sections];
  const request = own?.request ?? inherited?.request;
  const context = own?.context ?? inherited?.context ?? "";
  const lines = [
    request || !origin ? textLine(words.sections.request, request ?? "", 1) : excerptLine(words.sections.request, origin, 1),
    textLine(words.sections.context, context, 1)
  ];
  return quoteLines(words.earlier, lines, Math.min(budget, request || context ? LASTING_BYTES : ORIGIN_BYTES));
}
function quoteSummary(work, words, budget) {
  const { summary, inheritedSummary } = work;
  if (!summary || summary.age === "outrun") return quoteLasting(work, words, budget);
  const sections = { context: inheritedSummary?.sections.context, ...summary.sections };
  const lines = Object.keys(SECTION_WEIGHTS).map(
    (name) => textLine(words.sections[name], sections[name] ?? "", SECTION_WEIGHTS[name])
  );
  return quoteLines(summary.age === "current" ? words.summary : words.passedSummary, lines, budget);
}
var changedFiles = ({ files }) => files.map(([path]) => shortenPaths(path)).reverse();
function quoteTail(work, words, budget, { running, afterSummary }) {
  const { goal, request, requestBefore, answerBefore, abandoned, laterPrompt, answer, answered, todos, ending } = work;
  const onlyAnswer = afterSummary && answered && ending === "completed" && !abandoned;
  const [asked, askedThen] = running === "no" ? [words.user, words.userThen] : [words.askedThere, words.askedThere];
  const spare = (label, excerpt, weight) => ({
    ...excerptLine(label, excerpt ?? NO_EXCERPT, weight),
    spare: true
  });
  const beforeAnswer = [
    spare(words.userEarlier, requestBefore, 2),
    answered ? spare(words.earlierAssistant, answerBefore, 4) : spare(words.earlierAssistant, answer, 6),
    excerptLine(
      abandoned ? words.userCutShort(words.endings[abandoned.ending]) : asked,
      wholeExcerpt(request) === goal ? NO_EXCERPT : request,
      3
    ),
    textLine(askedThen, abandoned?.chore ?? "", 1)
  ];
  const lines = [
    textLine(words.goal, goal ?? "", 3),
    ...onlyAnswer ? [] : beforeAnswer,
    excerptLine(words.assistant, answered ? answer : NO_EXCERPT, 6),
    textLine(askedThen, laterPrompt ?? "", 1),
    listLine(words.todos, todos, "; ", 2)
  ];
  const state = running === "no" ? words.endings[ending] : words.running[running];
  const quoted = quoteLines(onlyAnswer ? words.lastAnswer : words.tail(state), lines, budget);
  const files = listLine(words.changed, changedFiles(work), ", ", 1, "whole");
  return quoted && quoted + quoteLines("", [files], budget - bytes(quoted));
}

// src/pointer/render.ts
var OTHERS_BYTES = 160;
function firstLine(facts, words, title) {
  const { work, picked, running, elsewhere, git: git2, handoff, language, now, zone } = facts;
  const days = Math.floor((now - work.activeAt) / DAY);
  const when = [formatTime(work.promptAt, zone), ...days > 0 ? [words.daysAgo(days)] : []];
  return [
    OPENER[language],
    words.session(words.title(title || words.untitled), when, shortId(work.id)),
    picked && words.picked,
    running === "yes" && words.stillRunning,
    elsewhere && words.folder(JSON.stringify(oneLine(elsewhere))),
    changesText(git2, language),
    handoff && words.handoff[handoff.standing](
      quoteName(handoff.path),
      (handoff.dayOnly ? formatDay : formatTime)(handoff.time, zone)
    )
  ].filter(Boolean).join("");
}
function journalClause({ journal }, words) {
  const count = (n) => `${n}${journal?.partial ? "+" : ""}`;
  const counts = [
    journal?.decisions ? words.decisions(count(journal.decisions)) : "",
    journal?.delegations ? words.delegations(count(journal.delegations)) : ""
  ].filter(Boolean);
  return counts.length > 0 ? words.journal(counts) : "";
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
function draft(facts, { maxTitleChars }, allowance) {
  const { work, running, handoff, others, hasTool, language } = facts;
  const words = WORDING[language];
  const title = clipWords(clipChars(oneLine(work.title), maxTitleChars), allowance.title);
  const isCovered = handoff?.standing === "fresh" && running !== "yes";
  const summary = isCovered ? "" : quoteSummary(work, words, allowance.summary);
  const afterSummary = summary !== "" && work.summary?.age === "current";
  const tail2 = isCovered ? "" : quoteTail(work, words, allowance.tail, { running, afterSummary });
  const clauses = [
    summary || tail2 ? hasTool ? words.byTool(shortId(work.id)) : words.byMention : "",
    journalClause(facts, words),
    others && (others.passedOver || !isCovered) ? othersClause(others, words, maxTitleChars) : ""
  ].slice(0, allowance.clauses);
  return {
    text: [firstLine(facts, words, title), summary, tail2, ...clauses].filter(Boolean).join("\n"),
    quoted: [...summary ? ["summary"] : [], ...tail2 ? ["tail"] : []]
  };
}
function render(facts, settings) {
  const { summaryBytes, tailBytes, maxBytes } = settings;
  const allowance = { clauses: 3, summary: summaryBytes, tail: tailBytes, title: bytes(facts.work.title) };
  let rendered = draft(facts, settings, allowance);
  const fits = () => bytes(rendered.text) <= maxBytes;
  for (const part of ["clauses", "summary", "tail", "title"]) {
    if (fits()) break;
    const fitsWith = (amount) => {
      allowance[part] = amount;
      rendered = draft(facts, settings, allowance);
      return fits();
    };
    let [low, high] = [0, allowance[part]];
    while (high - low > 1) {
      const middle = low + high >> 1;
      if (fitsWith(middle)) low = middle;
      else high = middle;
    }
    fitsWith(low);
  }
  return fits() ? rendered : void 0;
}

// src/pointer/pointer.ts
var MAX_PROBLEMS = 8;
async function surroundingsOf({
  catalogue: { faults, workspaces },
  here,
  settings,
  now,
  zone
}) {
  const [reflog, handoffs] = await Promise.all([
    here.repository === null ? void 0 : faults.guard("git", () => reflogAt(here.real)),
    faults.guard("handoff", () => findHandoffs(here.cwd, settings.handoffPaths, { now, zone }, workspaces.isExcluded))
  ]);
  return { reflog, handoffs };
}
async function makePointer(request) {
  const { settings, use } = request;
  const surroundings = await surroundingsOf(request);
  const handoffWriter = surroundings.handoffs?.byEntry.flat().find(({ signature }) => signature)?.signature.writer;
  const choice = await choose({ ...request, handoffWriter }, surroundings.reflog);
  if (!choice) return { why: [use ? WHY.pickGone : WHY.noSession] };
  const { facts, problems } = await gather(request, choice, surroundings);
  const rendered = render(facts, settings);
  if (!rendered) return { why: [WHY.overMaxBytes(settings.maxBytes)] };
  const { work, rule } = choice;
  const earlier = work.sessions.slice(1).map(({ id }) => shortId(id));
  return {
    pointer: { text: rendered.text, work, elsewhere: facts.elsewhere, isRunning: facts.running !== "no" },
    why: [
      WHY.session(shortId(work.id), WHY.rules[rule]),
      ...earlier.length > 0 ? [WHY.chain(earlier[0], earlier.length)] : [],
      ...facts.handoff ? [WHY.handoff[facts.handoff.standing]] : [],
      ...rendered.quoted.map((tier, place) => place === 0 ? WHY[tier] : WHY.tailToo),
      ...facts.handoff || rendered.quoted.length > 0 ? [] : [WHY.bare],
      ...work.partial ? [WHY.partial] : [],
      ...problems.slice(0, MAX_PROBLEMS).map((problem) => WHY.handoffProblem(problem))
    ]
  };
}

// src/search/dates.ts
var GAP = "￿";
var TO = " ?(?:[到至~]|\\b(?:to|through)\\b) ?";
var daysAgo = (today, days) => [today - days * DAY, today - (days - 1) * DAY];
function weeksAgo(today, weeks, weekday) {
  const monday = today - ((new Date(today).getUTCDay() + 6) % 7 + 7 * weeks) * DAY;
  const first = weekday ? { 天: 6, 末: 5 }[weekday] ?? "一二三四五六日".indexOf(weekday) : 0;
  const after = weekday && weekday !== "末" ? first + 1 : 7;
  return [monday + first * DAY, monday + after * DAY];
}
function monthsAgo(today, months) {
  const [year, month] = [new Date(today).getUTCFullYear(), new Date(today).getUTCMonth() - months];
  return [Date.UTC(year, month), Date.UTC(year, month + 1)];
}
var NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
function numberOf2(text) {
  if (/^\d/.test(text)) return Number(text);
  if (/^[a-z]/i.test(text)) return NUMBERS.indexOf(text.toLowerCase()) + 1 || 1;
  const digit = (char = "") => char ? "一二三四五六七八九".indexOf(char.replace("两", "二")) + 1 : 0;
  const [tens, ones] = text.split("十");
  return ones === void 0 ? digit(tens) : (digit(tens) || 1) * 10 + digit(ones);
}
var alone = (phrase2) => String.raw`(?<![\w/\\.='"\x60-])(?:${phrase2})(?:['’]s)?(?![\w/\\(-]|\.\w)`;
var WEEKDAY = "([二三四五六末]|一(?![直些起共个次])|日(?![志期报常程历])|天(?![气天数]))";
var WEEK = "(?:周|个?星期|个?礼拜)";
var COUNT = String.raw`(?<![\d第每])(\d{1,4}|[二三四五六七八九]?十[一二三四五六七八九]?|[一二两三四五六七八九]) ?`;
var countAgo = (unit, chinese) => `${alone(String.raw`(?:\d{1,4}|a|${NUMBERS.join("|")}) ${unit}s? ago`)}|${COUNT}${chinese}[以之]?前`;
var WEEKS_AGO = countAgo("week", WEEK);
var WEEKDAYS = ["mon", "tues", "wednes", "thurs", "fri", "satur", "sun"];
var ENGLISH_WEEKDAY = `(${WEEKDAYS.join("|")})day`;
var countIn = (captured, phrase2) => numberOf2(captured ?? phrase2.split(" ")[0]);
var inChinese = (weekday) => "一二三四五六日"[WEEKDAYS.indexOf(weekday.toLowerCase())];
function lastWeekday(day, weekday) {
  const thisWeek = weeksAgo(day, 0, weekday);
  return thisWeek[0] <= day ? thisWeek : weeksAgo(day, 1, weekday);
}
var bareWeekday = (today, weekday, start) => lastWeekday(start === void 0 ? today : start + 6 * DAY, weekday);
function calendarDay(today, phrase2) {
  const [day = 0, month = 0, year] = phrase2.match(/\d+|[一二三四五六七八九十]+/g).map(numberOf2).reverse();
  const thisYear = new Date(today).getUTCFullYear();
  const yearsBack = { 今: 0, 去: 1, 前: 2 }[phrase2[0]] ?? Number(Date.UTC(thisYear, month - 1, day) > today);
  const start = Date.UTC(year ?? thisYear - yearsBack, month - 1, day);
  return new Date(start).getUTCMonth() === month - 1 ? [start, start + DAY] : [NaN, NaN];
}
var nextDayNumbered = (start, day) => daysAgo(Date.UTC(start.getUTCFullYear(), start.getUTCMonth() + Number(day < start.getUTCDate()), day), 0);
var PHRASES = [
  [
    String.raw`(?<!\d)(?:(?:\d{4} ?|[今去前])年 ?)?(?:\d\d?|[一二三四五六七八九十]{1,2}) ?月 ?(?:\d\d?|[一二三四五六七八九十]{1,3}) ?([日号])`,
    (today, _, phrase2) => calendarDay(today, phrase2)
  ],
  [
    String.raw`(?<=${GAP}${TO})([12]?\d|3[01]) ?[日号]`,
    (_today, day, _phrase, start) => nextDayNumbered(new Date(start), Number(day))
  ],
  [
    `(?:最近|过去|近)${COUNT}天|${alone(String.raw`(?:last|past) (?:\d{1,4}|${NUMBERS.join("|")}) days`)}`,
    (today, count, phrase2) => [today - (numberOf2(count ?? phrase2.split(" ")[1]) - 1) * DAY, today + DAY]
  ],
  [`(?:最近|过去|近)${COUNT}${WEEK}`, (today, count) => [today - (7 * numberOf2(count) - 1) * DAY, today + DAY]],
  [
    `(?:这|(?<![当目之以提])前)[两几]天|(?:最近|过去|近)几天|最近(?=[都在]*[做干聊改]了?些?(?:什么|啥)|的?(?:工作|进展)$)|${alone("(?:last|past) few days")}`,
    (today) => [today - 6 * DAY, today + DAY]
  ],
  ["大前天", (today) => daysAgo(today, 3)],
  [`${alone("(?:the )?day before yesterday")}|(?<![当目之以提])前天`, (today) => daysAgo(today, 2)],
  [`${alone("yesterday|last night")}|昨[天日晚]`, (today) => daysAgo(today, 1)],
  [`${alone("today|this morning")}|今天|今日(?![^\\s做完工总进的])`, (today) => daysAgo(today, 0)],
  [countAgo("day", "天"), (today, count, phrase2) => daysAgo(today, countIn(count, phrase2))],
  [WEEKS_AGO, (today, count, phrase2) => weeksAgo(today, countIn(count, phrase2), void 0)],
  [countAgo("month", "个月"), (today, count, phrase2) => monthsAgo(today, countIn(count, phrase2))],
  [alone(`${ENGLISH_WEEKDAY} (?:of )?last week`), (today, day) => weeksAgo(today, 1, inChinese(day))],
  [alone(`last ${ENGLISH_WEEKDAY}`), (today, day) => lastWeekday(today - DAY, inChinese(day))],
  [
    alone(`(?<!(?:every|each|next|black|cyber|good) )(?:this )?${ENGLISH_WEEKDAY}`),
    (today, day, _, start) => bareWeekday(today, inChinese(day), start)
  ],
  [
    `${alone("this week")}|(?:(?<![文版脚基成样副日账])本|这)${WEEK}(?![期报])${WEEKDAY}?`,
    (today, day) => weeksAgo(today, 0, day)
  ],
  [`上上${WEEK}${WEEKDAY}?`, (today, day) => weeksAgo(today, 2, day)],
  [`${alone("last week")}|(?<![线加])上${WEEK}(?!期)${WEEKDAY}?`, (today, day) => weeksAgo(today, 1, day)],
  [`(?<![每下个一两三四几圆])(?:周|星期|礼拜)${WEEKDAY}`, (today, day, _, start) => bareWeekday(today, day, start)],
  [`${alone("this month")}|这个?月(?![度报])|(?<![文版脚基成样副日账])本月(?![度报])`, (today) => monthsAgo(today, 0)],
  ["上上个?月", (today) => monthsAgo(today, 2)],
  [`${alone("last month")}|上个月|(?<![线加])上月(?![度报])份?`, (today) => monthsAgo(today, 1)]
];
var ENDS_A_RANGE = new RegExp(`${TO}$`, "i");
var RANGE = new RegExp(`从?${GAP}${TO}${GAP}`, "i");
var OPEN_ENDS = [
  [
    new RegExp(`\\bsince ${GAP}|从${GAP}(?:开始|起)|自?从?${GAP}(?:以来|至今|到现在|[以之]后)`, "i"),
    ({ since: since2, until }, now) => ({ since: since2, until: Math.max(until, now + 1) })
  ],
  [new RegExp(`\\bafter ${GAP}`, "i"), ({ until }, now) => ({ since: until, until: now + 1 })],
  [new RegExp(`\\bbefore ${GAP}`, "i"), ({ since: since2 }) => ({ since: 0, until: since2 })],
  [new RegExp(`\\buntil ${GAP}|${GAP}[以之]前`, "i"), ({ until }) => ({ since: 0, until })]
];
function splitDate(query, { now, zone }) {
  const found = [];
  const dayOf = (time) => Math.floor(wallClock(time, zone).getTime() / DAY) * DAY;
  let words = query.normalize("NFKC").replaceAll(GAP, " ").replace(/\s+/g, " ");
  words = words.replace(new RegExp(alone(String.raw`\d{4}[-/]\d\d[-/]\d\d(?! \d\d:\d\d:)`), "g"), (phrase3) => {
    const day = parseDate(phrase3.slice(0, 10), zone);
    return day && found.push({ ...day, phrase: phrase3 }) ? GAP : phrase3;
  });
  for (const [source, span] of PHRASES) {
    words = words.replace(new RegExp(source, "gi"), (phrase3, captured) => {
      const start = ENDS_A_RANGE.test(words.slice(0, words.lastIndexOf(phrase3))) ? found.at(-1)?.since : void 0;
      const [first, after] = span(dayOf(now), captured, phrase3, start && dayOf(start));
      if (Number.isNaN(first)) return phrase3;
      found.push({ since: fromWallClock(first, zone), until: fromWallClock(after, zone), phrase: phrase3 });
      return GAP;
    });
  }
  if (found.length === 0) return { words };
  const phrase2 = found.map((each) => each.phrase).join(", ");
  const since2 = Math.min(...found.map((each) => each.since));
  const period = { since: since2, until: Math.max(...found.map((each) => each.until)) };
  const open2 = found.length === 1 && !/['’]s$/.test(phrase2) ? OPEN_ENDS.find(([beside]) => beside.test(words)) : void 0;
  return {
    words: words.replace(open2?.[0] ?? RANGE, " ").replaceAll(GAP, " "),
    date: { ...open2?.[1](period, now) ?? period, phrase: phrase2 }
  };
}
var UNITS = { m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY };
function readMoment(text, clock) {
  const [, amount, unit = ""] = /^(\d{1,5}) ?(m|h|d|w)(?:ins?|inutes?|ours?|ays?|eeks?)?(?: ago)?$/i.exec(text.trim()) ?? [];
  const back = clock.now - Number(amount) * UNITS[unit.toLowerCase()];
  const weeks = new RegExp(`^(?:${WEEKS_AGO})$`, "i").exec(text.trim());
  if (weeks) return readMoment(`${countIn(weeks[1], weeks[0])}w`, clock);
  const { words, date } = splitDate(text, clock);
  const period = parseDate(text, clock.zone) ?? (words.trim() ? void 0 : date);
  if (period) return period;
  if (amount) return { since: back, until: back };
  throw new Refusal(SEARCH.unclearTime(text));
}

// src/search/query.ts
var MAX_QUERY_CHARS = 1e3;
var MAX_PASTE_CHARS = 64e3;
var PASTED_LINES = 3;
var MAX_TERMS2 = 32;
var ABOUT_A_DAY = /\b(?:work(?:ed|ing)?|done|happened|discuss(?:ed)?|talk(?:ed)?|sessions?|chats?|conversations?|stand-?up|progress|summary|morning|afternoon|evening|g[eo]t|ship(?:ped)?|accomplish(?:ed)?|le(?:ave|ft) off|recap|(?:fix|chang|finish)(?:e|ed)?)\b|会话|对话|工作|讨论|内容|进展|完成|总结|汇总|回顾|进度|情况|成果|到哪[里儿]?|事[情儿]?|活儿?|[日周]报|[上中下]午|[早晚]上|[都在做干聊过些啥改哪的了]/gi;
var ALL_TIME = { since: 0, until: Number.MAX_SAFE_INTEGER };
function queryOf(words, period) {
  const all = [.../* @__PURE__ */ new Set([...queryTerms(words), ...exactTerms(words)])];
  const terms = all.length > MAX_TERMS2 && isPasted(words) ? stableTerms(words) : all;
  return { words: words.trim(), terms: terms.slice(0, MAX_TERMS2), period };
}
function gistOf(typed) {
  const isLog = typed.length <= MAX_PASTE_CHARS && typed.trim().split("\n").length >= PASTED_LINES;
  return isLog && errorLines(typed, false).slice(-2).join("\n") || typed;
}
function parseQuery(typed, clock, bounds) {
  const text = gistOf(typed);
  if (text.length > MAX_QUERY_CHARS) throw new Refusal(SEARCH.queryTooLong(MAX_QUERY_CHARS));
  const { words, date } = splitDate(text, clock);
  const isDateAlone = date && queryTerms(words.replace(ABOUT_A_DAY, " ")).length === 0;
  const period = date && bounds ? { ...date, since: Math.max(date.since, bounds.since), until: Math.min(date.until, bounds.until) } : date ?? bounds;
  if (period && period.since >= period.until) throw new Refusal(SEARCH.emptyPeriod);
  if (isDateAlone) return queryOf("", period);
  const isInside = date && (isPasted(text) || !text.split(/\s+|(?<=^[^的]*)的/).includes(date.phrase.split(" ")[0]));
  return { ...queryOf(words, period), literal: isInside ? queryOf(text, bounds) : void 0 };
}

// src/commands/recall.ts
var TITLE_BYTES = 150;
var TODOS_BYTES = 160;
var MIN_ENTRIES = 8;
function pageNumber(typed) {
  const page = Number(typed ?? 1);
  if (!Number.isInteger(page) || page < 1) throw new Refusal(SEARCH.notAPage);
  return page;
}
function marksOf({ id, file, work }, { language, archived }) {
  const marks = [
    file && SEARCH.file[file],
    work && work.chats > 1 && SEARCH.chats(work.chats),
    work && !work.answered && SEARCH.unanswered,
    work?.wentOn && SEARCH.wentOn,
    archived?.has(id) && SEARCH.archived
  ];
  return marks.flatMap((mark) => mark ? mark[language] : []);
}
function headline(hit, context) {
  const { here, language, clock } = context;
  return [
    `${SEARCH.kinds[hit.kind][language]} ${clip(hit.ref, TITLE_BYTES)}`,
    clip(hit.title, TITLE_BYTES),
    formatTime(hit.time, clock.zone),
    hit.supersededBy && clip(SEARCH.supersededBy(hit.supersededBy)[language], 40),
    ...marksOf(hit, context),
    hit.cwd !== here.cwd && clip(hit.cwd, TITLE_BYTES)
  ].flatMap((part) => part ? oneLine(part) : []).join(" · ");
}
var todosLine = ({ work }, { language }) => work?.todos.length ? [WORDING[language].todos + listLine("", work.todos, "; ", 1).within(TODOS_BYTES)] : [];
function remarks({ terms, period, hits, before, outside }, { language, clock }) {
  const lines = [];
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
  const tooCommon = SEARCH.tooCommon[language];
  return [...lines, terms.length === 0 && !period ? tooCommon : SEARCH.noMatch[language]];
}
function gaps({ missing, unreadable, unfinished }, { language }) {
  return [
    missing > 0 ? SEARCH.notIndexed(missing)[language] : unfinished && SEARCH.unfinished[language],
    unreadable > 0 && SEARCH.unreadable(unreadable)[language]
  ].filter((line) => line !== false);
}
var moreLine = ({ more, counted }, how, { language }) => more > 0 || !counted ? [SEARCH.more(more, counted, how[language])[language]] : [];
function resultsText(found, context, how, maxBytes = Infinity) {
  const [above, below] = [remarks(found, context), [...moreLine(found, how, context), ...gaps(found, context)]];
  const entries = found.hits.map(
    (hit, index) => [`${found.before + index + 1}. ${headline(hit, context)}`, hit.snippet, ...todosLine(hit, context)].join("\n> ")
  );
  const room = maxBytes - bytes([...above, ...below].join("\n")) - entries.length - 1;
  const shares = share(
    entries.map((entry) => ({ need: bytes(entry), weight: 1 })),
    room
  );
  return [...above, ...entries.map((entry, index) => clip(entry, shares[index])), ...below].join("\n");
}
async function searchFor(context, words, limit, page) {
  if (!words.trim()) throw new Refusal(SEARCH.emptyQuery);
  const query = parseQuery(words, context.clock);
  return context.recall.search(context, query, { limit: query.words ? limit : Math.max(limit, MIN_ENTRIES), page });
}
function viewOf(found, context, how) {
  return {
    remarks: [...remarks(found, context), ...how ? moreLine(found, how, context) : [], ...gaps(found, context)],
    hits: found.hits.map((hit) => {
      const { id, ref, kind, title, time, snippet, supersededBy, cwd } = hit;
      const notes = [...marksOf(hit, context), ...todosLine(hit, context)];
      return {
        id,
        ref,
        kind,
        title,
        time,
        snippet,
        supersededBy,
        notes,
        folder: cwd === context.here.cwd ? void 0 : cwd
      };
    })
  };
}

// src/notes/journal/append.ts
import { open, writeFile } from "node:fs/promises";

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
  const domains = [entry.domain];
  const supersededBefore = [];
  for (const typed of idsOf(entry.supersedes)) {
    const states = [...decisionStates((await entriesNaming(root, "decisions", bareId(typed))).reverse())].reverse();
    const byRef = new Map(states.map((state) => [decisionRef(state.entry), state.entry]));
    const [, replaced] = named("decisions", "supersedes", typed, byRef);
    const by = states.find((state) => state.entry === replaced).supersededBy;
    domains.push(replaced.domain);
    if (by !== void 0) supersededBefore.push({ id: show(replaced.id), by });
  }
  await assertOwner(root, entry.owner, domains);
  return { entry, supersededBefore };
}
async function admit(root, stream, given) {
  const ours = stream === "handoffs" ? withOurNames({ ...given }) : given;
  const entry = stream === "handoffs" && typeof ours.id === "string" ? await asUpdate(root, ours) : ours;
  check(stream, entry);
  return stream === "decisions" ? asDecision(root, entry) : { entry, supersededBefore: [] };
}

// src/notes/journal/append.ts
var MAX_LINE_BYTES = 64 * 1024;
var ROTATE_BYTES = 1e8;
var MAX_DEPTH = 64;
function assertFits(size) {
  if (size <= MAX_LINE_BYTES) return;
  throw new Refusal(JOURNAL_TEXT.tooLarge);
}
function assertStorable(value, field, depth = 0) {
  if (depth > MAX_DEPTH) throw new Refusal(JOURNAL_TEXT.tooDeep(field, MAX_DEPTH));
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    throw new Refusal(JOURNAL_TEXT.unsafeNumber(field));
  }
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
  const taken = reader.files.map(({ name }) => name.startsWith(stem) ? Number(name.slice(stem.length)) : 0);
  await moveFile(path, await inside(root, `${JOURNAL}/${stem}${Math.max(0, ...taken) + 1}`));
}
async function appendLine(path, line) {
  const file = await open(path, "a+");
  try {
    const { size } = await file.stat();
    assertUtf8(file.fd, path);
    const torn = size > 0 && readAt(file.fd, size - 1, 1).toString() !== "\n";
    await file.appendFile(`${torn ? "\n" : ""}${line}
`);
    await file.datasync();
    return revisionOf(await file.stat());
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
  return withLock(root, `${JOURNAL}/.lock`, async () => {
    const admitted = await admit(root, stream, redacted);
    const { ts: _ts, id: givenId, ...fields } = redactJson(admitted.entry);
    const stamped = (id) => ({ ts: new Date(now()).toISOString(), id, ...fields });
    const reader = await StreamReader.open(root, stream);
    const path = await inside(root, `${JOURNAL}/${stream}.jsonl`);
    const notePath = await inside(root, `${JOURNAL}/.${stream}.last`);
    const prefix = stream === "context" ? void 0 : ID_PREFIX[stream];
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
  usage: phrase(
    "Usage: /continuity [off | on | use <id> | private [off] | forget <id> | unforget <id> | recall <words> | stash … | handoff [note] | decide <decision> -- <why> | decisions]",
    "用法：/continuity [off | on | use <id> | private [off] | forget <id> | unforget <id> | recall <关键词> | stash … | handoff [备注] | decide <决定> -- <理由> | decisions]"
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
    "off | on | use <id> | private | forget <id> | handoff | decide | decisions",
    "off | on | use <id> | private | forget <id> | handoff | decide | decisions"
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
function nameOf(word, names) {
  const [, dashes, typed = ""] = OPTION.exec(word) ?? [];
  const lower = typed.toLowerCase();
  const distance = (name2) => library("fastest-levenshtein").distance(lower, name2);
  const name = typed ? names.find((each) => each === lower || distance(each) <= (each.length > 5 ? 2 : 1)) : void 0;
  if (name === void 0 || dashes === "-" && name !== lower) return void 0;
  if (name !== lower || dashes === "-") throw new Refusal(SLASH.nearMiss(word, name));
  return name;
}
function parseOptions(input, spec) {
  const { switches = [], valued = [], lists } = spec;
  const words = [...input.matchAll(WORD)].map(({ 0: text, index }) => ({ text, index }));
  const options = /* @__PURE__ */ new Map();
  const taken = /* @__PURE__ */ new Set();
  let inner;
  for (const [position, word] of words.entries()) {
    const name = taken.has(word) ? void 0 : nameOf(word.text, [...valued, ...Object.keys(lists ?? {})]);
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
      const name = nameOf(word.text, switches);
      if (!name) break;
      options.set(name, []);
      taken.add(word);
    }
  }
  const kept2 = words.flatMap(
    (word, position) => taken.has(word) ? [] : input.slice(word.index, words[position + 1]?.index)
  );
  return { options, text: kept2.join("").trim(), inner };
}

// src/commands/journal.ts
var MAX_DECISIONS = 50;
var openStreams = ({ folder }, streams = STREAMS) => Promise.all(streams.map((stream) => StreamReader.open(folder.root, stream)));
var rowText = ({ stream, entry }, { clock }) => oneLine(redact(`${timeOf(entry) ? formatTime(timeOf(entry), clock.zone) : "-"} ${describe(stream, entry)}`, "keep"));
function skippedText(readers, { language }) {
  const count = readers.reduce((sum, { skipped }) => sum + skipped, 0);
  return count === 0 ? [] : [JOURNAL_TEXT.skipped(count)[language]];
}
async function add({ folder, language }, stream, given) {
  const { entry, supersededBefore } = await append(folder, stream, given, Date.now);
  const id = stream === "context" ? "" : oneLine(show(entry.id));
  const added = JOURNAL_TEXT.added(id, stream)[language];
  const warnings = supersededBefore.map(
    ({ id: id2, by }) => JOURNAL_TEXT.supersededBefore(oneLine(id2), oneLine(by))[language]
  );
  const own = Object.keys(given).map((name) => [name, entry[name]]);
  const remarks2 = warnings.join("") + changesNote(Object.fromEntries(own), given, language);
  return { entry, text: added + remarks2, remarks: remarks2 };
}
var WHY_MARK = /(?<!\S)(?:--|—)(?!\S)|——|(?<=[^\x00-\x7f])--(?!\w)/;
var MORE_IDS = /^[,，、]?(?:d-\d+(?:@\w+)?[,，、]?)*$/i;
function splitAtWhy(words) {
  const mark = WHY_MARK.exec(words);
  return mark ? [words.slice(0, mark.index), words.slice(mark.index + mark[0].length)] : [];
}
var parseDecision = (input) => parseOptions(input, { valued: ["domain", "owner"], lists: { supersedes: MORE_IDS } });
var withOptions = (typed, { options }) => ({
  ...typed,
  domain: options.get("domain")?.[0] ?? typed.domain,
  owner: options.get("owner")?.[0] ?? typed.owner,
  supersedes: options.has("supersedes") ? [...typed.supersedes ?? [], ...options.get("supersedes")] : typed.supersedes
});
function withTrailingOptions(typed) {
  const parsed = parseDecision(typed.rationale);
  return parsed.inner || !parsed.text ? typed : withOptions({ ...typed, rationale: parsed.text }, parsed);
}
async function decide(context, input) {
  const parsed = parseDecision(input);
  const { text: words, inner } = parsed;
  const [decision, rationale] = splitAtWhy(words).map((half) => unquoted(half.trim()));
  if (!decision || !rationale || /^--\w/.test(decision)) throw new Refusal(JOURNAL_TEXT.decideUsage);
  const [, unknown] = /(--(?:[a-z]+| supersedes)) d-\d+$/i.exec(rationale) ?? [];
  if (unknown) throw new Refusal(SLASH.nearMiss(unknown, "supersedes"));
  const afterMark = inner ? inner.after.search(WHY_MARK) : 0;
  if (inner && (afterMark > 0 || afterMark < 0 && !inner.after.startsWith(rationale)))
    throw new Refusal(SLASH.unclearValue(inner.name));
  return recordDecision(context, withOptions({ decision, rationale }, parsed));
}
async function recordDecision(context, typed) {
  const { decision, rationale, domain = "general", owner = "user", supersedes } = typed;
  const ids = supersedes?.flatMap((each) => each.split(/[\s,，、]+/)).filter(Boolean);
  const given = { domain, owner, ...ids && { supersedes: ids.length === 1 ? ids[0] : ids }, decision, rationale };
  const { entry, text } = await add(context, "decisions", given);
  return `${text}
${rowText({ stream: "decisions", entry }, context)}`;
}
async function decisions(context) {
  const { language } = context;
  const reader = await StreamReader.open(context.folder.root, "decisions");
  const standing = await standingDecisions(reader, MAX_DECISIONS + 1);
  const heading = standing.length > MAX_DECISIONS ? JOURNAL_TEXT.latestDecisions(MAX_DECISIONS)[language] : JOURNAL_TEXT.standingDecisions(standing.length)[language];
  const rows = standing.slice(-MAX_DECISIONS).map((entry) => rowText({ stream: "decisions", entry }, context));
  return [heading, ...rows, ...skippedText([reader], context)].join("\n");
}

// src/messages/privacy.ts
var PRIVACY = {
  hidden: (id, stored) => phrase(
    `Session ${id} is kept out of pointers and search, in every profile, along with what later chats inherited from it. ${stored.en}
DSH's own log of it remains, and so do pointers already sent and any stash or handoff made from it. To undo: /continuity unforget ${id}, or in a shell, dsh-continuity unforget ${id}`,
    `会话 ${id} 及后续会话从它继承的内容不会再出现在提示和搜索中，对所有 profile 生效。${stored.zh}
DSH 自己的日志、已经发出的提示，以及由它生成的暂存和交接文件仍然保留。撤销：/continuity unforget ${id}，或在终端运行 dsh-continuity unforget ${id}`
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
async function erase({ store }, id, { rootAt }) {
  await forgetWithForks(store, id, rootAt);
  return store.onDisk && store.read((sql) => !storedDigest(sql, id)) === true;
}
async function hide(catalogue, id, mark, language) {
  await markPrivate(id, mark);
  const erased = await erase(catalogue, id, mark);
  return PRIVACY.hidden(shortId(id), erased ? PRIVACY.erased : PRIVACY.notYetErased)[language];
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
  const { rootAt, createdAt } = head ? { ...head, ...head.header } : store.read((sql) => storedDigest(sql, id)) ?? markOf(id);
  return hide(catalogue, id, { rootAt, createdAt }, language);
}
async function unforget(catalogue, typed, language) {
  const id = typed && oneOf(privateIds(), typed);
  if (!id) throw new Refusal(PRIVACY.notHidden(clip(oneLine(typed), 80)));
  const mark = markOf(id);
  await unmarkPrivate(id);
  await erase(catalogue, id, mark);
  return PRIVACY.shown(shortId(id))[language];
}

// src/messages/brief.ts
var BRIEF = {
  user: phrase("User", "用户"),
  assistant: phrase("Assistant", "助手"),
  request: phrase("Request", "需求"),
  summary: phrase("Latest summary", "最新摘要"),
  decisions: phrase("Decisions", "决定"),
  files: phrase("Files changed", "改动的文件"),
  earlierLeftOut: phrase("(earlier ones are left out)", "（更早的已省略）"),
  todos: phrase("Open todos", "未完成的待办"),
  conversation: phrase("Conversation", "对话"),
  lastExchanges: phrase("Last exchanges", "最后几轮对话")
};

// src/notes/brief.ts
var MESSAGE_CHARS = 4e3;
var SUMMARY_CHARS = 32e3;
var LAST_EXCHANGES = 3;
var MAX_DECISIONS2 = 20;
var MAX_FILES = 100;
var kept = (text, maxChars) => publishable(text, maxChars, "keep");
function lastExchanges(said) {
  const talk = said.filter(({ role }) => role !== "summary");
  const turns = talk.filter(({ role }, index) => role === "user" || talk[index + 1]?.role !== "assistant");
  const starts = turns.flatMap(({ role }, index) => role === "user" ? index : []);
  return turns.slice(starts.at(-LAST_EXCHANGES) ?? 0);
}
async function briefOf(transcript, root, language, full = false) {
  const { said, files, openTodos } = transcript;
  const list2 = (items, mark = "- ") => items.map((item) => mark + oneLine(kept(item, MESSAGE_CHARS))).join("\n");
  const latest = (items, max) => list2(items.length > max ? [BRIEF.earlierLeftOut[language], ...items.slice(-max)] : items);
  const request = said.find(isRequest)?.text ?? "";
  const summary = kept(said.findLast(({ role }) => role === "summary")?.text ?? "", SUMMARY_CHARS);
  const standing = await standingDecisions(await StreamReader.open(root, "decisions"), MAX_DECISIONS2 + 1);
  const decisions2 = standing.map((entry) => describe("decisions", entry));
  const talk = [];
  for (const { role, text } of full ? said.filter((each) => each.role !== "summary") : lastExchanges(said)) {
    const speaker = role === "user" ? BRIEF.user[language] : BRIEF.assistant[language];
    talk.push(`### ${speaker}

${kept(text, full ? Infinity : MESSAGE_CHARS)}`);
    await yieldIfDue();
  }
  const sections = [
    [BRIEF.request[language], kept(request, MESSAGE_CHARS)],
    [BRIEF.summary[language], summary.replace(/<\/?compacted-summary>\n?/g, "").replace(/^## /gm, "### ")],
    [BRIEF.decisions[language], latest(decisions2, MAX_DECISIONS2)],
    [BRIEF.files[language], latest([...files.keys()], MAX_FILES)],
    [BRIEF.todos[language], list2(openTodos, "- [ ] ")],
    [full ? BRIEF.conversation[language] : BRIEF.lastExchanges[language], talk.join("\n\n")]
  ];
  return {
    body: sections.flatMap(([heading, body]) => body ? `## ${heading}

${body}` : []).join("\n\n"),
    source: [...said.map(({ text }) => text), ...decisions2.map(oneLine)].join("\n")
  };
}

// src/commands/handoff.ts
var NO_SESSION = "none";
function noteTitleOf(transcript, { maxTitleChars }) {
  const digest = digestOf(transcript);
  if (!digest) throw new Refusal(CHAT.empty);
  return clipChars(digest.title, maxTitleChars);
}
async function save2({ folder, settings, clock, language }, draft2, source) {
  const { added, keptEarlier, wasUtf16 } = await writeHandoff(folder, draft2, clock);
  const found = library("micromatch").isMatch(HANDOFF, settings.handoffPaths, { nocase: true, dot: true });
  const sentences = [
    HANDOFF_TEXT.wrote(HANDOFF),
    ...keptEarlier ? [HANDOFF_TEXT.keptEarlier] : [],
    ...wasUtf16 ? [HANDOFF_TEXT.nowUtf8] : [],
    !found ? HANDOFF_TEXT.willNotBeFound : draft2.session === NO_SESSION ? HANDOFF_TEXT.noSessionYet : HANDOFF_TEXT.willBeFound
  ];
  const changes = changesNote(added, `${draft2.note}
${source}`, language);
  return sentences.map((sentence) => sentence[language]).join(CHAT.sentenceGap[language]) + changes;
}
async function saveHandoff(context, transcript, note, agentsNote) {
  const { folder, settings, language } = context;
  assertWritable(folder);
  const title = noteTitleOf(transcript, settings);
  const { body, source } = agentsNote === void 0 ? await briefOf(transcript, folder.root, language) : { body: agentsNote, source: agentsNote };
  const draft2 = { session: transcript.header.id, title, note, body, replaceable: agentsNote === void 0 };
  return save2(context, draft2, source);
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
  const retry = later.findIndex((each) => !hasFailed(each) && !each.running && isRetry(failed, each));
  const next = Math.max(NEXT_COMMANDS, retry <= NEXT_COMMANDS + 1 ? retry + 1 : 0);
  yield* later.slice(0, next).map((each) => briefly(each, [], 1));
  if (retry >= next) yield* [retry - 1 - next, briefly(later[retry - 1], [], 1), later[retry]];
}
function* matchingPassages(parts, sought) {
  const scored = parts.flatMap(
    (part, index) => scorePassages(part, sought).flatMap(
      (score, place) => score > 0 || sought.terms.length === 0 ? { part, index, place, score } : []
    )
  );
  const shown = /* @__PURE__ */ new Set();
  for (const { part, index, place } of scored.sort((a, b) => b.score - a.score)) {
    const passage = part.passages()[place];
    if (passage.role === "title" || shown.has(passage) || !isWithin(sought.period, passage.at)) continue;
    yield briefly(
      passage,
      sought.terms.map(({ text }) => text),
      SHOWN_ERRORS
    );
    if (!holdsCommands(part) || !hasFailed(passage)) continue;
    const later = parts.values().drop(index).flatMap((each) => each.passages()).drop(place + 1).take(RETRY_WITHIN).toArray();
    for (const each of whatFollowed(passage, later)) {
      if (typeof each !== "number" && !hasFailed(each)) shown.add(each);
      yield each;
    }
  }
}

// src/search/pages.ts
var SUMMARY_BYTES = 1e3;
var STATE_BYTES = 800;
var TITLE_BYTES2 = 200;
function* inOrder({ document, parts }) {
  const text = parts.filter(holdsText);
  if (document.kind !== "session") for (const part of text) yield* part.passages();
  else for (const part of text.reverse()) yield* part.passages().toReversed();
}
function overview({ work, successor, parts, changes, language }) {
  if (!work) return [];
  const words = WORDING[language];
  const [latest, before] = work.sessions;
  const first = work.sessions.at(-1);
  const named2 = ({ id, title }) => `${shortId(id)} ${words.title(clip(oneLine(title), TITLE_BYTES2 / 2))}`;
  const inherited = latest.requestAt === void 0 && before ? [excerptLine(words.sections.request, work.request, 1)] : [];
  const state = [
    ...inherited,
    excerptLine(work.answered ? SEARCH.outcome[language] : words.earlierAssistant, work.answer, 2),
    listLine(words.todos, successor ? [] : work.todos, "; ", 1),
    listLine(SEARCH.filesChanged[language], changedFiles(work), ", ", 1)
  ];
  return [
    before && SEARCH.goesOnFrom(named2(before), first === before ? void 0 : named2(first))[language],
    successor && SEARCH.wentOnIn(named2(successor))[language],
    changes,
    quoteLines(SEARCH.state(words.endings[work.ending])[language], state, STATE_BYTES),
    quoteSummary(work, words, SUMMARY_BYTES),
    parts.some(holdsCommands) && SEARCH.hasCommands[language]
  ].flatMap((line) => line || []);
}
function headingOf({ document, work, language, zone }) {
  const { kind, time, supersededBy } = document;
  const parts = [
    `${SEARCH.kinds[kind][language]} ${documentRef(document)}`,
    WORDING[language].title(clip((work ?? document).title, TITLE_BYTES2)),
    formatTime(time, zone),
    ...supersededBy ? [SEARCH.supersededBy(supersededBy)[language]] : []
  ];
  return clip(oneLine(parts.join(" · ")), 2 * TITLE_BYTES2);
}
function quote({ at, role, text, failure, running, errors = [] }, zone) {
  const when = `[${formatTime(at, zone)}]`;
  const ending = running ? "background job" : failure;
  if (role === "command")
    return quoteBlock([`${when} $ ${text}`, ...errors, ...ending ? [`[${ending}]`] : []].join("\n"));
  return quoteBlock((role === "text" ? "" : `${when} ${role}: `) + text.replace(/\n\s*\n/g, "\n"));
}
function fillPage(lines, wanted, roomOn) {
  let page = { number: 1, lines: [], more: false };
  let room = roomOn(1);
  for (const line of lines) {
    if (bytes(line) >= room) {
      if (page.number === wanted) return { ...page, more: true };
      page = { number: page.number + 1, lines: [], more: false };
      room = roomOn(page.number);
    }
    page.lines.push(line);
    room -= bytes(line) + 1;
  }
  return page;
}
function readPage(reading) {
  const { document, parts, sought, page, pageBytes, language, zone } = reading;
  const heading = headingOf(reading);
  const label = (sought ? SEARCH.matchingPassages : SEARCH.text)[language];
  const top = sought ? [] : overview(reading);
  const topOf = (number2) => [heading, ...number2 === 1 ? top : [], label];
  const shown = sought ? matchingPassages(parts, sought) : inOrder(reading);
  const quoted = shown.map(
    (each) => typeof each === "number" ? SEARCH.commandsLeftOut(each)[language] : clip(quote(each, zone), pageBytes - 3 * TITLE_BYTES2)
  );
  const { number, lines, more } = fillPage(quoted, page, (each) => pageBytes - bytes(topOf(each).join("\n")));
  if (number < page) return { text: `${heading}
${SEARCH.lastPage(number)[language]}`, more };
  if (lines.length === 0 && sought) return { text: `${heading}
${SEARCH.noPassage[language]}`, more };
  if (!sought && document.kind === "session") lines.reverse();
  return { text: [...topOf(page), ...lines].join("\n"), more };
}

// src/commands/read.ts
var TITLE_BYTES3 = 150;
var MAX_ID_CHARS = 300;
var MAX_CANDIDATES2 = 8;
var GIT_MS2 = 2e3;
function documentWithId(index, id, { here, self, clock }, missing) {
  const documents = id ? documentsNamed(index, id, here.cwd).filter((document) => document.id !== self) : [];
  if (documents.length === 1) return documents[0];
  if (documents.length === 0) throw new Refusal(SEARCH.unknownId(id, missing));
  const list2 = documents.slice(0, MAX_CANDIDATES2).map((each) => `
> ${oneLine(each.id)} · ${clip(each.title, TITLE_BYTES3)} · ${formatTime(each.time, clock.zone)}`);
  throw new Refusal(SEARCH.ambiguousId(id, documents.length, list2.join("")));
}
async function changesSince(digest, { signal, language }) {
  const changes = await atMost(GIT_MS2, signal, async (limited) => {
    const reflog = await reflogAt(digest.movedTo ?? digest.cwd);
    return reflog && gitChanges(reflog, digest, () => commitsSince(reflog, digest.activeAt, limited));
  }).catch(() => void 0);
  return changesText(changes, language).trim();
}
async function read(context, request) {
  const { recall, clock, language, self } = context;
  const id = oneLine(request.id.slice(0, MAX_ID_CHARS));
  const query = request.words?.trim() ? parseQuery(request.words, clock) : void 0;
  const isSelf = self !== void 0 && idMatches(self, id) && id.length >= shortId(self).length;
  const own = isSelf ? await context.compacted?.() : void 0;
  const inIndex = await recall.indexFor(context);
  const documentIn = (index) => documentWithId(index, id, context, inIndex.missing);
  const digest = !own && !query ? inIndex.read((index) => index.digest(documentIn(index).id)) : void 0;
  const changes = digest && await changesSince(digest, context);
  return inIndex.read((index) => {
    const reading = {
      ...request,
      sought: query && weigh(index, asMeant(index, query)),
      changes,
      language,
      zone: clock.zone
    };
    if (own) return readPage({ ...reading, ...own });
    const document = documentIn(index);
    const latest = index.digest(document.id);
    const work = latest && workFinder(index)(latest);
    const successor = digest && lastSuccessor(index, digest, self);
    const { text, more } = readPage({ ...reading, document, parts: index.partsOf(document.key), work, successor });
    const isUnfinished = document.kind === "session" && !index.isComplete(document.id);
    return { text: isUnfinished ? `${text}
${SEARCH.partlyIndexed[language]}` : text, more };
  });
}

// src/notes/journal/query.ts
import { createContext, Script } from "node:vm";
var BATCH = 100;
var PATTERN_TIMEOUT_MS = 2e3;
var MAX_TAIL = 1e4;
function tail(reader, count) {
  const rows = [];
  for (const entry of reader.entries("newest")) if (rows.push({ stream: reader.stream, entry }) >= count) break;
  return rows.reverse();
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
  if (!/[\\^$.*+?()[\]{}|]/.test(pattern)) return containing(pattern);
  let expression;
  try {
    expression = new RegExp(pattern, "im");
  } catch {
    return containing(pattern);
  }
  const script = new Script("work()");
  const context = createContext();
  return (rows) => {
    const literal = new Set(containing(pattern)(rows));
    context.work = () => rows.filter((row) => literal.has(row) || expression.test(valuesOf(row.entry)));
    try {
      return script.runInContext(context, { timeout: PATTERN_TIMEOUT_MS });
    } catch {
      throw new Refusal(JOURNAL_TEXT.slowPattern);
    }
  };
}

// src/indexing/refresher.ts
var COMPLETE_FOR_MS = 3e4;
var Refresher = class {
  #catalogue;
  #notes;
  #catchUp;
  #completeAt = /* @__PURE__ */ new Map();
  constructor(catalogue, notes, catchUp) {
    this.#catalogue = catalogue;
    this.#notes = notes;
    this.#catchUp = catchUp;
  }
  /** It runs to its end, whether or not the search waits for that. */
  async refresh({ here, also, scope, skipped, clock }, onProgress) {
    await this.#catalogue.workspaces.forgetExcluded();
    await discoverWorkspaces(this.#catalogue);
    const now = performance.now();
    const isDue = ({ cwd, real }) => real === here.real || now > (this.#completeAt.get(cwd) ?? -Infinity) + COMPLETE_FOR_MS;
    const workspaces = (await this.#catalogue.workspaces.inScope(here, scope)).filter(isDue);
    if (!workspaces.some(({ cwd }) => cwd === also.cwd)) workspaces.push(also);
    const notes = async () => {
      for (const workspace of workspaces) await this.#notes.sync(workspace, clock);
    };
    const [progress] = await Promise.all([this.#catchUp(workspaces, skipped, onProgress), notes()]);
    if (progress.missing + progress.unreadable === 0) for (const { cwd } of workspaces) this.#completeAt.set(cwd, now);
    return progress;
  }
};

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
  languageOf,
  WHY,
  archivedOnDisk,
  Refresher,
  findSessions,
  chainBefore,
  reflogAt,
  entryAt,
  parseFirstPrompt,
  nearestHistory,
  makePointer,
  readMoment,
  ALL_TIME,
  parseQuery,
  pageNumber,
  headline,
  todosLine,
  remarks,
  moreLine,
  resultsText,
  searchFor,
  viewOf,
  PRIVACY,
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
  decisions,
  hide,
  forget,
  unforget,
  briefOf,
  noteTitleOf,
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
