/** The handoff command's answer. */
import { isPrivate } from '../catalogue/privacy.ts'
import { CHAT } from '../messages/chat.ts'
import { HANDOFF_TEXT } from '../messages/handoff.ts'
import { Refusal } from '../messages/phrase.ts'
import { briefOf, type Noted } from '../notes/brief.ts'
import { HANDOFF, type HandoffDraft, writeHandoff } from '../notes/handoff/write.ts'
import { library } from '../platform/libraries.ts'
import { clipChars } from '../text/budget.ts'
import { workOf } from '../work/account.ts'
import { chainOf } from '../work/chain.ts'
import { type Digest, digestOf } from '../work/digest.ts'
import { shortId } from '../work/ids.ts'
import type { Transcript } from '../work/transcript.ts'
import { languageOfChat } from '../work/turns.ts'
import { changesNote, type CommandContext } from './context.ts'

const NO_SESSION = 'none'

/** `pointed` are the sessions that its pointer leads to. Refuses a chat with nothing to save. */
export async function notedOf(
  { catalogue, settings, language }: CommandContext,
  read: Transcript,
  pointed: readonly Digest[],
): Promise<Noted> {
  const transcript = await catalogue.complete(read)
  // The note is the user's own file, so a word that may be no secret stays.
  const digest = digestOf(transcript, 'keep')
  if (!digest) throw new Refusal(CHAT.empty)
  const work = workOf(chainOf(digest, (id) => pointed.find((each) => shortId(each.id) === id)))
  const spoken = settings.language === 'auto' ? languageOfChat(work.entries) : undefined
  return { transcript, work, title: clipChars(work.title, settings.maxTitleChars), language: spoken ?? language }
}

/** `source` is the text that the draft was made from. */
async function save(
  { folder, settings, clock, language }: CommandContext,
  draft: HandoffDraft,
  source: string,
): Promise<string> {
  const { added, keptEarlier, wasUtf16 } = await writeHandoff(folder, draft, clock)
  const found = library('micromatch').isMatch(HANDOFF, settings.handoffPaths, { nocase: true, dot: true })
  const unseen =
    draft.session === NO_SESSION ? HANDOFF_TEXT.noSessionYet : isPrivate(draft.session) && HANDOFF_TEXT.ofPrivateChat
  const sentences = [
    HANDOFF_TEXT.wrote(HANDOFF),
    ...(keptEarlier ? [HANDOFF_TEXT.keptEarlier] : []),
    ...(wasUtf16 ? [HANDOFF_TEXT.nowUtf8] : []),
    found ? unseen || HANDOFF_TEXT.willBeFound : HANDOFF_TEXT.willNotBeFound,
  ]
  const changes = changesNote(added, `${draft.note}\n${source}`, language)
  return sentences.map((sentence) => sentence[language]).join(CHAT.sentenceGap[language]) + changes
}

/** Writes the session's handoff: the agent's note if there is one, else one made from the transcript. */
export async function saveHandoff(
  context: CommandContext,
  noted: Noted,
  note: string,
  agentsNote?: string,
): Promise<string> {
  const { body, source } = agentsNote
    ? { body: agentsNote, source: agentsNote }
    : await briefOf(noted, context.folder.root)
  return save(context, { session: noted.work.id, title: noted.title, note, body, replaceable: !agentsNote }, source)
}

/** From a shell, where there is no session to describe. */
export const saveNoteAlone = (context: CommandContext, title: string, note: string): Promise<string> =>
  save(context, { session: NO_SESSION, title, note: '', body: note, replaceable: false }, note)
