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

// src/platform/name.ts
var PLUGIN = "session-continuity";

// src/platform/errors.ts
var messageOf = (error) => error instanceof Error ? error.message : typeof error === "string" ? error : "unknown error";
var codeOf = (error) => error?.code;

// src/files/home.ts
import { chmodSync, existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname as dirname3, join as join3, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";

// src/files/paths.ts
import { realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
var comparable = (path, platform = process.platform) => platform === "win32" ? path.replaceAll("/", "\\").toLowerCase() : path;
var expandHome = (path) => path.replace(/^~(?=$|[\\/])/, () => homedir());
async function realPath(path) {
  try {
    return await realpath(path);
  } catch {
    return dirname(path) === path ? path : join(await realPath(dirname(path)), basename(path));
  }
}
function* selfAndParents(path) {
  yield path;
  if (dirname(path) !== path) yield* selfAndParents(dirname(path));
}
var isGlob = (pattern) => /[*?[{(]/.test(pattern);

// src/files/write.ts
import { randomUUID } from "node:crypto";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { basename as basename3, dirname as dirname2, join as join2 } from "node:path";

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

// src/messages/files.ts
var FILES = {
  redacted: (mark) => phrase(`
What looked like a secret is now ${mark}.`, `
疑似密钥的内容已替换为 ${mark}。`),
  readOnly: phrase(
    "This session is read-only, so nothing was written. Allow workspace writes and try again.",
    "当前会话是只读的，未写入任何内容。请先允许写入工作区，再重试。"
  ),
  brokenLink: (path) => phrase(`${path} is behind a broken or looping link.`, `${path} 经过了失效或循环的链接。`),
  linkLeavesWorkspace: (path) => phrase(`${path} is behind a link that leaves the workspace.`, `${path} 经过了指向工作区之外的链接。`),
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
  stoppedLooking: (glob, entries) => phrase(`${glob}: stopped looking after ${entries} entries`, `${glob}：查看 ${entries} 项后已停止查找`),
  brokenFrontMatter: (path, cause) => phrase(`${path}: broken front matter (${cause})`, `${path}：front matter 有误（${cause}）`)
};

// src/files/read.ts
import { constants, readSync } from "node:fs";
import { open, readdir, stat } from "node:fs/promises";
import { basename as basename2 } from "node:path";
var MIB = 1024 * 1024;
function ifMissing(error) {
  if (codeOf(error) !== "ENOENT") throw error;
}
var namesIn = async (folder) => await readdir(folder).catch(ifMissing) ?? [];
async function statFile(path) {
  const stats = await stat(path).catch(ifMissing);
  if (!stats || stats.isFile()) return stats;
  throw new Refusal(FILES.notRegular(basename2(path)));
}
var revisionOf = ({ size, mtimeMs }) => `${size}:${mtimeMs}`;
async function readStart(path, size) {
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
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
async function readWhole(path, limit) {
  const stats = await statFile(path);
  if (!stats) return void 0;
  assertSize(basename2(path), stats.size, limit);
  return readStart(path, stats.size);
}
function readAt(fd, position, length) {
  const buffer = Buffer.allocUnsafe(length);
  return buffer.subarray(0, readSync(fd, buffer, 0, length, position));
}

// src/files/write.ts
var IN_USE = /* @__PURE__ */ new Set(["EPERM", "EBUSY", "EACCES"]);
var RETRY = { timeout: 2e3, interval: 50 };
var draftBeside = (path) => join2(dirname2(path), `.${randomUUID()}.tmp`);
async function moveFile(from, to, named = from) {
  try {
    await rename(from, to).catch(() => library("stubborn-fs").default.retry.rename(RETRY)(from, to));
  } catch (error) {
    throw IN_USE.has(codeOf(error)) ? new Refusal(FILES.inUse(basename3(named), String(codeOf(error)))) : error;
  }
}
async function removeFile(path) {
  const aside = draftBeside(path);
  await moveFile(path, aside);
  await rm(aside);
}
async function writeAtomically(path, data, newMode = 438) {
  const draft = draftBeside(path);
  const mode = (await statFile(path))?.mode ?? newMode;
  try {
    await writeFile(draft, data, { flag: "wx", flush: true, mode });
    await moveFile(draft, path, path);
  } finally {
    await rm(draft, { force: true });
  }
}
async function makeFolder(path, gitignore) {
  await mkdir(path, { recursive: true });
  await writeFile(join2(path, ".gitignore"), gitignore, { flag: "wx" }).catch((error) => {
    if (codeOf(error) !== "EEXIST") throw error;
  });
}

// src/files/home.ts
var dshHome = () => resolve(expandHome(process.env.DSH_HOME?.trim() ? process.env.DSH_HOME : "~/.dsh"));
var ownPath = (...names) => join3(dshHome(), PLUGIN, ...names);
function readJson(path) {
  try {
    return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : void 0;
  } catch {
    return void 0;
  }
}
async function writeJson(path, value) {
  makePrivateFolder(dirname3(path));
  await writeAtomically(path, JSON.stringify(value), 384);
}
var storePath = () => ownPath("store.db");
var recordedSettings = () => readJson(ownPath("settings.json"));
async function record(name, value) {
  if (!isDeepStrictEqual(readJson(ownPath(name)), value)) await writeJson(ownPath(name), value).catch(() => {
  });
}
var recordLogRoot = (root) => record("logs.json", { root });
function recordedLogRoot() {
  const v = library("valibot");
  const recorded = readJson(ownPath("logs.json"));
  return v.is(v.object({ root: v.nullable(v.string()) }), recorded) ? recorded.root : void 0;
}
async function recordSettings(settings) {
  if (settings.enabled || existsSync(ownPath())) await record("settings.json", settings);
}
function makePrivateFolder(path) {
  mkdirSync(path, { recursive: true, mode: 448 });
  if (statSync(path).mode & 63) chmodSync(path, 448);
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
  for (let count = candidates2.length; count > 0; count--) {
    const kept = candidates2.slice(0, count);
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
  const ends = (head2, headEnd, tail, tailStart) => `${head2.slice(0, boundary(head2, headEnd))}
…
${tail.slice(boundary(tail, tailStart, "after"))}`;
  if (text.length <= 2 * window) {
    const whole = redact(printable(text));
    return whole.length <= maxChars ? whole : ends(whole, half, whole, whole.length - half);
  }
  const head = scrub(text.slice(0, window));
  return ends(head, head.length - MARGIN_CHARS, scrub(text.slice(-window)), MARGIN_CHARS);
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

// src/sessions/publishable.ts
var ECHOED_POINTER = /(?:\(Background; ignore if unrelated\) Previous session|（背景，无关则忽略）上次会话).*(?:\n(?:> .*|.*(?:\(quoted|（引用|continuity_recall).*))*/g;
var SESSION_MENTION = /@\[((?:\\.|[^\\\]\n]){0,256})\]\(dsh-session:[\w-]{0,512}\)/g;
var publishable = (text, maxChars) => scrub(text, maxChars).replace(ECHOED_POINTER, "").replace(SESSION_MENTION, "@$1").trim();

// src/text/markdown.ts
var MAX_UNCLOSED_FENCES = 8;
var UNWANTED = ["list", "blockquote", "html", "lheading", "def"];
function lex(text) {
  const { Lexer, Marked } = library("marked");
  const tokenizer = Object.fromEntries(UNWANTED.map((name) => [name, () => void 0]));
  return new Lexer(new Marked({ tokenizer }).defaults).blockTokens(text);
}
function isUnclosedFence({ type, raw }) {
  const mark = type === "code" && /^ {0,3}(`{3,}|~{3,})/.exec(raw)?.[1];
  if (!mark) return false;
  const [next] = raw.split("\n").slice(1).filter((line) => line.trimStart().startsWith(mark));
  return next === void 0 || /[^\s`~]/.test(next);
}
function blocksOf(text, repairs = MAX_UNCLOSED_FENCES) {
  const blocks = lex(text);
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

// src/sessions/sections.ts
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

// src/sessions/digest.ts
var LINE_BYTES = 8192;
var SECTION_BYTES = 16384;
var SUMMARY_CHARS = 56e3;
var LABEL_BYTES = 1024;
var MAX_TODOS = 20;
var MAX_FILES = 50;
var FILLER = /\b(?:ok(?:ay)?|k|y|n|yes|yep|yeah|no|nope|sure|right|fine|good|great|nice|cool|perfect|lgtm|done|thanks?|thx|you|please|pls|continue|proceed|resume|retry|try again|again|next|go for it|got it|let['’]?s|working|go|on|ahead|keep going|carry on|do it|sounds|looks|hi|hello)\b|好的|继续|繼續|执行|完成|确认|同意|接着|可以|谢谢|多谢|收到|是的|没问题|明白|你好|重试|再试一次|下一步|[好行嗯对是哦吧啊呀了请做来]/gi;
var saysSomething = (prompt) => prompt.length > 80 || /[a-z\d\u00c0-\u1fff\u3040-\ud7af]/i.test(prompt.replace(FILLER, ""));
var FORK_SUFFIX = / ?[(（]\d+[)）]$/;
var label = (text) => clip(oneLine(publishable(text, LABEL_BYTES)), LABEL_BYTES);
var isRequest = ({ role, text }) => role === "user" && saysSomething(text);
function keyMessages(said) {
  const by = (wanted) => ({ role }) => role === wanted;
  return {
    firstPrompt: said.find(by("user")),
    firstRequest: said.find(isRequest),
    lastPrompt: said.findLast(by("user")),
    lastRequest: said.findLast(isRequest),
    lastAnswer: said.findLast(by("assistant")),
    lastSummary: said.findLast(by("summary"))
  };
}
function titleOf(title, firstPrompt, firstRequest) {
  const stem2 = title.replace(FORK_SUFFIX, "");
  const cutsSecret = oneLine(firstPrompt.slice(0, LABEL_BYTES)).startsWith(stem2) && !label(firstPrompt).startsWith(stem2);
  return label(title.trim() && !cutsSecret ? title : firstRequest ?? firstPrompt);
}
function summaryOf(text) {
  const sections = Object.entries(sectionsOf(publishable(text, SUMMARY_CHARS)));
  return Object.fromEntries(sections.map(([name, body]) => [name, clip(body, SECTION_BYTES)]));
}
function digestOf(transcript) {
  const { header, said, unread, movedTo } = transcript;
  const { firstPrompt, firstRequest, lastPrompt, lastRequest, lastAnswer, lastSummary } = keyMessages(said);
  if (!firstPrompt || !lastPrompt || header.origin || !header.cwd || transcript.outsiders === "started")
    return void 0;
  const request = unread === "last request" ? void 0 : lastRequest;
  const line = (message) => publishable(message?.text ?? "", 2 * LINE_BYTES);
  const position = (message) => message ? said.lastIndexOf(message) : -1;
  return {
    id: header.id,
    cwd: header.cwd,
    createdAt: header.createdAt ?? 0,
    title: titleOf(transcript.title ?? "", firstPrompt.text, firstRequest?.text),
    promptAt: lastPrompt.at,
    prompt: clip(line(request), LINE_BYTES),
    answer: clipToEnd(line(lastAnswer), LINE_BYTES),
    answered: position(lastAnswer) > position(request),
    ...lastSummary && { summary: { sections: summaryOf(lastSummary.text), wentOn: lastSummary !== said.at(-1) } },
    todos: transcript.openTodos.slice(0, MAX_TODOS).map(label),
    files: [...transcript.files.keys()].slice(-MAX_FILES).map(label),
    ending: transcript.ending ?? "completed",
    length: transcript.dropped + said.length,
    ...movedTo && { movedTo },
    ...unread && { partial: true }
  };
}
var digested = (transcript) => ({
  header: transcript.header,
  digest: digestOf(transcript)
});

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

// src/store/workspaces.ts
var storedWorkspaces = (sql) => sql.all("SELECT cwd, real, repository FROM workspaces");
var storedWorkspace = (sql, cwd) => sql.get("SELECT cwd, real, repository FROM workspaces WHERE cwd = ?", cwd);
var saveWorkspace = (sql, { cwd, real, repository }) => sql.get(
  `INSERT INTO workspaces (cwd, real, repository) VALUES (?, ?, ?) ON CONFLICT (cwd) DO UPDATE
     SET real = excluded.real, repository = coalesce(excluded.repository, repository) RETURNING key`,
  cwd,
  real,
  repository
).key;
function storedDiscoveries(sql) {
  const rows = sql.all("SELECT hash, done FROM discoveries");
  return new Map(rows.map(({ hash, done }) => [hash, done === 1]));
}
function saveDiscoveries(sql, hashes, done) {
  const text = "INSERT INTO discoveries VALUES (?1, ?2) ON CONFLICT DO UPDATE SET done = done | ?2";
  for (const hash of hashes) sql.run(text, hash, Number(done));
}

// src/store/documents.ts
function savePart(sql, workspace, document, part) {
  const { seq, message, since, until, terms, passages } = part;
  const old = sql.get(
    "SELECT key, passages = ? same FROM parts JOIN texts USING (key) WHERE document = ? AND seq = ?",
    passages,
    document,
    seq
  );
  if (old?.same) return void 0;
  if (old) sql.run("DELETE FROM parts WHERE key = ?", old.key);
  const { key } = sql.get(
    "SELECT coalesce(max(key), ?1 << 32) + 1 key FROM parts WHERE key > ?1 << 32 AND key < (?1 + 1) << 32",
    workspace
  );
  sql.run("INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?)", key, document, seq, message, since, until);
  sql.run("INSERT INTO texts VALUES (?, ?, ?)", key, terms, passages);
  sql.run("UPDATE workspaces SET parts = parts + 1 WHERE key = ?", workspace);
  return key;
}
function saveParts(sql, workspace, document, parts, added) {
  const { id, kind, title, time, path, supersededBy } = document;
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
    path,
    supersededBy
  );
  added.push(...parts.flatMap((part) => savePart(sql, workspaceKey, key, part) ?? []));
  return key;
}
function indexTerms(sql, parts) {
  const text = "INSERT INTO search (rowid, terms) SELECT key, terms FROM texts WHERE key IN (SELECT value FROM json_each(?)) ORDER BY key";
  if (parts.length > 0) sql.run(text, JSON.stringify(parts));
}
function finishDocument(sql, key, revision, first, last) {
  sql.run("DELETE FROM parts WHERE document = ? AND seq NOT BETWEEN ? AND ?", key, first, last);
  sql.run("UPDATE documents SET revision = ? WHERE key = ?", revision, key);
}
var BODY = "parts WHERE document = (SELECT key FROM documents WHERE id = ?) AND seq >= 0";
var lastPartStart = (sql, id) => sql.get(`SELECT seq, message, since, until FROM ${BODY} AND message NOT NULL ORDER BY seq DESC LIMIT 1`, id);
var holdsPartsBefore = (sql, id, seq) => sql.get(`SELECT count(*) n FROM ${BODY} AND seq < ?`, id, seq).n === seq;
var documentRevisions = (sql, cwd, kind) => sql.all("SELECT key, id, revision FROM documents WHERE cwd = ? AND kind = ?", cwd, kind);
var countDocuments = (sql, cwds, kind) => sql.get(
  "SELECT count(*) n FROM documents WHERE cwd IN (SELECT value FROM json_each(?)) AND kind = ?",
  JSON.stringify(cwds),
  kind
).n;

// src/indexing/batch.ts
var SMALL_BATCH_BYTES = 8e3;
var LARGE_BATCH_BYTES = 256e3;
var NotStored = class extends Error {
};
var Batch = class {
  /** In bytes of text. */
  capacity;
  #store;
  #changes = [];
  #size = 0;
  constructor(store, capacity) {
    this.#store = store;
    this.capacity = capacity;
  }
  /** A change of no size always shares the transaction of the one before it. */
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
    const stored = await this.#store.write((sql) => {
      const added = [];
      for (const change of changes) change(sql, added);
      indexTerms(sql, added);
      return true;
    });
    if (!stored) throw new NotStored("the index could not be written");
    await yieldIfDue();
  }
};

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

// src/platform/fields.ts
var fieldsOf = (value) => typeof value === "object" && value ? value : {};
var itemsOf = (value) => Array.isArray(value) ? value.map(fieldsOf) : [];
function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return void 0;
  }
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
var troubleOf = (error) => error instanceof DatabaseError ? error.trouble : TROUBLES.get(Number(fieldsOf(error).errcode) & 255);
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
var openSqlite = (path) => new (sqlite ??= load()).DatabaseSync(path);
var fts5;
function hasFts5() {
  if (fts5 !== void 0) return fts5;
  const db = openSqlite(":memory:");
  try {
    db.exec("CREATE VIRTUAL TABLE probe USING fts5(text)");
    return fts5 = true;
  } catch {
    return fts5 = false;
  } finally {
    db.close();
  }
}

// src/store/erasing.ts
var MERGE_PAGES = 64;
var MOMENT_MS = 60;
function merge(sql, pages) {
  const changes = () => sql.get("SELECT total_changes() n").n;
  const before = changes();
  if (hasFts5()) sql.run(`INSERT INTO search (search, rank) VALUES ('merge', ${pages})`);
  return changes() - before > 1;
}
async function dropDocuments(store, where, value) {
  const dropPart = `DELETE FROM parts WHERE key =
    (SELECT p.key FROM documents d JOIN parts p ON p.document = d.key WHERE d.${where} = ? LIMIT 1)`;
  const step = (sql) => {
    if (sql.run(dropPart, value) > 0) return true;
    sql.run(`DELETE FROM documents WHERE ${where} = ?`, value);
    return false;
  };
  do
    await yieldIfDue();
  while (await store.write(step));
}
async function forgetSessions(store, ids) {
  const holdsText = "SELECT 1 FROM digests WHERE id = ?1 UNION SELECT 1 FROM documents WHERE id = ?1";
  let hadText = false;
  for (const id of ids) {
    hadText ||= store.read((sql) => sql.get(holdsText, id)) !== void 0;
    await dropDocuments(store, "id", id);
    await store.write((sql) => {
      if (sql.get("SELECT 1 FROM documents WHERE id = ?", id)) return;
      for (const table of ["digests", "checkpoints", "reports", "sessions"])
        sql.run(`DELETE FROM ${table} WHERE id = ?`, id);
    });
  }
  if (hadText) await startErasing(store);
}
async function forgetWorkspace(store, cwd) {
  await dropDocuments(store, "cwd", cwd);
  const rows = store.read((sql) => sql.all("SELECT id FROM sessions WHERE cwd = ?", cwd));
  await forgetSessions(store, rows?.map(({ id }) => id) ?? []);
  await store.write((sql) => {
    if (sql.get("SELECT 1 FROM sessions WHERE cwd = ?1 UNION SELECT 1 FROM documents WHERE cwd = ?1", cwd)) return;
    sql.run("DELETE FROM workspaces WHERE cwd = ?", cwd);
  });
  await startErasing(store);
}
async function startErasing(store) {
  await store.write((sql) => {
    sql.run("REPLACE INTO erasing VALUES (1)");
    merge(sql, -MERGE_PAGES);
  });
  await continueErasing(store, MOMENT_MS);
}
async function continueErasing(store, ms = Infinity) {
  if (!store.read((sql) => sql.get("SELECT 1 FROM erasing"))) return;
  const deadline = performance.now() + ms;
  const step = (sql) => {
    const merged = merge(sql, MERGE_PAGES);
    if (!merged) sql.run("DELETE FROM erasing");
    return merged;
  };
  do
    await yieldIfDue();
  while (await store.write(step) && performance.now() < deadline);
  store.read((sql) => sql.get("PRAGMA wal_checkpoint(TRUNCATE)"));
}

// src/store/sql.ts
var Sql = class {
  db;
  #statements = /* @__PURE__ */ new Map();
  constructor(path) {
    this.db = openSqlite(path);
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
function parseColumn(json) {
  try {
    return JSON.parse(json);
  } catch {
    throw new DatabaseError("corrupt", "a stored row is not JSON");
  }
}

// src/store/sessions.ts
var sessionRowsIn = (sql, directory) => sql.all("SELECT id, cwd, revision, promptAt, createdAt, indexed FROM sessions WHERE directory = ?", directory);
var isMarkedIndexed = (sql, id) => sql.get("SELECT 1 FROM sessions WHERE id = ? AND indexed", id) !== void 0;
var isIndexedAt = (sql, id, revision) => sql.get("SELECT 1 FROM sessions WHERE id = ? AND revision = ? AND indexed", id, revision) !== void 0;
function storedJson(sql, table, id) {
  const row = sql.get(`SELECT json FROM ${table} WHERE id = ?`, id);
  return row && parseColumn(row.json);
}
var saveJson = (sql, table, id, value) => sql.run(
  `INSERT INTO ${table} VALUES (?1, ?2) ON CONFLICT DO UPDATE SET json = ?2 WHERE json != ?2`,
  id,
  JSON.stringify(value)
) > 0;
var storedDigest = (sql, id) => storedJson(sql, "digests", id);
function saveSession(sql, record2, nowIndexed) {
  const { directory, id, cwd, revision, promptAt, createdAt, digest } = record2;
  const changed = digest !== void 0 && saveJson(sql, "digests", id, digest);
  const indexed = nowIndexed ?? (!digest || !changed && isMarkedIndexed(sql, id));
  const values = [directory, id, cwd, revision, promptAt, createdAt, Number(indexed)];
  sql.run("REPLACE INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?)", ...values);
  return indexed;
}
function noteSession(sql, { directory, id, cwd, createdAt }) {
  sql.run("INSERT OR IGNORE INTO sessions VALUES (?, ?, ?, NULL, NULL, ?, 0)", directory, id, cwd, createdAt);
}

// src/sessions/catalogue.ts
var RECENT_SESSIONS = 50;
var isCurrent = ({ log, row }) => row !== void 0 && (row.cwd === null || log.revision !== null && log.revision === row.revision);
var isIndexed = (entry) => entry.row?.indexed === 1 && (isCurrent(entry) || entry.log.revision === null);
function settledAmong(rows) {
  const latestFirst = [...rows.values()].sort((a, b) => (b.promptAt ?? 0) - (a.promptAt ?? 0));
  return new Map(latestFirst.slice(RECENT_SESSIONS).map(({ id, revision }) => [id, revision]));
}
var Catalogue = class {
  store;
  workspaces;
  source;
  faults;
  /** Sessions of excluded workspaces that share a directory with others. Not even their ids are stored. */
  #excluded = /* @__PURE__ */ new Set();
  #deleted = /* @__PURE__ */ new Set();
  constructor(store, workspaces, source, faults) {
    this.store = store;
    this.workspaces = workspaces;
    this.source = source;
    this.faults = faults;
  }
  /** Every log that may be of these workspaces. Sessions whose log is gone are noted for `forgetDeleted`. */
  async scan(workspaces, { signal, hurried } = {}) {
    const directories = this.source.directories();
    const entries = /* @__PURE__ */ new Map();
    for (const directory of new Set(workspaces.map(({ cwd }) => directories.directoryOf(cwd)))) {
      if (entries.size > 0) await yieldIfDue(signal);
      for (const entry of await this.#entriesIn(directories, directory, { signal, hurried })) {
        const { id } = entry.log;
        if (!this.#excluded.has(id) && !entries.get(id)?.row) entries.set(id, entry);
      }
    }
    return [...entries.values()];
  }
  async #entriesIn(directories, directory, { signal, hurried }) {
    const rows = new Map(this.store.read((sql) => sessionRowsIn(sql, directory))?.map((row) => [row.id, row]));
    const { logs: listed, stale } = await directories.logsIn(
      directory,
      signal,
      hurried ? settledAmong(rows) : void 0
    );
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
    return Array.from(logs.values(), (log) => ({ log, row: rows.get(log.id), unconfirmed: stale }));
  }
  noteDeleted(id) {
    this.#deleted.add(id);
  }
  async forgetDeleted() {
    const ids = [...this.#deleted];
    this.#deleted.clear();
    await forgetSessions(this.store, ids);
  }
  /** The log's header, if that alone shows that the log is never served. Then no more of it may be read. */
  async headerIfUnserved(log) {
    const header = await this.source.directories().headerOf(log);
    const served = !header || !header.origin && header.cwd && await this.workspaces.get(header.cwd);
    return served ? void 0 : header;
  }
  /** What to store of a session as of `log`. Undefined if its workspace is excluded, or it has none. */
  async recordOf({ header, digest }, log) {
    const { id, cwd, origin, createdAt = 0 } = header;
    const workspace = cwd ? await this.workspaces.get(cwd) : void 0;
    if (!workspace) return void this.#excluded.add(id);
    const directory = this.source.directories().directoryOf(workspace.cwd);
    const promptAt = digest?.promptAt ?? null;
    return {
      workspace,
      directory,
      id,
      cwd: origin ? null : workspace.cwd,
      revision: log.revision,
      promptAt,
      createdAt,
      digest
    };
  }
};

// src/sessions/exclusion.ts
async function excluder(patterns) {
  const plain = (path) => path.replaceAll("\\", "/").replace(/(?<=.)\/+$/, "").toLowerCase();
  const tests = [];
  for (const pattern of patterns.map((each) => expandHome(each).replaceAll("\\", "/"))) {
    const absolute = /^(?:[a-z]:)?\//i.test(pattern);
    const spellings = absolute ? [pattern, await realPath(pattern)].map(plain) : [plain(pattern)];
    tests.push((path) => spellings.some((each) => absolute ? path === each : path.endsWith(`/${each}`)));
    if (!isGlob(pattern)) continue;
    const globs = spellings.flatMap((each) => [each, each.replace(/[()[\]]/g, "\\$&")]);
    for (const glob of globs) tests.push(library("micromatch").matcher(absolute ? glob : `**/${glob}`, { dot: true }));
  }
  return ({ cwd, real }) => tests.some((test) => [...selfAndParents(cwd), ...selfAndParents(real)].some((path) => test(plain(path))));
}

// src/sessions/workspace.ts
import { readFile, stat as stat2 } from "node:fs/promises";
import { dirname as dirname4, join as join4, resolve as resolve2 } from "node:path";
async function smallFile(path) {
  const stats = await stat2(path).catch(() => void 0);
  return stats?.isFile() && stats.size < 4096 ? readFile(path, "utf8").catch(() => "") : "";
}
async function repositoryOf(folder) {
  const candidates2 = [...selfAndParents(folder)].map((parent) => join4(parent, ".git"));
  const found = await Promise.all(candidates2.map((path) => stat2(path).catch(() => void 0)));
  const index = found.findIndex(Boolean);
  const dotGit = candidates2[index];
  if (dotGit === void 0) return null;
  if (found[index].isDirectory()) return comparable(await realPath(dotGit));
  const gitDir = resolve2(dirname4(dotGit), /^gitdir: *(.+)/.exec(await smallFile(dotGit))?.[1]?.trim() ?? ".git");
  return comparable(await realPath(resolve2(gitDir, (await smallFile(join4(gitDir, "commondir"))).trim())));
}
async function workspaceAt(cwd) {
  const real = await realPath(resolve2(cwd));
  return { cwd, real: comparable(real), repository: await repositoryOf(real) };
}
function inScope(scope, here, other) {
  if (scope === "global" || other.real === here.real) return true;
  return scope === "repository" && here.repository !== null && other.repository === here.repository;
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
    const stored = this.#store.read((sql) => storedWorkspace(sql, cwd));
    workspace.repository ??= stored?.repository ?? null;
    this.#met.set(cwd, workspace);
    if (stored?.real !== workspace.real || stored.repository !== workspace.repository) {
      void this.#store.write((sql) => saveWorkspace(sql, workspace));
    }
    return workspace;
  }
  async get(cwd) {
    return this.#met.get(cwd) ?? this.add(cwd);
  }
  async all() {
    const excluded = await this.#excluder();
    const stored = this.#stored().filter((workspace) => !this.#met.has(workspace.cwd) && !excluded(workspace));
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
  async forgetExcluded() {
    for (const { cwd } of this.#stored().filter(await this.#excluder())) await forgetWorkspace(this.#store, cwd);
  }
  #stored() {
    return this.#store.read(storedWorkspaces) ?? [];
  }
  #excluder() {
    return this.#excluded ??= excluder(this.exclude);
  }
};

// src/store/store.ts
import { closeSync, openSync, rmSync, statSync as statSync2 } from "node:fs";
import { dirname as dirname5 } from "node:path";
import { setTimeout as setTimeout2 } from "node:timers/promises";

// src/store/schema.ts
var VERSION = 2;
var TABLES = `
CREATE TABLE workspaces (
  key INTEGER PRIMARY KEY, cwd TEXT NOT NULL UNIQUE, real TEXT NOT NULL, repository TEXT, parts INTEGER NOT NULL DEFAULT 0
);
-- Log directories whose workspace we have tried to learn. Hashed, as some are excluded.
CREATE TABLE discoveries (hash TEXT PRIMARY KEY, done INTEGER NOT NULL) WITHOUT ROWID;
-- One row for each log seen. "promptAt" is null for one that is never served, so that it is not read again.
CREATE TABLE sessions (
  directory TEXT NOT NULL, id TEXT NOT NULL, cwd TEXT, revision TEXT, promptAt REAL, createdAt REAL NOT NULL,
  indexed INTEGER NOT NULL, PRIMARY KEY (directory, id)
) WITHOUT ROWID;
CREATE UNIQUE INDEX sessions_by_id ON sessions (id);
CREATE TABLE digests (id TEXT PRIMARY KEY, json TEXT NOT NULL);
-- Where to take up a large log again.
CREATE TABLE checkpoints (id TEXT PRIMARY KEY, json TEXT NOT NULL);
-- Why each chat got the pointer that it did.
CREATE TABLE reports (id TEXT PRIMARY KEY, json TEXT NOT NULL);

-- The search index: a document (session, stash, ...) is cut into parts of similar size.
CREATE TABLE documents (
  key INTEGER PRIMARY KEY, id TEXT NOT NULL, cwd TEXT NOT NULL, kind TEXT NOT NULL, title TEXT NOT NULL,
  time REAL NOT NULL, path TEXT, revision TEXT, supersededBy TEXT, UNIQUE (id, cwd)
);
CREATE INDEX documents_by_workspace ON documents (cwd, kind);
-- The high 32 bits of a part's key are its workspace's key, so a search within a workspace reads one range.
CREATE TABLE parts (
  key INTEGER PRIMARY KEY, document INTEGER NOT NULL, seq INTEGER NOT NULL, message INTEGER,
  since REAL NOT NULL, until REAL NOT NULL, UNIQUE (document, seq)
);
CREATE TABLE texts (key INTEGER PRIMARY KEY, terms TEXT NOT NULL, passages TEXT NOT NULL);
-- Has a row while the terms of deleted text may still be in the index.
CREATE TABLE erasing (pending INTEGER PRIMARY KEY);
`;
var FULL_TEXT = `
CREATE VIRTUAL TABLE search USING fts5(terms, content=texts, content_rowid=key, tokenize=ascii);
-- FTS5 merges by the page, so smaller pages make shorter stalls.
INSERT INTO search (search, rank) VALUES ('pgsz', 2000);
CREATE TRIGGER drop_part AFTER DELETE ON parts BEGIN
  INSERT INTO search (search, rowid, terms) SELECT 'delete', key, terms FROM texts WHERE key = old.key;
  DELETE FROM texts WHERE key = old.key;
  UPDATE workspaces SET parts = parts - 1 WHERE key = old.key >> 32;
END;
`;
var schema = () => TABLES + (hasFts5() ? FULL_TEXT : "");
function openWithSchema(path) {
  const sql = new Sql(path);
  const version = () => sql.get("PRAGMA user_version").user_version;
  try {
    sql.db.exec(
      "PRAGMA synchronous = OFF; PRAGMA secure_delete = ON; PRAGMA cache_size = -8000; PRAGMA wal_autocheckpoint = 500"
    );
    if (version() === 0) {
      sql.db.exec("PRAGMA journal_mode = WAL");
      sql.transaction(() => version() === 0 && sql.db.exec(`${schema()}; PRAGMA user_version = ${VERSION}`));
    }
    if (version() > VERSION) throw new DatabaseError("unusable", "it was written by a later version of the plugin");
    if (version() < VERSION) throw new DatabaseError("corrupt", "it is in an earlier format");
    return sql;
  } catch (error) {
    sql.db.close();
    throw error;
  }
}
var lacksTable = (error) => schema().includes(`TABLE ${/^no such table: (?:main\.)?(\w+)$/.exec(messageOf(error))?.[1]} `);
var isSound = (sql) => sql.get("PRAGMA quick_check(1)").quick_check === "ok";

// src/store/store.ts
var BUSY_RETRIES = 40;
var BUSY_PAUSE_MS = 25;
var RETRY_DISK_MS = 3e5;
var Store = class {
  #path;
  #faults;
  #mayUseMemory;
  #sql;
  #inode;
  #diskFailedAt = -Infinity;
  #closed = false;
  /** With no path, it lives in memory. The worker may not use memory, where nobody could search what it indexed. */
  constructor(path, faults, { mayUseMemory = true } = {}) {
    this.#path = path;
    this.#faults = faults;
    this.#mayUseMemory = mayUseMemory;
  }
  /** False while the file is known to be unusable. */
  get onDisk() {
    return this.#path !== void 0 && performance.now() - this.#diskFailedAt > RETRY_DISK_MS;
  }
  /** Undefined when the store cannot answer just now. An error of `query` itself is thrown. */
  read(query) {
    const outcome = this.#attempt(query);
    if (outcome === "busy") this.#faults.note("store", "locked by another process");
    return typeof outcome === "object" ? outcome.value : void 0;
  }
  /** Like `read`, for several queries that must see the same data while others write. */
  snapshot(queries) {
    return this.read((sql) => sql.transaction(queries, "DEFERRED"));
  }
  /** One transaction, tried at once and again for a second if the file is locked. A failure is a fault and `undefined`. */
  write(change) {
    return this.#faults.guard("store", async () => {
      for (let retry = 0; retry < BUSY_RETRIES; retry++) {
        const outcome = this.#attempt((sql) => sql.transaction(change));
        if (outcome !== "busy") return outcome?.value;
        await setTimeout2(BUSY_PAUSE_MS);
      }
      throw new Error("locked by another process");
    });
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
        const trouble = lacksTable(error) ? "corrupt" : troubleOf(error);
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
function ensureFile(path) {
  try {
    const stats = statSync2(path, { throwIfNoEntry: false });
    if (stats) return stats.ino;
    makePrivateFolder(dirname5(path));
    closeSync(openSync(path, "a", 384));
    return statSync2(path).ino;
  } catch (error) {
    throw new DatabaseError("unusable", messageOf(error));
  }
}

// src/sessions/transcript.ts
var emptyTranscript = ({ id, cwd, createdAt, origin, parentSession }) => ({
  header: { id, cwd, createdAt, origin, parentSession },
  said: [],
  dropped: 0,
  started: false,
  openTodos: [],
  todos: /* @__PURE__ */ new Map(),
  files: /* @__PURE__ */ new Map(),
  fileCalls: /* @__PURE__ */ new Map()
});

// src/messages/pointer.ts
var en = {
  title: (title) => `"${title.replaceAll('"', "'")}"`,
  session: (title, when, id) => ` Previous session: ${title} (${when}, id ${id}).`,
  untitled: "untitled",
  folder: (folder) => ` It ran in ${folder}, not here.`,
  handoff: (path, when) => ` Read ${path} (${when}).`,
  staleHandoff: (path, when) => ` Read ${path} (${when}; the session went on after it).`,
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
  decisions: (count) => `${count} standing decision${count === "1" ? "" : "s"}`,
  delegations: (count) => `${count} open handoff${count === "1" ? "" : "s"}`,
  journal: (counts) => `.dsh/journal/ has ${counts.join(", ")}.`,
  related: (title, day, id) => `Possibly related: ${title} (${day}, id ${id}).`
};
var zh = {
  title: (title) => `「${title.replaceAll("「", "『").replaceAll("」", "』")}」`,
  session: (title, when, id) => `上次会话${title}（${when}，${id}）。`,
  untitled: "无标题",
  folder: (folder) => `它位于另一个目录 ${folder}。`,
  handoff: (path, when) => `请先读 ${path}（${when}）。`,
  staleHandoff: (path, when) => `请先读 ${path}（${when}，此后会话仍有进展）。`,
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
  decisions: (count) => `${count} 项现行决定`,
  delegations: (count) => `${count} 项未完成的交接`,
  journal: (counts) => `.dsh/journal/ 中有 ${counts.join("、")}。`,
  related: (title, day, id) => `可能相关：${title}（${day}，${id}）。`
};
var WORDING = { en, zh };
var OPENER = { en: "(Background; ignore if unrelated)", zh: "（背景，无关则忽略）" };

// src/logs/prompts.ts
function textOf(content) {
  if (typeof content === "string") return content;
  return itemsOf(content).flatMap(({ type, text }) => type === "text" && typeof text === "string" ? text : []).join("\n");
}
function authorOf(source) {
  const { kind, principal, round } = fieldsOf(source);
  if (principal != null || kind === "webhook" || kind === "im") return "outsider";
  return kind === "user" || kind === "goal" && round !== 0 ? "owner" : void 0;
}
function objectiveIn(round) {
  const objective = parseJson(/^Objective: (".*")$/m.exec(round)?.[1] ?? "");
  return typeof objective === "string" ? objective : void 0;
}

// src/logs/changed-files.ts
var EDITORS = /* @__PURE__ */ new Set(["write", "edit", "str_replace_editor"]);
var PATCHED_FILE = /^[AMD] (.+)$/gm;
function fileCallOf({ name, arguments: raw }) {
  if (name === "apply_patch") return { name };
  if (!EDITORS.has(name)) return void 0;
  const { command, file_path, path = file_path } = fieldsOf(typeof raw === "string" ? parseJson(raw) : raw);
  return command !== "view" && typeof path === "string" ? { name: String(name), path } : void 0;
}
function filesChangedBy({ path }, { content, isError }) {
  if (path !== void 0) return isError ? [] : [path];
  return Array.from(textOf(content).matchAll(PATCHED_FILE), ([, file]) => file);
}

// src/logs/fold.ts
var MAX_TIME = 253402e9;
function say(transcript, role, text, at) {
  transcript.started = true;
  if (role === "user" || /\S/.test(text)) transcript.said.push({ at, role, text });
}
function goalRound(transcript, text, at) {
  const { goal } = transcript;
  const objective = objectiveIn(text) ?? goal?.objective ?? text;
  if (goal?.objective !== objective || !goal.counted) say(transcript, "user", objective, at);
  transcript.goal = { objective, counted: true };
}
var userMessage = (transcript, { source, content }, at) => {
  const { kind, plugin, clientTimeZone } = fieldsOf(source);
  const [author, text] = [authorOf(source), textOf(content)];
  if (author === "outsider") {
    transcript.outsiders ??= transcript.lastAuthor ? "joined" : "started";
    transcript.started = true;
  } else if (author === "owner") {
    if (kind === "goal") goalRound(transcript, text, at);
    else say(transcript, "user", text, at);
    if (typeof clientTimeZone === "string") transcript.zone = clientTimeZone;
  } else if (plugin === PLUGIN || kind === `plugin:${PLUGIN}`) {
    if (text.startsWith(OPENER.en) || text.startsWith(OPENER.zh)) transcript.pointer = text;
    transcript.started = true;
  }
  if (author) transcript.lastAuthor = author;
};
var toolResult = ({ files, fileCalls }, { message, error }, at) => {
  const { source, toolCallId, content } = fieldsOf(message);
  const callId = String(fieldsOf(source).callId ?? toolCallId);
  const call = fileCalls.get(callId);
  if (!call) return;
  fileCalls.delete(callId);
  const result = itemsOf(content).find(({ type }) => type === "tool-result") ?? fieldsOf(message);
  for (const path of filesChangedBy(call, error ? { ...result, isError: true } : result)) files.set(path, at);
};
var codeDispatch = ({ files }, data, at) => {
  const call = fileCallOf(data);
  for (const path of call ? filesChangedBy(call, data) : []) files.set(path, at);
};
var move = (transcript, { cwd }) => {
  if (typeof cwd === "string") transcript.movedTo = cwd === transcript.header.cwd ? void 0 : cwd;
};
var HANDLERS = new Map(
  Object.entries({
    "user/message": userMessage,
    "assistant/message"(transcript, { message }, at) {
      if (transcript.lastAuthor !== "outsider") say(transcript, "assistant", textOf(fieldsOf(message).content), at);
    },
    "compaction/summary": (transcript, { summary }, at) => say(transcript, "summary", textOf(summary), at),
    "session/title"(transcript, { title }) {
      if (typeof title === "string") transcript.title = title;
    },
    "goal/change"(transcript, { goal }) {
      const { objective, phase } = fieldsOf(goal);
      if (typeof objective !== "string" || phase === "complete") transcript.goal = void 0;
      else if (objective !== transcript.goal?.objective) transcript.goal = { objective, counted: false };
    },
    "todo/write"(transcript, { todos }, at) {
      transcript.openTodos = [];
      for (const { content, status } of itemsOf(todos)) {
        if (typeof content !== "string") continue;
        transcript.todos.set(content, at);
        if (status === "pending" || status === "in_progress") transcript.openTodos.push(content);
      }
    },
    "tool/call"({ fileCalls }, data) {
      const call = fileCallOf(data);
      if (call) fileCalls.set(String(data.callId), call);
    },
    "tool/result": toolResult,
    "tool/code-dispatch": codeDispatch,
    "tool/ptc-dispatch": codeDispatch,
    "working-directory/change": move,
    "workspace-root/change": move,
    "turn/start"(transcript) {
      transcript.ending = "open";
    },
    "turn/end"(transcript, { reason }) {
      const { kind } = fieldsOf(reason);
      transcript.ending = typeof kind === "string" ? kind : "completed";
    }
  })
);
var wantsEvent = (transcript, type) => HANDLERS.has(type) && (type !== "tool/result" || transcript.fileCalls.size > 0);
function fold(transcript, event) {
  const { type, data, time } = fieldsOf(event);
  const handler = HANDLERS.get(type);
  if (!handler) return;
  const fields = fieldsOf(data);
  if (typeof fields.turn === "number") transcript.turn = fields.turn;
  handler(transcript, fields, typeof time === "number" && time > 0 ? Math.min(time, MAX_TIME) : 0);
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
import { closeSync as closeSync2, constants as constants2, fstatSync, openSync as openSync2 } from "node:fs";
var WINDOW_BYTES = 128 * 1024;
var FIRST_WINDOW_BYTES = 8 * 1024;
var LogFile = class {
  size;
  compressed;
  #fd;
  #window = Buffer.alloc(0);
  #start = 0;
  constructor(path) {
    this.compressed = path.endsWith(".zstd");
    this.#fd = openSync2(path, constants2.O_RDONLY | constants2.O_NONBLOCK);
    this.size = fstatSync(this.#fd).size;
  }
  /** Shorter than `length` only at the end of the file. The bytes stay valid after later calls. */
  bytes(position, length) {
    const end = Math.min(position + length, this.size);
    if (end <= position) return Buffer.alloc(0);
    if (position < this.#start || end > this.#start + this.#window.length) {
      const wanted = Math.max(length, position === 0 ? FIRST_WINDOW_BYTES : WINDOW_BYTES);
      this.#window = readAt(this.#fd, position, Math.min(wanted, this.size - position));
      this.#start = position;
    }
    return this.#window.subarray(position - this.#start, end - this.#start);
  }
  *chunks(from, to = this.size) {
    for (let at = from; at < to; at += WINDOW_BYTES) yield this.bytes(at, Math.min(WINDOW_BYTES, to - at));
  }
  /** The offsets of `mark` from `from` on. */
  *find(mark, from) {
    for (let start = from; start < this.size; start += WINDOW_BYTES) {
      const data = this.bytes(start, WINDOW_BYTES + mark.length - 1);
      for (let at = data.indexOf(mark); at >= 0; at = data.indexOf(mark, at + 1)) yield start + at;
    }
  }
  close() {
    closeSync2(this.#fd);
  }
};
async function withLogFile(path, read) {
  const file = new LogFile(path);
  try {
    return await read(file);
  } finally {
    file.close();
  }
}

// src/logs/frames.ts
import { pipeline, Readable } from "node:stream";
import { constants as constants3, createZstdDecompress, zstdDecompressSync } from "node:zlib";
var MAGIC = Buffer.from([40, 181, 47, 253]);
var MAGIC_NUMBER = MAGIC.readUInt32LE();
var RLE_BLOCK = 1;
var SMALL_FRAME_BLOCKS = 4;
var SMALL_OUTPUT_BYTES = 4e3;
var RUN_TEXT_BYTES = 64 * 1024;
var corruptAfter = (offset, cause) => new Error(`corrupt log: a frame at or after byte ${offset} is damaged`, { cause });
function frameAt(file, start) {
  const head = file.bytes(start, MAGIC.length + 1);
  if (head.length <= MAGIC.length) return { end: Infinity, blocks: 0 };
  if (head.readUInt32LE() !== MAGIC_NUMBER) throw corruptAfter(start);
  const flags = head[MAGIC.length];
  const singleSegment = flags >> 5 & 1;
  const optionalFields = 1 - singleSegment + [0, 1, 2, 4][flags & 3] + [singleSegment, 2, 4, 8][flags >> 6];
  const checksumBytes = flags & 4;
  let at = start + head.length + optionalFields;
  for (let blocks = 1; ; blocks++) {
    const bytes2 = file.bytes(at, 3);
    if (bytes2.length < 3) return { end: Infinity, blocks };
    const header = bytes2.readUIntLE(0, 3);
    const [isLast, type, size] = [header & 1, header >> 1 & 3, header >> 3];
    at += 3 + (type === RLE_BLOCK ? 1 : size);
    if (isLast) return { end: at + checksumBytes, blocks };
  }
}
var finishFlush = constants3.ZSTD_e_flush;
function decodeSmall(file, start, end) {
  const chunkSize = end - start < SMALL_OUTPUT_BYTES / 4 ? SMALL_OUTPUT_BYTES : constants3.Z_DEFAULT_CHUNK;
  const data = file.bytes(start, end - start);
  return unstoppably(() => zstdDecompressSync(data, { finishFlush, chunkSize }));
}
var decodeLarge = (file, start, end) => pipeline(
  Readable.from(file.chunks(start, end), { highWaterMark: 1 }),
  unstoppably(() => createZstdDecompress({ finishFlush, chunkSize: WINDOW_BYTES })),
  () => "an error reaches whoever reads the last stream"
);
function decodeRun(file, from) {
  const texts = [];
  let [start, size, whole] = [from, 0, true];
  while (start < file.size && size < RUN_TEXT_BYTES) {
    const frame = frameAt(file, start);
    if (frame.blocks > SMALL_FRAME_BLOCKS) break;
    whole = frame.end <= file.size;
    const end = whole ? frame.end : file.size;
    texts.push(decodeSmall(file, start, end));
    size += texts.at(-1).length;
    start = end;
    if (from === 0) break;
  }
  return { text: Buffer.concat(texts), end: start, whole };
}
async function* decompress(file, from) {
  let start = from;
  try {
    while (start < file.size) {
      const run = decodeRun(file, start);
      if (run.end > start) {
        start = run.end;
        yield { text: run.text, next: run.whole ? start : void 0 };
        continue;
      }
      const { end } = frameAt(file, start);
      for await (const text of decodeLarge(file, start, Math.min(end, file.size))) yield { text };
      start = end;
      if (end <= file.size) yield { text: Buffer.alloc(0), next: end };
    }
  } catch (error) {
    throw String(codeOf(error)).startsWith("ZSTD_") ? corruptAfter(start, error) : error;
  }
}
function isFrameStart(file, offset) {
  const head = file.bytes(offset, MAGIC.length);
  return head.equals(MAGIC.subarray(0, head.length));
}
function frameStartFrom(file, from) {
  return file.find(MAGIC, from).find((start) => {
    const { end } = frameAt(file, start);
    return end <= file.size && isFrameStart(file, end);
  });
}

// src/logs/rows.ts
var MAX_ROW_BYTES = 32 * MIB;
var NEWLINE = Buffer.from("\n");
var TYPE_FIRST = /^\{"type":"([^"\\]*)"/;
function* plainPieces(file, from) {
  for (let at = from; at < file.size; ) {
    const data = file.bytes(at, WINDOW_BYTES);
    if (data.length === 0) return;
    const whole = data.lastIndexOf(NEWLINE) + 1;
    at += whole || data.length;
    yield whole ? { text: data.subarray(0, whole), next: at } : { text: data };
  }
}
var rowStartFrom = (file, from) => file.compressed ? frameStartFrom(file, from) : file.find(NEWLINE, from).map((at) => at + 1).next().value;
var isRowStart = (file, offset) => offset < file.size && (file.compressed ? isFrameStart(file, offset) : NEWLINE.equals(file.bytes(offset - 1, 1)));
var typeOfRow = (row) => TYPE_FIRST.exec(row.toString("latin1", 0, 48))?.[1];
async function* rowsOf(file, from) {
  let held = [];
  let heldBytes = 0;
  let textBytes = 0;
  for await (const { text, next } of file.compressed ? decompress(file, from) : plainPieces(file, from)) {
    const rows = [];
    let start = 0;
    for (let end; (end = text.indexOf(NEWLINE[0], start)) >= 0; start = end + 1) {
      const rest = text.subarray(start, end);
      if (heldBytes === 0) rows.push(rest);
      else if (heldBytes <= MAX_ROW_BYTES) rows.push(Buffer.concat([...held, rest]));
      held = [];
      heldBytes = 0;
    }
    heldBytes += text.length - start;
    if (heldBytes > MAX_ROW_BYTES) held = [];
    else if (start < text.length) held.push(text.subarray(start));
    yield { rows, textBytes: textBytes += text.length, next: heldBytes === 0 ? next : void 0 };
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
async function headerIn(file, id) {
  for await (const { rows, textBytes } of rowsOf(file, 0)) {
    const header = rows[0] && parseHeader(parseJson(new TextDecoder().decode(rows[0])));
    if (header?.id === id) return header;
    if (rows[0] || textBytes > HEAD_TEXT_BYTES) break;
  }
  throw new Error("corrupt log: it does not start with the header of this session");
}
var readHeader = (path, id) => withLogFile(path, (file) => headerIn(file, id));
var hasAuthor = ({ lastAuthor }) => lastAuthor !== void 0;
async function foldRows(file, transcript, from, onward = () => true) {
  for await (const batch of rowsOf(file, from)) {
    for (const row of batch.rows) {
      const type = typeOfRow(row);
      if (type === void 0 || wantsEvent(transcript, type)) fold(transcript, parseJson(row.toString()));
    }
    if (!onward(batch)) return;
    await yieldIfDue();
  }
}
async function headOf(file, id) {
  const head = emptyTranscript(await headerIn(file, id));
  await foldRows(file, head, 0, ({ textBytes }) => textBytes < HEAD_TEXT_BYTES || !hasAuthor(head));
  return head;
}
var readHead = (path, id) => withLogFile(path, (file) => headOf(file, id));
function readIfSmall(path, id) {
  return withLogFile(path, async (file) => {
    if (file.size > scaled(file, SMALL_LOG_BYTES)) return void 0;
    const transcript = emptyTranscript(await headerIn(file, id));
    let small = true;
    await foldRows(file, transcript, 0, ({ textBytes }) => small = textBytes <= SMALL_TEXT_BYTES);
    return small ? transcript : void 0;
  });
}
function lasting({ header, title, said, started, outsiders, lastAuthor, goal, movedTo }) {
  const prompts = said.filter(({ role }) => role === "user");
  const facts = { title, started, outsiders, lastAuthor, movedTo, goal: goal && { ...goal, counted: false } };
  return { ...emptyTranscript(header), ...facts, said: prompts, unread: "middle" };
}
function readEnds(path, id) {
  return withLogFile(path, async (file) => {
    let head;
    for (let width = scaled(file, TAIL_BYTES); 2 * width < file.size; width *= 4) {
      head ??= await headOf(file, id);
      if (head.outsiders === "started" || !hasAuthor(head)) return head;
      const start = rowStartFrom(file, file.size - width);
      if (start === void 0) continue;
      const transcript = lasting(head);
      const fromHead = transcript.said.length;
      await foldRows(file, transcript, start);
      const tail = transcript.said.slice(fromHead);
      const isOneTurn = head.turn !== void 0 && head.turn === transcript.turn;
      if (tail.some(isRequest) || isOneTurn && tail.length > 0) return transcript;
      if (tail[0] && width >= scaled(file, LONGEST_TAIL_BYTES)) {
        transcript.said.splice(fromHead, 0, { at: tail[0].at, role: "user", text: "" });
        return { ...transcript, unread: "last request" };
      }
    }
    const whole = emptyTranscript(await headerIn(file, id));
    await foldRows(file, whole, 0);
    return whole;
  });
}
var canReadFrom = (path, offset) => withLogFile(path, async (file) => isRowStart(file, offset));
function readStretch(path, id, bytes2, from) {
  return withLogFile(path, async (file) => {
    const { transcript, offset: start } = from ?? { transcript: emptyTranscript(await headerIn(file, id)), offset: 0 };
    const enough = start + scaled(file, bytes2);
    let offset;
    await foldRows(file, transcript, start, ({ next = 0 }) => {
      if (next >= enough && next < file.size && hasAuthor(transcript)) offset = next;
      return offset === void 0;
    });
    return { transcript, offset };
  });
}

// src/logs/layout.ts
import { readdirSync, statSync as statSync3 } from "node:fs";
import { dirname as dirname6, join as join5, sep } from "node:path";
var LAST_KNOWN_FORMAT = 4;
var LOG_NAME = /^session(?:\.v([1-9]\d*))?\.jsonl(?:\.zstd)?$/;
var MAX_SLUG_CHARS = 251;
var SAMPLED_LOGS = 4;
var escapeName = (text) => text.replace(/[^\w.-]/g, (char) => `~${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`);
var unescapeName = (name) => name.replace(/~([0-9A-F]{4})/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
var directoryName = (cwd) => `--${(escapeName(cwd.replace(/[/\\:]+/g, "-")).replace(/^-+/, "") || "root").slice(0, MAX_SLUG_CHARS)}--`;
function listFolder(folder) {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return [];
    throw error;
  }
}
function formatOf(name) {
  const match = LOG_NAME.exec(name);
  return match ? Number(match[1] ?? 0) : -1;
}
function statLog(folder, name, id) {
  const path = folder + sep + name;
  const stats = statSync3(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return void 0;
  const file = { path, size: stats.size, known: formatOf(name) <= LAST_KNOWN_FORMAT };
  return { id, revision: `${name}:${revisionOf(stats)}`, modifiedAt: stats.mtimeMs, file };
}
function findLog(folder, id, settledAt) {
  try {
    const same = settledAt ? statLog(folder, settledAt.slice(0, settledAt.indexOf(":")), id) : void 0;
    if (same && same.revision === settledAt) return same;
    const name = listFolder(folder).reduce((best, next) => formatOf(next) > formatOf(best) ? next : best, "");
    return name ? statLog(folder, name, id) : void 0;
  } catch {
    return void 0;
  }
}
var LogFiles = class _LogFiles {
  root;
  constructor(root) {
    this.root = root;
  }
  /** Undefined unless the host's `locate` lays files out as this class does. */
  static locatedBy(locate) {
    const probe = { id: "session probe", cwd: join5(sep, "a 目录", "b"), createdAt: 0 };
    const path = locate(probe);
    if (typeof path !== "string") return void 0;
    const files = new _LogFiles(dirname6(dirname6(dirname6(path))));
    return files.#folderOf(probe) === dirname6(path) ? files : void 0;
  }
  directoryOf(cwd) {
    return join5(this.root, directoryName(cwd));
  }
  async list() {
    return listFolder(this.root).flatMap((name) => name.startsWith("--") ? join5(this.root, name) : []);
  }
  async logsIn(directory, signal, settled) {
    const logs = [];
    for (const name of listFolder(directory)) {
      const id = unescapeName(name);
      const log = findLog(directory + sep + name, id, settled?.get(id));
      if (log && logs.push(log) % 1e3 === 0) await yieldIfDue(signal);
    }
    return { logs, stale: false };
  }
  async cwdsIn(directory) {
    const cwds = [];
    for (const name of listFolder(directory)) {
      const log = findLog(join5(directory, name), unescapeName(name));
      const header = log && await this.headerOf(log).catch(() => void 0);
      if (header?.cwd && cwds.push(header.cwd) === SAMPLED_LOGS) break;
      await yieldIfDue();
    }
    return [...new Set(cwds)];
  }
  logOf(header) {
    return findLog(this.#folderOf(header), header.id);
  }
  /** A later format is tried too: its first row has so far kept its shape. */
  async headerOf({ id, file }) {
    const reading = file && readHeader(file.path, id);
    return file?.known ? reading : reading?.catch(() => void 0);
  }
  #folderOf({ id, cwd = "" }) {
    return join5(this.directoryOf(cwd), escapeName(id));
  }
};
function logsUnder(root) {
  const files = new LogFiles(root);
  return { directories: () => files, unsaved: () => [] };
}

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
  ambiguousId: (id, count, list) => phrase(`"${id}" fits ${count} sessions:${list}`, `“${id}”对应 ${count} 个会话：${list}`),
  noFts5: phrase(
    "Search needs SQLite with FTS5, and this build of Node has none. The pointer works without it.",
    "搜索需要 SQLite 的 FTS5 扩展，而当前的 Node 没有包含它。新会话的提示不受影响。"
  ),
  partlyIndexed: phrase(
    "This session is still being indexed, so its end may be missing. Read it again soon.",
    "该会话仍在索引中，结尾可能缺失，请稍后再读。"
  ),
  locked: phrase("The search index is locked by another process. Try again.", "搜索索引正被其他进程占用，请重试。"),
  matches: (count) => phrase(`Matches: ${count}
`, `找到 ${count} 条：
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

// src/sessions/ids.ts
var shortId = (id) => /[0-9a-f]{8}(?=-[0-9a-f]{4}-)/i.exec(id)?.[0] ?? oneLine(id.replace(/^session-/, "")).slice(0, 8);
function idMatches(id, typed) {
  const start = typed.toLowerCase().replace(/^session-/, "");
  const uuid = id.toLowerCase().slice(Math.max(0, id.indexOf(shortId(id))));
  return id === typed || start !== "" && uuid.startsWith(start);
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
  #range;
  #cwds;
  constructor(sql, cwds, only) {
    this.only = only ?? null;
    this.#sql = sql;
    this.#cwds = JSON.stringify(cwds);
    const text = "SELECT key, parts FROM workspaces WHERE cwd IN (SELECT value FROM json_each(?)) ORDER BY key";
    const workspaces = sql.all(text, this.#cwds);
    const keys = workspaces.map(({ key }) => key);
    const [first = 0, last = 0] = [keys[0], keys.at(-1)];
    this.#range = { first, last, workspaces: last - first < keys.length ? null : JSON.stringify(keys) };
    this.partCount = workspaces.reduce((sum2, { parts }) => sum2 + parts, 0);
  }
  partsWith(term) {
    const text = `SELECT count(*) n FROM search WHERE search MATCH :match AND ${inWorkspaces("rowid")}`;
    return this.#sql.get(text, { ...this.#range, match: matchOf(term) }).n;
  }
  /** The parts that hold a term of every group, best first by FTS5's own score. With no `limit`, all of them. */
  partsMatching(groups, period, limit = -1) {
    const match = groups.map((terms) => `(${terms.map(matchOf).join(" OR ")})`).join(" AND ");
    const text = `SELECT parts.key, document, kind FROM (
        SELECT rowid key, bm25(search) score FROM search WHERE search MATCH :match AND ${inWorkspaces("rowid")}
        ${period ? `AND ${MATCH_IN_PERIOD}` : ""} ORDER BY score, rowid DESC LIMIT :limit
      ) JOIN parts USING (key) JOIN documents ON documents.key = document ORDER BY score, until DESC`;
    const dates = period && { since: period.since, until: period.until };
    return this.#sql.all(text, { ...this.#range, ...dates, match, limit });
  }
  /** Documents with something said in the period, latest first, each with its last part in the period. */
  latest({ since, until }, limit) {
    const text = `SELECT document, key, max(min(until, :until)) latest FROM parts
      WHERE ${inWorkspaces("key")} AND seq >= 0 AND ${IN_PERIOD}
      AND (:only IS NULL OR :only = (SELECT kind FROM documents WHERE documents.key = document))
      GROUP BY document ORDER BY latest DESC LIMIT :limit`;
    const rows = this.#sql.all(text, {
      ...this.#range,
      since,
      until,
      limit,
      only: this.only
    });
    return rows.map(({ document, key }) => ({ document: this.document(document), part: key, score: 0 }));
  }
  document(key) {
    return this.#sql.get("SELECT * FROM documents WHERE key = ?", key);
  }
  digest(id) {
    return storedDigest(this.#sql, id);
  }
  /** False for a session that has more in its log than in the index. */
  isComplete(id) {
    return isMarkedIndexed(this.#sql, id);
  }
  /** Documents whose id holds the text, in any letter case. */
  documentsLike(text) {
    const query = "SELECT * FROM documents WHERE cwd IN (SELECT value FROM json_each(?)) AND instr(lower(id), lower(?))";
    return this.#sql.all(`${query} ORDER BY time DESC`, this.#cwds, text);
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
    return parseColumn(this.#sql.get("SELECT passages FROM texts WHERE key = ?", part).passages);
  }
};

// src/search/search.ts
import { existsSync as existsSync2 } from "node:fs";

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
function splitDate(query, { now, zone }) {
  const found = [];
  let words = query.normalize("NFKC").replace(/\s+/g, " ");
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
  const since = Math.min(...found.map((each) => each.since));
  const until = Math.max(...found.map((each) => each.until));
  return { words, date: { since, until, phrase: found.map(({ phrase: phrase2 }) => phrase2).join(", ") } };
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
  let terms = cache.get(token);
  if (!terms) {
    if (token.length > MAX_WORD_CHARS || /n['’]t$/i.test(token)) return [];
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
  for (const { 0: token, 1: run } of normalized(text).matchAll(TOKEN2)) {
    if (run) {
      const chars = Array.from(run);
      terms.push(...pairsOf(chars), ...chars);
      continue;
    }
    for (const term of wordTerms(token)) terms.push(term);
    const unversioned = VERSIONED.exec(token)?.[1];
    if (unversioned) terms.push(...wordTerms(unversioned));
  }
  return terms;
}
function queryTerms(query) {
  const terms = [...normalized(query).matchAll(TOKEN2)].flatMap(([token, run]) => {
    if (!run) return wordTerms(token);
    const pieces2 = run.length === 1 && run === query.trim() ? [run] : run.split(CHINESE_STOPS);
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
function byDocument(parts, only, count) {
  const wanted = parts.filter(({ kind }) => only === null || kind === only);
  const documents = [...Map.groupBy(wanted, ({ document }) => document)].slice(0, count);
  return new Map(documents.map(([key, own2]) => [key, own2.slice(0, PARTS_PER_DOCUMENT).map((part) => part.key)]));
}
function candidates(index, terms, period, count) {
  const rare = rarest(terms);
  if (rare.length < terms.length) {
    const documents2 = byDocument(index.partsMatching([rare, terms], period, BEST_PARTS), index.only, count);
    if (documents2.size === count) return documents2;
  }
  const best = index.partsMatching([terms], period, BEST_PARTS);
  const documents = byDocument(best, index.only, count);
  if (documents.size === count || best.length < BEST_PARTS) return documents;
  return byDocument(index.partsMatching([terms], period), index.only, count);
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
  let count = 0;
  for (let at = line.indexOf(needle); at >= 0; at = line.indexOf(needle, at + 1)) count++;
  return count;
}
var sum = (a, b) => b ? { counts: a.counts.map((count, index) => count + b.counts[index]), length: a.length + b.length } : a;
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
  for (const [index, own2] of tallies.entries()) {
    const exchange = sum(own2, tallies[index + 1]);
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
function rank(index, asked, { period, count, now }) {
  const terms = asked.filter(({ parts }) => parts > 0);
  if (terms.length === 0) return [];
  const ranked = [];
  for (const [key, parts] of candidates(index, terms, period, count)) {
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
    const matching = passages.filter((_, line) => terms.some((term) => lines[line].includes(` ${term} `)));
    const passage = [...matching, ...passages].find(saidIn(period));
    if (passage) return passage;
  }
  return void 0;
}
function passageOf(index, match, query) {
  const passages = index.passages(match.part);
  if (match.passage === void 0) {
    const said = passages.filter(saidIn(query.period));
    return said.findLast(({ role }) => role === "user") ?? said[0];
  }
  const matched = passages[match.passage];
  return matched?.role === "title" && bodyPassage(index, match.document, query) || matched;
}

// src/search/search.ts
var EXTRA_CANDIDATES = 25;
var isDeleted = ({ path }) => path !== null && !existsSync2(path);
var documentRef = ({ id, kind }) => kind === "session" ? shortId(id) : id;
function search(index, query, { limit, now, accepts }) {
  const { terms } = query;
  const count = limit + EXTRA_CANDIDATES;
  const weighed = weigh(index, terms);
  const within2 = (period) => {
    const matches = terms.length > 0 ? rank(index, weighed, { period, count, now }) : index.latest(period ?? ALL_TIME, count);
    const hits2 = [];
    for (const match of matches) {
      const { document, score } = match;
      const { id, kind, title, cwd, supersededBy } = document;
      const repeats = hits2.some((hit) => hit.id === id && hit.cwd !== cwd && hit.time === document.time);
      const shown = !repeats && accepts(document) && !isDeleted(document) && passageOf(index, match, { terms, period });
      if (!shown) continue;
      const time = isWithin(period, document.time) ? document.time : shown.at;
      const snippet = snippetOf(shown.text, terms);
      if (hits2.push({ id, ref: documentRef(document), kind, title, time, score, snippet, cwd, supersededBy }) === limit)
        break;
    }
    return hits2;
  };
  if (terms.length === 0 && !query.period) return { ...query, hits: [], outside: false };
  const hits = within2(query.period);
  const wider = hits.length === 0 && query.period?.phrase && terms.length > 0 ? within2(void 0) : [];
  return { ...query, hits: wider.length > 0 ? wider : hits, outside: wider.length > 0 };
}

// src/search/recall.ts
var NOTHING_LEFT = { missing: 0, unreadable: 0 };
var Recall = class {
  #store;
  #workspaces;
  #scope;
  #refresh;
  constructor(store, workspaces, scope, refresh) {
    this.#store = store;
    this.#workspaces = workspaces;
    this.#scope = scope;
    this.#refresh = refresh;
  }
  async search(asker, query, limit, skipped) {
    const accepts = (document) => document.id !== asker.self && !skipped?.has(document.id);
    return this.withIndex(asker, (index, coverage) => ({
      ...search(index, query, { limit, now: asker.clock.now, accepts }),
      ...coverage,
      empty: index.partCount === 0
    }));
  }
  async withIndex(asker, use) {
    if (!hasFts5()) throw new Refusal(SEARCH.noFts5);
    const { here, self, all, only, clock, signal } = asker;
    const scope = all ? "global" : this.#scope;
    const coverage = await this.#refresh({ here, scope, skipped: self ? [self] : [], clock }, signal);
    const cwds = (await this.#workspaces.inScope(here, scope)).map(({ cwd }) => cwd);
    const outcome = this.#store.snapshot((sql) => ({ value: use(new IndexReader(sql, cwds, only), coverage) }));
    if (!outcome) throw new Refusal(SEARCH.locked);
    return outcome.value;
  }
};
function documentsNamed(index, typed, { here, self }) {
  const documents = index.documentsLike(typed).filter((document) => document.id !== self && !isDeleted(document));
  const exact = documents.filter(({ id }) => id.toLowerCase() === typed.toLowerCase());
  if (exact.length > 0) return [exact.find(({ cwd }) => cwd === here.cwd) ?? exact[0]];
  return documents.filter(({ id, kind }) => kind === "session" && idMatches(id, typed));
}

// src/sessions/discovery.ts
import { createHash } from "node:crypto";

// src/platform/deadlines.ts
function abortable(work, signal) {
  if (!signal) return Promise.resolve(work);
  return new Promise((resolve3, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort, { once: true });
    Promise.resolve(work).then(resolve3, reject).finally(() => signal.removeEventListener("abort", abort));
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

// src/sessions/discovery.ts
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
    const hash = createHash("sha1").update([directory, ...workspaces.exclude].join("\0")).digest("base64");
    return done?.get(hash) ? [] : { directory, hash, tried: done?.has(hash) ?? false };
  });
}
async function discoverWorkspaces(catalogue, signal) {
  const { source, workspaces, store } = catalogue;
  const unknown = await unknownDirectories(catalogue, signal);
  const untried = unknown.flatMap(({ hash, tried }) => tried ? [] : hash);
  if (untried.length > 0) void store.write((sql) => saveDiscoveries(sql, untried, false));
  for (const { directory, hash } of unknown) {
    const cwds = await orNone(catalogue, source.directories().cwdsIn(directory), signal);
    const added = await abortable(Promise.all(cwds.map((cwd) => workspaces.add(cwd))), signal);
    const allExcluded = cwds.length > 0 && !added.some(Boolean);
    if (allExcluded) void store.write((sql) => saveDiscoveries(sql, [hash], true));
  }
  for (const { cwd } of await workspaces.all()) await abortable(workspaces.get(cwd), signal);
}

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
function* partsOf(messages) {
  let part;
  for (let message = 0; message < messages.length; message++) {
    const { at, role, text } = messages[message];
    let first = true;
    for (const piece of pieces(publishable(text, MAX_MESSAGE_CHARS))) {
      if (!part || part.size + bytes(piece) > PART_BYTES || Math.abs(at - part.passages.at(-1).at) > MAX_GAP_MS) {
        if (part) yield part;
        part = { message: first ? message : null, passages: [], size: 0 };
      }
      part.passages.push({ at, role, text: piece });
      part.size += bytes(piece);
      first = false;
    }
  }
  if (part) yield part;
}

// src/indexing/documents.ts
var BEGINNING = { seq: 0, message: 0 };
function partRow(seq, message, passages) {
  const times = passages.map(({ at }) => at);
  const terms = passages.map(({ text }) => ` ${termsOf(text).join(" ")} `).join("\n");
  return {
    seq,
    message,
    since: Math.min(...times),
    until: Math.max(...times),
    terms,
    passages: JSON.stringify(passages)
  };
}
async function putDocument(batch, workspace, document, { labels, body, from, complete }) {
  let rows = [];
  let size = 0;
  const add = async (row, bytes2) => {
    if (size + bytes2 > batch.capacity) {
      const full = rows;
      await batch.add((sql, added) => saveParts(sql, workspace, document, full, added), size);
      rows = [];
      size = 0;
    }
    rows.push(row);
    size += bytes2;
  };
  let resume = from;
  let lastSeq = from.seq - 1;
  for (const part of partsOf(body)) {
    const message = part.message === null ? null : from.message + part.message;
    await add(partRow(++lastSeq, message, part.passages), part.size);
    if (message !== null) resume = { seq: lastSeq, message };
  }
  let firstSeq = 0;
  for (const part of partsOf(labels)) await add(partRow(--firstSeq, null, part.passages), part.size);
  await batch.add((sql, added) => {
    const key = saveParts(sql, workspace, document, rows, added);
    if (complete) finishDocument(sql, key, document.revision, firstSeq, lastSeq);
  }, size);
  return resume;
}

// src/indexing/sessions.ts
var MAX_LISTED = 500;
function resumePointOf(store, { header: { id }, said }) {
  const last = store.read((sql) => {
    const start = lastPartStart(sql, id);
    return start && holdsPartsBefore(sql, id, start.seq) ? start : void 0;
  });
  const at = last && said[last.message]?.at;
  return last && at !== void 0 && at >= last.since && at <= last.until ? last : BEGINNING;
}
function labelsOf({ said, files, todos }, title) {
  const listed = (role, items) => [...items].slice(-MAX_LISTED).map(([text, at]) => ({ at, role, text }));
  const labels = [
    { at: said[0].at, role: "title", text: title },
    ...listed("file", files),
    ...listed("todo", todos)
  ];
  return labels.sort((a, b) => a.at - b.at);
}
async function putSession(batch, { record: record2, digest, transcript, log }, from, complete) {
  const { id, title, promptAt: time } = digest;
  const path = log.file?.path ?? null;
  const document = { id, kind: "session", title, time, path, revision: null, supersededBy: null };
  const body = transcript.said.slice(from.message - transcript.dropped);
  const resume = await putDocument(batch, record2.workspace, document, {
    labels: labelsOf(transcript, title),
    body,
    from,
    complete
  });
  await batch.add(
    (sql) => complete ? saveSession(sql, record2, holdsPartsBefore(sql, id, resume.seq)) : noteSession(sql, record2)
  );
  return resume;
}

// src/indexing/checkpoints.ts
var safe = (text) => publishable(text, MAX_MESSAGE_CHARS);
var safeKeys = (items) => [...items].slice(-MAX_LISTED).map(([text, at]) => [safe(text), at]);
function storableCheckpoint(path, { transcript, offset, resume }, { title }) {
  const { header, said, dropped, files, todos, fileCalls, openTodos, goal } = transcript;
  const { turn, ending, started, outsiders, lastAuthor, movedTo } = transcript;
  const pending = resume.message - dropped;
  const key = /* @__PURE__ */ new Set([said[0], ...Object.values(keyMessages(said))]);
  const kept = said.filter((message, index) => index >= pending || key.has(message));
  return {
    path,
    offset,
    resume,
    transcript: {
      header,
      turn,
      ending,
      started,
      outsiders,
      lastAuthor,
      movedTo,
      title: transcript.title && title,
      said: kept.map((message) => ({ ...message, text: safe(message.text) })),
      dropped: dropped + said.length - kept.length,
      openTodos: openTodos.map(safe),
      goal: goal && { ...goal, objective: safe(goal.objective) }
    },
    files: safeKeys(files),
    todos: safeKeys(todos),
    fileCalls: [...fileCalls].map(([id, { name, path: path2 }]) => [id, { name, path: path2 && safe(path2) }])
  };
}
async function loadCheckpoint(store, id, file) {
  const stored = store.read((sql) => {
    const found = storedJson(sql, "checkpoints", id);
    return found && holdsPartsBefore(sql, id, found.resume.seq) ? found : void 0;
  });
  if (stored?.path !== file.path || !await canReadFrom(file.path, stored.offset)) return void 0;
  const { offset, resume, files, todos, fileCalls } = stored;
  const transcript = {
    ...stored.transcript,
    files: new Map(files),
    todos: new Map(todos),
    fileCalls: new Map(fileCalls)
  };
  const typed = keyMessages((await readHead(file.path, id)).said).firstPrompt;
  const { firstPrompt } = keyMessages(transcript.said);
  if (!typed || typed.at !== firstPrompt?.at) return void 0;
  firstPrompt.text = typed.text;
  return { transcript, offset, resume };
}

// src/indexing/backfill.ts
var STRETCH_BYTES = 2 * MIB;
var TURN_MS = 100;
var RETRY_MS = 3e5;
var Backfill = class {
  #catalogue;
  #options;
  #unreadable = /* @__PURE__ */ new Map();
  #turns = Promise.resolve();
  constructor(catalogue, options) {
    this.#catalogue = catalogue;
    this.#options = options;
  }
  /** Yields what is left: at once, and then after each turn's work is stored. */
  async *index(logs) {
    const dateOf = ({ modifiedAt, createdAt }) => modifiedAt ?? createdAt ?? 0;
    const queue = logs.filter((log) => log.file?.known || this.#options.readThroughHost).sort((a, b) => dateOf(a) - dateOf(b));
    const progress = { missing: logs.length, unreadable: 0 };
    yield { ...progress };
    while (queue.length > 0) {
      const turn = this.#turns.then(() => this.#takeTurn(queue));
      this.#turns = turn.catch(() => "its caller hears of it");
      for (const outcome of await turn) {
        if (outcome !== "more") progress.missing--;
        if (outcome === "unreadable") progress.unreadable++;
      }
      yield { ...progress };
    }
  }
  async #takeTurn(queue) {
    const batch = new Batch(this.#catalogue.store, this.#options.batchBytes);
    const outcomes = [];
    const deadline = performance.now() + TURN_MS;
    while (queue.length > 0 && performance.now() < deadline) {
      const log = queue.pop();
      const outcome = await this.#indexLog(log, batch);
      outcomes.push(outcome);
      if (outcome !== "more") continue;
      queue.unshift(log);
      break;
    }
    await batch.flush();
    return outcomes;
  }
  async #indexLog(log, batch) {
    const catalogue = this.#catalogue;
    const { id, revision } = log;
    const failure = this.#unreadable.get(id);
    if (failure?.revision === revision && performance.now() < failure.retryAt) return "unreadable";
    if (catalogue.store.read((sql) => isIndexedAt(sql, id, revision))) return "done";
    let stretch;
    try {
      stretch = await this.#read(log);
    } catch (error) {
      catalogue.faults.note(`session ${shortId(id)}`, error);
      this.#unreadable.set(id, { revision, retryAt: performance.now() + RETRY_MS });
      return "unreadable";
    }
    if (stretch) return this.#store(log, stretch, batch);
    catalogue.noteDeleted(id);
    return "done";
  }
  async #read(log) {
    const { id, file } = log;
    const { readThroughHost, stretchBytes = STRETCH_BYTES } = this.#options;
    const unserved = await this.#catalogue.headerIfUnserved(log);
    if (unserved) return { transcript: emptyTranscript(unserved) };
    if (!file?.known) {
      const transcript = await readThroughHost(id);
      return transcript && { transcript };
    }
    const checkpoint = file.size > stretchBytes ? await loadCheckpoint(this.#catalogue.store, id, file) : void 0;
    return { ...await readStretch(file.path, id, stretchBytes, checkpoint), resume: checkpoint?.resume };
  }
  async #store(log, { transcript, offset, resume }, batch) {
    const catalogue = this.#catalogue;
    const digest = digestOf(transcript);
    const record2 = await catalogue.recordOf({ header: transcript.header, digest }, log);
    if (!record2 || !digest) {
      if (record2) await batch.add((sql) => saveSession(sql, record2));
      return "done";
    }
    const from = resume ?? resumePointOf(catalogue.store, transcript);
    const next = await putSession(batch, { record: record2, digest, transcript, log }, from, offset === void 0);
    if (offset === void 0) return "done";
    const checkpoint = storableCheckpoint(log.file.path, { transcript, offset, resume: next }, digest);
    await batch.add((sql) => saveJson(sql, "checkpoints", log.id, checkpoint));
    return "more";
  }
};

// src/indexing/history.ts
var HistoryIndexer = class {
  #catalogue;
  #backfill;
  #catchUps = /* @__PURE__ */ new Set();
  constructor(catalogue, options) {
    this.#catalogue = catalogue;
    this.#backfill = new Backfill(catalogue, options);
  }
  /** For a search, which is waiting. */
  catchUp(workspaces, skipped, onProgress) {
    const work = this.behind(workspaces, skipped).then((logs) => this.index(logs, onProgress)).finally(() => this.#catchUps.delete(work));
    this.#catchUps.add(work);
    return work;
  }
  /** Indexes every workspace, giving way to searches, and finishes any erasing. */
  async sweep(onProgress) {
    const { workspaces, store } = this.#catalogue;
    for (const { cwd } of await workspaces.all()) await workspaces.add(cwd);
    await workspaces.forgetExcluded();
    await discoverWorkspaces(this.#catalogue);
    const progress = await this.index(await this.behind(await workspaces.all(), []), (left) => {
      onProgress?.(left);
      return Promise.allSettled(this.#catchUps);
    });
    await continueErasing(store);
    return progress;
  }
  /** The logs that have more than the index does. Deleted sessions are forgotten on the way. */
  async behind(workspaces, skipped) {
    const entries = await this.#catalogue.scan(workspaces);
    await this.#catalogue.forgetDeleted();
    return entries.flatMap((entry) => isIndexed(entry) || skipped.includes(entry.log.id) ? [] : entry.log);
  }
  /** Returns what is left, which is more than nothing if the store cannot be written. */
  async index(logs, afterTurn) {
    let progress = NOTHING_LEFT;
    try {
      for await (progress of this.#backfill.index(logs)) await afterTurn(progress);
    } catch (error) {
      if (!(error instanceof NotStored)) throw error;
    }
    await this.#catalogue.forgetDeleted();
    return progress;
  }
};

export {
  library,
  librariesInstalled,
  PLUGIN,
  expandHome,
  isGlob,
  messageOf,
  codeOf,
  phrase,
  Refusal,
  causeOf,
  FILES,
  MIB,
  namesIn,
  statFile,
  revisionOf,
  readStart,
  assertSize,
  readWhole,
  readAt,
  moveFile,
  removeFile,
  writeAtomically,
  makeFolder,
  dshHome,
  ownPath,
  readJson,
  writeJson,
  storePath,
  recordedSettings,
  recordLogRoot,
  recordedLogRoot,
  recordSettings,
  bytes,
  clip,
  clipToEnd,
  clipChars,
  share,
  printable,
  oneLine,
  quoteBlock,
  quoteLines,
  REDACTED,
  redact,
  redactJson,
  scrub,
  Faults,
  abortable,
  Timeout,
  within,
  atMost,
  fieldsOf,
  parseJson,
  troubleOf,
  openSqlite,
  hasFts5,
  publishable,
  saysSomething,
  isRequest,
  digestOf,
  digested,
  emptyTranscript,
  storedJson,
  saveJson,
  storedDigest,
  saveSession,
  yieldIfDue,
  documentRevisions,
  countDocuments,
  SMALL_BATCH_BYTES,
  LARGE_BATCH_BYTES,
  Batch,
  termsOf,
  queryTerms,
  MINUTE,
  DAY,
  isWithin,
  formatTime,
  formatDay,
  parseDate,
  MAX_MESSAGE_CHARS,
  BEGINNING,
  putDocument,
  resumePointOf,
  putSession,
  newStopGuard,
  prepareToStop,
  obeyStopGuard,
  SEARCH,
  shortId,
  idMatches,
  IndexReader,
  readMoment,
  ALL_TIME,
  parseQuery,
  weigh,
  scorePassages,
  rank,
  documentRef,
  NOTHING_LEFT,
  Recall,
  documentsNamed,
  dropDocuments,
  startErasing,
  continueErasing,
  isCurrent,
  Catalogue,
  workspaceAt,
  inScope,
  Workspaces,
  isSound,
  Store,
  textOf,
  authorOf,
  objectiveIn,
  WORDING,
  OPENER,
  fold,
  transcriptOf,
  parseHeader,
  readIfSmall,
  readEnds,
  LogFiles,
  logsUnder,
  unknownDirectories,
  discoverWorkspaces,
  HistoryIndexer
};
