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
  label: phrase("Session continuity", "会话接续"),
  close: phrase("Close", "关闭"),
  goesWithNext: phrase(" goes with your next message", "将随下一条消息发送"),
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
  /** A short list speaks for itself. */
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
  continuesFrom: (title) => phrase(`Continues from ${title || "an earlier chat"}`, `接续自${title ? ` ${title}` : "之前的会话"}`),
  sentNote: phrase("The model got this before your first message", "模型在你的第一条消息之前收到了以下内容"),
  openThatChat: phrase("Open that chat", "打开该会话"),
  makePrivate: phrase("Make private", "设为私密"),
  undoPrivate: phrase("Private · undo", "已设为私密 · 撤销"),
  noAnswer: phrase("DSH did not answer.", "无法连接到 DSH。")
};

// src/client/bridge.ts
var COMPOSER = "[data-composer-card] :is(textarea, [contenteditable=true])";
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
var Bridge = class {
  /** The composer on the page, as the dock last saw it. */
  composer = {};
  /** What went wrong in a chat before it was shown, by its id. */
  problems = /* @__PURE__ */ new Map();
  #page;
  #listeners = /* @__PURE__ */ new Set();
  #route;
  constructor(page) {
    this.#page = page;
  }
  get language() {
    const active = safely(() => this.#page.get("locale")?.getSnapshot?.().active);
    return /^zh/i.test(active ?? navigator.language) ? "zh" : "en";
  }
  /** Tells every view that the host's state, or the language, may have changed. */
  changed = () => this.#listeners.forEach((listener) => safely(listener));
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
  call(sessionId, method, input) {
    return this.#send({ ...this.#user(), method, sessionId, input });
  }
  commands() {
    return this.#send({ ...this.#user(), method: "commands" });
  }
  async open(id) {
    const [workspace, sessions] = [this.#page.get("uiWorkspace"), this.#page.get("sessions")];
    if (workspace?.openSession) await workspace.openSession(id);
    else if (sessions?.open) await sessions.open(id);
    else throw new Error(PAGE.unsupported[this.language]);
  }
  /** A function that gives the id of a blank chat beside this one. Undefined if this DSH has no way that we know. */
  blankChatBeside(id) {
    const workspaces = this.#page.get("workspaces");
    const starter = [this.#page.get("uiWorkspace"), workspaces].find((each) => each?.connectWorkspace);
    const own = workspaces?.list?.getSnapshot().items.find(({ sessionIds }) => sessionIds.includes(id));
    return starter && own && (() => starter.connectWorkspace(own.workspaceId));
  }
  /** Fails if there is no way to add to the draft without losing it. */
  insert(text) {
    const { actions, draft } = this.composer;
    if (actions?.insertText && actions.captureInsertion) {
      if (actions.insertText(`${text} `, actions.captureInsertion()) !== false) return;
    } else if (actions?.setDraft && draft !== void 0) {
      this.composer.draft = `${draft}${/\S$/.test(draft) ? " " : ""}${text} `;
      return actions.setDraft(this.composer.draft);
    }
    throw new Error(PAGE.unsupported[this.language]);
  }
  focusComposer() {
    const composer = document.querySelector(COMPOSER);
    composer?.focus();
    if (composer instanceof HTMLTextAreaElement) composer.selectionStart = composer.value.length;
  }
  #user() {
    return { language: this.language, zone: Intl.DateTimeFormat().resolvedOptions().timeZone ?? "" };
  }
  async #send(call) {
    for (const route of this.#route ? [this.#route] : ROUTES) {
      const [channel, endpoint] = route;
      const { ok, value } = await Promise.resolve().then(() => this.#page.get("connection").rpc.call(channel, endpoint, call)).catch(() => ({ ok: false, value: void 0 }));
      if (!ok || !value) continue;
      this.#route = route;
      if ("error" in value) throw new Error(value.error);
      return value.result;
    }
    throw new Error(PAGE.noAnswer[this.language]);
  }
};

// src/client/command-row.tsx
var import_react3 = require("react");

// src/client/hooks.ts
var import_react = require("react");
var ChatContext = (0, import_react.createContext)(void 0);
function useChat() {
  const { bridge, sessionId } = (0, import_react.useContext)(ChatContext);
  const [version, advance] = (0, import_react.useReducer)((count) => count + 1, 0);
  (0, import_react.useEffect)(() => bridge.subscribe(advance), [bridge]);
  return {
    bridge,
    sessionId,
    version,
    language: bridge.language,
    call: (method, input) => bridge.call(sessionId, method, input)
  };
}
function useAnswer(ask, inputs, delayMs = 0) {
  const [answer, setAnswer] = (0, import_react.useState)();
  (0, import_react.useEffect)(() => {
    let current = true;
    const settle = (value) => void (current && setAnswer(value));
    const timer = setTimeout(() => ask().then(settle, () => {
    }), delayMs);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, inputs);
  return answer;
}
function useAction() {
  const { bridge } = useChat();
  const [error, setError] = (0, import_react.useState)("");
  const act = (work) => () => {
    setError("");
    void Promise.resolve().then(work).catch((failure) => setError(failure instanceof Error ? failure.message : String(failure))).finally(bridge.changed);
  };
  return { error, act, clear: () => setError("") };
}

// src/client/actions.ts
var MAX_MENTIONS = 3;
var MENTIONED = /dsh-session:[\w-]+/g;
var PICK_MS = 200;
async function openChat(bridge, from, id) {
  const { archived } = await bridge.call(from, "locate", { id });
  if (archived) throw new Error(PAGE.isArchived[bridge.language]);
  await bridge.open(id);
}
async function attach(bridge, from, id) {
  bridge.focusComposer();
  const { mention } = await bridge.call(from, "locate", { id });
  const mentioned = new Set(bridge.composer.draft?.match(MENTIONED));
  if (mentioned.has(mention.match(MENTIONED).at(-1))) return;
  if (mentioned.size >= MAX_MENTIONS) throw new Error(PAGE.tooManyMentions(MAX_MENTIONS)[bridge.language]);
  bridge.insert(mention);
}
async function continueInNewChat(bridge, from, blankChat) {
  const id = await blankChat();
  const picking = bridge.call(id, "choose", { use: from });
  await Promise.race([picking, new Promise((resolve) => setTimeout(resolve, PICK_MS))]);
  await bridge.open(id);
  requestAnimationFrame(() => bridge.focusComposer());
  await picking.catch((error) => bridge.problems.set(id, error.message));
}

// src/client/parts.tsx
var import_react2 = require("react");
var import_jsx_runtime = require("react/jsx-runtime");
var Quiet = class extends import_react2.Component {
  state = { failed: false };
  static getDerivedStateFromError() {
    return { failed: true };
  }
  render() {
    return this.state.failed ? null : this.props.children;
  }
};
function Button(props) {
  return /* @__PURE__ */ (0, import_jsx_runtime.jsx)(
    "button",
    {
      type: "button",
      className: "dsc-button",
      title: props.children,
      "aria-expanded": props.expanded,
      onClick: ({ detail }) => detail < 2 && props.onClick(),
      children: props.children
    }
  );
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
function ago(time, language) {
  const minutes = Math.floor((Date.now() - time) / 6e4);
  const [hours, days] = [Math.floor(minutes / 60), Math.floor(minutes / 1440)];
  if (days >= 30 || minutes < -5) return new Date(time).toLocaleDateString(language, { dateStyle: "medium" });
  const format = (count, unit) => new Intl.RelativeTimeFormat(language, { numeric: "always" }).format(-count, unit);
  if (minutes <= 0) return PAGE.now[language];
  return days > 0 ? format(days, "day") : hours > 0 ? format(hours, "hour") : format(minutes, "minute");
}

// src/client/reply-view.tsx
var import_jsx_runtime2 = require("react/jsx-runtime");
function Hit({
  hit,
  blank,
  onPicked
}) {
  const { bridge, sessionId, call, language } = useChat();
  const { act, error } = useAction();
  const { id, kind, ref, folder, supersededBy: supersededBy2 } = hit;
  const details = [
    ...hit.notes,
    ref,
    ago(hit.time, language),
    folder,
    supersededBy2 && PAGE.supersededBy(supersededBy2)[language]
  ];
  return /* @__PURE__ */ (0, import_jsx_runtime2.jsxs)("li", { className: "dsc-hit", children: [
    /* @__PURE__ */ (0, import_jsx_runtime2.jsxs)("div", { className: "dsc-line", children: [
      /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("span", { className: "dsc-label", children: /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("span", { className: "dsc-title", title: hit.title, children: hit.title || PAGE.untitled[language] }) }),
      /* @__PURE__ */ (0, import_jsx_runtime2.jsxs)("span", { className: "dsc-actions", children: [
        kind === "session" && /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Button, { onClick: act(() => openChat(bridge, sessionId, id)), children: PAGE.open[language] }),
        kind === "session" && blank && /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Button, { onClick: act(() => call("choose", { use: id }).then(onPicked)), children: PAGE.continueFromThis[language] }),
        kind === "session" && /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Button, { onClick: act(() => attach(bridge, sessionId, id)), children: PAGE.attach[language] }),
        kind === "stash" && !folder && /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Button, { onClick: act(() => call("load", { ref })), children: PAGE.load[language] })
      ] })
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("div", { className: "dsc-text", children: hit.snippet }),
    /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("div", { className: "dsc-note", children: details.filter(Boolean).join(" · ") }),
    /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Problem, { text: error })
  ] });
}
function ReplyView(props) {
  const { kind, text, found } = props.reply;
  if (kind === "error") return /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Problem, { text });
  if (!found?.hits.length) return /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("div", { className: "dsc-text", children: text });
  return /* @__PURE__ */ (0, import_jsx_runtime2.jsxs)(import_jsx_runtime2.Fragment, { children: [
    found.remarks.length > 0 && /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("div", { className: "dsc-note", children: found.remarks.join(" ") }),
    /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("ul", { className: "dsc-hits", children: found.hits.map((hit) => /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Hit, { hit, blank: props.blank, onPicked: props.onPicked }, `${hit.folder}/${hit.id}`)) })
  ] });
}

