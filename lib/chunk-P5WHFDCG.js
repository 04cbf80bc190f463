// src/platform/libraries.ts
import { createRequire } from "node:module";
var NAMES = [
  "commander",
  "fastest-levenshtein",
  "js-yaml",
  "marked",
  "micromatch",
  "minizlib",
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

// src/catalogue/privacy.ts
import { existsSync as existsSync2 } from "node:fs";
import { rm as rm2 } from "node:fs/promises";

// src/files/home.ts
import { chmodSync, existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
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
var isGlob = (pattern) => /[*?[{(]/.test(pattern);

// src/files/read.ts
import { closeSync, constants, openSync, readdirSync, readSync } from "node:fs";
import { open, readdir, stat } from "node:fs/promises";
import { basename as basename2 } from "node:path";

// src/messages/phrase.ts
var phrase = (en2, zh2) => ({ en: en2, zh: zh2 });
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
  badPattern: (pattern, cause) => phrase(`${pattern}: ${cause}`, `${pattern}：${cause}`),
  redacted: (count2, places) => phrase(
    `
Redacted what looked like ${count2 === 1 ? "a secret" : `${count2} secrets`}: ${places}`,
    `
已将 ${count2} 处疑似密钥的内容脱敏：${places}`
  ),
  escapesRemoved: phrase("\nTerminal colour codes were removed.", "\n已去除终端颜色代码。"),
  undecodable: (what) => {
    const { en: en2, zh: zh2 } = typeof what === "string" ? phrase(what, `${what} `) : what;
    return phrase(
      `${en2} is not valid UTF-8, UTF-16 with a BOM, or GBK: it has stray bytes, or mixes encodings. Nothing was changed. Save it as UTF-8.`,
      `${zh2}不是有效的 UTF-8、带 BOM 的 UTF-16 或 GBK：其中有无效字节，或混用了多种编码。未作任何改动，请另存为 UTF-8。`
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
    const { en: en2, zh: zh2 } = typeof what === "string" ? phrase(what, `${what} `) : what;
    return phrase(`${en2} is over the limit of ${mebibytes} MiB.`, `${zh2}超过了 ${mebibytes} MiB 的上限。`);
  },
  stoppedLooking: (glob, entries2) => phrase(`${glob}: stopped looking after ${entries2} entries`, `${glob}：查看 ${entries2} 项后已停止查找`),
  brokenFrontMatter: (path2, cause) => phrase(`${path2}: broken front matter (${cause})`, `${path2}：front matter 有误（${cause}）`)
};

// src/text/decode.ts
import { isUtf8 } from "node:buffer";
var Undecodable = class extends Error {
};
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
  const encoding = encodingOf(data);
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(data, { stream: part === "start" });
    if (!/\0.\0/s.test(text)) return text;
  } catch {
  }
  throw new Undecodable();
}
var withLf = (text) => text.replace(/\r\n?/g, "\n");

// src/files/read.ts
var MIB = 1024 * 1024;
function ifMissing(error) {
  if (codeOf(error) !== "ENOENT") throw error;
}
var exists = (path2) => stat(path2).then(Boolean, () => false);
var namesIn = async (folder) => await readdir(folder).catch(ifMissing) ?? [];
function namesInSync(folder) {
  try {
    return readdirSync(folder);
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
function textOf(data, name, part) {
  try {
    return decode(data, part);
  } catch (error) {
    throw error instanceof Undecodable ? new Refusal(FILES.undecodable(name)) : error;
  }
}
function readTextStart({ path: path2, real, stats }, maxBytes) {
  const fd = openSync(real, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    return withLf(
      textOf(readAt(fd, 0, Math.min(stats.size, maxBytes)), path2, stats.size > maxBytes ? "start" : void 0)
    );
  } finally {
    closeSync(fd);
  }
}
function assertSize(what, size, limit) {
  if (size > limit) throw new Refusal(FILES.tooLarge(what, limit / MIB));
}
async function readWhole(path2, limit) {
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
import { lstat, mkdir, rename, rm, writeFile } from "node:fs/promises";
import { basename as basename3, dirname as dirname2, join as join2 } from "node:path";
var IN_USE = /* @__PURE__ */ new Set(["EPERM", "EBUSY", "EACCES"]);
var RETRY = { timeout: 2e3, interval: 50 };
var DRAFT = /^\.[0-9a-f-]{36}\.tmp$/;
var draftBeside = (path2) => join2(dirname2(path2), `.${randomUUID()}.tmp`);
async function moveFile(from, to, named = from) {
  try {
    await rename(from, to).catch(() => library("stubborn-fs").default.retry.rename(RETRY)(from, to));
  } catch (error) {
    throw IN_USE.has(codeOf(error)) ? new Refusal(FILES.inUse(basename3(named), String(codeOf(error)))) : error;
  }
}
async function removeDrafts(folder) {
  for (const name of await namesIn(folder)) if (DRAFT.test(name)) await rm(join2(folder, name), { force: true });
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
  const file = join2(path2, ".gitignore");
  const stats = await lstat(file).catch(() => void 0);
  if (!stats || stats.isFile() && stats.size === 0) await writeFile(file, gitignore);
}

// src/files/home.ts
var dshHome = () => resolve(expandHome(process.env.DSH_HOME?.trim() ? process.env.DSH_HOME : "~/.dsh"));
var ownPath = (...names) => join3(dshHome(), PLUGIN, ...names);
var sessionFile = (folder, id) => ownPath(folder, `${encodeURIComponent(id)}.json`);
var sessionsWithFileIn = (folder) => namesInSync(ownPath(folder)).flatMap((name) => name.endsWith(".json") ? unescape(basename4(name, ".json")) : []);
function readJson(path2) {
  try {
    return existsSync(path2) ? JSON.parse(readFileSync(path2, "utf8")) : void 0;
  } catch {
    return void 0;
  }
}
async function writeJson(path2, value) {
  makePrivateFolder(dirname3(path2));
  await writeAtomically(path2, JSON.stringify(value), 384);
}
var storePath = () => ownPath("store.db");
async function record(name, value) {
  const path2 = ownPath(name);
  if (JSON.stringify(readJson(path2)) !== JSON.stringify(value)) await writeJson(path2, value).catch(() => {
  });
}
function recordLogRoot(root) {
  const isInHome = root?.startsWith(dshHome() + sep);
  return record("logs.json", { root: isInHome ? relative(dshHome(), root) : root });
}
function recordedLogRoot() {
  const v = library("valibot");
  const recorded = readJson(ownPath("logs.json"));
  if (v.is(v.object({ root: v.nullable(v.string()) }), recorded))
    return recorded.root && resolve(dshHome(), recorded.root);
  return existsSync(ownPath("settings.json")) && existsSync(join3(dshHome(), "sessions")) ? join3(dshHome(), "sessions") : void 0;
}
function makePrivateFolder(path2) {
  mkdirSync(path2, { recursive: true, mode: 448 });
  if (statSync(path2).mode & 63) chmodSync(path2, 448);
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

// src/work/prompt-kinds.ts
var OPENING_CHARS = 300;
var MAX_FORMULA_CHARS = 120;
var SHORT_QUESTION_BYTES = 240;
var words = (english, chinese) => new RegExp(`\\b(?:${english.trim().split(/\s+/).join("|").replaceAll("_", "\\s+")})\\b|${chinese}`, "gi");
var GREETING = words(
  `hi hello hey there yo ping good_(?:morning|afternoon|evening|night) morning how_are_you who_are_you
   are_you_(?:still_)?(?:there|here|working|alive) anyone bye ^test(?:ing)?[.!?]*$`,
  "你好|您好|哈喽|嗨|早上好|下午好|晚上好|早安|晚安|在吗|在不在|在么|你是谁|再见|^测试(?:一下)?[。！]?$|[喂早]"
);
var THANKS = words(
  `thanks? thx ty cheers (?:a_lot|so_much|very_much) good great nice cool perfect awesome lgtm got_it that['’]?s_all
   sounds looks job (?:that['’]?s_it|enough|done|all)_for_(?:today|now) see_you(?:_tomorrow)? call_it_a_day`,
  "(?:今天)?[先就]+(?:到这[里儿]?|到此为止)|(?:今天)?先这样|明天(?:见|再说|再继续|再弄)|下班|非常感谢|[谢謝]{2}你?|多[谢謝]|感[谢謝]|辛苦|收到|明白|不错|很好|太好|没问题|搞定"
);
var ASSENT = words(
  `ok(?:ay)? k y yes yep yup yeah sure right fine done agreed go_(?:for_it|a?head) do_(?:it|that|so) retry
   try_(?:it_)?again again (?:it|that)_works next go`,
  "好的|就?这样|执行|完成|确认|同意|可以|是的|重试|再试(?:一次|一下|试)?|下一步|开始|^需?要的?|[好行嗯对是]"
);
var CONTINUE = words(
  `continu(?:e|ing|ation) carry(?:ing)?_on go_on keep_(?:going|on|at_it|working) resum(?:e|ing)(?=[.!?]*$|_(?:the|our|my|work|where|from|prev|last|task))
   proceed(?:ing)? pick(?:ing)?_(?:(?:it|this|that|things)_)?(?:back_)?up (?:get_|go_|going_)?back_to finish(?:_up)?
   where_(?:were_we|was_i|are_we|did_we_(?:leave_off|stop|get_to)|(?:we|you|i)_(?:left_off|stopped|were))
   what(?:['’]s|_is)_(?:next|left) what_(?:were_we|was_i)_(?:doing|working_on) as_(?:planned|before)`,
  "继续|繼續|接着|接著|接上|接续|回到|往下|(?:做|干|聊|进行|说)?到哪(?:里|儿|一?步)?|没?做完"
);
var VAGUE = words(
  `previous(?:ly)? prior last earlier yesterday(?:['’]s)? time sessions? chats? conversations? work(?:ing)? tasks? rest remaining
   unfinished incomplete pending ongoing current steps? todos? progress request(?:s|ed)? users? asks? what were doing
   from with where off up in on of to for left stuff things? all any my our your new untitled`,
  "上下文|上一?[次个回轮]|上[面述]|以上|之前|先前|此前|以前|刚才|刚刚|昨天|前面|当前|[未没][做写改弄]?完成?|中断|断了|卡住|窗口|满了|剩[下余]|待办|任务|工作|会话|对话|话题|进度|内容|地方|用户|请求|要求|处理|推进|开发|进行|下去|那个|这个|[从干搞弄写活事儿新]"
);
var STEPS = words(
  `(?:step|phase|part|option|item)s?(?:_(?:\\d+|[a-d]|one|two|three))? plan(?:ned)? bugs? fixing above don['’]?t_stop`,
  "第[一二三四五六七八九十\\d]+个?(?:步|阶段|部分|项|条|点)|方案 ?[A-D一二三\\d]?|[下后]一?个?阶段|按照?|原?计划|步骤|部分|往后|后[面续]|剩[下余]|优化|完善|修[改复]?|(?:不要|别)停|代码|功能|项目|编写|实现|操作"
);
var COMPLAINT = words(
  `still same errors? problem fail(?:s|ing)? broken (?:not|doesn['’]?t)_work(?:ing)? is again`,
  "还是|依然|仍然|一样|同样|不行|不对|没用|没好|报错|错误|失败|问题|认真|仔细|看看|[又有]"
);
var GLUE = words(
  `n no nope please pls let['’]?s now then and just so a an the it this that we you i can could as well too also`,
  "然后|现在|一下|帮我|麻烦|我们|顺便|直接|[哦噢喔嘞哒呗吧啊呀了请做来的把呢吗并再先就都也和去啦哈你我]"
);
var ROUTINE = words(
  `git_(?:add|commit|push|pull|status|diff|log)(?:_-{1,2}[\\w-]+|_\\.)* com+i?t+(?:ing)? push(?:ing)? amend stage pull_(?:the_)?latest
   (?:open|create|make|raise)_(?:a_|the_)?(?:pr|pull_request|commit) update_(?:the_)?@?changelog(?:\\.md)?
   (?:re)?start_(?:the_)?(?:dev_)?(?:server|app)`,
  "^/[\\w:-]+$|(?:重启|启动)(?:一?下)?(?:服务器?|项目|[前后]端)|(?:服务器?|项目|[前后]端)(?:跑起来|启动|重启)|(?:看一?[下看]|查看) ?git ?状态|合并到|提交|推送|推上去|推到|拉取|(?:创建|发|提|开)一?个? ?PR|更新 ?changelog"
);
var OTHER_CHORE = words(
  `(?:re-?)?run_(?:all_)?(?:the_)?(?:unit_)?(?:tests?|lint(?:er)?|build|formatter|checks?) format_(?:the_)?code
   (?:fix|do|apply|implement|address|resolve)_(?:all_(?:of_)?)?(?:it|them|these|those|this|that|both|all|everything)
   all_(?:of_them|two|three|four|five) what_do_you_think what(?:['’]s|_is)_your_(?:opinion|suggestion|advice) follow_your_(?:suggestion|advice|plan)s?`,
  "(?:跑|运行)一?[下遍]?(?:单元)? ?(?:测试|单测|lint|构建)|格式化|总结|(?:全部?|都|一起)(?:修复|修改|[修改])[掉好]?|^(?:修复|[修改])[掉好]?|你(?:觉得|认为)(?:呢|怎么样|如何)|你怎么看|按照?你(?:说的|的(?:建议|方案))[办改]?"
);
var PLAIN_GIT = /^(?:(?:ok|now|please|only|just|let['’]?s)\W+)*(?:commit|push) (?:the|this|these|it|my|your|all|only|with|to) (?!.*(?:\b(?:and|then|but)\b|[,;.] ))|^(?:好的|可以|帮我|请|先|git|[，, ])*(?:提交|推送)(?:一下|代码|吧|[并和]推送|到 ?[\w/-]+ ?(?:分支)?)+(?:[，, ]+(?:(?:commit )?message|提交(?:信息|说明)|(?:先?不[要用]?|别) ?(?:push|推送?))[^，,]{0,24})?[。！]?$/i;
var REFUSAL = /^(?:no|nope|n)(?:,? thanks|,? thank you)?[.!]?$/i;
var CHORE_OBJECT = words(
  "changes? changed code everything them these those recent origin remote main master dev(?:elop)? branch git(?:hub)? issues? message first",
  "代码|改动|修改|更改|变更|远[程端]|仓库|分支|所有|全部|这些|它们|问题|上去|一?下|到"
);
var has = (pattern, text) => text.search(pattern) >= 0;
function isOnly(text, ...vocabularies) {
  if (text.length > MAX_FORMULA_CHARS) return false;
  return !/[\p{L}\p{N}]/u.test(vocabularies.reduce((rest, pattern) => rest.replace(pattern, " "), text.trim()));
}
function kindOf(prompt) {
  const text = prompt.trim();
  if (text.length > MAX_FORMULA_CHARS) return "request";
  if (isOnly(text)) return "none";
  if (REFUSAL.test(text)) return "request";
  if (/了[吗么没]/.test(text) && has(ROUTINE, text)) return "request";
  const polite = [THANKS, GREETING, ASSENT];
  for (const [kind, chore] of [["chore", OTHER_CHORE], ["routine", ROUTINE]]) {
    if (has(chore, text) && isOnly(text, ROUTINE, OTHER_CHORE, CHORE_OBJECT, CONTINUE, ...polite, VAGUE, GLUE))
      return kind;
  }
  if (PLAIN_GIT.test(text)) return "routine";
  if (has(CONTINUE, text)) return isOnly(text, CONTINUE, VAGUE, ...polite, GLUE) ? "assent" : "request";
  if (!isOnly(text, GREETING, ...polite, GLUE)) return "request";
  return has(GREETING, text) ? "greeting" : has(THANKS, text) ? "thanks" : "assent";
}
var namesOnlyAStep = (text) => has(STEPS, text) && isOnly(text, STEPS, CONTINUE, VAGUE, THANKS, ASSENT, GLUE) && (has(CONTINUE, text) || /\d|按|[剩第]|阶段|方案|next/i.test(text));
var onlyComplains = (text) => /still|same|还是|依然|仍然|一样|又/i.test(text) && isOnly(text, COMPLAINT, GLUE);
var isCorrection = (prompt) => /^(?:不是|不对|错了).{0,24}我(?:说的是|是说|指的是)|^(?:no|not|wrong)\b.{0,40}\bI meant\b/i.test(prompt);
var changesSubject = (prompt) => /^换个(?:事|话题|需求|任务)|^(?:something else|(?:different|new) (?:task|topic))\b/i.test(prompt);
var isGratitude = (prompt) => /thank|thx|cheers|today|tomorrow|[谢謝]|辛苦|今天|明天|下班/i.test(prompt);
var asksToContinue = (text) => has(CONTINUE, text);
var withoutFormulas = (text) => [CONTINUE, ROUTINE, OTHER_CHORE].reduce((rest, pattern) => rest.replace(pattern, " "), text);
var isEmptyTitle = (title) => namesOnlyAStep(title) || onlyComplains(title) || isOnly(title, CONTINUE, VAGUE, GREETING, ASSENT, GLUE, /\b(?:resum|greet)\w+|问候|询问|恢复|回顾/gi);
var QUESTION = /[?？]\s*$|^\W*(?:(?:btw|quick question|by the way)\W+)?(?:what|how|why|when|where|which|who|explain|is|are|does|remind me|tell me)\b|什么|怎么|如何|[啥咋]|干[嘛吗]|(?:周|星期)几|哪|多少|是不是|是否|有没有|解释|区别|几[号点]|谁|^(?:帮我|给我)?(?:讲讲|讲一下|说说|介绍|查一?下|翻译)|翻译成|[吗呢][。！]?\s*$/i;
var LOOKUP = /^[a-z][^，。加写改]{1,24}(?:命令|用法|语法|快捷键)$|^用?一句话/i;
var POLITE_ORDER = /\b(?:can|could|would|will) you (?!(?:please )?(?:explain|tell|remind|show))|(?:帮我|帮忙|能不能|可不可以)(?!解释|讲|说|看|查)|[，,？](?:修|改|解决|处理)一?下|^(?:能|可以)?把(?!.*(?:翻译|解释|讲))/i;
var isShortQuestion = (prompt) => Buffer.byteLength(prompt) <= SHORT_QUESTION_BYTES && (QUESTION.test(prompt) || LOOKUP.test(prompt)) && !POLITE_ORDER.test(prompt);
var isSideQuestion = (prompt) => /^\W*(?:btw|by the way|unrelated|off.topic|side question)\b|^(?:对了|顺便问|题外话|插一句)/i.test(prompt) && isShortQuestion(prompt);

// src/work/tickets.ts
var NUMBERED = /(?:\b(pr|mr|pull request|issue|bug|ticket|task|story)s?|(任务|工单|需求|缺陷|议题))[ _-]?(?:no\.? ?)?[#＃!]? ?0*(\d{1,7})(?![\w.]\d|[a-z]|[个条次项])|\/(pull|issue|merge_request)s?\/(\d{1,7})\b|(?:(?<![\w&#\n])[#＃]|(?<!\S)!)0*(\d{1,5})(?!\w)/gi;
var KEYED = /(?<![\w-])([A-Za-z][A-Za-z\d]{1,9})-(\d{1,6})(?![\w]|\.\d)/g;
var NOT_A_KEY = /^(?:utf|sha|iso|rfc|aes|rsa|md|gpt|es|ecma|http|tls|ipv|gb|cp|win|ieee|crc|base|x|cve|pr|mr|task|issue|bug)$/i;
var COLOUR = /(?:colou?r|background|色|背景).{0,12}#\d{3}\b|(?:改[成为]|换成|设[成为]|用) ?#(\d)\1\1\b/gi;
var LIST_ITEM = /(任务|需求|\bbug|\btask) ?1\D[^]*\1 ?2(?!\d)[^]*/gi;
var KINDS = [
  ["pr", /^(?:pr|mr|pull|merge)/i],
  ["task", /^(?:task|story|任务|需求)/i],
  ["issue", /./]
];
function ticketsIn(text) {
  const start = text.slice(0, OPENING_CHARS);
  if (!/\d/.test(start)) return [];
  const opening = start.replace(COLOUR, "").replace(LIST_ITEM, "").replace(/(\d+) ?号 ?(issue|pr|mr|bug|任务|工单|需求)/gi, " $2 $1 ");
  const numbered = Array.from(opening.matchAll(NUMBERED), ([, english, chinese, number, path2, inUrl, bare]) => {
    const word = english ?? chinese ?? path2 ?? "";
    return `${KINDS.find(([, spellings]) => spellings.test(word))?.[0] ?? ""}:${number ?? inUrl ?? bare}`;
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

// src/catalogue/privacy.ts
var markPath = (id) => sessionFile("private", id);
var isPrivate = (id) => existsSync2(markPath(id));
var isPrivateRun = () => /^(?:off|0|false|no)$/i.test(process.env.DSH_CONTINUITY?.trim() ?? "");
var privateIds = () => sessionsWithFileIn("private");
var markOf = (id) => fieldsOf(readJson(markPath(id)));
var markPrivate = (id, mark) => writeJson(markPath(id), mark);
var unmarkPrivate = (id) => rm2(markPath(id), { force: true });
function withoutPrivatePast(transcript) {
  const { header, rootAt, said, files, todos, openTodos } = transcript;
  const { createdAt = 0, parentSession } = header;
  if (rootAt === void 0 || rootAt >= createdAt && !parentSession) return transcript;
  const starts = privateIds().flatMap((id) => {
    const mark = markOf(id);
    return id === parentSession || mark.rootAt === rootAt ? mark.createdAt ?? 0 : [];
  });
  const since = Math.min(...starts);
  if (since >= createdAt) return transcript;
  const isKept = (at = 0) => at < since || at >= createdAt;
  const kept = said.filter(({ at, role }) => role === "summary" ? at < since : isKept(at));
  const keptOf = (items) => new Map([...items].filter(([, at]) => isKept(at)));
  return {
    ...transcript,
    said: kept,
    commands: transcript.commands?.filter(({ at }) => isKept(at)),
    files: keptOf(files),
    todos: keptOf(todos),
    openTodos: openTodos.filter((todo) => isKept(todos.get(todo))),
    tickets: transcript.tickets.filter((ticket) => kept.some(({ text }) => ticketsIn(text).includes(ticket))),
    title: void 0,
    goal: void 0
  };
}

// src/messages/config.ts
var CONFIG = {
  expected: {
    flag: phrase("true or false", "true 或 false"),
    count: (min, max) => phrase(`a whole number from ${min} to ${max}`, `${min} 到 ${max} 之间的整数`),
    list: (items) => phrase(`a list of ${items.en}`, `列表，每项为${items.zh}`),
    folders: phrase("folders or globs (with ~ for the home folder)", "目录或通配符（~ 表示主目录）"),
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
  off: phrase("the plugin is off until this is fixed", "改正之前插件保持关闭"),
  usingDefaults: phrase("using the defaults", "已改用默认配置"),
  usingDefault: phrase("using the default", "已改用默认值"),
  ignored: phrase("ignoring it", "已忽略"),
  ignoredEntry: phrase("ignoring that entry", "已忽略这一项"),
  warning: (problem, outcome) => phrase(`${problem.en}; ${outcome.en}`, `${problem.zh}，${outcome.zh}`),
  wrongId: (typed, id) => phrase(
    `the row \`id: ${typed}\` does nothing; its id must be ${id}`,
    `\`id: ${typed}\` 这一条不起作用，id 应为 ${id}`
  ),
  offBecause: (mistakes, file) => mistakes.length === 0 ? phrase(
    `Session continuity is off, because of \`enabled: false\`. To turn it on, take that out of ${file}`,
    `会话接续已关闭，因为配置了 \`enabled: false\`。如需开启，请从 ${file} 中删除这一项。`
  ) : phrase(
    `Session continuity is off, because of a mistake in ${file}
${mistakes.map(({ en: en2 }) => en2).join("\n")}`,
    `会话接续已关闭，因为 ${file} 中的配置有误，改正后即可恢复：
${mistakes.map(({ zh: zh2 }) => zh2).join("\n")}`
  ),
  noLibraries: (folder) => phrase(
    `off, because its dependencies are not installed. Run \`npm install --omit=dev\` in ${folder} and restart DSH.`,
    `会话接续未启用，因为尚未安装依赖。请在 ${folder} 中运行 \`npm install --omit=dev\`，然后重启 DSH。`
  ),
  notPrivate: (cause) => `DSH_CONTINUITY is off, but this chat could not be marked private: ${cause}`,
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
    "docs/交接文档.md",
    ".agent/handoff.md",
    "docs/agents/handoff.md",
    "docs/session/SESSION_HANDOFF.md",
    ".dsh-handoff/*.md",
    "handoff/*.md",
    "handoffs/*.md",
    "handover/*.md"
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
    return text && text.length <= 1024 && !/[\0\n\ufffd]/.test(text) && !forbidden.test(text) ? text : void 0;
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
function usablePaths(value, warnings) {
  const isUsable = (entry) => READERS.handoffPaths.read([entry]) !== void 0;
  if (!Array.isArray(value) || !value.some(isUsable)) return value;
  for (const entry of value.filter((each) => !isUsable(each)))
    warnings.push(
      CONFIG.warning(CONFIG.badValue("handoffPaths", READERS.handoffPaths.expected, show(entry)), CONFIG.ignoredEntry)
    );
  return value.filter(isUsable);
}
function readSettings(config, row) {
  const given = {};
  const warnings = [];
  let off = false;
  const warn = (problem, privacy, otherwise) => {
    off ||= privacy;
    warnings.push(CONFIG.warning(problem, privacy ? CONFIG.off : otherwise));
  };
  const isMapping = typeof config === "object" && !Array.isArray(config);
  if (!isMapping && config !== void 0) {
    const privacy = flag.read(config) === false || /enabl|exclu/i.test(show(config));
    warn(CONFIG.notAMapping(show(config)), privacy, CONFIG.usingDefaults);
  }
  for (const [name, value] of Object.entries(isMapping ? config ?? {} : {})) {
    const key = KEYS.find((known) => squash(known) === squash(name));
    if (key === void 0) {
      const nearest = nearestKey(name);
      const nested = typeof value === "object" && Object.keys(value ?? {}).some((inner) => isPrivacyKey(squash(inner)));
      const privacy = nested || nearest.close && isPrivacyKey(nearest.key);
      warn(CONFIG.unknownKey(show(name), nearest.key), privacy, CONFIG.ignored);
    } else if (value != null || key === "enabled") {
      const read = READERS[key].read(key === "handoffPaths" ? usablePaths(value, warnings) : value);
      if (read !== void 0) Object.assign(given, { [key]: read });
      else warn(CONFIG.badValue(key, READERS[key].expected, show(value)), isPrivacyKey(key), CONFIG.usingDefault);
    }
  }
  for (const name of Object.keys(fieldsOf(row))) {
    const key = KEYS.find((known) => squash(known) === squash(name)) ?? (/^ex[cl]{1,3}u[ds]/i.test(name) && "exclude");
    if (key) warn(CONFIG.misplaced(show(name)), isPrivacyKey(key), CONFIG.ignored);
  }
  const settings = { ...DEFAULTS, ...given };
  settings.maxBytes = given.maxBytes ?? settings.summaryBytes + settings.tailBytes + FRAME_BYTES;
  settings.enabled &&= !off;
  return { settings, warnings };
}

// src/files/profiles.ts
import { existsSync as existsSync3, readFileSync as readFileSync2, rmSync, statSync as statSync2 } from "node:fs";
import { basename as basename5, join as join4 } from "node:path";
import { fileURLToPath } from "node:url";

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
var lineEndOf = (text) => /\r?\n/.exec(text)?.[0] ?? "\n";
var lineOf = (key) => new RegExp(`^["']?${key}["']?[ \\t]*[:：].*?([ \\t]#.*)?$`, "im");
var hasField = (text, key) => lineOf(key).test(BLOCK.exec(text.slice(0, FRONT_MATTER_CHARS))?.[2] ?? "");
function withField(text, key, value) {
  const field = `${key}: ${value}`;
  const block = BLOCK.exec(text.slice(0, FRONT_MATTER_CHARS));
  const [whole = "", open3 = "", yaml = "", close = ""] = block ?? [];
  const [line, lineEnd] = [lineOf(key), lineEndOf(text)];
  if (yaml.search(FIELD) < 0) return { head: ["---", field, "---", ""].join(lineEnd), body: text };
  const fields = line.test(yaml) ? yaml.replace(line, `${field}$1`) : yaml + field + lineEnd;
  return { head: open3 + fields + close + (close.endsWith("\n") ? "" : lineEnd), body: text.slice(whole.length) };
}

// src/files/profiles.ts
var PACKAGE = `dsh-${PLUGIN}`;
var UNNAMED = "_";
var REREAD_MS = 500;
var modifiedAt = (path2) => existsSync3(path2) ? statSync2(path2).mtimeMs : 0;
var profilePath = (...names) => join4(dshHome(), "profiles", ...names);
var recordPath = (profile) => ownPath("settings", `${profile}.json`);
function profileAt(baseUrl) {
  const name = typeof baseUrl === "string" && baseUrl.startsWith("file:") ? basename5(fileURLToPath(baseUrl)) : "";
  return name && existsSync3(profilePath(name)) ? name : UNNAMED;
}
async function recordSettings(profile, settings) {
  if (!settings.enabled && !existsSync3(ownPath())) return;
  await record(join4("settings", `${profile}.json`), settings);
  if (settings.enabled && existsSync3(recordPath(profile))) rmSync(ownPath("settings.json"), { force: true });
}
var recordedProfiles = () => namesInSync(ownPath("settings")).flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? []).filter((profile) => profile === UNNAMED || existsSync3(profilePath(profile))).sort((a, b) => modifiedAt(recordPath(b)) - modifiedAt(recordPath(a)));
var patchPath = (profile) => profilePath(profile === UNNAMED ? "<profile>" : profile, "cordis.patch.yml");
function readPatch(profile, word = /./) {
  const path2 = patchPath(profile);
  let text = "";
  try {
    text = existsSync3(path2) ? textOf(readFileSync2(path2), path2) : "";
    const rows = word.test(text) ? itemsOf(loadYaml(text)).flatMap((row) => [row, ...itemsOf(row.insert)]) : [];
    return { rows: rows.filter(({ id }) => id === PLUGIN || id === PACKAGE) };
  } catch (error) {
    const cause = messageOf(error).split("\n")[0];
    return /!!js|[&*]\w/.test(text) ? {} : { problem: phrase(cause, cause) };
  }
}
function settingsIn(rows) {
  const row = Object.assign({}, ...rows.filter(({ id }) => id === PLUGIN));
  const { settings, warnings } = readSettings(row.config || void 0, row);
  return {
    settings: { ...settings, enabled: settings.enabled && row.disabled !== "true" },
    warnings: [...warnings, ...rows.some(({ id }) => id === PACKAGE) ? [CONFIG.wrongId(PACKAGE, PLUGIN)] : []]
  };
}
var isEditedSinceStart = (profile) => modifiedAt(patchPath(profile)) > modifiedAt(recordPath(profile));
function settingsOf(profile) {
  const rows = isEditedSinceStart(profile) ? readPatch(profile).rows : void 0;
  return rows ? settingsIn(rows).settings : readJson(recordPath(profile));
}
function recordedSettings() {
  const all = [...recordedProfiles().map(settingsOf), readJson(ownPath("settings.json"))].filter(Boolean);
  return all.find((settings) => fieldsOf(settings).enabled) ?? all[0];
}
var installations = () => namesInSync(profilePath()).sort().flatMap((profile) => {
  const { version } = fieldsOf(readJson(profilePath(profile, "node_modules", PACKAGE, "package.json")));
  if (typeof version !== "string") return [];
  const patch = readPatch(profile);
  if (!patch.rows)
    return [{ profile, version, isOff: false, mistakes: patch.problem ? [patch.problem] : void 0 }];
  const { settings, warnings } = settingsIn(patch.rows);
  return [{ profile, version, isOff: !settings.enabled, mistakes: warnings }];
});
function excludeOf(profile) {
  const patched = readPatch(profile, /exclude/i).rows?.flatMap(({ config, exclude }) => [config, { exclude }]);
  const recorded = patched && isEditedSinceStart(profile) ? [] : [{ exclude: fieldsOf(readJson(recordPath(profile))).exclude }];
  return [...patched ?? [], ...recorded].flatMap((each) => readSettings(each).settings.exclude);
}
function sharedExclude(own2, profile) {
  let [patterns, readAt2] = [own2, -Infinity];
  return () => {
    if (performance.now() - readAt2 < REREAD_MS) return patterns;
    readAt2 = performance.now();
    const others = new Set([...namesInSync(profilePath()), ...recordedProfiles()].filter((name) => name !== profile));
    const all = [.../* @__PURE__ */ new Set([...own2, ...[...others].sort().flatMap(excludeOf)])];
    return patterns = all.join("\0") === patterns.join("\0") ? patterns : all;
  };
}

// src/text/budget.ts
var ELLIPSIS = "…";
var SOLITARY = /^[\n\x20-\x7e\u2010-\u2027\u3000-\u3011\u4e00-\u9fff\uff01-\uff5e]*$/;
var segmenter;
var wordSegmenter;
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
function wordEnd(text, limit) {
  const isJoint = /^.[\s，。；：、！？]|^[\s，。；：、！？]/s;
  for (let at = limit; at > limit / 2; at--) if (isJoint.test(text.slice(at - 1, at + 1))) return at;
  const words2 = (wordSegmenter ??= new Intl.Segmenter("zh", { granularity: "word" })).segment(text.slice(0, limit + 32));
  return words2.containing(limit)?.index || boundary(text, limit);
}
var startUpTo = (text, limit) => {
  const kept = text.slice(0, wordEnd(text, limit)).replace(/[\s,;:(，；：、（—-]{1,8}$/, "");
  return kept && kept + ELLIPSIS;
};
var clipWords = (text, max) => bytes(text) <= max ? text : startUpTo(text, charsIn(text, max - bytes(ELLIPSIS)));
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
  return startUpTo(text, chars.slice(0, max - 1).join("").length) || ELLIPSIS;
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
var ESCAPE = /\x1b\[[0-?]{0,64}[ -/]{0,4}[@-~]|\x9b[0-?]{1,64}[@-~]|\x1b\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|\x1b[()][0-9A-B]/g;
var UNPRINTABLE = /[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
var HOST_MARKUP = /<(?=[|｜]|\/?(?:system|compacted-summary|referenced-sessions))/gi;
var withoutEscapes = (text) => text.replace(ESCAPE, "");
var printable = (text) => withoutEscapes(text).replace(/\r\n?|[\v\f\x85\u2028\u2029]/g, "\n").replace(UNPRINTABLE, "").toWellFormed();
var inert = (text) => printable(text).replace(HOST_MARKUP, "‹");
var oneLine = (text) => inert(text).replace(/\s+/g, " ").trim();
var quoteBlock = (text) => `> ${inert(text).replaceAll("\n", "\n> ")}`;
var quoteName = (name) => /[\s"]/.test(oneLine(name)) ? JSON.stringify(oneLine(name)) : oneLine(name);

// src/text/matches.ts
function allMatches(text, pattern) {
  const matches = [];
  pattern.lastIndex = 0;
  for (let match; match = pattern.exec(text); ) matches.push(match);
  return matches;
}

// src/text/secrets/values.ts
var STAND_IN = /^(?:\[redacted\]|\$[{(]|\$[A-Z_][A-Z_\d]*$|\$[a-z_:]+$|\$env:\w+$|%\w+%$|\{\{|#\{|\^?[[{(]|<\/?[\w |/-]+>$|[*x•.…_-]+$|(?:process\.env|os\.environ|this|self)[.[]|[a-z_][\w.:]{0,64}(?:\((?:$|["'\w$&.]*[,)]?$|.*\))|\[(?:$|\w{0,16}\]|["']|[a-z_()]{1,24}[+-]\d)|<[\w,| [\]]+>))|^(?:your|my|the|some|example|sample|dummy|fake|insert|enter|replace|change)[-_ ]?(?:[a-z]+[-_ ]?){1,4}$|x{4}|\*{3}|\.{3}/i;
var KEYWORD = /^(?:str|string|int|number|bool(?:ean)?|bytes|any|text|varchar|null|none|nil|undefined|true|false|yes|no|required|optional|await|new|empty|unset|hidden|hashed|encrypted|invalid|incorrect|wrong|missing|expired|default|value|test|todo|tbd)$/i;
var MEMBER = /^[a-z_$][\w$]{0,31}(?:(?:\??\.|->|::)[a-z_$][a-z_]{0,31}\d?){1,8}!?$/i;
var PATH = /^(?:~|\.{1,2}|[A-Za-z]:)?[/\\][\w./\\:{}-]*$|^[\w.-]+\/[\w./-]*\.[a-z]{1,5}(?::\d+)*$|^[\w-]+\.(?:[jt]sx?|py|go|rs|java|json|ya?ml|txt|md|pem|key|env)(?::\d+)*$/;
var ADDRESS = /^[a-z][a-z\d+]*:\/\/|^[\w.+-]+@[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,6}$|^(?:[a-z\d-]+\.)+(?:com|cn|net|org|io|dev)\b/;
var MEASURE = /^[~<>]?\d[\d.,]*(?:[-+/~]\d[\d.,]*)?(?:[nmµ]?s|m|h|d|w|y|x|[kmg]i?b?|%|\+|px|secs?|mins?|hours?|days?|-?(?:bits?|bytes?|chars?|digits?))$|^(?:\d+[dhms]){2,}$|^v?\d+(?:[-./:]\d+)+(?:[-T][\w.:]+)?$|^v\d+$|^0x[8c][\da-f]{7}$|^(?:size|length|min|max)[:=]\d+$/i;
var TICKET = /^(?:#|[A-Z]{2,10}-)\d+$/;
var TECHNICAL = /^(?:(?:argon2(?:id|i|d)?|pbkdf2|[bs]crypt|scram|sha|md|aes|rsa|[hrep]s|ed|ecdsa|hmac|sm|base|utf|mb|oauth|ipv|https?|tls|ssl|u?int|float|i18n|l10n|k8s|e2e|2fa|uuidv?|ios|win|vue|python|node|java|es|gpt|gcm|cbc|ecb|(?:no)?padding|x|pkcs|fido|chacha|poly|mysql|v)[-_./\d]*)+$/i;
var UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
var isCommonId = (value) => UUID.test(value) || /^(?:[0-9a-f]{7,12}|[0-9a-f]{40})$/.test(value);
var UNSAYABLE = /[^aeiouy]{5}|q(?![ul])|j(?![aeiou])|v[^aeiouys]|z[^aeiouyz]|[^aeiouyn][xz]/i;
var UNSAYABLE_START = /^[xy][^aeiou]|^(?![bcfgps]l|[bcdfgptw]r|[cgpstw]h|s[cknmpqtw]|tw|kn)[^aeiouy]{2}/i;
var isWord = (part) => part.length >= 3 && /[aeiouy]/i.test(part) && !UNSAYABLE.test(part) && !UNSAYABLE_START.test(part);
function wordShare(value) {
  const parts = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const words2 = parts.filter((part) => isWord(part) && !(/^[A-Z]{4}/.test(part) && /[a-z]/.test(value)));
  return words2.join("").length / Math.max(1, parts.join("").length);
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
  if (!/[a-z\d]/i.test(start) || STAND_IN.test(start) || ADDRESS.test(start)) return true;
  if ([KEYWORD, MEASURE, TICKET, TECHNICAL].some((pattern) => pattern.test(start.slice(0, 40)))) return true;
  return (MEMBER.test(start) || PATH.test(start)) && !isRandom(start.replace(/\.\w+$/, ""), 20);
}
var isName = (value) => /^_*[A-Za-z]+(?:[-_]+(?:[A-Za-z]+\d?|\d{1,2}))*_*$|^[A-Z][a-z]+\d+(?:[A-Z][a-z]{2,})+$/.test(value.slice(0, 200)) && wordShare(value) >= 0.55;
var isSlug = (value) => /^[a-z]{2,12}(?:-(?:[a-z]{2,12}|[a-z]?\d[a-z]?)){2,8}$/.test(value);
var isGenerated = (value) => [/[a-z]/, /[A-Z]/, /\d/, /[^\w./\\:-]/].every((each) => each.test(value)) && !/\s|^[$%<]|\{\{|\$\{|:\/\/|\(\)$/.test(value);
var isPasswordLike = (value) => value.length >= 6 && !isName(value) && /[a-z]/i.test(value) && (/\d|[!@#$%^&*+]./.test(value) || /[a-z][A-Z]/.test(value) && wordShare(value) < 0.55);
var isMailCode = (value) => /^[a-z]{16}$/.test(value) || /^[A-Z]{16}$/.test(value) && UNSAYABLE.test(value);

// src/text/secrets/labels.ts
var PASSWORD = "pass(?:word|wd|phrase|code)|(?:require|store|key|db|ssh|smtp)pass|masterauth|pwd|(?<![a-z])(?:pass|pw|psk)|密码|(?<![加解])密[ 　]码|密碼|口令|授权码";
var KEY = "(?:api|access|secret|private|account|app|auth|signing|encryption|master|license|aes)[ _-]?key|secret(?:_?id)?|(?<!publickey)token(?!s)|credentials?|密钥|秘钥|金鑰|令牌|凭证";
var HINT = "(?<!(?:public|primary|foreign|sort|cache|partition|idempotency|object|row|host)[ _-]?)key|(?<![a-z])(?:[as]k(?!-)|sig|sign|signature|auth|sid|bduss|sessdata|salt)|sess(?:ion)?(?:_?id)?|cookie|tokens|签名|私钥";
var SUFFIX = String.raw`(?:_(?:base|prod|production|dev|test|staging|old|new|value|\d{1,2}))?`;
var LABEL = new RegExp(`(?:(${PASSWORD})|(${KEY})|${HINT})s?${SUFFIX}(?:(?<![a-z])|(?![a-z]))`, "gi");
var ASSIGNED = /(?:\\?["'`]|\*\*)?\]?(?:: ?[a-z]{3,8}(?= ?= ))?[ \t]{0,32}(:=|=>|[:：]\*\*|[:=：](?![:=]))[ \t]{0,32}|(>)|( +)(?=\S)/y;
var QUOTED = /([br]?(\\?["'`])|[“「])((?:(?!\2(?<=["'`]))[^\\\n”」]|(?!\2(?<=["'`]))\\.){1,4096})(?:\2(?<=["'`])|[”」])/y;
var RUN = String.raw`(?:[^\s"'\x60“”|\u3000-\u9fff\uff00-\uffef]|'(?=\w))`;
var BARE = new RegExp(String.raw`["']?(?:${RUN}|(?<=\w)\|(?=[a-z]*[A-Z\d])){1,8192}`, "y");
var WORDS = new RegExp(`${RUN}{1,512}`, "g");
var NEIGHBOUR = /&&$|[;,&](?:[\w.-]{1,32}[=:].*|[a-z_.-]{1,32}$)|<\/.*|\\[nr].*|(?:[,;.:)\]}]|\*\*){1,8}$/s;
var FIELD2 = /^(?:[a-z_-]{2,32}|[A-Z_]{2,32})=[^=]/;
var REACH_CHARS = 48;
var INTRODUCED = /(?:\b(?:is|was|to|be|now|as|value)|[:：=|/→]|[是为為成]|[用填])[\s"'`*“「\u4e00-\u9fff]{0,12}$|^[\s"'`*）)＝‘]{0,4}$|^ {2,}$|^" value="$/i;
var BESIDE = /^(?:[（【]|["'], ?["']|\(["'])$/;
var FIELD_OR_TICKET = /^[a-z_]+\d$|^[A-Z]+\d+$|#\d+$/;
var OTHER_FACT = /(?:负责人|时间|日期|类型|端口|(?:错误|状态)码)(?:是|为|改[成为]|[:：]) ?$/;
var OTHER_SUBJECT = /[.;!?] |[。；！？]|\b(?:commit|sha\d*|hash(?:ed)?|checksum|digest|(?:request|trace|user|app)?id|uuid|branch|version|file|user(?:name)?|in|on|see)\b\W*$|提交|哈希|版本|分支|文件|模板|颜色|联系|电话|见 ?$|账号\W*$|用户名?\W*$/i;
var NEXT_LINE = /[ \t"'*:：=|>)）]{0,8}(?:\r?\n[ \t]{0,32}(?:```\w{0,12})?){1,4}(?:[->] |value: ?)?["'`]?(\S{1,512}?)["'`]?,?[ \t]{0,8}(?:\r?\n|$)/dy;
var matchAt = (pattern, text, index) => (pattern.lastIndex = index, pattern.exec(text));
var kindOf2 = ([, password, key]) => password ? "password" : key ? "key" : "hint";
function labelKindOf(name) {
  const plain = name.slice(-80).replace(/\s*[(（].*[)）]$|[\s*`]+$/, "");
  const label3 = allMatches(plain, LABEL).find(({ index, 0: found }) => index + found.length === plain.length);
  return label3 && kindOf2(label3);
}
function judge(kind, value, isLiteral) {
  if (kind === "password" && isLiteral && isGenerated(value)) return "secret";
  if (isOrdinary(value) || FIELD2.test(value)) return void 0;
  if (kind === "key" && !isLiteral && isSlug(value)) return "doubtful";
  const hasSpaces = /\s/.test(value);
  if (kind === "hint") return !hasSpaces && isRandom(value, 16) && !isCommonId(value) ? "secret" : void 0;
  if (!hasSpaces && (isPasswordLike(value) || isMailCode(value))) return "secret";
  if (/^\d+$/.test(value)) return value.length >= (kind === "password" ? 4 : 10) ? "secret" : void 0;
  if (value.search(LABEL) >= 0 || /[\u4e00-\u9fff]/.test(value)) return void 0;
  if (kind === "password") return isLiteral && !hasSpaces ? "secret" : "doubtful";
  return isLiteral ? "doubtful" : void 0;
}
function assigned(text, label3, from) {
  const joint = matchAt(ASSIGNED, text, from);
  if (!joint) return void 0;
  const [{ length }, sign, tag2, space] = joint;
  const before = text.slice(Math.max(0, label3.index - 40), label3.index);
  const isOption = /(?:^|\s)--?(?:[a-z]{1,16}-){0,2}$/.test(before);
  const isDirective = /^(?:requirepass|masterauth)$/.test(label3[0]) || /\blogin \S+ $/.test(before);
  if (tag2 && !/<[\w:-]*$/.test(before) || space && !isOption && !isDirective) return void 0;
  const quoted = matchAt(QUOTED, text, from + length);
  const start = from + length + (quoted?.[1].length ?? 0);
  const value = quoted?.[3] ?? matchAt(BARE, text, start)?.[0].replace(/\($/, "()").replace(NEIGHBOUR, "") ?? "";
  const end = start + value.length;
  const isVariable = sign === "=" && length === 1 && (/^[A-Z_\d]+$/.test(label3[0]) || /[;?&]\w*$|-D[\w.]*$/.test(before));
  const isLoose = /^(?:pass|token|credential)s?$/.test(label3[0]) && !(isOption && label3[0] === "pass");
  const isLiteral = !isLoose && (quoted !== null || tag2 !== void 0 || isVariable);
  const kind = label3[0] === "pass" && isLoose ? "key" : kindOf2(label3);
  const verdict = value.startsWith("-") && space ? void 0 : judge(kind, value, isLiteral);
  const standsAlone = /(?:^|\n)[\s*-]*[\w.]*$/.test(before) && /^[ \t]*(?:\r?\n|$)/.test(text.slice(end, end + 8));
  const isProse = verdict === "doubtful" && !isLiteral && (!standsAlone || isName(value) && /[_A-Z]/.test(value));
  return { start, end, verdict: isProse ? void 0 : verdict };
}
function nearby(text, kind, from) {
  const line = /^.*/.exec(text.slice(from, from + REACH_CHARS + 512))[0];
  for (const { 0: word, index } of line.matchAll(WORDS)) {
    const lead = /^[:=*([<']*/.exec(word)[0].length;
    const [between, value] = [line.slice(0, index + lead), word.slice(lead).replace(NEIGHBOUR, "")];
    if (between.length > REACH_CHARS) return void 0;
    if (value.length < 6 || isName(value) && !isMailCode(value)) continue;
    if (between === "" && /^[\w.(/[-]/.test(word) && /\w/.test(text[from - 1])) continue;
    if (/^[\w-]{1,32}=./.test(value.replace(/=+$/, "")) || OTHER_SUBJECT.test(between) || isOrdinary(value)) continue;
    if (OTHER_FACT.test(between) && !isRandom(value, 8)) continue;
    const isBeside = BESIDE.test(between) && isPasswordLike(value) && !FIELD_OR_TICKET.test(value);
    const isIntroduced = isBeside || INTRODUCED.test(between);
    const isSecret = isCommonId(value) ? isIntroduced && (kind === "password" || kind === "key" && value.length > 12) : kind === "password" ? isRandom(value, 8) || isIntroduced && (isPasswordLike(value) || /^\d{6,}$/.test(value) || isMailCode(value)) : isRandom(value, kind === "key" ? 12 : 20) && (kind === "key" || isIntroduced);
    if (isSecret) return { start: from + between.length, end: from + between.length + value.length };
  }
  return void 0;
}
function onNextLine(text, kind, from) {
  const filler = /^(?: is| below| here|[是为如下]){0,3}/.exec(text.slice(from, from + 16))[0];
  const [start, end] = matchAt(NEXT_LINE, text, from + filler.length)?.indices[1] ?? [0, 0];
  const value = text.slice(start, end);
  const looksSecret = kind === "password" ? isPasswordLike(value) : isRandom(value, 16);
  const isCsvRow = value.includes(",") && /,\S*$/.test(text.slice(Math.max(0, from - 32), from));
  return looksSecret && !isCsvRow && !isOrdinary(value) && !/^[\w-]{1,32}(?::|=[^=])/.test(value) ? { start, end } : void 0;
}
function* beforeLabels(text) {
  const joints = /(?<=\S)["'`]? ?(?: (?:as|is) (?:[a-z]{1,12} ){1,3}(?:password|token|key)\b|(?:是|设[成为]|作为)[^，。\n]{0,16}?(?:密码|密钥))/gi;
  for (const { index } of allMatches(text, joints)) {
    const value = /[!#-&(-_a-~]*$/.exec(text.slice(Math.max(0, index - 128), index))[0];
    if (isRandom(value, 8) && !isOrdinary(value) && !isCommonId(value))
      yield { start: index - value.length, end: index };
  }
}
function* inCookies(text) {
  for (const { 0: header, index } of allMatches(
    text,
    /(?:cookie["']?: ?|--cookie |\bcurl\b.{0,200}? -b ).{0,8192}/gi
  )) {
    for (const { 1: value, index: at } of header.matchAll(/=([\w%.+/|:=-]{16,4096})/g))
      if (isRandom(value, 16)) yield { start: index + at + 1, end: index + at + 1 + value.length };
  }
}
function* labelledSecrets(text, withDoubtful) {
  let done = 0;
  for (const label3 of allMatches(text, LABEL)) {
    if (label3.index < done) continue;
    const [kind, from] = [kindOf2(label3), label3.index + label3[0].length];
    const direct = assigned(text, label3, from);
    const isSecret = direct?.verdict === "secret" || withDoubtful && direct?.verdict === "doubtful";
    const loose = label3[0] === "pass" ? "hint" : kind;
    const isInData = /^[!-~]{512}/.test(text.slice(from, from + 512));
    const span = isSecret ? direct : isInData ? void 0 : nearby(text, loose, from) ?? onNextLine(text, loose, from);
    if (span) yield span;
    done = span?.end ?? (direct ? direct.end - 64 : 0);
  }
  yield* beforeLabels(text);
  yield* inCookies(text);
}

// src/text/secrets/shapes.ts
var KEY_EDGE = String.raw`[A-Z ]{0,32}PRIVATE KEY(?: BLOCK)?-----`;
var PRIVATE_KEY = new RegExp(
  String.raw`-----BEGIN ${KEY_EDGE}(?:(?:(?!-----)[^]){0,20000}?-----END ${KEY_EDGE}|(?:(?:\s|\\n){1,8}[\w+/=]{16,4096}){0,512})`,
  "g"
);
var TOKEN_SHAPES = [
  /(?:gh[pousr]|github_pat|[sr]k_(?:live|test)|whsec|gsk|shp(?:at|ss|ca)|do[opr]_v1|glsa|lin_api|ntn|sbp|figd|sntry[su])_\w{16,512}/,
  /(?:npm|hf|r8)_[A-Za-z0-9]{30,512}/,
  /(?:gl(?:pat|rt|ptt)-|xox[a-z]-|xapp-\d|pypi-AgE|AIza|ya29\.|GOCSPX-|dckr_pat_|hvs\.|nvapi-|pplx-|AGE-SECRET-KEY-|ATATT3)[\w=-]{10,4096}/,
  /(?:AKIA|ASIA)[A-Z0-9]{16}|(?:LTAI|AKID|AKLT|ALTAK-?)[A-Za-z0-9]{12,128}|(?:SEC|dapi)[0-9a-f]{32,64}|SCT\d{3,8}T[A-Za-z0-9]{16,64}/,
  /SG\.[\w-]{16,64}\.[\w-]{16,128}|bce-v3\/[\w/-]{20,128}|[0-9a-f]{32}\.[A-Za-z0-9]{16}(?![\w.])/,
  /(?:bot)?\d{8,12}:AA[\w-]{30,64}/,
  /(?<![_-])eyJ[\w-]{5,2048}\.[\w-]{2,8192}\.[\w-]{0,2048}/
];
var WORD_START = String.raw`(?:(?<![A-Za-z0-9])|(?<=\\[nt]|\[[\d;]{1,8}m))`;
var TOKEN = new RegExp(`${WORD_START}(?:${TOKEN_SHAPES.map((shape) => shape.source).join("|")})`, "g");
var SK_KEY = new RegExp(String.raw`${WORD_START}(?:sk|xai|tvly)-[\w-]{12,512}`, "g");
var RANDOM_RUN = /[A-Za-z0-9]{16}|(?=[A-Za-z]{0,7}\d)[A-Za-z0-9]{8}/;
var ARGUMENT = String.raw`(?:"([^"\n]{1,256})"|'([^'\n]{1,256})'|([^\s"'\x60;|\u3000-\u9fff\uff00-\uffef-][^\s"'\x60;|\u3000-\u9fff\uff00-\uffef]{0,255}))`;
var anyCase = (source) => source.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
var option = (command, flag2) => ({
  flag: new RegExp(flag2),
  place: new RegExp(
    String.raw`\b${anyCase(String.raw`(?:${command})(?:\.exe|\.cmd)?`)}["']?,?(?= )(?:[^\n|;&]|(?<=[\\\x60]\r?)\n){0,200}?\s["']?(?:${flag2})${ARGUMENT}`,
    "dg"
  )
});
var after = (words2, flags = "") => new RegExp(String.raw`(?:${words2})${ARGUMENT}`, `dg${flags}`);
var PLACES = [
  /:\/\/[^\s:/[]{0,128}:(?!\d{1,5}[/?#])([^\s/]{1,256}|[\w/+=]{1,64})(?=@)|:\/\/([A-Za-z0-9]{20,128})(?=@)/dg,
  /\w:([^\s:@]{1,64})(?=@tcp\()/dg,
  /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|\/open-apis\/bot\/(?:v2\/)?hook|discord(?:app)?\.com\/api\/webhooks\/\d{1,24}|\.office\.com\/webhook\w{0,2}|api\.day\.app)\/([\w/@-]{20,256})|\/webhook\/send\?key=([\w-]{20,64})/dg,
  /authorization["']?[ \t]{0,4}[:=,][ \t]{0,4}["']?(?:(?:bearer|basic|token|bot) {1,4}(?![a-z_-]{1,20}\b(?<![A-Z]\w{0,20}[A-Z]\w{0,20}))|(?=[a-z]{0,64}\d))([\w.~+/=-]{8,4096})|\bbearer {1,4}(?=[\w.~+/-]{0,64}\d)([\w.~+/=-]{8,4096})/dgi,
  /\b(?:curl|wget|http)\b.{0,200}? (?:-u|--user|-a)[ =]?["']?[\w.@-]{1,64}:([^\s"']{1,256})/dg,
  /\b(?:sqlplus|disql|expdp|impdp) \w{1,32}\/([^\s@]{1,64})|\bsmbclient\b.{0,200}? -U ?[\w\\]{1,64}%(\S{1,256})|-pass(?:in|out)? pass:(\S{1,256})/dg,
  /\becho ["']?(?:\w{1,32}:)?([^\s"'|]{1,256})["']? ?\| ?(?:sudo -S|(?:sudo )?chpasswd|[^|\n]{0,80}--(?:password-)?stdin)/dg,
  /\b(?:IDENTIFIED(?: WITH \w{1,32})? BY|(?:WITH|ENCRYPTED|LOGIN) PASSWORD) '([^'\n]{1,256})'/dgi,
  /(?:\bauth ?= ?|\.login|BasicAuth|NetworkCredential)\((?:["'][^"'\n]{1,64}["']|\w{1,32}), ?["']([^"'\n]{1,256})["']\)/dg,
  /["']([^"'\n]{1,256})["'] ?\| ?ConvertTo-SecureString/dgi,
  /\bgetConnection\([^,\n]{1,256}, ?[^,\n]{1,64}, ?"([^"\n]{1,256})"\)/dg,
  after(
    String.raw`\bhtpasswd -\w{0,4}b\w{0,4} \S{1,200} \S{1,64} |\bsshpass(?:[\s\\]{1,16}-(?:[a-oq-z]|P \S{1,64})){0,3}[\s\\]{1,16}-p ?|\brabbitmqctl (?:add_user|change_password) [^\s;|]{1,64} `
  ),
  after(
    String.raw`(?:\bnet use(?:r| [A-Z*]:)? (?![A-Z*]: )|\/user:)[^\s;|]{1,64} (?![/&])|ConvertTo-SecureString(?=[^|;]{1,300}?-AsPlain| ["'])(?: -\w{1,16}){0,3} `,
    "i"
  )
];
var OPTIONS = [
  option("mysql(?:dump|admin)?|mariadb|obclient|7za?|unrar", "-p"),
  option(
    "(?:docker|podman|az|oc|registry) login|psexec|certutil|nuget (?:add|update) source|mongo(?:sh|dump|restore)?",
    "-p[ =]?"
  ),
  option("sqlcmd|bcp|(?:un)?zip|mosquitto_(?:pub|sub)|ipmitool", "-P ?"),
  option("redis-cli", "-a "),
  option("gsql", "-W "),
  option("(?:oss|obs)util(?:64)?|nuget push", "-k[ =]"),
  option("signtool", anyCase("/p ")),
  option("schtasks", anyCase("/rp ")),
  option("ldap(?:search|add|modify)", "-w ")
];
var LOGIN = /\b(?:root|admin|administrator|sa)["']?(?: ?[/,，] ?| )["']?([!#-&(-+.-~-]{8,64})/dgi;
function* shapedSecrets(text) {
  const whole = ({ index, 0: found }) => ({ start: index, end: index + found.length });
  yield* allMatches(text, PRIVATE_KEY).map(whole);
  yield* allMatches(text, TOKEN).map(whole);
  yield* allMatches(text, SK_KEY).filter(([key]) => RANDOM_RUN.test(key) && !/x{8}/i.test(key)).map(whole);
  for (const { 1: value, indices } of allMatches(text, LOGIN)) {
    if (isGenerated(value) && isRandom(value, 8) && !/[=(<{[]/.test(value))
      yield { start: indices[1][0], end: indices[1][1] };
  }
  const options2 = OPTIONS.filter(({ flag: flag2 }) => flag2.test(text)).map(({ place }) => place);
  for (const place of [...PLACES, ...options2]) {
    for (const { indices } of allMatches(text, place)) {
      const [start, end] = indices.slice(1).find(Boolean);
      const value = text.slice(start, end);
      if (isRandom(value, 20) || !(isOrdinary(value) || /^pass(?:word|wd)?$|^密码$/i.test(value))) yield { start, end };
    }
  }
}

// src/text/secrets/tables.ts
var ROW = /^(?=.{0,80}?(?:[|\t]|--| {2}|,\S)).{1,4096}/gm;
var RULE = /^(?=.*-)[\s|:+-]+$/;
var [BAR, SPACES, TAB, COMMA] = [/(\|)/, /( {2,})/, /(\t)/, /(,)/];
var columnsOf = (heading, gap) => ({
  gap,
  kinds: heading.split(gap).map((cell) => labelKindOf(cell.replace(/^"|"$|^ *pass *$/gi, "")))
});
function columnsOfFirst(row) {
  if (/^\S[^\t]{0,80}\t/.test(row)) return columnsOf(row, TAB);
  return /^[^\s,]{1,32}(?:,[^\s,]{1,32})+$/.test(row) ? columnsOf(row, COMMA) : void 0;
}
function* secretsIn(row, start, { gap, kinds }) {
  for (const [column, cell] of row.split(gap).entries()) {
    const value = cell.trim().replace(/^[`*"]+|[`*"]+$/g, "");
    const at = start + cell.indexOf(value);
    if (kinds[column] && judge(kinds[column], value, false) === "secret") yield { start: at, end: at + value.length };
    start += cell.length;
  }
}
function* secretsInColumns(text) {
  let columns;
  let previous = { row: "", end: -Infinity };
  for (const { 0: row, index } of allMatches(text, ROW)) {
    if (index > previous.end + 2) columns = columnsOfFirst(row);
    else if (RULE.test(row))
      columns = columnsOf(previous.row, [BAR, TAB].find((gap) => gap.test(previous.row)) ?? SPACES);
    else if (columns?.gap.test(row)) yield* secretsIn(row, index, columns);
    else columns = columnsOfFirst(row);
    previous = { row, end: index + row.length };
  }
}

// src/text/redact.ts
var REDACTED = "[redacted]";
var MARGIN_CHARS = 8192;
var DESCRIBES = /^(?:user(?:name)?|model|type|algorithm|ttl|length)$|^(?:min|max|expir)/i;
function redact(raw, inDoubt = "redact") {
  const text = withoutEscapes(raw);
  const spans = [...shapedSecrets(text), ...labelledSecrets(text, inDoubt === "redact"), ...secretsInColumns(text)];
  let [result, done] = ["", 0];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start >= done) result += text.slice(done, start) + REDACTED;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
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
  const text = withoutEscapes(String(value)).replace(/^(?:Basic|Bearer) /, "");
  if (under && judge(under, text, own2 !== void 0) === "secret") return REDACTED;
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
  const pieces2 = saved.split(REDACTED).slice(0, -1);
  const places = pieces2.map((piece) => (/(?:\S+ +)?\S*\s*$/.exec(piece.slice(-32))?.[0] ?? "") + REDACTED);
  return given.includes(REDACTED) ? places.filter((place) => !given.includes(place)) : places;
}
function scrub(text, maxChars = Infinity, inDoubt) {
  const half = Math.floor(maxChars / 2);
  const window = half + MARGIN_CHARS;
  const ends = (head2, headEnd, tail, tailStart) => `${head2.slice(0, boundary(head2, headEnd))}
…
${tail.slice(boundary(tail, tailStart, "after"))}`;
  if (text.length <= 2 * window) {
    const whole = redact(printable(text), inDoubt);
    return whole.length <= maxChars ? whole : ends(whole, half, whole, whole.length - half);
  }
  const head = scrub(text.slice(0, window), Infinity, inDoubt);
  return ends(head, head.length - MARGIN_CHARS, scrub(text.slice(-window), Infinity, inDoubt), MARGIN_CHARS);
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
var openSqlite = (path2) => new (sqlite ??= load()).DatabaseSync(path2);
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

// src/platform/zstd.ts
import { isMainThread } from "node:worker_threads";
import { constants as constants2, zstdCompressSync, zstdDecompressSync } from "node:zlib";
var encoder;
function compressed(text) {
  if (isMainThread) return zstdCompressSync(text);
  const { ZstdCompress: Encoder } = library("minizlib");
  encoder ??= unstoppably(() => new Encoder({ flush: constants2.ZSTD_e_end }));
  encoder.write(text);
  return encoder.read();
}
var decompressed = (frame) => unstoppably(() => zstdDecompressSync(frame)).toString();
var spare;
function takeDecoder() {
  const { ZstdDecompress: Decoder } = library("minizlib");
  const decoder = spare ?? unstoppably(() => new Decoder({}));
  spare = void 0;
  return decoder;
}
function releaseDecoder(decoder, isBetweenFrames) {
  if (isBetweenFrames && !spare) spare = decoder;
  else decoder.close();
}

// src/store/sql.ts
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
var packed = (value) => compressed(JSON.stringify(value));
function unpacked(column) {
  try {
    return JSON.parse(decompressed(column));
  } catch {
    throw new DatabaseError("corrupt", "a stored row is damaged");
  }
}

// src/store/sessions.ts
var JSON_TABLES = ["digests", "checkpoints", "visits", "runners", "reports", "outcomes"];
var sessionRowsIn = (sql, directory) => sql.all("SELECT id, cwd, revision, promptAt, createdAt, indexed FROM sessions WHERE directory = ?", directory);
var isMarkedIndexed = (sql, id) => sql.get("SELECT 1 FROM sessions WHERE id = ? AND indexed", id) !== void 0;
var indexedRevision = (sql, directory, id) => sql.get("SELECT revision FROM sessions WHERE directory = ? AND id = ? AND indexed", directory, id);
var isIndexedAt = (sql, directory, id, revision) => revision !== null && indexedRevision(sql, directory, id)?.revision === revision;
var idsOf = (rows) => rows.map(({ id }) => id);
var sessionsLinkedTo = (sql, shortId2) => idsOf(sql.all("SELECT id FROM sessions WHERE linkedTo = ?", shortId2));
function sessionsWithTicket(sql, cwds, ending) {
  const text = `SELECT id FROM sessions WHERE cwd IN (SELECT value FROM json_each(?))
    AND tickets IS NOT NULL AND instr(tickets, ?) ORDER BY promptAt DESC LIMIT 8`;
  return idsOf(sql.all(text, JSON.stringify(cwds), `${ending} `));
}
var sessionsSharingRoot = (sql, rootAt) => idsOf(sql.all("SELECT id FROM sessions WHERE rootAt = ? OR cwd NOT NULL AND promptAt IS NULL", rootAt ?? null));
var storedSessionIds = (sql) => idsOf(sql.all("SELECT id FROM digests"));
var storedVisits = (sql) => sql.all("SELECT id, json FROM visits").map(({ id, json }) => ({ id, folders: unpacked(json) }));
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
function saveSession(sql, record2, nowIndexed) {
  const { directory, id, cwd, ranIn, revision, promptAt, createdAt, digest } = record2;
  const changed = digest !== void 0 && saveJson(sql, "digests", id, digest);
  const indexed = nowIndexed ?? (!digest || !changed && indexedRevision(sql, directory, id) !== void 0);
  const tickets = digest?.tickets.map((ticket) => `${ticket} `).join("") || null;
  const values = [
    directory,
    id,
    cwd,
    revision,
    promptAt,
    createdAt,
    Number(indexed),
    digest?.link?.shortId ?? null,
    tickets,
    ranIn,
    digest?.rootAt ?? null
  ];
  sql.run("REPLACE INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", ...values);
  if (digest?.visited.length) saveJson(sql, "visits", id, digest.visited);
  return indexed;
}
function noteSession(sql, { directory, id, cwd, createdAt }) {
  sql.run(
    "INSERT OR IGNORE INTO sessions VALUES (?1, ?2, ?3, NULL, NULL, ?4, 0, NULL, NULL, ?3, NULL)",
    directory,
    id,
    cwd,
    createdAt
  );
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
async function forgetDocuments(store, documents) {
  for (const { key } of documents) await dropDocuments(store, "key", key);
  if (documents.length > 0) await startErasing(store);
}
async function forgetSessions(store, ids, how) {
  const holdsText2 = "SELECT 1 FROM digests WHERE id = ?1 UNION SELECT 1 FROM documents WHERE id = ?1";
  let hadText = false;
  for (const id of ids) {
    hadText ||= store.read((sql) => sql.get(holdsText2, id)) !== void 0;
    await dropDocuments(store, "id", id);
    await store.write((sql) => {
      if (sql.get("SELECT 1 FROM documents WHERE id = ?", id)) return;
      for (const table of [...JSON_TABLES, "sessions"]) sql.run(`DELETE FROM ${table} WHERE id = ?`, id);
    });
  }
  if (hadText) await startErasing(store);
  if (how === "wholly") await continueErasing(store);
}
var forgetWithForks = (store, id, rootAt) => forgetSessions(store, [id, ...store.read((sql) => sessionsSharingRoot(sql, rootAt)) ?? []], "wholly");
async function forgetWorkspace(store, cwd) {
  await dropDocuments(store, "cwd", cwd);
  const rows = store.read((sql) => sql.all("SELECT id FROM sessions WHERE ranIn = ?", cwd));
  await forgetSessions(store, rows?.map(({ id }) => id) ?? []);
  await store.write((sql) => {
    if (sql.get("SELECT 1 FROM sessions WHERE ranIn = ?1 UNION SELECT 1 FROM documents WHERE cwd = ?1", cwd)) return;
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
    const merged2 = merge(sql, MERGE_PAGES);
    if (!merged2) sql.run("DELETE FROM erasing");
    return merged2;
  };
  do
    await yieldIfDue();
  while (await store.write(step) && performance.now() < deadline);
  store.read((sql) => sql.get("PRAGMA wal_checkpoint(TRUNCATE)"));
}

// src/catalogue/catalogue.ts
var RECENT_SESSIONS = 50;
var isCurrent = ({ log, row }) => row !== void 0 && (row.cwd === null || log.revision !== null && log.revision === row.revision);
var isIndexed = (entry) => entry.row?.indexed === 1 && (isCurrent(entry) || entry.log.revision === null);
function knownLogs(rows, quick) {
  const times = Float64Array.from(rows.values(), ({ promptAt }) => promptAt ?? 0).sort();
  const lastOld = times.at(-RECENT_SESSIONS - 1) ?? -Infinity;
  return (id) => {
    const row = rows.get(id);
    const isOld = (row?.promptAt ?? 0) <= lastOld;
    if (!row || !isOld && quick === "hurried") return void 0;
    return { revision: row.revision, isTrusted: isOld && quick === "trusting" && row.indexed === 1 };
  };
}
var Catalogue = class {
  store;
  workspaces;
  source;
  faults;
  /** Sessions of excluded workspaces that share a directory with others. Each with the patterns of the time. Not even their ids are stored. */
  #excluded = /* @__PURE__ */ new Map();
  #deleted = /* @__PURE__ */ new Set();
  constructor(store, workspaces, source, faults) {
    this.store = store;
    this.workspaces = workspaces;
    this.source = source;
    this.faults = faults;
  }
  /** Every log that may be of these workspaces. Sessions whose log is gone are noted for `forgetDeleted`. */
  async scan(workspaces, options2 = {}) {
    const directories = this.source.directories();
    const entries2 = /* @__PURE__ */ new Map();
    const hidden = new Set(privateIds());
    for (const directory of new Set(workspaces.map(({ cwd }) => directories.directoryOf(cwd)))) {
      if (entries2.size > 0) await yieldIfDue(options2.signal);
      for (const entry of await this.#entriesIn(directories, directory, options2)) {
        const { id } = entry.log;
        if (hidden.has(id) && entry.row) this.noteDeleted(id);
        if (!hidden.has(id) && this.#excluded.get(id) !== this.workspaces.exclude && !entries2.get(id)?.row)
          entries2.set(id, entry);
      }
    }
    return [...entries2.values()];
  }
  async #entriesIn(directories, directory, { signal, quick }) {
    const rows = new Map(this.store.read((sql) => sessionRowsIn(sql, directory))?.map((row) => [row.id, row]));
    const { logs: listed, stale } = await directories.logsIn(directory, signal, quick && knownLogs(rows, quick));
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
  /** What to store of a session as of `log`. Undefined if it is private, has no workspace, or has worked in an excluded one. */
  async recordOf({ header, digest }, log) {
    const { id, cwd, origin, createdAt = 0 } = header;
    if (isPrivate(id)) return void 0;
    const workspace = cwd ? await this.workspaces.get(cwd) : void 0;
    if (!workspace) return void this.#excluded.set(id, this.workspaces.exclude);
    if (digest && await this.workspaces.excludesAny(digest.visited)) {
      this.noteDeleted(id);
      return void this.#excluded.set(id, this.workspaces.exclude);
    }
    const directory = this.source.directories().directoryOf(workspace.cwd);
    const promptAt = digest?.promptAt ?? null;
    return {
      workspace,
      directory,
      id,
      cwd: origin ? null : workspace.cwd,
      ranIn: workspace.cwd,
      revision: log.revision,
      promptAt,
      createdAt,
      digest
    };
  }
};

// src/text/markdown.ts
var MAX_UNCLOSED_FENCES = 8;
var UNWANTED = ["list", "blockquote", "html", "lheading", "def"];
var options;
function lex(text) {
  const { Lexer, Marked } = library("marked");
  options ??= new Marked({ tokenizer: Object.fromEntries(UNWANTED.map((name) => [name, () => void 0])) }).defaults;
  return new Lexer(options).blockTokens(text);
}
function isUnclosedFence({ type, raw }) {
  const mark = type === "code" && /^ {0,3}(`{3,}|~{3,})/.exec(raw)?.[1];
  if (!mark) return false;
  const [next] = raw.split("\n").slice(1).filter((line) => line.trimStart().startsWith(mark));
  return next === void 0 || /[^\s`~]/.test(next);
}
function blocksOf(text, repairs = MAX_UNCLOSED_FENCES) {
  if (!/```|~~~|^ *#|-\s*\||\|\s*:?-/m.test(text)) return [{ type: "text", raw: text }];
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

// src/text/prose.ts
var INLINE_FENCE_BYTES = 120;
var LABEL_BYTES = 48;
var LONG_SENTENCE_BYTES = 160;
var LONG_PATH_CHARS = 48;
var LIST_MARK = /^(?:[-*+•·] +|\(?\d{1,2}[.)] +|[（(]?\d{1,2}[、）] *)/;
var BOLD_NUMBER = /^\*\*(\d{1,2}[.、)]) *(?!\d)/;
var QUOTE_MARK = /^[\s>]*(?:\[!\w+\])?/;
var TABLE_ROW = /^\|.*\|$/;
var RULE_OR_DRAWING = /^[-=_*:|\s]*$|^(?:```|~~~)|[\u2500-\u257f]{2}/;
var COMMENT = /(?:^|\s)(?:#|\/\/) .*/;
var CAUTION = /[!！⚠]|不要|切勿|请勿|仅限|注意|\b(?:only|never|not|don['’]t|warning|careful)\b/i;
var CODE_SPAN = /(`{1,3})([^`]{1,400}?)\1/g;
var LINK = /!?\[([^\][]{0,200})\]\([^()\s]{0,600}\)/g;
var EMPHASIS = [
  /(?<!\/)(?!(?<=\d)\*\*\d)\*{2,3}(?!\/)|~~[^~]{1,200}~~ ?/g,
  /(?<![\w*/.])\*(?=[^\s*/.])([^*]{1,200}?)(?<=[^\s/])\*(?![\w*/])/g,
  /(?<!\w)_{1,2}(?=[^\s_])([^_]{0,200} [^_]{0,200})(?<=\S)_{1,2}(?!\w)/g
];
var STATUS_MARKS = "❌⏳🚧⬜🔄🔲🔴🟡🟢";
var OPEN_MARK = new RegExp(String.raw`[${STATUS_MARKS}]|\[ \]`, "u");
var DECORATION = new RegExp(
  String.raw`(?![${STATUS_MARKS}⚠❗⛔↔©®™])[\p{Emoji_Presentation}✓✔]\ufe0f?(?:\u200d\p{Extended_Pictographic}\ufe0f?)*|<\/?(?:br|details|summary) ?\/?>`,
  "gu"
);
var PATH2 = /(?<![\w/\\.:~@-])(?:https?:\/\/|[A-Za-z]:)?[\w.~@-]*(?:[/\\][\w.~@[\]\u4e00-\u9fff-]+){3,}/g;
var FALSE_ENDS = /\b(?:e\.g|i\.e|vs|etc|cf)\.|https?:\/\/[!-~]+[\w/]|[.?!](?=[\w=(/])|[?!]\.(?!\s|$)/gi;
var JOINT = /(?<=[;；]) ?|(?<=,) (?=but |however|though |although )|(?<=，)(?=但|不过|只是)/;
var HELD_CODE = /X\ue000(\d+)\ue001/g;
var segmenter2;
var shortenPaths = (text) => text.replace(
  PATH2,
  (path2) => path2.length <= LONG_PATH_CHARS || path2.startsWith("http") ? path2 : `…${/(?:[/\\][^/\\]+){2}$/.exec(path2)[0]}`
);
function splitSentences(text) {
  if (!/[.!?。！？]./.test(text)) return [text];
  const masked = text.replace(FALSE_ENDS, (found) => "x".repeat(found.length));
  segmenter2 ??= new Intl.Segmenter("en", { granularity: "sentence" });
  return Array.from(segmenter2.segment(masked), ({ index, segment }) => text.slice(index, index + segment.length));
}
function plainSentences(line) {
  const held = [];
  const marked = line.replace(CODE_SPAN, (_span, _ticks, code) => `X${held.push(code) - 1}`);
  const plain = EMPHASIS.reduce((text, marks) => text.replace(marks, marks === EMPHASIS[0] ? "" : "$1"), marked).replace(LINK, "$1").replace(DECORATION, " ").replaceAll("`", "");
  const restored = (text) => oneLine(shortenPaths(text.replace(HELD_CODE, (_held, index) => held[Number(index)] ?? "")));
  return splitSentences(plain).flatMap((sentence) => bytes(restored(sentence)) > LONG_SENTENCE_BYTES ? sentence.split(JOINT) : sentence).map(restored).filter((sentence) => /[\p{L}\p{N}]/u.test(sentence));
}
function addParagraph(lines, raw) {
  let wrapping;
  const doneMark = OPEN_MARK.test(raw) ? "☑" : "";
  for (const written of raw.replaceAll("✅", doneMark || "✅").split("\n")) {
    const text = written.replace(QUOTE_MARK, "").trim().replace(BOLD_NUMBER, "$1 **");
    if (RULE_OR_DRAWING.test(text)) wrapping = void 0;
    else if (TABLE_ROW.test(text))
      lines.push({
        kind: "row",
        text: text.slice(1, -1).split(/ *\| */).join(", ")
      });
    else if (wrapping && /[\w,]$/.test(wrapping.text) && /^[a-z]/.test(text)) wrapping.text += ` ${text}`;
    else
      lines.push(
        wrapping = {
          kind: LIST_MARK.test(text) ? "item" : "prose",
          text: text.replace(LIST_MARK, "").replace(/^\[ \]/, "☐").replace(/^\[[xX]\]/, doneMark)
        }
      );
  }
}
var endsInColon = (text) => /[:：][*\s]*$/.test(text);
function addFence(lines, code) {
  const lead = lines.at(-1);
  if (!lead || !endsInColon(lead.text)) return;
  const commands = code.split("\n").map(
    (line) => line.replace(COMMENT, (comment) => CAUTION.test(comment) ? comment : "").trim().replace(/;$/, "")
  ).filter(Boolean);
  const inline = commands.join("; ");
  const isCommand = commands.length <= 3 && bytes(inline) <= INLINE_FENCE_BYTES && !/[{`]/.test(inline);
  lead.text += isCommand && inline ? ` \`${inline}\`` : " …";
}
function linesOf(blocks) {
  const lines = [];
  for (const block of blocks) {
    if (isHeading(block))
      lines.push({ kind: "label", text: block.text.replace(LIST_MARK, "").replace(/^[一二三四五六七八九十]、/, "") });
    else if (block.type === "code" && !block.codeBlockStyle) addFence(lines, block.text);
    else if (block.type === "table")
      addParagraph(lines, block.raw.replace(/^.*/, "").replace(/^\|?(.+?)\|? *$/gm, "|$1|"));
    else addParagraph(lines, block.raw);
  }
  return lines;
}
var colonAfter = (label3) => /[\u4e00-\u9fff]/.test(label3) ? "：" : ": ";
function sentencesOf(markdown, isEmptyLabel) {
  const sentences = [];
  let label3;
  let section;
  const add = (text, kind) => sentences.push({ text: redact(text), kind, under: section?.text });
  const keepLabel = () => {
    if (label3 && (!label3.isHeading || sentences.length < 2)) add(label3.text, "prose");
    label3 = void 0;
  };
  for (const { text: line, kind } of linesOf(blocksOf(markdown.replace(/^#{2,6}(?=[^\s#])/gm, "$& ")))) {
    const texts = plainSentences(line);
    const last = texts.at(-1) ?? "";
    const next = kind === "label" || endsInColon(last) && bytes(last) <= LABEL_BYTES ? texts.pop() : void 0;
    if (kind === "row" && sentences.length === 0) keepLabel();
    if (kind === "prose" && !label3 && !section?.isHeading) section = void 0;
    for (const text of texts) {
      const name = label3?.text.replace(/\s*[:：]$/, "");
      add(name ? name + colonAfter(name) + text : text, kind === "label" ? "prose" : kind);
      label3 = void 0;
    }
    if (next === void 0) continue;
    const isEmpty = isEmptyLabel?.test(next);
    if (!isEmpty) keepLabel();
    section = { text: next, isHeading: kind === "label" };
    if (!isEmpty) label3 = section;
  }
  keepLabel();
  return sentences;
}
var gapAfter = (sentence) => /[。！？；：，]$/.test(sentence) ? "" : /[.!?:;,…]["')”]?$/.test(sentence) ? " " : /[\u4e00-\u9fff]$/.test(sentence) ? "；" : "; ";
var joinSentences = (sentences) => sentences.reduce((text, next) => text ? text + gapAfter(text.slice(-2)) + next : next, "");
var plainText = (markdown) => joinSentences(sentencesOf(markdown).map(({ text }) => text));

// src/text/excerpt.ts
var MIN_START_BYTES = 40;
var GAP = " … ";
var NO_EXCERPT = { sentences: [], keys: [], rest: [] };
function excerptOf(sentences, keys, rest, maxBytes) {
  const texts = sentences.map((sentence) => clipWords(sentence, maxBytes));
  let room = 2 * maxBytes;
  const ranked = [.../* @__PURE__ */ new Set([...keys, ...rest])].filter((place) => (room -= bytes(texts[place])) >= 0);
  const kept = new Set(ranked);
  const places = [...texts.keys()].filter((place) => kept.has(place) || place === 0 || kept.has(place - 1));
  const renumbered = (some) => some.map((place) => places.indexOf(place));
  return {
    sentences: places.map((place) => kept.has(place) ? texts[place] : null),
    keys: renumbered(ranked.filter((place) => keys.includes(place))),
    rest: renumbered(ranked.filter((place) => !keys.includes(place)))
  };
}
function joined({ sentences }, chosen) {
  let [text, next] = ["", 0];
  const gap = () => text.endsWith("…") ? " " : GAP;
  for (const [place, sentence] of [...chosen].sort(([a], [b]) => a - b)) {
    text += (place > next ? gap() : text && gapAfter(text.slice(-2))) + sentence;
    next = place + 1;
  }
  return (text && next < sentences.length ? text + gap() : text).trim();
}
function quoteExcerpt(excerpt, maxBytes, only) {
  const { sentences, keys, rest, closing = 0 } = excerpt;
  const chosen = /* @__PURE__ */ new Map();
  const add = (place, sentence = sentences[place]) => bytes(joined(excerpt, chosen.set(place, sentence))) <= maxBytes || !chosen.delete(place);
  for (const place of keys) {
    if (add(place)) continue;
    const room = maxBytes - bytes(joined(excerpt, chosen)) - (place > 0 || chosen.size > 0 ? bytes(GAP) : 0);
    const start = room >= MIN_START_BYTES || chosen.size === 0 ? clipWords(sentences[place], room) : "";
    if (start) add(place, start);
  }
  for (const place of only ? [] : rest) {
    const isClosing = place >= sentences.length - closing && (place === sentences.length - 1 || chosen.has(place + 1));
    if (isClosing || chosen.has(place - 1)) add(place);
  }
  return joined(excerpt, chosen);
}
var wholeExcerpt = ({ sentences }) => sentences.filter(Boolean).join(" ");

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
var TOKEN2 = /[\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af\u{20000}-\u{3134f}]+|[0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff]+(?:['’](?:s|t|d|m|re|ve|ll)\b)?/gu;
var VERSIONED = /^([A-Za-z]{3,})\d{1,3}$/;
var CAMEL_JOINT = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
var isRun = (token) => token.charCodeAt(0) >= 12353;
var tokensOf = (text) => text.normalize("NFKC").replace(/\bc\+\+/gi, "cpp").replace(/\b([cf])#/gi, "$1sharp").match(TOKEN2) ?? [];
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
  for (const token of tokensOf(text)) {
    if (isRun(token)) {
      const chars = Array.from(token);
      terms.push(...pairsOf(chars), ...chars);
      continue;
    }
    for (const term of wordTerms(token)) terms.push(term);
    const unversioned = VERSIONED.exec(token)?.[1];
    if (unversioned) terms.push(...wordTerms(unversioned));
  }
  return terms;
}
var EXACT = /(?<![\d.])\d{1,6}(?:\.\d{1,6}){1,3}(?!\d)|(?<![\w-])--[a-z][a-z\d-]{1,40}|\b[a-z][a-z\d]{0,30}(?:_[a-z\d]{1,30}){1,8}\b|\b([a-z]{1,8})(\d{3,10})\b/gi;
var exactTerms = (text) => allMatches(text, EXACT).flatMap(
  ([whole, letters, digits]) => letters ? [...wordTerms(letters), digits] : whole.toLowerCase().replace(/[._-]/g, "·")
);
function pieceTerms(piece) {
  const chars = Array.from(piece);
  return chars.length > 1 ? pairsOf(chars) : chars;
}
function queryTerms(query) {
  const terms = /* @__PURE__ */ new Set();
  for (const token of tokensOf(query)) {
    const isWholeQuery = token.length === 1 && token === query.trim();
    const own2 = !isRun(token) ? wordTerms(token) : isWholeQuery ? [token] : token.split(CHINESE_STOPS).flatMap(pieceTerms);
    for (const term of own2) terms.add(term);
  }
  return [...terms];
}
function positionsOf(text, terms) {
  const positions = [];
  for (const { 0: token, index } of allMatches(text, TOKEN2)) {
    const own2 = isRun(token) ? void 0 : wordTerms(token);
    for (const term of terms) {
      const isHeld = own2?.some((each) => each === term || term.length >= 4 && each.startsWith(term));
      const offset = own2 ? isHeld ? 0 : -1 : token.indexOf(term);
      if (offset >= 0) positions.push({ term, index: index + offset });
    }
  }
  return positions;
}

// src/work/sentence-kinds.ts
var MIN_STATEMENT_BYTES = 24;
var EMPTY_LABEL = /^(?:(?:here(?:['’]s| is| are)|below is) (?:a |the )?(?:quick |brief )?(?:summary|breakdown|recap|what)\b.*|(?:\w+ )?summary(?: of (?:the )?changes)?|changes(?: made)?|what (?:i )?(?:changed|did)|overview|results?|details|(?:主要|具体|本次)?(?:改动|修改|变更)(?:内容|总结|说明)?(?:如下)?|总结(?:一下|如下)?|小结|概述|结果|以下是.*)\s*[:：]?$/i;
var PLEASANTRY = /^(?:|perfect|great|excellent|awesome|sure(?: thing)?|ok(?:ay)?|alright|absolutely|certainly|of course|got it|understood|no problem|any ?time|hi(?: there)?|hello|you['’]re (?:very )?welcome|my pleasure|(?:good|great|excellent|nice) (?:question|catch|point|idea|call)|you(?:['’]re| are) (?:absolutely )?right|好的?|没问题|明白了?|收到|当然|你好|您好|不客气|不用谢|好问题|太好了|完美|[你您]说得对)$|^(?:i apologi[sz]e|sorry (?:for|about)|thanks? (?:you )?for|(?:i )?hope (?:this|that)|happy (?:to help|coding)|glad |good luck|have a (?:great|good|nice)|希望.{0,12}(?:帮|有用)|很高兴|抱歉|感谢[你您]|祝)/i;
var NARRATION = /^(?:(?:now,? )?let me (?:now )?(?:summari[sz]e|\w+ (?:the|a) (?:\w+ )?summary)|(?:now i|i now) (?:have|understand) (?:a |the )?(?:full|complete|clear|good)|(?:现在|好的?，)?让我|现在我.{0,8}(?:了解|清楚|明白))/i;
var FILLER_CLAUSE = /^(?:好的|没问题)，|[ ，](?:让我|我来)来?总结一下[:：]/g;
var CLAUSE_END = /[.!,;:~。！，；：～]\s*| [-—] /;
var OFFER = /\b(?:let me know|feel free|don['’]t hesitate|(?:would|do) you (?:also )?(?:like|want) me to|want me to|shall i also|should i also|if you(?:['’]d)? (?:like|want|need|wish|have (?:any )?(?:other|more|further)? ?questions)|i can also|happy to|anything else|just (?:say|ask)|how can i help|what would you like)\b|^would you like|(?:要不要|是否需?要)我|要我(?!们).*(?:[吗么？?]|的话)|需要的话|如[果有]?.{0,5}(?:(?:需要|愿意|想)(?:[，,的]|.{0,30}我)|(?:问题|疑问).{0,30}(?:我|反馈|欢迎))|如需|随时(?:告诉|[问找说提叫]|联系|沟通)|欢迎.{0,6}[问提]|我[还也]可以|还有(?:什么|其他|别的)|有什么.{0,6}帮/i;
var WAITS = /\b(?:rather|prefer|which|confirm|approve|proceed|go ahead|continue|start|implement (?:it|this|that|these|the)|apply|commit|push|merge|deploy|migration|delete|drop|fix (?:it|them|these|those|both))\b|, or |还是|哪|确认|开始|继续(?!补|加|添|完善|优化)|剩[下余]|其余|执行|提交|推送|合并|部署|上线|删|回滚|修掉|按.{0,8}(?:方案|思路)/i;
var EXTRA = /\b(?:also|too|as well|anything else|if you)\b|顺便|顺手|另外|还需要|[我要]再|[还也]可以|随时|如果|如需|的话/i;
var TO_EXPLAIN = /\b(?:explain|elaborate|detail|more|examples?|show|walk|clear|sense)\b|了解|清楚|明白|解释|介绍|说明|详细|展开|深入|[举示]个?例|讲/i;
var ASKS = /[?？]["”)]?$|\b(?:please (?:confirm|choose|tell|provide)|let me know (?:which|whether|how you))|请[你您]?(?:确认|选择|告诉|提供|决定)|确认[后之]后?，?我|回复.{0,8}(?:即可|我[就再])/i;
var WARNING = /(?:\b(?:ha(?:s|ve)|was|were|is|are|did)(?:n['’]t| not)(?: yet| been| actually)* (?:appl|r[au]n|test|commit|push|deploy|merg|verif|implement|finish|migrat|releas|publish|done|able|restart|updat|install)|\bnot yet|n['’]t\b[^.]{0,40}\byet\b|\bnot\b[^.]{0,40}\byet\b|\bstill (?:fail|broken|need|miss|open|pending|has to|red|to do)|\b(?:could ?n[o']t|unable to|failed to) |\b(?:is|are) (?:still )?failing|\btests? (?:still )?fails?\b|\bun(?:tested|committed|staged|verified|applied|resolved)\b|\byou(?:['’]ll| will)? (?:still )?(?:must|need to|have to)|\bbefore (?:you )?(?:deploy|merg|releas|ship)|^(?:warning|caution|important|note|caveat|heads.up|known issues?|blocked)\b|^(?:do not|don['’]t|never) )|[⚠❌❗⛔]|尚未|[还仍暂并]未|还没|[未没]有?(?:执行|运行|跑|测试|验证|提交|推送|部署|应用|合并|生效|通过|完成|上线)|(?:仍然?|依然|还是|还在)(?:失败|报错|有|存在)|未能|没能|^(?:但|不过)?(?:请|需要)?(?:注意|警告|提醒)|务必|切勿|千万|请勿|先不要|需要[你您]?手动|需要[你您]|我需要|没在.{0,10}(?:跑|执行|测)|必须先|不要直接|是坏的|会崩溃/i;
var NEXT = /^(?:the )?(?:next(?: steps?)?|remaining|still to do|left to do|to ?do|follow.ups?)\b|下一步|接下来|^[你您](?:还)?需要|(?:^|，)请(?:[你您在先把]|运行|执行)|^(?:剩余|剩下|待办|后续|遗留|还[差剩])/i;
var ALTERNATIVE = /^(?:方案|选项|option|approach) ?(?:[A-D1-4]\b|[一二三四])|^(?:.{0,12}：)?[A-D][,.:：] ?\S/i;
var RECOMMENDATION = /(?:推荐|建议|倾向).{0,6}(?:方案|选|第|[A-D]\b)|\bI(?:['’]d| would)? (?:recommend|suggest|go with)\b/;
var DIAGNOSIS = /根因|根本原因|真正的原因|瓶颈在|问题出在|\b(?:root|real|actual) cause\b|^(?:(?:修复|解决)(?:方[案法])?|the fix)[:：]/i;
var ABOUT_LIST = /哪|还是|第 ?\d|这[两三几些]|\b(?:which|these|those|both)\b/i;
var JUST_DONE = /^(?:(?:all )?done|已?完成|搞定)[.!。！]?$/i;
var CODE_MARKS = /\|.*\||\*\*/;
var ABOUT_GIT = /commit|push(?! notif)|stage|(?:[未没]有?|可以|要我|是否|需要)(?:帮你| ?git ?)?(?:提交|推送)|(?:提交|推送)[吗么？]/i;
var CHORE_FAILED = /失败|被拒|拒绝|(?<![无没]有?)冲突|未能|没能|\b(?:failed|rejected|(?<!no )conflicts?|could ?n[o']t)\b/i;
var UNFINISHED = /[☐⏳🚧⬜🔲🔄🔴]|(?:^|, )(?:进行中|待(?:办|开发|实现|完成|处理|测试)|未(?:完成|开始|修复|处理|实现)|跳过$|to ?do|pending|in progress)/iu;
var PUT_RIGHT = /❌(?:,| ?→) ?☑$|🔴[^❌]*, ☑$/u;
var PAST_HEADING = /^(?:修复|重构|优化)前$|^(?:修复|修改|重构|优化)前的(?:问题|状态|行为)$/;
var WARNING_HEADING = /注意|风险|警告|未完成|已知问题|⚠|\b(?:warnings?|caveats?|known issues|risks)\b/i;
var OPTIONAL_HEADING = /(?<!下一步)建议$|可选|\boptional\b/i;
var CONTRAST = /(?<=[,，;；] ?)(?:but\b|however|though|但|不过|只是).*/i;
var CONDITION = /^(?:if|for|when|should|once)\b|^(?:如果?|若|要是|假如|有)/i;
var label = ({ under = "" }) => under.replace(/\s*[:：]$/, "");
var isQuestion = (text) => ASKS.test(text) && (!OFFER.test(text) || text.includes("还是") || WAITS.test(text) && !EXTRA.test(text));
var isOffer = (text) => OFFER.test(text) && !isQuestion(text) && !WARNING.test(text);
var asksLeaveToAct = (text) => ASKS.test(text) && !EXTRA.test(text) && !TO_EXPLAIN.test(text);
var asksForDecision = (text) => isQuestion(text) && !TO_EXPLAIN.test(text);
var isAlternative = ({ text }) => ALTERNATIVE.test(text);
var isRecommendation = ({ text }) => RECOMMENDATION.test(text);
var isCauseOrFix = ({ text }) => DIAGNOSIS.test(text);
var isAboutList = ({ text }) => ABOUT_LIST.test(text);
var isPast = (sentence) => PUT_RIGHT.test(sentence.text) || PAST_HEADING.test(label(sentence));
var isItemUnder = (heading, sentence) => sentence.kind === "item" && heading.test(label(sentence));
var isWarning = (sentence) => (WARNING.test(sentence.text) || isItemUnder(WARNING_HEADING, sentence)) && !isPast(sentence);
var isUnfinished = (sentence) => (UNFINISHED.test(sentence.text) || isItemUnder(UNFINISHED, sentence)) && !isPast(sentence);
var isOptional = (sentence) => isItemUnder(OPTIONAL_HEADING, sentence);
var isNextStep = (sentence) => !isOptional(sentence) && (NEXT.test(sentence.text) || sentence.kind === "row" && NEXT.test(label(sentence)));
var isFiller = (text) => EMPTY_LABEL.test(text) || NARRATION.test(text) || text.split(CLAUSE_END).every((clause) => PLEASANTRY.test(clause.trim()));
function withoutOffer(text) {
  if (!isOffer(text)) return text;
  const start = text.search(OFFER);
  const before = /^.*(?=[,，;；] ?[^,，;；]*$)/.exec(text.slice(0, start))?.[0] ?? "";
  const isStatement = bytes(before) >= MIN_STATEMENT_BYTES && !CONDITION.test(before);
  return CONTRAST.exec(text.slice(start))?.[0] ?? (isStatement ? before : "");
}

// src/work/answer-excerpt.ts
var SHORT_LEAD_BYTES = 16;
var QUESTION_REACH = 6;
var LIST_REACH = 2;
var MAX_OPTIONS = 3;
var MAX_WARNINGS = 3;
var MAX_UNFINISHED = 3;
var MAX_PLEASANTRY_CHARS = 240;
var isOpen = (each) => isWarning(each) || isUnfinished(each) || isNextStep(each) || isQuestion(each.text) || isAlternative(each);
function usefulSentences(answer, offers = "none") {
  const isKept = (text) => offers === "all" || offers === "to act" && asksLeaveToAct(text);
  const all = sentencesOf(answer.replace(FILLER_CLAUSE, ""), EMPTY_LABEL).map((sentence) => isKept(sentence.text) ? sentence : { ...sentence, text: withoutOffer(sentence.text) }).filter(({ text }) => !isFiller(text));
  const prose = all.filter((each) => each.kind !== "row" && !CODE_MARKS.test(each.text) || isOpen(each));
  return prose.length > 0 ? prose : all;
}
var isSubstantial = (answer) => answer.length > MAX_PLEASANTRY_CHARS || usefulSentences(answer).length > 0;
function listAskedAbout(sentences, question = 0) {
  const end = sentences.slice(0, question).findLastIndex(({ kind }) => kind === "item") + 1;
  if (end === 0 || question - end > LIST_REACH || !sentences.slice(end, question + 1).some(isAboutList)) return [];
  const { under } = sentences[end - 1];
  const start = sentences.slice(0, end).findLastIndex((each) => each.kind !== "item" || each.under !== under) + 1;
  return [...sentences.keys()].slice(start, Math.min(end, start + MAX_OPTIONS));
}
function answerExcerpt(answer, afterword, maxBytes, offers) {
  const after2 = usefulSentences(afterword).filter(({ text }) => !JUST_DONE.test(text));
  const main = usefulSentences(answer, offers).filter(
    ({ text }) => !(ABOUT_GIT.test(text) && /commit|push|提交|推送/i.test(afterword))
  );
  const sentences = [...main, ...after2];
  const texts = sentences.map(({ text }) => text);
  const forwards = [...texts.keys()];
  const where = (test) => forwards.filter((place) => test(sentences[place])).reverse();
  const leadAt = (place, end) => forwards.slice(place, Math.min(end, place + (bytes(texts[place] ?? "") <= SHORT_LEAD_BYTES ? 2 : 1)));
  const questions = where(({ text }) => isQuestion(text) || isOffer(text)).filter(
    (place) => sentences.slice(place).filter(({ kind }) => kind === "prose").length <= QUESTION_REACH
  );
  const warnings = where(isWarning).slice(0, MAX_WARNINGS);
  const next = where(isNextStep).slice(0, 1);
  const alternatives = where(isAlternative).reverse();
  const choice = [
    ...where(isRecommendation).slice(0, 1),
    ...alternatives.length > 0 ? alternatives : listAskedAbout(sentences, questions[0])
  ];
  const leads = [...leadAt(main.length, texts.length), ...leadAt(0, main.length)];
  const keys = [
    ...questions.slice(0, 1),
    ...warnings.slice(0, 1),
    ...leads,
    ...questions.length > 0 ? choice : [],
    ...where(isCauseOrFix).slice(0, 2).reverse(),
    ...questions.slice(0, 2),
    ...warnings,
    ...next,
    ...where(isUnfinished).reverse().slice(0, MAX_UNFINISHED)
  ];
  const closing = forwards.slice(sentences.findLastIndex(({ kind }) => kind !== "prose") + 1).reverse();
  const options2 = [...questions.slice(0, 1), ...next].flatMap((place) => forwards.slice(place + 1, place + 4));
  const rest = [...options2, ...closing, ...forwards].filter((place) => !isOptional(sentences[place]));
  return { ...excerptOf(texts, keys, [...rest, ...forwards], maxBytes), closing: closing.length };
}
var endsInDecision = (sentences) => sentences.slice(-2).some(({ text }) => asksForDecision(text));
var awaitsReply = (answer) => endsInDecision(usefulSentences(answer));
var leavesSomethingOpen = (answer, offers) => usefulSentences(answer, offers).some((each) => isOpen(each) || isOffer(each.text));
function beginsWork(answer) {
  const sentences = usefulSentences(answer);
  return endsInDecision(sentences) || sentences.some(isCauseOrFix);
}

// src/work/publishable.ts
var LABEL_BYTES2 = 1024;
var MESSAGE_CHARS = 56e3;
var ECHOED_POINTER = /(?:\(Background; ignore if unrelated\) Previous session|（背景，无关则忽略）上次会话).*(?:\n(?:> .*|.*(?:\(quoted|（引用|continuity_recall|\.dsh\/journal\/|Other recent work:|近期其他工作：).*))*/g;
var SESSION_MENTION = /@\[((?:\\.|[^\\\]\n]){0,256})\]\(dsh-session:[\w-]{0,512}\)/g;
var publishable = (text, maxChars, inDoubt) => scrub(text, maxChars, inDoubt).replace(ECHOED_POINTER, "").replace(SESSION_MENTION, "@$1").trim();
var label2 = (text) => clip(oneLine(publishable(text, LABEL_BYTES2)), LABEL_BYTES2);
var messageText = (message) => publishable(message?.text ?? "", MESSAGE_CHARS);

// src/work/asides.ts
var MAX_PROMPTS = 4;
var MAX_QUESTIONS = 2;
var MAX_TOOL_CALLS = 20;
function asideOf({ said, dropped, unread, files, openTodos, goal, toolCalls }) {
  const prompts = said.filter(({ role }) => role === "user").map(({ text }) => text);
  const leftSomething = openTodos.length > 0 || [...files.keys()].some((path2) => !/changelog/i.test(path2));
  const isLong = dropped > 0 || unread || prompts.length > MAX_PROMPTS || said.some(({ role }) => role === "summary");
  if (leftSomething || isLong || goal || toolCalls > MAX_TOOL_CALLS) return void 0;
  const kinds = prompts.map(kindOf);
  const requests = prompts.filter((_, index) => kinds[index] === "request");
  if (requests.length === 0) return kinds.some((kind) => kind === "chore" || kind === "routine") ? "chore" : "greeting";
  const onlyAsks = files.size === 0 && requests.length <= MAX_QUESTIONS && requests.every(isShortQuestion);
  const answer = said.findLast(({ role }) => role === "assistant");
  if (!onlyAsks) return answer ? void 0 : "unanswered";
  return toolCalls > 0 && beginsWork(messageText(answer)) ? void 0 : "question";
}

// src/work/looking-back.ts
var CLAUSE_END2 = /[,.;:!?](?:\s|$)|[，。；：！？\n]| (?:and|then|but|by) |然后|顺便/;
var continuingClause = (prompt) => prompt.slice(0, OPENING_CHARS).split(CLAUSE_END2).find(asksToContinue);
var returningClause = (prompt) => continuingClause(prompt) ?? prompt.slice(0, OPENING_CHARS).split(CLAUSE_END2).find((clause) => /上次|之前|昨天|剩下|怎么样了|last time|yesterday/i.test(clause));
var IN_CLAUSE = "[^,.;，。；\\n]";
var DISMISSED = new RegExp(
  [
    // 迁移先不管了, unless 现在继续 is all that follows.
    String.raw`${IN_CLAUSE}{0,80}(?:不用?管了|不[做弄搞]了|放一?放|放一边|搁置|can wait)(?=[,.;，。；\s]|$)(?!，(?:现在|今天)(?:继续|接着)[做弄搞吧。]*$)`,
    // 不是退款那个，…
    String.raw`不是${IN_CLAUSE}{1,40}(?:那个|那件事)(?=[,，。；])`,
    // 退款做完了，现在做优惠券.
    String.raw`${IN_CLAUSE}{1,40}(?:[做写改]完|完成|上线|搞定)了(?=[，。；](?:现在|接下来|下面|继续|接着)(?:开始)?做.{2})`,
    // 和退款没关系.
    String.raw`[和跟与]${IN_CLAUSE}{1,40}(?:(?<!有)没有?关系|无关)`,
    // "Never mind the export".
    String.raw`(?:别管|不用?管|先不[做弄]|\b(?:never mind|forget about)\b)${IN_CLAUSE}{0,80}`
  ].join("|"),
  "gi"
);
var withoutDismissed = (prompt) => prompt.slice(0, 2 * OPENING_CHARS).replace(DISMISSED, "");
var LOOKS_BACK = /\b(?:revisit|remember|earlier|again|still|another|last time|yesterday|left off|did we|we (?:did|had|were|\w+ed))\b|还记得|之前|上次|昨天|剩下|怎么样了|那个|还是|还有|还没|[又再]/i;
var ASKS_ANEW = /^\W*(?:(?:please|now|let['’]?s|can you) )*(?:(?:write|create|add|build|make|set up|implement|start) (?:an?|new|another)\b|what(?: is|'s| are) (?!the|our)|how (?:do|does|to)\b|explain\b)|^(?:请|帮我|再)*(?:[写加做建]一?个|新[建增]|什么是|如何|解释)/i;
var asksAnew = (prompt) => ASKS_ANEW.test(prompt);
var looksBack = (prompt) => asksToContinue(prompt.slice(0, OPENING_CHARS)) || LOOKS_BACK.test(prompt.slice(0, OPENING_CHARS));

// src/work/subject.ts
var COMMON = /\b(?:let['’]?s|ok(?:ay)?|go(?:ing)?|get|work(?:ed|ing)?|now|need|want|help|look|check|think|make|sure|see|use|issues?|problems?|run|fix(?:es|ing)?|tests?|review|pull request|code|start(?:ing)?|implement|following|plan|add|update[sd]?|improve|tasks?|sessions?|chat|previous|earlier|last time|yesterday|remember|revisit|today|morning|week|feature|part|still|another|left off)\b|看看|看下|讨论|问题|现在|单元测试|测试|代码|修复|运行|实现|添加|增加|工作|任务|会话|昨天|刚才|还记得|还有|还没|相关|处理|完善|完成|解决|推进|开发|功能|那块|这块|部分|前天|上周|今天|上午|下午|咱们|需要|可以|[又再做搞弄]/gi;
var subjectOf = (text) => queryTerms(withoutFormulas(text.slice(0, OPENING_CHARS)).replace(COMMON, " "));
var isChinese = (term) => /^[\u3400-\u9fff]/.test(term);
var isPair = (term) => /^[\u3400-\u9fff]{2}$/.test(term);
function countWords(terms) {
  const chinese = terms.filter(isChinese);
  return terms.length - chinese.length + new Set(chinese.join("")).size / 2;
}
function straddles(term, matched) {
  return isPair(term) && matched.some((other) => isPair(other) && [...term].some((char) => other.includes(char)));
}
function overlap(terms, has2) {
  const words2 = countWords(terms.filter(has2));
  return { words: words2, share: words2 && words2 / countWords(terms) };
}
var RARE_WORDS = 3;
var RARE_WORDS_IF_SIGNALLED = 2;
var hasEnoughRareWords = (rare, signalled) => rare >= RARE_WORDS || signalled >= RARE_WORDS_IF_SIGNALLED;
var among = (topics) => (term) => topics.includes(` ${term} `);

// src/work/chain.ts
var MAX_CHAIN = 100;
var namesNoWork = (text) => kindOf(text) === "assent" || namesOnlyAStep(text) || onlyComplains(text);
function turnsPointerDown({ opening, firstRequest }) {
  const text = firstRequest?.text ?? "";
  return changesSubject(text) || isCorrection(text) && opening?.effect !== "changed files";
}
function linkOf(pointedTo, opening, keys) {
  if (!pointedTo || turnsPointerDown(keys)) return void 0;
  const { shortId: shortId2, picked } = pointedTo;
  if (picked || namesNoWork(opening)) return { shortId: shortId2, tickets: [], subject: [] };
  const [tickets, clause] = [ticketsIn(opening), continuingClause(opening)];
  const looksBack2 = kindOf(opening) === "request" && (tickets.length > 0 || clause !== void 0 && !asksAnew(opening));
  return looksBack2 ? { shortId: shortId2, tickets, subject: clause && !namesNoWork(clause) ? subjectOf(clause) : [] } : void 0;
}
function takesUp({ tickets, subject }, earlier) {
  if (tickets.length > 0) return tickets.some((one) => earlier.tickets.some((other) => isSameTicket(one, other)));
  return subject.length === 0 || overlap(subject, among(earlier.topics)).share >= 0.5;
}
function workOf(sessions) {
  const [latest, ...earlier] = sessions;
  if (earlier.length === 0) return { ...latest, sessions };
  const asking = sessions.filter(({ requestAt }) => requestAt !== void 0);
  const [asker = latest, first] = [asking[0], asking.at(-1)];
  const answerer = sessions.find(({ answer, requestBefore }) => answer.keys.length > 0 || requestBefore) ?? latest;
  const named = sessions.find(({ hasEmptyTitle }) => !hasEmptyTitle) ?? latest;
  return {
    ...latest,
    sessions,
    title: named.title,
    titleTerms: named.titleTerms,
    request: asker.request,
    requestBefore: asker.requestBefore,
    answerBefore: answerer === asker ? asker.answerBefore : void 0,
    requestAt: asker.requestAt,
    origin: first?.firstTask ?? (first === asker ? void 0 : first?.request),
    answer: answerer.answer,
    laterPrompt: latest.laterPrompt ?? (answerer === latest || asker === latest ? void 0 : latest.opening),
    answered: answerer === asker ? answerer.answered : sessions.indexOf(answerer) < sessions.indexOf(asker),
    // Of a log that was read in part, the middle may hold a list of its own.
    todos: (sessions.find(({ wroteTodos, partial }) => wroteTodos || partial) ?? latest).todos,
    inheritedSummary: earlier.find(({ summary }) => summary)?.summary,
    aside: void 0
  };
}

// src/work/key-messages.ts
var LEANING_CHARS = 100;
var LEANS_BACK = /^\W*(?:no|but|also|and|or|wait|hold|stop|cancel|undo|revert|actually|ok(?:ay)?|yes|then)\b|\b(?:it|them|th(?:at|ose)|this(?! [a-z])|instead|same|too|again|still)\b|^1[.、) ]|^(?:第[一二三四五\d]|按|就用|选|不对|不是|不行|但|还是|那|也|再|改成|换成|算了|等等|先别|撤销)|它|[这那][个样些]|同样|还是/i;
function kindByEffect({ text, effect }) {
  const kind = kindOf(text);
  if (kind !== "thanks" || !effect) return kind;
  if (isGratitude(text)) return effect === "changed files" ? "routine" : kind;
  return effect === "changed files" ? "assent" : "routine";
}
var isBesideWork = ({ text, effect }) => effect !== "changed files" && isSideQuestion(text);
var isPrompt = (...kinds) => (message) => message.role === "user" && kinds.includes(kindByEffect(message));
var isRequest = isPrompt("request");
var hasSubject = ({ text }) => countWords(subjectOf(text)) > 1 && !onlyComplains(text);
var leansOnEarlier = (request) => request.text.length <= LEANING_CHARS && (LEANS_BACK.test(request.text) || !hasSubject(request));
function lastExchanges(said) {
  let answer;
  let routine;
  let greeting;
  for (const message of said.toReversed()) {
    if (message.role === "assistant" && !answer && isSubstantial(message.text)) answer = message;
    if (message.role !== "user" || !answer) continue;
    const [exchange, kind] = [{ prompt: message, answer }, kindByEffect(message)];
    if (kind === "routine") routine ??= exchange;
    else if (kind === "thanks" || kind === "greeting" || isBesideWork(message)) greeting ??= exchange;
    else return { work: exchange, routine };
    answer = void 0;
  }
  return { work: routine ?? greeting };
}
function keyMessages(said) {
  const by = (wanted) => ({ role }) => role === wanted;
  const before = (message) => said.slice(0, message ? said.lastIndexOf(message) : 0);
  const lastRequest = said.findLast((each) => isRequest(each) && !isBesideWork(each)) ?? said.findLast(isRequest);
  const { work, routine } = lastExchanges(said);
  const quoted = (routine ?? work)?.answer;
  const after2 = quoted ? said.slice(said.lastIndexOf(quoted)) : [];
  const earlier = lastExchanges(before(lastRequest));
  return {
    firstPrompt: said.find(by("user")),
    opening: said.find(isPrompt("request", "assent", "chore", "routine")),
    firstRequest: said.find(isRequest),
    firstTask: said.find((message) => isRequest(message) && !isShortQuestion(message.text)),
    lastPrompt: said.findLast(by("user")),
    lastRequest,
    requestBefore: before(lastRequest).findLast((message) => isRequest(message) && hasSubject(message)),
    reply: after2.findLast(isPrompt("assent")) ?? after2.find(isPrompt("thanks")),
    lastAssent: said.findLast(isPrompt("assent")),
    lastChore: said.findLast(isPrompt("chore", "routine")),
    lastOrder: said.findLast(isPrompt("request", "assent", "chore")),
    workPrompt: work?.prompt,
    workAnswer: work?.answer,
    routinePrompt: routine?.prompt,
    routineAnswer: routine?.answer,
    workPromptBefore: earlier.work?.prompt,
    workAnswerBefore: earlier.work?.answer,
    routinePromptBefore: earlier.routine?.prompt,
    routineAnswerBefore: earlier.routine?.answer,
    lastAnswer: said.findLast(by("assistant")),
    lastSummary: said.findLast(by("summary"))
  };
}

// src/work/request-excerpt.ts
var SHORT_LEAD_BYTES2 = 48;
var MAX_BACKGROUND = 12;
var MAX_LINE_CHARS = 400;
var OWN_LINES = 2;
var ERROR_LINES = [
  /(?:^|[\s\]])(?:[\w.]+(?:Error|Exception)(?: \[\w+\])?|Error|error(?:\[\w+\]| [A-Z]+\d+)?|fatal(?: error)?|panic|错误|异常)[:：] ?\S.*[^;,{]$/,
  /\b(?:Exception in thread|ERROR|FATAL|ERR!|E[A-Z]{4,}:|Segmentation fault|command not found|Permission denied|is not recognized as)|不是内部或外部命令|拒绝访问/,
  /^\S+\.\w+[:(]\d+(?:[:,]\d+)?\)?: \S/,
  /^\s*(?:FAIL(?:ED)?\b|[✗✘×] )/
];
var SUMMARY_LINE = /exit(?:ed with)? (?:code|status)|(?:build|command|compilation) failed|failed with \d+ error|ERR! (?:code|errno|path|syscall|A complete log)|^\s*(?:throw|raise) /i;
var MACHINE_LINE = /^\s|^(?:[[$>➜#+^{}]|at |PS |Run \S+$|Traceback|npm |\d+ ?\||[\w.-]+ ?[:=] ?\S+$)|\d\d:\d\d:\d\d|\.\w+[:(]\d+|\b(?:INFO|WARN|DEBUG|PASS)\b|^[ -/:-@^_|~]+$|\.\.\.$/;
var ORDER = /^(?:(?:so|now),? )?(?:please|(?:can|could) you|i(?: want| need|['’]d like) (?:you )?to)\b|^(?:所以|现在)?，?(?:请|帮我|麻烦|你?能不能|把|我[想要]|需要你|你先)/i;
var PROHIBITION = /\b(?:don['’]t|do not|never|must not) (?!know|think|see|understand)|不要|不许|禁止|别[动改碰]|不能[动改]/i;
var withoutPrefix = (line) => line.replace(/^[\s[]*\d{4}[-/]\d\d[-/]\d\d[T ][\d:.,]+Z?\]?|^[\s[]*\d\d:\d\d:[\d.,]+\]?/, "");
function errorLineIn(lines) {
  const errors = ERROR_LINES.flatMap((pattern) => lines.filter((line) => pattern.test(line.slice(0, MAX_LINE_CHARS))));
  return lines.findLast((line) => line.startsWith("Caused by: ")) ?? errors.find((line) => !SUMMARY_LINE.test(line)) ?? errors[0];
}
function splitLog(prompt) {
  const lines = prompt.split("\n").filter((line) => line.trim());
  const isPasted2 = (line) => line.startsWith("```") || [MACHINE_LINE, SUMMARY_LINE, ...ERROR_LINES].some((each) => each.test(line.slice(0, MAX_LINE_CHARS)));
  const isDocument = /^#{1,3} \S+ /m.test(prompt);
  const error = lines.length >= 3 && !isDocument && lines.filter(isPasted2).length >= 2 ? errorLineIn(lines) : void 0;
  if (!error) return void 0;
  const after2 = lines.slice(lines.findLastIndex(isPasted2) + 1);
  const standsApart = prompt.includes(`

${after2[0]}`) || prompt.includes(`\`\`\`
${after2[0]}`);
  return {
    before: lines.slice(0, Math.min(OWN_LINES, lines.findIndex(isPasted2))).join("\n"),
    error: oneLine(shortenPaths(withoutPrefix(error))),
    after: after2.slice(-OWN_LINES).filter((line) => standsApart || /[?\u4e00-\u9fff]|\b(?:please|fix)\b/i.test(line)).join("\n")
  };
}
var textsOf = (markdown) => sentencesOf(markdown).map(({ text }) => text);
function requestExcerpt(prompt, maxBytes) {
  const log = splitLog(prompt);
  if (log) {
    const [before, after2] = [textsOf(log.before), textsOf(log.after)];
    const texts2 = [...before, log.error, "", ...after2];
    const own2 = [...texts2.keys()].filter((place) => texts2[place] && place !== before.length);
    return excerptOf(texts2, [before.length, ...own2.slice(0, 1), ...own2.slice(-1)], own2, maxBytes);
  }
  const sentences = textsOf(prompt);
  const texts = sentences.length > 0 ? sentences : [oneLine(prompt.replace(/^(?:```|~~~).*/gm, ""))].filter(Boolean);
  const forwards = [...texts.keys()];
  const asks = /[?？]$/.test(texts.at(-1) ?? "") && !/^what(?: do you think|['’]s your| is your)|你觉得呢/i.test(texts.at(-1));
  const lead = forwards.slice(0, bytes(texts[0] ?? "") <= SHORT_LEAD_BYTES2 ? 2 : 1);
  const first = (pattern) => texts.length <= MAX_BACKGROUND ? forwards.filter((place) => pattern.test(texts[place])).slice(0, 1) : [];
  return excerptOf(
    texts,
    [...first(ORDER), ...lead.slice(0, 1), ...asks ? forwards.slice(-1) : [], ...lead, ...first(PROHIBITION)],
    forwards,
    maxBytes
  );
}

// src/work/last-exchange.ts
var LINE_BYTES = 8192;
var REMARK_BYTES = 140;
var requestIn = (message, maxBytes = LABEL_BYTES2) => requestExcerpt(messageText(message), maxBytes);
var changedFileSince = ({ files }, { at }) => files.values().some((time) => time >= at);
function isRemark(request, keys, transcript) {
  if (keys.workPrompt !== request || bytes(request.text + keys.workAnswer.text) > REMARK_BYTES) return false;
  const followsWork = transcript.files.size > 0 && !changedFileSince(transcript, request);
  return followsWork || leansOnEarlier(request) && awaitsReply(messageText(keys.workAnswerBefore));
}
function abandonment(request, keys, follows) {
  const { ending = "completed" } = request;
  const answered = keys.routinePrompt ?? keys.workPrompt;
  const wasResumed = follows(keys.lastAssent, request) || keys.workPrompt?.effect === "changed files" && follows(keys.workPrompt, request);
  return ending !== "completed" && follows(answered, request) && !wasResumed ? { ending, chore: label2(answered.text) } : void 0;
}
function outcomeOf(request, workAnswer, keys, transcript, follows) {
  const { lastAssent, lastChore, lastOrder, reply, routineAnswer, lastAnswer } = keys;
  const isOfferTaken = lastAnswer && lastOrder === lastAssent && follows(lastOrder, request, lastAnswer);
  const onlyLooked = request && transcript.toolCalls > 0 && !changedFileSince(transcript, request);
  const offers = isOfferTaken ? "all" : onlyLooked ? "to act" : "none";
  const isChorePending = request && follows(lastChore, request, lastAnswer);
  const isReplied = follows(reply, request) && leavesSomethingOpen(messageText(routineAnswer ?? workAnswer), offers);
  const later = isChorePending ? lastChore : isOfferTaken ? lastOrder : isReplied ? reply : void 0;
  return {
    answer: answerExcerpt(messageText(workAnswer), messageText(routineAnswer), LINE_BYTES, offers),
    laterPrompt: later && label2(later.text)
  };
}
function lastThatCounts({ lastOrder, routinePrompt, routineAnswer }, follows) {
  return follows(routinePrompt, lastOrder) && CHORE_FAILED.test(routineAnswer.text) ? routinePrompt : lastOrder;
}
function lastExchangeOf(keys, transcript) {
  const { said, unread } = transcript;
  const { firstTask, requestBefore } = keys;
  const position = (message) => message ? said.lastIndexOf(message) : -1;
  const follows = (message, ...others) => position(message) > Math.max(...others.map(position));
  const real = unread === "last request" ? void 0 : keys.lastRequest;
  const request = real ?? (unread ? void 0 : keys.lastChore);
  const hasEarlier = real && requestBefore && !unread;
  const endsInRemark = hasEarlier && isRemark(real, keys, transcript);
  const earlier = hasEarlier && (endsInRemark || leansOnEarlier(real)) ? requestBefore : void 0;
  const abandoned = real && abandonment(real, keys, follows);
  const workAnswer = follows(keys.workAnswer, abandoned ? real : earlier) ? keys.workAnswer : void 0;
  return {
    orderedAt: lastThatCounts(keys, follows)?.at,
    request: request ? requestIn(request, LINE_BYTES) : NO_EXCERPT,
    requestAt: real?.at,
    requestBefore: earlier && requestIn(earlier),
    answerBefore: endsInRemark && follows(keys.workAnswerBefore, requestBefore) ? answerExcerpt(messageText(keys.workAnswerBefore), messageText(keys.routineAnswerBefore), LABEL_BYTES2) : void 0,
    firstTask: firstTask && firstTask !== real ? requestIn(firstTask) : void 0,
    abandoned,
    ...outcomeOf(real, workAnswer, keys, transcript, follows),
    answered: follows(keys.routineAnswer ?? workAnswer, request)
  };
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
function nameOf2({ text }) {
  const words2 = text.replace(/^[^a-z\u4e00-\u9fff]+/i, "").toLowerCase();
  return HEADINGS.find(([, pattern]) => pattern.test(words2))?.[0];
}
var plainMarkdown = (summary) => summary.replace(/\r\n?|<\/?compacted-summary>/g, "\n").trim().replace(/^```(?:markdown|md)?\n(#[^]*)\n```$/, "$1").replace(/^#{2,6}(?=[^\s#])/gm, "$& ");
function sectionsOf(summary) {
  const text = plainMarkdown(summary);
  const blocks = blocksOf(text);
  const level = blocks.filter(isHeading).find(nameOf2)?.depth;
  const bodies = [[level === void 0 ? "whole" : void 0, ""]];
  for (const block of blocks) {
    const name = isHeading(block) && block.depth <= Math.max(2, level ?? 0) ? nameOf2(block) : void 0;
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

// src/work/transcript.ts
var emptyTranscript = ({ id, cwd, createdAt, origin, parentSession }, use) => ({
  header: { id, cwd, createdAt, origin, parentSession },
  said: [],
  dropped: 0,
  started: false,
  sinceSummary: 0,
  activeAt: 0,
  tickets: [],
  visited: [],
  inTurn: false,
  openTodos: [],
  wroteTodos: false,
  todos: /* @__PURE__ */ new Map(),
  files: /* @__PURE__ */ new Map(),
  toolCalls: 0,
  openCalls: /* @__PURE__ */ new Map(),
  jobs: /* @__PURE__ */ new Map(),
  commands: use ? void 0 : [],
  droppedCommands: 0
});
var isOwnersTurn = ({ lastAuthor, writingNote }) => lastAuthor !== "outsider" && !writingNote;

// src/work/digest.ts
var SECTION_BYTES = 16384;
var MAX_TODOS = 20;
var MAX_FILES = 50;
var TOPIC_CHARS = 500;
var WELL_PAST = 3;
var FORK_SUFFIX = / ?[(（]\d+[)）]$/;
function titleOf(title, firstPrompt, firstRequest) {
  const stem2 = title.replace(FORK_SUFFIX, "");
  const typed = oneLine(firstPrompt.text.slice(0, LABEL_BYTES2));
  const cutsWord = /^\w\w$/.test(typed.slice(stem2.length - 1, stem2.length + 1));
  const isBadCut = typed.startsWith(stem2) && (cutsWord || !label2(firstPrompt.text).startsWith(stem2));
  if (title.trim() && !isBadCut) return label2(title).replace(/\*\*|`|^#+ /g, "");
  return quoteExcerpt(requestIn(firstRequest ?? firstPrompt), LABEL_BYTES2).replace(/^… | …$/g, "");
}
function summaryOf({ lastSummary }, { sinceSummary }) {
  if (!lastSummary) return void 0;
  const written = Object.entries(sectionsOf(messageText(lastSummary)));
  const sections = Object.fromEntries(
    written.map(([name, body]) => [name, clipWords(plainText(body), SECTION_BYTES)])
  );
  return { sections, age: sinceSummary === 0 ? "current" : sinceSummary < WELL_PAST ? "passed" : "outrun" };
}
function fileLabel(path2, cwd) {
  const [file, folder] = [path2.replaceAll("\\", "/"), `${cwd.replaceAll("\\", "/").replace(/\/+$/, "")}/`];
  return label2(
    file.toLowerCase().startsWith(folder.toLowerCase()) ? file.slice(folder.length) : file.replace(/^\.\//, "")
  );
}
function topicsOf({
  title,
  opening,
  firstTask,
  request,
  answer,
  goal,
  todos,
  summary,
  files
}) {
  const quoted = [opening, ...[firstTask ?? NO_EXCERPT, request, answer].map(wholeExcerpt)];
  const names = files.map(([path2]) => path2.slice(path2.lastIndexOf("/") + 1));
  const { request: asked = "", work = "" } = summary?.sections ?? {};
  const texts = [title, ...quoted, goal ?? "", todos.join(" "), asked, work, names.reverse().join(" ")];
  return ` ${queryTerms(texts.map((text) => text.slice(0, TOPIC_CHARS)).join("\n")).join(" ")} `;
}
function digestOf(transcript) {
  const { header, said, goal, movedTo, pointedTo } = transcript;
  const keys = keyMessages(said);
  const { firstPrompt, lastPrompt } = keys;
  const { id, cwd, origin, createdAt = 0 } = header;
  if (!firstPrompt || !lastPrompt || origin || !cwd || transcript.outsiders === "started") return void 0;
  const title = titleOf(transcript.title ?? "", firstPrompt, keys.firstRequest);
  const exchange = lastExchangeOf(keys, transcript);
  const opening = publishable((keys.opening ?? firstPrompt).text, 2 * OPENING_CHARS).slice(0, OPENING_CHARS).toWellFormed();
  const digest = {
    id,
    cwd,
    createdAt,
    rootAt: transcript.rootAt,
    title,
    titleTerms: subjectOf(title),
    hasEmptyTitle: isEmptyTitle(title),
    promptAt: lastPrompt.at,
    activeAt: Math.max(lastPrompt.at, transcript.activeAt),
    opening,
    ...exchange,
    goal: goal?.active ? clipWords(plainText(publishable(goal.objective, LINE_BYTES)), LABEL_BYTES2) : void 0,
    summary: summaryOf(keys, transcript),
    todos: transcript.openTodos.slice(0, MAX_TODOS).map((todo) => plainText(label2(todo))),
    wroteTodos: transcript.wroteTodos,
    files: [...transcript.files].sort(([, a], [, b]) => a - b).slice(-MAX_FILES).map(([path2, at]) => [fileLabel(path2, movedTo ?? cwd), at]),
    ending: transcript.inTurn && isOwnersTurn(transcript) ? "open" : transcript.ending ?? "completed",
    aside: asideOf(transcript),
    tickets: [.../* @__PURE__ */ new Set([...ticketsIn(title), ...transcript.tickets, ...ticketsMade(exchange.answer)])],
    link: linkOf(pointedTo, opening, keys),
    length: transcript.dropped + said.length,
    movedTo,
    visited: transcript.visited,
    partial: transcript.unread && true
  };
  return { ...digest, topics: topicsOf(digest) };
}
function ticketsMade({ sentences }) {
  const tickets = new Set(sentences.flatMap((sentence) => ticketsIn(sentence ?? "")));
  return tickets.size <= 2 ? [...tickets].filter((ticket) => !/^:\d$/.test(ticket)) : [];
}

// src/catalogue/digested-log.ts
var digested = (transcript) => ({
  header: transcript.header,
  digest: digestOf(withoutPrivatePast(transcript))
});

// src/catalogue/workspaces.ts
import { dirname as dirname5, join as join6, relative as relative3 } from "node:path";

// src/store/rows.ts
var searchedText = ({ text, errors = [] }) => [text, ...errors].join("\n");
var FIRST_COMMAND_SEQ = 2 ** 24;
var holdsCommands = ({ seq }) => seq >= FIRST_COMMAND_SEQ;
var holdsText = (part) => part.seq >= 0 && !holdsCommands(part);

// src/store/workspaces.ts
var storedWorkspaces = (sql) => sql.all("SELECT cwd, real, repository, fingerprint FROM workspaces");
var storedWorkspace = (sql, cwd) => sql.get("SELECT cwd, real, repository, fingerprint FROM workspaces WHERE cwd = ?", cwd);
var saveWorkspace = (sql, { cwd, real, repository, fingerprint }) => sql.get(
  `INSERT INTO workspaces (cwd, real, repository, fingerprint) VALUES (?1, ?2, ?3, ?4)
     ON CONFLICT (cwd) DO UPDATE SET real = ?2, repository = ?3, fingerprint = ?4 RETURNING key`,
  cwd,
  real,
  repository,
  fingerprint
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
    "SELECT coalesce(max(key), ?1 << 31) + 1 key FROM parts WHERE key > ?1 << 31 AND key < (?1 + 1) << 31",
    2 * workspace + Number(seq >= FIRST_COMMAND_SEQ)
  );
  sql.run("INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?)", key, document, seq, message, since, until);
  sql.run("INSERT INTO texts VALUES (?, ?, ?)", key, terms, passages);
  sql.run("UPDATE workspaces SET parts = parts + 1 WHERE key = ?", workspace);
  return key;
}
function saveParts(sql, workspace, document, parts, added) {
  const { id, kind, title, time, path: path2, supersededBy } = document;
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
    supersededBy
  );
  added.push(...parts.flatMap((part) => savePart(sql, workspaceKey, key, part) ?? []));
  return key;
}
function indexTerms(sql, parts) {
  const text = "INSERT INTO search (rowid, terms) SELECT key, terms FROM texts WHERE key IN (SELECT value FROM json_each(?)) ORDER BY key";
  if (parts.length > 0) sql.run(text, JSON.stringify(parts));
}
function finishDocument(sql, key, revision, ends) {
  const kept = `seq BETWEEN ? AND ? OR seq BETWEEN ${FIRST_COMMAND_SEQ} AND ?`;
  sql.run(`DELETE FROM parts WHERE document = ? AND NOT (${kept})`, key, ...ends);
  sql.run("UPDATE documents SET revision = ? WHERE key = ?", revision, key);
}
var BODY = "parts WHERE document = (SELECT key FROM documents WHERE id = ?) AND seq >= ? AND seq < ?";
function lastPartStart(sql, id, firstSeq) {
  const text = `SELECT seq, message, since, until FROM ${BODY} AND message NOT NULL ORDER BY seq DESC LIMIT 1`;
  return sql.get(text, id, firstSeq, firstSeq + FIRST_COMMAND_SEQ);
}
function holdsPartsBefore(sql, id, { seq }) {
  const wanted = seq % FIRST_COMMAND_SEQ;
  return sql.get(`SELECT count(*) n FROM ${BODY}`, id, seq - wanted, seq).n === wanted;
}
var documentRevisions = (sql, cwd, kind) => sql.all("SELECT key, id, revision, path FROM documents WHERE cwd = ? AND kind = ?", cwd, kind);
var fileDocuments = (sql) => sql.all("SELECT key, path, revision FROM documents WHERE kind IN ('handoff', 'stash')");
var countDocuments = (sql, cwds, kind) => sql.get(
  "SELECT count(*) n FROM documents WHERE cwd IN (SELECT value FROM json_each(?)) AND kind = ?",
  JSON.stringify(cwds),
  kind
).n;

// src/catalogue/exclusion.ts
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

// src/catalogue/same-workspace.ts
import { resolve as resolve3 } from "node:path";

// src/git/repository.ts
import { open as open2, stat as stat2 } from "node:fs/promises";
import { dirname as dirname4, join as join5, relative as relative2, resolve as resolve2 } from "node:path";
var SMALL_FILE_BYTES = 16384;
async function readGitFile(path2, size = SMALL_FILE_BYTES, end = "start") {
  const stats = await stat2(path2).catch(() => void 0);
  const file = stats?.isFile() ? await open2(path2).catch(() => void 0) : void 0;
  if (!stats || !file) return "";
  try {
    const length = Math.min(size, stats.size);
    const { buffer, bytesRead } = await file.read(
      Buffer.allocUnsafe(length),
      0,
      length,
      end === "end" ? stats.size - length : 0
    );
    return buffer.toString("utf8", 0, bytesRead);
  } finally {
    await file.close();
  }
}
async function checkoutAt(folder) {
  const tops = [...selfAndParents(folder)];
  const found = await Promise.all(tops.map((top2) => stat2(join5(top2, ".git")).catch(() => void 0)));
  const index = found.findIndex(Boolean);
  const top = tops[index];
  if (top === void 0) return void 0;
  const dotGit = join5(top, ".git");
  if (found[index].isDirectory()) return { top, gitDir: dotGit, commonDir: await realPath(dotGit) };
  const gitDir = resolve2(top, /^gitdir: *(.+)/.exec(await readGitFile(dotGit))?.[1]?.trim() ?? ".git");
  const common = (await readGitFile(join5(gitDir, "commondir"))).trim();
  return { top, gitDir, commonDir: await realPath(resolve2(gitDir, common)) };
}
async function outermost(checkout) {
  const parent = dirname4(checkout.top) === checkout.top ? void 0 : await checkoutAt(dirname4(checkout.top));
  if (!parent) return checkout;
  const listed = (await readGitFile(join5(parent.top, ".gitmodules"))).matchAll(/^\s*path *= *"?(.+?)"?\s*$/gm);
  const path2 = relative2(parent.top, checkout.top).replaceAll("\\", "/");
  return listed.some((match) => match[1] === path2) ? outermost(parent) : checkout;
}
async function fingerprintOf({ commonDir }) {
  const first = /^\w+ (\w+) .*> (\d+)/.exec(await readGitFile(join5(commonDir, "logs", "HEAD"), 1024));
  if (first) return `${first[1]} ${first[2]}`;
  const born = (await stat2(commonDir).catch(() => void 0))?.birthtimeMs;
  return born ? String(born) : null;
}

// src/catalogue/same-workspace.ts
async function workspaceAt(cwd) {
  const real = await realPath(resolve3(cwd));
  const own2 = await checkoutAt(real);
  const checkout = own2 && await outermost(own2);
  return {
    cwd,
    real: comparable(real),
    repository: checkout ? comparable(checkout.commonDir) : null,
    fingerprint: checkout ? await fingerprintOf(checkout) : null
  };
}
function inScope(scope, here, other) {
  if (scope === "global" || other.real === here.real) return true;
  return scope === "repository" && here.repository !== null && other.repository === here.repository;
}

// src/catalogue/workspaces.ts
var isSameWorkspace = (a, b) => a.real === b.real && a.repository === b.repository && a.fingerprint === b.fingerprint;
var Workspaces = class {
  #patterns;
  #store;
  /** Those met by this process, so that a failing store hides none of them. */
  #met = /* @__PURE__ */ new Map();
  /** A folder on a dead network share never answers, and must tie up only one of the threads that DSH needs too. */
  #resolving = /* @__PURE__ */ new Map();
  #excluded;
  constructor(store, exclude) {
    this.#store = store;
    this.#patterns = exclude;
  }
  /** It changes when another profile's does. */
  get exclude() {
    return this.#patterns();
  }
  isExcluded = (folder) => this.excludesAny([folder]);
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
  /** Resolves the folder and remembers it. One that is gone from its repository stays what it was last known to be. */
  async add(cwd) {
    const resolved = await this.resolve(cwd);
    const stored = this.#store.read((sql) => storedWorkspace(sql, cwd));
    const hasChanged = resolved && !(stored && isSameWorkspace(stored, resolved));
    const workspace = hasChanged && stored?.repository && !await exists(cwd) ? stored : resolved;
    if (!workspace || (await this.#excluder())(workspace)) return void this.#met.delete(cwd);
    this.#met.set(cwd, workspace);
    if (hasChanged && workspace === resolved) void this.#store.write((sql) => saveWorkspace(sql, workspace));
    return workspace;
  }
  /** If the repository of `here` was renamed or moved, its old folders become other spellings of the new ones. */
  async followMove({ repository, fingerprint }) {
    const isTwin = (other) => other.fingerprint === fingerprint && other.repository !== repository;
    for (const old of fingerprint ? (await this.all()).filter(isTwin) : []) {
      if (await exists(old.repository)) continue;
      const within2 = relative3(dirname5(old.repository), old.real);
      const real = within2.startsWith("..") ? old.real : join6(dirname5(repository), within2);
      const moved = { ...old, real, repository };
      this.#met.set(old.cwd, moved);
      await this.#store.write((sql) => saveWorkspace(sql, moved));
    }
  }
  /** Whether any of the folders is excluded. */
  async excludesAny(folders) {
    return this.exclude.length > 0 && (await Promise.all(folders.map((cwd) => this.resolve(cwd)))).includes(void 0);
  }
  async get(cwd) {
    const met = this.#met.get(cwd);
    return met && !(await this.#excluder())(met) ? met : this.add(cwd);
  }
  async all() {
    const excluded = await this.#excluder();
    const stored = this.#stored().filter(({ cwd }) => !this.#met.has(cwd));
    return [...this.#met.values(), ...stored].filter((workspace) => !excluded(workspace));
  }
  /** `here` first, then the other workspaces that `scope` lets it see. */
  async inScope(here, scope) {
    if (scope !== "workspace") await this.followMove(here);
    const known = await this.all();
    const links = known.filter(({ cwd, real }) => real === here.real && cwd !== here.cwd);
    for (const { cwd } of links) await this.add(cwd);
    const workspaces = links.length > 0 ? await this.all() : known;
    return [here, ...workspaces.filter((workspace) => workspace.cwd !== here.cwd && inScope(scope, here, workspace))];
  }
  /** Removes what was stored of a workspace before it was excluded. */
  async forgetExcluded() {
    const store = this.#store;
    if (this.exclude.length === 0) return;
    for (const { cwd } of this.#stored().filter(await this.#excluder())) await forgetWorkspace(store, cwd);
    for (const { id, folders } of store.read(storedVisits) ?? []) {
      if (await this.excludesAny(folders)) await forgetSessions(store, [id]);
    }
    for (const [folder, files] of Map.groupBy(store.read(fileDocuments) ?? [], ({ path: path2 }) => dirname5(path2))) {
      if (await this.isExcluded(folder)) await forgetDocuments(store, files);
    }
  }
  #stored() {
    return this.#store.read(storedWorkspaces) ?? [];
  }
  #excluder() {
    const patterns = this.exclude;
    if (this.#excluded?.patterns !== patterns) this.#excluded = { patterns, test: excluder(patterns) };
    return this.#excluded.test;
  }
};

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

// src/messages/agent-note.ts
var AGENT_NOTE = {
  request: phrase(
    "The user wants a note from which a new chat can take up this work. Reply with the note alone, in Markdown with headings, and call no tool: your reply is saved for you. Cover key findings, decisions with their reasons, relevant files, essential snippets, open questions and the next step. Leave out secrets.",
    "用户需要一份笔记，让新会话能接着做这项工作。请只用带标题的 Markdown 回复笔记本身，不要调用工具，你的回复会被自动保存。内容包括：关键发现、决定及理由、相关文件、必要的代码片段、待解决的问题和下一步。不要写入任何密钥。"
  ),
  unsupported: phrase(
    "This DSH cannot start a turn for a plugin. Leave out --write.",
    "当前 DSH 不支持由插件发起对话，请去掉 --write。"
  ),
  summary: phrase("Write a note for the next chat", "为下一个会话写笔记"),
  unfinished: phrase("The agent did not finish the note, so nothing was saved.", "助手未写完笔记，没有保存任何内容。"),
  notANote: phrase(
    "The agent's answer was not clearly the note, so nothing was saved. Try again, or leave out --write.",
    "助手的回复看起来不是笔记，没有保存任何内容。请重试，或去掉 --write。"
  ),
  interrupted: phrase(
    "Another prompt came before the note did, so nothing was saved.",
    "笔记写完之前有了新的提问，没有保存任何内容。"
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

// src/messages/pointer.ts
var OPENER = { en: "(Background; ignore if unrelated)", zh: "（背景，无关则忽略）" };
var en = {
  title: (title) => `"${title.replaceAll('"', "'")}"`,
  session: (title, when, id) => ` Previous session: ${title} (${when.join(", ")}, id ${id}).`,
  untitled: "untitled",
  daysAgo: (days) => `${plural(days, "day")} ago`,
  picked: " The user picked it.",
  stillRunning: " It is still running in another chat.",
  folder: (folder) => ` It ran in ${folder}, not here.`,
  branches: (was, is) => ` It was on branch ${was}; you are on ${is}.`,
  commits: (count2) => ` ${plural(count2, "commit")} since.`,
  handoff: {
    fresh: (path2, when) => ` Read ${path2} (${when}).`,
    stale: (path2, when) => ` Read ${path2} (${when}; the session went on after it).`,
    unsure: (path2, when) => ` See also ${path2} (${when}; it may be about other work).`,
    other: (path2, when) => ` Another session wrote ${path2} (${when}).`
  },
  summary: "Summary (quoted):",
  passedSummary: "Summary (quoted; the session went on after it):",
  earlier: "Earlier in this work (quoted):",
  sections: {
    work: "Current Work: ",
    next: "Next Step: ",
    pending: "Pending Jobs: ",
    request: "Request: ",
    context: "Context: ",
    whole: ""
  },
  tail: (state) => `Last exchange (quoted${state && `; ${state}`}):`,
  lastAnswer: "Last answer (quoted):",
  endings: {
    completed: "",
    stopped: "stopped by the user",
    overflow: "cut short by a context overflow",
    error: "cut short by an API error",
    "max-tokens": "cut short at the output limit",
    cut: "the turn was cut short",
    open: "the turn was cut short"
  },
  running: { yes: "that chat is doing this, so do not", unknown: "the turn was cut short or is still running" },
  goal: "Goal: ",
  user: "User: ",
  userEarlier: "User, earlier: ",
  userThen: "User, then: ",
  userCutShort: (how) => `User (${how}): `,
  askedThere: "Asked of that chat: ",
  assistant: "Assistant: ",
  earlierAssistant: "Assistant, earlier: ",
  todos: "Open todos: ",
  changed: "Changed: ",
  byTool: (id) => `Full history: continuity_recall {"id":"${id}"}`,
  byMention: "Full history: ask the user to @-mention it.",
  decisions: (count2) => `${plural(count2, "standing decision")} in .dsh/journal/decisions.jsonl`,
  delegations: (count2) => `${plural(count2, "open handoff")} in .dsh/journal/handoffs.jsonl`,
  journal: (counts) => `Journal: ${counts.join("; ")}`,
  other: (title, id) => `${title} (id ${id})`,
  others: (works) => `Other recent work: ${works.join(", ")}`
};
var zh = {
  title: (title) => `「${title.replaceAll("「", "『").replaceAll("」", "』")}」`,
  session: (title, when, id) => `上次会话${title}（${when.join("，")}，${id}）。`,
  untitled: "无标题",
  daysAgo: (days) => `${days} 天前`,
  picked: "由用户指定。",
  stillRunning: "它仍在另一个会话中运行。",
  folder: (folder) => `它位于另一个目录 ${folder}。`,
  branches: (was, is) => `当时在 ${was} 分支，现在是 ${is}。`,
  commits: (count2) => `此后有 ${count2} 次提交。`,
  handoff: {
    fresh: (path2, when) => `请先读 ${path2}（${when}）。`,
    stale: (path2, when) => `请先读 ${path2}（${when}，此后会话仍有进展）。`,
    unsure: (path2, when) => `另见 ${path2}（${when}，可能是别的工作）。`,
    other: (path2, when) => `另一个会话写过 ${path2}（${when}）。`
  },
  summary: "摘要（引用）：",
  passedSummary: "摘要（引用；此后会话仍有进展）：",
  earlier: "这项工作的前情（引用）：",
  sections: {
    work: "当前工作：",
    next: "下一步：",
    pending: "待办：",
    request: "需求：",
    context: "关键背景：",
    whole: ""
  },
  tail: (state) => `最后一轮（引用${state && `；${state}`}）：`,
  lastAnswer: "最后的回答（引用）：",
  endings: {
    completed: "",
    stopped: "被用户停止",
    overflow: "因上下文超限中断",
    error: "因 API 错误中断",
    "max-tokens": "因输出达到上限中断",
    cut: "该轮被中断",
    open: "该轮被中断"
  },
  running: { yes: "那边正在做，请勿重复", unknown: "中断或仍在进行" },
  goal: "目标：",
  user: "用户：",
  userEarlier: "用户（此前）：",
  userThen: "用户（随后）：",
  userCutShort: (how) => `用户（${how}）：`,
  askedThere: "交给该会话的事：",
  assistant: "助手：",
  earlierAssistant: "助手（此前）：",
  todos: "未完成：",
  changed: "改动：",
  byTool: (id) => `完整记录：continuity_recall {"id":"${id}"}`,
  byMention: "完整记录：请用户用 @ 引用该会话。",
  decisions: (count2) => `${count2} 项现行决定见 .dsh/journal/decisions.jsonl`,
  delegations: (count2) => `${count2} 项未完成的交接见 .dsh/journal/handoffs.jsonl`,
  journal: (counts) => `日志：${counts.join("；")}`,
  other: (title, id) => `${title}（${id}）`,
  others: (works) => `近期其他工作：${works.join("、")}`
};
var WORDING = { en, zh };
var FIRST_LINE = /^\(Background; ignore if unrelated\) Previous session: "[^"]*" \([^()]*, id (\S+)\)\.( The user picked it\.)?|^（背景，无关则忽略）上次会话「[^」]*」（[^（）]*，(\S+?)）。(由用户指定。)?/;
function namedIn(pointer) {
  const [, english, englishPick, chinese, chinesePick] = FIRST_LINE.exec(pointer) ?? [];
  const shortId2 = english ?? chinese;
  return shortId2 === void 0 ? void 0 : { shortId: shortId2, picked: (englishPick ?? chinesePick) !== void 0 };
}

// src/logs/prompts.ts
function textOf2(content) {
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
  if (name === "apply_patch") return {};
  if (!EDITORS.has(name)) return void 0;
  const { command, file_path, path: path2 = file_path } = fieldsOf(typeof raw === "string" ? parseJson(raw) : raw);
  return command !== "view" && typeof path2 === "string" ? { path: path2 } : void 0;
}
function filesChangedBy({ path: path2 }, { content, isError }) {
  if (path2 !== void 0) return isError ? [] : [path2];
  return Array.from(textOf2(content).matchAll(PATCHED_FILE), ([, file]) => file);
}

// src/logs/endings.ts
var OVERFLOW = /CONTEXT_WINDOW_EXCEEDED|context[ _-](?:length|window)|prompt is too long/i;
function endingOf(reason) {
  const { kind = "completed", reason: cause, error } = fieldsOf(reason);
  if (kind === "completed" || kind === "max-tokens") return kind;
  if (kind === "aborted") return fieldsOf(cause).kind === "user" ? "stopped" : "cut";
  if (kind === "interrupted") return "open";
  if (kind !== "error") return "cut";
  const { code, message } = fieldsOf(error);
  if ([code, message].some((text) => typeof text === "string" && OVERFLOW.test(text))) return "overflow";
  return code === "UNKNOWN" ? "cut" : "error";
}

// src/text/error-lines.ts
var MAX_LINES = 16;
var LAST_LINES = 4;
var LINE_BYTES2 = 400;
var MAX_BYTES = 2400;
var END_CHARS = 4e3;
var HINT2 = /err(?:or|no|!)|fail|fatal|panic|exception|can(?:no|['’])t|could ?n[o']t|unable|not (?:found|recognized|defined|permitted)|no such|denied|refused|invalid|illegal|unknown|unexpected|undefined ref|conflict|rejected|fault|timed out|already in use|\bE[A-Z]{4,}\b|^E {3}|^\S+\.\w+:\d+(?::\d+)?: |[✗✘✕×✖⨯●❌]|[报出]错|错误|失败|异常|无[法效]|非法|找不到|未(?:找到|能|定义|知)|没有那个|不是内部|拒绝|不(?:存在|支持|能)|权限不|被占用|超时|缺少|冲突/gim;
var REPORT = /(?:^|[\s\]:])(?:[\w.]*(?:Error|Exception)(?: \[\w+\])?|error(?:\[\w+\]| [A-Z]+\d+)?|fatal(?: error)?|panic|错误|异常) ?[:：] ?\S.*[^;,{(]$|\b(?:ERROR|FATAL|ERR!|ERR_[A-Z_]+|E[A-Z]{4,}:|Segmentation fault|command not found|Permission denied|No such file or directory|is not recognized as|undefined reference|Module not found|B(?:uild failed|UILD FAIL))|不是内部或外部命令|未找到命令|权限不够|没有那个文件或目录|无法将.*识别为|^(?:(?:--- )?FAIL(?:ED)?\b|\(fail\)|E {3}|[✗✘✕×✖⨯●❌] )|^\d+:\d+ +error |^(?:npm error|Error response|\+ FullyQualifiedErrorId|[A-Z]\w+-\w+ ?: |\w+(?:\.\w+)+\.[A-Z]\w+: )/;
var AROUND = /^(?:>? ?[\d ]*[│|]|[+-](?!-- FAIL|- [A-Z]|\w+: | CategoryInfo| Fully)|at \S+ \(|at [\w.$]+\(|throw |raise |\$ )|\b(?:0|no) (?:errors?|fail)/i;
var isAround = (line) => AROUND.test(line.slice(0, LINE_BYTES2));
var SEQUEL = /(?<=[:：]\r?)\n.+|(?:\n[ \t]+\S.*){1,2}/y;
function shortened(line) {
  return bytes(line) <= LINE_BYTES2 ? line : `${clip(line, LINE_BYTES2 / 2)} ${clipToEnd(line, LINE_BYTES2 / 2 - 1)}`;
}
var cleaned = (text) => scrub(text, 16 * LINE_BYTES2).split("\n").map(oneLine).map(shortened);
function* hintedLines(output) {
  const hint = new RegExp(HINT2);
  for (let found; found = hint.exec(output); ) {
    const end = output.indexOf("\n", found.index);
    SEQUEL.lastIndex = hint.lastIndex = end < 0 ? output.length : end;
    const line = output.slice(output.lastIndexOf("\n", found.index) + 1, hint.lastIndex).trim();
    const sequel = SEQUEL.exec(output)?.[0].trim().split("\n") ?? [];
    if (!isAround(line)) yield { line, sequel: sequel.filter((each) => !isAround(each.trim())) };
  }
}
var distinct = (all) => [...Map.groupBy(all, ({ line }) => line.slice(0, LINE_BYTES2).replace(/\d+/g, "0")).values()].map(([first]) => first);
var atMost = (items, count2) => items.length <= count2 ? items : items.toSpliced(Math.max(0, count2 - LAST_LINES), items.length - count2);
var endingOf2 = (output) => scrub(output, 2 * END_CHARS).slice(-END_CHARS).split("\n").filter((line) => new RegExp("\\p{L}", "u").test(line) && line !== "[stderr]" && !isAround(line.trim())).slice(-LAST_LINES).flatMap(cleaned);
function errorLines(raw, failed) {
  const output = withoutEscapes(raw);
  const { reports = [], doubtful = [] } = Object.groupBy(
    distinct(hintedLines(output)),
    ({ line }) => REPORT.test(line.slice(0, LINE_BYTES2)) ? "reports" : "doubtful"
  );
  const kept = [
    ...atMost(reports, MAX_LINES),
    ...atMost(doubtful, failed ? Math.max(0, MAX_LINES - reports.length) : 0)
  ];
  const hinted = kept.flatMap(
    ({ line, sequel }) => cleaned([line, ...kept.length <= MAX_LINES / 2 ? sequel : []].join("\n"))
  );
  let lines = [.../* @__PURE__ */ new Set([...hinted, ...failed && reports.length === 0 ? endingOf2(output) : []])];
  while (lines.length > MAX_LINES || bytes(lines.join("")) > MAX_BYTES) lines = atMost(lines, lines.length - 1);
  return lines.filter(Boolean);
}

// src/text/shell.ts
var QUOTED2 = /"[^"]*"|'[^']*'/g;
var AROUND_A_PROGRAM = /^\s*(?:\w+=(?:"[^"]*"|'[^']*'|\S*) +)*|2>&1/g;
var ONLY_PRINTS = /^(?:$|\$env:|(?:xargs (?:-\S+ )*)?(?:cd|export|echo|ls|cat(?! ?>)|head|tail|sed(?! -i)|awk|[er]?grep|rg|sort|uniq|wc|cut|tr|nl|jq|tee|less|more|git (?:diff|log|show|grep|status)|type|findstr|Get-Content|(?:Select|Where|Sort|Measure|Format|Out|Write)-\w+)(?![\w-]))/i;
var programsOf = (script) => script.replace(QUOTED2, (quoted) => quoted.replace(/[;&|\n]/g, " ")).split(/&&|[;|\n]/).map((each) => each.replace(AROUND_A_PROGRAM, "").trim()).filter((each) => !ONLY_PRINTS.test(each));

// src/logs/shell-commands.ts
var SHELLS = /* @__PURE__ */ new Set(["bash", "pwsh"]);
var MARKER = /(?:^|\n)\[(exit code: -?[1-9]\d*|timed out after \d+ms|(?:shell )?killed by signal: \w+|shell exited: code [1-9]\d*)\]\s*$/;
var MARKER_CHARS = 80;
var JOB_STARTED = /^started background job (\S+)$/;
var JOB_STATUS = /(?:^\(no new output\))?\n\[status: (\w+)(?:, ([^\]\n]*))?\]\s*$/;
var HIDES_EXIT_CODE = /[|;\n]/;
function shellCallOf({ name, arguments: raw }, jobs) {
  if (!SHELLS.has(name) && name !== "job_output") return void 0;
  const { command, job_id: job } = fieldsOf(typeof raw === "string" ? parseJson(raw) : raw);
  if (typeof job === "string" && name === "job_output")
    return jobs.has(job) ? { command: jobs.get(job), job } : void 0;
  return typeof command === "string" && /\S/.test(command) ? { command } : void 0;
}
var onlyPrintsFiles = (text) => programsOf(text).length === 0;
var withoutFailure = (text, output) => ({
  text,
  output: HIDES_EXIT_CODE.test(text) && !onlyPrintsFiles(text) ? output : ""
});
function commandRun(text, { content, isError }, jobs) {
  const result = textOf2(content);
  const marker = MARKER.exec(result.slice(-MARKER_CHARS));
  if (marker) return { text, failure: marker[1], output: result.slice(0, -marker[0].length) };
  if (isError) return { text, failure: "error", output: result };
  const job = JOB_STARTED.exec(result)?.[1];
  if (job === void 0) return withoutFailure(text, result);
  jobs.set(job, text);
  return { text, running: true, output: "" };
}
function jobRun(job, { content }, jobs) {
  const [text, result] = [jobs.get(job), textOf2(content)];
  const [ending, status, detail = ""] = JOB_STATUS.exec(result.slice(-MARKER_CHARS)) ?? [];
  if (text === void 0 || ending === void 0) return void 0;
  const output = result.slice(0, -ending.length);
  if (status !== "running" && status !== "stopping") jobs.delete(job);
  if (detail === "exit code: 0") return withoutFailure(text, output);
  if (status === "completed" || status === "failed") return { text, failure: detail || "error", output };
  const errors = onlyPrintsFiles(text) ? [] : errorLines(output, false);
  return errors.length > 0 ? { text, running: true, output: errors } : void 0;
}

// src/logs/fold.ts
var MAX_TIME = 253402e9;
var MAX_TICKETS = 20;
function say(transcript, role, text, place) {
  transcript.started = true;
  if (role !== "user" && !/\S/.test(text)) return;
  const said = { ...place, role, text };
  transcript.said.push(said);
  if (role === "user") {
    transcript.prompt = said;
    transcript.rootAt ??= place.at;
  }
  transcript.sinceSummary = role === "summary" ? 0 : transcript.sinceSummary + 1;
  if (role === "user" && ticketsIn(text).length > 0) {
    const named = ticketsIn(publishable(text, 2 * OPENING_CHARS));
    transcript.tickets = [.../* @__PURE__ */ new Set([...named, ...transcript.tickets])].slice(0, MAX_TICKETS);
  }
}
var promptInHand = (transcript) => isOwnersTurn(transcript) ? transcript.prompt : void 0;
var callOf = ({ commands, jobs }, data) => fileCallOf(data) ?? (commands && shellCallOf(data, jobs));
function finishCall(transcript, call, result, place) {
  if (call.command === void 0) {
    const paths = filesChangedBy(call, result);
    for (const path2 of paths) transcript.files.set(path2, place.at);
    transcript.sinceSummary += paths.length;
    const prompt = promptInHand(transcript);
    if (prompt && paths.length > 0) prompt.effect = "changed files";
  } else if (isOwnersTurn(transcript)) {
    const { commands, jobs } = transcript;
    const run = call.job === void 0 ? commandRun(call.command, result, jobs) : jobRun(call.job, result, jobs);
    if (run) commands?.push({ ...place, ...run });
  }
}
function goalRound(transcript, text, place) {
  const { goal } = transcript;
  const objective = objectiveIn(text) ?? goal?.objective ?? text;
  const isOwners = objective !== transcript.modelsObjective;
  if (isOwners && (goal?.objective !== objective || !goal.counted)) say(transcript, "user", objective, place);
  if (isOwners) transcript.lastAuthor = "owner";
  if (transcript.lastAuthor !== "outsider") transcript.goal = { objective, active: true, counted: true };
}
var userMessage = (transcript, { source, content }, place) => {
  const { kind, plugin, clientTimeZone } = fieldsOf(source);
  const [author, text] = [authorOf(source), textOf2(content)];
  if (author === "outsider") {
    transcript.outsiders ??= transcript.lastAuthor ? "joined" : "started";
    transcript.started = true;
  } else if (author === "owner") {
    if (kind === "goal") goalRound(transcript, text, place);
    else say(transcript, "user", text, place);
    if (typeof clientTimeZone === "string") transcript.zone = clientTimeZone;
  } else if (plugin === PLUGIN || kind === `plugin:${PLUGIN}`) {
    if (text.startsWith(OPENER.en) || text.startsWith(OPENER.zh)) {
      transcript.pointer = text;
      transcript.pointedTo = namedIn(text);
    }
    transcript.writingNote ||= text === AGENT_NOTE.request.en || text === AGENT_NOTE.request.zh;
    transcript.started = true;
  }
  if (author) transcript.writingNote = false;
  if (author && kind !== "goal") transcript.lastAuthor = author;
};
function noteModelsGoal(transcript, { name, arguments: raw }) {
  if (name !== "create_goal" && name !== "update_goal") return;
  const { objective } = fieldsOf(typeof raw === "string" ? parseJson(raw) : raw);
  if (typeof objective === "string") transcript.modelsObjective = objective.trim();
}
var toolResult = (transcript, { message, error }, place) => {
  const { openCalls } = transcript;
  const { source, toolCallId, content } = fieldsOf(message);
  const callId = String(fieldsOf(source).callId ?? toolCallId);
  const call = openCalls.get(callId);
  if (!call) return;
  openCalls.delete(callId);
  const result = itemsOf(content).find(({ type }) => type === "tool-result") ?? fieldsOf(message);
  finishCall(transcript, call, error ? { ...result, isError: true } : result, place);
};
var codeDispatch = (transcript, data, place) => {
  noteModelsGoal(transcript, data);
  const call = callOf(transcript, data);
  if (call) finishCall(transcript, call, data, place);
};
var move = (transcript, { cwd }) => {
  if (typeof cwd !== "string") return;
  transcript.movedTo = cwd === transcript.header.cwd ? void 0 : cwd;
  if (transcript.movedTo && !transcript.visited.includes(cwd)) transcript.visited.push(cwd);
};
var HANDLERS = new Map(
  Object.entries({
    "user/message": userMessage,
    "assistant/message": (transcript, { message }, place) => say(transcript, "assistant", textOf2(fieldsOf(message).content), place),
    "compaction/summary"(transcript, { summary, shadowedRange }, place) {
      say(transcript, "summary", textOf2(summary), place);
      const { end } = fieldsOf(shadowedRange);
      transcript.compactedUpTo = typeof end === "number" ? end : (place.seq ?? 0) - 1;
    },
    "session/title"(transcript, { title }) {
      if (typeof title === "string") transcript.title = title;
    },
    "goal/change"(transcript, { goal }) {
      const { objective, phase } = fieldsOf(goal);
      const counted = transcript.goal?.objective === objective && transcript.goal?.counted === true;
      const stands = typeof objective === "string" && phase !== "complete";
      transcript.goal = stands ? { objective, active: phase === "active", counted } : void 0;
    },
    "todo/write"(transcript, { todos }, { at }) {
      transcript.openTodos = [];
      transcript.wroteTodos = true;
      for (const { content, status } of itemsOf(todos)) {
        if (typeof content !== "string") continue;
        if (!transcript.todos.has(content)) transcript.todos.set(content, at);
        if (status === "pending" || status === "in_progress") transcript.openTodos.push(content);
      }
    },
    "tool/call"(transcript, data) {
      transcript.toolCalls++;
      const prompt = promptInHand(transcript);
      if (prompt) prompt.effect ??= "used tools";
      noteModelsGoal(transcript, data);
      const call = callOf(transcript, data);
      if (call) transcript.openCalls.set(String(data.callId), call);
    },
    "tool/result": toolResult,
    "tool/code-dispatch": codeDispatch,
    "tool/ptc-dispatch": codeDispatch,
    "working-directory/change": move,
    "workspace-root/change": move,
    "turn/start"(transcript) {
      transcript.inTurn = true;
    },
    "turn/end"(transcript, { reason }) {
      transcript.inTurn = false;
      if (isOwnersTurn(transcript)) {
        transcript.ending = endingOf(reason);
        if (transcript.prompt) transcript.prompt.ending = transcript.ending;
      }
      transcript.writingNote = false;
    }
  })
);
var OWNERS_ONLY = /* @__PURE__ */ new Set(["assistant/message", "todo/write", "goal/change"]);
var wantsEvent = (transcript, type) => HANDLERS.has(type) && (type !== "tool/result" || transcript.openCalls.size > 0);
function standInFor(type, { said, lastAuthor }) {
  const data = { source: { kind: "user" }, content: [{ type: "text", text: "[unreadable]" }] };
  return type === "user/message" && lastAuthor === "owner" ? { type, data, time: said.at(-1)?.at } : void 0;
}
function fold(transcript, event) {
  const { type, data, time, seq } = fieldsOf(event);
  const handler = HANDLERS.get(type);
  if (!handler || !isOwnersTurn(transcript) && OWNERS_ONLY.has(type)) return;
  const fields = fieldsOf(data);
  if (typeof fields.turn === "number") transcript.turn = fields.turn;
  const at = typeof time === "number" && time > 0 ? Math.min(time, MAX_TIME) : 0;
  if (type === "assistant/message" || type === "tool/call") transcript.activeAt = at;
  handler(transcript, fields, { at, seq: typeof seq === "number" ? seq : void 0 });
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
import { closeSync as closeSync2, constants as constants3, fstatSync, openSync as openSync2 } from "node:fs";
var WINDOW_BYTES = 128 * 1024;
var FIRST_WINDOW_BYTES = 8 * 1024;
var LogFile = class {
  size;
  compressed;
  #fd;
  #window = Buffer.alloc(0);
  #start = 0;
  constructor(path2) {
    this.compressed = path2.endsWith(".zstd");
    this.#fd = openSync2(path2, constants3.O_RDONLY | constants3.O_NONBLOCK);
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
var PIECE_BYTES = 64 * 1024;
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
  const decoder = takeDecoder();
  let [start, at] = [from, from];
  const piece = (next) => ({ text: decoder.read() ?? Buffer.alloc(0), next });
  try {
    while (start < file.size) {
      const ends = blockEnds(file, start);
      if (ends.at(-1) > file.size && frameStartFrom(file, start + 1) !== void 0) throw corruptAfter(start);
      for (const end of ends) {
        if (at > start) yield piece();
        const block = file.bytes(at, end - at);
        at = end;
        decoder.write(block);
      }
      const isHeader = start === 0;
      if (at <= file.size) start = at;
      else return yield piece();
      const isEnough = ends.length > 1 || decoder.bufferLength >= PIECE_BYTES;
      if (isHeader || isEnough || at === file.size) yield piece(at);
    }
  } catch (error) {
    throw String(codeOf(error)).startsWith("ZSTD_") ? corruptAfter(start, error) : error;
  } finally {
    releaseDecoder(decoder, at === start && decoder.bufferLength === 0);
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
function* rowsOf(file, from) {
  let held = [];
  let heldBytes = 0;
  let textBytes = 0;
  for (const { text, next } of file.compressed ? decompress(file, from) : plainPieces(file, from)) {
    const rows = [];
    let start = 0;
    for (let end; (end = text.indexOf(NEWLINE[0], start)) >= 0; start = end + 1) {
      const rest = text.subarray(start, end);
      if (heldBytes === 0) rows.push(rest);
      else rows.push(heldBytes <= MAX_ROW_BYTES ? Buffer.concat([...held, rest]) : held[0]);
      held = [];
      heldBytes = 0;
    }
    heldBytes += text.length - start;
    if (heldBytes > MAX_ROW_BYTES) held.length = 1;
    else if (start < text.length) held.push(text.subarray(start));
    yield { rows, textBytes: textBytes += text.length, next: heldBytes === 0 ? next : void 0 };
  }
}

// src/logs/read.ts
var HEAD_TEXT_BYTES = 256 * 1024;
var GLANCE_TEXT_BYTES = 64 * 1024;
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
async function foldRows(file, transcript, from, onward = () => true) {
  for (const batch of rowsOf(file, from)) {
    for (const row of batch.rows) {
      const type = typeOfRow(row);
      if (type === void 0 || wantsEvent(transcript, type))
        fold(transcript, parseJson(row.toString()) ?? standInFor(type, transcript));
    }
    if (!onward(batch)) return;
    await yieldIfDue();
  }
}
async function headOf(file, id) {
  const head = emptyTranscript(headerIn(file, id), "pointer");
  await foldRows(file, head, 0, ({ textBytes }) => textBytes < HEAD_TEXT_BYTES || !hasAuthor(head));
  return head;
}
var readHead = (path2, id) => withLogFile(path2, (file) => headOf(file, id));
function readIfSmall(path2, id) {
  return withLogFile(path2, async (file) => {
    if (file.size > scaled(file, SMALL_LOG_BYTES)) return void 0;
    const transcript = emptyTranscript(headerIn(file, id), "pointer");
    let small = true;
    await foldRows(file, transcript, 0, ({ textBytes }) => small = textBytes <= SMALL_TEXT_BYTES);
    return small ? transcript : void 0;
  });
}
function lasting(head) {
  const {
    header,
    title,
    said,
    started,
    outsiders,
    lastAuthor,
    goal,
    modelsObjective,
    movedTo,
    visited,
    tickets,
    pointedTo
  } = head;
  const prompts = said.filter(({ role }) => role === "user");
  const facts = {
    rootAt: head.rootAt,
    title,
    started,
    outsiders,
    lastAuthor,
    modelsObjective,
    movedTo,
    visited,
    tickets,
    pointedTo
  };
  const dormant = goal && { ...goal, active: false, counted: false };
  return { ...emptyTranscript(header, "pointer"), ...facts, goal: dormant, said: prompts, unread: "middle" };
}
function readGlance(path2, id) {
  return withLogFile(path2, async (file) => {
    const transcript = emptyTranscript(headerIn(file, id), "pointer");
    let ended = true;
    await foldRows(file, transcript, 0, ({ textBytes, next }) => {
      ended = next === file.size;
      return textBytes < GLANCE_TEXT_BYTES;
    });
    return ended ? transcript : lasting(transcript);
  });
}
function readForPointer(path2, id, known) {
  return withLogFile(path2, async (file) => {
    let head;
    for (let width = scaled(file, TAIL_BYTES); 2 * width < file.size; width *= 4) {
      head ??= await headOf(file, id);
      if (head.outsiders === "started" || !hasAuthor(head)) return head;
      const start = rowStartFrom(file, file.size - width);
      if (start === void 0) continue;
      const { title, movedTo, visited } = known ?? head;
      const transcript = { ...lasting(head), title, movedTo, visited: [...visited] };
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
    const whole = emptyTranscript(headerIn(file, id), "pointer");
    await foldRows(file, whole, 0);
    return whole;
  });
}
var canReadFrom = (path2, offset) => withLogFile(path2, (file) => isRowStart(file, offset));
function readStretch(path2, id, bytes2, from) {
  return withLogFile(path2, async (file) => {
    const { transcript, offset: start } = from ?? { transcript: emptyTranscript(headerIn(file, id)), offset: 0 };
    const enough = start + scaled(file, bytes2);
    let offset;
    await foldRows(file, transcript, start, ({ next = 0 }) => {
      if (next >= enough && next < file.size && hasAuthor(transcript)) offset = next;
      return offset === void 0;
    });
    return { transcript, offset };
  });
}

// src/store/store.ts
import { closeSync as closeSync3, openSync as openSync3, rmSync as rmSync2, statSync as statSync3 } from "node:fs";
import { dirname as dirname6 } from "node:path";
import { setTimeout as setTimeout2 } from "node:timers/promises";

// src/store/schema.ts
var VERSION = 5;
var TABLES = `
CREATE TABLE workspaces (
  key INTEGER PRIMARY KEY, cwd TEXT NOT NULL UNIQUE, real TEXT NOT NULL, repository TEXT, fingerprint TEXT,
  parts INTEGER NOT NULL DEFAULT 0
);
-- Log directories whose workspace we have tried to learn. Hashed, as some are excluded.
CREATE TABLE discoveries (hash TEXT PRIMARY KEY, done INTEGER NOT NULL) WITHOUT ROWID;
-- One row for each log seen. "promptAt" is null for one that is never served, so that it is not read again.
CREATE TABLE sessions (
  directory TEXT NOT NULL, id TEXT NOT NULL, cwd TEXT, revision TEXT, promptAt REAL, createdAt REAL NOT NULL,
  indexed INTEGER NOT NULL, linkedTo TEXT, tickets TEXT, ranIn TEXT NOT NULL, rootAt REAL, PRIMARY KEY (directory, id)
) WITHOUT ROWID;
CREATE UNIQUE INDEX sessions_by_id ON sessions (id);
CREATE INDEX sessions_by_link ON sessions (linkedTo) WHERE linkedTo IS NOT NULL;
CREATE INDEX sessions_with_tickets ON sessions (cwd) WHERE tickets IS NOT NULL;
CREATE TABLE digests (id TEXT PRIMARY KEY, json BLOB NOT NULL);
-- Where to take up a large log again.
CREATE TABLE checkpoints (id TEXT PRIMARY KEY, json BLOB NOT NULL);
-- The other folders that sessions went on to work in.
CREATE TABLE visits (id TEXT PRIMARY KEY, json BLOB NOT NULL);
-- The process that began each session's last turn.
CREATE TABLE runners (id TEXT PRIMARY KEY, json BLOB NOT NULL);
-- How each --write of a chat ended.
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
  key INTEGER PRIMARY KEY, document INTEGER NOT NULL, seq INTEGER NOT NULL, message INTEGER,
  since REAL NOT NULL, until REAL NOT NULL, UNIQUE (document, seq)
);
CREATE TABLE texts (key INTEGER PRIMARY KEY, terms TEXT NOT NULL, passages BLOB NOT NULL);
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
function openWithSchema(path2) {
  const sql = new Sql(path2);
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
  constructor(path2, faults, { mayUseMemory = true } = {}) {
    this.#path = path2;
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
      for (const suffix of ["-wal", "-shm", ""]) rmSync2(this.#path + suffix, { force: true });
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
    closeSync3(openSync3(path2, "a", 384));
    return statSync3(path2).ino;
  } catch (error) {
    throw new DatabaseError("unusable", messageOf(error));
  }
}

// src/logs/layout.ts
import { statSync as statSync4 } from "node:fs";
import { dirname as dirname7, join as join7, sep as sep2 } from "node:path";
var LAST_KNOWN_FORMAT = 4;
var LOG_NAME = /^session(?:\.v([1-9]\d*))?\.jsonl(?:\.zstd)?$/;
var MAX_SLUG_CHARS = 251;
var SAMPLED_LOGS = 4;
var escapeName = (text) => text.replace(/[^\w.-]/g, (char) => `~${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`);
var unescapeName = (name) => name.replace(/~([0-9A-F]{4})/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
var directoryName = (cwd) => `--${(escapeName(cwd.replace(/[/\\:]+/g, "-")).replace(/^-+/, "") || "root").slice(0, MAX_SLUG_CHARS)}--`;
function formatOf(name) {
  const match = LOG_NAME.exec(name);
  return match ? Number(match[1] ?? 0) : -1;
}
function statLog(folder, name, id) {
  const path2 = folder + sep2 + name;
  const stats = statSync4(path2, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size === 0) return void 0;
  const file = { path: path2, size: stats.size, known: formatOf(name) <= LAST_KNOWN_FORMAT };
  return { id, revision: `${name}:${revisionOf(stats)}`, modifiedAt: stats.mtimeMs, file };
}
function findLog(folder, id, knownRevision) {
  try {
    const same = knownRevision ? statLog(folder, knownRevision.slice(0, knownRevision.indexOf(":")), id) : void 0;
    if (same && same.revision === knownRevision) return same;
    const name = namesInSync(folder).reduce((best, next) => formatOf(next) > formatOf(best) ? next : best, "");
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
    const probe = { id: "session probe", cwd: join7(sep2, "a 目录", "b"), createdAt: 0 };
    const path2 = locate(probe);
    if (typeof path2 !== "string") return void 0;
    const files = new _LogFiles(dirname7(dirname7(dirname7(path2))));
    return files.folderOf(probe) === dirname7(path2) ? files : void 0;
  }
  directoryOf(cwd) {
    return join7(this.root, directoryName(cwd));
  }
  async list() {
    return namesInSync(this.root).flatMap((name) => name.startsWith("--") ? join7(this.root, name) : []);
  }
  async logsIn(directory, signal, known) {
    const logs = [];
    for (const name of namesInSync(directory)) {
      const id = unescapeName(name);
      const { revision = null, isTrusted } = known?.(id) ?? {};
      const log = isTrusted ? { id, revision } : findLog(directory + sep2 + name, id, revision);
      if (log && logs.push(log) % 100 === 0) await yieldIfDue(signal);
    }
    return { logs, stale: false };
  }
  async cwdsIn(directory) {
    const cwds = [];
    for (const name of namesInSync(directory)) {
      const log = findLog(join7(directory, name), unescapeName(name));
      const header = log && await this.headerOf(log).catch(() => void 0);
      if (header?.cwd && cwds.push(header.cwd) === SAMPLED_LOGS) break;
      await yieldIfDue();
    }
    return [...new Set(cwds)];
  }
  logOf(header) {
    return findLog(this.folderOf(header), header.id);
  }
  /** A later format is tried too: its first row has so far kept its shape. */
  async headerOf({ id, file }) {
    const reading = file && readHeader(file.path, id);
    return file?.known ? reading : reading?.catch(() => void 0);
  }
  folderOf({ id, cwd = "" }) {
    return join7(this.directoryOf(cwd), escapeName(id));
  }
};
function logsUnder(root) {
  const files = new LogFiles(root);
  return { directories: () => files, unsaved: () => [] };
}

// src/catalogue/discovery.ts
import { createHash } from "node:crypto";

// src/platform/deadlines.ts
function abortable(work, signal) {
  if (!signal) return Promise.resolve(work);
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
var atMost2 = (ms, outer, work) => within(ms, outer, work).catch((error) => {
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

// src/messages/search.ts
var SEARCH = {
  supersededBy: (id) => phrase(`superseded by ${id}`, `已被 ${id} 取代`),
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
  ambiguousId: (id, count2, list) => phrase(`"${id}" fits ${count2} items:${list}`, `“${id}”对应 ${count2} 项：${list}`),
  noFts5: phrase(
    "Search needs SQLite with FTS5, and this build of Node has none. The pointer works without it.",
    "搜索需要 SQLite 的 FTS5 扩展，而当前的 Node 没有包含它。新会话的提示不受影响。"
  ),
  partlyIndexed: phrase(
    "This session is still being indexed, so its end may be missing. Read it again soon.",
    "该会话仍在索引中，结尾可能缺失，请稍后再读。"
  ),
  locked: phrase("The search index is locked by another process. Try again.", "搜索索引正被其他进程占用，请重试。"),
  matches: (count2, counted) => phrase(`Matches: ${counted ? "" : "over "}${count2}
`, `找到${counted ? "" : "超过"} ${count2} 条：
`),
  unclearTime: (text) => phrase(
    `"${text}" is not a clear time. Write YYYY-MM-DD, YYYY-MM-DD HH:MM, "yesterday" or a time back such as 2h or 3d.`,
    `无法确定“${text}”是什么时间。请写成 YYYY-MM-DD、YYYY-MM-DD HH:MM、“昨天”，或 2h、3d 这样的时长。`
  ),
  goesOnFrom: (before, first) => phrase(
    `It goes on from session ${before}.${first ? ` The work began in session ${first}.` : ""} Read by id.`,
    `它接续自会话 ${before}。${first ? `这项工作始于会话 ${first}。` : ""}可按 id 读取。`
  ),
  wentOnIn: (later) => phrase(
    `The work went on in session ${later}. Read that by id for its present state and open todos.`,
    `这项工作后来在会话 ${later} 中继续，最新进展和未完成事项请按 id 读取该会话。`
  ),
  filesChanged: phrase("Files changed: ", "改动的文件："),
  state: (ending) => phrase(`State (quoted${ending && `; ${ending}`}):`, `状态（引用${ending && `；${ending}`}）：`),
  outcome: phrase("Outcome: ", "结果："),
  hasCommands: phrase("To see its commands and errors, add a query.", "加上查询词，可查看它运行的命令和报错。"),
  commandsLeftOut: (count2) => phrase(`(Commands left out here: ${count2})`, `（此处略去 ${count2} 条命令）`),
  compacted: phrase("This chat, before its compaction", "本会话压缩之前的内容"),
  file: { changed: phrase("changed it", "改动过"), mentioned: phrase("mentions it", "提到过") },
  chats: (count2) => phrase(`${count2} chats`, `共 ${count2} 个会话`),
  unanswered: phrase("its last request has no answer", "最后的请求没有回答"),
  archived: phrase("archived", "已归档"),
  wentOn: phrase("it went on after that", "之后还有进展"),
  more: (count2, counted, how) => phrase(`${counted ? "" : "Over "}${count2} more: ${how}`, `还有${counted ? "" : "超过"} ${count2} 条：${how}`),
  pageOption: (page) => phrase(`add --page ${page}`, `加上 --page ${page}`),
  noSuchPage: (count2) => phrase(`There is no such page. Matches in all: ${count2}.`, `没有这一页，匹配结果共 ${count2} 条。`),
  notAPage: phrase("The page must be a whole number from 1.", "页码必须是从 1 开始的整数。"),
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

// src/store/index-reader.ts
function inWorkspaces(key, commands) {
  const [from, to] = [commands === true ? 1 : 0, commands === false ? 1 : 2];
  return `${key} > (2 * :first + ${from}) << 31 AND ${key} < (2 * :last + ${to}) << 31
    AND (:workspaces IS NULL OR ${key} >> 32 IN (SELECT value FROM json_each(:workspaces)))
    ${commands === void 0 ? "" : `AND ${key} >> 31 & 1 = ${Number(commands)}`}`;
}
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
  /** The condition on `search`, and its values. */
  #matching({ groups, period, commands }) {
    const match = groups.map((terms) => `(${terms.map(matchOf).join(" OR ")})`).join(" AND ");
    return [
      `search MATCH :match AND ${inWorkspaces("search.rowid", commands)} ${period ? `AND ${MATCH_IN_PERIOD}` : ""}`,
      { ...this.#range, ...period && { since: period.since, until: period.until }, match }
    ];
  }
  /** Best first by FTS5's own score. With no `limit`, all of them. */
  partsMatching(wanted, limit = -1) {
    const [condition, values] = this.#matching(wanted);
    const text = `SELECT parts.key, seq, document, kind FROM (
        SELECT rowid key, bm25(search) score FROM search WHERE ${condition} ORDER BY score, rowid DESC LIMIT :limit
      ) JOIN parts USING (key) JOIN documents ON documents.key = document ORDER BY score, until DESC`;
    return this.#sql.all(text, { ...values, limit });
  }
  /** Those last indexed. FTS5's score costs a pass over every part with each term, in all workspaces, and this spares it. */
  somePartsMatching(wanted, limit) {
    const [condition, values] = this.#matching(wanted);
    const text = `SELECT parts.key, seq, document, kind FROM (SELECT rowid key FROM search WHERE ${condition} ORDER BY rowid DESC LIMIT :limit)
      JOIN parts USING (key) JOIN documents ON documents.key = document ORDER BY until DESC`;
    return this.#sql.all(text, { ...values, limit });
  }
  /** Labels first, and then the latest. */
  latestPartsMatching(wanted, limit) {
    const [condition, values] = this.#matching(wanted);
    const text = `SELECT parts.key, seq, document, kind FROM (SELECT rowid key FROM search WHERE ${condition})
      JOIN parts USING (key) JOIN documents ON documents.key = document
      WHERE :only IS NULL OR kind = :only ORDER BY seq >= 0, until DESC LIMIT :limit`;
    return this.#sql.all(text, { ...values, only: this.only, limit });
  }
  /** The ids of some of the documents that match, unscored and so quickly. */
  idsMatching(wanted, limit) {
    const [condition, values] = this.#matching(wanted);
    const text = `SELECT id FROM (
        SELECT DISTINCT document FROM search CROSS JOIN parts ON parts.key = search.rowid WHERE ${condition}
      ) CROSS JOIN documents ON key = document WHERE :only IS NULL OR kind = :only LIMIT :limit`;
    return this.#sql.all(text, { ...values, only: this.only, limit }).map(({ id }) => id);
  }
  /** The keys of documents with something said in the period, latest first. */
  latest({ since, until }) {
    const text = `SELECT document FROM parts
      WHERE ${inWorkspaces("key")} AND seq >= 0 AND seq < ${FIRST_COMMAND_SEQ} AND ${IN_PERIOD}
      AND (:only IS NULL OR :only = (SELECT kind FROM documents WHERE documents.key = document))
      GROUP BY document ORDER BY max(min(until, :until)) DESC, document DESC`;
    const rows = this.#sql.all(text, { ...this.#range, since, until, only: this.only });
    return rows.map(({ document }) => document);
  }
  /** Latest first. */
  documentsOf(kind) {
    const text = "SELECT * FROM documents WHERE cwd IN (SELECT value FROM json_each(?)) AND kind = ?";
    return this.#sql.all(`${text} ORDER BY time DESC, key DESC`, this.#cwds, kind);
  }
  document(key) {
    return this.#sql.get("SELECT * FROM documents WHERE key = ?", key);
  }
  digest(id) {
    return storedDigest(this.#sql, id);
  }
  /** The sessions whose pointer named this one. */
  linkedTo(shortId2) {
    return sessionsLinkedTo(this.#sql, shortId2);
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
  /** Its labels, its text in order, and then its commands in order. */
  partsOf(document) {
    const text = "SELECT key, seq FROM parts WHERE document = ? ORDER BY seq";
    return this.#sql.all(text, document).map((row) => this.part(row));
  }
  /** Its text is read when it is first asked for. */
  part({ key, seq }) {
    const column = (name) => this.#sql.get(`SELECT ${name} value FROM texts WHERE key = ?`, key).value;
    let passages;
    return {
      seq,
      lines: () => column("terms").split("\n"),
      passages: () => passages ??= unpacked(column("passages"))
    };
  }
};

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
  const [before, after2] = [wall - offsetAt(wall - DAY, zone), wall - offsetAt(wall + DAY, zone)];
  const shows = (time) => wallClock(time, zone).getTime() === wall;
  return !shows(before) && shows(after2) ? after2 : before;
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

// src/work/ids.ts
var shortId = (id) => /[0-9a-f]{8}(?=-[0-9a-f]{4}-)/i.exec(id)?.[0] ?? oneLine(id.replace(/^session-/, "")).slice(0, 8);
function idMatches(id, typed) {
  const start = typed.toLowerCase().replace(/^session-/, "");
  const uuid = id.toLowerCase().slice(Math.max(0, id.indexOf(shortId(id))));
  return id === typed || start !== "" && uuid.startsWith(start);
}

// src/search/exact.ts
var FEW_TERMS = 3;
var MAX_THINGS = 4;
var WORD = /[\w./\\#@:-]*\w/g;
var NUMBER = /^#?\d{3,}$/;
var VERSION2 = /^v?(\d+(?:\.\d+)+)$/i;
var NUMBERED2 = /^([a-z]{1,8})-?(\d{3,})$/i;
var NUMBERED_APART = /\b([a-z]{1,8}) #?(\d{3,})\b(?!\.\d)/gi;
var NAME = /^--?[a-z]|\w_\w|\w[./\\]\w|^[a-z]{2,}[A-Z]|[a-z][A-Z][a-z]+[A-Z]|^[a-z]+\d+[a-z]\w+$/;
var MACHINE_TEXT = /[:|=&(`[/\\]|(?:^| )(?:--?[a-z]|')/i;
var VOLATILE = /\b(?:0x)?[0-9a-f]*\d[0-9a-f]*\b|(?:(?<![\w.@])\/|\b[a-z]:\\|~\/)\S*[/\\]/gi;
var folded = (text) => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
var escaped = (text) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
var isPasted = (words2) => MACHINE_TEXT.test(words2) && queryTerms(words2).length > FEW_TERMS;
var stableTerms = (pasted) => queryTerms(pasted.replace(VOLATILE, " "));
function patternOf(word) {
  const [version, numbered] = [VERSION2.exec(word), NUMBERED2.exec(word)];
  if (version) return new RegExp(String.raw`(?<![\d.])${escaped(version[1])}(?!\.?\d)`);
  if (NUMBER.test(word)) return new RegExp(String.raw`(?<![\d.])${word.replace("#", "")}(?!\.?\d)`);
  const source = numbered ? `${numbered[1]} ?[#-]?${numbered[2]}` : escaped(word);
  return new RegExp(String.raw`(?<![\w-])${source}(?!\w|-\w)`);
}
function phrasesOf(word) {
  const [, letters, digits] = NUMBERED2.exec(word) ?? [];
  const spellings = letters ? [letters + digits, `${letters} ${digits}`] : [word];
  const joined2 = exactTerms(word).filter((term) => term.includes("·"));
  return joined2.length > 0 ? joined2 : spellings.map((each) => termsOf(each).join(" "));
}
function exactThings(words2) {
  const [pasted, isShort] = [isPasted(words2), queryTerms(words2).length <= FEW_TERMS];
  const all = (pasted ? words2.replace(VOLATILE, " ") : words2).match(WORD) ?? [];
  const isExact = (word) => NUMBER.test(word) ? isShort || word.startsWith("#") : [VERSION2, NUMBERED2, NAME].some((each) => each.test(word)) || word === words2 && /.[-A-Z]/.test(word);
  const joined2 = isShort ? Array.from(words2.matchAll(NUMBERED_APART), ([, letters, digits]) => letters + digits) : [];
  const things = [.../* @__PURE__ */ new Set([...all.filter(isExact), ...joined2])].map((word) => ({
    pattern: patternOf(word.toLowerCase()),
    phrases: phrasesOf(word).filter(Boolean),
    terms: [...queryTerms(word), ...exactTerms(word)]
  }));
  return things.filter(({ phrases }) => phrases.length > 0).slice(0, MAX_THINGS);
}

// src/search/hits.ts
import { existsSync as existsSync4 } from "node:fs";
var MAX_COUNTED = 500;
var isWithdrawn = ({ id, kind, path: path2 }) => path2 !== null && !existsSync4(path2) || kind === "session" && isPrivate(id);
var documentRef = ({ id, kind }) => kind === "session" ? shortId(id) : id;
function matchOf2(document, details) {
  const { id, kind, title, time, cwd, supersededBy } = document;
  const ref = documentRef(document);
  return { document, hit: () => ({ id, ref, kind, title, time, cwd, supersededBy, score: 0, ...details() }) };
}

// src/search/snippet.ts
var SNIPPET_BYTES = 240;
var COMMAND_BYTES = 70;
var SNIPPET_LEAD_CHARS = 30;
function bestStretch(passage, terms, maxBytes) {
  const text = oneLine(passage);
  if (bytes(text) <= maxBytes) return text;
  const positions = positionsOf(text, terms);
  const windows = positions.map(({ index }) => {
    const lead = Math.max(0, index - SNIPPET_LEAD_CHARS);
    const space = text.indexOf(" ", lead);
    const start = lead === 0 ? 0 : space >= 0 && space < index ? space + 1 : boundary(text, lead);
    const snippet = (start > 0 ? "…" : "") + clip(text.slice(start), maxBytes);
    const held = positions.filter((each) => each.index >= start && each.index < start + snippet.length - 2);
    return { snippet, count: new Set(held.map(({ term }) => term)).size };
  });
  return windows.sort((a, b) => b.count - a.count)[0]?.snippet ?? clip(text, maxBytes);
}
var termsHeld = (line, terms) => new Set(positionsOf(line, terms).map(({ term }) => term)).size;
function bestLines(lines, terms, count2) {
  const best = lines.toSorted((a, b) => termsHeld(b, terms) - termsHeld(a, terms)).slice(0, count2);
  return lines.filter((line) => best.includes(line));
}
var MARKDOWN = /^ *(?:#{1,6}|[-*>]) |^```\w*|\*\*(?=\S)(.+?)\*\*|`([^`\n]+)`/gm;
function snippetOf({ role, text, failure, errors = [] }, terms) {
  if (role !== "command") return bestStretch(text.replace(MARKDOWN, "$1$2"), terms, SNIPPET_BYTES);
  const [error] = bestLines(errors, terms, 1);
  const isError = error !== void 0 && termsHeld(error, terms) > termsHeld(text, terms);
  const command = `$ ${bestStretch(text, terms, isError ? COMMAND_BYTES : SNIPPET_BYTES - 30)}${failure ? ` [${failure}]` : ""}`;
  return isError ? `${command} → ${bestStretch(error, terms, SNIPPET_BYTES - bytes(command))}` : command;
}
function firstPassage(parts, { terms, period }) {
  for (const part of parts.filter(holdsText)) {
    const [lines, passages] = [part.lines(), part.passages()];
    const matching = passages.filter((_, line) => terms.some((term) => lines[line].includes(` ${term} `)));
    const passage = [...matching, ...passages].find(({ at }) => isWithin(period, at));
    if (passage) return passage;
  }
  return void 0;
}
function firstSnippet(parts) {
  const passage = firstPassage(parts, { terms: [] });
  return passage ? snippetOf(passage, []) : "";
}

// src/search/by-path.ts
var EXTENSION = /\.(?:[cm]?[jt]sx?|vue|py|go|rs|java|kt|[ch](?:pp)?|cs|rb|php|swift|sql|sh|ps1|s?css|html|json|ya?ml|toml|xml|md|properties|conf|ini|gradle|bat)$/;
var SURELY_A_PATH = /^[/~]|\/$|\/.*[/.]|^(?:src|lib|apps?|tests?|docs?|packages|scripts|cmd|internal|config)\//;
var MAY_BE_A_PATH = /\/|\.[a-z]\w*$|^(?:docker|make|jenkins)file$/;
var isSurelyAPath = (text) => SURELY_A_PATH.test(text) || EXTENSION.test(text);
var slashed = (text) => folded(text).replace(/\\+/g, "/");
var QUESTION2 = new RegExp("^(?:who|which|what|when)\\b[a-z ]* (?:changed?|edit(?:ed)?|touch(?:ed)?|modif(?:y|ied)|wrote) (?:in )?|^\\p{sc=Han}*[谁哪查找搜]\\p{sc=Han}* |(?: |(?<=\\.[a-z]\\w*))\\p{sc=Han}*[谁哪改]\\p{sc=Han}*\\??$", "gu");
var AROUND_A_PATH = /^["'`“‘「《]?@?(?:\.\.?\/)*|(?::\d[\d:-]*|::[\w:]+|#l[\d-l]+|\([\d,]+\)|(?<=\/)\*\S*)?["'`”’」》]?[。?!,.:]?$/g;
var ONE_PATH = /^\S+$|^\S*\/[^\s.]+(?: [^\s.-]+)* [^\s-]+\.\w+$/;
var NAME_START = new RegExp("(?<=^\\p{sc=Han}*[过了的下于找看查改索辑件是在把])", "gu");
function withoutSentence(path2) {
  const name = path2.replace(new RegExp("(?<=\\.[a-z]\\w*)\\p{sc=Han}+$", "u"), "");
  return [name, ...name.matchAll(NAME_START).map(({ index }) => name.slice(index).replace(AROUND_A_PATH, ""))];
}
function pathIn(words2, cwd) {
  const typed = slashed(words2).replace(QUESTION2, "").replace(AROUND_A_PATH, "");
  const root = `${slashed(cwd).replace(/\/$/, "")}/`;
  const path2 = typed.startsWith(root) ? typed.slice(root.length) : typed;
  if (!ONE_PATH.test(path2) || path2.includes("://") || !MAY_BE_A_PATH.test(typed)) return void 0;
  const names = withoutSentence(path2);
  const spellings = [.../* @__PURE__ */ new Set([path2, ...names])].map((each) => each.replace(/\/$/, "")).filter((each) => queryTerms(each).length > 0);
  const isName2 = /^(?:[A-Z]\w+\.js|@[\w-]+\/[\w-]+)$/.test(words2);
  return { spellings, isSure: !isName2 && (path2 !== typed || names.some(isSurelyAPath)) };
}
var STANDINGS = ["same", "within", "mentioned"];
function byPath(index, path2, { period }, own2) {
  const terms = queryTerms(path2);
  const mention = new RegExp(String.raw`(?<![\w.-])${escaped(path2)}(?![\w-]|\.\w)`);
  const isWholeName = EXTENSION.test(path2) || /(?:^|\/)\.\w+$/.test(path2);
  const standingOf = (passage) => {
    const text = slashed(searchedText(passage));
    const names = isWholeName ? [text] : [text, text.replace(/\.\w+$/, "")];
    if (passage.role === "file" && names.some((each) => `/${each}/`.includes(`/${path2}/`)))
      return text === path2 ? "same" : "within";
    return passage.role !== "file" && mention.test(text) ? "mentioned" : void 0;
  };
  const groups = terms.map((text) => [{ text, prefix: false }]);
  const stored = index.latestPartsMatching({ groups, period }, 2 * MAX_COUNTED);
  const parts = [
    ...stored.map((row) => ({ key: row.document, part: index.part(row) })),
    ...own2?.parts.map((part) => ({ key: own2.document.key, part })) ?? []
  ];
  const found = parts.flatMap(
    ({ key, part }) => part.lines().flatMap((line, place) => {
      const passage = terms.every((term) => line.includes(` ${term} `)) && part.passages()[place];
      const standing = passage && isWithin(period, passage.at) && standingOf(passage);
      return standing ? { key, passage, standing } : [];
    })
  );
  found.sort((a, b) => STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing) || b.passage.at - a.passage.at);
  return [...Map.groupBy(found, ({ key }) => key)].map(([key, places]) => {
    const { passage } = places[0];
    const changed = places.flatMap((each) => each.standing === "mentioned" ? [] : each.passage.text);
    const shown = changed.length > 0 ? { ...passage, text: changed.join(", ") } : passage;
    const file = changed.length > 0 ? "changed" : "mentioned";
    const document = key === own2?.document.key ? own2.document : index.document(key);
    return matchOf2(document, () => ({ snippet: snippetOf(shown, terms), time: passage.at, file }));
  });
}

// src/search/chains.ts
function workFinder(index) {
  let byShortId;
  const named = (id) => {
    byShortId ??= Map.groupBy(index.documentsOf("session"), documentRef);
    const document = byShortId.get(id)?.find((each) => !isWithdrawn(each));
    return document && index.digest(document.id);
  };
  return (latest) => {
    const chain = [latest];
    for (let { link } = latest; link && chain.length < MAX_CHAIN; { link } = chain.at(-1)) {
      const earlier = named(link.shortId);
      if (!earlier || chain.some(({ id }) => id === earlier.id) || !takesUp(link, earlier)) break;
      chain.push(earlier);
    }
    return workOf(chain);
  };
}
function lastSuccessor(index, first, asker) {
  const isOffered = (id) => id !== asker && index.documentsLike(id).some((each) => !isWithdrawn(each));
  const reached = /* @__PURE__ */ new Map([[first.id, first]]);
  for (const earlier of reached.values()) {
    for (const id of index.linkedTo(shortId(earlier.id))) {
      const later = reached.size < MAX_CHAIN && isOffered(id) ? index.digest(id) : void 0;
      if (later?.link && takesUp(later.link, earlier)) reached.set(id, later);
    }
  }
  return [...reached.values()].filter(({ promptAt }) => promptAt > first.promptAt).sort((a, b) => b.promptAt - a.promptAt)[0];
}

// src/search/by-period.ts
function lastSaid(index, { key }, period) {
  const parts = index.partsOf(key).filter(holdsText);
  const isSaid = ({ at, role }) => role !== "summary" && isWithin(period, at);
  const end = parts.findLastIndex((part) => part.passages().some(isSaid));
  const passages = parts.slice(Math.max(0, end - 1), end + 1).flatMap((part) => part.passages().filter(isSaid));
  return Array.from(Map.groupBy(passages, ({ at, role }) => `${at} ${role}`).values(), (pieces2) => ({
    at: pieces2[0].at,
    role: pieces2[0].role === "user" ? "user" : "assistant",
    text: pieces2.map(({ text }) => text).join("\n")
  }));
}
function outcomeAmong(said) {
  const { workAnswer, lastRequest } = keyMessages(said);
  return workAnswer && said.indexOf(workAnswer) > said.indexOf(lastRequest) ? workAnswer : said.at(-1);
}
function outcomeOf2(index, document, work, period) {
  const { title, sessions, todos, answer, answered, request, promptAt } = work;
  const quoted = (excerpt) => quoteExcerpt(excerpt, SNIPPET_BYTES);
  if (promptAt < period.until) {
    const snippet = answered && quoted(answer) || quoted(request);
    const time = Math.max(promptAt, period.since);
    return { title, time, snippet, work: { chats: sessions.length, todos, wentOn: false, answered } };
  }
  const last = outcomeAmong(lastSaid(index, document, period)) ?? { at: period.since, role: "user", text: "" };
  const outcome = last.role === "assistant" && quoted(answerExcerpt(last.text, "", SNIPPET_BYTES));
  const facts = { chats: sessions.length, todos: [], wentOn: true, answered: true };
  return { title, time: last.at, snippet: outcome || snippetOf(last, []), work: facts };
}
function* byPeriod(index, period, accepts) {
  const workEndingIn = workFinder(index);
  const listed = /* @__PURE__ */ new Set();
  for (const key of index.latest(period)) {
    const document = index.document(key);
    if (listed.has(document.id) || !accepts(document)) continue;
    const digest = index.digest(document.id);
    const work = digest && workEndingIn(digest);
    for (const { id } of work?.sessions ?? []) listed.add(id);
    yield matchOf2(
      document,
      () => work ? outcomeOf2(index, document, work, period) : { snippet: firstSnippet(index.partsOf(key)) }
    );
  }
}

// src/search/candidates.ts
var RARE_PARTS = 2e3;
var BEST_PARTS = 120;
var PARTS_PER_DOCUMENT = 3;
function rarest(terms) {
  let held = 0;
  return terms.toSorted((a, b) => a.parts - b.parts).filter((term, index) => (held += term.parts) <= RARE_PARTS || index === 0);
}
function documentsWith(index, parts, count2 = Infinity) {
  const wanted = parts.filter(({ kind }) => index.only === null || kind === index.only);
  const documents = [...Map.groupBy(wanted, ({ document }) => document)].slice(0, count2);
  return new Map(documents.map(([key, own2]) => [key, own2.slice(0, PARTS_PER_DOCUMENT)]));
}
function candidates(index, terms, within2, count2) {
  const matching = (groups, limit) => index.partsMatching({ ...within2, groups }, limit);
  const rare = rarest(terms);
  if (rare.length < terms.length) {
    const documents2 = documentsWith(index, matching([rare, terms], BEST_PARTS), count2);
    if (documents2.size === count2 || within2.commands && documents2.size > 0) return documents2;
  }
  const best = matching([terms], BEST_PARTS);
  const documents = documentsWith(index, best, count2);
  if (documents.size === count2 || best.length < BEST_PARTS) return documents;
  return documentsWith(index, matching([terms]), count2);
}
function merged(...all) {
  const parts = new Map(all.flatMap((each) => [...each.values()].flat()).map((part) => [part.key, part]));
  return Map.groupBy(parts.values(), ({ document }) => document);
}

// src/search/score.ts
var K1 = 1.2;
var PART = { b: 0.65, length: 2500 };
var EXCHANGE = { b: 0.6, length: 250 };
var PASSAGE = { b: 0.6, length: 125 };
var COMMAND = { b: 0.2, length: 125 };
var ADJACENT = 0.5;
var COMMAND_FACTOR = { typed: 2.5, pasted: 4 };
var EXACT2 = 8;
var VOLATILE2 = 0.15;
var MAY_BE_PREFIX = /^[a-z]{4,}$/;
var weightOf = (terms) => terms.reduce((sum2, { weight }) => sum2 + weight, 0);
function weigh(index, { words: words2, terms: texts, period }) {
  const total = index.partCount;
  const pasted = isPasted(words2);
  const stable = pasted ? stableTerms(words2) : texts;
  const terms = texts.map((text) => {
    const exact = index.partsWith({ text, prefix: false });
    const prefix = exact === 0 && MAY_BE_PREFIX.test(text);
    const parts = prefix ? index.partsWith({ text, prefix }) : exact;
    const weight = Math.log(1 + (total - parts + 0.5) / (parts + 0.5));
    return { text, prefix, parts, weight: stable.includes(text) ? weight : VOLATILE2 * weight };
  });
  const things = exactThings(words2).map((thing) => ({
    ...thing,
    weight: weightOf(terms.filter(({ text }) => thing.terms.includes(text)))
  }));
  return { terms, things, verbatim: folded(words2), pasted, period };
}
function occurrences(line, needle) {
  let count2 = 0;
  for (let at = line.indexOf(needle); at >= 0; at = line.indexOf(needle, at + 1)) if (line[at - 1] === " ") count2++;
  return count2;
}
var sum = (a, b) => b ? { counts: a.counts.map((count2, index) => count2 + b.counts[index]), length: a.length + b.length } : a;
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
  const held = weightOf(terms.filter((_, index) => counts[index]));
  const coverage = held && held / weightOf(terms.filter(({ parts }, index) => parts > 0 || counts[index]));
  const factor = COMMAND_FACTOR[pasted ? "pasted" : "typed"];
  return coverage ** 2 * (factor * bm25({ ...tally, counts }, terms, COMMAND) + adjacency(line, terms, tally));
}
function exactScore(part, place, line, { counts }, sought) {
  const { terms, things, verbatim, pasted } = sought;
  const likely = things.filter(({ phrases }) => phrases.some((phrase2) => line.includes(` ${phrase2} `)));
  const hasAll = verbatim !== "" && terms.length > 1 && counts.every(Boolean);
  if (likely.length === 0 && !hasAll) return 0;
  const passage = part.passages()[place];
  const text = folded(searchedText(passage));
  const held = likely.reduce((total, { pattern, weight }) => total + (pattern.test(text) ? weight : 0), 0);
  const whole = hasAll && text.includes(verbatim) ? weightOf(terms) : 0;
  const isSame = whole && passage.role === "command" && [passage.text, ...passage.errors ?? []].map(folded).includes(verbatim);
  return (pasted ? held + EXACT2 * whole : EXACT2 * held + whole) + (isSame ? EXACT2 * whole : 0);
}
function scoreLines(part, sought) {
  const { terms, period } = sought;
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
    return holdsCommands(part) ? commandScore(lines[place], tally, sought) : bm25(tally, terms, PASSAGE);
  });
  const exact = tallies.map(
    (tally, place) => alone[place] ? exactScore(part, place, lines[place], tally, sought) : 0
  );
  return { lines, tallies, alone, exact };
}
function scorePassages(part, sought) {
  const { alone, exact } = scoreLines(part, sought);
  const scale = holdsCommands(part) ? 1 / 3 : 1;
  return alone.map((score, place) => scale * score + exact[place]);
}
function scorePart(part, sought) {
  const { terms } = sought;
  const { lines, tallies, alone, exact } = scoreLines(part, sought);
  const own2 = (place) => (alone[place] ?? 0) + (exact[place] ?? 0);
  const exchangeAt = (tally, place) => {
    const exchange = sum(tally, tallies[place + 1]);
    const passage = own2(place + 1) > own2(place) ? place + 1 : place;
    const bonus = adjacency(lines[place] + (lines[place + 1] ?? ""), terms, exchange);
    return { score: bm25(exchange, terms, EXCHANGE) + own2(passage) + bonus, passage, counts: exchange.counts };
  };
  const isCommands = holdsCommands(part);
  let best = { score: 0, passage: 0, counts: [] };
  for (const [place, tally] of tallies.entries()) {
    if (own2(place) + own2(place + 1) === 0) continue;
    const scored = isCommands ? { score: own2(place), passage: place, counts: tally.counts } : exchangeAt(tally, place);
    if (scored.score > best.score) best = scored;
  }
  return isCommands ? best : { ...best, score: best.score + bm25(tallies.reduce(sum), terms, PART) };
}

// src/search/rank.ts
var RECENCY = 0.06;
var RECENCY_HALF_LIFE_MS = 30 * DAY;
var SUPERSEDED = 0.7;
var BY_TEXT = 30;
var BY_COMMANDS = 15;
var BY_THING = 15;
var THING_PARTS = 60;
var COMMAND_PARTS = 100;
function rankDocument(document, parts, sought, now) {
  const [best] = parts.map((part) => ({ part, ...scorePart(part, sought) })).sort((a, b) => b.score - a.score);
  if (!best?.score) return [];
  const { terms } = sought;
  const title = new Set(termsOf(document.title));
  const age = document.time > now + DAY ? Infinity : Math.max(0, now - document.time);
  const lean = (1 + RECENCY * 0.5 ** (age / RECENCY_HALF_LIFE_MS)) * (document.supersededBy ? SUPERSEDED : 1);
  const score = (best.score + weightOf(terms.filter(({ text }) => title.has(text)))) * lean;
  const matched = terms.filter(({ text, prefix }, term) => !prefix && (best.counts[term] || title.has(text)));
  return [{ ...best, document, score, matched: new Set(matched.map(({ text }) => text)) }];
}
var bestFirst = (a, b) => b.score - a.score || b.document.time - a.document.time;
function rank(index, chosen, sought, now) {
  return [...chosen].flatMap(
    ([key, parts]) => rankDocument(
      index.document(key),
      parts.map((part) => index.part(part)),
      sought,
      now
    )
  ).sort(bestFirst);
}
function likeliest(index, { terms, things, period, pasted }, words2) {
  const found = terms.filter(({ parts }) => parts > 0);
  if (found.length === 0) return /* @__PURE__ */ new Map();
  const holding = ({ phrases }) => {
    const groups = [phrases.map((text) => ({ text, prefix: false })), found];
    return documentsWith(index, index.partsMatching({ groups, period }, THING_PARTS), BY_THING);
  };
  const commandsWith = (all, count2) => {
    const groups = all.map((term) => [term]);
    return documentsWith(index, index.somePartsMatching({ groups, period, commands: true }, COMMAND_PARTS), count2);
  };
  const commands = pasted ? candidates(index, found, { period, commands: true }, BY_COMMANDS) : commandsWith(found, BY_COMMANDS);
  const phrase2 = termsOf(words2).join(" ");
  const mayLackTheVeryOne = commands.size === BY_COMMANDS && phrase2.includes(" ");
  return merged(
    candidates(index, found, { period, commands: false }, BY_TEXT),
    commands,
    ...mayLackTheVeryOne || pasted ? [commandsWith([{ text: phrase2, prefix: false }])] : [],
    ...things.map(holding)
  );
}
function* theRest(index, sought, seen, now) {
  const parts = index.partsMatching({ groups: [sought.terms], period: sought.period });
  const rest = [...documentsWith(index, parts)].filter(([key]) => !seen.has(key));
  while (rest.length > 0) yield* rank(index, new Map(rest.splice(0, BY_TEXT)), sought, now);
}

// src/search/by-words.ts
function byWords(index, query, now, own2) {
  const { terms, period } = query;
  const sought = weigh(index, query);
  const shown = ({ document, part, passage }, score) => matchOf2(document, () => {
    const matched = part.passages()[passage];
    const best = matched.role === "title" && firstPassage(index.partsOf(document.key), query) || matched;
    const time = isWithin(period, document.time) ? document.time : best.at;
    return { score, time, snippet: snippetOf(best, terms) };
  });
  const ids = index.idsMatching({ groups: [sought.terms], period }, MAX_COUNTED + 2);
  function* matches() {
    const first = likeliest(index, sought, query.words);
    const ranked = [
      ...rank(index, first, sought, now),
      ...own2 ? rankDocument(own2.document, own2.parts, sought, now) : []
    ];
    let ceiling = Infinity;
    for (const each of ranked.sort(bestFirst)) yield shown(each, ceiling = each.score);
    if (first.size === ids.length) return;
    for (const each of theRest(index, sought, first, now)) yield shown(each, ceiling = Math.min(ceiling, each.score));
  }
  return { matches: matches(), ids };
}

// src/search/search.ts
var LITERAL_PARTS = 20;
var DECISIONS = /\bdecisions\b|决定|决策/i;
var ASKS_FOR_ALL = /\b(?:all|standing|list|show|ma[dk]e|so far)\b|所有|全部|现有|有效|目前|列出|[有哪些做过了的]/gi;
var ID = /\b(?:session-)?[0-9a-f]{8}(?:-[0-9a-f-]{4,})?\b|^(?:d-|hf-|stash:)\d+(?:@\w+)?$/i;
function documentsNamed(index, typed, cwd) {
  const documents = index.documentsLike(typed).filter((document) => !isWithdrawn(document));
  const exact = documents.filter(({ id }) => id.toLowerCase() === typed.toLowerCase());
  if (exact.length > 0) return [exact.find((document) => document.cwd === cwd) ?? exact[0]];
  return documents.filter(
    ({ id, kind }) => kind === "session" ? idMatches(id, typed) : id.startsWith(`${typed.toLowerCase()}@`)
  );
}
function byTitle(index, typed) {
  const workEndingIn = workFinder(index);
  const details = ({ id, key, title }) => {
    const digest = index.digest(id);
    return { title: digest ? workEndingIn(digest).title : title, snippet: firstSnippet(index.partsOf(key)) };
  };
  const documents = index.documentsOf("session").filter(({ title }) => folded(title).includes(folded(typed)));
  return documents.map((document) => matchOf2(document, () => details(document)));
}
var asksForDecisions = (words2) => DECISIONS.test(words2) && queryTerms(words2.replace(DECISIONS, " ").replace(ASKS_FOR_ALL, " ")).length === 0;
function matchesOf(index, query, { now, cwd, own: own2 }, accepts) {
  const { words: words2, terms, period, inTitle } = query;
  if (terms.length === 0 && period) return { matches: byPeriod(index, period, accepts) };
  const listed = (documents) => documents.filter(({ kind, time }) => (index.only ?? kind) === kind && isWithin(period, time)).map((document) => matchOf2(document, () => ({ snippet: firstSnippet(index.partsOf(document.key)) })));
  const titled = inTitle === void 0 ? [] : byTitle(index, inTitle).filter(({ document }) => isWithin(period, document.time));
  if (terms.length === 0) return { matches: titled };
  const standing = asksForDecisions(words2) ? listed(index.documentsOf("decision").filter((each) => !each.supersededBy)) : [];
  if (standing.length > 0) return { matches: standing };
  const path2 = pathIn(words2, cwd);
  const byEach = path2?.spellings.values().map((each) => byPath(index, each, query, own2));
  const touching = byEach?.find((matches2) => matches2.length > 0) ?? [];
  if (path2?.isSure || touching.some((match) => match.hit().file === "changed"))
    return { matches: [...titled, ...touching] };
  const [id] = ID.exec(words2) ?? [];
  const named = [...id ? listed(documentsNamed(index, id, cwd)) : [], ...titled];
  const { matches, ids } = byWords(index, query, now, own2);
  return {
    matches: [named, matches].values().flatMap((each) => each),
    ids: [.../* @__PURE__ */ new Set([...named.map(({ document }) => document.id), ...ids])]
  };
}
function pageOf(index, query, options2) {
  const { limit, page, skipped, own: own2 } = options2;
  const accepts = (document) => document === own2?.document || !skipped.has(document.id) && !isWithdrawn(document);
  const { matches, ids } = matchesOf(index, query, options2, accepts);
  const end = page * limit;
  const enough = ids ? end + 1 : Math.max(end, MAX_COUNTED) + 1;
  const found = /* @__PURE__ */ new Map();
  for (const match of matches) {
    const name = `${match.document.id} ${match.document.time}`;
    if (!found.has(name) && accepts(match.document) && found.set(name, match).size === enough) break;
  }
  const hits = [...found.values()].slice(end - limit, end).map((match) => match.hit());
  const isCut = found.size === enough;
  const total = Math.max(found.size, isCut && ids ? ids.filter((id) => !skipped.has(id)).length : 0);
  const counted = !isCut || ids !== void 0 && ids.length <= MAX_COUNTED;
  const more = Math.max(0, (counted ? total : total - 1) - end);
  return { hits, before: Math.min(end - limit, found.size), more, counted };
}
function asMeant(index, query) {
  const { literal } = query;
  if (!literal) return query;
  const groups = literal.terms.map((text) => [{ text, prefix: false }]);
  const passages = index.partsMatching({ groups }, LITERAL_PARTS).flatMap((part) => index.part(part).passages());
  return passages.some((passage) => folded(searchedText(passage)).includes(folded(literal.words))) ? literal : query;
}
function search(index, typed, options2) {
  const query = asMeant(index, typed);
  const inside2 = pageOf(index, query, options2);
  const isEmpty = ({ before, hits }) => before + hits.length === 0;
  const mayWiden = isEmpty(inside2) && query.period?.phrase && query.terms.length > 0;
  const wider = mayWiden ? pageOf(index, { ...query, period: void 0 }, options2) : inside2;
  return { ...query, ...wider, outside: wider !== inside2 && !isEmpty(wider) };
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
  async search(asker, query, { limit, page = 1, hidden = [] }) {
    const { self, clock, here, only } = asker;
    const own2 = only ? void 0 : await asker.compacted?.();
    const skipped = /* @__PURE__ */ new Set([...hidden, ...self ? [self] : []]);
    const { read, ...coverage } = await this.indexFor(asker);
    return read((index) => ({
      ...search(index, query, { limit, page, now: clock.now, cwd: here.cwd, skipped, own: own2 }),
      ...coverage,
      empty: index.partCount === 0
    }));
  }
  /** Updates the index. Each `read` then sees one state of it. */
  async indexFor(asker) {
    if (!hasFts5()) throw new Refusal(SEARCH.noFts5);
    const { here, also = here, self, all, only, clock, signal } = asker;
    const scope = all ? "global" : this.#scope;
    const coverage = await this.#refresh({ here, also, scope, skipped: self ? [self] : [], clock }, signal);
    const cwds = [...await this.#workspaces.inScope(here, scope), also].map(({ cwd }) => cwd);
    const read = (use) => {
      const outcome = this.#store.snapshot((sql) => ({ value: use(new IndexReader(sql, cwds, only)) }));
      if (!outcome) throw new Refusal(SEARCH.locked);
      return outcome.value;
    };
    return { ...coverage, read };
  }
};

// src/indexing/backfill.ts
import { dirname as dirname8 } from "node:path";

// src/indexing/parts.ts
var MAX_MESSAGE_CHARS = 2e5;
var PASSAGE_BYTES = 1200;
var COMMAND_BYTES2 = 1e3;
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
var errorsOf = ({ output, failure }) => typeof output === "string" ? errorLines(output, failure !== void 0) : output;
function commandPassage(command) {
  const { at, text, failure, running } = command;
  const errors = errorsOf(command);
  const shown = clip(publishable(text, 2 * COMMAND_BYTES2), COMMAND_BYTES2);
  return { at, role: "command", text: shown, failure, running, errors: errors.length > 0 ? errors : void 0 };
}
function* passagesOf(message) {
  if (!("role" in message)) return yield commandPassage(message);
  for (const text of pieces(publishable(message.text, MAX_MESSAGE_CHARS)))
    yield { at: message.at, role: message.role, text };
}
function* partsOf(messages) {
  let part;
  for (const [number, message] of messages.entries()) {
    let first = true;
    for (const passage of passagesOf(message)) {
      const size = bytes(searchedText(passage));
      if (!part || part.size + size > PART_BYTES || Math.abs(passage.at - part.passages.at(-1).at) > MAX_GAP_MS) {
        if (part) yield part;
        part = { message: first ? number : null, passages: [], size: 0 };
      }
      part.passages.push(passage);
      part.size += size;
      first = false;
    }
  }
  if (part) yield part;
}
var termLinesOf = ({ passages }) => passages.map(searchedText).map((text) => ` ${[...termsOf(text), ...exactTerms(text)].join(" ")} `);

// src/indexing/documents.ts
var BEGINNING = [
  { seq: 0, message: 0 },
  { seq: FIRST_COMMAND_SEQ, message: 0 }
];
function partRow(seq, message, part) {
  const times = part.passages.map(({ at }) => at);
  const [terms, passages] = [termLinesOf(part).join("\n"), packed(part.passages)];
  return { seq, message, since: Math.min(...times), until: Math.max(...times), terms, passages };
}
async function putDocument(batch, workspace, document, { labels, bodies, from, complete }) {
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
  const addBody = async (body, start) => {
    let [resume, seq] = [start, start.seq - 1];
    for (const part of partsOf(body)) {
      const message = part.message === null ? null : start.message + part.message;
      await add(partRow(++seq, message, part), part.size);
      if (message !== null) resume = { seq, message };
    }
    return [resume, seq];
  };
  const [text, lastText] = await addBody(bodies[0], from[0]);
  const [commands, lastCommand] = await addBody(bodies[1], from[1]);
  let firstLabel = 0;
  for (const part of partsOf(labels)) await add(partRow(--firstLabel, null, part), part.size);
  await batch.add((sql, added) => {
    const key = saveParts(sql, workspace, document, rows, added);
    if (complete) finishDocument(sql, key, document.revision, [firstLabel, lastText, lastCommand]);
  }, size);
  return [text, commands];
}

// src/indexing/sessions.ts
var MAX_LISTED = 500;
function resumePointOf(store, { header: { id }, said, commands = [] }) {
  const pointIn = (sql, messages, beginning) => {
    const last = lastPartStart(sql, id, beginning.seq);
    const at = last && messages[last.message]?.at;
    const isSame = last && at !== void 0 && at >= last.since && at <= last.until;
    return isSame && holdsPartsBefore(sql, id, last) ? last : beginning;
  };
  const points = (sql) => [
    pointIn(sql, said, BEGINNING[0]),
    pointIn(sql, commands, BEGINNING[1])
  ];
  return store.read(points) ?? BEGINNING;
}
function listedIn({ files, todos }, cwd) {
  const listed = (role, items) => [...items].slice(-MAX_LISTED).map(([text, at]) => ({ at, role, text }));
  const changed = listed("file", files).map((file) => ({ ...file, text: fileLabel(file.text, cwd) }));
  return [...changed, ...listed("todo", todos)].sort((a, b) => a.at - b.at);
}
async function putSession(batch, { record: record2, digest, transcript, log }, from, complete) {
  const { id, title, promptAt: time } = digest;
  const path2 = log.file?.path ?? null;
  const document = { id, kind: "session", title, time, path: path2, revision: null, supersededBy: null };
  const { said, dropped, commands = [], droppedCommands } = transcript;
  const resume = await putDocument(batch, record2.workspace, document, {
    labels: [{ at: said[0].at, role: "title", text: title }, ...listedIn(transcript, digest.movedTo ?? digest.cwd)],
    bodies: [said.slice(from[0].message - dropped), commands.slice(from[1].message - droppedCommands)],
    from,
    complete
  });
  await batch.add(
    (sql) => complete ? saveSession(
      sql,
      record2,
      resume.every((point) => holdsPartsBefore(sql, id, point))
    ) : noteSession(sql, record2)
  );
  return resume;
}

// src/indexing/checkpoints.ts
var safe = (text) => publishable(text, MAX_MESSAGE_CHARS);
var safeKeys = (items) => [...items].slice(-MAX_LISTED).map(([text, at]) => [safe(text), at]);
function storableCheckpoint(path2, { transcript, offset, resume }, { title }) {
  const {
    said,
    dropped,
    commands = [],
    droppedCommands,
    files,
    todos,
    openCalls,
    jobs,
    openTodos,
    goal,
    prompt: _prompt,
    pointer: _pointer,
    zone: _zone,
    ...facts
  } = transcript;
  const pending = resume[0].message - dropped;
  const key = /* @__PURE__ */ new Set([said[0], ...Object.values(keyMessages(said))]);
  const kept = said.filter((message, index) => index >= pending || key.has(message));
  return {
    path: path2,
    offset,
    resume,
    transcript: {
      ...facts,
      title: transcript.title && title,
      said: kept.map((message) => ({ ...message, text: safe(message.text) })),
      dropped: dropped + said.length - kept.length,
      commands: commands.slice(resume[1].message - droppedCommands).map((command) => ({ ...command, text: safe(command.text), output: errorsOf(command) })),
      droppedCommands: resume[1].message,
      openTodos: openTodos.map(safe),
      modelsObjective: facts.modelsObjective && safe(facts.modelsObjective),
      goal: goal && { ...goal, objective: safe(goal.objective) }
    },
    files: safeKeys(files),
    todos: safeKeys(todos),
    openCalls: [...openCalls].map(([id, { path: path3, command, job }]) => [
      id,
      { path: path3 && safe(path3), command: command && safe(command), job }
    ]),
    jobs: [...jobs].slice(-MAX_LISTED).map(([job, command]) => [job, safe(command)])
  };
}
async function loadCheckpoint(store, id, file) {
  const stored = store.read((sql) => {
    const found = storedJson(sql, "checkpoints", id);
    return found?.resume.every((point) => holdsPartsBefore(sql, id, point)) ? found : void 0;
  });
  if (stored?.path !== file.path || !await canReadFrom(file.path, stored.offset)) return void 0;
  const { offset, resume, files, todos, openCalls, jobs } = stored;
  const transcript = {
    ...stored.transcript,
    prompt: keyMessages(stored.transcript.said).lastPrompt,
    files: new Map(files),
    todos: new Map(todos),
    openCalls: new Map(openCalls),
    jobs: new Map(jobs)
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
  constructor(catalogue, options2) {
    this.#catalogue = catalogue;
    this.#options = options2;
  }
  /** Yields what is left: at once, and then after each turn's work is stored. */
  async *index(logs) {
    const dateOf2 = ({ modifiedAt: modifiedAt2, createdAt }) => modifiedAt2 ?? createdAt ?? 0;
    const queue = logs.filter((log) => log.file?.known || this.#options.readThroughHost).sort((a, b) => dateOf2(a) - dateOf2(b));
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
    if (log.file && catalogue.store.read((sql) => isIndexedAt(sql, dirname8(dirname8(log.file.path)), id, revision)))
      return "done";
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
      return transcript && { transcript: withoutPrivatePast(transcript) };
    }
    const checkpoint = file.size > stretchBytes ? await loadCheckpoint(this.#catalogue.store, id, file) : void 0;
    const stretch = await readStretch(file.path, id, stretchBytes, checkpoint);
    if (withoutPrivatePast(stretch.transcript) === stretch.transcript) return { ...stretch, resume: checkpoint?.resume };
    return { transcript: withoutPrivatePast((await readStretch(file.path, id, Infinity)).transcript) };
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

// src/indexing/notes.ts
import { createHash as createHash4 } from "node:crypto";
import { stat as stat3 } from "node:fs/promises";
import { join as join11 } from "node:path";

// src/files/find.ts
import { readdir as readdir2 } from "node:fs/promises";
import { dirname as dirname9, join as join9, posix } from "node:path";

// src/files/inside.ts
import { lstat as lstat2, realpath as realpath2 } from "node:fs/promises";
import { isAbsolute, join as join8, relative as relative4, sep as sep3 } from "node:path";
function assertWritable({ readOnly }) {
  if (!readOnly) return;
  throw new Refusal(FILES.readOnly);
}
async function inside(root, path2) {
  const top = await realpath2(root);
  let real = top;
  for (const name of path2.split("/")) {
    real = join8(real, name);
    const stats = await lstat2(real).catch((error) => {
      if (codeOf(error) !== "ENOENT") throw error;
    });
    if (!stats?.isSymbolicLink()) continue;
    real = await realpath2(real).catch(() => {
      throw new Refusal(FILES.brokenLink(path2));
    });
    const way = relative4(top, real);
    if (way.split(sep3)[0] === ".." || isAbsolute(way)) {
      throw new Refusal(FILES.linkLeavesWorkspace(path2));
    }
  }
  return real;
}

// src/files/find.ts
var MAX_ENTRIES = 2e4;
var MAX_MATCHES = 200;
var MAX_WALK_MS = 150;
var SKIPPED_FOLDERS = /* @__PURE__ */ new Set([".git", "node_modules"]);
var BOILERPLATE = /^\._|^[._\d-]{0,5}(?:readme|(?:(?:session[-_ ])?hand(?:off|over)s?|交接(?:文档)?)?[-_. ]?(?:templates?|模板))(?![a-z])/i;
var folded2 = (name) => name.normalize().toLowerCase();
var Finder = class {
  /** Why something that matched was passed over, or why a walk stopped. */
  problems = [];
  #root;
  #isExcluded;
  #listings = /* @__PURE__ */ new Map();
  constructor(root, isExcluded) {
    this.#root = root;
    this.#isExcluded = isExcluded;
  }
  /** The non-empty regular files inside the workspace that match, last modified first. */
  find(pattern) {
    return this.#find(pattern).catch(
      (error) => (this.problems.push(FILES.badPattern(pattern, messageOf(error))), [])
    );
  }
  async #find(pattern) {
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
      const listing = readdir2(join9(this.#root, folder), { withFileTypes: true }).catch(() => []);
      this.#listings.set(folder, listing);
    }
    return this.#listings.get(folder);
  }
  async #spellings(names, folder = "") {
    if (names.length === 0) return [folder];
    const wanted = folded2(names[0]);
    const matches = (await this.#list(folder)).filter(({ name }) => folded2(name) === wanted);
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
      if (await this.#isExcluded(dirname9(join9(this.#root, path2)))) return [];
      const real = await inside(this.#root, path2);
      if (await this.#isExcluded(dirname9(real))) return [];
      const stats = await statFile(real);
      return stats?.size ? [{ path: path2, real, stats }] : [];
    } catch (error) {
      this.problems.push(causeOf(error));
      return [];
    }
  }
};

// src/notes/handoff/dates.ts
var FIRST_LINES = 10;
var SAME_MOMENT_MS = 3e3;
var DATE = /(?:\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d\d?(?: ?[日号])?|\d\d?(?:st|nd|rd|th)? [a-z]{3,9},? \d{4}|[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?,? \d{4})(?<time>(?:T|,? )\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|gmt)\b)?(?: ?[+-]\d\d:?\d\d)?)?/i;
var DATES_THE_FILE = /^\s*#|(?:^|updated?|modified|date|as of|written|generated|session|更新|修改|日期|时间|截至|写|生成)(?: on| at|于)?[^\p{L}\p{N}]*$/iu;
var OTHER_DATE = /due|deadline|target|release|created|start|since|截止|上线|发布|创建|开始|预计/i;
function dateInFirstLines(text, zone) {
  const lines = text.split("\n").filter((line) => line.trim());
  const dates = lines.slice(0, FIRST_LINES).flatMap((line) => {
    const found = DATE.exec(line.slice(0, 200).normalize("NFKC"));
    const before = found?.input.slice(0, found.index) ?? "";
    return found && DATES_THE_FILE.test(before) && !OTHER_DATE.test(before) ? parseDate(found[0], zone) ?? [] : [];
  });
  return dates.sort((a, b) => b.until - a.until)[0];
}
function dateOf({ stats, stated, signature }, committedAt = Infinity) {
  const isCheckedOut = stats.mtimeMs > committedAt + SAME_MOMENT_MS;
  const written = { time: isCheckedOut ? committedAt : stats.mtimeMs, dayOnly: false };
  if (!stated) return written;
  const isEditedSince = signature && !isCheckedOut && written.time > stated.since;
  if (isEditedSince || written.time >= stated.since && written.time < stated.until) return written;
  return stated.since === stated.until ? { time: stated.since, dayOnly: false } : { time: stated.until - 1, dayOnly: true };
}

// src/messages/handoff.ts
var HANDOFF_TEXT = {
  notUtf8: (path2) => phrase(
    `${path2} is not UTF-8, so it was left alone. Save it as UTF-8.`,
    `${path2} 不是 UTF-8 编码，未作改动。请先另存为 UTF-8。`
  ),
  wrote: (path2) => phrase(`Wrote ${path2}.`, `已写入 ${path2}。`),
  keptEarlier: phrase("Its earlier text is kept below the new.", "原有内容保留在新内容之后。"),
  nowUtf8: phrase("The file was UTF-16, and is now UTF-8.", "该文件原为 UTF-16，现已转为 UTF-8。"),
  noSessionYet: phrase(
    "This workspace has no earlier session, so the next chat gets no pointer: ask it to read the file.",
    "本工作区还没有会话，下一个会话不会收到提示，请让它直接读取该文件。"
  ),
  willBeFound: phrase("The next chat will be pointed to it.", "下一个会话会收到指向它的提示。"),
  willNotBeFound: phrase(
    "Add it to handoffPaths, or the next chat will not find it.",
    "请把它加入 handoffPaths，否则下一个会话找不到它。"
  ),
  unclearDate: (path2, written) => phrase(
    `${path2}: "updated: ${written}" is not a clear past date; write it as YYYY-MM-DD HH:MM`,
    `${path2}：“updated: ${written}”不是明确的过去时间，请写成 YYYY-MM-DD HH:MM`
  ),
  tooOld: (path2, days) => phrase(`${path2}: over ${days} days older than the session`, `${path2}：比该会话早了 ${days} 天以上`)
};

// src/notes/handoff/write.ts
import { createHash as createHash2 } from "node:crypto";
import { mkdir as mkdir2 } from "node:fs/promises";

// src/files/lock.ts
import { setTimeout as setTimeout3 } from "node:timers/promises";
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
    for (const deadline = performance.now() + WAIT_MS; !acquire(); await setTimeout3(5 + Math.random() * 20)) {
      if (performance.now() < deadline) continue;
      throw new Refusal(FILES.lockHeld(lockFile, WAIT_MS / 1e3));
    }
    return await work();
  } finally {
    db.close();
  }
}

// src/notes/handoff/write.ts
var HANDOFF = ".dsh/handoff.md";
var SPARE_DATE_KEY = "handoff-updated";
var MAX_HANDOFF_BYTES = 4 * MIB;
var SECTION = /<!-- session-continuity ([0-9a-f]{16}) -->\r?\n((?:(?!<!-- session-continuity )[^])*?)\r?\n<!-- \/session-continuity -->[\r\n]*/g;
var assertHandoffFits = (size) => assertSize(HANDOFF, size, MAX_HANDOFF_BYTES);
var sealOf = (session, text) => createHash2("sha256").update(`${session}
${text}`).digest("hex").slice(0, 16);
function signatureOf(updated, body) {
  const heading = /^<!-- session-continuity [0-9a-f]{16} -->\r?\n(.*)/m.exec(body)?.[1];
  const isOurs = heading !== void 0 && /^[\d-]+T[\d:]+\.\d{3}Z$/.test(updated);
  return isOurs ? { writer: /, session (\S+)\)$/.exec(heading)?.[1] } : void 0;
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
  assertWritable(folder);
  const [path2, parent] = [await inside(folder.root, HANDOFF), await inside(folder.root, ".dsh")];
  const added = newText(draft, clock);
  await mkdir2(parent, { recursive: true });
  return withLock(folder.root, ".dsh/.handoff.lock", async () => {
    await removeDrafts(parent);
    const data = await readWhole(path2, MAX_HANDOFF_BYTES) ?? Buffer.alloc(0);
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
    await writeAtomically(path2, text);
    return { added, keptEarlier, wasUtf16: encoding !== "utf-8" };
  });
}

// src/notes/handoff/find.ts
function readHandoff(file, clock, problems) {
  const { path: path2, stats } = file;
  let text;
  try {
    text = readTextStart(file, FRONT_MATTER_CHARS);
  } catch (error) {
    problems.push(causeOf(error));
    return error instanceof Refusal ? file : void 0;
  }
  if (!text.trim() && stats.size <= FRONT_MATTER_CHARS) return void 0;
  const { fields, body, problem } = splitFrontMatter(text);
  if (problem) problems.push(FILES.brokenFrontMatter(path2, problem));
  const isPast2 = (date) => date !== void 0 && date.since <= clock.now + DAY;
  const updated = fields.get(SPARE_DATE_KEY) ?? fields.get("updated");
  if (!updated) return { ...file, stated: [dateInFirstLines(text, clock.zone)].find(isPast2) };
  const stated = parseDate(updated, clock.zone);
  if (isPast2(stated)) return { ...file, stated, signature: signatureOf(updated, body) };
  problems.push(HANDOFF_TEXT.unclearDate(path2, updated));
  return file;
}
async function findHandoffs(root, patterns, clock, isExcluded) {
  const finder = new Finder(root, isExcluded);
  const { problems } = finder;
  const byEntry = await Promise.all(
    patterns.map(async (pattern) => {
      return (await finder.find(pattern)).flatMap((file) => readHandoff(file, clock, problems) ?? []);
    })
  );
  return { byEntry, problems };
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
    oneOf: (words2) => phrase(`one of ${words2.join(", ")}`, `${words2.join("、")} 之一`),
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
var nestsOver = (value, depth) => depth < 0 || typeof value === "object" && value !== null && Object.values(value).some((item) => nestsOver(item, depth - 1));
function makeRules() {
  const v = library("valibot");
  const { expected } = JOURNAL_TEXT;
  const filled = v.pipe(v.string(), v.regex(/\S/));
  const text = { schema: filled, expected: expected.text };
  const texts = { schema: v.union([filled, v.array(filled)]), expected: expected.texts };
  const textOrObject = { schema: v.union([filled, v.custom(isEntry)]), expected: expected.textOrObject };
  const oneOf2 = (...words2) => ({ schema: v.picklist(words2), expected: expected.oneOf(words2) });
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
  for (const [field, { schema: schema2, expected }] of Object.entries(rulesOf(stream))) {
    if (library("valibot").is(schema2, entry[field])) continue;
    throw new Refusal((entry[field] == null ? JOURNAL_TEXT.missingField : JOURNAL_TEXT.wrongField)(field, expected));
  }
}
var show2 = (value) => typeof value === "string" ? value : JSON.stringify(value) ?? "";
var idsOf2 = (value) => [value ?? []].flat().map((id) => show2(id).trim().toLowerCase());
function timeOf({ ts }) {
  const written = show2(ts);
  const time = /^\d{4}-.*Z$/.test(written) ? Date.parse(written) : parseDate(written, "UTC")?.since;
  return time || 0;
}
var otherValues = (stream, entry) => Object.entries(entry).flatMap(
  ([name, value]) => name in rulesOf(stream) || /^(?:ts|thread|prompt_en|result_ko)$/.test(name) ? [] : show2(value)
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
import { closeSync as closeSync4, fstatSync as fstatSync2, openSync as openSync4 } from "node:fs";
import { basename as basename6 } from "node:path";
var CHUNK_BYTES = 64 * 1024;
var MAX_LINE_BYTES = 1024 * 1024;
var NEWLINE2 = 10;
function assertUtf8(fd, path2) {
  if (!["fffe", "feff"].includes(readAt(fd, 0, 2).toString("hex"))) return;
  throw new Refusal(JOURNAL_TEXT.isUtf16(basename6(path2)));
}
function split(data) {
  const lines = [];
  for (let start = 0, end = 0; start <= data.length; start = end + 1) {
    end = data.indexOf(NEWLINE2, start);
    if (end < 0) end = data.length;
    try {
      lines.push(...decode(data.subarray(start, end)).split("\r"));
    } catch {
      lines.push(`?${data.toString("latin1", start, end)}`);
    }
  }
  return lines;
}
function* forward(fd, size) {
  let rest = Buffer.alloc(0);
  for (let position = 0; position < size; position += CHUNK_BYTES) {
    const data = Buffer.concat([rest, readAt(fd, position, Math.min(CHUNK_BYTES, size - position))]);
    const end = data.lastIndexOf(NEWLINE2);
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
    const start = data.indexOf(NEWLINE2);
    if (start >= 0) yield* split(data.subarray(start + 1)).reverse();
    rest = data.subarray(0, start < 0 ? MAX_LINE_BYTES : start);
  }
  yield* split(rest).reverse();
}
function* linesOf2(path2, order) {
  const fd = openSync4(path2, "r");
  try {
    assertUtf8(fd, path2);
    yield* (order === "oldest" ? forward : backward)(fd, fstatSync2(fd).size);
  } finally {
    closeSync4(fd);
  }
}

// src/notes/journal/read.ts
var JOURNAL = ".dsh/journal";
var MAX_READ_DEPTH = 500;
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
    for (const { real } of order === "oldest" ? this.files : this.files.toReversed()) yield* linesOf2(real, order);
  }
  /** Entries from one end, stopping once `maxChars` have been seen. */
  *entries(order, maxChars = Infinity) {
    for (const line of this.lines(order)) {
      if ((this.seen += line.length) > maxChars) return;
      const entry = this.parse(line);
      if (entry) yield entry;
      else if (line.trim()) this.skipped++;
    }
  }
  /** Undefined for a line that is not a JSON object, or nests so deep that walking it would overflow the stack. */
  parse(line) {
    const json = line.trim();
    const entry = json.startsWith("{") ? parseJson(json) : void 0;
    if (!isEntry(entry) || json.length > 2 * MAX_READ_DEPTH && nestsOver(entry, MAX_READ_DEPTH)) return void 0;
    return this.stream === "handoffs" ? withOurNames(entry) : entry;
  }
};

// src/notes/journal/identity.ts
import { createHash as createHash3 } from "node:crypto";
var tag = (...facts) => createHash3("sha1").update(JSON.stringify(facts)).digest("hex").slice(0, 4);
var idOf = (entry) => idsOf2(entry.id)[0];
var decisionRef = (entry) => `${idOf(entry)}@${tag(entry.ts, entry.decision)}`;
var delegationRef = (entry) => `${idOf(entry)}@${entry.thread == null ? tag(entry.prompt) : show2(entry.thread)}`;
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
var COUNTED_CHARS = 256 * 1024;
var MAX_UPDATES = 6e3;
function* decisionStates(entries2) {
  const replaced = /* @__PURE__ */ new Map();
  const tagged = /* @__PURE__ */ new Set();
  for (const entry of entries2) {
    const id = idOf(entry);
    const supersededBy = (tagged.has(id) ? replaced.get(decisionRef(entry)) : void 0) ?? replaced.get(id);
    replaced.delete(id);
    for (const old of idsOf2(entry.supersedes)) {
      replaced.set(old, show2(entry.id));
      if (old.includes("@")) tagged.add(old.split("@")[0]);
    }
    yield { entry, supersededBy, ref: () => decisionRef(entry) };
  }
}
function* states(reader, maxChars) {
  const entries2 = reader.entries("newest", maxChars);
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
  for (const { entry, supersededBy } of states(reader)) {
    counts.set(idOf(entry), (counts.get(idOf(entry)) ?? 0) + 1);
    if (supersededBy === void 0 && standing.push(entry) === limit) break;
    await yieldIfDue();
  }
  const isShared = (entry) => entry.id != null && counts.get(idOf(entry)) > 1;
  return standing.reverse().map((entry) => isShared(entry) ? { ...entry, id: decisionRef(entry) } : entry);
}
async function countStanding(root) {
  if ((await namesIn(await inside(root, JOURNAL))).length === 0) return void 0;
  const decisions = await StreamReader.open(root, "decisions");
  const delegations = await StreamReader.open(root, "handoffs");
  return {
    decisions: [...states(decisions, COUNTED_CHARS)].filter(({ supersededBy }) => supersededBy === void 0).length,
    delegations: [...states(delegations, COUNTED_CHARS)].filter(({ entry }) => entry.status === "sent").length,
    partial: Math.max(decisions.seen, delegations.seen) > COUNTED_CHARS
  };
}

// src/notes/stash/files.ts
import { existsSync as existsSync5, lstatSync } from "node:fs";
import { join as join10, posix as posix2 } from "node:path";

// src/messages/stash.ts
var STASH = {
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
  notSent: (name, cause) => phrase(`${name} was not sent. ${cause}`, `${name}未发送。${cause}`),
  unloaded: (name) => phrase(`${name} was taken off again, and is not sent.`, `${name}已移除，不会发送。`),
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
var REMOVED = /^\.(.+\.md)\.removed$/i;
var NAME_BYTES = 200;
var FILE_NAME_BYTES = 96;
var fileNameOf = ({ path: path2 }) => posix2.basename(path2).replace(REMOVED, "$1");
var hasStashFile = (root, name) => [STASHES, EXPIRED].some((folder) => existsSync5(join10(root, folder, name)));
var removedName = (name) => `.${name}.removed`;
var stashRef = (stash) => String(stash.id ?? fileNameOf(stash));
var cleanName = (name) => clip(oneLine(redact(name, "keep")), NAME_BYTES);
function slugOf(name) {
  const words2 = name.normalize("NFKC").toLowerCase().match(/[\p{L}\p{M}\p{N}_]+/gu) ?? [];
  return clip(words2.join("-"), FILE_NAME_BYTES).replace(/-?…$/, "") || "stash";
}
async function accessTimes(root) {
  const data = await inside(root, ACCESSED).then((path2) => readWhole(path2, MIB)).catch(() => void 0);
  return fieldsOf(data && parseJson(data.toString()));
}
async function fileAt(root, path2, folder) {
  const entry = join10(folder, posix2.basename(path2));
  const stats = lstatSync(entry, { throwIfNoEntry: false });
  if (!stats || stats.isFile()) return stats && { path: path2, real: entry, stats };
  const real = await inside(root, path2);
  const linked = await statFile(real);
  return linked && { path: path2, real, stats: linked };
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
    if (written && !period) problems.push(STASH.unclearDate(path2, `${key}: ${written}`));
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
  for (const folder of [STASHES, EXPIRED]) {
    const real = await inside(root, folder);
    for (const name of await namesIn(real)) {
      if (which ? !REMOVED.test(name) : !/^(?!readme\.md$)[^.].*\.md$/i.test(name)) continue;
      const file = await fileAt(root, `${folder}/${name}`, real).catch(
        (error) => void problems.push(causeOf(error))
      );
      if (file) stashes2.push(readStash(file, times[name], zone, problems));
      await yieldIfDue();
    }
  }
  return { stashes: stashes2.sort((a, b) => (a.id ?? Infinity) - (b.id ?? Infinity) || a.created - b.created), problems };
}
function resolveStash(stashes2, typed) {
  const fold2 = (text) => text.normalize("NFKC").toLowerCase().trim();
  const ref = fold2(typed).replace(/^stash:|^#(?=\d+$)/, "");
  const namesOf = (stash) => [fold2(stash.name), slugOf(stash.name)];
  const isNumber = /^\d+$/.test(ref);
  const matches = [
    stashes2.filter((stash) => isNumber && stash.id === Number(ref) || fold2(fileNameOf(stash)) === ref),
    stashes2.filter((stash) => fold2(stash.name) === ref).sort((a, b) => a.created - b.created).slice(-1),
    stashes2.filter((stash) => slugOf(stash.name) === ref),
    // A mistyped id must not reach, and perhaps remove, a stash whose name merely starts with that digit.
    stashes2.filter((stash) => ref && !/^\d{1,3}$/.test(ref) && namesOf(stash).some((name) => name.startsWith(ref)))
  ].find((found) => found.length > 0);
  if (matches?.length === 1) return matches[0];
  const shown = clip(oneLine(typed), NAME_BYTES);
  const list = (matches ?? stashes2).map((stash) => `
  ${stash.id ?? "-"}  ${stash.name}  (${oneLine(fileNameOf(stash))})`).slice(-30).join("");
  if (matches) throw new Refusal(STASH.ambiguous(shown, list));
  throw new Refusal(STASH.noMatch(shown, list));
}

// src/indexing/notes.ts
var MAX_ENTRIES2 = 2e3;
var MAX_FILE_BYTES = MIB;
var TITLE_BYTES = 200;
function bodyOf(file) {
  try {
    return splitFrontMatter(readTextStart(file, MAX_FILE_BYTES)).body;
  } catch {
    return "";
  }
}
async function handoffs(finder, { handoffPaths }, clock) {
  const files = await Promise.all(handoffPaths.map((pattern) => finder.find(pattern)));
  return files.flat().map((file) => ({
    id: file.path,
    path: file.real,
    revision: revisionOf(file.stats),
    load() {
      const [dated, text] = [readHandoff(file, clock, []), bodyOf(file)];
      return dated && { title: /^#+ +(.+)/m.exec(text)?.[1] ?? file.path, time: dateOf(dated).time, text };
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
  const hasChanged = async ({ path: path2, revision }) => revision !== await stat3(path2).then(revisionOf, () => void 0);
  const documents = store.read(fileDocuments) ?? [];
  const changed = await Promise.all(documents.map(hasChanged));
  await forgetDocuments(
    store,
    documents.filter((_, index) => changed[index])
  );
}
async function entries(readers) {
  const notes = /* @__PURE__ */ new Map();
  for (const reader of readers) {
    const { stream } = reader;
    const newest = [];
    for (const state of states(reader).take(MAX_ENTRIES2)) {
      newest.push(state);
      await yieldIfDue();
    }
    const byId = Map.groupBy(newest, ({ entry }) => entry.id);
    for (const { entry, supersededBy = null, ref } of newest) {
      const hash = createHash4("sha1").update(JSON.stringify(entry)).digest("hex").slice(0, 8);
      const title = show2(entry.decision ?? entry.prompt ?? entry.content);
      const given = stream !== "context" && typeof entry.id === "string" ? oneLine(entry.id) : stream;
      const id = given === stream ? `${given}:${hash}` : byId.get(entry.id).length > 1 ? ref() : given;
      const text = [describe(stream, entry), ...otherValues(stream, entry)].join(" ");
      notes.set(id, {
        id,
        revision: `${hash}:${supersededBy}`,
        load: () => ({ title, time: timeOf(entry), supersededBy, text })
      });
      await yieldIfDue();
    }
  }
  return [...notes.values()];
}
var NoteIndexer = class {
  #store;
  #workspaces;
  #settings;
  #faults;
  #batchBytes;
  /** By kind and workspace: the journal files as last indexed, and how many documents they made. */
  #journals = /* @__PURE__ */ new Map();
  constructor({ store, workspaces, faults }, settings, batchBytes) {
    this.#workspaces = workspaces;
    this.#store = store;
    this.#settings = settings;
    this.#faults = faults;
    this.#batchBytes = batchBytes;
  }
  /** A kind of note that cannot be indexed is a fault, and no reason to leave out the others. */
  async sync(workspace, clock) {
    const { cwd } = workspace;
    const faults = this.#faults;
    const clear = async (...kinds) => {
      for (const kind of kinds) await this.#put(workspace, kind, []);
    };
    const [hasFolder, hasOwnNotes] = await Promise.all([exists(cwd), exists(join11(cwd, ".dsh"))]);
    if (!hasFolder) return clear("handoff", "stash", "decision", "journal");
    const finder = new Finder(cwd, this.#workspaces.isExcluded);
    await faults.guard(
      "handoff files",
      async () => this.#put(workspace, "handoff", await handoffs(finder, this.#settings, clock))
    );
    if (!hasOwnNotes) return clear("stash", "decision", "journal");
    await faults.guard("stashes", async () => this.#put(workspace, "stash", await stashes(cwd, clock)));
    await faults.guard("decisions", () => this.#syncJournal(workspace, "decision", ["decisions"]));
    await faults.guard("journal", () => this.#syncJournal(workspace, "journal", ["context", "handoffs"]));
  }
  async #syncJournal(workspace, kind, streams) {
    const { cwd } = workspace;
    const readers = await Promise.all(streams.map((stream) => StreamReader.open(cwd, stream)));
    const revisions = readers.map(({ files }) => files.map(({ stats }) => revisionOf(stats)));
    const state = () => JSON.stringify([revisions, this.#store.read((sql) => countDocuments(sql, [cwd], kind))]);
    if (this.#journals.get(kind + cwd) === state()) return;
    await this.#put(workspace, kind, await entries(readers));
    this.#journals.set(kind + cwd, state());
  }
  /** Makes `notes` the workspace's only documents of their kind. Of two with one id, the first counts. */
  async #put(workspace, kind, notes) {
    const store = this.#store;
    const isFile = kind === "stash" || kind === "handoff";
    const rows = store.read((sql) => documentRevisions(sql, workspace.cwd, kind)) ?? [];
    const wanted = new Map(notes.toReversed().map((note) => [note.id, note]));
    const isGone = ({ id, revision, path: path2 }) => !wanted.has(id) || isFile && (wanted.get(id).revision !== revision || wanted.get(id).path !== path2);
    if (isFile) await forgetDocuments(store, rows.filter(isGone));
    else for (const { key } of rows.filter(isGone)) await dropDocuments(store, "key", key);
    const indexed = new Map(rows.filter((row) => !isGone(row)).map(({ id, revision }) => [id, revision]));
    const batch = new Batch(store, this.#batchBytes);
    try {
      for (const { id, path: path2 = null, revision, load: load2 } of [...wanted.values()].reverse()) {
        if (indexed.get(id) === revision) continue;
        const { text = "", time = 0, supersededBy = null, ...loaded2 } = load2() ?? { title: "" };
        const title = clip(oneLine(publishable(loaded2.title, MAX_MESSAGE_CHARS)), TITLE_BYTES);
        const labels = isFile ? [{ at: time, role: "title", text: title }] : [];
        const body = [{ at: time, role: "text", text }];
        const document = { id, kind, title, time, path: path2, revision, supersededBy };
        await putDocument(batch, workspace, document, { labels, bodies: [body, []], from: BEGINNING, complete: true });
      }
    } finally {
      await batch.flush();
    }
  }
};

// src/indexing/history-indexer.ts
var HistoryIndexer = class {
  #catalogue;
  #backfill;
  #catchUps = /* @__PURE__ */ new Set();
  constructor(catalogue, options2) {
    this.#catalogue = catalogue;
    this.#backfill = new Backfill(catalogue, options2);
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
    await forgetChangedFiles(store);
    await discoverWorkspaces(this.#catalogue);
    const progress = await this.index(await this.behind(await workspaces.all(), []), (left) => {
      onProgress?.(left);
      return Promise.allSettled(this.#catchUps);
    });
    await continueErasing(store);
    return progress;
  }
  /** The logs that have more than the index does. Deleted sessions are forgotten on the way. */
  async behind(workspaces, skipped, options2) {
    const entries2 = await this.#catalogue.scan(workspaces, options2);
    await this.#catalogue.forgetDeleted();
    return entries2.flatMap((entry) => isIndexed(entry) || skipped.includes(entry.log.id) ? [] : entry.log);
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
  textOf,
  assertSize,
  readWhole,
  readAt,
  moveFile,
  removeDrafts,
  writeAtomically,
  makeFolder,
  dshHome,
  ownPath,
  sessionFile,
  sessionsWithFileIn,
  readJson,
  writeJson,
  storePath,
  recordLogRoot,
  recordedLogRoot,
  fieldsOf,
  OPENING_CHARS,
  kindOf,
  ticketsIn,
  numberOf,
  isSameTicket,
  isPrivate,
  isPrivateRun,
  privateIds,
  markOf,
  markPrivate,
  unmarkPrivate,
  withoutPrivatePast,
  CONFIG,
  readSettings,
  loadYaml,
  splitFrontMatter,
  withField,
  profileAt,
  recordSettings,
  patchPath,
  recordedSettings,
  installations,
  sharedExclude,
  bytes,
  clip,
  clipWords,
  clipToEnd,
  clipChars,
  share,
  withoutEscapes,
  printable,
  oneLine,
  quoteBlock,
  quoteName,
  redact,
  redactJson,
  redactedFields,
  redactionsIn,
  scrub,
  Faults,
  yieldIfDue,
  hasFts5,
  newStopGuard,
  prepareToStop,
  obeyStopGuard,
  sessionsLinkedTo,
  sessionsWithTicket,
  storedSessionIds,
  storedJson,
  saveJson,
  storedDigest,
  saveSession,
  forgetWithForks,
  continueErasing,
  isCurrent,
  Catalogue,
  abortable,
  Timeout,
  within,
  atMost2 as atMost,
  shortId,
  idMatches,
  blocksOf,
  shortenPaths,
  NO_EXCERPT,
  quoteExcerpt,
  wholeExcerpt,
  termsOf,
  exactTerms,
  queryTerms,
  answerExcerpt,
  publishable,
  continuingClause,
  returningClause,
  withoutDismissed,
  asksAnew,
  looksBack,
  subjectOf,
  isChinese,
  countWords,
  straddles,
  overlap,
  RARE_WORDS_IF_SIGNALLED,
  hasEnoughRareWords,
  among,
  MAX_CHAIN,
  takesUp,
  workOf,
  isRequest,
  emptyTranscript,
  digestOf,
  digested,
  FIRST_COMMAND_SEQ,
  holdsCommands,
  holdsText,
  countDocuments,
  readGitFile,
  checkoutAt,
  workspaceAt,
  inScope,
  Workspaces,
  SMALL_BATCH_BYTES,
  LARGE_BATCH_BYTES,
  Batch,
  errorLines,
  MINUTE,
  HOUR,
  DAY,
  isWithin,
  wallClock,
  fromWallClock,
  formatTime,
  formatDay,
  parseDate,
  partsOf,
  termLinesOf,
  resumePointOf,
  listedIn,
  putSession,
  AGENT_NOTE,
  OPENER,
  WORDING,
  textOf2,
  authorOf,
  objectiveIn,
  programsOf,
  fold,
  transcriptOf,
  parseHeader,
  readHead,
  readIfSmall,
  readGlance,
  readForPointer,
  readStretch,
  SEARCH,
  IndexReader,
  isPasted,
  stableTerms,
  documentRef,
  SNIPPET_BYTES,
  bestLines,
  workFinder,
  lastSuccessor,
  candidates,
  weightOf,
  weigh,
  scorePassages,
  rank,
  documentsNamed,
  asMeant,
  NOTHING_LEFT,
  Recall,
  isSound,
  Store,
  STASH,
  assertWritable,
  inside,
  STASHES,
  EXPIRED,
  ACCESSED,
  fileNameOf,
  hasStashFile,
  removedName,
  stashRef,
  cleanName,
  slugOf,
  accessTimes,
  listStashes,
  resolveStash,
  withLock,
  LogFiles,
  logsUnder,
  unknownDirectories,
  discoverWorkspaces,
  SAME_MOMENT_MS,
  dateOf,
  HANDOFF_TEXT,
  HANDOFF,
  assertHandoffFits,
  writeHandoff,
  findHandoffs,
  JOURNAL_TEXT,
  STREAMS,
  ID_PREFIX,
  isEntry,
  streamNamed,
  withOurNames,
  check,
  show2 as show,
  idsOf2 as idsOf,
  timeOf,
  describe,
  assertUtf8,
  JOURNAL,
  StreamReader,
  idOf,
  decisionRef,
  delegationRef,
  delegationsAmong,
  decisionStates,
  standingDecisions,
  countStanding,
  NoteIndexer,
  HistoryIndexer
};
