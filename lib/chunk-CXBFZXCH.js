import {
  DAY,
  EXPIRED,
  FILES,
  ID_PREFIX,
  JOURNAL,
  JOURNAL_TEXT,
  MIB,
  REDACTED,
  Refusal,
  SEARCH,
  STASH,
  STASHES,
  STREAMS,
  StreamReader,
  WORDING,
  assertSize,
  assertUtf8,
  assertWritable,
  bytes,
  causeOf,
  check,
  cleanName,
  clip,
  clipToEnd,
  decode,
  describe,
  documentRef,
  documentsNamed,
  fileNameOf,
  formatDay,
  formatTime,
  idsOf,
  inside,
  isEntry,
  isUnicode,
  isWithin,
  library,
  listStashes,
  loadYaml,
  makeFolder,
  moveFile,
  namesIn,
  oneLine,
  openSqlite,
  parseQuery,
  phrase,
  printable,
  quoteBlock,
  quoteLines,
  readAt,
  readWhole,
  redact,
  redactJson,
  removeFile,
  resolveStash,
  revisionOf,
  scorePassages,
  show,
  slugOf,
  splitFrontMatter,
  standingDecisions,
  stashRef,
  statFile,
  timeOf,
  troubleOf,
  weigh,
  withField,
  withOurNames,
  writeAtomically,
  yieldIfDue
} from "./chunk-DJC34RK6.js";

// src/messages/config.ts
var CONFIG = {
  expected: {
    flag: "true or false",
    count: (min, max) => `a whole number from ${min} to ${max}`,
    list: (items) => `a list of ${items}`,
    folders: "folders or globs (with ~ for the home folder)",
    paths: "paths inside the workspace",
    tools: "recall and journal",
    language: "auto, en or zh",
    scope: "workspace, repository or global"
  },
  notAMapping: (got) => `config must be \`key: value\` lines, got ${got}`,
  unknownKey: (key, nearest) => `unknown setting ${key} (nearest: ${nearest})`,
  badValue: (key, expected, got) => `${key} must be ${expected}, got ${got}`,
  off: "the plugin is off until this is fixed",
  usingDefaults: "using the defaults",
  usingDefault: "using the default",
  ignored: "ignoring it",
  noLibraries: (folder) => `off, because its dependencies are not installed. Run \`npm install --omit=dev\` in ${folder} and restart DSH.`,
  couldNotStart: (cause) => `could not start: ${cause}`
};