// src/client/command-row.tsx
var import_jsx_runtime3 = require("react/jsx-runtime");
var POLL_MS = 1e3;
function CommandRow({ node }) {
  const { bridge, call, language, version } = useChat();
  const { commandId: id, name, args, outcome } = node;
  const done = Boolean(outcome);
  const [polls, setPolls] = (0, import_react3.useState)(0);
  const isUndoable = (0, import_react3.useRef)(false);
  const kept = useAnswer(
    async () => done ? call("reply", { id }) : null,
    [id, done, polls, isUndoable.current && version]
  );
  isUndoable.current = kept?.loaded !== void 0 || kept?.isOfPrivacy === true;
  (0, import_react3.useEffect)(() => {
    const timer = kept?.pending && setTimeout(() => setPolls(polls + 1), POLL_MS);
    return () => clearTimeout(timer);
  }, [kept]);
  (0, import_react3.useEffect)(bridge.changed, [bridge, done]);
  const logged = { kind: outcome?.kind ?? "success", text: outcome ? outcome.text ?? "" : PAGE.working[language] };
  return /* @__PURE__ */ (0, import_jsx_runtime3.jsxs)("div", { className: "dsc dsc-card", children: [
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("div", { className: "dsc-note", children: `/${name} ${args?.trim() ?? ""}` }),
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)(ReplyView, { reply: kept ?? logged, blank: false })
  ] });
}

