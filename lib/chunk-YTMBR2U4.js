// src/platform/name.ts
var PLUGIN = "session-continuity";
var PACKAGE = `dsh-${PLUGIN}`;

// src/platform/errors.ts
var messageOf = (error) => error instanceof Error ? error.message : typeof error === "string" ? error : "unknown error";
var codeOf = (error) => error?.code;

// src/platform/libraries.ts
import { createRequire } from "node:module";
var require2 = createRequire(import.meta.url);
var LOADERS = {
  commander: () => require2("commander"),
  "fastest-levenshtein": () => require2("fastest-levenshtein"),
  "js-yaml": () => require2("js-yaml"),
  marked: () => require2("marked"),
  micromatch: () => require2("micromatch"),
  minizlib: () => require2("minizlib"),
  porter2: () => require2("porter2"),
  "stubborn-fs": () => require2("stubborn-fs"),
  valibot: () => require2("valibot")
};
var library = (name) => LOADERS[name]();
function librariesInstalled() {
  try {
    for (const name of Object.keys(LOADERS)) require2.resolve(name);
    return true;
  } catch {
    return false;
  }
}

// src/files/private-marks.ts
import { existsSync as existsSync2 } from "node:fs";
import { rename } from "node:fs/promises";

// src/platform/fields.ts
var fieldsOf = (value) => typeof value === "object" && value ? value : {};
var itemsOf = (value) => Array.isArray(value) ? value.map(fieldsOf) : [];
function parseJson(text2) {
  try {
    return JSON.parse(text2);
  } catch {
    return void 0;
  }
}

// src/files/home.ts
import { chmodSync, mkdirSync, readFileSync, statSync as statSync2 } from "node:fs";
import { basename as basename4, dirname as dirname3, join as join3, relative, resolve, sep } from "node:path";
import { unescape } from "node:querystring";

// src/files/paths.ts
import { realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
var comparable = (path2, platform = process.platform) => platform === "win32" ? path2.replaceAll("/", "\\").toLowerCase() : path2;
var expandHome = (path2) => path2.replace(/^~(?=$|[\\/])/, () => homedir());
async function realPath(path2) {
  try {
    return await realpath(path2);
  } catch {
    return dirname(path2) === path2 ? path2 : join(await realPath(dirname(path2)), basename(path2));
  }
}
function* selfAndParents(path2) {
  yield path2;
  if (dirname(path2) !== path2) yield* selfAndParents(dirname(path2));
}
var isGlob = (pattern2) => /[*?[{(]/.test(pattern2);

// src/files/read.ts
import { closeSync, constants, existsSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { open, readdir, stat } from "node:fs/promises";
import { basename as basename2 } from "node:path";

// src/messages/phrase.ts
var phrase = (en3, zh3) => ({ en: en3, zh: zh3 });
var plural = (count2, noun) => `${count2} ${noun}${String(count2) === "1" ? "" : "s"}`;
var Refusal = class extends Error {
  phrase;
  constructor(reason) {
    super(reason.en);
    this.phrase = reason;
  }
};
var FULL = phrase("The disk is full, so nothing was saved", "磁盘已满，未保存任何内容");
var FORBIDDEN = phrase("A file or folder may not be read or changed", "没有权限读取或修改某个文件或目录");
var SYSTEM_CAUSES = new Map(
  Object.entries({ ENOSPC: FULL, EDQUOT: FULL, EACCES: FORBIDDEN, EROFS: FORBIDDEN })
);
function causeOf(error) {
  if (error instanceof Refusal) return error.phrase;
  const [known, message] = [SYSTEM_CAUSES.get(codeOf(error)), messageOf(error)];
  return known ? phrase(`${known.en} (${message})`, `${known.zh}（${message}）`) : phrase(message, message);
}

// src/messages/files.ts
var FILES = {
  badPattern: (pattern2, cause) => phrase(`${pattern2}: ${cause}`, `${pattern2}：${cause}`),
  redacted: (count2, places) => phrase(
    `
Redacted what looked like ${count2 === 1 ? "a secret" : `${count2} secrets`}: ${places}`,
    `
已将 ${count2} 处疑似密钥的内容脱敏：${places}`
  ),
  escapesRemoved: phrase("\nTerminal colour codes were removed.", "\n已去除终端颜色代码。"),
  undecodable: (what) => {
    const { en: en3, zh: zh3 } = typeof what === "string" ? phrase(what, `${what} `) : what;
    return phrase(
      `${en3} is not valid UTF-8, UTF-16 with a BOM, or GBK: it has stray bytes, or mixes encodings. Nothing was changed. Save it as UTF-8.`,
      `${zh3}不是有效的 UTF-8、带 BOM 的 UTF-16 或 GBK：其中有无效字节，或混用了多种编码。未作任何改动，请另存为 UTF-8。`
    );
  },
  readAsGbk: phrase("Standard input is not UTF-8, and was read as GBK.", "标准输入不是 UTF-8，已按 GBK 读取。"),
  standardInput: phrase("Standard input", "标准输入"),
  readOnly: phrase(
    "This session is read-only, so nothing was written. Allow workspace writes and try again.",
    "当前会话是只读的，未写入任何内容。请先允许写入工作区，再重试。"
  ),
  brokenLink: (path2) => phrase(`${path2} is behind a broken or looping link.`, `${path2} 经过了失效或循环的链接。`),
  linkLeavesWorkspace: (path2) => phrase(`${path2} is behind a link that leaves the workspace.`, `${path2} 经过了指向工作区之外的链接。`),
  inUse: (name, code) => phrase(
    `${name} is open in another program, or may not be changed (${code}). It was left as it is.`,
    `${name} 正被其他程序占用，或不允许修改（${code}），该文件未作改动。`
  ),
  notRegular: (name) => phrase(`${name} is not a regular file.`, `${name} 不是普通文件。`),
  lockNotEmpty: (lockFile) => phrase(`${lockFile} should be empty. Move it away and try again.`, `${lockFile} 应为空文件，请移走后重试。`),
  lockHeld: (lockFile, seconds) => phrase(
    `Another process has held ${lockFile} for ${seconds} s, so nothing was written. Try again.`,
    `${lockFile} 已被其他进程占用 ${seconds} 秒，未写入任何内容，请重试。`
  ),
  tooLarge: (what, mebibytes) => {
    const { en: en3, zh: zh3 } = typeof what === "string" ? phrase(what, `${what} `) : what;
    return phrase(`${en3} is over the limit of ${mebibytes} MiB.`, `${zh3}超过了 ${mebibytes} MiB 的上限。`);
  },
  stoppedLooking: (glob, entries2) => phrase(`${glob}: stopped looking after ${entries2} entries`, `${glob}：查看 ${entries2} 项后已停止查找`),
  brokenFrontMatter: (path2, cause) => phrase(`${path2}: broken front matter (${cause})`, `${path2}：front matter 有误（${cause}）`)
};

// src/text/decode.ts
import { isUtf8 } from "node:buffer";
function isGbk(data) {
  const [asUtf8, asBytes] = [data.toString(), data.toString("latin1")];
  if (/[\u4e00-\u9fff]{4}|(?<![^\0-\x7f])[\u4e00-\u9fff]{2}/.test(asUtf8)) return false;
  const high = data.filter((byte) => byte >= 128).length;
  const common = 2 * (asBytes.split(/[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]/).length - 1);
  const invalid = asUtf8.split("�").length - 1;
  return common === high || /[\xa1-\xfd][\xa1-\xfe]/.test(asBytes) && invalid >= 2 && 4 * invalid > high;
}
function encodingOf(data) {
  const isAppendedTo = data.at(-1) === 10 && data.at(-2) !== 0 && !(data[0] === 254 && data.at(-2) === 78);
  if (data[0] === 255 && data[1] === 254 && !isAppendedTo) return "utf-16le";
  if (data[0] === 254 && data[1] === 255 && !isAppendedTo) return "utf-16be";
  if (isUtf8(data)) return "utf-8";
  return isGbk(data) ? "gb18030" : "utf-8";
}
function decode(data, part) {
  try {
    const text2 = new TextDecoder(encodingOf(data), { fatal: true }).decode(data, { stream: part === "start" });
    return /\0.\0/s.test(text2) ? void 0 : text2;
  } catch {
    return void 0;
  }
}
var withLf = (text2) => text2.replace(/\r\n?/g, "\n");

// src/files/read.ts
var MIB = 1024 * 1024;
var WITHOUT_BLOCKING = constants.O_RDONLY | constants.O_NONBLOCK;
function ifMissing(error) {
  if (codeOf(error) !== "ENOENT") throw error;
}
var exists = (path2) => stat(path2).then(Boolean, () => false);
var namesIn = async (folder2) => await readdir(folder2).catch(ifMissing) ?? [];
function namesInSync(folder2) {
  try {
    return readdirSync(folder2);
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return [];
    throw error;
  }
}
async function statFile(path2) {
  const stats = await stat(path2).catch(ifMissing);
  if (!stats || stats.isFile()) return stats;
  throw new Refusal(FILES.notRegular(basename2(path2)));
}
var modifiedAt = (path2) => existsSync(path2) ? statSync(path2).mtimeMs : 0;
var revisionOf = ({ size, mtimeMs }) => `${size}:${mtimeMs}`;
async function readStart(path2, size) {
  const file = await open(path2, WITHOUT_BLOCKING);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(size), 0, size, 0);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}
function decodeFile(data, name, part) {
  const text2 = decode(data, part);
  if (text2 === void 0) throw new Refusal(FILES.undecodable(name));
  return text2;
}
function readTextStart({ path: path2, real, stats }, maxBytes) {
  const fd = openSync(real, WITHOUT_BLOCKING);
  try {
    const data = readAt(fd, 0, Math.min(stats.size, maxBytes));
    return withLf(decodeFile(data, path2, stats.size > maxBytes ? "start" : void 0));
  } finally {
    closeSync(fd);
  }
}
function assertSize(what, size, limit) {
  if (size > limit) throw new Refusal(FILES.tooLarge(what, limit / MIB));
}
async function readBytes(path2, limit) {
  const stats = await statFile(path2);
  if (!stats) return void 0;
  assertSize(basename2(path2), stats.size, limit);
  return readStart(path2, stats.size);
}
function readAt(fd, position, length) {
  const buffer = Buffer.allocUnsafe(length);
  return buffer.subarray(0, readSync(fd, buffer, 0, length, position));
}

// src/files/write.ts
import { randomUUID } from "node:crypto";
import { lstat, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename as basename3, dirname as dirname2, join as join2 } from "node:path";
var IN_USE = /* @__PURE__ */ new Set(["EPERM", "EBUSY", "EACCES"]);
var RETRY = { timeout: 2e3, interval: 50 };
var DRAFT = /^\.[0-9a-f-]{36}\.tmp$/;
async function moveFile(from, to, pathInError = from) {
  try {
    await library("stubborn-fs").default.retry.rename(RETRY)(from, to);
  } catch (error) {
    throw IN_USE.has(codeOf(error)) ? new Refusal(FILES.inUse(basename3(pathInError), String(codeOf(error)))) : error;
  }
}
async function removeDrafts(folder2) {
  for (const name of await namesIn(folder2)) if (DRAFT.test(name)) await rm(join2(folder2, name), { force: true });
}
async function writeAtomically(path2, data, newMode = 438) {
  const draft = join2(dirname2(path2), `.${randomUUID()}.tmp`);
  const mode = (await statFile(path2))?.mode ?? newMode;
  try {
    await writeFile(draft, data, { flag: "wx", flush: true, mode });
    await moveFile(draft, path2, path2);
  } finally {
    await rm(draft, { force: true });
  }
}
async function makeFolder(path2, gitignore) {
  await mkdir(path2, { recursive: true });
  const file = join2(path2, ".gitignore");
  const stats = await lstat(file).catch(() => void 0);
  const isShort = stats?.isFile() && stats.size < gitignore.length;
  if (!stats || isShort && gitignore.endsWith(await readFile(file, "utf8")))
    await writeFile(file, gitignore).catch(() => "a full disk must not stop the removal of a stash");
}

// src/files/home.ts
var dshHome = () => resolve(expandHome(process.env.DSH_HOME?.trim() ? process.env.DSH_HOME : "~/.dsh"));
var ownPath = (...names) => join3(dshHome(), PLUGIN, ...names);
var sessionFile = (folder2, id) => ownPath(folder2, `${encodeURIComponent(id)}.json`);
var sessionsWithFileIn = (folder2) => namesInSync(ownPath(folder2)).flatMap((name) => name.endsWith(".json") ? unescape(basename4(name, ".json")) : []);
function readJson(path2) {
  try {
    return JSON.parse(readFileSync(path2, "utf8"));
  } catch {
    return void 0;
  }
}
async function writeJson(path2, value) {
  makePrivateFolder(dirname3(path2));
  await writeAtomically(path2, JSON.stringify(value), 384);
}
var storePath = () => ownPath("store.db");
async function recordIfChanged(path2, value) {
  if (JSON.stringify(readJson(path2)) !== JSON.stringify(value)) await writeJson(path2, value).catch(() => {
  });
}
function recordLogRoot(root) {
  const isInHome = root?.startsWith(dshHome() + sep);
  return recordIfChanged(ownPath("logs.json"), { root: isInHome ? relative(dshHome(), root) : root });
}
function recordedLogRoot() {
  const { root } = fieldsOf(readJson(ownPath("logs.json")));
  return typeof root === "string" ? resolve(dshHome(), root) : root === null ? null : void 0;
}
function makePrivateFolder(path2) {
  mkdirSync(path2, { recursive: true, mode: 448 });
  if (statSync2(path2).mode & 63) chmodSync(path2, 448);
}

// src/files/private-marks.ts
var markPath = (id) => sessionFile("private", id);
var undonePath = (id) => `${markPath(id)}.undone`;
var isPrivate = (id) => existsSync2(markPath(id));
var wasMadeVisible = (id) => existsSync2(undonePath(id));
var isPrivateRun = () => /^(?:off|0|false|no)$/i.test(process.env.DSH_CONTINUITY?.trim() ?? "");
var privateIds = () => sessionsWithFileIn("private");
var marksChangedAt = () => modifiedAt(ownPath("private"));
var markOf = (id) => fieldsOf(readJson(markPath(id)));
var markedAtOf = (id) => markOf(id).markedAt ?? (modifiedAt(markPath(id)) || void 0);
async function markPrivate(id, mark) {
  await writeJson(markPath(id), { ...mark, markedAt: markedAtOf(id) ?? mark.markedAt ?? Date.now() });
}
var unmarkPrivate = (id) => rename(markPath(id), undonePath(id));
function marksReader() {
  let marks;
  return () => marks ??= privateIds().map((id) => ({ ...markOf(id), id, markedAt: markedAtOf(id) ?? Infinity }));
}

// src/messages/config.ts
var CONFIG = {
  expected: {
    flag: phrase("true or false", "true 或 false"),
    count: (min, max) => phrase(`a whole number from ${min} to ${max}`, `${min} 到 ${max} 之间的整数`),
    list: (items) => phrase(`a list of ${items.en}`, `列表，每项为${items.zh}`),
    folders: phrase(
      "folders or globs (with ~/ for the home folder, no regular expressions, and no variables or URLs)",
      "目录或通配符（~/ 表示主目录，不支持正则表达式、环境变量和 URL）"
    ),
    paths: phrase("paths inside the workspace", "工作区内的路径"),
    tools: phrase("recall and journal", "工具名 recall 或 journal"),
    language: phrase("auto, en or zh", "auto、en 或 zh"),
    scope: phrase("workspace, repository or global", "workspace、repository 或 global")
  },
  notAMapping: (got) => phrase(`config must be \`key: value\` lines, got ${got}`, `config 应逐行写成 \`键: 值\`，实际是 ${got}`),
  unknownKey: (key, nearest) => phrase(`unknown setting ${key} (nearest: ${nearest})`, `没有 ${key} 这项配置（最接近的是 ${nearest}）`),
  badValue: (key, expected, got) => got.includes("�") ? phrase(
    `${key} is garbled (${got}), so save the file as UTF-8`,
    `${key} 的值 ${got} 是乱码，请把文件保存为 UTF-8`
  ) : phrase(`${key} must be ${expected.en}, got ${got}`, `${key} 的值 ${got} 无效（应为：${expected.zh}）`),
  misplaced: (key) => phrase(
    `${key} stands level with \`config:\`, and must be indented under it`,
    `${key} 与 \`config:\` 平级，应缩进到它下面`
  ),
  notConfig: (key) => phrase(`DSH reads settings under \`config:\`, and not ${key}`, `DSH 只读取 \`config:\` 下的配置，不读取 ${key}`),
  wrongRow: (row) => phrase(
    `DSH skips the row ${row}: its id must be session-continuity, and it needs no name`,
    `DSH 会跳过 ${row} 这一条：id 应为 session-continuity，且不必写 name`
  ),
  replaced: phrase("a later row replaces the whole `config:` of an earlier one", "前一条的 `config:` 被后一条整个替换"),
  notRows: phrase("each row must start with `- id:`", "每一条都应以 `- id:` 开头"),
  leftOver: phrase("the `[]` must go once there are rows", "添加条目后应删除 `[]`"),
  unreadable: ({ en: en3, zh: zh3 }) => phrase(
    `DSH cannot read cordis.patch.yml: ${en3.split("\n")[0]}`,
    `DSH 无法读取 cordis.patch.yml：${zh3.split("\n")[0]}`
  ),
  notComputed: phrase(
    "what `!!js` excludes is unknown until that profile has started with this version",
    "该 profile 尚未用此版本启动过，无法得知 `!!js` 排除了哪些目录"
  ),
  noSuchFolder: (folder2) => phrase(
    `\`exclude\` names ${folder2}, which was not found. Check the spelling, unless its drive is only disconnected.`,
    `找不到 \`exclude\` 中的 ${folder2}。请检查路径是否写对；如果只是磁盘暂未连接，可以忽略。`
  ),
  noAnswer: (folder2) => phrase(
    `\`exclude\` names ${folder2}, but its drive does not answer. Reconnect the drive, and try again.`,
    `\`exclude\` 中的 ${folder2} 所在的磁盘没有响应，请重新连接后再试。`
  ),
  off: {
    enabled: phrase("the plugin is off until this is fixed", "改正之前插件保持关闭"),
    exclude: phrase("the plugin is off in every profile until this is fixed", "改正之前插件在所有 profile 中保持关闭")
  },
  usingDefaults: phrase("using the defaults", "已改用默认配置"),
  usingDefault: phrase("using the default", "已改用默认值"),
  ignored: phrase("ignoring it", "已忽略"),
  ignoredEntry: phrase("ignoring that entry", "已忽略这一项"),
  warning: (problem, outcome) => phrase(`${problem.en}; ${outcome.en}`, `${problem.zh}，${outcome.zh}`),
  turnedOff: (file) => phrase(
    `Session continuity is off, because of \`enabled: false\`. Turn it on in DSH 0.2's Plugins page, or take that out of ${file}`,
    `会话接续已关闭，因为配置了 \`enabled: false\`。如需开启，请到 DSH 0.2 的“插件”页面打开，或从 ${file} 中删除这一项。`
  ),
  offBecause: (file, mistakes) => phrase(
    `Session continuity is off, because of a mistake in ${file}
${mistakes.map(({ en: en3 }) => en3).join("\n")}
If it stays off after that, restart that profile.`,
    `会话接续已关闭，因为 ${file} 中的配置有误：
${mistakes.map(({ zh: zh3 }) => zh3).join("\n")}
如果改正后仍未恢复，请重启该 profile。`
  ),
  noLibraries: (folder2, profile) => phrase(
    `Session continuity is off, because it was added as a bare folder, which installs no dependencies. Run \`dsh plugin --profile ${profile} add "file:${folder2}"\` and restart DSH.`,
    `会话接续未启用：直接添加目录不会安装它的依赖。请运行 \`dsh plugin --profile ${profile} add "file:${folder2}"\`，然后重启 DSH。`
  ),
  couldNotStart: (cause) => `could not start: ${cause}`
};

// src/config.ts
import { inspect } from "node:util";

// src/text/folder-patterns.ts
import { posix } from "node:path";
var SEPARATOR = /[,;、。|](?![^{(]*[})])/;
var GAP = new RegExp(`\\s(?=[-"'“‘]?(?:~|[a-z]:)?\\/\\S)|(?<=^-\\p{L}.*)\\s(?=-\\p{L})|(?<=["'”’」』])\\s*(?=["'“‘「『])`, "iu");
var COMMENT = new RegExp("(?<=[^\\s/]{2})# ?\\p{sc=Han}[^/]*$", "u");
var WRAPPING = /^(?:[\s"'`“”‘’「『【《[]|[-•](?=[\s~/\p{L}]))+|[\s"'`“”‘’」』】》\]]+$/gu;
var BRACKETED_CHOICES = /[{(]([^{}()]*[,;、|][^{}()]*)[})]/g;
var UNCLEAR = [
  // A negation, a variable, or another user's home folder.
  new RegExp("^[!$%]|^~\\p{L}|\\$(?:\\{|env:|[A-Z_]{3,}(?:\\/|$))|%[A-Za-z_]{3,}%", "u"),
  // A regular expression, such as `^name`, `name$`, `.*name` or `name.+`. Note that `name.*` is a valid glob.
  /^\^|^[^/]*\$$|^\.\*\/|\.\*[\p{L}\d]|\.\+/u,
  // A path that is relative to an unknown folder.
  /^\.\.(?:\/|$)|^\.\/?$|^[a-z]:[^/]/i,
  // A URL, or a second path that starts inside the first.
  /..:[/~]|\/~\//,
  // A placeholder such as `<name>`, or a glob whose brace is not closed.
  /<[^/]*>|\{[^}]*$/
];
var plainSigns = (path2) => path2.normalize("NFKC").replace(new RegExp("\\p{Cf}", "gu"), "").replaceAll("〜", "~").replaceAll("\\", "/");
var canonicalPath = (path2) => posix.normalize(plainSigns(path2).replace(/\s*\/\s*/g, "/")).replace(/(?<=.)\/$/, "").toLowerCase();
function foldersListedIn(entry) {
  const asBraces = (_group, choices) => `{${choices.replace(/\s*[,;、|]\s*/g, ",")}}`;
  return plainSigns(entry).replace(COMMENT, "").split(SEPARATOR).flatMap((item) => item.split(GAP)).map((item) => item.replace(WRAPPING, "").replace(BRACKETED_CHOICES, asBraces)).filter(Boolean);
}
function isClearEntry(entry) {
  if (/^\[[^\]]*\/[^\]]*\]$/.test(entry)) return false;
  const folders2 = foldersListedIn(entry);
  return folders2.length > 0 && !folders2.some((folder2) => UNCLEAR.some((pattern2) => pattern2.test(folder2)));
}

// src/config.ts
var FRAME_BYTES = 300;
var MAX_TAIL_BYTES = 8192;
var maxBytesOf = ({ maxBytes, summaryBytes, tailBytes }, factor = 1) => maxBytes ?? factor * (summaryBytes + tailBytes) + FRAME_BYTES;
var DECISION_BYTES = 1200;
var HEADINGS_BYTES = 250;
function decisionBytesOf({ decisionBytes, maxBytes = Infinity, summaryBytes, tailBytes }) {
  const wanted = decisionBytes ?? (summaryBytes + tailBytes > 0 ? DECISION_BYTES : 0);
  return Math.max(0, Math.min(wanted, Math.floor(maxBytes / 2), maxBytes - HEADINGS_BYTES));
}
var HANDOFF_PATHS = [
  ".dsh/handoff.md",
  "HANDOFF.md",
  "HANDOVER.md",
  "SESSION_HANDOFF.md",
  "交接文档.md",
  "docs/HANDOFF.md",
  ".claude/handoff.md",
  ".agents/HANDOFF.md",
  "docs/交接文档.md",
  ".agent/handoff.md",
  "docs/agents/handoff.md",
  "docs/session/SESSION_HANDOFF.md",
  ".dsh-handoff/*.md",
  "handoff/*.md",
  "handoffs/*.md",
  "handover/*.md"
];
var wordOf = (value) => ["string", "number", "boolean"].includes(typeof value) ? String(value).normalize("NFKC").trim().toLowerCase() : "";
var oneOf = (expected, ...spellings2) => ({
  expected,
  read: (value) => spellings2.find(([spelling]) => spelling.test(wordOf(value)))?.[1]
});
var flag = oneOf(CONFIG.expected.flag, [/^(true|yes|y|on|1)$/, true], [/^(false|no|n|off|0)$/, false]);
var count = (min, max) => ({
  expected: CONFIG.expected.count(min, max),
  read(value) {
    const digits = wordOf(value).replace(/[,_ ](?=\d{3}\b)|\.0+$/g, "");
    return /^\d+$/.test(digits) && Number(digits) >= min && Number(digits) <= max ? Number(digits) : void 0;
  }
});
var listOf = (item, split2 = (value) => [value]) => ({
  expected: CONFIG.expected.list(item.expected),
  read(value) {
    const items = (Array.isArray(value) ? value : split2(value)).map((each) => item.read(each));
    return items.every((each) => each !== void 0) ? items : void 0;
  }
});
var path = (expected, isAllowed) => ({
  expected,
  read(value) {
    const text2 = typeof value === "string" ? value.trim().replaceAll("\\", "/").replace(/^\.\//, "") : "";
    return text2 && text2.length <= 1024 && !/[\p{Cc}\p{Zl}\p{Zp}\ufffd]/u.test(text2) && isAllowed(text2) ? text2 : void 0;
  }
});
var pathInWorkspace = path(CONFIG.expected.paths, (text2) => !/^[/~!]|^[a-z]:|(^|\/)\.\.(\/|$)/i.test(text2));
var folder = path(CONFIG.expected.folders, (text2) => isClearEntry(text2) && !/ - ([~/]|[a-z]:)/i.test(text2));
var folders = listOf(
  folder,
  (value) => typeof value === "string" ? value.trim().split(/\n(?=[\s-]*(?:[~/\\]|[a-z]:))/i) : [value]
);
var tools = listOf(
  oneOf(CONFIG.expected.tools, [/^(continuity_)?recall$/, "recall"], [/^(continuity_)?journal$/, "journal"]),
  (value) => flag.read(value) === false || wordOf(value) === "none" ? [] : wordOf(value).split(/[\s,]+/)
);
var language = oneOf(
  CONFIG.expected.language,
  [/^auto$/, "auto"],
  [/^(en([-_].*)?|english)$/, "en"],
  [/^(zh([-_].*)?|cn|chinese|(简体)?中文)$/, "zh"]
);
var scope = oneOf(
  CONFIG.expected.scope,
  [/^workspace$/, "workspace"],
  [/^repo(sitory)?$/, "repository"],
  [/^global$/, "global"]
);
var setting = (fallback, reader) => ({ ...reader, fallback });
var SETTINGS = {
  enabled: setting(true, flag),
  language: setting("auto", language),
  handoffPaths: setting(HANDOFF_PATHS, listOf(pathInWorkspace)),
  handoffMaxAgeDays: setting(30, count(0, 36500)),
  maxTitleChars: setting(48, count(1, 200)),
  summaryBytes: setting(700, count(0, 16384)),
  tailBytes: setting(600, count(0, MAX_TAIL_BYTES)),
  decisionBytes: setting(void 0, count(0, 32768)),
  maxBytes: setting(void 0, count(1, 65536)),
  scope: setting("workspace", scope),
  exclude: setting([], folders),
  related: setting(true, flag),
  tools: setting(["recall"], tools),
  stashTtlDays: setting(7, count(0, 36500)),
  timeoutMs: setting(1500, count(1, 6e4)),
  debug: setting(false, flag)
};
var KEYS = Object.keys(SETTINGS);
var DEFAULTS = Object.fromEntries(KEYS.map((key) => [key, SETTINGS[key].fallback]));
var ROW_KEYS = /* @__PURE__ */ new Set(["id", "name", "config", "disabled", "inject", "intercept", "isolate"]);
var plainKey = (key) => key.toLowerCase().replace(/[\s_-]/g, "");
var keyOf = (name) => KEYS.find((key) => plainKey(key) === plainKey(name));
var isMapping = (value) => typeof value === "object" && !Array.isArray(value);
var shownValue = (value) => inspect(value, { breakLength: Infinity, compact: true, depth: 1, maxArrayLength: 5, maxStringLength: 60 });
var distance = (typed, known) => library("fastest-levenshtein").distance(plainKey(typed).slice(0, 64), plainKey(known));
var mistake = (problem, hides, otherwise = CONFIG.ignored) => ({
  ...CONFIG.warning(problem, hides ? CONFIG.off[hides] : otherwise),
  hides
});
function privacySettingIn(value) {
  const text2 = typeof value === "string" ? value : inspect(value, { depth: 4 });
  if (/ex[cl]{1,3}u[ds]\w*\b(?!\W?: \[\])/i.test(text2)) return "exclude";
  return /\ben[abl]{3}\w*\b(?!\W+true)|\bdisab\w*\W+true/i.test(text2) ? "enabled" : void 0;
}
function nearestKey(name) {
  if (/ex[cl]{1,3}u[ds]|^ignore/.test(plainKey(name))) return ["exclude", "exclude"];
  if (/^(en[abl]{3}|disabl)/.test(plainKey(name))) return ["enabled", "enabled"];
  const key = KEYS.reduce((best, next) => distance(name, next) < distance(name, best) ? next : best);
  return [key, (key === "enabled" || key === "exclude") && distance(name, key) <= 3 ? key : void 0];
}
function usablePaths(value, warnings) {
  const { read, expected } = SETTINGS.handoffPaths;
  if (!Array.isArray(value) || !value.some((entry) => read([entry]))) return value;
  for (const entry of value.filter((each) => !read([each])))
    warnings.push(mistake(CONFIG.badValue("handoffPaths", expected, shownValue(entry)), void 0, CONFIG.ignoredEntry));
  return value.filter((entry) => read([entry]));
}
function readSettings(config, row) {
  const settings = { ...DEFAULTS };
  const warnings = [];
  const warn = (...parts) => warnings.push(mistake(...parts));
  if (!isMapping(config) && config !== void 0)
    warn(
      CONFIG.notAMapping(shownValue(config)),
      flag.read(config) === false ? "enabled" : privacySettingIn(config),
      CONFIG.usingDefaults
    );
  for (const [name, value] of Object.entries(isMapping(config) ? fieldsOf(config) : {})) {
    const key = keyOf(name);
    const [nearest, hides] = key ? [key, key === "enabled" || key === "exclude" ? key : void 0] : nearestKey(name);
    const lost = hides === "exclude" || !isMapping(value) ? hides : privacySettingIn(value) ?? hides;
    if (!key) warn(CONFIG.unknownKey(shownValue(name), nearest), lost);
    else if (value != null || key === "enabled") {
      const read = SETTINGS[key].read(key === "handoffPaths" ? usablePaths(value, warnings) : value);
      if (read !== void 0) Object.assign(settings, { [key]: read });
      else warn(CONFIG.badValue(key, SETTINGS[key].expected, shownValue(value)), lost, CONFIG.usingDefault);
    }
  }
  for (const [name, value] of Object.entries(fieldsOf(row)).filter(([each]) => !ROW_KEYS.has(each))) {
    const hides = privacySettingIn({ [name]: value });
    if (keyOf(name)) warn(CONFIG.misplaced(shownValue(name)), hides);
    else if (hides || value && isMapping(value)) warn(CONFIG.notConfig(shownValue(name)), hides);
  }
  settings.enabled &&= !warnings.some(({ hides }) => hides);
  return { settings, warnings };
}

// src/files/profiles.ts
import { existsSync as existsSync4 } from "node:fs";
import { basename as basename5, join as join5 } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";

// src/files/patch.ts
import { existsSync as existsSync3, readFileSync as readFileSync2 } from "node:fs";
import { join as join4 } from "node:path";
var COMPUTED = "\0";
function rowsIn(text2) {
  const { load: load2, CORE_SCHEMA, defineScalarTag } = library("js-yaml");
  const js = defineScalarTag("tag:yaml.org,2002:js", { resolve: () => COMPUTED, identify: () => false });
  if (/^\[\]\s*$/m.test(text2) && /^\s*- /m.test(text2)) throw new Refusal(CONFIG.leftOver);
  const rows = load2(text2, { schema: CORE_SCHEMA.withTags(js) });
  if (!Array.isArray(rows)) throw new Refusal(CONFIG.notRows);
  const inserted = ({ insert }) => itemsOf(insert).flatMap((row) => row.id === PLUGIN ? { ...row, name: PACKAGE, isInserted: true } : []);
  return itemsOf(rows).flatMap((row) => row.insert ? inserted(row) : [row]);
}
var isOurs = ({ id, name } = {}) => id === PLUGIN && (!name || String(name).includes(PACKAGE));
var resemblesOurName = (value) => [PLUGIN, PACKAGE, "continuity", "dsh-continuity"].some((name) => distance(String(value), name) <= name.length / 8);
var belongsToOtherPlugin = ({ id }, file) => [`${id}`, `dsh-${id}`].some((name) => name !== PACKAGE && existsSync3(join4(file, "../node_modules", name)));
function check(rows, file) {
  const row = Object.assign({}, ...rows.filter(isOurs));
  const mistakes = rows.flatMap((each, index) => {
    if (isOurs(each))
      return each.config && each.config !== row.config ? mistake(CONFIG.replaced, privacySettingIn(each)) : [];
    const isMeantForUs = Object.values(each).some(resemblesOurName) || !each.id && isOurs(rows[index - 1]);
    return isMeantForUs && !belongsToOtherPlugin(each, file) ? mistake(CONFIG.wrongRow(shownValue(each)), privacySettingIn(each)) : [];
  });
  const config = fieldsOf(row.config === COMPUTED ? row.config = { exclude: COMPUTED } : row.config);
  const computed = Object.keys(config).filter((key) => [config[key]].flat().includes(COMPUTED));
  for (const key of computed) delete config[key];
  return { row, computed, mistakes: [...mistakes, ...readSettings(row.config, row).warnings] };
}
function readPatch(file) {
  let text2;
  try {
    text2 = existsSync3(file) ? readFileSync2(file, "utf8") : "";
    const patch = check(/^\s*(\[\]\s*)?$/.test(text2.replace(/#.*/g, "")) ? [] : rowsIn(text2), file);
    return { ...patch, mistakes: patch.mistakes.map((each) => ({ ...each, file })) };
  } catch (error) {
    const typed = text2?.replaceAll("\0", "").replace(/(^|\s)#.*/g, "");
    const hides = typed === void 0 ? "exclude" : /contin/i.test(typed) ? privacySettingIn(typed) : void 0;
    return { row: {}, mistakes: [{ ...mistake(CONFIG.unreadable(causeOf(error)), hides), file }] };
  }
}

// src/files/profiles.ts
var UNNAMED = "_";
var REREAD_MS = 500;
var profilePath = (...names) => join5(dshHome(), "profiles", ...names);
var recordPath = (profile) => ownPath("settings", `${profile}.json`);
var patchPath = (profile) => profilePath(profile === UNNAMED ? "<profile>" : profile, "cordis.patch.yml");
function profileAt(baseUrl) {
  const name = typeof baseUrl === "string" && baseUrl.startsWith("file:") ? basename5(fileURLToPath(baseUrl)) : "";
  return name && existsSync4(profilePath(name)) ? name : UNNAMED;
}
async function recordSettings(profile, settings, mistakes) {
  if (settings.enabled || mistakes.length > 0 || existsSync4(ownPath()))
    await recordIfChanged(recordPath(profile), { ...settings, mistakes });
}
function readProfile(name, applied) {
  const files = [patchPath(name), join5(dshHome(), "cordis.patch.yml")];
  const patches = files.map(readPatch);
  const { config, disabled, isInserted = false } = Object.assign({}, ...patches.map(({ row }) => row));
  const { mistakes: recordedMistakes, ...recorded } = fieldsOf(readJson(recordPath(name)));
  const hasRun = "enabled" in recorded;
  const isEdited = files.some((file) => modifiedAt(file) > modifiedAt(recordPath(name)));
  const useRecord = !applied && hasRun && !(isEdited && patches.every(({ computed }) => computed?.length === 0));
  const started = applied ?? (useRecord && Array.isArray(recordedMistakes) ? recordedMistakes : []);
  const found = [...patches.flatMap((patch) => patch.mistakes), ...started];
  if (!applied && !hasRun && patches.some(({ computed }) => computed?.includes("exclude")))
    found.push(mistake(CONFIG.notComputed, "exclude"));
  const mistakes = found.filter(({ en: en3 }, index) => found.findIndex((other) => other.en === en3) === index).map((each) => ({ file: files[0], ...each }));
  const { settings } = readSettings(useRecord ? recorded : config);
  settings.enabled &&= disabled !== true && !mistakes.some(({ hides }) => hides);
  settings.exclude = settings.exclude.concat(...patches.map(({ row }) => readSettings(row.config).settings.exclude));
  const { version } = fieldsOf(readJson(profilePath(name, "node_modules", PACKAGE, "package.json")));
  return { name, version, hasRun, isInserted, settings, mistakes };
}
var readProfiles = (own2) => [...namesInSync(profilePath()).sort(), UNNAMED].map((name) => readProfile(name, name === own2 ? [] : void 0));
var commandLineProfile = () => readProfiles().filter(({ version, hasRun }) => version || hasRun).sort((a, b) => modifiedAt(recordPath(b.name)) - modifiedAt(recordPath(a.name))).sort((a, b) => Number(b.settings.enabled) - Number(a.settings.enabled))[0];
var outdatedProfiles = () => readProfiles().flatMap(({ name, version }) => version?.startsWith("0.1.") ? name : []);
function whyOff(mistakes) {
  const file = mistakes.find(({ hides }) => hides)?.file;
  const inFile = mistakes.filter((each) => each.hides && each.file === file);
  return file ? CONFIG.offBecause(file, inFile) : void 0;
}
function sharedExclude(own2, profile) {
  let [current, readAt2] = [own2, -Infinity];
  return () => {
    if (performance.now() - readAt2 < REREAD_MS) return current;
    const profiles = readProfiles(profile);
    readAt2 = performance.now();
    const doubt = whyOff(
      profiles.flatMap(({ name, mistakes }) => mistakes.filter(({ hides }) => hides === "exclude" || name === profile))
    );
    const patterns = /* @__PURE__ */ new Set([...own2, ...profiles.flatMap(({ settings }) => settings.exclude)]);
    const next = doubt ? Object.assign(["**"], { doubt }) : [...patterns].sort();
    return current = isDeepStrictEqual(next, current) ? current : next;
  };
}

// src/text/budget.ts
var ELLIPSIS = "…";
var NON_COMBINING = /^[\n\x20-\x7e\u2010-\u2027\u3000-\u3011\u4e00-\u9fff\uff01-\uff5e]*$/;
var segmenter;
var wordSegmenter;
var graphemes = (text2) => (segmenter ??= new Intl.Segmenter()).segment(text2);
var bytes = (text2) => Buffer.byteLength(text2);
var charsIn = (text2, max) => new TextEncoder().encodeInto(text2, new Uint8Array(Math.max(0, max))).read;
function graphemeBoundary(text2, index, side = "before") {
  if (index <= 0 || index >= text2.length) return Math.max(0, Math.min(index, text2.length));
  if (NON_COMBINING.test(text2.slice(index - 1, index + 1))) return index;
  const { index: start, segment } = graphemes(text2).containing(index);
  return start === index || side === "before" ? start : start + segment.length;
}
function clip(text2, max) {
  if (bytes(text2) <= max) return text2;
  const kept = text2.slice(0, graphemeBoundary(text2, charsIn(text2, max - bytes(ELLIPSIS)))).trimEnd();
  return kept && kept + ELLIPSIS;
}
function wordEnd(text2, limit) {
  const wordBreak = /^.[\s，。；：、！？]|^[\s，。；：、！？]/s;
  for (let at = limit; at > limit / 2; at--) if (wordBreak.test(text2.slice(at - 1, at + 1))) return at;
  const words = (wordSegmenter ??= new Intl.Segmenter("zh", { granularity: "word" })).segment(text2.slice(0, limit + 32));
  return words.containing(limit)?.index || graphemeBoundary(text2, limit);
}
var startUpTo = (text2, limit) => {
  const kept = text2.slice(0, wordEnd(text2, limit)).replace(/[\s,;:(，；：、（—-]{1,8}$/, "");
  return kept && kept + ELLIPSIS;
};
var clipWords = (text2, max) => bytes(text2) <= max ? text2 : startUpTo(text2, charsIn(text2, max - bytes(ELLIPSIS)));
function clipToEnd(text2, max) {
  if (bytes(text2) <= max) return text2;
  const encoded = Buffer.from(text2);
  let from = encoded.length - Math.max(0, max - bytes(ELLIPSIS));
  while (((encoded[from] ?? 0) & 192) === 128) from++;
  const kept = text2.slice(graphemeBoundary(text2, text2.length - encoded.toString("utf8", from).length, "after")).trimStart();
  return kept && ELLIPSIS + kept;
}
function clipChars(text2, max) {
  if (text2.length <= max) return text2;
  const chars = NON_COMBINING.test(text2) ? text2.split("") : Array.from(graphemes(text2), ({ segment }) => segment);
  if (chars.length <= max) return text2;
  return startUpTo(text2, chars.slice(0, max - 1).join("").length) || ELLIPSIS;
}
function divideBudget(claims, total) {
  const shares = claims.map(() => 0);
  const smallestFirst = [...claims.entries()].sort(([, a], [, b]) => a.need / a.weight - b.need / b.weight);
  let weights = claims.reduce((sum, claim) => sum + claim.weight, 0);
  let left = Math.max(0, total);
  for (const [index, { need, weight }] of smallestFirst) {
    left -= shares[index] = Math.min(need, Math.floor(left * weight / weights));
    weights -= weight;
  }
  return shares;
}

// src/text/quote.ts
var ESCAPE = /\x1b\[[0-?]{0,64}[ -/]{0,4}[@-~]|\x9b[0-?]{1,64}[@-~]|\x1b\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|\x1b[()][0-9A-B]/g;
var UNPRINTABLE = /[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
var HOST_MARKUP = /<(?=[|｜]|\/?(?:system|compacted-summary|referenced-sessions))/gi;
var withoutEscapes = (text2) => text2.replace(ESCAPE, "");
var printable = (text2) => withoutEscapes(text2).replace(/\r\n?|[\v\f\x85\u2028\u2029]/g, "\n").replace(UNPRINTABLE, "").toWellFormed();
var harmless = (text2) => printable(text2).replace(HOST_MARKUP, "‹");
var oneLine = (text2) => harmless(text2).replace(/\s+/g, " ").trim();
var quoteBlock = (text2) => `> ${harmless(text2).replaceAll("\n", "\n> ")}`;
var quoteName = (name) => /[\s"]/.test(oneLine(name)) ? JSON.stringify(oneLine(name)) : oneLine(name);

// src/text/matches.ts
function matchAt(pattern2, text2, index) {
  pattern2.lastIndex = index;
  return pattern2.exec(text2);
}
function allMatches(text2, pattern2) {
  const matches = [];
  pattern2.lastIndex = 0;
  for (let match; match = pattern2.exec(text2); ) matches.push(match);
  return matches;
}

// src/text/secrets/expressions.ts
var NAME = String.raw`(?:[$@]{0,2}[A-Za-z_]\w*(?:\$\d)*)`;
var MEMBER = String.raw`(?:(?:[?!&]?\.|->|::)(?:${NAME}|\d(?!\w)))`;
var GROUP = "§";
var OPERAND = String.raw`(?:${NAME}|\d+|${GROUP}(?:${NAME})?)(?:${MEMBER}|(?:\?\.|\.|!|::)?${GROUP})*`;
var EXPRESSION = new RegExp(
  String.raw`^[!&*+-]{0,2}${OPERAND}(?:(?:[-+*/%^?:]|\?\?|\|\|?|&&?|[=!]==?|=>)${OPERAND})*[!?]?(?=[,;.:)\]}'"\x60*]*(?:[\s\u3000-\uffef]|$)|[,;)\]}][,;)\]}]*(?:[a-z_]{2,}\b|["'\x60])|\\n)`
);
var INNERMOST = /\([^()[\]{}]*\)|\[[^()[\]{}]*\]|\{[^()[\]{}]*\}/g;
var UNCLOSED = /[([{](?:(?:.*[,([{])?\s*|.*§.* \w+§?(?:\(|$).*|.{150,})$/;
var STRING = /(?<=[([{].*)(?<!\w)[bfr]?(["'`]).*?\1/g;
var NOT_CODE = /\w[@^~]|[A-Za-z]\$[A-Za-z]|[#\\]|\b(?!0x)\d+[A-Za-z]\w|[-/%=<|&^~$@][,;)\]}]|\w![\w@$%^&*]/;
var asGroup = (brackets) => NOT_CODE.test(brackets.split(" ")[0]) ? brackets : GROUP;
function expressionAt(text2) {
  let line = text2.slice(0, 200).split("\n")[0].replace(STRING, "s");
  for (let depth = 0; depth < 4; depth++) line = line.replace(INNERMOST, asGroup);
  return EXPRESSION.exec(line.replace(UNCLOSED, asGroup))?.[0] ?? "";
}
var startsWithCall = (text2) => /^[^\s([{]{0,100}[([{]/.test(text2) && expressionAt(text2).includes(GROUP);
var couldBeCode = (value) => !/^[A-Z][a-z]+\W?\d+\W?$|^[A-Za-z]+\W?(?!256|512)\d{3,}\W?$|^\d+$/.test(value) && expressionAt(value) === value;

// src/text/secrets/values.ts
var REGEX = /^\/?\^[[(]|^\/\^|\[\^?(?:\w-\w|\\\w)|\(\?[:=!]|\\[dws][+*{]/;
var ORDINARY = [
  REGEX,
  // Variables, templates and placeholders refer to a secret without revealing it.
  /^(?:\$[{(][\w ]|\$(?:[a-z_]*\d?|env:\w+)$|%\w+%$|%(?:\(\w+\))?[sv]$|<%|<\/?[\w |/-]+>(?![\w!-%])|\{\{)|[$#]\{[\w.:-]+\}|\{[a-z_.!]+\}/i,
  /^\$[A-Z_][A-Z_\d]*$|^(?:process\.env|this|self)\./,
  /^(?:your|my|the|some|example|sample|dummy|fake|insert|enter|replace|change)[-_ ]?(?:[a-z]+[-_ ]?){1,4}$/i,
  /\[redacted\]|x{4}|\*{3}|\.{3}|^(?:[^a-z\d\u4e00-\u9fff]|x)*$/i,
  // Types and states.
  /^(?:str|string|int|number|bool(?:ean)?|bytes|any|text|varchar|null|none|nil|undefined|true|false|yes|no|required|optional|empty|unset|hidden|hashed|encrypted|invalid|incorrect|wrong|missing|expired|default|value|test|todo|tbd)$/i,
  // Web and e-mail addresses. `123.com` on its own does not match, because it is a common password.
  /^[a-z][a-z\d+]*:\/\/|^[\w.+-]+@[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,6}$|^(?!\d+\.\w+\W?$)(?:[a-z\d-]+\.)+(?:com|cn|net|org|io|dev)\b/,
  // Durations, sizes, counts, versions, dates, IP addresses and Windows' error codes. `123456x` is a password.
  /^(?!\d{4,}(?!00)\d\d[a-z+]$)[~<>]?\d[\d.,/~+-]*(?:[nmµ]?s|[hdwyx%+]|[kmg]i?b?|px|(?:sec|min|hour|day|bit|byte|char|digit)s?)$|^v?\d+(?:[-./:]\d+)+(?:[-T][\w.:]+)?$|^0x[8c][\da-f]{7}$|^(?:size|length|min|max)[:=]\d+$/i,
  // A ticket's prefix is in capitals and its number is short. `Summer-2024` and `HW-123456` are passwords.
  /^(?:#\d+|[A-Z]{2,10}-\d{1,5})$/,
  // Names of algorithms, formats and platforms. Their numbers are short or standard, unlike the one in `mysql123`.
  /^(?:(?:argon2i?d?|pbkdf2|[bs]crypt|scram|sha|md|aes|rsa|[hrep]s|ed|ecdsa|hmac|sm|base|utf|mb|oauth|ipv|https?|tls|ssl|u?int|float|uuid|ios|win|vue|python|node|java|gpt|gcm|cbc|ecb|(?:no)?padding|x|pkcs|fido|chacha|poly|mysql|v|with)(?:[-_./]|(?:\d\d?|128|192|256|384|509|512|1024|2048|3072|4096|1305|25519)(?!\d))*)+$/i
];
var MEMBER2 = /^[a-z_$][\w$]{0,31}(?:(?:\??\.|->|::)[a-z_$][a-z_]{0,31}\d?){1,8}!?$/i;
var PATH = /^(?:~|\.{1,2}|[A-Za-z]:)?[/\\][\w./\\:{}-]*$|^[\w.-]+(?:\/[\w./-]*\.[a-z]{1,5}|\.(?:[jt]sx?|py|go|rs|java|json|ya?ml|txt|md|pem|key|env))(?::\d+)*$/;
var UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
var isCommonId = (value) => UUID.test(value) || /^(?:[0-9a-f]{7,12}|[0-9a-f]{40})$/.test(value);
var UNPRONOUNCEABLE = /[^aeiouy]{5}|q(?![ul])|j(?![aeiou])|v[^aeiouys]|z[^aeiouyz]|[^aeiouyn][xz]/i;
var UNPRONOUNCEABLE_START = /^[xy][^aeiou]|^(?![bcfgps]l|[bcdfgptw]r|[cgpstw]h|s[cknmpqtw]|tw|kn)[^aeiouy]{2}/i;
var isWord = (part) => part.length >= 3 && /[aeiouy]/i.test(part) && !UNPRONOUNCEABLE.test(part) && !UNPRONOUNCEABLE_START.test(part);
function wordShare(value) {
  const parts = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const words = parts.filter((part) => isWord(part) && !(/^[A-Z]{4}/.test(part) && /[a-z]/.test(value)));
  return words.join("").length / Math.max(1, parts.join("").length);
}
function isRandom(value, minChars) {
  if (value.length < minChars || !/[a-z]/i.test(value)) return false;
  if (/[0-9a-f]{20}/i.test(value) || UUID.test(value)) return true;
  const longest = value.match(/[A-Za-z\d]+/g).reduce((a, b) => b.length > a.length ? b : a);
  const changes = value.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  const isMixed = changes >= Math.max(2, value.length / 8);
  const isJumble = wordShare(value) < 0.6 || /\d/.test(value) && changes >= Math.max(6, value.length / 4);
  return isMixed && isJumble && (longest.length >= Math.min(12, minChars) || /[!@#$%^&*+=?]/.test(value));
}
function isOrdinary(value) {
  const start = value.slice(0, 200);
  if (ORDINARY.some((pattern2) => pattern2.test(start)) || startsWithCall(start)) return true;
  return (MEMBER2.test(start) || PATH.test(start)) && !isRandom(start.replace(/\.\w+$/, ""), 20);
}
var isName = (value) => /^_*[A-Za-z]+(?:[-_]+(?:[A-Za-z]+\d?|\d{1,2}))*_*$|^[A-Z][a-z]+\d+(?:[A-Z][a-z]{2,})+$/.test(value.slice(0, 200)) && wordShare(value) >= 0.55;
var isNumberedName = (value) => /^(?!(?:[^A-Z]*[A-Z]){5})[A-Za-z][A-Za-z_./-]*\d{0,2}[A-Za-z_./-]*$/.test(value.slice(0, 200)) && wordShare(value) >= 0.5;
var isPolicyPassword = (value) => [/[a-z]/, /[A-Z]/, /\d/, /[^\w./\\:-]/].every((each) => each.test(value)) && !/\s|^[$%]|^<.*>|\{\{|\$\{|:\/\//.test(value) && !REGEX.test(value) && !startsWithCall(value);
function isPasswordLike(value) {
  if (/^(?:[a-z]{16}|[A-Z]{16})$/.test(value)) return true;
  if (value.length < 6 || isName(value) || !/[a-z]/i.test(value)) return false;
  return /\d|[!@#$%^&*+]./.test(value) || /[a-z][A-Z]/.test(value) && wordShare(value) < 0.55;
}
var isMadeUp = (value) => /^\d{6,8}$/.test(value) || isPasswordLike(value) && !isNumberedName(value) && !isOrdinary(value) && !/[=(<{[\\]|[^!-~]|^[\w.-]*\/[\w./-]*$|^\d+-[a-z]+$/.test(value);
var isStrongPassword = (value) => isPolicyPassword(value) && isMadeUp(value) && value.length <= 32 && /[!#%&*]|@(?!\d+\.)/.test(value);
var isUnlikeAnyName = (value) => isPolicyPassword(value) || !isCommonId(value) && !isNumberedName(value) && isRandom(value, 8) || /^[^/]*(?:[a-z]\W?\d{3}|123)/i.test(value);
var isTechnicalName = (value) => /^(?:[\da-f]{7}|#[\da-f]{6}|[1-9]\d*00)$/i.test(value) || /[a-z][A-Z]|[/._-]|^\d[A-Z]/.test(value) && !isUnlikeAnyName(value);
var ENGLISH_PROSE = /\b(?:is|are|was|be|must|should|cannot|not|no|do|please|enter|required|invalid|incorrect|wrong|too|least|most|min|max|char(?:acter)?s?|see|your|use|with|from|for|or|to|in)\b|[,.:] | [-+*/=|&<>?]/i;
var CHINESE_PROSE = [
  // The first pattern matches a word just before a number or a name (改为8). The second matches a word after it (8位).
  /[的在了和或与到及有按由从用存填改换设是为于第共约码号看][!-~]/,
  /[!-~][是为的在和或就也都记别勿试写填登改吧吗呢啊哦天位次个种年月日秒分小条行]/,
  /^[见同无没]|的$|[请需须应已未被]|不[能足可得对]|然后|即可|可以|必填|(?<!\d)[45]0\d$/,
  /长度|至少|最[少多大小长短低]|超[过时]|参[考见数]|详见|默认|初始|随机|[有无]效|过期|错|失败|成功|返回|跳转|完成|支持|版本|端口/,
  /[加解]密|明文|哈希|算法|字[符母段]|规则|策略|强度|验证|校验|登录|接口|页|工单|文[档件]/,
  /[，。、：（]|密码|[\u4e00-\u9fff]{13}/
];
var CHINESE = /[\u4e00-\u9fff]/;
var isPassphrase = (value) => value.length >= 4 && value.length <= 100 && !(CHINESE.test(value) ? CHINESE_PROSE : [ENGLISH_PROSE]).some((words) => words.test(value));
function isChinesePassword(value) {
  const rest = value.replace(/[^!-~]/g, "");
  const hasNumber = /\d\d|\d.*[!@#]|[!@#].*\d/.test(rest) || isPasswordLike(rest);
  return hasNumber && isPassphrase(value) && !isOrdinary(rest);
}

// src/text/secrets/extent.ts
var MAX_CHINESE_CHARS = 24;
var QUOTED = /[bfr]?(\\?["'`])((?:(?!\1)[^\\\n]|(?!\1)\\.){0,4096})\1(?![A-Za-z\d])|([“‘「『])([^\n”’」』]{0,256})[”’」』]/dy;
var BETWEEN_STRINGS = /^\s|^[+,.%)].*[+,.(=\s]$/;
var BREAK = /(?![！？＠＃][A-Za-z\d])[^!-~\p{L}]|\\[nr](?![a-z]?\d)|<\/\w+>|<br\b|&&(?![\w!-/]{0,32}\d)/uy;
var NEXT_FIELD = /[,;&|]([A-Za-z_][\w.-]{1,31}(?=[=:](?![^\s,;&|"']{0,128}(?:[!#(*<=>?^~]|\w[$[{])))|[a-z_]{2,32}(?![!-~]))/y;
var OPENER = { ")": "(", "]": "[", "}": "{" };
function lineBefore(text2, at, maxChars) {
  const before = text2.slice(Math.max(0, at - maxChars), at);
  return before.slice(before.lastIndexOf("\n") + 1);
}
function isChinesePartOfValue(text2, start, at) {
  if (text2[at - 1] === "," || at - start >= MAX_CHINESE_CHARS) return false;
  if (at === start || CHINESE.test(text2[at - 1])) return true;
  if (at - start < 6 || CHINESE.test(text2[start])) return isPassphrase(text2.slice(start, at + 2).padStart(4));
  const tail = matchAt(/[\u4e00-\u9fff]{1,5}[!-~]{0,16}(?!\S)/y, text2, at);
  const followsLabel = /[：:=] ?$/.test(lineBefore(text2, start, 2));
  return tail !== null && followsLabel && isPassphrase(text2.slice(start, at) + tail[0]);
}
function endsValue(text2, start, at) {
  const [sign, next] = [text2[at], text2[at + 1] ?? ""];
  if (CHINESE.test(sign)) return !isChinesePartOfValue(text2, start, at);
  if (matchAt(BREAK, text2, at)) return true;
  const before = lineBefore(text2, start, 128);
  if (/["'`]/.test(sign) && !matchAt(/[a-z]'[a-z]/y, text2, at - 1)) return before.includes(sign);
  const closesBracket = sign in OPENER && before.includes(OPENER[sign]) && !/[A-Za-z\d]/.test(next);
  if (closesBracket) return endsInUnopenedBracket(text2.slice(start, at + 1));
  const isInList = /[,;&|]/.test(sign) && before.split(" ").at(-1).replace("?", "&").includes(sign);
  if (isInList && matchAt(/[\w.-]{1,32}[=:]/y, text2, at + 1)) return true;
  const name = matchAt(NEXT_FIELD, text2, at)?.[1] ?? "";
  return isName(name) || /^(?:id|db|ip|ls|cd|rm|sh|wc)$/i.test(name);
}
function endsInUnopenedBracket(value) {
  const last = value.at(-1);
  return last in OPENER && value.split(last).length > value.split(OPENER[last]).length;
}
function withoutClosingSigns(word) {
  for (let cuts = 0; cuts < 8; cuts++) {
    if (word.endsWith("**")) word = word.slice(0, -2);
    else if (/[,;.:"'`|\\]/.test(word.slice(-1)) || endsInUnopenedBracket(word)) word = word.slice(0, -1);
    else break;
  }
  return word;
}
function valueAt(text2, from, maxChars = 512) {
  const quoted = matchAt(QUOTED, text2, from);
  if (quoted) {
    const [start, end2] = quoted.indices[2] ?? quoted.indices[4];
    const value2 = text2.slice(start, end2);
    if (!BETWEEN_STRINGS.test(value2)) return { start, end: end2, value: value2, quote: quoted[1] ?? quoted[3] };
  }
  let end = from;
  const limit = matchAt(/\\?["'`](?!\w)/y, text2, from) ? from : Math.min(text2.length, from + maxChars);
  while (end < limit && (/\w/.test(text2[end]) || !endsValue(text2, from, end))) end++;
  const value = withoutClosingSigns(text2.slice(from, end));
  return { start: from, end: from + value.length, value };
}

// src/text/secrets/labels.ts
var PASSWORD = "pass(?:word|wd|phrase|code)|(?:require|store|key|db|ssh|smtp)pass|masterauth|pwd|(?<![a-z])(?:pass|pw|psk)|密码|(?<![加解])密[ 　]码|密碼|口令|授权码";
var KEY = "(?:api|access|secret|private|account|app|auth|signing|encryption|master|license|aes)[ _-]?key|secret(?:_?id)?|(?<!publickey)token(?!s)|credentials?|密钥|秘钥|金鑰|令牌|凭证";
var HINT = "(?<!(?:public|primary|foreign|sort|cache|partition|idempotency|object|row|host)[ _-]?)key|(?<![a-z])(?:[as]k(?!-)|sig|sign|signature|auth|sid|bduss|sessdata|salt)|sess(?:ion)?(?:_?id)?|cookie|tokens|签名|私钥";
var SUFFIX = String.raw`(?:_(?:base|prod|production|dev|test|staging|old|new|value|\d{1,2}))?`;
var LABEL = new RegExp(`(?:(${PASSWORD})|(${KEY})|${HINT})(?:(?<=[a-z])s)?${SUFFIX}(?:(?<![a-z])|(?![a-z]))`, "gi");
var ASSIGNED = /(?:\\?["'`]|\*\*)?\]?(?:: ?[a-z]{3,8}(?= ?= ))?[ \t]{0,32}(:=|=>|[:：]\*\*|=(?!=)|[:：](?![:=]))[ \t]{0,32}|(>)|( +)(?=\S)/y;
var WORDS = /[^\s"'`“”‘’|\u3000-\u9fff\uff00-\uffef]+/g;
var CODE_BEFORE = /(?:\b(?:const|let|var|val|final|String|return) |\b(?:self|this)\.|\$|->|\w\([^)]*|\{[^}]*)\w*$/;
var CODE_AFTER = /[;,][ \t]*$| (?:[-+*%?]|\?\?|\|\||[=!]==?|if|as) /my;
var FIELD = /^(?:&\w+|[a-z_-]{2,32}|[A-Z_]{2,32})=[\w"'$/<-][^!#^*]*$/;
var SLUG = /^[a-z]{2,12}(?:-(?:[a-z]{2,12}|[a-z]?\d[a-z]?)){2,8}$/;
var REST_OF_LINE = /.{0,49}/y;
var INTRODUCED = /(?:\b(?:is|was|to|be|now|as|value)|[:：=|/→]|[是为為成用填就输]|^'s|是 \S+ 和)[\s"'`*“「\u4e00-\u9fff]{0,12}$|^[\s"'`*）)＝‘]*$|^" value="$/i;
var STATED = /(?: (?:for|of|to) [\w ]{1,32}?)?(?: ?[(（][^)）\n]{0,32}[)）])?\*{0,2} ?(?:is(?: now)?|was|(?:set |changed )?to|[就我已经还也都现在]{0,3}(?:[是为為]|[改设換换][置定]?[成为為]了?)|(?<=[)）*])[:：]|\|) ?(?:：|:(?![!-)+-~]))?(?:\*\*)? ?/y;
var BESIDE = /^(?:[（【]|["'], ?["']|\(["'])$/;
var FIELD_OR_TICKET = /^[a-z_]+\d$|^[A-Z]*\d+$|#\d+$/;
var LINKING_WORDS = /[(（].*[)）]|^(?: (?:for|of|on|I|we|you) |[在跟和从被]).*|.*[填输]的? *$|^'s|\b(?:is|was|has|been|be|will|should|now|still|to|as|value|\w*(?:set|ly|ed))\b|[是为為就都也还已经现在目前暂时先统一律全部均默认初始的值话我你他们被给改设置定换重更新变修用使写成了好像应该可能以记得如下这那个次临仍然刚才昨今天]/gi;
var CLAUSE_END = /^ ?(?:$|[吧，。；\r\n]|[,.](?!\S))/;
var PART_BEFORE = /^ ?(?!在)[\u4e00-\u9fff]{0,4}(?:[框页窗]|[组控插]件|字段|接口|表单|函数|校验|加密)(?![里过的]).{0,2}[是用改换]|^ (?:\w+ )?(?:field|form|input|page|dialog|component)\b/;
var PART_AFTER = /^ ?(?:[这那]个)?(?:[组控插]件|函数|component)/;
var OTHER_SUBJECT = /(?:负责人|时间|日期|类型|端口|(?:错误|状态)码)(?:是|为|改[成为]|[:：]) ?$|[.;!?] |[。；！？]|\b(?:commit|sha\d*|hash(?:ed)?|checksum|digest|(?:request|trace|user|app)?id|uuid|branch|version|file|user(?:name)?|in|on|see)\b\W*$|提交|哈希|版本|分支|文件|模板|颜色|联系|电话|见 ?$|账号\W*$|用户名?\W*$/i;
var VALUE_BEFORE = /(?<=(?:["'`“「]([^\s"'`“「]{6,128})["'`”」]\**|(?<![!#-&(-_a-~])([!#-&(-_a-~]{8,128})(?= (?:as|is) | ?[是设作这]))([^"'`。；\n]{0,32}?))/dy;
var CALLS_IT_THE_SECRET = /^ (?:as|is) (?:[a-z]{1,12} ){0,3}$|^[\s(（—←<-]*(?:[就才该此新]|[这那]个|初始|默认|登录)?(?:(?:[是为作当]|设[成为])[^，]{0,16})?$/;
var NEXT_LINE = /(?: is| below| here|[是为如下]){0,3}[ \t"'*:：=|>)）]{0,8}(?:\r?\n[ \t]{0,32}(?:```\w{0,12})?){1,4}(?:[->] |value: ?)?["'`]?(\S{1,512}?)["'`]?,?[ \t]{0,8}$/dmy;
var PHRASE_END = /[\s*`]{0,8}(?:$|[^\s\w*`\u4e00-\u9fff-]|[吗才]|(?:for|to|so|here)\b)|\r?\n/y;
var labelsIn = (text2) => allMatches(text2, LABEL).map(({ 0: word, 1: password, 2: key, index: start }) => {
  return { word, start, end: start + word.length, kind: password ? "password" : key ? "key" : "hint" };
});
function labelKindOf(name) {
  const plain = name.slice(-80).replace(/\s*[(（].*[)）]$|[\s*`]+$/, "");
  return labelsIn(plain).find(({ end }) => end === plain.length)?.kind;
}
function judge(kind, value, isLiteral) {
  if (kind === "password" && isLiteral && isPolicyPassword(value)) return "secret";
  if (CHINESE.test(value)) return kind === "password" && isChinesePassword(value) ? "secret" : void 0;
  if (isOrdinary(value) || FIELD.test(value)) return void 0;
  if (kind === "key" && !isLiteral && SLUG.test(value)) return "doubtful";
  const hasSpaces = /\s/.test(value);
  if (kind === "hint") return !hasSpaces && isRandom(value, 16) && !isCommonId(value) ? "secret" : void 0;
  if (!hasSpaces && isPasswordLike(value)) return "secret";
  if (/^\d+$/.test(value)) return value.length >= (kind === "password" ? 4 : 10) ? "secret" : void 0;
  if (value.search(LABEL) >= 0 && !/^[a-z]+secret$/.test(value)) return void 0;
  if (kind === "key") return isLiteral ? "doubtful" : void 0;
  const isLongPhrase = isPassphrase(value) && /\d|^[a-z]+(?: [a-z]+){3,}$/.test(value);
  return isLiteral && (!hasSpaces || isLongPhrase) ? "secret" : "doubtful";
}
function assigned(text2, { word, ...label2 }) {
  const joint = matchAt(ASSIGNED, text2, label2.end);
  if (!joint) return void 0;
  const [{ length }, sign, tag2, space] = joint;
  const before = lineBefore(text2, label2.start, 40);
  const isOption = /(?:^|\s)--?(?:[a-z]{1,16}-){0,2}$/.test(before);
  const isDirective = /^(?:requirepass|masterauth)$/.test(word) || /\blogin \S+ $/.test(before);
  if (tag2 && !/<[\w:-]*$/.test(before) || space && !isOption && !isDirective) return void 0;
  const { start, end, value, quote } = valueAt(text2, label2.end + length, 4096);
  const isVariable = sign === "=" && length === 1 && (/^[A-Z_\d]+$/.test(word) || /[;?&]\w*$|-D[\w.]*$/.test(before));
  const isFormula = joint[0] === " = " && /^[a-z_]\w*(?:[+*][a-z_]{3}|Password$)/.test(value);
  const isInCode = isFormula || sign === ":=" || CODE_BEFORE.test(before) || matchAt(CODE_AFTER, text2, end);
  const isCode = startsWithCall(text2.slice(start)) || isInCode && couldBeCode(value) && !isRandom(value, 10);
  if (isCode && !quote) return { start, end, verdict: "code" };
  const isLoose = /^(?:pass|token|credential)s?$/.test(word) && !(isOption && word === "pass");
  const isLiteral = !isLoose && Boolean(quote || tag2 || isVariable);
  const kind = word === "pass" && isLoose ? "key" : label2.kind;
  const verdict = value.startsWith("-") && space ? void 0 : judge(kind, value, isLiteral);
  const standsAlone = /^[\s*-]*[\w.]*$/.test(before) && matchAt(/[ \t]*$/my, text2, end);
  const isProse = verdict === "doubtful" && !isLiteral && (!standsAlone || isName(value) && /[_A-Z]/.test(value));
  return { start, end, verdict: isProse ? void 0 : verdict };
}
function statedPassword(text2, from) {
  const joint = matchAt(STATED, text2, from);
  if (!joint) return void 0;
  const { value, quote, ...span } = valueAt(text2, from + joint[0].length);
  const isText2 = quote && (quote !== "`" || /[^!-~]/.test(value)) && !isOrdinary(value) && !labelKindOf(value);
  const looksRight = CHINESE.test(value) ? isChinesePassword : isPolicyPassword;
  return looksRight(value) || isText2 && isPassphrase(value) ? span : void 0;
}
function isValueOfLabel(kind, between, value, after, isInCode) {
  if (value.length < 6 || OTHER_SUBJECT.test(between) || isOrdinary(value) || FIELD.test(value)) return false;
  const isLinked = isInCode || !new RegExp("\\p{L}", "u").test(between.replace(LINKING_WORDS, ""));
  const isProgramPart = (PART_BEFORE.test(between) || PART_AFTER.test(after)) && isNumberedName(value);
  if (isProgramPart || kind === "password" && !isLinked && isTechnicalName(value)) return false;
  const isIntroduced = INTRODUCED.test(between) || BESIDE.test(between) && !FIELD_OR_TICKET.test(value);
  if (kind !== "hint" && !isInCode && CLAUSE_END.test(after) && /[a-z]/.test(value)) {
    const isStated = isLinked && isIntroduced && new RegExp("\\p{L}", "u").test(between);
    if (isStated && (kind === "password" ? /\d/.test(value) && !labelKindOf(value) : isMadeUp(value))) return true;
    if (between.endsWith("，") && isUnlikeAnyName(value)) return true;
  }
  if (isName(value) && !isPasswordLike(value)) return false;
  if (isCommonId(value)) return isIntroduced && (kind === "password" || kind === "key" && value.length > 12);
  if (kind === "hint") return isIntroduced && isRandom(value, 20);
  if (isStrongPassword(value)) return true;
  if (kind === "key") return isRandom(value, 12);
  return isRandom(value, 8) || isIntroduced && (isPasswordLike(value) || /^\d{6,}$/.test(value));
}
function nearby(text2, kind, from, isInCode) {
  const line = matchAt(REST_OF_LINE, text2, from)[0];
  for (const { 0: word, index } of allMatches(line, WORDS)) {
    const between = line.slice(0, index + /^[:=*([<]*/.exec(word)[0].length);
    const start = from + between.length;
    const isQuoted = between.length > 1 && /["'`“‘「『]$/.test(between);
    if (!isQuoted && (isInCode || startsWithCall(text2.slice(start)))) continue;
    if (between === "" && /^[\w.(/[@>-]/.test(word) && /\w/.test(text2[from - 1])) continue;
    const found = valueAt(text2, start);
    const value = found.quote ? "" : /^[!-~]*/.exec(found.value)[0];
    const end = start + value.length;
    if (isValueOfLabel(kind, between, value, text2.slice(end, end + 16), isInCode)) return { start, end };
  }
  return void 0;
}
function onNextLine(text2, kind, from) {
  const [start, end] = matchAt(NEXT_LINE, text2, from)?.indices[1] ?? [0, 0];
  const value = text2.slice(start, end);
  const isCsvRow = value.includes(",") && /,\S*$/.test(lineBefore(text2, from, 32));
  return !isCsvRow && !/^[\w-]{1,32}:/.test(value) && isValueOfLabel(kind, ":", value, "", false) ? { start, end } : void 0;
}
function beforeLabel(text2, kind, label2) {
  const match = matchAt(VALUE_BEFORE, text2, label2.start);
  if (!match) return void 0;
  const [, quoted, value = quoted, between = ""] = match;
  const [start, end] = match.indices[1] ?? match.indices[2];
  if (isOrdinary(value) || isCommonId(value) || CHINESE.test(value)) return void 0;
  if (kind === "password" && quoted && between.length <= 16 && isPolicyPassword(value)) return { start, end };
  const endsPhrase = matchAt(PHRASE_END, text2, label2.end);
  const isPassword = quoted ? isMadeUp(value) || isPasswordLike(value) && endsPhrase : isUnlikeAnyName(value) && (endsPhrase || /用 ?$/.test(lineBefore(text2, start, 2)));
  const isSecret = isRandom(value, 8) || kind === "password" && isPassword;
  return isSecret && CALLS_IT_THE_SECRET.test(between) ? { start, end } : void 0;
}
function* labelledSecrets(text2, withDoubtful) {
  let done = 0;
  for (const label2 of labelsIn(text2)) {
    if (label2.start < done) continue;
    const [kind, from] = [label2.word === "pass" ? "hint" : label2.kind, label2.end];
    const direct = assigned(text2, label2);
    const isInCode = direct?.verdict === "code";
    const isSecret = direct?.verdict === "secret" || withDoubtful && direct?.verdict === "doubtful";
    let span = isSecret ? direct : void 0;
    if (!matchAt(/[!-~]{512}/y, text2, from)) {
      if (kind === "password" && !isInCode) span ??= statedPassword(text2, from);
      span ??= nearby(text2, kind, from, isInCode) ?? onNextLine(text2, kind, from);
      const earlier = !direct?.verdict && beforeLabel(text2, kind, label2);
      if (earlier) yield earlier;
    }
    if (span) yield span;
    done = span?.end ?? (direct ? direct.end - 64 : 0);
  }
}

// src/text/secrets/requests.ts
var REQUEST_BEFORE = /(?:(?:^|[.,\n] ?|please |you )(?:paste|send|provide|enter|give|tell)|\bI need|do you have|what(?:'s| is)) (?:\S+ ){0,3}\S*$|(?:[请烦能][你您]?(?:提供|输入)|告诉我|我需要(?!改))[^，。？否哪怎如\n]{0,24}$/i;
var REQUEST_AFTER = /[\s*`]*(?:[是填](?:什[么麼]|多少|啥)?[?？]|，(?:请提供|能给我)|[发贴](?:给?我|一下)|(?<![怎如].{0,16})[:：]\s*$)/y;
function isRequestedSecret(message, answer) {
  const text2 = message.replace(/["“「](?:请|please|enter)[^"”」\n]*["”」]/gi, '"…"');
  const isUnmistakable = !isCommonId(answer) && /^[!-.0-~]+$/.test(answer) && (isStrongPassword(answer) || isRandom(answer, 10));
  return labelsIn(text2).some(({ start, end, kind }) => {
    const isAskedFor = matchAt(REQUEST_AFTER, text2, end) || REQUEST_BEFORE.test(text2.slice(0, start)) && matchAt(PHRASE_END, text2, end);
    return (isAskedFor || isUnmistakable) && judge(kind, answer, false) === "secret";
  });
}

// src/text/secrets/shapes.ts
var PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,32}PRIVATE KEY(?: BLOCK)?-----(?:(?:(?!-----)[^]){0,20000}?-----END [A-Z ]{0,48}-----|(?:(?:\s|\\n){1,8}[\w+/=]{16,4096}){0,512}))/dg;
var TOKEN_SHAPES = [
  /(?:gh[pousr]|github_pat|[sr]k_(?:live|test)|whsec|gsk|shp(?:at|ss|ca)|do[opr]_v1|glsa|lin_api|ntn|sbp|figd|sntry[su])_\w{16,512}/,
  /(?:npm|hf|r8)_[A-Za-z0-9]{30,512}/,
  /(?:gl(?:pat|rt|ptt)-|xox[a-z]-|xapp-\d|pypi-AgE|AIza|ya29\.|GOCSPX-|dckr_pat_|hvs\.|nvapi-|pplx-|AGE-SECRET-KEY-|ATATT3)[\w=-]{10,4096}/,
  /(?:AKIA|ASIA)[A-Z0-9]{16}|(?:LTAI|AKID|AKLT|ALTAK-?)[A-Za-z0-9]{12,128}|(?:SEC|dapi)[0-9a-f]{32,64}|SCT\d{3,8}T[A-Za-z0-9]{16,64}/,
  /SG\.[\w-]{16,64}\.[\w-]{16,128}|bce-v3\/[\w/-]{20,128}|[0-9a-f]{32}\.[A-Za-z0-9]{16}(?![\w.])/,
  /(?:bot)?\d{8,12}:AA[\w-]{30,64}/,
  /(?<![_-])eyJ[\w-]{5,2048}\.[\w-]{2,8192}\.[\w-]{0,2048}/
];
var WORD_START = String.raw`(?<![A-Za-z0-9](?<!\\[nt]|\[[\d;]{1,8}m))`;
var TOKEN = new RegExp(`${WORD_START}(${TOKEN_SHAPES.map((shape) => shape.source).join("|")})`, "dg");
var SK_KEY = new RegExp(String.raw`${WORD_START}((?:sk|xai|tvly)-[\w-]{12,512})`, "dg");
var RANDOM_RUN = /^(?!.*x{8}).*?(?:[a-z\d]{16}|(?=[a-z]{0,7}\d)[a-z\d]{8})/i;
var pattern = (...parts) => new RegExp(String.raw(...parts), "dgi");
var PORT = String.raw`(?<=(?:http|ws)s?:\/\/[\w.-]{1,128}:)(?:\d{1,5}|port)\/|\d{1,5}(?:\/[\w/-]{0,64})?\?\w{1,32}=`;
var AT_HOST = String.raw`@(?=[\w-]{1,64}(?:\.[\w-]{1,64}){1,8}(?::\d{1,5})?\/|[^\s@]{0,256}?(?:\s|$|["'\x60](?![\w@])|[\u3000-\uffef]|\?\w{1,32}=|:\/\/|\/@))`;
var ARGUMENT = String.raw`(?:"[^"\n]{0,256}"|'[^'\n]{0,256}'|\([^()\n]{0,64}\)|[^,()"'\n]){1,64},\s{0,32}`;
var ACCOUNT = String.raw`(?:[账帐帳][号户號戶密]|用户名|测试用户|管理员|登录用|(?<![\w/-])(?:account|creds|username|in (?:as|with)|(?:login|user)(?=:))(?: is)?(?=[:\s*]))[是为用有如下就可以:：（(\s*\x60"-]{0,8}(?:\d\. )?`;
var NAME2 = String.raw`(?:[\w.@-]{2,64}|(?<![\u4e00-\u9fff](?<![是为]))[\u4e00-\u9fff]{2,4})[\x60"*]{0,2} ?`;
var PASSWORD_OPTIONS = Object.entries({
  "-p(?! )": "mysql(?:dump|admin)?|mariadb|obclient|7za?|unrar",
  "-p": "(?:docker|podman|az|oc|registry) login|psexec|certutil|nuget (?:add|update) source|mongo(?:sh|dump|restore)?",
  "-P": "sqlcmd|bcp|(?:un)?zip|mosquitto_(?:pub|sub)|ipmitool|ssh-keygen",
  "-N": "ssh-keygen",
  "-a ": "redis-cli",
  "-[wW] ": "gsql|ldap(?:search|add|modify)",
  "-k[ =]": "(?:oss|obs)util(?:64)?|nuget push|openssl",
  "/[rR]?[pP] ": "signtool|schtasks"
}).map(([option, commands]) => {
  const name = commands.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  const command = String.raw`\b(?:${name})(?:\.\w{3})?["']?,?(?= )(?:[^\n|;&]|[\\\x60]\r?\n){0,200}?`;
  return new RegExp(String.raw`\s["']?${option}(?<=${command})[ =]?(?=[^\s-])`, "g");
});
var PLACES = [
  ...PASSWORD_OPTIONS,
  pattern`://[^\s:/["'\x60]{0,128}:(?!${PORT})((?:(?!://|["'\x60][,+]|[，。；])\S){1,256}?)${AT_HOST}`,
  /:\/\/([A-Za-z0-9]{20,128})(?=@)/dg,
  /\w:(?!\/\/)(\S{1,64}?)(?=@tcp\()/dg,
  /(?:hooks\.slack\.com\/\w{1,9}\/|(?:v2|bot)\/hook\/|\/webhook(?:b2\/|s\/\d{1,24}\/|\/send\?key=)|\.office\.com\/webhook\/|api\.day\.app\/)([\w/@-]{20,256})/dg,
  /(?:authorization["']?[ \t]{0,4}[:=,][ \t]{0,4}["']?(?:(?:bearer|basic|token|bot) {1,4}|(?<!= ?)(?=[a-z]{0,64}\d)|(?=[\w-]{24}))|\bbearer {1,4}(?=\S{0,64}\d))([\w.~+/=-]{8,4096})(?![\w([])/dgi,
  /\b(?:curl|wget|http)\b.{0,200}? (?:-u|--user|-a)[ =]?["']?[\w.@-]{1,64}:/g,
  /(?:\bjdbc:\w{1,16}:\w{1,8}:|\b(?:sqlplus|sqlldr|disql|(?:exp|imp)(?:dp)?|rman target) (?:-\w{1,8} |userid=)?["']?)[\w#$]{1,32}\/(\S{1,64}(?=@[\w/(])|[^\s@"']{1,64})/dgi,
  // A line of `.pgpass` is host:port:database:user:password. A log line looks alike, so the host or port must be typical.
  /:(?:(?:\d?[56]43\d|\*|(?<=(?:localhost|\.(?:com|cn)|\d\.\d{1,3}\.\d{1,3}):)\d{4,5}):[\w*-]{1,64}|(?<=\d(?:\.\d{1,3}){3}:)\d{2,5}):[a-z_*][\w.@-]{0,63}:(?![\da-f]{0,4}:)/gi,
  /\bsmbclient\b.{0,200}? -U ?[\w\\]{1,64}%|-pass(?:in|out|word)? ["']?pass:/dg,
  /\becho ["']?(?:\w{1,32}:)?([^\s"']{1,256}?)["']? ?\| ?(?:sudo -S|(?:sudo )?chpasswd|[^|\n]{0,80}--(?:password-)?stdin)/dg,
  /\b(?:IDENTIFIED(?: WITH \w{1,32})? BY|(?:WITH|ENCRYPTED|LOGIN) PASSWORD) '([^'\n]{1,256})'/dgi,
  pattern`(?:(?:mysqli?(?:_p?connect)?|PDO|getConnection|Sequelize|ftp_login) ?\(\s{0,32}${ARGUMENT}|(?:\bauth ?= ?|\.login|BasicAuth|Credentials?)\(\s{0,32})${ARGUMENT}(?=["'][^"'\n]{1,256}["']\s{0,32}[,)])`,
  /["']([^"'\n]{1,256})["'] ?\| ?ConvertTo-SecureString/dgi,
  /\bhtpasswd -\w{0,4}b\w{0,4} \S{1,200} \S{1,64} |\bsshpass(?:[\s\\]{1,16}-(?:[a-oq-z]|P \S{1,64})){0,3}[\s\\]{1,16}-p ?|\brabbitmqctl (?:add_user|change_password) [^\s;|]{1,64} /g,
  /(?:(?:\bnet use(?:r| [A-Z*]:)? (?![A-Z*]: )|\/user:)[^\s;|]{1,64} |ConvertTo-SecureString(?=[^|;]{1,300}?-AsPlain| ["'])(?: -\w{1,16}){0,3} )(?![-/&|])/gi
];
var LIKELY_PLACES = [
  // user/password@host and user:password@host. The pattern skips `pkg/name@1.2.3` and `mailto:name@x.com`.
  /[:/](?<=(?<![\w./@-])\w{1,32}.)(?![a-z\d._-]+@[\w.-]+\.[a-z]+(?![\w.:]))([^\s/:"'`]{6,64})@(?!v?\d+(?:\.\d+){0,2}(?![\d.])|sha256)[\w/(]/dg,
  // The most common form of a made-up password, `Admin@123`, counts after any name. `Recall@1000` is a measurement.
  /(?<=\w["*]{0,2} ?[ /／|，、:：-] ?["*]{0,2})([A-Z][a-z]{1,15}\d{0,4}@(?=123|\d{4})\d{3,8}(?<!00)[A-Za-z!#$]{0,4})(?![\w@]|[.:-]\w)/dg,
  // A line of `.pgpass` with any host and port.
  /:(?<=(?<![\w:./-])[\w.-]{1,128}:)\d{4,5}:[^\s:]{1,64}:[a-z_][\w.@-]{0,63}:(?![\da-f]{0,4}:)(?=\S{0,64}[a-z])/g,
  /(?<![\w./\\-])(?:root|admin(?:istrator)?|sa)(?: ?[/／] ?|:|["'], ?(?=["']))/gi,
  // "Use name / x to log in". Without "use" or spaces, the pair may be a branch, as in `fix/issue1234 登录页`.
  pattern`[/／](?<= .|(?:用|use) ?[\w.@-]{2,64}.) ?(?=[!-~]{6,64} ?(?:.{0,2}登[录陆入]|to (?:log|sign) ?in))`,
  // `account bob:x` or `账号 bob x`. In the second form, the password x must end the line or come before ， or 。.
  pattern`${ACCOUNT}[\w.@-]{2,64}(?::|(?<=[\u4e00-\u9fff]\W{1,2}\S{2,64}) (?=[a-z][!-~]{5,64}(?:$|[\n，。])))`,
  // The second or third argument of a call that connects or logs in.
  pattern`(?:connect|log[io]n|sign_?in|auth|ldap_bind)\w{0,16}\(\s{0,32}(?:${ARGUMENT}){1,2}(?=["'][^"'\s/:]{0,64}[\d!@#][^"'\s/:]{0,64}["'])`
];
var ACCOUNT_PAIR = pattern`[/／](?<=${ACCOUNT}(?:${NAME2}[/／] ?[^\s/，；、]{1,64}[，；、\s] ?){0,4}${NAME2}.) ?(?:\*\*)?`;
var LAST_ACCOUNT_PAIR = pattern`${ACCOUNT_PAIR.source}(?=\w{4,11}(?:\*\*)?(?:$|[\n，。）)]))`;
var TWO_NAMES = /(?:(?<=(\w{1,32})(\d) ?)\/ ?\1(?!\2)|(?<=(?:settings|page) ?)\/ ?[a-z]{1,32}20\d)\d(?![\w!@#])/y;
var UNLIKELY_PLACE = /(?:\b(?:root|admin(?:istrator)?|sa)["']?(?: ?[/,，] ?| )| -[pkw] )(?![!-~]{65})/gi;
var COOKIE_HEADER = /(?:cookie["']?: ?|--cookie | -b ).{0,8192}/gi;
function isPlaceholder(value) {
  if (CHINESE.test(value[0] ?? "")) return !isChinesePassword(value);
  if (isRandom(value, 20) || isPolicyPassword(value) || /^[^$%<{]*\d{3}/.test(value)) return false;
  return isOrdinary(value) || /^pass(?:word|wd)?$|^\$[{(]/i.test(value);
}
var RULES = [
  [[PRIVATE_KEY, TOKEN], () => true],
  [[SK_KEY], (value) => RANDOM_RUN.test(value)],
  [PLACES, (value) => !isPlaceholder(value)],
  [LIKELY_PLACES, isMadeUp],
  [[ACCOUNT_PAIR], (value) => isMadeUp(value) || /^[A-Z][A-Za-z]{3,}\d[a-z\d]*$/.test(value)],
  [[LAST_ACCOUNT_PAIR], (value) => /\d/.test(value) && !isOrdinary(value)],
  [[UNLIKELY_PLACE], (value) => isMadeUp(value) && isPolicyPassword(value) && isRandom(value, 8)]
];
function* shapedSecrets(text2) {
  for (const [places, isSecret] of RULES) {
    for (const { 0: found, index, indices } of places.flatMap((place) => allMatches(text2, place))) {
      const group = indices?.slice(1).find(Boolean);
      const span = group ? { start: group[0], end: group[1] } : valueAt(text2, index + found.length);
      if (isSecret(text2.slice(span.start, span.end)) && !matchAt(TWO_NAMES, text2, index)) yield span;
    }
  }
  for (const { 0: header, index } of allMatches(text2, COOKIE_HEADER)) {
    for (const { 0: value, index: at } of allMatches(header, /(?<==)[\w%.+/|:=-]{16,4096}/g))
      if (isRandom(value, 16)) yield { start: index + at, end: index + at + value.length };
  }
}

// src/text/secrets/tables.ts
var ROW = /^(?=.{0,80}?(?:[|\t]|--| {2}|,\S)).{1,4096}/gm;
var FIRST_ROW = /^\S[^\t]{0,80}\t|^[^\s,]{1,32}(?:,[^\s,]{1,32})+$/;
var RULE = /^(?=.*-)[\s|:+-]+$/;
var GAPS = [/(\t)/, /(\|)/, /( {2,})/, /(,)/];
function columnsOf(heading) {
  const gap = GAPS.find((each) => each.test(heading));
  return gap && { gap, kinds: heading.split(gap).map((cell) => labelKindOf(cell.replace(/^"|"$|^ *pass *$/gi, ""))) };
}
function* secretsInColumns(text2) {
  let columns;
  let previous = { row: "", end: -Infinity };
  for (const { 0: row, index } of allMatches(text2, ROW)) {
    const continuesTable = index <= previous.end + 2;
    if (continuesTable && RULE.test(row)) columns = columnsOf(previous.row);
    else if (continuesTable && columns?.gap.test(row)) {
      let cellStart = index;
      for (const [column, cell] of row.split(columns.gap).entries()) {
        const [kind, value] = [columns.kinds[column], cell.trim().replace(/^[`*"]+|[`*"]+$/g, "")];
        const start = cellStart + cell.indexOf(value);
        if (kind && judge(kind, value, false) === "secret") yield { start, end: start + value.length };
        cellStart += cell.length;
      }
    } else columns = FIRST_ROW.test(row) ? columnsOf(row) : void 0;
    previous = { row, end: index + row.length };
  }
}

// src/text/redact.ts
var REDACTED = "[redacted]";
var CUT_MARK = "\n…\n";
var MARGIN_CHARS = 8192;
var SECRET_CHARS = 512;
var QUESTION_CHARS = 200;
var DESCRIBES = /^(?:user(?:name)?|model|type|algorithm|ttl|length)$|^(?:min|max|expir)/i;
function redact(raw, inDoubt = "redact") {
  const text2 = withoutEscapes(raw);
  const spans = [...shapedSecrets(text2), ...labelledSecrets(text2, inDoubt === "redact"), ...secretsInColumns(text2)];
  let [result, done] = ["", 0];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start >= done) result += text2.slice(done, start) + REDACTED;
    done = Math.max(done, end);
  }
  return result + text2.slice(done);
}
function redactAnswer(question, answer) {
  return answer.length <= SECRET_CHARS && isRequestedSecret(question.slice(-QUESTION_CHARS), answer.trim()) ? REDACTED : answer;
}
function nameOf(holder, key) {
  const other = Array.isArray(holder) ? holder[Number(key) - 1] : key === "value" && fieldsOf(holder).name;
  return typeof other === "string" && /^[\w.-]{1,64}$/.test(other) && (other.startsWith("-") || key === "value") ? other : key;
}
function redactJson(value, name = "", inherited) {
  const own2 = /^(?:proxy-)?authorization$/i.test(name) ? "key" : labelKindOf(name);
  const under = own2 ?? (DESCRIBES.test(name) ? void 0 : inherited);
  if (Array.isArray(value)) return value.map((item, index) => redactJson(item, nameOf(value, String(index)), under));
  if (typeof value === "object" && value !== null) {
    const entries2 = Object.entries(value);
    return Object.fromEntries(
      entries2.map(([key, item]) => [redact(key, "keep"), redactJson(item, nameOf(value, key), under)])
    );
  }
  if (typeof value !== "string" && typeof value !== "number") return value;
  const text2 = withoutEscapes(String(value)).replace(/^(?:Basic|Bearer) /, "");
  if (under && judge(under, text2, own2 !== void 0) === "secret") return REDACTED;
  return typeof value === "string" ? redact(value, "keep") : value;
}
function redactedFields(saved, given, path2 = "") {
  if (typeof saved === "string")
    return saved.split(REDACTED).length > String(given).split(REDACTED).length ? [path2] : [];
  if (typeof saved !== "object" || saved === null) return [];
  const before = Object(given);
  return Object.entries(saved).flatMap(
    ([key, item]) => redactedFields(item, before[key], path2 ? `${path2}.${key}` : key)
  );
}
function redactionsIn(saved, given) {
  const pieces = saved.split(REDACTED).slice(0, -1);
  const places = pieces.map((piece) => (/(?:\S+ +)?\S*\s*$/.exec(piece.slice(-32))?.[0] ?? "") + REDACTED);
  return given.includes(REDACTED) ? places.filter((place) => !given.includes(place)) : places;
}
function redactAndClip(text2, maxChars = Infinity, inDoubt) {
  const half = Math.floor((maxChars - CUT_MARK.length) / 2);
  const window = half + MARGIN_CHARS;
  const ends = (head2, headEnd, tail, tailStart) => `${head2.slice(0, graphemeBoundary(head2, headEnd))}${CUT_MARK}${tail.slice(graphemeBoundary(tail, tailStart, "after"))}`;
  if (text2.length <= 2 * window) {
    const whole = redact(printable(text2), inDoubt);
    return whole.length <= maxChars ? whole : ends(whole, half, whole, whole.length - half);
  }
  const head = redactAndClip(text2.slice(0, window), Infinity, inDoubt);
  return ends(head, head.length - MARGIN_CHARS, redactAndClip(text2.slice(-window), Infinity, inDoubt), MARGIN_CHARS);
}

// src/faults.ts
var MAX_FAULTS = 12;
var MAX_FAULT_BYTES = 300;
var Faults = class {
  #bySubject = /* @__PURE__ */ new Map();
  #onNew;
  constructor(onNew = () => {
  }) {
    this.#onNew = onNew;
  }
  note(subject, cause) {
    const line = clip(oneLine(redact(`${subject}: ${messageOf(cause)}`)), MAX_FAULT_BYTES);
    if (this.#bySubject.get(subject) !== line) this.#onNew(line, subject, messageOf(cause));
    this.#bySubject.delete(subject);
    this.#bySubject.set(subject, line);
    for (const oldest of [...this.#bySubject.keys()].slice(0, -MAX_FAULTS)) this.#bySubject.delete(oldest);
  }
  /** Runs `work`. If it fails, the error is recorded and the result is `undefined`. */
  async guard(subject, work) {
    try {
      return await work();
    } catch (error) {
      this.note(subject, error);
      return void 0;
    }
  }
  list() {
    return [...this.#bySubject.values()];
  }
};

// src/catalogue/admit.ts
import { dirname as dirname5, resolve as resolve4 } from "node:path";
import { isDeepStrictEqual as isDeepStrictEqual2 } from "node:util";

// src/git/repository.ts
import { createReadStream } from "node:fs";
import { stat as stat2 } from "node:fs/promises";
import { dirname as dirname4, join as join6, relative as relative2, resolve as resolve2 } from "node:path";
import { text } from "node:stream/consumers";
var MAX_FILE_BYTES = 192 * 1024;
var statIfThere = (path2) => stat2(path2).catch(() => void 0);
var gitFileTime = async (path2) => (await statIfThere(path2))?.mtimeMs ?? 0;
async function readGitFile(path2) {
  const stats = await statIfThere(path2);
  if (!stats?.isFile()) return "";
  const range = { start: Math.max(0, stats.size - MAX_FILE_BYTES), end: stats.size };
  return text(createReadStream(path2, range)).catch(() => "");
}
async function checkoutAt(folder2) {
  for (const top of selfAndParents(folder2)) {
    const dotGit = join6(top, ".git");
    const stats = await statIfThere(dotGit);
    if (!stats) continue;
    if (stats.isDirectory()) return { top, gitDir: dotGit, commonDir: await realPath(dotGit) };
    const gitDir = resolve2(top, /^gitdir: *(.+)/.exec(await readGitFile(dotGit))?.[1]?.trim() ?? ".git");
    const common = (await readGitFile(join6(gitDir, "commondir"))).trim();
    return { top, gitDir, commonDir: await realPath(resolve2(gitDir, common)) };
  }
  return void 0;
}
async function outermostCheckout(checkout) {
  const parent = dirname4(checkout.top) === checkout.top ? void 0 : await checkoutAt(dirname4(checkout.top));
  if (!parent) return checkout;
  const listed = (await readGitFile(join6(parent.top, ".gitmodules"))).matchAll(/^\s*path *= *"?(.+?)"?\s*$/gm);
  const path2 = relative2(parent.top, checkout.top).replaceAll("\\", "/");
  return listed.some((match) => match[1] === path2) ? outermostCheckout(parent) : checkout;
}

// src/store/workspaces.ts
var storedWorkspaces = (sql) => sql.all("SELECT cwd, real, repository FROM workspaces");
var storedWorkspace = (sql, cwd) => sql.get("SELECT cwd, real, repository FROM workspaces WHERE cwd = ?", cwd);
var saveWorkspace = (sql, { cwd, real, repository }) => sql.get(
  `INSERT INTO workspaces (cwd, real, repository) VALUES (?1, ?2, ?3)
     ON CONFLICT (cwd) DO UPDATE SET real = ?2, repository = ?3 RETURNING key`,
  cwd,
  real,
  repository
).key;
function storedDiscoveries(sql) {
  const rows = sql.all("SELECT hash, done FROM discoveries");
  return new Map(rows.map(({ hash: hash6, done }) => [hash6, done === 1]));
}
function saveDiscoveries(sql, hashes, done) {
  const text2 = "INSERT INTO discoveries VALUES (?1, ?2) ON CONFLICT DO UPDATE SET done = done | ?2";
  for (const hash6 of hashes) sql.run(text2, hash6, Number(done));
}
var isKnownToBeExcluded = (sql, hash6) => sql.get("SELECT 1 FROM discoveries WHERE hash = ? AND done", hash6) !== void 0;

// src/work/digest.ts
import { createHash } from "node:crypto";

// src/text/markdown.ts
var MAX_UNCLOSED_FENCES = 8;
var READ_AS_PARAGRAPHS = ["list", "blockquote", "html", "lheading", "def"];
var options;
function lex(text2) {
  const { Lexer, Marked } = library("marked");
  options ??= new Marked({ tokenizer: Object.fromEntries(READ_AS_PARAGRAPHS.map((name) => [name, () => void 0])) }).defaults;
  return new Lexer(options).blockTokens(text2);
}
function isUnclosedFence({ type, raw }) {
  const mark = type === "code" && /^ {0,3}(`{3,}|~{3,})/.exec(raw)?.[1];
  if (!mark) return false;
  const [next] = raw.split("\n").slice(1).filter((line) => line.trimStart().startsWith(mark));
  return next === void 0 || /[^\s`~]/.test(next);
}
function blocksOf(text2, repairs = MAX_UNCLOSED_FENCES) {
  if (!/```|~~~|^ *#|-\s*\||\|\s*:?-/m.test(text2)) return [{ type: "text", raw: text2 }];
  const blocks = lex(text2);
  const unclosed = repairs > 0 ? blocks.findIndex(isUnclosedFence) : -1;
  if (unclosed < 0) return blocks;
  const rest = blocks.slice(unclosed).map(({ raw }) => raw).join("");
  const opening = /^.*\n?/.exec(rest)[0];
  return [
    ...blocks.slice(0, unclosed),
    { type: "text", raw: opening },
    ...blocksOf(rest.slice(opening.length), repairs - 1)
  ];
}
var isHeading = (block) => block.type === "heading";

// src/text/prose.ts
var SENTENCE_BYTES = 200;
var LABEL_BYTES = 160;
var CODE_BYTES = 160;
var LIST_MARK = /^(?:[-*+•·] |\(?\d{1,2}[.)] |[（(]?\d{1,2}[、）] ?)/;
var BOLD_NUMBER = /^\*\*(\d{1,2}[.、)]) ?(?!\d)/;
var QUOTE_MARK = /^[\s>]*(?:\[!\w+\])?/;
var RULE_OR_DRAWING = /^[-=_*:|\s]*$|^(?:```|~~~)|[\u2500-\u257f]{2}/;
var CODE_SPAN = /(`{1,3})([^`]{1,400}?)\1/g;
var LINK = /!?\[([^\][]{0,200})\]\([^()\s]{0,600}\)/g;
var STRONG = /(?<![\\/]|\d(?=\*\*\d))\*{2,3}(?![\s*\\/])(.{1,400}?)(?<![\\/(])\*{2,3}|~~[^~]{1,200}~~ ?/g;
var ITALIC = /(?<![\w*/.])\*(?=[^\s*/.])([^*]{1,200}?)(?<=[^\s/])\*(?![\w*/])/g;
var DECORATION = new RegExp("(?![✅❌⏳🚧⬜🔄🔲🔴🟡🟢❗⛔])\\p{Emoji_Presentation}\\ufe0f?(?:\\u200d\\p{Extended_Pictographic}\\ufe0f?){0,4}|<\\/?(?:br|details|summary) ?\\/?>", "gu");
var SENTENCE_END = /(?<=[。！？])(?![。！？”」）)])|(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc|\d)\.) (?![a-z])/;
var CLAUSE_BREAK = /(?<=[;；]) ?|(?<=,) (?=but |however)|(?<=，)(?=但|不过)/;
var CODE_PLACEHOLDER = /\ue000(\d+)\ue001/g;
var hasWords = (text2) => /[\p{L}\p{N}]/u.test(text2);
var endsInColon = (text2) => /[:：]$/.test(text2);
var hasChinese = (text2) => /[\u4e00-\u9fff]/.test(text2);
function plainSentences(line) {
  const codeSpans = [];
  const plain = line.replace(CODE_SPAN, (_span, _ticks, code) => `${codeSpans.push(code) - 1}`).replace(STRONG, "$1").replace(ITALIC, "$1").replace(LINK, "$1").replace(DECORATION, " ").replaceAll("`", "");
  const restored = (text2) => oneLine(text2.replace(CODE_PLACEHOLDER, (_placeholder, index) => codeSpans[Number(index)] ?? ""));
  return plain.split(SENTENCE_END).flatMap((sentence) => bytes(restored(sentence)) > SENTENCE_BYTES ? sentence.split(CLAUSE_BREAK) : sentence).map(restored).filter(hasWords);
}
var rowOf = (line) => line.split(/(?<!\\)\|/).flatMap((cell) => plainSentences(cell).join(" ") || oneLine(cell) || []).join(", ");
function paragraphLines(raw) {
  const lines = [];
  for (const written of raw.split("\n")) {
    const text2 = written.replace(QUOTE_MARK, "").trim().replace(BOLD_NUMBER, "$1 **");
    const last = lines.at(-1);
    if (RULE_OR_DRAWING.test(text2)) lines.push({ kind: "prose", text: "" });
    else if (/^\|.*\|$/.test(text2)) lines.push({ kind: "code", text: rowOf(text2) });
    else if (last && /[\w,]/.test(last.text.slice(-1)) && /^[a-z]/.test(text2) && last.text.length < 400)
      last.text += ` ${text2}`;
    else if (/^(?:\d{1,2}\S )?\*\*[^*]{1,40}\*\*$/.test(text2)) lines.push({ kind: "heading", text: text2 });
    else {
      const item = text2.replace(/^[-*+•·] /, "").replace(/^\[ \]/, "☐").replace(/^\[[xX]\]/, "☑");
      lines.push({ kind: LIST_MARK.test(text2) ? "item" : "prose", text: item });
    }
  }
  return lines;
}
function linesOf(block) {
  if (isHeading(block)) return [{ kind: "heading", text: block.text }];
  if (block.type === "table") {
    const [head = "", , ...rows] = block.raw.trim().split("\n");
    return [{ kind: "columns", text: rowOf(head) }, ...rows.map((row) => ({ kind: "code", text: rowOf(row) }))];
  }
  if (block.type !== "code" || block.codeBlockStyle) return paragraphLines(block.raw);
  const code = block.text.split("\n").map(oneLine).filter(hasWords);
  return [{ kind: "code", text: clipWords(redact(code.join("\n")).replace(/;?\n/g, "; "), CODE_BYTES) }];
}
var asLeadIn = (text2) => text2.replace(/ ?[:：]$/, "").replace(/(?<![.?!。？！])$/, hasChinese(text2) ? "：" : ":") + (hasChinese(text2) ? "" : " ");
function sentencesOf(markdown, ends = Infinity, goesOn = false) {
  const sentences = [];
  let leadIns = [];
  let section;
  const tidy = markdown.replace(/[^\S\n]{2,}/g, " ").replace(/^#{2,6}(?=[^\s#])/gm, "$& ");
  const lines = blocksOf(tidy).flatMap(linesOf).filter(({ text: text2 }) => text2);
  for (const [index, { text: line, kind }] of lines.entries()) {
    if (Math.min(index, lines.length - index) > 3 * ends && kind !== "heading" && !/[:：]/.test(line)) continue;
    const isVerbatim = kind === "code" || kind === "columns";
    const texts = isVerbatim ? [line].filter(hasWords) : plainSentences(line);
    const isUnderHeading = section?.isHeading && lines[index - 1]?.kind === "prose";
    if (kind === "prose" && texts.length > 0 && leadIns.length === 0 && !isUnderHeading) section = void 0;
    for (const text2 of texts) {
      if (kind === "heading" || kind === "columns" || !isVerbatim && endsInColon(text2)) {
        const leadIn = asLeadIn(clipWords(text2, LABEL_BYTES));
        leadIns = [...leadIns.slice(-2), leadIn];
        if (kind !== "item" || !section)
          section = { label: redact(leadIn), start: sentences.length, isHeading: kind === "heading" };
        continue;
      }
      sentences.push({
        text: leadIns.join("") + text2,
        under: section?.start === sentences.length ? void 0 : section
      });
      leadIns = [];
    }
  }
  if (leadIns.length > 0)
    sentences.push({ text: goesOn ? leadIns.join("") : leadIns.join("").replace(/ ?[:：]? ?$/, "") });
  return sentences.map(({ text: text2, under }, place) => ({
    text: place < ends || place >= sentences.length - ends ? redact(text2) : "",
    under
  }));
}
function gapAfter(sentence) {
  const end = sentence.slice(-2);
  return /[。！？；：，]$/.test(end) ? "" : /[.!?:;,…]["')”]?$/.test(end) ? " " : hasChinese(end) ? "；" : "; ";
}
var plainText = (markdown) => sentencesOf(markdown).map(({ text: text2 }, index, all) => index < all.length - 1 ? text2 + gapAfter(text2) : text2).join("");

// src/work/done.ts
import { hash } from "node:crypto";

// src/text/error-lines.ts
var MAX_LINES = 16;
var LAST_LINES = 4;
var LINE_BYTES = 400;
var MAX_BYTES = 2400;
var END_CHARS = 4e3;
var HINT2 = /err(?:or|no|!)|fail|fatal|panic|exception|can(?:no|['’])t|could ?n[o']t|unable|not (?:found|recognized|defined|permitted)|no such|denied|refused|invalid|illegal|unknown|unexpected|undefined ref|conflict|rejected|fault|timed out|^killed|already in use|(?<code>\bE[A-Z]{4,}\b)|^E {3}|^\S+\.\w+:\d+(?::\d+)?: |[✗✘✕×✖⨯●❌]|[报出]错|错误|失败|异常|无[法效]|非法|找不到|未(?:找到|能|定义|知)|没有那个|不是内部|拒绝|不(?:存在|支持|能)|权限不|被占用|超时|缺少|冲突/gim;
var REPORT = /(?:^|[\s\]:])(?:[\w.]*(?:Error|Exception)(?: \[\w+\])?|error(?:\[\w+\]| [A-Z]+\d+)?|fatal(?: error)?|panic|错误|异常) ?[:：] ?\S.*[^;,{(]$|\b(?:ERROR|FATAL|ERR!|ERR_[A-Z_]+|E[A-Z]{4,}:|Segmentation fault|command not found|Permission denied|No such file or directory|is not recognized as|undefined reference|Module not found|B(?:uild failed|UILD FAIL))|不是内部或外部命令|未找到命令|权限不够|没有那个文件或目录|无法将.*识别为|^(?:(?:--- )?FAIL(?:ED)?\b|\(fail\)|E {3}|[✗✘✕×✖⨯●❌] )|^\d+:\d+ +error |^\S+\.\w+:\d+:\d+: (?!warning|note)|^(?:npm error|Error response|\+ FullyQualifiedErrorId|[A-Z]\w+-\w+ ?: |\w+(?:\.\w+)+\.[A-Z]\w+: )/;
var VERDICT = /(?:(?<![a-z] )|(?<=Found |Tests |Files ))\b[1-9]\d* (?:fail(?:ed|ing)?|errors?)\b|^fatal: |\] Error \d|\bFAIL(?:ED|URE)?\b|\berror(?: [A-Z]+\d+|\[\w+\]):|ERR!|^npm error|Build failed|exit(?:ed with)? code [1-9]/;
var CONTEXT_LINE = /^(?:>? ?[\d ]*[│|]|[+-](?!-- FAIL|- [A-Z]|\w+: | CategoryInfo| Fully)|at \S+ \(|at [\w.$]+\(|throw |raise |\$ )|\b(?:0|no) (?:errors?|fail)/i;
var isVerdict = (line) => VERDICT.test(line.slice(0, LINE_BYTES));
var isContextLine = (line) => CONTEXT_LINE.test(line.slice(0, LINE_BYTES));
var CONTINUATION = /(?<=[:：]\r?)\n.+|(?:\n[ \t]+\S.*){1,2}/y;
function shortened(line) {
  return bytes(line) <= LINE_BYTES ? line : `${clip(line, LINE_BYTES / 2)} ${clipToEnd(line, LINE_BYTES / 2 - 1)}`;
}
var cleaned = (text2) => redactAndClip(text2, 16 * LINE_BYTES).split("\n").map(oneLine).map(shortened);
function* hintedLines(output) {
  const hint = new RegExp(HINT2);
  for (let found; found = hint.exec(output); ) {
    if (/[a-z]/.test(found.groups.code ?? "")) continue;
    const end = output.indexOf("\n", found.index);
    CONTINUATION.lastIndex = hint.lastIndex = end < 0 ? output.length : end;
    const line = output.slice(output.lastIndexOf("\n", found.index) + 1, hint.lastIndex).trim();
    const continuation = CONTINUATION.exec(output)?.[0].trim().split("\n") ?? [];
    if (!isContextLine(line)) yield { line, continuation: continuation.filter((each) => !isContextLine(each.trim())) };
  }
}
var hintsAtError = (output) => !hintedLines(withoutEscapes(output)).next().done;
var distinct = (all) => [...Map.groupBy(all, ({ line }) => line.slice(0, LINE_BYTES).replace(/\d+/g, "0")).values()].map(([first]) => first);
var keepEnds = (items, count2) => items.length <= count2 ? items : items.toSpliced(Math.max(0, count2 - LAST_LINES), items.length - count2);
var lastLinesOf = (output) => redactAndClip(output, 2 * END_CHARS).slice(-END_CHARS).split("\n").filter((line) => new RegExp("\\p{L}", "u").test(line) && line !== "[stderr]" && !isContextLine(line.trim())).slice(-LAST_LINES).flatMap(cleaned);
function errorLines(raw, failed) {
  const output = withoutEscapes(raw);
  const { reports = [], doubtful = [] } = Object.groupBy(
    distinct(hintedLines(output)),
    ({ line }) => isVerdict(line) || REPORT.test(line.slice(0, LINE_BYTES)) ? "reports" : "doubtful"
  );
  const kept = [
    ...keepEnds(reports, MAX_LINES),
    ...keepEnds(doubtful, failed ? Math.max(0, MAX_LINES - reports.length) : 0)
  ];
  const hinted = kept.flatMap(
    ({ line, continuation }) => cleaned([line, ...kept.length <= MAX_LINES / 2 ? continuation : []].join("\n"))
  );
  let lines = [
    .../* @__PURE__ */ new Set([...hinted, ...failed && reports.length === 0 ? lastLinesOf(output) : []])
  ];
  while (lines.length > MAX_LINES || bytes(lines.join("")) > MAX_BYTES) lines = keepEnds(lines, lines.length - 1);
  return lines.filter(Boolean);
}

// src/text/shell-probes.ts
var anyOf = (...lists) => new RegExp(String.raw`^(?:${lists.join("|")})(?:\.exe)?(?!\S)`, "i");
var ASKING = String.raw`(?:git )?[erp]?grep|diff|rg|findstr|which|where|command -v|test|\[+|cmp|lsof|Get-\w+`;
var PRINTING = String.raw`echo|printf|pwd|ls|dir|cat(?! ?>)|head|tail|sed(?! -i)|awk|sort|uniq|wc|cut|tr|nl|jq|tee|less|more|type|find|stat|du|file|tree|ps|gci|gc|sls|select|(?:Test|Resolve|Select|Where|Sort|Measure|Format|Out|Write|Tee|ForEach)-\w+`;
var REPORTING = String.raw`(?:\w+ )?git (?:-C \S+ |--no-pager )*(?:add|diff|log|show|grep|status|blame|branch|remote|rev-parse|ls-files)|(?:docker|kubectl)(?:[ -]compose)? (?:logs|ps)|pip3? (?:show|list)|\S+ (?:-{0,2}version|--help)$`;
var SETTING_UP_SHELL = String.raw`cd|pushd|popd|(?:Set|Push|Pop)-Location|export|\$env:\S*|set|(?:source|\.) \S*(?:activate|env)\S*|chcp|exit|true`;
var SYNTAX = String.raw`$|#.*|\[.*|for|done|fi|else|\}.*|\$_.*|(?:else)?(?:if|foreach) ?\(.*|(?:"[^"]*"|'[^']*'|\$\S*)$`;
var ASKS = anyOf(ASKING);
var CHECKS_NOTHING = anyOf(
  String.raw`(?:xargs (?:-\S+ )*)?(?:${ASKING}|${PRINTING})`,
  REPORTING,
  SETTING_UP_SHELL,
  SYNTAX
);
var asksQuestion = (step) => ASKS.test(step);
var checksNothing = (step) => CHECKS_NOTHING.test(step);

// src/text/shell.ts
var HERE_DOCUMENT = /<<-? ?['"]?(\w+)['"]?(.*)\n([^]*?)(?:^\1$|(?![^]))/gm;
var QUOTED2 = /"[^"]*"|'[^']*'/g;
var BLOCK_BRACE = /\{(?=\s)|(?<=\) ?)\{|(?<=\s)(?=\})/g;
var VARIABLES = /^(?:\w+=(?:"[^"]*"|'[^']*'|\S*)(?: +|$))*/;
var BEFORE_PROGRAM = /^(?:(?:if(?! ?\()|then|else|do) +|\$\w+ *= *|\( *)*/;
var WRITES = /^(?:sed -i|perl -\w*i|(?:rm|mv|cp|del|git (?:rm|mv|apply)|(?:Set|Add)-Content|(?:New|Remove|Move|Copy|Rename)-Item|Out-File) )|^(?:cat|echo|printf) [^>]*>/i;
var SCRATCH = /\/tmp\/|\/dev\/|\$env:TEMP|>&/i;
var CHANGE_FOLDER = /^(?:cd|pushd|(?:Set|Push)-Location)(?: -\w*Path| \/d)? +['"]?([^'"]+)/i;
var SEPARATOR2 = /(&&\s*|\|\|?\s*|[;\n]|(?<=[^\s;&|<>(=] {0,9})&(?!>))/;
var TO_TAIL = /(?<!\|)\| *(?:tail|tee|cat|Out-String|Tee-Object|Select(?:-Object)? -Last)\b[^|;&>\n]*/gi;
var EXIT_CODE_STEP = /[;\n] *(?:(exit)|echo|Write-\w+) [^;|&\n$]*\$(?:\?|LASTEXITCODE)[^;|&\n$]*$/i;
var COMMIT_LINE = /^\[.{1,200}? ([0-9a-f]{7,12})[0-9a-f]*\]( .*)/gm;
var withoutLiterals = (script) => script.replace(HERE_DOCUMENT, (_, _end, rest, body) => `${rest} ${body.replace(/[^\p{L}\p{N}]/gu, "")}
`).replace(BLOCK_BRACE, ";").replace(QUOTED2, (quoted) => quoted.replace(/[;&|>\n]/g, " ")).replace(/[\\`]\r?\n|2>&1/g, " ").trim();
function stepsOf(script) {
  const parts = withoutLiterals(script).replace(EXIT_CODE_STEP, "").replace(/;$/, "").split(SEPARATOR2);
  const lastBreak = parts.findLastIndex((part, index) => index % 2 === 1 && !part.startsWith("&&"));
  const firstDeciding = lastBreak + (parts[lastBreak]?.startsWith("||") ? 3 : 1);
  const saved = [];
  let folders2 = [];
  return parts.flatMap((part, index) => {
    if (index % 2 === 1) return [];
    const depth = part.split("(").length - part.split(")").length;
    const text2 = part.replace(depth > 0 ? /^\s*\(/ : depth < 0 ? /\)(?=[^)]*$)/ : /^/, "").trim().replace(BEFORE_PROGRAM, "");
    if (depth > 0 || /^(?:pushd|Push-Location)\b/i.test(text2)) saved.push(folders2);
    const step = { text: text2, folders: folders2, decidesExitCode: index >= firstDeciding };
    folders2 = folders2.concat(CHANGE_FOLDER.exec(text2)?.[1] ?? []);
    if (depth < 0 || /^(?:popd|Pop-Location)\b/i.test(text2)) folders2 = saved.pop() ?? folders2;
    return step;
  });
}
var isProgram = (step) => !checksNothing(step.replace(VARIABLES, ""));
var programStepsOf = (script) => stepsOf(script).filter(({ text: text2 }) => isProgram(text2));
var programsOf = (script) => programStepsOf(script).map(({ text: text2 }) => text2);
var isProbe = (script) => programsOf(script).length === 0 && !/\bexit [1-9]/.test(script);
var endsWithProbe = (script) => asksQuestion(stepsOf(script).at(-1).text);
function printsExitCode(script) {
  const step = EXIT_CODE_STEP.exec(withoutLiterals(script));
  return step !== null && !step[1];
}
var hidesExitCode = (script) => programStepsOf(script).some((step) => !step.decidesExitCode);
var withoutTailPipes = (script) => withoutLiterals(script).replace(TO_TAIL, "");
var hidesOutput = (script) => /(?<!2)> ?[^\s&]|(?<!\|)\|(?!\|)/.test(withoutLiterals(script));
var makesCommit = (script) => /\bgit (?:-[Cc] \S+ )*(?:commit|revert|cherry-pick)\b/.test(script);
var onlyPrepares = (step) => WRITES.test(step) || /^(?:mkdir|touch|(?:Start-)?sleep) /i.test(step);
var writesFiles = (script) => stepsOf(script).some(({ text: text2 }) => WRITES.test(text2.replace(VARIABLES, "")) && !SCRATCH.test(text2));

// src/work/commands.ts
var OUR_PROGRAM = /\bdsh-continuity\b|session-continuity[\\/]lib[\\/]cli\.js/;
var PRINTS_HANDOFF = /^(?:cat|type|gc|Get-Content|head|tail|sed -n|rg|grep(?! -q)) [^<>]*(?:hand[-_]?o(?:ff|ver)|交接)\S{0,100}(?:\.md|\*)/i;
var OUR_TEXT = /(?:session|会话) [0-9a-f]{8} · |"(?:id|session)": ?"session-[0-9a-f]{8}-|Previous session: "|上次会话「|continuity_recall \{|<!-- \/?session-continuity |\bhandoff\.md:/i;
var LEFT_OUT = "[output left out: it may quote other chats]";
var WRONG_CALL = /^usage: |CommandNotFoundException|is not recognized as|不是内部或外部命令|无法将.{1,80}识别为/im;
var NOTHING_TO_COMMIT = /^(?:nothing (?:added )?to commit|no changes added to commit|无文件要提交|修改尚未加入提交)/m;
var SHORT_OUTPUT_CHARS = 2e3;
var SAYS_PASSED = /\b[1-9]\d* pass(?:ed|ing)?\b|\bBUILD SUCCESS|^ok\s+\S+\s+(?:[\d.]+s|\(cached\))|^Ran [1-9].*\s+OK$/m;
var TESTS_FAILED = /\b[1-9]\d* (?:fail|error)/;
function errorsOf({ text: text2, output, failure }) {
  if (typeof output !== "string") return output;
  const printsHandoff = () => stepsOf(text2).some((step) => PRINTS_HANDOFF.test(step.text));
  if (output && (OUR_PROGRAM.test(text2) || OUR_TEXT.test(output) || printsHandoff())) return failure ? [LEFT_OUT] : [];
  return errorLines(output, failure !== void 0);
}
function resultInOutput(command, output) {
  const script = withoutTailPipes(command.text);
  if (errorsOf(command).some(isVerdict)) return "failed";
  if (hidesOutput(script)) return "ran";
  if (errorLines(output.slice(output.lastIndexOf("\n") + 1), false).length > 0) return "failed";
  if (hidesExitCode(script) || command.text.split("|").length > 2) return "ran";
  const report = output.search(SAYS_PASSED);
  return report >= 0 && !TESTS_FAILED.test(output) && !hintsAtError(output.slice(report)) ? "passed" : "ran";
}
function resultOf(command) {
  const { text: text2, failure, unfinished } = command;
  const output = String(command.output).trim();
  if (unfinished || failure === "error" || isProbe(text2)) return void 0;
  if (failure === void 0) return hidesExitCode(text2) ? resultInOutput(command, output) : "passed";
  if (failure === "exit code: 1" && endsWithProbe(text2) && errorLines(output, false).length === 0) return "ran";
  const isSilent = output === "(no output)" ? failure.startsWith("exit") : !output && failure === "exit code: 1";
  if (isSilent && !hidesOutput(withoutTailPipes(text2))) return void 0;
  if (makesCommit(programsOf(text2).at(-1) ?? "") && NOTHING_TO_COMMIT.test(output)) return void 0;
  const isWrongCall = output.length < SHORT_OUTPUT_CHARS && WRONG_CALL.test(output);
  return isWrongCall || failure === "exit code: 127" || failure === "code run failed" ? "miscalled" : "failed";
}

// src/work/publishable.ts
import { posix as posix2, win32 } from "node:path";
var LABEL_BYTES2 = 1024;
var ECHOED_POINTER = /(?:\(Background; ignore if unrelated\) Previous session|（背景，无关则忽略）上次会话).*(?:\n(?:> .*|.*(?:\(quoted|（引用|continuity_recall|\.dsh\/journal\/|Other recent work:|近期其他工作：).*))*/g;
var SESSION_MENTION = /@\[((?:\\.|[^\\\]\n]){0,256})\]\(dsh-session:[\w-]{0,512}\)/g;
var publishable = (text2, maxChars, inDoubt) => redactAndClip(text2, maxChars, inDoubt).replace(ECHOED_POINTER, "").replace(SESSION_MENTION, "@$1").trim();
var publishableLine = (text2, inDoubt) => clip(oneLine(publishable(text2, LABEL_BYTES2, inDoubt)), LABEL_BYTES2);
var pathRulesOf = (cwd = "") => /^(?:[a-z]:|\\\\)/i.test(cwd) ? win32 : posix2;
function relativeTo(cwd, path2) {
  const [file, folder2] = [path2.replaceAll("\\", "/"), `${cwd.replaceAll("\\", "/").replace(/\/$/, "")}/`];
  return file.toLowerCase().startsWith(folder2.toLowerCase()) ? file.slice(folder2.length) : file.replace(/^\.\//, "");
}

// src/work/transcript.ts
var MESSAGE_ROLES = [
  "user",
  "assistant",
  // The summary that DSH's compaction wrote to replace the older messages of a long chat.
  "summary",
  // A question that the model asked with its tool, and the user's reply to it.
  "question",
  "reply",
  // `plan` is a plan that the user approved. `feedback` is what the user said when they rejected a plan.
  "plan",
  "feedback",
  // An answer in a turn that a schedule or another session began.
  "unasked",
  // The model's answer to DSH's notice "a subagent has ended", if that subagent had already sent its report.
  "afterword"
];
var hasRole = (...roles) => (entry) => roles.includes(entry.role);
var isMessage = hasRole(...MESSAGE_ROLES);
var SAME_MOMENT_MS = 3e3;
var isTimeOfWrite = ({ since, at }, time, delay = SAME_MOMENT_MS) => since - SAME_MOMENT_MS <= time && time <= at + delay;
var emptyTranscript = ({ id, cwd, createdAt, origin, parentSession }) => ({
  header: { id, cwd, createdAt, origin, parentSession },
  entries: [],
  otherWrites: [],
  openWrites: {},
  promptTimes: [],
  activeAt: 0,
  openCalls: {},
  jobs: {},
  subagents: [],
  reporters: [],
  phase: "ended",
  started: false,
  visited: []
});
var isOwnersTurn = ({ lastAuthor, turnFor }) => lastAuthor !== "outsider" && !turnFor;

// src/work/done.ts
var MAX_COMMANDS = 400;
var MAX_PROGRAMS = 20;
var MAX_LISTS = 10;
var MAX_LIST_ITEMS = 30;
var STASH = /\bgit stash(?! (?:pop|apply|list|show|drop|clear))/;
var END_OF_STASH = /\bgit stash (?:pop|apply|drop|clear)/;
var keyOf2 = (folder2, text2) => hash("sha1", `${folder2}
${publishableLine(text2)}`, "base64").slice(0, 12);
var todoKey = (cwd, todo) => keyOf2(
  cwd,
  `- ${publishableLine(todo).toLowerCase().replace(/[.。]$/, "")}`
);
function listsIn(cwd, entries2) {
  const lists = entries2.filter(hasRole("todos")).map(({ open: open2, done }) => [...done, ...open2].slice(0, MAX_LIST_ITEMS));
  const distinct2 = [...new Map(lists.map((list) => [list.toSorted().join("\n"), list])).values()];
  return distinct2.slice(-MAX_LISTS).map((list) => list.map((todo) => todoKey(cwd, todo)));
}
function tookUp(key, later, earlier) {
  const known = new Set(earlier.flat());
  const isShared = (list) => list.filter((each) => known.has(each)).length > list.length / 2;
  return later.some((list) => list[0] === key || list.includes(key) && isShared(list));
}
var normalized = (program) => program.replace(/^(?:time|timeout \d+s?) | [\d&*]?>.*/g, "").replace(/\b(p?npm|yarn) run /, "$1 ").replace(/(?<=\bgit commit)(?!.* --(?:dry-run|help)\b) .*/, "");
var toolOf = (script) => /^(?:\w+=\S* )*(?:\S*[\\/])?(\S*(?: [a-z][\w:-]*(?!\S))?)/.exec(
  normalized(publishableLine(programsOf(script).at(-1) ?? ""))
)[1];
var toolKey = (cwd, script) => keyOf2(cwd, `* ${toolOf(script)}`);
var judged = /* @__PURE__ */ new WeakMap();
function judge2(cwd, command) {
  const { text: text2, folder: folder2, failure } = command;
  const result = resultOf(command);
  if (!result || result === "ran" && failure) return { result, keys: [] };
  const paths = pathRulesOf(cwd);
  const keyIn = (program, folders2 = []) => {
    const path2 = paths.resolve(cwd, folder2, ...folders2);
    return keyOf2(paths.sep === "/" ? path2 : path2.toLowerCase(), program);
  };
  const steps = programStepsOf(text2).slice(-MAX_PROGRAMS);
  const keysOf = (some) => some.map((step) => keyIn(normalized(step.text), step.folders));
  const deciding = steps.filter(({ decidesExitCode }) => decidesExitCode);
  const scriptKey = deciding.length < steps.length ? keyIn(`$ ${text2}`) : void 0;
  const wholeScript = scriptKey && (result === "passed" || result === "ran" && !hintsAtError(String(command.output))) ? [scriptKey] : [];
  if (result === "ran") return { result, keys: [...keysOf(deciding), ...wholeScript] };
  const keys = steps.length > 0 ? keysOf(steps) : [keyIn(text2)];
  if (result === "passed") return { result, keys: [...keys, toolKey(cwd, text2), ...wholeScript] };
  const hasCommitted = String(command.output).search(COMMIT_LINE) >= 0;
  const first = steps.findIndex((step) => !onlyPrepares(step.text) && !(hasCommitted && makesCommit(step.text)));
  return { result, keys: keys.slice(Math.max(0, first)), scriptKey };
}
function runsWhileStashed(commands) {
  let since;
  return commands.flatMap(({ text: text2 }, place) => {
    if (STASH.test(text2)) since = place;
    if (since === void 0 || !END_OF_STASH.test(text2)) return [];
    const stashed = commands.slice(since, END_OF_STASH.test(programsOf(text2)[0] ?? "") ? place : place + 1);
    since = void 0;
    return /\bgit stash (?:drop|clear)/.test(text2) ? [] : stashed;
  });
}
function withResults(cwd, entries2) {
  const done = {};
  const results = /* @__PURE__ */ new Map();
  const commands = entries2.filter(hasRole("command")).slice(-MAX_COMMANDS);
  const stashed = runsWhileStashed(commands);
  for (const command of commands.toReversed()) {
    if (!judged.has(command)) judged.set(command, judge2(cwd, command));
    const { result, keys, scriptKey } = judged.get(command);
    const awaits = keys.filter((key) => !(key in done));
    if (result === "passed" || result === "ran") {
      if (stashed.includes(command)) continue;
      for (const key of awaits) done[key] = command.at;
      results.set(command, { ...command, result });
    } else if (awaits.length > 0 && !(scriptKey && scriptKey in done))
      results.set(command, { ...command, result, awaits, scriptKey });
  }
  let before = [];
  for (const list of entries2.filter(hasRole("todos"))) {
    for (const todo of list.done) if (!before.includes(todo)) done[todoKey(cwd, todo)] = list.at;
    before = list.done;
  }
  return { entries: entries2.map((entry) => results.get(entry) ?? entry), done };
}

// src/text/language.ts
function languageOf(text2) {
  const ends = text2.length > 4e3 ? `${text2.slice(0, 2e3)}
${text2.slice(-2e3)}` : text2;
  const count2 = (pattern2, within) => within.match(pattern2)?.length ?? 0;
  const prose = ends.replace(/```[^]*?(?:```|$)|`[^`\n]*`|"[^"\n]*"|\([^()\n]*\)|(?<!\S)\S+\.[a-z]{1,4}(?!\S)/g, " ").trim();
  const [han, all] = [prose, ends].map((each) => count2(/[\u4e00-\u9fff]/g, each));
  if (all === 0 || count2(/[\u3040-\u30ff\uac00-\ud7af]/g, ends) * 4 > all) return "en";
  if (/^[^a-z]*[\u4e00-\u9fff]/i.test(ends)) return "zh";
  const grammar = count2(/\b(?:the|an?|to|is|are|of|in|and|for|this|that|what|how|why|please|it|does)\b/gi, prose);
  if (/[的了吗呢吧把请帮这怎么]/.test(prose)) return han >= grammar ? "zh" : "en";
  return han > 0 && (grammar === 0 || han > 2 * count2(/[a-z]+/gi, prose)) ? "zh" : "en";
}

// src/work/word-lists.ts
var WARNING = /\b(?:ha(?:s|ve)|was|were|is|are|did)(?:n['’]t| not)(?: yet| been| actually)* (?:appl|r[au]n|test|commit|push|deploy|merg|verif|implement|finish|migrat|releas|publish|done|able|restart|updat|install)|\bnot yet|\bstill (?:fail|broken|need|miss|open|pending)|\b(?:could ?n[o']t|unable to|failed to) |\b(?:is|are) failing|\btests? fails?\b|\bun(?:tested|committed|verified|resolved)\b|\byou(?:['’]ll| will)? (?:must|need to|have to)|^(?:warning|caution|important|note|caveat|known issues?|do not|don['’]t|never)\b|[⚠❌❗⛔]|尚未|[还仍暂并]未|还没|[未没]有?(?:执行|运行|跑|测试|验证|提交|推送|部署|生效|通过|完成)|(?:仍然?|依然|还是)(?:失败|报错|存在)|[未没]能|^请?(?:注意|警告)|务必|切勿|请勿|需要[你您]?手动/i;
var CONTINUE = /\b(?:continue|carry on|keep going|go (?:on|ahead)|proceed|back to|where were we)\b|[继繼][续續]|接着/i;
var GO_ON = new RegExp(
  `${CONTINUE.source}|\\b(?:let['’]?s|ok(?:ay)?|yes|previous|last time)\\b|好的|上次|刚才|昨天`,
  "gi"
);
var VAGUE = /\b(?:y|yeah|yep|sure|please|do it|resume|next|retry|try again|thanks?(?: you)?|great|good|the|with|last|rest|work|tasks?|steps?)\b|下一步|开始|重试|再试|可以|是的|没问题|[谢謝]{2}|辛苦|之前|上面|剩[下余]|工作|任务|步骤|[好行嗯对要请吧啊做的了把]/gi;
var GREETING = /^\W*(?:hi|hello|hey|你好|您好|在吗)[^\p{L}\p{N}]*$/iu;
var isGreeting = (prompt) => prompt.length <= 12 && GREETING.test(prompt);
var saysToContinue = (prompt) => CONTINUE.test(prompt.slice(0, 40));
var withoutGoOn = (prompt) => isGreeting(prompt) ? "" : prompt.replace(GO_ON, " ");
var withoutAssent = (prompt) => withoutGoOn(prompt).replace(VAGUE, " ");
var isAssent = (prompt) => prompt.length <= 60 && !/[\p{L}\p{N}]/u.test(withoutAssent(prompt));
var isThanks = (prompt) => isAssent(prompt) && /thank|[谢謝]|辛苦/i.test(prompt);

// src/work/turns.ts
var RECENT_TURNS = 12;
var isEdit = (entry) => entry.role === "file" || entry.role === "command" && !entry.failure && writesFiles(entry.text);
function turnsOf(entries2) {
  const turns = [];
  for (const entry of entries2) {
    const turn = turns.at(-1);
    if (entry.role === "user") turns.push({ prompt: entry, replies: [], answers: [], calls: [] });
    else if (!turn) continue;
    else if (entry.role === "reply" || entry.role === "feedback" && entry.text) turn.replies.push(entry);
    else if (entry.role === "call") turn.calls.push(entry);
    else if (isEdit(entry)) turn.edit ??= entry;
    else if (entry.role === "end") turn.end = entry;
    else if (entry.role === "afterword") turn.afterword = entry;
    else if (entry.role === "assistant") {
      turn.answers = [...turn.end ? turn.answers.slice(-1) : turn.answers.slice(0, -1), entry];
      turn.end = turn.afterword = void 0;
    }
  }
  return turns;
}
var answerOf = ({ answers, afterword }) => [answers.at(-1), afterword].flatMap((message) => message?.text ?? []).join("\n\n") || void 0;
var isSameTurn = ({ prompt: a }, { prompt: b }) => a.at === b.at && a.text.trim().slice(0, 12) === b.text.trim().slice(0, 12);
var isRequest = ({ prompt }) => !isAssent(prompt.text);
function languageOfChat(entries2) {
  const prompt = entries2.filter(hasRole("user")).findLast(({ text: text2, onlyAttachments }) => !onlyAttachments && (!isAssent(text2) || languageOf(text2) === "zh"));
  return prompt && languageOf(prompt.text);
}

// src/work/essentials.ts
var MESSAGE_CHARS = 6e3;
var DOCUMENT_CHARS = 56e3;
var OLD_PROMPT_CHARS = 300;
var COMMAND_BYTES = 400;
var MAX_FILES = 120;
var MAX_TODOS = 30;
var MAX_COMMANDS2 = 40;
var MAX_FAILURES = 10;
var MAX_CALLS = 10;
var KEPT = {
  user: "with its turn",
  assistant: "with its turn",
  afterword: "with its turn",
  reply: "with its turn",
  call: "with its turn",
  end: "with its turn",
  summary: "last one",
  plan: "last one",
  proposal: "last one",
  feedback: "last one",
  question: "last one",
  todos: "last one",
  goal: "last one",
  gap: "last one",
  file: "last for each path",
  deliverable: "last for each path",
  command: "recent commands",
  unasked: "never",
  recall: "never",
  commit: "never"
};
function redacted(entry, maxChars, inDoubt) {
  if (entry.role === "todos")
    return { ...entry, open: entry.open.slice(0, MAX_TODOS).map((todo) => publishableLine(todo, inDoubt)), done: [] };
  if (!("text" in entry)) return entry;
  const text2 = publishable(entry.text, maxChars, inDoubt);
  if (entry.role === "goal") return { ...entry, text: text2, blockedBy: entry.blockedBy && publishableLine(entry.blockedBy) };
  if (entry.role !== "command")
    return { ...entry, text: text2, ...entry.text.length > maxChars && text2.includes("\n…\n") && { cut: true } };
  const errors = errorsOf(entry);
  const output = errors.filter((line, index) => index === 0 || line === errors.find(isVerdict));
  return { ...entry, text: clip(text2, COMMAND_BYTES), folder: publishable(entry.folder), output };
}
function essentialsOf(entries2, inDoubt) {
  const turns = turnsOf(entries2);
  const first = turns.find(isRequest);
  const maxChars = /* @__PURE__ */ new Map();
  const keep = (some, chars = MESSAGE_CHARS) => {
    for (const entry of some) maxChars.set(entry, chars);
  };
  const lastOfEach = (rule, nameOf2) => Map.groupBy(entries2.filter(({ role }) => KEPT[role] === rule).reverse(), nameOf2).values().map(([last]) => last);
  for (const [index, turn] of turns.entries()) {
    const { prompt, replies, answers, afterword, calls, edit, end } = turn;
    keep([prompt, edit, end], OLD_PROMPT_CHARS);
    if (index === 0 || turn === first || index >= turns.length - RECENT_TURNS)
      keep([prompt, ...replies, ...answers, afterword, ...calls.slice(0, MAX_CALLS)]);
  }
  keep(entries2.filter(hasRole("end")).slice(-2 * RECENT_TURNS));
  keep(
    lastOfEach("last one", ({ role }) => role),
    DOCUMENT_CHARS
  );
  keep(lastOfEach("last for each path", (entry) => entry.role + ("text" in entry ? entry.text : "")).take(MAX_FILES));
  const commands = entries2.filter(hasRole("command")).filter((each) => each.result || each.failure || each.unfinished || isEdit(each));
  keep(commands.slice(-MAX_COMMANDS2));
  keep(commands.filter(({ awaits }) => awaits).slice(-MAX_FAILURES));
  return entries2.flatMap((entry) => maxChars.has(entry) ? redacted(entry, maxChars.get(entry), inDoubt) : []);
}

// src/work/tickets.ts
var OPENING_CHARS = 300;
var MAX_TICKETS = 20;
var NUMBERED = /(?:\b(pr|mr|pull request|issue|bug|ticket|task|story)s?|(任务|工单|需求|缺陷|议题))[ _-]?(?:no\.? ?)?[#＃!]? ?0*(\d{1,7})(?![\w.]\d|[a-z]|[个条次项])|\/(pull|issue|merge_request)s?\/(\d{1,7})\b|(?:(?<![\w&#\n])[#＃]|(?<!\S)!)0*(\d{1,5})(?![\w\]])/gi;
var KEYED = /(?<![\w-])([A-Za-z][A-Za-z\d]{1,9})-(\d{1,6})(?![\w]|\.\d)/g;
var NOT_A_KEY = /^(?:utf|sha|iso|rfc|aes|rsa|md|gpt|es|ecma|http|tls|ipv|gb|cp|win|ieee|crc|base|x|cve|pr|mr|task|issue|bug)$/i;
var COLOUR = /(?:colou?r|background|色|背景).{0,12}#\d{3}\b|(?:改[成为]|换成|设[成为]|用) ?#(\d)\1\1\b/gi;
var LIST_ITEM = /(?:\b(?:bug|task|story)s?|任务|需求|缺陷) ?[1-9](?!\d)/gi;
var KINDS = [
  ["pr", /^(?:pr|mr|pull|merge)/i],
  ["task", /^(?:task|story|任务|需求)/i],
  ["issue", /./]
];
function ticketsIn(text2) {
  const start = text2.slice(0, OPENING_CHARS);
  if (!/\d/.test(start)) return [];
  const opening = start.replace(COLOUR, "").replace(/(\d+) ?号 ?(issue|pr|mr|bug|任务|工单|需求)/gi, " $2 $1 ").replace(LIST_ITEM, "");
  const numbered = Array.from(opening.matchAll(NUMBERED), ([, english, chinese, number, path2, inUrl, bare]) => {
    const word = english ?? chinese ?? path2 ?? "";
    return `${KINDS.find(([, spellings2]) => spellings2.test(word))?.[0] ?? ""}:${number ?? inUrl ?? bare}`;
  });
  const keyed = [...opening.matchAll(KEYED)].flatMap(
    ([, key, number]) => !NOT_A_KEY.test(key) && (key === key.toUpperCase() || number.length > 2) ? `${key.toUpperCase()}:${Number(number)}` : []
  );
  return [.../* @__PURE__ */ new Set([...numbered, ...keyed])];
}
var numberOf = (ticket) => ticket.slice(ticket.indexOf(":"));
function isSameTicket(a, b) {
  const isKeyed = /^[A-Z]/.test(a) || /^[A-Z]/.test(b);
  return a === b || !isKeyed && (a === numberOf(b) || b === numberOf(a));
}
function ticketsOf(title, turns) {
  const answer = answerOf(turns.at(-1)) ?? "";
  const made = new Set(answer.split("\n").flatMap(ticketsIn));
  const asked = [title, ...turns.map(({ prompt }) => prompt.text).reverse()].flatMap(ticketsIn);
  const answered = made.size <= 2 ? [...made].filter((ticket) => !/^:\d$/.test(ticket)) : [];
  return [.../* @__PURE__ */ new Set([...asked.slice(0, MAX_TICKETS), ...answered])];
}

// src/work/digest.ts
var TITLE_BYTES = 200;
var MAX_RECALLED = 3;
var FORK_SUFFIX = / ?[(（]\d\d?[)）]$/;
var hashOf = (texts) => texts.reduce((hash6, text2) => hash6.update(text2), createHash("sha1")).digest("base64");
function titleOf({ title = "", isRenamed }, turns) {
  const [stem2, prompt] = [oneLine(title).replace(FORK_SUFFIX, ""), oneLine(turns[0].prompt.text)];
  const cutsWord = !isRenamed && prompt.startsWith(stem2) && /^\w\w$/.test(prompt.slice(stem2.length - 1, stem2.length + 1));
  const [beforeSecret = "", rest] = prompt.split("[redacted]");
  const cutsSecret = rest !== void 0 && stem2.startsWith(beforeSecret) && !prompt.startsWith(stem2);
  if (stem2 && !cutsWord && !cutsSecret) return publishableLine(title).replace(/\*\*|`|^#+ /g, "");
  const [first] = sentencesOf((turns.find(isRequest) ?? turns[0]).prompt.text);
  return clipWords(first?.text ?? "", TITLE_BYTES);
}
var REPEATED_RUNS = 3;
function repeatKeyOf([turn, second], entries2) {
  const { text: text2 } = turn.prompt;
  if (second || !isRequest(turn) || saysToContinue(text2) || turn.end?.ending !== "completed") return void 0;
  const files = entries2.filter(hasRole("file")).map((file) => file.text.replace(/\d/g, ""));
  return hashOf([text2.replace(/\d+[-/:.年月]\d[\d-/:.月日T]*/g, ""), ...new Set(files.sort())]).slice(0, 12);
}
function recalledIn(entries2) {
  const firstEdit = entries2.findIndex(isEdit);
  const nextPrompt = entries2.findIndex((entry, index) => index > firstEdit && entry.role === "user");
  const opening = firstEdit < 0 ? [] : entries2.slice(0, nextPrompt < 0 ? void 0 : nextPrompt);
  const reads = opening.slice(0, opening.findLastIndex(isEdit)).filter(hasRole("recall"));
  return [...new Set(reads.map(({ text: text2 }) => text2))].slice(0, MAX_RECALLED);
}
function openEndOf(transcript, at) {
  if (transcript.phase !== "running" || !isOwnersTurn(transcript)) return [];
  const commands = Object.values(transcript.openCalls).filter((call) => "folder" in call).map(({ text: text2, folder: folder2 }) => ({ role: "command", at, text: text2, folder: folder2, unfinished: "unknown", output: "" }));
  return [...commands, { role: "end", at, ending: "open" }];
}
function digestOf(transcript, inDoubt) {
  const { header, pointedTo, movedTo, forkedFrom } = transcript;
  const { id, cwd, origin, createdAt = 0 } = header;
  const promptAt = transcript.entries.findLast(hasRole("user"))?.at;
  if (promptAt === void 0 || origin || !cwd || transcript.outsiders === "started") return void 0;
  const activeAt = Math.max(promptAt, transcript.activeAt);
  const { entries: all, done } = withResults(cwd, [...transcript.entries, ...openEndOf(transcript, activeAt)]);
  const entries2 = essentialsOf(all, inDoubt);
  const turns = turnsOf(entries2);
  const title = titleOf(transcript, turns);
  return {
    id,
    cwd,
    createdAt,
    title,
    // DSH names a fork by adding a number to its parent's title, and logs that as the user's own title.
    isRenamed: transcript.isRenamed === true && !!transcript.title && !FORK_SUFFIX.test(transcript.title),
    promptAt,
    activeAt,
    entries: entries2,
    done,
    lists: listsIn(cwd, all),
    pointedTo,
    recalled: recalledIn(all),
    movedTo,
    forkedFrom,
    tickets: ticketsOf(title, turns),
    repeatKey: repeatKeyOf(turns, entries2),
    hash: hashOf(transcript.entries.flatMap((entry) => Object.values(entry).flat().map(String)))
  };
}
var isPartial = ({ entries: entries2 }) => entries2.some(hasRole("gap"));

// src/work/ids.ts
var shortId = (id) => /[0-9a-f]{8}(?=-[0-9a-f]{4}-)/i.exec(id)?.[0] ?? oneLine(id.replace(/^session-/, "")).slice(0, 8);
function idMatches(id, typed) {
  const start = typed.toLowerCase().replace(/^session-/, "");
  const uuid = id.toLowerCase().slice(Math.max(0, id.indexOf(shortId(id))));
  return id === typed || start !== "" && uuid.startsWith(start);
}
var isWholeIdOf = (id, typed) => idMatches(id, typed) && typed.length >= shortId(id).length;
function idsNamedBy(typed, ids) {
  const matches = [...new Set(ids)].filter((id) => idMatches(id, typed));
  return matches.includes(typed) ? [typed] : matches;
}

// src/catalogue/writes.ts
import { hash as hash2 } from "node:crypto";
import { resolve as resolve3, win32 as win322 } from "node:path";
var MAX_WRITES = 120;
var TEXT_FILE = /\.(?:md|markdown|txt)$/i;
var allWritesIn = ({ entries: entries2, otherWrites }) => [
  ...otherWrites,
  ...entries2.filter(hasRole("file")).map(({ text: text2, at }) => ({ path: text2, since: at, at, isForUser: true }))
];
var lastOfEachFile = (writes) => {
  const latestFirst = writes.filter(({ isFolder }) => !isFolder).sort((a, b) => b.at - a.at);
  return [...Map.groupBy(latestFirst, ({ path: path2 }) => path2).values()].map(([last]) => last).slice(0, MAX_WRITES);
};
var hashOfName = (path2) => hash2("sha1", win322.basename(path2).toLowerCase()).slice(0, 8);
function ownTextWrites(transcript) {
  const isOwnText = ({ path: path2, at }) => TEXT_FILE.test(path2) && at >= (transcript.header.createdAt ?? 0);
  return lastOfEachFile(allWritesIn(transcript).filter(isOwnText));
}
var writesForMark = (transcript) => ownTextWrites(transcript).map(({ path: path2, since, at }) => ({ name: hashOfName(path2), since, at }));
var realPathOf = ({ header }, { path: path2 }) => realPath(resolve3(header.cwd ?? "/", path2));
var isLastWrite = (write, { mtimeMs }) => isTimeOfWrite(write, Math.floor(mtimeMs), 0);
var versionOf = (real, revision) => `${comparable(real)}\0${revision}`;
async function versionsWrittenBy(transcript) {
  const versions = [];
  for (const write of ownTextWrites(transcript)) {
    const real = await realPathOf(transcript, write);
    const stats = await statFile(real).catch(() => void 0);
    if (stats && isLastWrite(write, stats)) versions.push(versionOf(real, revisionOf(stats)));
  }
  return versions;
}
function writesIn(transcript) {
  const writes = allWritesIn(transcript);
  return Promise.all(
    [...lastOfEachFile(writes), ...writes.filter(({ isFolder }) => isFolder).slice(-MAX_WRITES)].map(async (write) => ({
      ...write,
      path: await realPathOf(transcript, write)
    }))
  );
}

// src/catalogue/forks.ts
var inheritedPromptsOf = (transcript) => isPartial(transcript) ? void 0 : transcript.promptTimes.filter((at) => at < (transcript.header.createdAt ?? 0));
async function ancestryOf(transcript, directories) {
  const { createdAt = 0, cwd } = transcript.header;
  const ancestors = [];
  let header = transcript.header;
  while (header?.parentSession && !ancestors.some(({ id }) => id === header.parentSession)) {
    const id = header.parentSession;
    const log = directories.logOf({ id, cwd });
    header = log && await directories.headerOf(log).catch(() => void 0);
    ancestors.push({ id, createdAt: header?.createdAt });
  }
  const knowsAllAncestors = ancestors.length > 0 && header !== void 0;
  const inheritedPrompts = inheritedPromptsOf(transcript);
  return { createdAt, rootAt: transcript.promptTimes[0], inheritedPrompts, ancestors, knowsAllAncestors };
}
function markFor(transcript) {
  const { header, promptTimes } = transcript;
  const inherited = inheritedPromptsOf(transcript);
  const ownPromptAt = inherited && (promptTimes[inherited.length] ?? null);
  return { createdAt: header.createdAt, rootAt: promptTimes[0], ownPromptAt, writes: writesForMark(transcript) };
}
var isFork = ({ rootAt, createdAt, ancestors }) => rootAt !== void 0 && (rootAt < createdAt || ancestors.length > 0);
function hasOwnPromptOf({ rootAt, inheritedPrompts }, mark) {
  if (mark.rootAt !== rootAt || mark.ownPromptAt === null) return false;
  if (rootAt >= (mark.createdAt ?? Infinity)) return true;
  return mark.ownPromptAt === void 0 ? void 0 : inheritedPrompts?.includes(mark.ownPromptAt);
}
var descendsFrom = (session, mark) => session.ancestors.some(({ id }) => id === mark.id) || !session.knowsAllAncestors && hasOwnPromptOf(session, mark) !== false;
var privateAncestors = (session, marks) => isFork(session) ? marks().filter((mark) => descendsFrom(session, mark)) : [];
function hiddenSince(session, marks) {
  const since = Math.min(...privateAncestors(session, marks).map((mark) => mark.createdAt ?? 0));
  return since < session.createdAt ? since : null;
}
function wasForkedFromPrivate(session, marks) {
  const candidates = privateAncestors(session, marks);
  if (session.ancestors.length === 0)
    return candidates.some((mark) => mark.markedAt <= session.createdAt && hasOwnPromptOf(session, mark));
  let forkedAt = session.createdAt;
  for (const { id, createdAt = -Infinity } of session.ancestors) {
    if (candidates.some((mark) => mark.id === id && mark.markedAt <= forkedAt)) return true;
    if (wasMadeVisible(id)) return false;
    forkedAt = createdAt;
  }
  return false;
}
function withoutInherited(transcript, since) {
  const isHidden = ({ at }) => at >= since && at < (transcript.header.createdAt ?? 0);
  const hidden = transcript.entries.filter(isHidden);
  const todos = new Set(hidden.filter(hasRole("todos")).flatMap(({ open: open2, done }) => [...open2, ...done]));
  const goals = new Set(hidden.filter(hasRole("goal")).map(({ text: text2 }) => text2));
  const own2 = (items) => items.filter((todo) => !todos.has(todo));
  const entries2 = transcript.entries.flatMap((entry) => {
    if (isHidden(entry) || entry.role === "summary" && entry.at >= since) return [];
    if (entry.role === "goal" && goals.has(entry.text)) return [];
    return [entry.role === "todos" ? { ...entry, open: own2(entry.open), done: own2(entry.done) } : entry];
  });
  return { ...transcript, entries: entries2, title: void 0 };
}

// src/catalogue/admit.ts
var SUBAGENT_BYTES_FOR_POINTER = MIB;
var folderAt = async (cwd) => ({ cwd, real: comparable(await realPath(cwd)) });
async function worktreeOf({ header: { cwd }, folder: folder2 }) {
  if (!cwd || !folder2 || folder2 === cwd) return void 0;
  const [home, there] = await Promise.all([cwd, folder2].map(async (path2) => checkoutAt(await realPath(path2))));
  return there && there.commonDir === home?.commonDir && there.top !== home.top ? there.top : void 0;
}
function folderOf(entry) {
  if (entry.role === "command") return entry.folder;
  return entry.role === "file" || entry.role === "deliverable" ? dirname5(entry.text) : void 0;
}
async function headerIfUnserved(catalogue, log) {
  const header = await catalogue.source.directories().headerOf(log);
  const served = !header || !header.origin && header.cwd && await catalogue.workspaces.get(header.cwd);
  return served ? void 0 : header;
}
async function quotable(catalogue, read, maxBytes = Infinity) {
  const merged = read.delegated && await catalogue.source.directories().withSubagentEdits?.(read, maxBytes) || read;
  const entries2 = await entriesNotExcluded(catalogue, merged);
  const whole = { ...merged, entries: entries2, movedTo: read.movedTo ?? await worktreeOf(read) };
  const ancestry = await ancestryOf(read, catalogue.source.directories());
  const since = hiddenSince(ancestry, marksReader());
  const forkedFrom = ancestry.ancestors.flatMap(({ id }) => isPrivate(id) ? [] : id);
  return { ...since === null ? whole : withoutInherited(whole, since), forkedFrom, ancestry, hiddenSince: since };
}
async function entriesNotExcluded(catalogue, { entries: entries2, header: { cwd = "" } }) {
  if (catalogue.workspaces.exclude.length === 0) return entries2;
  const isExcluded = await catalogue.workspaces.excluder();
  const excluded = /* @__PURE__ */ new Set();
  for (const folder2 of new Set(entries2.map(folderOf)))
    if (folder2 && isExcluded(await folderAt(resolve4(cwd, folder2)))) excluded.add(folder2);
  return entries2.filter((entry) => !excluded.has(folderOf(entry)));
}
async function readAndAdmit(catalogue, log, wanted) {
  const extent = catalogue.workspaces.exclude.length > 0 ? "whole" : wanted;
  const unserved = await headerIfUnserved(catalogue, log);
  const transcript = unserved ? emptyTranscript(unserved) : await catalogue.source.read(log, extent);
  return transcript ? admit(catalogue, transcript, log, extent) : void catalogue.noteDeleted(log.id);
}
async function updateMark(catalogue, transcript, ancestry) {
  const { id, origin } = transcript.header;
  const startsPrivate = transcript.ranPrivately || wasForkedFromPrivate(ancestry, marksReader());
  if (!isPrivate(id) && (origin || !startsPrivate || wasMadeVisible(id))) return false;
  const [mark, stored] = [markFor(transcript), markOf(id)];
  const isNew = (key) => mark[key] != null && !isDeepStrictEqual2(mark[key], stored[key]);
  const knowsMore = isNew("ownPromptAt") || isNew("writes");
  if (!isPrivate(id) || knowsMore)
    await catalogue.faults.guard("private mark", () => markPrivate(id, { ...mark, markedAt: mark.createdAt }));
  return true;
}
async function admit(catalogue, read, log, extent = "whole") {
  const { id, cwd, origin, createdAt = 0 } = read.header;
  const workspace = cwd ? await catalogue.workspaces.get(cwd) : void 0;
  const budget = extent === "whole" || catalogue.workspaces.exclude.length > 0 ? Infinity : SUBAGENT_BYTES_FOR_POINTER;
  const transcript = await quotable(catalogue, read, budget);
  const { ancestry } = transcript;
  if (await updateMark(catalogue, transcript, ancestry)) return void catalogue.noteDeleted(id);
  const visited = await Promise.all(transcript.visited.map(folderAt));
  if (!workspace || visited.some(await catalogue.workspaces.excluder())) {
    catalogue.noteDeleted(id);
    const names = [shortId(id), ...await versionsWrittenBy(transcript)];
    const hashes = names.map((name) => catalogue.hashUnderExclude(name));
    return void await catalogue.store.write((sql) => saveDiscoveries(sql, hashes, true));
  }
  const lineage = {
    ...ancestry,
    isFork: isFork(ancestry),
    visited,
    hiddenSince: transcript.hiddenSince,
    isPartial: isPartial(transcript) || read.delegated === true && budget < Infinity
  };
  const record = {
    id,
    workspace,
    createdAt,
    revision: log.revision,
    digest: digestOf(transcript),
    writes: origin ? [] : await writesIn(transcript),
    directory: catalogue.source.directories().directoryOf(workspace.cwd),
    cwd: origin ? null : workspace.cwd,
    lineage: !origin && (lineage.isFork || lineage.isPartial || visited.length > 0) ? lineage : void 0
  };
  return (await catalogue.gate()).mayServe(record) ? { transcript, record } : void 0;
}

// src/platform/stop-guard.ts
var STOPPING = 0;
var BUSY = 1;
var LONGEST_WAIT_MS = 1e3;
var newStopGuard = () => new Int32Array(new SharedArrayBuffer(8));
function prepareToStop(guard) {
  Atomics.store(guard, STOPPING, 1);
  Atomics.wait(guard, BUSY, 1, LONGEST_WAIT_MS);
}
var own;
function obeyStopGuard(guard) {
  own = guard;
}
function unstoppably(work) {
  if (!own) return work();
  Atomics.store(own, BUSY, 1);
  try {
    if (Atomics.load(own, STOPPING) === 0) return work();
  } finally {
    Atomics.store(own, BUSY, 0);
    Atomics.notify(own, BUSY);
  }
  for (; ; ) Atomics.wait(own, STOPPING, 1);
}

// src/catalogue/catalogue.ts
import { hash as hash4 } from "node:crypto";

// src/platform/event-loop.ts
import { setImmediate } from "node:timers/promises";
var SLICE_MS = 8;
var sliceStart = 0;
async function yieldIfDue(signal) {
  if (performance.now() - sliceStart > SLICE_MS) {
    await setImmediate();
    sliceStart = performance.now();
  }
  signal?.throwIfAborted();
}

// src/platform/sqlite.ts
var TROUBLES = /* @__PURE__ */ new Map([
  [3, "unusable"],
  // PERM
  [5, "busy"],
  // BUSY
  [6, "busy"],
  // LOCKED
  [8, "unusable"],
  // READONLY
  [10, "unusable"],
  // IOERR
  [11, "corrupt"],
  // CORRUPT
  [13, "unusable"],
  // FULL
  [14, "unusable"],
  // CANTOPEN
  [15, "busy"],
  // PROTOCOL
  [26, "corrupt"]
  // NOTADB
]);
var DatabaseError = class extends Error {
  trouble;
  constructor(trouble, message) {
    super(message);
    this.trouble = trouble;
  }
};
var databaseProblemOf = (error) => error instanceof DatabaseError ? error.trouble : TROUBLES.get(Number(fieldsOf(error).errcode) & 255);
var sqlite;
function load() {
  const { emitWarning } = process;
  process.emitWarning = (warning, ...rest) => {
    if (!String(warning).startsWith("SQLite is an experimental"))
      Reflect.apply(emitWarning, process, [warning, ...rest]);
  };
  try {
    return process.getBuiltinModule("node:sqlite");
  } finally {
    process.emitWarning = emitWarning;
  }
}
var openSqlite = (path2) => new (sqlite ??= load()).DatabaseSync(path2);

// src/platform/zstd.ts
import { zstdCompressSync, zstdDecompressSync } from "node:zlib";
var compressed = (text2) => unstoppably(() => zstdCompressSync(text2));
var decompressed = (frame) => unstoppably(() => zstdDecompressSync(frame)).toString();
function newDecoder() {
  const { ZstdDecompress: Decoder } = library("minizlib");
  return unstoppably(() => new Decoder({}));
}

// src/store/sql.ts
var Sql = class {
  db;
  #statements = /* @__PURE__ */ new Map();
  constructor(path2) {
    this.db = openSqlite(path2);
  }
  #prepare(text2) {
    if (!this.#statements.has(text2)) this.#statements.set(text2, this.db.prepare(text2));
    return this.#statements.get(text2);
  }
  all(text2, ...values) {
    return this.#prepare(text2).all(...values);
  }
  get(text2, ...values) {
    return this.#prepare(text2).get(...values);
  }
  /** Returns how many rows changed. */
  run(text2, ...values) {
    return Number(this.#prepare(text2).run(...values).changes);
  }
  transaction(work, mode = "IMMEDIATE") {
    this.db.exec(`BEGIN ${mode}`);
    try {
      const result = work(this);
      this.db.exec("COMMIT");
      return result;
    } finally {
      if (this.db.isTransaction) this.db.exec("ROLLBACK");
    }
  }
};
var packed = (value) => compressed(JSON.stringify(value));
function unpacked(column) {
  try {
    return JSON.parse(decompressed(column));
  } catch {
    throw new DatabaseError("corrupt", "a stored row is damaged");
  }
}

// src/store/schema.ts
var VERSION = 13;
var JSON_TABLES = ["digests", "runners", "reports", "outcomes"];
var TABLES = `
CREATE TABLE workspaces (
  key INTEGER PRIMARY KEY, cwd TEXT NOT NULL UNIQUE, real TEXT NOT NULL, repository TEXT,
  parts INTEGER NOT NULL DEFAULT 0
);
-- Log directories whose workspace we have tried to learn, sessions found to be excluded, and the files that those wrote.
-- Their names are hashed, to keep them private.
CREATE TABLE discoveries (hash TEXT PRIMARY KEY, done INTEGER NOT NULL) WITHOUT ROWID;
-- One row for each log seen. "cwd" is null for a log that is never shown, such as a subagent's, so it is not read again.
-- "passedExclude" is a hash of the "exclude" setting under which its folders were last checked.
CREATE TABLE sessions (
  directory TEXT NOT NULL, id TEXT NOT NULL, shortId TEXT NOT NULL, cwd TEXT, ranIn TEXT NOT NULL, createdAt REAL NOT NULL, lineage BLOB,
  indexed INTEGER NOT NULL, revision TEXT, promptAt REAL, tickets TEXT, repeatKey TEXT,
  isOpen INTEGER, isSideQuestion INTEGER, isFork INTEGER NOT NULL, passedExclude TEXT, PRIMARY KEY (directory, id)
) WITHOUT ROWID;
CREATE UNIQUE INDEX sessions_by_id ON sessions (id);
CREATE INDEX sessions_by_short_id ON sessions (shortId);
CREATE INDEX sessions_with_lineage ON sessions (isFork, passedExclude) WHERE lineage IS NOT NULL;
CREATE INDEX sessions_with_tickets ON sessions (cwd) WHERE tickets IS NOT NULL;
CREATE INDEX sessions_by_repeat_key ON sessions (repeatKey) WHERE repeatKey IS NOT NULL;
CREATE TABLE digests (id TEXT PRIMARY KEY, json BLOB NOT NULL);
-- The shell commands that succeeded in each session, and the todos that it completed. "key" is a hash.
CREATE TABLE done (key TEXT NOT NULL, id TEXT NOT NULL, at REAL NOT NULL, PRIMARY KEY (id, key)) WITHOUT ROWID;
CREATE INDEX done_by_key ON done (key, at);
-- The chats that each session may continue. "earlier" is a short id.
CREATE TABLE links (id TEXT NOT NULL, earlier TEXT NOT NULL, PRIMARY KEY (id, earlier)) WITHOUT ROWID;
CREATE INDEX links_by_earlier ON links (earlier);
CREATE TRIGGER drop_digest AFTER DELETE ON digests BEGIN
  DELETE FROM done WHERE id = old.id;
  DELETE FROM links WHERE id = old.id;
END;
-- The process that began each session's last turn.
CREATE TABLE runners (id TEXT PRIMARY KEY, json BLOB NOT NULL);
-- Each session's last write of each file, and its last writes of folders. "file" is a hash of the real path.
CREATE TABLE writes (id TEXT NOT NULL, file TEXT NOT NULL, since REAL NOT NULL, at REAL NOT NULL, isForUser INTEGER NOT NULL, PRIMARY KEY (id, file, at)) WITHOUT ROWID;
CREATE INDEX writes_by_file ON writes (file);
-- The results of a chat's commands with --write, in which the agent writes a note.
CREATE TABLE outcomes (id TEXT PRIMARY KEY, json BLOB NOT NULL);
-- Why each chat got the pointer that it did.
CREATE TABLE reports (id TEXT PRIMARY KEY, json BLOB NOT NULL);

-- The search index: a document (session, stash, ...) is cut into parts of similar size.
CREATE TABLE documents (
  key INTEGER PRIMARY KEY, id TEXT NOT NULL, cwd TEXT NOT NULL, kind TEXT NOT NULL, title TEXT NOT NULL,
  time REAL NOT NULL, path TEXT, revision TEXT, supersededBy TEXT, UNIQUE (id, cwd)
);
CREATE INDEX documents_by_workspace ON documents (cwd, kind);
-- The high 32 bits of a part's key are its workspace's key, so a search within a workspace reads one range.
-- The next bit is set for commands, so that they are looked for apart from what was said.
CREATE TABLE parts (
  key INTEGER PRIMARY KEY, document INTEGER NOT NULL, seq INTEGER NOT NULL,
  since REAL NOT NULL, until REAL NOT NULL, UNIQUE (document, seq)
);
CREATE TABLE texts (key INTEGER PRIMARY KEY, terms TEXT NOT NULL, passages BLOB NOT NULL);
-- Has a row while bytes of deleted text may still be in the file.
CREATE TABLE erasing (pending INTEGER PRIMARY KEY, state TEXT NOT NULL);
CREATE VIRTUAL TABLE search USING fts5(terms, content=texts, content_rowid=key, tokenize=ascii);
-- FTS5 merges by the page, so smaller pages make shorter stalls.
INSERT INTO search (search, rank) VALUES ('pgsz', 2000);
CREATE TRIGGER drop_part AFTER DELETE ON parts BEGIN
  INSERT INTO search (search, rowid, terms) SELECT 'delete', key, terms FROM texts WHERE key = old.key;
  DELETE FROM texts WHERE key = old.key;
  UPDATE workspaces SET parts = parts - 1 WHERE key = old.key >> 32;
END;
`;
function openWithSchema(path2) {
  const sql = new Sql(path2);
  const version = () => sql.get("PRAGMA user_version").user_version;
  try {
    sql.db.exec(
      "PRAGMA synchronous = OFF; PRAGMA secure_delete = ON; PRAGMA cache_size = -8000; PRAGMA wal_autocheckpoint = 500"
    );
    if (version() === 0) {
      sql.db.exec("PRAGMA journal_mode = WAL");
      sql.transaction(() => version() === 0 && sql.db.exec(`${TABLES}; PRAGMA user_version = ${VERSION}`));
    }
    if (version() > VERSION) throw new DatabaseError("unusable", "it was written by a later version of the plugin");
    if (version() < VERSION) throw new DatabaseError("corrupt", "it is in an earlier format");
    return sql;
  } catch (error) {
    sql.db.close();
    throw error;
  }
}
var lacksTable = (error) => TABLES.includes(`TABLE ${/^no such table: (?:main\.)?(\w+)$/.exec(messageOf(error))?.[1]} `);
var isSound = (sql) => sql.get("PRAGMA quick_check(1)").quick_check === "ok";

// src/store/erasing.ts
var SMALL_STORE_BYTES = 1024 * 1024;
var noteErasure = (sql) => sql.run("REPLACE INTO erasing VALUES (1, 'due')");
async function dropDocuments(store, where, value) {
  const dropPart = `DELETE FROM parts WHERE key =
    (SELECT p.key FROM documents d JOIN parts p ON p.document = d.key WHERE d.${where} = ? LIMIT 1)`;
  const step = (sql) => {
    if (where === "id") sql.run("UPDATE sessions SET indexed = 0 WHERE id = ?", value);
    const dropped = sql.run(dropPart, value) > 0;
    if (dropped) noteErasure(sql);
    else sql.run(`DELETE FROM documents WHERE ${where} = ?`, value);
    return dropped;
  };
  do
    await yieldIfDue();
  while (await store.write(step));
}
async function forgetDocuments(store, keys) {
  for (const key of keys) await dropDocuments(store, "key", key);
}
function purgeSession(sql, id, tables = [...JSON_TABLES, "writes", "sessions"]) {
  sql.run("DELETE FROM parts WHERE document IN (SELECT key FROM documents WHERE id = ?)", id);
  const had = ["documents", ...tables].filter((table) => sql.run(`DELETE FROM ${table} WHERE id = ?`, id) > 0);
  if (had.some((table) => table !== "sessions")) noteErasure(sql);
}
async function forgetSessions(store, ids) {
  for (const id of ids) {
    await dropDocuments(store, "id", id);
    await store.write((sql) => purgeSession(sql, id));
  }
}
async function forgetWorkspace(store, cwd) {
  await dropDocuments(store, "cwd", cwd);
  await store.write((sql) => {
    if (sql.get("SELECT 1 FROM sessions WHERE ranIn = ?1 UNION SELECT 1 FROM documents WHERE cwd = ?1", cwd)) return;
    sql.run("DELETE FROM workspaces WHERE cwd = ?", cwd);
    noteErasure(sql);
  });
}
async function finishErasing(store, onlyIfQuick) {
  const isDone2 = () => store.read((sql) => sql.get("SELECT 1 FROM erasing") === void 0) === true;
  if (isDone2()) return true;
  const size = "SELECT page_count * page_size bytes FROM pragma_page_count, pragma_page_size";
  if (onlyIfQuick && store.read((sql) => sql.get(size).bytes <= SMALL_STORE_BYTES) !== true)
    return false;
  const advance = (sql, from, to) => sql.run("UPDATE erasing SET state = ? WHERE state = ?", to, from) > 0;
  await store.writeInSteps((sql) => {
    sql.transaction(() => advance(sql, "due", "rebuilt") && sql.run("INSERT INTO search (search) VALUES ('rebuild')"));
    if (sql.get("SELECT 1 FROM erasing WHERE state = 'rebuilt'")) sql.db.exec("VACUUM");
    advance(sql, "rebuilt", "vacuumed");
    if (sql.get("PRAGMA wal_checkpoint(TRUNCATE)").busy) throw new DatabaseError("busy", "in use");
    sql.run("DELETE FROM erasing WHERE state = 'vacuumed'");
  });
  return isDone2();
}

// src/store/rows.ts
var searchedText = ({ text: text2, errors = [] }) => [text2, ...errors].join("\n");
var FIRST_COMMAND_SEQ = 2 ** 24;
var hasCommands = ({ seq }) => seq >= FIRST_COMMAND_SEQ;
var hasConversation = (part) => part.seq >= 0 && !hasCommands(part);
var startsTurn = ({ role, continues }) => role === "user" && !continues;

// src/store/sessions.ts
import { hash as hash3 } from "node:crypto";

// src/text/written-files.ts
var HERE_STRING = /@(["'])\r?\n[^]*?(?:\n\1@|(?![^]))/g;
var WORD = /(?:"[^"]*"|'[^']*'|[^\s&])+/g;
var REDIRECTION = /(?<![\d>-])>+\s*("[^"]+"|'[^']+'|[^\s&]+)/;
var WRITES_FIRST_PATH = /^(?:tee|(?:Set|Add)-Content|Out-File) /i;
var WRITES_LAST_PATH = /^(?:cp|mv|sed -i|(?:Copy|Move)-Item) /i;
var CURRENT_FOLDER = /^\$(?:PWD|\{PWD\}|\(pwd\))[/\\]/i;
function targetOf(step) {
  const words = step.match(WORD)?.slice(1) ?? [];
  const valuesOf = (name) => words.filter((_, index) => name.test(words[index - 1] ?? ""));
  const notPaths = valuesOf(/^-(?:Encoding|Value|InputObject|Width|ErrorAction)$/i);
  const paths = words.filter((word) => !/^(?:-|\d?[<>])/.test(word) && !notPaths.includes(word));
  if (WRITES_FIRST_PATH.test(step)) return valuesOf(/^-(?:File|Literal)?Path$/i)[0] ?? paths[0];
  if (WRITES_LAST_PATH.test(step)) return valuesOf(/^-Destination$/i)[0] ?? paths.at(-1);
  return REDIRECTION.exec(step)?.[1];
}
function filesWrittenBy(script) {
  return stepsOf(script.replace(HERE_STRING, "''")).flatMap(({ text: text2, folders: folders2 }) => {
    const target = (targetOf(text2) ?? "").replace(/["']/g, "").replace(CURRENT_FOLDER, "");
    const path2 = [...folders2, target].reduce((start, next) => /^(?:[/\\]|\w:)/.test(next) ? next : `${start}/${next}`);
    return /\.\w+$/.test(target) ? path2 : [];
  });
}

// src/work/open-facts.ts
var PLAN_MAX_REQUESTS = 3;
function lastOf(entries2, ...roles) {
  const index = entries2.findLastIndex(hasRole(...roles));
  return [entries2[index], entries2.slice(index + 1)];
}
function ageAfter(later) {
  const requests = turnsOf(later).filter((turn) => turn.edit || isRequest(turn));
  return {
    laterRequests: requests.map(({ prompt }) => prompt.text),
    editingRequests: requests.filter(({ edit }) => edit).length
  };
}
var wordsOf = (script) => programsOf(script).filter((program) => !makesCommit(program)).join(" ").match(/\b(?!git\b)\w\w+/g) ?? [];
var filesEditedBy = (entry) => entry.role === "file" ? [entry.text] : entry.role === "command" && isEdit(entry) ? filesWrittenBy(entry.text) : [];
function failureIn(entries2, hasPassed, hasToolPassedElsewhere) {
  const open2 = entries2.filter(hasRole("command")).filter((command) => command.awaits && !hasPassed(command));
  const real = open2.filter(({ result }) => result === "failed");
  const failed = real.at(-1) ?? open2.at(-1);
  if (!failed) return void 0;
  const later = entries2.slice(entries2.indexOf(failed) + 1);
  const ran = later.filter(hasRole("command")).filter(({ result, text: text2 }) => (result === "passed" || result === "ran") && !programsOf(text2).every(onlyPrepares));
  const words = new Set(wordsOf(failed.text));
  const sharedWords = ran.map(({ text: text2 }) => new Set(wordsOf(text2).filter((word) => words.has(word))).size);
  const closest = ran[sharedWords.lastIndexOf(Math.max(...sharedWords))];
  const firstAlike = sharedWords.findIndex((count2) => count2 > 0);
  const others = real.filter(({ awaits }) => !awaits.every((key) => failed.awaits.includes(key)));
  return {
    ...failed,
    ...ageAfter(later),
    filesEditedSince: new Set(later.flatMap(filesEditedBy)).size,
    ranSince: closest ? [.../* @__PURE__ */ new Set([closest, ...ran.slice(-1)])] : [],
    hasToolPassedElsewhere: hasToolPassedElsewhere(failed),
    wasWorkedAround: firstAlike >= 0 && (failed.result !== "failed" || ran.slice(firstAlike).some(({ text: text2 }) => makesCommit(text2))),
    earlier: [...new Map(others.map(({ awaits, text: text2 }) => [awaits.join(), text2])).values()].reverse()
  };
}
function unknownOutcomeIn(entries2) {
  const commands = lastOf(entries2, "file")[1].filter(hasRole("command"));
  return commands.findLast(
    ({ text: text2, unfinished }, index) => (unfinished === "unknown" || unfinished === "running") && programsOf(text2).length > 0 && !commands.slice(index + 1).some((later) => later.text === text2)
  );
}
function planIn(entries2) {
  const [plan, later] = lastOf(entries2, "plan", "proposal");
  const age = ageAfter(later);
  if (!plan || age.editingRequests > (plan.role === "plan" ? PLAN_MAX_REQUESTS : 0)) return void 0;
  const state = plan.role === "proposal" ? "proposed" : later.some(isEdit) ? "begun" : "approved";
  const wasBegunAtOnce = state === "begun" && later.find((entry) => isEdit(entry) || entry.role === "user").role !== "user";
  return { ...age, text: plan.text, at: plan.at, state, wasBegunAtOnce, wasSentBack: later.some(hasRole("feedback")) };
}

// src/work/succession.ts
var BRIEF_CHAT = { turns: 2, calls: 5 };
var changesState = (entry) => isEdit(entry) || hasRole("todos", "plan", "proposal", "question")(entry);
var workedAt = ({ entries: entries2 }) => (entries2.findLast(changesState) ?? entries2.find(hasRole("user"))).at;
var gotNoAnswer = ({ entries: entries2 }) => !entries2.some(hasRole("assistant", "call", "summary", "gap")) && entries2.findLast(hasRole("end"))?.ending !== "open";
var isBrief = (turns) => turns.length <= BRIEF_CHAT.turns && turns.every(({ edit }) => !edit) && turns.flatMap(({ calls }) => calls).length <= BRIEF_CHAT.calls;
var didNoWork = (chat) => gotNoAnswer(chat) || chat.entries.some((entry) => "setsSchedule" in entry) && isBrief(turnsOf(chat.entries));
var addsNothing = (chat) => chat.forkedFrom?.[0] !== void 0 && chat.promptAt < chat.createdAt || didNoWork(chat);
var isForkOf = ({ forkedFrom = [] }, { id }) => forkedFrom.includes(id);
var hasSplitFrom = (later, earlier) => isForkOf(later, earlier) && (later.entries.findLast(({ at }) => at < later.createdAt)?.at ?? 0) < workedAt(earlier);
var takesOver = (later, earlier) => !addsNothing(later) && (isForkOf(later, earlier) || workedAt(later) > workedAt(earlier));
var withoutSplitParents = (sessions) => sessions.filter((parent) => !sessions.some((each) => hasSplitFrom(each, parent)));

// src/work/account.ts
var SUMMARY_OUTDATED_AFTER = 3;
var NOTHING_OUTSIDE = { isDone: () => false, closedAt: () => 0 };
function summaryOf(entries2, own2) {
  const [summary, after] = lastOf(entries2, "summary");
  const since = summary && own2.includes(summary) ? after.filter((entry) => isEdit(entry) || hasRole("user", "assistant", "gap")(entry)) : void 0;
  const isOutdated = !since || since.length >= SUMMARY_OUTDATED_AFTER || since.some(hasRole("gap"));
  return summary && { text: summary.text, age: isOutdated ? "outdated" : since.length > 0 ? "passed" : "current" };
}
function pathsOf(sessions, role) {
  const latestFirst = sessions.flatMap(({ entries: entries2 }) => entries2.filter(hasRole(role)).reverse());
  return [...new Set(latestFirst.map(({ text: text2 }) => text2))];
}
var withoutForkParents = (sessions) => sessions.filter((parent) => !sessions.some((each) => isForkOf(each, parent)));
function workOf(sessions, outside = NOTHING_OUTSIDE) {
  const latest = sessions[0];
  const sources = withoutForkParents(sessions);
  const entries2 = sources.toReversed().flatMap((session) => session.entries);
  const turns = turnsOf(entries2);
  const firstRequest = turns.find(isRequest);
  const closedAt = Math.max(...withoutSplitParents(sessions).map(({ id }) => outside.closedAt(id)));
  const known = lastOf(entries2, "gap")[1].filter(({ at }) => !closedAt || at > closedAt);
  const [, sinceLastPrompt] = lastOf(known, "user");
  const [asked] = lastOf(sinceLastPrompt, "question", "reply");
  const [goal, afterGoal] = lastOf(known, "goal");
  const sessionOf = (entry) => sessions.find((each) => each.entries.includes(entry)) ?? latest;
  const isDoneSince = (entry, key, counts) => outside.isDone({ key, after: entry.at, counts }) || sessions.some((each) => each.done[key] >= entry.at && each !== sessionOf(entry));
  const hasPassed = (failed) => failed.awaits.every((key) => isDoneSince(failed, key)) || !!failed.scriptKey && isDoneSince(failed, failed.scriptKey);
  const hasToolPassedElsewhere = (failed) => {
    const key = toolKey(sessionOf(failed).cwd, failed.text);
    return outside.isDone({ key, after: Math.max(failed.at, ...sessions.map(({ done }) => done[key] ?? 0)) });
  };
  const todos = known.filter(hasRole("todos")).reverse().flatMap((list) => {
    const chat = sessionOf(list);
    const repeated = sources.slice(0, Math.max(0, sources.indexOf(chat))).flatMap(({ lists }) => lists.flat());
    const isOpen = (key) => !repeated.includes(key) && !isDoneSince(list, key, (other) => tookUp(key, other.lists, chat.lists));
    return list.open.filter((text2) => isOpen(todoKey(chat.cwd, text2))).map((text2) => ({ text: text2, list }));
  });
  const named = sessions.find(({ isRenamed }) => isRenamed) ?? sessionOf(firstRequest?.prompt);
  return {
    ...latest,
    sessions,
    title: named.title,
    namedBy: named.id,
    entries: entries2,
    turns,
    firstRequest,
    ending: turns.at(-1)?.end?.ending ?? "completed",
    summary: summaryOf(entries2, latest.entries),
    plan: planIn(known),
    question: asked?.role === "question" ? asked.text : void 0,
    failure: failureIn(known, hasPassed, hasToolPassedElsewhere),
    unknownOutcome: unknownOutcomeIn(known),
    todos: todos.map(({ text: text2 }) => text2),
    todosAge: ageAfter(todos[0] ? known.slice(known.indexOf(todos[0].list) + 1) : []),
    goal: goal?.text ? { ...goal, ...ageAfter(afterGoal) } : void 0,
    isClosed: closedAt > 0 && known.filter(hasRole("user")).every(({ text: text2 }) => isThanks(text2)),
    files: pathsOf(sources, "file"),
    deliverables: pathsOf(sources, "deliverable")
  };
}
var isWaiting = ({ ending, question, plan, entries: entries2 }) => ending === "open" && (question !== void 0 || plan?.state === "proposed") && hasRole("question", "proposal")(entries2.findLast(({ role }) => role !== "end" && role !== "call"));

// src/work/chain.ts
import { posix as posix3 } from "node:path";

// src/text/vocabulary.ts
var STOP_WORDS = new Set(
  `a about after again all also am an and any are as at be because been before being both but by can could did do does
  doing during each for from had has have having he her here hers herself him himself his how i if in into is it its
  itself just me more most my myself no nor not of on once only or other our ours own please same she should so some
  stuff such than that the their theirs them themselves then there these they thing things this those through to too
  until us very was we were what when where which while who whom whose why will with would you your yours`.split(/\s+/)
);
var CHINESE_STOPS = /[那这哪][个些次件]|[我你他咱]们|帮我|一下|一个|什么|怎么样?|如何|关于|之前|以前|上次|那会儿|东西|事情|还是|就是|是不是|有没有|(?<![目标])的|了(?!解)|(?<![求总饱中])和|(?<!参)与|(?<![申邀])请(?!求)|[吗呢吧啊呀把我你]/;
var IRREGULAR = new Map(
  `begin began begun,break broke broken,bring brought,build built,buy bought,catch caught,child children,
  choose chose chosen,come came,draw drew drawn,drive drove driven,eat ate eaten,fall fell fallen,feel felt,
  find found,fly flew flown,forget forgot forgotten,freeze froze frozen,get got gotten,give gave given,
  go went gone goes,grow grew grown,hang hung,hear heard,hide hid hidden,hold held,index indices,keep kept,
  know knew known,lose lost,make made,mean meant,meet met,override overrode overridden,pay paid,rebuild rebuilt,
  rewrite rewrote rewritten,run ran,say said,see saw seen,sell sold,send sent,show shown,sing sang sung,sleep slept,
  speak spoke spoken,spend spent,take took taken,teach taught,tell told,think thought,throw threw thrown,
  understand understood,win won,write wrote written`.split(",").map((forms) => forms.trim().split(" ")).flatMap(([base, ...forms]) => forms.map((form) => [form, base]))
);

// src/text/terms.ts
var MAX_WORD_CHARS = 48;
var MAX_CACHED_WORDS = 16e3;
var MAX_CACHED_CHARS = 12;
var SYLLABLES = String.raw`\u3041-\u30fa\u30fc\u3105-\u312f\u3400-\u9fff\ua000-\ua48c\uac00-\ud7af\u{20000}-\u{3134f}`;
var LETTERS = String.raw`\u0e00-\u109f\u1780-\u17ff\u1950-\u1aaf\u1b00-\u1b7f\ua980-\ua9ff\uaa60-\uaadf`;
var WORD2 = String.raw`[[0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u135f\u1369-\u1fff]--[${LETTERS}]]`;
var TOKEN2 = new RegExp(String.raw`[${SYLLABLES}]+|[${LETTERS}]+|${WORD2}+(?:['’](?:s|t|d|m|re|ve|ll)\b)?`, "gv");
var STARTS_WITH_LETTER = new RegExp(`^[${LETTERS}]`);
var VERSIONED = /^([A-Za-z]{3,})\d{1,3}$/;
var CAMEL_CASE_BREAK = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
var isLetterRun = (token) => token.charCodeAt(0) >= 3584 && STARTS_WITH_LETTER.test(token);
var isRun = (token) => token.charCodeAt(0) >= 12353 || isLetterRun(token);
var tokensOf = (text2) => text2.normalize("NFKC").replace(/\bc\+\+/gi, "cpp").replace(/\b([cf])#/gi, "$1sharp").match(TOKEN2) ?? [];
var cache = /* @__PURE__ */ new Map();
function stem(word) {
  const plain = word.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "");
  return !plain || STOP_WORDS.has(plain) ? [] : [library("porter2").stem(IRREGULAR.get(plain) ?? plain)];
}
function wordTerms(token) {
  let terms = cache.get(token);
  if (!terms) {
    if (token.length > MAX_WORD_CHARS || /n['’]t$/i.test(token)) return [];
    const word = token.replace(/['’].*/, "");
    const parts = word.split(CAMEL_CASE_BREAK);
    terms = (parts.length > 1 ? [word, ...parts] : parts).flatMap(stem);
    if (cache.size >= MAX_CACHED_WORDS) cache.clear();
    if (token.length <= MAX_CACHED_CHARS) cache.set(token, terms);
  }
  return terms;
}
var unitsOf = (run) => isLetterRun(run) ? [run.match(new RegExp(".\\p{M}*", "gu")), 3] : [Array.from(run), 2];
function nGrams(units, size) {
  return size <= 1 ? units : nGrams(units.slice(1), size - 1).map((rest, index) => units[index] + rest);
}
function termsOf(text2) {
  const terms = [];
  for (const token of tokensOf(text2)) {
    if (isRun(token)) {
      const [units, longest] = unitsOf(token);
      for (let size = longest; size > 0; size--) terms.push(...nGrams(units, size));
      continue;
    }
    for (const term of wordTerms(token)) terms.push(term);
    const unversioned = VERSIONED.exec(token)?.[1];
    if (unversioned) terms.push(...wordTerms(unversioned));
  }
  return terms;
}
var EXACT = /(?<![\d.])\d{1,6}(?:\.\d{1,6}){1,3}(?!\d)|(?<![\w-])--[a-z][a-z\d-]{1,40}|\b[a-z][a-z\d]{0,30}(?:_[a-z\d]{1,30}){1,8}\b|\b([a-z]{1,8})(\d{3,10})\b/gi;
var exactTerms = (text2) => allMatches(text2, EXACT).flatMap(
  ([whole, letters, digits]) => letters ? [...wordTerms(letters), digits] : whole.toLowerCase().replace(/[._-]/g, "·")
);
function pieceTerms(piece) {
  const [units, size] = unitsOf(piece);
  return nGrams(units, Math.min(size, units.length));
}
function queryTerms(query) {
  const terms = tokensOf(query).flatMap((token) => {
    if (!isRun(token)) return wordTerms(token);
    return token.length === 1 && token === query.trim() ? token : token.split(CHINESE_STOPS).flatMap(pieceTerms);
  });
  return [...new Set(terms)];
}
function positionsOf(text2, terms) {
  const positions = [];
  for (const { 0: token, index } of allMatches(text2, TOKEN2)) {
    const own2 = isRun(token) ? void 0 : wordTerms(token);
    for (const term of terms) {
      const isFound = own2?.some((each) => each === term || term.length >= 4 && each.startsWith(term));
      const offset = own2 ? isFound ? 0 : -1 : token.indexOf(term);
      if (offset >= 0) positions.push({ term, index: index + offset });
    }
  }
  return positions;
}

// src/work/subject.ts
var FOREIGN_WORDS = 3;
var FOREIGN_SHARE = 1 / 6;
var PROMPT_CHARS = 2e3;
var isChinese = (term) => /^[\u3400-\u9fff]/.test(term);
var subjectOf = (prompt) => isAssent(prompt.replace(/\b\d\b|[一二三四五六七八九]/, "")) ? [] : queryTerms(withoutGoOn(prompt.slice(0, PROMPT_CHARS)));
function countWords(terms) {
  const chinese = terms.filter(isChinese);
  return terms.length - chinese.length - 0.75 * terms.filter(isLetterRun).length + new Set(chinese.join("")).size / 2;
}
var countNewWords = (terms, isKnownTerm) => countWords(terms) - countWords(terms.filter(isKnownTerm));
var textIn = (entry) => "text" in entry ? entry.text : entry.role === "todos" ? entry.open.join("\n") : "";
var vocabularies = /* @__PURE__ */ new WeakMap();
function vocabularyOf({ id, title, entries: entries2 }) {
  if (!vocabularies.has(entries2))
    vocabularies.set(entries2, new Set([shortId(id), title, ...entries2.map(textIn)].flatMap(termsOf)));
  return vocabularies.get(entries2);
}
var knownTermsOf = (sessions) => (term) => sessions.some((session) => vocabularyOf(session).has(term));
function isOtherSubject(prompt, sessions) {
  const terms = subjectOf(prompt);
  return countWords(terms) >= FOREIGN_WORDS && terms.filter(knownTermsOf(sessions)).length < FOREIGN_SHARE * terms.length;
}
var isPair = (term) => term.length === 2 && isChinese(term);
var straddles = (term, matched) => isPair(term) && matched.some((other) => isPair(other) && [...term].some((char) => other.includes(char)));

// src/work/chain.ts
var MAX_CHAIN = 100;
var COMPARED_CHATS = 3;
var TASK_WORDS = 3;
var SHORT_PROMPT_CHARS = 200;
var SAME_SUBJECT_SHARE = 0.5;
var COMMON_FILE = /(?:^|\/)(?:(?:readme|changelog|agents|claude|handoff|requirements)(?:[^/]*\.(?:md|txt|rst))?|package\.json|pom\.xml|build\.gradle\S*|(?:cargo|pyproject)\.toml|go\.(?:mod|sum)|\.gitignore|\.env\S*)$|\.lockb?$|-lock\.(?:json|yaml)$/i;
function changedItsFiles(later, work) {
  const changed = pathsOf([later], "file").filter((path2) => !COMMON_FILE.test(path2));
  const isNote = (entry) => entry.role === "file" && /\.md$/i.test(entry.text);
  const reviews = work.filter(({ entries: entries2 }) => entries2.filter(isEdit).every(isNote));
  const answers = reviews.flatMap(({ entries: entries2 }) => entries2.filter(hasRole("assistant")));
  const own2 = pathsOf(work, "file");
  const isNamed = (name) => /\.\w+$/.test(name) && answers.some(({ text: text2 }) => /(?<![\w.-])\0(?!\w)/.test(text2.replaceAll(name, "\0")));
  const isOwn = (path2) => own2.includes(path2) || isNamed(posix3.basename(path2));
  return changed.length > 0 && changed.filter(isOwn).length >= changed.length / 2;
}
var openTodosOf = ({ entries: entries2 }) => entries2.findLast(hasRole("todos"))?.open ?? [];
function tookUpTodo({ cwd, lists }, work) {
  const earlier = work.flatMap((each) => each.lists);
  return work.flatMap(openTodosOf).some((todo) => tookUp(todoKey(cwd, todo), lists, earlier));
}
var didItsWork = (later, work) => work.some(({ id }) => later.recalled.includes(shortId(id))) || changedItsFiles(later, work) || tookUpTodo(later, work);
function wentOnWith(later, work) {
  const [opening, next] = turnsOf(later.entries).filter(({ prompt: prompt2, calls: calls2 }) => calls2[0] || !isGreeting(prompt2.text));
  const isKnownTerm = knownTermsOf(work);
  const isKnown = (ticket) => work.some(({ tickets }) => tickets.some((each) => isSameTicket(each, ticket)));
  if (!opening || !ticketsIn(opening.prompt.text).every(isKnown)) return false;
  const newWords = ({ prompt: prompt2 }) => countNewWords(subjectOf(withoutAssent(prompt2.text)), isKnownTerm);
  const isSameSubject = (text2 = "") => {
    const terms = subjectOf(text2);
    return terms.length >= TASK_WORDS && terms.filter(isKnownTerm).length >= SAME_SUBJECT_SHARE * terms.length;
  };
  const { prompt, answers, calls, edit } = opening;
  const own2 = prompt.text.length > SHORT_PROMPT_CHARS ? Infinity : newWords(opening);
  if (own2 >= TASK_WORDS) return work.length === 1 && isSameSubject(prompt.text) && isSameSubject(answers.at(-1)?.text);
  if (!calls[0] && next && newWords(next) >= Math.max(TASK_WORDS, countWords(subjectOf(next.prompt.text)) / 2))
    return false;
  if (own2 < 1 || own2 === 1 && calls[0] && answers[0] && !edit) return true;
  return isSameSubject(answers.at(-1)?.text);
}
var candidatesOf = ({ forkedFrom = [], pointedTo, recalled }) => [
  .../* @__PURE__ */ new Set([...forkedFrom.map(shortId), ...pointedTo ? [pointedTo.shortId] : [], ...recalled])
];
function* sessionBefore(later, compared = COMPARED_CHATS) {
  const { forkedFrom = [], pointedTo, recalled, cwd, createdAt } = later;
  for (const id of forkedFrom) {
    const parent = yield shortId(id);
    if (parent) return parent;
  }
  const pointed = [];
  for (let earlier = pointedTo && (yield pointedTo.shortId); earlier; ) {
    pointed.push(earlier);
    if (pointedTo.picked || didItsWork(later, pointed)) return pointed[0];
    if (recalled.length === 0 && wentOnWith(later, pointed)) return pointed[0];
    earlier = pointed.length < compared ? yield* sessionBefore(earlier, 1) : void 0;
  }
  for (const id of recalled) {
    const read = yield id;
    if (read?.cwd === cwd && read.createdAt < createdAt) return read;
  }
  return recalled.length > 0 && pointed[0] && wentOnWith(later, pointed) ? pointed[0] : void 0;
}
function* walk(latest, maxLength = MAX_CHAIN) {
  const chain = [latest];
  while (chain.length < maxLength) {
    const earlier = yield* sessionBefore(chain.at(-1));
    if (!earlier || chain.some(({ id }) => id === earlier.id)) break;
    chain.push(earlier);
  }
  return chain;
}
function chainOf(latest, find, maxLength) {
  const steps = walk(latest, maxLength);
  for (let step = steps.next(); ; step = steps.next(find(step.value))) if (step.done) return step.value;
}
async function readChainOf(latest, find) {
  const steps = walk(latest);
  for (let step = steps.next(); ; step = steps.next(await find(step.value))) if (step.done) return step.value;
}

// src/work/unfinished.ts
function reasonsUnfinished({
  todos,
  failure,
  question,
  plan,
  goal,
  ending,
  isClosed
}) {
  const isOpen = {
    todos: todos.length > 0,
    failure,
    question,
    plan: plan && !plan.wasBegunAtOnce,
    goal,
    died: ending !== "completed" && ending !== "stopped" && !isClosed
  };
  return Object.keys(isOpen).filter((reason) => isOpen[reason]);
}
function isUnsure({ todosAge, failure, plan, goal }, reasons) {
  const wasEdited = (age) => age !== void 0 && age.editingRequests > 0;
  const mayHaveEnded = {
    todos: wasEdited(todosAge),
    failure: failure && (failure.filesEditedSince > 0 || failure.ranSince.length > 0 || failure.hasToolPassedElsewhere),
    plan: plan && (plan.laterRequests.length > 0 || plan.state === "begun"),
    goal: goal?.blockedBy === void 0 && wasEdited(goal)
  };
  return reasons.length > 0 && reasons.every((reason) => mayHaveEnded[reason]);
}
function isArchived({ id, namedBy, sessions }, archived) {
  const lastUsed = withoutForkParents(sessions).reduce((a, b) => b.promptAt > a.promptAt ? b : a);
  return [id, namedBy, lastUsed.id].some((each) => archived.has(each));
}

// src/work/side-questions.ts
var MAX_PROMPT_BYTES = 240;
function isSideQuestion(work) {
  if (didNoWork(work.sessions[0])) return true;
  const { turns, deliverables, summary, goal, plan } = work;
  const isShort = isBrief(turns) && turns.every(({ prompt }) => bytes(prompt.text) <= MAX_PROMPT_BYTES);
  const isOpen = reasonsUnfinished(work).some((reason) => reason !== "failure" || !work.failure.wasWorkedAround);
  return isShort && !deliverables[0] && !summary && !goal && !plan && !isOpen;
}

// src/store/sessions.ts
var IN_LIST = "IN (SELECT value FROM json_each(?))";
var sessionRowsIn = (sql, directory) => sql.all(
  "SELECT id, cwd, revision, promptAt, createdAt, indexed, repeatKey FROM sessions WHERE directory = ?",
  directory
);
var indexedRevision = (sql, directory, id) => sql.get("SELECT revision FROM sessions WHERE directory = ? AND id = ? AND indexed", directory, id);
var isIndexedAt = (sql, directory, id, revision) => revision !== null && indexedRevision(sql, directory, id)?.revision === revision;
var idsOf = (rows) => rows.map(({ id }) => id);
function sessionsWithTicket(sql, cwds, ending) {
  const text2 = `SELECT id FROM sessions WHERE cwd ${IN_LIST}
    AND tickets IS NOT NULL AND instr(tickets, ?) ORDER BY promptAt DESC LIMIT 8`;
  return idsOf(sql.all(text2, JSON.stringify(cwds), `${ending} `));
}
var fileKeyOf = (realPath2) => hash3("sha1", comparable(realPath2), "base64").slice(0, 12);
var storedWrites = (sql, realPath2) => sql.all(
  "SELECT * FROM writes WHERE file = ?",
  fileKeyOf(realPath2)
).map(({ id, since, at, isForUser }) => ({ writer: shortId(id), since, at, isForUser: isForUser === 1 }));
var idWithShortId = (sql, id) => sql.get("SELECT id FROM sessions WHERE shortId = ?", id)?.id;
var storedSessionIds = (sql) => idsOf(sql.all("SELECT id FROM digests"));
function storedAmong(sql, ids) {
  const held = ["sessions", "documents", ...JSON_TABLES].map(
    (table) => `EXISTS (SELECT 1 FROM ${table} WHERE id = value)`
  );
  return idsOf(sql.all(`SELECT value id FROM json_each(?) WHERE ${held.join(" OR ")}`, JSON.stringify(ids)));
}
function storedLineage(sql, id) {
  const row = sql.get("SELECT lineage FROM sessions WHERE id = ?", id);
  return row?.lineage ? unpacked(row.lineage) : void 0;
}
function lineagesToCheck(sql, excludeHash) {
  const select = "SELECT id, lineage FROM sessions INDEXED BY sessions_with_lineage WHERE lineage NOT NULL";
  const text2 = `${select} AND isFork = 1 UNION ALL ${select} AND isFork = 0 AND ?1 NOT NULL AND passedExclude IS NOT ?1`;
  const rows = sql.all(text2, excludeHash ?? null);
  return rows.map(({ id, lineage }) => ({ id, lineage: unpacked(lineage) }));
}
function notePassedExclude(sql, excludeHash, barred) {
  const text2 = `UPDATE sessions SET passedExclude = ?1 WHERE lineage NOT NULL AND passedExclude IS NOT ?1
    AND id NOT IN (SELECT value FROM json_each(?2))`;
  sql.run(text2, excludeHash, JSON.stringify(barred));
}
var sessionsThatRanIn = (sql, cwds) => cwds.length > 0 ? idsOf(sql.all(`SELECT id FROM sessions WHERE ranIn ${IN_LIST}`, JSON.stringify(cwds))) : [];
function storedJson(sql, table, id) {
  const row = sql.get(`SELECT json FROM ${table} WHERE id = ?`, id);
  return row && unpacked(row.json);
}
var saveJson = (sql, table, id, value) => sql.run(
  `INSERT INTO ${table} VALUES (?1, ?2) ON CONFLICT DO UPDATE SET json = ?2 WHERE json != ?2`,
  id,
  packed(value)
) > 0;
var storedDigest = (sql, id) => storedJson(sql, "digests", id);
function isDone(sql, { key, after, counts }, isServed) {
  const latest = "SELECT id FROM done WHERE key = ? AND at > ? ORDER BY at DESC LIMIT 20";
  return sql.all(latest, key, after).some(({ id }) => {
    if (!isServed(id)) return false;
    const chat = counts && storedDigest(sql, id);
    return !counts || chat !== void 0 && counts(chat);
  });
}
function noteSession(sql, { directory, id, cwd, workspace, createdAt, lineage }) {
  saveWorkspace(sql, workspace);
  const text2 = `INSERT INTO sessions (directory, id, shortId, cwd, ranIn, createdAt, lineage, isFork, indexed)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, 0)
    ON CONFLICT DO UPDATE SET lineage = coalesce(?7, lineage), isFork = isFork OR ?8, passedExclude = NULL`;
  const descent = [lineage ? packed(lineage) : null, Number(lineage?.isFork === true)];
  sql.run(text2, directory, id, shortId(id), cwd, workspace.cwd, createdAt, ...descent);
}
function saveSession(sql, record, nowIndexed) {
  const { directory, id, cwd, workspace, revision, createdAt, lineage, digest } = record;
  sql.run("DELETE FROM writes WHERE id = ?", id);
  for (const { path: path2, since, at, isForUser } of record.writes)
    sql.run("INSERT OR IGNORE INTO writes VALUES (?, ?, ?, ?, ?)", id, fileKeyOf(path2), since, at, Number(isForUser));
  if (!digest) purgeSession(sql, id, ["digests"]);
  const changed = digest !== void 0 && saveJson(sql, "digests", id, digest);
  if (changed) {
    for (const table of ["done", "links"]) sql.run(`DELETE FROM ${table} WHERE id = ?`, id);
    sql.run("INSERT INTO links SELECT ?, value FROM json_each(?)", id, JSON.stringify(candidatesOf(digest)));
    sql.run("INSERT INTO done SELECT key, ?, value FROM json_each(?)", id, JSON.stringify(digest.done));
  }
  const indexed = nowIndexed ?? (!digest || !changed && indexedRevision(sql, directory, id) !== void 0);
  const { promptAt = null, tickets = [], repeatKey = null } = digest ?? {};
  const known = [directory, id, shortId(id), cwd, workspace.cwd, createdAt, lineage ? packed(lineage) : null];
  const read = [revision, promptAt, tickets.map((each) => `${each} `).join("") || null, repeatKey];
  const work = digest && workOf([digest]);
  const marks = work ? [reasonsUnfinished(work).length > 0, isSideQuestion(work)] : [false, false];
  const values = [...known, Number(indexed), ...read, ...[...marks, lineage?.isFork === true].map(Number), null];
  sql.run(`REPLACE INTO sessions VALUES (${values.map(() => "?").join()})`, ...values);
  return indexed;
}

// src/store/index-reader.ts
function inWorkspaces(key, commands) {
  const [from, to] = [commands === true ? 1 : 0, commands === false ? 1 : 2];
  return `${key} > (2 * :first + ${from}) << 31 AND ${key} < (2 * :last + ${to}) << 31
    AND (:workspaces IS NULL OR ${key} >> 32 IN (SELECT value FROM json_each(:workspaces)))
    ${commands === void 0 ? "" : `AND ${key} >> 31 & 1 = ${Number(commands)}`}`;
}
var IS_WANTED_KIND = "(:only IS NULL OR kind = :only)";
var IN_PERIOD = "since < :until AND until >= :since";
var MATCH_IN_PERIOD = `EXISTS (SELECT 1 FROM parts p WHERE p.key = search.rowid AND (${IN_PERIOD} OR p.seq < 0 AND
  EXISTS (SELECT 1 FROM parts WHERE document = p.document AND seq >= 0 AND ${IN_PERIOD})))`;
var SELECT_PARTS = "SELECT parts.key, seq, document FROM parts JOIN documents ON documents.key = document";
var PICKS = {
  /** Picks the parts with the best score from FTS5. */
  best: (condition) => `JOIN (
      SELECT rowid hit, bm25(search) score FROM search WHERE ${condition} ORDER BY score, rowid DESC LIMIT :limit
    ) ON parts.key = hit WHERE ${IS_WANTED_KIND} ORDER BY score, until DESC`,
  /** Picks the most recently indexed parts. This is faster than `best`, which must score every matching part. */
  lastIndexed: (condition) => `WHERE parts.key IN (
      SELECT rowid FROM search WHERE ${condition} ORDER BY rowid DESC LIMIT :limit
    ) AND ${IS_WANTED_KIND} ORDER BY until DESC`,
  /** Picks the parts with titles, files and todos first, and then the latest parts. */
  latest: (condition) => `WHERE parts.key IN (SELECT rowid FROM search WHERE ${condition})
    AND ${IS_WANTED_KIND} ORDER BY seq >= 0, until DESC LIMIT :limit`
};
var matchOf = ({ text: text2, prefix }) => `"${text2}"${prefix ? "*" : ""}`;
var IndexReader = class {
  partCount;
  /** If this is set, a search finds only documents of this kind. */
  only;
  #sql;
  #range;
  #cwds;
  #barred;
  #digests = /* @__PURE__ */ new Map();
  /** `barred` has the keys of the documents that must stay hidden. */
  constructor(sql, cwds, barred, only) {
    this.#barred = barred;
    this.only = only ?? null;
    this.#sql = sql;
    this.#cwds = JSON.stringify(cwds);
    const text2 = "SELECT key, parts FROM workspaces WHERE cwd IN (SELECT value FROM json_each(?)) ORDER BY key";
    const workspaces = sql.all(text2, this.#cwds);
    const keys = workspaces.map(({ key }) => key);
    const [first = 0, last = 0] = [keys[0], keys.at(-1)];
    this.#range = { first, last, workspaces: last - first < keys.length ? null : JSON.stringify(keys) };
    this.partCount = workspaces.reduce((sum, { parts }) => sum + parts, 0);
  }
  /** Runs a query and drops the rows of hidden documents. Every query that can reveal a document must use it. */
  #rows(...query) {
    return this.#sql.all(...query).filter((row) => !this.#barred.has("document" in row ? row.document : row.key));
  }
  partsWith(term) {
    const text2 = `SELECT count(*) n FROM search WHERE search MATCH :match AND ${inWorkspaces("rowid")}`;
    return this.#sql.get(text2, { ...this.#range, match: matchOf(term) }).n;
  }
  /** Builds the SQL condition on the table `search`, and the values for it. */
  #matching({ groups, period, commands }) {
    const match = groups.map((terms) => `(${terms.map(matchOf).join(" OR ")})`).join(" AND ");
    return [
      `search MATCH :match AND ${inWorkspaces("search.rowid", commands)} ${period ? `AND ${MATCH_IN_PERIOD}` : ""}`,
      { ...this.#range, ...period && { since: period.since, until: period.until }, match, only: this.only }
    ];
  }
  /** Without a `limit`, this gives all matching parts. */
  partsMatching(wanted, pick, limit = -1) {
    const [condition, values] = this.#matching(wanted);
    const rows = this.#rows(`${SELECT_PARTS} ${PICKS[pick](condition)}`, { ...values, limit });
    return rows.map((row) => this.#part(row));
  }
  /** Gives the ids of some matching documents. It is quick, because it scores nothing. */
  idsMatching(wanted, limit) {
    const [condition, values] = this.#matching(wanted);
    const text2 = `SELECT id, key FROM (
        SELECT DISTINCT document FROM search CROSS JOIN parts ON parts.key = search.rowid WHERE ${condition}
      ) CROSS JOIN documents ON key = document WHERE ${IS_WANTED_KIND} LIMIT :limit`;
    return this.#rows(text2, { ...values, limit }).map(({ id }) => id);
  }
  /** The keys of the documents that have a message or a note's text in the period, latest first. */
  latest({ since, until }) {
    const text2 = `SELECT document FROM parts
      WHERE ${inWorkspaces("key")} AND seq >= 0 AND seq < ${FIRST_COMMAND_SEQ} AND ${IN_PERIOD}
      AND (:only IS NULL OR :only = (SELECT kind FROM documents WHERE documents.key = document))
      GROUP BY document ORDER BY max(min(until, :until)) DESC, document DESC`;
    const rows = this.#rows(text2, { ...this.#range, since, until, only: this.only });
    return rows.map(({ document }) => document);
  }
  /** Gives the workspaces' documents that meet the condition, latest first. */
  #documents(condition, ...values) {
    const text2 = `SELECT * FROM documents WHERE cwd IN (SELECT value FROM json_each(?)) AND ${condition}`;
    return this.#rows(`${text2} ORDER BY time DESC, key DESC`, this.#cwds, ...values);
  }
  documentsOf(kind) {
    return this.#documents("kind = ?", kind);
  }
  /** Gives the documents whose id contains the text, in any letter case. */
  documentsLike(text2) {
    return this.#documents("instr(lower(id), lower(?))", text2);
  }
  session(id) {
    return this.#documents("id = ?", id)[0];
  }
  sessionsWithShortId(id) {
    return this.#documents("id IN (SELECT id FROM sessions WHERE shortId = ?)", id);
  }
  /** Gives the sessions that left something unfinished. A later chat may have finished it. */
  sessionsLeftOpen() {
    return this.#documents("id IN (SELECT id FROM sessions WHERE isOpen)");
  }
  /**
   * Finds prompts that were repeated at least `count` times in the period, such as a nightly report. It maps the id of
   * each such session to the ids of all sessions with the same prompt.
   */
  repeatedRuns(count2, { since, until }) {
    const text2 = `SELECT id, key, repeatKey FROM sessions CROSS JOIN documents USING (id)
      WHERE repeatKey IN (SELECT repeatKey FROM sessions WHERE repeatKey NOT NULL GROUP BY repeatKey HAVING count(*) >= ?)
      AND documents.cwd IN (SELECT value FROM json_each(?)) AND time >= ? AND time < ?`;
    const rows = this.#rows(text2, count2, this.#cwds, since, until);
    const jobs = Array.from(
      Map.groupBy(rows, ({ repeatKey }) => repeatKey).values(),
      (runs) => runs.map(({ id }) => id)
    );
    return new Map(jobs.flatMap((ids) => ids.length >= count2 ? ids.map((id) => [id, ids]) : []));
  }
  document(key) {
    return this.#sql.get("SELECT * FROM documents WHERE key = ?", key);
  }
  digest({ id }) {
    if (!this.#digests.has(id)) this.#digests.set(id, storedDigest(this.#sql, id));
    return this.#digests.get(id);
  }
  isDone(query, isServed) {
    return isDone(this.#sql, query, (id) => this.#documents("id = ?", id).some(isServed));
  }
  /** Returns the ids of the sessions that were forked from this session, got a pointer to it, or recalled it. */
  mayContinue(shortId2) {
    return this.#sql.all("SELECT id FROM links WHERE earlier = ?", shortId2).map(({ id }) => id);
  }
  /** Reads a flag in the session's row. `indexed` is false while the log has events that the index lacks. */
  hasMark(id, mark) {
    return this.#sql.get(`SELECT 1 FROM sessions WHERE id = ? AND ${mark}`, id) !== void 0;
  }
  /** Gives a document's parts in order: first its title, files and todos, then its text, and then its commands. */
  partsOf(document) {
    const text2 = `${SELECT_PARTS} WHERE document = ? ORDER BY seq`;
    return this.#sql.all(text2, document).map((row) => this.#part(row));
  }
  /** The part's text is read only when it is asked for. */
  #part(row) {
    const column = (name) => this.#sql.get(`SELECT ${name} value FROM texts WHERE key = ?`, row.key).value;
    let passages;
    return {
      ...row,
      lines: () => column("terms").split("\n"),
      passages: () => passages ??= unpacked(column("passages"))
    };
  }
};

// src/store/store.ts
import { closeSync as closeSync2, openSync as openSync2, rmSync, statSync as statSync3 } from "node:fs";
import { dirname as dirname6 } from "node:path";
import { setTimeout as setTimeout2 } from "node:timers/promises";
var BUSY_RETRIES = 40;
var BUSY_PAUSE_MS = 25;
var STILL_LOCKED_MS = 1e3;
var RETRY_DISK_MS = 3e5;
var Store = class {
  #path;
  #faults;
  #mayUseMemory;
  #sql;
  #inode;
  #diskFailedAt = -Infinity;
  #gaveUpAt = -Infinity;
  #closed = false;
  #replacements = 0;
  /** Without a path, the store is in memory. The worker must not use memory, which no other thread can search. */
  constructor(path2, faults, { mayUseMemory = true } = {}) {
    this.#path = path2;
    this.#faults = faults;
    this.#mayUseMemory = mayUseMemory;
  }
  /** False while the file is known to be unusable. */
  get onDisk() {
    return this.#path !== void 0 && performance.now() - this.#diskFailedAt > RETRY_DISK_MS;
  }
  /** Gives undefined if the store cannot answer now. If `query` itself has a mistake, its error is thrown. */
  read(query) {
    const outcome = this.#attempt(query);
    if (outcome === "busy") this.#faults.note("store", "locked by another process");
    return typeof outcome === "object" ? outcome.value : void 0;
  }
  /** Like `read`, for several queries that must see the same data while others write. */
  snapshot(queries) {
    return this.read((sql) => sql.transaction(queries, "DEFERRED"));
  }
  /** Runs one transaction, and retries for a second if the file is locked. A failure is recorded and gives undefined. */
  write(change) {
    return this.writeInSteps((sql) => sql.transaction(change));
  }
  /** Like `write`, for work that cannot be in one transaction. It must be safe to run again from its start. */
  writeInSteps(work) {
    return this.#faults.guard("store", async () => {
      const retries = performance.now() - this.#gaveUpAt < STILL_LOCKED_MS ? 1 : BUSY_RETRIES;
      for (let retry = 0; retry < retries; retry++) {
        const outcome = this.#attempt(work);
        if (outcome !== "busy") return outcome?.value;
        await setTimeout2(BUSY_PAUSE_MS);
      }
      if (retries > 1) this.#gaveUpAt = performance.now();
      throw new Error("locked by another process");
    });
  }
  /**
   * The file can fail in the middle of `work`, for example on a full disk. Its replacement starts empty, so what `work`
   * read earlier is no longer true. In that case `work` runs once more.
   */
  async repeatIfReplaced(work) {
    const before = this.#replacements;
    const first = work();
    await first.catch(() => "the caller gets this error, unless the work is repeated");
    return this.#replacements === before ? first : work();
  }
  close() {
    this.#closed = true;
    this.#disconnect();
  }
  /** Tries the file, then a new file if that one is corrupt, then memory. */
  #attempt(work) {
    for (let attempt = 0; attempt < 3; attempt++) {
      if (this.#closed || !this.onDisk && !this.#mayUseMemory) break;
      try {
        return { value: work(this.#connect()) };
      } catch (error) {
        const trouble = lacksTable(error) ? "corrupt" : databaseProblemOf(error);
        if (trouble === void 0) throw error;
        if (trouble === "busy") return trouble;
        this.#disconnect();
        const rebuilt = trouble === "corrupt" && attempt === 0 && this.onDisk && this.#discard();
        if (!rebuilt) this.#diskFailedAt = performance.now();
        this.#faults.note("store", `${messageOf(error)}; ${rebuilt ? "rebuilt it" : "working without it"}`);
      }
    }
    return void 0;
  }
  #connect() {
    if (!this.onDisk) return this.#sql ??= openWithSchema(":memory:");
    const inode = ensureFile(this.#path);
    if (this.#sql && this.#inode === inode) return this.#sql;
    if (this.#inode !== void 0) this.#faults.note("store", "deleted or replaced while in use; rebuilt it");
    this.#disconnect();
    this.#sql = openWithSchema(this.#path);
    this.#inode = inode;
    return this.#sql;
  }
  #disconnect() {
    const sql = this.#sql;
    if (sql) this.#replacements++;
    this.#sql = this.#inode = void 0;
    try {
      sql?.db.close();
    } catch (error) {
      this.#faults.note("store", error);
    }
  }
  #discard() {
    try {
      for (const suffix of ["-wal", "-shm", ""]) rmSync(this.#path + suffix, { force: true });
      return true;
    } catch {
      return false;
    }
  }
};
function ensureFile(path2) {
  try {
    const stats = statSync3(path2, { throwIfNoEntry: false });
    if (stats) return stats.ino;
    makePrivateFolder(dirname6(path2));
    closeSync2(openSync2(path2, "a", 384));
    return statSync3(path2).ino;
  } catch (error) {
    throw new DatabaseError("unusable", messageOf(error));
  }
}

// src/catalogue/gate.ts
import { dirname as dirname7 } from "node:path";

// src/store/documents.ts
function storedParts(sql, id, cwd) {
  const text2 = `SELECT seq, passages FROM parts JOIN texts USING (key)
    WHERE document = (SELECT key FROM documents WHERE id = ? AND cwd = ?)`;
  return new Map(sql.all(text2, id, cwd).map(({ seq, passages }) => [seq, passages]));
}
function savePart(sql, workspace, document, part) {
  const { seq, since, until, terms, passages } = part;
  sql.run("DELETE FROM parts WHERE document = ? AND seq = ?", document, seq);
  const { key } = sql.get(
    "SELECT coalesce(max(key), ?1 << 31) + 1 key FROM parts WHERE key > ?1 << 31 AND key < (?1 + 1) << 31",
    2 * workspace + Number(seq >= FIRST_COMMAND_SEQ)
  );
  sql.run("INSERT INTO parts VALUES (?, ?, ?, ?, ?)", key, document, seq, since, until);
  sql.run("INSERT INTO texts VALUES (?, ?, ?)", key, terms, passages);
  sql.run("UPDATE workspaces SET parts = parts + 1 WHERE key = ?", workspace);
  return key;
}
function saveParts(sql, workspace, document, parts, added) {
  const { id, kind, title, time, path: path2, supersededBy: supersededBy2 } = document;
  const workspaceKey = saveWorkspace(sql, workspace);
  const { key } = sql.get(
    `INSERT INTO documents (id, cwd, kind, title, time, path, supersededBy) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
     ON CONFLICT (id, cwd) DO UPDATE SET title = ?4, time = ?5, path = coalesce(?6, path), supersededBy = ?7
     RETURNING key`,
    id,
    workspace.cwd,
    kind,
    title,
    time,
    path2,
    supersededBy2
  );
  added.push(...parts.map((part) => savePart(sql, workspaceKey, key, part)));
  return key;
}
function indexTerms(sql, parts) {
  const text2 = "INSERT INTO search (rowid, terms) SELECT key, terms FROM texts WHERE key IN (SELECT value FROM json_each(?)) ORDER BY key";
  if (parts.length > 0) sql.run(text2, JSON.stringify(parts));
}
function finishDocument(sql, key, revision, extent) {
  const kept = `seq >= -? AND seq < ? OR seq >= ${FIRST_COMMAND_SEQ} AND seq < ${FIRST_COMMAND_SEQ} + ?`;
  sql.run(`DELETE FROM parts WHERE document = ? AND NOT (${kept})`, key, extent.labels, extent.text, extent.commands);
  sql.run("UPDATE documents SET revision = ? WHERE key = ?", revision, key);
  const size = "SELECT total(length(passages)) bytes FROM parts JOIN texts USING (key) WHERE document = ?";
  return sql.get(size, key).bytes === extent.bytes;
}
var documentKeysOf = (sql, ids) => sql.all("SELECT key FROM documents WHERE id IN (SELECT value FROM json_each(?))", JSON.stringify(ids)).map(({ key }) => key);
var documentRevisions = (sql, cwd, kind) => sql.all("SELECT key, id, revision, path FROM documents WHERE cwd = ? AND kind = ?", cwd, kind);
var fileDocuments = (sql) => sql.all("SELECT key, kind, path, revision FROM documents WHERE kind IN ('handoff', 'stash')");
var countDocuments = (sql, cwds, kind) => sql.get(
  "SELECT count(*) n FROM documents WHERE cwd IN (SELECT value FROM json_each(?)) AND kind = ?",
  JSON.stringify(cwds),
  kind
).n;

// src/catalogue/gate.ts
var Gate = class {
  /** Undefined if nothing is excluded. */
  #exclude;
  constructor(exclude) {
    this.#exclude = exclude;
  }
  /** True if the session may be shown. Private marks are read on each call, as another process may have added one. */
  mayServe({ id, lineage }) {
    return !isPrivate(id) && (!lineage || this.#isStoredRightly(lineage, marksReader()));
  }
  /** Call this first in a transaction that stores a session's text. If it returns false, store nothing. */
  prepareWrite(sql, record) {
    if (!this.mayServe(record) || this.#exclude?.test(record.workspace)) return false;
    const stored = storedLineage(sql, record.id);
    if (stored && !this.#isStoredRightly(stored, marksReader())) purgeSession(sql, record.id);
    noteSession(sql, record);
    return true;
  }
  /** The ids of the sessions whose stored text must stay hidden. */
  barredSessions(sql) {
    const marks = marksReader();
    const excluded = (this.#exclude ? storedWorkspaces(sql).filter(this.#exclude.test) : []).map(({ cwd }) => cwd);
    const rows = lineagesToCheck(sql, this.#exclude?.hashOf(""));
    const outdated = rows.flatMap(({ id, lineage }) => this.#isStoredRightly(lineage, marks) ? [] : id);
    return /* @__PURE__ */ new Set([...privateIds(), ...outdated, ...sessionsThatRanIn(sql, excluded)]);
  }
  get hasExclude() {
    return this.#exclude !== void 0;
  }
  /** Records which sessions used no excluded folder, so that `barredSessions` need not check their folders again. */
  rememberPassed(sql) {
    notePassedExclude(sql, this.#exclude.hashOf(""), [...this.barredSessions(sql)]);
  }
  /** True if old text that quotes these sessions may be shown again. False if `ids` is undefined, meaning unknown. */
  mayRepeat(sql, ids) {
    const barred = this.barredSessions(sql);
    const isWhole = (id) => !barred.has(id) && storedLineage(sql, id)?.hiddenSince == null;
    return ids !== void 0 && storedAmong(sql, ids).length === ids.length && ids.every(isWhole);
  }
  /** The keys of the documents that must stay hidden: hidden sessions, and files that `exclude` covers. */
  barredDocuments(sql) {
    const files = (this.#exclude ? fileDocuments(sql) : []).filter(({ kind, path: path2, revision }) => {
      const { test, hashOf: hashOf2 } = this.#exclude;
      const isByExcludedChat = kind === "handoff" && isKnownToBeExcluded(sql, hashOf2(versionOf(path2, revision)));
      return isByExcludedChat || test({ cwd: dirname7(path2), real: comparable(dirname7(path2)) });
    });
    return /* @__PURE__ */ new Set([...documentKeysOf(sql, [...this.barredSessions(sql)]), ...files.map(({ key }) => key)]);
  }
  /**
   * True if the stored copy omits exactly what the current private marks require, and the session used no excluded
   * folder. If `exclude` is set, a log that was only partly read gives false, because its folders are not all known.
   */
  #isStoredRightly(lineage, marks) {
    const isExcluded = this.#exclude && (lineage.isPartial || lineage.visited.some(this.#exclude.test));
    return !isExcluded && hiddenSince(lineage, marks) === lineage.hiddenSince;
  }
};

// src/catalogue/workspaces.ts
import { resolve as resolve5 } from "node:path";

// src/catalogue/exclusion.ts
var isAbsolute = (pattern2) => /^(?:\/|[a-z]:(?:\/|$))/i.test(pattern2);
async function readingsOf(entry) {
  const typed = expandHome(entry).replaceAll("\\", "/");
  if (isAbsolute(typed) && await exists(typed)) return [typed];
  return [.../* @__PURE__ */ new Set([typed, ...foldersListedIn(entry).map((each) => expandHome(each).replaceAll("\\", "/"))])];
}
async function excluder(entries2) {
  const tests = [];
  for (const pattern2 of (await Promise.all(entries2.map(readingsOf))).flat()) {
    const absolute = isAbsolute(pattern2);
    const spellings2 = (absolute ? [pattern2, await realPath(`${pattern2}/`)] : [pattern2]).map(canonicalPath);
    tests.push((path2) => spellings2.some((each) => absolute ? path2 === each : path2.endsWith(`/${each}`)));
    if (!isGlob(pattern2)) continue;
    const globs = spellings2.flatMap((each) => [each, each.replace(/[()[\]]/g, "\\$&")]);
    for (const glob of globs) tests.push(library("micromatch").matcher(absolute ? glob : `**/${glob}`, { dot: true }));
  }
  return ({ cwd, real }) => tests.some((test) => [...selfAndParents(cwd), ...selfAndParents(real)].some((path2) => test(canonicalPath(path2))));
}

// src/catalogue/workspaces.ts
async function workspaceAt(cwd) {
  const real = await realPath(resolve5(cwd));
  const own2 = await checkoutAt(real);
  const checkout = own2 && await outermostCheckout(own2);
  return {
    cwd,
    real: comparable(real),
    repository: checkout ? comparable(checkout.commonDir) : null
  };
}
function inScope(scope2, here, other) {
  if (scope2 === "global" || other.real === here.real) return true;
  return scope2 === "repository" && here.repository !== null && other.repository === here.repository;
}
var isSameWorkspace = (a, b) => a.real === b.real && a.repository === b.repository;
var Workspaces = class {
  #patterns;
  #store;
  /** The workspaces that this process has seen. They stay known even if the store fails. */
  #met = /* @__PURE__ */ new Map();
  /**
   * The lookups in progress. A folder on a dead network share never answers, and each new lookup of it would block
   * another of the threads that DSH also needs.
   */
  #resolving = /* @__PURE__ */ new Map();
  #excluded;
  constructor(store, exclude) {
    this.#store = store;
    this.#patterns = exclude;
  }
  /** The patterns of all profiles together. They change when any profile is edited. */
  get exclude() {
    return this.#patterns();
  }
  isExcluded = (folder2) => this.excludesAny([folder2]);
  /** Reads the folder's current real path and repository from the disk. Undefined if the folder is excluded. */
  async resolve(cwd) {
    const resolving = this.#resolving.get(cwd) ?? workspaceAt(cwd).finally(() => this.#resolving.delete(cwd));
    this.#resolving.set(cwd, resolving);
    const workspace = await resolving;
    return (await this.excluder())(workspace) ? void 0 : workspace;
  }
  /** Resolves the folder and remembers it. A deleted folder keeps the repository that was last stored for it. */
  async add(cwd) {
    const resolved = await this.resolve(cwd);
    const stored = this.#store.read((sql) => storedWorkspace(sql, cwd));
    const hasChanged = resolved && !(stored && isSameWorkspace(stored, resolved));
    const workspace = hasChanged && stored?.repository && !await exists(cwd) ? stored : resolved;
    if (!workspace || (await this.excluder())(workspace)) return void this.#met.delete(cwd);
    this.#met.set(cwd, workspace);
    if (hasChanged && workspace === resolved) void this.#store.write((sql) => saveWorkspace(sql, workspace));
    return workspace;
  }
  async excludesAny(folders2) {
    return this.exclude.length > 0 && (await Promise.all(folders2.map((cwd) => this.resolve(cwd)))).includes(void 0);
  }
  async get(cwd) {
    const met = this.#met.get(cwd);
    return met && !(await this.excluder())(met) ? met : this.add(cwd);
  }
  async all() {
    const excluded = await this.excluder();
    const stored = this.#stored().filter(({ cwd }) => !this.#met.has(cwd));
    return [...this.#met.values(), ...stored].filter((workspace) => !excluded(workspace));
  }
  /** Gives `here` first, and then the other workspaces that `scope` makes visible from it. */
  async inScope(here, scope2) {
    const known = await this.all();
    const links = known.filter(({ cwd, real }) => real === here.real && cwd !== here.cwd);
    for (const { cwd } of links) await this.add(cwd);
    const workspaces = links.length > 0 ? await this.all() : known;
    return [here, ...workspaces.filter((workspace) => workspace.cwd !== here.cwd && inScope(scope2, here, workspace))];
  }
  async storedButExcluded() {
    return this.exclude.doubt ? [] : this.#stored().filter(await this.excluder());
  }
  #stored() {
    return this.#store.read(storedWorkspaces) ?? [];
  }
  excluder() {
    const patterns = this.exclude;
    if (this.#excluded?.patterns !== patterns) this.#excluded = { patterns, test: excluder(patterns) };
    return this.#excluded.test;
  }
};

// src/catalogue/catalogue.ts
var isCurrent = ({ log, row }) => row !== void 0 && (row.cwd === null || log.revision !== null && log.revision === row.revision);
var isIndexed = (entry) => entry.row?.indexed === 1 && (isCurrent(entry) || entry.log.revision === null);
var hasherUnder = (exclude) => (name) => hash4("sha1", [name, ...exclude].join("\0"), "base64");
var Catalogue = class _Catalogue {
  store;
  workspaces;
  source;
  faults;
  #deleted = /* @__PURE__ */ new Set();
  static open(source, faults, options2) {
    const { exclude = [], profile, store = "file or memory" } = options2;
    const opened = new Store(store === "memory" ? void 0 : storePath(), faults, { mayUseMemory: store !== "file" });
    return new _Catalogue(opened, new Workspaces(opened, sharedExclude(exclude, profile)), source, faults);
  }
  constructor(store, workspaces, source, faults) {
    this.store = store;
    this.workspaces = workspaces;
    this.source = source;
    this.faults = faults;
  }
  async gate() {
    if (this.workspaces.exclude.length === 0) return new Gate();
    const hashOf2 = hasherUnder(this.workspaces.exclude);
    const isExcluded = await this.workspaces.excluder();
    const answers = /* @__PURE__ */ new Map();
    const test = (folder2) => {
      const key = `${folder2.cwd}\0${folder2.real}`;
      if (!answers.has(key)) answers.set(key, isExcluded(folder2));
      return answers.get(key);
    };
    return new Gate({ test, hashOf: hashOf2 });
  }
  /** The only way to read the index. The returned function reads one snapshot, or gives undefined if the store fails. */
  async indexReader(cwds, only) {
    const gate = await this.gate();
    return (use) => this.store.snapshot((sql) => use(new IndexReader(sql, cwds, gate.barredDocuments(sql), only)));
  }
  /** Lists every log that may belong to these workspaces. If a stored session's log is gone, the next `tidy` erases it. */
  async scan(workspaces, signal) {
    const directories = this.source.directories();
    const gate = await this.gate();
    const [marked, barred] = [new Set(privateIds()), this.store.read((sql) => gate.barredSessions(sql))];
    const entries2 = /* @__PURE__ */ new Map();
    const hidden = [];
    for (const directory of new Set(workspaces.map(({ cwd }) => directories.directoryOf(cwd)))) {
      await yieldIfDue(signal);
      for (const entry of await this.#entriesIn(directory, signal)) {
        const { id } = entry.log;
        if (!barred || barred.has(id)) entry.row = void 0;
        if (marked.has(id) || !entry.row && this.wasFoundExcluded(shortId(id))) hidden.push(entry);
        else if (!entries2.get(id)?.row) entries2.set(id, entry);
      }
    }
    return { entries: [...entries2.values()], hidden };
  }
  async #entriesIn(directory, signal) {
    const directories = this.source.directories();
    const rows = new Map(this.store.read((sql) => sessionRowsIn(sql, directory))?.map((row) => [row.id, row]));
    const { logs: listed, stale } = await directories.logsIn(directory, signal);
    const logs = new Map(listed.map((log) => [log.id, log]));
    for (const { id, cwd } of this.source.unsaved()) {
      if (cwd && directories.directoryOf(cwd) === directory)
        logs.set(id, { ...logs.get(id), id, revision: null, modifiedAt: Infinity });
    }
    for (const [id, row] of rows) {
      if (logs.has(id)) continue;
      if (!stale) this.noteDeleted(id);
      else {
        logs.set(id, { id, revision: null });
        row.indexed = 0;
      }
    }
    return Array.from(logs.values(), (log) => ({ log, directory, row: rows.get(log.id), unconfirmed: stale }));
  }
  hashUnderExclude(name) {
    return hasherUnder(this.workspaces.exclude)(name);
  }
  /** True if a session or a file is recorded as excluded. `name` is the session's short id, or `versionOf` the file. */
  wasFoundExcluded(name) {
    const isSet = this.workspaces.exclude.length > 0;
    return isSet && this.store.read((sql) => isKnownToBeExcluded(sql, this.hashUnderExclude(name))) === true;
  }
  /** Every log by its id, even those of excluded workspaces. */
  async everyLog() {
    const directories = this.source.directories();
    const logs = new Map(this.source.unsaved().map(({ id }) => [id, { id, revision: null }]));
    for (const directory of await directories.list())
      for (const log of (await directories.logsIn(directory)).logs) logs.set(log.id, log);
    return logs;
  }
  async storedDigest(id) {
    const gate = await this.gate();
    const digest = this.store.snapshot(
      (sql) => gate.mayServe({ id, lineage: storedLineage(sql, id) }) ? storedDigest(sql, id) : void 0
    );
    return digest && await this.workspaces.get(digest.cwd) && digest;
  }
  noteDeleted(id) {
    this.#deleted.add(id);
  }
  /**
   * Erases the stored text of deleted and hidden sessions, and returns whether every byte of it is gone. A large store
   * is rewritten only if `how` is `wholly`. A later call, from any process, finishes whatever is left.
   */
  async tidy(how) {
    const { store, workspaces } = this;
    const gate = workspaces.exclude.doubt ? new Gate() : await this.gate();
    const barred = () => store.read((sql) => storedAmong(sql, [...gate.barredSessions(sql)]));
    const deleted = [...this.#deleted];
    this.#deleted.clear();
    await forgetSessions(store, [...deleted, ...barred() ?? []]);
    if (gate.hasExclude) await store.write((sql) => gate.rememberPassed(sql));
    await forgetDocuments(store, [...store.read((sql) => gate.barredDocuments(sql)) ?? []]);
    for (const { cwd } of await workspaces.storedButExcluded()) await forgetWorkspace(store, cwd);
    return await finishErasing(store, !how) && barred()?.length === 0;
  }
};

// src/indexing/batch.ts
var SMALL_BATCH_BYTES = 8e3;
var LARGE_BATCH_BYTES = 256e3;
var NotStored = class extends Error {
};
var Batch = class {
  /** How many bytes of text one transaction may take. */
  capacity;
  store;
  #changes = [];
  #size = 0;
  constructor(store, capacity) {
    this.store = store;
    this.capacity = capacity;
  }
  /** A change with no size always goes into the same transaction as the change before it. */
  async add(change, size = 0) {
    if (size > 0 && this.#size + size > this.capacity) await this.flush();
    this.#changes.push(change);
    this.#size += size;
  }
  async flush() {
    const changes = this.#changes;
    if (changes.length === 0) return;
    this.#changes = [];
    this.#size = 0;
    await yieldIfDue();
    const stored = await this.store.write((sql) => {
      const added = [];
      for (const change of changes) change(sql, added);
      indexTerms(sql, added);
      return true;
    });
    if (!stored) throw new NotStored("the index could not be written");
    await yieldIfDue();
  }
};

// src/platform/deadlines.ts
function abortable(work, signal) {
  if (!signal) return Promise.resolve(work);
  return new Promise((resolve6, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort, { once: true });
    Promise.resolve(work).then(resolve6, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
var Timeout = class extends Error {
};
async function withTimeout(ms, outer, work) {
  outer?.throwIfAborted();
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(new Timeout(`no answer within ${ms} ms`)), ms);
  const signal = outer ? AbortSignal.any([outer, deadline.signal]) : deadline.signal;
  try {
    return await abortable(work(signal), signal);
  } finally {
    clearTimeout(timer);
  }
}
var withTimeoutOrUndefined = (ms, outer, work) => withTimeout(ms, outer, work).catch((error) => {
  if (error instanceof Timeout && !outer?.aborted) return void 0;
  throw error;
});

// src/catalogue/discovery.ts
function orNone({ faults }, work, signal) {
  return work.catch((error) => {
    signal?.throwIfAborted();
    faults.note("list of sessions", error);
    return [];
  });
}
async function unknownDirectories(catalogue, signal) {
  const { source, workspaces, store } = catalogue;
  const directories = source.directories();
  const known = new Set((await workspaces.all()).map(({ cwd }) => directories.directoryOf(cwd)));
  const unknown = (await orNone(catalogue, directories.list(signal), signal)).filter((each) => !known.has(each));
  const done = unknown.length > 0 ? store.read(storedDiscoveries) : void 0;
  return unknown.flatMap((directory) => {
    const hash6 = catalogue.hashUnderExclude(directory);
    return done?.get(hash6) ? [] : { directory, hash: hash6, tried: done?.has(hash6) ?? false };
  });
}
async function discoverWorkspaces(catalogue, signal) {
  const { source, workspaces, store } = catalogue;
  const unknown = await unknownDirectories(catalogue, signal);
  const untried = unknown.flatMap(({ hash: hash6, tried }) => tried ? [] : hash6);
  if (untried.length > 0) void store.write((sql) => saveDiscoveries(sql, untried, false));
  for (const { directory, hash: hash6 } of unknown) {
    const cwds = await orNone(catalogue, source.directories().cwdsIn(directory), signal);
    const added = await abortable(Promise.all(cwds.map((cwd) => workspaces.add(cwd))), signal);
    const allExcluded = cwds.length > 0 && !added.some(Boolean);
    if (allExcluded) void store.write((sql) => saveDiscoveries(sql, [hash6], true));
  }
  for (const { cwd } of await workspaces.all()) await abortable(workspaces.get(cwd), signal);
}

// src/indexing/backfill.ts
import { dirname as dirname8 } from "node:path";

// src/text/passages.ts
var PASSAGE_BYTES = 1200;
function* passagesIn(text2) {
  for (let from = 0; from < text2.length; ) {
    const ahead = text2.slice(from, from + 2 * PASSAGE_BYTES);
    let length = bytes(ahead) <= PASSAGE_BYTES ? ahead.length : charsIn(ahead, PASSAGE_BYTES);
    if (length < ahead.length) {
      const cutAfter = (...marks) => {
        const cut = Math.max(...marks.map((mark) => ahead.lastIndexOf(mark, length - 1))) + 1;
        return cut > length / 2 ? cut : 0;
      };
      length = cutAfter("\n", "。", ". ") || cutAfter(" ", "，") || graphemeBoundary(ahead, length) || length;
    }
    yield ahead.slice(0, length);
    from += length;
  }
}

// src/text/time.ts
var MINUTE = 6e4;
var HOUR = 60 * MINUTE;
var DAY = 24 * HOUR;
var isWithin = (period, time) => !period || time >= period.since && time < period.until;
var formats = /* @__PURE__ */ new Map();
function parseOffset(text2) {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d?):?(\d\d)?/.exec(text2) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}
function offsetAt(time, zone) {
  if (zone !== void 0 && !formats.has(zone)) {
    try {
      formats.set(zone, new Intl.DateTimeFormat("en-US", { timeZone: zone, timeZoneName: "longOffset" }));
    } catch {
    }
  }
  const format = zone && formats.get(zone);
  return format ? parseOffset(format.format(time)) : -new Date(time).getTimezoneOffset() * MINUTE;
}
var wallClock = (time, zone) => new Date(time + offsetAt(time, zone));
function fromWallClock(wall, zone) {
  const [before, after] = [wall - offsetAt(wall - DAY, zone), wall - offsetAt(wall + DAY, zone)];
  const shows = (time) => wallClock(time, zone).getTime() === wall;
  return !shows(before) && shows(after) ? after : before;
}
var formatTime = (time, zone) => wallClock(time, zone).toISOString().slice(0, 16).replace("T", " ");
var formatDay = (time, zone) => formatTime(time, zone).slice(0, 10);
var MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
var DATE_SPELLINGS = [
  /^(?<y>\d{4}) ?[-/.年] ?(?<m>\d\d?) ?[-/.月] ?(?<d>\d\d?)(?: ?[日号])?/,
  /^(?<y>\d{4})(?<m>\d\d)(?<d>\d\d)(?!\d)/,
  /^(?<d>\d\d?)(?:st|nd|rd|th)?[ -](?<m>[a-z]{3,9})[.,]?[ -](?<y>\d{4})/,
  /^(?<m>[a-z]{3,9})\.? (?<d>\d\d?)(?:st|nd|rd|th)?,? (?<y>\d{4})/,
  /^(?<either>\d\d?)[-/.](?<or>\d\d?)[-/.](?<y>\d{4})/
];
var TIME_OF_DAY = /^(?:t|,? ?(?:at )?)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(am|pm)? ?(z|utc|gmt|(?:utc|gmt)?[+-]\d\d?(?::?\d\d)?)?(?: \(?[a-z]{3,5}\)?)?$/;
function midnight({ y, m = "", d, either, or }) {
  let [month, day] = [Number(m) || MONTHS.indexOf(m.slice(0, 3)) + 1, Number(d)];
  if (either !== void 0) {
    ;
    [month, day] = [Math.min(Number(either), Number(or)), Math.max(Number(either), Number(or))];
    if (day <= 12 && day !== month) return NaN;
  }
  const wall = Date.UTC(Number(y), month - 1, day);
  return month > 0 && new Date(wall).getUTCMonth() === month - 1 ? wall : NaN;
}
function parseDate(written, zone) {
  const text2 = written.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").replace(/^ ?(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?| $/g, "");
  const instant = (time) => ({ since: time, until: time });
  if (/^\d{10}(?:\d{3})?$/.test(text2)) return instant(Number(text2.padEnd(13, "0")));
  const date = DATE_SPELLINGS.map((spelling) => spelling.exec(text2)).find(Boolean);
  const day = date ? midnight(date.groups) : NaN;
  if (!date || Number.isNaN(day)) return void 0;
  if (date[0] === text2) return { since: fromWallClock(day, zone), until: fromWallClock(day + DAY, zone) };
  const [, h, minutes, seconds = "0", half, offset] = TIME_OF_DAY.exec(text2.slice(date[0].length)) ?? [];
  if (h === void 0 || Number(h) > 24 || Number(minutes) > 59) return void 0;
  const hours = half ? Number(h) % 12 + (half === "pm" ? 12 : 0) : Number(h);
  const wall = day + hours * HOUR + Number(minutes) * MINUTE + Math.round(Number(seconds.replace(",", ".")) * 1e3);
  return instant(offset ? wall - parseOffset(offset) : fromWallClock(wall, zone));
}

// src/indexing/parts.ts
var MAX_MESSAGE_CHARS = 2e5;
var COMMAND_BYTES2 = 1e3;
var PART_BYTES = 8e3;
var MAX_GAP_MS = 6 * HOUR;
var SEQ_OF = {
  text: (count2) => count2,
  commands: (count2) => FIRST_COMMAND_SEQ + count2,
  labels: (count2) => -1 - count2
};
function commandPassage(command) {
  const { at, text: text2, failure, unfinished } = command;
  const errors = errorsOf(command);
  const shown = clip(publishable(text2, 2 * COMMAND_BYTES2), COMMAND_BYTES2);
  return { at, role: "command", text: shown, failure, unfinished, errors: errors.length > 0 ? errors : void 0 };
}
var redacted2 = /* @__PURE__ */ new WeakMap();
function passagesOf(item) {
  const { at, role } = item;
  if (!redacted2.has(item))
    redacted2.set(
      item,
      "output" in item ? [commandPassage(item)] : Array.from(passagesIn(publishable(item.text, MAX_MESSAGE_CHARS)), (text2, index) => ({
        at,
        role,
        text: text2,
        continues: index > 0 || void 0
      }))
    );
  return redacted2.get(item);
}
function* partsOf(items) {
  let part;
  for (const passage of items.values().flatMap(passagesOf)) {
    const size = bytes(searchedText(passage));
    if (!part || part.size + size > PART_BYTES || Math.abs(passage.at - part.passages.at(-1).at) > MAX_GAP_MS) {
      if (part) yield part;
      part = { passages: [], size: 0 };
    }
    part.passages.push(passage);
    part.size += size;
  }
  if (part) yield part;
}
var termLinesOf = ({ passages }) => passages.map(searchedText).map((text2) => ` ${[...termsOf(text2), ...exactTerms(text2)].join(" ")} `);

// src/indexing/documents.ts
async function putDocument(batch, { workspace, document, mayWrite, finish }, content) {
  const replaced = batch.store.read((sql) => storedParts(sql, document.id, workspace.cwd)) ?? /* @__PURE__ */ new Map();
  const extent = { labels: 0, text: 0, commands: 0, bytes: 0 };
  const texts = /* @__PURE__ */ new Set();
  let [rows, size] = [[], 0];
  for (const name of ["text", "commands", "labels"]) {
    for (const part of partsOf(content[name])) {
      const [seq, passages] = [SEQ_OF[name](extent[name]++), packed(part.passages)];
      extent.bytes += passages.length;
      for (const { text: text2 } of part.passages) texts.add(text2);
      await yieldIfDue();
      if (replaced.has(seq) && passages.equals(replaced.get(seq)) && replaced.delete(seq)) continue;
      if (size + part.size > batch.capacity) {
        const full = rows;
        await batch.add((sql, added) => mayWrite(sql) && saveParts(sql, workspace, document, full, added), size);
        [rows, size] = [[], 0];
      }
      const times = part.passages.map(({ at }) => at);
      rows.push({
        seq,
        since: Math.min(...times),
        until: Math.max(...times),
        terms: termLinesOf(part).join("\n"),
        passages
      });
      size += part.size;
    }
  }
  const losesText = replaced.entries().some(([seq, old]) => seq >= 0 && unpacked(old).some(({ text: text2 }) => !texts.has(text2)));
  await batch.add((sql, added) => {
    if (!mayWrite(sql)) return;
    const key = saveParts(sql, workspace, document, rows, added);
    const isWhole = finishDocument(sql, key, document.revision, extent);
    if (losesText) noteErasure(sql);
    finish?.(sql, isWhole);
  }, size);
}

// src/indexing/sessions.ts
var MAX_LISTED = 500;
function contentOf(entries2) {
  const [files, todos] = [/* @__PURE__ */ new Map(), /* @__PURE__ */ new Map()];
  for (const { text: text2, at } of entries2.filter(hasRole("file", "deliverable"))) files.set(text2, at);
  for (const { open: open2, done, at } of entries2.filter(hasRole("todos")))
    for (const todo of [...open2, ...done]) if (!todos.has(todo)) todos.set(todo, at);
  const commits = new Map(entries2.filter(hasRole("commit")).map(({ text: text2, at }) => [text2, at]));
  const approved = new Set(entries2.filter(hasRole("plan")).map(({ text: text2 }) => text2));
  const listed = (role, items) => [...items].slice(-MAX_LISTED).map(([text2, at]) => ({ at, role, text: text2 }));
  return {
    labels: [...listed("file", files), ...listed("todo", todos), ...listed("commit", commits)].sort(
      (a, b) => a.at - b.at
    ),
    text: entries2.filter(
      (entry) => isMessage(entry) || entry.role === "proposal" && !approved.has(entry.text)
    ),
    commands: entries2.filter(hasRole("command"))
  };
}
async function putSession(batch, gate, { record, transcript }, log) {
  const { id, digest, workspace } = record;
  const mayWrite = (sql) => gate.prepareWrite(sql, record);
  if (!digest) return batch.add((sql) => mayWrite(sql) && saveSession(sql, record));
  const { title, promptAt: time, entries: entries2 } = digest;
  const content = contentOf(transcript.entries);
  const labels = [{ at: entries2[0].at, role: "title", text: title }, ...content.labels];
  const path2 = log.file?.path ?? null;
  const document = { id, kind: "session", title, time, path: path2, revision: null, supersededBy: null };
  const finish = (sql, isWhole) => saveSession(sql, record, isWhole);
  await putDocument(batch, { workspace, document, mayWrite, finish }, { ...content, labels });
}

// src/indexing/backfill.ts
var LARGE_LOG_BYTES = 2 * MIB;
var TURN_MS = 100;
var RETRY_MS = 3e5;
var NOTHING_LEFT = { missing: 0, unreadable: 0 };
var Backfill = class {
  #catalogue;
  #batchBytes;
  #unreadable = /* @__PURE__ */ new Map();
  #turns = Promise.resolve();
  constructor(catalogue, batchBytes) {
    this.#catalogue = catalogue;
    this.#batchBytes = batchBytes;
  }
  /** Yields how much is left: once at the start, and again each time that some work has been stored. */
  async *index(logs) {
    const dateOf = ({ modifiedAt: modifiedAt2, createdAt }) => modifiedAt2 ?? createdAt ?? 0;
    const isLarge = ({ file }) => Number((file?.size ?? 0) > LARGE_LOG_BYTES);
    const queue = logs.filter((log) => this.#catalogue.source.canRead(log)).sort((a, b) => isLarge(b) - isLarge(a) || dateOf(a) - dateOf(b));
    const progress = { missing: logs.length, unreadable: 0 };
    yield { ...progress };
    while (queue.length > 0) {
      const turn = this.#turns.then(() => this.#takeTurn(queue));
      this.#turns = turn.catch(() => "its caller hears of it");
      for (const outcome of await turn) {
        progress.missing--;
        if (outcome === "unreadable") progress.unreadable++;
      }
      yield { ...progress };
    }
  }
  async #takeTurn(queue) {
    const batch = new Batch(this.#catalogue.store, this.#batchBytes);
    const outcomes = [];
    const deadline = performance.now() + TURN_MS;
    while (queue.length > 0 && performance.now() < deadline) outcomes.push(await this.#indexLog(queue.pop(), batch));
    await batch.flush();
    return outcomes;
  }
  async #indexLog(log, batch) {
    const catalogue = this.#catalogue;
    const { id, revision } = log;
    const failure = this.#unreadable.get(id);
    if (failure?.revision === revision && performance.now() < failure.retryAt) return "unreadable";
    const isIndexed2 = log.file && catalogue.store.read((sql) => isIndexedAt(sql, dirname8(dirname8(log.file.path)), id, revision));
    if (isIndexed2 && await catalogue.storedDigest(id)) return "done";
    let admitted;
    try {
      admitted = await readAndAdmit(catalogue, log, "whole");
    } catch (error) {
      catalogue.faults.note(`session ${shortId(id)}`, error);
      this.#unreadable.set(id, { revision, retryAt: performance.now() + RETRY_MS });
      return "unreadable";
    }
    if (admitted) await putSession(batch, await catalogue.gate(), admitted, log);
    return "done";
  }
};

// src/indexing/notes.ts
import { hash as hash5 } from "node:crypto";
import { stat as stat3 } from "node:fs/promises";

// src/messages/handoff.ts
var HANDOFF_TEXT = {
  notUtf8: (path2) => phrase(
    `${path2} is not UTF-8, so it was left alone. Save it as UTF-8.`,
    `${path2} 不是 UTF-8 编码，未作改动。请先另存为 UTF-8。`
  ),
  wrote: (path2) => phrase(`Wrote ${path2}.`, `已写入 ${path2}。`),
  keptEarlier: phrase("Its earlier text is kept below the new.", "原有内容保留在新内容之后。"),
  nowUtf8: phrase("The file was UTF-16, and is now UTF-8.", "该文件原为 UTF-16，现已转为 UTF-8。"),
  ofPrivateChat: (path2, id) => phrase(
    `${path2} has a section made from the hidden chat ${id}, so pointers and search leave the file out. Delete that section to have it used again.`,
    `${path2} 中有一节来自已隐藏的会话 ${id}，因此提示和搜索都不会使用该文件。删除这一节即可恢复。`
  ),
  ofUncheckedChat: (path2, id) => phrase(
    `${path2} quotes the chat ${id}, which has not been checked against exclude. Pointers and search leave the file out until it has.`,
    `${path2} 引用了会话 ${id}，而该会话尚未按 exclude 检查过。检查完成之前，提示和搜索都不会使用该文件。`
  ),
  byPrivateChat: (path2) => phrase(
    `${path2}: left out of pointers and search until it is saved again, because a hidden chat wrote it`,
    `${path2}：它是已隐藏的会话写的，再次保存之前，提示和搜索都不会使用它`
  ),
  willBeFound: phrase("The next chat will be pointed to it.", "下一个会话会收到指向它的提示。"),
  willNotBeFound: phrase(
    "Add it to handoffPaths, or the next chat will not find it.",
    "请把它加入 handoffPaths，否则下一个会话找不到它。"
  ),
  ofOtherWork: (path2) => phrase(
    `${path2}: left out, because another chat wrote it or may have written it`,
    `${path2}：它是（或可能是）别的会话写的，因此没有使用`
  ),
  tooOld: (path2, days) => phrase(`${path2}: over ${days} days older than the session`, `${path2}：比该会话早了 ${days} 天以上`)
};

// src/catalogue/handoff-gate.ts
var MAX_LOG_BYTES = MIB;
function handoffGateOf(catalogue) {
  const { store, workspaces } = catalogue;
  const marks = marksReader();
  let logs;
  async function isHidden(id) {
    if (marks().some((mark) => shortId(mark.id) === id) || catalogue.wasFoundExcluded(id)) return true;
    if (workspaces.exclude.length === 0) return false;
    const stored = store.read((sql) => idWithShortId(sql, id));
    if (stored && await catalogue.storedDigest(stored)) return false;
    const log = (await (logs ??= catalogue.everyLog())).values().find((each) => shortId(each.id) === id);
    if (!log) return false;
    if ((log.file?.size ?? 0) > MAX_LOG_BYTES) return void 0;
    return catalogue.faults.guard(`session ${id}`, async () => !await readAndAdmit(catalogue, log, "whole"));
  }
  return {
    isExcluded: workspaces.isExcluded,
    async whyLeftOut(path2, ids) {
      for (const id of ids) {
        const hidden = await isHidden(id);
        if (hidden !== false) return (hidden ? HANDOFF_TEXT.ofPrivateChat : HANDOFF_TEXT.ofUncheckedChat)(path2, id);
      }
      return void 0;
    },
    wasWrittenByHidden: ({ path: path2, real, stats }) => catalogue.wasFoundExcluded(versionOf(real, revisionOf(stats))) || marks().flatMap(({ writes }) => itemsOf(writes)).some((write) => write.name === hashOfName(path2) && isLastWrite(write, stats))
  };
}

// src/notes/handoff/find.ts
import { dirname as dirname10, join as join10 } from "node:path";

// src/files/find.ts
import { readdir as readdir2 } from "node:fs/promises";
import { dirname as dirname9, join as join8, posix as posix4 } from "node:path";

// src/files/inside.ts
import { lstat as lstat2, realpath as realpath2 } from "node:fs/promises";
import { isAbsolute as isAbsolute2, join as join7, relative as relative3, sep as sep2 } from "node:path";
function assertWritable({ readOnly }) {
  if (readOnly) throw new Refusal(FILES.readOnly);
}
async function resolveInside(root, path2) {
  const top = await realpath2(root);
  let real = top;
  for (const name of path2.split("/")) {
    real = join7(real, name);
    const stats = await lstat2(real).catch((error) => {
      if (codeOf(error) !== "ENOENT") throw error;
    });
    if (!stats?.isSymbolicLink()) continue;
    real = await realpath2(real).catch(() => {
      throw new Refusal(FILES.brokenLink(path2));
    });
    const fromTop = relative3(top, real);
    if (fromTop.split(sep2)[0] === ".." || isAbsolute2(fromTop)) throw new Refusal(FILES.linkLeavesWorkspace(path2));
  }
  return real;
}
async function fileInside(root, path2) {
  const real = await resolveInside(root, path2);
  const stats = await statFile(real);
  return stats && { path: path2, real, stats };
}

// src/files/find.ts
var MAX_ENTRIES = 2e4;
var MAX_MATCHES = 200;
var MAX_WALK_MS = 150;
var SKIPPED_FOLDERS = /* @__PURE__ */ new Set([".git", "node_modules"]);
var BOILERPLATE = /^\._|^[._\d-]{0,5}(?:readme|(?:(?:session[-_ ])?hand(?:off|over)s?|交接(?:文档)?)?[-_. ]?(?:templates?|模板))(?![a-z])/i;
var folded = (name) => name.normalize().toLowerCase();
function listerIn(root) {
  const listings = /* @__PURE__ */ new Map();
  return (folder2) => {
    const listing = listings.get(folder2) ?? readdir2(join8(root, folder2), { withFileTypes: true }).catch(() => []);
    listings.set(folder2, listing);
    return listing;
  };
}
async function spellings(list, names, folder2 = "") {
  if (names.length === 0) return [folder2];
  const matches = (await list(folder2)).filter(({ name }) => folded(name) === folded(names[0]));
  const deeper = matches.map(({ name }) => spellings(list, names.slice(1), posix4.join(folder2, name)));
  return (await Promise.all(deeper)).flat();
}
async function walk2(list, base, glob, problems) {
  const isMatch = library("micromatch").matcher(glob, { nocase: true, dot: true });
  const depth = glob.includes("**") ? Infinity : glob.split("/").length;
  const deadline = performance.now() + MAX_WALK_MS;
  const matches = [];
  const folders2 = [""];
  let seen = 0;
  for (const folder2 of folders2) {
    for (const entry of (await list(posix4.join(base, folder2))).toReversed()) {
      if (++seen > MAX_ENTRIES || matches.length >= MAX_MATCHES || performance.now() > deadline) {
        problems.push(FILES.stoppedLooking(posix4.join(base, glob), seen - 1));
        return matches;
      }
      const path2 = posix4.join(folder2, entry.name);
      if (!entry.isDirectory()) {
        if (isMatch(path2) && !BOILERPLATE.test(entry.name)) matches.push(posix4.join(base, path2));
      } else if (!SKIPPED_FOLDERS.has(entry.name) && path2.split("/").length < depth) folders2.push(path2);
    }
  }
  return matches;
}
async function pathsMatching(list, pattern2, problems) {
  const names = posix4.normalize(pattern2).split("/");
  const paths = await spellings(list, names);
  const fixed = names.findIndex(isGlob);
  for (const base of fixed < 0 ? [] : await spellings(list, names.slice(0, fixed)))
    paths.push(...await walk2(list, base, names.slice(fixed).join("/"), problems));
  return [...new Set(paths)];
}
async function usableFile(root, path2, isExcluded) {
  if (await isExcluded(dirname9(join8(root, path2)))) return [];
  const real = await resolveInside(root, path2);
  if (await isExcluded(dirname9(real))) return [];
  const stats = await statFile(real);
  return stats?.size ? [{ path: path2, real, stats }] : [];
}
function findFiles(root, patterns, isExcluded, problems = []) {
  const list = listerIn(root);
  const skip = (problem) => (problems.push(problem), []);
  const fileAt = (path2) => usableFile(root, path2, isExcluded).catch((error) => skip(causeOf(error)));
  return Promise.all(
    patterns.map(async (pattern2) => {
      const paths = await pathsMatching(list, pattern2, problems).catch(
        (error) => skip(FILES.badPattern(pattern2, messageOf(error)))
      );
      const files = await Promise.all(paths.map(fileAt));
      return files.flat().sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs || (a.path < b.path ? 1 : -1));
    })
  );
}

// src/notes/handoff/write.ts
import { createHash as createHash2 } from "node:crypto";

// src/files/lock.ts
import { rm as rm2 } from "node:fs/promises";
import { join as join9, posix as posix5 } from "node:path";
import { setTimeout as setTimeout3 } from "node:timers/promises";
var WAIT_MS = 5e3;
function tryLock(db) {
  try {
    db.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    return true;
  } catch (error) {
    if (databaseProblemOf(error) === "busy") return false;
    throw error;
  }
}
async function withLock(workspace, { file: lockFile, gitignore }, work) {
  assertWritable(workspace);
  const folder2 = await resolveInside(workspace.root, posix5.dirname(lockFile));
  await makeFolder(folder2, gitignore);
  const path2 = await resolveInside(workspace.root, lockFile);
  if ((await statFile(path2))?.size) throw new Refusal(FILES.lockNotEmpty(lockFile));
  const db = openSqlite(path2);
  try {
    const deadline = performance.now() + WAIT_MS;
    while (!tryLock(db)) {
      if (performance.now() >= deadline) throw new Refusal(FILES.lockHeld(lockFile, WAIT_MS / 1e3));
      await setTimeout3(5 + Math.random() * 20);
    }
    await removeDrafts(folder2);
    const oldLock = join9(await resolveInside(workspace.root, ".dsh"), ".handoff.lock");
    await rm2(oldLock, { force: true }).catch(() => "the next note removes it");
    return await work();
  } finally {
    db.close();
  }
}

// src/text/front-matter.ts
var FRONT_MATTER_CHARS = 16384;
var BLOCK = /^(\s*---[ \t]*\r?\n)((?:.*\r?\n)*?)((?:---|\.\.\.)[ \t]*(?:\r?\n|$))/;
var FIELD2 = /^["']?([\w-]+)["']?[ \t]*[:：][ \t]*(.*)$/gm;
function loadYaml(text2) {
  const { loadAll, FAILSAFE_SCHEMA } = library("js-yaml");
  return loadAll(text2, { schema: FAILSAFE_SCHEMA, maxAliases: 0 })[0];
}
function splitFrontMatter(text2) {
  const block = BLOCK.exec(text2.slice(0, FRONT_MATTER_CHARS));
  if (!block) return { fields: /* @__PURE__ */ new Map(), body: text2 };
  const [whole, , yaml = ""] = block;
  const document = (entries2) => ({
    fields: new Map(entries2.flatMap(([key, value]) => typeof value === "string" ? [[key.toLowerCase(), value]] : [])),
    body: text2.slice(whole.length)
  });
  const lines = [...yaml.matchAll(FIELD2)].map(([, key, value]) => [key, value.trim()]);
  if (lines.length === 0) return { fields: /* @__PURE__ */ new Map(), body: text2 };
  try {
    const loaded = loadYaml(yaml);
    if (typeof loaded !== "object" || loaded === null) throw new Error("it is not a list of `key: value`");
    return document(Object.entries(loaded));
  } catch (error) {
    const unquoted = lines.map(([key, value]) => [key, value.replace(/^(["'])(.*)\1$/, "$2")]);
    return { ...document(unquoted), problem: error.message.split("\n")[0] };
  }
}
var lineEndOf = (text2) => /\r?\n/.exec(text2)?.[0] ?? "\n";
var lineOf = (key) => new RegExp(`^["']?${key}["']?[ \\t]*[:：].*?([ \\t]#.*)?$`, "im");
var hasField = (text2, key) => lineOf(key).test(BLOCK.exec(text2.slice(0, FRONT_MATTER_CHARS))?.[2] ?? "");
function withField(text2, key, value) {
  const field = `${key}: ${value}`;
  const block = BLOCK.exec(text2.slice(0, FRONT_MATTER_CHARS));
  const [whole = "", open2 = "", yaml = "", close = ""] = block ?? [];
  const [line, lineEnd] = [lineOf(key), lineEndOf(text2)];
  if (yaml.search(FIELD2) < 0) return { head: ["---", field, "---", ""].join(lineEnd), body: text2 };
  const fields = line.test(yaml) ? yaml.replace(line, `${field}$1`) : yaml + field + lineEnd;
  return { head: open2 + fields + close + (close.endsWith("\n") ? "" : lineEnd), body: text2.slice(whole.length) };
}

// src/notes/handoff/write.ts
var HANDOFF = ".dsh/handoff.md";
var NO_SESSION = "none";
var SPARE_DATE_KEY = "handoff-updated";
var LOCK = { file: ".dsh/.locks/handoff", gitignore: "*\n" };
var MAX_HANDOFF_BYTES = 4 * MIB;
var SECTION = /<!-- session-continuity ([0-9a-f]{16}) -->\r?\n((?:(?!<!-- session-continuity )[^])*?)\r?\n<!-- \/session-continuity -->[\r\n]*/g;
var SECTION_HEADING = /^<!-- session-continuity [0-9a-f]{16} -->\s*\n(.*)/gm;
var withoutMarkers = (text2) => text2.replace(/<!-- \/?session-continuity [0-9a-f ]*-->/g, "");
var OTHER_SOURCES = /^\(Also from sessions (.+)\)\s*$/gm;
var writerIn = (heading) => /.*\d,\ssession\s(\S+)\)/.exec(heading)?.[1];
var assertHandoffFits = (size) => assertSize(HANDOFF, size, MAX_HANDOFF_BYTES);
var sealOf = (session, text2) => createHash2("sha256").update(`${session}
${text2}`).digest("hex").slice(0, 16);
function signatureOf(text2) {
  const heading = text2.matchAll(SECTION_HEADING).next().value?.[1];
  const updated = /^(?:handoff-)?updated:\s+["']?([\d-]+T[\d:]+\.\d{3}Z)/im.exec(text2)?.[1];
  if (heading === void 0) return void 0;
  const writer = writerIn(heading);
  return { writer: writer === NO_SESSION ? void 0 : writer, at: Date.parse(updated ?? "") || 0 };
}
var sourcesIn = (text2) => [
  ...[...text2.matchAll(SECTION_HEADING)].flatMap(([, heading]) => writerIn(heading) ?? []),
  ...[...text2.matchAll(OTHER_SOURCES)].flatMap(([, ids]) => ids.split(", "))
];
function dateKeyFor(text2) {
  const { fields } = splitFrontMatter(text2);
  const hasOwnWords = hasField(text2, "updated") && fields.get("updated") !== "" && !parseDate(fields.get("updated") ?? "");
  return hasOwnWords || fields.has(SPARE_DATE_KEY) ? SPARE_DATE_KEY : "updated";
}
function newText(draft, { now, zone }) {
  const { session, otherSources = [], title, note, body, replaceable } = draft;
  const when = formatTime(now, zone);
  const text2 = redact(`# ${title} (${when}, session ${shortId(session)})

${body}`, "keep");
  const sources = otherSources.length > 0 ? `

(Also from sessions ${otherSources.map(shortId).join(", ")})` : "";
  const section = withLf(text2 + sources).replace(/<!--(?= \/?session-continuity)/g, "<! --");
  const sealed = `<!-- session-continuity ${sealOf(replaceable ? session : "", section)} -->
${section}
<!-- /session-continuity -->
`;
  return (note && `**${when}** ${withLf(redact(note, "keep"))}

`) + sealed;
}
async function writeHandoff(folder2, draft, clock) {
  const path2 = await resolveInside(folder2.root, HANDOFF);
  const added = newText(draft, clock);
  return withLock(folder2, LOCK, async () => {
    await removeDrafts(await resolveInside(folder2.root, ".dsh"));
    const data = await readBytes(path2, MAX_HANDOFF_BYTES) ?? Buffer.alloc(0);
    const [old, encoding] = [decodeFile(data, HANDOFF), encodingOf(data)];
    if (encoding === "gb18030") throw new Refusal(HANDOFF_TEXT.notUtf8(HANDOFF));
    const { head, body } = withField(old, dateKeyFor(old), new Date(clock.now).toISOString());
    const isOurs2 = (seal, text3) => draft.replaceable && seal === sealOf(draft.session, withLf(text3));
    const earlier = body.replace(SECTION, (whole, seal, text3) => isOurs2(seal, text3) ? "" : whole);
    const keptEarlier = earlier.trim() !== "";
    const bom = data.toString("hex", 0, 3) === "efbbbf" ? "\uFEFF" : "";
    const ours = `
${added}${keptEarlier ? "\n" : ""}`.replaceAll("\n", lineEndOf(old));
    const text2 = bom + head + ours + (keptEarlier ? earlier.replace(/^[\r\n]+/, "") : "");
    assertHandoffFits(bytes(text2));
    await writeAtomically(path2, text2);
    return { added, keptEarlier, wasUtf16: encoding !== "utf-8", sources: sourcesIn(text2) };
  });
}

// src/notes/handoff/find.ts
var START_BYTES = 16 * 1024;
var SHORT_ID = /(?<![0-9a-z])[0-9a-f]{8}(?![0-9a-z])/g;
var SESSION_FIELD = /^[-*>#"\t ]*(?:from )?(?:session|会话)[ _-]?(?:id)?[*"'`:： ]{0,8}[\w-]{8,60}[*"'`,.\t ]*$/gim;
async function readHandoff(file, gate, problems) {
  const leftOut = (why) => (problems.push(why), []);
  if (gate.wasWrittenByHidden(file)) return leftOut(HANDOFF_TEXT.byPrivateChat(file.path));
  try {
    const text2 = readTextStart(file, START_BYTES);
    const signature = signatureOf(text2);
    const why = await gate.whyLeftOut(file.path, sourcesIn(signature ? readTextStart(file, MAX_HANDOFF_BYTES) : text2));
    if (why) return leftOut(why);
    const ids = [file.path, ...text2.match(SESSION_FIELD) ?? []].join(" ").toLowerCase().match(SHORT_ID) ?? [];
    return text2.trim() || file.stats.size > START_BYTES ? [{ ...file, ids, signature }] : [];
  } catch (error) {
    problems.push(causeOf(error));
    return error instanceof Refusal ? [{ ...file, ids: [] }] : [];
  }
}
async function findHandoffs(root, patterns, gate) {
  const problems = [];
  const byEntry = [];
  for (const files of await findFiles(root, patterns, gate.isExcluded, problems))
    byEntry.push((await Promise.all(files.map((file) => readHandoff(file, gate, problems)))).flat());
  return { byEntry, problems };
}
async function handoffAt(root, path2, gate) {
  const [real, stats] = await Promise.all([realPath(path2), statFile(path2).catch(() => void 0)]);
  if (!stats || await gate.isExcluded(dirname10(path2)) || await gate.isExcluded(dirname10(real))) return [];
  const files = await readHandoff({ path: relativeTo(root, path2), real, stats }, gate, []);
  return files.map((file) => ({ ...file, isUnlisted: true }));
}
async function handoffSourcesIn(root) {
  const path2 = join10(root, HANDOFF);
  const stats = await statFile(path2);
  return stats ? sourcesIn(readTextStart({ path: path2, real: path2, stats }, MAX_HANDOFF_BYTES)) : [];
}

// src/messages/journal.ts
var JOURNAL_TEXT = {
  notJson: (cause) => phrase(`The entry is not JSON: ${cause}`, `条目不是有效的 JSON：${cause}`),
  noEntries: phrase("No entries.", "没有条目。"),
  olderNotSearched: phrase(
    "The journal is long, so its older entries may not have been searched. `dsh-continuity journal grep` reads them all.",
    "日志较长，较早的条目可能没有搜索到。可用 `dsh-continuity journal grep` 搜索全部条目。"
  ),
  skipped: (count2) => phrase(`Skipped ${count2} unreadable line${count2 === 1 ? "" : "s"}.`, `跳过了 ${count2} 行无法读取的内容。`),
  added: (id, stream) => phrase(`Added ${id || "an entry"} to ${stream}.jsonl.`, `已写入 ${stream}.jsonl${id && `：${id}`}。`),
  decideUsage: phrase(
    "Usage: /continuity decide <decision> [-- <why>] [--domain <d>] [--owner <o>] [--supersedes <id>]",
    "用法：/continuity decide <决定> [-- <理由>] [--domain <领域>] [--owner <负责人>] [--supersedes <id>]"
  ),
  withdrawUsage: phrase(
    "Usage: /continuity withdraw <id>… [--owner <o>]. /continuity decisions lists the ids.",
    "用法：/continuity withdraw <id>… [--owner <负责人>]。可用 /continuity decisions 查看 id。"
  ),
  withdrew: (decision) => phrase(`Withdrew ${decision}`, `已撤回 ${decision}`),
  notStanding: (id, state) => phrase(`${id} was already ${state.en}, so nothing was written.`, `${id} 此前${state.zh}，未写入任何内容。`),
  partlyWritten: (name, cause) => phrase(
    `Writing to ${name} failed (${cause}), and some or all of the entry may remain. Check its last line.`,
    `写入 ${name} 失败（${cause}），该条目可能部分或全部残留在文件中，请检查最后一行。`
  ),
  latestDecisions: (count2) => phrase(`The latest ${count2} standing decisions:`, `最近的 ${count2} 项现行决定：`),
  standingDecisions: (count2) => phrase(`Standing decisions: ${count2}`, `现行决定：${count2} 项`),
  sentIfMatching: phrase(
    "⚠ does not fit: sent only if the first prompt matches it",
    "⚠ 放不下：仅在第一条消息与它相关时发送"
  ),
  neverSent: phrase("⚠ does not fit: too long to be sent", "⚠ 放不下：太长，不会发送"),
  overBudget: (count2, room) => phrase(
    `A new chat has ${room} bytes for decisions, and ${count2} ${count2 === 1 ? "does" : "do"} not fit. Shorten or withdraw some, or raise decisionBytes (and maxBytes, if you set it).`,
    `新会话中可用于决定的空间是 ${room} 字节，有 ${count2} 项放不下。请缩短或撤回一些，或调大 decisionBytes（如果设置了 maxBytes，也请一并调大）。`
  ),
  tooLarge: phrase(
    'The entry is over the limit of 64 KiB. Put the text in a file, and name the file in "refs".',
    '条目超过了 64 KiB 的上限。请把内容写入文件，并在 "refs" 中引用该文件。'
  ),
  tooDeep: (field, limit) => phrase(`"${field}" nests over ${limit} deep.`, `"${field}" 的嵌套超过了 ${limit} 层。`),
  unsafeNumber: (field) => phrase(
    `"${field}" holds a number too large to keep exactly. Write it as a string.`,
    `"${field}" 中的数字太大，无法精确保存，请写成字符串。`
  ),
  unknownId: (field, id, stream) => phrase(
    `"${field}" names ${id}, which is not in ${stream}.jsonl.`,
    `"${field}" 所指的 ${id} 不在 ${stream}.jsonl 中。`
  ),
  ambiguousId: (field, id, list) => phrase(
    `"${field}" names ${id}, which several entries have, as after a git merge. Nothing was written. Give one of these ids:${list}`,
    `"${field}" 所指的 ${id} 对应多个条目（常见于 git 合并之后），未写入任何内容。请改用以下 id 之一：${list}`
  ),
  supersededBefore: (id, by) => phrase(
    `
Warning: ${id} was already superseded by ${by}, which this does not replace.`,
    `
注意：${id} 此前已被 ${by} 取代，本条不会取代 ${by}。`
  ),
  notAnObject: phrase("The entry must be a JSON object.", "条目必须是一个 JSON 对象。"),
  unknownStream: phrase(
    '"stream" must be context, decisions or handoffs.',
    '"stream" 必须是 context、decisions 或 handoffs。'
  ),
  expected: {
    text: phrase("a non-empty string", "非空字符串"),
    oneOf: (words) => phrase(`one of ${words.join(", ")}`, `${words.join("、")} 之一`),
    textOrObject: phrase("a string or an object", "字符串或对象"),
    texts: phrase("a string or a list of strings", "字符串或字符串列表"),
    ids: phrase("an id or a list of ids", "一个或一组 id"),
    seconds: phrase("a number of seconds", "秒数"),
    absent: phrase("left out of a withdrawal", "空（撤回记录没有这个字段）"),
    assigned: phrase("left out: it is assigned", "空（它由系统分配）")
  },
  missingField: (field, rule) => phrase(`"${field}" is missing: it must be ${rule.en}.`, `缺少 "${field}"：它必须是${rule.zh}。`),
  wrongField: (field, rule) => phrase(`"${field}" must be ${rule.en}.`, `"${field}" 必须是${rule.zh}。`),
  isUtf16: (name) => phrase(`${name} is UTF-16. Save it as UTF-8.`, `${name} 是 UTF-16 编码，请另存为 UTF-8。`),
  ownersUnreadable: (path2, cause) => phrase(`${path2} cannot be read: ${cause.en.split("\n")[0]}`, `无法读取 ${path2}：${cause.zh.split("\n")[0]}`),
  notOwner: (owner, domain, listed) => phrase(
    `"owner" is ${owner}, but owners.yml gives the domain ${domain} to ${listed.join(", ")}.`,
    `"owner" 是 ${owner}，但 owners.yml 规定 ${domain} 领域由 ${listed.join("、")} 决定。`
  ),
  slowPattern: phrase(
    "The pattern takes too long to match. Simplify it, or pass -F.",
    "该模式匹配耗时过长，请简化，或使用 -F。"
  ),
  ownersShape: phrase("each line must be `domain: owner`", "每行必须是 `领域: 负责人`"),
  ownerMissing: (domain) => phrase(`"${domain}" must have an owner or a list of owners`, `"${domain}" 必须有一个或一组负责人`)
};

// src/notes/journal/entries.ts
var STREAMS = ["context", "decisions", "handoffs"];
var ID_PREFIX = { decisions: "d-", handoffs: "hf-" };
var isEntry = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
var isWithdrawal = (stream, entry) => stream === "decisions" && entry.decision == null && entry.withdraws != null;
var nestsDeeperThan = (value, depth) => depth < 0 || typeof value === "object" && value !== null && Object.values(value).some((item) => nestsDeeperThan(item, depth - 1));
function makeRules() {
  const v = library("valibot");
  const { expected } = JOURNAL_TEXT;
  const filled = v.pipe(v.string(), v.regex(/\S/));
  const text2 = { schema: filled, expected: expected.text };
  const texts = { schema: v.union([filled, v.array(filled)]), expected: expected.texts };
  const textOrObject = { schema: v.union([filled, v.custom(isEntry)]), expected: expected.textOrObject };
  const oneOf2 = (...words) => ({ schema: v.picklist(words), expected: expected.oneOf(words) });
  const optional = (rule) => ({ ...rule, schema: v.nullish(rule.schema) });
  const absent = optional({ schema: v.never(), expected: expected.absent });
  return {
    context: {
      kind: oneOf2("directive", "classification", "dispatch", "result", "block", "note"),
      from: text2,
      to: optional(texts),
      content: textOrObject,
      refs: optional(texts)
    },
    decisions: {
      id: optional({ schema: v.never(), expected: expected.assigned }),
      domain: text2,
      owner: text2,
      decision: text2,
      rationale: optional(text2),
      supersedes: optional(texts)
    },
    withdrawal: {
      id: absent,
      owner: text2,
      withdraws: { schema: v.union([filled, v.pipe(v.array(filled), v.nonEmpty())]), expected: expected.ids },
      rationale: optional(text2),
      supersedes: absent
    },
    handoffs: {
      id: optional(text2),
      from: text2,
      to: text2,
      status: oneOf2("sent", "completed", "failed", "timeout"),
      prompt: text2,
      expect: optional(textOrObject),
      result: optional(textOrObject),
      duration_s: optional({ schema: v.pipe(v.number(), v.minValue(0)), expected: expected.seconds })
    }
  };
}
var rules;
var rulesOf = (kind) => (rules ??= makeRules())[kind];
function streamNamed(name) {
  const typed = String(name).toLowerCase().replace(/\.jsonl$/, "");
  const stream = STREAMS.find((each) => each === typed || each === `${typed}s`);
  if (stream) return stream;
  throw new Refusal(JOURNAL_TEXT.unknownStream);
}
function withOurFieldNames(entry) {
  if (entry.prompt_en !== void 0) entry.prompt ??= entry.prompt_en;
  if (entry.result_ko !== void 0) entry.result ??= entry.result_ko;
  return entry;
}
function assertValid(stream, entry) {
  const kind = isWithdrawal(stream, entry) ? "withdrawal" : stream;
  for (const [field, { schema, expected }] of Object.entries(rulesOf(kind))) {
    if (library("valibot").is(schema, entry[field])) continue;
    throw new Refusal((entry[field] == null ? JOURNAL_TEXT.missingField : JOURNAL_TEXT.wrongField)(field, expected));
  }
}
var show = (value) => typeof value === "string" ? value : JSON.stringify(value) ?? "";
var idsOf2 = (value) => [value ?? []].flat().map((id) => show(id).trim().toLowerCase());
function timeOf({ ts }) {
  const written = show(ts);
  const time = /^\d{4}-.*Z$/.test(written) ? Date.parse(written) : parseDate(written, "UTC")?.since;
  return time || 0;
}
var undescribedValues = (stream, entry) => Object.entries(entry).flatMap(
  ([name, value]) => name in rulesOf(stream) || /^(?:ts|thread|prompt_en|result_ko)$/.test(name) ? [] : show(value)
);
function describe(stream, entry) {
  const field = (name, before = "") => entry[name] == null ? "" : before + show(entry[name]);
  const route = field("from", " ") + field("to", " → ");
  if (stream === "context") return `${field("kind")}${route}: ${field("content")}${field("refs", " — refs: ")}`;
  if (stream === "handoffs") {
    return `${field("id")}${field("status", " ")}${route}: ${field("prompt")}${field("expect", " — expect: ")}${field("result", " — result: ")}`;
  }
  if (isWithdrawal(stream, entry))
    return `[${field("owner")}] withdraws ${field("withdraws")}${field("rationale", " — ")}`;
  return `${field("id")} [${field("domain")}, ${field("owner")}] ${field("decision")}${field("rationale", " — ")}${field("supersedes", " — supersedes ")}`;
}

// src/notes/journal/lines.ts
import { closeSync as closeSync3, fstatSync, openSync as openSync3 } from "node:fs";
import { basename as basename6 } from "node:path";
var CHUNK_BYTES = 64 * 1024;
var MAX_LINE_BYTES = 1024 * 1024;
var NEWLINE = 10;
function assertUtf8(fd, path2) {
  if (!["fffe", "feff"].includes(readAt(fd, 0, 2).toString("hex"))) return;
  throw new Refusal(JOURNAL_TEXT.isUtf16(basename6(path2)));
}
function split(data) {
  const lines = [];
  for (let start = 0, end = 0; start <= data.length; start = end + 1) {
    end = data.indexOf(NEWLINE, start);
    if (end < 0) end = data.length;
    lines.push(...decode(data.subarray(start, end))?.split("\r") ?? [`?${data.toString("latin1", start, end)}`]);
  }
  return lines;
}
function* forward(fd, size) {
  let rest = Buffer.alloc(0);
  for (let position = 0; position < size; position += CHUNK_BYTES) {
    const data = Buffer.concat([rest, readAt(fd, position, Math.min(CHUNK_BYTES, size - position))]);
    const end = data.lastIndexOf(NEWLINE);
    if (end >= 0) yield* split(data.subarray(0, end));
    rest = data.subarray(end + 1, end + 1 + MAX_LINE_BYTES);
  }
  yield* split(rest);
}
function* backward(fd, size) {
  let rest = Buffer.alloc(0);
  for (let end = size; end > 0; end -= CHUNK_BYTES) {
    const position = Math.max(0, end - CHUNK_BYTES);
    const data = Buffer.concat([readAt(fd, position, end - position), rest]);
    const start = data.indexOf(NEWLINE);
    if (start >= 0) yield* split(data.subarray(start + 1)).reverse();
    rest = data.subarray(0, start < 0 ? MAX_LINE_BYTES : start);
  }
  yield* split(rest).reverse();
}
function* linesOf2(path2, order) {
  const fd = openSync3(path2, "r");
  try {
    assertUtf8(fd, path2);
    yield* (order === "oldest" ? forward : backward)(fd, fstatSync(fd).size);
  } finally {
    closeSync3(fd);
  }
}

// src/notes/journal/read.ts
var JOURNAL = ".dsh/journal";
var MAX_READ_DEPTH = 500;
var StreamReader = class _StreamReader {
  /** The workspace folder that the journal belongs to. */
  root;
  stream;
  /** The stream's files, oldest first. The file for new entries, such as `decisions.jsonl`, is last if it exists. */
  files;
  /** The number of lines so far that were skipped because they are not a JSON object. */
  skipped = 0;
  /** True once `entries` has stopped early because of `maxChars`. */
  isCutShort = false;
  #maxChars;
  constructor(root, stream, files, maxChars) {
    this.root = root;
    this.#maxChars = maxChars;
    this.stream = stream;
    this.files = files;
  }
  /** `maxChars` limits how much text `entries` reads. */
  static async open(root, stream, maxChars = Infinity) {
    const pattern2 = new RegExp(String.raw`^${stream}\.jsonl(?:\.(\d{4}-\d\d-\d\d)-(\d+))?$`);
    const order = (name) => {
      const [, day = "9999", n = ""] = pattern2.exec(name);
      return day + n.padStart(9, "0");
    };
    const names = (await namesIn(await resolveInside(root, JOURNAL))).filter((name) => pattern2.test(name));
    const files = [];
    for (const name of names.sort((a, b) => order(a) < order(b) ? -1 : 1)) {
      const file = await fileInside(root, `${JOURNAL}/${name}`);
      if (file) files.push(file);
    }
    return new _StreamReader(root, stream, files, maxChars);
  }
  *lines(order) {
    for (const { real } of order === "oldest" ? this.files : this.files.toReversed()) yield* linesOf2(real, order);
  }
  *entries(order) {
    let chars = 0;
    for (const line of this.lines(order)) {
      chars += line.length;
      this.isCutShort = chars > this.#maxChars;
      if (this.isCutShort) return;
      const entry = this.parse(line);
      if (entry) yield entry;
      else if (line.trim()) this.skipped++;
    }
  }
  /** Undefined for a line that is not a JSON object, or nests so deep that walking it would overflow the stack. */
  parse(line) {
    const json = line.trim();
    const entry = json.startsWith("{") ? parseJson(json) : void 0;
    if (!isEntry(entry) || nestsDeeperThan(entry, MAX_READ_DEPTH)) return void 0;
    return this.stream === "handoffs" ? withOurFieldNames(entry) : entry;
  }
};

// src/messages/superseded.ts
var WITHDRAWN = "withdrawn";
var supersededBy = (id) => id === WITHDRAWN ? phrase("withdrawn", "已撤回") : phrase(`superseded by ${id}`, `已被 ${id} 取代`);

// src/notes/journal/identity.ts
import { createHash as createHash3 } from "node:crypto";
var tag = (...facts) => createHash3("sha1").update(JSON.stringify(facts)).digest("hex").slice(0, 4);
var idOf = (entry) => idsOf2(entry.id)[0];
var decisionRef = (entry) => `${idOf(entry)}@${tag(entry.ts, entry.decision)}`;
var delegationRef = (entry) => `${idOf(entry)}@${entry.thread == null ? tag(entry.prompt) : show(entry.thread)}`;
function delegationsAmong(entries2) {
  const latest = /* @__PURE__ */ new Map();
  const lastRefs = /* @__PURE__ */ new Map();
  for (const entry of entries2) {
    const [id, own2] = [idOf(entry), delegationRef(entry)];
    const isOwn = latest.has(own2) || entry.thread != null || entry.status === "sent" && entry.prompt != null;
    const ref = id === void 0 ? String(latest.size) : isOwn ? own2 : lastRefs.get(id) ?? own2;
    latest.delete(ref);
    latest.set(ref, entry);
    lastRefs.set(id, ref);
  }
  return latest;
}

// src/notes/journal/standing.ts
var MAX_UPDATES = 6e3;
function* decisionStates(entries2) {
  const replaced = /* @__PURE__ */ new Map();
  const tagged = /* @__PURE__ */ new Set();
  const end = (ids, by) => {
    for (const old of idsOf2(ids)) {
      replaced.set(old, by);
      if (old.includes("@")) tagged.add(old.split("@")[0]);
    }
  };
  for (const entry of entries2) {
    const id = idOf(entry);
    if (isWithdrawal("decisions", entry)) {
      end(entry.withdraws, WITHDRAWN);
      continue;
    }
    const supersededBy2 = (tagged.has(id) ? replaced.get(decisionRef(entry)) : void 0) ?? replaced.get(id);
    replaced.delete(id);
    end(entry.supersedes, show(entry.id));
    yield { entry, supersededBy: supersededBy2, ref: () => decisionRef(entry) };
  }
}
function* entryStates(reader) {
  const entries2 = reader.entries("newest");
  if (reader.stream === "decisions") yield* decisionStates(entries2);
  else if (reader.stream === "context") yield* entries2.map((entry) => ({ entry, ref: () => "" }));
  else {
    const latest = delegationsAmong(entries2.take(MAX_UPDATES).toArray().reverse());
    yield* Array.from(latest, ([ref, entry]) => ({ entry, ref: () => ref })).reverse();
  }
}
async function standingDecisions(reader, limit) {
  const standing = [];
  const counts = /* @__PURE__ */ new Map();
  for (const { entry, supersededBy: supersededBy2 } of entryStates(reader)) {
    counts.set(idOf(entry), (counts.get(idOf(entry)) ?? 0) + 1);
    if (supersededBy2 === void 0 && standing.push(entry) === limit) break;
    await yieldIfDue();
  }
  const isShared = (entry) => entry.id != null && counts.get(idOf(entry)) > 1;
  return standing.reverse().map((entry) => isShared(entry) ? { ...entry, id: decisionRef(entry) } : entry);
}
async function standingInAll(readers, limit) {
  const standing = [];
  for (const reader of readers)
    for (const entry of await standingDecisions(reader, limit)) standing.push({ entry, root: reader.root });
  return readers.length > 1 ? standing.sort((a, b) => timeOf(a.entry) - timeOf(b.entry)) : standing;
}

// src/notes/journal/searchable.ts
var NEWEST_ENTRIES = 2e3;
var OLDER_STANDING_CHARS = 4e6;
var MIN_ENTRY_CHARS = 200;
var remembered = /* @__PURE__ */ new Map();
async function searchableEntries(reader) {
  if (reader.stream !== "decisions") return choose(reader);
  const revision = reader.files.map(({ stats }) => revisionOf(stats)).join();
  const last = remembered.get(reader.root);
  if (last?.revision === revision) return last.chosen;
  remembered.delete(reader.root);
  const chosen = await choose(reader);
  if (chosen.length >= NEWEST_ENTRIES) remembered.set(reader.root, { revision, chosen });
  return chosen;
}
async function choose(reader) {
  const chosen = [];
  let room = OLDER_STANDING_CHARS;
  for (const state of entryStates(reader)) {
    if (chosen.length < NEWEST_ENTRIES) chosen.push(state);
    else if (reader.stream !== "decisions" || room <= 0) break;
    else if (state.supersededBy === void 0) {
      chosen.push(state);
      room -= Math.max(MIN_ENTRY_CHARS, show(state.entry).length);
    }
    await yieldIfDue();
  }
  return chosen;
}
async function mayHaveUnsearchedEntries(root) {
  for (const stream of STREAMS) {
    let count2 = 0;
    for (const line of (await StreamReader.open(root, stream)).lines("newest")) {
      if (line.trim() && ++count2 > NEWEST_ENTRIES) return true;
      await yieldIfDue();
    }
  }
  return false;
}

// src/notes/stash/files.ts
import { existsSync as existsSync5 } from "node:fs";
import { join as join11, posix as posix6 } from "node:path";

// src/messages/stash.ts
var STASH2 = {
  created: (when) => phrase(`created ${when}`, `创建于 ${when}`),
  accessed: (when) => phrase(`accessed ${when}`, `访问于 ${when}`),
  expires: (when) => phrase(`⚠ expires ${when}`, `⚠ 将于 ${when} 过期`),
  none: phrase("No stashes.", "没有暂存。"),
  expired: (ids) => phrase(`In expired/, and still loadable: ${ids}`, `已移入 expired/，仍可加载：${ids}`),
  saved: (id, name, size, path2) => phrase(`Saved stash ${id} "${name}" (${size}) to ${path2}`, `已保存暂存 ${id}「${name}」（${size}）：${path2}`),
  cutHere: (lines, path2) => phrase(`[… cut here. All ${lines} lines are in ${path2} …]`, `[……此处有省略，全部 ${lines} 行见 ${path2}……]`),
  nameTaken: (id) => phrase(
    `
Stash ${id} has that name too, and is kept. The name now loads the new one.`,
    `
暂存 ${id} 也叫这个名字，已保留；按名称加载时会得到新的这个。`
  ),
  nameKept: (id, name) => phrase(
    `
The name "${name}" still loads stash ${id}. The agent's note never takes a name that is in use.`,
    `
按名称「${name}」加载仍会得到暂存 ${id}，助手写的笔记不会占用已有的名称。`
  ),
  cut: (lines, size) => phrase(
    `It is long (${lines} lines, ${size}), so it was cut to its start and end. Add --full for all of it.`,
    `内容较长（${lines} 行，${size}），只保留了开头和结尾。需要全文请加 --full。`
  ),
  removed: (id, name, path2) => phrase(
    `Removed stash ${id} "${name}". \`stash restore ${id}\` brings it back; to erase it for good, delete ${path2}`,
    `已删除暂存 ${id}「${name}」。可用 \`stash restore ${id}\` 恢复；如需彻底清除，请删除 ${path2}`
  ),
  restored: (id, name) => phrase(`Restored stash ${id} "${name}".`, `已恢复暂存 ${id}「${name}」。`),
  noneRemoved: phrase("This workspace has no removed stashes.", "本工作区没有已删除的暂存。"),
  ambiguous: (shown, list) => phrase(`Several stashes match "${shown}":${list}`, `有多个暂存匹配“${shown}”：${list}`),
  noMatch: (shown, list) => phrase(
    `No stash matches "${shown}". ${list ? `There are:${list}` : "This workspace has none."}`,
    `没有匹配“${shown}”的暂存。${list ? `现有：${list}` : "本工作区还没有暂存。"}`
  ),
  theStash: phrase("The stash", "暂存内容"),
  empty: phrase("There is nothing to stash.", "没有可暂存的内容。"),
  justRemoved: (path2) => phrase(`${path2} has been removed.`, `${path2} 已被删除。`),
  fullOrWrite: phrase("Use --full or --write, not both.", "--full 和 --write 只能二选一。"),
  unknownOption: (stray) => phrase(
    `${stray} is not an option here. There are --full and --write, before or after the name.`,
    `这里不能用 ${stray}。只有 --full 和 --write，且须放在名称之前或之后。`
  ),
  needsRef: phrase("Give the id or name of a stash. /stash lists them.", "请给出暂存的 id 或名称，可用 /stash 查看。"),
  name: (id, name) => phrase(`Stash ${id} "${name}"`, `暂存 ${id}「${name}」`),
  loadedHeading: (name, when) => phrase(
    `${name} (${when}), loaded by the user as background (quoted):`,
    `${name}（${when}），由用户加载作为背景（引用）：`
  ),
  tooMuchToSend: (path2) => phrase(
    `That is over the 512 KiB that may go with one message. Load less, or ask the agent to read ${path2}.`,
    `超过了单条消息 512 KiB 的附带上限。请少加载一些，或让助手直接读取 ${path2}。`
  ),
  takenBack: (name) => phrase(`${name} was taken off your message, and not sent.`, `${name}已从消息中移除，没有发送。`),
  notSent: (name, cause) => phrase(`${name} was not sent. ${cause}`, `${name}未发送。${cause}`),
  willBeSent: (name, size) => phrase(`${name} (${size}) goes with your next message.`, `${name}（${size}）将随你的下一条消息发送。`),
  usage: phrase(
    "Usage: /stash save [name] [--full | --write] · load <id|name> [--full] · list · rm <id|name> · restore <id|name>",
    "用法：/stash save [名称] [--full | --write] · load <id|名称> [--full] · list · rm <id|名称> · restore <id|名称>"
  ),
  unclearDate: (path2, field) => phrase(
    `${path2}: "${field}" is not a clear date; write it as YYYY-MM-DD`,
    `${path2}：“${field}”不是明确的日期，请写成 YYYY-MM-DD`
  )
};

// src/notes/stash/files.ts
var STASHES = ".dsh/stashes";
var EXPIRED = `${STASHES}/expired`;
var ACCESSED = `${STASHES}/.accessed`;
var STASH_FILE = /^(?!readme\.md$)[^.].*\.md$/i;
var REMOVED_FILE = /^\.(.+\.md)\.removed$/i;
var NAME_BYTES = 200;
var FILE_NAME_BYTES = 96;
var fileNameOf = ({ path: path2 }) => posix6.basename(path2).replace(REMOVED_FILE, "$1");
var hasStashFile = (root, name) => [STASHES, EXPIRED].some((folder2) => existsSync5(join11(root, folder2, name)));
var removedName = (name) => `.${name}.removed`;
var stashRef = (stash) => String(stash.id ?? fileNameOf(stash));
var cleanName = (name) => clip(oneLine(redact(name, "keep")), NAME_BYTES);
function slugOf(name) {
  const words = name.normalize("NFKC").toLowerCase().match(/[\p{L}\p{M}\p{N}_]+/gu) ?? [];
  return clip(words.join("-"), FILE_NAME_BYTES).replace(/-?…$/, "") || "stash";
}
async function accessTimes(root) {
  const data = await resolveInside(root, ACCESSED).then((path2) => readBytes(path2, MIB)).catch(() => void 0);
  return fieldsOf(data && parseJson(data.toString()));
}
function readStash(file, loadedAt, zone, problems) {
  const { path: path2, stats } = file;
  let start = "";
  try {
    start = readTextStart(file, FRONT_MATTER_CHARS);
  } catch (error) {
    problems.push(causeOf(error));
  }
  const { fields, problem } = splitFrontMatter(start);
  if (problem) problems.push(FILES.brokenFrontMatter(path2, problem));
  const date = (key) => {
    const written = fields.get(key)?.replace(/^(?:null|never|~)$/i, "");
    const period = written ? parseDate(written, zone) : void 0;
    if (written && !period) problems.push(STASH2.unclearDate(path2, `${key}: ${written}`));
    return written ? period?.since ?? stats.mtimeMs : void 0;
  };
  const [, number, stem2 = ""] = /^(?:(\d{1,9})(?:[-_ ]|(?=\.md$)))?(.*)\.md$/is.exec(fileNameOf(file));
  const id = /^#?(\d{1,9})$/.exec(fields.get("id")?.trim() ?? "")?.[1] ?? number;
  const created = date("created") ?? stats.mtimeMs;
  const name = cleanName(fields.get("name") || stem2);
  const mode = cleanName(fields.get("mode") || "summary").toLowerCase();
  const expired = path2.startsWith(`${EXPIRED}/`);
  const accessed = Math.max(date("accessed") ?? created, Number(loadedAt) || 0);
  return { id: id === void 0 ? void 0 : Number(id), name, mode, created, accessed, expired, ...file };
}
async function listStashes(root, zone, which) {
  const { stashes: stashes2, problems } = { stashes: [], problems: [] };
  const times = await accessTimes(root);
  for (const folder2 of [STASHES, EXPIRED]) {
    for (const name of await namesIn(await resolveInside(root, folder2))) {
      if (!(which ? REMOVED_FILE : STASH_FILE).test(name)) continue;
      const file = await fileInside(root, `${folder2}/${name}`).catch(
        (error) => void problems.push(causeOf(error))
      );
      if (file) stashes2.push(readStash(file, times[name], zone, problems));
    }
  }
  return { stashes: stashes2.sort((a, b) => (a.id ?? Infinity) - (b.id ?? Infinity) || a.created - b.created), problems };
}
var foldedName = (text2) => text2.normalize("NFKC").toLowerCase().trim();
function resolveStash(stashes2, typed) {
  const ref = foldedName(typed).replace(/^stash:|^#(?=\d+$)/, "");
  const namesOf = (stash) => [foldedName(stash.name), slugOf(stash.name)];
  const isNumber = /^\d+$/.test(ref);
  const matches = [
    stashes2.filter((stash) => isNumber && stash.id === Number(ref) || foldedName(fileNameOf(stash)) === ref),
    stashes2.filter((stash) => foldedName(stash.name) === ref).sort((a, b) => a.created - b.created).slice(-1),
    stashes2.filter((stash) => slugOf(stash.name) === ref),
    // A short number never matches the start of a name. Otherwise `rm 2` could remove a stash named "2fa notes".
    stashes2.filter((stash) => ref && !/^\d{1,3}$/.test(ref) && namesOf(stash).some((name) => name.startsWith(ref)))
  ].find((found) => found.length > 0);
  if (matches?.length === 1) return matches[0];
  const shown = clip(oneLine(typed), NAME_BYTES);
  const list = (matches ?? stashes2).map((stash) => `
  ${stash.id ?? "-"}  ${stash.name}  (${oneLine(fileNameOf(stash))})`).slice(-30).join("");
  if (matches) throw new Refusal(STASH2.ambiguous(shown, list));
  throw new Refusal(STASH2.noMatch(shown, list));
}

// src/indexing/notes.ts
var MAX_FILE_BYTES2 = MIB;
var TITLE_BYTES2 = 200;
function bodyOf(file) {
  try {
    return splitFrontMatter(readTextStart(file, MAX_FILE_BYTES2)).body;
  } catch {
    return "";
  }
}
async function handoffs(root, { handoffPaths }, gate) {
  const { byEntry } = await findHandoffs(root, handoffPaths, gate);
  return byEntry.flat().map((file) => ({
    id: file.path,
    path: file.real,
    revision: revisionOf(file.stats),
    load() {
      const text2 = withoutMarkers(bodyOf(file));
      return { title: /^#+ +(.+)/m.exec(text2)?.[1] ?? file.path, time: file.stats.mtimeMs, text: text2 };
    }
  }));
}
async function stashes(root, clock) {
  return (await listStashes(root, clock.zone)).stashes.map((stash) => ({
    id: `stash:${stashRef(stash)}`,
    path: stash.real,
    revision: revisionOf(stash.stats),
    load: () => ({ title: stash.name, time: stash.created, text: bodyOf(stash) })
  }));
}
async function forgetChangedFiles(store) {
  for (const { key, path: path2, revision } of store.read(fileDocuments) ?? []) {
    if (revision !== await stat3(path2).then(revisionOf, () => void 0)) await forgetDocuments(store, [key]);
  }
}
async function entries(root, streams) {
  const notes = /* @__PURE__ */ new Map();
  for (const stream of streams) {
    const states = await searchableEntries(await StreamReader.open(root, stream));
    const byId = Map.groupBy(states, ({ entry }) => entry.id);
    for (const { entry, supersededBy: supersededBy2 = null, ref } of states) {
      const tag2 = hash5("sha1", JSON.stringify(entry)).slice(0, 8);
      const title = show(entry.decision ?? entry.prompt ?? entry.content);
      const given = stream !== "context" && typeof entry.id === "string" ? oneLine(entry.id) : stream;
      const id = given === stream ? `${given}:${tag2}` : byId.get(entry.id).length > 1 ? ref() : given;
      const text2 = [describe(stream, entry), ...undescribedValues(stream, entry)].join(" ");
      notes.set(id, {
        id,
        revision: `${tag2}:${supersededBy2}`,
        load: () => ({ title, time: timeOf(entry), supersededBy: supersededBy2, text: text2 })
      });
      await yieldIfDue();
    }
  }
  return [...notes.values()];
}
async function putNotes({ store, workspaces }, batch, workspace, kind, notes) {
  const isFile = kind === "stash" || kind === "handoff";
  const rows = store.read((sql) => documentRevisions(sql, workspace.cwd, kind)) ?? [];
  const wanted = new Map(notes.toReversed().map((note) => [note.id, note]));
  const isGone = ({ id, revision, path: path2 }) => !wanted.has(id) || isFile && (wanted.get(id).revision !== revision || wanted.get(id).path !== path2);
  for (const { key } of rows.filter(isGone)) await forgetDocuments(store, [key]);
  const indexed = new Map(rows.filter((row) => !isGone(row)).map(({ id, revision }) => [id, revision]));
  const excluded = await workspaces.excluder();
  const mayWrite = () => !excluded(workspace);
  try {
    for (const { id, path: path2 = null, revision, load: load2 } of [...wanted.values()].reverse()) {
      if (indexed.get(id) === revision) continue;
      const { text: text2, time, supersededBy: supersededBy2 = null, ...loaded } = load2();
      const title = clip(oneLine(publishable(loaded.title, MAX_MESSAGE_CHARS)), TITLE_BYTES2);
      const labels = isFile ? [{ at: time, role: "title", text: title }] : [];
      const body = [{ at: time, role: "text", text: text2 }];
      const document = { id, kind, title, time, path: path2, revision, supersededBy: supersededBy2 };
      await putDocument(batch, { workspace, document, mayWrite }, { labels, text: body, commands: [] });
    }
  } finally {
    await batch.flush();
  }
}
async function indexNotes(catalogue, batch, workspace, settings, clock) {
  const { cwd } = workspace;
  const hasFolder = await exists(cwd);
  const sync = (kind, subject, list) => catalogue.faults.guard(
    subject,
    async () => putNotes(catalogue, batch, workspace, kind, hasFolder ? await list() : [])
  );
  await sync("handoff", "handoff files", () => handoffs(cwd, settings, handoffGateOf(catalogue)));
  await sync("stash", "stashes", () => stashes(cwd, clock));
  await sync("decision", "decisions", () => entries(cwd, ["decisions"]));
  await sync("journal", "journal", () => entries(cwd, ["context", "handoffs"]));
}

// src/indexing/history-indexer.ts
var HistoryIndexer = class {
  #catalogue;
  #backfill;
  #batchBytes;
  #catchUps = /* @__PURE__ */ new Set();
  constructor(catalogue, batchBytes) {
    this.#catalogue = catalogue;
    this.#backfill = new Backfill(catalogue, batchBytes);
    this.#batchBytes = batchBytes;
  }
  /** Updates everything that a search will look at. The caller can pass a `catchUp` that uses another thread. */
  async refresh({ here, also, scope: scope2, skipped, clock }, settings, onProgress, catchUp = this.catchUp.bind(this)) {
    const catalogue = this.#catalogue;
    await discoverWorkspaces(catalogue);
    const workspaces = await catalogue.workspaces.inScope(here, scope2);
    if (!workspaces.some(({ cwd }) => cwd === also.cwd)) workspaces.push(also);
    const notes = async () => {
      const batch = new Batch(catalogue.store, this.#batchBytes);
      for (const workspace of workspaces) await indexNotes(catalogue, batch, workspace, settings, clock);
    };
    const [progress] = await Promise.all([catchUp(workspaces, skipped, onProgress), notes()]);
    await catalogue.tidy();
    return progress;
  }
  /** Indexes the workspaces for a search that is waiting. A running `sweep` pauses until this has finished. */
  catchUp(workspaces, skipped, onProgress) {
    const work = this.behind(workspaces, skipped).then((logs) => this.index(logs, onProgress)).finally(() => this.#catchUps.delete(work));
    this.#catchUps.add(work);
    return work;
  }
  /** A sweep indexes every workspace, and finishes any erasing. It pauses whenever a search needs the indexer. */
  async sweep(onProgress) {
    const { workspaces, store } = this.#catalogue;
    for (const { cwd } of await workspaces.all()) await workspaces.add(cwd);
    await forgetChangedFiles(store);
    await discoverWorkspaces(this.#catalogue);
    await this.#updateOldMarks();
    const progress = await this.index(await this.behind(await workspaces.all(), []), (left) => {
      onProgress?.(left);
      return Promise.allSettled(this.#catchUps);
    });
    await this.#catalogue.tidy("wholly");
    return progress;
  }
  /** A private mark from before version 0.5.1 does not list the session's writes. Reading its log once adds them. */
  async #updateOldMarks() {
    const catalogue = this.#catalogue;
    const ids = privateIds().filter((id) => !markOf(id).writes);
    const { hidden = [] } = ids.length > 0 ? await catalogue.scan(await catalogue.workspaces.all()) : {};
    for (const { log } of hidden.filter((entry) => ids.includes(entry.log.id) && entry.log.file?.known))
      await readAndAdmit(catalogue, log, "whole").catch(() => "the session stays hidden all the same");
  }
  /** Gives the logs that have changed since they were indexed. It also erases deleted and hidden sessions. */
  async behind(workspaces, skipped) {
    const { entries: entries2 } = await this.#catalogue.scan(workspaces);
    await this.#catalogue.tidy();
    return entries2.flatMap((entry) => isIndexed(entry) || skipped.includes(entry.log.id) ? [] : entry.log);
  }
  /** Indexes the logs, and returns how many are still not indexed, as happens if the store cannot be written. */
  async index(logs, afterTurn) {
    let progress = NOTHING_LEFT;
    try {
      for await (progress of this.#backfill.index(logs)) await afterTurn(progress);
    } catch (error) {
      if (!(error instanceof NotStored)) throw error;
    }
    await this.#catalogue.tidy();
    return progress;
  }
};

// src/logs/layout.ts
import { statSync as statSync4 } from "node:fs";
import { dirname as dirname11, join as join13, sep as sep3 } from "node:path";

// src/messages/agent-note.ts
var NOTE_START = phrase("Note for the next chat", "给下一个会话的笔记");
var NOTE_END = phrase("End of the note", "笔记结束");
var AGENT_NOTE = {
  request: phrase(
    `The user wants a note from which a new chat can take up this work. Reply with it in Markdown, between a line **${NOTE_START.en}** and a line **${NOTE_END.en}**, each a paragraph of its own, and call no tool: what stands between them is saved for you. Cover key findings, decisions with their reasons, relevant files, essential snippets, open questions and the next step. Leave out secrets, and any standing decisions that were quoted to you, because the next chat gets those anyway. If you cannot write the note, say why, without those two lines. This is for your next reply only: if the user has written again since, ignore it.`,
    `用户需要一份笔记，让新会话能接着做这项工作。请用 Markdown 回复，笔记前单独写一行 **${NOTE_START.zh}**，笔记后单独写一行 **${NOTE_END.zh}**，这两行各自成段。不要调用工具，这两行之间的内容会被自动保存。内容包括：关键发现、决定及理由、相关文件、必要的代码片段、待解决的问题和下一步。不要写入任何密钥，也不要抄写引用给你的现行决定，下一个会话会另行收到。如果写不了，请说明原因，不要带这两行标记。此要求只针对紧接着的这一次回复；如果用户之后又发了消息，请忽略它。`
  ),
  summary: phrase("Write a note for the next chat", "为下一个会话写笔记"),
  unfinished: phrase("The agent did not finish the note, so nothing was saved.", "助手未写完笔记，没有保存任何内容。"),
  unmarked: phrase(
    "The agent's answer had no note between the markers, so nothing was saved. Try again, or leave out --write.",
    "助手的回复里没有带标记的笔记，没有保存任何内容。请重试，或去掉 --write。"
  ),
  stopped: phrase(
    "DSH stopped before the agent finished the note, so nothing was saved.",
    "助手写完笔记之前 DSH 已停止，没有保存任何内容。"
  ),
  ownNoteSaved: phrase(
    "Your own note was saved before that, with a handoff made without the model.",
    "你自己的备注已先行保存，并附有一份不经模型生成的交接内容。"
  ),
  asked: phrase(
    "Asked the agent for the note. Nothing of it is saved until it answers; /continuity shows the outcome.",
    "已请助手撰写笔记，写完后才会保存；结果可用 /continuity 查看。"
  )
};
var isNoteRequest = (text2) => Object.values(AGENT_NOTE.request).some((request) => text2.startsWith(request.split(/[.。]/)[0]));
var AFTER_MARKER = "[ \\t*_.:。：)）]*$";
var END_WORDS = `(?:${NOTE_END.en.replace("the ", "(?:the )?")}|${NOTE_END.zh})${AFTER_MARKER}`;
var MARKERS = {
  startLine: `^[ #*_(（]*(?:${NOTE_START.en}|${NOTE_START.zh})${AFTER_MARKER}`,
  endLine: `^[ #*_(（]*${END_WORDS}`,
  endAfterText: `(?:[*_(（]{1,4}|(?<=[.!?。！？]) ?)${END_WORDS}`,
  flags: "gim"
};
var hasNoteStart = (answer) => new RegExp(MARKERS.startLine, MARKERS.flags).test(answer) || answer.includes("<continuity-note>");

// src/logs/endings.ts
var OVERFLOW = /CONTEXT_WINDOW_EXCEEDED|context[ _-](?:length|window)|prompt is too long/i;
function endingOf(reason) {
  const { kind = "completed", reason: cause, error } = fieldsOf(reason);
  if (kind === "completed" || kind === "max-tokens") return kind;
  if (kind === "aborted") return fieldsOf(cause).kind === "user" ? "stopped" : "cut";
  if (kind === "interrupted") return "open";
  if (kind !== "error") return "cut";
  const { code, message } = fieldsOf(error);
  if ([code, message].some((text2) => typeof text2 === "string" && OVERFLOW.test(text2))) return "overflow";
  return code === "UNKNOWN" ? "cut" : "error";
}

// src/logs/folders.ts
var MAX_PATH_CHARS = 4096;
var UNCLEAR_MOVE = /\bpopd\b|\bcd *(?:$|[;&]| ["']?[-~$`])/m;
var absolutePath = (transcript, path2) => pathRulesOf(transcript.header.cwd).resolve(transcript.folder ?? transcript.header.cwd ?? "/", path2).slice(0, MAX_PATH_CHARS);
function visitFolder(transcript, path2) {
  const { header, visited } = transcript;
  const folder2 = absolutePath(transcript, path2);
  if (pathRulesOf(transcript.header.cwd).relative(header.cwd ?? "/", folder2) === "") return ".";
  if (!visited.includes(folder2)) visited.push(folder2);
  return relativeTo(header.cwd ?? "/", folder2);
}
function visitFile(transcript, path2) {
  visitFolder(transcript, pathRulesOf(transcript.header.cwd).dirname(path2));
  return relativeTo(transcript.header.cwd ?? "/", absolutePath(transcript, path2));
}
function folderAfter(transcript, { text: text2, folder: folder2 }, hasPassed) {
  const { cwd = "/" } = transcript.header;
  const { folders: folders2 = [] } = (hasPassed ? stepsOf(`${text2}
true`).at(-1) : programStepsOf(text2)[0]) ?? {};
  return UNCLEAR_MOVE.test(text2) ? void 0 : visitFolder(transcript, pathRulesOf(cwd).resolve(cwd, folder2, ...folders2));
}

// src/logs/other-writes.ts
import { isAbsolute as isAbsolute3, join as join12 } from "node:path";
function writesOfCall(transcript, call, at) {
  const isForUser = transcript.lastAuthor !== "outsider" && transcript.turnFor !== "other";
  const write = (path2) => ({ path: path2, since: at, at, isForUser });
  if (call?.tool === "edit") return isOwnersTurn(transcript) ? [] : [write(call.text)];
  const named = call?.tool === "shell" ? filesWrittenBy(call.text).map((path2) => write(isAbsolute3(path2) ? path2 : join12(call.folder, path2))) : [];
  return isForUser ? named : [...named, { ...write(transcript.folder ?? "."), isFolder: true }];
}
function finishWrites(transcript, callId, hasFailed, at) {
  if (!Object.hasOwn(transcript.openWrites, callId)) return;
  if (!hasFailed) transcript.otherWrites.push(...transcript.openWrites[callId].map((write) => ({ ...write, at })));
  delete transcript.openWrites[callId];
}

// src/logs/prompts.ts
function textOf(content) {
  if (typeof content === "string") return content;
  return itemsOf(content).flatMap(({ type, text: text2 }) => type === "text" && typeof text2 === "string" ? text2 : []).join("\n");
}
var attachmentsIn = (content) => itemsOf(content).flatMap(({ type, attachment }) => attachment ? `[${String(fieldsOf(attachment).name ?? type)}]` : []).join(" ");
function authorOf(source) {
  const { kind, principal, round } = fieldsOf(source);
  if (principal != null || kind === "webhook" || kind === "im") return "outsider";
  return kind === "user" || kind === "goal" && round !== 0 ? "owner" : void 0;
}
function objectiveIn(round) {
  const objective = parseJson(/^Objective: (".*")$/m.exec(round)?.[1] ?? "");
  return typeof objective === "string" ? objective : void 0;
}

// src/logs/shell-commands.ts
var END_CHARS2 = 1e3;
var OMISSION_NOTE = /\n+\(Omitted \d+ bytes\..*\)$/;
var RESET_NOTE = /\nThe persistent \w+ shell was reset;.*$/;
var STATUS_LINE = /^\[(?:(?:exit code:|Command finished with exit code|shell exited: code) (-?\d+)|(timed out after \d+ms|(?:shell )?killed by signal: \w+)|shell exited)\](?:\n\[killed by signal: \w+\])?$/gm;
var FINISHED = /\[Command finished with exit code -?\d+\]$/;
var PERSISTENT_TIMEOUT = /^Your command (timed out after \d+ seconds).*\n([^]*?)(?:\[Command timed out or OOM\])?$/;
var STOPPED = /^\[stopped: .*\](?:\n\[.*\])?(?![^])/m;
var IN_BACKGROUND = /^started background job (\S+)$|^\[still running after \d+ms; moved to background job (\S+)\]/m;
var PRINTED_CODE = /(?:-?\d+|True|False)(?=[^\d\n]*$)/;
var SHOWN_COMMIT = /^(?:commit )?([0-9a-f]{7,12})[0-9a-f]*( .*|)$/m;
var NEVER_RAN_CODES = ["ABORTED_BEFORE_DISPATCH", "TOOL_NOT_STARTED", "INVALID_ARGS", "UNKNOWN_TOOL"];
var REFUSED = /^(?:Error: )?(?:the user rejected|tool call aborted before|.{0,80}\bapproval\b)/i;
var ABORTED = /tool call aborted$|^Error: \[object Object\]$|^Error: code run failed \(abort/;
var JOB_STATUS = /(?:^\(no new output\))?\n\[status: (\w+)(?:, (.*))?\]$/;
var JOB_NOTICE = /^background job (\S+) \([^]*?\) finished \[status: (\w+)(?:, (.*))?\](?:\. Output:\n([^]*)|\. Read its output|$)/;
var withoutLastLine = (text2, line) => text2.slice(0, -END_CHARS2) + text2.slice(-END_CHARS2).replace(line, "");
var withoutNotes = (result) => withoutLastLine(withoutLastLine(result.trimEnd(), OMISSION_NOTE), RESET_NOTE);
var stdoutOf = (output) => output.split("\n[stderr]\n")[0].trimEnd();
var onlyPrintsFiles = (script) => programsOf(script).length === 0;
function resultOfError(code, message) {
  if (code === "TOOL_OUTCOME_UNKNOWN") return { unfinished: "unknown", output: "" };
  if (code === "ABORTED" || ABORTED.test(message)) return { unfinished: "stopped", output: "" };
  if (code === "CODE_RUN_FAILED") return { failure: "code run failed", output: message };
  return NEVER_RAN_CODES.includes(code) || REFUSED.test(message) ? void 0 : { failure: "error", output: message };
}
function jobStartedBy(result) {
  const [, started, moved] = IN_BACKGROUND.exec(withoutNotes(result).slice(-END_CHARS2)) ?? [];
  return started ?? moved;
}
var reportsEveryExit = (result) => FINISHED.test(withoutNotes(result).slice(-END_CHARS2));
function resultOfCommand(script, result, expectsStatusLine = false) {
  if (jobStartedBy(result)) return { unfinished: "running", output: errorLines(result, false) };
  const text2 = withoutNotes(result);
  const end = text2.slice(-END_CHARS2);
  const [, timeout, partialOutput = ""] = PERSISTENT_TIMEOUT.exec(text2) ?? [];
  if (timeout) return { failure: timeout, output: partialOutput };
  if (STOPPED.test(end)) return { unfinished: "stopped", output: "" };
  const [statusLine = "", exitCode, cause] = [...end.matchAll(STATUS_LINE)].at(-1) ?? [];
  if (!text2.endsWith(statusLine)) return { unfinished: "unknown", output: text2 };
  if (!statusLine && expectsStatusLine) return { unfinished: "unknown", output: text2 };
  const output = text2.slice(0, text2.length - statusLine.length);
  if (!statusLine || exitCode === "0") {
    const printed = printsExitCode(script) ? PRINTED_CODE.exec(stdoutOf(output).slice(-END_CHARS2))?.[0] : "0";
    if (printed === "0" || printed === "True") return { output: hidesExitCode(script) ? output : "" };
    return printed ? { failure: `exit code: ${printed}`, output } : { unfinished: "unknown", output };
  }
  if (cause ?? exitCode) return { failure: cause ?? `exit code: ${exitCode}`, output };
  return { unfinished: "unknown", output };
}
function commitsMadeBy(script, result) {
  if (!makesCommit(script)) return [];
  const printed = [...result.matchAll(COMMIT_LINE)];
  const shown = /&&\s*git (?:--no-pager )?(?:log|show|rev-parse)/.test(script.slice(script.indexOf("commit")));
  const found = printed.length === 0 && shown ? [SHOWN_COMMIT.exec(result)] : printed;
  return found.flatMap((match) => match ? match[1] + match[2] : []);
}
function reportInRead(id, result) {
  const text2 = withoutNotes(result);
  const [statusLine, status = "", detail = ""] = JOB_STATUS.exec(text2.slice(-END_CHARS2)) ?? [];
  return statusLine ? { id, status, detail, output: text2.slice(0, -statusLine.length) } : void 0;
}
function reportInNotice(notice) {
  const [, id, status = "", detail = "", output] = JOB_NOTICE.exec(notice) ?? [];
  return id ? { id, status, detail, output } : void 0;
}
function resultOfJob(script, { status, detail, output }) {
  const [cause] = detail.split("; ");
  if (cause === "exit code: 0") {
    if (!hidesExitCode(script) && !printsExitCode(script)) return { output: "" };
    return output === void 0 ? { unfinished: "unknown", output: "" } : resultOfCommand(script, output);
  }
  if (status === "completed" || status === "failed")
    return { failure: cause || "error", output: output || `[status: ${status}, ${detail}]` };
  const errors = onlyPrintsFiles(script) ? [] : errorLines(output ?? "", false);
  if (status === "killed") return { unfinished: "stopped", output: errors };
  return errors.length > 0 ? { unfinished: "running", output: errors } : void 0;
}
function recordJobReport({ jobs, entries: entries2 }, report, stamp) {
  const job = Object.hasOwn(jobs, report.id) ? jobs[report.id] : void 0;
  if (!job || job.end && report.output === void 0) return;
  const { text: text2, folder: folder2, end } = job;
  const result = resultOfJob(text2, report);
  if (!result) return;
  const command = { ...end ?? stamp, role: "command", text: text2, folder: folder2, ...result };
  if (end) {
    const first = entries2.findLastIndex(
      (entry) => entry.role === "command" && entry.text === text2 && entry.at === end.at && entry.seq === end.seq
    );
    if (first >= 0) entries2[first] = command;
  } else entries2.push(command);
  if (report.status === "running" || report.status === "stopping") return;
  if (report.output === void 0) job.end = stamp;
  else delete jobs[report.id];
}

// src/logs/tool-calls.ts
import { isAbsolute as isAbsolute4 } from "node:path";

// src/logs/questions-and-plans.ts
var SENT_BACK = /keep planning; (?:their feedback: ([^]*))?|dismissed the plan/;
var strings = (values) => values.filter((each) => typeof each === "string" && each !== "");
var questionsText = (questions) => itemsOf(questions).map(({ question, options: options2 }) => {
  const labels = strings(itemsOf(options2).map(({ label: label2 }) => label2));
  return strings([question, labels.length > 0 && `(${labels.join(" / ")})`]).join(" ");
}).join("\n");
function choiceText(label2, { options: options2 }) {
  const { description } = itemsOf(options2).find((option) => option.label === label2) ?? {};
  return strings([label2, typeof description === "string" && description && `(${description})`]).join(" ");
}
function repliesText(json, asked) {
  const { answers, questions = asked } = fieldsOf(parseJson(json));
  const lines = itemsOf(answers).flatMap(({ id, selected, custom }) => {
    const question = itemsOf(questions).find((each) => each.id === id) ?? {};
    const chosen = strings([
      ...(Array.isArray(selected) ? selected : []).map((label2) => choiceText(label2, question)),
      typeof custom === "string" && redactAnswer(String(question.question), custom)
    ]);
    return chosen.length > 0 ? strings([question.question, chosen.join(", ")]).join(" → ") : [];
  });
  return lines.join("\n");
}
var isApproval = (result) => result.startsWith("Plan approved");
function feedbackIn(result) {
  const match = SENT_BACK.exec(result);
  return match ? match[1] ?? "" : void 0;
}

// src/logs/tool-calls.ts
var PATCHED_FILE = /^[AMD] (.+)$/gm;
var SHORT_ID2 = /(?<=^\s*(?:session-)?)[0-9a-f]{8}/i;
var STARTS_SUBAGENTS = /agent|teammate|workflow|ralph/;
var isText = (value) => typeof value === "string" && /\S/.test(value);
var threw = (command) => command?.failure === "code run failed";
function openCallOf(name, args, transcript) {
  const { command, description, file_path, path: path2 = file_path, job_id: job, plan, questions, cwd, workdir = cwd } = args;
  const folder2 = visitFolder(transcript, isText(workdir) ? workdir : ".");
  switch (name) {
    case "write":
    case "edit":
    case "str_replace_editor":
      return isText(path2) && command !== "view" ? { tool: "edit", text: visitFile(transcript, path2) } : void 0;
    case "apply_patch":
      return { tool: "patch" };
    case "bash":
    case "pwsh":
      return isText(command) ? { tool: "shell", text: command, folder: transcript.shellFolder ?? folder2 } : void 0;
    case "run_code":
      return { tool: "program", text: isText(description) ? `run_code: ${description}` : "run_code", folder: folder2 };
    case "job_output":
      return isText(job) && Object.hasOwn(transcript.jobs, job) ? { tool: "job", text: job } : void 0;
    case "exit_plan_mode":
      return isText(plan) ? { tool: "plan", text: plan } : void 0;
    case "continuity_recall": {
      const [id] = SHORT_ID2.exec(String(args.id)) ?? [];
      return id ? { tool: "recall", text: id.toLowerCase() } : void 0;
    }
    case "ask_user_question":
      return { tool: "question", questions };
    default:
      return void 0;
  }
}
function beginCall(transcript, { name, arguments: raw, callId }, stamp) {
  const args = fieldsOf(typeof raw === "string" ? parseJson(raw) : raw);
  const call = openCallOf(name, args, transcript);
  transcript.turnHasNews = true;
  if (STARTS_SUBAGENTS.test(String(name))) transcript.delegated = true;
  if (/^(?:create|update)_goal$/.test(String(name)) && typeof args.objective === "string")
    transcript.modelsObjective = args.objective.trim();
  const writes = writesOfCall(transcript, call, stamp.at);
  if (writes.length > 0) transcript.openWrites[String(callId)] = writes;
  if (!isOwnersTurn(transcript)) return void 0;
  const { entries: entries2 } = transcript;
  transcript.activeAt = stamp.at;
  entries2.push({ ...stamp, role: "call", ...name === "schedule_create" && { setsSchedule: true } });
  if (call?.tool === "plan") entries2.push({ ...stamp, role: "proposal", text: call.text });
  if (call?.tool === "question") entries2.push({ ...stamp, role: "question", text: questionsText(call.questions) });
  return call;
}
function finishCall(transcript, call, result, stamp) {
  const { entries: entries2, jobs } = transcript;
  const output = textOf(result.content);
  const errorCode = result.error || result.isError ? String(fieldsOf(result.error).code ?? "unknown") : void 0;
  const { cwd: reportedFolder, path: reportedPath } = fieldsOf(result.meta);
  const add = (role, text2) => text2 !== void 0 && entries2.push({ ...stamp, role, text: text2 });
  const addCommand = (started, ending) => {
    const { text: text2 } = started;
    const folder2 = isText(reportedFolder) ? visitFolder(transcript, reportedFolder) : started.folder;
    if (ending?.unfinished === "running") jobs[jobStartedBy(output)] = { text: text2, folder: folder2 };
    if (ending) entries2.push({ ...stamp, role: "command", text: text2, folder: folder2, ...ending });
  };
  switch (call.tool) {
    case "question":
      return void add("reply", repliesText(output, call.questions) || void 0);
    case "plan":
      return void (isApproval(output) ? add("plan", call.text) : add("feedback", feedbackIn(output)));
    case "recall":
      return void add("recall", errorCode ? void 0 : call.text);
    case "patch":
      for (const [, path2] of output.matchAll(PATCHED_FILE)) add("file", visitFile(transcript, path2));
      return;
    case "edit": {
      const path2 = isText(reportedPath) ? visitFile(transcript, reportedPath) : call.text;
      return void add("file", errorCode ? void 0 : isAbsolute4(path2) ? call.text : path2);
    }
    case "job": {
      const report = reportInRead(call.text, output);
      return report && recordJobReport(transcript, report, stamp);
    }
    case "program": {
      const ending = errorCode ? resultOfError(errorCode, output) : { output: "" };
      const isSameProgram = (entry) => entry.role === "command" && entry.text === call.text;
      if (errorCode || threw(entries2.findLast(hasRole("command"))) || threw(entries2.findLast(isSameProgram)))
        addCommand(call, ending);
      return;
    }
    case "shell": {
      if (reportsEveryExit(output)) transcript.shellReportsEveryExit = true;
      for (const commit of commitsMadeBy(call.text, output)) add("commit", commit);
      const ending = errorCode ? resultOfError(errorCode, output) : resultOfCommand(call.text, output, transcript.shellReportsEveryExit);
      addCommand(call, ending);
      if (ending)
        transcript.shellFolder = reportsEveryExit(output) ? folderAfter(transcript, call, !ending.failure) : void 0;
    }
  }
}

// src/messages/facts.ts
var OUTCOME_UNKNOWN = { en: "Outcome unknown", zh: "结果未知" };
function label(name, ...remarks) {
  const said = remarks.filter(Boolean).join("; ");
  return `${name}${said && ` (${said})`}: `;
}
function chineseLabel(name, ...remarks) {
  const said = remarks.filter(Boolean).join("；");
  return `${name}${said && `（${said}）`}：`;
}
var en = {
  goal: (ago) => label("Goal", ago && `as of ${plural(ago, "request")} ago`),
  blockedGoal: (goal, reason) => `${goal} (blocked${reason && `: ${reason}`})`,
  approvedPlan: (ago, wasEdited) => label("Approved plan", ago && `${plural(ago, "request")} ago`, wasEdited && "files were edited since"),
  unapprovedPlan: (ago, wasSentBack) => label(
    wasSentBack ? "Plan, sent back by the user" : "Plan, not approved yet",
    ago && `${plural(ago, "request")} ago`
  ),
  askedAfterPlan: "After that plan, the user asked: ",
  question: "Unanswered question: ",
  failure: (ago, folder2) => label("Failed", folder2 && `in ${folder2}`, ago && `${plural(ago, "request")} ago`),
  sinceFailure: "Since that failure: ",
  alsoFailed: (command, more) => ` (also failed: ${command}${more ? `, and ${more} more` : ""})`,
  editedAndRan: (files, commands) => [files && `${plural(files, "file")} edited`, ...commands].filter(Boolean).join("; "),
  ran: (command, folder2, hasPassed) => `${command}${folder2 && ` (in ${folder2})`} ${hasPassed ? "passed" : "ran, exit code hidden"}`,
  passedElsewhere: (tool) => `a different ${tool} command passed in another chat`,
  unknownOutcome: `${OUTCOME_UNKNOWN.en}: `,
  inBackground: (command) => `${command} (it went on in the background)`,
  todos: (ago) => label("Open todos", ago && `listed ${plural(ago, "request")} ago`),
  closed: "The user has closed this work.",
  deliverables: "Delivered: ",
  files: "File tools edited: ",
  reminder: "(Background) This chat was compacted."
};
var zh = {
  goal: (ago) => chineseLabel("目标", ago && `${ago} 个请求之前的状态`),
  blockedGoal: (goal, reason) => `${goal}（受阻${reason && `：${reason}`}）`,
  approvedPlan: (ago, wasEdited) => chineseLabel("已批准的计划", ago && `${ago} 个请求之前`, wasEdited && "此后改过文件"),
  unapprovedPlan: (ago, wasSentBack) => chineseLabel(wasSentBack ? "被用户退回的计划" : "尚未批准的计划", ago && `${ago} 个请求之前`),
  askedAfterPlan: "该计划之后，用户说：",
  question: "尚未答复的提问：",
  failure: (ago, folder2) => chineseLabel("运行失败", folder2 && `目录 ${folder2}`, ago && `${ago} 个请求之前`),
  sinceFailure: "失败之后：",
  alsoFailed: (command, more) => `（此前失败的还有：${command}${more ? ` 等 ${more + 1} 条命令` : ""}）`,
  editedAndRan: (files, commands) => [files && `改过 ${files} 个文件`, ...commands].filter(Boolean).join("；"),
  ran: (command, folder2, hasPassed) => `${command}${folder2 ? `（目录 ${folder2}）` : " "}${hasPassed ? "已通过" : "运行过，退出码不明"}`,
  passedElsewhere: (tool) => `其他会话中另一条 ${tool} 命令已通过`,
  unknownOutcome: `${OUTCOME_UNKNOWN.zh}：`,
  inBackground: (command) => `${command}（已转入后台运行）`,
  todos: (ago) => chineseLabel("未完成", ago && `列于 ${ago} 个请求之前`),
  closed: "用户已关闭这项工作。",
  deliverables: "已交付：",
  files: "文件工具改过：",
  reminder: "（背景）本会话已被压缩。"
};
var FACT_TEXT = { en, zh };

// src/messages/pointer.ts
var OPENER2 = { en: "(Background; ignore if unrelated)", zh: "（背景，无关则忽略）" };
var en2 = {
  title: (title) => `"${title.replaceAll('"', "'")}"`,
  session: (title, when, id) => ` Previous session: ${title} (${when.join(", ")}, id ${id}).`,
  untitled: "untitled",
  daysAgo: (days) => `${plural(days, "day")} ago`,
  picked: " The user picked it.",
  stillRunning: " It is still running in another chat.",
  waiting: " It is waiting for an answer in another chat.",
  folder: (folder2) => ` It ran in ${folder2}, not here.`,
  handoff: {
    fresh: (path2, when) => ` Read ${path2} (${when}).`,
    stale: (path2, when) => ` Read ${path2} (${when}; the session went on after it).`,
    unsure: (path2, when) => ` See also ${path2} (${when}; it may be about other work).`
  },
  handoffAlone: (path2, when) => ` This workspace has a handoff from earlier work. Read ${path2}${when && ` (${when})`}.`,
  summary: "Summary (quoted):",
  passedSummary: "Summary (quoted; the session went on after it):",
  earlier: "Earlier in this work (quoted):",
  related: (title, when, id, later) => `Related earlier chat ${title} (quoted; ${when.join(", ")}, id ${id}${later}):`,
  wentOn: "; it went on after this",
  wentOnIn: (id) => `; it went on in ${id}`,
  sections: {
    work: "Current Work: ",
    next: "Next Step: ",
    pending: "Pending Jobs: ",
    request: "Request: ",
    context: "Context: ",
    whole: ""
  },
  tail: (state) => `Last exchange (quoted${state && `; ${state}`}):`,
  endings: {
    completed: "",
    stopped: "stopped by the user",
    overflow: "cut short by a context overflow",
    error: "cut short by an API error",
    "max-tokens": "cut short at the output limit",
    cut: "the turn was cut short",
    open: "the turn was cut short"
  },
  running: {
    yes: "that chat is doing this, so do not",
    waiting: "",
    unknown: "the turn was cut short or is still running"
  },
  user: (ending) => `User${ending && ` (${ending})`}: `,
  reply: "User, on being asked: ",
  feedback: "User, sending a plan back: ",
  assistant: "Assistant: ",
  ...FACT_TEXT.en,
  byTool: (id) => `Full history: continuity_recall {"id":"${id}"}`,
  compactedBy: (id) => `What was compacted: continuity_recall {"id":"${id}"}`,
  planBy: (id) => `The whole plan: continuity_recall {"id":"${id}"}`,
  byMention: "Full history: ask the user to @-mention it.",
  standing: "Standing decisions (quoted, newest first):",
  decisions: (count2, more) => `${plural(count2, `${more ? "more " : ""}standing decision`)} in .dsh/journal/decisions.jsonl`,
  delegations: (count2) => `${plural(count2, "open handoff")} in .dsh/journal/handoffs.jsonl`,
  journal: (counts) => `Journal: ${counts.join("; ")}`,
  other: (title, id) => `${title} (id ${id})`,
  others: (works) => `Other recent work: ${works.join(", ")}`
};
var zh2 = {
  title: (title) => `「${title.replaceAll("「", "『").replaceAll("」", "』")}」`,
  session: (title, when, id) => `上次会话${title}（${when.join("，")}，${id}）。`,
  untitled: "无标题",
  daysAgo: (days) => `${days} 天前`,
  picked: "由用户指定。",
  stillRunning: "它仍在另一个会话中运行。",
  waiting: "它正在另一个会话中等待答复。",
  folder: (folder2) => `它位于另一个目录 ${folder2}。`,
  handoff: {
    fresh: (path2, when) => `请先读 ${path2}（${when}）。`,
    stale: (path2, when) => `请先读 ${path2}（${when}，此后会话仍有进展）。`,
    unsure: (path2, when) => `另见 ${path2}（${when}，可能是别的工作）。`
  },
  handoffAlone: (path2, when) => `本工作区有一份先前工作留下的交接，请先读 ${path2}${when && `（${when}）`}。`,
  summary: "摘要（引用）：",
  passedSummary: "摘要（引用；此后会话仍有进展）：",
  earlier: "这项工作的前情（引用）：",
  related: (title, when, id, later) => `相关会话${title}（引用；${when.join("，")}，${id}${later}）：`,
  wentOn: "；还有后续",
  wentOnIn: (id) => `；后续见 ${id}`,
  sections: {
    work: "当前工作：",
    next: "下一步：",
    pending: "待办：",
    request: "需求：",
    context: "关键背景：",
    whole: ""
  },
  tail: (state) => `最后一轮（引用${state && `；${state}`}）：`,
  endings: {
    completed: "",
    stopped: "被用户停止",
    overflow: "因上下文超限中断",
    error: "因 API 错误中断",
    "max-tokens": "因输出达到上限中断",
    cut: "该轮被中断",
    open: "该轮被中断"
  },
  running: { yes: "那边正在做，请勿重复", waiting: "", unknown: "中断或仍在进行" },
  user: (ending) => `用户${ending && `（${ending}）`}：`,
  reply: "用户答复提问：",
  feedback: "用户退回计划：",
  assistant: "助手：",
  ...FACT_TEXT.zh,
  byTool: (id) => `完整记录：continuity_recall {"id":"${id}"}`,
  compactedBy: (id) => `被压缩的内容：continuity_recall {"id":"${id}"}`,
  planBy: (id) => `完整计划：continuity_recall {"id":"${id}"}`,
  byMention: "完整记录：请用户用 @ 引用该会话。",
  standing: "现行决定（引用，从新到旧）：",
  decisions: (count2, more) => `${more ? "另有 " : ""}${count2} 项现行决定见 .dsh/journal/decisions.jsonl`,
  delegations: (count2) => `${count2} 项未完成的交接见 .dsh/journal/handoffs.jsonl`,
  journal: (counts) => `日志：${counts.join("；")}`,
  other: (title, id) => `${title}（${id}）`,
  others: (works) => `近期其他工作：${works.join("、")}`
};
var POINTER_TEXT = { en: en2, zh: zh2 };
var quotesModel = (line) => [en2, zh2].some(({ assistant, question }) => [assistant, question].some((label2) => line.startsWith(`> ${label2}`)));
var FIRST_LINE = /^\(Background; ignore if unrelated\) Previous session: "[^"]*" \([^()]*, id (\S+)\)\.( The user picked it\.)?|^（背景，无关则忽略）上次会话「[^」]*」（[^（）]*，(\S+?)）。(由用户指定。)?/;
function namedIn(pointer) {
  const [, english, englishPick, chinese, chinesePick] = FIRST_LINE.exec(pointer) ?? [];
  const shortId2 = english ?? chinese;
  return shortId2 === void 0 ? void 0 : { shortId: shortId2, picked: (englishPick ?? chinesePick) !== void 0 };
}

// src/logs/notice-ids.ts
import { randomUUID as randomUUID2 } from "node:crypto";
var newNoticeId = (purpose) => `${purpose}-${randomUUID2()}`;
var isNoticeFor = (purpose, id) => String(id).startsWith(`${purpose}-`);

// src/logs/user-messages.ts
function addPrompt(transcript, text2, stamp) {
  const before = transcript.entries.findLast(hasRole("user", "assistant"));
  const questions = before ? [before.text] : transcript.pointer?.split("\n").filter(quotesModel) ?? [];
  const redacted3 = questions.reduce((answer, question) => redactAnswer(question, answer), text2);
  transcript.entries.push({ ...stamp, role: "user", text: redacted3 });
  transcript.promptTimes.push(stamp.at);
  transcript.lastAuthor = "owner";
}
function addGoalRound(transcript, text2, stamp) {
  const objective = objectiveIn(text2) ?? transcript.promptedGoal ?? text2;
  if (objective !== transcript.modelsObjective) {
    if (objective !== transcript.promptedGoal) addPrompt(transcript, objective, stamp);
    transcript.promptedGoal = objective;
    transcript.lastAuthor = "owner";
  }
  if (transcript.lastAuthor !== "outsider") transcript.entries.push({ ...stamp, role: "goal", text: objective });
}
function addOwnNotice(transcript, text2, id) {
  if (isNoticeFor("notes", id)) transcript.notes = text2;
  else if (!transcript.started && (text2.startsWith(OPENER2.en) || text2.startsWith(OPENER2.zh))) {
    transcript.pointer = text2;
    transcript.pointedTo = namedIn(text2);
  }
  if (isNoticeFor("private-run", id)) transcript.ranPrivately = true;
  if (isNoticeFor("reminder", id)) transcript.remindedUpTo = transcript.compactedUpTo;
  if (isNoteRequest(text2)) {
    if (transcript.phase === "running") transcript.awaitsNote = true;
    else transcript.turnFor = "note";
  }
  transcript.started = true;
}
function addJobNotice(transcript, text2, stamp) {
  const report = reportInNotice(text2);
  transcript.turnHasNews = true;
  if (!report || !Object.hasOwn(transcript.jobs, report.id)) return;
  if (transcript.phase === "starting") transcript.turnFor = void 0;
  recordJobReport(transcript, report, stamp);
}
function addAgentMessage(transcript, sender) {
  const { header, subagents, reporters, delegated, phase } = transcript;
  const isChild = subagents.includes(sender) || delegated && subagents.length === 0;
  if (phase === "starting") transcript.turnFor = isChild || header.origin === "subagent" ? void 0 : "other";
  if (!reporters.includes(sender)) reporters.push(sender);
  transcript.turnHasNews = true;
}
function addAttachedChats(transcript, references, stamp) {
  for (const { sessionId } of isOwnersTurn(transcript) ? itemsOf(references) : [])
    transcript.entries.push({ ...stamp, role: "recall", text: shortId(String(sessionId)) });
}
function addUserMessage(transcript, { id, source, content }, stamp) {
  const { kind, plugin, clientTimeZone, senderSessionId, references } = fieldsOf(source);
  const [author, text2] = [authorOf(source), textOf(content)];
  const isFrom = (name) => plugin === name || kind === name || kind === `plugin:${name}`;
  const isLateReply = kind === "user-question-reply" && !author;
  if (author || isLateReply)
    Object.assign(transcript, { started: true, turnFor: void 0, turnHasNews: true, phase: "running" });
  if (author === "owner" && typeof clientTimeZone === "string") transcript.zone = clientTimeZone;
  if (author === "outsider") {
    transcript.outsiders ??= transcript.lastAuthor ? "joined" : "started";
    transcript.lastAuthor = author;
  } else if (author && kind === "goal") addGoalRound(transcript, text2, stamp);
  else if (author && text2) addPrompt(transcript, text2, stamp);
  else if (author) addPrompt(transcript, attachmentsIn(content), { ...stamp, onlyAttachments: true });
  else if (isLateReply) addPrompt(transcript, repliesText(text2), stamp);
  else if (isFrom(PLUGIN)) addOwnNotice(transcript, text2, id);
  else if (isFrom("tool-jobs")) addJobNotice(transcript, text2, stamp);
  else if (kind === "session-reference") addAttachedChats(transcript, references, stamp);
  else if (kind === "schedule" && transcript.phase === "starting") transcript.turnFor = "other";
  else if (kind === "agent-message" || kind === "subagent-report") addAgentMessage(transcript, String(senderSessionId));
  else if (kind === "subagent-settled" && transcript.phase === "starting")
    transcript.turnHasNews ||= !transcript.reporters.includes(String(senderSessionId));
}

// src/logs/fold.ts
var MAX_TIME = 253402e9;
var REASONING = /(?<!`)<think>(?:(?!<think>)[^])*?<\/think>|^\s*<think>[^]*|^(?:```(?:(?!```)[^])*```|(?!<think>|```)[^])*?(?:^|\n)<\/think>/g;
function modelsText(content) {
  const text2 = textOf(content);
  return (text2.includes("think>") ? text2.replace(REASONING, "") : text2).trim();
}
function rewind(transcript, { start, end, startSeq = start, endSeq = end }) {
  const { entries: entries2 } = transcript;
  const isInside = ({ seq = NaN }) => seq >= Number(startSeq) && seq <= Number(endSeq);
  const from = entries2.findIndex(isInside);
  if (from < 0) return;
  const takesTurn = entries2.some((entry) => entry.role === "user" && isInside(entry));
  const next = entries2.findIndex((entry, at) => at > from && !isInside(entry) && (!takesTurn || entry.role === "user"));
  if (from <= entries2.findIndex(hasRole("user"))) transcript.title = void 0;
  entries2.splice(from, (next < 0 ? entries2.length : next) - from);
  transcript.rewound = true;
}
var toolResult = (transcript, { message, error, meta }, stamp) => {
  const { openCalls } = transcript;
  const { source, toolCallId, content } = fieldsOf(message);
  const callId = String(fieldsOf(source).callId ?? toolCallId);
  const result = itemsOf(content).find(({ type }) => type === "tool-result") ?? fieldsOf(message);
  finishWrites(transcript, callId, Boolean(error || result.isError), stamp.at);
  if (!Object.hasOwn(openCalls, callId)) return;
  finishCall(transcript, openCalls[callId], { ...result, error, meta }, stamp);
  delete openCalls[callId];
};
var nestedCall = (transcript, data, stamp) => {
  const call = beginCall(transcript, data, stamp);
  finishWrites(transcript, String(data.callId), Boolean(data.error || data.isError), stamp.at);
  if (call) finishCall(transcript, call, data, stamp);
};
var changeFolder = (transcript, { cwd }) => {
  if (typeof cwd !== "string") return;
  visitFolder(transcript, cwd);
  transcript.folder = cwd;
};
var inOwnersTurn = (handler) => (transcript, data, stamp) => void (isOwnersTurn(transcript) && handler(transcript, data, stamp));
var HANDLERS = new Map(
  Object.entries({
    "user/message": addUserMessage,
    "assistant/message"(transcript, { message }, stamp) {
      const text2 = modelsText(fieldsOf(message).content);
      if (transcript.awaitsNote && hasNoteStart(text2)) transcript.turnFor = "note";
      const { entries: entries2, turnFor, turnHasNews, lastAuthor } = transcript;
      transcript.started = true;
      if (transcript.phase === "starting") transcript.phase = "running";
      if (lastAuthor === "outsider" || turnFor === "note") return;
      if (!turnFor) transcript.activeAt = stamp.at;
      const role = turnFor ? "unasked" : turnHasNews === false ? "afterword" : "assistant";
      if (text2) entries2.push({ ...stamp, role, text: text2 });
    },
    "compaction/summary"(transcript, { summary, shadowedRange }, stamp) {
      const text2 = modelsText(summary);
      if (text2 && !transcript.outsiders) transcript.entries.push({ ...stamp, role: "summary", text: text2 });
      const { end } = fieldsOf(shadowedRange);
      transcript.compactedUpTo = typeof end === "number" ? end : (stamp.seq ?? 0) - 1;
      transcript.started = true;
    },
    "session/title"(transcript, { title, source }) {
      if (typeof title === "string") Object.assign(transcript, { title, isRenamed: fieldsOf(source).kind === "user" });
    },
    "goal/change": inOwnersTurn((transcript, { goal }, stamp) => {
      const { objective, phase, blockedReason } = fieldsOf(goal);
      const { code = "", message = code } = fieldsOf(blockedReason);
      const text2 = typeof objective === "string" && (phase === "active" || phase === "blocked") ? objective : "";
      transcript.entries.push({
        ...stamp,
        role: "goal",
        text: text2,
        blockedBy: phase === "blocked" ? String(message) : void 0
      });
      if (objective === void 0 || phase === "complete") transcript.promptedGoal = void 0;
    }),
    "todo/write": inOwnersTurn(({ entries: entries2 }, { todos }, stamp) => {
      const [open2, done] = [[], []];
      for (const { content, status } of itemsOf(todos))
        if (typeof content === "string") (status === "pending" || status === "in_progress" ? open2 : done).push(content);
      entries2.push({ ...stamp, role: "todos", open: open2, done });
    }),
    "deliverables/presented": inOwnersTurn((transcript, { files }, stamp) => {
      for (const { path: path2 } of itemsOf(files))
        if (typeof path2 === "string")
          transcript.entries.push({ ...stamp, role: "deliverable", text: visitFile(transcript, path2) });
    }),
    "tool/call"(transcript, data, stamp) {
      const call = beginCall(transcript, data, stamp);
      if (call) transcript.openCalls[String(data.callId)] = call;
    },
    "tool/result": toolResult,
    "tool/code-dispatch": nestedCall,
    "tool/ptc-dispatch": nestedCall,
    "job/settled"(transcript, { jobId, status, detail = "" }, stamp) {
      recordJobReport(transcript, { id: String(jobId), status: String(status), detail: String(detail) }, stamp);
    },
    // DSH writes this event from the header of the child's own log.
    "subagent/catalog"(transcript, { childId }) {
      transcript.subagents.push(String(childId));
      transcript.delegated = true;
    },
    "working-directory/change": changeFolder,
    "workspace-root/change"(transcript, data, stamp) {
      changeFolder(transcript, data, stamp);
      if (typeof data.cwd === "string") transcript.movedTo = data.cwd === transcript.header.cwd ? void 0 : data.cwd;
    },
    "turn/start"(transcript, _data, stamp) {
      if (transcript.phase === "running") endTurn(transcript, { reason: { kind: "aborted" } }, stamp);
      transcript.phase = "starting";
      transcript.turnHasNews = void 0;
    },
    "turn/end": endTurn
  })
);
function endTurn(transcript, { reason }, stamp) {
  if (isOwnersTurn(transcript) && transcript.phase !== "starting")
    transcript.entries.push({ ...stamp, role: "end", ending: endingOf(reason) });
  Object.assign(transcript, { phase: "ended", openCalls: {}, openWrites: {}, awaitsNote: void 0 });
  if (transcript.turnFor === "note") transcript.turnFor = void 0;
}
var wantsEvent = ({ openCalls, openWrites }, type) => HANDLERS.has(type) && (type !== "tool/result" || Object.keys({ ...openCalls, ...openWrites }).length > 0);
function placeholderFor(type, { entries: entries2, lastAuthor }) {
  const content = [{ type: "text", text: "[unreadable]" }];
  const data = type === "user/message" ? { source: { kind: "user" }, content } : { message: { content } };
  const isMessage2 = type === "user/message" || type === "assistant/message";
  return isMessage2 && lastAuthor === "owner" ? { type, data, time: entries2.at(-1)?.at } : void 0;
}
function fold(transcript, event) {
  const { type, data, time, seq, surfaceOp } = fieldsOf(event);
  const fields = fieldsOf(data);
  const isReplacement = type === "assistant/message" && fieldsOf(surfaceOp).op === "replace";
  if (isReplacement && !textOf(fieldsOf(fields.message).content)) return rewind(transcript, fieldsOf(surfaceOp));
  const handler = HANDLERS.get(type);
  if (handler && typeof fields.turn === "number") transcript.turn = fields.turn;
  const at = typeof time === "number" && time > 0 ? Math.min(time, MAX_TIME) : 0;
  handler?.(transcript, fields, { at, seq: typeof seq === "number" ? seq : void 0 });
}
function transcriptOf(header, events) {
  const transcript = emptyTranscript(header);
  for (const event of events) fold(transcript, event);
  return transcript;
}

// src/logs/header.ts
function parseHeader(value) {
  const { id, cwd, createdAt, origin, parentSession } = fieldsOf(value);
  if (typeof id !== "string") return void 0;
  return {
    id,
    cwd: typeof cwd === "string" ? cwd : void 0,
    createdAt: typeof createdAt === "number" ? createdAt : void 0,
    origin: origin ? String(origin) : void 0,
    parentSession: typeof parentSession === "string" ? parentSession : void 0
  };
}

// src/logs/log-file.ts
import { closeSync as closeSync4, fstatSync as fstatSync2, openSync as openSync4 } from "node:fs";
var WINDOW_BYTES = 128 * 1024;
var LogFile = class {
  size;
  compressed;
  #fd;
  #window = Buffer.alloc(0);
  #start = 0;
  constructor(path2) {
    this.compressed = path2.endsWith(".zstd");
    this.#fd = openSync4(path2, WITHOUT_BLOCKING);
    this.size = fstatSync2(this.#fd).size;
  }
  /** The result is shorter than `length` only at the end of the file. Later calls do not overwrite the result. */
  bytes(position, length) {
    const end = Math.min(position + length, this.size);
    if (end <= position) return Buffer.alloc(0);
    if (position < this.#start || end > this.#start + this.#window.length) {
      const wanted = Math.max(length, WINDOW_BYTES);
      this.#window = readAt(this.#fd, position, Math.min(wanted, this.size - position));
      this.#start = position;
    }
    return this.#window.subarray(position - this.#start, end - this.#start);
  }
  /** Yields each offset at which `mark` occurs, starting at `from`. */
  *find(mark, from) {
    for (let start = from; start < this.size; start += WINDOW_BYTES) {
      const data = this.bytes(start, WINDOW_BYTES + mark.length - 1);
      for (let at = data.indexOf(mark); at >= 0; at = data.indexOf(mark, at + 1)) yield start + at;
    }
  }
  close() {
    closeSync4(this.#fd);
  }
};
async function withLogFile(path2, read) {
  const file = new LogFile(path2);
  try {
    return await read(file);
  } finally {
    file.close();
  }
}

// src/logs/frames.ts
var MAGIC = Buffer.from([40, 181, 47, 253]);
var MAGIC_NUMBER = MAGIC.readUInt32LE();
var RLE_BLOCK = 1;
var CHUNK_BYTES2 = 64 * 1024;
var corruptAfter = (offset, cause) => new Error(`corrupt log: a frame at or after byte ${offset} is damaged`, { cause });
function blockEnds(file, start) {
  const head = file.bytes(start, MAGIC.length + 1);
  if (head.length <= MAGIC.length) return [Infinity];
  if (head.readUInt32LE() !== MAGIC_NUMBER) throw corruptAfter(start);
  const flags = head[MAGIC.length];
  const singleSegment = flags >> 5 & 1;
  const optionalFields = 1 - singleSegment + [0, 1, 2, 4][flags & 3] + [singleSegment, 2, 4, 8][flags >> 6];
  const checksumBytes = flags & 4;
  const ends = [];
  for (let at = start + head.length + optionalFields; ; ends.push(at)) {
    const bytes2 = file.bytes(at, 3);
    const header = bytes2.length < 3 ? 0 : bytes2.readUIntLE(0, 3);
    if (header === 0) return [...ends, Infinity];
    const [isLast, type, size] = [header & 1, header >> 1 & 3, header >> 3];
    at += 3 + (type === RLE_BLOCK ? 1 : size);
    if (isLast) return [...ends, at + checksumBytes];
  }
}
function* decompress(file, from) {
  const decoder = newDecoder();
  let [start, at] = [from, from];
  const chunk = () => decoder.read() ?? Buffer.alloc(0);
  try {
    while (start < file.size) {
      const ends = blockEnds(file, start);
      if (ends.at(-1) > file.size && frameStartFrom(file, start + 1) !== void 0) throw corruptAfter(start);
      for (const end of ends) {
        if (at > start) yield chunk();
        const block = file.bytes(at, end - at);
        at = end;
        decoder.write(block);
      }
      const isHeader = start === 0;
      if (at <= file.size) start = at;
      else return yield chunk();
      const isEnough = ends.length > 1 || decoder.bufferLength >= CHUNK_BYTES2;
      if (isHeader || isEnough || at === file.size) yield chunk();
    }
  } catch (error) {
    throw String(codeOf(error)).startsWith("ZSTD_") ? corruptAfter(start, error) : error;
  } finally {
    decoder.close();
  }
}
function isFrameStart(file, offset) {
  const head = file.bytes(offset, MAGIC.length);
  return head.equals(MAGIC.subarray(0, head.length));
}
function frameStartFrom(file, from) {
  return file.find(MAGIC, from).find((start) => {
    const end = blockEnds(file, start).at(-1);
    return end <= file.size && isFrameStart(file, end);
  });
}

// src/logs/rows.ts
var MAX_ROW_BYTES = 32 * MIB;
var NEWLINE2 = Buffer.from("\n");
var TYPE_FIRST = /^\{"type":"([^"\\]*)"/;
function* plainChunks(file, from) {
  for (let at = from; at < file.size; ) {
    const data = file.bytes(at, WINDOW_BYTES);
    if (data.length === 0) return;
    at += data.length;
    yield data;
  }
}
var rowStartFrom = (file, from) => file.compressed ? frameStartFrom(file, from) : file.find(NEWLINE2, from).map((at) => at + 1).next().value;
var typeOfRow = (row) => TYPE_FIRST.exec(row.toString("latin1", 0, 48))?.[1];
function* rowsOf(file, from) {
  let partialRow = [];
  let partialBytes = 0;
  let textBytes = 0;
  for (const text2 of file.compressed ? decompress(file, from) : plainChunks(file, from)) {
    const rows = [];
    let start = 0;
    for (let end; (end = text2.indexOf(NEWLINE2[0], start)) >= 0; start = end + 1) {
      const rest = text2.subarray(start, end);
      if (partialBytes === 0) rows.push(rest);
      else rows.push(partialBytes <= MAX_ROW_BYTES ? Buffer.concat([...partialRow, rest]) : partialRow[0]);
      partialRow = [];
      partialBytes = 0;
    }
    partialBytes += text2.length - start;
    if (partialBytes > MAX_ROW_BYTES) partialRow.length = 1;
    else if (start < text2.length) partialRow.push(text2.subarray(start));
    yield { rows, textBytes: textBytes += text2.length };
  }
}

// src/logs/read.ts
var HEAD_TEXT_BYTES = 256 * 1024;
var TAIL_BYTES = MIB;
var LONGEST_TAIL_BYTES = 4 * MIB;
var SMALL_LOG_BYTES = 256 * 1024;
var SMALL_TEXT_BYTES = 2 * MIB;
var PLAIN_FACTOR = 8;
var scaled = (file, bytes2) => file.compressed ? bytes2 : PLAIN_FACTOR * bytes2;
function headerIn(file, id) {
  for (const { rows, textBytes } of rowsOf(file, 0)) {
    const header = rows[0] && parseHeader(parseJson(new TextDecoder().decode(rows[0])));
    if (header?.id === id) return header;
    if (rows[0] || textBytes > HEAD_TEXT_BYTES) break;
  }
  throw new Error("corrupt log: it does not start with the header of this session");
}
var readHeader = (path2, id) => withLogFile(path2, (file) => headerIn(file, id));
var hasAuthor = ({ lastAuthor }) => lastAuthor !== void 0;
async function foldRows(file, transcript, from, shouldContinue) {
  for (const batch of rowsOf(file, from)) {
    for (const row of batch.rows) {
      const type = typeOfRow(row);
      if (type === void 0 || wantsEvent(transcript, type))
        fold(transcript, parseJson(row.toString()) ?? placeholderFor(type, transcript));
    }
    if (shouldContinue && !shouldContinue(batch, transcript)) return;
    await yieldIfDue();
  }
}
async function foldStart(file, id, shouldContinue) {
  const transcript = emptyTranscript(headerIn(file, id));
  await foldRows(file, transcript, 0, shouldContinue);
  return transcript;
}
var headOf = (file, id) => foldStart(file, id, ({ textBytes }, head) => textBytes < HEAD_TEXT_BYTES || !hasAuthor(head));
var isSmall = ({ file }) => file?.known === true && file.size <= SMALL_LOG_BYTES * (file.path.endsWith(".zstd") ? 1 : PLAIN_FACTOR);
function readIfSmall(path2, id) {
  return withLogFile(path2, async (file) => {
    if (file.size > scaled(file, SMALL_LOG_BYTES)) return void 0;
    let small = true;
    const transcript = await foldStart(file, id, ({ textBytes }) => small = textBytes <= SMALL_TEXT_BYTES);
    return small ? transcript : void 0;
  });
}
function readEnds(path2, id) {
  return withLogFile(path2, async (file) => {
    for (let width = scaled(file, TAIL_BYTES); 2 * width < file.size; width *= 4) {
      const transcript = await headOf(file, id);
      if (transcript.outsiders === "started" || !hasAuthor(transcript)) return transcript;
      const start = rowStartFrom(file, file.size - width);
      if (start === void 0) continue;
      const head = transcript.entries.slice(0, transcript.entries.findLastIndex(hasRole("user")) + 1);
      const lastTurnOfHead = transcript.turn;
      Object.assign(transcript, {
        entries: [],
        openCalls: {},
        phase: "running",
        turnFor: void 0,
        promptedGoal: void 0
      });
      await foldRows(file, transcript, start);
      const tail = transcript.entries.filter(({ role }) => role !== "summary");
      const isOneTurn = lastTurnOfHead !== void 0 && lastTurnOfHead === transcript.turn;
      const isEnough = isOneTurn || tail.some(hasRole("user")) || width >= scaled(file, LONGEST_TAIL_BYTES);
      if (!tail[0] || !isEnough) continue;
      const { at } = tail[0];
      const gap = [{ role: "gap", at }, ...isOneTurn ? [] : [{ role: "user", at, text: "" }]];
      return { ...transcript, entries: [...head, ...gap, ...tail] };
    }
    return foldStart(file, id);
  });
}
var readWhole = (path2, id) => withLogFile(path2, (file) => foldStart(file, id));
var readFile2 = ({ id, file }, extent) => (extent === "whole" ? readWhole : readEnds)(file.path, id);

// src/catalogue/log-source.ts
var MTIME_GRAIN_MS = 2e3;

// src/logs/subagents.ts
function mergedByTime(entries2, edits) {
  const waiting = edits.toSorted((a, b) => b.at - a.at);
  const merged = [];
  for (const entry of entries2) {
    while (waiting.length > 0 && waiting.at(-1).at < entry.at) merged.push(waiting.pop());
    merged.push(entry);
  }
  return [...merged, ...waiting.reverse()];
}
function servesUserAt({ promptTimes, otherWrites }, time) {
  const promptAt = promptTimes.findLast((at) => at <= time) ?? -Infinity;
  return !otherWrites.some(({ isForUser, since }) => !isForUser && since > promptAt && since <= time);
}
var Subagents = class {
  /** Maps a log's id to its parent session, or to undefined if it is not a subagent's log. A header never changes. */
  #parents = /* @__PURE__ */ new Map();
  #works = /* @__PURE__ */ new Map();
  /**
   * Returns the transcript with its subagents' edits added. It reads up to `maxBytes` of their logs, latest first.
   * `logs` are all the logs in the same directory as the chat's log.
   */
  async withEdits(transcript, logs, maxBytes) {
    const works = [];
    const parents = [transcript.header];
    for (const parent of parents) {
      for (const log of await this.#logsOf(parent, logs)) {
        if ((maxBytes -= log.file.size) < 0) break;
        const work = await this.#workOf(log).catch(() => void 0);
        if (work && works.push(work) && work.delegated && !parents.includes(work.header)) parents.push(work.header);
      }
    }
    const edits = works.flatMap(({ entries: entries2 }) => entries2);
    const visited = new Set([transcript, ...works].flatMap((each) => each.visited));
    const writes = works.flatMap(({ otherWrites: otherWrites2 }) => otherWrites2).map((write) => ({ ...write, isForUser: servesUserAt(transcript, write.since) })).filter(({ isFolder, isForUser }) => !isFolder || !isForUser);
    const otherWrites = [...transcript.otherWrites, ...writes];
    return { ...transcript, entries: mergedByTime(transcript.entries, edits), otherWrites, visited: [...visited] };
  }
  async #logsOf({ id: parent, createdAt = 0 }, logs) {
    const later = logs.filter(({ file, modifiedAt: modifiedAt2 = 0 }) => file?.known && modifiedAt2 + MTIME_GRAIN_MS >= createdAt);
    for (const { id, file } of later.filter((log) => !this.#parents.has(log.id))) {
      const header = await readHeader(file.path, id).catch(() => void 0);
      if (header) this.#parents.set(id, header.origin === "subagent" ? header.parentSession : void 0);
      await yieldIfDue();
    }
    return later.filter(({ id }) => this.#parents.get(id) === parent).sort((a, b) => b.modifiedAt - a.modifiedAt);
  }
  async #workOf({ id, file, revision }) {
    if (this.#works.get(id)?.revision !== revision) {
      const read = await readWhole(file.path, id);
      const { visited, delegated, header } = read;
      const isOwn = ({ at }) => at >= (header.createdAt ?? 0);
      const entries2 = read.entries.filter(hasRole("file")).filter(isOwn);
      const otherWrites = allWritesIn(read).filter((write) => isOwn(write) && !write.isFolder);
      otherWrites.push({ path: ".", isFolder: true, since: header.createdAt ?? 0, at: read.activeAt, isForUser: false });
      this.#works.set(id, { entries: entries2, otherWrites, visited, header, revision, ...delegated && { delegated } });
    }
    return this.#works.get(id);
  }
};

// src/logs/layout.ts
var LAST_KNOWN_FORMAT = 4;
var LOG_NAME = /^session(?:\.v([1-9]\d*))?\.jsonl(?:\.zstd)?$/;
var MAX_SLUG_CHARS = 251;
var SAMPLED_LOGS = 4;
var escapeName = (text2) => text2.replace(/[^\w.-]/g, (char) => `~${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`);
var unescapeName = (name) => name.replace(/~([0-9A-F]{4})/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
var directoryName = (cwd) => `--${(escapeName(cwd.replace(/[/\\:]+/g, "-")).replace(/^-+/, "") || "root").slice(0, MAX_SLUG_CHARS)}--`;
function formatOf(name) {
  const match = LOG_NAME.exec(name);
  return match ? Number(match[1] ?? 0) : -1;
}
function findLog(folder2, id) {
  try {
    const name = namesInSync(folder2).reduce((best, next) => formatOf(next) > formatOf(best) ? next : best, "");
    if (!name) return void 0;
    const path2 = join13(folder2, name);
    const stats = statSync4(path2);
    if (!stats.isFile() || stats.size === 0) return void 0;
    const file = { path: path2, size: stats.size, known: formatOf(name) <= LAST_KNOWN_FORMAT };
    return { id, revision: `${name}:${revisionOf(stats)}`, modifiedAt: stats.mtimeMs, file };
  } catch {
    return void 0;
  }
}
async function* findLogs(directory, signal) {
  for (const name of namesInSync(directory)) {
    const log = findLog(join13(directory, name), unescapeName(name));
    if (log) yield log;
    await yieldIfDue(signal);
  }
}
var LogFiles = class _LogFiles {
  root;
  #subagents = new Subagents();
  constructor(root) {
    this.root = root;
  }
  /** Returns undefined unless the host's `locate` puts a log where this class expects it. */
  static locatedBy(locate) {
    const probe = { id: "session probe", cwd: join13(sep3, "a 目录", "b"), createdAt: 0 };
    const path2 = locate(probe);
    if (typeof path2 !== "string") return void 0;
    const files = new _LogFiles(dirname11(dirname11(dirname11(path2))));
    return files.folderOf(probe) === dirname11(path2) ? files : void 0;
  }
  directoryOf(cwd) {
    return join13(this.root, directoryName(cwd));
  }
  async list() {
    return namesInSync(this.root).flatMap((name) => name.startsWith("--") ? join13(this.root, name) : []);
  }
  async logsIn(directory, signal) {
    return { logs: await Array.fromAsync(findLogs(directory, signal)), stale: false };
  }
  async cwdsIn(directory) {
    const cwds = [];
    for await (const log of findLogs(directory)) {
      const header = await this.headerOf(log).catch(() => void 0);
      if (header?.cwd && cwds.push(header.cwd) === SAMPLED_LOGS) break;
    }
    return [...new Set(cwds)];
  }
  async withSubagentEdits(transcript, maxBytes) {
    const { logs } = await this.logsIn(this.directoryOf(transcript.header.cwd ?? ""));
    return this.#subagents.withEdits(transcript, logs, maxBytes);
  }
  logOf(header) {
    return findLog(this.folderOf(header), header.id);
  }
  /** Also tries a log whose format we do not know, because the header row has had the same shape in every format. */
  async headerOf({ id, file }) {
    const reading = file && readHeader(file.path, id);
    return file?.known ? reading : reading?.catch(() => void 0);
  }
  folderOf({ id, cwd = "" }) {
    return join13(this.directoryOf(cwd), escapeName(id));
  }
};
function logsUnder(root) {
  const files = new LogFiles(root);
  return {
    directories: () => files,
    unsaved: () => [],
    isInTurn: () => false,
    canRead: ({ file }) => file?.known === true,
    read: readFile2
  };
}

export {
  fieldsOf,
  PLUGIN,
  comparable,
  expandHome,
  realPath,
  messageOf,
  codeOf,
  phrase,
  plural,
  Refusal,
  causeOf,
  FILES,
  encodingOf,
  withLf,
  MIB,
  exists,
  namesIn,
  statFile,
  revisionOf,
  readStart,
  decodeFile,
  assertSize,
  readBytes,
  readAt,
  library,
  librariesInstalled,
  moveFile,
  writeAtomically,
  dshHome,
  ownPath,
  sessionFile,
  sessionsWithFileIn,
  readJson,
  writeJson,
  storePath,
  recordLogRoot,
  recordedLogRoot,
  isPrivate,
  isPrivateRun,
  privateIds,
  marksChangedAt,
  markOf,
  markPrivate,
  unmarkPrivate,
  CONFIG,
  canonicalPath,
  foldersListedIn,
  FRAME_BYTES,
  MAX_TAIL_BYTES,
  maxBytesOf,
  decisionBytesOf,
  DEFAULTS,
  keyOf,
  isMapping,
  readSettings,
  patchPath,
  profileAt,
  recordSettings,
  readProfile,
  readProfiles,
  commandLineProfile,
  outdatedProfiles,
  whyOff,
  sharedExclude,
  bytes,
  graphemeBoundary,
  clip,
  clipWords,
  clipToEnd,
  clipChars,
  divideBudget,
  withoutEscapes,
  printable,
  oneLine,
  quoteBlock,
  quoteName,
  redact,
  redactJson,
  redactedFields,
  redactionsIn,
  redactAndClip,
  Faults,
  MINUTE,
  HOUR,
  DAY,
  isWithin,
  wallClock,
  fromWallClock,
  formatTime,
  formatDay,
  parseDate,
  abortable,
  Timeout,
  withTimeout,
  withTimeoutOrUndefined,
  newNoticeId,
  gitFileTime,
  readGitFile,
  checkoutAt,
  blocksOf,
  isHeading,
  plainSentences,
  sentencesOf,
  gapAfter,
  plainText,
  errorLines,
  programsOf,
  errorsOf,
  publishable,
  publishableLine,
  hasRole,
  isMessage,
  SAME_MOMENT_MS,
  isTimeOfWrite,
  emptyTranscript,
  toolOf,
  languageOf,
  WARNING,
  isAssent,
  isThanks,
  RECENT_TURNS,
  isEdit,
  turnsOf,
  answerOf,
  isSameTurn,
  isRequest,
  languageOfChat,
  OPENING_CHARS,
  ticketsIn,
  numberOf,
  isSameTicket,
  REPEATED_RUNS,
  digestOf,
  isPartial,
  shortId,
  idMatches,
  isWholeIdOf,
  idsNamedBy,
  markFor,
  headerIfUnserved,
  quotable,
  readAndAdmit,
  admit,
  yieldIfDue,
  newStopGuard,
  prepareToStop,
  obeyStopGuard,
  isSound,
  forgetDocuments,
  searchedText,
  hasCommands,
  hasConversation,
  startsTurn,
  workedAt,
  didNoWork,
  addsNothing,
  isForkOf,
  hasSplitFrom,
  takesOver,
  withoutSplitParents,
  pathsOf,
  withoutForkParents,
  workOf,
  isWaiting,
  termsOf,
  exactTerms,
  queryTerms,
  positionsOf,
  subjectOf,
  countWords,
  isOtherSubject,
  straddles,
  MAX_CHAIN,
  chainOf,
  readChainOf,
  reasonsUnfinished,
  isUnsure,
  isArchived,
  isSideQuestion,
  sessionsWithTicket,
  storedWrites,
  idWithShortId,
  storedSessionIds,
  storedLineage,
  lineagesToCheck,
  storedJson,
  saveJson,
  isDone,
  saveSession,
  fileDocuments,
  countDocuments,
  isCurrent,
  isIndexed,
  Catalogue,
  unknownDirectories,
  discoverWorkspaces,
  HANDOFF_TEXT,
  handoffGateOf,
  SMALL_BATCH_BYTES,
  LARGE_BATCH_BYTES,
  Batch,
  passagesIn,
  SEQ_OF,
  partsOf,
  termLinesOf,
  contentOf,
  putSession,
  NOTHING_LEFT,
  Backfill,
  assertWritable,
  resolveInside,
  withLock,
  loadYaml,
  splitFrontMatter,
  withField,
  HANDOFF,
  NO_SESSION,
  assertHandoffFits,
  writeHandoff,
  findHandoffs,
  handoffAt,
  handoffSourcesIn,
  JOURNAL_TEXT,
  STREAMS,
  ID_PREFIX,
  isEntry,
  isWithdrawal,
  streamNamed,
  withOurFieldNames,
  assertValid,
  show,
  idsOf2 as idsOf,
  timeOf,
  describe,
  assertUtf8,
  JOURNAL,
  StreamReader,
  WITHDRAWN,
  supersededBy,
  idOf,
  delegationRef,
  delegationsAmong,
  decisionStates,
  entryStates,
  standingDecisions,
  standingInAll,
  mayHaveUnsearchedEntries,
  STASH2 as STASH,
  STASHES,
  EXPIRED,
  ACCESSED,
  NAME_BYTES,
  fileNameOf,
  hasStashFile,
  removedName,
  stashRef,
  cleanName,
  slugOf,
  accessTimes,
  listStashes,
  foldedName,
  resolveStash,
  HistoryIndexer,
  AGENT_NOTE,
  isNoteRequest,
  MARKERS,
  textOf,
  authorOf,
  objectiveIn,
  OUTCOME_UNKNOWN,
  OPENER2 as OPENER,
  POINTER_TEXT,
  modelsText,
  fold,
  transcriptOf,
  parseHeader,
  isSmall,
  readIfSmall,
  readFile2 as readFile,
  MTIME_GRAIN_MS,
  LogFiles,
  logsUnder
};
