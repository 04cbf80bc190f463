window.__ModuleLoader__?.load?.({ id: "dsh-session-continuity", factory(require) {
var module = { exports: {} };
try {
"use strict";
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __hasOwnProp = Object.prototype.hasOwnProperty;
var __export = (target, all) => {
  for (var name in all)
    __defProp(target, name, { get: all[name], enumerable: true });
};
var __copyProps = (to, from, except, desc) => {
  if (from && typeof from === "object" || typeof from === "function") {
    for (let key of __getOwnPropNames(from))
      if (!__hasOwnProp.call(to, key) && key !== except)
        __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
  }
  return to;
};
var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

// src/client/index.tsx
var client_exports = {};
__export(client_exports, {
  apply: () => apply,
  inject: () => inject
});
module.exports = __toCommonJS(client_exports);
var import_react10 = require("react");

// src/messages/phrase.ts
var phrase = (en, zh) => ({ en, zh });
var FULL = phrase("The disk is full, so nothing was saved", "磁盘已满，未保存任何内容");
var FORBIDDEN = phrase("A file or folder may not be read or changed", "没有权限读取或修改某个文件或目录");
var SYSTEM_CAUSES = new Map(
  Object.entries({ ENOSPC: FULL, EDQUOT: FULL, EACCES: FORBIDDEN, EROFS: FORBIDDEN })
);

// src/messages/superseded.ts
var WITHDRAWN = "withdrawn";
var supersededBy = (id) => id === WITHDRAWN ? phrase("withdrawn", "已撤回") : phrase(`superseded by ${id}`, `已被 ${id} 取代`);

// src/messages/page.ts
var PAGE = {
  working: phrase("Working…", "处理中…"),
  replyNotKept: phrase(
    "This reply is no longer kept. Replies are not logged, so they are lost when DSH or this plugin restarts.",
    "此回复已不再保留。回复不写入日志，DSH 或本插件重启后即消失。"
  ),
  label: phrase("Session continuity", "会话接续"),
  close: phrase("Close", "关闭"),
  goesWithNext: phrase(" goes with your next message", "将随下一条消息发送"),
  stashSent: (name) => phrase(`Sent with this message: ${name}`, `已随本条消息发送：${name}`),
  isCut: phrase("It is long, so only its start and end go.", "内容较长，只会发送开头和结尾。"),
  loadAll: phrase("Load all", "加载全文"),
  remove: phrase("Remove", "移除"),
  previewNote: (bytes) => phrase(`Goes before your first message · ${bytes} bytes`, `随第一条消息发送 · ${bytes} 字节`),
  searchSessions: phrase("Search sessions", "搜索会话"),
  untitled: phrase("Untitled", "无标题"),
  searching: phrase("Searching…", "正在搜索…"),
  continuingFrom: phrase("Continuing from ", "接续自 "),
  alsoQuotes: phrase("Also quotes", "还引用了"),
  startingFresh: phrase("Starting fresh", "从头开始"),
  preview: phrase("Preview", "预览"),
  switch: phrase("Switch", "切换"),
  undo: phrase("Undo", "撤销"),
  dismiss: phrase("Dismiss", "忽略"),
  unsupported: phrase("This version of DSH does not allow that from here.", "当前版本的 DSH 不支持在此执行该操作。"),
  supersededBy,
  open: phrase("Open", "打开"),
  continueFromThis: phrase("Continue from this", "从此接续"),
  attach: phrase("Attach", "引用"),
  load: phrase("Load", "加载"),
  now: phrase("now", "刚刚"),
  picked: phrase("your pick", "手动选择"),
  clearPick: phrase("Clear pick", "取消选择"),
  pickGone: phrase(
    "The chat that you picked is gone, so this one starts fresh",
    "所选的会话已不存在，本会话将从头开始"
  ),
  otherWorkspace: (folder) => phrase(`From another workspace: ${folder}`, `来自另一个工作区：${folder}`),
  showMore: phrase("Show more", "显示更多"),
  moreResults: phrase("More results", "更多结果"),
  /** Says how many chats the list shows. The text is empty for a short list. */
  listed: (shown, more) => shown <= 4 ? phrase("", "") : phrase(
    `${shown} chats${more ? `, and ${more} more` : ""}.`,
    more ? `已显示 ${shown} 个会话，还有 ${more} 个。` : `共 ${shown} 个会话。`
  ),
  isArchived: phrase(
    "That chat is archived, and DSH does not open archived chats. You can still attach it or continue from it.",
    "该会话已归档，DSH 无法打开已归档的会话。你仍然可以引用它，或从它接续。"
  ),
  tooManyMentions: (limit) => phrase(`DSH allows ${limit} attached chats in one message.`, `DSH 的一条消息最多只能引用 ${limit} 个会话。`),
  continueInNewChat: phrase("Continue in a new chat", "在新会话中继续"),
  privateNotContinued: phrase("No chat can continue from a private one.", "无法从私密会话接续。"),
  ungroupedNotContinued: phrase(
    "This chat is in no workspace of this page. Add its folder as a workspace, start a chat there, and pick this one with Switch.",
    "本会话不属于页面中的任何工作区。请把它的目录添加为工作区，在其中新建会话，再点“切换”选择本会话。"
  ),
  presetNotCopied: phrase(
    "No new chat was opened, because DSH could not give it this chat's preset. Start a new session, choose its preset and access mode, and pick this chat with Switch.",
    "未打开新会话：DSH 无法让它沿用本会话的预设。请新建会话，选好预设和访问模式，再点“切换”选择本会话。"
  ),
  accessNotCopied: phrase(
    "No new chat was opened, because DSH could not give it this chat's access mode. Start a new session, choose its preset and access mode, and pick this chat with Switch.",
    "未打开新会话：DSH 无法让它沿用本会话的访问模式。请新建会话，选好预设和访问模式，再点“切换”选择本会话。"
  ),
  contextFull: (percent) => phrase(`context ${percent}% full`, `上下文已用 ${percent}%`),
  whyContinue: phrase(
    "DSH compacts a chat that fills up. A new one starts with a short pointer to this.",
    "上下文快满时，DSH 会压缩会话。新会话只带一段指向本会话的简短提示。"
  ),
  continuesFrom: (title) => phrase(`Continues from ${title || "an earlier chat"}`, `接续自${title ? ` ${title}` : "之前的会话"}`),
  sentNote: phrase("The model got this before your first message", "模型在你的第一条消息之前收到了以下内容"),
  openThatChat: phrase("Open that chat", "打开该会话"),
  makePrivate: phrase("Make private", "设为私密"),
  undoPrivate: phrase("Private · undo", "已设为私密 · 撤销"),
  decisions: phrase("Decisions", "决定"),
  aboutDecisions: phrase(
    "Every new chat in this workspace gets these, even without a pointer.",
    "本工作区的每个新会话都会收到这些决定，即使没有提示也一样。"
  ),
  notesGoFirst: phrase(
    "There is no pointer. This goes to the model with your first message:",
    "没有提示。以下内容会随你的第一条消息发给模型："
  ),
  pinPrompt: phrase("Or start from something that you typed in this chat:", "也可以从你在本会话中说过的话里选一句："),
  noDecisions: phrase(
    "None yet. Add a rule that later chats should keep.",
    "还没有决定。可以添加一条后续会话都应遵守的规则。"
  ),
  olderDecisions: phrase(
    "Older ones are in .dsh/journal/decisions.jsonl.",
    "更早的决定见 .dsh/journal/decisions.jsonl。"
  ),
  newDecision: phrase("A decision or rule", "决定或规则"),
  reason: phrase("Why (optional)", "原因（可选）"),
  add: phrase("Add", "添加"),
  withdraw: phrase("Withdraw", "撤回"),
  needsReload: phrase("DSH or this plugin has changed. Reload the page.", "DSH 或本插件已更新，请刷新页面。"),
  noAnswer: phrase("DSH did not answer.", "无法连接到 DSH。")
};

// src/platform/name.ts
var PLUGIN = "session-continuity";
var PACKAGE = `dsh-${PLUGIN}`;

// src/protocol.ts
var RPC_NAME = "session-continuity";
var STASH_ID_START = "continuity-stash-";
var PROTOCOL = 7;

// src/client/bridge.ts
var ROUTES = [
  ["/api", RPC_NAME],
  [`/${RPC_NAME}`, "call"]
];
function safely(work) {
  try {
    return work();
  } catch (error) {
    return void console.warn(`${RPC_NAME}:`, error);
  }
}
var NoAnswer = class extends Error {
};
var Bridge = class {
  /** A random id by which the plugin can distinguish this browser tab from others. */
  tabId = Math.random().toString(36);
  /** The ids of the commands that `ChatRow` shows, so that they stay visible when DSH collapses their turn. */
  unfoldedCommands = /* @__PURE__ */ new Set();
  /** The ids of the commands whose reply is shown above the prompt field. Their rows in the chat omit that reply. */
  dockedReplies = /* @__PURE__ */ new Set();
  /** The result of the latest call. `upgraded` means that the plugin and this page now use different protocols. */
  hostStatus = "up";
  #page;
  #listeners = /* @__PURE__ */ new Set();
  #routes = [...ROUTES];
  constructor(page) {
    this.#page = page;
  }
  get language() {
    const active = safely(() => this.#page.get("locale")?.getSnapshot?.().active);
    return /^zh/i.test(active ?? navigator.language) ? "zh" : "en";
  }
  /** Makes every view fetch its data again. Call it when the plugin's state or the language may have changed. */
  refreshViews = () => this.#listeners.forEach((listener) => safely(listener));
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
  call(sessionId, method, input) {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
    return this.#send({ language: this.language, zone, method, sessionId, input });
  }
  /** The chat's composer (its prompt field). Undefined if DSH does not show that chat. */
  composer(id) {
    const scope = safely(() => this.#page.get("sessions")?.scope?.(id));
    return scope && safely(() => scope.get("conversation")?.input.for(scope));
  }
  async open(id) {
    const [workspace, sessions] = [this.#page.get("uiWorkspace"), this.#page.get("sessions")];
    if (!safely(() => sessions?.list?.getSnapshot().byId[id])) await sessions?.refresh?.();
    if (workspace?.openSession) await workspace.openSession(id);
    else if (sessions?.open) await sessions.open(id);
    else throw new Error(PAGE.unsupported[this.language]);
  }
  /** Undefined for a chat that is in no workspace of the page, such as one that headless DSH made. */
  workspaceOf(id) {
    const workspaces = safely(() => this.#page.get("workspaces")?.list?.getSnapshot().items);
    return workspaces?.find(({ sessionIds }) => sessionIds.includes(id))?.workspaceId;
  }
  /** Creates a blank chat, asks DSH to give it the preset of the chat `like`, and returns its id. */
  async createChat(workspaceId, like) {
    const sessions = this.#page.get("sessions");
    if (!sessions?.create) throw new Error(PAGE.unsupported[this.language]);
    const listed = sessions.list?.getSnapshot().byId[like];
    const agentPreset = listed?.projectionValues?.agentPreset ?? listed?.agentPreset;
    const sessionId = await sessions.create({ workspaceId, agentPreset });
    if (agentPreset) await this.#page.get("connection")?.api?.agentPresets?.select?.({ sessionId, agentPreset });
    return sessionId;
  }
  #setHostStatus(status) {
    if (status === this.hostStatus) return;
    this.hostStatus = status;
    this.refreshViews();
  }
  async #send(call) {
    for (const route of this.#routes) {
      const [channel, endpoint] = route;
      const { ok, value } = await Promise.resolve().then(async () => ({ ...await this.#page.get("connection").rpc.call(channel, endpoint, call) })).catch(() => ({ ok: false, value: void 0 }));
      if (!ok || !value) continue;
      this.#routes = [route, ...ROUTES.filter((other) => other !== route)];
      if ("error" in value && this.hostStatus === "down") this.#setHostStatus("up");
      if ("error" in value) throw new Error(value.error);
      this.#setHostStatus(value.protocol === PROTOCOL ? "up" : "upgraded");
      if (this.hostStatus === "upgraded") throw new Error(PAGE.needsReload[this.language]);
      return value.result;
    }
    this.#setHostStatus("down");
    throw new NoAnswer(PAGE.noAnswer[this.language]);
  }
};

// src/client/command-row.tsx
var import_react3 = require("react");

// src/client/hooks.ts
var import_react = require("react");

// src/client/composer.ts
var onlyField = () => document.querySelector("[data-composer-card] :is(textarea, [contenteditable=true])");
var replaceChips = ({ draft, occurrences }, textFor) => occurrences.reduceRight(
  (text, { ref, offset, length }) => text.slice(0, offset) + textFor(ref) + text.slice(offset + length),
  draft
);
var textToSend = (draft) => draft.claim ? draft.draft : replaceChips(draft, (ref) => ref);
var mentionsIn = (text) => new Set(text.match(/dsh-session:[\w-]+/g));
function insertChip(composer, mention, label) {
  const draft = composer.state.getSnapshot();
  const counted = composer.caretSpan ? replaceChips(draft, () => "@").replace(draft.claim?.token.trim() ?? "", draft.claim ? "/" : "") : draft.draft;
  const caret = composer.caretSpan?.().end ?? onlyField()?.selectionEnd ?? counted.length;
  const at = (start) => ({ start, end: start, draftRev: composer.state.getSnapshot().draftRev });
  const gap = /\S/.test(counted[caret - 1] ?? "") ? " " : "";
  const chip = { source: "reference", ref: mention, label, appearance: "session", clipboardText: mention };
  return (!gap || composer.insertText(gap, at(caret))) && composer.insertReference(chip, at(caret + gap.length));
}
var selections = /* @__PURE__ */ new WeakMap();
function rememberSelection({ target }) {
  const selection = getSelection();
  if (target.isContentEditable && selection?.rangeCount)
    selections.set(target, selection.getRangeAt(0).cloneRange());
}
function focusComposer(composer) {
  const field = composer?.editor?.getRootElement() ?? onlyField();
  if (!field || field === document.activeElement) return;
  field.focus();
  if (!field.isContentEditable) return;
  const range = selections.get(field);
  const [end, selection] = [field.lastChild ?? field, getSelection()];
  if (range && field.contains(range.commonAncestorContainer))
    selection?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
  else selection?.collapse(end, end.childNodes.length);
}

// src/client/hooks.ts
var TYPING_PAUSE_MS = 150;
var SETTLE_MS = 40;
var RETRY_MS = { first: 500, longest: 15e3 };
var ChatContext = (0, import_react.createContext)(void 0);
function useChat() {
  const { bridge, sessionId } = (0, import_react.useContext)(ChatContext);
  const [version, advance] = (0, import_react.useReducer)((count) => count + 1, 0);
  (0, import_react.useEffect)(() => bridge.subscribe(advance), [bridge]);
  const call = (method, input) => bridge.call(sessionId, method, input);
  return { bridge, sessionId, version, language: bridge.language, call };
}
function useAnswer(ask, inputs, { delayMs = SETTLE_MS, repeatMs } = {}) {
  const [answer, setAnswer] = (0, import_react.useState)();
  (0, import_react.useEffect)(() => {
    let [isCurrent, retryMs] = [true, RETRY_MS.first];
    const askIn = (ms) => {
      if (isCurrent && typeof ms === "number")
        setTimeout(() => document.hidden ? askIn(RETRY_MS.first) : isCurrent && ask().then(settle).catch(retry), ms);
    };
    const settle = (value) => {
      if (isCurrent) setAnswer(value);
      askIn(repeatMs?.(value));
    };
    const retry = () => askIn(retryMs = Math.min(2 * retryMs, RETRY_MS.longest));
    askIn(delayMs);
    return () => void (isCurrent = false);
  }, inputs);
  return answer;
}
function useAction() {
  const { bridge, sessionId, language } = useChat();
  const [failure, setFailure] = (0, import_react.useState)();
  const clear = () => setFailure(void 0);
  (0, import_react.useEffect)(() => void (failure instanceof NoAnswer && bridge.hostStatus !== "down" && clear()));
  const act = (work) => () => {
    clear();
    void Promise.resolve().then(work).catch(setFailure).finally(bridge.refreshViews);
  };
  const actAndFocusComposer = (work) => act(() => {
    focusComposer(bridge.composer(sessionId));
    return work();
  });
  const error = failure instanceof TypeError ? PAGE.needsReload[language] : String(failure?.message ?? failure ?? "");
  return { error, act, actAndFocusComposer, clear };
}
function useListed(set, id) {
  const { bridge } = (0, import_react.useContext)(ChatContext);
  (0, import_react.useEffect)(() => {
    if (!id) return void 0;
    bridge[set].add(id);
    bridge.refreshViews();
    return () => {
      bridge[set].delete(id);
      bridge.refreshViews();
    };
  }, [id]);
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

// src/client/actions.ts
var MAX_MENTIONS = 3;
async function showChat(bridge, from, id) {
  const { archived } = await bridge.call(from, "locate", { id });
  if (archived) throw new Error(PAGE.isArchived[bridge.language]);
  await bridge.open(id);
}
async function attach(bridge, from, id) {
  const { mention, label } = await bridge.call(from, "locate", { id });
  const composer = bridge.composer(from);
  if (!composer) throw new Error(PAGE.unsupported[bridge.language]);
  const mentioned = mentionsIn(textToSend(composer.state.getSnapshot()));
  if (mentioned.has([...mentionsIn(mention)].at(-1))) return;
  if (mentioned.size >= MAX_MENTIONS) throw new Error(PAGE.tooManyMentions(MAX_MENTIONS)[bridge.language]);
  if (!insertChip(composer, mention, label)) throw new Error(PAGE.unsupported[bridge.language]);
}
async function continueInNewChat(bridge, from, workspaceId) {
  const id = await bridge.createChat(workspaceId, from);
  await bridge.call(id, "continueFrom", { id: from, page: bridge.tabId });
  await bridge.open(id);
  requestAnimationFrame(() => focusComposer(bridge.composer(id)));
}

// src/client/parts.tsx
var import_react2 = require("react");
var import_jsx_runtime = require("react/jsx-runtime");
var ErrorBoundary = class extends import_react2.Component {
  state = { failed: false };
  static getDerivedStateFromError() {
    return { failed: true };
  }
  render() {
    return this.state.failed ? null : this.props.children;
  }
};
function Button({ onClick, className = "", ...rest }) {
  const click = (event) => event.detail < 2 && onClick?.(event);
  return /* @__PURE__ */ (0, import_jsx_runtime.jsx)("button", { type: "button", ...rest, className: `dsc-button ${className}`, onClick: click });
}
var ContinuityIcon = ({ size = 16 }) => /* @__PURE__ */ (0, import_jsx_runtime.jsxs)(
  "svg",
  {
    width: size,
    height: size,
    viewBox: "0 0 16 16",
    fill: "none",
    stroke: "currentColor",
    strokeLinejoin: "round",
    "aria-hidden": true,
    children: [
      /* @__PURE__ */ (0, import_jsx_runtime.jsx)("path", { d: "M4 2h8a2.5 2.5 0 0 1 2.5 2.5V10a2.5 2.5 0 0 1-2.5 2.5H4.5l-3 2v-10A2.5 2.5 0 0 1 4 2Z" }),
      /* @__PURE__ */ (0, import_jsx_runtime.jsx)("path", { d: "M4.8 7.25h6.4M9 5l2.25 2.25L9 9.5", strokeLinecap: "round" })
    ]
  }
);
function MoreButton(props) {
  const focusNew = (0, import_react2.useRef)(void 0);
  (0, import_react2.useEffect)(() => {
    focusNew.current?.();
    focusNew.current = void 0;
  }, [props.count]);
  const ask = ({ currentTarget: { previousElementSibling: list } }) => {
    focusNew.current = () => list?.children[props.count]?.focus();
    props.onClick?.();
  };
  return props.onClick && /* @__PURE__ */ (0, import_jsx_runtime.jsx)(Button, { onClick: ask, children: props.children });
}
function moveFocus(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.nativeEvent.isComposing) return;
  const stops = [...event.currentTarget.querySelectorAll("input, button")];
  stops[stops.indexOf(event.target) + step]?.focus();
  event.preventDefault();
}
function Problem({ text }) {
  const shown = (0, import_react2.useRef)(null);
  (0, import_react2.useEffect)(() => void shown.current?.closest(".dsc-hit")?.scrollIntoView({ block: "nearest" }), [text]);
  return text ? /* @__PURE__ */ (0, import_jsx_runtime.jsx)("div", { className: "dsc-text dsc-error", role: "alert", ref: shown, children: text }) : null;
}
var QuotedPointer = ({ note, text }) => /* @__PURE__ */ (0, import_jsx_runtime.jsxs)(import_jsx_runtime.Fragment, { children: [
  /* @__PURE__ */ (0, import_jsx_runtime.jsx)("div", { className: "dsc-note", children: note }),
  /* @__PURE__ */ (0, import_jsx_runtime.jsx)("div", { className: "dsc-text dsc-scroll", tabIndex: 0, children: text })
] });
function timeAgo(time, language) {
  const minutes = Math.floor((Date.now() - time) / 6e4);
  const [hours, days] = [Math.floor(minutes / 60), Math.floor(minutes / 1440)];
  if (days >= 30 || minutes < -5) return new Date(time).toLocaleDateString(language, { dateStyle: "medium" });
  const format = (count, unit) => new Intl.RelativeTimeFormat(language, { numeric: "always" }).format(-count, unit);
  if (minutes <= 0) return PAGE.now[language];
  return days > 0 ? format(days, "day") : hours > 0 ? format(hours, "hour") : format(minutes, "minute");
}

// src/client/reply-view.tsx
var import_jsx_runtime2 = require("react/jsx-runtime");
function Hit({ hit, onPicked }) {
  const { bridge, sessionId, call, language } = useChat();
  const { act, actAndFocusComposer, error } = useAction();
  const { id, kind, ref, folder, supersededBy: supersededBy2, isClosed } = hit;
  const details = [
    ...hit.notes,
    ref,
    timeAgo(hit.time, language),
    folder,
    supersededBy2 && PAGE.supersededBy(supersededBy2)[language]
  ];
  return /* @__PURE__ */ (0, import_jsx_runtime2.jsxs)("li", { className: "dsc-hit", tabIndex: -1, children: [
    /* @__PURE__ */ (0, import_jsx_runtime2.jsxs)("div", { className: "dsc-line", children: [
      /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("span", { className: "dsc-label", children: /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("span", { className: "dsc-title", title: hit.title, children: hit.title || PAGE.untitled[language] }) }),
      /* @__PURE__ */ (0, import_jsx_runtime2.jsxs)("span", { className: "dsc-actions", children: [
        kind === "session" && /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Button, { onClick: act(() => showChat(bridge, sessionId, id)), children: PAGE.open[language] }),
        kind === "session" && onPicked && /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Button, { onClick: actAndFocusComposer(() => call("choose", { use: id }).then(onPicked)), children: PAGE.continueFromThis[language] }),
        kind === "session" && /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Button, { onClick: actAndFocusComposer(() => attach(bridge, sessionId, id)), children: PAGE.attach[language] }),
        isClosed !== void 0 && /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Button, { onClick: act(() => call("setClosed", { id, on: !isClosed })), children: (isClosed ? OPEN_WORK_TEXT.reopenButton : OPEN_WORK_TEXT.closeButton)[language] }),
        kind === "stash" && !folder && /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Button, { onClick: actAndFocusComposer(() => call("load", { ref })), children: PAGE.load[language] })
      ] })
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("div", { className: "dsc-text", children: hit.snippet }),
    /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("div", { className: "dsc-note", children: details.filter(Boolean).join(" · ") }),
    /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Problem, { text: error })
  ] });
}
function ReplyView(props) {
  const { language } = useChat();
  const { act, error } = useAction();
  const { kind, text, found } = props.reply;
  if (kind === "error") return /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Problem, { text });
  if (!found?.hits.length) return /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("div", { className: "dsc-text", children: text });
  return /* @__PURE__ */ (0, import_jsx_runtime2.jsxs)("div", { className: "dsc-scroll", children: [
    found.remarks.length > 0 && /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("div", { className: "dsc-note", children: found.remarks.join(" ") }),
    /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("ul", { className: "dsc-hits", children: found.hits.map((hit) => /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Hit, { hit, onPicked: props.onPicked }, `${hit.folder}/${hit.id}`)) }),
    /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(MoreButton, { count: found.hits.length, onClick: found.hasMore ? act(props.more) : void 0, children: PAGE.moreResults[language] }),
    /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Problem, { text: error })
  ] });
}

// src/client/command-row.tsx
var import_jsx_runtime3 = require("react/jsx-runtime");
var POLL_MS = 1e3;
function CommandRow({ node }) {
  const { bridge, call, language, version } = useChat();
  const { commandId: id, name, outcome } = node;
  const done = Boolean(outcome);
  const reply = useAnswer(async () => done ? call("reply", { id }) : void 0, [id, done, version], {
    repeatMs: (got) => got?.pending === true && POLL_MS
  });
  (0, import_react3.useEffect)(bridge.refreshViews, [bridge, done, reply?.late]);
  const waiting = { up: PAGE.working, down: PAGE.noAnswer, upgraded: PAGE.needsReload }[bridge.hostStatus];
  const placeholder = { kind: "success", text: (reply === null ? PAGE.replyNotKept : waiting)[language] };
  return /* @__PURE__ */ (0, import_jsx_runtime3.jsxs)("div", { className: "dsc dsc-card", children: [
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("div", { className: "dsc-note dsc-command", title: reply?.command, children: reply?.command ?? `/${name}` }),
    !bridge.dockedReplies.has(id) && /* @__PURE__ */ (0, import_jsx_runtime3.jsx)(ReplyView, { reply: reply ?? placeholder, more: () => call("reply", { id, more: true }) })
  ] });
}
function HostCommandRow({ node }) {
  return useChat().bridge.unfoldedCommands.has(node.commandId) ? null : /* @__PURE__ */ (0, import_jsx_runtime3.jsx)(CommandRow, { node });
}

// src/client/chat-rows.tsx
var import_jsx_runtime4 = require("react/jsx-runtime");
function match({ type, data }) {
  if (type === "user/message")
    return String(data?.id).startsWith(STASH_ID_START) ? { id: data.id, role: "start" } : null;
  if (type !== "command/run" && type !== "command/done") return null;
  return { id: String(data?.commandId), role: type === "command/run" ? "start" : "update" };
}
var rowDefinition = (commands) => ({
  kind: RPC_NAME,
  target: "chat",
  match,
  start: (_, { event: { seq, data } }) => ({
    seq,
    sentStash: data?.source?.summary,
    commandId: String(data?.commandId),
    name: String(data?.name),
    outcome: null
  }),
  update: ({ state }) => state && { ...state, outcome: {} },
  buildViewNode({ key, id, state, start }) {
    const location = start?.location;
    const isInTurn = location?.kind === "turn" || location?.kind === "step";
    if (!state || !isInTurn || !(state.sentStash || commands.includes(state.name))) return null;
    const place = { anchorSeq: state.seq, location, groupTree: "turn" };
    return { key, id, kind: RPC_NAME, target: "chat", visibility: "visible", ...place, data: state };
  }
});
function ChatRow({ node }) {
  const { language } = useChat();
  const row = node.data;
  useListed("unfoldedCommands", row.commandId);
  if (!row.sentStash) return /* @__PURE__ */ (0, import_jsx_runtime4.jsx)(CommandRow, { node: row });
  return /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("div", { className: "dsc dsc-note dsc-sent", children: PAGE.stashSent(row.sentStash)[language] });
}

// src/client/dock.tsx
var import_react7 = require("react");

// src/client/pointer-line.tsx
var import_react6 = require("react");

// src/client/decisions.tsx
var import_react4 = require("react");
var import_jsx_runtime5 = require("react/jsx-runtime");
function Decisions() {
  const { call, language, version } = useChat();
  const { act, error } = useAction();
  const [confirmation, setConfirmation] = (0, import_react4.useState)("");
  const isBusy = (0, import_react4.useRef)(false);
  const field = (0, import_react4.useRef)(null);
  const reason = (0, import_react4.useRef)(null);
  const found = useAnswer(() => call("decisions", {}).catch((failure) => failure.message), [version]);
  const { decisions, more, overBudget, prompts = [] } = typeof found === "object" ? found : {};
  const change = (work) => act(async () => {
    if (isBusy.current) return;
    isBusy.current = true;
    field.current?.focus();
    setConfirmation("");
    setConfirmation(await work().finally(() => isBusy.current = false));
  });
  const add = (event) => {
    event.preventDefault();
    const form = event.currentTarget;
    const [decision, rationale] = [field.current.value.trim(), reason.current.value.trim()];
    if (decision) change(() => call("decide", { decision, rationale }).then((text) => (form.reset(), text)))();
  };
  const addOnEnter = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    event.currentTarget.form.requestSubmit();
  };
  const startFrom = (prompt) => {
    field.current.value = prompt;
    field.current.focus();
  };
  const input = (label) => ({
    className: "dsc-search",
    placeholder: label,
    "aria-label": label
  });
  return /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)(import_jsx_runtime5.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("div", { className: "dsc-note", children: (decisions?.length === 0 ? PAGE.noDecisions : PAGE.aboutDecisions)[language] }),
    /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)("ul", { className: "dsc-hits dsc-scroll dsc-decisions", children: [
      decisions?.map(({ id, decision, rationale, time, mark }, index) => /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)("li", { className: "dsc-hit dsc-line dsc-decision", children: [
        /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)("div", { children: [
          /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("div", { className: "dsc-text", children: decision }),
          /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("div", { className: "dsc-note", children: [rationale, id, time && timeAgo(time, language)].filter(Boolean).join(" · ") }),
          mark && /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("div", { className: "dsc-note dsc-error", children: mark })
        ] }),
        id && /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(Button, { onClick: change(() => call("withdraw", { id })), children: PAGE.withdraw[language] })
      ] }, id || index)),
      more && /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("li", { className: "dsc-note", children: PAGE.olderDecisions[language] })
    ] }),
    !confirmation && /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("div", { className: "dsc-note", children: overBudget }),
    /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)("form", { className: "dsc-line", onSubmit: add, children: [
      /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("textarea", { ...input(PAGE.newDecision[language]), ref: field, rows: 1, onKeyDown: addOnEnter, autoFocus: true }),
      /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("input", { ...input(PAGE.reason[language]), ref: reason }),
      /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("button", { className: "dsc-button", children: PAGE.add[language] })
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("div", { className: "dsc-note dsc-text dsc-scroll dsc-short", role: "status", children: confirmation }),
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(Problem, { text: error || (typeof found === "string" ? found : "") }),
    prompts.length > 0 && /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)(import_jsx_runtime5.Fragment, { children: [
      /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("div", { className: "dsc-note", children: PAGE.pinPrompt[language] }),
      /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("div", { className: "dsc-scroll dsc-short dsc-prompts", role: "group", "aria-label": PAGE.pinPrompt[language], children: prompts.map((prompt, index) => /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(Button, { title: prompt, onClick: () => startFrom(prompt), children: prompt }, index)) })
    ] })
  ] });
}

