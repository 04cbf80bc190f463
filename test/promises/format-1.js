// `format-1/` is a workspace's `.dsh/` as commit 34c3a7d wrote it. Never edit it: later formats get a folder of their own.
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

const FOLDER = join(import.meta.dirname, 'format-1')

export const copyFormat1 = (workspace) => cpSync(FOLDER, join(workspace, '.dsh'), { recursive: true })

export const format1 = (path) => readFileSync(join(FOLDER, path), 'utf8')

export const afterFrontMatter = (text) => text.slice(text.indexOf('\n---\n') + 5).trimStart()