// src/client/dock.tsx
var import_react6 = require("react");

// src/client/pointer-line.tsx
var import_react5 = require("react");

// src/client/switcher.tsx
var import_react4 = require("react");
var import_jsx_runtime4 = require("react/jsx-runtime");
var TYPING_PAUSE_MS = 150;
var PAGE_SIZE = 30;
function moveFocus(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.nativeEvent.isComposing) return;
  const stops = [...event.currentTarget.querySelectorAll("input, button")];
  stops[stops.indexOf(event.target) + step]?.focus();
  event.preventDefault();
}
function Switcher({ current, pick }) {
  const { call, language } = useChat();
  const [query, setQuery] = (0, import_react4.useState)("");
  const [count, setCount] = (0, import_react4.useState)(PAGE_SIZE);
  const search = () => call("sessions", { query, count }).catch((error) => ({ hits: [], remarks: [error.message], more: 0 }));
  const found = useAnswer(search, [query, count], query ? TYPING_PAUSE_MS : 0);
  const label = PAGE.searchSessions[language];
  const pickFirst = ({ key, nativeEvent }) => {
    if (key === "Enter" && !nativeEvent.isComposing) void search().then(({ hits: [first] }) => first && pick(first.id));
  };
  return /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)("div", { className: "dsc-card", onKeyDown: moveFocus, children: [
    /* @__PURE__ */ (0, import_jsx_runtime4.jsx)(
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
    /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)("div", { className: "dsc-scroll", children: [
      found?.hits.map(({ id, title, time, snippet, notes, folder }) => /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)("button", { type: "button", className: "dsc-option", "aria-current": id === current, onClick: () => pick(id), children: [
        /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("span", { className: "dsc-title", children: title || PAGE.untitled[language] }),
        /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("span", { className: "dsc-note", children: [folder, ...notes, ago(time, language)].filter(Boolean).join(" · ") }),
        /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("span", { className: "dsc-note dsc-outcome", children: snippet })
      ] }, id)),
      found?.more ? /* @__PURE__ */ (0, import_jsx_runtime4.jsx)(Button, { onClick: () => setCount(count + PAGE_SIZE), children: PAGE.showMore[language] }) : null
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("div", { className: "dsc-note", role: "status", children: found ? [PAGE.listed(found.hits.length, found.more)[language], ...found.remarks].join(" ").trim() : PAGE.searching[language] })
  ] });
}

// src/client/pointer-line.tsx
var import_jsx_runtime5 = require("react/jsx-runtime");
function PointerLine({ state: { pointer, picked, dismissed } }) {
  const { bridge, call, language } = useChat();
  const { act, error } = useAction();
  const [panel, setPanel] = (0, import_react5.useState)();
  const line = (0, import_react5.useRef)(null);
  const toggle = (name) => () => setPanel(panel === name ? void 0 : name);
  const close = () => {
    line.current?.querySelector("[aria-expanded=true]")?.focus();
    setPanel(void 0);
  };
  const choose = (choice) => act(async () => {
    bridge.focusComposer();
    await call("choose", choice);
    setPanel(void 0);
  });
  return /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)(
    "div",
    {
      className: "dsc-stack",
      onKeyDown: ({ key, nativeEvent }) => key === "Escape" && !nativeEvent.isComposing && close(),
      children: [
        /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)("div", { className: "dsc-line", ref: line, children: [
          /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("span", { className: "dsc-label", role: "status", children: pointer ? /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)(import_jsx_runtime5.Fragment, { children: [
            /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("span", { children: PAGE.continuingFrom[language] }),
            /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("span", { className: "dsc-title", title: pointer.title, children: pointer.title || PAGE.untitled[language] }),
            /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("span", { children: ` · ${ago(pointer.time, language)}${picked ? ` · ${PAGE.picked[language]}` : ""}` })
          ] }) : (dismissed ? PAGE.startingFresh : PAGE.pickGone)[language] }),
          /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)("span", { className: "dsc-actions", children: [
            pointer && /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(Button, { expanded: panel === "preview", onClick: toggle("preview"), children: PAGE.preview[language] }),
            pointer && /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(Button, { expanded: panel === "switch", onClick: toggle("switch"), children: PAGE.switch[language] }),
            picked && !dismissed && /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(Button, { onClick: choose({}), children: PAGE.clearPick[language] }),
            /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(Button, { onClick: choose({ off: !dismissed }), children: dismissed ? PAGE.undo[language] : PAGE.dismiss[language] })
          ] })
        ] }),
        pointer?.folder && /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("div", { className: "dsc-note", children: PAGE.otherWorkspace(pointer.folder)[language] }),
        pointer && panel === "preview" && /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("div", { className: "dsc-card", children: /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(Quotation, { note: PAGE.previewNote(pointer.bytes)[language], text: pointer.text }) }),
        pointer && panel === "switch" && /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(Switcher, { current: pointer.id, pick: (use) => choose({ use })() }),
        /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(Problem, { text: error })
      ]
    }
  );
}