// src/client/switcher.tsx
var import_react5 = require("react");
var import_jsx_runtime6 = require("react/jsx-runtime");
var PAGE_SIZE = 30;
function Switcher({ current, pick }) {
  const { call, language, version } = useChat();
  const [query, setQuery] = (0, import_react5.useState)("");
  const [count, setCount] = (0, import_react5.useState)(PAGE_SIZE);
  const search = () => call("sessions", { query, count }).catch((error) => ({ hits: [], remarks: [error.message], more: 0 }));
  const found = useAnswer(search, [query, count, version], { delayMs: query ? TYPING_PAUSE_MS : 0 });
  const label = PAGE.searchSessions[language];
  const pickFirst = ({ key, nativeEvent }) => {
    if (key === "Enter" && !nativeEvent.isComposing) void search().then(({ hits: [first] }) => first && pick(first.id));
  };
  return /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)("div", { className: "dsc-card", onKeyDown: moveFocus, children: [
    /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(
      "input",
      {
        className: "dsc-search",
        type: "search",
        autoFocus: true,
        "aria-label": label,
        placeholder: label,
        maxLength: 200,
        value: query,
        onChange: (event) => setQuery(event.target.value),
        onKeyDown: pickFirst
      }
    ),
    /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)("div", { className: "dsc-scroll", children: [
      /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("div", { children: found?.hits.map(({ id, title, time, snippet, notes, folder }) => /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)(
        "button",
        {
          type: "button",
          className: "dsc-option",
          "aria-current": id === current,
          onClick: () => pick(id),
          children: [
            /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("span", { className: "dsc-title", children: title || PAGE.untitled[language] }),
            /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("span", { className: "dsc-note", children: [folder, ...notes, timeAgo(time, language)].filter(Boolean).join(" · ") }),
            /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("span", { className: "dsc-note dsc-outcome", children: snippet })
          ]
        },
        id
      )) }),
      /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(
        MoreButton,
        {
          count: found?.hits.length ?? 0,
          onClick: found?.more ? () => setCount(count + PAGE_SIZE) : void 0,
          children: PAGE.showMore[language]
        }
      )
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("div", { className: "dsc-note", role: "status", children: found ? [PAGE.listed(found.hits.length, found.more)[language], ...found.remarks].join(" ").trim() : PAGE.searching[language] })
  ] });
}

