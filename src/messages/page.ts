/** The browser half. */
import { type Phrase, phrase } from './phrase.ts'

export const PAGE = {
  working: phrase('Working…', '处理中…'),
  label: phrase('Session continuity', '会话接续'),
  close: phrase('Close', '关闭'),
  goesWithNext: phrase(' goes with your next message', '将随下一条消息发送'),
  remove: phrase('Remove', '移除'),
  previewNote: (bytes: number): Phrase =>
    phrase(`Goes before your first message · ${bytes} bytes`, `随第一条消息发送 · ${bytes} 字节`),
  searchSessions: phrase('Search sessions', '搜索会话'),
  untitled: phrase('Untitled', '无标题'),
  searching: phrase('Searching…', '正在搜索…'),
  continuingFrom: phrase('Continuing from ', '接续自 '),
  startingFresh: phrase('Starting fresh', '从头开始'),
  preview: phrase('Preview', '预览'),
  switch: phrase('Switch', '切换'),
  undo: phrase('Undo', '撤销'),
  dismiss: phrase('Dismiss', '忽略'),
  unsupported: phrase('This version of DSH does not allow that from here.', '当前版本的 DSH 不支持在此执行该操作。'),
  supersededBy: (supersededBy: string): Phrase => phrase(`superseded by ${supersededBy}`, `已被 ${supersededBy} 取代`),
  open: phrase('Open', '打开'),
  continueFromThis: phrase('Continue from this', '从此接续'),
  attach: phrase('Attach', '引用'),
  load: phrase('Load', '加载'),
  noAnswer: phrase('DSH did not answer.', '无法连接到 DSH。'),
}
