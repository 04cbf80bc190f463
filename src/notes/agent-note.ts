/** Which of the agent's texts is surely the note that `--write` asked for. */
import { bytes } from '../text/budget.ts'

/** Talk about the work to come, a refusal or a question. */
const NARRATION =
  /^(?:(?:ok(?:ay)?|sure|got it|understood|alright|certainly|first|now|before \w+|好的|没问题|收到|明白|首先|现在)[,，!！.。]? ?)*(?:let me|let['’]s|i['’]ll|i will|i(?:['’]m| am) (?:going|unable|not able)|i can(?:no|['’])t|i need|(?:check|look|read|writ|gather)ing\b|there(?:['’]s| is) nothing|sorry|see above|plan:$|让我|我(?:来|先|会|将|这就|去|需要|无法|[看查读])|正在|抱歉|见上|.{0,12}稍后再试|.{0,4}(?:没有|暂无).{0,8}(?:内容|记录))|^[^.。]*[?？]/i
/** Talk about the note. */
const REPORT =
  /\b(?:wrote|written|saved|created|put|updated) (?:\w+ ){0,2}(?:note|handoff|summary)\b|\b(?:note|handoff)\b.{0,40}\b(?:written|saved|is in)\b|(?:笔记|交接).{0,20}(?:写入|写到|写好|保存)|(?:写入|写到|写好|保存).{0,30}(?:笔记|交接)/i
const WROTE_FILE =
  /(?:\b(?:wrote|written|saved|created|put)\b|写|保存|整理|记录|创建|生成).*\.md\b|(?:updated|更新).*(?:notes?|handoff|交接|笔记)\S*\.md\b/i
/** "Done." and 收到。 are shorter. */
const MIN_PARAGRAPH_BYTES = 24
const HEADING = /^(?:#{1,6} ?\S|\*\*[^*\n]+\*\*[:：]?$)/m
const LIST_ITEM = /^\s*(?:[-*•]|\d+[.)、]) ?\S/gm

/** A line of talk may lead in to a note, as in "I've written the note:", but then the note has headings. */
function isNote(text: string, isLast: boolean, isAlone: boolean): boolean {
  const [first = '', ...rest] = text.split('\n')
  const [only, more] = rest.filter((line) => line.trim())
  if (HEADING.test(first))
    return more !== undefined || (only !== undefined && !(REPORT.test(only) && WROTE_FILE.test(only)))
  const namesNote = /\b(?:notes?|handoff|summary)\b|笔记|交接/i.test(first.replace(/\S+\.md/gi, ''))
  if (WROTE_FILE.test(first) || (namesNote && /\.md\b/i.test(first))) return false
  if (HEADING.test(text)) return true
  if (NARRATION.test(first) || REPORT.test(first) || !isLast) return false
  return (text.match(LIST_ITEM)?.length ?? 0) >= 2 || (isAlone && bytes(text) >= MIN_PARAGRAPH_BYTES)
}

/** The last that is surely one. A list counts only as the last word, and a paragraph only if it is all that the agent did. */
export function noteAmong(texts: readonly string[], calledTools: boolean): string | undefined {
  const said = texts.filter(Boolean)
  return said.findLast((text, place) => isNote(text, place === said.length - 1, said.length === 1 && !calledTools))
}
