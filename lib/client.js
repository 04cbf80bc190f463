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

// src/protocol.ts
var RPC_NAME = "session-continuity";
var PROTOCOL = 4;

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
  isCut: phrase("It is long, so only its start and end go.", "内容较长，只会发送开头和结尾。"),
  loadAll: phrase("Load all", "加载全文"),
  remove: phrase("Remove", "移除"),
  previewNote: (bytes) => phrase(`Goes before your first message · ${bytes} bytes`, `随第一条消息发送 · ${bytes} 字节`),
  searchSessions: phrase("Search sessions", "搜索会话"),
  untitled: phrase("Untitled", "无标题"),
  searching: phrase("Searching…", "正在搜索…"),
  continuingFrom: phrase("Continuing from ", "接续自 "),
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
  /** A short list needs no count. */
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
    "Pointers in this workspace quote these, newest first.",
    "本工作区的提示会引用这些决定，最新的在前。"
  ),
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
  /** Each visible chat's composer, by the chat's id. Newer hosts can show two chats at once. */
  composers = /* @__PURE__ */ new Map();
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
    return this.#send({ ...this.#languageAndZone(), method, sessionId, input });
  }
  /** The names of the slash commands that DSH has accepted from this plugin. */
  commands() {
    return this.#send({ ...this.#languageAndZone(), method: "commands" });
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
  #languageAndZone() {
    return { language: this.language, zone: Intl.DateTimeFormat().resolvedOptions().timeZone ?? "" };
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
var FIELDS = "[data-composer-card] :is(textarea, [contenteditable=true])";
var mentionsIn = ({ draft, chips = [] }) => new Set([draft, ...chips.map(({ ref }) => ref)].join(" ").match(/dsh-session:[\w-]+/g));
function insert(composer, text) {
  const { actions, draft } = composer;
  const spaced = `${/\S$/.test(draft ?? "") ? " " : ""}${text} `;
  if (actions?.insertText && actions.captureInsertion)
    return actions.insertText(spaced, actions.captureInsertion()) !== false;
  if (!actions?.setDraft || draft === void 0) return false;
  composer.draft = draft + spaced;
  actions.setDraft(composer.draft);
  return true;
}
function focusComposer({ dock } = {}) {
  const follows = (field2) => dock && dock.compareDocumentPosition(field2) & Node.DOCUMENT_POSITION_FOLLOWING;
  const field = [...document.querySelectorAll(FIELDS)].find(follows);
  field?.__lexicalEditor?.focus?.();
  field?.focus();
  if (field instanceof HTMLTextAreaElement) field.selectionStart = field.value.length;
}

// src/client/hooks.ts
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
    focusComposer(bridge.composers.get(sessionId));
    return work();
  });
  const error = failure instanceof TypeError ? PAGE.needsReload[language] : String(failure?.message ?? failure ?? "");
  return { error, act, actAndFocusComposer, clear };
}

