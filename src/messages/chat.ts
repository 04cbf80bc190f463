/** Messages about a chat, and about seeing or changing its pointer. */
import { type Phrase, phrase } from './phrase.ts'

export const CHAT = {
  excluded: phrase('This workspace is excluded by the `exclude` setting.', '本工作区已被 `exclude` 配置排除。'),
  noWorkspace: phrase('This chat has no workspace.', '本会话没有工作区。'),
  continuingFrom: (title: string): Phrase => phrase(`Continuing from ${title}`, `接续自 ${title}`),
  workspaceNotes: phrase('Notes of this workspace', '本工作区的记录'),
  notOwner: phrase(
    'Somebody other than the owner of this DSH prompts this chat, so earlier work is not available in it.',
    '本会话中有 DSH 所有者以外的人提问，因此不能在这里访问以往的工作。',
  ),
  notOpen: phrase('This chat is not open in DSH.', '该会话未在 DSH 中打开。'),
  empty: phrase('This chat is empty, so there is nothing to save.', '本会话还没有内容，没有可保存的东西。'),
  sentenceGap: phrase(' ', ''),
  willGetPointer: (size: number): Phrase =>
    phrase(`This chat will get this pointer (${size} bytes):`, `本会话将收到以下提示（${size} 字节）：`),
  gotPointer: (size: number): Phrase =>
    phrase(`This chat got this pointer (${size} bytes):`, `本会话收到了以下提示（${size} 字节）：`),
  pointerWithheld: phrase(
    'This chat got a pointer. It is not shown, since it may quote a chat that is now hidden.',
    '本会话收到过提示，但其中可能引用了现已隐藏的会话，因此不再显示。',
  ),
  replyWithheld: phrase(
    'This reply is no longer shown, since it may name a chat that is now hidden.',
    '此回复可能提到了现已隐藏的会话，因此不再显示。',
  ),
  searchedAgain: phrase('Searched again, to leave out what is hidden now.', '已重新搜索，以排除目前隐藏的内容。'),
  noPointer: (why: string[]): Phrase => phrase(`No pointer: ${why.join('; ')}.`, `没有提示：${why.join('；')}。`),
  willGetNotes: (notes: string): Phrase =>
    phrase(`A new chat still gets this:\n\n${notes}`, `新会话仍会收到以下内容：\n\n${notes}`),
  gotNotes: (notes: string): Phrase => phrase(`It still got this:\n\n${notes}`, `本会话仍收到了以下内容：\n\n${notes}`),
  problems: phrase('Problems:', '遇到的问题：'),
  unknownSession: (shown: string): Phrase =>
    phrase(
      `No session has the id "${shown}". It may have been deleted, or it may be private or excluded.`,
      `找不到 id 为“${shown}”的会话，它可能已被删除、设为私密或被排除。`,
    ),
  ambiguousSession: (shown: string, list: string): Phrase =>
    phrase(`"${shown}" fits several sessions:${list}`, `“${shown}”对应多个会话：${list}`),
  started: phrase(
    'This chat has started, so its pointer cannot change. Open a new chat.',
    '本会话已经开始，无法再更改提示。请新建会话。',
  ),
  pointerOff: phrase(
    'This chat will get no pointer, only any standing decisions. Undo with /continuity on.',
    '本会话不会收到提示，但现行决定（如有）仍会发送。可用 /continuity on 撤销。',
  ),
  pointerOn: phrase('This chat will get its pointer.', '本会话将收到提示。'),
  needsId: phrase(
    'Give a session id: /continuity use <id>. /recall finds one.',
    '请给出会话 id：/continuity use <id>，可用 /recall 查找。',
  ),
  willContinue: (shown: string, id: string): Phrase =>
    phrase(`This chat will continue from "${shown}" (${id}).`, `本会话将接续「${shown}」（${id}）。`),
}
