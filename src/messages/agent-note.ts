/** Messages for the option `--write`, which asks the agent to write a stash or a handoff. */
import { phrase } from './phrase.ts'

/** The marker lines before and after the agent's note. They are ordinary words, because the user sees them. */
export const NOTE_START = phrase('Note for the next chat', '给下一个会话的笔记')
export const NOTE_END = phrase('End of the note', '笔记结束')

export const AGENT_NOTE = {
  request: phrase(
    `The user wants a note from which a new chat can take up this work. Reply with it in Markdown, between a line **${NOTE_START.en}** and a line **${NOTE_END.en}**, each a paragraph of its own, and call no tool: what stands between them is saved for you. Cover key findings, decisions with their reasons, relevant files, essential snippets, open questions and the next step. Leave out secrets, and any standing decisions that were quoted to you, because the next chat gets those anyway. If you cannot write the note, say why, without those two lines. This is for your next reply only: if the user has written again since, ignore it.`,
    `用户需要一份笔记，让新会话能接着做这项工作。请用 Markdown 回复，笔记前单独写一行 **${NOTE_START.zh}**，笔记后单独写一行 **${NOTE_END.zh}**，这两行各自成段。不要调用工具，这两行之间的内容会被自动保存。内容包括：关键发现、决定及理由、相关文件、必要的代码片段、待解决的问题和下一步。不要写入任何密钥，也不要抄写引用给你的现行决定，下一个会话会另行收到。如果写不了，请说明原因，不要带这两行标记。此要求只针对紧接着的这一次回复；如果用户之后又发了消息，请忽略它。`,
  ),
  summary: phrase('Write a note for the next chat', '为下一个会话写笔记'),
  unfinished: phrase('The agent did not finish the note, so nothing was saved.', '助手未写完笔记，没有保存任何内容。'),
  unmarked: phrase(
    "The agent's answer had no note between the markers, so nothing was saved. Try again, or leave out --write.",
    '助手的回复里没有带标记的笔记，没有保存任何内容。请重试，或去掉 --write。',
  ),
  stopped: phrase(
    'DSH stopped before the agent finished the note, so nothing was saved.',
    '助手写完笔记之前 DSH 已停止，没有保存任何内容。',
  ),
  ownNoteSaved: phrase(
    'Your own note was saved before that, with a handoff made without the model.',
    '你自己的备注已先行保存，并附有一份不经模型生成的交接内容。',
  ),
  asked: phrase(
    'Asked the agent for the note. Nothing of it is saved until it answers; /continuity shows the outcome.',
    '已请助手撰写笔记，写完后才会保存；结果可用 /continuity 查看。',
  ),
}

/**
 * True if `text` is our request for a note. Only the first sentence is compared, because logs also contain requests
 * from older releases, whose later sentences differ.
 */
export const isNoteRequest = (text: string): boolean =>
  Object.values(AGENT_NOTE.request).some((request) => text.startsWith(request.split(/[.。]/)[0]!))

const AFTER_MARKER = '[ \\t*_.:。：)）]*$'
const END_WORDS = `(?:${NOTE_END.en.replace('the ', '(?:the )?')}|${NOTE_END.zh})${AFTER_MARKER}`

/** Patterns for the markers, in either language and with any Markdown emphasis. They do not match inside a sentence. */
export const MARKERS = {
  startLine: `^[ #*_(（]*(?:${NOTE_START.en}|${NOTE_START.zh})${AFTER_MARKER}`,
  endLine: `^[ #*_(（]*${END_WORDS}`,
  endAfterText: `(?:[*_(（]{1,4}|(?<=[.!?。！？]) ?)${END_WORDS}`,
  flags: 'gim',
}

/** True if an answer may contain a note. In the logs of older releases, a note starts with a tag. */
export const hasNoteStart = (answer: string): boolean =>
  new RegExp(MARKERS.startLine, MARKERS.flags).test(answer) || answer.includes('<continuity-note>')
