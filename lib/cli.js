#!/usr/bin/env node
import {
  ALL_TIME,
  CHAT,
  DECIDE_OPTIONS,
  MAX_TAIL,
  OPEN_WORK,
  PRIVACY,
  SEARCH,
  STASH_ALIASES,
  Sessions,
  WHY,
  add,
  archivedOnDisk,
  assertFits,
  assertStashFits,
  checkExclude,
  closeWork,
  containing,
  decisions,
  detailLines,
  excluded,
  explain,
  forget,
  headline,
  list,
  load,
  makePointer,
  matching,
  moreLine,
  noteSourceOf,
  openStreams,
  parseDecision,
  parseOptions,
  parseQuery,
  read,
  readMoment,
  recordDecision,
  recordWithdrawal,
  remarks,
  remove,
  reopenWork,
  restore,
  rowText,
  save,
  saveHandoff,
  saveNoteAlone,
  searchForPerson,
  select,
  since,
  sizeText,
  skippedText,
  tail,
  unforget
} from "./chunk-ZCNZEX3H.js";
import {
  DEFAULTS,
  FILES,
  Faults,
  JOURNAL,
  JOURNAL_TEXT,
  LogFiles,
  Refusal,
  STASHES,
  STREAMS,
  assertHandoffFits,
  bytes,
  clipChars,
  codeOf,
  commandLineProfile,
  comparable,
  decodeFile,
  dshHome,
  encodingOf,
  expandHome,
  isPrivateRun,
  languageOf,
  librariesInstalled,
  library,
  logsUnder,
  messageOf,
  oneLine,
  outdatedProfiles,
  ownPath,
  phrase,
  plural,
  printable,
  readProfiles,
  realPath,
  recordedLogRoot,
  redact,
  redactAndClip,
  shortId,
  splitFrontMatter,
  storePath,
  streamNamed,
  whyOff,
  withLf
} from "./chunk-YTMBR2U4.js";

// src/cli/main.ts
import { createRequire } from "node:module";

// src/messages/help.ts
var HELP = {
  program: "See a workspace's next pointer, search DSH's past sessions, and keep handoffs, stashes and decisions.",
  cwd: "the workspace (default: the one around the current folder)",
  hint: "(--help shows the usage)",
  searchHint: "(--help shows the usage; to search for one of these options, put -- before it)",
  search: "find sessions, handoffs, stashes and journal entries",
  words: 'words, a date phrase such as "last week", or both',
  since: 'only what was said from then: a date, "yesterday", 3d, ...',
  until: "only what was said up to then, that day included",
  limit: "how many results",
  all: "every workspace",
  json: "print JSON",
  needsWords: "error: give words or a date to search for",
  open: "list the unfinished work, latest first",
  close: "take a piece of work off the list of unfinished work",
  reopen: "undo close",
  show: "read a search result, from its latest exchanges back",
  id: "its id, or the start of one",
  showWords: "show only the passages that match these",
  turn: "only this turn of the outline, with all its messages and commands",
  page: "a later page",
  showAll: "look in every workspace",
  stash: "named notes in .dsh/stashes/: alone it lists them, and with a number it prints that one",
  full: "save: mark it as a whole conversation; load: print all of a long one",
  save: "save standard input as a stash",
  name: "its name (default: its first line)",
  stashText: "the stash's text",
  load: "print a stash",
  ref: "its id, its name, or the start of its name",
  list: "list the stashes",
  rm: "remove a stash",
  restore: "bring a removed stash back",
  forget: "keep a session out of pointers and search, and erase what was stored of it; alone it lists them",
  unforget: "undo forget, or a chat being private",
  sessionId: "the session's id, or its start",
  journal: "the shared record in .dsh/journal/",
  add: "append an entry",
  entry: "the entry (default: standard input)",
  tail: "a stream's latest entries",
  lines: "how many",
  grep: "entries of any stream with a matching value, in any letter case",
  pattern: "text, or a regular expression",
  fixedStrings: "take the pattern as text only",
  journalSince: "entries of any stream from a time on",
  time: 'a date or time, "yesterday", 2h, ...',
  pointer: "print the pointer that the next chat here would get, and why",
  prompt: "that chat's first prompt",
  handoff: "write .dsh/handoff.md from the latest work here",
  note: "your own words, to go on top, or - for standard input",
  theNote: "the note",
  decide: "record a decision",
  decision: '<what>, or <what> -- <why>; in PowerShell, "<what>" "<why>"',
  domain: "what it is about",
  owner: "who decided",
  supersedes: "the decisions that it replaces, with commas between",
  withdraw: "end a decision without replacing it",
  decisionIds: "as `decisions` shows them, such as d-3",
  withdrawer: "who withdraws it",
  decisions: "list the standing decisions",
  doctor: "check each profile's settings, the store and the index",
  theEntry: "the entry",
  unknownCommand: (id) => `error: unknown command ${JSON.stringify(id)}`,
  needsPipe: (what) => `error: pipe ${what} to standard input`,
  needsNumber: (max) => `It must be a whole number from 1 to ${max}.`,
  oldNode: (version) => `it needs Node 22.19 or later, as DSH does; this is ${version}`,
  noLibraries: "its dependencies are not installed; run `npm install --omit=dev` in its folder"
};