// src/client/actions.ts
var MAX_MENTIONS = 3;
async function openChat(bridge, from, id) {
  const { archived } = await bridge.call(from, "locate", { id });
  if (archived) throw new Error(PAGE.isArchived[bridge.language]);
  await bridge.open(id);
}
async function attach(bridge, from, id) {
  const { mention } = await bridge.call(from, "locate", { id });
  const composer = bridge.composers.get(from) ?? {};
  const mentioned = mentionsIn(composer);
  if (mentioned.has([...mentionsIn({ draft: mention })].at(-1))) return;
  if (mentioned.size >= MAX_MENTIONS) throw new Error(PAGE.tooManyMentions(MAX_MENTIONS)[bridge.language]);
  if (!insert(composer, mention)) throw new Error(PAGE.unsupported[bridge.language]);
}
async function continueInNewChat(bridge, from, workspaceId) {
  const id = await bridge.createChat(workspaceId, from);
  await bridge.call(id, "continueFrom", { id: from, page: bridge.tabId });
  await bridge.open(id);
  requestAnimationFrame(() => focusComposer(bridge.composers.get(id)));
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
var Quotation = ({ note, text }) => /* @__PURE__ */ (0, import_jsx_runtime.jsxs)(import_jsx_runtime.Fragment, { children: [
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
  const { id, kind, ref, folder, supersededBy: supersededBy2 } = hit;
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
        kind === "session" && /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Button, { onClick: act(() => openChat(bridge, sessionId, id)), children: PAGE.open[language] }),
        kind === "session" && onPicked && /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Button, { onClick: actAndFocusComposer(() => call("choose", { use: id }).then(onPicked)), children: PAGE.continueFromThis[language] }),
        kind === "session" && /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Button, { onClick: actAndFocusComposer(() => attach(bridge, sessionId, id)), children: PAGE.attach[language] }),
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
  return /* @__PURE__ */ (0, import_jsx_runtime2.jsxs)(import_jsx_runtime2.Fragment, { children: [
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
  (0, import_react3.useEffect)(bridge.refreshViews, [bridge, done]);
  const waiting = { up: PAGE.working, down: PAGE.noAnswer, upgraded: PAGE.needsReload }[bridge.hostStatus];
  const placeholder = { kind: "success", text: (reply === null ? PAGE.replyNotKept : waiting)[language] };
  return /* @__PURE__ */ (0, import_jsx_runtime3.jsxs)("div", { className: "dsc dsc-card", children: [
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("div", { className: "dsc-note", children: reply?.command ?? `/${name}` }),
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)(ReplyView, { reply: reply ?? placeholder, more: () => call("reply", { id, more: true }) })
  ] });
}

// src/client/dock.tsx
var import_react7 = require("react");

// src/client/pointer-line.tsx
var import_react6 = require("react");

// src/client/decisions.tsx
var import_react4 = require("react");
var import_jsx_runtime4 = require("react/jsx-runtime");
function Decisions() {
  const { call, language, version } = useChat();
  const { act, error } = useAction();
  const [confirmation, setConfirmation] = (0, import_react4.useState)("");
  const isBusy = (0, import_react4.useRef)(false);
  const field = (0, import_react4.useRef)(null);
  const found = useAnswer(() => call("decisions", {}).catch((failure) => failure.message), [version]);
  const { decisions, more } = typeof found === "object" ? found : { decisions: void 0, more: false };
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
    const [decision = "", rationale = ""] = Array.from(form.querySelectorAll("input"), ({ value }) => value.trim());
    if (decision) change(() => call("decide", { decision, rationale }).then((text) => (form.reset(), text)))();
  };
  const input = (label) => ({
    className: "dsc-search",
    maxLength: 2e3,
    placeholder: label,
    "aria-label": label
  });
  return /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)(import_jsx_runtime4.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("div", { className: "dsc-note", children: (decisions?.length === 0 ? PAGE.noDecisions : PAGE.aboutDecisions)[language] }),
    /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)("ul", { className: "dsc-hits dsc-scroll", children: [
      decisions?.map(({ id, decision, rationale, time }, index) => /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)("li", { className: "dsc-hit dsc-line dsc-decision", children: [
        /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)("div", { children: [
          /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("div", { className: "dsc-text", children: decision }),
          /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("div", { className: "dsc-note", children: [rationale, id, time && timeAgo(time, language)].filter(Boolean).join(" · ") })
        ] }),
        id && /* @__PURE__ */ (0, import_jsx_runtime4.jsx)(Button, { onClick: change(() => call("withdraw", { id })), children: PAGE.withdraw[language] })
      ] }, id || index)),
      more && /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("li", { className: "dsc-note", children: PAGE.olderDecisions[language] })
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)("form", { className: "dsc-line", onSubmit: add, children: [
      /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("input", { ...input(PAGE.newDecision[language]), ref: field, autoFocus: true }),
      /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("input", { ...input(PAGE.reason[language]) }),
      /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("button", { className: "dsc-button", children: PAGE.add[language] })
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("div", { className: "dsc-note dsc-text", role: "status", children: confirmation }),
    /* @__PURE__ */ (0, import_jsx_runtime4.jsx)(Problem, { text: error || (typeof found === "string" ? found : "") })
  ] });
}