// src/client/dock.tsx
var import_jsx_runtime6 = require("react/jsx-runtime");
var SETTLE_MS = 40;
var TYPING_PAUSE_MS2 = 150;
var AFTER_ACTION_MS = 700;
var POLL_MS2 = { running: 1e3, resting: 2500 };
var MAX_DRAFT_CHARS = 4e3;
var isBlank = (session) => session.composerPhase === void 0 ? session.blank === true && !session.promptAttempted && !session.running : session.composerPhase === "blank";
function promptIn(draft = "") {
  const half = MAX_DRAFT_CHARS / 2;
  if (draft.startsWith("/")) return "";
  return draft.length > MAX_DRAFT_CHARS ? `${draft.slice(0, half)}
${draft.slice(-half)}` : draft;
}
function watchSidebar(bridge) {
  let timer;
  const stop = new AbortController();
  const later = () => {
    clearTimeout(timer);
    timer = window.setTimeout(bridge.changed, AFTER_ACTION_MS);
  };
  const options = { capture: true, signal: stop.signal };
  window.addEventListener("click", later, options);
  window.addEventListener("keydown", ({ key }) => key === "Enter" && later(), options);
  return () => {
    clearTimeout(timer);
    stop.abort();
  };
}
function Dock({ session = {}, input, inputActions }) {
  const { bridge, sessionId, call, language, version } = useChat();
  const { act, error } = useAction();
  const blank = isBlank(session);
  const draft = typeof input?.draft === "string" ? input.draft : void 0;
  (0, import_react6.useEffect)(() => void (bridge.composer = { actions: inputActions, draft }));
  (0, import_react6.useEffect)(() => blank ? watchSidebar(bridge) : void 0, [bridge, blank]);
  (0, import_react6.useEffect)(bridge.changed, [bridge, blank, session.running]);
  (0, import_react6.useEffect)(() => () => void bridge.problems.delete(sessionId), [bridge, sessionId]);
  (0, import_react6.useEffect)(() => void (draft?.startsWith("/") && call("typing", {}).catch(() => "so will the command")), [draft]);
  const hasStashes = (0, import_react6.useRef)(false);
  const watched = blank || hasStashes.current ? session : void 0;
  const prompt = blank ? promptIn(draft) : "";
  const ask = () => call("state", { draft: prompt });
  const [polls, poll] = (0, import_react6.useReducer)((count) => count + 1, 0);
  const state = useAnswer(ask, [version, watched, prompt, polls], prompt ? TYPING_PAUSE_MS2 : SETTLE_MS);
  const pollMs = POLL_MS2[state?.pointer?.isRunning ? "running" : "resting"];
  (0, import_react6.useEffect)(() => {
    const timer = blank && state ? setInterval(() => document.hidden || poll(), pollMs) : void 0;
    return () => clearInterval(timer);
  }, [state, blank]);
  if (!state) return null;
  hasStashes.current = state.stashes.length > 0;
  const reply = blank || state.reply?.late ? state.reply : void 0;
  const hasLine = blank && Boolean(state.pointer ?? (state.dismissed || state.picked));
  const warnings = blank ? [...state.warnings, bridge.problems.get(sessionId) ?? ""].join("\n").trim() : "";
  const isPrivate = blank && state.isPrivate;
  if (!reply && !hasLine && !isPrivate && !warnings && !hasStashes.current) return null;
  const close = () => call("close", { id: reply.id });
  return /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)("section", { className: "dsc dsc-dock dsc-stack", "aria-label": PAGE.label[language], children: [
    reply && /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)("div", { className: "dsc-card dsc-reply", children: [
      /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)("div", { className: "dsc-line", children: [
        /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("span", { className: "dsc-note", children: reply.command }),
        /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Button, { onClick: act(close), children: PAGE.close[language] })
      ] }),
      /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("div", { className: "dsc-scroll", role: "status", tabIndex: 0, children: /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(ReplyView, { reply, blank, onPicked: close }) })
    ] }),
    hasLine && /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(PointerLine, { state }),
    isPrivate && /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("div", { className: "dsc-actions", children: /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Button, { onClick: act(() => call("setPrivate", { on: false })), children: PAGE.undoPrivate[language] }) }),
    /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Problem, { text: warnings === reply?.text ? "" : warnings }),
    state.stashes.map(({ messageId, name }) => /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)("div", { className: "dsc-line", children: [
      /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)("span", { className: "dsc-label", children: [
        /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("span", { className: "dsc-title", children: name }),
        /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("span", { children: PAGE.goesWithNext[language] })
      ] }),
      /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("span", { className: "dsc-actions", children: /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Button, { onClick: act(() => call("unload", { messageId })), children: PAGE.remove[language] }) })
    ] }, messageId)),
    /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Problem, { text: error })
  ] });
}