// src/client/pointer-line.tsx
var import_jsx_runtime7 = require("react/jsx-runtime");
function PointerLine({ state: { pointer, notes, picked, dismissed } }) {
  const { call, language } = useChat();
  const { actAndFocusComposer, error } = useAction();
  const [panel, setPanel] = (0, import_react6.useState)();
  const line = (0, import_react6.useRef)(null);
  const toggle = (name) => /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(Button, { "aria-expanded": panel === name, onClick: () => setPanel(panel === name ? void 0 : name), children: PAGE[name][language] });
  const close = () => {
    line.current?.querySelector("[aria-expanded=true]")?.focus();
    setPanel(void 0);
  };
  const choose = (choice) => actAndFocusComposer(() => call("choose", choice).then(() => setPanel(void 0)));
  return /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)(
    "div",
    {
      className: "dsc-stack",
      onKeyDown: ({ key, nativeEvent }) => key === "Escape" && !nativeEvent.isComposing && close(),
      children: [
        /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)("div", { className: "dsc-line", ref: line, children: [
          /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("span", { className: "dsc-label dsc-pointer", role: "status", children: pointer ? /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)(import_jsx_runtime7.Fragment, { children: [
            /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("span", { children: PAGE.continuingFrom[language] }),
            /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("span", { className: "dsc-title", title: pointer.title, children: pointer.title || PAGE.untitled[language] }),
            /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)("span", { children: [
              /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("span", { className: "dsc-dot", children: " · " }),
              timeAgo(pointer.time, language),
              picked && ` · ${PAGE.picked[language]}`
            ] })
          ] }) : (dismissed || picked) && (dismissed ? PAGE.startingFresh : PAGE.pickGone)[language] }),
          /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)("span", { className: "dsc-actions", children: [
            (pointer || notes) && toggle("preview"),
            pointer && toggle("switch"),
            toggle("decisions"),
            picked && !dismissed && /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(Button, { onClick: choose({}), children: PAGE.clearPick[language] }),
            (pointer || dismissed || picked) && /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(Button, { onClick: choose({ off: !dismissed }), children: dismissed ? PAGE.undo[language] : PAGE.dismiss[language] })
          ] })
        ] }),
        pointer && pointer.related.length > 0 && /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)("div", { className: "dsc-note dsc-related", role: "status", children: [
          /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("span", { children: PAGE.alsoQuotes[language] }),
          pointer.related.map((title, place) => /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)(import_react6.Fragment, { children: [
            /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("span", { children: place === 0 ? " " : " · " }),
            /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("span", { className: "dsc-title", title, children: title || PAGE.untitled[language] })
          ] }, place))
        ] }),
        pointer?.folder && /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("div", { className: "dsc-note", children: PAGE.otherWorkspace(pointer.folder)[language] }),
        pointer && panel === "preview" && /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("div", { className: "dsc-card", children: /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(QuotedPointer, { note: PAGE.previewNote(pointer.bytes)[language], text: pointer.text }) }),
        notes && panel === "preview" && /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("div", { className: "dsc-card", children: /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(QuotedPointer, { note: PAGE.notesGoFirst[language], text: notes }) }),
        pointer && panel === "switch" && /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(Switcher, { current: pointer.id, pick: (use) => choose({ use })() }),
        panel === "decisions" && /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("div", { className: "dsc-card", children: /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(Decisions, {}) }),
        /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(Problem, { text: error })
      ]
    }
  );
}

