/** The texts that we show in DSH's web page. */
import { type Phrase, phrase } from './phrase.ts'
import { supersededBy } from './superseded.ts'

export const PAGE = {
  working: phrase('Working…', '处理中…'),
  replyNotKept: phrase(
    'This reply is no longer kept. Replies are not logged, so they are lost when DSH or this plugin restarts.',
    '此回复已不再保留。回复不写入日志，DSH 或本插件重启后即消失。',
  ),
  label: phrase('Session continuity', '会话接续'),
  close: phrase('Close', '关闭'),
  goesWithNext: phrase(' goes with your next message', '将随下一条消息发送'),
  stashSent: (name: string): Phrase => phrase(`Sent with this message: ${name}`, `已随本条消息发送：${name}`),
  isCut: phrase('It is long, so only its start and end go.', '内容较长，只会发送开头和结尾。'),
  loadAll: phrase('Load all', '加载全文'),
  remove: phrase('Remove', '移除'),
  previewNote: (bytes: number): Phrase =>
    phrase(`Goes before your first message · ${bytes} bytes`, `随第一条消息发送 · ${bytes} 字节`),
  searchSessions: phrase('Search sessions', '搜索会话'),
  untitled: phrase('Untitled', '无标题'),
  searching: phrase('Searching…', '正在搜索…'),
  continuingFrom: phrase('Continuing from ', '接续自 '),
  alsoQuotes: phrase('Also quotes', '还引用了'),
  startingFresh: phrase('Starting fresh', '从头开始'),
  preview: phrase('Preview', '预览'),
  switch: phrase('Switch', '切换'),
  undo: phrase('Undo', '撤销'),
  dismiss: phrase('Dismiss', '忽略'),
  unsupported: phrase('This version of DSH does not allow that from here.', '当前版本的 DSH 不支持在此执行该操作。'),
  supersededBy,
  open: phrase('Open', '打开'),
  continueFromThis: phrase('Continue from this', '从此接续'),
  attach: phrase('Attach', '引用'),
  load: phrase('Load', '加载'),
  now: phrase('now', '刚刚'),
  picked: phrase('your pick', '手动选择'),
  clearPick: phrase('Clear pick', '取消选择'),
  pickGone: phrase(
    'The chat that you picked is gone, so this one starts fresh',
    '所选的会话已不存在，本会话将从头开始',
  ),
  otherWorkspace: (folder: string): Phrase =>
    phrase(`From another workspace: ${folder}`, `来自另一个工作区：${folder}`),
  showMore: phrase('Show more', '显示更多'),
  moreResults: phrase('More results', '更多结果'),
  /** Says how many chats the list shows. The text is empty for a short list. */
  listed: (shown: number, more: number): Phrase =>
    shown <= 4
      ? phrase('', '')
      : phrase(
          `${shown} chats${more ? `, and ${more} more` : ''}.`,
          more ? `已显示 ${shown} 个会话，还有 ${more} 个。` : `共 ${shown} 个会话。`,
        ),
  isArchived: phrase(
    'That chat is archived, and DSH does not open archived chats. You can still attach it or continue from it.',
    '该会话已归档，DSH 无法打开已归档的会话。你仍然可以引用它，或从它接续。',
  ),
  tooManyMentions: (limit: number): Phrase =>
    phrase(`DSH allows ${limit} attached chats in one message.`, `DSH 的一条消息最多只能引用 ${limit} 个会话。`),
  continueInNewChat: phrase('Continue in a new chat', '在新会话中继续'),
  privateNotContinued: phrase('No chat can continue from a private one.', '无法从私密会话接续。'),
  ungroupedNotContinued: phrase(
    'This chat is in no workspace of this page. Add its folder as a workspace, start a chat there, and pick this one with Switch.',
    '本会话不属于页面中的任何工作区。请把它的目录添加为工作区，在其中新建会话，再点“切换”选择本会话。',
  ),
  presetNotCopied: phrase(
    "No new chat was opened, because DSH could not give it this chat's preset. Start a new session, choose its preset and access mode, and pick this chat with Switch.",
    '未打开新会话：DSH 无法让它沿用本会话的预设。请新建会话，选好预设和访问模式，再点“切换”选择本会话。',
  ),
  accessNotCopied: phrase(
    "No new chat was opened, because DSH could not give it this chat's access mode. Start a new session, choose its preset and access mode, and pick this chat with Switch.",
    '未打开新会话：DSH 无法让它沿用本会话的访问模式。请新建会话，选好预设和访问模式，再点“切换”选择本会话。',
  ),
  contextFull: (percent: number): Phrase => phrase(`context ${percent}% full`, `上下文已用 ${percent}%`),
  whyContinue: phrase(
    'DSH compacts a chat that fills up. A new one starts with a short pointer to this.',
    '上下文快满时，DSH 会压缩会话。新会话只带一段指向本会话的简短提示。',
  ),
  continuesFrom: (title: string | undefined): Phrase =>
    phrase(`Continues from ${title || 'an earlier chat'}`, `接续自${title ? ` ${title}` : '之前的会话'}`),
  sentNote: phrase('The model got this before your first message', '模型在你的第一条消息之前收到了以下内容'),
  openThatChat: phrase('Open that chat', '打开该会话'),
  makePrivate: phrase('Make private', '设为私密'),
  undoPrivate: phrase('Private · undo', '已设为私密 · 撤销'),
  decisions: phrase('Decisions', '决定'),
  aboutDecisions: phrase(
    'Every new chat in this workspace gets these, even without a pointer.',
    '本工作区的每个新会话都会收到这些决定，即使没有提示也一样。',
  ),
  notesGoFirst: phrase(
    'There is no pointer. This goes to the model with your first message:',
    '没有提示。以下内容会随你的第一条消息发给模型：',
  ),
  pinPrompt: phrase('Or start from something that you typed in this chat:', '也可以从你在本会话中说过的话里选一句：'),
  noDecisions: phrase(
    'None yet. Add a rule that later chats should keep.',
    '还没有决定。可以添加一条后续会话都应遵守的规则。',
  ),
  olderDecisions: phrase(
    'Older ones are in .dsh/journal/decisions.jsonl.',
    '更早的决定见 .dsh/journal/decisions.jsonl。',
  ),
  newDecision: phrase('A decision or rule', '决定或规则'),
  reason: phrase('Why (optional)', '原因（可选）'),
  add: phrase('Add', '添加'),
  withdraw: phrase('Withdraw', '撤回'),
  needsReload: phrase('DSH or this plugin has changed. Reload the page.', 'DSH 或本插件已更新，请刷新页面。'),
  noAnswer: phrase('DSH did not answer.', '无法连接到 DSH。'),
}