// src/client/switcher.tsx
var import_react5 = require("react");
var import_jsx_runtime5 = require("react/jsx-runtime");
var TYPING_PAUSE_MS = 150;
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
  return /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)("div", { className: "dsc-card", onKeyDown: moveFocus, children: [
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(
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
    /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)("div", { className: "dsc-scroll", children: [
      /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("div", { children: found?.hits.map(({ id, title, time, snippet, notes, folder }) => /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)(
        "button",
        {
          type: "button",
          className: "dsc-option",
          "aria-current": id === current,
          onClick: () => pick(id),
          children: [
            /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("span", { className: "dsc-title", children: title || PAGE.untitled[language] }),
            /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("span", { className: "dsc-note", children: [folder, ...notes, timeAgo(time, language)].filter(Boolean).join(" · ") }),
            /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("span", { className: "dsc-note dsc-outcome", children: snippet })
          ]
        },
        id
      )) }),
      /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(
        MoreButton,
        {
          count: found?.hits.length ?? 0,
          onClick: found?.more ? () => setCount(count + PAGE_SIZE) : void 0,
          children: PAGE.showMore[language]
        }
      )
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("div", { className: "dsc-note", role: "status", children: found ? [PAGE.listed(found.hits.length, found.more)[language], ...found.remarks].join(" ").trim() : PAGE.searching[language] })
  ] });
}

// src/client/pointer-line.tsx
var import_jsx_runtime6 = require("react/jsx-runtime");
function PointerLine({ state: { pointer, picked, dismissed } }) {
  const { call, language } = useChat();
  const { actAndFocusComposer, error } = useAction();
  const [panel, setPanel] = (0, import_react6.useState)();
  const line = (0, import_react6.useRef)(null);
  const toggle = (name) => /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Button, { "aria-expanded": panel === name, onClick: () => setPanel(panel === name ? void 0 : name), children: PAGE[name][language] });
  const close = () => {
    line.current?.querySelector("[aria-expanded=true]")?.focus();
    setPanel(void 0);
  };
  const choose = (choice) => actAndFocusComposer(() => call("choose", choice).then(() => setPanel(void 0)));
  return /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)(
    "div",
    {
      className: "dsc-stack",
      onKeyDown: ({ key, nativeEvent }) => key === "Escape" && !nativeEvent.isComposing && close(),
      children: [
        /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)("div", { className: "dsc-line", ref: line, children: [
          /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("span", { className: "dsc-label", role: "status", children: pointer ? /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)(import_jsx_runtime6.Fragment, { children: [
            /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("span", { children: PAGE.continuingFrom[language] }),
            /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("span", { className: "dsc-title", title: pointer.title, children: pointer.title || PAGE.untitled[language] }),
            /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("span", { children: ` · ${timeAgo(pointer.time, language)}${picked ? ` · ${PAGE.picked[language]}` : ""}` })
          ] }) : (dismissed || picked) && (dismissed ? PAGE.startingFresh : PAGE.pickGone)[language] }),
          /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)("span", { className: "dsc-actions", children: [
            pointer && toggle("preview"),
            pointer && toggle("switch"),
            toggle("decisions"),
            picked && !dismissed && /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Button, { onClick: choose({}), children: PAGE.clearPick[language] }),
            (pointer || dismissed || picked) && /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Button, { onClick: choose({ off: !dismissed }), children: dismissed ? PAGE.undo[language] : PAGE.dismiss[language] })
          ] })
        ] }),
        pointer?.folder && /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("div", { className: "dsc-note", children: PAGE.otherWorkspace(pointer.folder)[language] }),
        pointer && panel === "preview" && /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("div", { className: "dsc-card", children: /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Quotation, { note: PAGE.previewNote(pointer.bytes)[language], text: pointer.text }) }),
        pointer && panel === "switch" && /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Switcher, { current: pointer.id, pick: (use) => choose({ use })() }),
        panel === "decisions" && /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("div", { className: "dsc-card", children: /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Decisions, {}) }),
        /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Problem, { text: error })
      ]
    }
  );
}

