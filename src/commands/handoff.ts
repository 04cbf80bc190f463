/** The handoff command's answer. */
import type { Settings } from '../config.ts'
import { assertWritable } from '../files/inside.ts'
import { CHAT } from '../messages/chat.ts'
import { HANDOFF_TEXT } from '../messages/handoff.ts'
import { Refusal } from '../messages/phrase.ts'
import { allSaid, briefOf } from '../notes/brief.ts'
import { HANDOFF, writeHandoff } from '../notes/handoff/write.ts'
import { library } from '../platform/libraries.ts'
import { digestOf } from '../sessions/digest.ts'
import type { Transcript } from '../sessions/transcript.ts'
import { clipChars } from '../text/budget.ts'
import { changesNote, type CommandContext } from './context.ts'

/** The session's title, as a stash or a handoff gives it. Refuses a session with nothing to save. */
export function noteTitleOf(transcript: Transcript, { maxTitleChars }: Settings): string {
  const digest = digestOf(transcript)
  if (!digest) throw new Refusal(CHAT.empty)
  return clipChars(digest.title, maxTitleChars)
}

/** Writes the session's handoff: the agent's note if there is one, else one made from the transcript. */
export async function saveHandoff(
  { folder, settings, clock, language }: CommandContext,
  transcript: Transcript,
  note: string,
  agentsNote?: string,
): Promise<string> {
  assertWritable(folder)
  const title = noteTitleOf(transcript, settings)
  const body = agentsNote ?? (await briefOf(transcript, folder.root, language))
  const { added, keptEarlier, wasUtf16 } = await writeHandoff(
    folder,
    { session: transcript.header.id, title, note, body, replaceable: agentsNote === undefined },
    clock,
  )
  const found = library('micromatch').isMatch(HANDOFF, settings.handoffPaths, { nocase: true, dot: true })
  const sentences = [
    HANDOFF_TEXT.wrote(HANDOFF),
    ...(keptEarlier ? [HANDOFF_TEXT.keptEarlier] : []),
    ...(wasUtf16 ? [HANDOFF_TEXT.nowUtf8] : []),
    found ? HANDOFF_TEXT.willBeFound : HANDOFF_TEXT.willNotBeFound,
  ]
  const changes = changesNote(added, `${note}\n${agentsNote ?? allSaid(transcript)}`, language)
  return sentences.map((sentence) => sentence[language]).join(CHAT.sentenceGap[language]) + changes
}
