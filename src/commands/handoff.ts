import { entryAt, reflogAt } from '../git/reflog.ts'
import { BRIEF } from '../messages/brief.ts'
import { CHAT } from '../messages/chat.ts'
import { HANDOFF_TEXT } from '../messages/handoff.ts'
import { Refusal } from '../messages/phrase.ts'
import { briefOf, type NoteSource } from '../notes/brief.ts'
import { HANDOFF, type HandoffDraft, NO_SESSION, writeHandoff } from '../notes/handoff/write.ts'
import { library } from '../platform/libraries.ts'
import { clipChars } from '../text/budget.ts'
import { oneLine } from '../text/quote.ts'
import { digestOf } from '../work/digest.ts'
import type { Transcript } from '../work/transcript.ts'
import { languageOfChat } from '../work/turns.ts'
import { changesNote, type CommandContext } from './context.ts'

/** Collects what is needed to write a stash or a handoff about a chat. It throws if the chat is empty. */
export async function noteSourceOf(context: CommandContext, read: Transcript): Promise<NoteSource> {
  const { sessions, settings, language } = context
  const transcript = await sessions.quotable(read)
  // With `'keep'`, text that may or may not be a secret is not redacted, because the note is the user's own file.
  const digest = digestOf(transcript, 'keep')
  if (!digest) throw new Refusal(CHAT.empty)
  const work = await sessions.workOf(context, digest)
  const spoken = settings.language === 'auto' ? languageOfChat(work.entries) : undefined
  return { transcript, work, title: clipChars(work.title, settings.maxTitleChars), language: spoken ?? language }
}

/** Writes the handoff and returns the reply. `source` is the original text, used to report what was redacted. */
async function save(
  { sessions, folder, settings, clock, language }: CommandContext,
  draft: HandoffDraft,
  source: string,
): Promise<string> {
  const { added, keptEarlier, wasUtf16, sources } = await writeHandoff(folder, draft, clock)
  const found = library('micromatch').isMatch(HANDOFF, settings.handoffPaths, { nocase: true, dot: true })
  const unseen = await sessions.faults.guard('handoff', () => sessions.handoffGate().whyLeftOut(HANDOFF, sources))
  const sentences = [
    HANDOFF_TEXT.wrote(HANDOFF),
    ...(keptEarlier ? [HANDOFF_TEXT.keptEarlier] : []),
    ...(wasUtf16 ? [HANDOFF_TEXT.nowUtf8] : []),
    found ? unseen || HANDOFF_TEXT.willBeFound : HANDOFF_TEXT.willNotBeFound,
  ]
  const changes = changesNote(added, `${draft.note}\n${source}`, language)
  return sentences.map((sentence) => sentence[language]).join(CHAT.sentenceGap[language]) + changes
}

/** Writes the session's handoff. Its body is `agentsNote` if that is given, or else is made from the transcript. */
export async function saveHandoff(
  context: CommandContext,
  noted: NoteSource,
  note: string,
  agentsNote?: string,
): Promise<string> {
  const { body: text, source } = agentsNote ? { body: agentsNote, source: agentsNote } : await briefOf(noted)
  const { work, transcript, title, language } = noted
  const reflog = await context.sessions.faults.guard('git', () => reflogAt(context.folder.root, context.signal))
  // Use the branch of the time when the chats were last active, because the user may have switched branches since.
  const branch = reflog && (entryAt(reflog, work.activeAt) ?? reflog).branch
  const body = branch ? `${BRIEF.branch(oneLine(branch))[language]}\n\n${text}` : text
  const sessions = work.sessions.flatMap(({ id, forkedFrom = [] }) => [id, ...forkedFrom])
  // The agent of a fork can see the parent chat's text even if the parent is hidden, so its note may quote the parent.
  const parent = (agentsNote && transcript.header.parentSession) || []
  const otherSources = [...new Set([sessions, parent].flat())].filter((id) => id !== work.id)
  return save(context, { session: work.id, otherSources, title, note, body, replaceable: !agentsNote }, source)
}

/** Writes a handoff with only the user's note. The command line does this if the workspace has no session. */
export const saveNoteAlone = (context: CommandContext, title: string, note: string): Promise<string> =>
  save(context, { session: NO_SESSION, title, note: '', body: note, replaceable: false }, note)
