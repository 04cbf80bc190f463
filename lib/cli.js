#!/usr/bin/env node

// src/cli/main.ts
import { createRequire as createRequire2 } from "node:module";

// src/messages/help.ts
var HELP = {
  program: "Search DSH's past sessions, and keep a workspace's stashes and journal.",
  cwd: "the workspace (default: the one around the current folder)",
  hint: "(--help shows the usage)",
  search: "find sessions, handoffs, stashes and journal entries",
  words: 'words, a date phrase such as "last week", or both',
  since: 'only what was said from then: a date, "yesterday", 3d, ...',
  until: "only what was said up to then, that day included",
  limit: "how many results",
  all: "every workspace",
  json: "print JSON",
  needsWords: "error: give words or a date to search for",
  show: "read a search result, from its latest exchanges back",
  id: "its id, or the start of one",
  showWords: "show only the passages that match these",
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
  rm: "delete a stash",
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
  doctor: "check the store and the index",
  theEntry: "the entry",
  unknownCommand: (id) => `error: unknown command ${JSON.stringify(id)}`,
  needsPipe: (what) => `error: pipe ${what} to standard input`,
  needsNumber: (max) => `It must be a whole number from 1 to ${max}.`,
  oldNode: (version) => `it needs Node 22.19 or later, as DSH does; this is ${version}`,
  noLibraries: "its dependencies are not installed; run `npm install --omit=dev` in its folder"
};

// src/platform/errors.ts
var messageOf = (error) => error instanceof Error ? error.message : typeof error === "string" ? error : "unknown error";
var codeOf = (error) => error?.code;

// src/platform/libraries.ts
import { createRequire } from "node:module";
var NAMES = [
  "commander",
  "fastest-levenshtein",
  "js-yaml",
  "marked",
  "micromatch",
  "porter2",
  "stubborn-fs",
  "valibot"
];
var require2 = createRequire(import.meta.url);
var loaded = {};
var library = (name) => loaded[name] ??= require2(name);
function librariesInstalled() {
  try {
    for (const name of NAMES) require2.resolve(name);
    return true;
  } catch {
    return false;
  }
}

// src/cli/doctor.ts
import { existsSync as existsSync4, statSync as statSync4 } from "node:fs";

// src/messages/phrase.ts
var phrase = (en2, zh2) => ({ en: en2, zh: zh2 });
var Refusal = class extends Error {
  phrase;
  constructor(reason) {
    super(reason.en);
    this.phrase = reason;
  }
};
var causeOf = (error) => error instanceof Refusal ? error.phrase : phrase(messageOf(error), messageOf(error));

// src/messages/stash.ts
var STASH = {
  created: (when) => phrase(`created ${when}`, `创建于 ${when}`),
  accessed: (when) => phrase(`accessed ${when}`, `访问于 ${when}`),
  expires: (when) => phrase(`⚠ expires ${when}`, `⚠ 将于 ${when} 过期`),
  none: phrase("No stashes.", "没有暂存。"),
  expired: (ids) => phrase(`In expired/, and still loadable: ${ids}`, `已移入 expired/，仍可加载：${ids}`),
  saved: (id, name, size, path2) => phrase(`Saved stash ${id} "${name}" (${size}) to ${path2}`, `已保存暂存 ${id}「${name}」（${size}）：${path2}`),
  cutHere: (lines, path2) => phrase(`[… cut here. All ${lines} lines are in ${path2} …]`, `[……此处有省略，全部 ${lines} 行见 ${path2}……]`),
  removed: (id, name) => phrase(`Removed stash ${id} "${name}".`, `已删除暂存 ${id}「${name}」。`),
  ambiguous: (shown, list2) => phrase(`Several stashes match "${shown}":${list2}`, `有多个暂存匹配“${shown}”：${list2}`),
  noMatch: (shown, list2) => phrase(
    `No stash matches "${shown}". ${list2 ? `There are:${list2}` : "This workspace has none."}`,
    `没有匹配“${shown}”的暂存。${list2 ? `现有：${list2}` : "本工作区还没有暂存。"}`
  ),
  theStash: phrase("The stash", "暂存内容"),
  empty: phrase("There is nothing to stash.", "没有可暂存的内容。"),
  justRemoved: (path2) => phrase(`${path2} has just been removed.`, `${path2} 刚刚被删除了。`),
  fullOrWrite: phrase("Use --full or --write, not both.", "--full 和 --write 只能二选一。"),
  unknownOption: (stray) => phrase(
    `${stray} is not an option. There are --full and --write.`,
    `没有 ${stray} 这个选项，只有 --full 和 --write。`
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
  willBeSent: (name, size) => phrase(`${name} (${size}) goes with your next message.`, `${name}（${size}）将随你的下一条消息发送。`),
  usage: phrase(
    "Usage: /stash save [name] [--full | --write] · load <id|name> [--full] · list · rm <id|name>",
    "用法：/stash save [名称] [--full | --write] · load <id|名称> [--full] · list · rm <id|名称>"
  ),
  unclearDate: (path2, field) => phrase(
    `${path2}: "${field}" is not a clear date; write it as YYYY-MM-DD`,
    `${path2}：“${field}”不是明确的日期，请写成 YYYY-MM-DD`
  )
};

// src/files/inside.ts
import { lstat, realpath } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";

// src/messages/files.ts
var FILES = {
  redacted: (mark) => phrase(`
What looked like a secret is now ${mark}.`, `
疑似密钥的内容已替换为 ${mark}。`),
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
    const { en: en2, zh: zh2 } = typeof what === "string" ? phrase(what, `${what} `) : what;
    return phrase(`${en2} is over the limit of ${mebibytes} MiB.`, `${zh2}超过了 ${mebibytes} MiB 的上限。`);
  },
  stoppedLooking: (glob, entries2) => phrase(`${glob}: stopped looking after ${entries2} entries`, `${glob}：查看 ${entries2} 项后已停止查找`),
  brokenFrontMatter: (path2, cause) => phrase(`${path2}: broken front matter (${cause})`, `${path2}：front matter 有误（${cause}）`)
};

// src/files/inside.ts
function assertWritable({ readOnly }) {
  if (!readOnly) return;
  throw new Refusal(FILES.readOnly);
}
async function inside(root, path2) {
  const top = await realpath(root);
  let real = top;
  for (const name of path2.split("/")) {
    real = join(real, name);
    const stats = await lstat(real).catch((error) => {
      if (codeOf(error) !== "ENOENT") throw error;
    });
    if (!stats?.isSymbolicLink()) continue;
    real = await realpath(real).catch(() => {
      throw new Refusal(FILES.brokenLink(path2));
    });
    const way = relative(top, real);
    if (way.split(sep)[0] === ".." || isAbsolute(way)) {
      throw new Refusal(FILES.linkLeavesWorkspace(path2));
    }
  }
  return real;
}

// src/files/read.ts
import { constants, readSync } from "node:fs";
import { open, readdir, stat } from "node:fs/promises";
import { basename } from "node:path";
var MIB = 1024 * 1024;
function ifMissing(error) {
  if (codeOf(error) !== "ENOENT") throw error;
}
var namesIn = async (folder) => await readdir(folder).catch(ifMissing) ?? [];
async function statFile(path2) {
  const stats = await stat(path2).catch(ifMissing);
  if (!stats || stats.isFile()) return stats;
  throw new Refusal(FILES.notRegular(basename(path2)));
}
var revisionOf = ({ size, mtimeMs }) => `${size}:${mtimeMs}`;
async function readStart(path2, size) {
  const file = await open(path2, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(size), 0, size, 0);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}
function assertSize(what, size, limit) {
  if (size > limit) throw new Refusal(FILES.tooLarge(what, limit / MIB));
}
async function readWhole(path2, limit) {
  const stats = await statFile(path2);
  if (!stats) return void 0;
  assertSize(basename(path2), stats.size, limit);
  return readStart(path2, stats.size);
}
function readAt(fd, position, length) {
  const buffer = Buffer.allocUnsafe(length);
  return buffer.subarray(0, readSync(fd, buffer, 0, length, position));
}

// src/text/budget.ts
var ELLIPSIS = "…";
var SOLITARY = /^[\n\x20-\x7e\u2010-\u2027\u3000-\u3011\u4e00-\u9fff\uff01-\uff5e]*$/;
var segmenter;
var graphemes = (text) => (segmenter ??= new Intl.Segmenter()).segment(text);
var bytes = (text) => Buffer.byteLength(text);
var charsIn = (text, max) => new TextEncoder().encodeInto(text, new Uint8Array(Math.max(0, max))).read;
function boundary(text, index, side = "before") {
  if (index <= 0 || index >= text.length) return Math.max(0, Math.min(index, text.length));
  if (SOLITARY.test(text.slice(index - 1, index + 1))) return index;
  const { index: start, segment } = graphemes(text).containing(index);
  return start === index || side === "before" ? start : start + segment.length;
}
function clip(text, max) {
  if (bytes(text) <= max) return text;
  const kept = text.slice(0, boundary(text, charsIn(text, max - bytes(ELLIPSIS)))).trimEnd();
  return kept && kept + ELLIPSIS;
}
function clipToEnd(text, max) {
  if (bytes(text) <= max) return text;
  const encoded = Buffer.from(text);
  let from = encoded.length - Math.max(0, max - bytes(ELLIPSIS));
  while (((encoded[from] ?? 0) & 192) === 128) from++;
  const kept = text.slice(boundary(text, text.length - encoded.toString("utf8", from).length, "after")).trimStart();
  return kept && ELLIPSIS + kept;
}
function clipChars(text, max) {
  if (text.length <= max) return text;
  const chars = SOLITARY.test(text) ? text.split("") : Array.from(graphemes(text), ({ segment }) => segment);
  if (chars.length <= max) return text;
  const kept = chars.slice(0, max - 1).join("");
  return kept.trimEnd() + ELLIPSIS;
}
function share(claims, total) {
  const shares = claims.map(() => 0);
  const modestFirst = [...claims.entries()].sort(([, a], [, b]) => a.need / a.weight - b.need / b.weight);
  let weights = claims.reduce((sum2, claim) => sum2 + claim.weight, 0);
  let left = Math.max(0, total);
  for (const [index, { need, weight }] of modestFirst) {
    left -= shares[index] = Math.min(need, Math.floor(left * weight / weights));
    weights -= weight;
  }
  return shares;
}

// src/text/decode.ts
import { isUtf8 } from "node:buffer";
function utf16Of(data) {
  if (data[0] === 255 && data[1] === 254) return "utf-16le";
  return data[0] === 254 && data[1] === 255 ? "utf-16be" : void 0;
}
var isUnicode = (data) => utf16Of(data) !== void 0 || isUtf8(data);
function decode(data) {
  const read2 = (encoding, fatal) => {
    try {
      return new TextDecoder(encoding, { fatal }).decode(data, { stream: true });
    } catch {
      return void 0;
    }
  };
  const text = read2(utf16Of(data) ?? "utf-8", true) ?? read2("gb18030", true) ?? read2("windows-1252", false) ?? "";
  return text.replace(/\r\n?/g, "\n");
}

