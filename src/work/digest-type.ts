/** What is kept of a session for pointers. */
import type { Excerpt } from '../text/excerpt.ts'

/** How the last turn ended. `open` has no end in the log, and `cut` has no known cause. */
export type Ending = 'completed' | 'open' | 'stopped' | 'overflow' | 'error' | 'max-tokens' | 'cut'

export type Aside = 'greeting' | 'chore' | 'question' | 'unanswered'

/** The session that a chat's pointer named. */
export interface PointedTo {
  shortId: string
  picked: boolean
}

/** A chat's claim to go on with that session: unconditional, or if it has one of these tickets, or else this subject. */
export interface Link {
  shortId: string
  tickets: string[]
  subject: string[]
}

export interface Digest {
  id: string
  cwd: string
  createdAt: number
  rootAt?: number | undefined
  title: string
  titleTerms: string[]
  /** As "Continue previous task" is. */
  hasEmptyTitle: boolean
  /** When the owner last sent a prompt. Sessions are ordered by this. */
  promptAt: number
  /** When its last turn last did anything. */
  activeAt: number
  /** The start of the first prompt that is more than a greeting. */
  opening: string
  /** The last real request, or else the last chore. Only a real one has a time. */
  request: Excerpt
  requestAt?: number | undefined
  /** When it was last told to do anything, be it only to continue, or a chore that then failed. */
  orderedAt?: number | undefined
  /** Set if `request` makes no sense without it. */
  requestBefore?: Excerpt | undefined
  /** The answer before `request`, if that and its own answer are only a remark. */
  answerBefore?: Excerpt | undefined
  /** The first request that is more than a short question, unless it is also the last. */
  firstTask?: Excerpt | undefined
  /** How the request's turn died, if `answer` is that of a chore that followed. */
  abandoned?: { ending: Ending; chore: string } | undefined
  /** A prompt after `answer`: a chore that got none, or the reply to what it left open. */
  laterPrompt?: string | undefined
  answer: Excerpt
  /** False when `answer` came before `request`. */
  answered: boolean
  /** The objective of a goal that is active. */
  goal?: string | undefined
  /** By its age, the session has done nothing since, has gone on a little, or has gone well past it. */
  summary?: { sections: Sections; age: 'current' | 'passed' | 'outrun' } | undefined
  todos: string[]
  wroteTodos: boolean
  /** With when each was last changed, earliest first. */
  files: [path: string, at: number][]
  ending: Ending
  aside?: Aside | undefined
  tickets: string[]
  /** The search terms of what it is about, with a space on both sides of each. */
  topics: string
  link?: Link | undefined
  /** How many things were said, so that any new one changes the digest. */
  length: number
  /** The folder that it went on to work in, such as a worktree. */
  movedTo?: string | undefined
  /** Every folder that it has moved to. */
  visited: string[]
  /** Made from part of a large log. */
  partial?: boolean | undefined
}

/** `whole` stands for a summary that has none of the headings. */
export type SectionName = 'work' | 'next' | 'pending' | 'request' | 'context' | 'whole'

export type Sections = Partial<Record<SectionName, string>>
