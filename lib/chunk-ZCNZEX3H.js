import {
  ACCESSED,
  Backfill,
  Batch,
  CONFIG,
  Catalogue,
  DAY,
  EXPIRED,
  FILES,
  HANDOFF,
  HANDOFF_TEXT,
  HOUR,
  HistoryIndexer,
  ID_PREFIX,
  JOURNAL,
  JOURNAL_TEXT,
  LARGE_BATCH_BYTES,
  MAX_CHAIN,
  MIB,
  MINUTE,
  MTIME_GRAIN_MS,
  NAME_BYTES,
  NOTHING_LEFT,
  NO_SESSION,
  OPENER,
  OPENING_CHARS,
  OUTCOME_UNKNOWN,
  POINTER_TEXT,
  RECENT_TURNS,
  REPEATED_RUNS,
  Refusal,
  SAME_MOMENT_MS,
  SEQ_OF,
  SMALL_BATCH_BYTES,
  STASH,
  STASHES,
  STREAMS,
  StreamReader,
  WARNING,
  WITHDRAWN,
  abortable,
  accessTimes,
  addsNothing,
  admit,
  answerOf,
  assertSize,
  assertUtf8,
  assertValid,
  assertWritable,
  blocksOf,
  bytes,
  canonicalPath,
  causeOf,
  chainOf,
  checkoutAt,
  cleanName,
  clip,
  clipChars,
  clipToEnd,
  clipWords,
  codeOf,
  contentOf,
  countDocuments,
  countWords,
  decisionBytesOf,
  decisionStates,
  decodeFile,
  delegationRef,
  delegationsAmong,
  describe,
  didNoWork,
  digestOf,
  discoverWorkspaces,
  divideBudget,
  dshHome,
  emptyTranscript,
  encodingOf,
  entryStates,
  errorLines,
  errorsOf,
  exactTerms,
  exists,
  expandHome,
  fieldsOf,
  fileDocuments,
  fileNameOf,
  findHandoffs,
  foldedName,
  foldersListedIn,
  forgetDocuments,
  formatDay,
  formatTime,
  fromWallClock,
  gapAfter,
  gitFileTime,
  graphemeBoundary,
  handoffAt,
  handoffGateOf,
  handoffSourcesIn,
  hasCommands,
  hasConversation,
  hasRole,
  hasSplitFrom,
  headerIfUnserved,
  idMatches,
  idOf,
  idWithShortId,
  idsNamedBy,
  idsOf,
  isArchived,
  isAssent,
  isCurrent,
  isDone,
  isEdit,
  isEntry,
  isForkOf,
  isHeading,
  isIndexed,
  isMessage,
  isOtherSubject,
  isPartial,
  isPrivate,
  isRequest,
  isSameTicket,
  isSameTurn,
  isSideQuestion,
  isSmall,
  isSound,
  isThanks,
  isTimeOfWrite,
  isUnsure,
  isWaiting,
  isWholeIdOf,
  isWithdrawal,
  isWithin,
  languageOfChat,
  library,
  lineagesToCheck,
  listStashes,
  loadYaml,
  markFor,
  markOf,
  markPrivate,
  marksChangedAt,
  maxBytesOf,
  mayHaveUnsearchedEntries,
  messageOf,
  moveFile,
  namesIn,
  newStopGuard,
  numberOf,
  oneLine,
  outdatedProfiles,
  parseDate,
  partsOf,
  passagesIn,
  pathsOf,
  phrase,
  plainSentences,
  plainText,
  plural,
  positionsOf,
  prepareToStop,
  printable,
  privateIds,
  programsOf,
  publishable,
  publishableLine,
  putSession,
  queryTerms,
  quotable,
  quoteBlock,
  quoteName,
  readAndAdmit,
  readAt,
  readBytes,
  readChainOf,
  readGitFile,
  readIfSmall,
  readJson,
  readStart,
  realPath,
  reasonsUnfinished,
  redact,
  redactJson,
  redactedFields,
  redactionsIn,
  removedName,
  resolveInside,
  resolveStash,
  revisionOf,
  saveJson,
  saveSession,
  searchedText,
  sentencesOf,
  sessionFile,
  sessionsWithTicket,
  shortId,
  show,
  slugOf,
  splitFrontMatter,
  standingDecisions,
  standingInAll,
  startsTurn,
  stashRef,
  statFile,
  storePath,
  storedJson,
  storedLineage,
  storedSessionIds,
  storedWrites,
  straddles,
  subjectOf,
  supersededBy,
  takesOver,
  termLinesOf,
  termsOf,
  ticketsIn,
  timeOf,
  toolOf,
  turnsOf,
  unknownDirectories,
  unmarkPrivate,
  wallClock,
  withField,
  withLf,
  withLock,
  withOurFieldNames,
  withTimeoutOrUndefined,
  withoutEscapes,
  withoutForkParents,
  withoutSplitParents,
  workOf,
  workedAt,
  writeAtomically,
  writeHandoff,
  writeJson,
  yieldIfDue
} from "./chunk-YTMBR2U4.js";

// src/messages/chat.ts
var CHAT = {
  excluded: phrase("This workspace is excluded by the `exclude` setting.", "本工作区已被 `exclude` 配置排除。"),
  noWorkspace: phrase("This chat has no workspace.", "本会话没有工作区。"),
  continuingFrom: (title) => phrase(`Continuing from ${title}`, `接续自 ${title}`),
  workspaceNotes: phrase("Notes of this workspace", "本工作区的记录"),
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
  willGetNotes: (notes) => phrase(`A new chat still gets this:

${notes}`, `新会话仍会收到以下内容：

${notes}`),
  gotNotes: (notes) => phrase(`It still got this:

${notes}`, `本会话仍收到了以下内容：

${notes}`),
  problems: phrase("Problems:", "遇到的问题："),
  unknownSession: (shown2) => phrase(
    `No session has the id "${shown2}". It may have been deleted, or it may be private or excluded.`,
    `找不到 id 为“${shown2}”的会话，它可能已被删除、设为私密或被排除。`
  ),
  ambiguousSession: (shown2, list2) => phrase(`"${shown2}" fits several sessions:${list2}`, `“${shown2}”对应多个会话：${list2}`),
  started: phrase(
    "This chat has started, so its pointer cannot change. Open a new chat.",
    "本会话已经开始，无法再更改提示。请新建会话。"
  ),
  pointerOff: phrase(
    "This chat will get no pointer, only any standing decisions. Undo with /continuity on.",
    "本会话不会收到提示，但现行决定（如有）仍会发送。可用 /continuity on 撤销。"
  ),
  pointerOn: phrase("This chat will get its pointer.", "本会话将收到提示。"),
  needsId: phrase(
    "Give a session id: /continuity use <id>. /recall finds one.",
    "请给出会话 id：/continuity use <id>，可用 /recall 查找。"
  ),
  willContinue: (shown2, id) => phrase(`This chat will continue from "${shown2}" (${id}).`, `本会话将接续「${shown2}」（${id}）。`)
};