// src/client/dock.tsx
var import_jsx_runtime7 = require("react/jsx-runtime");
var TYPING_PAUSE_MS2 = 150;
var POLL_MS2 = 1500;
var MAX_DRAFT_CHARS = 4e3;
var isBlank = (session) => session.composerPhase === void 0 ? session.blank === true && !session.promptAttempted && !session.running : session.composerPhase === "blank";
function promptIn(draft = "") {
  const half = MAX_DRAFT_CHARS / 2;
  if (draft.startsWith("/")) return "";
  return draft.length > MAX_DRAFT_CHARS ? `${draft.slice(0, half)}
${draft.slice(-half)}` : draft;
}
function Dock({ session = {}, input, inputActions }) {
  const { bridge, sessionId, call, language, version } = useChat();
  const blank = isBlank(session);
  const draft = typeof input?.draft === "string" ? input.draft : void 0;
  const anchor = (0, import_react7.useRef)(null);
  (0, import_react7.useEffect)(() => {
    bridge.composers.set(sessionId, { actions: inputActions, draft, chips: input?.occurrences, dock: anchor.current });
  });
  (0, import_react7.useEffect)(bridge.refreshViews, [bridge, blank, session.running]);
  (0, import_react7.useEffect)(() => {
    return () => {
      if (!bridge.composers.get(sessionId)?.draft)
        call("leave", { page: bridge.tabId }).catch(() => "the plugin stops waiting after an hour");
      bridge.composers.delete(sessionId);
    };
  }, []);
  (0, import_react7.useEffect)(
    () => void (draft?.startsWith("/") && call("typing", {}).catch(() => "the command will report the failure")),
    [draft]
  );
  const hasStashes = (0, import_react7.useRef)(false);
  const watched = blank || hasStashes.current ? session : void 0;
  const prompt = blank ? promptIn(draft) : "";
  const ask = () => call("state", { draft: prompt, page: blank ? bridge.tabId : void 0 });
  const timing = { delayMs: prompt ? TYPING_PAUSE_MS2 : void 0, repeatMs: () => blank && POLL_MS2 };
  const answer = useAnswer(ask, [version, watched, prompt], timing);
  const isOutdated = bridge.hostStatus === "upgraded";
  const state = isOutdated ? { stashes: [], warnings: [PAGE.needsReload[language]] } : answer;
  hasStashes.current = Boolean(state?.stashes.length);
  return /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)(import_jsx_runtime7.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("span", { hidden: true, ref: anchor }),
    state && /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(Contents, { state, blank: blank || isOutdated })
  ] });
}
function Contents({ state, blank }) {
  const { call, language } = useChat();
  const { actAndFocusComposer, error } = useAction();
  const reply = blank || state.reply?.late ? state.reply : void 0;
  const hasLine = blank && state.isServed;
  const warnings = blank ? state.warnings.join("\n") : "";
  const isPrivate = blank && state.isPrivate;
  if (!reply && !hasLine && !isPrivate && !warnings && state.stashes.length === 0) return null;
  const close = () => call("close", { id: reply.id });
  const more = () => call("reply", { id: reply.id, more: true });
  return /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)("section", { className: "dsc dsc-dock dsc-stack", "aria-label": PAGE.label[language], children: [
    reply && /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)("div", { className: "dsc-card dsc-reply", children: [
      /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)("div", { className: "dsc-line", children: [
        /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("span", { className: "dsc-note", children: reply.command }),
        /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(Button, { onClick: actAndFocusComposer(close), children: PAGE.close[language] })
      ] }),
      /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("div", { className: "dsc-scroll", role: "status", tabIndex: 0, children: /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(ReplyView, { reply, more, onPicked: blank ? close : void 0 }) })
    ] }),
    hasLine && /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(PointerLine, { state }),
    isPrivate && /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("div", { className: "dsc-actions", children: /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(Button, { onClick: actAndFocusComposer(() => call("setPrivate", { on: false })), children: PAGE.undoPrivate[language] }) }),
    /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(Problem, { text: warnings === reply?.text ? "" : warnings }),
    state.stashes.map(({ messageId, name, fileName: ref, isCut }) => /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)("div", { className: "dsc-line", children: [
      /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)("span", { className: "dsc-label", children: [
        /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("span", { className: "dsc-title", children: name }),
        /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("span", { children: PAGE.goesWithNext[language] })
      ] }),
      isCut && /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("span", { className: "dsc-note", children: PAGE.isCut[language] }),
      /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)("span", { className: "dsc-actions", children: [
        isCut && /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(Button, { onClick: actAndFocusComposer(() => call("load", { ref, full: true })), children: PAGE.loadAll[language] }),
        /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(Button, { onClick: actAndFocusComposer(() => call("unload", { messageId })), children: PAGE.remove[language] })
      ] })
    ] }, messageId)),
    /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(Problem, { text: error })
  ] });
}

// src/client/header.tsx
var import_react9 = require("react");