// src/cli/run.ts
import { existsSync as existsSync2, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join as join2, resolve } from "node:path";

// src/messages/cli.ts
var CLI = {
  store: (path, size) => phrase(`Store: ${path} (${size})`, `存储：${path}（${size}）`),
  profile: (name, version, isOff) => phrase(
    `Profile ${name}: version ${version}${isOff ? ", off" : ""}`,
    `profile ${name}：版本 ${version}${isOff ? "，已关闭" : ""}`
  ),
  noProfile: phrase("No profile has the plugin.", "没有任何 profile 安装了本插件。"),
  willGetPointer: (cwd, size) => phrase(
    `The next chat in ${cwd} would get this pointer (${size} bytes):`,
    `${cwd} 中的下一个会话将收到以下提示（${size} 字节）：`
  ),
  noteAlone: phrase("There is no session here to describe, so give a note.", "这里还没有可记录的会话，请提供备注。"),
  handoffTitle: phrase("Handoff", "交接"),
  handoffOf: (title, id) => phrase(`It describes session ${id}, "${title}".`, `内容来自会话 ${id}「${title}」。`),
  indexed: (sessions, workspaces) => phrase(
    `Index: ${plural(sessions, "session")} in ${plural(workspaces, "workspace")}`,
    `索引：${workspaces} 个工作区，共 ${sessions} 个会话`
  ),
  neverRan: (folder) => phrase(
    `This version of the plugin has not run in this DSH home (${folder}). Start DSH once with it installed, or set DSH_HOME.`,
    `此版本的插件尚未在该 DSH 目录中运行过（${folder}）。请在装好后启动一次 DSH，或设置 DSH_HOME。`
  ),
  off: phrase("The plugin is off in DSH's settings.", "插件已在 DSH 配置中关闭。"),
  notErased: phrase(
    "Some hidden text is still in the store, though it is not served. Run this again when no other process holds the store.",
    "索引中仍留有已隐藏的内容（不会被使用）。请在没有其他进程占用索引时再运行一次。"
  ),
  damaged: phrase(
    "The store is damaged. Delete it; it is rebuilt from the logs.",
    "存储已损坏。删除即可，它会根据日志重建。"
  ),
  indexing: (left) => phrase(`Indexing sessions: ${left} left`, `正在索引会话：还剩 ${left} 个`),
  noLogFiles: phrase(
    "This DSH keeps no log files, so only the sessions that it has indexed are seen, even if deleted since. /recall in DSH brings them up to date.",
    "当前 DSH 不以文件保存日志，因此只能看到它已索引的会话，其中可能有已删除的。在 DSH 中运行 /recall 即可更新。"
  ),
  needsLogFiles: phrase(
    "This DSH keeps no log files, so only /continuity in DSH can show the pointer.",
    "当前 DSH 不以文件保存日志，只能在 DSH 中用 /continuity 查看提示。"
  ),
  noLogFolder: (root) => phrase(
    `DSH's logs were in ${root}, which is gone. Start DSH once.`,
    `DSH 的日志原在 ${root}，该目录已不存在。请启动一次 DSH。`
  ),
  notIndexed: (missing) => phrase(
    `Sessions that could not be indexed from here: ${missing}. Run /recall in DSH.`,
    `有 ${missing} 个会话无法在这里索引，请在 DSH 中运行一次 /recall。`
  ),
  nothingHere: (cwd) => phrase(
    `${cwd} has no sessions or notes. For other workspaces, pass --cwd or --all.`,
    `${cwd} 中没有会话或笔记。要搜索其他工作区，请加 --cwd 或 --all。`
  ),
  allWell: phrase("All is well.", "一切正常。"),
  notAFolder: (root) => phrase(`--cwd: ${root} is not a folder.`, `--cwd：${root} 不是文件夹。`),
  more: (page) => phrase(`More: --page ${page}`, `更多内容：--page ${page}`),
  noStore: phrase("none", "不存在"),
  settings: (scope, exclude) => phrase(
    `Settings: scope ${scope}; exclude ${exclude || "none"}`,
    `配置：scope ${scope}；exclude ${exclude || "无"}`
  )
};