// src/client/dock.tsx
var import_jsx_runtime8 = require("react/jsx-runtime");
var POLL_MS2 = 1500;
var isBlank = (session) => session.composerPhase === void 0 ? session.blank === true && !session.promptAttempted && !session.running : session.composerPhase === "blank";
function Dock({ session = {}, input }) {
  const { bridge, call, language, version } = useChat();
  const blank = isBlank(session);
  const draft = input ? textToSend(input) : "";
  const hasDraft = (0, import_react7.useRef)(false);
  hasDraft.current = draft !== "";
  (0, import_react7.useEffect)(bridge.refreshViews, [bridge, blank, session.running]);
  (0, import_react7.useEffect)(() => {
    return () => {
      if (!hasDraft.current) call("leave", { page: bridge.tabId }).catch(() => "the plugin stops waiting after an hour");
    };
  }, []);
  (0, import_react7.useEffect)(
    () => void (draft.startsWith("/") && call("typing", {}).catch(() => "the command will report the failure")),
    [draft]
  );
  const awaitsPrompt = (0, import_react7.useRef)(false);
  const watched = blank || awaitsPrompt.current ? session : void 0;
  const prompt = blank ? draft : "";
  const ask = () => call("state", { draft: prompt, page: blank ? bridge.tabId : void 0 });
  const timing = { delayMs: prompt ? TYPING_PAUSE_MS : void 0, repeatMs: () => blank && POLL_MS2 };
  const answer = useAnswer(ask, [version, watched, prompt], timing);
  const isOutdated = bridge.hostStatus === "upgraded";
  const state = isOutdated ? { stashes: [], warnings: [PAGE.needsReload[language]] } : answer;
  awaitsPrompt.current = Boolean(state?.reply?.late || state?.stashes.length);
  return state && /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(Contents, { state, blank: blank || isOutdated });
}
function Contents({ state, blank }) {
  const { call, language } = useChat();
  const { actAndFocusComposer, error } = useAction();
  const reply = blank || state.reply?.late ? state.reply : void 0;
  useListed("dockedReplies", reply?.id);
  const hasLine = blank && state.isServed;
  const warnings = blank ? state.warnings.join("\n") : "";
  const isPrivate = blank && state.isPrivate;
  if (!reply && !hasLine && !isPrivate && !warnings && state.stashes.length === 0) return null;
  const close = () => call("close", { id: reply.id });
  const more = () => call("reply", { id: reply.id, more: true });
  return /* @__PURE__ */ (0, import_jsx_runtime8.jsxs)("section", { className: "dsc dsc-dock dsc-stack", "aria-label": PAGE.label[language], children: [
    reply && /* @__PURE__ */ (0, import_jsx_runtime8.jsxs)("div", { className: "dsc-card dsc-reply", children: [
      /* @__PURE__ */ (0, import_jsx_runtime8.jsxs)("div", { className: "dsc-line", children: [
        /* @__PURE__ */ (0, import_jsx_runtime8.jsx)("span", { className: "dsc-note dsc-command", title: reply.command, children: reply.command }),
        /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(Button, { onClick: actAndFocusComposer(close), children: PAGE.close[language] })
      ] }),
      /* @__PURE__ */ (0, import_jsx_runtime8.jsx)("div", { className: "dsc-scroll", role: "status", tabIndex: 0, children: /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(ReplyView, { reply, more, onPicked: blank ? close : void 0 }) })
    ] }),
    hasLine && /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(PointerLine, { state }),
    isPrivate && /* @__PURE__ */ (0, import_jsx_runtime8.jsx)("div", { className: "dsc-actions", children: /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(Button, { onClick: actAndFocusComposer(() => call("setPrivate", { on: false })), children: PAGE.undoPrivate[language] }) }),
    /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(Problem, { text: warnings === reply?.text ? "" : warnings }),
    state.stashes.map(({ messageId, name, fileName: ref, isCut }) => /* @__PURE__ */ (0, import_jsx_runtime8.jsxs)("div", { className: "dsc-line", children: [
      /* @__PURE__ */ (0, import_jsx_runtime8.jsxs)("span", { className: "dsc-label", children: [
        /* @__PURE__ */ (0, import_jsx_runtime8.jsx)("span", { className: "dsc-title", children: name }),
        /* @__PURE__ */ (0, import_jsx_runtime8.jsx)("span", { children: PAGE.goesWithNext[language] })
      ] }),
      isCut && /* @__PURE__ */ (0, import_jsx_runtime8.jsx)("span", { className: "dsc-note", children: PAGE.isCut[language] }),
      /* @__PURE__ */ (0, import_jsx_runtime8.jsxs)("span", { className: "dsc-actions", children: [
        isCut && /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(Button, { onClick: actAndFocusComposer(() => call("load", { ref, full: true })), children: PAGE.loadAll[language] }),
        /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(Button, { onClick: actAndFocusComposer(() => call("unload", { messageId })), children: PAGE.remove[language] })
      ] })
    ] }, messageId)),
    /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(Problem, { text: error })
  ] });
}

