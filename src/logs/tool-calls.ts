/** What a tool call, and then its result, add to a transcript. */
import { type Fields, fieldsOf, parseJson } from '../platform/fields.ts'
import { isOwnersTurn, type OpenCall, type Place, type Transcript } from '../work/transcript.ts'
import { feedbackIn, questionsText, repliesText } from './cards.ts'
import { textOf } from './prompts.ts'
import { commandRun, jobRead } from './shell-commands.ts'

/** `apply_patch` can stop half way with no error. Its result has a line for each file added, modified or deleted. */
const PATCHED_FILE = /^[AMD] (.+)$/gm
const STARTS_SUBAGENTS = /agent|workflow|ralph/

function openCallOf(name: unknown, args: Fields, { jobs }: Transcript): OpenCall | undefined {
  const { command, file_path, path = file_path, job_id: job, plan, questions } = args
  const withText = (tool: 'edit' | 'shell' | 'job' | 'plan', text: unknown): OpenCall | undefined =>
    typeof text === 'string' && /\S/.test(text) ? { tool, text } : undefined
  switch (name) {
    case 'write':
    case 'edit':
    case 'str_replace_editor':
      return command === 'view' ? undefined : withText('edit', path)
    case 'apply_patch':
      return { tool: 'patch', text: '' }
    case 'bash':
    case 'pwsh':
      return withText('shell', command)
    case 'job_output':
      return Object.hasOwn(jobs, String(job)) ? withText('job', job) : undefined
    case 'exit_plan_mode':
      return withText('plan', plan)
    case 'ask_user_question':
      return { tool: 'question', questions }
    default:
      return STARTS_SUBAGENTS.test(String(name)) ? { tool: 'subagent', text: '' } : undefined
  }
}

/** Returns the call if its result matters. Its arguments are JSON text, or in code mode an object. */
export function beginCall(
  transcript: Transcript,
  { name, arguments: raw }: Fields,
  place: Place,
): OpenCall | undefined {
  const args = fieldsOf(typeof raw === 'string' ? parseJson(raw) : raw)
  const call = openCallOf(name, args, transcript)
  if (call?.tool === 'subagent') transcript.delegated = true
  if (/^(?:create|update)_goal$/.test(String(name)) && typeof args.objective === 'string')
    transcript.modelsObjective = args.objective.trim()
  if (!isOwnersTurn(transcript)) return undefined

  const { entries } = transcript
  transcript.activeAt = place.at
  entries.push({ ...place, role: 'call' })
  if (call?.tool === 'plan') entries.push({ ...place, role: 'proposal', text: call.text })
  if (call?.tool === 'question') entries.push({ ...place, role: 'question', text: questionsText(call.questions) })
  return call
}

export function finishCall(
  { entries, jobs, subagents }: Transcript,
  call: OpenCall,
  result: Fields,
  place: Place,
): void {
  const output = textOf(result.content)
  const errorCode = result.error || result.isError ? String(fieldsOf(result.error).code ?? 'unknown') : undefined
  const add = (role: 'file' | 'reply' | 'plan' | 'feedback', text: string | undefined): unknown =>
    text !== undefined && entries.push({ ...place, role, text })

  if (call.tool === 'question') add('reply', repliesText(output, call.questions) || undefined)
  else if (call.tool === 'subagent') subagents.push(...(/^started subagent (\S+)/.exec(output)?.slice(1) ?? []))
  else if (call.tool === 'edit') add('file', errorCode ? undefined : call.text)
  else if (call.tool === 'patch') for (const [, path] of output.matchAll(PATCHED_FILE)) add('file', path)
  else if (call.tool === 'plan' && errorCode) add('feedback', feedbackIn(output))
  else if (call.tool === 'plan') add('plan', call.text)
  else {
    const run = call.tool === 'job' ? jobRead(call.text, output, jobs) : commandRun(call.text, output, errorCode, jobs)
    if (run) entries.push({ ...place, role: 'command', ...run })
  }
}