// src/client/header.tsx
var import_react7 = require("react");
var import_jsx_runtime7 = require("react/jsx-runtime");
var SETTLE_MS2 = 40;
var FIRST_STEP_MS = 2e3;
function Header() {
  const { bridge, sessionId, call, language, version } = useChat();
  const { act, error, clear } = useAction();
  const [shown, setShown] = (0, import_react7.useState)();
  const header = (0, import_react7.useRef)(null);
  const [settled, setSettled] = (0, import_react7.useState)(0);
  const origin = useAnswer(() => call("origin", {}), [version, settled], SETTLE_MS2);
  (0, import_react7.useEffect)(() => {
    const timer = origin ? void 0 : setTimeout(() => setSettled(settled + 1), FIRST_STEP_MS);
    return () => clearTimeout(timer);
  }, [version]);
  const close = () => {
    setShown(void 0);
    clear();
  };
  (0, import_react7.useEffect)(() => {
    const stop = new AbortController();
    const isOutside = ({ target }) => !header.current?.contains(target);
    window.addEventListener("pointerdown", (event) => isOutside(event) && close(), { signal: stop.signal });
    window.addEventListener("keydown", ({ key }) => key === "Escape" && close(), { signal: stop.signal });
    return () => stop.abort();
  }, []);
  if (typeof origin?.isPrivate !== "boolean") return null;
  const { isPrivate, text, from } = origin;
  const said = typeof shown === "object" && shown.ofPrivate === isPrivate ? shown.said : "";
  const blankChat = safely(() => bridge.blankChatBeside(sessionId));
  const togglePrivate = act(
    async () => setShown({ said: await call("setPrivate", { on: !isPrivate }), ofPrivate: !isPrivate })
  );
  return /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)("div", { className: "dsc dsc-header", ref: header, children: [
    blankChat && !isPrivate && /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(Button, { onClick: act(() => continueInNewChat(bridge, sessionId, blankChat)), children: PAGE.continueInNewChat[language] }),
    text && /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(Button, { expanded: shown === "pointer", onClick: () => setShown(shown === "pointer" ? void 0 : "pointer"), children: PAGE.continuesFrom(from?.title)[language] }),
    /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(Button, { onClick: togglePrivate, children: (isPrivate ? PAGE.undoPrivate : PAGE.makePrivate)[language] }),
    (shown === "pointer" || said || error) && /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)("div", { className: "dsc-card dsc-popover", role: "dialog", "aria-label": PAGE.label[language], children: [
      shown === "pointer" ? /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(Quotation, { note: PAGE.sentNote[language], text: text ?? "" }) : /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("div", { className: "dsc-text", children: said }),
      /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(Problem, { text: error }),
      /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)("div", { className: "dsc-actions", children: [
        shown === "pointer" && from && /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(Button, { onClick: act(() => openChat(bridge, sessionId, from.id)), children: PAGE.openThatChat[language] }),
        /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(Button, { onClick: close, children: PAGE.close[language] })
      ] })
    ] })
  ] });
}

