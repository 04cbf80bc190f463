/** The commands `/stash` and `/continuity handoff`. */
import { explain, firstWord } from '../../commands/context.ts'
import { noteSourceOf, saveHandoff } from '../../commands/handoff.ts'
import { parseOptions, unquoted } from '../../commands/options.ts'
import { assertWritable } from '../../files/inside.ts'
import { isPrivate } from '../../files/private-marks.ts'
import { AGENT_NOTE } from '../../messages/agent-note.ts'
import { CHAT } from '../../messages/chat.ts'
import { Refusal } from '../../messages/phrase.ts'
import { PRIVACY } from '../../messages/privacy.ts'
import { STASH } from '../../messages/stash.ts'
import { briefOf, type NoteSource } from '../../notes/brief.ts'
import type { Reply } from '../../protocol.ts'
import { dropRemovedStashes, loadForNextPrompt } from '../chat-state/loaded-stashes.ts'
import { type Chat, openChat } from '../chats.ts'
import type { SlashAnswer, SlashCall } from './table.ts'
import * as stash from '../../commands/stash.ts'

function refIn(text: string): string {
  if (text) return unquoted(text)
  throw new Refusal(STASH.needsRef)
}

const noted = (chat: Chat): Promise<NoteSource> => noteSourceOf(chat, chat.transcript)

/** Throws if the note could not be saved. We check before asking the agent, so that no model call is wasted. */
async function assertCanAsk(chat: Chat): Promise<void> {
  assertWritable(chat.folder)
  await noted(chat)
}

/** In a private chat, adds a warning to the reply: the stash is not private, so search and later chats can find it. */
const warned = ({ self, language }: Chat, saved: string): string =>
  isPrivate(self) ? `${saved}\n${PRIVACY.noteIsNot[language]}` : saved

const writeHandoff = async (chat: Chat, note: string, agentsNote?: string): Promise<string> =>
  saveHandoff(chat, await noted(chat), note, agentsNote)

export async function stashCommand(chat: Chat, input: string, call: SlashCall): Promise<SlashAnswer> {
  const [word, rest] = firstWord(/^\s*\d+(?:\s+\W+\w+)?\s*$/.test(input) ? `load ${input}` : input)
  const is = (action: keyof typeof stash.STASH_ALIASES): boolean =>
    word === action || stash.STASH_ALIASES[action].includes(word)
  if (word === '' || is('list')) return stash.list(chat)
  if (is('save')) return saveStash(chat, rest, call)
  if (is('rm')) return stash.remove(chat, refIn(rest)).finally(() => dropRemovedStashes(chat))
  if (is('restore')) return stash.restore(chat, refIn(rest))
  if (!is('load')) throw new Refusal(STASH.usage)
  const { options, text } = parseOptions(rest, { switches: ['full'] })
  return loadForNextPrompt(chat, refIn(text), options.has('full'))
}

export async function handoffCommand(chat: Chat, input: string, call: SlashCall): Promise<SlashAnswer> {
  const { options, text } = parseOptions(input, { switches: ['write'] })
  const note = unquoted(text)
  if (!options.has('write')) return writeHandoff(chat, note)
  await assertCanAsk(chat)
  // The user's own words are saved at once, so that they are not lost if the turn fails.
  const saved = note && (await writeHandoff(chat, note))
  return askAgent(chat, call, saved, (later, body) => writeHandoff(later, '', body))
}

async function saveStash(chat: Chat, input: string, call: SlashCall): Promise<SlashAnswer> {
  const { options, text } = parseOptions(input, { switches: ['full', 'write'] })
  if (options.size > 1) throw new Refusal(STASH.fullOrWrite)
  const [stray] = (unquoted(text) === text && /(?<!\S)--[a-z]+/i.exec(text)) || []
  if (stray) throw new Refusal(STASH.unknownOption(stray))
  const saved = await noted(chat)
  const name = unquoted(text) || saved.title
  const mode = options.has('full') ? 'full' : 'summary'
  if (options.has('write')) {
    await assertCanAsk(chat)
    return askAgent(chat, call, '', async (later, body) =>
      warned(later, await stash.saveUnderFreeName(later, { name, mode, body })),
    )
  }
  const { body, source } = await briefOf(saved, mode === 'full')
  return warned(chat, await stash.save(chat, { name, mode, body }, source))
}

/**
 * Asks the agent to write the note. When the agent is done, the result replaces the command's reply. `saved` is the
 * message that confirms that the user's own note was saved, or '' if there was no such note.
 */
async function askAgent(
  { runtime, session, agent, language }: Chat,
  call: SlashCall,
  saved: string,
  save: (later: Chat, body: string) => Promise<string>,
): Promise<SlashAnswer> {
  const { agentNotes, replies } = runtime
  const { id, command } = call
  const failure = (cause: string): Reply => {
    const text = [cause, ...(saved ? [AGENT_NOTE.ownNoteSaved[language]] : [])].join(CHAT.sentenceGap[language])
    return { id, command, kind: 'error', text, late: true }
  }
  const outcomeOf = async (note: string): Promise<Reply> =>
    // The chat is opened again, because it may have become read-only meanwhile.
    ({
      id,
      command,
      kind: 'success',
      text: await save(await openChat(runtime, { session, language }), note),
      late: true,
    })
  const storing = replies.store(session, failure(AGENT_NOTE.stopped[language]))
  agentNotes.ask(agent!, language, async (note) => {
    const outcome =
      typeof note === 'string'
        ? await outcomeOf(note).catch((error: unknown) => failure(explain(error, language)))
        : failure(note[language])
    await storing.then(() => replies.store(session, outcome))
    replies.add(session, outcome)
  })
  return { text: (saved && `${saved}\n`) + AGENT_NOTE.asked[language], pending: true }
}
