/** What was said and done in a session. Its text is raw: it goes through `publishable` on its way anywhere else. */

export interface Header {
  id: string
  cwd?: string | undefined
  createdAt?: number | undefined
  origin?: string | undefined
}

export interface Said {
  at: number
  role: 'user' | 'assistant' | 'summary'
  text: string
}

export interface Transcript {
  header: Header
  title?: string
  said: Said[]
  openTodos: string[]
  /** Every todo ever listed and every file changed, with when it last was. */
  todos: Map<string, number>
  files: Map<string, number>
  /** Files that count as changed only if the call, by id, does not fail. */
  unconfirmed: Map<string, string>
  /** The last turn's `reason.kind`, or 'open' while it has none. */
  ending?: string
  /** The user's time zone, if a prompt carried it. */
  zone?: string
  /** Whether a model has been given, or has said, anything in it. */
  started: boolean
  /** The pointer that this session got. */
  pointer?: string
}

export const emptyTranscript = ({ id, cwd, createdAt, origin }: Header): Transcript => ({
  header: { id, cwd, createdAt, origin },
  said: [],
  started: false,
  openTodos: [],
  todos: new Map(),
  files: new Map(),
  unconfirmed: new Map(),
})