// src/config.ts
import { inspect } from "node:util";
var FRAME_BYTES = 300;
var DEFAULTS = {
  enabled: true,
  language: "auto",
  handoffPaths: [
    ".dsh/handoff.md",
    "HANDOFF.md",
    "HANDOVER.md",
    "SESSION_HANDOFF.md",
    "交接文档.md",
    "docs/HANDOFF.md",
    ".claude/handoff.md",
    ".agents/HANDOFF.md",
    ".dsh-handoff/*.md",
    "handoff/*.md",
    "handoffs/*.md"
  ],
  handoffMaxAgeDays: 30,
  maxTitleChars: 48,
  summaryBytes: 700,
  tailBytes: 400,
  maxBytes: 700 + 400 + FRAME_BYTES,
  scope: "workspace",
  exclude: [],
  related: true,
  tools: ["recall"],
  stashTtlDays: 7,
  timeoutMs: 1500,
  debug: false
};
var wordOf = (value) => ["string", "number", "boolean"].includes(typeof value) ? String(value).normalize("NFKC").trim().toLowerCase() : "";
var oneOf = (expected, ...spellings) => ({
  expected,
  read: (value) => spellings.find(([spelling]) => spelling.test(wordOf(value)))?.[1]
});
var flag = oneOf(CONFIG.expected.flag, [/^(true|yes|y|on|1)$/, true], [/^(false|no|n|off|0)$/, false]);
var count = (min, max) => ({
  expected: CONFIG.expected.count(min, max),
  read(value) {
    const digits = wordOf(value).replace(/[,_ ](?=\d{3}\b)|\.0+$/g, "");
    return /^\d+$/.test(digits) && Number(digits) >= min && Number(digits) <= max ? Number(digits) : void 0;
  }
});
var listOf = (item) => ({
  expected: CONFIG.expected.list(item.expected),
  read(value) {
    const items = (Array.isArray(value) ? value : [value]).map((each) => item.read(each));
    return items.every((each) => each !== void 0) ? items : void 0;
  }
});
var path = (expected, forbidden) => ({
  expected,
  read(value) {
    const text = typeof value === "string" ? value.trim().replaceAll("\\", "/").replace(/^\.\//, "") : "";
    return text && text.length <= 1024 && !/[\0\n]/.test(text) && !forbidden.test(text) ? text : void 0;
  }
});
var folderList = listOf(path(CONFIG.expected.folders, /^[!$%]|^\.\.(\/|$)/));
var toolList = listOf(
  oneOf(CONFIG.expected.tools, [/^(continuity_)?recall$/, "recall"], [/^(continuity_)?journal$/, "journal"])
);
var READERS = {
  enabled: flag,
  language: oneOf(
    CONFIG.expected.language,
    [/^auto$/, "auto"],
    [/^(en([-_].*)?|english)$/, "en"],
    [/^(zh([-_].*)?|cn|chinese|(简体)?中文)$/, "zh"]
  ),
  handoffPaths: listOf(path(CONFIG.expected.paths, /^[/~!]|^[a-z]:|(^|\/)\.\.(\/|$)/i)),
  handoffMaxAgeDays: count(0, 36500),
  maxTitleChars: count(1, 200),
  summaryBytes: count(0, 16384),
  tailBytes: count(0, 8192),
  maxBytes: count(1, 65536),
  scope: oneOf(
    CONFIG.expected.scope,
    [/^workspace$/, "workspace"],
    [/^repo(sitory)?$/, "repository"],
    [/^global$/, "global"]
  ),
  exclude: {
    expected: folderList.expected,
    read(value) {
      const several = typeof value === "string" && /[,，;]/.test(value) && !value.includes("{");
      return folderList.read(several ? [value, ...value.split(/[,，;]/).filter((each) => each.trim())] : value);
    }
  },
  related: flag,
  tools: {
    expected: toolList.expected,
    read(value) {
      if (flag.read(value) === false || wordOf(value) === "none") return [];
      return toolList.read(typeof value === "string" ? value.trim().split(/[\s,]+/) : value);
    }
  },
  stashTtlDays: count(0, 36500),
  timeoutMs: count(1, 6e4),
  debug: flag
};
var KEYS = Object.keys(READERS);
var squash = (key) => key.toLowerCase().replace(/[\s_-]/g, "");
var show2 = (value) => inspect(value, { breakLength: Infinity, compact: true, depth: 1, maxArrayLength: 5, maxStringLength: 60 });
var isPrivacyKey = (key) => key === "enabled" || key === "exclude";
function nearestKey(unknown) {
  const typed = squash(unknown).slice(0, 64);
  if (/ex[cl]{1,3}u[ds]|^ignore/.test(typed)) return { key: "exclude", close: true };
  if (/^(en[abl]{3}|disabl)/.test(typed)) return { key: "enabled", close: true };
  const distance = (key2) => library("fastest-levenshtein").distance(typed, squash(key2));
  const key = KEYS.reduce((best, next) => distance(next) < distance(best) ? next : best);
  return { key, close: distance(key) <= 3 };
}
function readSettings(config) {
  const given = {};
  const warnings = [];
  let off = false;
  const warn = (problem, privacy, otherwise) => {
    off ||= privacy;
    warnings.push(`${problem}; ${privacy ? CONFIG.off : otherwise}`);
  };
  const isMapping = typeof config === "object" && !Array.isArray(config);
  if (!isMapping && config !== void 0) {
    const privacy = flag.read(config) === false || /enabl|exclu/i.test(show2(config));
    warn(CONFIG.notAMapping(show2(config)), privacy, CONFIG.usingDefaults);
  }
  for (const [name, value] of Object.entries(isMapping ? config ?? {} : {})) {
    const key = KEYS.find((known) => squash(known) === squash(name));
    if (key === void 0) {
      const nearest = nearestKey(name);
      const nested = typeof value === "object" && Object.keys(value ?? {}).some((inner) => isPrivacyKey(squash(inner)));
      const privacy = nested || nearest.close && isPrivacyKey(nearest.key);
      warn(CONFIG.unknownKey(show2(name), nearest.key), privacy, CONFIG.ignored);
    } else if (value != null || key === "enabled") {
      const read2 = READERS[key].read(value);
      if (read2 !== void 0) Object.assign(given, { [key]: read2 });
      else warn(CONFIG.badValue(key, READERS[key].expected, show2(value)), isPrivacyKey(key), CONFIG.usingDefault);
    }
  }
  const settings = { ...DEFAULTS, ...given };
  settings.maxBytes = given.maxBytes ?? settings.summaryBytes + settings.tailBytes + FRAME_BYTES;
  settings.enabled &&= !off;
  return { settings, warnings };
}

// src/sessions/excerpts.ts
var SECTION_WEIGHTS = { work: 5, next: 4, pending: 3, request: 2, context: 2, whole: 1 };
var flatten = (text) => text.replace(/^[-*•] +/, "").replace(/[.。;；]?\n[ \t]*[-*•] +/g, "; ");
function quoteSummary({ summary }, words, budget) {
  if (!summary) return "";
  const lines = Object.keys(SECTION_WEIGHTS).map((name) => ({
    label: words.sections[name],
    text: flatten(summary.sections[name] ?? ""),
    weight: SECTION_WEIGHTS[name]
  }));
  return quoteLines(summary.wentOn ? words.earlierSummary : words.summary, lines, budget);
}
function quoteTail({ prompt, answer, answered, todos, ending }, words, budget) {
  const heading = ending === "completed" ? words.tail : ending === "open" ? words.openTail : words.cutTail;
  return quoteLines(
    heading,
    [
      { label: words.user, text: prompt, weight: 3 },
      { label: answered ? words.assistant : words.earlierAssistant, text: answer, weight: 4, keep: "end" },
      { label: words.todos, text: todos.join("; "), weight: 2 }
    ],
    budget
  );
}

// src/search/pages.ts
var SUMMARY_BYTES = 1e3;
var LISTS_BYTES = 500;
var TITLE_BYTES = 200;
function* inOrder(index, { document }) {
  const parts = index.partsOf(document.key).filter(({ seq }) => seq >= 0);
  if (document.kind !== "session") for (const { key } of parts) yield* index.passages(key);
  else for (const { key } of parts.reverse()) yield* index.passages(key).reverse();
}
function* bestFirst(index, { document }, { terms, period }) {
  const weighed = weigh(index, terms);
  const scored = index.partsOf(document.key).flatMap(({ key }) => {
    const scores = scorePassages(index.terms(key).split("\n"), weighed);
    return scores.flatMap((score, line) => score > 0 || terms.length === 0 ? { key, line, score } : []);
  });
  let part;
  for (const { key, line } of scored.sort((a, b) => b.score - a.score)) {
    if (part?.key !== key) part = { key, passages: index.passages(key) };
    const passage = part.passages[line];
    if (passage.role !== "title" && isWithin(period, passage.at)) yield passage;
  }
}
function overview({ digest, language }) {
  if (!digest) return [];
  const lists = [
    { label: WORDING[language].todos, text: digest.todos.join("; "), weight: 1 },
    { label: SEARCH.filesChanged[language], text: digest.files.join(", "), weight: 1, keep: "end" }
  ];
  return [
    quoteSummary(digest, WORDING[language], SUMMARY_BYTES),
    quoteLines(SEARCH.state[language], lists, LISTS_BYTES)
  ].filter(Boolean);
}
function headingOf({ document, language, zone }) {
  const { kind, title, time, supersededBy } = document;
  const parts = [
    `${SEARCH.kinds[kind][language]} ${documentRef(document)}`,
    WORDING[language].title(clip(title, TITLE_BYTES)),
    formatTime(time, zone),
    ...supersededBy ? [SEARCH.supersededBy(supersededBy)[language]] : []
  ];
  return clip(oneLine(parts.join(" · ")), 2 * TITLE_BYTES);
}
function quote({ at, role, text }, zone) {
  const speaker = role === "text" ? "" : `[${formatTime(at, zone)}] ${role}: `;
  return quoteBlock(speaker + text.replace(/\n\s*\n/g, "\n"));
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
function readPage(index, reading) {
  const { document, query, page, pageBytes, language, zone } = reading;
  const heading = headingOf(reading);
  const label = (query ? SEARCH.matchingPassages : SEARCH.text)[language];
  const topOf = (number2) => [heading, ...number2 === 1 && !query ? overview(reading) : [], label];
  const passages = query ? bestFirst(index, reading, query) : inOrder(index, reading);
  const quoted = passages.map((passage) => quote(passage, zone));
  const { number, lines, more } = fillPage(quoted, page, (each) => pageBytes - bytes(topOf(each).join("\n")));
  if (number < page) return { text: `${heading}
${SEARCH.lastPage(number)[language]}`, more };
  if (lines.length === 0 && query) return { text: `${heading}
${SEARCH.noPassage[language]}`, more };
  if (!query && document.kind === "session") lines.reverse();
  return { text: [...topOf(page), ...lines].join("\n"), more };
}

// src/commands/recall.ts
var TITLE_BYTES2 = 150;
var MAX_ID_CHARS = 300;
var MAX_CANDIDATES = 8;
function headline(hit, { here, language, clock }) {
  return [
    `${SEARCH.kinds[hit.kind][language]} ${clip(hit.ref, TITLE_BYTES2)}`,
    clip(hit.title, TITLE_BYTES2),
    formatTime(hit.time, clock.zone),
    hit.supersededBy && clip(SEARCH.supersededBy(hit.supersededBy)[language], 40),
    hit.cwd !== here.cwd && clip(hit.cwd, TITLE_BYTES2)
  ].flatMap((part) => part ? oneLine(part) : []).join(" · ");
}
function remarks({ terms, period, hits, outside }, { language, clock }) {
  const lines = [];
  if (period?.phrase) {
    const [first, last] = [formatDay(period.since, clock.zone), formatDay(period.until - 1, clock.zone)];
    const days = first === last ? first : SEARCH.dayRange(first, last)[language];
    const typed = clip(period.phrase, 80);
    lines.push(SEARCH.dateReadAs(typed, days)[language]);
  }
  if (outside) lines.push(SEARCH.outsidePeriod[language]);
  if (hits.length > 0) return lines;
  const tooCommon = SEARCH.tooCommon[language];
  return [...lines, terms.length === 0 && !period ? tooCommon : SEARCH.noMatch[language]];
}
function gaps({ missing, unreadable, unfinished }, { language }) {
  return [
    missing > 0 ? SEARCH.notIndexed(missing)[language] : unfinished && SEARCH.unfinished[language],
    unreadable > 0 && SEARCH.unreadable(unreadable)[language]
  ].filter((line) => line !== false);
}
var resultsText = (found, context) => [
  ...remarks(found, context),
  ...found.hits.map((hit, index) => `${index + 1}. ${headline(hit, context)}
> ${hit.snippet}`),
  ...gaps(found, context)
].join("\n");
async function searchFor(context, words, limit) {
  if (!words.trim()) throw new Refusal(SEARCH.emptyQuery);
  return context.recall.search(context, parseQuery(words, context.clock), limit);
}
function ambiguity(id, documents, zone) {
  const list2 = documents.slice(0, MAX_CANDIDATES).map(({ id: id2, title, time }) => `
> ${oneLine(id2)} · ${clip(title, TITLE_BYTES2)} · ${formatTime(time, zone)}`);
  return new Refusal(SEARCH.ambiguousId(id, documents.length, list2.join("")));
}
async function read(context, request) {
  const { recall, clock, language } = context;
  const id = oneLine(request.id.slice(0, MAX_ID_CHARS));
  const query = request.words?.trim() ? parseQuery(request.words, clock) : void 0;
  return recall.withIndex(context, (index, { missing }) => {
    const documents = id ? documentsNamed(index, id, context) : [];
    const [document] = documents;
    if (!document) throw new Refusal(SEARCH.unknownId(id, missing));
    if (documents.length > 1) throw ambiguity(id, documents, clock.zone);
    const digest = index.digest(document.id);
    const { text, more } = readPage(index, { ...request, document, digest, query, language, zone: clock.zone });
    const isUnfinished = document.kind === "session" && !index.isComplete(document.id);
    return { text: isUnfinished ? `${text}
${SEARCH.partlyIndexed[language]}` : text, more };
  });
}
function viewOf(found, context) {
  return {
    remarks: [...remarks(found, context), ...gaps(found, context)],
    hits: found.hits.map(
      ({ cwd, score: _score, ...hit }) => cwd === context.here.cwd ? hit : { ...hit, folder: cwd }
    )
  };
}

// src/notes/stash/stashes.ts
import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";

// src/files/lock.ts
import { setTimeout } from "node:timers/promises";
var WAIT_MS = 5e3;
async function withLock(root, lockFile, work) {
  const path2 = await inside(root, lockFile);
  if ((await statFile(path2))?.size) {
    throw new Refusal(FILES.lockNotEmpty(lockFile));
  }
  const db = openSqlite(path2);
  const acquire = () => {
    try {
      db.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
      return true;
    } catch (error) {
      if (troubleOf(error) === "busy") return false;
      throw error;
    }
  };
  try {
    for (const deadline = performance.now() + WAIT_MS; !acquire(); await setTimeout(5 + Math.random() * 20)) {
      if (performance.now() < deadline) continue;
      throw new Refusal(FILES.lockHeld(lockFile, WAIT_MS / 1e3));
    }
    return await work();
  } finally {
    db.close();
  }
}

// src/notes/stash/stashes.ts
var MAX_STASH_BYTES = 8 * MIB;
var LAST_ID = `${STASHES}/.last-id`;
var assertStashFits = (size) => assertSize(STASH.theStash, size, MAX_STASH_BYTES);
var timestamp = (time) => new Date(time).toISOString().replace(/\.\d+/, "");
async function changing(folder, clock, change) {
  assertWritable(folder);
  await makeFolder(await inside(folder.root, STASHES), "*\n");
  const work = async () => change((await listStashes(folder.root, clock.zone)).stashes);
  return withLock(folder.root, `${STASHES}/.lock`, work);
}
async function advanceId(root, stashes, more) {
  const path2 = await inside(root, LAST_ID);
  const noted = Number(/\d{1,9}/.exec(decode(await readWhole(path2, MIB) ?? Buffer.alloc(0)))?.[0] ?? 0);
  const named = (await namesIn(dirname(path2))).map((name) => Number(/^\d{1,9}(?=-)/.exec(name)?.[0] ?? 0));
  const id = [...named, ...stashes.map((stash) => stash.id ?? 0)].reduce((a, b) => Math.max(a, b), noted) + more;
  await writeAtomically(path2, `${id}
`);
  return id;
}
var entryOf = async (root, stash) => join(await inside(root, dirname(stash.path)), fileNameOf(stash));
async function move(root, stash, to) {
  const folder = await inside(root, to);
  await mkdir(folder, { recursive: true });
  const taken = new Set((await namesIn(folder)).map((name2) => name2.toLowerCase()));
  let name = fileNameOf(stash);
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = fileNameOf(stash).replace(/\.md$/i, `-${copy}.md`);
  await moveFile(await entryOf(root, stash), join(folder, name));
  return `${to}/${name}`;
}
var expiryOf = ({ created, accessed }, ttlDays) => ttlDays === 0 ? Infinity : Math.max(created, accessed) + ttlDays * DAY;
async function currentStashes(folder, ttlDays, clock) {
  const isDue = (stash) => !stash.expired && expiryOf(stash, ttlDays) <= clock.now;
  const listing = await listStashes(folder.root, clock.zone);
  if (folder.readOnly || !listing.stashes.some(isDue)) return listing;
  await changing(folder, clock, async (stashes) => {
    for (const stash of stashes.filter(isDue)) await move(folder.root, stash, EXPIRED);
  });
  return listStashes(folder.root, clock.zone);
}
async function saveStash(folder, draft, clock) {
  assertStashFits(bytes(draft.body));
  if (!draft.body.trim()) throw new Refusal(STASH.empty);
  const name = cleanName(draft.name) || "stash";
  const body = redact(draft.body).trimEnd();
  return changing(folder, clock, async (stashes) => {
    const id = await advanceId(folder.root, stashes, 1);
    const path2 = `${STASHES}/${id}-${slugOf(name)}.md`;
    const time = timestamp(clock.now);
    const named = library("js-yaml").dump({ id, name }, { lineWidth: -1 });
    const text = `---
${named}created: ${time}
accessed: ${time}
mode: ${draft.mode}
---

${body}
`;
    assertStashFits(bytes(text));
    await writeAtomically(await inside(folder.root, path2), text);
    return { id, name, path: path2, size: bytes(text), redacted: body.includes(REDACTED) };
  });
}
function touched(data, now) {
  const encoding = isUnicode(data) ? "utf8" : "latin1";
  const text = isUnicode(data) && data[0] >= 254 ? decode(data) : data.toString(encoding);
  const { head, body } = withField(text, "accessed", timestamp(now));
  return Buffer.from(head + body, encoding);
}
async function contentOf(stash) {
  const data = await readWhole(stash.real, 2 * MAX_STASH_BYTES);
  if (data) return data;
  throw new Refusal(STASH.justRemoved(stash.path));
}
async function loadStash(folder, ref, clock) {
  const open2 = async (stashes2) => {
    const stash = resolveStash(stashes2, ref);
    const data = await contentOf(stash);
    const body = splitFrontMatter(decode(data)).body.replace(/^\n+/, "").trimEnd();
    if (folder.readOnly) return { stash, body };
    await writeAtomically(stash.real, touched(data, clock.now));
    return { stash: { ...stash, path: stash.expired ? await move(folder.root, stash, STASHES) : stash.path }, body };
  };
  const { stashes } = await listStashes(folder.root, clock.zone);
  resolveStash(stashes, ref);
  return folder.readOnly ? open2(stashes) : changing(folder, clock, open2);
}
async function removeStash(folder, ref, clock) {
  assertWritable(folder);
  resolveStash((await listStashes(folder.root, clock.zone)).stashes, ref);
  return changing(folder, clock, async (stashes) => {
    const stash = resolveStash(stashes, ref);
    await advanceId(folder.root, stashes, 0);
    await removeFile(await entryOf(folder.root, stash));
    return stash;
  });
}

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
  empty: phrase("This chat is empty, so there is nothing to save.", "本会话还没有内容，无可保存。"),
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

// src/commands/context.ts
var excluded = () => new Refusal(CHAT.excluded);
var explain = (error, language) => printable(causeOf(error)[language]);
var redactionNote = (redacted, language) => redacted ? FILES.redacted(REDACTED)[language] : "";
function firstWord(input) {
  const word = /^\S*/.exec(input.trim())[0];
  return [word.toLowerCase(), input.trim().slice(word.length).trim()];
}
function takeFlags(input, ...known) {
  const flags = /* @__PURE__ */ new Set();
  const rest = input.replace(
    new RegExp(String.raw`(?<!\S)(?:--|—)(${known.join("|")})(?!\S) ?`, "gi"),
    (_, flag2) => {
      flags.add(flag2.toLowerCase());
      return "";
    }
  );
  return [flags, rest.trim()];
}

// src/commands/stash.ts
var STASH_ALIASES = { save: ["s"], load: ["l"], list: ["ls"], rm: ["d", "delete", "remove"] };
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
async function save(context, draft) {
  const { folder, settings, clock, language } = context;
  const { id, name, path: path2, size, redacted } = await saveStash(folder, draft, clock);
  await currentStashes(folder, settings.stashTtlDays, clock).catch(() => "the next list will say why");
  return STASH.saved(id, name, sizeText(size), path2)[language] + redactionNote(redacted, language);
}
async function load(context, ref, full) {
  const { stash, body } = await loadStash(context.folder, ref, context.clock);
  const lines = body.split("\n");
  if (full || lines.length <= MAX_LINES && bytes(body) <= MAX_BYTES) return { stash, text: body };
  const ends = lines.length > MAX_LINES ? [lines.slice(0, HEAD_LINES), lines.slice(-TAIL_LINES)] : [lines, lines];
  const gap = STASH.cutHere(lines.length, stash.path)[context.language];
  return {
    stash,
    text: [clip(ends[0].join("\n"), MAX_BYTES / 2), gap, clipToEnd(ends[1].join("\n"), MAX_BYTES / 4)].join("\n")
  };
}
async function remove({ folder, clock, language }, ref) {
  const stash = await removeStash(folder, ref, clock);
  const [id, { name, path: path2 }] = [stashRef(stash), stash];
  return { path: path2, text: STASH.removed(id, name)[language] };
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
      decode(data).replace(/\u00a0|\u3000/g, " ").replace(/：/g, ": ")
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
  for (const [domain, listed] of await readOwners(root)) {
    const owners = listed.flatMap((each) => each.split(/[,，、]/));
    if (!domains.some((each) => same(each, domain)) || [...listed, ...owners].some((each) => same(each, owner)))
      continue;
    throw new Refusal(JOURNAL_TEXT.notOwner(show(owner), domain, listed));
  }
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
async function latestWithId(root, stream, field, id) {
  for (const entry of (await StreamReader.open(root, stream)).entries("newest")) {
    if (idsOf(entry.id)[0] === id) return entry;
    await yieldIfDue();
  }
  throw new Refusal(JOURNAL_TEXT.unknownId(field, id, stream));
}
async function admit(root, stream, given) {
  let entry = stream === "handoffs" ? withOurNames({ ...given }) : given;
  if (stream === "handoffs" && typeof entry.id === "string") {
    const {
      status: _status,
      result: _result,
      result_ko: _alias,
      duration_s: _duration,
      ...lasting
    } = await latestWithId(root, stream, "id", idsOf(entry.id)[0]);
    entry = { ...lasting, ...entry, id: lasting.id };
  }
  check(stream, entry);
  if (stream === "decisions") {
    const replaced = await Promise.all(
      idsOf(entry.supersedes).map((id) => latestWithId(root, stream, "supersedes", id))
    );
    await assertOwner(
      root,
      entry.owner,
      [entry, ...replaced].map(({ domain }) => domain)
    );
  }
  return entry;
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
async function rotate(root, reader, path2, now) {
  const stem = `${reader.stream}.jsonl.${new Date(now).toISOString().slice(0, 10)}-`;
  const taken = reader.files.map(({ name }) => name.startsWith(stem) ? Number(name.slice(stem.length)) : 0);
  await moveFile(path2, await inside(root, `${JOURNAL}/${stem}${Math.max(0, ...taken) + 1}`));
}
async function appendLine(path2, line) {
  const file = await open(path2, "a+");
  try {
    const { size } = await file.stat();
    assertUtf8(file.fd, path2);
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
  const { ts: _ts, id: givenId, ...fields } = redactJson(await admit(root, stream, given));
  const stamped = (id) => ({ ts: new Date(now()).toISOString(), id, ...fields });
  assertFits(bytes(JSON.stringify(stamped(givenId))));
  await makeFolder(await inside(root, JOURNAL), ".lock\n.*.last\n");
  return withLock(root, `${JOURNAL}/.lock`, async () => {
    const reader = await StreamReader.open(root, stream);
    const path2 = await inside(root, `${JOURNAL}/${stream}.jsonl`);
    const notePath = await inside(root, `${JOURNAL}/.${stream}.last`);
    const prefix = stream === "context" ? void 0 : ID_PREFIX[stream];
    const number = prefix && await lastNumber(reader, prefix, notePath) + Number(givenId == null);
    const line = JSON.stringify(stamped(givenId ?? (prefix && `${prefix}${number}`)));
    assertFits(bytes(line));
    if (((await statFile(path2))?.size ?? 0) >= ROTATE_BYTES) await rotate(root, reader, path2, now());
    const revision = await appendLine(path2, line);
    if (prefix) await writeFile(notePath, `${number} ${revision}`).catch(() => {
    });
    return JSON.parse(line);
  });
}

// src/commands/journal.ts
var MAX_DECISIONS = 50;
var openStreams = ({ folder }, streams = STREAMS) => Promise.all(streams.map((stream) => StreamReader.open(folder.root, stream)));
var rowText = ({ stream, entry }, { clock }) => oneLine(redact(`${timeOf(entry) ? formatTime(timeOf(entry), clock.zone) : "-"} ${describe(stream, entry)}`));
function skippedText(readers, { language }) {
  const count2 = readers.reduce((sum, { skipped }) => sum + skipped, 0);
  return count2 === 0 ? [] : [JOURNAL_TEXT.skipped(count2)[language]];
}
async function add({ folder, language }, stream, given) {
  const entry = await append(folder, stream, given, Date.now);
  const id = stream === "context" ? "" : oneLine(show(entry.id));
  const added = JOURNAL_TEXT.added(id, stream)[language];
  return { entry, text: added + redactionNote(show(entry).includes(REDACTED), language) };
}
async function decide(context, input) {
  const given = { domain: "general", owner: "user" };
  const words = input.replace(
    /(?<!\S)--(domain|owner|supersedes)[ =]+(?!--)(\S+)/g,
    (_, name, value) => {
      given[name] = value;
      return "";
    }
  );
  const [, decision = "", rationale = ""] = /^(.*?)(?:(?<!\S)(?:--|—)(?!\S)|——|(?<=[^\x00-\x7f])--(?!\w))(.*)$/s.exec(words) ?? [];
  if (!decision.trim() || !rationale.trim() || /^\s*--\w/.test(decision)) {
    throw new Refusal(JOURNAL_TEXT.decideUsage);
  }
  const { entry, text } = await add(context, "decisions", {
    ...given,
    decision: decision.trim(),
    rationale: rationale.trim()
  });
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

// src/notes/journal/query.ts
import { createContext, Script } from "node:vm";
var BATCH = 100;
var PATTERN_TIMEOUT_MS = 2e3;
var MAX_TAIL = 1e4;
function tail(reader, count2) {
  const rows = [];
  for (const entry of reader.entries("newest")) if (rows.push({ stream: reader.stream, entry }) >= count2) break;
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

export {
  CONFIG,
  readSettings,
  CHAT,
  excluded,
  explain,
  firstWord,
  takeFlags,
  quoteSummary,
  quoteTail,
  headline,
  remarks,
  resultsText,
  searchFor,
  read,
  viewOf,
  withLock,
  assertStashFits,
  STASH_ALIASES,
  sizeText,
  list,
  save,
  load,
  remove,
  assertFits,
  openStreams,
  rowText,
  skippedText,
  add,
  decide,
  decisions,
  MAX_TAIL,
  tail,
  select,
  since,
  containing,
  matching
};