// src/client/popover.tsx
var import_react8 = require("react");
var import_jsx_runtime8 = require("react/jsx-runtime");
function Popover(props) {
  const ref = (0, import_react8.useRef)(null);
  (0, import_react8.useEffect)(() => {
    const panel = Object.assign(ref.current, { popover: "manual" });
    const header = panel.parentElement;
    panel.style.setProperty("--dsc-left", `${header.getBoundingClientRect().left}px`);
    panel.showPopover?.();
    panel.querySelector("input")?.focus();
    if (!panel.contains(document.activeElement)) panel.querySelector("button")?.focus();
    const stop = new AbortController();
    const closeIfOutside = ({ target }) => header.contains(target) || props.close();
    for (const name of ["pointerdown", "focusin"])
      window.addEventListener(name, closeIfOutside, { signal: stop.signal });
    return () => stop.abort();
  }, []);
  return /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(
    "div",
    {
      className: "dsc-card dsc-popover",
      role: props.role,
      "aria-label": props.label,
      tabIndex: -1,
      ref,
      onKeyDown: moveFocus,
      children: props.children
    }
  );
}

// src/client/header.tsx
var import_jsx_runtime9 = require("react/jsx-runtime");
var FIRST_STEP = { waitMs: 1e3, waits: 5 };
var NEARLY_FULL_PERCENT = 60;
function Header({ useProjection }) {
  const { bridge, sessionId, call, language, version } = useChat();
  const { act, error, clear } = useAction();
  const [shown, setShown] = (0, import_react9.useState)();
  const header = (0, import_react9.useRef)(null);
  const waits = (0, import_react9.useRef)(0);
  const repeatMs = (got) => !got && waits.current++ < FIRST_STEP.waits && FIRST_STEP.waitMs;
  const origin = useAnswer(() => call("origin", {}), [version], { repeatMs });
  const { projectedTokens, pressureTokens, contextWindow } = safely(() => useProjection?.("contextPressure")) ?? {};
  if (typeof origin?.isPrivate !== "boolean") return null;
  const { isPrivate, text, from } = origin;
  const show = (next) => {
    if (header.current?.contains(document.activeElement))
      header.current.querySelector("[aria-haspopup]")?.focus();
    clear();
    setShown(next === shown ? void 0 : next);
  };
  const workspaceId = !isPrivate && bridge.workspaceOf(sessionId);
  const percent = Math.min(100, Math.round(100 * (projectedTokens ?? pressureTokens) / contextWindow));
  const contextWarning = workspaceId && percent >= NEARLY_FULL_PERCENT ? ` · ${PAGE.contextFull(percent)[language]}` : "";
  const urgent = contextWarning && "dsc-urgent";
  const label = PAGE.label[language] + contextWarning;
  const togglePrivate = act(
    async () => show({ confirmation: await call("setPrivate", { on: !isPrivate }), isPrivate: !isPrivate })
  );
  const continueChat = act(() => workspaceId && continueInNewChat(bridge, sessionId, workspaceId));
  const shortcuts = (role) => /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)(import_jsx_runtime9.Fragment, { children: [
    workspaceId && /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Button, { role, className: `dsc-continue ${urgent}`, onClick: continueChat, children: PAGE.continueInNewChat[language] + contextWarning }),
    role && contextWarning && /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("div", { className: "dsc-note", children: PAGE.whyContinue[language] }),
    text && /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Button, { role, className: "dsc-from", onClick: () => show("pointer"), children: PAGE.continuesFrom(from?.title)[language] })
  ] });
  const confirmation = typeof shown === "object" && shown.isPrivate === isPrivate ? shown.confirmation : "";
  const isOpen = shown === "decisions" || shown === "pointer" && text || confirmation || error;
  const popover = { label, close: () => (clear(), setShown(void 0)) };
  return /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)(
    "div",
    {
      className: "dsc dsc-header",
      ref: header,
      onKeyDown: ({ key, nativeEvent }) => key === "Escape" && !nativeEvent.isComposing && show(),
      children: [
        shortcuts(),
        isPrivate && /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Button, { className: "dsc-continue", onClick: togglePrivate, children: PAGE.undoPrivate[language] }),
        /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(
          Button,
          {
            className: urgent,
            title: label,
            "aria-label": label,
            "aria-haspopup": "menu",
            "aria-expanded": shown === "menu",
            onClick: () => show("menu"),
            children: "⋯"
          }
        ),
        shown === "menu" && !error && /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)(Popover, { role: "menu", ...popover, children: [
          shortcuts("menuitem"),
          /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Button, { role: "menuitem", onClick: () => show("decisions"), children: PAGE.decisions[language] }),
          /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Button, { role: "menuitem", onClick: togglePrivate, children: (isPrivate ? PAGE.undoPrivate : PAGE.makePrivate)[language] })
        ] }),
        isOpen && /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)(Popover, { role: "dialog", ...popover, children: [
          shown === "decisions" && /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Decisions, {}),
          shown === "pointer" && text && /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Quotation, { note: PAGE.sentNote[language], text }),
          confirmation && /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("div", { className: "dsc-text", children: confirmation }),
          /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Problem, { text: error }),
          /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)("div", { className: "dsc-actions", children: [
            shown === "pointer" && from && /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Button, { onClick: act(() => openChat(bridge, sessionId, from.id)), children: PAGE.openThatChat[language] }),
            /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Button, { onClick: () => show(), children: PAGE.close[language] })
          ] })
        ] })
      ]
    }
  );
}