// src/files/missing-folders.ts
import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
var LOOKUP_MS = 3e3;
var FULL_PATH = /^\(?(?:\/|[a-z]:)|~\//i;
async function findOnDisk(path, isPrefix = false) {
  if (await stat(path).catch(() => void 0)) return path;
  const parent = dirname(path) === path ? void 0 : await findOnDisk(dirname(path));
  if (!parent) return void 0;
  const wanted = canonicalPath(basename(path));
  const names = await readdir(parent).catch(() => []);
  const name = names.find(
    (each) => isPrefix ? canonicalPath(each).startsWith(wanted) : canonicalPath(each) === wanted
  );
  return name && join(parent, name);
}
async function missingIn(entry) {
  const startOf = (pattern) => expandHome(pattern).split(/[*?[{]/)[0];
  const isThere = (pattern) => findOnDisk(startOf(pattern), startOf(pattern) !== expandHome(pattern));
  const missing = [];
  for (const folder of foldersListedIn(entry).filter((each) => FULL_PATH.test(each))) {
    const isPartOfName = canonicalPath(startOf(entry)).includes(canonicalPath(startOf(folder)));
    if (!(isPartOfName && await isThere(entry)) && !await isThere(folder)) missing.push(folder);
  }
  return missing;
}
var lookups = /* @__PURE__ */ new Map();
async function checkExclude(entries) {
  const problems = [];
  for (const entry of entries) {
    const lookup = lookups.get(entry) ?? missingIn(entry).finally(() => lookups.delete(entry));
    lookups.set(entry, lookup);
    const missing = await withTimeoutOrUndefined(LOOKUP_MS, void 0, () => lookup);
    if (!missing) return { problems: [...problems, CONFIG.noAnswer(entry)], isStuck: true };
    problems.push(...missing.map(CONFIG.noSuchFolder));
  }
  return { problems, isStuck: false };
}

// src/messages/privacy.ts
var PRIVACY = {
  hidden: (id, stored, isEverywhere) => phrase(
    `Session ${id} is kept out of pointers and search${isEverywhere ? ", in every profile" : ""}, along with what later chats inherited from it. ${stored.en}
DSH's own log of it remains, and so do pointers already sent and any stash or handoff file made from it. To undo: /continuity unforget ${id}, or in a shell, dsh-continuity unforget ${id}`,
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
  /** This message in a chat's log marks the chat as private. It is in English, because the language is not known. */
  markInLog: "(Background; needs no reply) This chat is left out of later chats.",
  markedInLog: (cause) => `could not write this chat's private mark (${cause}), so a note in the chat's log keeps it private`,
  isPrivate: phrase(
    "This chat is private. /continuity private off undoes that.",
    "本会话是私密的，可用 /continuity private off 撤销。"
  )
};

// src/messages/search.ts
var SEARCH = {
  supersededBy,
  dayRange: (first, last) => phrase(`${first} to ${last}`, `${first} 至 ${last}`),
  upToDay: (last) => phrase(`up to ${last}`, `截至 ${last}`),
  dateReadAs: (typed, days) => phrase(`"${typed}" was read as ${days}.`, `“${typed}”按 ${days} 理解。`),
  outsidePeriod: phrase(
    "Nothing matches in that period. The best matches outside it:",
    "该时段内没有匹配，以下是时段之外最相关的结果："
  ),
  tooCommon: phrase("No match: those words are too common to search for.", "没有匹配：这些词太常见，无法用于搜索。"),
  noMatch: phrase("No match.", "没有匹配。"),
  tryDateAlone: phrase("The date alone lists the work of that period.", "只搜日期，可列出该时段的全部工作。"),
  unfinished: phrase("Indexing has not finished. Search again to go on.", "索引尚未完成，再次搜索即可继续。"),
  notIndexed: (missing) => phrase(
    `Sessions not indexed yet: ${missing}. Search again to go on.`,
    `还有 ${missing} 个会话尚未索引，再次搜索即可继续。`
  ),
  unreadable: (unreadable) => phrase(`Sessions that could not be read: ${unreadable}.`, `有 ${unreadable} 个会话无法读取。`),
  emptyQuery: phrase("Give a few words or a date to search for.", "请输入几个关键词或一个日期。"),
  unknownId: (id, missing) => phrase(
    `Nothing within reach has the id "${id}".${missing ? ` Sessions not indexed yet: ${missing}.` : ""}`,
    `可见范围内没有 id 为“${id}”的内容。${missing ? `还有 ${missing} 个会话尚未索引。` : ""}`
  ),
  ambiguousId: (id, count, list2) => phrase(`"${id}" fits ${count} items:${list2}`, `“${id}”对应 ${count} 项：${list2}`),
  partlyIndexed: phrase(
    "This session is still being indexed, so its end may be missing. Read it again soon.",
    "该会话仍在索引中，结尾可能缺失，请稍后再读。"
  ),
  cutToLatestChats: (count) => phrase(`Only the latest ${count} chats of this work were read.`, `只读取了这项工作最近的 ${count} 个会话。`),
  locked: phrase("The search index is locked by another process. Try again.", "搜索索引正被其他进程占用，请重试。"),
  matches: (count, counted) => phrase(`Matches: ${counted ? "" : "over "}${count}
`, `找到${counted ? "" : "超过"} ${count} 条：
`),
  unclearTime: (text) => phrase(
    `"${text}" is not a clear time. Write YYYY-MM-DD, YYYY-MM-DD HH:MM, "yesterday" or a time back such as 2h or 3d.`,
    `无法确定“${text}”是什么时间。请写成 YYYY-MM-DD、YYYY-MM-DD HH:MM、“昨天”，或 2h、3d 这样的时长。`
  ),
  wentOnIn: (later) => phrase(
    `The work went on in session ${later}. Read that by id for its present state and open todos.`,
    `这项工作后来在会话 ${later} 中继续，最新进展和未完成事项请按 id 读取该会话。`
  ),
  requests: phrase("Asked, latest first: ", "需求（从新到旧）："),
  commandsOf: (turn) => phrase(`Commands of turn ${turn} (quoted):`, `第 ${turn} 轮运行的命令（引用）：`),
  turnGoesOn: (turn) => phrase(`(Turn ${turn} continues on the next page.)`, `（第 ${turn} 轮未完，见下一页）`),
  hasCommands: phrase(
    "To see its commands and errors, add a query or a turn.",
    "加上查询词或轮次（turn），可查看它运行的命令和报错。"
  ),
  commandsLeftOut: (count) => phrase(`(Commands left out here: ${count})`, `（此处略去 ${count} 条命令）`),
  compacted: phrase("This chat, before its compaction", "本会话压缩之前的内容"),
  file: { changed: phrase("changed it", "改动过"), mentioned: phrase("mentions it", "提到过") },
  chats: (count) => phrase(`${count} chats`, `共 ${count} 个会话`),
  runs: (count) => phrase(`one of ${count} runs of this prompt`, `同一提示词运行了 ${count} 次，只列出一次`),
  later: phrase("Later in that chat: ", "该会话后来提到："),
  elsewhere: phrase(
    "Another folder of this repository has matches. Add --all to see them.",
    "同一仓库的其他目录中有匹配结果，加上 --all 即可查看。"
  ),
  openWork: (count) => phrase(`Unfinished work: ${count}
`, `未完成的工作：${count} 项
`),
  nothingOpen: phrase("No unfinished work.", "没有未完成的工作。"),
  cutToLatestOpen: (count) => phrase(
    `Only the latest ${count} chats that left something open count.`,
    `只查看了最近 ${count} 个留有未完成事项的会话。`
  ),
  isOpen: phrase("unfinished", "未完成"),
  died: phrase("its last turn was cut short", "最后一轮中途中断"),
  unanswered: phrase("its last request has no answer", "最后的请求没有回答"),
  archived: phrase("archived", "已归档"),
  wentOn: phrase("it went on after that", "之后还有进展"),
  more: (count, counted, how) => phrase(`${counted ? "" : "Over "}${count} more: ${how}`, `还有${counted ? "" : "超过"} ${count} 条：${how}`),
  pageOption: (page) => phrase(`add --page ${page}`, `加上 --page ${page}`),
  noSuchPage: (count) => phrase(`There is no such page. Matches in all: ${count}.`, `没有这一页，匹配结果共 ${count} 条。`),
  notAPage: phrase("The page must be a whole number from 1.", "页码必须是从 1 开始的整数。"),
  notATurn: phrase("The turn must be a whole number from 1.", "轮次必须是从 1 开始的整数。"),
  noSuchTurn: (count) => phrase(`There is no such turn. Turns in all: ${count}.`, `没有这一轮，总共 ${count} 轮。`),
  alsoIn: (ids) => phrase(`also in fork ${ids}`, `分叉会话 ${ids} 中也有`),
  running: { yes: phrase("still running", "仍在运行"), waiting: phrase("waiting for an answer", "正在等待答复") },
  pageOf: (page, count) => phrase(`page ${page} of ${count}`, `第 ${page} 页，共 ${count} 页`),
  state: phrase("At its end (quoted):", "结束时的状态（引用）："),
  lastTurn: (ending) => phrase(`Last turn: ${ending}.`, `最后一轮：${ending}。`),
  hasSummary: (turn) => phrase(`Turn ${turn} has a summary that compaction wrote.`, `第 ${turn} 轮中有压缩时写下的摘要。`),
  outline: (count) => phrase(
    `Outline of ${count} turns (quoted; give a number as "turn" to read that one in full):`,
    `全部 ${count} 轮的提纲（引用；用 turn 指定序号，可读取该轮全文）：`
  ),
  latestFirst: phrase("Turns, latest first (quoted):", "各轮对话，从新到旧（引用）："),
  oneTurn: (turn, chat) => phrase(`Turn ${turn}, in session ${chat} (quoted):`, `第 ${turn} 轮，属于会话 ${chat}（引用）：`),
  inTurn: (turn) => phrase(`, turn ${turn}`, `，第 ${turn} 轮`),
  earlierChat: (chat) => phrase(`It goes on from session ${chat} (quoted):`, `它接续自会话 ${chat}（引用）：`),
  messagesLeftOut: (turn, count) => phrase(
    `(Messages left out of turn ${turn}: ${count}. Give it as "turn" to read them.)`,
    `（第 ${turn} 轮略去了 ${count} 条过程消息，可用 turn 读取）`
  ),
  continued: phrase("(continued)\n", "（接上页）\n"),
  cutToBestMatches: (count) => phrase(`Only the best ${count} passages are on these pages.`, `只列出最相关的 ${count} 个段落。`),
  matchingPassages: phrase("Matching passages (quoted):", "匹配的段落（引用）："),
  text: phrase("Text (quoted):", "内容（引用）："),
  lastPage: (number) => phrase(`The last page is ${number}.`, `最后一页是第 ${number} 页。`),
  noPassage: phrase("No passage matches.", "没有匹配的段落。"),
  queryTooLong: (limit) => phrase(`The query is over the limit of ${limit} characters.`, `查询超过了 ${limit} 个字符的上限。`),
  cutToErrors: phrase("The query was cut to its last errors.", "查询已截短，只搜索了其中最后的报错。"),
  cutToEnds: phrase("The query is long, and was cut to its start and end.", "查询较长，只搜索了开头和结尾。"),
  emptyPeriod: phrase("Those dates leave no time to search.", "这些日期之间没有可搜索的时段。"),
  kinds: {
    session: phrase("session", "会话"),
    handoff: phrase("handoff", "交接文件"),
    stash: phrase("stash", "暂存"),
    decision: phrase("decision", "决定"),
    journal: phrase("journal", "日志")
  }
};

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
var notInName = (phrase2) => String.raw`(?<![\w/\\.='"\x60-])(?:${phrase2})(?:['’]s)?(?![\w/\\(-]|\.\w)`;
var WEEKDAY = "([二三四五六末]|一(?![直些起共个次])|日(?![志期报常程历])|天(?![气天数]))";
var WEEK = "(?:周|个?星期|个?礼拜)";
var COUNT = String.raw`(?<![\d第每])(\d{1,4}|[二三四五六七八九]?十[一二三四五六七八九]?|[一二两三四五六七八九]) ?`;
var countAgo = (unit, chinese) => `${notInName(String.raw`(?:\d{1,4}|a|${NUMBERS.join("|")}) ${unit}s? ago`)}|${COUNT}${chinese}[以之]?前`;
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
function calendarDay(limit, month, day, year) {
  const years = year ? [year] : Array.from({ length: 9 }, (_, back) => new Date(limit).getUTCFullYear() - back);
  const starts = years.map((each) => Date.UTC(each, month - 1, day));
  return daysAgo(
    starts.find((start) => new Date(start).getUTCMonth() === month - 1 && (year || start <= limit)) ?? NaN,
    0
  );
}
var limitOf = (today, start = 0) => Math.max(today, start + 182 * DAY);
var chineseDay = (today, _, phrase2, start) => {
  const [day = 0, month = 0, year] = phrase2.match(/\d+|[一二三四五六七八九十]+/g).map(numberOf2).reverse();
  const thisYear = new Date(today).getUTCFullYear();
  const named = { 今: thisYear, 去: thisYear - 1, 前: thisYear - 2 }[phrase2[0]];
  return calendarDay(limitOf(today, start), month, day, year ?? named);
};
var MONTHS = "jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? sep(?:t|tember)? oct(?:ober)? nov(?:ember)? dec(?:ember)?".split(
  " "
);
var MONTH = `(?:${MONTHS.join("|")})`;
var NTH = String.raw`\d\d?(?:st|nd|rd|th)?`;
var ENGLISH_DAY = notInName(
  String.raw`(?:${ENGLISH_WEEKDAY},? )?(?:${MONTH}\.? ${NTH}(?!:\d)|${NTH} (?:of )?${MONTH}(?! ${NTH}(?![\w:])))(?:,? (?:19|20)\d\d)?(?!(?:,? \d{4})?,? \d\d?:\d\d:)`
);
var englishDay = (today, _, phrase2, start) => {
  if (/\d may$/.test(phrase2)) return [NaN, NaN];
  const [day = 0, year] = phrase2.match(/\d+/g).map(Number);
  const month = MONTHS.findIndex((name) => new RegExp(name, "i").test(phrase2)) + 1;
  return calendarDay(limitOf(today, start), month, day, year);
};
var nextDayNumbered = (start, day) => daysAgo(Date.UTC(start.getUTCFullYear(), start.getUTCMonth() + Number(day < start.getUTCDate()), day), 0);
var PHRASES = [
  [
    String.raw`(?<!\d)(?:(?:\d{4} ?|[今去前])年 ?)?(?:\d\d?|[一二三四五六七八九十]{1,2}) ?月 ?(?:\d\d?|[一二三四五六七八九十]{1,3}) ?([日号])`,
    chineseDay
  ],
  [ENGLISH_DAY, englishDay],
  [
    String.raw`(?<=${GAP}${TO})([12]?\d|3[01]) ?[日号]`,
    (_today, day, _phrase, start) => nextDayNumbered(new Date(start), Number(day))
  ],
  [
    `(?:最近|过去|近)${COUNT}天|${notInName(String.raw`(?:last|past) (?:\d{1,4}|${NUMBERS.join("|")}) days`)}`,
    (today, count, phrase2) => [today - (numberOf2(count ?? phrase2.split(" ")[1]) - 1) * DAY, today + DAY]
  ],
  [`(?:最近|过去|近)${COUNT}${WEEK}`, (today, count) => [today - (7 * numberOf2(count) - 1) * DAY, today + DAY]],
  [
    `(?:这|(?<![当目之以提])前)[两几]天|(?:最近|过去|近)几天|最近(?=[都在]*[做干聊改]了?些?(?:什么|啥)|的?(?:工作|进展)$)|${notInName("(?:last|past) few days")}`,
    (today) => [today - 6 * DAY, today + DAY]
  ],
  ["大前天", (today) => daysAgo(today, 3)],
  [`${notInName("(?:the )?day before yesterday")}|(?<![当目之以提])前天`, (today) => daysAgo(today, 2)],
  [`${notInName("yesterday|last night")}|昨[天日晚]`, (today) => daysAgo(today, 1)],
  [`${notInName("today|this morning")}|今天|今日(?![^\\s做完工总进的])`, (today) => daysAgo(today, 0)],
  [countAgo("day", "天"), (today, count, phrase2) => daysAgo(today, countIn(count, phrase2))],
  [WEEKS_AGO, (today, count, phrase2) => weeksAgo(today, countIn(count, phrase2), void 0)],
  [countAgo("month", "个月"), (today, count, phrase2) => monthsAgo(today, countIn(count, phrase2))],
  [notInName(`${ENGLISH_WEEKDAY} (?:of )?last week`), (today, day) => weeksAgo(today, 1, inChinese(day))],
  [notInName(`last ${ENGLISH_WEEKDAY}`), (today, day) => lastWeekday(today - DAY, inChinese(day))],
  [
    notInName(`(?<!(?:every|each|next|black|cyber|good) )(?:this )?${ENGLISH_WEEKDAY}`),
    (today, day, _, start) => bareWeekday(today, inChinese(day), start)
  ],
  [
    `${notInName("this week")}|(?:(?<![文版脚基成样副日账])本|这)${WEEK}(?![期报])${WEEKDAY}?`,
    (today, day) => weeksAgo(today, 0, day)
  ],
  [`上上${WEEK}${WEEKDAY}?`, (today, day) => weeksAgo(today, 2, day)],
  [`${notInName("last week")}|(?<![线加])上${WEEK}(?!期)${WEEKDAY}?`, (today, day) => weeksAgo(today, 1, day)],
  [`(?<![每下个一两三四几圆])(?:周|星期|礼拜)${WEEKDAY}`, (today, day, _, start) => bareWeekday(today, day, start)],
  [
    `${notInName("this month")}|这个?月(?![度报])|(?<![文版脚基成样副日账])本月(?![度报])`,
    (today) => monthsAgo(today, 0)
  ],
  ["上上个?月", (today) => monthsAgo(today, 2)],
  [`${notInName("last month")}|上个月|(?<![线加])上月(?![度报])份?`, (today) => monthsAgo(today, 1)]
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
  words = words.replace(new RegExp(notInName(String.raw`\d{4}[-/]\d\d[-/]\d\d(?! \d\d:\d\d:)`), "g"), (phrase3) => {
    const day = parseDate(phrase3.slice(0, 10), zone);
    return day && found.push({ ...day, phrase: phrase3 }) ? GAP : phrase3;
  });
  for (const [source, readPeriod] of PHRASES) {
    words = words.replace(new RegExp(source, "gi"), (phrase3, captured) => {
      const start = ENDS_A_RANGE.test(words.slice(0, words.lastIndexOf(phrase3))) ? found.at(-1)?.since : void 0;
      const [first, after] = readPeriod(dayOf(now), captured, phrase3, start && dayOf(start));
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

// src/search/exact.ts
var FEW_TERMS = 3;
var MAX_EXACT_TEXTS = 4;
var WORD = /[\w./\\#@:-]*\w/g;
var NUMBER = /^#?\d{3,}$/;
var VERSION = /^v?(\d+(?:\.\d+)+)$/i;
var NUMBERED = /^([a-z]{1,8})-?(\d{3,})$/i;
var NUMBERED_APART = /\b([a-z]{1,8}) #?(\d{3,})\b(?!\.\d)/gi;
var NAME = /^--?[a-z]|\w_\w|\w[./\\]\w|^[a-z]{2,}[A-Z]|[a-z][A-Z][a-z]+[A-Z]|^[a-z]+\d+[a-z]\w+$/;
var MACHINE_TEXT = /[:|=&(`[/\\]|(?:^| )(?:--?[a-z]|')/i;
var VOLATILE = /\b(?:0x)?[0-9a-f]*\d[0-9a-f]*\b|(?:(?<![\w.@])\/|\b[a-z]:\\|~\/)\S*[/\\]/gi;
var folded = (text) => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
var escaped = (text) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
var isPasted = (words) => MACHINE_TEXT.test(words) && queryTerms(words).length > FEW_TERMS;
var stableTerms = (pasted) => queryTerms(pasted.replace(VOLATILE, " "));
function patternOf(word) {
  const [version, numbered] = [VERSION.exec(word), NUMBERED.exec(word)];
  if (version) return new RegExp(String.raw`(?<![\d.])${escaped(version[1])}(?!\.?\d)`);
  if (NUMBER.test(word)) return new RegExp(String.raw`(?<![\d.])${word.replace("#", "")}(?!\.?\d)`);
  const source = numbered ? `${numbered[1]} ?[#-]?${numbered[2]}` : escaped(word);
  return new RegExp(String.raw`(?<![\w-])${source}(?!\w|-\w)`);
}
function phrasesOf(word) {
  const [, letters, digits] = NUMBERED.exec(word) ?? [];
  const spellings = letters ? [letters + digits, `${letters} ${digits}`] : [word];
  const joined3 = exactTerms(word).filter((term) => term.includes("·"));
  return joined3.length > 0 ? joined3 : spellings.map((each) => termsOf(each).join(" "));
}
function exactTextsIn(words) {
  const [pasted, isShort] = [isPasted(words), queryTerms(words).length <= FEW_TERMS];
  const all = (pasted ? words.replace(VOLATILE, " ") : words).match(WORD) ?? [];
  const isExact = (word) => NUMBER.test(word) ? isShort || word.startsWith("#") : [VERSION, NUMBERED, NAME].some((each) => each.test(word)) || word === words && /.[-A-Z]/.test(word);
  const joined3 = isShort ? Array.from(words.matchAll(NUMBERED_APART), ([, letters, digits]) => letters + digits) : [];
  const exactTexts = [.../* @__PURE__ */ new Set([...all.filter(isExact), ...joined3])].map((word) => ({
    pattern: patternOf(word.toLowerCase()),
    phrases: phrasesOf(word).filter(Boolean),
    terms: [...queryTerms(word), ...exactTerms(word)]
  }));
  return exactTexts.filter(({ phrases }) => phrases.length > 0).slice(0, MAX_EXACT_TEXTS);
}

// src/search/query.ts
var MAX_QUERY_CHARS = 1e3;
var END_BYTES = 500;
var MAX_PASTE_CHARS = 64e3;
var PASTED_LINES = 3;
var MAX_TERMS = 32;
var ABOUT_A_DAY = /\b(?:work(?:ed|ing)?|done|happened|discuss(?:ed)?|talk(?:ed)?|sessions?|chats?|conversations?|stand-?up|progress|summary|morning|afternoon|evening|g[eo]t|ship(?:ped)?|accomplish(?:ed)?|le(?:ave|ft) off|recap|(?:fix|chang|finish)(?:e|ed)?)\b|会话|对话|工作|讨论|内容|进展|完成|总结|汇总|回顾|进度|情况|成果|到哪[里儿]?|事[情儿]?|活儿?|[日周]报|[上中下]午|[早晚]上|[都在做干聊过些啥改哪的了]/gi;
var LISTS = {
  open: /\b(?:unfinished|still open|open (?:work|tasks|todos)|left to do|not (?:yet )?(?:done|finished)|what(?:['’]s| is) (?:still )?(?:left|open))\b|[未没]有?(?:完成|做完)|还剩|待办/gi,
  decisions: /\bdecisions\b|决定|决策/gi
};
var ASKS_FOR_ALL = /\b(?:all|standing|list|show|ma[dk]e|so far|still|left|anything|work|tasks?)\b|所有|全部|现有|有效|目前|现在|列出|工作|任务|事[项情]?|没做|[还尚都有哪些啥做过了的]/gi;
var OPEN_WORK = "unfinished";
var ALL_TIME = { since: 0, until: Number.MAX_SAFE_INTEGER };
var listIn = (words) => ["open", "decisions"].find((name) => {
  const rest = words.replace(LISTS[name], " ");
  return rest !== words && queryTerms(rest.replace(ASKS_FOR_ALL, " ")).length === 0;
});
function queryOf(words, period, cut) {
  const all = [.../* @__PURE__ */ new Set([...queryTerms(words), ...exactTerms(words)])];
  const terms = all.length > MAX_TERMS && isPasted(words) ? stableTerms(words) : all;
  const excess = Math.max(0, terms.length - MAX_TERMS);
  return {
    words: words.trim(),
    terms: terms.toSpliced(MAX_TERMS / 2, excess),
    period,
    cut: cut ?? (excess > 0 ? SEARCH.cutToEnds : void 0)
  };
}
function shortened(typed) {
  if (typed.length > MAX_PASTE_CHARS) throw new Refusal(SEARCH.queryTooLong(MAX_PASTE_CHARS));
  const errors = typed.trim().split("\n").length >= PASTED_LINES && errorLines(typed, false).slice(-2).join("\n");
  if (errors) return { text: errors, cut: SEARCH.cutToErrors };
  if (typed.length <= MAX_QUERY_CHARS) return { text: typed };
  return { text: `${clip(typed, END_BYTES)} ${clipToEnd(typed, END_BYTES)}`, cut: SEARCH.cutToEnds };
}
function parseQuery(typed, clock, bounds) {
  const { text, cut } = shortened(typed);
  const { words, date } = splitDate(text, clock);
  const isDateAlone = date && queryTerms(words.replace(ABOUT_A_DAY, " ")).length === 0;
  const period = date && bounds ? { ...date, since: Math.max(date.since, bounds.since), until: Math.min(date.until, bounds.until) } : date ?? bounds;
  if (period && period.since >= period.until) throw new Refusal(SEARCH.emptyPeriod);
  const list2 = listIn(words);
  if (list2 === "open") return { ...queryOf("", period), list: list2 };
  if (isDateAlone) return queryOf("", period, cut);
  const isInside = date && (isPasted(text) || !text.split(/\s+|(?<=^[^的]*)的/).includes(date.phrase.split(" ")[0]));
  return { ...queryOf(words, period, cut), list: list2, literal: isInside ? queryOf(text, bounds, cut) : void 0 };
}

// src/sessions/sessions.ts
import { existsSync as existsSync2 } from "node:fs";

// src/indexing/live-indexer.ts
var SETTLE_MS = 30;
var FLUSH_MS = 2e3;
var LiveIndexer = class {
  #catalogue;
  #openSessions;
  #flush;
  #timer;
  #stopped = false;
  #saving = Promise.resolve();
  /** `flush` makes the host write a session's log to disk. */
  constructor(catalogue, openSessions, flush) {
    this.#catalogue = catalogue;
    this.#openSessions = openSessions;
    this.#flush = flush;
  }
  schedule() {
    if (this.#stopped) return;
    this.#timer ??= setTimeout(() => {
      this.#timer = void 0;
      void this.save((session) => !this.#openSessions.isInTurn(session.header.id));
    }, SETTLE_MS).unref();
  }
  /** Records which process runs the turn, so that other processes can check whether the turn is still running. */
  async noteRunner({ header: { id, cwd, origin } }) {
    const { store, workspaces } = this.#catalogue;
    if (cwd && !origin && !isPrivate(id) && await workspaces.get(cwd))
      await store.write((sql) => saveJson(sql, "runners", id, process.pid));
  }
  /** Saves every unsaved session, even in the middle of a turn. If DSH exits first, the log is read next time. */
  stop() {
    this.#stopped = true;
    clearTimeout(this.#timer);
    return this.save(() => true);
  }
  /** Saves the unsaved sessions that `wanted` picks. Never rejects. */
  save(wanted) {
    return this.#saving = this.#saving.then(async () => {
      const sessions = this.#openSessions.unsaved().sort((a, b) => Number(!a.header.origin) - Number(!b.header.origin));
      for (const session of sessions) {
        if (!wanted(session)) continue;
        const saved = this.#openSessions.beginSave(session);
        await this.#catalogue.faults.guard("saving a session", () => this.#save(session));
        saved();
      }
    });
  }
  async #save(session) {
    const catalogue = this.#catalogue;
    const { store, workspaces, source } = catalogue;
    const { header } = session;
    if (!header.cwd || !await workspaces.get(header.cwd)) return;
    await withTimeoutOrUndefined(FLUSH_MS, void 0, () => this.#flush(session)).catch(() => "it is closed already");
    const log = source.directories().logOf(header);
    if (!log) return;
    const transcript = header.origin ? emptyTranscript(header) : this.#openSessions.transcript(session);
    const admitted = await admit(catalogue, { ...transcript, entries: [...transcript.entries] }, log);
    if (!admitted) return void await catalogue.tidy();
    const [gate, { record }] = [await catalogue.gate(), admitted];
    const needsIndexing = await store.write((sql) => gate.prepareWrite(sql, record) && !saveSession(sql, record));
    if (!needsIndexing) return;
    const batch = new Batch(store, SMALL_BATCH_BYTES);
    await putSession(batch, gate, admitted, log);
    await batch.flush();
  }
};

// src/indexing/worker-client.ts
import { extname } from "node:path";
import { Worker } from "node:worker_threads";
var IDLE_MS = 8e3;
var ENTRY = new URL(`worker${extname(import.meta.url)}`, import.meta.url);
var LIMITS = { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 512 };
var WorkerClient = class {
  #setup;
  #faults;
  #lifetime;
  #pending = /* @__PURE__ */ new Map();
  #lastId = 0;
  #worker;
  #prepareToStop = () => {
  };
  #idleTimer;
  constructor(setup, faults, lifetime) {
    this.#setup = setup;
    this.#faults = faults;
    this.#lifetime = lifetime;
    lifetime.addEventListener("abort", () => this.#end(lifetime.reason));
  }
  run(job, onProgress) {
    return new Promise((resolve3, reject) => {
      this.#lifetime.throwIfAborted();
      clearTimeout(this.#idleTimer);
      const id = ++this.#lastId;
      (this.#worker ??= this.#start()).postMessage({ id, job });
      this.#pending.set(id, { resolve: resolve3, reject, onProgress });
    });
  }
  #start() {
    const guard = newStopGuard();
    const worker = new Worker(ENTRY, {
      workerData: { ...this.#setup, guard },
      execArgv: [],
      resourceLimits: LIMITS
    });
    const died = (error) => void (this.#worker === worker && this.#end(error));
    worker.on("message", (message) => this.#receive(message));
    worker.on("error", died);
    worker.on("exit", () => died(new Error("the worker stopped")));
    worker.unref();
    this.#prepareToStop = () => prepareToStop(guard);
    process.on("exit", this.#prepareToStop);
    return worker;
  }
  #receive(message) {
    if ("fault" in message) return this.#faults.note(message.fault.subject, message.fault.cause);
    const job = this.#pending.get(message.id);
    if (!job) return;
    if ("progress" in message) return void job.onProgress?.(message.progress);
    this.#pending.delete(message.id);
    if ("error" in message) job.reject(new Error(message.error));
    else job.resolve(message.result);
    if (this.#pending.size === 0) this.#idleTimer = setTimeout(() => this.#end(), IDLE_MS).unref();
  }
  /** The worker writes only in transactions, so stopping it loses little work and damages nothing. */
  #end(reason) {
    clearTimeout(this.#idleTimer);
    process.off("exit", this.#prepareToStop);
    this.#prepareToStop();
    void this.#worker?.terminate();
    this.#worker = void 0;
    for (const { reject } of this.#pending.values()) reject(reason);
    this.#pending.clear();
  }
};

// src/sessions/background.ts
var SEARCH_WAIT_MS = 3e3;
var FIRST_SWEEP_MS = 2e3;
var SWEEP_EVERY_MS = 5 * MINUTE;
var Background = class {
  live;
  #catalogue;
  #settings;
  #host;
  #worker;
  /** An indexer on DSH's own thread. Unlike the worker, it can use DSH's services and a store that is in memory. */
  #onThisThread;
  /** The refreshes in progress, by scope and workspace. */
  #refreshes = /* @__PURE__ */ new Map();
  #sweepTimer;
  constructor(catalogue, settings, profile, host) {
    this.#catalogue = catalogue;
    this.#settings = settings;
    this.#host = host;
    this.#worker = new WorkerClient({ exclude: settings.exclude, profile }, catalogue.faults, host.lifetime);
    this.#onThisThread = new HistoryIndexer(catalogue, SMALL_BATCH_BYTES);
    this.live = new LiveIndexer(catalogue, host.openSessions, (session) => host.flush(session));
    host.lifetime.addEventListener("abort", () => clearTimeout(this.#sweepTimer));
    void host.loaded.then(() => this.#sweepIn(FIRST_SWEEP_MS));
  }
  async readRecord(log) {
    const catalogue = this.#catalogue;
    const isClosedFile = log.file?.known && !this.#host.openSessions.unsavedWithId(log.id);
    if (isClosedFile && !await headerIfUnserved(catalogue, log)) {
      const small = await readIfSmall(log.file.path, log.id);
      if (small) return (await admit(catalogue, small, log, "ends"))?.record;
      const job = { name: "record", root: this.#host.logRoot(), log };
      const inWorker = await catalogue.faults.guard("worker", () => this.#worker.run(job));
      this.#host.lifetime.throwIfAborted();
      if (inWorker) return inWorker.record;
    }
    return (await readAndAdmit(catalogue, log, "ends"))?.record;
  }
  /** Updates the index for a search. It returns after at most `SEARCH_WAIT_MS`, even if indexing is still running. */
  async refresh(request, signal) {
    const key = `${request.scope} ${request.here.cwd}`;
    const final = await withTimeoutOrUndefined(SEARCH_WAIT_MS, signal, async (waiting) => {
      await this.#refreshes.get(key)?.done.catch(() => "its own search hears of that");
      waiting.throwIfAborted();
      const onProgress = (latest) => running.progress = latest;
      const done = this.#onThisThread.refresh(request, this.#settings, onProgress, this.#catchUp.bind(this));
      const running = { progress: NOTHING_LEFT, done };
      this.#refreshes.set(key, running);
      return done.finally(() => this.#refreshes.get(key) === running && this.#refreshes.delete(key));
    });
    return { ...final ?? this.#refreshes.get(key)?.progress ?? NOTHING_LEFT, unfinished: !final };
  }
  async erase() {
    const catalogue = this.#catalogue;
    if (await catalogue.tidy()) return true;
    const root = this.#rootForWorker();
    const inWorker = root && await catalogue.faults.guard("worker", () => this.#worker.run({ name: "erase", root }));
    return inWorker ? inWorker.isErased : catalogue.tidy("wholly");
  }
  async #catchUp(workspaces, unwanted, onProgress) {
    const { source, faults } = this.#catalogue;
    const skipped = [...unwanted, ...source.unsaved().map(({ id }) => id)];
    await this.live.save(({ header }) => !unwanted.includes(header.id));
    const behind = await this.#onThisThread.behind(workspaces, skipped);
    const root = this.#rootForWorker();
    let left;
    if (root && behind.some(({ file }) => file?.known)) {
      onProgress({ missing: behind.length, unreadable: 0 });
      left = await faults.guard(
        "worker",
        () => this.#worker.run({ name: "catchUp", root, workspaces, skipped }, onProgress)
      );
    }
    this.#host.lifetime.throwIfAborted();
    return left?.missing === 0 ? left : this.#onThisThread.index(behind, onProgress);
  }
  /** Undefined if there are no log files, or if the worker could not share the store. */
  #rootForWorker() {
    const { store } = this.#catalogue;
    store.read(() => void 0);
    return store.onDisk ? this.#host.logRoot() : void 0;
  }
  /** Schedules a sweep, which indexes all history. It never reads through DSH's services or fills an in-memory store. */
  #sweepIn(ms) {
    const { lifetime } = this.#host;
    const sweep = async () => {
      try {
        const root = this.#rootForWorker();
        await (root ? this.#worker.run({ name: "sweep", root }) : this.#catalogue.tidy("wholly"));
      } catch (error) {
        if (!lifetime.aborted) this.#catalogue.faults.note("background work", error);
      }
      this.#sweepIn(SWEEP_EVERY_MS);
    };
    if (!lifetime.aborted) this.#sweepTimer = setTimeout(() => void sweep(), ms).unref();
  }
};

// src/sessions/digests.ts
var Digests = class {
  #catalogue;
  #runner;
  /** The reads in progress, by id and revision. A read finishes and is stored even if its caller stops waiting. */
  #reading = /* @__PURE__ */ new Map();
  constructor(catalogue, runner) {
    this.#catalogue = catalogue;
    this.#runner = runner;
  }
  /** Undefined if the session is hidden. If its log cannot be read, notes a fault and gives the last stored digest. */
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
      if (!catalogue.source.canRead(log)) throw new Error("only DSH itself can read this log");
      const record = await this.#runner.readRecord(log);
      const gate = await catalogue.gate();
      if (record) void catalogue.store.write((sql) => gate.prepareWrite(sql, record) && saveSession(sql, record));
      return record && gate.mayServe(record) ? record.digest : void 0;
    } catch (error) {
      catalogue.faults.note(`session ${shortId(log.id)}`, error);
      return catalogue.storedDigest(log.id);
    }
  }
};

// src/files/closed-marks.ts
import { rm } from "node:fs/promises";
var closedAt = (id) => Number(fieldsOf(readJson(sessionFile("closed", id))).closedAt) || 0;
var markClosed = (id, at) => writeJson(sessionFile("closed", id), { closedAt: at });
var unmarkClosed = (id) => rm(sessionFile("closed", id), { force: true });

// src/search/hits.ts
import { existsSync } from "node:fs";
var MAX_COUNTED = 500;
var isDeleted = ({ path }) => path !== null && !existsSync(path);
var documentRef = ({ id, kind }) => kind === "session" ? shortId(id) : id;
function matchOf(document, details, at) {
  const { id, kind, title, time, cwd, supersededBy: supersededBy2 } = document;
  const ref = documentRef(document);
  return { document, at, hit: () => ({ id, ref, kind, title, time, cwd, supersededBy: supersededBy2, score: 0, ...details() }) };
}

// src/search/chains.ts
var StoredChains = class {
  #index;
  #digests = /* @__PURE__ */ new Map();
  #successors = /* @__PURE__ */ new Map();
  #heirs = /* @__PURE__ */ new Map();
  constructor(index) {
    this.#index = index;
  }
  #find = (id) => {
    if (!this.#digests.has(id)) {
      const [document, twin] = this.#index.sessionsWithShortId(id).filter((each) => !isDeleted(each));
      this.#digests.set(id, document && !twin ? this.#index.digest(document) : void 0);
    }
    return this.#digests.get(id);
  };
  workEndingWith(latest) {
    const isDone2 = (query) => this.#index.isDone(query, (document) => !isDeleted(document));
    return workOf(chainOf(latest, this.#find), { isDone: isDone2, closedAt });
  }
  /** Returns the `Work` of this session and the earlier chats that it continued. Undefined if it is not a session. */
  workOf(document) {
    const digest = document?.kind === "session" ? this.#index.digest(document) : void 0;
    return digest && this.workEndingWith(digest);
  }
  /** Returns the `Work` of the whole chain, up to the latest chat that continued it. */
  wholeWorkOf(work) {
    const first = work.sessions.at(-1);
    const latest = this.lastSuccessor(first, () => true) ?? first;
    return latest.id === work.id ? work : this.workEndingWith(latest);
  }
  /** Returns the chats that directly continue this one. */
  #successorsOf({ id }) {
    const continues = (later) => later !== void 0 && chainOf(later, this.#find, 2)[1]?.id === id;
    if (!this.#successors.has(id))
      this.#successors.set(id, this.#index.mayContinue(shortId(id)).map(shortId).map(this.#find).filter(continues));
    return this.#successors.get(id);
  }
  /** Returns the session and every chat that continued it, directly or through other chats. */
  withSuccessors(first, follows = (_later, _earlier) => true) {
    const reached = /* @__PURE__ */ new Map([[first.id, first]]);
    for (const earlier of reached.values())
      for (const later of this.#successorsOf(earlier))
        if (reached.size < MAX_CHAIN && follows(later, earlier)) reached.set(later.id, later);
    return [...reached.values()];
  }
  /** Returns the session and the chats that continued it. It skips a fork whose parent did work that the fork lacks. */
  withLaterChats(first) {
    return this.withSuccessors(first, (later, earlier) => !hasSplitFrom(later, earlier));
  }
  /** Returns the session and the earlier chats that it continues. It stops before a chat that another chain shares. */
  withOwnPredecessors(latest) {
    const chain = chainOf(latest, this.#find);
    const start = Math.max(
      0,
      chain.findIndex((chat) => !addsNothing(chat))
    );
    const ownEnds = this.endsOf(chain[start]).map(({ id }) => id);
    const shared = chain.findIndex(
      (chat, place) => place > start && this.endsOf(chat).some(({ id }) => !ownEnds.includes(id))
    );
    return shared < 0 ? chain : chain.slice(0, shared);
  }
  /** Returns the chats that continued `first` and have a newer state of its task, as `takesOver` decides. */
  #heirsOf(first) {
    if (!this.#heirs.has(first.id))
      this.#heirs.set(
        first.id,
        this.withLaterChats(first).filter((each) => takesOver(each, first))
      );
    return this.#heirs.get(first.id);
  }
  /** Returns the latest chat that continued `first`. A chat is skipped if `counts` returns false for its id. */
  lastSuccessor(first, counts) {
    const heirs = this.#heirsOf(first).filter(({ id }) => counts(id));
    return heirs.sort((a, b) => workedAt(b) - workedAt(a) || b.promptAt - a.promptAt)[0];
  }
  /** Returns a `Work` for each branch of a chain. A chain has branches if two chats continued the same chat. */
  branchesOf(chats) {
    const ends = chats.filter((chat) => !addsNothing(chat) && this.#heirsOf(chat).length === 0);
    const works = ends.length > 1 ? ends.map((end) => this.workEndingWith(end)) : [];
    const leadsTo = (end, { sessions }) => sessions.slice(1).some(({ id }) => id === end.id) && !sessions.some((each) => hasSplitFrom(each, end));
    return works.filter(({ sessions: [end] }) => !works.some((other) => leadsTo(end, other)));
  }
  /** Returns the last chat of each branch that continues `chat`, or `chat` itself if no later chat replaces it. */
  endsOf(chat) {
    return [chat, ...this.#heirsOf(chat)].filter((each) => this.#heirsOf(each).length === 0);
  }
};

// src/search/candidates.ts
var BY_TEXT = 30;
var BY_COMMANDS = 15;
var BY_EXACT_TEXT = 15;
var BEST_PARTS = 120;
var COMMAND_PARTS = 100;
var EXACT_TEXT_PARTS = 60;
var PARTS_PER_DOCUMENT = 3;
var RARE_PARTS = 2e3;
var byDocument = (parts, count = Infinity) => [...Map.groupBy(parts, ({ document }) => document).values()].slice(0, count).map((own) => own.slice(0, PARTS_PER_DOCUMENT));
function rarest(terms) {
  let partCount = 0;
  return terms.toSorted((a, b) => a.parts - b.parts).filter((term, index) => (partCount += term.parts) <= RARE_PARTS || index === 0);
}
function candidates(index, terms, within, count) {
  const best = (groups, limit) => byDocument(index.partsMatching({ ...within, groups }, "best", limit), count);
  const rare = rarest(terms);
  const withRare = rare.length < terms.length ? best([rare, terms], BEST_PARTS) : [];
  if (withRare.length === count || within.commands && withRare.length > 0) return withRare;
  const withAny = best([terms], BEST_PARTS);
  return withAny.length === count ? withAny : best([terms]);
}
function likeliest(index, { words, terms, exactTexts, period, pasted }) {
  const found = terms.filter(({ parts: parts2 }) => parts2 > 0);
  if (found.length === 0) return [];
  const commandsWith = (all) => index.partsMatching({ groups: all.map((term) => [term]), period, commands: true }, "lastIndexed", COMMAND_PARTS);
  const partsWithAny = (phrases) => index.partsMatching({ groups: [phrases.map((text) => ({ text })), found], period }, "best", EXACT_TEXT_PARTS);
  const commands = pasted ? candidates(index, found, { period, commands: true }, BY_COMMANDS) : byDocument(commandsWith(found), BY_COMMANDS);
  const phrase2 = termsOf(words).join(" ");
  const mayMissTypedCommand = pasted || commands.length === BY_COMMANDS && phrase2.includes(" ");
  const parts = [
    ...candidates(index, found, { period, commands: false }, BY_TEXT),
    ...commands,
    ...mayMissTypedCommand ? byDocument(commandsWith([{ text: phrase2 }])) : [],
    ...exactTexts.flatMap(({ phrases }) => byDocument(partsWithAny(phrases), BY_EXACT_TEXT))
  ].flat();
  const distinct = new Map(parts.map((part) => [part.key, part]));
  return [...Map.groupBy(distinct.values(), ({ document }) => document).values()];
}

// src/search/score.ts
var K1 = 1.2;
var PART = { b: 0.65, length: 2500 };
var TURN = { b: 0.75, length: 2500 };
var EXCHANGE = { b: 0.6, length: 250 };
var PASSAGE = { b: 0.6, length: 125 };
var COMMAND = { b: 0.2, length: 125 };
var ADJACENT = 0.5;
var COMMAND_FACTOR = { typed: 2.5, pasted: 4 };
var EXACT = 8;
var VOLATILE2 = 0.15;
var MAY_BE_PREFIX = /^[a-z]{4,}$/;
var weightOf = (terms) => terms.reduce((sum2, { weight }) => sum2 + weight, 0);
var isRare = ({ text, parts }, maxParts) => text.length > 1 && parts <= Math.max(4, maxParts);
function weigh(index, { words, terms: texts, period }) {
  const total = index.partCount;
  const pasted = isPasted(words);
  const stable = pasted ? stableTerms(words) : texts;
  const terms = texts.map((text) => {
    const exact = index.partsWith({ text });
    const prefix = exact === 0 && MAY_BE_PREFIX.test(text);
    const parts = prefix ? index.partsWith({ text, prefix }) : exact;
    const weight = Math.log(1 + (total - parts + 0.5) / (parts + 0.5));
    return { text, prefix, parts, weight: stable.includes(text) ? weight : VOLATILE2 * weight };
  });
  const exactTexts = exactTextsIn(words).map((exactText) => ({
    ...exactText,
    weight: weightOf(terms.filter(({ text }) => exactText.terms.includes(text)))
  }));
  return { words, terms, exactTexts, verbatim: folded(words), pasted, period };
}
function occurrences(line, needle) {
  let count = 0;
  for (let at = line.indexOf(needle); at >= 0; at = line.indexOf(needle, at + 1)) if (line[at - 1] === " ") count++;
  return count;
}
var sum = (a, b) => b ? { counts: a.counts.map((count, index) => count + b.counts[index]), length: a.length + b.length } : a;
function bm25({ counts, length }, terms, norm) {
  const damping = K1 * (1 - norm.b + norm.b * length / norm.length);
  return counts.reduce((score, n, index) => score + terms[index].weight * n * (K1 + 1) / (n + damping), 0);
}
function adjacency(lines, terms, { counts }) {
  return terms.reduce((bonus, term, index) => {
    const next = terms[index + 1];
    const adjacent = next && counts[index] && counts[index + 1] && lines.includes(` ${term.text} ${next.text} `);
    return adjacent ? bonus + ADJACENT * (term.weight + next.weight) : bonus;
  }, 0);
}
function commandScore(line, tally, { terms, pasted }) {
  const counts = tally.counts.map(Math.sign);
  const matchedWeight = weightOf(terms.filter((_, index) => counts[index]));
  const coverage = matchedWeight && matchedWeight / weightOf(terms.filter(({ parts }, index) => parts > 0 || counts[index]));
  const factor = COMMAND_FACTOR[pasted ? "pasted" : "typed"];
  return coverage ** 2 * (factor * bm25({ ...tally, counts }, terms, COMMAND) + adjacency(line, terms, tally));
}
function exactScore(part, place, line, { counts }, query) {
  const { terms, exactTexts, verbatim, pasted } = query;
  const likely = exactTexts.filter(({ phrases }) => phrases.some((phrase2) => line.includes(` ${phrase2} `)));
  const hasAll = verbatim !== "" && terms.length > 1 && counts.every(Boolean);
  if (likely.length === 0 && !hasAll) return 0;
  const passage = part.passages()[place];
  const text = folded(searchedText(passage));
  const matchedWeight = likely.reduce((total, { pattern, weight }) => total + (pattern.test(text) ? weight : 0), 0);
  const whole = hasAll && text.includes(verbatim) ? weightOf(terms) : 0;
  const isSame = whole && passage.role === "command" && [passage.text, ...passage.errors ?? []].map(folded).includes(verbatim);
  return (pasted ? matchedWeight + EXACT * whole : EXACT * matchedWeight + whole) + (isSame ? EXACT * whole : 0);
}
function scoreLines(part, query) {
  const { terms, period } = query;
  const isOutside = (place) => {
    const passage = period && part.passages()[place];
    return passage !== void 0 && passage.role !== "title" && !isWithin(period, passage.at);
  };
  const lines = part.lines().map((line, place) => isOutside(place) ? "" : line);
  const needles = terms.map(({ text, prefix }) => prefix ? text : `${text} `);
  const tallies = lines.map((line) => ({
    counts: needles.map((needle) => occurrences(line, needle)),
    length: line.length
  }));
  const alone = tallies.map((tally, place) => {
    if (!tally.counts.some(Boolean)) return 0;
    return hasCommands(part) ? commandScore(lines[place], tally, query) : bm25(tally, terms, PASSAGE);
  });
  const exact = tallies.map((tally, place) => alone[place] ? exactScore(part, place, lines[place], tally, query) : 0);
  return { lines, tallies, alone, exact };
}
function scorePassages(part, query) {
  const { alone, exact } = scoreLines(part, query);
  const scale = hasCommands(part) ? 1 / 3 : 1;
  return alone.map((score, place) => scale * score + exact[place]);
}
function scorePart(part, query) {
  const { terms } = query;
  const { lines, tallies, alone, exact } = scoreLines(part, query);
  const own = (place) => (alone[place] ?? 0) + (exact[place] ?? 0);
  const exchangeAt = (tally, place) => {
    const exchange = sum(tally, tallies[place + 1]);
    const passage = own(place + 1) > own(place) ? place + 1 : place;
    const bonus = adjacency(lines[place] + (lines[place + 1] ?? ""), terms, exchange);
    return { score: bm25(exchange, terms, EXCHANGE) + own(passage) + bonus, passage, counts: exchange.counts };
  };
  const isCommands = hasCommands(part);
  let best = { score: 0, passage: 0, counts: [] };
  for (const [place, tally] of tallies.entries()) {
    if (own(place) + own(place + 1) === 0) continue;
    const scored2 = isCommands ? { score: own(place), passage: place, counts: tally.counts } : exchangeAt(tally, place);
    if (scored2.score > best.score) best = scored2;
  }
  return isCommands ? best : { ...best, score: best.score + bm25(tallies.reduce(sum), terms, PART) };
}
function scoreTurns(part, terms, title) {
  const inTitle = { counts: terms.map(({ text }) => Number(title.includes(text))), length: 0 };
  const turns = [];
  for (const [place, line] of part.lines().entries()) {
    const passage = part.passages()[place];
    if (place === 0 || startsTurn(passage)) turns.push({ place, tally: inTitle });
    const counts = terms.map(({ text }) => (passage.role === "user" ? 2 : 1) * occurrences(line, `${text} `));
    turns.at(-1).tally = sum(turns.at(-1).tally, { counts, length: line.length });
  }
  return turns.map(({ place, tally }) => ({
    place,
    score: bm25(tally, terms, TURN),
    matched: terms.filter((_, n) => tally.counts[n])
  })).filter(({ score }) => score > 0);
}

// src/search/stored-turns.ts
function storedMessages(parts) {
  const messages = [];
  for (const passage of parts.filter(hasConversation).flatMap((part) => part.passages())) {
    const last = messages.at(-1);
    if (last && passage.continues) last.text += passage.text;
    else messages.push({ ...passage });
  }
  return messages;
}
var storedTurns = (parts) => turnsOf(storedMessages(parts));
function storedTurnWith(parts, part, place) {
  const text = parts.filter(hasConversation);
  const promptsIn = (each, end2) => each?.passages().slice(0, end2).filter(startsTurn).length ?? 0;
  const own = text.findIndex(({ seq }) => seq === part.seq);
  const promptsUpToIt = promptsIn(part, place + 1);
  const start = promptsUpToIt > 0 ? own : text.findLastIndex((each, index) => index < own && promptsIn(each) > 0);
  const end = text.findIndex((each, index) => index > own && promptsIn(each) > 0) + 1 || text.length;
  return storedTurns(text.slice(start, end))[(promptsUpToIt || promptsIn(text[start])) - 1];
}
function storedTurnAt(parts, time) {
  const isBefore = (passage) => startsTurn(passage) && passage.at <= time;
  const part = parts.findLast((each) => hasConversation(each) && each.passages().some(isBefore));
  return part && storedTurnWith(parts, part, part.passages().findLastIndex(isBefore));
}
function storedTurnAfter(parts, { prompt }) {
  const passages = parts.values().filter(hasConversation).flatMap((part) => part.passages());
  const next = passages.find((passage) => startsTurn(passage) && passage.at > prompt.at);
  return next && storedTurnAt(parts, next.at);
}

// src/search/matching-turns.ts
var [MAX_CHATS, MAX_TURNS] = [10, 10];
var FOLLOW_UP = { afterBestTurns: 3, mostWords: 2, leastAnswerBytes: 40 };
var RARE_SHARE = 0.2;
var isFollowUp = (turn) => isRequest(turn) && countWords(subjectOf(turn.prompt.text)) <= FOLLOW_UP.mostWords && bytes(answerOf(turn) ?? "") >= FOLLOW_UP.leastAnswerBytes;
var wordsIn = (terms) => countWords(terms.map(({ text }) => text));
function findMatchingTurns(index, subject, chatsBack) {
  const sought = weigh(index, { words: "", terms: subject.slice(0, MAX_TERMS) }).terms;
  const terms = sought.filter(({ parts, prefix }) => parts > 0 && !prefix);
  const found = terms.length > 0 ? candidates(index, terms, { commands: false }, MAX_CHATS) : [];
  const scored2 = found.flatMap((parts) => {
    const { id, title } = index.document(parts[0].document);
    const back = chatsBack(id);
    if (back === void 0) return [];
    const recency = 1 + 2 / (1 + back);
    return parts.filter(hasConversation).flatMap(
      (part) => scoreTurns(part, terms, termsOf(title)).map((each) => ({ ...each, id, part, score: recency * each.score }))
    );
  });
  const turns = [];
  const isNew = (turn) => !turns.some((each) => isSameTurn(each.turn, turn));
  for (const { id, part, place, score, matched } of scored2.sort((a, b) => b.score - a.score).slice(0, MAX_TURNS)) {
    const parts = index.partsOf(part.document);
    const turn = storedTurnWith(parts, part, place);
    if (!turn || !isNew(turn)) continue;
    const rareWords = wordsIn(matched.filter((term) => isRare(term, RARE_SHARE * index.partCount)));
    const match = { sessionId: id, turn, score, rareWords, coverage: wordsIn(matched) / wordsIn(sought) };
    const next = turns.length < FOLLOW_UP.afterBestTurns ? storedTurnAfter(parts, turn) : void 0;
    turns.push(match);
    if (next && isFollowUp(next) && isNew(next)) turns.push({ ...match, turn: next });
  }
  return { terms, turns };
}

// src/sessions/focus.ts
var RECENT_CHATS = 20;
var ENOUGH_WORDS = 2;
function strengthOf({ rareWords, coverage }) {
  if (rareWords >= 2 && coverage >= 0.5) return "strong";
  return rareWords >= 1.5 || coverage === 1 ? "fair" : "weak";
}
function withEnding(stored, chat) {
  const known = turnsOf(chat.entries).find((turn) => isSameTurn(turn, stored));
  return known?.answers[0] ? known : { ...stored, end: known?.end };
}
async function focusOf(catalogue, history, work, prompt, signal) {
  const subject = subjectOf(prompt);
  if (subject.length === 0) return void 0;
  const ownChats = new Map(withoutForkParents(work.sessions).map((chat) => [chat.id, chat]));
  const recent = history.latestAtHand(RECENT_CHATS).map(({ log }) => log.id);
  const chatsBack = (id) => {
    if (ownChats.has(id)) return 0;
    return history.offers(id) ? recent.includes(id) ? recent.indexOf(id) : Infinity : void 0;
  };
  const cwds = [...history.workspaces, ...work.sessions].map(({ cwd }) => cwd);
  const read2 = await catalogue.indexReader(cwds, "session");
  const found = read2((index) => findMatchingTurns(index, subject, chatsBack));
  if (!found) return void 0;
  const certainty = Math.min(1, countWords(subject) / ENOUGH_WORDS);
  const matches2 = [];
  for (const each of found.turns) {
    const chat = ownChats.get(each.sessionId) ?? await history.digestOf(history.withId(each.sessionId), signal);
    const relevance = certainty * each.score / found.turns[0].score;
    if (chat) matches2.push({ chat, turn: withEnding(each.turn, chat), relevance, strength: strengthOf(each) });
  }
  const quotable2 = matches2.filter(({ chat, strength }) => strength !== "weak" && !ownChats.has(chat.id));
  if (quotable2.length > 0)
    read2((index) => {
      const chains = new StoredChains(index);
      for (const [chat, own] of Map.groupBy(quotable2, (match) => match.chat)) {
        const successor = chains.lastSuccessor(chat, (id) => chatsBack(id) !== void 0);
        for (const match of own) match.successor = successor;
      }
    });
  return { terms: found.terms, matches: matches2 };
}

// src/sessions/hiding.ts
var hideableOf = async (catalogue, transcript) => ({
  ...transcript.header,
  mark: markFor(await catalogue.faults.guard("forget", () => quotable(catalogue, transcript)) ?? transcript)
});
var readEnds = async ({ source }, log) => source.canRead(log) ? source.read(log, "ends").catch(() => void 0) : void 0;
async function deletedSessions(catalogue, logs, typed) {
  const { source, store, workspaces, faults } = catalogue;
  const found = /* @__PURE__ */ new Map();
  const add2 = (id, cwd, mark) => found.has(shortId(id)) || found.set(shortId(id), { id, cwd, mark: { ...mark, ...markOf(id) } });
  for (const id of idsNamedBy(typed, [...privateIds(), ...store.read(storedSessionIds) ?? []])) {
    const { cwd, createdAt, entries } = await catalogue.storedDigest(id) ?? {};
    add2(id, cwd, { createdAt, rootAt: entries?.find(hasRole("user"))?.at });
  }
  for (const log of logs) {
    const { parentSession, origin, cwd } = await faults.guard("forget", () => source.directories().headerOf(log)) ?? {};
    if (parentSession && !origin && idMatches(parentSession, typed))
      add2(parentSession, cwd, { rootAt: (await readEnds(catalogue, log))?.promptTimes[0] });
    await yieldIfDue();
  }
  for (const { lineage } of store.read((sql) => lineagesToCheck(sql, void 0)) ?? [])
    for (const { id, createdAt } of lineage.ancestors)
      if (idMatches(id, typed)) add2(id, void 0, { createdAt, rootAt: lineage.rootAt });
  for (const { cwd } of await workspaces.all())
    for (const id of idsNamedBy(typed, await faults.guard("handoff", () => handoffSourcesIn(cwd)) ?? []))
      add2(id, cwd, {});
  return [...found.values()];
}
async function findHideable(catalogue, typed) {
  const logs = await catalogue.everyLog();
  const ids = idsNamedBy(typed, logs.keys());
  if (ids.length === 0) return deletedSessions(catalogue, logs.values(), typed);
  const transcript = ids.length === 1 ? await readEnds(catalogue, logs.get(ids[0])) : void 0;
  return transcript ? [await hideableOf(catalogue, transcript)] : ids.map((id) => ({ id, mark: markOf(id) }));
}

// src/sessions/history.ts
var CLOCK_SKEW_MS = 5 * MINUTE;
var UNDATED_READS = 4;
var MAX_FOUND_BY_ID = 10;
var MAX_WRITERS_READ = 20;
var byActivity = (a, b) => b.activity - a.activity || a.createdAt - b.createdAt;
function unreadAmong(entries) {
  const lastKnown = ({ row, log }) => row?.promptAt ?? log.createdAt ?? 0;
  const undated = entries.filter(({ log }) => log.modifiedAt === void 0).sort((a, b) => lastKnown(b) - lastKnown(a));
  const likeliest2 = undated.slice(0, UNDATED_READS);
  const boundOf = (entry) => entry.log.modifiedAt ?? (likeliest2.includes(entry) ? Number.MAX_VALUE : lastKnown(entry));
  return entries.flatMap((entry) => isCurrent(entry) ? [] : { entry, activity: boundOf(entry), createdAt: 0 }).sort(byActivity);
}
var History = class _History {
  workspaces;
  cwds;
  /** Every session in `workspaces`, except the chat that is asking. Archived sessions are included. */
  entries;
  hidden;
  #lookup;
  /** The sessions whose stored digest is current, latest first. */
  #known;
  /** The sessions whose log must be read, latest first. */
  #unread;
  /** The digests that have been read. A `History` made by `narrowedTo` shares this map with the original. */
  #digests;
  #byId;
  #everywhere;
  static async of(lookup, scope) {
    const { catalogue, asker } = lookup;
    const workspaces = await catalogue.workspaces.inScope(asker.here, scope);
    return new _History(lookup, workspaces, await catalogue.scan(workspaces, asker.signal), /* @__PURE__ */ new Map());
  }
  constructor(lookup, workspaces, { entries, hidden }, digests) {
    this.cwds = workspaces.map(({ cwd }) => cwd);
    const directories = new Set(this.cwds.map((cwd) => lookup.catalogue.source.directories().directoryOf(cwd)));
    const cwds = new Set(this.cwds);
    this.#lookup = lookup;
    this.#digests = digests;
    this.workspaces = workspaces;
    this.hidden = hidden.filter(({ directory }) => directories.has(directory));
    this.entries = entries.filter(
      ({ log, directory, row }) => log.id !== lookup.asker.self && (row ? cwds.has(row.cwd) : directories.has(directory))
    );
    this.#unread = unreadAmong(this.entries);
    this.#known = this.entries.filter((entry) => isCurrent(entry) && entry.row.promptAt !== null).map((entry) => this.#candidate(entry, { promptAt: entry.row.promptAt, createdAt: entry.row.createdAt })).sort(byActivity);
  }
  narrowedTo(workspaces) {
    return new _History(this.#lookup, workspaces, { entries: [...this.entries], hidden: this.hidden }, this.#digests);
  }
  /** The sessions of these folders. Lists the logs again only if this `History` does not include all of the folders. */
  async ofFolders(folders) {
    const { catalogue, asker } = this.#lookup;
    const spellings = await Promise.all(folders.map((folder) => catalogue.workspaces.inScope(folder, "workspace")));
    const workspaces = spellings.flat();
    return workspaces.every(({ cwd }) => this.cwds.includes(cwd)) ? this.narrowedTo(workspaces) : new _History(this.#lookup, workspaces, await catalogue.scan(workspaces, asker.signal), this.#digests);
  }
  /** True if no other session, even an archived one, was active after `work`'s last prompt. Ignores side questions. */
  async isLatest(work) {
    const mayBeLater = ({ log }) => log.id !== work.id && (log.modifiedAt ?? Infinity) > work.promptAt;
    if (this.hidden.some(mayBeLater)) return false;
    for await (const other of this.latestFirst(mayBeLater)) {
      if (other.activeAt <= work.promptAt) return true;
      if (other.promptAt !== work.promptAt && !isSideQuestion(workOf([other]))) return false;
    }
    return true;
  }
  /** Reads and stores the first few logs that changed after `time`, so that `writesOf` includes their writes. */
  async readChangedSince(time, signal) {
    const changed = this.#unread.filter(({ activity }) => activity >= time);
    for (const { entry } of changed.slice(-MAX_WRITERS_READ).reverse()) await this.digestOf(entry, signal);
  }
  /** Each stored session's last write of the file. The sessions may belong to any workspace. */
  writesOf(realPath2) {
    return this.#lookup.catalogue.store.read((sql) => storedWrites(sql, realPath2)) ?? [];
  }
  /** True if this is the short id of a listed or hidden session, or of a stored session in any workspace. */
  knowsShortId(id) {
    const isListed = [...this.entries, ...this.hidden].some(({ log }) => log.id.includes(id));
    return isListed || this.#lookup.catalogue.store.read((sql) => idWithShortId(sql, id)) !== void 0;
  }
  /**
   * Yields the sessions that `wanted` accepts, ordered by their last prompt. No prompt is later than its log's
   * modification time, so most logs never have to be read.
   */
  async *latestFirst(wanted = ({ log }) => this.offers(log.id), signal) {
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
  /** Returns the latest sessions that are quick to read: stored, open in this process, small, or read already. */
  latestAtHand(count) {
    const isAtHand = (entry) => isCurrent(entry) || entry.log.modifiedAt === Infinity || isSmall(entry.log) || this.#digests.has(entry);
    const entries = [...this.#known, ...this.#unread].sort(byActivity).map(({ entry }) => entry);
    return entries.filter(isAtHand).slice(0, count);
  }
  async digestOf(entry, signal = this.#lookup.asker.signal) {
    if (!this.#digests.has(entry)) this.#digests.set(entry, await this.#lookup.digests.of(entry, signal));
    const digest = this.#digests.get(entry);
    const workspace = digest && await this.#lookup.catalogue.workspaces.get(digest.cwd);
    return this.workspaces.some(({ real }) => real === workspace?.real) ? digest : void 0;
  }
  /** Finds the sessions whose id starts with `typed`. If this listing has none, it looks in all known workspaces. */
  async find(typed, signal) {
    const near = await this.#findListed(typed, signal);
    if (near.length > 0) return near;
    return (await (this.#everywhere ??= _History.of(this.#lookup, "global"))).#findListed(typed, signal);
  }
  async #findListed(typed, signal) {
    const found = [];
    for (const id of this.idsNamedBy(typed).slice(0, MAX_FOUND_BY_ID))
      found.push(await this.digestOf(this.withId(id), signal));
    return found.filter((digest) => digest !== void 0);
  }
  idsNamedBy(typed) {
    return idsNamedBy(
      typed,
      this.entries.map(({ log }) => log.id)
    );
  }
  /** Builds the `Work` of the chain that ends with `latest`. With `optional`, it stops at a chat that is slow to read. */
  async workOf(latest, optional) {
    const chain = await readChainOf(latest, async (id) => {
      const reading = optional ? optional("earlier sessions", (until) => this.find(id, until)) : this.find(id);
      const [earlier, another] = await reading ?? [];
      return another ? void 0 : earlier;
    });
    const isListed = (id) => this.withId(id)?.row !== void 0;
    const { store } = this.#lookup.catalogue;
    return workOf(chain, { isDone: (query) => store.read((sql) => isDone(sql, query, isListed)) ?? false, closedAt });
  }
  /** Like `workOf`, but it follows the chain only through the sessions that have been read already. */
  workAtHand(latest) {
    const known = [...this.#digests.values()];
    return workOf(chainOf(latest, (id) => known.find((digest) => digest && shortId(digest.id) === id)));
  }
  withId(id) {
    return (this.#byId ??= new Map(this.entries.map((entry) => [entry.log.id, entry]))).get(id);
  }
  /** True if the session is listed here and not archived. An archived chat is never chosen, but can be in a chain. */
  offers = (id) => this.withId(id) !== void 0 && !this.#lookup.asker.archived.has(id);
  /** True if the session is one run of a repeating task, such as a nightly report. */
  isRepeatingTask({ repeatKey }) {
    const runs = repeatKey ? this.entries.filter((entry) => (this.#digests.get(entry) ?? entry.row)?.repeatKey === repeatKey) : [];
    return runs.length >= REPEATED_RUNS;
  }
  #candidate(entry, { promptAt, createdAt }) {
    return {
      entry,
      createdAt,
      activity: promptAt > this.#lookup.asker.clock.now + CLOCK_SKEW_MS ? -promptAt : promptAt
    };
  }
};

// src/search/rank.ts
var RECENCY = 0.06;
var RECENCY_HALF_LIFE_MS = 30 * DAY;
var SUPERSEDED = 0.7;
var OVERTAKES_FROM = 0.3;
function rankDocument(document, parts, query, now) {
  const [best] = parts.map((part) => ({ part, ...scorePart(part, query) })).sort((a, b) => b.score - a.score);
  if (!best?.score) return [];
  const { terms } = query;
  const title = new Set(termsOf(document.title));
  const age = document.time > now + DAY ? Infinity : Math.max(0, now - document.time);
  const factor = (1 + RECENCY * 0.5 ** (age / RECENCY_HALF_LIFE_MS)) * (document.supersededBy ? SUPERSEDED : 1);
  const score = (best.score + weightOf(terms.filter(({ text }) => title.has(text)))) * factor;
  const matched = terms.filter(({ text, prefix }, term) => !prefix && (best.counts[term] || title.has(text)));
  return [{ ...best, document, score, matched: new Set(matched.map(({ text }) => text)) }];
}
var bestFirst = (a, b) => b.score - a.score || b.document.time - a.document.time;
function workFirst(ranked, isMinorChat) {
  const sessions = ranked.sort(bestFirst).filter(({ document }) => document.kind === "session");
  const real = sessions.filter(({ document }) => !isMinorChat(document.id));
  for (const minor of sessions.filter((each) => !real.includes(each))) {
    const work = real.find(({ matched }) => [...minor.matched].every((term) => matched.has(term)));
    if (work && work.score >= OVERTAKES_FROM * minor.score) work.score = Math.max(work.score, 1.001 * minor.score);
  }
  return ranked.sort(bestFirst);
}
var rank = (index, chosen, query, now) => chosen.flatMap((parts) => rankDocument(index.document(parts[0].document), parts, query, now)).sort(bestFirst);

// src/search/related.ts
var CANDIDATES = 8;
var RARE_SHARE2 = 0.1;
var NAMED = { coverage: 0.35, words: 1.5, wordsIfAll: 1 };
var MIN_LEAD = 1.4;
function matchesName(terms, name, partCount) {
  const found = terms.filter(({ text }) => name.includes(text));
  const missed = terms.filter(({ text }) => !name.includes(text) && !straddles(text, name));
  const most = Math.max(0, ...found.map(({ weight }) => weight));
  const lacking = missed.reduce((sum2, { weight }) => sum2 + Math.min(weight, most), 0);
  const rare = countWords(found.filter((term) => isRare(term, RARE_SHARE2 * partCount)).map(({ text }) => text));
  const enough = missed.length > 0 ? NAMED.words : NAMED.wordsIfAll;
  return rare >= enough && weightOf(found) >= NAMED.coverage * (weightOf(found) + lacking);
}
function findRelated(index, chains, subject, isOffered) {
  const sought = weigh(index, { words: "", terms: subject.slice(0, MAX_TERMS) });
  const terms = sought.terms.filter(({ parts }) => parts > 0);
  const found = terms.length > 0 ? candidates(index, terms, { commands: false }, CANDIDATES) : [];
  const ranking = rank(index, found, { ...sought, terms }, Date.now()).filter(
    ({ document }) => isOffered(document.id) && index.digest(document)
  );
  const works = /* @__PURE__ */ new Map();
  const workOf2 = (ranked) => works.get(ranked) ?? works.set(ranked, chains.workOf(ranked.document)).get(ranked);
  const isNamed = ({ title, todos, plan }) => [title, ...todos, /^.*/.exec(plan?.text ?? "")[0]].some(
    (name) => matchesName(sought.terms, subjectOf(name), index.partCount)
  );
  const isReal = (ranked) => !isSideQuestion(workOf2(ranked));
  const best = [ranking.find(isReal), ranking[0]].find((ranked) => ranked && isNamed(workOf2(ranked)));
  if (!best) return void 0;
  const firstChatOf = (ranked) => workOf2(ranked).sessions.at(-1).id;
  const isRival = (other) => MIN_LEAD * other.score > best.score && firstChatOf(other) !== firstChatOf(best) && (isReal(other) || !isReal(best));
  return ranking.some(isRival) ? void 0 : workOf2(best).sessions[0];
}

// src/sessions/named-by-prompt.ts
var LATEST_LOGS = 24;
var SESSION_ID = /(?<![\w-])(?:session-)?[0-9a-f]{8}[0-9a-f-]{0,28}(?!\w)/gi;
async function indexLatest(catalogue, history, signal) {
  const behind = history.latestAtHand(LATEST_LOGS).filter((entry) => !isIndexed(entry) && isSmall(entry.log));
  const logs = behind.flatMap(({ log }) => log.revision === null ? [] : log);
  for await (const _ of new Backfill(catalogue, SMALL_BATCH_BYTES).index(logs)) signal.throwIfAborted();
}
async function withTicket(catalogue, history, tickets) {
  for (const wanted of tickets) {
    const has = (some) => some.some((ticket) => isSameTicket(ticket, wanted));
    const found = [];
    for (const id of catalogue.store.read((sql) => sessionsWithTicket(sql, history.cwds, numberOf(wanted))) ?? []) {
      const digest = history.offers(id) ? await history.digestOf(history.withId(id)) : void 0;
      if (digest && has(digest.tickets)) found.push(digest);
    }
    const real = found.filter((digest) => !isSideQuestion(workOf([digest])));
    const about = real.filter(({ tickets: own }) => has(own.slice(0, 2)));
    if (found.length > 0) return [.../* @__PURE__ */ new Set([...about, ...real, ...found])];
  }
  return [];
}
async function findByPrompt(catalogue, history, prompt, optional) {
  const [byId] = (prompt.slice(0, OPENING_CHARS).match(SESSION_ID) ?? []).map((typed) => history.idsNamedBy(typed)).find((found) => found.length === 1) ?? [];
  if (byId) return { named: { id: byId, by: "id" }, near: [] };
  const [tickets, subject] = [ticketsIn(prompt), subjectOf(prompt.slice(0, OPENING_CHARS))];
  if (subject.length === 0) return { near: [] };
  await optional("recent sessions", (signal) => indexLatest(catalogue, history, signal));
  const [ticketed, ...alsoTicketed] = await withTicket(catalogue, history, tickets);
  const read2 = await catalogue.indexReader(history.cwds, "session");
  const findings = read2((index) => {
    const chains = new StoredChains(index);
    const named = ticketed ?? (tickets.length === 0 ? findRelated(index, chains, subject, history.offers) : void 0);
    const id = named && (chains.lastSuccessor(named, history.offers) ?? named).id;
    return {
      named: id ? { id, by: ticketed ? "ticket" : "subject" } : void 0,
      near: alsoTicketed.map((each) => each.id)
    };
  });
  return findings ?? { near: [] };
}

// src/indexing/compacted.ts
async function compactedParts(entries, compactedUpTo) {
  const taken = entries.filter(({ seq = Infinity }) => seq <= compactedUpTo);
  const content = contentOf(taken);
  const parts = [];
  for (const name of ["labels", "text", "commands"]) {
    for (const part of partsOf(content[name])) {
      const lines = termLinesOf(part);
      parts.push({ seq: SEQ_OF[name](parts.length), lines: () => lines, passages: () => part.passages });
      await yieldIfDue();
    }
  }
  return parts;
}

// src/text/quoted-lines.ts
var MIN_START_BYTES = 24;
var SCRAP_BYTES = 60;
var GAP_LINE = "\n> …";
function joined({ pieces, separator }, chosen) {
  const inOrder = [...chosen].sort(([a], [b]) => a - b);
  const leftOut = pieces.length - chosen.size;
  if (separator) return inOrder.map(([, text]) => text).join(separator) + (leftOut > 0 ? ` (+${leftOut})` : "");
  let [line, next] = ["", 0];
  const gap = () => line.endsWith("…") ? " " : " … ";
  for (const [place, text] of inOrder) {
    const { under } = pieces[place];
    const heading = under && next <= under.start ? under.label : "";
    line += (place > next ? gap() : line && gapAfter(line)) + heading + text;
    next = place + 1;
  }
  return (next < pieces.length ? line + gap() : line).trim();
}
function quoteBlocks(blocks, budget) {
  const chosen = /* @__PURE__ */ new Map();
  const shown2 = /* @__PURE__ */ new Map();
  const seen = /* @__PURE__ */ new Set();
  const textOf = ({ heading, lines }) => {
    const rows = lines.map((line) => shown2.get(line) ?? (line.leavesGap && (!line.needs || shown2.has(line.needs)) ? GAP_LINE : "")).filter(Boolean).filter((row, index, all2) => row !== GAP_LINE || all2[index - 1] !== GAP_LINE);
    return lines.some((line) => shown2.has(line)) ? heading + rows.join("") : "";
  };
  const room = () => budget - bytes(blocks.map(textOf).filter(Boolean).join("\n"));
  const set = (line, place, text) => {
    const own = chosen.get(line) ?? /* @__PURE__ */ new Map();
    if (text === void 0) own.delete(place);
    else own.set(place, text);
    chosen.set(line, own);
    if (own.size > 0) shown2.set(line, `
> ${line.label}${joined(line, own)}`);
    else shown2.delete(line);
  };
  const take = (line, place) => {
    const { text, mayBeCut } = line.pieces[place];
    set(line, place, text);
    const over = -room();
    if (over <= 0) return true;
    const start = mayBeCut && bytes(text) - over >= MIN_START_BYTES ? clipWords(text, bytes(text) - over) : "";
    set(line, place, start || void 0);
    return start !== "";
  };
  const all = blocks.flatMap(({ lines }) => lines).flatMap((line) => line.pieces.map((piece, place) => ({ ...piece, line, place })));
  all.sort((a, b) => b.worth - a.worth);
  let left = room();
  for (const { line, place, text, mayBeCut, worth } of all) {
    if (worth === 0 || !mayBeCut && bytes(text) > left && left < SCRAP_BYTES) break;
    const isRepeat = chosen.get(line)?.has(place) || seen.has(text) && !mayBeCut && bytes(text) >= MIN_START_BYTES;
    if (!text || isRepeat || !mayBeCut && bytes(text) > left + bytes(GAP_LINE) * 2) continue;
    const needed = line.needs && !shown2.has(line.needs) ? all.find((each) => each.line === line.needs) : void 0;
    if (needed && !take(needed.line, needed.place)) continue;
    if (take(line, place)) seen.add(text);
    else if (needed) set(needed.line, needed.place, void 0);
    left = room();
  }
  return blocks.map(textOf);
}
var quoteLines = (heading, lines, budget) => quoteBlocks([{ heading, lines }], budget)[0];
var listLine = (label, items, separator, worth = 1) => ({
  label,
  separator,
  pieces: items.map((text, index) => ({ text, worth: worth / (1 + 0.6 * index), mayBeCut: index === 0 && worth >= 1 }))
});
var quoteLine = (line, maxBytes) => quoteLines("", [{ ...line, label: "", needs: void 0 }], maxBytes + 3).slice(3);
var textLine = (label, text, worth) => ({
  label,
  pieces: text ? [{ text, worth, mayBeCut: true }] : []
});

// src/work/plan-line.ts
var TITLE_BYTES = 160;
var MIN_STEP_BYTES = 48;
var REQUEST_BYTES = 100;
var MAX_PARTS = 60;
var HEADING = /^#{1,3} /;
var NUMBERED2 = new RegExp("^(?:\\*\\*)?(?:\\p{L}{0,6} ?[\\d一二三四五六七八九十]{1,2}\\p{sc=Han}{0,2} ?[:：]|[（(]?[\\d一二三四五六七八九十]{1,2}[.、)）](?!\\d))", "u");
function stepStart(lines) {
  const outline = lines.filter((line) => HEADING.test(line) || NUMBERED2.test(line));
  const lists = outline.filter((line, index) => NUMBERED2.test(line) && !NUMBERED2.test(outline[index - 1] ?? ""));
  const hasNumberedHeadings = outline.some((line) => HEADING.test(line) && NUMBERED2.test(line.replace(HEADING, "")));
  const kinds = [/^### /, ...lists.length < 3 && !hasNumberedHeadings ? [NUMBERED2] : [], /^## /];
  return kinds.find((kind) => lines.filter((line) => kind.test(line)).length > 1) ?? /^[-*+] /;
}
function partsOf2(body) {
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
var planLabel = ({ state: state2, wasSentBack, laterRequests }, words) => state2 === "proposed" ? words.unapprovedPlan(laterRequests.length, wasSentBack) : words.approvedPlan(laterRequests.length, state2 === "begun");
var requestsAfter = ({ laterRequests }) => laterRequests.map((request) => clipWords(plainText(request), REQUEST_BYTES));
function quotedTogether(first, second) {
  if (second.pieces.length === 0) return [first];
  return [Object.assign(first, { needs: second }), Object.assign(second, { needs: first })];
}
function planLines(plan, words, room) {
  const label = planLabel(plan, words);
  const requests = requestsAfter(plan);
  const [, written = "", body = ""] = /^(?:# (.*))?([^]*)/.exec(plan.text);
  const title = clipWords(plainText(written), TITLE_BYTES) || "…";
  const parts = partsOf2(body);
  const needs = parts.map((part) => ({ need: bytes(part.text), weight: part.isStep ? 50 : 1 }));
  const shares = divideBudget(
    needs,
    room - bytes(label + title + (requests[0] ? words.askedAfterPlan + requests[0] : "")) - 5 * parts.length
  );
  const pieces = parts.map((part, index) => ({
    text: clipWords(part.text, Math.max(MIN_STEP_BYTES, shares[index])),
    worth: part.isStep ? 0.95 : 0.4
  }));
  const steps = { label, pieces: [{ text: title, worth: 2, mayBeCut: true }, ...pieces] };
  return quotedTogether(steps, listLine(words.askedAfterPlan, requests, "; ", 2));
}

// src/work/fact-lines.ts
var ITEM_BYTES = 160;
var ERROR_BYTES = 200;
var PASSED_BYTES = 60;
var PATH_BYTES = 48;
var shortCommand = (text) => clipWords(oneLine(text.replaceAll(" 2>&1", "")), PASSED_BYTES);
function failureText(failure, words) {
  const errors = errorsOf(failure);
  const telling = errors.map((line) => clipWords(line, ERROR_BYTES / errors.length)).join(" … ") || failure.failure;
  const [before, ...more] = failure.earlier;
  const earlier = before ? words.alsoFailed(shortCommand(before), more.length) : "";
  return `${clipWords(oneLine(failure.text), ITEM_BYTES)}${telling ? ` → ${telling}` : ""}${earlier}`;
}
function failureLines(failure, words) {
  const { result, text, folder, ranSince, filesEditedSince, hasToolPassedElsewhere, laterRequests } = failure;
  const ran = ranSince.map((later) => {
    const isFolderNamed = later.folder !== "." || folder !== "." && later.text === text;
    return words.ran(shortCommand(later.text), isFolderNamed ? shortPath(later.folder) : "", later.result === "passed");
  });
  if (hasToolPassedElsewhere) ran.push(words.passedElsewhere(shortCommand(toolOf(text))));
  const worth = (ran.length === 0 ? 4 : result === "failed" ? 2 : 0.6) / (1 + laterRequests.length / 2);
  const label = words.failure(laterRequests.length, folder === "." ? "" : shortPath(folder));
  const since2 = textLine(words.sinceFailure, words.editedAndRan(filesEditedSince, [...new Set(ran)]), worth);
  return quotedTogether(textLine(label, failureText(failure, words), worth), since2);
}
function todosLine({ todos, todosAge }, words) {
  const items = todos.map((todo) => clipWords(plainText(todo), ITEM_BYTES));
  return listLine(words.todos(todosAge.laterRequests.length), items, "; ", 2.5 / (1 + todosAge.editingRequests / 2));
}
function factLines(work, words, room) {
  const { goal, plan, question = "", failure, unknownOutcome, deliverables, turns } = work;
  const objective = clipWords(plainText(goal?.text ?? ""), ITEM_BYTES);
  const isJustAsked = goal?.text === turns.at(-1).prompt.text;
  const isBlocked = goal?.blockedBy !== void 0;
  const unknown = clipWords(oneLine(unknownOutcome?.text ?? ""), ITEM_BYTES);
  return [
    textLine("", work.isClosed ? words.closed : "", 4),
    textLine(
      words.goal(goal?.laterRequests.length ?? 0),
      isBlocked ? words.blockedGoal(objective, goal.blockedBy) : isJustAsked ? "" : objective,
      3 / (1 + (goal?.editingRequests ?? 0) / 2)
    ),
    ...plan ? planLines(plan, words, room) : [],
    todosLine(work, words),
    listLine(words.deliverables, deliverables.map(oneLine), ", ", 2),
    ...failure ? failureLines(failure, words) : [],
    textLine(words.unknownOutcome, unknownOutcome?.unfinished === "running" ? words.inBackground(unknown) : unknown, 2),
    textLine(words.question, clipWords(oneLine(question), 3 * ITEM_BYTES), 4)
  ];
}
var shortPath = (path) => oneLine(bytes(path) > PATH_BYTES && path.split("/").length > 3 ? `…/${path.split("/").slice(-2).join("/")}` : path);
var filesLine = ({ files }, words) => listLine(words.files, files.map(shortPath), ", ", 0.9);

// src/work/sentence-scores.ts
var SENTENCE_BYTES = 180;
var CORRECTION_BYTES = { least: 10, most: 200 };
var STUB_BYTES = 40;
var SHORT_MESSAGE_BYTES = 300;
var QUOTABLE_ENDS = 40;
var RUN_SHARE = 0.6;
var WORTH = { lastExchange: 10, closing: 9, itemStart: 8, pickedItem: 7, firstRequest: 2 };
var DETAIL = new RegExp("[?？]|[a-z][._/(-][a-z]|[a-z][A-Z]|\\d\\d|^(?=.*\\p{sc=Han}).*[a-z]{3}", "u");
var THIN_BYTES = 90;
var FILLER = new RegExp("^(?:[a-z]{1,10}|\\p{sc=Han}{1,3})[^\\p{L}\\p{N}]*$", "iu");
var LAST_TURN = { back: 0, relevance: 0, wholeUpTo: 0, shareOf: () => 0 };
function scored(sentences, worth) {
  const alone = sentences.map(({ text }, place) => text ? worth(place, sentences.length - 1 - place, text) : 0);
  return sentences.map(({ text, under }, place) => ({
    text: clipWords(text, SENTENCE_BYTES),
    under,
    worth: alone[place] && Math.max(alone[place], RUN_SHARE * (alone[place - 1] ?? 0))
  }));
}
function piecesOf(markdown, worth, wholeUpTo = 0) {
  const sentences = sentencesOf(markdown, QUOTABLE_ENDS);
  const pieces = scored(sentences, worth);
  const isShort = sentences.length > 0 && sentences.reduce((sum2, { text }) => sum2 + (bytes(text) || Infinity) + 1, 0) <= wholeUpTo;
  return isShort ? [{ text: plainText(markdown), worth: Math.max(...pieces.map((each) => each.worth)) }] : pieces;
}
function promptPieces(prompt, weight) {
  const { back, relevance, promptKind, wholeUpTo, shareOf } = weight;
  const isFirst = promptKind === "first";
  const isShort = back < Infinity && bytes(prompt) <= CORRECTION_BYTES.most;
  const mayCorrect = bytes(prompt) >= CORRECTION_BYTES.least && (isShort || promptKind === "interruption");
  const ofTurn = 0.7 * (Math.max(1 / (1 + 0.55 * back), isFirst ? 0.6 : mayCorrect ? 0.8 : 0) + relevance);
  const worth = (i, j, text) => {
    const place = Math.max(1 / (1 + (isFirst ? 0.5 : 1) * i), 0.7 / (1 + j));
    return ofTurn * (!isFirst && bytes(text) < STUB_BYTES ? 0.5 : 1) * (place + 0.3 * shareOf(text));
  };
  const pieces = piecesOf(prompt, worth, isFirst ? wholeUpTo : SHORT_MESSAGE_BYTES);
  if (pieces.length === 0) return [{ text: "…", worth: 0 }];
  if (isFirst) pieces.reduce((best, next) => next.worth > best.worth ? next : best).worth = WORTH.firstRequest;
  return pieces;
}
function answerWorth({ back, relevance, shareOf }, wasAsked = false) {
  const ofTurn = relevance + 1 / (1 + 0.8 * back);
  const closing = back === 0 ? 0.9 : 0.3;
  return (i, j, text) => {
    const warns = WARNING.test(text);
    const isFiller = FILLER.test(text) && !(wasAsked && i === 0 && !/[!！]/.test(text));
    const substance = warns || DETAIL.test(text) ? 1 : isFiller ? 0 : bytes(text) < THIN_BYTES ? 0.5 : 1;
    const place = Math.max(1 / (1 + 0.35 * i), closing / (1 + 0.7 * j), warns ? 0.8 : 0);
    return ofTurn * substance * (place + shareOf(text));
  };
}
function answerPieces(answer, weight, wasAsked = false) {
  const wholeUpTo = Math.min(SHORT_MESSAGE_BYTES, weight.back === 0 ? weight.wholeUpTo : Infinity);
  return piecesOf(answer, answerWorth(weight, wasAsked), wholeUpTo);
}
function withBestShortened(pieces, maxBytes = Infinity, bonus = Number.MIN_VALUE) {
  const best = pieces.toSorted((a, b) => b.worth - a.worth)[0];
  return pieces.map(
    (piece) => piece === best ? { ...piece, text: clipWords(piece.text, maxBytes), mayBeCut: true, worth: piece.worth + bonus } : piece
  );
}

// src/work/outcome.ts
var OUTCOME_BYTES = 240;
var REQUEST_BYTES2 = 80;
var SHORT_BYTES = 80;
var CLOSING_TURNS = 4;
var askedIn = ({ prompt }, maxBytes) => quoteLine({ label: "", pieces: withBestShortened(promptPieces(prompt.text, LAST_TURN)) }, maxBytes);
var answerLine = (answer, maxBytes) => quoteLine(
  { label: "", pieces: withBestShortened(answerPieces(answer, { ...LAST_TURN, wholeUpTo: maxBytes })) },
  maxBytes
);
function outcomeOf(turns, answerTo2 = answerOf) {
  const last = turns.findLast((turn) => turn.calls.length > 0 || !isThanks(turn.prompt.text)) ?? turns.at(-1);
  const answer = answerTo2(last);
  const sizeOf2 = (turn) => Math.min(SHORT_BYTES, bytes(answerTo2(turn) ?? ""));
  const closing = turns.slice(0, turns.indexOf(last) + 1).slice(-CLOSING_TURNS);
  const main = turns.findLast(({ edit }) => edit) ?? closing.reduce((a, b) => sizeOf2(a) > sizeOf2(b) ? a : b);
  const done = main !== last && answerTo2(main);
  const end = answer && answerLine(answer, done ? OUTCOME_BYTES / 2 : OUTCOME_BYTES);
  const requests = turns.filter(isRequest);
  return {
    text: end && done ? `${answerLine(done, OUTCOME_BYTES - bytes(end))} … ${end}` : end || askedIn(last, OUTCOME_BYTES),
    answered: answer !== void 0,
    requests: requests.length > 1 ? requests.map((turn) => askedIn(turn, REQUEST_BYTES2)).reverse() : []
  };
}

// src/search/outline.ts
var TITLE_BYTES2 = 100;
var OUTLINE_TURNS = 16;
var FIRST_TURNS = 2;
var LINE_BYTES = 80;
function numberedTurns(chats) {
  let number = 0;
  return chats.flatMap((chat) => {
    const messages = storedMessages(chat.parts);
    let end = 0;
    return turnsOf(messages).map((turn, index, turns) => {
      const [start, next] = [end, turns[index + 1]];
      end = next ? messages.indexOf(next.prompt, start) : messages.length;
      return { ...turn, number: ++number, chat, messages: messages.slice(start, end) };
    });
  });
}
var chatName = ({ id, title }, language) => `${shortId(id)} ${POINTER_TEXT[language].title(clip(oneLine(title), TITLE_BYTES2))}`;
function turnLine(turn) {
  const asked = clipWords(oneLine(turn.prompt.text), LINE_BYTES);
  const answer = bytes(asked) < LINE_BYTES / 3 && answerLine(answerOf(turn) ?? "", LINE_BYTES - bytes(asked));
  return `> ${turn.number}. ${asked}${answer ? ` → ${answer}` : ""}`;
}
function outlineOf(turns, around, language) {
  const distance = ({ number }) => number <= FIRST_TURNS ? 0 : Math.abs(number - around);
  const nearest = turns.toSorted((a, b) => distance(a) - distance(b)).slice(0, OUTLINE_TURNS);
  const lines = nearest.sort((a, b) => a.number - b.number).flatMap((turn, index) => {
    const before = nearest[index - 1];
    const startsChat = turn.chat !== before?.chat && turns[0].chat !== turns.at(-1).chat;
    return [
      before && before.number + 1 < turn.number && "…",
      startsChat && `${SEARCH.kinds.session[language]} ${shortId(turn.chat.document.id)}`,
      turnLine(turn)
    ].flatMap((line) => line || []);
  });
  return [SEARCH.outline(turns.length)[language], ...lines, ...nearest.at(-1) === turns.at(-1) ? [] : ["…"]];
}

// src/search/paging.ts
var BLOCK_START = /(?<=\n\n)|^(?=[-*+] |\d+[.)] )/m;
var LEAD_IN = /(?:^#.*|[:：]\**)$/;
var quoted = (text) => quoteBlock(text.replace(/\n\s*\n/g, "\n"));
var itemText = ({ heading, label, text }) => (heading ? `${heading}
` : "") + quoted((label + text).trimEnd());
var sizeOf = (text) => bytes(quoted(text)) + 1;
function blocksThatFit({ text, staysWhole }, maxBytes) {
  const blocks = staysWhole ? [text] : blocksOf(text).flatMap(({ type, raw }) => type === "table" || type === "code" ? raw : raw.split(BLOCK_START));
  const pieces = [];
  for (const block of blocks) {
    const last = pieces.at(-1);
    const belongsToLast = last !== void 0 && (!block.trim() || LEAD_IN.test(last.trim().split("\n").at(-1)));
    if (belongsToLast && sizeOf(last + block) <= maxBytes) pieces[pieces.length - 1] += block;
    else if (sizeOf(block) <= maxBytes) pieces.push(block);
    else pieces.push(...block.split(/^/m).flatMap((line) => [...passagesIn(line)]));
  }
  return pieces;
}
function paginate(items, { firstRoom, room, margin }, continued) {
  const pages = [[]];
  let left = firstRoom;
  const roomFor = ({ heading = "", label, text }) => bytes(heading) + 1 + sizeOf(label + text) + margin;
  const add2 = (item) => {
    const size = roomFor(item);
    if (size > left) [pages[pages.length], left] = [[], room];
    left -= size;
    pages.at(-1).push(item);
    return item;
  };
  for (const item of items) {
    if (roomFor(item) <= left) {
      add2(item);
      continue;
    }
    const [first = "", ...rest] = blocksThatFit(item, room - roomFor({ ...item, text: continued }));
    let open2 = add2({ ...item, text: first });
    for (const text of rest) {
      if (sizeOf(text) > left) open2 = add2({ ...item, heading: void 0, label: item.label + continued, text });
      else [open2.text, left] = [open2.text + text, left - sizeOf(text)];
    }
  }
  return pages;
}

// src/search/snippet.ts
import { basename as basename2 } from "node:path";
var SNIPPET_BYTES = 240;
var ANSWER_BYTES = 200;
var COMMAND_BYTES = 70;
var SNIPPET_LEAD_CHARS = 30;
function bestStretch(passage, terms, maxBytes) {
  const text = oneLine(passage);
  if (bytes(text) <= maxBytes) return text;
  const positions = positionsOf(text, terms);
  const windows = positions.map(({ index }) => {
    const lead = Math.max(0, index - SNIPPET_LEAD_CHARS);
    const space = text.indexOf(" ", lead);
    const start = lead === 0 ? 0 : space >= 0 && space < index ? space + 1 : graphemeBoundary(text, lead);
    const snippet = (start > 0 ? "…" : "") + clip(text.slice(start), maxBytes);
    const found = positions.filter((each) => each.index >= start && each.index < start + snippet.length - 2);
    return { snippet, count: new Set(found.map(({ term }) => term)).size };
  });
  return windows.sort((a, b) => b.count - a.count)[0]?.snippet ?? clip(text, maxBytes);
}
var countTerms = (line, terms) => new Set(positionsOf(line, terms).map(({ term }) => term)).size;
function bestLines(lines, terms, count) {
  const best = lines.toSorted((a, b) => countTerms(b, terms) - countTerms(a, terms)).slice(0, count);
  return lines.filter((line) => best.includes(line));
}
function plainStretch(text, terms) {
  const sentences = text.split(/(?:^|\n) *(?:#+ |[-*>] )|\n/).flatMap(plainSentences);
  const plain = sentences.join(" ").replace(/(?<=[。！？；，]) /g, "");
  return bestStretch(plain && countTerms(plain, terms) >= countTerms(text, terms) ? plain : text, terms, SNIPPET_BYTES);
}
var UNFINISHED = { running: "background job", stopped: "stopped", unknown: "outcome unknown" };
function commandEnding({ failure, unfinished: unfinished2 }, gap) {
  const ending = unfinished2 ? UNFINISHED[unfinished2] : failure;
  return ending ? `${gap}[${ending}]` : "";
}
function snippetOf(passage, terms) {
  const { role, text, errors = [] } = passage;
  if (role !== "command") return plainStretch(text, terms);
  const [error = ""] = bestLines(errors, terms, 1);
  const isError = countTerms(error, terms) > countTerms(text, terms);
  const command = `$ ${bestStretch(text, terms, isError ? COMMAND_BYTES : SNIPPET_BYTES - 30)}${commandEnding(passage, " ")}`;
  return isError ? `${command} → ${bestStretch(error, terms, SNIPPET_BYTES - bytes(command))}` : command;
}
var passageAt = ({ part, passage }) => part.passages()[passage];
var conversationPositions = (parts, from) => parts.values().filter((part) => hasConversation(part) && part.seq >= (from?.part.seq ?? 0)).flatMap((part) => part.lines().map((line, passage) => ({ part, passage, line }))).drop(from?.passage ?? 0);
function answerAt(parts, at) {
  const turn = storedTurnAt(parts, at);
  return (turn && answerOf(turn)) ?? "";
}
var answerTo = (parts, prompt) => answerAt(parts, passageAt(prompt).at);
function withoutQuery(passage, terms) {
  const { role, text, errors = role === "file" ? [text] : errorLines(text, false) } = passage;
  const repeated = errors.filter((line) => queryTerms(line).every((term) => terms.includes(term)));
  const repeatedTerms = repeated.flatMap((line) => [...queryTerms(line), ...exactTerms(line)]);
  if (!terms.every((term) => repeatedTerms.includes(term))) return passage;
  if (role === "command") return { ...passage, errors: [] };
  return { ...passage, text: repeated.reduce((rest, line) => rest.replace(line, ""), text).trim() };
}
function snippetWithAnswer(parts, passage, terms) {
  const answer = ["user", "command", "file"].includes(passage.role) && answerAt(parts, passage.at);
  if (!answer) return snippetOf(passage, terms);
  const aboutFile = passage.role === "file" ? answer.indexOf(basename2(passage.text)) : -1;
  const said = aboutFile < 0 ? answerLine(answer, ANSWER_BYTES) : plainStretch(answer.slice(answer.lastIndexOf("\n", aboutFile) + 1), []);
  return [snippetOf(withoutQuery(passage, terms), terms), said].filter(Boolean).join(" → ");
}
function laterMatch(parts, first, { terms, period }) {
  const { role, at } = passageAt(first);
  const turn = role === "user" ? storedTurnAt(parts, at) : void 0;
  const shownUntil = (turn?.afterword ?? turn?.answers.at(-1))?.at ?? at;
  let best;
  let most = terms.filter((term) => term.parts > 0).length / 2;
  for (const position of conversationPositions(parts, first)) {
    const found = terms.filter(({ text, prefix }) => position.line.includes(prefix ? ` ${text}` : ` ${text} `)).length;
    const time = found > 0 && found >= most ? passageAt(position).at : 0;
    if (time > shownUntil && isWithin(period, time)) [best, most] = [position, found];
  }
  return best;
}
function firstInPeriod(parts, { terms, period }) {
  const isInside = (position) => isWithin(period, passageAt(position).at);
  const first = conversationPositions(parts).find(isInside);
  const near = first && conversationPositions([first.part]).filter(isInside);
  return near?.find(({ line }) => terms.some((term) => line.includes(` ${term} `))) ?? first;
}
function firstSnippet(parts) {
  const [first] = conversationPositions(parts);
  return first ? snippetOf(passageAt(first), []) : "";
}

// src/search/passages.ts
var SHOWN_ERRORS = 4;
var NEXT_COMMANDS = 3;
var RETRY_WITHIN = 40;
var hasFailed = ({ failure, errors }) => failure !== void 0 || errors !== void 0;
function withFewerErrors(passage, terms, count = SHOWN_ERRORS) {
  const { errors = [] } = passage;
  return errors.length > count ? { ...passage, errors: [...bestLines(errors, terms, count), "…"] } : passage;
}
function isRetry(earlier, later) {
  const failed = programsOf(earlier).at(-1) ?? earlier;
  return !/ --(?:help|version|dry-run)\b/.test(later) && programsOf(later).some((run) => ` ${run} -`.includes(` ${failed} -`) || failed.endsWith(` ${run}`));
}
function whatFollowed({ passage: failed, chat, place }, all) {
  const later = all.slice(place + 1, place + 1 + RETRY_WITHIN).filter((each) => each.chat === chat);
  const retry = later.findIndex(
    ({ passage }) => !hasFailed(passage) && !passage.unfinished && isRetry(failed.text, passage.text)
  );
  return later.filter((_, index) => index < NEXT_COMMANDS || index === retry - 1 || index === retry);
}
function* matchingPassages(chats, query) {
  const terms = query.terms.map(({ text }) => text);
  let place = 0;
  const all = chats.flatMap(
    (chat) => chat.parts.flatMap(
      (part) => scorePassages(part, query).map((score, at) => ({ passage: part.passages()[at], chat, place: place++, score }))
    )
  );
  const matches2 = all.filter(
    ({ passage, score }) => (score > 0 || terms.length === 0) && passage.role !== "title" && isWithin(query.period, passage.at)
  );
  const shown2 = /* @__PURE__ */ new Set();
  for (const match of matches2.sort((a, b) => b.score - a.score)) {
    for (const each of [match, ...hasFailed(match.passage) ? whatFollowed(match, all) : []]) {
      if (shown2.has(each)) continue;
      shown2.add(each);
      yield { ...each, passage: withFewerErrors(each.passage, terms, each.score > 0 ? SHOWN_ERRORS : 1) };
    }
  }
}

// src/search/pages.ts
var FACT_BYTES = 1500;
var FILES_BYTES = 400;
var LAST_COMMANDS = 6;
var COMMAND_BYTES2 = 100;
var TITLE_BYTES3 = 200;
var REMARK_BYTES = 400;
var COUNT_BYTES = 50;
var MAX_MATCHES = 300;
var SPEAKERS = {
  plan: "approved plan",
  proposal: "plan, not approved",
  reply: "user, on being asked",
  feedback: "user, sending a plan back",
  afterword: "assistant",
  unasked: "assistant, to a schedule or another session"
};
function itemOf(passage, turn, { work, zone, language }) {
  const { at, role, text, errors = [] } = passage;
  if (role === "text") return { label: "", text };
  const when = `[${formatTime(at, zone)}${turn ? SEARCH.inTurn(turn.number)[language] : ""}]`;
  const end = role === "user" && turn && work?.turns.slice(0, -1).find((each) => isSameTurn(each, turn))?.end;
  const ending = end ? POINTER_TEXT[language].endings[end.ending] : "";
  const speaker = (SPEAKERS[role] ?? role) + (ending && ` (${ending})`);
  if (role !== "command") return { turn: turn?.number, label: `${when} ${speaker}: `, text };
  const run = [text, ...errors].join("\n") + commandEnding(passage, "\n");
  return { turn: turn?.number, label: `${when} $ `, text: run, staysWhole: true };
}
function isDuring({ chat, prompt, number }, turns, at) {
  const next = turns[number];
  return at >= prompt.at && (next?.chat !== chat || at < next.prompt.at);
}
var commandsOf = (turn, turns) => turn.chat.parts.filter(hasCommands).flatMap((part) => part.passages().filter(({ at }) => isDuring(turn, turns, at)));
function lastCommands(turns, language) {
  const run = commandsOf(turns.at(-1), turns).filter(({ text }) => programsOf(text).length > 0);
  const failed = run.findLast(({ errors }) => errors);
  const lines = run.slice(-LAST_COMMANDS).flatMap((each) => {
    const line = `$ ${clip(oneLine(each.text), (each === failed ? 4 : 1) * COMMAND_BYTES2)}${commandEnding(each, " ")}`;
    return each === failed ? [line, ...withFewerErrors(each, []).errors] : line;
  });
  const leftOut = run.length > LAST_COMMANDS ? `
${SEARCH.commandsLeftOut(run.length - LAST_COMMANDS)[language]}` : "";
  const heading = SEARCH.commandsOf(turns.length)[language] + leftOut;
  return lines.length > 0 ? [{ heading, label: "", text: lines.join("\n"), staysWhole: true }] : [];
}
function exchanges(turns, request) {
  const { work, language } = request;
  const plan = work?.plan;
  const itemsOf = (turn) => {
    const { messages, chat, number } = turn;
    const isMinor = ({ role: role2, text }, index) => role2 === "summary" || role2 === "assistant" && messages[index + 1]?.role === role2 && bytes(text) < REMARK_BYTES;
    const main = messages.filter((message, index) => !isMinor(message, index));
    const [first, ...rest] = main.filter(({ role: role2, at }) => role2 !== "plan" || at !== plan?.at).map((message) => itemOf(message, turn, request));
    const heading = [
      turns[number] && turns[number].chat !== chat && SEARCH.earlierChat(chatName(chat.document, language)),
      main.length < messages.length && SEARCH.messagesLeftOut(number, messages.length - main.length)
    ].flatMap((line) => line ? line[language] : []);
    return [{ ...first, heading: heading.join("\n") }, ...rest];
  };
  const [last = [], ...earlier] = turns.toReversed().map(itemsOf);
  const role = plan?.state === "proposed" ? "proposal" : "plan";
  const planItem = plan ? [itemOf({ ...plan, role }, void 0, request)] : [];
  return [...last, ...planItem, ...turns.length > 0 ? lastCommands(turns, language) : [], ...earlier.flat()];
}
function state(turns, request) {
  const { work, running, successor, changes = "", pointer = "", documents, language } = request;
  if (!work) return [];
  const words = POINTER_TEXT[language];
  const current = { ...work, todos: successor ? [] : work.todos, plan: void 0 };
  const isNew = ({ pieces }) => pieces.some(({ text }) => !pointer.includes(text));
  const files = filesLine(work, words);
  const facts = factLines(current, words, FACT_BYTES).filter(isNew);
  if (isNew(files)) facts.push(textLine(files.label, quoteLine(files, FILES_BYTES), 1));
  const summarized = turns.findLast(({ messages }) => messages.some(({ role }) => role === "summary"));
  const ending = words.endings[work.ending];
  return [
    successor && SEARCH.wentOnIn(chatName(successor, language))[language],
    ...changes.split("\n").filter((line) => !pointer.includes(line)),
    !running && ending && !pointer.includes(ending) && SEARCH.lastTurn(ending)[language],
    quoteLines(SEARCH.state[language], facts, FACT_BYTES),
    summarized && SEARCH.hasSummary(summarized.number)[language],
    documents.at(-1).parts.some(hasCommands) && SEARCH.hasCommands[language]
  ].flatMap((line) => line || []);
}
function matches(turns, query, request) {
  return matchingPassages(request.documents, query).map(({ passage, chat, place }) => {
    const turn = turns.findLast((each) => each.chat === chat && each.prompt.at <= passage.at);
    const text = (passage.continues ? "…" : "") + passage.text.trim();
    const item = itemOf({ ...passage, text }, turn, request);
    return { ...item, staysWhole: true, at: passage.at, place, isCommand: passage.role === "command" };
  }).filter(({ turn }) => !request.turn || turn === request.turn).take(MAX_MATCHES).toArray();
}
var inTimeOrder = (items, language) => items.toSorted((a, b) => a.at - b.at || a.place - b.place).map((item, index, sorted) => {
  const before = sorted[index - 1];
  const skipped = item.isCommand && before?.isCommand && before.turn === item.turn && item.place - before.place - 1;
  return skipped && skipped > 0 ? { ...item, heading: SEARCH.commandsLeftOut(skipped)[language] } : item;
});
function headingOf({ documents, work, running, language, zone }) {
  const { document } = documents.at(-1);
  const { kind, time, supersededBy: supersededBy2 } = document;
  const parts = [
    `${SEARCH.kinds[kind][language]} ${documentRef(document)}`,
    POINTER_TEXT[language].title(clip((work ?? document).title, TITLE_BYTES3)),
    formatTime(time, zone),
    supersededBy2 && SEARCH.supersededBy(supersededBy2)[language],
    running && SEARCH.running[running][language]
  ];
  return clip(oneLine(parts.filter(Boolean).join(" · ")), 2 * TITLE_BYTES3);
}
function contentsOf(request) {
  const { documents, query, pageBytes, language } = request;
  const turns = numberedTurns(documents);
  const turn = request.turn ? turns[request.turn - 1] : void 0;
  if (request.turn && !turn) throw new Refusal(SEARCH.noSuchTurn(turns.length));
  if (query) {
    const items2 = matches(turns, query, request);
    const top2 = items2.length === MAX_MATCHES ? [SEARCH.cutToBestMatches(MAX_MATCHES)[language]] : [];
    return { top: top2, label: (items2.length > 0 ? SEARCH.matchingPassages : SEARCH.noPassage)[language], items: items2 };
  }
  if (turns.length === 0) {
    const items2 = storedMessages(documents.at(-1).parts).map((each) => itemOf(each, void 0, request));
    return { top: [], label: SEARCH.text[language], items: items2 };
  }
  if (turn) {
    const commands = commandsOf(turn, turns).map((each) => itemOf(withFewerErrors(each, []), turn, request));
    if (commands[0]) commands[0].heading = SEARCH.commandsOf(turn.number)[language];
    return {
      // The outline of a long chain omits its middle turns. So the page of one turn lists the turns around that turn.
      top: turns.length > OUTLINE_TURNS ? outlineOf(turns, turn.number, language) : [],
      label: SEARCH.oneTurn(turn.number, chatName(turn.chat.document, language))[language],
      items: [...turn.messages.map((each) => itemOf(each, turn, request)), ...commands]
    };
  }
  const items = exchanges(turns, request);
  const isLong = turns.length > 1 && items.reduce((size, { text }) => size + bytes(text) + 50, 0) > pageBytes / 2;
  const top = [...state(turns, request), ...isLong ? outlineOf(turns, turns.length, language) : []];
  return { top, label: SEARCH.latestFirst[language], items };
}
function readPage(request) {
  const { query, page, pageBytes, language } = request;
  const heading = headingOf(request);
  const { top, label, items } = contentsOf(request);
  const room = pageBytes - bytes(heading + label) - 2 * COUNT_BYTES;
  const sizes = { firstRoom: room - bytes(top.join("\n")), room, margin: query ? COUNT_BYTES : 0 };
  const pages = paginate(items, sizes, SEARCH.continued[language]);
  const shown2 = pages[page - 1];
  if (!shown2) return { text: `${heading}
${SEARCH.lastPage(pages.length)[language]}`, more: false };
  const cutTurn = !query && shown2.at(-1)?.turn;
  const goesOn = cutTurn && pages[page]?.[0]?.turn === cutTurn ? [SEARCH.turnGoesOn(cutTurn)[language]] : [];
  const lines = [
    `${heading} · ${SEARCH.pageOf(page, pages.length)[language]}`,
    ...page === 1 ? top : [],
    label,
    ...(query ? inTimeOrder(shown2, language) : shown2).map(itemText),
    ...goesOn
  ];
  return { text: lines.join("\n"), more: page < pages.length };
}

// src/search/by-commit.ts
var HASH = /\b[0-9a-f]{7,64}\b/;
var LOOKUP_CHARS = 5;
var MAX_PARTS2 = 20;
function byCommit(index, { words, period }) {
  const [typed] = HASH.exec(words.toLowerCase()) ?? [];
  if (!typed) return [];
  const groups = [[{ text: typed.slice(0, LOOKUP_CHARS), prefix: true }]];
  return index.partsMatching({ groups, period, commands: false }, "latest", MAX_PARTS2).flatMap((part) => {
    const commit = part.passages().find(({ role, text }) => role === "commit" && (text.startsWith(typed) || typed.startsWith(text.split(" ")[0])));
    return commit ? matchOf(index.document(part.document), () => ({ snippet: commit.text, time: commit.at })) : [];
  });
}

// src/search/by-path.ts
var EXTENSION = /\.(?:[cm]?[jt]sx?|vue|py|go|rs|java|kt|[ch](?:pp)?|cs|rb|php|swift|sql|sh|ps1|s?css|html|json|ya?ml|toml|xml|md|properties|conf|ini|gradle|bat)$/;
var SURELY_A_PATH = /^[/~]|\/$|\/.*[/.]|^(?:src|lib|apps?|tests?|docs?|packages|scripts|cmd|internal|config)\//;
var MAY_BE_A_PATH = /\/|\.[a-z]\w*$|^(?:docker|make|jenkins)file$/;
var isSurelyAPath = (text) => SURELY_A_PATH.test(text) || EXTENSION.test(text);
var slashed = (text) => folded(text).replace(/\\+/g, "/");
var QUESTION = new RegExp("^(?:who|which|what|when)\\b[a-z ]* (?:changed?|edit(?:ed)?|touch(?:ed)?|modif(?:y|ied)|wrote) (?:in )?|^\\p{sc=Han}*[谁哪查找搜]\\p{sc=Han}* |(?: |(?<=\\.[a-z]\\w*))\\p{sc=Han}*[谁哪改]\\p{sc=Han}*\\??$", "gu");
var AROUND_A_PATH = /^["'`“‘「《]?@?(?:\.\.?\/)*|(?::\d[\d:-]*|::[\w:]+|#l[\d-l]+|\([\d,]+\)|(?<=\/)\*\S*)?["'`”’」》]?[。?!,.:]?$/g;
var ONE_PATH = /^\S+$|^\S*\/[^\s.]+(?: [^\s.-]+)* [^\s-]+\.\w+$/;
var NAME_START = new RegExp("(?<=^\\p{sc=Han}*[过了的下于找看查改索辑件是在把])", "gu");
function withoutSentence(path) {
  const name = path.replace(new RegExp("(?<=\\.[a-z]\\w*)\\p{sc=Han}+$", "u"), "");
  return [name, ...name.matchAll(NAME_START).map(({ index }) => name.slice(index).replace(AROUND_A_PATH, ""))];
}
function pathIn(words, cwd) {
  const typed = slashed(words).replace(QUESTION, "").replace(AROUND_A_PATH, "");
  const root = `${slashed(cwd).replace(/\/$/, "")}/`;
  const path = typed.startsWith(root) ? typed.slice(root.length) : typed;
  if (!ONE_PATH.test(path) || path.includes("://") || !MAY_BE_A_PATH.test(typed)) return void 0;
  const names = withoutSentence(path);
  const spellings = [.../* @__PURE__ */ new Set([path, ...names])].map((each) => each.replace(/\/$/, "")).filter((each) => queryTerms(each).length > 0);
  const isName = /^(?:[A-Z]\w+\.js|@[\w-]+\/[\w-]+)$/.test(words);
  return { spellings, isSure: !isName && (path !== typed || names.some(isSurelyAPath)) };
}
var MATCH_KINDS = ["same", "within", "mentioned"];
function byPath(index, path, { period }, own) {
  const terms = queryTerms(path);
  const mention = new RegExp(String.raw`(?<![\w.-])${escaped(path)}(?![\w-]|\.\w)`);
  const isWholeName = EXTENSION.test(path) || /(?:^|\/)\.\w+$/.test(path);
  const matchKindOf = (passage) => {
    const text = slashed(searchedText(passage));
    const names = isWholeName ? [text] : [text, text.replace(/\.\w+$/, "")];
    if (passage.role === "file" && names.some((each) => `/${each}/`.includes(`/${path}/`)))
      return text === path ? "same" : "within";
    return passage.role !== "file" && mention.test(text) ? "mentioned" : void 0;
  };
  const groups = terms.map((text) => [{ text }]);
  const stored = index.partsMatching({ groups, period }, "latest", 2 * MAX_COUNTED);
  const parts = [
    ...stored.map((part) => ({ key: part.document, part })),
    ...own?.parts.map((part) => ({ key: own.document.key, part })) ?? []
  ];
  const found = parts.flatMap(
    ({ key, part }) => part.lines().flatMap((line, place) => {
      const passage = terms.every((term) => line.includes(` ${term} `)) && part.passages()[place];
      const kind = passage && isWithin(period, passage.at) && matchKindOf(passage);
      return kind ? { key, passage, kind } : [];
    })
  );
  found.sort((a, b) => MATCH_KINDS.indexOf(a.kind) - MATCH_KINDS.indexOf(b.kind) || b.passage.at - a.passage.at);
  return [...Map.groupBy(found, ({ key }) => key)].map(([key, inDocument]) => {
    const { passage } = inDocument[0];
    const changed = inDocument.flatMap((each) => each.kind === "mentioned" ? [] : each.passage.text);
    const shown2 = changed.length > 0 ? { ...passage, text: changed.join(", ") } : passage;
    const file = changed.length > 0 ? "changed" : "mentioned";
    const document = key === own?.document.key ? own.document : index.document(key);
    const all = () => document === own?.document ? own.parts : index.partsOf(key);
    return matchOf(
      document,
      () => ({ snippet: snippetWithAnswer(all(), shown2, terms), time: passage.at, file }),
      passage.at
    );
  });
}

// src/search/by-words.ts
function byWords(index, query, now, own, isMinorChat) {
  const { terms, period } = query;
  const weighed = weigh(index, query);
  const toMatch = ({ document, ...matched }, score) => matchOf(
    document,
    () => {
      const parts = document === own?.document ? own.parts : index.partsOf(document.key);
      const best = passageAt(matched).role === "title" && firstInPeriod(parts, query) || matched;
      const time = isWithin(period, document.time) ? document.time : passageAt(best).at;
      const later = document.kind === "session" && hasConversation(best.part) ? laterMatch(parts, best, weighed) : void 0;
      const [snippet, laterSnippet] = [best, later].map(
        (each) => each && snippetWithAnswer(parts, passageAt(each), terms)
      );
      return { score, time, snippet, later: laterSnippet };
    },
    passageAt(matched).at
  );
  const anyTerm = { groups: [weighed.terms], period };
  const ids = index.idsMatching(anyTerm, MAX_COUNTED + 2);
  function* matches2() {
    const first = likeliest(index, weighed);
    const ranked = [
      ...rank(index, first, weighed, now),
      ...own ? rankDocument(own.document, own.parts, weighed, now) : []
    ];
    let ceiling = Infinity;
    for (const each of workFirst(ranked, isMinorChat)) yield toMatch(each, ceiling = each.score);
    if (first.length === ids.length) return;
    const seen = new Set(first.flat().map(({ document }) => document));
    const rest = byDocument(index.partsMatching(anyTerm, "best").filter(({ document }) => !seen.has(document)));
    while (rest.length > 0) {
      for (const each of rank(index, rest.splice(0, BY_TEXT), weighed, now))
        yield toMatch(each, ceiling = Math.min(ceiling, each.score));
    }
  }
  return { matches: matches2(), ids };
}

// src/messages/open-work.ts
var OPEN_WORK_TEXT = {
  unsure: phrase("may be finished", "可能已完成"),
  isClosed: phrase("closed", "已关闭"),
  branch: {
    merged: (name) => phrase(`its branch ${name} was merged`, `所在分支 ${name} 已合并`),
    deleted: (name) => phrase(`its branch ${name} was deleted`, `所在分支 ${name} 已删除`)
  },
  earlierChatArchived: (ids) => phrase(
    `Left out, because an earlier chat of the work is archived: ${ids.join(", ")}`,
    `以下工作因其较早的会话已归档而未列出：${ids.join("、")}`
  ),
  workedAround: (ids) => phrase(
    `Left out, because the work went on with other commands after a failure: ${ids.join(", ")}`,
    `以下工作在命令失败后改用其他命令继续了下去，因此未列出：${ids.join("、")}`
  ),
  needsId: phrase(
    "Give the id of one of its chats. The list of unfinished work shows the ids.",
    "请给出这项工作中某个会话的 id，可在未完成工作的列表中查看。"
  ),
  closed: (title, id) => phrase(
    `Closed "${title}". Search still finds it. To undo this, use: reopen ${id}`,
    `已关闭「${title}」，它仍可被搜索到。如需撤销，请使用：reopen ${id}`
  ),
  reopened: (title) => phrase(`"${title}" is no longer closed.`, `已撤销对「${title}」的关闭。`),
  stillArchived: phrase(
    " One of its chats is archived, so it is not listed as unfinished.",
    "它的某个会话已归档，因此不会列入未完成的工作。"
  ),
  notClosed: (title) => phrase(`"${title}" was not closed, so nothing was changed.`, `「${title}」未被关闭，未做任何更改。`),
  closeButton: phrase("Close this work", "关闭这项工作"),
  reopenButton: phrase("Closed · undo", "已关闭 · 撤销")
};

// src/search/by-work.ts
var MAX_LEFT_OPEN = 200;
function storedAnswer(index, id, { prompt }) {
  const parts = index.partsOf(index.session(id).key);
  const asked = conversationPositions(parts).find(
    (position) => passageAt(position).role === "user" && passageAt(position).at === prompt.at
  );
  return asked && answerTo(parts, asked) || void 0;
}
function progressInPeriod(index, chats, account, period, openIn) {
  const ownTurns = (chat) => {
    const isParentListed = chats.some((other) => isForkOf(chat, other));
    return turnsOf(chat.entries).filter(({ prompt }) => !isParentListed || prompt.at >= chat.createdAt);
  };
  const chatOf = new Map(chats.flatMap((chat) => ownTurns(chat).map((turn) => [turn, chat.id])));
  const before = [...chatOf.keys()].filter(({ prompt }) => prompt.at < period.until);
  const inside = before.sort((a, b) => a.prompt.at - b.prompt.at).filter(({ prompt }) => isWithin(period, prompt.at));
  const turns = inside.length > 0 ? inside : before.slice(-1);
  if (turns.length === 0) return void 0;
  const outcome = outcomeOf(turns, (turn) => answerOf(turn) ?? storedAnswer(index, chatOf.get(turn), turn));
  const wentOn = before.length < chatOf.size;
  const time = Math.max(turns.at(-1).prompt.at, period.since);
  const open2 = wentOn ? [] : openIn(account);
  const work = { ...outcome, account, wentOn, open: open2, isUnsure: isUnsure(account, open2) };
  return { title: account.title, time, snippet: outcome.text, work };
}
function* byPeriod(index, period, accepts, openIn) {
  const chains = new StoredChains(index);
  const listed2 = /* @__PURE__ */ new Set();
  const notes = [];
  for (const key of index.latest(period)) {
    const document = index.document(key);
    if (!accepts(document) || listed2.has(document.id)) continue;
    const start = () => ({ snippet: firstSnippet(index.partsOf(key)) });
    const work = chains.workOf(document);
    if (!work) notes.push(matchOf(document, start));
    if (!work || addsNothing(work.sessions[0]) && work.sessions[1] && work.sessions[1].activeAt >= period.since)
      continue;
    const all = chains.withSuccessors(work.sessions.at(-1));
    const branches = chains.branchesOf(all);
    const has = ({ sessions }) => sessions.some(({ id }) => id === work.id);
    const branch = branches[1] && (branches.find(({ id }) => id === work.id) ?? branches.find(has));
    if (branches[1] && !branch) continue;
    const chats = branch ? withoutForkParents(branch.sessions) : all.filter((chat) => chat.id === work.id || !addsNothing(chat));
    const isListed = listed2.has((branch ?? work.sessions.at(-1)).id);
    for (const { id } of branch ? chats : work.sessions) listed2.add(id);
    const account = () => branch ?? chains.wholeWorkOf(work);
    if (!isListed) yield matchOf(document, () => progressInPeriod(index, chats, account(), period, openIn) ?? start());
  }
  yield* notes;
}
function worksLeftOpen(index, leftOpen) {
  const chains = new StoredChains(index);
  const chats = leftOpen.flatMap((document) => !isDeleted(document) && index.digest(document) || []);
  const ends = new Map(chats.flatMap((chat) => chains.endsOf(chat)).map((end) => [end.id, end]));
  const works = Array.from(ends.values(), (end) => chains.workEndingWith(end));
  const isListedElsewhere = ({ id, sessions: [, before] }) => works.some((other) => other.id !== id && other.sessions.some((each) => each.id === before?.id));
  return works.filter((work) => !addsNothing(work.sessions[0]) || !isListedElsewhere(work));
}
function unfinished(index, archived, openIn) {
  const left = index.sessionsLeftOpen().sort((a, b) => Number(archived.has(a.id)) - Number(archived.has(b.id)));
  const works = worksLeftOpen(index, left.slice(0, MAX_LEFT_OPEN));
  const progressOf = (work) => progressInPeriod(index, withoutForkParents(work.sessions), work, ALL_TIME, openIn);
  const all = works.map((work) => ({ work, open: openIn(work) })).filter(({ open: open2 }) => open2.length > 0);
  const workedAround = all.filter(({ work, open: open2 }) => open2.join() === "failure" && work.failure.wasWorkedAround);
  const matches2 = all.filter((each) => !workedAround.includes(each)).sort((a, b) => +isUnsure(a.work, a.open) - +isUnsure(b.work, b.open) || b.work.promptAt - a.work.promptAt).map(({ work }) => matchOf(index.session(work.id), () => progressOf(work)));
  const ids = works.filter((work) => !archived.has(work.id) && isArchived(work, archived) && reasonsUnfinished(work).length > 0).map(({ id }) => shortId(id));
  const notes = [
    left.length > MAX_LEFT_OPEN && SEARCH.cutToLatestOpen(MAX_LEFT_OPEN),
    ids.length > 0 && OPEN_WORK_TEXT.earlierChatArchived(ids),
    workedAround.length > 0 && OPEN_WORK_TEXT.workedAround(workedAround.map(({ work }) => shortId(work.id)))
  ].filter((note) => note !== false);
  const inLines = (language) => notes.map((note) => note[language]).join("\n");
  return { matches: matches2, cut: notes.length > 0 ? phrase(inLines("en"), inLines("zh")) : void 0 };
}

// src/search/forks.ts
function* withForksMerged(index, matches2, merged2) {
  const createdAt = ({ document }) => index.digest(document)?.createdAt ?? 0;
  function areCopies(a, b) {
    if (a.at !== b.at || a.document.id === b.document.id || a.at >= Math.max(createdAt(a), createdAt(b))) return false;
    const [first, second] = [a.hit(), b.hit()];
    return first.snippet === second.snippet && first.later === second.later;
  }
  function hitOf(copies) {
    const [oldest, ...others] = copies.toSorted((a, b) => createdAt(a) - createdAt(b));
    const alsoIn = others.map(({ document }) => document.id);
    return { ...oldest.hit(), score: copies[0].hit().score, alsoIn };
  }
  const groups = [];
  for (const match of matches2) {
    const mayBeCopy = match.at !== void 0 && match.document.kind === "session";
    const group = mayBeCopy && groups.find(([first]) => areCopies(first, match));
    if (group) {
      group.push(match);
      merged2.add(match.document.id);
    } else if (mayBeCopy) {
      const copies = [match];
      groups.push(copies);
      yield { ...match, hit: () => copies.length > 1 ? hitOf(copies) : match.hit() };
    } else yield match;
  }
}

// src/search/search.ts
var LITERAL_PARTS = 20;
var ID = /\b(?:session-)?[0-9a-f]{8}(?:-[0-9a-f-]{4,})?\b|^(?:d-|hf-|stash:)\d+(?:@\w+)?$/i;
function documentsNamed(index, typed, cwd) {
  const documents = index.documentsLike(typed).filter((document) => !isDeleted(document));
  const exact = documents.filter(({ id }) => id.toLowerCase() === typed.toLowerCase());
  if (exact.length > 0) return [exact.find((document) => document.cwd === cwd) ?? exact[0]];
  return documents.filter(
    ({ id, kind }) => kind === "session" ? idMatches(id, typed) : id.startsWith(`${typed.toLowerCase()}@`)
  );
}
function matchesOf(index, query, { now, cwd, own, archived, openIn }, accepts) {
  const { words, terms, period, inTitle, list: list2 } = query;
  if (list2 === "open") {
    const { matches: matches3, cut } = unfinished(index, archived, openIn);
    return { matches: matches3.filter(({ document }) => isWithin(period, document.time)), cut };
  }
  const runs = inTitle === void 0 ? index.repeatedRuns(REPEATED_RUNS, period ?? ALL_TIME) : void 0;
  if (terms.length === 0 && period) return { matches: byPeriod(index, period, accepts, openIn), runs };
  const listed2 = (documents) => documents.filter(({ kind, time }) => (index.only ?? kind) === kind && isWithin(period, time)).map((document) => matchOf(document, () => ({ snippet: firstSnippet(index.partsOf(document.key)) })));
  const hasTitle = ({ title }) => folded(title).includes(folded(inTitle));
  const titled = inTitle === void 0 ? [] : listed2(index.documentsOf("session").filter(hasTitle));
  if (terms.length === 0) return { matches: titled };
  const standing = list2 ? listed2(index.documentsOf("decision").filter((each) => !each.supersededBy)) : [];
  if (standing.length > 0) return { matches: standing };
  const path = pathIn(words, cwd);
  const byEach = path?.spellings.values().map((each) => byPath(index, each, query, own));
  const touching = byEach?.find((matches3) => matches3.length > 0) ?? [];
  if (path?.isSure || touching[0]?.hit().file === "changed") return { matches: [...titled, ...touching] };
  const [id] = ID.exec(words) ?? [];
  const named = [...id ? listed2(documentsNamed(index, id, cwd)) : [], ...byCommit(index, query), ...titled];
  const isMinorChat = (each) => runs?.has(each) || index.hasMark(each, "isSideQuestion");
  const { matches: matches2, ids } = byWords(index, query, now, own, isMinorChat);
  return {
    runs,
    matches: [named, matches2].values().flatMap((each) => each),
    ids: [.../* @__PURE__ */ new Set([...named.map(({ document }) => document.id), ...ids])]
  };
}
function pageOf(index, query, options) {
  const { limit, page, skipped, own } = options;
  const accepts = (document) => document === own?.document || !skipped.has(document.id) && !isDeleted(document);
  const { matches: matches2, ids, runs, cut = query.cut } = matchesOf(index, query, options, accepts);
  const end = page * limit;
  const enough = ids ? end + 1 : Math.max(end, MAX_COUNTED) + 1;
  const found = /* @__PURE__ */ new Map();
  const accepted = Iterator.from(matches2).filter(({ document }) => accepts(document));
  const merged2 = /* @__PURE__ */ new Set();
  for (const match of query.inTitle === void 0 ? withForksMerged(index, accepted, merged2) : accepted) {
    const name = runs?.get(match.document.id)?.[0] ?? `${match.document.id} ${match.document.time}`;
    if (!found.has(name) && found.set(name, match).size === enough) break;
  }
  const hits = [...found.values()].slice(end - limit, end).map(({ document, hit }) => ({ ...hit(), runs: runs?.get(document.id)?.length }));
  const isCut = found.size === enough;
  const all = isCut ? ids?.filter((id) => !skipped.has(id) && !merged2.has(id)).map((id) => runs?.get(id)?.[0] ?? id) : [];
  const total = Math.max(found.size, new Set(all).size);
  const counted = !isCut || ids !== void 0 && ids.length <= MAX_COUNTED;
  const more = Math.max(0, (counted ? total : total - 1) - end);
  return { ...query, cut, hits, before: Math.min(end - limit, found.size), more, counted };
}
function literalIfFound(index, query) {
  const { literal } = query;
  if (!literal) return query;
  const groups = literal.terms.map((text) => [{ text }]);
  const passages = index.partsMatching({ groups }, "best", LITERAL_PARTS).flatMap((part) => part.passages());
  return passages.some((passage) => folded(searchedText(passage)).includes(folded(literal.words))) ? literal : query;
}
function search(index, typed, options) {
  const query = literalIfFound(index, typed);
  const inside = pageOf(index, query, options);
  const isEmpty = ({ before, hits }) => before + hits.length === 0;
  const mayWiden = isEmpty(inside) && query.period?.phrase && query.terms.length > 0;
  const wider = mayWiden ? pageOf(index, { ...query, period: void 0 }, options) : inside;
  return { ...wider, period: query.period, outside: wider !== inside && !isEmpty(wider) };
}

// src/sessions/running.ts
var SILENCE_MS = 6 * HOUR;
var UNEXPLAINED_SILENCE_MS = 15 * MINUTE;
function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}
function runningOf({ store, source }, work, now) {
  const { id, ending, activeAt } = work;
  if (ending !== "open") return "no";
  const pid = store.read((sql) => storedJson(sql, "runners", id));
  const isElsewhere = pid !== void 0 && pid !== process.pid && isAlive(pid);
  if (isWaiting(work) && (source.isInTurn(id) || isElsewhere || pid === void 0)) return "waiting";
  if (source.isInTurn(id) || isElsewhere && now - activeAt < SILENCE_MS) return "yes";
  return pid === void 0 && now - activeAt < UNEXPLAINED_SILENCE_MS ? "unknown" : "no";
}

// src/sessions/recall.ts
var TITLE_BYTES4 = 150;
var MAX_CANDIDATES = 8;
async function compactedOf(catalogue, { transcript, here, language }) {
  if (transcript?.compactedUpTo === void 0) return void 0;
  const parts = await compactedParts((await quotable(catalogue, transcript, 0)).entries, transcript.compactedUpTo);
  const time = parts.at(-1)?.passages().at(-1).at;
  if (time === void 0) return void 0;
  const [id, title] = [transcript.header.id, SEARCH.compacted[language]];
  const unstored = { key: 0, path: null, revision: null, supersededBy: null };
  return { document: { ...unstored, id, cwd: here.cwd, kind: "session", title, time }, parts };
}
function documentWithId(index, id, { here, self, clock }, missing) {
  const documents = id ? documentsNamed(index, id, here.cwd).filter((document) => document.id !== self) : [];
  if (documents.length === 1) return documents[0];
  if (documents.length === 0) throw new Refusal(SEARCH.unknownId(id, missing));
  const list2 = documents.slice(0, MAX_CANDIDATES).map((each) => `
> ${oneLine(each.id)} · ${clip(each.title, TITLE_BYTES4)} · ${formatTime(each.time, clock.zone)}`);
  throw new Refusal(SEARCH.ambiguousId(id, documents.length, list2.join("")));
}
function worksOf(index, { hits }) {
  const chains = new StoredChains(index);
  return hits.map(({ id }) => {
    const work = chains.workOf(index.session(id));
    return work && { ...work, isLatest: !chains.lastSuccessor(work.sessions[0], () => true) };
  });
}
var Recall = class {
  #catalogue;
  #scope;
  #runner;
  constructor(catalogue, scope, runner) {
    this.#catalogue = catalogue;
    this.#scope = scope;
    this.#runner = runner;
  }
  async search(reader, request) {
    const { query, limit, page = 1, only, omitted = [], openIn, withWorks } = request;
    const { self, clock, here, archived } = reader;
    const own = only ? void 0 : await compactedOf(this.#catalogue, reader);
    return this.#withIndex(
      reader,
      only,
      async (read2, coverage) => read2((index) => {
        const listsPeriod = query.terms.length === 0 && !index.hasMark(self ?? "", "isSideQuestion");
        const skipped = /* @__PURE__ */ new Set([
          ...omitted,
          ...self && (only || !(query.list === "open" || listsPeriod)) ? [self] : []
        ]);
        const results = search(index, query, {
          limit,
          page,
          now: clock.now,
          cwd: here.cwd,
          skipped,
          own,
          archived,
          openIn
        });
        const works = withWorks ? worksOf(index, results) : void 0;
        const hits = results.hits.map((hit) => ({ ...hit, running: this.#running(index, hit.id, reader) }));
        return { ...results, ...coverage, hits, empty: index.partCount === 0, works };
      })
    );
  }
  /** One page of the session or note with that id. */
  async read(reader, { id, query, changesSince: changesSince2, ...paging }) {
    const { clock, language, self, transcript } = reader;
    const own = self !== void 0 && isWholeIdOf(self, id) ? await compactedOf(this.#catalogue, reader) : void 0;
    return this.#withIndex(reader, void 0, async (read2, { missing }) => {
      const documentIn = (index) => documentWithId(index, id, reader, missing);
      const digest = !own && !query && !paging.turn ? read2((index) => index.digest(documentIn(index))) : void 0;
      const changes = digest && await changesSince2(digest);
      return read2((index) => {
        const weighed = query && weigh(index, literalIfFound(index, query));
        const reading = { ...paging, query: weighed, changes, language, zone: clock.zone };
        if (own) return readPage({ ...reading, documents: [own] });
        const document = documentIn(index);
        const chains = new StoredChains(index);
        const work = chains.workOf(document);
        const successor = digest && chains.lastSuccessor(digest, (later) => later !== self);
        const chain = work ? withoutForkParents(work.sessions).map(({ id: each }) => index.session(each)).reverse() : [document];
        const documents = chain.map((each) => ({ document: each, parts: index.partsOf(each.key) }));
        const hasPointer = transcript?.pointedTo?.shortId === shortId(document.id) && transcript.compactedUpTo === void 0;
        const pointer = hasPointer ? transcript.pointer : void 0;
        const running = this.#running(index, document.id, reader);
        const { text, more } = readPage({ ...reading, documents, work, successor, pointer, running });
        const isUnfinished = document.kind === "session" && !index.hasMark(document.id, "indexed");
        const notes = [
          query?.cut,
          isUnfinished && SEARCH.partlyIndexed,
          work?.sessions.length === MAX_CHAIN && SEARCH.cutToLatestChats(MAX_CHAIN)
        ];
        return { text: [text, ...notes.flatMap((note) => note ? note[language] : [])].join("\n"), more };
      });
    });
  }
  /**
   * Returns the chats that `chat` continues (`earlier`) and the chats that continue it (`later`). Both lists include
   * `chat`. `earlier` stops before any chat that a different chain also continues.
   */
  async chatsAround(asker, chat) {
    const here = await this.#catalogue.workspaces.get(chat.cwd) ?? asker.here;
    return this.#withIndex(
      { ...asker, here },
      "session",
      async (read2) => read2((index) => {
        const chains = new StoredChains(index);
        return { earlier: chains.withOwnPredecessors(chat), later: chains.withLaterChats(chat) };
      })
    );
  }
  #running(index, id, { self, clock }) {
    const document = id === self ? void 0 : index.session(id);
    const digest = document && index.digest(document);
    const running = digest && runningOf(this.#catalogue, workOf([digest]), clock.now);
    return running === "yes" || running === "waiting" ? running : void 0;
  }
  /** Updates the index, and then lets `use` read it. Each call of `read` sees one state of the index. */
  async #withIndex({ here, also = here, pointedCwds = [], self, scope = this.#scope, clock, signal }, only, use) {
    const { store, workspaces } = this.#catalogue;
    return store.repeatIfReplaced(async () => {
      const coverage = await this.#runner.refresh({ here, also, scope, skipped: self ? [self] : [], clock }, signal);
      const cwds = [...await workspaces.inScope(here, scope), also].map(({ cwd }) => cwd);
      const readIndex = await this.#catalogue.indexReader([...cwds, ...pointedCwds], only);
      return use((look) => {
        const outcome = readIndex((index) => ({ value: look(index) }));
        if (!outcome) throw new Refusal(SEARCH.locked);
        return outcome.value;
      }, coverage);
    });
  }
};

// src/sessions/runner.ts
var directRunner = (catalogue, settings, onProgress) => ({
  readRecord: async (log) => (await readAndAdmit(catalogue, log, "ends"))?.record,
  async refresh(request) {
    const left = await new HistoryIndexer(catalogue, LARGE_BATCH_BYTES).refresh(request, settings, onProgress);
    return { ...left, unfinished: false };
  },
  erase: () => catalogue.tidy("wholly")
});

// src/sessions/scopes.ts
async function nearestKnown(lookup, scope) {
  const nameable = await History.of(lookup, scope === "workspace" ? scope : "repository");
  const found = async (reach, nearest) => ({
    scope: reach,
    nearest,
    latest: (await nearest.latestFirst().next()).value,
    nameable: reach === "global" ? nearest : nameable
  });
  const own = await found(
    "workspace",
    scope === "workspace" ? nameable : nameable.narrowedTo(await lookup.catalogue.workspaces.inScope(lookup.asker.here, "workspace"))
  );
  if (own.latest || scope === "workspace") return own;
  const shared = await found("repository", nameable);
  return shared.latest || scope === "repository" ? shared : found(scope, await History.of(lookup, scope));
}
async function historiesOf(lookup, scope, optional) {
  const { catalogue, asker } = lookup;
  const hasNew = (await unknownDirectories(catalogue, asker.signal)).some(({ tried }) => !tried);
  const known = hasNew ? void 0 : await nearestKnown(lookup, scope);
  if (known?.latest) return known;
  await optional("other workspaces", (until) => discoverWorkspaces(catalogue, until));
  return nearestKnown(lookup, scope);
}

// src/sessions/sessions.ts
var Sessions = class _Sessions {
  workspaces;
  faults;
  /** Saves the sessions that are open in this DSH. Undefined outside DSH. */
  live;
  search;
  readPage;
  chatsAround;
  #catalogue;
  #runner;
  #digests;
  #onProgress;
  static open(source, faults, options) {
    return new _Sessions(Catalogue.open(source, faults, options), options);
  }
  constructor(catalogue, { settings, profile, host, onProgress = () => {
  } }) {
    this.#catalogue = catalogue;
    const background = host && new Background(catalogue, settings, profile, host);
    this.#runner = background ?? directRunner(catalogue, settings, onProgress);
    this.#digests = new Digests(catalogue, this.#runner);
    this.#onProgress = onProgress;
    this.workspaces = catalogue.workspaces;
    this.faults = catalogue.faults;
    this.live = background?.live;
    const recall = new Recall(catalogue, settings.scope, this.#runner);
    this.search = recall.search.bind(recall);
    this.readPage = recall.read.bind(recall);
    this.chatsAround = recall.chatsAround.bind(recall);
  }
  /** The sessions of the asker's workspace. If it has none, those of the nearest workspaces that `scope` allows. */
  list(asker, scope, optional) {
    return historiesOf({ catalogue: this.#catalogue, digests: this.#digests, asker }, scope, optional);
  }
  #history(asker) {
    return History.of({ catalogue: this.#catalogue, digests: this.#digests, asker }, "workspace");
  }
  /** The sessions whose id starts with `typed`, in any workspace that is not excluded. */
  async find(asker, typed) {
    const known = await (await this.#history(asker)).find(typed);
    if (known.length > 0) return known;
    await discoverWorkspaces(this.#catalogue, asker.signal);
    return (await this.#history(asker)).find(typed);
  }
  /** The sessions in `history` that a first prompt names, or may be about. */
  findByPrompt(history, prompt, optional) {
    return findByPrompt(this.#catalogue, history, prompt, optional);
  }
  /** The turns of `work`, and of the other sessions in `history`, that match a first prompt. */
  focusOf(history, work, prompt, signal) {
    return focusOf(this.#catalogue, history, work, prompt, signal);
  }
  /** Builds the `Work` of `latest` and the earlier chats that it continues. */
  async workOf(asker, latest) {
    return (await this.#history(asker)).workOf(latest);
  }
  /** The `Work` that a chat's pointer named. Undefined if the chat got no pointer, or that session is gone or hidden. */
  async workPointedTo(asker, { pointedTo }) {
    const history = pointedTo && await this.#history(asker);
    const [named, another] = await history?.find(pointedTo.shortId) ?? [];
    return named && !another ? history.workOf(named) : void 0;
  }
  /** The whole transcript of a stored session. Undefined if this process cannot read it, or if it is hidden. */
  async transcriptOf(header) {
    const { source } = this.#catalogue;
    const log = source.directories().logOf(header);
    return log && source.canRead(log) ? (await readAndAdmit(this.#catalogue, log, "whole"))?.transcript : void 0;
  }
  /** Prepares an open chat's transcript for a stash or a handoff. Adds its subagents' edits, and removes hidden text. */
  quotable(transcript, subagentBytes) {
    return quotable(this.#catalogue, transcript, subagentBytes);
  }
  runningOf(work, now) {
    return runningOf(this.#catalogue, work, now);
  }
  /** Where the session's log is or will be. Undefined if this host keeps no log files. */
  logFolderOf(header) {
    return this.#catalogue.source.directories().folderOf?.(header);
  }
  handoffGate() {
    return handoffGateOf(this.#catalogue);
  }
  hideableOf(transcript) {
    return hideableOf(this.#catalogue, transcript);
  }
  /** Finds a session to hide by the start of its id. */
  findHideable(typed) {
    return findHideable(this.#catalogue, typed);
  }
  /** Hides a session at once, and then erases its text from the store. Returns true if all of the text is gone. */
  async hide({ id, mark }) {
    const { store } = this.#catalogue;
    await markPrivate(id, mark);
    const handoffs = store.read(fileDocuments)?.filter(({ kind }) => kind === "handoff") ?? [];
    await forgetDocuments(
      store,
      handoffs.map(({ key }) => key)
    );
    return await this.#runner.erase() && (store.onDisk || !existsSync2(storePath()));
  }
  async unhide(id) {
    await unmarkPrivate(id);
    await this.tidy();
  }
  /** A value that changes whenever the set of hidden sessions may have changed, even if it has changed back since. */
  hiddenKey() {
    return [marksChangedAt(), ...privateIds().sort(), ...this.workspaces.exclude].join("\n");
  }
  /** True if we may show an old text again that quotes the sessions in `ids`. `ids` is undefined if they are unknown. */
  async mayRepeat(ids) {
    const gate = await this.#catalogue.gate();
    const hidesNothing = privateIds().length === 0 && !gate.hasExclude;
    return hidesNothing || this.#catalogue.store.snapshot((sql) => gate.mayRepeat(sql, ids)) === true;
  }
  chatRecord(kind, id) {
    return this.#catalogue.store.read((sql) => storedJson(sql, kind, id));
  }
  /** Stores nothing for a chat that is hidden. */
  async updateChatRecord(kind, { id, cwd }, change) {
    if (!cwd || !await this.workspaces.get(cwd)) return;
    const gate = await this.#catalogue.gate();
    await this.#catalogue.store.write((sql) => {
      if (gate.mayServe({ id, lineage: storedLineage(sql, id) }))
        saveJson(sql, kind, id, change(storedJson(sql, kind, id)));
    });
  }
  /** Deletes the stored text of sessions that are deleted or hidden. With `wholly`, it returns whether every byte is gone. */
  tidy(how) {
    return how ? this.#runner.erase() : this.#catalogue.tidy();
  }
  /** Indexes every workspace on this thread. */
  indexEverything() {
    return this.repeatIfStoreReplaced(
      () => new HistoryIndexer(this.#catalogue, LARGE_BATCH_BYTES).sweep(this.#onProgress)
    );
  }
  repeatIfStoreReplaced(work) {
    return this.#catalogue.store.repeatIfReplaced(work);
  }
  isStoreDamaged() {
    return this.#catalogue.store.read(isSound) === false;
  }
  countIndexed(cwds) {
    return this.#catalogue.store.read((sql) => countDocuments(sql, cwds, "session")) ?? 0;
  }
  close() {
    this.#catalogue.store.close();
  }
};

// src/messages/why.ts
var WHY = {
  turnedOff: phrase("it was turned off for this chat", "已为本会话关闭"),
  privateRun: phrase("DSH_CONTINUITY is off for this run", "本次运行设置了 DSH_CONTINUITY=off"),
  reminder: phrase("A reminder after compaction", "压缩后的提醒"),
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
    pastSideQuestions: phrase(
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
  related: (id) => phrase(`Also quoted: ${id}, where it matches the first prompt.`, `另外引用了 ${id} 中与第一条消息相符的对话。`),
  tiers: {
    summary: phrase(
      "Tier: summary. No handoff covers the end, and the work was compacted.",
      "来源：摘要。没有交接文件涵盖结尾，而这项工作被压缩过。"
    ),
    tail: phrase(
      "Tier: tail. No handoff or summary covers how it ended.",
      "来源：对话原文。交接文件和摘要都没有涵盖会话的结尾。"
    ),
    short: phrase(
      "Tier: tail. The prompt matches nothing in this work, so only its end is quoted.",
      "来源：对话原文。提问与这项工作没有相符之处，因此只引用它的结尾。"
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
  unreadableDecisions: (count) => phrase(
    `Journal: skipped ${plural(count, "line")} of decisions.jsonl, where each line must be one JSON object`,
    `日志：decisions.jsonl 的每一行都应是一个 JSON 对象，有 ${count} 行不符合，已跳过`
  ),
  handoffProblem: (problem) => phrase(`Handoff: ${problem.en}`, `交接文件：${problem.zh}`)
};

// src/notes/stash/stashes.ts
import { mkdir } from "node:fs/promises";
import { basename as basename3, dirname as dirname2, join as join2 } from "node:path";
var MAX_STASH_BYTES = 8 * MIB;
var LOCK = { file: `${STASHES}/.lock`, gitignore: "*\n" };
var LAST_ID = `${STASHES}/.last-id`;
var assertStashFits = (size) => assertSize(STASH.theStash, size, MAX_STASH_BYTES);
var timestamp = (time) => new Date(time).toISOString().replace(/\.\d+/, "");
async function reserveId(root, stashes) {
  const path = await resolveInside(root, LAST_ID);
  const noted = Number(/\d{1,9}/.exec(decodeFile(await readBytes(path, MIB) ?? Buffer.alloc(0), LAST_ID))?.[0] ?? 0);
  const named = (await namesIn(dirname2(path))).map((name) => Number(/^\.?(\d{1,9})-/.exec(name)?.[1] ?? 0));
  const id = [...named, ...stashes.map((stash) => stash.id ?? 0)].reduce((a, b) => Math.max(a, b), noted) + 1;
  await writeAtomically(path, `${id}
`);
  return id;
}
async function move(root, stash, to, nameAs = (name) => name) {
  const folder = await resolveInside(root, to);
  await mkdir(folder, { recursive: true });
  const taken = new Set((await namesIn(folder)).map((name2) => name2.toLowerCase()));
  let name = fileNameOf(stash);
  for (let copy = 2; taken.has(nameAs(name).toLowerCase()); copy++)
    name = fileNameOf(stash).replace(/\.md$/i, `-${copy}.md`);
  const entry = join2(await resolveInside(root, dirname2(stash.path)), basename3(stash.path));
  await moveFile(entry, join2(folder, nameAs(name)));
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
  return withLock(folder, LOCK, async () => {
    const id = await reserveId(root, [...earlier.stashes, ...removed.stashes]);
    const path = `${STASHES}/${id}-${slugOf(name)}.md`;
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
    await writeAtomically(await resolveInside(root, path), text);
    return { id, name, path, text };
  });
}
async function bytesOf(stash) {
  const data = await readBytes(stash.real, 2 * MAX_STASH_BYTES);
  if (data) return data;
  throw new Refusal(STASH.justRemoved(stash.path));
}
async function recordAccess(root, stash, now) {
  const data = await bytesOf(stash);
  const text = data.toString();
  const accessed = splitFrontMatter(text).fields.get("accessed");
  if (encodingOf(data) === "utf-8" && accessed && parseDate(accessed)) {
    const { head, body } = withField(text, "accessed", timestamp(now));
    return writeAtomically(stash.real, head + body);
  }
  await writeAtomically(
    await resolveInside(root, ACCESSED),
    JSON.stringify({ ...await accessTimes(root), [fileNameOf(stash)]: now })
  );
}
async function loadStash(folder, ref, clock) {
  const { root } = folder;
  const stash = resolveStash((await listStashes(root, clock.zone)).stashes, ref);
  const body = splitFrontMatter(withLf(decodeFile(await bytesOf(stash), stash.path))).body.replace(/^\n+/, "").trimEnd();
  const path = await withLock(folder, LOCK, async () => {
    await recordAccess(root, stash, clock.now);
    return stash.expired ? move(root, stash, STASHES) : stash.path;
  }).catch(() => stash.path);
  return { stash: { ...stash, path }, body };
}
async function removeStash(folder, ref, clock) {
  assertWritable(folder);
  const stash = resolveStash((await listStashes(folder.root, clock.zone)).stashes, ref);
  return {
    ...stash,
    path: await withLock(folder, LOCK, () => move(folder.root, stash, dirname2(stash.path), removedName))
  };
}
async function restoreStash(folder, ref, clock) {
  assertWritable(folder);
  const { stashes } = await listStashes(folder.root, clock.zone, "removed");
  if (stashes.length === 0) throw new Refusal(STASH.noneRemoved);
  const stash = resolveStash(stashes, ref);
  return { ...stash, path: await withLock(folder, LOCK, () => move(folder.root, stash, dirname2(stash.path))) };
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
async function sessionNamed(context, typed) {
  const digests = await context.sessions.find(context, typed);
  if (digests.length === 1) return digests[0];
  const shown2 = clip(oneLine(typed), 80);
  if (digests.length === 0) throw new Refusal(CHAT.unknownSession(shown2));
  const list2 = digests.map(
    ({ id, title, promptAt }) => `
  ${id} · ${clip(title, 80)} · ${formatTime(promptAt, context.clock.zone)}`
  );
  throw new Refusal(CHAT.ambiguousSession(shown2, list2.join("")));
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
  const namesake = stashes.findLast((stash) => stash.id !== id && foldedName(stash.name) === foldedName(name));
  return [
    STASH.saved(id, name, sizeText(bytes(text)), path)[language],
    namesake ? STASH.nameTaken(oneLine(stashRef(namesake)))[language] : "",
    changesNote(text, `${draft.name}
${source}`, language)
  ].join("");
}
async function saveUnderFreeName(context, draft) {
  const { stashes } = await currentStashes(context.folder, context.settings.stashTtlDays, context.clock);
  const holderOf = (name2) => stashes.findLast((stash) => foldedName(stash.name) === foldedName(cleanName(name2)));
  const holder = holderOf(draft.name);
  let name = draft.name;
  for (let copy = 2; holderOf(name); copy++) name = `${clip(cleanName(draft.name), NAME_BYTES - 10)} (${copy})`;
  const kept = holder && STASH.nameKept(oneLine(stashRef(holder)), holder.name)[context.language];
  return await save(context, { ...draft, name }) + (kept ?? "");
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

// src/git/reflog.ts
import { join as join3 } from "node:path";

// src/git/program.ts
import { dirname as dirname3 } from "node:path";
import { promisify } from "node:util";
var DEFAULT_MS = 400;
var SAFE_FLAGS = ["--no-pager", "--literal-pathspecs", "-c", "core.fsmonitor=false", "-c", "log.follow=false"];
var SAFE_ENV = { GIT_ALLOW_PROTOCOL: "", GIT_NO_LAZY_FETCH: "1", GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0" };
var DROPPED_VARIABLE = /^GIT_(?!CONFIG_)/i;
async function git(folder, args, signal) {
  if (!signal) return withTimeoutOrUndefined(DEFAULT_MS, void 0, (limited) => git(folder, args, limited));
  const inherited = Object.entries(process.env).filter(([name]) => !DROPPED_VARIABLE.test(name));
  const run = promisify(process.getBuiltinModule("node:child_process").execFile);
  try {
    const { stdout } = await run("git", ["-C", folder, ...SAFE_FLAGS, ...args], {
      env: { ...Object.fromEntries(inherited), ...SAFE_ENV },
      // Windows looks for `git` in the working directory first, so we must not run it from the repository.
      cwd: dirname3(process.execPath),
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
var FILE_LINE = /^[0-9a-f]{40,64} ([0-9a-f]{40,64}) [^>\n]*> (\d+) \S+\t?(.*)$/gm;
var LOG_LINE = /^(\w+) \S+@\{(\d+)\} (.*)$/gm;
var LEFT = /^checkout: moving from (?:[0-9a-f]{40}|[0-9a-f]{64}|(\S+)) to \S+$/;
var ARRIVED = /^(?:checkout: moving from \S+ to|rebase[^:]*: returning to) (?:refs\/heads\/)?(\S+)$/;
var RENAME = /^branch: renamed refs\/heads\/(\S+) to refs\/heads\/(\S+)$/i;
var movesIn = (text, line) => Array.from(text.matchAll(line), ([, commit, seconds, message]) => ({
  at: Number(seconds) * 1e3 + 999,
  commit,
  message
}));
async function headInReftable(checkout, signal) {
  const target = async (ref, prefix) => (await git(checkout.top, ["symbolic-ref", ref], signal))?.trim().replace(prefix, "");
  const [branch, defaultBranch, log = ""] = await Promise.all([
    target("HEAD", "refs/heads/"),
    target("refs/remotes/origin/HEAD", "refs/remotes/origin/"),
    gitLog(checkout.top, ["-g", "-1000", "--date=unix", "--format=%H %gD %gs", "HEAD", "--"], signal)
  ]);
  return { branch, defaultBranch, moves: movesIn(log, LOG_LINE).reverse() };
}
async function headInFiles({ gitDir, commonDir }) {
  const head = await readGitFile(join3(gitDir, "HEAD"));
  const originHead = await readGitFile(join3(commonDir, "refs/remotes/origin/HEAD"));
  return {
    branch: /^ref: refs\/heads\/(\S+)/.exec(head)?.[1],
    defaultBranch: /^ref: refs\/remotes\/origin\/(\S+)/.exec(originHead)?.[1],
    moves: movesIn(await readGitFile(join3(gitDir, "logs/HEAD")), FILE_LINE)
  };
}
function withBranches({ branch, moves }) {
  const renamed = /* @__PURE__ */ new Map();
  const nameNow = (name) => renamed.get(name) ?? name;
  const entries = [];
  let sinceArrival = [];
  for (const move2 of moves.toReversed()) {
    const entry = { ...move2, branch };
    entries.push(entry);
    sinceArrival.push(entry);
    const [, oldName, newName] = RENAME.exec(move2.message) ?? [];
    if (newName) renamed.set(oldName, nameNow(newName));
    const arrival = ARRIVED.exec(move2.message);
    if (arrival) {
      if (nameNow(arrival[1]) !== branch) for (const each of sinceArrival) each.branch = void 0;
      sinceArrival = [];
    }
    const left = LEFT.exec(move2.message);
    if (left) branch = nameNow(left[1]);
    if (move2.message.startsWith("commit (initial)")) [branch, sinceArrival] = [void 0, []];
  }
  return entries.reverse();
}
async function reflogAt(folder, signal) {
  const checkout = await checkoutAt(folder);
  if (!checkout) return void 0;
  const tablesAt = await gitFileTime(join3(checkout.gitDir, "reftable/tables.list"));
  const head = await (tablesAt ? headInReftable(checkout, signal) : headInFiles(checkout));
  const entries = withBranches(head);
  const last = entries.at(-1);
  const writtenAt = tablesAt || await gitFileTime(join3(checkout.gitDir, "logs/HEAD"));
  if (last && Math.abs(last.at - 499 - writtenAt) < 1e3) last.at = writtenAt;
  const { branch, defaultBranch } = head;
  const defaultBranches = defaultBranch ? [defaultBranch] : ["main", "master"];
  return { checkout, branch, defaultBranches, onDefaultBranch: defaultBranches.includes(branch), entries };
}
var entryAt = ({ entries }, time) => entries.findLast(({ at }) => at <= time);
function timesOnBranch({ entries, branch }) {
  const switches = entries.filter((entry, index) => index === 0 || entry.branch !== entries[index - 1].branch);
  return switches.flatMap(
    (entry, index) => entry.branch === branch ? { since: entry.at, until: switches[index + 1]?.at ?? Infinity } : []
  );
}

// src/notes/journal/facts.ts
var READ_CHARS = 256 * 1024;
function ruleOf({ decision, rationale }) {
  if (!decision) return "";
  const text = show(decision) + (rationale ? ` -- ${show(rationale)}` : "");
  return oneLine(publishable(text, Infinity));
}
async function journalRoots(workspaces, here, scope) {
  const top = scope === "workspace" ? void 0 : (await checkoutAt(here.real))?.top;
  if (top === void 0) return [here.cwd];
  const folders = /* @__PURE__ */ new Map([[here.real, here.cwd]]);
  for (const each of [await workspaces.resolve(top), ...await workspaces.inScope(here, "repository")])
    if (each && !folders.has(each.real) && await exists(each.cwd)) folders.set(each.real, each.cwd);
  return [...folders.values()];
}
function countDelegations(reader) {
  try {
    return [...entryStates(reader)].filter(({ entry }) => entry.status === "sent").length;
  } catch {
    return 0;
  }
}
async function journalFacts(roots) {
  const decided = await Promise.all(roots.map((root) => StreamReader.open(root, "decisions", READ_CHARS)));
  const sent = await StreamReader.open(roots[0], "handoffs", READ_CHARS);
  const rules = (await standingInAll(decided, Infinity)).map(({ entry }) => ruleOf(entry)).reverse();
  return {
    // Remove duplicate rules. For example, each git worktree has its own copy of the committed decisions.
    rules: [...new Set(rules)].filter(Boolean),
    delegations: countDelegations(sent),
    skipped: decided.reduce((sum2, reader) => sum2 + reader.skipped, 0),
    partial: [...decided, sent].some((reader) => reader.isCutShort)
  };
}

// src/text/closing.ts
var AFTER_LIST_BYTES = 600;
var MAX_ITEMS = 10;
var [LAST_PARAGRAPHS, OFFER_BYTES] = [3, 160];
var NUMERALS = ["123456789", "一二三四五六七八九", "abcdefghi"];
var ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
var NUMBERED3 = new RegExp("^(?<before>[^\\p{L}\\p{N}\\s]{0,6} ?[^\\p{L}\\p{N}\\s]{0,4} ?(?<word>[A-Z][a-z]{1,7} |\\p{sc=Han}{1,2}? ?)?)(?<number>\\d{1,2}|[一二三四五六七八九A-I]|[a-i](?=[.)）] ))[步种个]?(?: ?[.、)）:：（(—–*](?!\\d)| - |$|(?<=^[#*].*\\p{sc=Han} ?.) )", "u");
var SYMBOL_NUMBER = /([①-⑨]|\d(?=\ufe0f?\u20e3))[\ufe0f\u20e3]*/u;
var BULLET = /^(?:[-*+•]|\|)(?= )/;
var PICK = new RegExp(
  String.raw`(?<![\w.'-])(?:[1-9](?=st|nd|rd|th)|(?:[1-9b-h]|a(?! [a-z]))(?![\w个条次]|\.\w))|(?<=第)[一二三四五六七八九1-9]|[一二三四五六七八九](?![^\P{sc=Han}吧和来就])|\b(?:${ORDINALS.join("|")})\b`,
  "gu"
);
var numberOf3 = (written) => Number(written) || Math.max(ORDINALS.indexOf(written), ...NUMERALS.map((each) => each.indexOf(written.toLowerCase()))) + 1;
function paragraphOf(markdown) {
  const [line = ""] = markdown.split("\n", 1);
  const level = /^#+/.exec(line)?.[0].length ?? (/^\*\*.*\*\*[:：]?\s*$/.test(line) ? 7 : Infinity);
  const {
    before = "",
    word = "",
    number
  } = NUMBERED3.exec(line.replace(SYMBOL_NUMBER, (_, symbol) => `${symbol.normalize("NFKC")}. `))?.groups ?? {};
  const bullet = BULLET.exec(line)?.[0];
  const style = `${/^#*/.exec(before)[0]}${word}`;
  if (number) return { markdown, level, item: { style, number: numberOf3(number), label: word && word + number } };
  return { markdown, level, item: bullet ? { style: bullet, number: 0, label: "" } : void 0 };
}
function paragraphsOf(answer) {
  const texts = [""];
  for (const { type, raw } of blocksOf(answer)) {
    for (const [index, line] of raw.split(/(?<=\n)/).entries()) {
      const isAttached = type === "code" || /^\s/.test(line) || type === "table" && index < 2;
      const isNew = /\n\s*\n$|^#/.test(texts.at(-1)) || paragraphOf(line).item || line.startsWith("#");
      if (isNew && !isAttached) texts.push("");
      texts[texts.length - 1] += line;
    }
  }
  return texts.map(paragraphOf);
}
function listsIn(paragraphs) {
  const lists = [];
  for (const [place, { item }] of paragraphs.entries()) {
    const list2 = lists.findLast(([first]) => paragraphs[first].item.style === item?.style);
    const last = list2?.at(-1) ?? NaN;
    const step = item?.number ? item.number - (paragraphs[last]?.item.number ?? NaN) : 0;
    const isNext = step === 1 || step === 0 && place === last + 1;
    if (isNext) list2.push(place);
    else if (item) lists.push([place]);
  }
  const endOf = (last) => {
    const { level, item } = paragraphs[last];
    const isTitle = level < Infinity || item.label !== "";
    const endsIt = (next, place) => next.level < Infinity && next.level <= level || !next.item && (!isTitle || place === paragraphs.length - 1);
    const end = paragraphs.findIndex((next, place) => place > last && endsIt(next, place));
    return end < 0 ? paragraphs.length : end;
  };
  return lists.filter((list2) => list2.length > 1).map((list2) => [...list2, endOf(list2.at(-1))]);
}
function partsAnsweredBy(prompt, answer) {
  const paragraphs = paragraphsOf(answer);
  const markdownOf = (from, to) => paragraphs.slice(from, to).map(({ markdown }) => markdown).join("");
  const typed = prompt.normalize("NFKC").toLowerCase();
  const numbers = (typed.match(PICK) ?? []).map(numberOf3);
  const isNamed = (place) => {
    const label = paragraphs[place]?.item?.label.toLowerCase().replace(" ", "");
    return Boolean(label) && typed.replaceAll(" ", "").includes(label);
  };
  const isSections = ([first]) => paragraphs[first].level <= 6 && !paragraphs[first].item.label;
  const mayBeChoice = (list2) => {
    const isTable = paragraphs[list2[0]].item.style === "|";
    if (isTable && numbers.length === 0 && !/[?？]/.test(markdownOf(list2.at(-1)))) return false;
    return list2.length <= MAX_ITEMS + 1 && !isSections(list2);
  };
  const closingFrom = paragraphs.flatMap(({ item, level }, place) => item && level > 6 ? [] : place).at(-LAST_PARAGRAPHS) ?? 0;
  const all = listsIn(paragraphs).sort((a, b) => b.at(-1) - a.at(-1));
  const closingList = all.find((list2) => mayBeChoice(list2) && bytes(markdownOf(list2.at(-1))) <= AFTER_LIST_BYTES);
  const numbered = all.filter(([first]) => numbers.length > 0 && paragraphs[first].item.number > 0);
  const lists = [
    all.find((list2) => list2.slice(0, -1).some(isNamed)) ?? numbered.find((list2) => !closingList || !isSections(list2)),
    closingList,
    // Also keep the options right after a question. They are not the closing list if a note with another list follows.
    all.find(
      (list2) => mayBeChoice(list2) && list2[0] > closingFrom && /[?？]\s*$/.test(markdownOf(list2[0] - 1, list2[0]))
    )
  ].filter((list2) => list2 !== void 0);
  const isClosing = ({ markdown, item, level }, place) => !item && place >= closingFrom && (place === paragraphs.length - 1 || /[?？]/.test(markdown) || level === Infinity && bytes(markdown) <= OFFER_BYTES);
  const roleOf = (paragraph, place) => {
    const list2 = lists.find((each) => place >= each[0] && place < each.at(-1));
    if (!list2)
      return lists.some(([first]) => first === place + 1) ? "leadIn" : isClosing(paragraph, place) ? "closing" : "body";
    if (!list2.includes(place)) return void 0;
    const number = (paragraphs[list2[0]].item.number || 1) + list2.indexOf(place);
    return isNamed(place) ? "named" : numbers.includes(number) ? "picked" : "item";
  };
  const parts = [];
  for (const [place, paragraph] of paragraphs.entries()) {
    const role = roleOf(paragraph, place);
    if (!role || role === "body" && parts.at(-1)?.role === "body") parts.at(-1).markdown += paragraph.markdown;
    else parts.push({ markdown: paragraph.markdown, role });
  }
  return parts;
}

// src/work/reply.ts
var SHORT_PROMPT_BYTES = 100;
var REPLY_WORDS = 3;
var hasSubject = (prompt) => countWords(subjectOf(prompt)) > REPLY_WORDS;
function replyTo(turns, prompt) {
  if (bytes(prompt) > SHORT_PROMPT_BYTES) return void 0;
  const parts = partsAnsweredBy(prompt, turns.at(-1)?.answers.at(-1)?.text ?? "");
  const has = (wanted) => parts.some(({ role }) => role === wanted);
  const isBare = prompt !== "" && !hasSubject(prompt) && ticketsIn(prompt).every((ticket) => ticket.startsWith(":"));
  const asks = parts.some(({ role, markdown }) => (role === "closing" || role === "leadIn") && /[?？]/.test(markdown));
  const picks = has("named") || isBare && has("picked");
  return { parts, answers: picks ? "list" : isBare && asks ? "question" : void 0 };
}

// src/pointer/choose.ts
var RECENT_SESSIONS = 10;
async function pastSideQuestions(history, wholeWork, wanted, accepts, signal) {
  let [sideQuestion, repeatingTask] = [];
  for await (const digest of history.latestFirst((entry) => history.offers(entry.log.id) && wanted(entry), signal)) {
    if (sideQuestion && digest.activeAt < sideQuestion.promptAt - DAY) break;
    if (!accepts(digest)) continue;
    const work2 = history.isRepeatingTask(digest) || didNoWork(digest) ? void 0 : await wholeWork(digest);
    if (!work2) repeatingTask ??= workOf([digest]);
    else if (isSideQuestion(work2)) sideQuestion ??= work2;
    else return { work: work2, isReal: true };
  }
  const work = sideQuestion ?? repeatingTask;
  return work && { work, isReal: false };
}
function latestOnBranch(history, wholeWork, reflog, signal) {
  const times = timesOnBranch(reflog);
  const mayBeOn = ({ log, row }) => times.some(({ since: since2, until }) => (log.modifiedAt ?? Infinity) >= since2 && (row?.promptAt ?? 0) < until);
  const isOn = ({ movedTo, activeAt }) => !movedTo && entryAt(reflog, activeAt)?.branch === reflog.branch;
  return pastSideQuestions(history, wholeWork, mayBeOn, isOn, signal);
}
async function digestsOf(history, entries, optional) {
  const digests = [];
  await optional("recent sessions", async (signal) => {
    for (const entry of entries) digests.push(entry && await history.digestOf(entry, signal));
  });
  return digests.filter((digest) => digest !== void 0);
}
async function choose(request, optional, histories, { reflog, signature }) {
  const { sessions, settings, use, prompt } = request;
  const { nearest, nameable, latest, scope } = histories;
  const wholeWork = (digest) => nameable.workOf(digest, optional);
  const picksItem = latest && replyTo(turnsOf(latest.entries), prompt)?.answers === "list";
  const usesPrompt = settings.related && use === void 0 && !picksItem;
  const found = usesPrompt ? await sessions.faults.guard("related session", () => sessions.findByPrompt(nameable, prompt, optional)) : void 0;
  const recent = await digestsOf(nearest, nearest.latestAtHand(RECENT_SESSIONS), optional);
  const near = await digestsOf(nameable, found?.near.slice(0, 3).map((id) => nameable.withId(id)) ?? [], optional);
  const choice = (work, rule) => ({ ...histories, work, rule, recent, near });
  const wanted = use ?? found?.named?.id;
  const named = wanted === void 0 ? void 0 : (await nameable.find(wanted))[0];
  if (named) return choice(await wholeWork(named), use ? "picked" : found.named.by);
  if (use !== void 0) return void 0;
  const last = await pastSideQuestions(
    nearest,
    wholeWork,
    () => true,
    () => true
  );
  const isHandoffLatest = signature?.writer && !(last?.isReal && last.work.promptAt > signature.at);
  const entry = isHandoffLatest ? nearest.entries.find(({ log }) => shortId(log.id) === signature.writer) : void 0;
  const writer = entry && await nearest.digestOf(entry);
  if (writer && !last?.work.sessions.some(({ id }) => id === writer.id))
    return choice(await wholeWork(writer), "handoff");
  const isOnBranch = !writer && reflog?.branch !== void 0 && !reflog.onDefaultBranch && scope === "workspace";
  const onBranch = isOnBranch ? await optional("branch", (until) => latestOnBranch(nearest, wholeWork, reflog, until)) : void 0;
  if (onBranch?.isReal) return choice(onBranch.work, "branch");
  return last && choice(last.work, last.work.id === latest?.id ? scope : "pastSideQuestions");
}

// src/pointer/changes.ts
import { posix } from "node:path";

// src/git/branches.ts
async function endOfBranch(reflog, time, signal) {
  const { checkout, entries, defaultBranches } = reflog;
  const name = entryAt(reflog, time)?.branch;
  if (!name || defaultBranches.includes(name)) return void 0;
  const refs = async (...args) => git(checkout.top, ["for-each-ref", "--format=%(refname) %(objectname)", ...args], signal);
  const listed2 = await refs(`refs/heads/${name}`);
  if (listed2 === void 0) return void 0;
  const tip = listed2.startsWith(`refs/heads/${name} `) ? listed2.trim().split(" ")[1] : void 0;
  const lastCommit = entries.findLast(({ branch, message }) => branch === name && message.startsWith("commit"));
  const defaults = defaultBranches.flatMap((each) => [`refs/heads/${each}`, `refs/remotes/origin/${each}`]);
  if (lastCommit && await refs(`--contains=${tip ?? lastCommit.commit}`, ...defaults))
    return { name, state: "merged" };
  return tip || name === reflog.branch ? void 0 : { name, state: "deleted" };
}

// src/git/changed-files.ts
import { stat as stat2 } from "node:fs/promises";
import { relative, resolve } from "node:path";
var CHECKOUT_MS = 2e3;
var modifiedAt = (path) => stat2(path).then(
  ({ mtimeMs }) => Math.floor(mtimeMs),
  (error) => codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR" ? null : 0
);
async function fileChangesSince(reflog, folder, paths, time, signal) {
  const times = /* @__PURE__ */ new Map();
  await Promise.all(paths.map(async (path) => times.set(path, await modifiedAt(resolve(folder, path)))));
  const moves = reflog.entries.filter(({ at, message }) => at > time && !message.startsWith("commit"));
  const newer = paths.filter((path) => times.get(path) > time);
  const byGit = newer.filter(
    (path) => moves.some(({ at }) => times.get(path) <= at && at - times.get(path) < CHECKOUT_MS)
  );
  const then = entryAt(reflog, time)?.commit;
  const diff = then && byGit[0] && await git(reflog.checkout.top, ["diff-tree", "-r", "-z", "--name-only", then, "HEAD", "--"], signal);
  const [top, start] = await Promise.all([realPath(reflog.checkout.top), realPath(folder)]);
  const different = new Set(diff?.split("\0"));
  const differs = (path) => different.has(relative(top, resolve(start, path)).replaceAll("\\", "/"));
  return {
    changed: newer.filter((path) => !byGit.includes(path) || differs(path)),
    gone: paths.filter((path) => times.get(path) === null)
  };
}

// src/git/commits.ts
import { createHash } from "node:crypto";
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
    (each) => ["sha1", "sha256"].map((hash) => createHash(hash).update(`blob ${each.length}\0`).update(each).digest("hex"))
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
var BRANCH_ENDS = {
  merged: phrase(", since merged", "（已合并）"),
  deleted: phrase(", since deleted", "（已删除）")
};
var GIT_TEXT = {
  branches: (was, is, end) => phrase(
    ` It was on branch ${was}${end ? BRANCH_ENDS[end].en : ""}; you are on ${is}.`,
    `当时在 ${was} 分支${end ? BRANCH_ENDS[end].zh : ""}，现在是 ${is}。`
  ),
  changedFiles: (names, more) => phrase(
    ` Of its files, ${names.join(", ")}${more ? ` and ${more} more` : ""} changed since.`,
    `它改过的 ${names.join("、")} ${more ? `等 ${names.length + more} 个文件` : ""}此后又有改动。`
  ),
  commits: (count) => phrase(` ${plural(count, "commit")} since.`, `此后有 ${count} 次提交。`),
  dropped: (count) => phrase(` HEAD no longer has ${plural(count, "earlier commit")}.`, `当时的 ${count} 次提交已不在 HEAD 中。`),
  subjects: (subjects) => phrase(`Latest commits since: ${subjects.join("; ")}`, `此后的最新提交：${subjects.join("；")}`)
};

// src/pointer/changes.ts
var BRANCH_BYTES = 60;
var COMMITS_LINE_BYTES = 200;
var MAX_SUBJECTS = 3;
var MAX_FILES = 200;
var NAMED_FILES = 2;
var FILE_NAME_BYTES = 40;
async function gitChanges(reflog, session, optional) {
  const { cwd, activeAt, entries } = session;
  const [was, is] = [entryAt(reflog, activeAt)?.branch, reflog.branch];
  const paths = [.../* @__PURE__ */ new Set([...pathsOf([session], "file"), ...pathsOf([session], "deliverable")])].slice(0, MAX_FILES);
  const lastWorked = turnsOf(entries).findLast(({ calls, edit }) => calls[0] ?? edit)?.end?.at ?? activeAt;
  const endedAt = Math.max(lastWorked, ...entries.filter(hasRole("file", "command", "deliverable")).map(({ at }) => at));
  const files = await optional("git", (signal) => fileChangesSince(reflog, cwd, paths, endedAt, signal));
  if (!was || !is || was === is)
    return { ...files, ...await optional("git", (signal) => commitsSince(reflog, activeAt, signal)) };
  const end = (await optional("git", (signal) => endOfBranch(reflog, activeAt, signal)))?.state;
  return { ...files, ...!end && { gone: [] }, branches: { was, is, end } };
}
function withoutGoneFiles(work, { gone = [] } = {}) {
  const isThere = (path) => !gone.includes(path);
  return { ...work, files: work.files.filter(isThere), deliverables: work.deliverables.filter(isThere) };
}
function changesText({ branches, commits, dropped, changed = [] } = {}, language) {
  const branch = (name) => quoteName(clip(name, BRANCH_BYTES));
  const names = changed.slice(0, NAMED_FILES).map((path) => quoteName(clip(posix.basename(path), FILE_NAME_BYTES)));
  return [
    branches && GIT_TEXT.branches(branch(branches.was), branch(branches.is), branches.end),
    commits && GIT_TEXT.commits(commits),
    dropped && GIT_TEXT.dropped(dropped),
    names[0] && GIT_TEXT.changedFiles(names, changed.length - names.length)
  ].map((sentence) => sentence ? sentence[language] : "").join("");
}
function commitsLine({ subjects = [] } = {}, language) {
  const latest = subjects.slice(0, MAX_SUBJECTS).map((subject) => publishableLine(subject)).filter(Boolean);
  if (latest.length === 0) return "";
  const line = (texts) => `> ${GIT_TEXT.subjects(texts)[language]}`;
  const claims = latest.map((subject) => ({ need: bytes(subject), weight: 1 }));
  const sizes = divideBudget(claims, COMMITS_LINE_BYTES - bytes(line(latest.map(() => ""))));
  return line(latest.map((subject, index) => clipWords(subject, sizes[index])));
}

// src/pointer/handoff.ts
import { isAbsolute, join as join5, resolve as resolve2 } from "node:path";
var GRACE_MS = 5 * MINUTE;
var COMMIT_DELAY_MS = DAY;
var NAMED_AS_HANDOFF = /(?:hand[-_ ]?o(?:ff|ver)|交接).*\.(?:md|markdown|txt)$/i;
var BEST_FIRST = ["fresh", "stale", "unsure"];
function wentOnAfter({ activeAt, turns, entries, ending, failure }, time, now) {
  const isLater = ({ at }) => Math.min(at, now) > time;
  return Math.min(activeAt, now) > time + (ending === "completed" ? GRACE_MS : SAME_MOMENT_MS) || turns.some((turn) => isLater(turn.prompt) && (isRequest(turn) || turn.calls.length > 0)) || entries.filter(isEdit).some(isLater) || failure !== void 0 && isLater(failure);
}
function ownHandoffPath({ sessions, turns }) {
  const lastEditingAt = turns.findLast(({ edit }) => edit)?.prompt.at ?? Infinity;
  return sessions.flatMap(
    ({ entries, cwd }) => entries.filter(hasRole("file")).filter(({ text, at }) => at >= lastEditingAt && NAMED_AS_HANDOFF.test(text)).map(({ text }) => resolve2(cwd, text)).reverse()
  )[0];
}
async function datedFiles({ request, optional, gate, problems }, folder, lists, history, newAt) {
  const { handoffMaxAgeDays } = request.settings;
  const oldest = Math.min(newAt, request.clock.now) - Math.max(GRACE_MS, handoffMaxAgeDays * DAY);
  const files = lists.flat();
  const since2 = Math.min(...files.map(({ stats }) => stats.mtimeMs).filter((time) => time >= oldest));
  await optional("who wrote the handoff", (signal) => history.readChangedSince(since2 - SAME_MOMENT_MS, signal));
  const isExplained = (file) => [...history.writesOf(file.real), ...signedBy(file, history)].some(
    (write) => isTimeOfWrite(write, file.stats.mtimeMs)
  );
  const unexplained = files.filter((file) => !isAbsolute(file.path) && !isExplained(file));
  const root = folder.cwd;
  const sizes = new Map(unexplained.map(({ path, stats }) => [path, Math.min(stats.size, 4 * MIB)]));
  const read2 = (path) => readStart(join5(root, path), sizes.get(path) ?? 0);
  const commits = sizes.size > 0 ? await optional("git", (signal) => commitDates(root, [...sizes.keys()], read2, signal)) : /* @__PURE__ */ new Map();
  const dated = (file) => {
    if (gate.wasWrittenByHidden(file)) return problems.push(HANDOFF_TEXT.byPrivateChat(file.path)), [];
    const committed = commits?.get(file.path) ?? Infinity;
    const time = file.stats.mtimeMs > committed + SAME_MOMENT_MS ? committed : file.stats.mtimeMs;
    if (time < oldest) return problems.push(HANDOFF_TEXT.tooOld(file.path, handoffMaxAgeDays)), [];
    const isDated = commits !== void 0 || !sizes.has(file.path);
    return { ...file, time, isDated, writes: writesOfVersion(file, time, folder, history) };
  };
  return lists.flatMap((list2) => list2.flatMap(dated).sort((a, b) => b.time - a.time));
}
function signedBy({ signature, ids }, history) {
  const writer = (signature ? [signature.writer] : ids).find((id) => id && history.knowsShortId(id));
  const at = signature?.at ?? 0;
  return writer ? [{ writer, since: at, at, isForUser: true }] : [];
}
function writesOfVersion(file, time, folder, history) {
  const [logged, signed] = [history.writesOf(file.real), signedBy(file, history)];
  const isDatedByCommit = time < file.stats.mtimeMs;
  const earlier = isDatedByCommit ? [] : logged.filter(({ at }) => at >= (file.signature?.at ?? 0));
  const writes = [
    [...logged, ...signed].filter((write) => isTimeOfWrite(write, time, isDatedByCommit ? COMMIT_DELAY_MS : void 0)),
    history.writesOf(folder.real).filter((write) => isTimeOfWrite(write, time)),
    [...earlier, ...signed]
  ].find((found) => found.length > 0);
  return writes?.filter(({ at }) => writes.every((other) => other.at <= at)) ?? [];
}
function judge(file, work, isLatest, now) {
  const { path, time, isDated, writes, signature } = file;
  const writeBy = ({ id }) => writes.find(({ writer }) => writer === shortId(id));
  const owner = work.sessions.find(writeBy);
  if (writes.length > 0 ? !owner : !isLatest) return void 0;
  const write = owner && writeBy(owner);
  if (write ? !write.isForUser : signature?.writer) return { path, time, standing: "unsure" };
  if (write && isTimeOfWrite(write, time)) {
    const knownUntil = owner.id === work.id ? write.at : Math.min(write.at, owner.activeAt);
    return { path, time: write.at, standing: wentOnAfter(work, knownUntil, now) ? "stale" : "fresh" };
  }
  const isAtEnd = isLatest && !file.isUnlisted && isDated && time <= now + GRACE_MS && !wentOnAfter(work, time, now);
  return { path, time, standing: isAtEnd ? "fresh" : "unsure" };
}
async function handoffOf(search2, work, folders, listed2) {
  const { request, filesHere, gate, problems } = search2;
  const { here, settings, clock } = request;
  const ownPath = ownHandoffPath(work);
  for (const folder of folders) {
    const { cwd, real } = folder;
    const files = real === here.real ? filesHere : await findHandoffs(cwd, settings.handoffPaths, gate);
    const lists = [ownPath ? await handoffAt(cwd, ownPath, gate) : [], ...files?.byEntry ?? []];
    problems.push(...files?.problems ?? []);
    if (lists.flat().length === 0) continue;
    const history = await listed2.ofFolders([folder, folders.at(-1)]);
    const isLatest = await history.isLatest(work);
    const handoffs = (await datedFiles(search2, folder, lists, history, work.activeAt)).flatMap(
      (file) => judge(file, work, isLatest, clock.now) ?? (problems.push(HANDOFF_TEXT.ofOtherWork(file.path)), [])
    );
    const [best] = BEST_FIRST.flatMap((wanted) => handoffs.filter(({ standing }) => standing === wanted));
    if (best) return real === here.real ? best : { ...best, path: resolve2(cwd, best.path) };
  }
  return void 0;
}
async function handoffWithoutChat(search2, listed2) {
  const { request, filesHere, problems } = search2;
  problems.push(...filesHere?.problems ?? []);
  if (!filesHere?.byEntry.flat()[0]) return void 0;
  const history = await listed2.ofFolders([request.here]);
  const file = (await datedFiles(search2, request.here, filesHere.byEntry, history, request.clock.now)).find(
    ({ path, real, time, writes }) => {
      const wroteHere = ({ writer }) => history.idsNamedBy(writer).length > 0 || history.writesOf(real).some((write) => write.writer === writer);
      const isOwned = writes.some(wroteHere) || history.hidden.some(({ log }) => (log.modifiedAt ?? Infinity) >= time - SAME_MOMENT_MS);
      if (isOwned) problems.push(HANDOFF_TEXT.ofOtherWork(path));
      return !isOwned;
    }
  );
  return file && { path: file.path, time: file.isDated ? file.time : file.signature?.at || void 0 };
}

// src/pointer/others.ts
var RECENT_MS = 14 * DAY;
function othersOf({ work, nameable: history, latest, recent, near }, matching2) {
  const works = (digests) => digests.map((digest) => history.workAtHand(digest));
  const isListed = ({ id }) => history.offers(id) && !history.withId(id).unconfirmed;
  const lately = works(recent.filter((each) => isListed(each) && each.activeAt > (latest?.promptAt ?? 0) - RECENT_MS));
  const later = works(latest && latest.promptAt >= work.promptAt ? [latest] : []);
  const ranked = [
    ...later,
    ...works([...near, ...matching2].filter(isListed)),
    ...lately.filter((each) => !isSideQuestion(each) && !history.isRepeatingTask(each)),
    ...lately
  ];
  const named = [work];
  for (const each of ranked) {
    const isSame = (other) => each.sessions.some(({ id }) => id === other.id) || other.sessions.some(({ id }) => id === each.id) || each.repeatKey !== void 0 && other.repeatKey === each.repeatKey;
    if (!named.some(isSame)) named.push(each);
  }
  return { works: named.slice(1), passedOver: later.includes(named[1]) };
}

// src/pointer/gather.ts
async function foldersOf(workspaces, { cwd, movedTo }) {
  const moved = movedTo && await exists(movedTo) ? await workspaces.resolve(movedTo) : void 0;
  return [moved, await workspaces.get(cwd)].filter((folder) => folder !== void 0);
}
async function gather(search2, choice, reflog) {
  const { request, optional } = search2;
  const { sessions, here, settings, prompt } = request;
  const { work, rule } = choice;
  const folders = await foldersOf(sessions.workspaces, work);
  const elsewhere = folders[0] && folders[0].real !== here.real ? folders[0].cwd : void 0;
  const [focus, handoff, git2] = await Promise.all([
    settings.related ? optional("related sessions", (signal) => sessions.focusOf(choice.nameable, work, prompt, signal)) : void 0,
    sessions.faults.guard("handoff", () => handoffOf(search2, work, folders, choice.nameable)),
    reflog && !elsewhere ? gitChanges(reflog, work, optional) : void 0
  ]);
  const isNamed = ["picked", "id", "ticket", "subject"].includes(rule);
  return {
    work: withoutGoneFiles(work, git2),
    prompt,
    focus,
    elsewhere,
    otherFolders: choice.nameable.workspaces.filter(({ real }) => real !== here.real).map(({ cwd }) => cwd),
    git: git2,
    handoff,
    asked: rule === "picked" || rule === "id" ? rule : void 0,
    isOtherSubject: settings.related && !isNamed && isOtherSubject(prompt, work.sessions),
    running: sessions.runningOf(work, request.clock.now),
    others: othersOf(choice, focus?.matches.map(({ chat }) => chat) ?? [])
  };
}

// src/pointer/journal-lines.ts
var PROMPT_CHARS = 4e3;
var BASE_SCORE = 0.1;
var lineOf = (rule) => `> ${rule}`;
function scoresOf(rules, prompt) {
  const wanted = new Set(queryTerms(prompt.slice(0, PROMPT_CHARS)));
  const shared = rules.map(
    (rule) => [...new Set(wanted.size > 0 ? termsOf(rule) : [])].filter((term) => wanted.has(term))
  );
  const uses = Map.groupBy(shared.flat(), (term) => term);
  return shared.map((terms) => terms.reduce((sum2, term) => sum2 + 1 / uses.get(term).length, 0));
}
function rulesThatFit(rules, settings, prompt = "") {
  let room = decisionBytesOf(settings) + 1;
  const sizes = rules.map((rule) => bytes(lineOf(rule)) + 1);
  if (sizes.reduce((sum2, size) => sum2 + size, 0) <= room) return [...rules];
  const chosen = /* @__PURE__ */ new Set();
  const worth = scoresOf(rules, prompt).map((score, index) => (BASE_SCORE + score) / sizes[index]);
  for (const index of [...rules.keys()].sort((a, b) => worth[b] - worth[a])) {
    if (sizes[index] > room) continue;
    room -= sizes[index];
    chosen.add(index);
  }
  return rules.filter((_, index) => chosen.has(index));
}
function journalLines({ rules, delegations, partial, skipped }, { settings, prompt, language }) {
  const words = POINTER_TEXT[language];
  const count = (n) => `${n}${partial ? "+" : ""}`;
  const lines = rulesThatFit(rules, settings, prompt).map(lineOf);
  const more = rules.length - lines.length;
  const counts = [
    more > 0 || partial && rules.length > 0 ? words.decisions(count(more), lines.length > 0) : "",
    delegations > 0 ? words.delegations(count(delegations)) : ""
  ].filter(Boolean);
  const text = [...lines[0] ? [words.standing, ...lines] : [], ...counts[0] ? [words.journal(counts)] : []];
  const why = skipped > 0 ? [WHY.unreadableDecisions(skipped)] : [];
  return { text: text.join("\n"), standing: rules.length, quoted: lines.length, why };
}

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

// src/work/turn-lines.ts
var CLOSING_BYTES = 400;
var ITEM_BYTES2 = { list: 500, least: 48, most: 250 };
function repliedToPieces(parts, weight) {
  const items = parts.filter(({ role }) => role === "item");
  const starts = items.map(({ markdown }) => sentencesOf(markdown, QUOTABLE_ENDS)[0]?.text ?? "");
  const shares = divideBudget(
    starts.map((start) => ({ need: Math.min(ITEM_BYTES2.most, bytes(start)), weight: 1 })),
    ITEM_BYTES2.list
  );
  const itemBytes = Math.max(ITEM_BYTES2.least, ...shares);
  const sentences = [];
  let leadIn = "";
  for (const { markdown, role } of parts) {
    const own = sentencesOf(markdown, QUOTABLE_ENDS, role === "leadIn").map(({ text, under }) => ({
      text,
      under: under && { ...under, start: sentences.length + under.start }
    }));
    if (own.length === 0) continue;
    if (role === "item") own[0] = { text: leadIn + clipWords(own[0].text, itemBytes), worth: WORTH.itemStart };
    if (role === "picked" || role === "named")
      own.splice(0, Infinity, { text: leadIn + plainText(markdown), worth: WORTH.pickedItem, mayBeCut: true });
    leadIn = role === "leadIn" && /[:：] ?$/.test(own.at(-1).text) ? own.pop().text : "";
    let left = role === "closing" || role === "leadIn" ? CLOSING_BYTES : 0;
    for (let place = own.length - 1; left > 0 && own[place]; left -= bytes(own[place--].text))
      own[place] = { ...own[place], text: clipWords(own[place].text, CLOSING_BYTES), worth: WORTH.closing };
    sentences.push(...own);
  }
  const ordinary = scored(sentences, answerWorth(weight));
  return sentences.map((sentence, place) => "worth" in sentence ? sentence : ordinary[place]);
}
function linesOfTurn(turn, weight, words, repliedTo) {
  const { prompt, replies, answers, afterword, end } = turn;
  const { back, relevance } = weight;
  const ending = back > 0 && end ? words.endings[end.ending] : "";
  const asked = isRequest(turn) || answers.length === 0 && back === 0 || ending || back === Infinity ? { label: words.user(ending), pieces: promptPieces(prompt.text, weight), leavesGap: true } : void 0;
  const piecesOfAnswer = (text, later) => repliedTo && later === 0 && bytes(text) > SHORT_MESSAGE_BYTES ? repliedToPieces(repliedTo, weight) : answerPieces(text, { ...weight, back: back + Math.max(0, later) }, /[?？吗嗎]/.test(prompt.text));
  const lines = [
    ...asked ? [asked] : [],
    ...replies.map(({ role, text }) => ({
      label: role === "reply" ? words.reply : words.feedback,
      pieces: piecesOf(text, (i) => (1.5 / (1 + 0.15 * back) + relevance) / (1 + 0.3 * i), SENTENCE_BYTES),
      needs: asked
    })),
    ...answers.concat(afterword ?? []).map(({ text }, index) => ({
      label: words.assistant,
      pieces: piecesOfAnswer(text, answers.length - 1 - index),
      needs: asked,
      leavesGap: true
    }))
  ];
  return lines.filter(({ pieces }) => pieces.length > 0);
}

// src/work/quotation.ts
var SECTION_WORTH = {
  work: 1.5,
  next: 1.5,
  pending: 1.2,
  request: 1,
  context: 1,
  whole: 1
};
var WHOLE_SHARE = { first: 0.75, section: 0.5, last: 0.6 };
var MAX_RELATED_CHATS = 2;
var MIN_RELEVANCE = 0.5;
var GAP2 = { label: "", pieces: [], leavesGap: true };
function shareOfPrompt(terms = []) {
  const [rarest2 = 0, next = 0] = terms.map(({ weight }) => weight).sort((a, b) => b - a);
  return (sentence) => {
    const own = new Set(terms.length > 0 ? termsOf(sentence) : []);
    const found = terms.reduce((sum2, { text, weight }) => sum2 + (own.has(text) ? weight : 0), 0);
    return found && Math.min(1, found / (rarest2 + next));
  };
}
var matchOf2 = ({ matches: matches2 }, turn) => matches2.find((match) => isSameTurn(match.turn, turn));
function earlierLines(quoting, hasSummary) {
  const { work, form, words, summaryBytes, shareOf } = quoting;
  const turns = work.turns.slice(work.firstRequest ? work.turns.indexOf(work.firstRequest) : 0);
  let back = turns.slice(0, -1).filter(isRequest).length + 1;
  return turns.slice(0, -1).flatMap((turn, index) => {
    if (isRequest(turn)) back--;
    const match = matchOf2(quoting, turn);
    const isByPosition = form === "short" ? back === 1 && !isRequest(turns.at(-1)) : form === "full" && (index === 0 || !hasSummary && back < RECENT_TURNS);
    if (!isByPosition && (!match || form === "short" && match.strength !== "strong")) return GAP2;
    const interrupts = index > 0 && (turns[index - 1].end?.ending ?? "stopped") === "stopped";
    const weight = {
      back: Math.max(1, back),
      relevance: match?.relevance ?? 0,
      promptKind: index === 0 ? "first" : interrupts ? "interruption" : void 0,
      wholeUpTo: WHOLE_SHARE.first * summaryBytes,
      shareOf
    };
    const lines = linesOfTurn(match?.turn ?? turn, weight, words);
    const lacksAnswer = !match && (hasSummary || !turn.answers[0] && turn.end?.ending === "completed");
    return lacksAnswer ? [...lines.slice(0, 1), GAP2] : lines;
  });
}
function lastLines(quoting) {
  const { work, form, words, tailBytes, reply, shareOf } = quoting;
  const turn = work.turns.at(-1);
  const match = matchOf2(quoting, turn);
  if (tailBytes === 0 || form === "matches" && !match && !reply?.answers) return [];
  const wholeUpTo = Math.floor(WHOLE_SHARE.last * tailBytes);
  const promptKind = turn === work.firstRequest ? "first" : void 0;
  const weight = { back: 0, relevance: match?.relevance ?? 0, promptKind, wholeUpTo, shareOf };
  const lines = linesOfTurn(turn, weight, words, reply?.parts);
  for (const [index, line] of lines.entries()) {
    const maxBytes = index === 0 && lines.length > 1 && isRequest(turn) ? wholeUpTo : Infinity;
    line.pieces = withBestShortened(line.pieces, maxBytes, WORTH.lastExchange);
  }
  return form === "matches" ? lines : [...lines, filesLine(work, words)];
}
function earlierBlocks(quoting) {
  const { work, form, words, summaryBytes, shareOf } = quoting;
  const sections = form === "full" && summaryBytes > 0 && work.summary ? sectionsOf(work.summary.text) : {};
  const hasSummary = work.summary?.age !== "outdated" && Object.keys(sections).length > 0;
  const lineOf2 = (name) => {
    const worth = (i, _, text) => SECTION_WORTH[name] / (1 + 0.35 * i) + shareOf(text);
    const pieces = piecesOf(sections[name] ?? "", worth, WHOLE_SHARE.section * summaryBytes);
    return { label: words.sections[name], pieces: withBestShortened(pieces) };
  };
  const turns = summaryBytes > 0 ? earlierLines(quoting, hasSummary) : [];
  return [
    { heading: words.earlier, lines: hasSummary ? turns : [...turns, lineOf2("context")] },
    {
      heading: work.summary?.age === "current" ? words.summary : words.passedSummary,
      lines: hasSummary ? Object.keys(SECTION_WORTH).map(lineOf2) : []
    }
  ];
}
function relatedBlocks(quoting) {
  const { work, matches: matches2, words, shareOf, relatedHeading: relatedHeading2 } = quoting;
  const foreign = matches2.filter(
    ({ turn, relevance, strength }) => turn.answers[0] && strength !== "weak" && relevance >= MIN_RELEVANCE && !work.turns.some((own) => isSameTurn(own, turn))
  );
  return [...Map.groupBy(foreign, ({ chat }) => chat)].slice(0, MAX_RELATED_CHATS).map(([chat, own]) => {
    own.sort((a, b) => a.turn.prompt.at - b.turn.prompt.at);
    const lines = own.flatMap(
      ({ turn, relevance }) => linesOfTurn(turn, { back: Infinity, relevance, wholeUpTo: 0, shareOf }, words)
    );
    for (const line of lines) line.leavesGap &&= line.needs !== void 0;
    return { chat, heading: relatedHeading2(own.at(-1)), lines };
  });
}
var onlyPlanAndFailure = (work) => ({
  ...work,
  goal: void 0,
  question: void 0,
  unknownOutcome: void 0,
  todos: [],
  deliverables: []
});
function quoteWork(work, request) {
  const { words, prompt, focus, summaryBytes, tailBytes, form, state: state2 } = request;
  const reply = replyTo(work.turns, prompt);
  const usesMatches = summaryBytes > 0 && reply?.answers !== "list";
  const matches2 = (usesMatches && focus ? focus.matches : []).filter(
    ({ strength }) => strength === "strong" || form === "full" || form === "short" && strength === "fair"
  );
  const quoting = { ...request, work, matches: matches2, reply, shareOf: shareOfPrompt(focus?.terms) };
  const isOnSubject = ({ chat }) => matches2.some((match) => match.chat === chat && match.strength === "strong" && hasSubject(match.turn.prompt.text));
  const related = relatedBlocks(quoting).filter((block) => !reply?.answers || isOnSubject(block));
  if (related.some(isOnSubject)) quoting.reply = void 0;
  const last = { heading: words.tail(state2), lines: lastLines(quoting) };
  const blocks = [...earlierBlocks(quoting), last, ...related];
  const hasMore = blocks.some((block) => block !== last && block.lines.some(({ pieces }) => pieces.length > 0));
  const shortBytes = tailBytes + (hasMore ? Math.floor(summaryBytes / 3) : 0);
  return (maxBytes) => {
    const total = Math.min(maxBytes, summaryBytes + tailBytes);
    const share = form === "matches" ? 0.3 : work.plan && work.plan.state !== "begun" ? 0.65 : 0.45;
    const factRoom = Math.floor(share * total);
    const facts = tailBytes > 0 ? factLines(form === "matches" ? onlyPlanAndFailure(work) : work, words, factRoom) : [];
    const room = total - bytes(quoteLines("", facts, factRoom));
    const [earlier, summary, tail2, ...others] = quoteBlocks(
      blocks,
      Math.min(room, form === "short" ? shortBytes : room)
    );
    const withFacts = (text) => [earlier, summary, tail2 || form !== "matches" ? tail2 && tail2 + text : text.trim(), ...others].filter(Boolean).join("\n");
    return {
      text: withFacts(quoteLines("", facts, total - bytes(withFacts("")))),
      related: related.filter((_, index) => others[index]).map(({ chat }) => chat),
      hasSummary: summary !== ""
    };
  };
}

// src/pointer/render.ts
var [MAX_OTHERS, OTHERS_BYTES] = [2, 160];
var RELATED_TITLE_BYTES = 60;
var [HANDOFF_LINE_BYTES, MIN_TITLE_BYTES] = [180, 20];
var ASKED_FACTOR = 3;
function whenOf(time, { now, zone }, words, lastActive = time) {
  const days = Math.floor((now - lastActive) / DAY);
  return [formatTime(time, zone), ...days > 0 ? [words.daysAgo(days)] : []];
}
function firstLine(facts, words, title) {
  const { work, asked, running, elsewhere, git: git2, handoff, language, zone } = facts;
  const when = whenOf(work.promptAt, facts, words, work.activeAt);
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
function relatedHeading({ chat, turn, successor }, title, facts) {
  const words = POINTER_TEXT[facts.language];
  const { at } = turn.prompt;
  const later = successor ? words.wentOnIn(shortId(successor.id)) : chat.promptAt > at ? words.wentOn : "";
  const folder = facts.otherFolders?.includes(chat.cwd) ? words.folder(JSON.stringify(oneLine(chat.cwd))) : "";
  return words.related(words.title(title || words.untitled), whenOf(at, facts, words), shortId(chat.id), later) + folder;
}
function othersClause(works, words, maxTitleChars, maxBytes) {
  const line = (titles2) => words.others(works.map(({ id }, index) => words.other(words.title(titles2[index] ?? ""), shortId(id))));
  const titles = works.map(({ title }) => clipChars(oneLine(title) || words.untitled, maxTitleChars));
  const shares = divideBudget(
    titles.map((title) => ({ need: bytes(title), weight: 1 })),
    maxBytes - bytes(line([]))
  );
  return works.length > 0 ? line(titles.map((title, index) => clipWords(title, shares[index]))) : "";
}
var joined2 = (...lines) => lines.filter(Boolean).join("\n");
function render(facts, settings) {
  const { work, prompt, focus, asked, isOtherSubject: isOtherSubject2, running, git: git2, handoff, journal, others, hasTool, language } = facts;
  const words = POINTER_TEXT[language];
  const factor = asked ? ASKED_FACTOR : 1;
  const [summaryBytes, tailBytes] = [factor * settings.summaryBytes, factor * settings.tailBytes];
  const isCovered = handoff?.standing === "fresh" && running !== "yes";
  const decisions2 = journal?.text ?? "";
  const keptClauses = journal?.quoted ? 1 : 0;
  const maxBytes = settings.maxBytes ?? maxBytesOf(settings, factor) + bytes(`
${decisions2}`) - Number(!decisions2);
  const titleOf = ({ title: title2 }, room2) => clipWords(clipChars(oneLine(title2), settings.maxTitleChars), room2);
  const titleRoom = Math.max(MIN_TITLE_BYTES, HANDOFF_LINE_BYTES - bytes(firstLine(facts, words, ".")) + 1);
  const wanted = titleOf(work, isCovered ? titleRoom : Infinity);
  const headRoom = maxBytes - keptClauses * bytes(`
${decisions2}`);
  const over = bytes(firstLine(facts, words, wanted)) - headRoom;
  const title = over > 0 ? clipWords(wanted, bytes(wanted) - over) : wanted;
  const head = firstLine(facts, words, title);
  if (bytes(head) > headRoom) return void 0;
  const quote = quoteWork(work, {
    words,
    prompt,
    focus,
    summaryBytes,
    tailBytes,
    form: isCovered ? "matches" : isOtherSubject2 ? "short" : "full",
    state: running === "no" ? words.endings[work.ending] : words.running[running],
    relatedHeading: (match) => relatedHeading(match, titleOf(match.chat, RELATED_TITLE_BYTES), facts)
  });
  const listed2 = others && (others.passedOver || !isCovered || isOtherSubject2) ? others.works : [];
  const othersLine = (works, room2 = OTHERS_BYTES) => othersClause(works, words, settings.maxTitleChars, Math.min(room2, OTHERS_BYTES));
  const clauses = [
    decisions2,
    hasTool ? words.byTool(shortId(work.id)) : words.byMention,
    othersLine(listed2.slice(0, MAX_OTHERS)),
    isCovered || isOtherSubject2 || summaryBytes + tailBytes === 0 ? "" : commitsLine(git2, language)
  ];
  const room = () => maxBytes - bytes(joined2(head, ...clauses)) - 1;
  if (room() < tailBytes + summaryBytes / 2) {
    const least = Math.min(bytes(quote(Infinity).text), tailBytes + summaryBytes / 2);
    while (clauses.length > keptClauses && room() < least) clauses.pop();
  }
  const { text, related, hasSummary } = quote(room());
  const [rules = "", history = "", reserved = "", commits = ""] = clauses;
  const unquoted2 = reserved ? listed2.filter(({ id }) => !related.some((chat) => chat.id === id)) : [];
  const named = unquoted2.slice(0, MAX_OTHERS);
  const otherWork = othersLine(named, bytes(reserved) + room() - bytes(text));
  const tier = isCovered ? "handoff" : !text ? "none" : isOtherSubject2 ? "short" : hasSummary ? "summary" : "tail";
  return { text: joined2(head, commits, text, rules, text && history, otherWork), title, tier, related, others: named };
}

// src/pointer/request.ts
var OPTIONAL_SHARE = 0.7;
function optionalIn({ sessions, settings, clock, signal }) {
  return (subject, work) => {
    const left = clock.now + OPTIONAL_SHARE * settings.timeoutMs - Date.now();
    return withTimeoutOrUndefined(Math.max(1, left / 2), signal, work).catch((error) => {
      signal?.throwIfAborted();
      return void sessions.faults.note(subject, error);
    });
  };
}

// src/pointer/pointer.ts
var MAX_PROBLEMS = 8;
function journalFor(request) {
  const { sessions, here, settings } = request;
  return sessions.faults.guard(
    "journal",
    async () => journalLines(await journalFacts(await journalRoots(sessions.workspaces, here, settings.scope)), request)
  );
}
function withoutPointer(why, journal, { maxBytes = Infinity }, firstLine2 = "") {
  const rules = journal?.standing ? journal.text : "";
  const notes = [`${firstLine2}
${rules}`.trim(), rules].find((text) => bytes(text) <= maxBytes);
  return { why: [...why, ...journal?.why ?? []], notes: notes || void 0 };
}
async function makePointer(request, reading = journalFor(request)) {
  const journal = await reading;
  return request.sessions.repeatIfStoreReplaced(() => attempt(request, journal));
}
async function attempt(request, firstRead) {
  const { sessions, here, settings, use, hasTool, language, clock } = request;
  const { faults } = sessions;
  const optional = optionalIn(request);
  const gate = sessions.handoffGate();
  const [reflog, handoffs] = await Promise.all([
    here.repository === null ? void 0 : optional("git", (signal) => reflogAt(here.real, signal)),
    faults.guard("handoff", () => findHandoffs(here.cwd, settings.handoffPaths, gate))
  ]);
  const signature = handoffs?.byEntry.flat().find((file) => file.signature)?.signature;
  const histories = await sessions.list(request, settings.scope, optional);
  const journal = settings.scope === "workspace" ? firstRead : await journalFor(request);
  const choice = await choose(request, optional, histories, { reflog, signature });
  const search2 = { request, optional, filesHere: handoffs, gate, problems: [] };
  const skipped = () => [...new Map(search2.problems.map((problem) => [problem.en, WHY.handoffProblem(problem)])).values()].slice(
    0,
    MAX_PROBLEMS
  );
  if (use && !choice) return withoutPointer([WHY.pickGone], journal, settings);
  if (!choice || choice.rule === "global") {
    const file = await faults.guard("handoff", () => handoffWithoutChat(search2, histories.nameable));
    const when = file?.time === void 0 ? "" : formatTime(file.time, clock.zone);
    const line = file && OPENER[language] + POINTER_TEXT[language].handoffAlone(quoteName(file.path), when);
    if (line || !choice) return withoutPointer([WHY.noSession, ...skipped()], journal, settings, line);
  }
  const facts = await gather(search2, choice, reflog);
  const rendered = render({ ...facts, journal, hasTool, language, ...clock }, settings);
  if (!rendered) return withoutPointer([WHY.overMaxBytes(maxBytesOf(settings))], journal, settings);
  const { work, rule } = choice;
  const earlier = work.sessions.slice(1).map(({ id }) => shortId(id));
  const { text, title, related, others } = rendered;
  const named = [...[work, ...others].flatMap(({ sessions: chats }) => chats), ...related].map(({ id }) => id);
  return {
    pointer: {
      text,
      title,
      work,
      sessionIds: [...new Set(named)],
      related: related.map((chat) => chat.title),
      elsewhere: facts.elsewhere
    },
    why: [
      WHY.session(shortId(work.id), WHY.rules[rule]),
      ...earlier.length > 0 ? [WHY.chain(earlier[0], earlier.length)] : [],
      ...facts.handoff ? [WHY.handoff[facts.handoff.standing]] : [],
      ...rendered.tier === "handoff" ? [] : [WHY.tiers[rendered.tier]],
      ...related.map(({ id }) => WHY.related(shortId(id))),
      ...isPartial(work) ? [WHY.partial] : [],
      ...skipped(),
      ...journal?.why ?? []
    ]
  };
}

// src/notes/journal/append.ts
import { open, truncate, writeFile } from "node:fs/promises";
import { basename as basename4 } from "node:path";

// src/notes/journal/owners.ts
var same = (a, b) => show(a).normalize("NFKC").trim().toLowerCase() === show(b).normalize("NFKC").trim().toLowerCase();
async function readOwners(root) {
  const name = (await namesIn(await resolveInside(root, JOURNAL))).findLast((each) => /^owners\.ya?ml$/i.test(each));
  const data = name && await readBytes(await resolveInside(root, `${JOURNAL}/${name}`), MIB);
  if (!data) return [];
  try {
    const loaded = loadYaml(
      decodeFile(data, name).replace(/\u00a0|\u3000/g, " ").replace(/：/g, ": ")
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

// src/notes/journal/check.ts
async function entriesMentioning(root, stream, id) {
  const reader = await StreamReader.open(root, stream);
  const entries = [];
  for (const line of reader.lines("oldest")) {
    const entry = line.toLowerCase().includes(id) ? reader.parse(line) : void 0;
    if (entry) entries.push(entry);
    await yieldIfDue();
  }
  return entries;
}
function findById(stream, field, typed, byRef) {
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
async function completeUpdate(root, given) {
  const typed = idOf(given);
  const delegations = delegationsAmong(await entriesMentioning(root, "handoffs", bareId(typed)));
  const [ref, latest] = findById("handoffs", "id", typed, delegations);
  const { status: _status, result: _result, result_ko: _alias, duration_s: _duration, ...lasting } = latest;
  const entry = { ...lasting, ...given, id: lasting.id };
  return delegationRef(entry) === ref ? entry : { ...entry, thread: ref.slice(ref.lastIndexOf("@") + 1) };
}
async function checkDecision(root, entry) {
  const field = isWithdrawal("decisions", entry) ? "withdraws" : "supersedes";
  const ended = [];
  for (const typed of new Set(idsOf(entry[field]))) {
    const states = [...decisionStates((await entriesMentioning(root, "decisions", bareId(typed))).reverse())].reverse();
    const [, old] = findById("decisions", field, typed, new Map(states.map((state3) => [state3.ref(), state3.entry])));
    const state2 = states.find((each) => each.entry === old);
    if (field === "withdraws" && state2.supersededBy !== void 0)
      throw new Refusal(JOURNAL_TEXT.notStanding(typed, supersededBy(oneLine(state2.supersededBy))));
    ended.push(state2);
  }
  await assertOwner(root, entry.owner, [entry.domain, ...ended.map((state2) => state2.entry.domain)]);
  return { entry, ended };
}
async function checkEntry(root, stream, given) {
  const ours = stream === "handoffs" ? withOurFieldNames({ ...given }) : given;
  const entry = stream === "handoffs" && typeof ours.id === "string" ? await completeUpdate(root, ours) : ours;
  assertValid(stream, entry);
  return stream === "decisions" ? checkDecision(root, entry) : { entry, ended: [] };
}

// src/notes/journal/append.ts
var MAX_LINE_BYTES = 64 * 1024;
var ROTATE_BYTES = 1e8;
var MAX_DEPTH = 64;
var LOCK2 = { file: `${JOURNAL}/.lock`, gitignore: ".gitignore\n.lock\n.*.last\n" };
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
async function lastNumber(reader, prefix, counterPath) {
  const [saved, revision] = (await readBytes(counterPath, MIB))?.toString().split(" ") ?? [];
  let last = /^\d{1,15}$/.test(saved ?? "") ? Number(saved) : 0;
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
  await moveFile(path, await resolveInside(root, `${JOURNAL}/${stem}${Math.max(0, ...taken) + 1}`));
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
        throw new Refusal(JOURNAL_TEXT.partlyWritten(basename4(path), messageOf(error)));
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
  if (!await exists(await resolveInside(root, JOURNAL))) await checkEntry(root, stream, redacted);
  return withLock(folder, LOCK2, async () => {
    const checked = await checkEntry(root, stream, redacted);
    const { ts: _ts, id: givenId, ...fields } = redactJson(checked.entry);
    const stamped = (id) => ({ ts: new Date(now()).toISOString(), id, ...fields });
    const reader = await StreamReader.open(root, stream);
    const path = await resolveInside(root, `${JOURNAL}/${stream}.jsonl`);
    const counterPath = await resolveInside(root, `${JOURNAL}/.${stream}.last`);
    const prefix = stream === "context" || isWithdrawal(stream, fields) ? void 0 : ID_PREFIX[stream];
    const number = prefix && await lastNumber(reader, prefix, counterPath) + Number(givenId == null);
    const line = JSON.stringify(stamped(givenId ?? (prefix && `${prefix}${number}`)));
    assertFits(bytes(line));
    if (((await statFile(path))?.size ?? 0) >= ROTATE_BYTES) await rotate(root, reader, path, now());
    const revision = await appendLine(path, line);
    if (prefix) await writeFile(counterPath, `${number} ${revision}`).catch(() => {
    });
    return { ...checked, entry: JSON.parse(line) };
  });
}

// src/messages/slash.ts
var same2 = (text) => phrase(text, text);
var MAIN_COMMANDS = [
  [same2("/continuity"), phrase("Show this chat's pointer, and why it was chosen", "查看本会话的提示及选择原因")],
  [phrase("/recall <words>", "/recall <关键词>"), phrase("Search earlier chats", "搜索以前的会话")],
  [same2("/continuity open"), phrase("List unfinished work", "列出未完成的工作")],
  [
    phrase("/stash save|load <name>", "/stash save|load <名称>"),
    phrase("Save a note of this chat, or send one with your next message", "暂存本会话的笔记，或随下一条消息发送")
  ],
  [
    phrase("/continuity decide <rule>", "/continuity decide <规则>"),
    phrase("Record a rule that later pointers quote", "记录一条规则，之后的提示都会引用")
  ],
  [same2("/continuity private"), phrase("Hide this chat from pointers and search", "不让本会话出现在提示和搜索中")],
  [same2("/continuity help"), phrase("List all commands", "列出全部命令")]
];
var OTHER_COMMANDS = [
  [
    same2("/continuity off|on|use <id>"),
    phrase("Start with no pointer, or from another chat", "不带提示开始，或改从另一个会话接续")
  ],
  [same2("/continuity private off"), phrase("Stop hiding this chat", "取消本会话的私密状态")],
  [
    same2("/continuity close|reopen <id>"),
    phrase("Close unfinished work, or undo that", "关闭未完成的工作，或撤销关闭")
  ],
  [same2("/continuity forget|unforget <id>"), phrase("Hide another chat, or undo that", "隐藏另一个会话，或撤销隐藏")],
  [
    phrase("/continuity handoff [note]", "/continuity handoff [备注]"),
    phrase("Write a file for the next chat to read", "写一份交接文件给下一个会话")
  ],
  [same2("/continuity decisions|withdraw <id>"), phrase("List the rules, or withdraw one", "列出决定，或撤回一条")],
  [same2("/stash list|rm|restore"), phrase("List stashes, remove one, or bring it back", "列出、删除或恢复暂存")],
  [same2("/stash save --write, /continuity handoff --write"), phrase("Have the agent write the note", "让助手撰写笔记")]
];
var SLASH = {
  mainCommands: MAIN_COMMANDS,
  help(settingsFile) {
    const all = [...MAIN_COMMANDS.slice(0, -1), ...OTHER_COMMANDS];
    const list2 = (language) => all.map(([typed, does]) => `
${typed[language]} — ${does[language]}`).join("");
    return phrase(
      `The settings are under Plugins → Session Continuity (on DSH 0.1: Settings → Plugins, read-only), and are kept in ${settingsFile}
${list2("en")}`,
      `设置见“插件 → 会话接续”（DSH 0.1 中为“设置 → 插件”，只能查看），保存在 ${settingsFile}
${list2("zh")}`
    );
  },
  titles: {
    continuity: phrase("Continuity", "接续"),
    recall: phrase("Recall", "回顾"),
    stash: phrase("Stash", "暂存")
  },
  /** We write one of these lines to DSH's log instead of the command's real reply. */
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
    "Usage: /continuity [off | on | use <id> | private [off] | forget <id> | unforget <id> | open | close <id> | reopen <id> | recall <words> | stash … | handoff [note] | decide <decision> [-- <why>] | withdraw <id> | decisions | help]",
    "用法：/continuity [off | on | use <id> | private [off] | forget <id> | unforget <id> | open | close <id> | reopen <id> | recall <关键词> | stash … | handoff [备注] | decide <决定> [-- <理由>] | withdraw <id> | decisions | help]"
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
  continuityHint: same2(
    "help | off | on | use <id> | private | forget <id> | open | close <id> | handoff | decide | withdraw <id> | decisions"
  ),
  recall: phrase("Search earlier sessions", "搜索以前的会话"),
  recallHint: phrase("<words> [--all] [--page <n>]", "<关键词> [--all] [--page <n>]"),
  stashHint: phrase("save | load | list | rm | restore", "save | load | list | rm | restore"),
  stash: phrase("Put context aside by name, or load it", "按名称暂存或加载上下文")
};

// src/commands/options.ts
var QUOTED = `"[^"]*"|'[^']*'(?!\\S)|“[^”]*”|「[^」]*」`;
var QUOTED_ANYWHERE = /(?<!\w)"[^"\n]{0,2000}"|“[^“”]*”|「[^「」]*」|`[^`\n]{0,2000}`/g;
var WORD2 = new RegExp(
  String.raw`(?:(?:[-—–－]{1,2}[a-z]+[=:：])?(?:${QUOTED})|\S*?[\u3001-\u9fff\uff01-\uff5e](?=--[a-z]{3})|\S+)\s*`,
  "gi"
);
var OPTION = /^(--|[—–][—–-]?|－－|-)([a-z][a-z-]*)(?:[=:：]([^]*))?$/i;
var unquoted = (text) => new RegExp(`^(?:${QUOTED})$`).test(text) ? text.slice(1, -1) : text;
var masked = (text) => text.replace(QUOTED_ANYWHERE, (span) => span.replace(/[\s—–-]/g, "_"));
var wordsOfLine = (line) => Array.from(masked(line).matchAll(WORD2), ({ 0: word, index }) => line.slice(index, index + word.length));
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
  const split = typeof input === "string" ? wordsOfLine(input) : input.map((argument) => `${argument} `);
  const words = split.map((withSpaces) => ({ withSpaces, text: withSpaces.trim() }));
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
      inner = { name, after: split.slice(words.indexOf(after)).join("") };
  }
  for (const order of [words, words.toReversed()]) {
    for (const word of order.filter((each) => !taken.has(each))) {
      const name = nameOf2(word.text, switches, pasted);
      if (!name) break;
      options.set(name, []);
      taken.add(word);
    }
  }
  const kept = words.filter((word) => !taken.has(word)).map((word) => word.withSpaces);
  return { options, text: kept.join("").trim(), words: kept, inner };
}

// src/protocol.ts
var RPC_NAME = "session-continuity";
var STASH_ID_START = "continuity-stash-";
var PROTOCOL = 7;
var MAX_TEXT_CHARS = 8192;

// src/commands/journal.ts
var MAX_DECISIONS = 50;
var MAX_PROMPTS = 50;
var openStreams = ({ folder }, streams = STREAMS) => Promise.all(streams.map((stream) => StreamReader.open(folder.root, stream)));
var safeLine = (value) => oneLine(redact(show(value ?? ""), "keep"));
var rowText = ({ stream, entry }, { clock }) => safeLine(`${timeOf(entry) ? formatTime(timeOf(entry), clock.zone) : "-"} ${describe(stream, entry)}`);
function skippedText(readers, { language }) {
  const count = readers.reduce((sum2, { skipped }) => sum2 + skipped, 0);
  return count === 0 ? [] : [JOURNAL_TEXT.skipped(count)[language]];
}
async function rootsOf({ sessions, settings, folder, here, also = here }) {
  const [, ...others] = await journalRoots(sessions.workspaces, also, settings.scope);
  return [folder.root, ...others];
}
async function overBudget(context) {
  const { settings, language } = context;
  const { rules } = await journalFacts(await rootsOf(context));
  const sent = new Set(rulesThatFit(rules, settings));
  const markOf2 = (entry) => {
    const rule = ruleOf(entry);
    if (sent.has(rule) || !rule) return "";
    const fitsIfMatching = rulesThatFit([rule, ...sent], settings, rule).includes(rule);
    return (fitsIfMatching ? JOURNAL_TEXT.sentIfMatching : JOURNAL_TEXT.neverSent)[language];
  };
  const left = rules.length - sent.size;
  return { markOf: markOf2, summary: left > 0 ? JOURNAL_TEXT.overBudget(left, decisionBytesOf(settings))[language] : "" };
}
async function budgetWarning(context, entry) {
  const over = await context.sessions.faults.guard("journal", () => overBudget(context));
  const lines = over?.summary ? [over.markOf(entry) && `${safeLine(entry.id)} ${over.markOf(entry)}`, over.summary] : [];
  return lines.map((line) => line && `
${line}`).join("");
}
async function add(context, stream, given) {
  const { folder, language } = context;
  const { entry, ended } = await append(folder, stream, given, Date.now);
  const done = isWithdrawal(stream, entry) ? ended.map((old) => JOURNAL_TEXT.withdrew(safeLine(describe(stream, old.entry)))) : [JOURNAL_TEXT.added(safeLine(stream === "context" ? "" : entry.id), stream)];
  const warnings = ended.flatMap(
    ({ entry: { id }, supersededBy: by }) => by === void 0 || by === WITHDRAWN ? [] : JOURNAL_TEXT.supersededBefore(safeLine(id), safeLine(by))[language]
  );
  if (stream === "decisions" && !isWithdrawal(stream, entry)) warnings.push(await budgetWarning(context, entry));
  const own = Object.keys(given).map((name) => [name, entry[name]]);
  const remarks2 = warnings.join("") + changesNote(Object.fromEntries(own), given, language);
  return { entry, text: done.map((line) => line[language]).join("\n") + remarks2, remarks: remarks2 };
}
var DECIDE_OPTIONS = {
  valued: ["domain", "owner"],
  lists: { supersedes: /^[,，、]?(?:d-\d+(?:@\w+)?[,，、]?)*$/i }
};
var HYPHENS = [/(?<!\S)--(?!\S)/, /(?<=[^\x00-\x7f])--(?!\w)/];
var DASH = /(?:(?<!\S)—(?!\S)|——)(?=\s*\S)/g;
function splitAtReason(words) {
  const isQuoted = (word) => unquoted(word) !== word || /\s/.test(word);
  const text = words.join("");
  const bare = words.map(masked).map((word) => isQuoted(word.trim()) ? `${"x".repeat(word.length - 1)} ` : word).join("");
  const dashes = [...bare.matchAll(DASH)];
  const mark = HYPHENS.map((each) => each.exec(bare)).find(Boolean) ?? (dashes.length === 1 ? dashes[0] : void 0);
  return mark ? [text.slice(0, mark.index), text.slice(mark.index + mark[0].length)] : [text];
}
function parseDecision(input) {
  const { options, text, words, inner } = parseOptions(input, DECIDE_OPTIONS);
  const [decision, rationale] = splitAtReason(words).map((half) => unquoted(half.trim()));
  if (!decision || /^--\w/.test(text)) throw new Refusal(JOURNAL_TEXT.decideUsage);
  const [, unknown] = /(--(?:[a-z]+| supersedes)) d-\d+$/i.exec(text) ?? [];
  if (unknown) throw new Refusal(SLASH.nearMiss(unknown, "supersedes"));
  if (inner && splitAtReason(inner.after.split(/(?<=\s)/))[0] && !(rationale && inner.after.startsWith(rationale)))
    throw new Refusal(SLASH.unclearValue(inner.name));
  const [domain, owner] = [options.get("domain")?.[0], options.get("owner")?.[0]];
  return { decision, rationale, domain, owner, supersedes: options.get("supersedes") };
}
var decide = async (context, input) => recordDecision(context, parseDecision(input));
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
async function decisionViews(context) {
  const { markOf: markOf2, summary } = await overBudget(context);
  const standing = await standingDecisions(await StreamReader.open(context.folder.root, "decisions"), MAX_DECISIONS + 1);
  const views = standing.slice(-MAX_DECISIONS).map((entry) => ({
    id: safeLine(entry.id),
    decision: safeLine(entry.decision),
    rationale: safeLine(entry.rationale),
    time: timeOf(entry),
    mark: markOf2(entry)
  }));
  return { decisions: views.reverse(), more: standing.length > MAX_DECISIONS, overBudget: summary };
}
async function promptsToPin({ sessions }, transcript) {
  const typed = (await sessions.quotable(transcript, 0)).entries.filter(hasRole("user", "feedback"));
  const prompts = typed.map(({ text }) => text).filter((text) => text.length <= MAX_TEXT_CHARS && !isAssent(text));
  const redacted = [...new Set(prompts.reverse())].slice(0, MAX_PROMPTS).map((text) => publishable(text, Infinity, "keep"));
  return redacted.filter(Boolean);
}
async function decisions(context) {
  const { language, folder } = context;
  const { markOf: markOf2, summary } = await overBudget(context);
  const readers = await Promise.all((await rootsOf(context)).map((root) => StreamReader.open(root, "decisions")));
  const standing = await standingInAll(readers, MAX_DECISIONS + 1);
  const heading = standing.length > MAX_DECISIONS ? JOURNAL_TEXT.latestDecisions(MAX_DECISIONS)[language] : JOURNAL_TEXT.standingDecisions(standing.length)[language];
  const rows = standing.slice(-MAX_DECISIONS).map(({ entry, root }) => {
    const otherFolder = root === folder.root ? "" : oneLine(root);
    return [rowText({ stream: "decisions", entry }, context), otherFolder, markOf2(entry)].filter(Boolean).join(" · ");
  });
  return [heading, ...rows, summary, ...skippedText(readers, context)].filter(Boolean).join("\n");
}

// src/commands/read.ts
var MAX_ID_CHARS = 300;
var GIT_MS = 2e3;
var PERSONS_PAGE_BYTES = 16e3;
async function changesSince(digest, { signal, language }) {
  const changes = await withTimeoutOrUndefined(GIT_MS, signal, async (limited) => {
    const reflog = await reflogAt(digest.movedTo ?? digest.cwd, limited);
    return reflog && gitChanges(reflog, digest, (_subject, step) => step(limited));
  }).catch(() => void 0);
  return [changesText(changes, language).trim(), commitsLine(changes, language)].filter(Boolean).join("\n");
}
function read(context, { id, words, ...paging }) {
  return context.sessions.readPage(context, {
    pageBytes: PERSONS_PAGE_BYTES,
    ...paging,
    id: oneLine(id.slice(0, MAX_ID_CHARS)),
    query: words?.trim() ? parseQuery(words, context.clock) : void 0,
    changesSince: (digest) => changesSince(digest, context)
  });
}

// src/commands/recall.ts
var GIT_MS2 = 2e3;
function wholeNumberIn(typed, complaint) {
  if (!Number.isInteger(Number(typed)) || Number(typed) < 1) throw new Refusal(complaint);
  return Number(typed);
}
var pageNumber = (typed = "1") => wholeNumberIn(typed, SEARCH.notAPage);
var turnNumber = (typed) => typed === void 0 ? void 0 : wholeNumberIn(typed, SEARCH.notATurn);
function stillOpen({ sessions, archived, clock }, work) {
  const hasDied = sessions.runningOf(work, clock.now) === "no";
  return isArchived(work, archived) ? [] : reasonsUnfinished(work).filter((matter) => matter !== "died" || hasDied);
}
var addEndedBranches = (hits) => withTimeoutOrUndefined(GIT_MS2, void 0, async (signal) => {
  for (const { work } of hits) {
    if (!work?.open[0]) continue;
    const { cwd, movedTo = cwd, activeAt } = work.account;
    const reflog = await reflogAt(movedTo, signal);
    work.branch = reflog && await endOfBranch(reflog, activeAt, signal);
  }
});
async function searchFor(context, query, wanted) {
  const { sessions, here } = context;
  const found = await sessions.search(context, { ...wanted, query, openIn: (work) => stillOpen(context, work) });
  if (!wanted.only) await sessions.faults.guard("git", () => addEndedBranches(found.hits));
  if (found.hits.length > 0 || wanted.only) return found;
  return { ...found, hasLongJournal: await sessions.faults.guard("journal", () => mayHaveUnsearchedEntries(here.cwd)) };
}
async function searchForPerson(context, query, wanted) {
  const { here, settings, scope = settings.scope, sessions } = context;
  const found = await searchFor(context, query, wanted);
  if (found.before + found.hits.length > 0 || scope !== "workspace") return found;
  if ((await sessions.workspaces.inScope(here, "repository")).every(({ real }) => real === here.real)) return found;
  const { hits } = await searchFor({ ...context, scope: "repository" }, query, { limit: 1 });
  return { ...found, elsewhere: hits.length > 0 };
}

// src/commands/results.ts
var TITLE_BYTES5 = 150;
var LINE_BYTES2 = 200;
var ALSO_IN_BYTES = 60;
function marksOf({ id, file, work, runs, running, alsoIn }, { language, archived }) {
  const chats = work?.account.sessions.length ?? 0;
  const marks = [
    file && SEARCH.file[file],
    runs && SEARCH.runs(runs),
    alsoIn && SEARCH.alsoIn(clipWords(alsoIn.map(shortId).join(", "), ALSO_IN_BYTES)),
    chats > 1 && SEARCH.chats(chats),
    running ? SEARCH.running[running] : work?.open.includes("died") ? SEARCH.died : work && !work.answered && SEARCH.unanswered,
    work?.isUnsure && OPEN_WORK_TEXT.unsure,
    work?.branch && OPEN_WORK_TEXT.branch[work.branch.state](clip(oneLine(work.branch.name), TITLE_BYTES5)),
    work?.account.isClosed && OPEN_WORK_TEXT.isClosed,
    work?.wentOn && SEARCH.wentOn,
    archived.has(id) && SEARCH.archived
  ];
  return marks.flatMap((mark) => mark ? mark[language] : []);
}
function headline(hit, context) {
  const { here, language, clock } = context;
  return [
    `${SEARCH.kinds[hit.kind][language]} ${clip(hit.ref, TITLE_BYTES5)}`,
    clip(hit.title, TITLE_BYTES5),
    formatTime(hit.time, clock.zone),
    hit.supersededBy && clip(SEARCH.supersededBy(hit.supersededBy)[language], 40),
    ...marksOf(hit, context),
    hit.cwd !== here.cwd && clip(hit.cwd, TITLE_BYTES5)
  ].flatMap((part) => part ? oneLine(part) : []).join(" · ");
}
function detailLines({ work, later }, { language }) {
  if (!work) return later ? [SEARCH.later[language] + later] : [];
  const { account, open: open2, requests } = work;
  const facts = { ...account, deliverables: [], ...!open2.includes("plan") && { plan: void 0 } };
  const lines = [
    listLine(SEARCH.requests[language], requests, "; "),
    ...open2.length > 0 ? factLines(facts, POINTER_TEXT[language], LINE_BYTES2) : []
  ];
  return lines.flatMap((line) => line.pieces.length > 0 ? line.label + quoteLine(line, LINE_BYTES2) : []);
}
function remarks({ terms, period, hits, before, outside, cut, list: list2, elsewhere, hasLongJournal }, { language, clock }) {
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
  lines.push(none[language]);
  if (hasLongJournal && none === SEARCH.noMatch) lines.push(JOURNAL_TEXT.olderNotSearched[language]);
  return elsewhere ? [...lines, SEARCH.elsewhere[language]] : lines;
}
function gaps({ missing, unreadable, unfinished: unfinished2 }, { language }) {
  return [
    missing > 0 ? SEARCH.notIndexed(missing)[language] : unfinished2 && SEARCH.unfinished[language],
    unreadable > 0 && SEARCH.unreadable(unreadable)[language]
  ].filter((line) => line !== false);
}
var moreLine = ({ more, counted }, how, { language }) => more > 0 || !counted ? [SEARCH.more(more, counted, how[language])[language]] : [];
function clipAll(entries, maxBytes) {
  const needs = entries.map((entry) => ({ need: bytes(entry), weight: 1 }));
  return divideBudget(needs, maxBytes).map((room, index) => clip(entries[index], room));
}
function resultsText(found, context, how, maxBytes = Infinity) {
  const [above, below] = [remarks(found, context), [...moreLine(found, how, context), ...gaps(found, context)]];
  const entries = found.hits.map(
    (hit, index) => [`${found.before + index + 1}. ${headline(hit, context)}`, hit.snippet, ...detailLines(hit, context)].join("\n> ")
  );
  const room = maxBytes - bytes([...above, ...below].join("\n")) - entries.length - 1;
  return [...above, ...clipAll(entries, room), ...below].join("\n");
}
function viewOf(found, context) {
  return {
    remarks: [...remarks(found, context), ...gaps(found, context)],
    hits: found.hits.map((hit) => {
      const { id, ref, kind, title, time, snippet, supersededBy: supersededBy2, cwd } = hit;
      const notes = [...marksOf(hit, context), ...detailLines(hit, context)];
      const folder = cwd === context.here.cwd ? void 0 : cwd;
      const isClosed = found.list === "open" ? false : void 0;
      return { id, ref, kind, title, time, snippet, supersededBy: supersededBy2, notes, folder, isClosed };
    })
  };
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

// src/commands/closing.ts
var TITLE_BYTES6 = 150;
async function workNamed(context, typed) {
  if (!typed) throw new Refusal(OPEN_WORK_TEXT.needsId);
  const { self: _, ...asker } = context;
  return context.sessions.workOf(asker, await sessionNamed(asker, typed));
}
async function closeWork(context, typed) {
  const { id, title, activeAt, sessions } = await workNamed(context, typed);
  const { earlier } = await context.sessions.chatsAround(context, sessions[0]);
  for (const chat of earlier) await markClosed(chat.id, Math.max(context.clock.now, activeAt));
  return OPEN_WORK_TEXT.closed(clip(title, TITLE_BYTES6), shortId(id))[context.language];
}
async function reopenWork(context, typed) {
  const { sessions, archived, language } = context;
  const work = await workNamed(context, typed);
  const title = clip(work.title, TITLE_BYTES6);
  const { later } = await sessions.chatsAround(context, work.sessions[0]);
  const marked = [...withoutSplitParents(work.sessions), ...later].filter(({ id }) => closedAt(id));
  const archiveNote = isArchived(work, archived) ? OPEN_WORK_TEXT.stillArchived[language] : "";
  for (const { id } of marked) await unmarkClosed(id);
  return (marked.length > 0 ? OPEN_WORK_TEXT.reopened : OPEN_WORK_TEXT.notClosed)(title)[language] + archiveNote;
}

// src/commands/privacy.ts
import { join as join6 } from "node:path";
var MAX_LISTED = 30;
var listed = (ids) => ids.slice(0, MAX_LISTED).map((id) => `
  ${oneLine(id)}`).join("") + (ids.length > MAX_LISTED ? "\n  …" : "");
var shown = (typed) => clip(oneLine(typed), 80);
function onlyOne(ids, typed) {
  if (ids.length > 1) throw new Refusal(CHAT.ambiguousSession(shown(typed), listed(ids)));
  return ids[0];
}
async function hide({ sessions, language }, session) {
  const { id, cwd } = session;
  const stored = await sessions.hide(session) ? PRIVACY.erased : PRIVACY.notYetErased;
  const outdated = outdatedProfiles().map(PRIVACY.outdated);
  const handoffs = [];
  for (const folder of new Set([cwd ?? [], (await sessions.workspaces.all()).map((each) => each.cwd)].flat())) {
    const sources = await sessions.faults.guard("handoff", () => handoffSourcesIn(folder));
    if (sources?.includes(shortId(id))) handoffs.push(HANDOFF_TEXT.ofPrivateChat(join6(folder, HANDOFF), shortId(id)));
  }
  const sentences = [...outdated, PRIVACY.hidden(shortId(id), stored, outdated.length === 0), ...handoffs];
  return sentences.map((sentence) => sentence[language]).join("\n");
}
async function forget(context, typed) {
  const { sessions, language } = context;
  if (!typed) return PRIVACY.list(privateIds().length, listed(privateIds()))[language];
  const found = await sessions.findHideable(typed);
  const ids = found.map(({ id }) => id);
  if (!onlyOne(ids, typed)) throw new Refusal(CHAT.unknownSession(shown(typed)));
  return hide(context, found[0]);
}
async function unforget({ sessions, language }, typed) {
  const id = onlyOne(idsNamedBy(typed, privateIds()), typed);
  if (!id) throw new Refusal(PRIVACY.notHidden(shown(typed)));
  await sessions.unhide(id);
  return PRIVACY.shown(shortId(id))[language];
}

// src/messages/brief.ts
var BRIEF = {
  branch: (name) => phrase(`Git branch: ${name}`, `Git 分支：${name}`),
  user: phrase("User", "用户"),
  assistant: phrase("Assistant", "助手"),
  request: phrase("Request", "需求"),
  goal: phrase("Goal", "目标"),
  summary: phrase("Latest summary", "最新摘要"),
  laterRequests: phrase("Later requests, and how each ended (shortened)", "后续需求及其结果（有删节）"),
  files: phrase("Files that the file tools edited", "文件工具改过的文件"),
  deliverables: phrase("Delivered", "已交付"),
  earlierLeftOut: phrase("(earlier ones are left out)", "（更早的已省略）"),
  middleLeftOut: phrase("(This message was long, so its middle is left out.)", "（这条消息较长，中间部分已省略。）"),
  question: phrase("Unanswered question", "尚未答复的提问"),
  conversation: phrase("Conversation", "对话"),
  lastExchanges: phrase("Last exchanges", "最后几轮对话")
};

// src/notes/brief.ts
var LAST_EXCHANGES = 3;
var MAX_REQUESTS = 100;
var REQUEST_BYTES3 = 400;
var ANSWER_BYTES2 = 300;
var MAX_FILES2 = 100;
function lastExchanges({ turns }) {
  const first = Math.min(turns.findLastIndex(isRequest), turns.length - LAST_EXCHANGES);
  return turns.slice(Math.max(0, first, turns.length - RECENT_TURNS)).flatMap(({ prompt, replies, answers, afterword }) => [prompt, ...replies, ...answers].concat(afterword ?? []));
}
function requestsBetween({ turns, firstRequest }, quoted2) {
  const start = quoted2.find(({ role }) => role === "user");
  const end = turns.findLastIndex(({ prompt }) => prompt.at === start?.at && prompt.seq === start.seq);
  return turns.slice(turns.indexOf(firstRequest) + 1, Math.max(0, end)).filter((turn) => isRequest(turn) || turn.edit).map((turn) => {
    const answer = answerOf(turn);
    return clipWords(oneLine(turn.prompt.text), REQUEST_BYTES3) + (answer ? ` → ${answerLine(answer, ANSWER_BYTES2)}` : "");
  });
}
var withLowerHeadings = (markdown) => markdown.replace(/<\/?compacted-summary>\n?/g, "").replace(/^(```[^]*?^```)|^#{1,2} /gm, (_, code) => code ?? "### ");
async function briefOf({ work, transcript, language }, full = false) {
  const { firstRequest, summary, plan, goal, question, failure, files, deliverables, todos, todosAge, ending } = work;
  const { unknownOutcome } = work;
  const list2 = (items, mark = "- ") => items.map((item) => mark + oneLine(item)).join("\n");
  const latest = (items, max) => list2([...items.length > max ? [BRIEF.earlierLeftOut[language]] : [], ...items.slice(-max)]);
  const said = transcript.entries.filter(isMessage);
  const cut = new Set(work.entries.flatMap((entry) => "cut" in entry ? entry.text : []));
  const withCutNotice = (text = "") => cut.has(text) ? `${text}

${BRIEF.middleLeftOut[language]}` : text;
  const talk = [];
  for (const { role, text } of full ? said.filter((each) => each.role !== "summary") : lastExchanges(work)) {
    const speaker = role === "user" || role === "reply" || role === "feedback" ? BRIEF.user : BRIEF.assistant;
    if (text) talk.push(`### ${speaker[language]}

${publishable(withCutNotice(text), Infinity, "keep")}`);
    await yieldIfDue();
  }
  const words = POINTER_TEXT[language];
  const interruption = ending === "open" ? "" : words.endings[ending];
  const [failed, sinceFailure] = failure ? failureLines(failure, words) : [];
  const askedNext = plan?.laterRequests[0] ? `

${words.askedAfterPlan}${requestsAfter(plan).join("; ")}` : "";
  const headingOf2 = (title) => typeof title === "string" ? title.replace(/: $|：$/, "") : title[language];
  const sections = [
    [BRIEF.request, withCutNotice(firstRequest?.prompt.text)],
    [BRIEF.laterRequests, latest(requestsBetween(work, full ? said : lastExchanges(work)), MAX_REQUESTS)],
    [BRIEF.goal, goal?.blockedBy === void 0 ? goal?.text : words.blockedGoal(goal.text, goal.blockedBy)],
    [plan ? planLabel(plan, words) : "", withLowerHeadings(withCutNotice(plan?.text)) + askedNext],
    [BRIEF.summary, withLowerHeadings(withCutNotice(summary?.text))],
    [BRIEF.files, latest(files.toReversed(), MAX_FILES2)],
    [BRIEF.deliverables, list2(deliverables.toReversed())],
    [words.todos(todosAge.laterRequests.length), list2(todos, "- [ ] ")],
    ...[failed, sinceFailure].map((line) => [line?.label ?? "", line?.pieces[0].text]),
    [OUTCOME_UNKNOWN, unknownOutcome && oneLine(unknownOutcome.text)],
    [BRIEF.question, question],
    [full ? BRIEF.conversation : BRIEF.lastExchanges, talk.join("\n\n") + (interruption && `

(${interruption})`)]
  ];
  return {
    body: sections.flatMap(([heading, body]) => body ? `## ${headingOf2(heading)}

${body}` : []).join("\n\n"),
    source: said.map(({ text }) => text).join("\n")
  };
}

// src/commands/handoff.ts
async function noteSourceOf(context, read2) {
  const { sessions, settings, language } = context;
  const transcript = await sessions.quotable(read2);
  const digest = digestOf(transcript, "keep");
  if (!digest) throw new Refusal(CHAT.empty);
  const work = await sessions.workOf(context, digest);
  const spoken = settings.language === "auto" ? languageOfChat(work.entries) : void 0;
  return { transcript, work, title: clipChars(work.title, settings.maxTitleChars), language: spoken ?? language };
}
async function save2({ sessions, folder, settings, clock, language }, draft, source) {
  const { added, keptEarlier, wasUtf16, sources } = await writeHandoff(folder, draft, clock);
  const found = library("micromatch").isMatch(HANDOFF, settings.handoffPaths, { nocase: true, dot: true });
  const unseen = await sessions.faults.guard("handoff", () => sessions.handoffGate().whyLeftOut(HANDOFF, sources));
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
  const { body: text, source } = agentsNote ? { body: agentsNote, source: agentsNote } : await briefOf(noted);
  const { work, transcript, title, language } = noted;
  const reflog = await context.sessions.faults.guard("git", () => reflogAt(context.folder.root, context.signal));
  const branch = reflog && (entryAt(reflog, work.activeAt) ?? reflog).branch;
  const body = branch ? `${BRIEF.branch(oneLine(branch))[language]}

${text}` : text;
  const sessions = work.sessions.flatMap(({ id, forkedFrom = [] }) => [id, ...forkedFrom]);
  const parent = agentsNote && transcript.header.parentSession || [];
  const otherSources = [...new Set([sessions, parent].flat())].filter((id) => id !== work.id);
  return save2(context, { session: work.id, otherSources, title, note, body, replaceable: !agentsNote }, source);
}
var saveNoteAlone = (context, title, note) => save2(context, { session: NO_SESSION, title, note: "", body: note, replaceable: false }, note);

// src/logs/archive.ts
import { join as join7 } from "node:path";
function archivedOnDisk() {
  const { archivedSessionIds } = fieldsOf(fieldsOf(readJson(join7(dshHome(), "storages", "workspace.json"))).global);
  return Array.isArray(archivedSessionIds) ? archivedSessionIds : [];
}

export {
  CHAT,
  excluded,
  explain,
  changesNote,
  sessionNamed,
  firstWord,
  RPC_NAME,
  STASH_ID_START,
  PROTOCOL,
  MAX_TEXT_CHARS,
  checkExclude,
  SLASH,
  PRIVACY,
  closedAt,
  SEARCH,
  readMoment,
  OPEN_WORK,
  ALL_TIME,
  parseQuery,
  quoteLines,
  planLines,
  outcomeOf,
  Sessions,
  WHY,
  assertStashFits,
  STASH_ALIASES,
  sizeText,
  list,
  save,
  saveUnderFreeName,
  load,
  remove,
  restore,
  reflogAt,
  entryAt,
  journalRoots,
  journalFacts,
  journalLines,
  journalFor,
  withoutPointer,
  makePointer,
  assertFits,
  unquoted,
  parseOptions,
  openStreams,
  rowText,
  skippedText,
  add,
  DECIDE_OPTIONS,
  parseDecision,
  decide,
  recordDecision,
  withdraw,
  recordWithdrawal,
  decisionViews,
  promptsToPin,
  decisions,
  read,
  pageNumber,
  turnNumber,
  stillOpen,
  searchFor,
  searchForPerson,
  headline,
  detailLines,
  remarks,
  moreLine,
  clipAll,
  resultsText,
  viewOf,
  MAX_TAIL,
  tail,
  select,
  since,
  containing,
  matching,
  archivedOnDisk,
  closeWork,
  reopenWork,
  hide,
  forget,
  unforget,
  briefOf,
  noteSourceOf,
  saveHandoff,
  saveNoteAlone
};