// src/client/header.tsx
var import_dsh_client_ui_primitives = require("@deepseek-ai/dsh-client-ui-primitives");
var import_react8 = require("react");
var import_jsx_runtime9 = require("react/jsx-runtime");
var FIRST_STEP = { waitMs: 1e3, waits: 5 };
var NEARLY_FULL_PERCENT = 60;
function ChatHeader({ useProjection }) {
  const { bridge, sessionId, call, language, version } = useChat();
  const { act, error, clear } = useAction();
  const [shown, show] = (0, import_react8.useState)();
  const header = (0, import_react8.useRef)(null);
  const waits = (0, import_react8.useRef)(0);
  const repeatMs = (got) => !got && waits.current++ < FIRST_STEP.waits && FIRST_STEP.waitMs;
  const origin = useAnswer(() => call("origin", {}), [version], { repeatMs });
  const { projectedTokens, pressureTokens, contextWindow } = safely(() => useProjection?.("contextPressure")) ?? {};
  (0, import_react8.useEffect)(() => {
    if (shown === "menu")
      requestAnimationFrame(() => document.querySelector("[role=menuitem]:enabled")?.focus());
  }, [shown]);
  if (typeof origin?.isPrivate !== "boolean") return null;
  const { isPrivate, text, from } = origin;
  const workspaceId = !isPrivate && bridge.workspaceOf(sessionId);
  const percent = Math.min(100, Math.round(100 * (projectedTokens ?? pressureTokens) / contextWindow));
  const warning = workspaceId && percent >= NEARLY_FULL_PERCENT ? ` · ${PAGE.contextFull(percent)[language]}` : "";
  const label = PAGE.label[language];
  const close = () => {
    clear();
    show(void 0);
    header.current?.querySelector("button")?.focus();
  };
  const actions = {
    continue: act(() => workspaceId && continueInNewChat(bridge, sessionId, workspaceId)),
    pointer: () => show("pointer"),
    decisions: () => show("decisions"),
    private: act(async () => show({ confirmation: await call("setPrivate", { on: !isPrivate }) }))
  };
  const whyNot = isPrivate ? PAGE.privateNotContinued : PAGE.ungroupedNotContinued;
  const remark = workspaceId ? warning && PAGE.whyContinue[language] : whyNot[language];
  const continuesFrom = PAGE.continuesFrom(from?.title)[language];
  const items = [
    { id: "continue", label: PAGE.continueInNewChat[language] + warning, disabled: !workspaceId },
    ...remark ? [{ id: "remark", type: "label", text: remark }] : [],
    ...text ? [{ id: "pointer", label: continuesFrom }] : [],
    { id: "decisions", label: PAGE.decisions[language] },
    { id: "private", label: (isPrivate ? PAGE.undoPrivate : PAGE.makePrivate)[language] }
  ];
  const select = (id) => {
    close();
    actions[id]();
  };
  const anchor = /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(
    Button,
    {
      className: "dsc-menu-button",
      title: label + warning,
      "aria-label": label + warning,
      "aria-haspopup": "menu",
      "aria-expanded": shown === "menu",
      onClick: () => show(shown === "menu" ? void 0 : "menu"),
      children: /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(ContinuityIcon, {})
    }
  );
  const confirmation = typeof shown === "object" && shown.confirmation;
  const quoted = shown === "pointer" && text;
  const title = shown === "decisions" ? PAGE.decisions[language] : quoted ? continuesFrom : label;
  return /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)("div", { className: `dsc dsc-header ${warning && "dsc-urgent"}`, ref: header, children: [
    /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(
      import_dsh_client_ui_primitives.Menu,
      {
        portal: true,
        open: shown === "menu",
        anchor,
        items,
        listClassName: "dsc-menu",
        onSelect: select,
        onClose: () => show(void 0)
      }
    ),
    (workspaceId || isPrivate) && /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)(Button, { className: "dsc-continue", onClick: isPrivate ? actions.private : actions.continue, children: [
      (isPrivate ? PAGE.undoPrivate : PAGE.continueInNewChat)[language],
      warning && /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("span", { className: "dsc-warning", children: warning })
    ] }),
    text && /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Button, { className: "dsc-from", title: continuesFrom, onClick: actions.pointer, children: continuesFrom }),
    /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(
      import_dsh_client_ui_primitives.Modal,
      {
        open: Boolean(shown === "decisions" || quoted || confirmation || error),
        title,
        closeLabel: PAGE.close[language],
        className: "dsc-dialog",
        onClose: close,
        children: /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)("div", { className: "dsc dsc-dialog-body", children: [
          shown === "decisions" && /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Decisions, {}),
          quoted && /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(QuotedPointer, { note: PAGE.sentNote[language], text: quoted }),
          quoted && from && /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("div", { className: "dsc-actions", children: /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Button, { autoFocus: true, onClick: act(() => showChat(bridge, sessionId, from.id)), children: PAGE.openThatChat[language] }) }),
          confirmation && /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("div", { className: "dsc-text", children: confirmation }),
          /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Problem, { text: error })
        ] })
      }
    )
  ] });
}

