/** The slash commands: which word runs what, and their registration. */
import { explain, firstWord, takeFlags } from '../../commands/context.ts'
import { decide, decisions } from '../../commands/journal.ts'
import { gaps, remarks, resultsText, searchFor } from '../../commands/recall.ts'
import type { SearchOutcome } from '../../indexing/recall.ts'
import { Refusal } from '../../messages/phrase.ts'
import { SEARCH } from '../../messages/search.ts'
import { SLASH } from '../../messages/slash.ts'
import type { Reply } from '../../protocol.ts'
import { clip } from '../../text/budget.ts'
import type { Language } from '../../text/language.ts'
import { oneLine } from '../../text/quote.ts'
import { type Chat, languageFor, openChat } from '../chat.ts'
import type { Dsh, Invocation } from '../dsh.ts'
import type { Runtime } from '../runtime.ts'
import { handoffCommand, stashCommand } from './notes.ts'
import { setOff, status, use } from './pointer.ts'

const RECALL_HITS = 8

type CommandAnswer = string | Pick<Reply, 'text' | 'found'>
type SlashCommand = (chat: Chat, input: string) => CommandAnswer | Promise<CommandAnswer>

export function viewOf(found: SearchOutcome, chat: Chat): NonNullable<Reply['found']> {
  return {
    remarks: [...remarks(found, chat), ...gaps(found, chat)],
    hits: found.hits.map(({ cwd, score: _score, ...hit }) => (cwd === chat.here.cwd ? hit : { ...hit, folder: cwd })),
  }
}

const recall: SlashCommand = async (chat, input) => {
  const [flags, words] = takeFlags(input, 'all')
  const found = await searchFor({ ...chat, all: flags.has('all') }, words, RECALL_HITS)
  const heading = SEARCH.matches(found.hits.length)[chat.language]
  return { text: (found.hits.length > 0 ? heading : '') + resultsText(found, chat), found: viewOf(found, chat) }
}

const SUBCOMMANDS = new Map<string, SlashCommand>([
  ['', status],
  ['off', (chat) => setOff(chat, true)],
  ['on', (chat) => setOff(chat, false)],
  ['use', use],
  ['recall', recall],
  ['stash', stashCommand],
  ['handoff', handoffCommand],
  ['decide', decide],
  ['decisions', decisions],
])

const continuity: SlashCommand = (chat, input) => {
  const [word, rest] = firstWord(input)
  const command = SUBCOMMANDS.get(word)
  if (command) return command(chat, rest)
  throw new Refusal(SLASH.usage)
}

function definitions(language: Language): { name: string; description: string; hint: string; run: SlashCommand }[] {
  return [
    {
      name: 'continuity',
      description: SLASH.continuity[language],
      hint: 'off | on | use <id> | handoff | decide | decisions',
      run: continuity,
    },
    {
      name: 'recall',
      description: SLASH.recall[language],
      hint: SLASH.recallHint[language],
      run: recall,
    },
    {
      name: 'stash',
      description: SLASH.stash[language],
      hint: 'save | load | list | rm',
      run: stashCommand,
    },
  ]
}

async function handle(
  runtime: Runtime,
  name: string,
  run: SlashCommand,
  invocation: Invocation,
): Promise<Pick<Reply, 'kind' | 'text'>> {
  const { agent, rawInput, signal, commandId } = invocation
  const { session } = agent
  let language: Language = 'en'
  let reply: Omit<Reply, 'id' | 'command'>
  try {
    language = languageFor(runtime, session, rawInput)
    const answer = await run(await openChat(runtime, { session, agent, language, signal }), rawInput)
    reply = { kind: 'success', ...(typeof answer === 'string' ? { text: answer } : answer) }
  } catch (error) {
    reply = { kind: 'error', text: explain(error, language) }
  }
  runtime.replies.add(session, { ...reply, command: clip(oneLine(`/${name} ${rawInput}`), 80) }, commandId)
  return { kind: reply.kind, text: reply.text }
}

/** Registers once `loaded` settles, since of two plugins that want one name it is the later that throws. */
export function registerCommands(dsh: Dsh, runtime: Runtime, loaded: Promise<unknown>): void {
  dsh.inject(['commands'], (scope) => {
    void loaded.then(async () => {
      if (runtime.lifetime.aborted) return
      for (const { name, description, hint, run } of definitions(languageFor(runtime, undefined))) {
        const handler = (invocation: Invocation): ReturnType<typeof handle> => handle(runtime, name, run, invocation)
        const subject = name === 'continuity' ? `/${name}` : `/${name} (use /continuity ${name})`
        await runtime.faults.guard(subject, () => {
          scope.commands.register({ name, description, input: { hint }, handler })
          runtime.commands.add(name)
        })
      }
    })
  })
}
