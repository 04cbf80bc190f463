/** Like `matchAll`, which copies its pattern at each call and so costs more than searching a short text. The pattern is global, and never matches ''. */
export function allMatches(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = []
  pattern.lastIndex = 0
  for (let match; (match = pattern.exec(text));) matches.push(match)
  return matches
}