// src/client/style.css
var style_default = "/* The colours are DSH's theme variables. If DSH renames one, its fallback suits both the light and the dark theme. */\n.dsc {\n  --dsc-muted: var(--dsw-alias-label-tertiary, #81858c);\n  --dsc-line: var(--dsw-alias-border-l2, #8883);\n  --dsc-hover: var(--dsw-alias-interactive-bg-hover, #8882);\n  --dsc-accent: var(--dsw-alias-state-business-primary, #4176e6);\n  color: var(--dsw-alias-label-secondary, inherit);\n  font-size: 13px;\n  line-height: 20px;\n  text-align: start;\n}\n.dsc,\n.dsc * {\n  box-sizing: border-box;\n}\n.dsc :focus-visible {\n  outline: 2px solid var(--dsc-accent);\n  outline-offset: -2px;\n}\n.dsc-dock {\n  position: relative;\n  flex: none;\n  width: calc(100% - 2 * var(--dsh-composer-side-clearance, 16px));\n  max-width: var(--dsh-composer-card-max-width, 780px);\n  /* DSH centres a blank chat's composer, so a taller dock would be cut off at the top. */\n  max-height: max(96px, 100vh - 260px);\n  margin: 0 auto;\n  overflow-y: auto;\n}\n.dsc-header {\n  position: relative;\n  display: flex;\n}\n/* These buttons shrink or disappear to leave room for the chat's title. The menu has them too. */\n.dsc-header > .dsc-from {\n  max-width: 16vw;\n  overflow: hidden;\n  text-overflow: ellipsis;\n}\n@media (max-width: 1199px) {\n  .dsc-header > .dsc-from {\n    display: none;\n  }\n}\n@media (max-width: 799px) {\n  .dsc-header > .dsc-continue {\n    display: none;\n  }\n}\n.dsc-button.dsc-urgent {\n  background: color-mix(in srgb, var(--dsc-accent) 14%, transparent);\n  color: var(--dsc-accent);\n}\n.dsc-popover {\n  position: fixed;\n  inset: 52px auto auto clamp(16px, var(--dsc-left), 100vw - 16px - var(--dsc-width));\n  --dsc-width: min(560px, 100vw - 32px);\n  width: var(--dsc-width);\n  max-height: calc(100vh - 68px);\n  margin: 0;\n  color: inherit;\n  box-shadow: 0 4px 16px #0002;\n}\n.dsc-popover[role='menu'] {\n  --dsc-width: min(300px, 100vw - 32px);\n}\n.dsc-popover[role='menu'] > * {\n  padding-inline: 8px;\n  text-align: start;\n  white-space: normal;\n}\n.dsc-stack {\n  display: flex;\n  flex-direction: column;\n  gap: 4px;\n}\n.dsc-stack > .dsc-line,\n.dsc-stack > .dsc-note,\n.dsc-stack > .dsc-error {\n  padding: 0 4px 0 12px;\n}\n.dsc-line {\n  display: flex;\n  flex-wrap: wrap;\n  align-items: center;\n  column-gap: 16px;\n}\n.dsc-label {\n  display: flex;\n  flex: 1 1 240px;\n  min-width: 0;\n  color: var(--dsc-muted);\n  white-space: pre;\n}\n.dsc-title {\n  overflow: hidden;\n  color: var(--dsw-alias-label-primary, inherit);\n  text-overflow: ellipsis;\n  white-space: nowrap;\n}\n.dsc-actions {\n  display: flex;\n  flex-wrap: wrap;\n  /* When the buttons wrap below the label, this aligns their text with the label's text. */\n  margin-left: -8px;\n}\n.dsc-button,\n.dsc-option {\n  padding: 3px 8px;\n  border: 0;\n  border-radius: 8px;\n  background: none;\n  color: inherit;\n  font: inherit;\n  white-space: nowrap;\n  cursor: pointer;\n}\n.dsc-button:hover,\n.dsc-button[aria-expanded='true'],\n.dsc-option:hover {\n  background: var(--dsc-hover);\n}\n.dsc-option {\n  display: grid;\n  grid-template-columns: minmax(40%, 1fr) minmax(0, auto);\n  align-items: baseline;\n  column-gap: 12px;\n  width: 100%;\n  padding: 5px 8px;\n  text-align: start;\n}\n.dsc-option > .dsc-note {\n  overflow: hidden;\n  text-overflow: ellipsis;\n}\n.dsc-outcome {\n  grid-column: 1 / -1;\n}\n.dsc-option[aria-current='true'] .dsc-title,\n.dsc-hit .dsc-button {\n  color: var(--dsc-accent);\n}\n.dsc-card {\n  display: flex;\n  flex-direction: column;\n  gap: 4px;\n  padding: 8px 12px;\n  border: 1px solid var(--dsc-line);\n  border-radius: 12px;\n  background: var(--dsw-alias-bg-base, Canvas);\n}\n.dsc-card > .dsc-hits + .dsc-button {\n  align-self: start;\n}\n.dsc-reply > .dsc-line,\n.dsc-decision {\n  flex-wrap: nowrap;\n  justify-content: space-between;\n}\n.dsc-reply > .dsc-scroll > .dsc-text {\n  padding: 3px 0;\n}\n.dsc-scroll {\n  min-width: 0;\n  max-height: min(280px, 35vh);\n  overflow-y: auto;\n}\n.dsc-text {\n  overflow-wrap: anywhere;\n  white-space: pre-wrap;\n}\n.dsc-note {\n  color: var(--dsc-muted);\n  font-size: 12px;\n  overflow-wrap: anywhere;\n}\n.dsc-note:empty {\n  display: none;\n}\n.dsc-error {\n  color: var(--dsw-alias-state-error-primary, #e5484d);\n}\n.dsc-search {\n  min-width: 0;\n  padding: 5px 8px;\n  border: 1px solid var(--dsc-line);\n  border-radius: 8px;\n  background: none;\n  color: var(--dsw-alias-label-primary, inherit);\n  font: inherit;\n}\nform.dsc-line {\n  gap: 4px;\n}\nform > .dsc-search {\n  flex: 1 1 160px;\n}\n.dsc-hits {\n  margin: 0;\n  padding: 0;\n  list-style: none;\n}\n.dsc-hit + .dsc-hit {\n  margin-top: 6px;\n  padding-top: 4px;\n  border-top: 1px solid var(--dsc-line);\n}\n";