// src/client/plugin-page.tsx
var import_dsh_client_ui_primitives2 = require("@deepseek-ai/dsh-client-ui-primitives");
var import_react9 = require("react");

// src/messages/settings-form.ts
var SETTINGS_FORM = {
  whatHappens: phrase(
    'Open a new chat in a folder where you have chatted before. The line "Continuing from …" appears above the message box, and a short pointer to that chat goes to the model with your first message. You can preview, switch or dismiss it there.',
    "在聊过的目录里新建会话，输入框上方会出现“接续自 …”。发送第一条消息时，模型会同时收到一段指向该会话的简短提示。你可以在那里预览、切换或忽略它。"
  ),
  commands: phrase("Commands", "命令"),
  settings: phrase("Settings", "设置"),
  enabled: phrase("Turned on", "启用"),
  enabledHint: phrase("While it is off, no chat is read or pointed to.", "关闭后不再读取会话，也不再发送提示。"),
  yes: phrase("Yes", "是"),
  no: phrase("No", "否"),
  language: phrase("Language", "语言"),
  languageHint: phrase(
    "For pointers and replies. Automatic follows your prompt.",
    "用于提示和命令回复。“自动”跟随你提问所用的语言。"
  ),
  languages: { auto: phrase("Automatic", "自动"), en: phrase("English", "English"), zh: phrase("中文", "中文") },
  size: phrase("Size of the pointer, in bytes", "提示的大小（字节）"),
  sizeHint: (usual) => phrase(
    `The default is ${usual}. A chat that you pick can get more.`,
    `默认为 ${usual}。手动选择的会话可引用更多内容。`
  ),
  exclude: phrase("Excluded folders", "排除的目录"),
  excludeHint: phrase(
    "One on each line, such as ~/clients. Their chats are never read, stored or pointed to, in any profile.",
    "每行一个，例如 ~/clients。这些目录中的会话在所有 profile 中都不会被读取、保存或引用。"
  ),
  none: phrase("None", "无"),
  save: phrase("Save", "保存"),
  saving: phrase("Saving…", "正在保存…"),
  saved: phrase("Saved.", "已保存。"),
  savedIn: (file) => phrase(
    `These and all other settings are in ${file}. Saving drops any comments inside our \`config:\`.`,
    `这些设置及其他设置都在 ${file} 中。保存时，本插件 \`config:\` 内的注释不会保留。`
  ),
  editIn: (file) => phrase(
    `To change them, edit the row \`- id: session-continuity\` in ${file}`,
    `如需修改，请编辑 ${file} 中的 \`- id: session-continuity\` 条目。`
  ),
  badSize: (expected) => phrase(`Nothing was saved. The size must be ${expected.en}.`, `未保存：大小应为 ${expected.zh}。`),
  badFolder: (line, expected) => phrase(
    `Nothing was saved, because "${line}" is unclear. Enter ${expected.en}.`,
    `未保存：无法识别“${line}”。请填写${expected.zh}。`
  ),
  excludeChanged: phrase(
    "Nothing was saved, because the excluded folders were changed elsewhere while you edited them. Reload the page, and make your change again.",
    "未保存：编辑期间，排除的目录已在别处被修改。请刷新页面后重新修改。"
  ),
  needsFile: (file) => phrase(
    `Nothing was saved, because this form cannot keep the settings as they are now written. Edit them in ${file}`,
    `未保存：此表单无法保留这些设置目前的写法。请直接编辑 ${file}`
  ),
  notSaved: (cause) => phrase(`DSH did not save the settings: ${cause}`, `DSH 未能保存设置：${cause}`)
};