// src/cli/index-access.ts
import { existsSync } from "node:fs";
import { join } from "node:path";

// src/cli/terminal.ts
import { once } from "node:events";
var coloured = () => process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
async function write(text) {
  showStatus("");
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}
var say = (text, style) => write(style && coloured() ? `\x1B[1m${printable(text)}\x1B[22m
` : `${printable(text)}
`);
var status = "";
function showStatus(text) {
  if (!process.stderr.isTTY || process.env.TERM === "dumb" || text === status) return;
  status = text;
  process.stderr.write(`\r\x1B[K${text}`);
}
function warn(text) {
  showStatus("");
  console.error(printable(text));
}
var json = (value) => JSON.stringify(value).replace(
  /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
  (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`
);
async function readInput(command, what, language, check) {
  if (process.stdin.isTTY) command.error(HELP.needsPipe(what));
  const chunks = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    check(size += chunk.length);
    chunks.push(chunk);
  }
  const data = Buffer.concat(chunks);
  const text = decodeFile(data, FILES.standardInput);
  if (encodingOf(data) === "gb18030") warn(FILES.readAsGbk[language]);
  return withLf(text);
}
var wholeNumber = (max) => (text) => {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= max) return Number(text);
  throw new (library("commander")).InvalidArgumentError(HELP.needsNumber(max));
};

// src/cli/index-access.ts
function logRoot() {
  const recorded = recordedLogRoot();
  return recorded === void 0 ? join(dshHome(), "sessions") : recorded;
}
function languageOfLocale({ language }) {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  const locale = LC_ALL || LC_MESSAGES || LANG || new Intl.Collator().resolvedOptions().locale;
  return language !== "auto" ? language : /^zh/i.test(locale) ? "zh" : "en";
}
function openIndex() {
  const { settings = DEFAULTS, mistakes = [], hasRun = false } = commandLineProfile() ?? {};
  const source = logsUnder(logRoot() ?? ownPath("no-logs"));
  const store = hasRun || existsSync(storePath()) ? "file or memory" : "memory";
  const language = languageOfLocale(settings);
  const onProgress = ({ missing }) => showStatus(missing > 0 ? CLI.indexing(missing)[language] : "");
  const sessions = Sessions.open(source, new Faults(), { settings, store, onProgress });
  const off = sessions.workspaces.exclude.doubt ?? whyOff(mistakes) ?? (settings.enabled ? void 0 : CLI.off);
  return { settings, language, sessions, off };
}
function indexProblems({ missing, unreadable }) {
  const root = recordedLogRoot();
  const isGone = root && !root.startsWith(dshHome()) && !existsSync(root);
  return [
    ...root === void 0 ? [CLI.neverRan(ownPath())] : [],
    ...isGone ? [CLI.noLogFolder(root)] : [],
    ...missing > 0 ? [CLI.notIndexed(missing)] : [],
    ...unreadable > 0 ? [SEARCH.unreadable(unreadable)] : []
  ];
}

// src/cli/run.ts
function hasLogs(folder) {
  const root = logRoot();
  return Boolean(root && existsSync2(new LogFiles(root).directoryOf(folder)));
}
async function workspaceAround(start, workspaces) {
  const hasFiles = (folder) => [JOURNAL, STASHES].some((path) => existsSync2(join2(folder, path)));
  if (hasFiles(start)) return start;
  const known = new Set((await workspaces.all()).map(({ real }) => real));
  for (let folder = start; folder !== dirname(folder) && folder !== homedir(); folder = dirname(folder)) {
    if (hasFiles(folder) || hasLogs(folder) || known.has(comparable(await realPath(folder)))) return folder;
    if (existsSync2(join2(folder, ".git"))) break;
  }
  return start;
}
async function rootOf(given, workspaces) {
  if (given === void 0) return workspaceAround(process.cwd(), workspaces);
  const root = resolve(expandHome(given));
  if (statSync(root, { throwIfNoEntry: false })?.isDirectory()) return root;
  if (hasLogs(root) || (await workspaces.all()).some(({ cwd }) => cwd === root)) return root;
  throw new Refusal(CLI.notAFolder(root));
}
async function withIndex(work) {
  const access = openIndex();
  try {
    const text = await work(access);
    if (text !== void 0) await say(text);
  } catch (error) {
    warn(`dsh-continuity: ${explain(error, access.language)}`);
    process.exitCode = 1;
  } finally {
    access.sessions.close();
  }
}
function inWorkspace(command, work) {
  return withIndex(async (access) => {
    const { workspaces } = access.sessions;
    if (access.off) throw new Refusal(access.off);
    const { cwd, all } = command.optsWithGlobals();
    const root = await rootOf(cwd, workspaces);
    const here = await workspaces.resolve(cwd ? root : process.cwd()) && await workspaces.resolve(root);
    if (!here) throw excluded(workspaces);
    const folder = { root, readOnly: false };
    const [scope, archived] = [all ? "global" : void 0, new Set(archivedOnDisk())];
    return work({ ...access, here, scope, archived, folder, clock: { now: Date.now() } });
  });
}

// src/cli/decisions.ts
function withReasonMark(words, program) {
  const mark = process.argv.indexOf("--");
  if (mark < 0) {
    const arePhrases = words.some((word) => /\s/.test(word)) || words.every((word) => /[\u4e00-\u9fff]/.test(word));
    return words.length === 2 && arePhrases ? words.toSpliced(1, 0, "--") : words;
  }
  const after = process.argv.slice(mark + 1);
  const before = words.slice(0, words.length - after.length);
  const cwd = after.findIndex((word) => /^--cwd(?:=|$)/.test(word));
  if (cwd >= 0) program.parseOptions(after.splice(cwd, after[cwd] === "--cwd" ? 2 : 1));
  return [...before, "--", ...after];
}
var asArguments = (options) => options.flatMap(([name, values]) => [values].flat().map((value) => `--${name}=${value}`));
function withOptionsUnquoted(words) {
  const [, decision = "", end] = words.length === 1 && /^([^]*?)((?: -- | --supersedes[ =]d-\d)[^]*)/.exec(words[0]) || [];
  if (!end) return words;
  const { text, options, inner } = parseOptions(end, DECIDE_OPTIONS);
  if (inner || options.size === 0) return words;
  return [decision, ...text.split(/^(--) /).filter(Boolean), ...asArguments([...options])];
}
function decisionCommands(program) {
  program.command("decide").description(HELP.decide).argument("<words...>", HELP.decision).option("--domain <name>", HELP.domain).option("--owner <name>", HELP.owner).option("--supersedes <ids>", HELP.supersedes, (ids, earlier = []) => [...earlier, ids]).action((words, options, command) => {
    try {
      const typed = withOptionsUnquoted(withReasonMark(words, program));
      const decision = parseDecision([...typed, ...asArguments(Object.entries(options))]);
      return inWorkspace(command, (run2) => recordDecision(run2, decision));
    } catch (error) {
      return command.error(`error: ${messageOf(error)}`);
    }
  });
  program.command("withdraw").description(HELP.withdraw).argument("<ids...>", HELP.decisionIds).option("--owner <name>", HELP.withdrawer).action(
    (ids, { owner }, command) => inWorkspace(command, (run2) => recordWithdrawal(run2, ids, owner))
  );
  program.command("decisions").description(HELP.decisions).action((_options, command) => inWorkspace(command, decisions));
}

// src/cli/doctor.ts
import { existsSync as existsSync3, statSync as statSync2 } from "node:fs";
async function findings({ off, sessions }) {
  if (sessions.isStoreDamaged()) return [CLI.damaged];
  const problems = off ? [CLI.off] : indexProblems(await sessions.indexEverything());
  return await sessions.tidy("wholly") ? problems : [...problems, CLI.notErased];
}
async function doctor() {
  const access = openIndex();
  const { settings, sessions, language } = access;
  const { workspaces, faults } = sessions;
  const exclude = await checkExclude(workspaces.exclude);
  if (exclude.isStuck) {
    for (const problem2 of exclude.problems) await say(`! ${problem2[language]}`);
    sessions.close();
    process.exit(1);
  }
  const found = await faults.guard("doctor", () => findings(access)) ?? [];
  const cwds = (await workspaces.all()).map(({ cwd }) => cwd);
  const count = sessions.countIndexed(cwds);
  sessions.close();
  const size = existsSync3(storePath()) ? sizeText(statSync2(storePath()).size) : CLI.noStore[language];
  const profiles = readProfiles();
  const installed = profiles.filter(({ version }) => version);
  for (const { name, version, settings: own } of installed)
    await say(CLI.profile(name, version, !own.enabled || Boolean(workspaces.exclude.doubt))[language]);
  if (installed.length === 0) await say(CLI.noProfile[language]);
  await say(CLI.store(storePath(), size)[language]);
  await say(CLI.settings(settings.scope, workspaces.exclude.join(", "))[language]);
  await say(CLI.indexed(count, cwds.length)[language]);
  if (recordedLogRoot() === null) await say(CLI.noLogFiles[language]);
  const mistakes = profiles.flatMap((profile) => profile.mistakes.map((each) => `${each.file}: ${each[language]}`));
  const others = [...exclude.problems, ...outdatedProfiles().map(PRIVACY.outdated), ...found].map(
    (problem2) => problem2[language]
  );
  const problems = [...new Set(mistakes), ...faults.list(), ...others];
  for (const problem2 of problems) await say(`! ${problem2}`);
  if (problems.length === 0) await say(CLI.allWell[language]);
  else process.exitCode = 1;
}

// src/cli/journal.ts
var INPUT_SLACK = 4;
function parseEntry(text) {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    throw new Refusal(JOURNAL_TEXT.notJson(redact(messageOf(error))));
  }
}
async function printRows(run2, readers, rows, options) {
  let count = 0;
  for await (const row of rows) {
    if (options.json) await write(`${count === 0 ? "[" : ","}
${json({ ...row.entry, stream: row.stream })}`);
    else await say(rowText(row, run2));
    count++;
  }
  if (options.json) await write(count === 0 ? "[]\n" : "\n]\n");
  else if (count === 0) warn(JOURNAL_TEXT.noEntries[run2.language]);
  skippedText(readers, run2).forEach(warn);
}
var printMatches = (command, options, filter) => inWorkspace(command, async (run2) => {
  const readers = await openStreams(run2);
  await printRows(run2, readers, select(readers, filter(run2)), options);
});
function journalCommands(program) {
  const journal = program.command("journal").description(HELP.journal);
  const action = (name, description) => journal.command(name).description(description).option("--json", HELP.json);
  action("add", HELP.add).argument("<stream>", STREAMS.join(", ")).argument("[json]", HELP.entry).action(
    (name, given, options, command) => inWorkspace(command, async (run2) => {
      const stream = streamNamed(name);
      const piped = () => readInput(command, HELP.theEntry, run2.language, (size) => assertFits(size / INPUT_SLACK));
      const typed = given === void 0 || given === "-" ? await piped() : given;
      const { entry, text, remarks: remarks2 } = await add(run2, stream, parseEntry(typed));
      if (!options.json) return text;
      await write(`${json(entry)}
`);
      if (remarks2) warn(remarks2.trim());
    })
  );
  action("tail", HELP.tail).argument("<stream>", STREAMS.join(", ")).option("-n, --lines <n>", HELP.lines, wholeNumber(MAX_TAIL), 10).action(
    (name, options, command) => inWorkspace(command, async (run2) => {
      const readers = await openStreams(run2, [streamNamed(name)]);
      await printRows(run2, readers, tail(readers[0], options.lines), options);
    })
  );
  action("grep", HELP.grep).argument("<pattern>", HELP.pattern).option("-F, --fixed-strings", HELP.fixedStrings).action(
    (pattern, options, command) => printMatches(command, options, () => (options.fixedStrings ? containing : matching)(pattern))
  );
  action("since", HELP.journalSince).argument("<time...>", HELP.time).action(
    (words, options, command) => printMatches(command, options, (run2) => since(readMoment(words.join(" "), run2.clock).since))
  );
}

// src/cli/pointer.ts
async function pointerFor(run2, prompt, settings) {
  const spoken = prompt.trim() ? languageOf(prompt) : run2.language;
  return makePointer({
    ...run2,
    here: await run2.sessions.workspaces.add(run2.here.cwd),
    settings,
    prompt,
    use: void 0,
    hasTool: settings.tools.includes("recall"),
    language: settings.language === "auto" ? spoken : settings.language
  });
}
async function printPointer(run2, prompt, asJson2) {
  const { settings, language, sessions } = run2;
  if (recordedLogRoot() === null) throw new Refusal(CLI.needsLogFiles);
  const {
    pointer,
    notes,
    why: reasons
  } = isPrivateRun() ? { why: [WHY.privateRun] } : await pointerFor(run2, prompt, settings);
  const why = reasons.map((reason) => oneLine(reason[language]));
  const size = bytes(pointer?.text ?? "");
  if (asJson2)
    await write(
      `${json({ text: pointer?.text ?? null, bytes: size, session: pointer?.work.id ?? null, why, notes })}
`
    );
  else if (pointer)
    await say(`${CLI.willGetPointer(run2.here.cwd, size)[language]}

${pointer.text}

${why.join("\n")}`);
  else await say(CHAT.noPointer(why)[language] + (notes ? `
${CHAT.willGetNotes(notes)[language]}` : ""));
  const problems = indexProblems({ missing: 0, unreadable: 0 }).map((problem2) => problem2[language]);
  for (const line of [...sessions.faults.list(), ...problems]) warn(line);
}
async function handoff(run2, note) {
  const work = (await pointerFor(run2, "", { ...run2.settings, scope: "workspace", maxBytes: Infinity })).pointer?.work;
  const transcript = work && await run2.sessions.transcriptOf(work);
  if (!work || !transcript) {
    if (!note) throw new Refusal(CLI.noteAlone);
    return say(await saveNoteAlone(run2, CLI.handoffTitle[run2.language], note));
  }
  await say(await saveHandoff(run2, await noteSourceOf(run2, transcript), note));
  await say(CLI.handoffOf(clipChars(work.title, run2.settings.maxTitleChars), shortId(work.id))[run2.language]);
}
function pointerCommands(program) {
  program.command("pointer").description(HELP.pointer).argument("[prompt...]", HELP.prompt).option("--json", HELP.json).action(
    (words, options, command) => inWorkspace(command, (run2) => printPointer(run2, words.join(" "), options.json === true))
  );
  program.command("handoff").description(HELP.handoff).argument("[note...]", HELP.note).action(
    (words, _options, command) => inWorkspace(command, async (run2) => {
      const typed = words.join(" ");
      const note = typed === "-" ? await readInput(command, HELP.theNote, run2.language, assertHandoffFits) : typed;
      await handoff(run2, note.trim()).finally(() => run2.sessions.faults.list().forEach(warn));
    })
  );
}

// src/cli/privacy.ts
var run = (change, id = "") => withIndex((access) => change(access, id.trim()));
function privacyCommands(program) {
  program.command("forget").description(HELP.forget).argument("[id]", HELP.sessionId).action((id) => run(forget, id));
  program.command("unforget").description(HELP.unforget).argument("<id>", HELP.sessionId).action((id) => run(unforget, id));
}

// src/cli/search.ts
function boundsOf({ since: since2, until }, clock) {
  if (since2 === void 0 && until === void 0) return void 0;
  return {
    since: since2 === void 0 ? ALL_TIME.since : readMoment(since2, clock).since,
    until: until === void 0 ? ALL_TIME.until : readMoment(until, clock).until
  };
}
function asJson(query, { terms, period = ALL_TIME, hits, more, outside }) {
  const iso = (time) => new Date(time).toISOString();
  return json({
    query,
    tokens: terms,
    since: period.since === ALL_TIME.since ? null : iso(period.since),
    until: period.until === ALL_TIME.until ? null : iso(period.until),
    results: hits.map(
      ({ id, kind, title, time, score, snippet, supersededBy, file, work, later, runs, running, alsoIn }) => ({
        id,
        kind,
        title,
        time: iso(time),
        score: Number(score.toPrecision(4)),
        snippet,
        ...supersededBy && { supersededBy },
        ...outside && { outside },
        file,
        later,
        runs,
        running,
        alsoIn,
        ...work && { todos: work.open.includes("todos") ? work.account.todos : [], open: work.open },
        ...work?.isUnsure && { unsure: true }
      })
    ),
    more
  });
}
async function search(run2, words, options) {
  const found = await searchForPerson(run2, parseQuery(words, run2.clock, boundsOf(options, run2.clock)), options);
  if (options.json) await write(`${asJson(words, found)}
`);
  else {
    for (const line of remarks(found, run2)) await say(line);
    for (const hit of found.hits) {
      await say(headline(hit, run2), "bold");
      for (const line of [hit.snippet, ...detailLines(hit, run2)]) await say(`  ${line}`);
    }
  }
  const warnings = [
    options.json && found.cut,
    options.json && found.elsewhere && SEARCH.elsewhere,
    ...indexProblems(found),
    recordedLogRoot() === null && CLI.noLogFiles,
    found.empty && !run2.scope && CLI.nothingHere(run2.here.cwd)
  ].flatMap((warning) => warning ? warning[run2.language] : []);
  const more = options.json ? [] : moreLine(found, SEARCH.pageOption(options.page + 1), run2);
  for (const line of [...more, ...run2.sessions.faults.list(), ...warnings]) warn(line);
}
var withListOptions = (command) => command.option("--limit <n>", HELP.limit, wholeNumber(200), 10).option("--page <n>", HELP.page, wholeNumber(1e6), 1).option("--all", HELP.all).option("--json", HELP.json);
function searchCommands(program) {
  withListOptions(program.command("search")).description(HELP.search).argument("[words...]", HELP.words).option("--since <time>", HELP.since).option("--until <time>", HELP.until).allowUnknownOption().showHelpAfterError(HELP.searchHint).action((words, options, command) => {
    if (!words.join("").trim() && !options.since && !options.until) command.error(HELP.needsWords);
    return inWorkspace(command, (run2) => search(run2, words.join(" "), options));
  });
  withListOptions(program.command("open")).description(HELP.open).action((options, command) => inWorkspace(command, (run2) => search(run2, OPEN_WORK, options)));
  for (const [name, change] of [
    ["close", closeWork],
    ["reopen", reopenWork]
  ])
    program.command(name).description(HELP[name]).argument("<id>", HELP.sessionId).action((id, _options, command) => inWorkspace(command, (run2) => change(run2, id.trim())));
  program.command("show").description(HELP.show).argument("<id>", HELP.id).argument("[words...]", HELP.showWords).option("--turn <n>", HELP.turn, wholeNumber(1e6)).option("--page <n>", HELP.page, wholeNumber(1e6), 1).option("--all", HELP.showAll).allowUnknownOption().action(
    (id, words, { page, turn }, command) => inWorkspace(command, async (run2) => {
      const { text, more } = await read(run2, { id, words: words.join(" "), turn, page });
      await say(text);
      if (recordedLogRoot() === null) warn(CLI.noLogFiles[run2.language]);
      if (more) warn(CLI.more(page + 1)[run2.language]);
    })
  );
}

// src/cli/stash.ts
var print = (command, ref, full = false) => inWorkspace(command, async (run2) => {
  const { text, cut } = await load(run2, ref, full);
  await say(text);
  if (cut) warn(cut);
});
function stashCommands(program) {
  const stash = program.command("stash").description(HELP.stash).argument("[id]").option("--full", HELP.full).action((id, { full }, command) => {
    if (id !== void 0 && !/^\d+$/.test(id)) command.error(HELP.unknownCommand(id));
    return id === void 0 ? inWorkspace(command, list) : print(command, id, full);
  });
  const action = (name, description) => stash.command(name).aliases(STASH_ALIASES[name]).description(description);
  action("save", HELP.save).argument("[name...]", HELP.name).action(
    (words, _options, command) => inWorkspace(command, async (run2) => {
      const body = await readInput(command, HELP.stashText, run2.language, assertStashFits);
      const firstLine = /[^\s#].*/.exec(redactAndClip(splitFrontMatter(body).body, 1e3, "keep"))?.[0] ?? "";
      const name = words.join(" ") || clipChars(firstLine, run2.settings.maxTitleChars);
      return save(run2, { name, body, mode: stash.opts().full ? "full" : "summary" });
    })
  );
  action("load", HELP.load).argument("<ref...>", HELP.ref).action((words, _options, command) => print(command, words.join(" "), stash.opts().full));
  action("list", HELP.list).action((_options, command) => inWorkspace(command, list));
  for (const [name, change] of [["rm", remove], ["restore", restore]]) {
    action(name, HELP[name]).argument("<ref...>", HELP.ref).action(
      (words, _options, command) => inWorkspace(command, (run2) => change(run2, words.join(" ")))
    );
  }
}

// src/cli/main.ts
function obstacle() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 22 || major === 22 && minor < 19) return HELP.oldNode(process.version);
  return librariesInstalled() ? void 0 : HELP.noLibraries;
}
async function main() {
  const program = new (library("commander")).Command("dsh-continuity").description(HELP.program).version(createRequire(import.meta.url)("../package.json").version).option("--cwd <folder>", HELP.cwd).configureHelp({ showGlobalOptions: true }).showHelpAfterError(HELP.hint).exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));
  pointerCommands(program);
  searchCommands(program);
  stashCommands(program);
  decisionCommands(program);
  journalCommands(program);
  privacyCommands(program);
  program.command("doctor").description(HELP.doctor).action(doctor);
  await program.parseAsync();
}
process.stdout.on("error", (error) => process.exit(codeOf(error) === "EPIPE" ? 0 : 1));
var problem = obstacle();
if (problem) warn(`dsh-continuity: ${problem}`);
if (problem) process.exitCode = 1;
else await main();
