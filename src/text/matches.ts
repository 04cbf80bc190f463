/** Runs a sticky pattern at `index`. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index
  return pattern.exec(text)
}

/**
 * Does what `matchAll` does, but faster on short texts, because `matchAll` copies its pattern at each call.
 * The pattern must be global, and must never match ''.
 */
export function allMatches(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = []
  pattern.lastIndex = 0
  for (let match; (match = pattern.exec(text));) matches.push(match)
  return matches
}
