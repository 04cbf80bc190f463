/** The handoff command's answer. */
import type { Settings } from '../config.ts'
import { assertWritable } from '../files/inside.ts'
import { CHAT } from '../messages/chat.ts'
import { HANDOFF_TEXT } from '../messages/handoff.ts'
import { Refusal } from '../messages/phrase.ts'
import { briefOf } from '../notes/brief.ts'
import { HANDOFF, type HandoffDraft, writeHandoff } from '../notes/handoff/write.ts'
import { library } from '../platform/libraries.ts'
import { clipChars } from '../text/budget.ts'
import { digestOf } from '../work/digest.ts'
import type { Transcript } from '../work/transcript.ts'
import { changesNote, type CommandContext } from './context.ts'

const NO_SESSION = 'none'

/** The session's title, as a stash or a handoff gives it. Refuses a session with nothing to save. */
export function noteTitleOf(transcript: Transcript, { maxTitleChars }: Settings): string {
  const digest = digestOf(transcript)
  if (!digest) throw new Refusal(CHAT.empty)
  return clipChars(digest.title, maxTitleChars)
}

/** `source` is the text that the draft was made from. */
async function save(
  { folder, settings, clock, language }: CommandContext,
  draft: HandoffDraft,
  source: string,
): Promise<string> {
  const { added, keptEarlier, wasUtf16 } = await writeHandoff(folder, draft, clock)
  const found = library('micromatch').isMatch(HANDOFF, settings.handoffPaths, { nocase: true, dot: true })
  const sentences = [
    HANDOFF_TEXT.wrote(HANDOFF),
    ...(keptEarlier ? [HANDOFF_TEXT.keptEarlier] : []),
    ...(wasUtf16 ? [HANDOFF_TEXT.nowUtf8] : []),
    !found
      ? HANDOFF_TEXT.willNotBeFound
      : draft.session === NO_SESSION
        ? HANDOFF_TEXT.noSessionYet
        : HANDOFF_TEXT.willBeFound,
  ]
  const changes = changesNote(added, `${draft.note}\n${source}`, language)
  return sentences.map((sentence) => sentence[language]).join(CHAT.sentenceGap[language]) + changes
}

/** Writes the session's handoff: the agent's note if there is one, else one made from the transcript. */
export async function saveHandoff(
  context: CommandContext,
  transcript: Transcript,
  note: string,
  agentsNote?: string,
): Promise<string> {
  const { folder, settings, language } = context
  assertWritable(folder)
  const title = noteTitleOf(transcript, settings)
  const { body, source } =
    agentsNote === undefined
      ? await briefOf(transcript, folder.root, language)
      : { body: agentsNote, source: agentsNote }
  const draft = { session: transcript.header.id, title, note, body, replaceable: agentsNote === undefined }
  return save(context, draft, source)
}

/** From a shell, where there is no session to describe. */
export const saveNoteAlone = (context: CommandContext, title: string, note: string): Promise<string> =>
  save(context, { session: NO_SESSION, title, note: '', body: note, replaceable: false }, note)
