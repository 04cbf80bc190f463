/** Which of the agent's texts is surely the note that `--write` asked for. */

/** Talk about the work to come, a refusal or a question. */
const NARRATION =
  /^(?:(?:ok(?:ay)?|sure|first|now|before \w+|好的|没问题|首先|现在)[,，!！.。]? ?)*(?:let me|let['’]s|i['’]ll|i will|i(?:['’]m| am) (?:going|unable|not able)|i can(?:no|['’])t|i need|(?:check|look|read|writ|gather)ing\b|there(?:['’]s| is) nothing|sorry|see above|done\.?$|让我|我(?:来|先|将|这就|去|需要|无法)|正在|抱歉|见上|已?完成。?$)|^[^.。]*[?？]/i
/** Talk about the note. */
const REPORT =
  /\b(?:wrote|written|saved|created|put|updated) (?:\w+ ){0,2}(?:note|handoff|summary)\b|\b(?:note|handoff)\b.{0,40}\b(?:written|saved|is in)\b|(?:笔记|交接).{0,20}(?:写入|写到|写好|保存)|(?:写入|写到|写好|保存).{0,30}(?:笔记|交接|\.md)/i
const HEADING = /^(?:#{1,6} ?\S|\*\*[^*\n]+\*\*[:：]?$)/m
const LIST_ITEM = /^\s*(?:[-*•]|\d+[.)、]) ?\S/gm

/** A line of talk may lead in to a note, as in "I've written the note:", but then the note has headings. */
function isNote(text: string, isOnlyText: boolean): boolean {
  const [first = ''] = text.split('\n')
  if (HEADING.test(first)) return true
  if (/\.md\b/i.test(first) && /\b(?:notes?|handoff|summary)\b|笔记|交接/i.test(first.replace(/\S+\.md/gi, '')))
    return false
  if (NARRATION.test(first) || REPORT.test(first)) return HEADING.test(text)
  return HEADING.test(text) || (text.match(LIST_ITEM)?.length ?? 0) >= 2 || isOnlyText
}

/** A plain paragraph counts only if it is all that the agent did. */
export function noteAmong(texts: readonly string[], calledTools: boolean): string | undefined {
  const said = texts.filter(Boolean)
  return said.filter((text) => isNote(text, said.length === 1 && !calledTools)).sort((a, b) => b.length - a.length)[0]
}