// src/client/index.tsx
var import_jsx_runtime10 = require("react/jsx-runtime");
var inject = [];
function chatView(Inner, bridge) {
  return (props) => typeof props.sessionId === "string" ? /* @__PURE__ */ (0, import_jsx_runtime10.jsx)(ErrorBoundary, { children: /* @__PURE__ */ (0, import_jsx_runtime10.jsx)(ChatContext.Provider, { value: { bridge, sessionId: props.sessionId }, children: /* @__PURE__ */ (0, import_jsx_runtime10.jsx)(Inner, { ...props }) }) }, props.sessionId) : null;
}
function mount(page) {
  const bridge = new Bridge(page);
  const slots = page.get("slots");
  const fillSlot = (entry, view) => safely(() => slots.inject(entry.name, () => safely(() => slots.register(entry, view)) ?? (() => {
  })));
  page.effect(() => {
    const style = document.head.appendChild(Object.assign(document.createElement("style"), { textContent: style_default }));
    window.addEventListener("focus", bridge.refreshViews);
    return () => {
      style.remove();
      window.removeEventListener("focus", bridge.refreshViews);
    };
  });
  for (const event of ["command/executed", "locale/change", "connection/reset"])
    safely(() => page.on(event, bridge.refreshViews));
  fillSlot({ name: "conversation.input.dock", id: RPC_NAME, order: 30 }, chatView(Dock, bridge));
  fillSlot({ name: "conversation.session.header.actions", id: RPC_NAME, order: 30 }, chatView(Header, bridge));
  let rows;
  const fillRows = () => rows ??= bridge.commands().then(
    (names) => names.map((key) => fillSlot({ name: "conversation.chat.commandview", key }, chatView(CommandRow, bridge)))
  ).catch(() => rows = void 0);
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
