/** Adds a tool call, and later its result, to a transcript. */
import { isAbsolute } from 'node:path'
import { type Fields, fieldsOf, parseJson } from '../platform/fields.ts'
import {
  type Command,
  type Entry,
  hasRole,
  isOwnersTurn,
  type LogStamp,
  type OpenCall,
  type Transcript,
} from '../work/transcript.ts'
import { folderAfter, visitFile, visitFolder } from './folders.ts'
import { writesOfCall } from './other-writes.ts'
import { textOf } from './prompts.ts'
import { feedbackIn, isApproval, questionsText, repliesText } from './questions-and-plans.ts'
import {
  type CommandResult,
  commitsMadeBy,
  jobStartedBy,
  recordJobReport,
  reportInRead,
  reportsEveryExit,
  resultOfCommand,
  resultOfError,
} from './shell-commands.ts'

/** `apply_patch` can stop half way with no error. Its result has a line for each file added, modified or deleted. */
const PATCHED_FILE = /^[AMD] (.+)$/gm
const SHORT_ID = /(?<=^\s*(?:session-)?)[0-9a-f]{8}/i
const STARTS_SUBAGENTS = /agent|teammate|workflow|ralph/

const isText = (value: unknown): value is string => typeof value === 'string' && /\S/.test(value)

const threw = (command: Command | undefined): boolean => command?.failure === 'code run failed'

function openCallOf(name: unknown, args: Fields, transcript: Transcript): OpenCall | undefined {
  const { command, description, file_path, path = file_path, job_id: job, plan, questions, cwd, workdir = cwd } = args
  const folder = visitFolder(transcript, isText(workdir) ? workdir : '.')
  switch (name) {
    case 'write':
    case 'edit':
    case 'str_replace_editor':
      return isText(path) && command !== 'view' ? { tool: 'edit', text: visitFile(transcript, path) } : undefined
    case 'apply_patch':
      return { tool: 'patch' }
    case 'bash':
    case 'pwsh':
      return isText(command) ? { tool: 'shell', text: command, folder: transcript.shellFolder ?? folder } : undefined
    case 'run_code':
      return { tool: 'program', text: isText(description) ? `run_code: ${description}` : 'run_code', folder }
    case 'job_output':
      return isText(job) && Object.hasOwn(transcript.jobs, job) ? { tool: 'job', text: job } : undefined
    case 'exit_plan_mode':
      return isText(plan) ? { tool: 'plan', text: plan } : undefined
    case 'continuity_recall': {
      const [id] = SHORT_ID.exec(String(args.id)) ?? []
      return id ? { tool: 'recall', text: id.toLowerCase() } : undefined
    }
    case 'ask_user_question':
      return { tool: 'question', questions }
    default:
      return undefined
  }
}

/** Returns the call if we need its result. Its arguments are JSON text, or an object inside a `run_code` program. */
export function beginCall(
  transcript: Transcript,
  { name, arguments: raw, callId }: Fields,
  stamp: LogStamp,
): OpenCall | undefined {
  const args = fieldsOf(typeof raw === 'string' ? parseJson(raw) : raw)
  const call = openCallOf(name, args, transcript)
  transcript.turnHasNews = true
  if (STARTS_SUBAGENTS.test(String(name))) transcript.delegated = true
  if (/^(?:create|update)_goal$/.test(String(name)) && typeof args.objective === 'string')
    transcript.modelsObjective = args.objective.trim()
  const writes = writesOfCall(transcript, call, stamp.at)
  if (writes.length > 0) transcript.openWrites[String(callId)] = writes
  if (!isOwnersTurn(transcript)) return undefined

  const { entries } = transcript
  transcript.activeAt = stamp.at
  entries.push({ ...stamp, role: 'call', ...(name === 'schedule_create' && { setsSchedule: true }) })
  if (call?.tool === 'plan') entries.push({ ...stamp, role: 'proposal', text: call.text })
  if (call?.tool === 'question') entries.push({ ...stamp, role: 'question', text: questionsText(call.questions) })
  return call
}

export function finishCall(transcript: Transcript, call: OpenCall, result: Fields, stamp: LogStamp): void {
  const { entries, jobs } = transcript
  const output = textOf(result.content)
  const errorCode = result.error || result.isError ? String(fieldsOf(result.error).code ?? 'unknown') : undefined
  // DSH 0.2 reports the call's folder. We prefer that, because an unread part of the log may have changed the folder.
  const { cwd: reportedFolder, path: reportedPath } = fieldsOf(result.meta)
  const add = (role: 'file' | 'reply' | 'plan' | 'feedback' | 'recall' | 'commit', text: string | undefined): unknown =>
    text !== undefined && entries.push({ ...stamp, role, text })
  const addCommand = (started: Pick<Command, 'text' | 'folder'>, ending: CommandResult | undefined): void => {
    const { text } = started
    const folder = isText(reportedFolder) ? visitFolder(transcript, reportedFolder) : started.folder
    if (ending?.unfinished === 'running') jobs[jobStartedBy(output)!] = { text, folder }
    if (ending) entries.push({ ...stamp, role: 'command', text, folder, ...ending })
  }

  switch (call.tool) {
    case 'question':
      return void add('reply', repliesText(output, call.questions) || undefined)
    case 'plan':
      return void (isApproval(output) ? add('plan', call.text) : add('feedback', feedbackIn(output)))
    case 'recall':
      return void add('recall', errorCode ? undefined : call.text)
    case 'patch':
      for (const [, path] of output.matchAll(PATCHED_FILE)) add('file', visitFile(transcript, path!))
      return
    case 'edit': {
      // DSH resolves links in the path that it reports, so a file of the workspace can seem to be outside it.
      const path = isText(reportedPath) ? visitFile(transcript, reportedPath) : call.text
      return void add('file', errorCode ? undefined : isAbsolute(path) ? call.text : path)
    }
    case 'job': {
      const report = reportInRead(call.text, output)
      return report && recordJobReport(transcript, report, stamp)
    }
    case 'program': {
      const ending = errorCode ? resultOfError(errorCode, output) : { output: '' }
      // In DSH's code mode, the model calls every tool through a small program. So we record a successful program only
      // if the previous command, or the same program's last run, threw an error.
      const isSameProgram = (entry: Entry): entry is Command => entry.role === 'command' && entry.text === call.text
      if (errorCode || threw(entries.findLast(hasRole('command'))) || threw(entries.findLast(isSameProgram)))
        addCommand(call, ending)
      return
    }
    case 'shell': {
      if (reportsEveryExit(output)) transcript.shellReportsEveryExit = true
      for (const commit of commitsMadeBy(call.text, output)) add('commit', commit)
      const ending = errorCode
        ? resultOfError(errorCode, output)
        : resultOfCommand(call.text, output, transcript.shellReportsEveryExit)
      addCommand(call, ending)
      if (ending)
        transcript.shellFolder = reportsEveryExit(output) ? folderAfter(transcript, call, !ending.failure) : undefined
    }
  }
}