// src/client/style.css
var style_default = "/* Colours are DSH's theme variables, with fallbacks that suit both themes should one be renamed. */\n.dsc {\n  --dsc-muted: var(--dsw-alias-label-tertiary, #81858c);\n  --dsc-line: var(--dsw-alias-border-l2, #8883);\n  --dsc-hover: var(--dsw-alias-interactive-bg-hover, #8882);\n  --dsc-accent: var(--dsw-alias-state-business-primary, #4176e6);\n  color: var(--dsw-alias-label-secondary, inherit);\n  font-size: 13px;\n  line-height: 20px;\n  text-align: start;\n}\n.dsc,\n.dsc * {\n  box-sizing: border-box;\n}\n.dsc :focus-visible {\n  outline: 2px solid var(--dsc-accent);\n  outline-offset: -2px;\n}\n.dsc-dock {\n  position: relative;\n  flex: none;\n  width: calc(100% - 2 * var(--dsh-composer-side-clearance, 16px));\n  max-width: var(--dsh-composer-card-max-width, 780px);\n  /* DSH centres a blank chat's composer, so what does not fit would be cut off at the top. */\n  max-height: max(96px, 100vh - 260px);\n  margin: 0 auto;\n  overflow-y: auto;\n}\n.dsc-header {\n  display: flex;\n  min-width: 0;\n}\n.dsc-header > .dsc-button {\n  /* Leaves the chat's title its room in a narrow window. */\n  max-width: clamp(48px, 24vw - 90px, 260px);\n  overflow: hidden;\n  text-overflow: ellipsis;\n}\n.dsc-header > .dsc-button:first-child {\n  max-width: max(48px, 32vw - 70px);\n}\n@media (max-width: 560px) {\n  .dsc-header > .dsc-button:nth-child(3) {\n    display: none;\n  }\n}\n.dsc-popover {\n  position: fixed;\n  z-index: 100;\n  top: 52px;\n  right: 16px;\n  width: min(560px, 100vw - 32px);\n  box-shadow: 0 4px 16px #0002;\n}\n.dsc-stack {\n  display: flex;\n  flex-direction: column;\n  gap: 4px;\n}\n.dsc-stack > .dsc-line,\n.dsc-stack > .dsc-note,\n.dsc-stack > .dsc-error {\n  padding: 0 4px 0 12px;\n}\n.dsc-line {\n  display: flex;\n  flex-wrap: wrap;\n  align-items: center;\n  column-gap: 16px;\n}\n.dsc-label {\n  display: flex;\n  flex: 1 1 240px;\n  min-width: 0;\n  color: var(--dsc-muted);\n  white-space: pre;\n}\n.dsc-title {\n  overflow: hidden;\n  color: var(--dsw-alias-label-primary, inherit);\n  text-overflow: ellipsis;\n  white-space: nowrap;\n}\n.dsc-actions {\n  display: flex;\n  flex-wrap: wrap;\n  /* Lines the buttons' text up with the label's when they wrap below it. */\n  margin-left: -8px;\n}\n.dsc-button,\n.dsc-option {\n  padding: 3px 8px;\n  border: 0;\n  border-radius: 8px;\n  background: none;\n  color: inherit;\n  font: inherit;\n  white-space: nowrap;\n  cursor: pointer;\n}\n.dsc-button:hover,\n.dsc-button[aria-expanded='true'],\n.dsc-option:hover {\n  background: var(--dsc-hover);\n}\n.dsc-option {\n  display: grid;\n  grid-template-columns: minmax(40%, 1fr) minmax(0, auto);\n  align-items: baseline;\n  column-gap: 12px;\n  width: 100%;\n  padding: 5px 8px;\n  text-align: start;\n}\n.dsc-option > .dsc-note {\n  overflow: hidden;\n  text-overflow: ellipsis;\n}\n.dsc-outcome {\n  grid-column: 1 / -1;\n}\n.dsc-option[aria-current='true'] .dsc-title,\n.dsc-hit .dsc-button {\n  color: var(--dsc-accent);\n}\n.dsc-card {\n  display: flex;\n  flex-direction: column;\n  gap: 4px;\n  padding: 8px 12px;\n  border: 1px solid var(--dsc-line);\n  border-radius: 12px;\n  background: var(--dsw-alias-bg-base, transparent);\n}\n.dsc-reply > .dsc-line {\n  flex-wrap: nowrap;\n  justify-content: space-between;\n}\n.dsc-reply > .dsc-scroll > .dsc-text {\n  padding: 3px 0;\n}\n.dsc-scroll {\n  min-width: 0;\n  max-height: min(280px, 35vh);\n  overflow-y: auto;\n}\n.dsc-text {\n  overflow-wrap: anywhere;\n  white-space: pre-wrap;\n}\n.dsc-note {\n  color: var(--dsc-muted);\n  font-size: 12px;\n  overflow-wrap: anywhere;\n}\n.dsc-note:empty {\n  display: none;\n}\n.dsc-error {\n  color: var(--dsw-alias-state-error-primary, #e5484d);\n}\n.dsc-search {\n  width: 100%;\n  padding: 5px 8px;\n  border: 1px solid var(--dsc-line);\n  border-radius: 8px;\n  background: none;\n  color: var(--dsw-alias-label-primary, inherit);\n  font: inherit;\n}\n.dsc-hits {\n  margin: 0;\n  padding: 0;\n  list-style: none;\n}\n.dsc-hit + .dsc-hit {\n  margin-top: 6px;\n  padding-top: 4px;\n  border-top: 1px solid var(--dsc-line);\n}\n";