// src/text/front-matter.ts
var FRONT_MATTER_CHARS = 16384;
var BLOCK = /^(\s*---[ \t]*\r?\n)((?:.*\r?\n)*?)((?:---|\.\.\.)[ \t]*(?:\r?\n|$))/;
var FIELD = /^["']?([\w-]+)["']?[ \t]*[:：][ \t]*(.*)$/gm;
function loadYaml(text) {
  const { loadAll, FAILSAFE_SCHEMA } = library("js-yaml");
  return loadAll(text, { schema: FAILSAFE_SCHEMA, maxAliases: 0 })[0];
}
function splitFrontMatter(text) {
  const block = BLOCK.exec(text.slice(0, FRONT_MATTER_CHARS));
  if (!block) return { fields: /* @__PURE__ */ new Map(), body: text };
  const [whole, , yaml = ""] = block;
  const document = (entries2) => ({
    fields: new Map(entries2.flatMap(([key, value]) => typeof value === "string" ? [[key.toLowerCase(), value]] : [])),
    body: text.slice(whole.length)
  });
  const lines = [...yaml.matchAll(FIELD)].map(([, key, value]) => [key, value.trim()]);
  if (lines.length === 0) return { fields: /* @__PURE__ */ new Map(), body: text };
  try {
    const loaded2 = loadYaml(yaml);
    if (typeof loaded2 !== "object" || loaded2 === null) throw new Error("it is not a list of `key: value`");
    return document(Object.entries(loaded2));
  } catch (error) {
    const unquoted = lines.map(([key, value]) => [key, value.replace(/^(["'])(.*)\1$/, "$2")]);
    return { ...document(unquoted), problem: error.message.split("\n")[0] };
  }
}
function withField(text, key, value) {
  const field = `${key}: ${value}`;
  const block = BLOCK.exec(text.slice(0, FRONT_MATTER_CHARS));
  const [whole = "", open4 = "", yaml = "", close = ""] = block ?? [];
  if (yaml.search(FIELD) < 0) return { head: `---
${field}
---
`, body: text };
  const line = new RegExp(`^["']?${key}["']?[ \\t]*[:：].*?([ \\t]#.*)?$`, "im");
  const lineEnd = open4.endsWith("\r\n") ? "\r\n" : "\n";
  const fields = line.test(yaml) ? yaml.replace(line, `${field}$1`) : yaml + field + lineEnd;
  return { head: open4 + fields + close + (close.endsWith("\n") ? "" : lineEnd), body: text.slice(whole.length) };
}

// src/text/quote.ts
var UNPRINTABLE = /\x1b\[[0-9;]{0,32}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
var HOST_MARKUP = /<(?=[|｜]|\/?(?:system|compacted-summary|referenced-sessions))/gi;
var MIN_LINE_BYTES = 24;
var printable = (text) => text.replace(/\r\n?|[\v\f\x85\u2028\u2029]/g, "\n").replace(UNPRINTABLE, "").toWellFormed();
var inert = (text) => printable(text).replace(HOST_MARKUP, "‹");
var oneLine = (text) => inert(text).replace(/\s+/g, " ").trim();
var quoteBlock = (text) => `> ${inert(text).replaceAll("\n", "\n> ")}`;
function quoteLines(heading, lines, budget) {
  const candidates2 = lines.map((line) => ({ ...line, prefix: `
> ${line.label}`, text: oneLine(line.text) })).map((line) => ({ ...line, need: bytes(line.text) })).filter((line) => line.need > 0);
  for (let count2 = candidates2.length; count2 > 0; count2--) {
    const kept = candidates2.slice(0, count2);
    const shares = share(kept, budget - bytes(heading + kept.map((line) => line.prefix).join("")));
    if (kept.some((line, index) => shares[index] < Math.min(line.need, MIN_LINE_BYTES))) continue;
    const cut = kept.map((line, index) => line.prefix + (line.keep ? clipToEnd : clip)(line.text, shares[index]));
    return heading + cut.join("");
  }
  return "";
}

// src/text/assignments.ts
var PASSWORD = "pass(?:word|wd|phrase)|pwd|(?<![a-z-])pass|密码|口令";
var KEY = "(?:api|access|secret|private|account|app|auth|signing|encryption|master)[ _-]?key|(?<=[_?&])key|密钥|秘钥";
var NAME = `(?:${PASSWORD}|${KEY}|secret|token|credentials?|令牌)`;
var SUFFIX = "(?:_(?:base|prod|production|dev|test|staging|old|new|\\d{1,2}))?";
var AFTER_NAME = String.raw`(?:\\?["'\x60]|\*\*)?\]?(?:: ?[a-z]{3,8}(?= ?= ))?`;
var JOINT = String.raw`[ \t]{0,16}(?::=|=>|[:：]\*\*|[:=：](?![:=])|(?:是|为|(?<= )is\b) ?[:：]?)[ \t]{0,16}|[ >]`;
var QUOTED = String.raw`([br]?(\\?["'\x60]))((?:(?!\5)[^\\\n]|(?!\5)\\.){1,4096})\5`;
var BARE = String.raw`["']?(?:[^\s"'\x60\u3000-\u9fff\uff00-\uffef]|'(?=\w)){1,8192}`;
var ASSIGNMENT = new RegExp(
  `(--(?:[a-z]{1,16}-)?|<)?(${NAME})${SUFFIX}${AFTER_NAME}(${JOINT})(?=${QUOTED}|(${BARE}))`,
  "gi"
);
var IS_PASSWORD = new RegExp(`^(?:${PASSWORD})$`, "i");
var ENDS_IN_NAME = new RegExp(`${NAME}(?=${SUFFIX}$)`, "i");
var CODE = /^(?:\[redacted\]|\$[{(]|\$[A-Z_]+$|<[\w -]+>$|[[{]$|\*+$|(?:process\.env|os\.environ|this|self)[.[]|[a-z_][\w.]{0,64}\((?:$|.*\)$)|(?:str|string|number|boolean|null|none|nil|undefined|true|false|required|optional|await|new)$)/i;
var EXPRESSION = /^[a-z_]{1,32}(?:\.[a-z_]{1,32}|\[\w{1,16}\]){1,8}$/i;
var PATH = /^(?:~|\.{1,2}|[A-Za-z]:)?[/\\][\w./\\-]*$|^[\w.-]+\/[\w./-]*\.[a-z]{1,5}$/;
var RANDOM_NAME = /(?:^|\/)(?=[^/]{0,64}\d)(?=[^/]{0,64}[A-Z])[A-Za-z\d]{12}/;
var WORD = /^(?:[A-Za-z][A-Za-z-]{0,11}|\d{1,5})[.!?:]?$/;
function isSecret({ name, value, quoted, joint, lead }) {
  if (!value || CODE.test(value) || value.length < 512 && PATH.test(value) && !RANDOM_NAME.test(value)) return false;
  const password = IS_PASSWORD.test(name);
  if (!quoted && EXPRESSION.test(value) && (!password || ENDS_IN_NAME.test(value))) return false;
  if (/^key$/i.test(name)) return joint === "=" && /^(?=.*\d)[\w-]{16,}$/.test(value) && !/^\w{8}-\w{4}-/.test(value);
  if (name === "pass" && lead === void 0 && joint.trim() !== "=" && !quoted)
    return !WORD.test(value) && joint.includes(":");
  if (joint === ">") return lead === "<";
  if (joint === " " && lead?.startsWith("--")) return !value.startsWith("-");
  if (joint === " ")
    return password && name !== "pass" && (quoted ? name === "PASSWORD" : /^[密口]/.test(name) && /^(?=.*\d).{6}/.test(value));
  if (/is|是|为/.test(joint) && !/[:：]/.test(joint)) return quoted || /^(?=.*[^A-Za-z.!?-]).{6}/.test(value);
  if (password || !WORD.test(value)) return true;
  return !/^\d+$/.test(value) && (joint === "=" || quoted && !/^(?:token|credentials?)$/i.test(name));
}
function isSecretField(key, value) {
  const name = ENDS_IN_NAME.exec(key)?.[0];
  return name !== void 0 && isSecret({ name, value, quoted: true, joint: ":" });
}
function replaceLabelled(text, replacement) {
  let result = "";
  let done = 0;
  ASSIGNMENT.lastIndex = 0;
  for (let match; match = ASSIGNMENT.exec(text); ) {
    const [, lead, name = "", joint = "", opening = "", , inQuotes, bare = ""] = match;
    const start = ASSIGNMENT.lastIndex + opening.length;
    const value = inQuotes ?? bare.replace(/(?:&\w{1,32}=|<\/).*$|[,;]$/, "");
    if (isSecret({ name, value, quoted: inQuotes !== void 0, joint, lead })) {
      result += text.slice(done, start) + replacement;
      ASSIGNMENT.lastIndex = done = start + value.length;
    } else if (bare.length > 256) {
      ASSIGNMENT.lastIndex = start + bare.length - 256;
    }
  }
  return result + text.slice(done);
}

// src/text/redact.ts
var REDACTED = "[redacted]";
var MARGIN_CHARS = 8192;
var KEY_EDGE = String.raw`[A-Z ]{0,32}PRIVATE KEY(?: BLOCK)?-----`;
var PRIVATE_KEY = new RegExp(
  String.raw`-----BEGIN ${KEY_EDGE}(?:(?:(?!-----)[^]){0,20000}?-----END ${KEY_EDGE}|(?:(?:\s|\\n){1,8}[\w+/=]{16,4096}){0,512})`,
  "g"
);
var TOKEN_SHAPES = [
  /(?:gh[pousr]|github_pat|[sr]k_(?:live|test)|whsec|gsk|shpat|dop_v1)_\w{16,}/,
  /(?:npm|hf)_[A-Za-z0-9]{30,}/,
  /(?:glpat-|xox[a-z]-|xapp-\d|pypi-AgE|AIza|ya29\.|GOCSPX-)[\w-]{10,}/,
  /(?:AKIA|ASIA)[A-Z0-9]{16}|(?:LTAI|AKID)[A-Za-z0-9]{12,}/,
  /SG\.[\w-]{16,64}\.[\w-]{16,}/,
  /(?:bot)?\d{8,12}:AA[\w-]{30,}/,
  /hooks\.slack\.com\/services\/[\w/]{20,}/,
  /(?<![_-])eyJ[\w-]{5,}\.[\w-]{2,}\.[\w-]*/
];
var TOKEN = new RegExp(`(?<![A-Za-z0-9])(?:${TOKEN_SHAPES.map((shape) => shape.source).join("|")})`, "g");
var SK_KEY = /(?<![A-Za-z0-9])(?:sk|xai|tvly)-[\w-]{12,}/g;
var RANDOM_RUN = /[A-Za-z0-9]{16}|(?=[A-Za-z]{0,7}\d)[A-Za-z0-9]{8}/;
var IN_CONTEXT = [
  /(:\/\/[^\s:/[]{0,128}:)(?!\d{1,5}[/?#])(?:[^\s/]{1,256}|[\w/+=]{1,64})(?=@)/g,
  /(:\/\/)[A-Za-z0-9]{20,128}(?=@)/g,
  /(\w:)[^\s:@]{1,64}(?=@tcp\()/g,
  /(\bcurl\b.{0,200}? (?:-u|--user)[ =]["']?[\w.@-]{1,64}:)(?!\$)[^\s"']{1,256}/g,
  /(\bmysql(?:dump|admin)? .{0,200}?(?<= )-p)(?!\$)\S{1,256}/g,
  /(authorization["']?[ \t]{0,4}[:=][ \t]{0,4}["']?(?:(?:bearer|basic|token) {1,4}|(?=[a-z]{0,64}\d))|\bbearer {1,4}(?=[\w.~+/-]{0,64}\d))[\w.~+/=-]{8,}/gi
];
function redact(text) {
  const shapeless = text.replace(PRIVATE_KEY, REDACTED).replace(TOKEN, REDACTED).replace(SK_KEY, (key) => RANDOM_RUN.test(key) ? REDACTED : key);
  const placeless = IN_CONTEXT.reduce((rest, pattern) => rest.replace(pattern, `$1${REDACTED}`), shapeless);
  return replaceLabelled(placeless, REDACTED);
}
function redactJson(value, key = "") {
  if (Array.isArray(value)) return value.map((item) => redactJson(item, key));
  if (typeof value === "object" && value !== null) {
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [redact(name), redactJson(item, name)]));
  }
  if (typeof value !== "string") return value;
  return isSecretField(key, value) ? REDACTED : redact(value);
}
function scrub(text, maxChars = Infinity) {
  const half = Math.floor(maxChars / 2);
  const window = half + MARGIN_CHARS;
  const ends = (head2, headEnd, tail2, tailStart) => `${head2.slice(0, boundary(head2, headEnd))}
…
${tail2.slice(boundary(tail2, tailStart, "after"))}`;
  if (text.length <= 2 * window) {
    const whole = redact(printable(text));
    return whole.length <= maxChars ? whole : ends(whole, half, whole, whole.length - half);
  }
  const head = scrub(text.slice(0, window));
  return ends(head, head.length - MARGIN_CHARS, scrub(text.slice(-window)), MARGIN_CHARS);
}

// src/text/time.ts
var MINUTE = 6e4;
var HOUR = 60 * MINUTE;
var DAY = 24 * HOUR;
var isWithin = (period, time) => !period || time >= period.since && time < period.until;
var lastZone;
function zoneFormat(zone) {
  if (lastZone?.zone === zone) return lastZone.format;
  lastZone = { zone };
  try {
    lastZone.format = new Intl.DateTimeFormat("en-US", { timeZone: zone, timeZoneName: "longOffset" });
  } catch {
  }
  return lastZone.format;
}
function parseOffset(text) {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d?):?(\d\d)?/.exec(text) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}
function offsetAt(time, zone) {
  const format = zone === void 0 ? void 0 : zoneFormat(zone);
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
  const text = written.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").replace(/^ ?(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?| $/g, "");
  const instant = (time) => ({ since: time, until: time });
  if (/^\d{10}(?:\d{3})?$/.test(text)) return instant(Number(text.padEnd(13, "0")));
  const date = DATE_SPELLINGS.map((spelling) => spelling.exec(text)).find(Boolean);
  const day = date ? midnight(date.groups) : NaN;
  if (!date || Number.isNaN(day)) return void 0;
  if (date[0] === text) return { since: fromWallClock(day, zone), until: fromWallClock(day + DAY, zone) };
  const [, h, minutes, seconds = "0", half, offset] = TIME_OF_DAY.exec(text.slice(date[0].length)) ?? [];
  if (h === void 0 || Number(h) > 24 || Number(minutes) > 59) return void 0;
  const hours = half ? Number(h) % 12 + (half === "pm" ? 12 : 0) : Number(h);
  const wall = day + hours * HOUR + Number(minutes) * MINUTE + Math.round(Number(seconds.replace(",", ".")) * 1e3);
  return instant(offset ? wall - parseOffset(offset) : fromWallClock(wall, zone));
}

// src/notes/stash/files.ts
var STASHES = ".dsh/stashes";
var EXPIRED = `${STASHES}/expired`;
var NAME_BYTES = 200;
var FILE_NAME_BYTES = 96;
var fileNameOf = ({ path: path2 }) => path2.slice(path2.lastIndexOf("/") + 1);
var refOf = (stash) => String(stash.id ?? fileNameOf(stash));
var cleanName = (name) => clip(oneLine(redact(name)), NAME_BYTES);
function slugOf(name) {
  const words = name.normalize("NFKC").toLowerCase().match(/[\p{L}\p{M}\p{N}_]+/gu) ?? [];
  return clip(words.join("-"), FILE_NAME_BYTES).replace(/-?…$/, "") || "stash";
}
async function readStash(root, path2, zone, problems) {
  const real = await inside(root, path2);
  const stats = await statFile(real);
  if (!stats) return [];
  const { fields, problem: problem2 } = splitFrontMatter(decode(await readStart(real, Math.min(stats.size, FRONT_MATTER_CHARS))));
  if (problem2) problems.push(FILES.brokenFrontMatter(path2, problem2));
  const date = (key) => {
    const written = fields.get(key)?.replace(/^(?:null|never|~)$/i, "");
    const period = written ? parseDate(written, zone) : void 0;
    if (written && !period) problems.push(STASH.unclearDate(path2, `${key}: ${written}`));
    return written ? period?.since ?? stats.mtimeMs : void 0;
  };
  const [, number, stem2 = ""] = /(?:^|\/)(?:(\d{1,9})(?:[-_ ]|(?=\.md$)))?([^/]*)\.md$/i.exec(path2);
  const id = /^#?(\d{1,9})$/.exec(fields.get("id")?.trim() ?? "")?.[1] ?? number;
  const created = date("created") ?? stats.mtimeMs;
  const name = cleanName(fields.get("name") || stem2);
  const mode = cleanName(fields.get("mode") || "summary").toLowerCase();
  const expired = path2.startsWith(`${EXPIRED}/`);
  const accessed = date("accessed") ?? created;
  return [{ id: id === void 0 ? void 0 : Number(id), name, mode, created, accessed, expired, path: path2, real, stats }];
}
async function listStashes(root, zone) {
  const stashes2 = [];
  const problems = [];
  for (const folder of [STASHES, EXPIRED]) {
    for (const name of await namesIn(await inside(root, folder))) {
      if (!/^[^.].*\.md$/i.test(name) || /^readme\.md$/i.test(name)) continue;
      const unreadable = (error) => (problems.push(causeOf(error)), []);
      stashes2.push(...await readStash(root, `${folder}/${name}`, zone, problems).catch(unreadable));
    }
  }
  return { stashes: stashes2.sort((a, b) => (a.id ?? Infinity) - (b.id ?? Infinity) || a.created - b.created), problems };
}
function resolveStash(stashes2, typed) {
  const fold = (text) => text.normalize("NFKC").toLowerCase().trim();
  const ref = fold(typed).replace(/^stash:|^#(?=\d+$)/, "");
  const namesOf = (stash) => [fold(stash.name), slugOf(stash.name)];
  const isNumber = /^\d+$/.test(ref);
  const matches = [
    stashes2.filter((stash) => isNumber && stash.id === Number(ref) || fold(fileNameOf(stash)) === ref),
    stashes2.filter((stash) => fold(stash.name) === ref).sort((a, b) => a.created - b.created).slice(-1),
    stashes2.filter((stash) => slugOf(stash.name) === ref),
    // A mistyped id must not reach, and perhaps remove, a stash whose name merely starts with that digit.
    stashes2.filter((stash) => ref && !/^\d{1,3}$/.test(ref) && namesOf(stash).some((name) => name.startsWith(ref)))
  ].find((found) => found.length > 0);
  if (matches?.length === 1) return matches[0];
  const shown = clip(oneLine(typed), NAME_BYTES);
  const list2 = (matches ?? stashes2).map((stash) => `
  ${stash.id ?? "-"}  ${stash.name}  (${oneLine(fileNameOf(stash))})`).slice(-30).join("");
  if (matches) throw new Refusal(STASH.ambiguous(shown, list2));
  throw new Refusal(STASH.noMatch(shown, list2));
}

// src/notes/stash/stashes.ts
import { mkdir as mkdir2 } from "node:fs/promises";
import { dirname as dirname2, join as join3 } from "node:path";

// src/files/lock.ts
import { setTimeout as setTimeout2 } from "node:timers/promises";

// src/platform/sqlite.ts
var RESULT_CODES = /* @__PURE__ */ new Map([
  [1, "corrupt"],
  // a table or column is not as we made it
  [5, "busy"],
  [6, "busy"],
  [11, "corrupt"],
  [15, "busy"],
  [26, "corrupt"]
]);
function troubleOf(error) {
  if (error instanceof SyntaxError) return "corrupt";
  return RESULT_CODES.get(Number(error?.errcode) & 255);
}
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

// src/files/lock.ts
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
    for (const deadline = performance.now() + WAIT_MS; !acquire(); await setTimeout2(5 + Math.random() * 20)) {
      if (performance.now() < deadline) continue;
      throw new Refusal(FILES.lockHeld(lockFile, WAIT_MS / 1e3));
    }
    return await work();
  } finally {
    db.close();
  }
}

// src/files/write.ts
import { randomUUID } from "node:crypto";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { basename as basename2, dirname, join as join2 } from "node:path";
var IN_USE = /* @__PURE__ */ new Set(["EPERM", "EBUSY", "EACCES"]);
var RETRY = { timeout: 2e3, interval: 50 };
var draftBeside = (path2) => join2(dirname(path2), `.${randomUUID()}.tmp`);
async function moveFile(from, to, named = from) {
  try {
    await rename(from, to).catch(() => library("stubborn-fs").default.retry.rename(RETRY)(from, to));
  } catch (error) {
    throw IN_USE.has(codeOf(error)) ? new Refusal(FILES.inUse(basename2(named), String(codeOf(error)))) : error;
  }
}
async function removeFile(path2) {
  const aside = draftBeside(path2);
  await moveFile(path2, aside);
  await rm(aside);
}
async function writeAtomically(path2, data, newMode = 438) {
  const draft = draftBeside(path2);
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
  await writeFile(join2(path2, ".gitignore"), gitignore, { flag: "wx" }).catch((error) => {
    if (codeOf(error) !== "EEXIST") throw error;
  });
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
async function advanceId(root, stashes2, more) {
  const path2 = await inside(root, LAST_ID);
  const noted = Number(/\d{1,9}/.exec(decode(await readWhole(path2, MIB) ?? Buffer.alloc(0)))?.[0] ?? 0);
  const named = (await namesIn(dirname2(path2))).map((name) => Number(/^\d{1,9}(?=-)/.exec(name)?.[0] ?? 0));
  const id = [...named, ...stashes2.map((stash) => stash.id ?? 0)].reduce((a, b) => Math.max(a, b), noted) + more;
  await writeAtomically(path2, `${id}
`);
  return id;
}
var entryOf = async (root, stash) => join3(await inside(root, dirname2(stash.path)), fileNameOf(stash));
async function move(root, stash, to) {
  const folder = await inside(root, to);
  await mkdir2(folder, { recursive: true });
  const taken = new Set((await namesIn(folder)).map((name2) => name2.toLowerCase()));
  let name = fileNameOf(stash);
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = fileNameOf(stash).replace(/\.md$/i, `-${copy}.md`);
  await moveFile(await entryOf(root, stash), join3(folder, name));
  return `${to}/${name}`;
}
var expiryOf = ({ created, accessed }, ttlDays) => ttlDays === 0 ? Infinity : Math.max(created, accessed) + ttlDays * DAY;
async function currentStashes(folder, ttlDays, clock) {
  const isDue = (stash) => !stash.expired && expiryOf(stash, ttlDays) <= clock.now;
  const listing = await listStashes(folder.root, clock.zone);
  if (folder.readOnly || !listing.stashes.some(isDue)) return listing;
  await changing(folder, clock, async (stashes2) => {
    for (const stash of stashes2.filter(isDue)) await move(folder.root, stash, EXPIRED);
  });
  return listStashes(folder.root, clock.zone);
}
async function saveStash(folder, draft, clock) {
  assertStashFits(bytes(draft.body));
  if (!draft.body.trim()) throw new Refusal(STASH.empty);
  const name = cleanName(draft.name) || "stash";
  const body = redact(draft.body).trimEnd();
  return changing(folder, clock, async (stashes2) => {
    const id = await advanceId(folder.root, stashes2, 1);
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
  const open4 = async (stashes3) => {
    const stash = resolveStash(stashes3, ref);
    const data = await contentOf(stash);
    const body = splitFrontMatter(decode(data)).body.replace(/^\n+/, "").trimEnd();
    if (folder.readOnly) return { stash, body };
    await writeAtomically(stash.real, touched(data, clock.now));
    return { stash: { ...stash, path: stash.expired ? await move(folder.root, stash, STASHES) : stash.path }, body };
  };
  const { stashes: stashes2 } = await listStashes(folder.root, clock.zone);
  resolveStash(stashes2, ref);
  return folder.readOnly ? open4(stashes2) : changing(folder, clock, open4);
}
async function removeStash(folder, ref, clock) {
  assertWritable(folder);
  resolveStash((await listStashes(folder.root, clock.zone)).stashes, ref);
  return changing(folder, clock, async (stashes2) => {
    const stash = resolveStash(stashes2, ref);
    await advanceId(folder.root, stashes2, 0);
    await removeFile(await entryOf(folder.root, stash));
    return stash;
  });
}

// src/messages/chat.ts
var CHAT = {
  excluded: phrase("This workspace is excluded by the `exclude` setting.", "本工作区已被 `exclude` 配置排除。"),
  noWorkspace: phrase("This chat has no workspace.", "本会话没有工作区。"),
  continuingFrom: (title) => phrase(`Continuing from ${title}`, `接续自 ${title}`),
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

// src/commands/stash.ts
var STASH_ALIASES = { save: ["s"], load: ["l"], list: ["ls"], rm: ["d", "delete", "remove"] };
var WARN_DAYS = 2;
var MAX_LINES = 200;
var HEAD_LINES = 50;
var TAIL_LINES = 20;
var MAX_BYTES = 64 * 1024;
var sizeText = (size) => size < 1024 ? `${size} B` : `${(size / 1024).toFixed(1)} KiB`;
async function list({ folder, settings, clock, language }) {
  const { stashes: stashes2, problems } = await currentStashes(folder, settings.stashTtlDays, clock);
  const row = (stash) => {
    const expiry = expiryOf(stash, settings.stashTtlDays);
    const soon = !stash.expired && expiry - clock.now <= WARN_DAYS * DAY && formatTime(expiry, clock.zone);
    return [
      `${oneLine(refOf(stash))}  ${stash.name}`,
      stash.mode,
      sizeText(stash.stats.size),
      STASH.created(formatTime(stash.created, clock.zone))[language],
      STASH.accessed(formatTime(stash.accessed, clock.zone))[language],
      ...soon ? [STASH.expires(soon)[language]] : []
    ].join(" · ");
  };
  const [active, expired] = [stashes2.filter((each) => !each.expired), stashes2.filter((each) => each.expired)];
  const expiredIds = clipToEnd(expired.map((stash) => oneLine(refOf(stash))).join(", "), 200);
  return [
    ...active.length > 0 ? active.map(row) : [STASH.none[language]],
    ...expiredIds ? [STASH.expired(expiredIds)[language]] : [],
    ...problems.map((problem2) => oneLine(problem2[language]))
  ].join("\n");
}
async function save(context, draft) {
  const { folder, settings, clock, language } = context;
  const { id, name, path: path2, size, redacted } = await saveStash(folder, draft, clock);
  await currentStashes(folder, settings.stashTtlDays, clock).catch(() => "the next list will say why");
  return STASH.saved(id, name, sizeText(size), path2)[language] + redactionNote(redacted, language);
}
async function load2(context, ref, full) {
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
  const [id, { name, path: path2 }] = [refOf(stash), stash];
  return { path: path2, text: STASH.removed(id, name)[language] };
}

// src/files/home.ts
import { chmodSync, existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname as dirname4, join as join5, resolve } from "node:path";

// src/platform/name.ts
var PLUGIN = "session-continuity";

// src/files/paths.ts
import { realpath as realpath2 } from "node:fs/promises";
import { homedir } from "node:os";
import { basename as basename3, dirname as dirname3, join as join4 } from "node:path";
var comparable = (path2, platform = process.platform) => platform === "win32" ? path2.replaceAll("/", "\\").toLowerCase() : path2;
var expandHome = (path2) => path2.replace(/^~(?=$|[\\/])/, () => homedir());
async function realPath(path2) {
  try {
    return await realpath2(path2);
  } catch {
    return dirname3(path2) === path2 ? path2 : join4(await realPath(dirname3(path2)), basename3(path2));
  }
}
function* selfAndParents(path2) {
  yield path2;
  if (dirname3(path2) !== path2) yield* selfAndParents(dirname3(path2));
}
var isGlob = (pattern) => /[*?[{(]/.test(pattern);

// src/files/home.ts
var dshHome = () => resolve(expandHome(process.env.DSH_HOME?.trim() ? process.env.DSH_HOME : "~/.dsh"));
var ownPath = (...names) => join5(dshHome(), PLUGIN, ...names);
function readJson(path2) {
  try {
    return existsSync(path2) ? JSON.parse(readFileSync(path2, "utf8")) : void 0;
  } catch {
    return void 0;
  }
}
var storePath = () => ownPath("store.db");
var recordedSettings = () => readJson(ownPath("settings.json"));
function makePrivateFolder(path2) {
  mkdirSync(path2, { recursive: true, mode: 448 });
  if (statSync(path2).mode & 63) chmodSync(path2, 448);
}

// src/messages/cli.ts
var CLI = {
  howToIndex: phrase(
    "To index history, leave `dsh web` idle for a moment with the plugin installed, or run /recall in it.",
    "请在装有本插件的 `dsh web` 中稍等片刻，或运行一次 /recall，即可索引历史会话。"
  ),
  store: (path2, size) => phrase(`Store: ${path2} (${size})`, `存储：${path2}（${size}）`),
  indexed: (sessions, workspaces) => phrase(
    `Index: ${sessions} sessions in ${workspaces} workspaces`,
    `索引：${workspaces} 个工作区，共 ${sessions} 个会话`
  ),
  neverRan: (folder) => phrase(
    `The plugin has not run in this DSH home (${folder}). Install it, or set DSH_HOME.`,
    `插件尚未在此 DSH 目录中运行过（${folder}）。请先安装，或设置 DSH_HOME。`
  ),
  off: phrase("The plugin is off in DSH's settings.", "插件已在 DSH 配置中关闭。"),
  damaged: phrase(
    "The store is damaged. Delete it; it is rebuilt from the logs.",
    "存储已损坏。删除即可，它会根据日志重建。"
  ),
  indexEmpty: phrase("The index is empty. ", "索引是空的。"),
  indexBehind: (missing) => phrase(`The index is behind: sessions not indexed yet: ${missing}. `, `索引尚未完成：还有 ${missing} 个会话。`),
  allWell: phrase("All is well.", "一切正常。"),
  notAFolder: (root) => phrase(`--cwd: ${root} is not a folder.`, `--cwd：${root} 不是文件夹。`),
  otherWorkspaces: phrase(" For other workspaces, pass --cwd or --all.", "要搜索其他工作区，请加 --cwd 或 --all。"),
  emptyFor: (cwd, how) => phrase(`The index is empty for ${cwd}. ${how}`, `${cwd} 的索引是空的。${how}`),
  behind: (missing, how) => phrase(
    `The index is behind: sessions not indexed yet: ${missing}. ${how}`,
    `索引尚未完成：还有 ${missing} 个会话。${how}`
  ),
  behindElsewhere: (how) => phrase(`The index is behind for other workspaces. ${how}`, `其他工作区的索引尚未完成。${how}`),
  more: (page) => phrase(`More: --page ${page}`, `更多内容：--page ${page}`),
  noStore: phrase("none", "不存在"),
  settings: (scope, exclude) => phrase(
    `Settings: scope ${scope}; exclude ${exclude || "none"}`,
    `配置：scope ${scope}；exclude ${exclude || "无"}`
  )
};

// src/cli/run.ts
import { existsSync as existsSync3, statSync as statSync3 } from "node:fs";
import { homedir as homedir2 } from "node:os";
import { dirname as dirname9, join as join8, resolve as resolve3 } from "node:path";

// src/config.ts
import { inspect } from "node:util";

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
var show = (value) => inspect(value, { breakLength: Infinity, compact: true, depth: 1, maxArrayLength: 5, maxStringLength: 60 });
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
  const warn2 = (problem2, privacy, otherwise) => {
    off ||= privacy;
    warnings.push(`${problem2}; ${privacy ? CONFIG.off : otherwise}`);
  };
  const isMapping = typeof config === "object" && !Array.isArray(config);
  if (!isMapping && config !== void 0) {
    const privacy = flag.read(config) === false || /enabl|exclu/i.test(show(config));
    warn2(CONFIG.notAMapping(show(config)), privacy, CONFIG.usingDefaults);
  }
  for (const [name, value] of Object.entries(isMapping ? config ?? {} : {})) {
    const key = KEYS.find((known) => squash(known) === squash(name));
    if (key === void 0) {
      const nearest = nearestKey(name);
      const nested = typeof value === "object" && Object.keys(value ?? {}).some((inner) => isPrivacyKey(squash(inner)));
      const privacy = nested || nearest.close && isPrivacyKey(nearest.key);
      warn2(CONFIG.unknownKey(show(name), nearest.key), privacy, CONFIG.ignored);
    } else if (value != null || key === "enabled") {
      const read2 = READERS[key].read(value);
      if (read2 !== void 0) Object.assign(given, { [key]: read2 });
      else warn2(CONFIG.badValue(key, READERS[key].expected, show(value)), isPrivacyKey(key), CONFIG.usingDefault);
    }
  }
  const settings = { ...DEFAULTS, ...given };
  settings.maxBytes = given.maxBytes ?? settings.summaryBytes + settings.tailBytes + FRAME_BYTES;
  settings.enabled &&= !off;
  return { settings, warnings };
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
    if (this.#bySubject.get(subject) !== line) this.#onNew(line);
    this.#bySubject.delete(subject);
    this.#bySubject.set(subject, line);
    for (const oldest of [...this.#bySubject.keys()].slice(0, -MAX_FAULTS)) this.#bySubject.delete(oldest);
  }
  /** Runs `work`; a failure becomes a fault and `undefined`. */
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

// src/messages/search.ts
var SEARCH = {
  supersededBy: (id) => phrase(`superseded by ${id}`, `已被 ${id} 取代`),
  dayRange: (first, last) => phrase(`${first} to ${last}`, `${first} 至 ${last}`),
  dateReadAs: (typed, days) => phrase(`"${typed}" was read as ${days}.`, `“${typed}”按 ${days} 理解。`),
  outsidePeriod: phrase(
    "Nothing matches in that period. The best matches outside it:",
    "该时段内没有匹配，以下是时段之外最相关的结果："
  ),
  tooCommon: phrase("No match: those words are too common to search for.", "没有匹配：这些词太常见，无法用于搜索。"),
  noMatch: phrase("No match.", "没有匹配。"),
  unfinished: (seconds) => phrase(`Indexing did not finish within ${seconds} s.`, `索引未能在 ${seconds} 秒内完成。`),
  notIndexed: (missing) => phrase(
    `Sessions not indexed yet: ${missing}. Search again to go on.`,
    `还有 ${missing} 个会话尚未索引，再次搜索即可继续。`
  ),
  searchAgain: phrase("Search again to go on.", "再次搜索即可继续。"),
  unreadable: (unreadable) => phrase(`Sessions that could not be read: ${unreadable}.`, `有 ${unreadable} 个会话无法读取。`),
  emptyQuery: phrase("Give a few words or a date to search for.", "请输入几个关键词或一个日期。"),
  unknownId: (id, missing) => phrase(
    `Nothing within reach has the id "${id}".${missing ? ` Sessions not indexed yet: ${missing}.` : ""}`,
    `可见范围内没有 id 为“${id}”的内容。${missing ? `还有 ${missing} 个会话尚未索引。` : ""}`
  ),
  ambiguousId: (id, count2, list2) => phrase(`"${id}" fits ${count2} sessions:${list2}`, `“${id}”对应 ${count2} 个会话：${list2}`),
  locked: phrase("The search index is locked by another process. Try again.", "搜索索引正被其他进程占用，请重试。"),
  matches: (count2) => phrase(`Matches: ${count2}
`, `找到 ${count2} 条：
`),
  unclearTime: (text) => phrase(
    `"${text}" is not a clear time. Write YYYY-MM-DD, YYYY-MM-DD HH:MM, "yesterday" or a time back such as 2h or 3d.`,
    `无法确定“${text}”是什么时间。请写成 YYYY-MM-DD、YYYY-MM-DD HH:MM、“昨天”，或 2h、3d 这样的时长。`
  ),
  filesChanged: phrase("Files changed: ", "改动的文件："),
  state: phrase("State (quoted):", "状态（引用）："),
  matchingPassages: phrase("Matching passages (quoted):", "匹配的段落（引用）："),
  text: phrase("Text (quoted):", "内容（引用）："),
  lastPage: (number) => phrase(`The last page is ${number}.`, `最后一页是第 ${number} 页。`),
  noPassage: phrase("No passage matches.", "没有匹配的段落。"),
  queryTooLong: (limit) => phrase(`The query is over the limit of ${limit} characters.`, `查询超过了 ${limit} 个字符的上限。`),
  emptyPeriod: phrase("Those dates leave no time to search.", "这些日期之间没有可搜索的时段。"),
  kinds: {
    session: phrase("session", "会话"),
    handoff: phrase("handoff", "交接文件"),
    stash: phrase("stash", "暂存"),
    decision: phrase("decision", "决定"),
    journal: phrase("journal", "日志")
  }
};

// src/platform/deadlines.ts
function abortable(work, signal) {
  return new Promise((resolve4, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort, { once: true });
    Promise.resolve(work).then(resolve4, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
var Timeout = class extends Error {
};
async function within(ms, outer, work) {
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
var atMost = (ms, outer, work) => within(ms, outer, work).catch((error) => {
  if (error instanceof Timeout && !outer?.aborted) return void 0;
  throw error;
});

// src/search/search.ts
import { existsSync as existsSync2 } from "node:fs";
import { dirname as dirname5 } from "node:path";

// src/sessions/ids.ts
var shortId = (id) => /[0-9a-f]{8}(?=-[0-9a-f]{4}-)/i.exec(id)?.[0] ?? oneLine(id.replace(/^session-/, "")).slice(0, 8);
function idMatches(id, typed) {
  const start = typed.toLowerCase().replace(/^session-/, "");
  const uuid = id.toLowerCase().slice(Math.max(0, id.indexOf(shortId(id))));
  return id === typed || start !== "" && uuid.startsWith(start);
}

// src/search/dates.ts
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
function numberOf(text) {
  if (/^\d/.test(text)) return Number(text);
  if (/^[a-z]/i.test(text)) return NUMBERS.indexOf(text.toLowerCase()) + 1 || 1;
  const digit = (char = "") => char ? "一二三四五六七八九".indexOf(char.replace("两", "二")) + 1 : 0;
  const [tens, ones] = text.split("十");
  return ones === void 0 ? digit(tens) : (digit(tens) || 1) * 10 + digit(ones);
}
var alone = (phrase2) => String.raw`(?<![\w/\\.-])(?:${phrase2})(?:['’]s)?(?![\w/\\-]|\.\w)`;
var WEEKDAY = "([二三四五六末]|一(?![直些起共个次])|日(?![志期报常程])|天(?![气天]))?";
var PHRASES = [
  ["大前天", (today) => daysAgo(today, 3)],
  [`${alone("(?:the )?day before yesterday")}|(?<![当目之以提])前天`, (today) => daysAgo(today, 2)],
  [`${alone("yesterday")}|昨天`, (today) => daysAgo(today, 1)],
  [`${alone("today")}|今天`, (today) => daysAgo(today, 0)],
  [alone(String.raw`(\d{1,4}|a|${NUMBERS.join("|")}) days? ago`), (today, n) => daysAgo(today, numberOf(n))],
  [
    String.raw`(?<!\d)(\d{1,4}|[二三四五六七八九]?十[一二三四五六七八九]?|[一二两三四五六七八九]) ?天[以之]?前`,
    (today, n) => daysAgo(today, numberOf(n))
  ],
  [
    `${alone("this week")}|(?:(?<![文版脚基成样副日])本周|这周|这个?星期)(?![期报])${WEEKDAY}`,
    (today, day) => weeksAgo(today, 0, day)
  ],
  [`上上周${WEEKDAY}`, (today, day) => weeksAgo(today, 2, day)],
  [`${alone("last week")}|(?:(?<![线加])上周(?!期)|上个?星期)${WEEKDAY}`, (today, day) => weeksAgo(today, 1, day)],
  [`${alone("this month")}|这个月`, (today) => monthsAgo(today, 0)],
  [`${alone("last month")}|上个月`, (today) => monthsAgo(today, 1)]
];
function splitDate(query2, { now, zone }) {
  const found = [];
  let words = query2.normalize("NFKC").replace(/\s+/g, " ");
  words = words.replace(new RegExp(alone(String.raw`\d{4}-\d\d-\d\d`), "g"), (phrase2) => {
    const day = parseDate(phrase2.slice(0, 10), zone);
    return day && found.push({ ...day, phrase: phrase2 }) ? " " : phrase2;
  });
  for (const [source, span] of PHRASES) {
    words = words.replace(new RegExp(source, "gi"), (phrase2, captured) => {
      const [first, after] = span(Math.floor(wallClock(now, zone).getTime() / DAY) * DAY, captured);
      found.push({ since: fromWallClock(first, zone), until: fromWallClock(after, zone), phrase: phrase2 });
      return " ";
    });
  }
  if (found.length === 0) return { words };
  const since2 = Math.min(...found.map((each) => each.since));
  const until = Math.max(...found.map((each) => each.until));
  return { words, date: { since: since2, until, phrase: found.map(({ phrase: phrase2 }) => phrase2).join(", ") } };
}
var UNITS = { m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY };
function readMoment(text, clock) {
  const [, amount, unit = ""] = /^(\d{1,5}) ?(m|h|d|w)(?:ins?|inutes?|ours?|ays?|eeks?)?(?: ago)?$/i.exec(text.trim()) ?? [];
  const back = clock.now - Number(amount) * UNITS[unit.toLowerCase()];
  const { words, date } = splitDate(text, clock);
  const period = parseDate(text, clock.zone) ?? (words.trim() ? void 0 : date);
  if (period) return period;
  if (amount) return { since: back, until: back };
  throw new Refusal(SEARCH.unclearTime(text));
}

// src/search/vocabulary.ts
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

// src/search/terms.ts
var MAX_WORD_CHARS = 48;
var MAX_CACHED_WORDS = 16e3;
var MAX_CACHED_CHARS = 12;
var TOKEN2 = /([\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af\u{20000}-\u{3134f}]+)|[0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff]+(?:['’](?:s|t|d|m|re|ve|ll)\b)?/gu;
var VERSIONED = /^([A-Za-z]{3,})\d{1,3}$/;
var CAMEL_JOINT = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
var normalized = (text) => text.normalize("NFKC").replace(/\bc\+\+/gi, "cpp").replace(/\b([cf])#/gi, "$1sharp");
var cache = /* @__PURE__ */ new Map();
function stem(word) {
  const plain = word.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "");
  return !plain || STOP_WORDS.has(plain) ? [] : [library("porter2").stem(IRREGULAR.get(plain) ?? plain)];
}
function wordTerms(token) {
  if (token.length > MAX_WORD_CHARS || /n['’]t$/i.test(token)) return [];
  let terms = cache.get(token);
  if (!terms) {
    const word = token.replace(/['’].*/, "");
    const parts = word.split(CAMEL_JOINT);
    terms = (parts.length > 1 ? [word, ...parts] : parts).flatMap(stem);
    if (cache.size >= MAX_CACHED_WORDS) cache.clear();
    if (token.length <= MAX_CACHED_CHARS) cache.set(token, terms);
  }
  return terms;
}
var pairsOf = (chars) => chars.slice(1).map((char, index) => chars[index] + char);
function termsOf(text) {
  const terms = [];
  for (const [token, run] of normalized(text).matchAll(TOKEN2)) {
    const chars = run && Array.from(run);
    if (chars) terms.push(...pairsOf(chars), ...chars);
    else terms.push(...wordTerms(token), ...wordTerms(VERSIONED.exec(token)?.[1] ?? ""));
  }
  return terms;
}
function queryTerms(query2) {
  const terms = [...normalized(query2).matchAll(TOKEN2)].flatMap(([token, run]) => {
    if (!run) return wordTerms(token);
    const pieces2 = run.length === 1 && run === query2.trim() ? [run] : run.split(CHINESE_STOPS);
    return pieces2.map((piece) => Array.from(piece)).flatMap((chars) => chars.length > 1 ? pairsOf(chars) : chars);
  });
  return [...new Set(terms)];
}
function positionsOf(text, terms) {
  return [...text.matchAll(TOKEN2)].flatMap(
    ({ 0: token, 1: run, index }) => terms.flatMap((term) => {
      const offset = run ? run.indexOf(term) : wordTerms(token).some((each) => each === term || term.length >= 4 && each.startsWith(term)) ? 0 : -1;
      return offset < 0 ? [] : { term, index: index + offset };
    })
  );
}

// src/search/query.ts
var MAX_QUERY_CHARS = 1e3;
var MAX_TERMS = 32;
var ABOUT_A_DAY = /\b(?:work(?:ed|ing)?|done|happened|discuss(?:ed)?|talk(?:ed)?|sessions?|chats?|conversations?)\b|会话|对话|工作|讨论|内容|[都在做干聊过些啥]/gi;
var ALL_TIME = { since: 0, until: Number.MAX_SAFE_INTEGER };
function parseQuery(text, clock, bounds) {
  if (text.length > MAX_QUERY_CHARS) {
    throw new Refusal(SEARCH.queryTooLong(MAX_QUERY_CHARS));
  }
  const { words, date } = splitDate(text, clock);
  const isDateAlone = date && queryTerms(words.replace(ABOUT_A_DAY, " ")).length === 0;
  const period = date && bounds ? { ...date, since: Math.max(date.since, bounds.since), until: Math.min(date.until, bounds.until) } : date ?? bounds;
  if (period && period.since >= period.until) throw new Refusal(SEARCH.emptyPeriod);
  return { terms: isDateAlone ? [] : queryTerms(words).slice(0, MAX_TERMS), period };
}

// src/search/candidates.ts
var RARE_PARTS = 2e3;
var BEST_PARTS = 120;
var PARTS_PER_DOCUMENT = 3;
function rarest(terms) {
  let held = 0;
  return terms.toSorted((a, b) => a.parts - b.parts).filter((term, index) => (held += term.parts) <= RARE_PARTS || index === 0);
}
function byDocument(parts, only, count2) {
  const wanted = parts.filter(({ kind }) => only === null || kind === only);
  const documents = [...Map.groupBy(wanted, ({ document }) => document)].slice(0, count2);
  return new Map(documents.map(([key, own]) => [key, own.slice(0, PARTS_PER_DOCUMENT).map((part) => part.key)]));
}
function candidates(index, terms, period, count2) {
  const rare = rarest(terms);
  if (rare.length < terms.length) {
    const documents2 = byDocument(index.partsMatching([rare, terms], period, BEST_PARTS), index.only, count2);
    if (documents2.size === count2) return documents2;
  }
  const best = index.partsMatching([terms], period, BEST_PARTS);
  const documents = byDocument(best, index.only, count2);
  if (documents.size === count2 || best.length < BEST_PARTS) return documents;
  return byDocument(index.partsMatching([terms], period), index.only, count2);
}

// src/search/rank.ts
var K1 = 1.2;
var PART = { b: 0.65, length: 2500 };
var EXCHANGE = { b: 0.6, length: 250 };
var PASSAGE = { b: 0.6, length: 125 };
var ADJACENT = 0.5;
var TITLE = 1;
var RECENCY = 0.06;
var RECENCY_HALF_LIFE_MS = 30 * DAY;
var SUPERSEDED = 0.7;
var MAY_BE_PREFIX = /^[a-z]{4,}$/;
function weigh(index, terms) {
  const total = index.partCount;
  return terms.map((text) => {
    const exact = index.partsWith({ text, prefix: false });
    const prefix = exact === 0 && MAY_BE_PREFIX.test(text);
    const parts = prefix ? index.partsWith({ text, prefix }) : exact;
    return { text, prefix, parts, weight: Math.log(1 + (total - parts + 0.5) / (parts + 0.5)) };
  });
}
function occurrences(line, needle) {
  let count2 = 0;
  for (let at = line.indexOf(needle); at >= 0; at = line.indexOf(needle, at + 1)) count2++;
  return count2;
}
var sum = (a, b) => b ? { counts: a.counts.map((count2, index) => count2 + b.counts[index]), length: a.length + b.length } : a;
function bm25({ counts, length }, terms, norm) {
  const damping = K1 * (1 - norm.b + norm.b * length / norm.length);
  return counts.reduce((score, n, index) => score + terms[index].weight * n * (K1 + 1) / (n + damping), 0);
}
var tally = (line, needles) => ({
  counts: needles.map((needle) => occurrences(line, needle)),
  length: line.length
});
var needlesOf = (terms) => terms.map(({ text, prefix }) => prefix ? ` ${text}` : ` ${text} `);
function scorePassages(lines, terms) {
  const needles = needlesOf(terms);
  return lines.map((line) => bm25(tally(line, needles), terms, PASSAGE));
}
function adjacency(lines, terms, { counts }) {
  return terms.reduce((bonus, term, index) => {
    const next = terms[index + 1];
    const adjacent = next && counts[index] && counts[index + 1] && lines.includes(` ${term.text} ${next.text} `);
    return adjacent ? bonus + ADJACENT * (term.weight + next.weight) : bonus;
  }, 0);
}
function scorePart(lines, terms) {
  const needles = needlesOf(terms);
  const tallies = lines.map((line) => tally(line, needles));
  const alone2 = tallies.map((each) => bm25(each, terms, PASSAGE));
  let best = { score: 0, passage: 0, counts: [] };
  for (const [index, own] of tallies.entries()) {
    const exchange = sum(own, tallies[index + 1]);
    const passage = (alone2[index + 1] ?? 0) > alone2[index] ? index + 1 : index;
    const bonus = adjacency(lines[index] + (lines[index + 1] ?? ""), terms, exchange);
    const score = bm25(exchange, terms, EXCHANGE) + alone2[passage] + bonus;
    if (score > best.score) best = { score, passage, counts: exchange.counts };
  }
  return { ...best, score: best.score + bm25(tallies.reduce(sum), terms, PART) };
}
function linesIn(index, part, period) {
  const lines = index.terms(part).split("\n");
  if (!period) return lines;
  return index.passages(part).map(({ at, role }, line) => role === "title" || isWithin(period, at) ? lines[line] : "");
}
function rank(index, asked, { period, count: count2, now }) {
  const terms = asked.filter(({ parts }) => parts > 0);
  if (terms.length === 0) return [];
  const ranked = [];
  for (const [key, parts] of candidates(index, terms, period, count2)) {
    const best = parts.map((part) => ({ part, ...scorePart(linesIn(index, part, period), terms) })).reduce((a, b) => b.score > a.score ? b : a);
    if (best.score === 0) continue;
    const document = index.document(key);
    const title = new Set(termsOf(document.title));
    const titleScore = terms.reduce((score, { text, weight }) => score + (title.has(text) ? TITLE * weight : 0), 0);
    const age = document.time > now + DAY ? Infinity : Math.max(0, now - document.time);
    const lean = (1 + RECENCY * 0.5 ** (age / RECENCY_HALF_LIFE_MS)) * (document.supersededBy ? SUPERSEDED : 1);
    const matched = new Set(
      terms.flatMap(({ text, prefix }, term) => !prefix && (best.counts[term] || title.has(text)) ? text : [])
    );
    ranked.push({ document, score: (best.score + titleScore) * lean, part: best.part, passage: best.passage, matched });
  }
  return ranked.sort((a, b) => b.score - a.score || b.document.time - a.document.time);
}

// src/search/snippet.ts
var SNIPPET_BYTES = 240;
var SNIPPET_LEAD_CHARS = 30;
function snippetOf(passage, terms) {
  const text = oneLine(passage);
  if (bytes(text) <= SNIPPET_BYTES) return text;
  const positions = positionsOf(text, terms);
  const windows = positions.map(({ index }) => {
    const lead = Math.max(0, index - SNIPPET_LEAD_CHARS);
    const space = text.indexOf(" ", lead);
    const start = lead === 0 ? 0 : space >= 0 && space < index ? space + 1 : boundary(text, lead);
    const snippet = (start > 0 ? "…" : "") + clip(text.slice(start), SNIPPET_BYTES);
    const held = positions.filter((each) => each.index >= start && each.index < start + snippet.length - 2);
    return { snippet, count: new Set(held.map(({ term }) => term)).size };
  });
  return windows.sort((a, b) => b.count - a.count)[0]?.snippet ?? clip(text, SNIPPET_BYTES);
}
var saidIn = (period) => (passage) => isWithin(period, passage.at);
function bodyPassage(index, document, { terms, period }) {
  for (const { key, seq } of index.partsOf(document.key)) {
    if (seq < 0) continue;
    const [lines, passages] = [index.terms(key).split("\n"), index.passages(key)];
    const matching2 = passages.filter((_, line) => terms.some((term) => lines[line].includes(` ${term} `)));
    const passage = [...matching2, ...passages].find(saidIn(period));
    if (passage) return passage;
  }
  return void 0;
}
function passageOf(index, match, query2) {
  const passages = index.passages(match.part);
  if (match.passage === void 0) {
    const said = passages.filter(saidIn(query2.period));
    return said.findLast(({ role }) => role === "user") ?? said[0];
  }
  const matched = passages[match.passage];
  return matched?.role === "title" && bodyPassage(index, match.document, query2) || matched;
}

// src/search/search.ts
var EXTRA_CANDIDATES = 25;
var isDeleted = ({ path: path2 }) => path2 !== null && !existsSync2(path2) && existsSync2(dirname5(dirname5(path2)));
var refOf2 = ({ id, kind }) => kind === "session" ? shortId(id) : id;
function search(index, query2, { limit, now, accepts }) {
  const { terms } = query2;
  const count2 = limit + EXTRA_CANDIDATES;
  const weighed = weigh(index, terms);
  const within2 = (period) => {
    const matches = terms.length > 0 ? rank(index, weighed, { period, count: count2, now }) : index.latest(period ?? ALL_TIME, count2);
    const hits2 = [];
    for (const match of matches) {
      const { document, score } = match;
      const { id, kind, title, cwd, supersededBy } = document;
      const repeats = hits2.some((hit) => hit.id === id && hit.cwd !== cwd && hit.time === document.time);
      const shown = !repeats && accepts(document) && !isDeleted(document) && passageOf(index, match, { terms, period });
      if (!shown) continue;
      const time = isWithin(period, document.time) ? document.time : shown.at;
      const snippet = snippetOf(shown.text, terms);
      if (hits2.push({ id, ref: refOf2(document), kind, title, time, score, snippet, cwd, supersededBy }) === limit) break;
    }
    return hits2;
  };
  if (terms.length === 0 && !query2.period) return { ...query2, hits: [], outside: false };
  const hits = within2(query2.period);
  const wider = hits.length === 0 && query2.period?.phrase && terms.length > 0 ? within2(void 0) : [];
  return { ...query2, hits: wider.length > 0 ? wider : hits, outside: wider.length > 0 };
}

// src/sessions/discovery.ts
import { createHash } from "node:crypto";
function orNone({ faults }, work, signal) {
  return work.catch((error) => {
    signal.throwIfAborted();
    faults.note("list of sessions", error);
    return [];
  });
}
async function unknownDirectories(catalogue, signal) {
  const { source, workspaces, store } = catalogue;
  const directories = source.directories();
  const known = new Set((await workspaces.all()).map(({ cwd }) => directories.directoryOf(cwd)));
  const unknown = (await orNone(catalogue, directories.directories(signal), signal)).filter(
    (directory) => !known.has(directory)
  );
  const discoveries = unknown.length > 0 ? store.discoveries() : void 0;
  return unknown.flatMap((directory) => {
    const hash = createHash("sha1").update([directory, ...workspaces.exclude].join("\0")).digest("base64");
    return discoveries?.get(hash) ? [] : { directory, hash, tried: discoveries?.has(hash) ?? false };
  });
}
async function discoverWorkspaces(catalogue, signal) {
  const { source, workspaces, store } = catalogue;
  const unknown = await unknownDirectories(catalogue, signal);
  const untried = unknown.flatMap(({ hash, tried }) => tried ? [] : hash);
  if (untried.length > 0) void store.saveDiscoveries(untried, false);
  for (const { directory, hash } of unknown) {
    const cwds = await orNone(catalogue, source.directories().cwdsOn(directory, signal), signal);
    const added = await abortable(Promise.all(cwds.map((cwd) => workspaces.add(cwd))), signal);
    if (cwds.length > 0 && !added.some(Boolean)) void store.saveDiscoveries([hash], true);
  }
  for (const { cwd } of await workspaces.all()) await abortable(workspaces.get(cwd), signal);
}

// src/store/index-reader.ts
var inWorkspaces = (key) => `${key} > :first << 32 AND ${key} < (:last + 1) << 32
   AND (:workspaces IS NULL OR ${key} >> 32 IN (SELECT value FROM json_each(:workspaces)))`;
var IN_PERIOD = "since < :until AND until >= :since";
var MATCH_IN_PERIOD = `EXISTS (SELECT 1 FROM parts p WHERE p.key = search.rowid AND (${IN_PERIOD} OR p.seq < 0 AND
  EXISTS (SELECT 1 FROM parts WHERE document = p.document AND seq >= 0 AND ${IN_PERIOD})))`;
var matchOf = ({ text, prefix }) => `"${text}"${prefix ? "*" : ""}`;
var IndexReader = class {
  partCount;
  /** A search finds no other kind of document. */
  only;
  #sql;
  #inScope;
  #cwds;
  constructor(sql, cwds, only) {
    this.only = only ?? null;
    this.#sql = sql;
    this.#cwds = JSON.stringify(cwds);
    const text = "SELECT key, parts FROM workspaces WHERE cwd IN (SELECT value FROM json_each(?)) ORDER BY key";
    const workspaces = sql.all(text, this.#cwds);
    const keys = workspaces.map(({ key }) => key);
    const [first = 0, last = 0] = [keys[0], keys.at(-1)];
    this.#inScope = { first, last, workspaces: last - first < keys.length ? null : JSON.stringify(keys) };
    this.partCount = workspaces.reduce((sum2, { parts }) => sum2 + parts, 0);
  }
  partsWith(term) {
    const text = `SELECT count(*) n FROM search WHERE search MATCH :match AND ${inWorkspaces("rowid")}`;
    return this.#sql.get(text, { ...this.#inScope, match: matchOf(term) }).n;
  }
  /** The parts that hold a term of every group, best first by FTS5's own score. With no `limit`, all of them. */
  partsMatching(groups, period, limit = -1) {
    const match = groups.map((terms) => `(${terms.map(matchOf).join(" OR ")})`).join(" AND ");
    const text = `SELECT parts.key, document, kind FROM (
        SELECT rowid key, bm25(search) score FROM search WHERE search MATCH :match AND ${inWorkspaces("rowid")}
        ${period ? `AND ${MATCH_IN_PERIOD}` : ""} ORDER BY score, rowid DESC LIMIT :limit
      ) JOIN parts USING (key) JOIN documents ON documents.key = document ORDER BY score, until DESC`;
    const dates = period && { since: period.since, until: period.until };
    return this.#sql.all(text, { ...this.#inScope, ...dates, match, limit });
  }
  /** Documents with something said in the period, latest first, each with its last part in the period. */
  latest({ since: since2, until }, limit) {
    const text = `SELECT document, key, max(min(until, :until)) latest FROM parts
      WHERE ${inWorkspaces("key")} AND seq >= 0 AND ${IN_PERIOD}
      AND (:only IS NULL OR :only = (SELECT kind FROM documents WHERE documents.key = document))
      GROUP BY document ORDER BY latest DESC LIMIT :limit`;
    const rows = this.#sql.all(text, {
      ...this.#inScope,
      since: since2,
      until,
      limit,
      only: this.only
    });
    return rows.map(({ document, key }) => ({ document: this.document(document), part: key, score: 0 }));
  }
  document(key) {
    return this.#sql.get("SELECT * FROM documents WHERE key = ?", key);
  }
  /** Documents whose id holds the text, in any letter case. */
  documentsLike(text) {
    const query2 = "SELECT * FROM documents WHERE cwd IN (SELECT value FROM json_each(?)) AND instr(lower(id), lower(?))";
    return this.#sql.all(`${query2} ORDER BY time DESC`, this.#cwds, text);
  }
  /** The keys of a document's parts: its labels, and then its body in order. */
  partsOf(document) {
    return this.#sql.all("SELECT key, seq FROM parts WHERE document = ? ORDER BY seq", document);
  }
  /** A line of terms for each passage. */
  terms(part) {
    return this.#sql.get("SELECT terms FROM texts WHERE key = ?", part).terms;
  }
  passages(part) {
    return JSON.parse(this.#sql.get("SELECT passages FROM texts WHERE key = ?", part).passages);
  }
};

// src/platform/event-loop.ts
import { setImmediate } from "node:timers/promises";
var SLICE_MS = 8;
var sliceStart = 0;
var lastPause = Promise.resolve();
async function yieldIfDue(signal) {
  if (performance.now() - sliceStart > SLICE_MS) {
    await (lastPause = lastPause.then(() => setImmediate()));
    sliceStart = performance.now();
  }
  signal?.throwIfAborted();
}

// src/sessions/publishable.ts
var ECHOED_POINTER = /(?:\(Background; ignore if unrelated\) Previous session|（背景，无关则忽略）上次会话).*(?:\n(?:> .*|.*(?:\(quoted|（引用|continuity_recall).*))*/g;
var SESSION_MENTION = /@\[((?:\\.|[^\\\]\n]){0,256})\]\(dsh-session:[\w-]{0,512}\)/g;
var publishable = (text, maxChars) => scrub(text, maxChars).replace(ECHOED_POINTER, "").replace(SESSION_MENTION, "@$1").trim();

// src/sessions/log-source.ts
var SMALL_LOG_BYTES = 32 * 1024;

// src/sessions/catalogue.ts
var isCurrent = ({ log, row }) => row !== void 0 && (row.cwd === null || log.revision !== null && log.revision === row.revision);
var isIndexed = (entry) => entry.row?.indexed === 1 && (isCurrent(entry) || entry.log.revision === null);

// src/indexing/documents.ts
import { dirname as dirname6 } from "node:path";

// src/store/store.ts
var MERGE_PAGES = 64;
var ERASE_MS = 60;
var upsertWorkspace = (sql, { cwd, real, repository }) => sql.get(
  `INSERT INTO workspaces (cwd, real, repository) VALUES (?, ?, ?) ON CONFLICT (cwd) DO UPDATE
     SET real = excluded.real, repository = coalesce(excluded.repository, repository) RETURNING key`,
  cwd,
  real,
  repository
).key;
var isIndexed2 = (sql, id) => sql.get("SELECT 1 FROM sessions WHERE id = ? AND indexed", id) !== void 0;
function merge(sql, pages) {
  const changes = () => sql.get("SELECT total_changes() n").n;
  const before = changes();
  sql.run(`INSERT INTO search (search, rank) VALUES ('merge', ${pages})`);
  return changes() - before > 1;
}
var Store = class {
  db;
  constructor(db) {
    this.db = db;
  }
  workspaces() {
    return this.db.read((sql) => sql.all("SELECT cwd, real, repository FROM workspaces")) ?? [];
  }
  /** For each directory tried, whether we learnt whose logs it holds. */
  discoveries() {
    const rows = this.db.read((sql) => sql.all("SELECT * FROM discoveries"));
    return new Map(rows?.map(({ hash, done }) => [hash, done === 1]));
  }
  async saveDiscoveries(hashes, done) {
    const text = "INSERT INTO discoveries VALUES (?1, ?2) ON CONFLICT DO UPDATE SET done = done | ?2";
    await this.db.write((sql) => hashes.map((hash) => sql.run(text, hash, Number(done))));
  }
  /** Undefined if nobody has counted. */
  unindexed(cwd) {
    const text = "SELECT unindexed FROM workspaces WHERE cwd = ?";
    return this.db.read((sql) => sql.get(text, cwd))?.unindexed ?? void 0;
  }
  async saveUnindexed(cwd, count2) {
    if (this.unindexed(cwd) === count2) return;
    await this.db.write((sql) => sql.run("UPDATE workspaces SET unindexed = ? WHERE cwd = ?", count2, cwd));
  }
  sessions(directory) {
    const text = "SELECT id, cwd, revision, promptAt, createdAt, indexed FROM sessions WHERE directory = ?";
    return this.db.read((sql) => sql.all(text, directory)) ?? [];
  }
  digest(id) {
    return this.#json("digests", id);
  }
  /** A session stays indexed for as long as its digest is the same. */
  async saveSession(directory, row, digest) {
    const { id, cwd, revision, promptAt, createdAt } = row;
    await this.db.write((sql) => {
      const upsert = "INSERT INTO digests VALUES (?1, ?2) ON CONFLICT DO UPDATE SET json = ?2 WHERE json != ?2";
      const changed = digest !== void 0 && sql.run(upsert, id, JSON.stringify(digest)) > 0;
      const indexed = !digest || !changed && isIndexed2(sql, id);
      const values = [directory, id, cwd, revision, promptAt, createdAt, indexed ? 1 : 0];
      sql.run("REPLACE INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?)", ...values);
    });
  }
  isIndexed(id) {
    return this.db.read((sql) => isIndexed2(sql, id)) ?? false;
  }
  /** Does nothing if the session has moved on from `digest`. */
  async markIndexed(digest) {
    const text = "UPDATE sessions SET indexed = 1 WHERE id = (SELECT id FROM digests WHERE id = ? AND json = ?)";
    await this.db.write((sql) => sql.run(text, digest.id, JSON.stringify(digest)));
  }
  report(id) {
    return this.#json("reports", id);
  }
  async saveReport(id, report) {
    await this.db.write((sql) => sql.run("REPLACE INTO reports VALUES (?, ?)", id, JSON.stringify(report)));
  }
  /** Removes documents from the index, a part at a time, since a long session has hundreds. */
  async dropDocuments(where, value) {
    const dropPart = `DELETE FROM parts WHERE key =
      (SELECT p.key FROM documents d JOIN parts p ON p.document = d.key WHERE d.${where} = ? LIMIT 1)`;
    const step = (sql) => {
      if (sql.run(dropPart, value) > 0) return true;
      sql.run(`DELETE FROM documents WHERE ${where} = ?`, value);
      return false;
    };
    do
      await yieldIfDue();
    while (await this.db.write(step));
  }
  /** The session's own row goes last: while it stands, an interrupted removal is taken up again. */
  async forgetSessions(ids) {
    let hadText = false;
    for (const id of ids) {
      hadText ||= this.digest(id) !== void 0;
      await this.dropDocuments("id", id);
      await this.db.write((sql) => {
        if (sql.get("SELECT 1 FROM documents WHERE id = ?", id)) return;
        for (const table of ["digests", "reports", "sessions"]) sql.run(`DELETE FROM ${table} WHERE id = ?`, id);
      });
    }
    if (hadText) await this.startErasing();
  }
  async forgetWorkspace(cwd) {
    await this.dropDocuments("cwd", cwd);
    const rows = this.db.read((sql) => sql.all("SELECT id FROM sessions WHERE cwd = ?", cwd));
    await this.forgetSessions(rows?.map(({ id }) => id) ?? []);
    await this.db.write((sql) => {
      if (sql.get("SELECT 1 FROM sessions WHERE cwd = ?1 UNION SELECT 1 FROM documents WHERE cwd = ?1", cwd)) return;
      sql.run("DELETE FROM workspaces WHERE cwd = ?", cwd);
    });
    await this.startErasing();
  }
  /** A deleted row's terms stay in the index until it is merged into one piece. This starts that, and gives it a moment. */
  async startErasing() {
    await this.db.write((sql) => {
      sql.run("REPLACE INTO erasing VALUES (1)");
      merge(sql, -MERGE_PAGES);
    });
    await this.erase();
  }
  /** Goes on with that merge, whichever process began it: for a moment, or else until `signal` stops it. */
  async erase(signal) {
    if (!this.db.read((sql) => sql.get("SELECT 1 FROM erasing"))) return;
    const deadline = signal ? Infinity : performance.now() + ERASE_MS;
    const step = (sql) => {
      const merged2 = merge(sql, MERGE_PAGES);
      if (!merged2) sql.run("DELETE FROM erasing");
      return merged2;
    };
    do
      await yieldIfDue(signal);
    while (await this.db.write(step) && performance.now() < deadline);
    this.#emptyLog();
  }
  /** Deleted text also lingers in SQLite's write-ahead log. */
  #emptyLog() {
    this.db.read((sql) => sql.get("PRAGMA wal_checkpoint(TRUNCATE)"));
  }
  #json(table, id) {
    return this.db.read((sql) => {
      const row = sql.get(`SELECT json FROM ${table} WHERE id = ?`, id);
      return row && JSON.parse(row.json);
    });
  }
};

// src/indexing/parts.ts
var MAX_MESSAGE_CHARS = 2e5;
var PASSAGE_BYTES = 1200;
var PART_BYTES = 8e3;
var MAX_GAP_MS = 6 * HOUR;
function* pieces(text) {
  for (let from = 0; from < text.length; ) {
    const ahead = text.slice(from, from + 2 * PASSAGE_BYTES);
    let length = bytes(ahead) <= PASSAGE_BYTES ? ahead.length : charsIn(ahead, PASSAGE_BYTES);
    if (length < ahead.length) {
      const cutAfter = (...marks) => {
        const cut = Math.max(...marks.map((mark) => ahead.lastIndexOf(mark, length - 1))) + 1;
        return cut > length / 2 ? cut : 0;
      };
      length = cutAfter("\n", "。", ". ") || cutAfter(" ", "，") || boundary(ahead, length) || length;
    }
    yield ahead.slice(0, length).trim();
    from += length;
  }
}
function* partsOf(messages, from = 0) {
  let part;
  for (let entry = from; entry < messages.length; entry++) {
    const { at, role, text } = messages[entry];
    let first = true;
    for (const piece of pieces(publishable(text, MAX_MESSAGE_CHARS))) {
      if (!part || part.size + bytes(piece) > PART_BYTES || Math.abs(at - part.passages.at(-1).at) > MAX_GAP_MS) {
        if (part) yield part;
        part = { entry: first ? entry : null, passages: [], size: 0 };
      }
      part.passages.push({ at, role, text: piece });
      part.size += bytes(piece);
      first = false;
    }
  }
  if (part) yield part;
}

// src/indexing/documents.ts
var MAX_LISTED = 500;
function upsertDocument(sql, cwd, { id, kind, title, time, path: path2, supersededBy }) {
  return sql.get(
    `INSERT INTO documents (id, cwd, kind, title, time, path, supersededBy) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
     ON CONFLICT (id, cwd) DO UPDATE SET title = ?4, time = ?5, path = coalesce(?6, path), supersededBy = ?7
     RETURNING key`,
    id,
    cwd,
    kind,
    title,
    time,
    path2,
    supersededBy
  ).key;
}
function putPart(sql, workspace, document, seq, { entry, passages }) {
  const json2 = JSON.stringify(passages);
  const where = "WHERE document = ? AND seq = ?";
  if (sql.get(`SELECT 1 FROM parts JOIN texts USING (key) ${where} AND passages = ?`, document, seq, json2)) return;
  sql.run(`DELETE FROM parts ${where}`, document, seq);
  const times = passages.map(({ at }) => at);
  const { key } = sql.get(
    `INSERT INTO parts VALUES (
       (SELECT coalesce(max(key), ?1 << 32) + 1 FROM parts WHERE key > ?1 << 32 AND key < (?1 + 1) << 32),
       ?2, ?3, ?4, ?5, ?6) RETURNING key`,
    workspace,
    document,
    seq,
    entry,
    Math.min(...times),
    Math.max(...times)
  );
  const terms = passages.map(({ text }) => ` ${termsOf(text).join(" ")} `).join("\n");
  sql.run("INSERT INTO texts VALUES (?, ?, ?)", key, terms, json2);
}
function resumePoint(sql, id, said) {
  const last = sql.get(
    `SELECT seq, entry, since, until FROM parts WHERE document = (SELECT key FROM documents WHERE id = ?)
     AND seq >= 0 AND entry NOT NULL ORDER BY seq DESC LIMIT 1`,
    id
  );
  const at = last && said[last.entry]?.at;
  return at !== void 0 && at >= last.since && at <= last.until ? last : void 0;
}
async function putDocument({ db }, workspace, document, content, signal) {
  const resume = document.kind === "session" ? db.read((sql) => resumePoint(sql, document.id, content.body)) : void 0;
  let [low, high] = [0, (resume?.seq ?? 0) - 1];
  function* numbered() {
    for (const part of partsOf(content.body, resume?.entry)) yield [++high, part];
    for (const part of partsOf(content.labels)) yield [--low, part];
  }
  const batch = [];
  const write2 = async (last) => {
    await yieldIfDue(signal);
    const stored = await db.write((sql) => {
      const [workspaceKey, key] = [upsertWorkspace(sql, workspace), upsertDocument(sql, workspace.cwd, document)];
      for (const [seq, part] of batch) putPart(sql, workspaceKey, key, seq, part);
      if (last) sql.run("DELETE FROM parts WHERE document = ? AND seq NOT BETWEEN ? AND ?", key, low, high);
      if (last) sql.run("UPDATE documents SET revision = ? WHERE key = ?", document.revision, key);
      return true;
    });
    batch.length = 0;
    return stored ?? false;
  };
  for (const next of numbered()) {
    const size = [...batch, next].reduce((sum2, [, part]) => sum2 + part.size, 0);
    if (size > PART_BYTES && !await write2(false)) return false;
    batch.push(next);
  }
  return write2(true);
}
async function putSession(store, session, signal) {
  const { workspace, log, digest, transcript } = session;
  const { id, title, promptAt: time } = digest;
  await session.saved;
  if (store.isIndexed(id)) return true;
  const listed = (role, items) => [...items].map(([text, at]) => ({ at, role, text })).slice(-MAX_LISTED);
  const body = [...transcript.said];
  const labels = [
    { at: body[0].at, role: "title", text: title },
    ...listed("file", transcript.files),
    ...listed("todo", transcript.todos)
  ].sort((a, b) => a.at - b.at);
  const document = {
    id,
    kind: "session",
    title,
    time,
    path: log.file ? dirname6(log.file) : null,
    revision: null,
    supersededBy: null
  };
  const stored = await putDocument(store, workspace, document, { labels, body }, signal);
  if (stored) await store.markIndexed(digest);
  return stored;
}

// src/indexing/backfill.ts
var READERS2 = 4;
var READ_TIMEOUT_MS = 3e4;
var RETRY_MS = 3e5;
var Backfill = class {
  #catalogue;
  #unreadable = /* @__PURE__ */ new Map();
  constructor(catalogue) {
    this.#catalogue = catalogue;
  }
  /** Keeps `progress` current as it goes, so that a caller who stops waiting knows what is left. */
  async catchUp(workspaces, progress, signal, self) {
    const catalogue = this.#catalogue;
    const unsaved = new Set(catalogue.source.unsaved().map(({ id }) => id));
    const behind = (await catalogue.scan(workspaces, signal)).filter(
      (entry) => entry.log.id !== self && (!isIndexed(entry) || unsaved.has(entry.log.id))
    );
    const left = new Set(behind.filter((entry) => !this.#isUnreadable(entry)));
    progress.missing += left.size;
    progress.unreadable += behind.length - left.size;
    const queue = [...left].sort((a, b) => a.log.modifiedAt - b.log.modifiedAt);
    const work = async () => {
      for (let entry; entry = queue.pop(); ) {
        signal.throwIfAborted();
        const outcome = await this.#index(entry, signal);
        if (outcome === "not stored") return;
        if (outcome === "unreadable") progress.unreadable++;
        progress.missing--;
        left.delete(entry);
      }
    };
    await Promise.allSettled(Array.from({ length: READERS2 }, work)).then((results) => {
      const directories = catalogue.source.directories();
      const counts = Map.groupBy(left, ({ directory }) => directory);
      for (const { cwd } of workspaces)
        void catalogue.store.saveUnindexed(cwd, counts.get(directories.directoryOf(cwd))?.length ?? 0);
      for (const result of results) if (result.status === "rejected") throw result.reason;
    });
  }
  #isUnreadable({ log }) {
    const known = this.#unreadable.get(log.id);
    return known?.revision === log.revision && performance.now() < known.retryAt;
  }
  async #index(entry, signal) {
    const catalogue = this.#catalogue;
    const read2 = await atMost(READ_TIMEOUT_MS, signal, async (limit) => ({
      session: await catalogue.load(entry, limit, true)
    }));
    if (!read2 || read2.session === "unreadable") {
      this.#unreadable.set(entry.log.id, { revision: entry.log.revision, retryAt: performance.now() + RETRY_MS });
      return "unreadable";
    }
    this.#unreadable.delete(entry.log.id);
    return !read2.session || await putSession(catalogue.store, read2.session, signal) ? "done" : "not stored";
  }
};

// src/indexing/notes.ts
import { createHash as createHash2 } from "node:crypto";

// src/files/find.ts
import { readdir as readdir2 } from "node:fs/promises";
import { join as join6, posix } from "node:path";
var MAX_ENTRIES = 2e4;
var MAX_MATCHES = 200;
var MAX_WALK_MS = 150;
var SKIPPED_FOLDERS = /* @__PURE__ */ new Set([".git", "node_modules"]);
var BOILERPLATE = /^\._|^[._\d-]{0,5}(?:readme|(?:(?:session[-_ ])?hand(?:off|over)s?|交接(?:文档)?)?[-_. ]?(?:templates?|模板))(?![a-z])/i;
var folded = (name) => name.normalize().toLowerCase();
var Finder = class {
  /** Why something that matched was passed over, or why a walk stopped. */
  problems = [];
  #root;
  #listings = /* @__PURE__ */ new Map();
  constructor(root) {
    this.#root = root;
  }
  /** The non-empty regular files inside the workspace that match, last modified first. */
  async find(pattern) {
    const names = posix.normalize(pattern).split("/");
    const paths = new Set(await this.#spellings(names));
    const fixed = names.findIndex(isGlob);
    for (const base of fixed < 0 ? [] : await this.#spellings(names.slice(0, fixed))) {
      for (const path2 of await this.#walk(base, names.slice(fixed).join("/"))) paths.add(path2);
    }
    const files = await Promise.all([...paths].map((path2) => this.#check(path2)));
    return files.flat().sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs || (a.path < b.path ? 1 : -1));
  }
  #list(folder) {
    if (!this.#listings.has(folder)) {
      const listing = readdir2(join6(this.#root, folder), { withFileTypes: true }).catch(() => []);
      this.#listings.set(folder, listing);
    }
    return this.#listings.get(folder);
  }
  async #spellings(names, folder = "") {
    if (names.length === 0) return [folder];
    const wanted = folded(names[0]);
    const matches = (await this.#list(folder)).filter(({ name }) => folded(name) === wanted);
    const deeper = matches.map(({ name }) => this.#spellings(names.slice(1), posix.join(folder, name)));
    return (await Promise.all(deeper)).flat();
  }
  async #walk(base, glob) {
    const isMatch = library("micromatch").matcher(glob, { nocase: true, dot: true });
    const depth = glob.includes("**") ? Infinity : glob.split("/").length;
    const deadline = performance.now() + MAX_WALK_MS;
    const matches = [];
    const folders = [""];
    let seen = 0;
    for (const folder of folders) {
      for (const entry of (await this.#list(posix.join(base, folder))).toReversed()) {
        if (++seen > MAX_ENTRIES || matches.length >= MAX_MATCHES || performance.now() > deadline) {
          this.problems.push(FILES.stoppedLooking(posix.join(base, glob), seen - 1));
          return matches;
        }
        const path2 = posix.join(folder, entry.name);
        if (!entry.isDirectory()) {
          if (isMatch(path2) && !BOILERPLATE.test(entry.name)) matches.push(posix.join(base, path2));
        } else if (!SKIPPED_FOLDERS.has(entry.name) && path2.split("/").length < depth) folders.push(path2);
      }
    }
    return matches;
  }
  async #check(path2) {
    try {
      const real = await inside(this.#root, path2);
      const stats = await statFile(real);
      return stats?.size ? [{ path: path2, real, stats }] : [];
    } catch (error) {
      this.problems.push(causeOf(error));
      return [];
    }
  }
};

// src/messages/handoff.ts
var HANDOFF_TEXT = {
  notUtf8: (path2) => phrase(
    `${path2} is not UTF-8, so it was left alone. Save it as UTF-8.`,
    `${path2} 不是 UTF-8 编码，未作改动。请先另存为 UTF-8。`
  ),
  wrote: (path2) => phrase(`Wrote ${path2}.`, `已写入 ${path2}。`),
  keptEarlier: phrase("Its earlier text is kept below the new.", "原有内容保留在新内容之后。"),
  willBeFound: phrase("The next chat will be pointed to it.", "下一个会话会收到指向它的提示。"),
  willNotBeFound: phrase(
    "Add it to handoffPaths, or the next chat will not find it.",
    "请把它加入 handoffPaths，否则下一个会话找不到它。"
  ),
  unreadable: (path2, cause) => phrase(`${path2}: ${cause}`, `${path2}：${cause}`),
  unclearDate: (path2, written) => phrase(
    `${path2}: "updated: ${written}" is not a clear past date; write it as YYYY-MM-DD HH:MM`,
    `${path2}：“updated: ${written}”不是明确的过去时间，请写成 YYYY-MM-DD HH:MM`
  ),
  tooOld: (path2, days) => phrase(`${path2}: over ${days} days older than the session`, `${path2}：比该会话早了 ${days} 天以上`)
};

// src/notes/handoff/find.ts
var GRACE_MS = 5 * MINUTE;
async function dateHandoff(file, clock, problems) {
  const { path: path2, real, stats } = file;
  let text;
  try {
    text = decode(await readStart(real, Math.min(stats.size, FRONT_MATTER_CHARS)));
  } catch (error) {
    return void problems.push(HANDOFF_TEXT.unreadable(path2, messageOf(error)));
  }
  if (!text.trim() && stats.size <= FRONT_MATTER_CHARS) return void 0;
  const { fields, problem: problem2 } = splitFrontMatter(text);
  if (problem2) problems.push(FILES.brokenFrontMatter(path2, problem2));
  const modified = { path: path2, time: stats.mtimeMs, dayOnly: false };
  const written = fields.get("updated");
  if (!written) return modified;
  const date = parseDate(written, clock.zone);
  if (!date || date.since > clock.now + DAY) {
    problems.push(HANDOFF_TEXT.unclearDate(path2, written));
    return modified;
  }
  if (date.since === date.until) return { path: path2, time: date.since, dayOnly: false };
  const modifiedThatDay = stats.mtimeMs >= date.since && stats.mtimeMs < date.until;
  return modifiedThatDay ? modified : { path: path2, time: date.until - 1, dayOnly: true };
}

// src/messages/journal.ts
var JOURNAL_TEXT = {
  notJson: (cause) => phrase(`The entry is not JSON: ${cause}`, `条目不是有效的 JSON：${cause}`),
  noEntries: phrase("No entries.", "没有条目。"),
  skipped: (count2) => phrase(`Skipped ${count2} unreadable line${count2 === 1 ? "" : "s"}.`, `跳过了 ${count2} 行无法读取的内容。`),
  added: (id, stream) => phrase(`Added ${id || "an entry"} to ${stream}.jsonl.`, `已写入 ${stream}.jsonl${id && `：${id}`}。`),
  decideUsage: phrase(
    "Usage: /continuity decide <decision> -- <why> [--domain <d>] [--owner <o>] [--supersedes <id>]",
    "用法：/continuity decide <决定> -- <理由> [--domain <领域>] [--owner <负责人>] [--supersedes <id>]"
  ),
  latestDecisions: (count2) => phrase(`The latest ${count2} standing decisions:`, `最近的 ${count2} 项现行决定：`),
  standingDecisions: (count2) => phrase(`Standing decisions: ${count2}`, `现行决定：${count2} 项`),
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
    seconds: phrase("a number of seconds", "秒数"),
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
function makeRules() {
  const v = library("valibot");
  const { expected } = JOURNAL_TEXT;
  const filled = v.pipe(v.string(), v.regex(/\S/));
  const text = { schema: filled, expected: expected.text };
  const texts = { schema: v.union([filled, v.array(filled)]), expected: expected.texts };
  const textOrObject = { schema: v.union([filled, v.custom(isEntry)]), expected: expected.textOrObject };
  const oneOf2 = (...words) => ({ schema: v.picklist(words), expected: expected.oneOf(words) });
  const optional = (rule) => ({ ...rule, schema: v.nullish(rule.schema) });
  return {
    context: {
      kind: oneOf2("directive", "classification", "dispatch", "result", "block", "note"),
      from: text,
      to: optional(texts),
      content: textOrObject,
      refs: optional(texts)
    },
    decisions: {
      id: optional({ schema: v.never(), expected: expected.assigned }),
      domain: text,
      owner: text,
      decision: text,
      rationale: text,
      supersedes: optional(texts)
    },
    handoffs: {
      id: optional(text),
      from: text,
      to: text,
      status: oneOf2("sent", "completed", "failed", "timeout"),
      prompt: text,
      expect: optional(textOrObject),
      result: optional(textOrObject),
      duration_s: optional({ schema: v.pipe(v.number(), v.minValue(0)), expected: expected.seconds })
    }
  };
}
var rules;
var rulesOf = (stream) => (rules ??= makeRules())[stream];
function streamNamed(name) {
  const typed = String(name).toLowerCase().replace(/\.jsonl$/, "");
  const stream = STREAMS.find((each) => each === typed || each === `${typed}s`);
  if (stream) return stream;
  throw new Refusal(JOURNAL_TEXT.unknownStream);
}
function withOurNames(entry) {
  if (entry.prompt_en !== void 0) entry.prompt ??= entry.prompt_en;
  if (entry.result_ko !== void 0) entry.result ??= entry.result_ko;
  return entry;
}
function check(stream, entry) {
  for (const [field, { schema, expected }] of Object.entries(rulesOf(stream))) {
    if (library("valibot").is(schema, entry[field])) continue;
    throw new Refusal((entry[field] == null ? JOURNAL_TEXT.missingField : JOURNAL_TEXT.wrongField)(field, expected));
  }
}
var show2 = (value) => typeof value === "string" ? value : JSON.stringify(value) ?? "";
var idsOf = (value) => [value ?? []].flat().map((id) => show2(id).trim().toLowerCase());
function timeOf({ ts }) {
  const written = show2(ts);
  const time = /^\d{4}-.*Z$/.test(written) ? Date.parse(written) : parseDate(written, "UTC")?.since;
  return time || 0;
}
var otherValues = (stream, entry) => Object.entries(entry).flatMap(
  ([name, value]) => name in rulesOf(stream) || /^(?:ts|prompt_en|result_ko)$/.test(name) ? [] : show2(value)
);
function describe(stream, entry) {
  const field = (name, before = "") => entry[name] == null ? "" : before + show2(entry[name]);
  const route = field("from", " ") + field("to", " → ");
  if (stream === "context") return `${field("kind")}${route}: ${field("content")}${field("refs", " — refs: ")}`;
  if (stream === "handoffs") {
    return `${field("id")}${field("status", " ")}${route}: ${field("prompt")}${field("expect", " — expect: ")}${field("result", " — result: ")}`;
  }
  return `${field("id")} [${field("domain")}, ${field("owner")}] ${field("decision")}${field("rationale", " — ")}${field("supersedes", " — supersedes ")}`;
}

// src/notes/journal/lines.ts
import { isUtf8 as isUtf82 } from "node:buffer";
import { closeSync, fstatSync, openSync } from "node:fs";
import { basename as basename4 } from "node:path";
var CHUNK_BYTES = 64 * 1024;
var MAX_LINE_BYTES = 1024 * 1024;
var NEWLINE = 10;
function assertUtf8(fd, path2) {
  if (!["fffe", "feff"].includes(readAt(fd, 0, 2).toString("hex"))) return;
  throw new Refusal(JOURNAL_TEXT.isUtf16(basename4(path2)));
}
function split(data) {
  if (isUtf82(data)) return data.toString().split(/\r\n?|\n/);
  return data.toString("latin1").split(/\r\n?|\n/).map((line) => decode(Buffer.from(line, "latin1")));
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
function* linesOf(path2, order) {
  const fd = openSync(path2, "r");
  try {
    assertUtf8(fd, path2);
    yield* (order === "oldest" ? forward : backward)(fd, fstatSync(fd).size);
  } finally {
    closeSync(fd);
  }
}

// src/notes/journal/read.ts
var JOURNAL = ".dsh/journal";
var StreamReader = class _StreamReader {
  stream;
  /** Oldest first. The last is the one appended to, if that exists. */
  files;
  /** Lines met that are not a JSON object. */
  skipped = 0;
  /** Characters met, readable or not. */
  seen = 0;
  constructor(stream, files) {
    this.stream = stream;
    this.files = files;
  }
  static async open(root, stream) {
    const pattern = new RegExp(String.raw`^${stream}\.jsonl(?:\.(\d{4}-\d\d-\d\d)-(\d+))?$`);
    const order = (name) => {
      const [, day = "9999", n = ""] = pattern.exec(name);
      return day + n.padStart(9, "0");
    };
    const names = (await namesIn(await inside(root, JOURNAL))).filter((name) => pattern.test(name));
    const files = [];
    for (const name of names.sort((a, b) => order(a) < order(b) ? -1 : 1)) {
      const real = await inside(root, `${JOURNAL}/${name}`);
      const stats = await statFile(real);
      if (stats) files.push({ name, real, stats });
    }
    return new _StreamReader(stream, files);
  }
  *lines(order) {
    for (const { real } of order === "oldest" ? this.files : this.files.toReversed()) yield* linesOf(real, order);
  }
  /** Entries from one end, stopping once `maxChars` have been seen. */
  *entries(order, maxChars = Infinity) {
    for (const line of this.lines(order)) {
      if ((this.seen += line.length) > maxChars) return;
      const json2 = line.trim();
      const entry = json2.startsWith("{") ? parse(json2) : void 0;
      if (entry) yield this.stream === "handoffs" ? withOurNames(entry) : entry;
      else if (json2) this.skipped++;
    }
  }
};
function parse(json2) {
  try {
    const value = JSON.parse(json2);
    return isEntry(value) ? value : void 0;
  } catch {
    return void 0;
  }
}

// src/notes/journal/standing.ts
var COUNTED_CHARS = 256 * 1024;
function* states(reader, maxChars) {
  const replaced = /* @__PURE__ */ new Map();
  for (const entry of reader.entries("newest", maxChars)) {
    const [id] = idsOf(entry.id);
    if (reader.stream === "decisions") {
      for (const old of idsOf(entry.supersedes)) replaced.set(old, show2(entry.id));
      yield { entry, supersededBy: id === void 0 ? void 0 : replaced.get(id) };
    } else if (reader.stream === "context" || id === void 0) yield { entry };
    else if (!replaced.has(id)) {
      replaced.set(id, id);
      yield { entry };
    }
  }
}

// src/indexing/notes.ts
var MAX_ENTRIES2 = 2e3;
var MAX_FILE_BYTES = MIB;
var TITLE_BYTES = 200;
var bodyOf = async (path2, size) => splitFrontMatter(decode(await readStart(path2, Math.min(size, MAX_FILE_BYTES)))).body;
async function handoffs(root, { handoffPaths }, clock) {
  const finder = new Finder(root);
  const files = await Promise.all(handoffPaths.map((pattern) => finder.find(pattern)));
  return files.flat().map((file) => ({
    id: file.path,
    revision: revisionOf(file.stats),
    async load() {
      const dated = await dateHandoff(file, clock, []);
      const text = dated && await bodyOf(file.real, file.stats.size);
      return dated && { title: /^#+ +(.+)/m.exec(text)?.[1] ?? file.path, time: dated.time, text };
    }
  }));
}
async function stashes(root, clock) {
  return (await listStashes(root, clock.zone)).stashes.map((stash) => ({
    id: `stash:${refOf(stash)}`,
    revision: `${stash.name}:${revisionOf(stash.stats)}`,
    load: async () => ({ title: stash.name, time: stash.created, text: await bodyOf(stash.real, stash.stats.size) })
  }));
}
async function entries(readers) {
  const notes = /* @__PURE__ */ new Map();
  for (const reader of readers) {
    const { stream } = reader;
    let count2 = 0;
    for (const { entry, supersededBy = null } of states(reader)) {
      const hash = createHash2("sha1").update(JSON.stringify(entry)).digest("hex").slice(0, 8);
      const title = show2(entry.decision ?? entry.prompt ?? entry.content);
      const given = stream !== "context" && typeof entry.id === "string" ? oneLine(entry.id) : stream;
      const id = given === stream || notes.has(given) ? `${given}:${hash}` : given;
      const text = [describe(stream, entry), ...otherValues(stream, entry)].join(" ");
      notes.set(id, {
        id,
        revision: `${hash}:${supersededBy}`,
        load: async () => ({ title, time: timeOf(entry), supersededBy, text })
      });
      if (++count2 === MAX_ENTRIES2) break;
      await yieldIfDue();
    }
  }
  return [...notes.values()];
}
var Notes = class {
  #store;
  #settings;
  #faults;
  /** By kind and workspace: the journal files as last indexed, and how many documents they made. */
  #journals = /* @__PURE__ */ new Map();
  constructor(store, settings, faults) {
    this.#store = store;
    this.#settings = settings;
    this.#faults = faults;
  }
  async sync(workspace, clock, signal) {
    const jobs = {
      "handoff files": async () => this.#put(workspace, "handoff", await handoffs(workspace.cwd, this.#settings, clock), signal),
      stashes: async () => this.#put(workspace, "stash", await stashes(workspace.cwd, clock), signal),
      decisions: () => this.#journal(workspace, "decision", ["decisions"], signal),
      journal: () => this.#journal(
        workspace,
        "journal",
        STREAMS.filter((stream) => stream !== "decisions"),
        signal
      )
    };
    for (const [subject, job] of Object.entries(jobs)) {
      await job().catch((error) => {
        signal.throwIfAborted();
        this.#faults.note(subject, error);
      });
    }
  }
  async #journal(workspace, kind, streams, signal) {
    const readers = await Promise.all(streams.map((stream) => StreamReader.open(workspace.cwd, stream)));
    const count2 = "SELECT count(*) n FROM documents WHERE cwd = ? AND kind = ?";
    const state = () => JSON.stringify([
      readers.map(({ files }) => files.map(({ stats }) => revisionOf(stats))),
      this.#store.db.read((sql) => sql.get(count2, workspace.cwd, kind))
    ]);
    if (this.#journals.get(kind + workspace.cwd) === state()) return;
    if (await this.#put(workspace, kind, await entries(readers), signal))
      this.#journals.set(kind + workspace.cwd, state());
  }
  /** Makes `notes` the workspace's only documents of their kind. Returns whether all of them were stored. */
  async #put(workspace, kind, notes, signal) {
    const store = this.#store;
    const text = "SELECT key, id, revision FROM documents WHERE cwd = ? AND kind = ?";
    const rows = store.db.read((sql) => sql.all(text, workspace.cwd, kind)) ?? [];
    const wanted = new Map(notes.toReversed().map((note) => [note.id, note]));
    const gone = rows.filter(({ id }) => !wanted.has(id));
    for (const { key } of gone) await store.dropDocuments("key", key);
    if (gone.length > 0 && (kind === "stash" || kind === "handoff")) await store.startErasing();
    const revisions = new Map(rows.map(({ id, revision }) => [id, revision]));
    for (const { id, revision, load: load3 } of [...wanted.values()].reverse()) {
      if (revisions.get(id) === revision) continue;
      const { text: text2 = "", time = 0, supersededBy = null, ...loaded2 } = await load3() ?? { title: "" };
      const title = clip(oneLine(publishable(loaded2.title, MAX_MESSAGE_CHARS)), TITLE_BYTES);
      const document = { id, kind, title, time, path: null, revision, supersededBy };
      const labels = kind === "stash" || kind === "handoff" ? [{ at: time, role: "title", text: title }] : [];
      if (!await putDocument(store, workspace, document, { labels, body: [{ at: time, role: "text", text: text2 }] }, signal))
        return false;
    }
    return true;
  }
};

// src/indexing/recall.ts
var WAIT_MS2 = 3e3;
var SETTLED_MS = 3e4;
var Recall = class {
  #store;
  #workspaces;
  #settings;
  #notes;
  #host;
  #settledAt = /* @__PURE__ */ new Map();
  /** Without `history`, as on the command line, sessions are searched as far as DSH has indexed them. */
  constructor(parts) {
    const { store, workspaces, settings, faults, catalogue } = parts;
    this.#store = store;
    this.#workspaces = workspaces;
    this.#settings = settings;
    this.#notes = new Notes(store, settings, faults);
    this.#host = catalogue && { catalogue, backfill: new Backfill(catalogue) };
  }
  async search(asker, query2, limit, skipped) {
    const accepts = (document) => document.id !== asker.self && !skipped?.has(document.id);
    return this.withIndex(asker, (index, coverage) => ({
      ...search(index, query2, { limit, now: asker.clock.now, accepts }),
      ...coverage
    }));
  }
  async withIndex(asker, use) {
    const progress = { missing: 0, unreadable: 0 };
    const finished = await atMost(WAIT_MS2, asker.signal, (signal) => this.#refresh(asker, progress, signal));
    const cwds = (await this.#inScope(asker)).map(({ cwd }) => cwd);
    const coverage = { ...progress, unfinished: !finished };
    const outcome = this.#store.db.snapshot((sql) => ({ value: use(new IndexReader(sql, cwds, asker.only), coverage) }));
    if (outcome) return outcome.value;
    throw new Refusal(SEARCH.locked);
  }
  /** Indexes all history, for as long as `signal` allows. */
  async sweep(signal) {
    if (!this.#host) return;
    await discoverWorkspaces(this.#host.catalogue, signal);
    await this.#host.backfill.catchUp(await this.#workspaces.all(), { missing: 0, unreadable: 0 }, signal);
  }
  #inScope({ here, all }) {
    return this.#workspaces.inScope(here, all ? "global" : this.#settings.scope);
  }
  async #refresh(asker, progress, signal) {
    if (this.#host) await discoverWorkspaces(this.#host.catalogue, signal);
    const now = performance.now();
    const workspaces = (await this.#inScope(asker)).filter(
      ({ cwd, real }) => real === asker.here.real || now > (this.#settledAt.get(cwd) ?? -Infinity) + SETTLED_MS
    );
    const files = async () => {
      for (const workspace of workspaces) await this.#notes.sync(workspace, asker.clock, signal);
    };
    if (!this.#host) for (const { cwd } of workspaces) progress.missing += this.#store.unindexed(cwd) ?? 0;
    await Promise.all([files(), this.#host?.backfill.catchUp(workspaces, progress, signal, asker.self)]);
    await this.#host?.catalogue.tidied();
    if (progress.missing + progress.unreadable === 0) for (const { cwd } of workspaces) this.#settledAt.set(cwd, now);
    return true;
  }
};
function documentsNamed(index, typed, { here, self }) {
  const documents = index.documentsLike(typed).filter((document) => document.id !== self && !isDeleted(document));
  const exact = documents.filter(({ id }) => id.toLowerCase() === typed.toLowerCase());
  if (exact.length > 0) return [exact.find(({ cwd }) => cwd === here.cwd) ?? exact[0]];
  return documents.filter(({ id, kind }) => kind === "session" && idMatches(id, typed));
}

// src/sessions/workspace.ts
import { readFile, stat as stat2 } from "node:fs/promises";
import { dirname as dirname7, join as join7, resolve as resolve2 } from "node:path";
async function smallFile(path2) {
  const stats = await stat2(path2).catch(() => void 0);
  return stats?.isFile() && stats.size < 4096 ? readFile(path2, "utf8").catch(() => "") : "";
}
async function repositoryOf(folder) {
  const candidates2 = [...selfAndParents(folder)].map((parent) => join7(parent, ".git"));
  const found = await Promise.all(candidates2.map((path2) => stat2(path2).catch(() => void 0)));
  const index = found.findIndex(Boolean);
  const dotGit = candidates2[index];
  if (dotGit === void 0) return null;
  if (found[index].isDirectory()) return comparable(await realPath(dotGit));
  const gitDir = resolve2(dirname7(dotGit), /^gitdir: *(.+)/.exec(await smallFile(dotGit))?.[1]?.trim() ?? ".git");
  return comparable(await realPath(resolve2(gitDir, (await smallFile(join7(gitDir, "commondir"))).trim())));
}
async function workspaceAt(cwd) {
  const real = await realPath(resolve2(cwd));
  return { cwd, real: comparable(real), repository: await repositoryOf(real) };
}
function inScope(scope, here, other) {
  if (scope === "global" || other.real === here.real) return true;
  return scope === "repository" && here.repository !== null && other.repository === here.repository;
}

// src/sessions/exclusion.ts
async function excluder(patterns) {
  const plain = (path2) => path2.replaceAll("\\", "/").replace(/(?<=.)\/+$/, "").toLowerCase();
  const tests = [];
  for (const pattern of patterns.map((each) => expandHome(each).replaceAll("\\", "/"))) {
    const absolute = /^(?:[a-z]:)?\//i.test(pattern);
    const spellings = absolute ? [pattern, await realPath(pattern)].map(plain) : [plain(pattern)];
    tests.push((path2) => spellings.some((each) => absolute ? path2 === each : path2.endsWith(`/${each}`)));
    if (!isGlob(pattern)) continue;
    const globs = spellings.flatMap((each) => [each, each.replace(/[()[\]]/g, "\\$&")]);
    for (const glob of globs) tests.push(library("micromatch").matcher(absolute ? glob : `**/${glob}`, { dot: true }));
  }
  return ({ cwd, real }) => tests.some((test) => [...selfAndParents(cwd), ...selfAndParents(real)].some((path2) => test(plain(path2))));
}

// src/sessions/workspaces.ts
var Workspaces = class {
  exclude;
  #store;
  /** Those met by this process, so that a failing store hides none of them. */
  #met = /* @__PURE__ */ new Map();
  /** A folder on a dead network share never answers, and must tie up only one of the threads that DSH needs too. */
  #resolving = /* @__PURE__ */ new Map();
  #excluded;
  constructor(store, exclude) {
    this.#store = store;
    this.exclude = exclude;
  }
  /** Looks at the folder as it is now. Undefined if it is excluded. */
  async resolve(cwd) {
    if (!this.#resolving.has(cwd))
      this.#resolving.set(
        cwd,
        workspaceAt(cwd).finally(() => this.#resolving.delete(cwd))
      );
    const workspace = await this.#resolving.get(cwd);
    return (await this.#excluder())(workspace) ? void 0 : workspace;
  }
  /** Resolves the folder and remembers it. */
  async add(cwd) {
    const workspace = await this.resolve(cwd);
    if (!workspace) return void this.#met.delete(cwd);
    const stored = this.#store.workspaces().find((each) => each.cwd === cwd);
    workspace.repository ??= stored?.repository ?? null;
    this.#met.set(cwd, workspace);
    if (stored?.real !== workspace.real || stored.repository !== workspace.repository) {
      void this.#store.db.write((sql) => upsertWorkspace(sql, workspace));
    }
    return workspace;
  }
  async get(cwd) {
    return this.#met.get(cwd) ?? this.add(cwd);
  }
  async all() {
    const excluded2 = await this.#excluder();
    const stored = this.#store.workspaces().filter((workspace) => !this.#met.has(workspace.cwd) && !excluded2(workspace));
    return [...this.#met.values(), ...stored];
  }
  /** `here` first, then the other workspaces that `scope` lets it see. */
  async inScope(here, scope) {
    const known = await this.all();
    const links = known.filter(({ cwd, real }) => real === here.real && cwd !== here.cwd);
    for (const { cwd } of links) await this.add(cwd);
    const workspaces = links.length > 0 ? await this.all() : known;
    return [here, ...workspaces.filter((workspace) => workspace.cwd !== here.cwd && inScope(scope, here, workspace))];
  }
  /** Removes what was stored of a workspace before it was excluded. */
  async purge() {
    for (const { cwd } of this.#store.workspaces().filter(await this.#excluder()))
      await this.#store.forgetWorkspace(cwd);
  }
  #excluder() {
    return this.#excluded ??= excluder(this.exclude);
  }
};

// src/store/database.ts
import { closeSync as closeSync2, openSync as openSync2, rmSync, statSync as statSync2 } from "node:fs";
import { dirname as dirname8 } from "node:path";
import { setTimeout as setTimeout3 } from "node:timers/promises";

// src/store/schema.ts
var SCHEMA_VERSION = 2;
var SCHEMA = `
-- "unindexed" is how many of its sessions the search index lacked when they were last counted.
CREATE TABLE workspaces (
  key INTEGER PRIMARY KEY, cwd TEXT NOT NULL UNIQUE, real TEXT NOT NULL, repository TEXT, unindexed INTEGER,
  parts INTEGER NOT NULL DEFAULT 0
);
-- Directories (the host's folders of logs) whose workspace we have tried to learn. Hashed, as some are excluded.
CREATE TABLE discoveries (hash TEXT PRIMARY KEY, done INTEGER NOT NULL) WITHOUT ROWID;
-- One row for each log seen. "promptAt" is null for one that is never served, so that it is not read again.
CREATE TABLE sessions (
  directory TEXT NOT NULL, id TEXT NOT NULL, cwd TEXT, revision TEXT, promptAt REAL, createdAt REAL NOT NULL,
  indexed INTEGER NOT NULL, PRIMARY KEY (directory, id)
) WITHOUT ROWID;
CREATE UNIQUE INDEX sessions_by_id ON sessions (id);
CREATE TABLE digests (id TEXT PRIMARY KEY, json TEXT NOT NULL);
-- Why each chat got the pointer that it did.
CREATE TABLE reports (id TEXT PRIMARY KEY, json TEXT NOT NULL);

-- The search index: a document (session, stash, ...) is cut into parts of similar size.
CREATE TABLE documents (
  key INTEGER PRIMARY KEY, id TEXT NOT NULL, cwd TEXT NOT NULL, kind TEXT NOT NULL, title TEXT NOT NULL,
  time REAL NOT NULL, path TEXT, revision TEXT, supersededBy TEXT, UNIQUE (id, cwd)
);
CREATE INDEX documents_by_place ON documents (cwd, kind);
-- The high 32 bits of a part's key are its workspace's key, so a search within a workspace reads one range.
CREATE TABLE parts (
  key INTEGER PRIMARY KEY, document INTEGER NOT NULL, seq INTEGER NOT NULL, entry INTEGER,
  since REAL NOT NULL, until REAL NOT NULL, UNIQUE (document, seq)
);
CREATE TABLE texts (key INTEGER PRIMARY KEY, terms TEXT NOT NULL, passages TEXT NOT NULL);
CREATE VIRTUAL TABLE search USING fts5(terms, content=texts, content_rowid=key, tokenize=ascii);
-- FTS5 merges by the page, so smaller pages make shorter stalls.
INSERT INTO search (search, rank) VALUES ('pgsz', 2000);
-- Has a row while the terms of deleted text may still be in the index.
CREATE TABLE erasing (pending INTEGER PRIMARY KEY);
CREATE TRIGGER index_text AFTER INSERT ON texts BEGIN
  INSERT INTO search (rowid, terms) VALUES (new.key, new.terms);
  UPDATE workspaces SET parts = parts + 1 WHERE key = new.key >> 32;
END;
CREATE TRIGGER drop_part AFTER DELETE ON parts BEGIN
  INSERT INTO search (search, rowid, terms) SELECT 'delete', key, terms FROM texts WHERE key = old.key;
  DELETE FROM texts WHERE key = old.key;
  UPDATE workspaces SET parts = parts - 1 WHERE key = old.key >> 32;
END;
`;

// src/store/database.ts
var BUSY_RETRIES = 40;
var BUSY_PAUSE_MS = 25;
var RETRY_DISK_MS = 3e5;
var Sql = class {
  db;
  #statements = /* @__PURE__ */ new Map();
  constructor(path2) {
    this.db = openSqlite(path2);
  }
  #prepare(text) {
    if (!this.#statements.has(text)) this.#statements.set(text, this.db.prepare(text));
    return this.#statements.get(text);
  }
  all(text, ...values) {
    return this.#prepare(text).all(...values);
  }
  get(text, ...values) {
    return this.#prepare(text).get(...values);
  }
  /** Returns how many rows changed. */
  run(text, ...values) {
    return Number(this.#prepare(text).run(...values).changes);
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
function open2(path2) {
  const sql = new Sql(path2);
  const version = () => sql.get("PRAGMA user_version").user_version;
  try {
    sql.db.exec(
      "PRAGMA synchronous = OFF; PRAGMA secure_delete = ON; PRAGMA cache_size = -8000; PRAGMA wal_autocheckpoint = 500"
    );
    if (version() === 0) {
      sql.db.exec("PRAGMA journal_mode = WAL");
      sql.transaction(() => version() === 0 && sql.db.exec(`${SCHEMA}; PRAGMA user_version = ${SCHEMA_VERSION}`));
    }
    if (version() > SCHEMA_VERSION) throw new Error("it was written by a later version of the plugin");
    if (version() < SCHEMA_VERSION) throw new SyntaxError("it is in an earlier format");
    return sql;
  } catch (error) {
    sql.db.close();
    throw error;
  }
}
var Database = class {
  path;
  #faults;
  #sql;
  #inode;
  #diskFailedAt = -Infinity;
  #closed = false;
  /** With no path, it lives in memory. */
  constructor(path2, faults) {
    this.path = path2 ?? "";
    if (path2 === void 0) this.#diskFailedAt = Infinity;
    this.#faults = faults;
  }
  /** False while memory stands in for a file that cannot be used. */
  get onDisk() {
    return performance.now() - this.#diskFailedAt > RETRY_DISK_MS;
  }
  /** Undefined when the store cannot answer just now. */
  read(query2) {
    const outcome = this.#attempt(query2);
    if (outcome === "busy") this.#faults.note("store", "locked by another process");
    return typeof outcome === "object" ? outcome.value : void 0;
  }
  /** Like `read`, for several queries that must see the same data while other processes write. */
  snapshot(queries) {
    return this.read((sql) => sql.transaction(queries, "DEFERRED"));
  }
  /** One transaction, tried at once and again for a moment if another process holds the lock. Never rejects. */
  async write(change) {
    for (let retry = 0; retry < BUSY_RETRIES; retry++) {
      const outcome = this.#attempt((sql) => sql.transaction(change));
      if (outcome !== "busy") return outcome?.value;
      await setTimeout3(BUSY_PAUSE_MS, void 0, { ref: false });
    }
    this.#faults.note("store", "locked by another process");
    return void 0;
  }
  close() {
    this.#closed = true;
    this.#disconnect();
  }
  /** Tries the file, then a new file if that one is corrupt, then memory. */
  #attempt(work) {
    for (let attempt = 0; attempt < 3 && !this.#closed; attempt++) {
      try {
        return { value: work(this.#connect()) };
      } catch (error) {
        const trouble = troubleOf(error);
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
    if (!this.onDisk) return this.#sql ??= open2(":memory:");
    const inode = () => statSync2(this.path, { throwIfNoEntry: false })?.ino;
    if (this.#sql && this.#inode !== void 0 && this.#inode === inode()) return this.#sql;
    if (this.#inode !== void 0) this.#faults.note("store", "deleted or replaced while in use; rebuilt it");
    this.#disconnect();
    makePrivateFolder(dirname8(this.path));
    if (inode() === void 0) closeSync2(openSync2(this.path, "a", 384));
    this.#sql = open2(this.path);
    this.#inode = inode();
    return this.#sql;
  }
  #disconnect() {
    const sql = this.#sql;
    this.#sql = this.#inode = void 0;
    try {
      sql?.db.close();
    } catch (error) {
      this.#faults.note("store", error);
    }
  }
  #discard() {
    try {
      for (const suffix of ["-wal", "-shm", ""]) rmSync(this.path + suffix, { force: true });
      return true;
    } catch {
      return false;
    }
  }
};

// src/cli/terminal.ts
import { once } from "node:events";
var coloured = () => process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
async function write(text) {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}
var say = (text, style) => write(style && coloured() ? `\x1B[1m${printable(text)}\x1B[22m
` : `${printable(text)}
`);
var warn = (text) => console.error(printable(text));
var json = (value) => JSON.stringify(value).replace(
  /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
  (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`
);
async function readInput(command, what, check2) {
  if (process.stdin.isTTY) command.error(HELP.needsPipe(what));
  const chunks = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    check2(size += chunk.length);
    chunks.push(chunk);
  }
  return decode(Buffer.concat(chunks));
}
var wholeNumber = (max) => (text) => {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= max) return Number(text);
  throw new (library("commander")).InvalidArgumentError(HELP.needsNumber(max));
};

// src/cli/run.ts
function languageOf({ language }) {
  const locale = process.env.LC_ALL || process.env.LC_MESSAGES || process.env.LANG || "";
  return language !== "auto" ? language : /^zh/i.test(locale) ? "zh" : "en";
}
async function workspaceAround(start, workspaces) {
  const hasFiles = (folder) => [JOURNAL, STASHES].some((path2) => existsSync3(join8(folder, path2)));
  if (hasFiles(start)) return start;
  const known = new Set((await workspaces.all()).map(({ real }) => real));
  for (let folder = start; folder !== dirname9(folder) && folder !== homedir2(); folder = dirname9(folder)) {
    if (hasFiles(folder) || known.has((await workspaceAt(folder)).real)) return folder;
    if (existsSync3(join8(folder, ".git"))) break;
  }
  return start;
}
async function rootOf(given, workspaces) {
  if (given === void 0) return workspaceAround(process.cwd(), workspaces);
  const root = resolve3(expandHome(given));
  if (statSync3(root, { throwIfNoEntry: false })?.isDirectory()) return root;
  if ((await workspaces.all()).some(({ cwd }) => cwd === root)) return root;
  throw new Refusal(CLI.notAFolder(root));
}
function openStore() {
  const recorded = recordedSettings();
  const { settings } = readSettings(recorded);
  const faults = new Faults();
  const store = new Store(new Database(recorded || existsSync3(storePath()) ? storePath() : void 0, faults));
  return {
    settings,
    faults,
    store,
    workspaces: new Workspaces(store, settings.exclude),
    language: languageOf(settings)
  };
}
async function inWorkspace(command, work) {
  const opened = openStore();
  const { settings, store, workspaces, language } = opened;
  try {
    if (!settings.enabled) throw new Refusal(CLI.off);
    const { cwd, all } = command.optsWithGlobals();
    const root = await rootOf(cwd, workspaces);
    const here = await workspaces.resolve(cwd ? root : process.cwd()) && await workspaces.resolve(root);
    if (!here) throw excluded();
    const folder = { root, readOnly: false };
    await work({ ...opened, recall: new Recall(opened), here, all, folder, clock: { now: Date.now() } });
  } catch (error) {
    warn(`dsh-continuity: ${explain(error, language)}`);
    process.exitCode = 1;
  } finally {
    store.db.close();
  }
}

// src/cli/doctor.ts
function countSessions({ db }, workspaces) {
  const text = "SELECT count(*) n FROM documents WHERE kind = 'session' AND cwd IN (SELECT value FROM json_each(?))";
  return db.read((sql) => sql.get(text, JSON.stringify(workspaces.map(({ cwd }) => cwd))))?.n ?? 0;
}
async function doctor() {
  const { settings, store, workspaces, faults, language } = openStore();
  const damage = store.db.read((sql) => sql.get("PRAGMA quick_check(1)"))?.quick_check;
  const known = await workspaces.all();
  const sessions = countSessions(store, known);
  const missing = known.reduce((sum2, { cwd }) => sum2 + (store.unindexed(cwd) ?? 0), 0);
  store.db.close();
  const size = existsSync4(storePath()) ? sizeText(statSync4(storePath()).size) : CLI.noStore[language];
  await say(CLI.store(storePath(), size)[language]);
  await say(CLI.settings(settings.scope, settings.exclude.join(", "))[language]);
  await say(CLI.indexed(sessions, known.length)[language]);
  const problems = [
    ...faults.list(),
    !recordedSettings() && CLI.neverRan(ownPath())[language],
    !settings.enabled && CLI.off[language],
    damage && damage !== "ok" && CLI.damaged[language],
    sessions === 0 && `${CLI.indexEmpty[language]}${CLI.howToIndex[language]}`,
    missing > 0 && `${CLI.indexBehind(missing)[language]}${CLI.howToIndex[language]}`
  ].filter((problem2) => typeof problem2 === "string" && problem2 !== "");
  for (const problem2 of problems) await say(`! ${problem2}`);
  if (problems.length === 0) await say(CLI.allWell[language]);
  else process.exitCode = 1;
}
function doctorCommand(program) {
  program.command("doctor").description(HELP.doctor).action(doctor);
}

// src/notes/journal/append.ts
import { open as open3, writeFile as writeFile2 } from "node:fs/promises";

// src/notes/journal/owners.ts
var same = (a, b) => show2(a).normalize("NFKC").trim().toLowerCase() === show2(b).normalize("NFKC").trim().toLowerCase();
async function readOwners(root) {
  const name = (await namesIn(await inside(root, JOURNAL))).findLast((each) => /^owners\.ya?ml$/i.test(each));
  const data = name && await readWhole(await inside(root, `${JOURNAL}/${name}`), MIB);
  if (!data) return [];
  try {
    const loaded2 = loadYaml(
      decode(data).replace(/\u00a0|\u3000/g, " ").replace(/：/g, ": ")
    ) || {};
    if (!isEntry(loaded2)) throw new Refusal(JOURNAL_TEXT.ownersShape);
    return Object.entries(loaded2).map(([domain, value]) => {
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
    throw new Refusal(JOURNAL_TEXT.notOwner(show2(owner), domain, listed));
  }
}

// src/notes/journal/append.ts
var MAX_LINE_BYTES2 = 64 * 1024;
var ROTATE_BYTES = 1e8;
var MAX_DEPTH = 64;
function assertFits(size) {
  if (size <= MAX_LINE_BYTES2) return;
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
  const stem2 = `${reader.stream}.jsonl.${new Date(now).toISOString().slice(0, 10)}-`;
  const taken = reader.files.map(({ name }) => name.startsWith(stem2) ? Number(name.slice(stem2.length)) : 0);
  await moveFile(path2, await inside(root, `${JOURNAL}/${stem2}${Math.max(0, ...taken) + 1}`));
}
async function appendLine(path2, line) {
  const file = await open3(path2, "a+");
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
    if (prefix) await writeFile2(notePath, `${number} ${revision}`).catch(() => {
    });
    return JSON.parse(line);
  });
}

// src/commands/journal.ts
var openStreams = ({ folder }, streams = STREAMS) => Promise.all(streams.map((stream) => StreamReader.open(folder.root, stream)));
var rowText = ({ stream, entry }, { clock }) => oneLine(redact(`${timeOf(entry) ? formatTime(timeOf(entry), clock.zone) : "-"} ${describe(stream, entry)}`));
function skippedText(readers, { language }) {
  const count2 = readers.reduce((sum2, { skipped }) => sum2 + skipped, 0);
  return count2 === 0 ? [] : [JOURNAL_TEXT.skipped(count2)[language]];
}
async function add({ folder, language }, stream, given) {
  const entry = await append(folder, stream, given, Date.now);
  const id = stream === "context" ? "" : oneLine(show2(entry.id));
  const added = JOURNAL_TEXT.added(id, stream)[language];
  return { entry, text: added + redactionNote(show2(entry).includes(REDACTED), language) };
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

// src/cli/journal.ts
var INPUT_SLACK = 4;
function parseEntry(text) {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    const cause = redact(messageOf(error));
    throw new Refusal(JOURNAL_TEXT.notJson(cause));
  }
}
async function printRows(run, readers, rows, options) {
  let count2 = 0;
  for await (const row of rows) {
    if (options.json) await write(`${count2 === 0 ? "[" : ","}
${json({ ...row.entry, stream: row.stream })}`);
    else await say(rowText(row, run));
    count2++;
  }
  if (options.json) await write(count2 === 0 ? "[]\n" : "\n]\n");
  else if (count2 === 0) warn(JOURNAL_TEXT.noEntries[run.language]);
  skippedText(readers, run).forEach(warn);
}
var query = (command, options, filter) => inWorkspace(command, async (run) => {
  const readers = await openStreams(run);
  await printRows(run, readers, select(readers, filter(run)), options);
});
function journalCommands(program) {
  const journal = program.command("journal").description(HELP.journal);
  const action = (name, description) => journal.command(name).description(description).option("--json", HELP.json);
  action("add", HELP.add).argument("<stream>", STREAMS.join(", ")).argument("[json]", HELP.entry).action(
    (name, given, options, command) => inWorkspace(command, async (run) => {
      const stream = streamNamed(name);
      const piped = () => readInput(command, HELP.theEntry, (size) => assertFits(size / INPUT_SLACK));
      const { entry, text } = await add(
        run,
        stream,
        parseEntry(given === void 0 || given === "-" ? await piped() : given)
      );
      await (options.json ? write(`${json(entry)}
`) : say(text));
    })
  );
  action("tail", HELP.tail).argument("<stream>", STREAMS.join(", ")).option("-n, --lines <n>", HELP.lines, wholeNumber(MAX_TAIL), 10).action(
    (name, options, command) => inWorkspace(command, async (run) => {
      const readers = await openStreams(run, [streamNamed(name)]);
      await printRows(run, readers, tail(readers[0], options.lines), options);
    })
  );
  action("grep", HELP.grep).argument("<pattern>", HELP.pattern).option("-F, --fixed-strings", HELP.fixedStrings).action(
    (pattern, options, command) => query(command, options, () => (options.fixedStrings ? containing : matching)(pattern))
  );
  action("since", HELP.journalSince).argument("<time...>", HELP.time).action(
    (words, options, command) => query(command, options, (run) => since(readMoment(words.join(" "), run.clock).since))
  );
}

// src/messages/pointer.ts
var en = {
  title: (title) => `"${title.replaceAll('"', "'")}"`,
  session: (title, when, id) => ` Previous session: ${title} (${when}, id ${id}).`,
  untitled: "untitled",
  folder: (folder) => ` It ran in ${folder}, not here.`,
  handoff: (path2, when) => ` Read ${path2} (${when}).`,
  staleHandoff: (path2, when) => ` Read ${path2} (${when}; the session went on after it).`,
  summary: "Summary (quoted):",
  earlierSummary: "Summary (quoted; the session went on after it):",
  sections: {
    work: "Current Work: ",
    next: "Next Step: ",
    pending: "Pending Jobs: ",
    request: "Request: ",
    context: "Context: ",
    whole: ""
  },
  tail: "Last exchange (quoted):",
  cutTail: "Last exchange (quoted; the turn was cut short):",
  openTail: "Last exchange (quoted; the turn was cut short or is still running):",
  user: "User: ",
  assistant: "Assistant: ",
  earlierAssistant: "Assistant, earlier: ",
  todos: "Open todos: ",
  byTool: (id) => `Full history: continuity_recall {"id":"${id}"}`,
  byMention: "Full history: ask the user to @-mention it.",
  decisions: (count2) => `${count2} standing decision${count2 === "1" ? "" : "s"}`,
  delegations: (count2) => `${count2} open handoff${count2 === "1" ? "" : "s"}`,
  journal: (counts) => `.dsh/journal/ has ${counts.join(", ")}.`,
  related: (title, day, id) => `Possibly related: ${title} (${day}, id ${id}).`
};
var zh = {
  title: (title) => `「${title.replaceAll("「", "『").replaceAll("」", "』")}」`,
  session: (title, when, id) => `上次会话${title}（${when}，${id}）。`,
  untitled: "无标题",
  folder: (folder) => `它位于另一个目录 ${folder}。`,
  handoff: (path2, when) => `请先读 ${path2}（${when}）。`,
  staleHandoff: (path2, when) => `请先读 ${path2}（${when}，此后会话仍有进展）。`,
  summary: "摘要（引用）：",
  earlierSummary: "摘要（引用；此后会话仍有进展）：",
  sections: {
    work: "当前工作：",
    next: "下一步：",
    pending: "待办：",
    request: "需求：",
    context: "关键背景：",
    whole: ""
  },
  tail: "最后一轮（引用）：",
  cutTail: "最后一轮（引用；该轮被中断）：",
  openTail: "最后一轮（引用；中断或仍在进行）：",
  user: "用户：",
  assistant: "助手：",
  earlierAssistant: "助手（此前）：",
  todos: "未完成：",
  byTool: (id) => `完整记录：continuity_recall {"id":"${id}"}`,
  byMention: "完整记录：请用户用 @ 引用该会话。",
  decisions: (count2) => `${count2} 项现行决定`,
  delegations: (count2) => `${count2} 项未完成的交接`,
  journal: (counts) => `.dsh/journal/ 中有 ${counts.join("、")}。`,
  related: (title, day, id) => `可能相关：${title}（${day}，${id}）。`
};
var WORDING = { en, zh };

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

// src/search/pages.ts
var SUMMARY_BYTES = 1e3;
var LISTS_BYTES = 500;
var TITLE_BYTES2 = 200;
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
    `${SEARCH.kinds[kind][language]} ${refOf2(document)}`,
    WORDING[language].title(clip(title, TITLE_BYTES2)),
    formatTime(time, zone),
    ...supersededBy ? [SEARCH.supersededBy(supersededBy)[language]] : []
  ];
  return clip(oneLine(parts.join(" · ")), 2 * TITLE_BYTES2);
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
  const { document, query: query2, page, pageBytes, language, zone } = reading;
  const heading = headingOf(reading);
  const label = (query2 ? SEARCH.matchingPassages : SEARCH.text)[language];
  const topOf = (number2) => [heading, ...number2 === 1 && !query2 ? overview(reading) : [], label];
  const passages = query2 ? bestFirst(index, reading, query2) : inOrder(index, reading);
  const quoted = passages.map((passage) => quote(passage, zone));
  const { number, lines, more } = fillPage(quoted, page, (each) => pageBytes - bytes(topOf(each).join("\n")));
  if (number < page) return { text: `${heading}
${SEARCH.lastPage(number)[language]}`, more };
  if (lines.length === 0 && query2) return { text: `${heading}
${SEARCH.noPassage[language]}`, more };
  if (!query2 && document.kind === "session") lines.reverse();
  return { text: [...topOf(page), ...lines].join("\n"), more };
}

// src/commands/recall.ts
var TITLE_BYTES3 = 150;
var MAX_ID_CHARS = 300;
var MAX_CANDIDATES = 8;
function headline(hit, { here, language, clock }) {
  return [
    `${SEARCH.kinds[hit.kind][language]} ${clip(hit.ref, TITLE_BYTES3)}`,
    clip(hit.title, TITLE_BYTES3),
    formatTime(hit.time, clock.zone),
    hit.supersededBy && clip(SEARCH.supersededBy(hit.supersededBy)[language], 40),
    hit.cwd !== here.cwd && clip(hit.cwd, TITLE_BYTES3)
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
  const waited = SEARCH.unfinished(WAIT_MS2 / 1e3)[language];
  return [
    missing > 0 ? SEARCH.notIndexed(missing)[language] : unfinished && `${waited} ${SEARCH.searchAgain[language]}`,
    unreadable > 0 && SEARCH.unreadable(unreadable)[language]
  ].filter((line) => line !== false);
}
async function read(context, request) {
  const { recall, store, clock, language } = context;
  const id = oneLine(request.id.slice(0, MAX_ID_CHARS));
  const query2 = request.words?.trim() ? parseQuery(request.words, clock) : void 0;
  const { documents, page, missing } = await recall.withIndex(context, (index, { missing: missing2 }) => {
    const documents2 = id ? documentsNamed(index, id, context) : [];
    const document = documents2.length === 1 ? documents2[0] : void 0;
    const reading = document && {
      ...request,
      document,
      digest: store.digest(document.id),
      query: query2,
      language,
      zone: clock.zone
    };
    return { documents: documents2, missing: missing2, page: reading && readPage(index, reading) };
  });
  if (page) return page;
  if (documents.length === 0) {
    throw new Refusal(SEARCH.unknownId(id, missing));
  }
  const list2 = documents.slice(0, MAX_CANDIDATES).map(({ id: id2, title, time }) => `
> ${oneLine(id2)} · ${clip(title, TITLE_BYTES3)} · ${formatTime(time, clock.zone)}`).join("");
  throw new Refusal(SEARCH.ambiguousId(id, documents.length, list2));
}

// src/cli/search.ts
var PAGE_BYTES = 16e3;
function boundsOf({ since: since2, until }, clock) {
  if (since2 === void 0 && until === void 0) return void 0;
  return {
    since: since2 === void 0 ? ALL_TIME.since : readMoment(since2, clock).since,
    until: until === void 0 ? ALL_TIME.until : readMoment(until, clock).until
  };
}
async function indexWarnings(run, found) {
  const { language } = run;
  const reach = await run.workspaces.inScope(run.here, run.all ? "global" : run.settings.scope);
  const [how, { missing }] = [CLI.howToIndex[run.language], found];
  const lines = [...run.faults.list(), ...gaps({ ...found, missing: 0 }, run)];
  const uncounted = reach.some(({ cwd, real }) => real !== run.here.real && run.store.unindexed(cwd) === void 0);
  if (countSessions(run.store, reach) === 0) {
    const wider = run.all ? "" : CLI.otherWorkspaces[language];
    return [...lines, CLI.emptyFor(run.here.cwd, how)[language] + wider];
  }
  if (missing > 0) return [...lines, CLI.behind(missing, how)[language]];
  return uncounted ? [...lines, CLI.behindElsewhere(how)[language]] : lines;
}
function asJson(query2, { terms, period = ALL_TIME, hits, outside }) {
  const iso = (time) => new Date(time).toISOString();
  return json({
    query: query2,
    tokens: terms,
    since: period.since === ALL_TIME.since ? null : iso(period.since),
    until: period.until === ALL_TIME.until ? null : iso(period.until),
    results: hits.map(({ id, kind, title, time, score, snippet, supersededBy }) => ({
      id,
      kind,
      title,
      time: iso(time),
      score: Number(score.toPrecision(4)),
      snippet,
      ...supersededBy && { supersededBy },
      ...outside && { outside }
    }))
  });
}
async function search2(run, words, options) {
  const found = await run.recall.search(run, parseQuery(words, run.clock, boundsOf(options, run.clock)), options.limit);
  if (options.json) await write(`${asJson(words, found)}
`);
  else {
    for (const line of remarks(found, run)) await say(line);
    for (const hit of found.hits) {
      await say(headline(hit, run), "bold");
      await say(`  ${hit.snippet}`);
    }
  }
  for (const line of await indexWarnings(run, found)) warn(line);
}
function searchCommands(program) {
  program.command("search").description(HELP.search).argument("[words...]", HELP.words).option("--since <time>", HELP.since).option("--until <time>", HELP.until).option("--limit <n>", HELP.limit, wholeNumber(200), 10).option("--all", HELP.all).option("--json", HELP.json).action((words, options, command) => {
    if (!words.join("").trim() && !options.since && !options.until) command.error(HELP.needsWords);
    return inWorkspace(command, (run) => search2(run, words.join(" "), options));
  });
  program.command("show").description(HELP.show).argument("<id>", HELP.id).argument("[words...]", HELP.showWords).option("--page <n>", HELP.page, wholeNumber(1e6), 1).option("--all", HELP.showAll).action(
    (id, words, { page }, command) => inWorkspace(command, async (run) => {
      const { text, more } = await read(run, { id, words: words.join(" "), page, pageBytes: PAGE_BYTES });
      await say(text);
      if (more) warn(CLI.more(page + 1)[run.language]);
    })
  );
}

// src/cli/stash.ts
var print = (command, ref, full = false) => inWorkspace(command, async (run) => say((await load2(run, ref, full)).text));
var printList = (command) => inWorkspace(command, async (run) => say(await list(run)));
function stashCommands(program) {
  const stash = program.command("stash").description(HELP.stash).argument("[id]").option("--full", HELP.full).action((id, { full }, command) => {
    if (id !== void 0 && !/^\d+$/.test(id)) command.error(HELP.unknownCommand(id));
    return id === void 0 ? printList(command) : print(command, id, full);
  });
  const action = (name, description) => stash.command(name).aliases(STASH_ALIASES[name]).description(description);
  action("save", HELP.save).argument("[name...]", HELP.name).action(
    (words, _options, command) => inWorkspace(command, async (run) => {
      const body = await readInput(command, HELP.stashText, assertStashFits);
      const firstLine = /[^\s#].*/.exec(scrub(splitFrontMatter(body).body, 1e3))?.[0] ?? "";
      const name = words.join(" ") || clipChars(firstLine, run.settings.maxTitleChars);
      await say(await save(run, { name, body, mode: stash.opts().full ? "full" : "summary" }));
    })
  );
  action("load", HELP.load).argument("<ref...>", HELP.ref).action((words, _options, command) => print(command, words.join(" "), stash.opts().full));
  action("list", HELP.list).action((_options, command) => printList(command));
  action("rm", HELP.rm).argument("<ref...>", HELP.ref).action(
    (words, _options, command) => inWorkspace(command, async (run) => say((await remove(run, words.join(" "))).text))
  );
}

// src/cli/main.ts
function obstacle() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 22 || major === 22 && minor < 19) return HELP.oldNode(process.version);
  return librariesInstalled() ? void 0 : HELP.noLibraries;
}
async function main() {
  const program = new (library("commander")).Command("dsh-continuity").description(HELP.program).version(createRequire2(import.meta.url)("../package.json").version).option("--cwd <folder>", HELP.cwd).configureHelp({ showGlobalOptions: true }).showHelpAfterError(HELP.hint).exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));
  for (const define of [searchCommands, stashCommands, journalCommands, doctorCommand]) define(program);
  await program.parseAsync();
}
process.stdout.on("error", (error) => process.exit(codeOf(error) === "EPIPE" ? 0 : 1));
var problem = obstacle();
if (problem) warn(`dsh-continuity: ${problem}`);
if (problem) process.exitCode = 1;
else await main();
