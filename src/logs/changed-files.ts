/** Which files a call of DSH's file tools changed. */
import { type Fields, fieldsOf, parseJson } from '../platform/fields.ts'
import type { OpenCall } from '../work/transcript.ts'
import { textOf } from './prompts.ts'

const EDITORS = new Set<unknown>(['write', 'edit', 'str_replace_editor'])
/** `apply_patch` can stop half way with no error. Its result has a line for each file added, modified or deleted. */
const PATCHED_FILE = /^[AMD] (.+)$/gm

/** Undefined for a call that changes no file. Its arguments are JSON text, or in code mode an object. */
export function fileCallOf({ name, arguments: raw }: Fields): OpenCall | undefined {
  if (name === 'apply_patch') return {}
  if (!EDITORS.has(name)) return undefined
  const { command, file_path, path = file_path } = fieldsOf(typeof raw === 'string' ? parseJson(raw) : raw)
  return command !== 'view' && typeof path === 'string' ? { path } : undefined
}

export function filesChangedBy({ path }: OpenCall, { content, isError }: Fields): string[] {
  if (path !== undefined) return isError ? [] : [path]
  return Array.from(textOf(content).matchAll(PATCHED_FILE), ([, file]) => file!)
}