// src/messages/slash.ts
var same = (text) => phrase(text, text);
var MAIN_COMMANDS = [
  [same("/continuity"), phrase("Show this chat's pointer, and why it was chosen", "查看本会话的提示及选择原因")],
  [phrase("/recall <words>", "/recall <关键词>"), phrase("Search earlier chats", "搜索以前的会话")],
  [same("/continuity open"), phrase("List unfinished work", "列出未完成的工作")],
  [
    phrase("/stash save|load <name>", "/stash save|load <名称>"),
    phrase("Save a note of this chat, or send one with your next message", "暂存本会话的笔记，或随下一条消息发送")
  ],
  [
    phrase("/continuity decide <rule>", "/continuity decide <规则>"),
    phrase("Record a rule that later pointers quote", "记录一条规则，之后的提示都会引用")
  ],
  [same("/continuity private"), phrase("Hide this chat from pointers and search", "不让本会话出现在提示和搜索中")],
  [same("/continuity help"), phrase("List all commands", "列出全部命令")]
];
var OTHER_COMMANDS = [
  [
    same("/continuity off|on|use <id>"),
    phrase("Start with no pointer, or from another chat", "不带提示开始，或改从另一个会话接续")
  ],
  [same("/continuity private off"), phrase("Stop hiding this chat", "取消本会话的私密状态")],
  [
    same("/continuity close|reopen <id>"),
    phrase("Close unfinished work, or undo that", "关闭未完成的工作，或撤销关闭")
  ],
  [same("/continuity forget|unforget <id>"), phrase("Hide another chat, or undo that", "隐藏另一个会话，或撤销隐藏")],
  [
    phrase("/continuity handoff [note]", "/continuity handoff [备注]"),
    phrase("Write a file for the next chat to read", "写一份交接文件给下一个会话")
  ],
  [same("/continuity decisions|withdraw <id>"), phrase("List the rules, or withdraw one", "列出决定，或撤回一条")],
  [same("/stash list|rm|restore"), phrase("List stashes, remove one, or bring it back", "列出、删除或恢复暂存")],
  [same("/stash save --write, /continuity handoff --write"), phrase("Have the agent write the note", "让助手撰写笔记")]
];
var SLASH = {
  mainCommands: MAIN_COMMANDS,
  help(settingsFile) {
    const all = [...MAIN_COMMANDS.slice(0, -1), ...OTHER_COMMANDS];
    const list = (language) => all.map(([typed, does]) => `
${typed[language]} — ${does[language]}`).join("");
    return phrase(
      `The settings are under Plugins → Session Continuity (on DSH 0.1: Settings → Plugins, read-only), and are kept in ${settingsFile}
${list("en")}`,
      `设置见“插件 → 会话接续”（DSH 0.1 中为“设置 → 插件”，只能查看），保存在 ${settingsFile}
${list("zh")}`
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
  continuityHint: same(
    "help | off | on | use <id> | private | forget <id> | open | close <id> | handoff | decide | withdraw <id> | decisions"
  ),
  recall: phrase("Search earlier sessions", "搜索以前的会话"),
  recallHint: phrase("<words> [--all] [--page <n>]", "<关键词> [--all] [--page <n>]"),
  stashHint: phrase("save | load | list | rm | restore", "save | load | list | rm | restore"),
  stash: phrase("Put context aside by name, or load it", "按名称暂存或加载上下文")
};

// src/client/plugin-page.tsx
var import_jsx_runtime10 = require("react/jsx-runtime");
var hasSettingsForm = import_dsh_client_ui_primitives2.SettingsForm !== void 0;
var Table = ({ rows }) => /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("dl", { className: "dsc-table", children: rows.map(([name, value], place) => /* @__PURE__ */ (0, import_jsx_runtime10.jsxs)(import_react9.Fragment, { children: [
  /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("dt", { children: name }),
  /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("dd", { className: "dsc-text", children: value })
] }, place)) });
function PluginPage() {
  const { call, language, version } = useChat();
  const ask = () => call("settings", {}).catch((error) => error instanceof NoAnswer ? Promise.reject(error) : error);
  const view = useAnswer(ask, [version]);
  if (view instanceof Error) return /* @__PURE__ */ (0, import_jsx_runtime10.jsx)(Problem, { text: view.message });
  return /* @__PURE__ */ (0, import_jsx_runtime10.jsxs)("div", { className: "dsc dsc-page", children: [
    /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("div", { children: SETTINGS_FORM.whatHappens[language] }),
    /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("h4", { children: SETTINGS_FORM.commands[language] }),
    /* @__PURE__ */ (0, import_jsx_runtime10.jsx)(
      Table,
      {
        rows: SLASH.mainCommands.map(([typed, does]) => [/* @__PURE__ */ (0, import_jsx_runtime10.jsx)("code", { children: typed[language] }, ""), does[language]])
      }
    ),
    /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("h4", { children: SETTINGS_FORM.settings[language] }),
    view && (view.canSave && hasSettingsForm ? /* @__PURE__ */ (0, import_jsx_runtime10.jsx)(Form, { view }) : /* @__PURE__ */ (0, import_jsx_runtime10.jsx)(ValuesInForce, { view })),
    view && /* @__PURE__ */ (0, import_jsx_runtime10.jsx)(Problem, { text: view.warnings.join("\n") })
  ] });
}
function ValuesInForce({ view: { values, file } }) {
  const { language } = useChat();
  const rows = [
    [SETTINGS_FORM.enabled[language], (values.enabled ? SETTINGS_FORM.yes : SETTINGS_FORM.no)[language]],
    [SETTINGS_FORM.language[language], SETTINGS_FORM.languages[values.language][language]],
    [SETTINGS_FORM.size[language], values.size],
    [SETTINGS_FORM.exclude[language], values.exclude || SETTINGS_FORM.none[language]]
  ];
  return /* @__PURE__ */ (0, import_jsx_runtime10.jsxs)(import_jsx_runtime10.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime10.jsx)(Table, { rows }),
    /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("div", { className: "dsc-note", children: SETTINGS_FORM.editIn(file)[language] })
  ] });
}
function Form({ view }) {
  const { call, language } = useChat();
  const { act, error, clear } = useAction();
  const [changes, setChanges] = (0, import_react9.useState)({});
  const [progress, setProgress] = (0, import_react9.useState)();
  const values = { ...view.values, ...changes };
  const change = (next) => {
    clear();
    setProgress(void 0);
    const excludeBefore = changes.exclude === void 0 ? view.values.exclude : changes.excludeBefore;
    setChanges({ ...changes, ...next, excludeBefore });
  };
  const save = act(async () => {
    setProgress("saving");
    await call("saveSettings", changes).finally(() => setProgress(void 0));
    setChanges((latest) => ({ ...latest, excludeBefore: changes.exclude ?? latest.excludeBefore }));
    setProgress("saved");
  });
  (0, import_react9.useEffect)(() => void (progress === "saved" && setChanges({})), [view]);
  const field = (name, hint, control) => /* @__PURE__ */ (0, import_jsx_runtime10.jsxs)("div", { className: "dsc-field", children: [
    /* @__PURE__ */ (0, import_jsx_runtime10.jsxs)("div", { children: [
      /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("div", { className: "dsc-title", children: SETTINGS_FORM[name][language] }),
      /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("div", { className: "dsc-note", children: hint })
    ] }),
    control
  ] });
  const textProps = (name) => ({
    className: "dsc-search",
    "aria-label": SETTINGS_FORM[name][language],
    value: values[name],
    onChange: ({ target }) => change({ [name]: target.value })
  });
  const languages = Object.entries(SETTINGS_FORM.languages).map(([value, name]) => ({ value, label: name[language] }));
  const dirty = Object.keys(changes).length > 0 && progress !== "saved";
  return /* @__PURE__ */ (0, import_jsx_runtime10.jsxs)(
    import_dsh_client_ui_primitives2.SettingsForm,
    {
      labels: { save: SETTINGS_FORM.save[language], saving: SETTINGS_FORM.saving[language] },
      state: { available: true, writable: true, dirty, saving: progress === "saving" },
      onSave: save,
      onDiscard: clear,
      children: [
        field(
          "enabled",
          SETTINGS_FORM.enabledHint[language],
          /* @__PURE__ */ (0, import_jsx_runtime10.jsx)(import_dsh_client_ui_primitives2.Switch, { label: SETTINGS_FORM.enabled[language], checked: values.enabled, onChange: (enabled) => change({ enabled }) })
        ),
        field(
          "language",
          SETTINGS_FORM.languageHint[language],
          /* @__PURE__ */ (0, import_jsx_runtime10.jsx)(
            import_dsh_client_ui_primitives2.SegmentedControl,
            {
              id: "dsc-language",
              label: SETTINGS_FORM.language[language],
              options: languages,
              value: values.language,
              onChange: (chosen) => change({ language: chosen })
            }
          )
        ),
        field(
          "size",
          SETTINGS_FORM.sizeHint(view.defaultSize)[language],
          /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("input", { inputMode: "numeric", size: 8, ...textProps("size") })
        ),
        field("exclude", SETTINGS_FORM.excludeHint[language], /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("textarea", { rows: 3, spellCheck: false, ...textProps("exclude") })),
        /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("div", { className: "dsc-note", children: SETTINGS_FORM.savedIn(view.file)[language] }),
        /* @__PURE__ */ (0, import_jsx_runtime10.jsx)(Problem, { text: error }),
        /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("div", { role: "status", children: progress === "saved" && SETTINGS_FORM.saved[language] })
      ]
    }
  );
}

// src/client/slash-menu.ts
var import_dsh_client_ui_primitives3 = require("@deepseek-ai/dsh-client-ui-primitives");
var ICONS = import_dsh_client_ui_primitives3.IconSearchOutlineRegular && {
  continuity: ContinuityIcon,
  recall: import_dsh_client_ui_primitives3.IconSearchOutlineRegular,
  stash: import_dsh_client_ui_primitives3.IconArchiveOutlineRegular
};
function decorateSlashMenu(menu, ours, bridge) {
  const decorated = (entry) => {
    if (!ours.includes(entry.name)) return entry;
    const [name, { language }] = [entry.name, bridge];
    const look = { icon: ICONS?.[name], label: SLASH.titles[name][language], description: SLASH[name][language] };
    return { ...entry, ...look };
  };
  const prototype = Object.getPrototypeOf(menu);
  const original = prototype.candidates;
  if (!Object.hasOwn(prototype, "candidates") || original.constructor.name !== "AsyncFunction") return () => {
  };
  prototype.candidates = async function(...request) {
    const entries = await original.apply(this, request);
    return safely(() => entries.map(decorated)) ?? entries;
  };
  return () => void (prototype.candidates = original);
}

