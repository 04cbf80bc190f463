/** Works out which folder a tool call ran in, and which file a path means. */
import { programStepsOf, stepsOf } from '../text/shell.ts'
import { pathRulesOf, relativeTo } from '../work/publishable.ts'
import type { Command, Transcript } from '../work/transcript.ts'

/** A longer path is garbage, such as a whole file in the wrong argument. Checking all its folders would take minutes. */
const MAX_PATH_CHARS = 4096
const UNCLEAR_MOVE = /\bpopd\b|\bcd *(?:$|[;&]| ["']?[-~$`])/m

/** Makes a path absolute. A relative path starts at the session's working directory. */
const absolutePath = (transcript: Transcript, path: string): string =>
  pathRulesOf(transcript.header.cwd)
    .resolve(transcript.folder ?? transcript.header.cwd ?? '/', path)
    .slice(0, MAX_PATH_CHARS)

/**
 * Records that the session used a folder, so that it can be checked against the `exclude` setting. Returns the path in
 * the form that entries use: relative to the workspace if the folder is inside it, and otherwise absolute.
 */
export function visitFolder(transcript: Transcript, path: string): string {
  const { header, visited } = transcript
  const folder = absolutePath(transcript, path)
  if (pathRulesOf(transcript.header.cwd).relative(header.cwd ?? '/', folder) === '') return '.'
  if (!visited.includes(folder)) visited.push(folder)
  return relativeTo(header.cwd ?? '/', folder)
}

/** Records that the session used a file's folder. Returns the file's path, relative if it is inside the workspace. */
export function visitFile(transcript: Transcript, path: string): string {
  visitFolder(transcript, pathRulesOf(transcript.header.cwd).dirname(path))
  return relativeTo(transcript.header.cwd ?? '/', absolutePath(transcript, path))
}

/** The current folder of a persistent shell after it has run a script. Undefined if unknown, as after `cd -`. */
export function folderAfter(
  transcript: Transcript,
  { text, folder }: Pick<Command, 'text' | 'folder'>,
  hasPassed: boolean,
): string | undefined {
  const { cwd = '/' } = transcript.header
  // A script that failed may have stopped at its first program.
  const { folders = [] } = (hasPassed ? stepsOf(`${text}\ntrue`).at(-1) : programStepsOf(text)[0]) ?? {}
  return UNCLEAR_MOVE.test(text)
    ? undefined
    : visitFolder(transcript, pathRulesOf(cwd).resolve(cwd, folder, ...folders))
}
