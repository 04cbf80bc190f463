import type { Command } from 'commander'
import type { CommandContext } from '../commands/context.ts'
import { noteSourceOf, saveHandoff, saveNoteAlone } from '../commands/handoff.ts'
import type { Settings } from '../config.ts'
import { recordedLogRoot } from '../files/home.ts'
import { isPrivateRun } from '../files/private-marks.ts'
import { CHAT } from '../messages/chat.ts'
import { CLI } from '../messages/cli.ts'
import { HELP } from '../messages/help.ts'
import { Refusal } from '../messages/phrase.ts'
import { WHY } from '../messages/why.ts'
import { assertHandoffFits } from '../notes/handoff/write.ts'
import { makePointer, type PointerOutcome } from '../pointer/pointer.ts'
import { bytes, clipChars } from '../text/budget.ts'
import { languageOf } from '../text/language.ts'
import { oneLine } from '../text/quote.ts'
import { shortId } from '../work/ids.ts'
import { indexProblems } from './index-access.ts'
import { inWorkspace } from './run.ts'
import { json, readInput, say, warn, write } from './terminal.ts'

async function pointerFor(run: CommandContext, prompt: string, settings: Settings): Promise<PointerOutcome> {
  const spoken = prompt.trim() ? languageOf(prompt) : run.language
  return makePointer({
    ...run,
    here: (await run.sessions.workspaces.add(run.here.cwd))!,
    settings,
    prompt,
    use: undefined,
    hasTool: settings.tools.includes('recall'),
    language: settings.language === 'auto' ? spoken : settings.language,
  })
}

async function printPointer(run: CommandContext, prompt: string, asJson: boolean): Promise<void> {
  const { settings, language, sessions } = run
  if (recordedLogRoot() === null) throw new Refusal(CLI.needsLogFiles)
  const {
    pointer,
    notes,
    why: reasons,
  }: PointerOutcome = isPrivateRun() ? { why: [WHY.privateRun] } : await pointerFor(run, prompt, settings)
  const why = reasons.map((reason) => oneLine(reason[language]))
  const size = bytes(pointer?.text ?? '')
  if (asJson)
    await write(
      `${json({ text: pointer?.text ?? null, bytes: size, session: pointer?.work.id ?? null, why, notes })}\n`,
    )
  else if (pointer)
    await say(`${CLI.willGetPointer(run.here.cwd, size)[language]}\n\n${pointer.text}\n\n${why.join('\n')}`)
  else await say(CHAT.noPointer(why)[language] + (notes ? `\n${CHAT.willGetNotes(notes)[language]}` : ''))
  const problems = indexProblems({ missing: 0, unreadable: 0 }).map((problem) => problem[language])
  for (const line of [...sessions.faults.list(), ...problems]) warn(line)
}

/** Writes a handoff about the earlier chats that a new chat in this workspace would continue from. */
async function handoff(run: CommandContext, note: string): Promise<void> {
  const work = (await pointerFor(run, '', { ...run.settings, scope: 'workspace', maxBytes: Infinity })).pointer?.work
  const transcript = work && (await run.sessions.transcriptOf(work))
  if (!work || !transcript) {
    if (!note) throw new Refusal(CLI.noteAlone)
    return say(await saveNoteAlone(run, CLI.handoffTitle[run.language], note))
  }
  await say(await saveHandoff(run, await noteSourceOf(run, transcript), note))
  await say(CLI.handoffOf(clipChars(work.title, run.settings.maxTitleChars), shortId(work.id))[run.language])
}

export function pointerCommands(program: Command): void {
  program
    .command('pointer')
    .description(HELP.pointer)
    .argument('[prompt...]', HELP.prompt)
    .option('--json', HELP.json)
    .action((words: string[], options: { json?: true }, command: Command) =>
      inWorkspace(command, (run) => printPointer(run, words.join(' '), options.json === true)),
    )
  program
    .command('handoff')
    .description(HELP.handoff)
    .argument('[note...]', HELP.note)
    .action((words: string[], _options, command: Command) =>
      inWorkspace(command, async (run) => {
        const typed = words.join(' ')
        const note = typed === '-' ? await readInput(command, HELP.theNote, run.language, assertHandoffFits) : typed
        await handoff(run, note.trim()).finally(() => run.sessions.faults.list().forEach(warn))
      }),
    )
}