// src/client/index.tsx
var import_jsx_runtime8 = require("react/jsx-runtime");
var inject = [];
function contained(Inner, bridge) {
  return (props) => typeof props.sessionId === "string" ? /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(Quiet, { children: /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(ChatContext.Provider, { value: { bridge, sessionId: props.sessionId }, children: /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(Inner, { ...props }) }) }, props.sessionId) : null;
}
function mount(page) {
  const bridge = new Bridge(page);
  const slots = page.get("slots");
  const fill = (entry, view) => safely(() => slots.inject(entry.name, () => safely(() => slots.register(entry, view)) ?? (() => {
  })));
  page.effect(() => {
    const style = document.head.appendChild(Object.assign(document.createElement("style"), { textContent: style_default }));
    window.addEventListener("focus", bridge.changed);
    return () => {
      style.remove();
      window.removeEventListener("focus", bridge.changed);
    };
  });
  for (const event of ["command/executed", "locale/change"]) safely(() => page.on(event, bridge.changed));
  fill({ name: "conversation.input.dock", id: RPC_NAME, order: 30 }, contained(Dock, bridge));
  fill({ name: "conversation.session.header.actions", id: RPC_NAME, order: 30 }, contained(Header, bridge));
  bridge.commands().then(
    (names) => names.map((key) => fill({ name: "conversation.chat.commandview", key }, contained(CommandRow, bridge)))
  ).catch(() => "DSH's own rows show the replies");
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
