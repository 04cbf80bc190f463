/** Which of the agent's texts is surely the note that `--write` asked for. */

/** Talk about the note or about the work to come, and not the note itself. */
const NARRATION =
  /^(?:(?:ok(?:ay)?|sure|first|now|好的|首先|现在)[,，!！.。]? ?)*(?:let me|let['’]s|i['’]ll|i will|i(?:['’]m| am) (?:going|unable|not able)|i can(?:no|['’])t|i need|sorry|see above|done\.?$|让我|我来|我先|我将|我需要|我无法|抱歉|见上)|\b(?:wrote|written|saved|created|put|updated)\b.{0,60}\b(?:notes?|handoff|summary)\b|\b(?:note|handoff)\b.{0,40}\b(?:written|saved|is in)\b|(?:笔记|交接).{0,20}(?:写入|写到|写好|保存)|(?:写入|写到|写好|保存).{0,30}(?:笔记|交接|\.md)|^已?完成。?$/i
const HEADING = /^(?:#{1,6} ?\S|\*\*[^*\n]+\*\*[:：]?$)/m
const LIST_ITEM = /^\s*(?:[-*•]|\d+[.)、]) ?\S/gm

/** A line of narration may lead in to a note, as in "I've written the note:", but then the note has headings. */
function isNote(text: string, isOnlyText: boolean): boolean {
  const [first = ''] = text.split('\n')
  const namesFile = /\b(?:to|in|at)\W+[\w./-]+\.md\b|[到入至在]\W*[\w./-]+\.md/i.test(first)
  if (!HEADING.test(first) && NARRATION.test(first)) return !namesFile && HEADING.test(text)
  return HEADING.test(text) || (text.match(LIST_ITEM)?.length ?? 0) >= 2 || (isOnlyText && !/^[^\n]*[?？]$/.test(text))
}

/** A plain paragraph counts only if it is all that the agent did. */
export function noteAmong(texts: readonly string[], calledTools: boolean): string | undefined {
  const said = texts.filter(Boolean)
  return said.filter((text) => isNote(text, said.length === 1 && !calledTools)).sort((a, b) => b.length - a.length)[0]
}
