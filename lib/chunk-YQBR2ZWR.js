import {
  BEGINNING,
  Batch,
  DAY,
  FILES,
  MAX_CHAIN,
  MAX_MESSAGE_CHARS,
  MIB,
  REDACTED,
  Refusal,
  SEARCH,
  WORDING,
  assertSize,
  bytes,
  causeOf,
  clip,
  clipToEnd,
  clipWords,
  codeOf,
  countDocuments,
  discoverWorkspaces,
  documentRef,
  documentRevisions,
  documentsNamed,
  dropDocuments,
  formatDay,
  formatTime,
  isGlob,
  isLogMissing,
  isWithin,
  library,
  makeFolder,
  messageOf,
  moveFile,
  namesIn,
  oneLine,
  openSqlite,
  parseDate,
  parseJson,
  parseQuery,
  phrase,
  printable,
  publishable,
  putDocument,
  quoteBlock,
  quoteExcerpt,
  readAt,
  readStart,
  readWhole,
  redact,
  redactJson,
  removeFile,
  revisionOf,
  scorePassages,
  share,
  shortId,
  shortenPaths,
  startErasing,
  statFile,
  takesUp,
  troubleOf,
  weigh,
  wholeExcerpt,
  workOf,
  writeAtomically,
  yieldIfDue
} from "./chunk-L6ETHNLT.js";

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
  ignoredEntry: "ignoring that entry",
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
function usablePaths(value, warnings) {
  const isUsable = (entry) => READERS.handoffPaths.read([entry]) !== void 0;
  if (!Array.isArray(value) || !value.some(isUsable)) return value;
  for (const entry of value.filter((each) => !isUsable(each)))
    warnings.push(
      `${CONFIG.badValue("handoffPaths", READERS.handoffPaths.expected, show(entry))}; ${CONFIG.ignoredEntry}`
    );
  return value.filter(isUsable);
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
      const read2 = READERS[key].read(key === "handoffPaths" ? usablePaths(value, warnings) : value);
      if (read2 !== void 0) Object.assign(given, { [key]: read2 });
      else warn(CONFIG.badValue(key, READERS[key].expected, show(value)), isPrivacyKey(key), CONFIG.usingDefault);
    }
  }
  const settings = { ...DEFAULTS, ...given };
  settings.maxBytes = given.maxBytes ?? settings.summaryBytes + settings.tailBytes + FRAME_BYTES;
  settings.enabled &&= !off;
  return { settings, warnings };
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
    const loaded = loadYaml(yaml);
    if (typeof loaded !== "object" || loaded === null) throw new Error("it is not a list of `key: value`");
    return document(Object.entries(loaded));
  } catch (error) {
    const unquoted = lines.map(([key, value]) => [key, value.replace(/^(["'])(.*)\1$/, "$2")]);
    return { ...document(unquoted), problem: error.message.split("\n")[0] };
  }
}
function withField(text, key, value) {
  const field = `${key}: ${value}`;
  const block = BLOCK.exec(text.slice(0, FRONT_MATTER_CHARS));
  const [whole = "", open2 = "", yaml = "", close = ""] = block ?? [];
  if (yaml.search(FIELD) < 0) return { head: `---
${field}
---
`, body: text };
  const line = new RegExp(`^["']?${key}["']?[ \\t]*[:：].*?([ \\t]#.*)?$`, "im");
  const lineEnd = open2.endsWith("\r\n") ? "\r\n" : "\n";
  const fields = line.test(yaml) ? yaml.replace(line, `${field}$1`) : yaml + field + lineEnd;
  return { head: open2 + fields + close + (close.endsWith("\n") ? "" : lineEnd), body: text.slice(whole.length) };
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
  const first = (count2) => items.slice(0, count2).join(gap) + more(count2);
  const within = (max) => {
    const count2 = items.findLastIndex((_, index) => bytes(first(index + 1)) <= max) + 1;
    const start = count2 > 0 || cut ? "" : clipWords(items[0] ?? "", max - bytes(more(1)));
    return count2 > 0 ? first(count2) : start && start + more(1);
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

// src/sessions/excerpts.ts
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
var changedFiles = ({ files }) => files.map(([path2]) => shortenPaths(path2)).reverse();
function quoteTail(work, words, budget, { running, afterSummary }) {
  const { goal, request, requestBefore, unansweredChore, answer, answered, todos, ending } = work;
  const onlyAnswer = afterSummary && answered && ending === "completed";
  const asked = running === "no" ? words.user : words.askedThere;
  const requests = [
    ...requestBefore ? [{ ...excerptLine(words.userEarlier, requestBefore, 2), spare: true }] : [],
    ...wholeExcerpt(request) === goal ? [] : [excerptLine(asked, request, 3)]
  ];
  const lines = [
    textLine(words.goal, goal ?? "", 3),
    ...onlyAnswer ? [] : requests,
    excerptLine(answered ? words.assistant : words.earlierAssistant, answer, 6),
    textLine(running === "no" ? words.userThen : words.askedThere, unansweredChore ?? "", 1),
    listLine(words.todos, todos, "; ", 2)
  ];
  const state = running === "no" ? words.endings[ending] : words.running[running];
  const quoted = quoteLines(onlyAnswer ? words.lastAnswer : words.tail(state), lines, budget);
  const files = listLine(words.changed, changedFiles(work), ", ", 1, "whole");
  return quoted && quoted + quoteLines("", [files], budget - bytes(quoted));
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
function chainOf(index, latest) {
  const chain = [latest];
  for (let { link } = latest; link && chain.length < MAX_CHAIN; { link } = chain.at(-1)) {
    const id = link.shortId;
    const [named] = index.documentsLike(id).filter((each) => documentRef(each) === id && !isLogMissing(each));
    const earlier = named && index.digest(named.id);
    if (!earlier || chain.some((each) => each.id === earlier.id) || !takesUp(link, earlier)) break;
    chain.push(earlier);
  }
  return chain;
}
function overview(index, { digest, language }) {
  if (!digest) return [];
  const words = WORDING[language];
  const work = workOf(chainOf(index, digest));
  const [, before] = work.sessions;
  const first = work.sessions.at(-1);
  const named = ({ id, title }) => `${shortId(id)} ${words.title(clip(oneLine(title), TITLE_BYTES / 2))}`;
  const inherited = digest.requestAt === void 0 && before ? [excerptLine(words.sections.request, work.request, 1)] : [];
  const lists = [
    ...inherited,
    listLine(words.todos, work.todos, "; ", 1),
    listLine(SEARCH.filesChanged[language], changedFiles(work), ", ", 1)
  ];
  return [
    before && SEARCH.goesOnFrom(named(before), first === before ? void 0 : named(first))[language],
    quoteSummary(work, words, SUMMARY_BYTES),
    quoteLines(SEARCH.state[language], lists, LISTS_BYTES)
  ].flatMap((line) => line || []);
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
  const top = query ? [] : overview(index, reading);
  const topOf = (number2) => [heading, ...number2 === 1 ? top : [], label];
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
import { dirname, join as join2 } from "node:path";

// src/files/inside.ts
import { lstat, realpath } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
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

// src/notes/stash/files.ts
var STASHES = ".dsh/stashes";
var EXPIRED = `${STASHES}/expired`;
var NAME_BYTES = 200;
var FILE_NAME_BYTES = 96;
var fileNameOf = ({ path: path2 }) => path2.slice(path2.lastIndexOf("/") + 1);
var stashRef = (stash) => String(stash.id ?? fileNameOf(stash));
var cleanName = (name) => clip(oneLine(redact(name)), NAME_BYTES);
function slugOf(name) {
  const words = name.normalize("NFKC").toLowerCase().match(/[\p{L}\p{M}\p{N}_]+/gu) ?? [];
  return clip(words.join("-"), FILE_NAME_BYTES).replace(/-?…$/, "") || "stash";
}
async function readStash(root, path2, zone, problems) {
  const real = await inside(root, path2);
  const stats = await statFile(real);
  if (!stats) return [];
  const { fields, problem } = splitFrontMatter(decode(await readStart(real, Math.min(stats.size, FRONT_MATTER_CHARS))));
  if (problem) problems.push(FILES.brokenFrontMatter(path2, problem));
  const date = (key) => {
    const written = fields.get(key)?.replace(/^(?:null|never|~)$/i, "");
    const period = written ? parseDate(written, zone) : void 0;
    if (written && !period) problems.push(STASH.unclearDate(path2, `${key}: ${written}`));
    return written ? period?.since ?? stats.mtimeMs : void 0;
  };
  const [, number, stem = ""] = /(?:^|\/)(?:(\d{1,9})(?:[-_ ]|(?=\.md$)))?([^/]*)\.md$/i.exec(path2);
  const id = /^#?(\d{1,9})$/.exec(fields.get("id")?.trim() ?? "")?.[1] ?? number;
  const created = date("created") ?? stats.mtimeMs;
  const name = cleanName(fields.get("name") || stem);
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
  const named = (await namesIn(dirname(path2))).map((name) => Number(/^\d{1,9}(?=-)/.exec(name)?.[0] ?? 0));
  const id = [...named, ...stashes2.map((stash) => stash.id ?? 0)].reduce((a, b) => Math.max(a, b), noted) + more;
  await writeAtomically(path2, `${id}
`);
  return id;
}
var entryOf = async (root, stash) => join2(await inside(root, dirname(stash.path)), fileNameOf(stash));
async function move(root, stash, to) {
  const folder = await inside(root, to);
  await mkdir(folder, { recursive: true });
  const taken = new Set((await namesIn(folder)).map((name2) => name2.toLowerCase()));
  let name = fileNameOf(stash);
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = fileNameOf(stash).replace(/\.md$/i, `-${copy}.md`);
  await moveFile(await entryOf(root, stash), join2(folder, name));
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
  const open2 = async (stashes3) => {
    const stash = resolveStash(stashes3, ref);
    const data = await contentOf(stash);
    const body = splitFrontMatter(decode(data)).body.replace(/^\n+/, "").trimEnd();
    if (folder.readOnly) return { stash, body };
    await writeAtomically(stash.real, touched(data, clock.now));
    return { stash: { ...stash, path: stash.expired ? await move(folder.root, stash, STASHES) : stash.path }, body };
  };
  const { stashes: stashes2 } = await listStashes(folder.root, clock.zone);
  resolveStash(stashes2, ref);
  return folder.readOnly ? open2(stashes2) : changing(folder, clock, open2);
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
  const { stashes: stashes2, problems } = await currentStashes(folder, settings.stashTtlDays, clock);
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
  const [active, expired] = [stashes2.filter((each) => !each.expired), stashes2.filter((each) => each.expired)];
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

// src/notes/journal/lines.ts
import { isUtf8 as isUtf82 } from "node:buffer";
import { closeSync, fstatSync, openSync } from "node:fs";
import { basename } from "node:path";
var CHUNK_BYTES = 64 * 1024;
var MAX_LINE_BYTES = 1024 * 1024;
var NEWLINE = 10;
function assertUtf8(fd, path2) {
  if (!["fffe", "feff"].includes(readAt(fd, 0, 2).toString("hex"))) return;
  throw new Refusal(JOURNAL_TEXT.isUtf16(basename(path2)));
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
      const json = line.trim();
      const entry = json.startsWith("{") ? parseJson(json) : void 0;
      if (isEntry(entry)) yield this.stream === "handoffs" ? withOurNames(entry) : entry;
      else if (json) this.skipped++;
    }
  }
};

// src/notes/journal/owners.ts
var same = (a, b) => show2(a).normalize("NFKC").trim().toLowerCase() === show2(b).normalize("NFKC").trim().toLowerCase();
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
async function standingDecisions(reader, limit) {
  const standing = [];
  for (const { entry, supersededBy } of states(reader)) {
    if (supersededBy === void 0 && standing.push(entry) === limit) break;
    await yieldIfDue();
  }
  return standing.reverse();
}
async function countStanding(root) {
  if ((await namesIn(await inside(root, JOURNAL))).length === 0) return void 0;
  const decisions2 = await StreamReader.open(root, "decisions");
  const delegations = await StreamReader.open(root, "handoffs");
  return {
    decisions: [...states(decisions2, COUNTED_CHARS)].filter(({ supersededBy }) => supersededBy === void 0).length,
    delegations: [...states(delegations, COUNTED_CHARS)].filter(({ entry }) => entry.status === "sent").length,
    partial: Math.max(decisions2.seen, delegations.seen) > COUNTED_CHARS
  };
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
  const id = stream === "context" ? "" : oneLine(show2(entry.id));
  const added = JOURNAL_TEXT.added(id, stream)[language];
  return { entry, text: added + redactionNote(show2(entry).includes(REDACTED), language) };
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

// src/indexing/notes.ts
import { createHash as createHash2 } from "node:crypto";

// src/files/find.ts
import { readdir } from "node:fs/promises";
import { join as join3, posix } from "node:path";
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
      const listing = readdir(join3(this.#root, folder), { withFileTypes: true }).catch(() => []);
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

// src/notes/handoff/dates.ts
var FIRST_LINES = 10;
var SAME_MOMENT_MS = 3e3;
var DATE = /(?:\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d\d?(?: ?[日号])?|\d\d?(?:st|nd|rd|th)? [a-z]{3,9},? \d{4}|[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?,? \d{4})(?<time>(?:T|,? )\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|gmt)\b)?(?: ?[+-]\d\d:?\d\d)?)?/i;
var DATES_THE_FILE = /^\s*#|(?:^|updated?|modified|date|as of|written|generated|session|更新|修改|日期|时间|截至)(?: on| at|于)?[^\p{L}\p{N}]*$/iu;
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

// src/notes/handoff/write.ts
import { createHash } from "node:crypto";
import { mkdir as mkdir2 } from "node:fs/promises";
var HANDOFF = ".dsh/handoff.md";
var MAX_HANDOFF_BYTES = 4 * MIB;
var SECTION = /<!-- session-continuity ([0-9a-f]{16}) -->\n((?:(?!<!-- session-continuity )[^])*?)\n<!-- \/session-continuity -->\n*/g;
var sealOf = (session, text) => createHash("sha256").update(`${session}
${text}`).digest("hex").slice(0, 16);
function signatureOf(updated, body) {
  const heading = /^<!-- session-continuity [0-9a-f]{16} -->\r?\n(.*)/m.exec(body)?.[1];
  const isOurs = heading !== void 0 && /^[\d-]+T[\d:]+\.\d{3}Z$/.test(updated);
  return isOurs ? { writer: /, session (\S+)\)$/.exec(heading)?.[1] } : void 0;
}
async function writeHandoff(folder, draft, clock) {
  assertWritable(folder);
  const path2 = await inside(folder.root, HANDOFF);
  await mkdir2(await inside(folder.root, ".dsh"), { recursive: true });
  return withLock(folder.root, ".dsh/.handoff.lock", async () => {
    const data = await readWhole(path2, MAX_HANDOFF_BYTES) ?? Buffer.alloc(0);
    if (!isUnicode(data)) {
      throw new Refusal(HANDOFF_TEXT.notUtf8(HANDOFF));
    }
    const { head, body } = withField(decode(data), "updated", new Date(clock.now).toISOString());
    const isOurs = (seal, text2) => seal === sealOf(draft.session, text2);
    const earlier = body.replace(SECTION, (whole, seal, text2) => isOurs(seal, text2) ? "" : whole);
    const when = formatTime(clock.now, clock.zone);
    const note = draft.note && `**${when}** ${redact(draft.note)}

`;
    const section = redact(`# ${draft.title} (${when}, session ${shortId(draft.session)})

${draft.body}`).replace(
      /<!--(?= \/?session-continuity)/g,
      "<! --"
    );
    const sealed = `<!-- session-continuity ${sealOf(draft.replaceable ? draft.session : "", section)} -->
${section}
<!-- /session-continuity -->
`;
    const text = `${head}
${note}${sealed}${earlier.trim() ? `
${earlier.replace(/^\n+/, "")}` : ""}`;
    assertSize(HANDOFF, bytes(text), MAX_HANDOFF_BYTES);
    await writeAtomically(path2, text);
    return earlier.trim() !== "";
  });
}

// src/notes/handoff/find.ts
async function readHandoff(file, clock, problems) {
  const { path: path2, real, stats } = file;
  let text;
  try {
    text = decode(await readStart(real, Math.min(stats.size, FRONT_MATTER_CHARS)));
  } catch (error) {
    return void problems.push(HANDOFF_TEXT.unreadable(path2, messageOf(error)));
  }
  if (!text.trim() && stats.size <= FRONT_MATTER_CHARS) return void 0;
  const { fields, body, problem } = splitFrontMatter(text);
  if (problem) problems.push(FILES.brokenFrontMatter(path2, problem));
  const isPast = (date) => date !== void 0 && date.since <= clock.now + DAY;
  const updated = fields.get("updated");
  if (!updated) return { ...file, stated: [dateInFirstLines(text, clock.zone)].find(isPast) };
  const stated = parseDate(updated, clock.zone);
  if (isPast(stated)) return { ...file, stated, signature: signatureOf(updated, body) };
  problems.push(HANDOFF_TEXT.unclearDate(path2, updated));
  return file;
}
async function findHandoffs(root, patterns, clock) {
  const finder = new Finder(root);
  const { problems } = finder;
  const byEntry = await Promise.all(
    patterns.map(async (pattern) => {
      const files = await Promise.all((await finder.find(pattern)).map((file) => readHandoff(file, clock, problems)));
      return files.filter((file) => file !== void 0);
    })
  );
  return { byEntry, problems };
}

// src/indexing/notes.ts
var MAX_ENTRIES2 = 2e3;
var MAX_FILE_BYTES = MIB;
var TITLE_BYTES3 = 200;
var bodyOf = async (path2, size) => splitFrontMatter(decode(await readStart(path2, Math.min(size, MAX_FILE_BYTES)))).body;
async function handoffs(root, { handoffPaths }, clock) {
  const finder = new Finder(root);
  const files = await Promise.all(handoffPaths.map((pattern) => finder.find(pattern)));
  return files.flat().map((file) => ({
    id: file.path,
    revision: revisionOf(file.stats),
    async load() {
      const dated = await readHandoff(file, clock, []);
      const text = dated && await bodyOf(file.real, file.stats.size);
      return dated && { title: /^#+ +(.+)/m.exec(text)?.[1] ?? file.path, time: dateOf(dated).time, text };
    }
  }));
}
async function stashes(root, clock) {
  return (await listStashes(root, clock.zone)).stashes.map((stash) => ({
    id: `stash:${stashRef(stash)}`,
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
var NoteIndexer = class {
  #store;
  #settings;
  #faults;
  #batchBytes;
  /** By kind and workspace: the journal files as last indexed, and how many documents they made. */
  #journals = /* @__PURE__ */ new Map();
  constructor(store, settings, faults, batchBytes) {
    this.#store = store;
    this.#settings = settings;
    this.#faults = faults;
    this.#batchBytes = batchBytes;
  }
  /** A kind of note that cannot be indexed is a fault, and no reason to leave out the others. */
  async sync(workspace, clock) {
    const { cwd } = workspace;
    const faults = this.#faults;
    await faults.guard(
      "handoff files",
      async () => this.#put(workspace, "handoff", await handoffs(cwd, this.#settings, clock))
    );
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
    const gone = rows.filter(({ id }) => !wanted.has(id));
    for (const { key } of gone) await dropDocuments(store, "key", key);
    if (gone.length > 0 && isFile) await startErasing(store);
    const indexed = new Map(rows.map(({ id, revision }) => [id, revision]));
    const batch = new Batch(store, this.#batchBytes);
    try {
      for (const { id, revision, load: load2 } of [...wanted.values()].reverse()) {
        if (indexed.get(id) === revision) continue;
        const { text = "", time = 0, supersededBy = null, ...loaded } = await load2() ?? { title: "" };
        const title = clip(oneLine(publishable(loaded.title, MAX_MESSAGE_CHARS)), TITLE_BYTES3);
        const labels = isFile ? [{ at: time, role: "title", text: title }] : [];
        const body = [{ at: time, role: "text", text }];
        const document = { id, kind, title, time, path: null, revision, supersededBy };
        await putDocument(batch, workspace, document, { labels, body, from: BEGINNING, complete: true });
      }
    } finally {
      await batch.flush();
    }
  }
};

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
  CONFIG,
  readSettings,
  CHAT,
  excluded,
  explain,
  firstWord,
  takeFlags,
  assertWritable,
  SAME_MOMENT_MS,
  dateOf,
  HANDOFF_TEXT,
  decode,
  loadYaml,
  splitFrontMatter,
  HANDOFF,
  writeHandoff,
  findHandoffs,
  JOURNAL_TEXT,
  STREAMS,
  streamNamed,
  describe,
  JOURNAL,
  StreamReader,
  standingDecisions,
  countStanding,
  STASH,
  STASHES,
  stashRef,
  NoteIndexer,
  Refresher,
  quoteSummary,
  quoteTail,
  headline,
  remarks,
  resultsText,
  searchFor,
  read,
  viewOf,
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