// src/client/style.css
var style_default = "/* The colours are DSH's theme variables. If DSH renames one, its fallback suits both the light and the dark theme. */\n.dsc {\n  --dsc-muted: var(--dsw-alias-label-tertiary, #81858c);\n  --dsc-line: var(--dsw-alias-border-l2, #8883);\n  --dsc-hover: var(--dsw-alias-interactive-bg-hover, #8882);\n  --dsc-accent: var(--dsw-alias-state-business-primary, #4176e6);\n  color: var(--dsw-alias-label-secondary, inherit);\n  font-size: 13px;\n  line-height: 20px;\n  text-align: start;\n}\n.dsc,\n.dsc * {\n  box-sizing: border-box;\n}\n.dsc :focus-visible {\n  outline: 2px solid var(--dsc-accent);\n  outline-offset: -2px;\n}\n.dsc-dock {\n  position: relative;\n  flex: none;\n  width: calc(100% - 2 * var(--dsh-composer-side-clearance, 16px));\n  max-width: var(--dsh-composer-card-max-width, 780px);\n  /* DSH centres a blank chat's composer, so a taller dock would be cut off at the top. */\n  max-height: max(96px, 100vh - 260px);\n  margin: 0 auto;\n  overflow-y: auto;\n}\n/* Our part of the header gets only the room that the chat's title and DSH's own buttons leave. */\ndiv:has(> [data-slot] > .dsc-header) {\n  flex-grow: 1;\n}\n.dsc-header {\n  display: flex;\n  flex: 1 1 0;\n  align-items: center;\n  min-width: 28px;\n  container-type: inline-size;\n  color: var(--dsc-muted);\n  font-size: 12px;\n}\n/* The desktop window can still be dragged by the empty room. */\n[data-platform='darwin'] .dsc-header {\n  -webkit-app-region: drag;\n}\n.dsc-header > * {\n  flex: none;\n  -webkit-app-region: no-drag;\n}\n.dsc-header .dsc-menu-button {\n  display: flex;\n  padding: 6px;\n  color: var(--dsw-alias-label-secondary, inherit);\n}\n.dsc-header > .dsc-from {\n  flex: 0 1 auto;\n  max-width: 320px;\n  overflow: hidden;\n  text-overflow: ellipsis;\n}\n.dsc-urgent :is(.dsc-menu-button, .dsc-continue) {\n  color: var(--dsc-accent);\n}\n.dsc-urgent .dsc-menu-button {\n  background: color-mix(in srgb, var(--dsc-accent) 14%, transparent);\n}\n/* The menu has each of these shortcuts too. */\n@container (width < 460px) {\n  .dsc-urgent > .dsc-from {\n    display: none;\n  }\n}\n@container (width < 340px) {\n  .dsc-from,\n  .dsc-warning {\n    display: none;\n  }\n}\n@container (width < 190px) {\n  .dsc-continue {\n    display: none;\n  }\n}\n[role='menu'].dsc-menu {\n  max-width: min(320px, 100vw - 24px);\n}\n[role='dialog'].dsc-dialog {\n  width: min(600px, 100%);\n}\n.dsc-stack,\n.dsc-dialog-body {\n  display: flex;\n  flex-direction: column;\n  gap: 4px;\n}\n.dsc-stack > .dsc-line,\n.dsc-stack > .dsc-note,\n.dsc-stack > .dsc-error {\n  padding: 0 4px 0 12px;\n}\n.dsc-line {\n  display: flex;\n  flex-wrap: wrap;\n  align-items: center;\n  column-gap: 16px;\n}\n.dsc-label {\n  display: flex;\n  flex: 1 1 240px;\n  min-width: 0;\n  color: var(--dsc-muted);\n  white-space: pre;\n}\n/* Where the title would get only a few letters, the words after it move to the next line, without their dot. */\n.dsc-pointer {\n  flex-wrap: wrap;\n  column-gap: 12px;\n  overflow: hidden;\n}\n.dsc-pointer > .dsc-title {\n  flex: 1 1 140px;\n  max-width: max-content;\n  margin-left: -12px;\n}\n.dsc-dot {\n  display: inline-block;\n  width: 12px;\n  margin-left: -12px;\n}\n.dsc-title {\n  overflow: hidden;\n  color: var(--dsw-alias-label-primary, inherit);\n  text-overflow: ellipsis;\n  white-space: nowrap;\n}\n.dsc-related {\n  display: flex;\n  white-space: pre;\n}\n/* The titles share the width equally, so a long one cannot squeeze out a short one. */\n.dsc-related > .dsc-title {\n  flex: 1;\n  max-width: max-content;\n}\n.dsc-actions {\n  display: flex;\n  flex-wrap: wrap;\n  /* When the buttons wrap below the label, this aligns their text with the label's text. */\n  margin-left: -8px;\n}\n.dsc-button,\n.dsc-option {\n  padding: 3px 8px;\n  border: 0;\n  border-radius: 8px;\n  background: none;\n  color: inherit;\n  font: inherit;\n  white-space: nowrap;\n  cursor: pointer;\n}\n.dsc-button:hover,\n.dsc-button[aria-expanded='true'],\n.dsc-option:hover {\n  background: var(--dsc-hover);\n}\n.dsc-option {\n  display: grid;\n  grid-template-columns: minmax(40%, 1fr) minmax(0, auto);\n  align-items: baseline;\n  column-gap: 12px;\n  width: 100%;\n  padding: 5px 8px;\n  text-align: start;\n}\n.dsc-option > .dsc-note {\n  overflow: hidden;\n  text-overflow: ellipsis;\n}\n.dsc-outcome {\n  grid-column: 1 / -1;\n}\n.dsc-option[aria-current='true'] .dsc-title,\n.dsc-hit .dsc-button {\n  color: var(--dsc-accent);\n}\n.dsc-card {\n  display: flex;\n  flex-direction: column;\n  gap: 4px;\n  padding: 8px 12px;\n  border: 1px solid var(--dsc-line);\n  border-radius: 12px;\n  background: var(--dsw-alias-bg-base, Canvas);\n}\n.dsc-reply > .dsc-line,\n.dsc-decision {\n  flex-wrap: nowrap;\n  justify-content: space-between;\n}\n.dsc-reply > .dsc-scroll > .dsc-text {\n  padding: 3px 0;\n}\n.dsc-command {\n  overflow: hidden;\n  text-overflow: ellipsis;\n  white-space: nowrap;\n}\n.dsc-sent {\n  text-align: end;\n}\n.dsc-scroll {\n  min-width: 0;\n  max-height: min(280px, 35vh);\n  overflow-y: auto;\n}\n.dsc-scroll .dsc-scroll {\n  max-height: none;\n}\n.dsc-text {\n  overflow-wrap: anywhere;\n  white-space: pre-wrap;\n}\n.dsc-note {\n  color: var(--dsc-muted);\n  font-size: 12px;\n  overflow-wrap: anywhere;\n}\n.dsc-note:empty {\n  display: none;\n}\n.dsc-error {\n  color: var(--dsw-alias-state-error-primary, #e5484d);\n}\n.dsc-search {\n  min-width: 0;\n  padding: 5px 8px;\n  border: 1px solid var(--dsc-line);\n  border-radius: 8px;\n  background: none;\n  color: var(--dsw-alias-label-primary, inherit);\n  font: inherit;\n}\nform.dsc-line {\n  gap: 4px;\n}\nform > .dsc-search {\n  flex: 1 1 160px;\n}\nform > textarea.dsc-search {\n  flex-basis: 100%;\n  max-height: 120px;\n  field-sizing: content;\n  resize: vertical;\n}\n.dsc-decisions {\n  flex: none;\n}\n.dsc-scroll.dsc-short {\n  flex: none;\n  max-height: 104px;\n}\n.dsc-prompts > .dsc-button {\n  display: block;\n  width: 100%;\n  overflow: hidden;\n  text-align: start;\n  text-overflow: ellipsis;\n}\n.dsc-hits {\n  margin: 0;\n  padding: 0;\n  list-style: none;\n}\n.dsc-hit + .dsc-hit {\n  margin-top: 6px;\n  padding-top: 4px;\n  border-top: 1px solid var(--dsc-line);\n}\n.dsc-page {\n  display: flex;\n  flex-direction: column;\n  gap: 8px;\n}\n.dsc-page h4 {\n  margin: 16px 0 0;\n  color: var(--dsw-alias-label-primary, inherit);\n  font-size: 14px;\n  font-weight: 500;\n}\n.dsc-table {\n  display: grid;\n  grid-template-columns: fit-content(50%) 1fr;\n  gap: 4px 24px;\n  margin: 0;\n}\n.dsc-table dt {\n  color: var(--dsw-alias-label-primary, inherit);\n}\n.dsc-table dd {\n  margin: 0;\n}\n.dsc-table code {\n  font: 12px var(--ds-font-family-code, monospace);\n}\n.dsc-field {\n  display: flex;\n  flex-wrap: wrap;\n  align-items: center;\n  justify-content: space-between;\n  gap: 6px 16px;\n  padding: 10px 0;\n}\n.dsc-field + .dsc-field {\n  border-top: 0.5px solid var(--dsc-line);\n}\n.dsc-field > textarea {\n  width: 100%;\n  resize: vertical;\n}\n";

// src/client/index.tsx
var import_jsx_runtime11 = require("react/jsx-runtime");
var inject = [];
function chatView(Inner, bridge) {
  return (props) => typeof props.sessionId === "string" ? /* @__PURE__ */ (0, import_jsx_runtime11.jsx)(ErrorBoundary, { children: /* @__PURE__ */ (0, import_jsx_runtime11.jsx)(ChatContext.Provider, { value: { bridge, sessionId: props.sessionId }, children: /* @__PURE__ */ (0, import_jsx_runtime11.jsx)(Inner, { ...props }) }) }, props.sessionId) : null;
}
function mount(page) {
  const bridge = new Bridge(page);
  const slots = page.get("slots");
  const fillSlot = (entry, view) => safely(() => slots.inject(entry.name, () => safely(() => slots.register(entry, view)) ?? (() => {
  })));
  page.effect(() => {
    const style = document.head.appendChild(Object.assign(document.createElement("style"), { textContent: style_default }));
    const stop = new AbortController();
    window.addEventListener("focus", bridge.refreshViews, { signal: stop.signal });
    window.addEventListener("focusout", rememberSelection, { signal: stop.signal });
    return () => {
      style.remove();
      stop.abort();
    };
  });
  for (const event of ["command/executed", "locale/change", "connection/reset"])
    safely(() => page.on(event, bridge.refreshViews));
  page.inject(["remote"], ({ remote }) => void safely(() => remote.$on("commands/change", bridge.refreshViews)));
  fillSlot({ name: "conversation.input.dock", id: RPC_NAME, order: 30 }, chatView(Dock, bridge));
  fillSlot({ name: "conversation.session.header.actions", id: RPC_NAME, order: 1e3 }, chatView(ChatHeader, bridge));
  const pluginPage = chatView(PluginPage, bridge);
  const withoutChat = () => (0, import_react10.createElement)(pluginPage, { sessionId: "" });
  const label = () => PAGE.label[bridge.language];
  if (hasSettingsForm) fillSlot({ name: "plugins.bundle.config", key: PACKAGE }, withoutChat);
  else fillSlot({ name: "settings.plugins.tab", id: RPC_NAME, order: 100, label }, withoutChat);
  let rows;
  const drawCommands = (names) => {
    for (const key of names) fillSlot({ name: "conversation.chat.commandview", key }, chatView(HostCommandRow, bridge));
    page.inject(["commandUi"], (scope) => {
      safely(() => scope.effect(() => decorateSlashMenu(scope.commandUi, names, bridge)));
    });
    page.inject(["uiConversation"], ({ uiConversation }) => {
      fillSlot({ name: "conversation.chat.node", key: RPC_NAME }, chatView(ChatRow, bridge));
      safely(() => uiConversation.events.register(rowDefinition(names)));
    });
  };
  const fillRows = () => rows ??= bridge.call("", "commands", {}).then(drawCommands).catch(() => rows = void 0);
  bridge.subscribe(fillRows);
  fillRows();
}
function apply(page) {
  safely(() => page.inject(["slots", "connection"], (scope) => void safely(() => mount(scope))));
}
} catch (error) {
  console.warn("session-continuity:", error);
  return { inject: [], apply() {} };
}
return module.exports;
} });
