/** The replies and errors of the journal commands. */
import { type Phrase, phrase } from './phrase.ts'

export const JOURNAL_TEXT = {
  notJson: (cause: string): Phrase => phrase(`The entry is not JSON: ${cause}`, `条目不是有效的 JSON：${cause}`),
  noEntries: phrase('No entries.', '没有条目。'),
  olderNotSearched: phrase(
    'The journal is long, so its older entries may not have been searched. `dsh-continuity journal grep` reads them all.',
    '日志较长，较早的条目可能没有搜索到。可用 `dsh-continuity journal grep` 搜索全部条目。',
  ),
  skipped: (count: number): Phrase =>
    phrase(`Skipped ${count} unreadable line${count === 1 ? '' : 's'}.`, `跳过了 ${count} 行无法读取的内容。`),
  added: (id: string, stream: string): Phrase =>
    phrase(`Added ${id || 'an entry'} to ${stream}.jsonl.`, `已写入 ${stream}.jsonl${id && `：${id}`}。`),
  decideUsage: phrase(
    'Usage: /continuity decide <decision> [-- <why>] [--domain <d>] [--owner <o>] [--supersedes <id>]',
    '用法：/continuity decide <决定> [-- <理由>] [--domain <领域>] [--owner <负责人>] [--supersedes <id>]',
  ),
  withdrawUsage: phrase(
    'Usage: /continuity withdraw <id>… [--owner <o>]. /continuity decisions lists the ids.',
    '用法：/continuity withdraw <id>… [--owner <负责人>]。可用 /continuity decisions 查看 id。',
  ),
  withdrew: (decision: string): Phrase => phrase(`Withdrew ${decision}`, `已撤回 ${decision}`),
  notStanding: (id: string, state: Phrase): Phrase =>
    phrase(`${id} was already ${state.en}, so nothing was written.`, `${id} 此前${state.zh}，未写入任何内容。`),
  partlyWritten: (name: string, cause: string): Phrase =>
    phrase(
      `Writing to ${name} failed (${cause}), and some or all of the entry may remain. Check its last line.`,
      `写入 ${name} 失败（${cause}），该条目可能部分或全部残留在文件中，请检查最后一行。`,
    ),
  latestDecisions: (count: number): Phrase =>
    phrase(`The latest ${count} standing decisions:`, `最近的 ${count} 项现行决定：`),
  standingDecisions: (count: number): Phrase => phrase(`Standing decisions: ${count}`, `现行决定：${count} 项`),
  sentIfMatching: phrase(
    '⚠ does not fit: sent only if the first prompt matches it',
    '⚠ 放不下：仅在第一条消息与它相关时发送',
  ),
  neverSent: phrase('⚠ does not fit: too long to be sent', '⚠ 放不下：太长，不会发送'),
  overBudget: (count: number, room: number): Phrase =>
    phrase(
      `A new chat has ${room} bytes for decisions, and ${count} ${count === 1 ? 'does' : 'do'} not fit. Shorten or withdraw some, or raise decisionBytes (and maxBytes, if you set it).`,
      `新会话中可用于决定的空间是 ${room} 字节，有 ${count} 项放不下。请缩短或撤回一些，或调大 decisionBytes（如果设置了 maxBytes，也请一并调大）。`,
    ),
  tooLarge: phrase(
    'The entry is over the limit of 64 KiB. Put the text in a file, and name the file in "refs".',
    '条目超过了 64 KiB 的上限。请把内容写入文件，并在 "refs" 中引用该文件。',
  ),
  tooDeep: (field: string, limit: number): Phrase =>
    phrase(`"${field}" nests over ${limit} deep.`, `"${field}" 的嵌套超过了 ${limit} 层。`),
  unsafeNumber: (field: string): Phrase =>
    phrase(
      `"${field}" holds a number too large to keep exactly. Write it as a string.`,
      `"${field}" 中的数字太大，无法精确保存，请写成字符串。`,
    ),
  unknownId: (field: string, id: string, stream: string): Phrase =>
    phrase(
      `"${field}" names ${id}, which is not in ${stream}.jsonl.`,
      `"${field}" 所指的 ${id} 不在 ${stream}.jsonl 中。`,
    ),
  ambiguousId: (field: string, id: string, list: string): Phrase =>
    phrase(
      `"${field}" names ${id}, which several entries have, as after a git merge. Nothing was written. Give one of these ids:${list}`,
      `"${field}" 所指的 ${id} 对应多个条目（常见于 git 合并之后），未写入任何内容。请改用以下 id 之一：${list}`,
    ),
  supersededBefore: (id: string, by: string): Phrase =>
    phrase(
      `\nWarning: ${id} was already superseded by ${by}, which this does not replace.`,
      `\n注意：${id} 此前已被 ${by} 取代，本条不会取代 ${by}。`,
    ),
  notAnObject: phrase('The entry must be a JSON object.', '条目必须是一个 JSON 对象。'),
  unknownStream: phrase(
    '"stream" must be context, decisions or handoffs.',
    '"stream" 必须是 context、decisions 或 handoffs。',
  ),
  expected: {
    text: phrase('a non-empty string', '非空字符串'),
    oneOf: (words: string[]): Phrase => phrase(`one of ${words.join(', ')}`, `${words.join('、')} 之一`),
    textOrObject: phrase('a string or an object', '字符串或对象'),
    texts: phrase('a string or a list of strings', '字符串或字符串列表'),
    ids: phrase('an id or a list of ids', '一个或一组 id'),
    seconds: phrase('a number of seconds', '秒数'),
    absent: phrase('left out of a withdrawal', '空（撤回记录没有这个字段）'),
    assigned: phrase('left out: it is assigned', '空（它由系统分配）'),
  },
  missingField: (field: string, rule: Phrase): Phrase =>
    phrase(`"${field}" is missing: it must be ${rule.en}.`, `缺少 "${field}"：它必须是${rule.zh}。`),
  wrongField: (field: string, rule: Phrase): Phrase =>
    phrase(`"${field}" must be ${rule.en}.`, `"${field}" 必须是${rule.zh}。`),
  isUtf16: (name: string): Phrase =>
    phrase(`${name} is UTF-16. Save it as UTF-8.`, `${name} 是 UTF-16 编码，请另存为 UTF-8。`),
  ownersUnreadable: (path: string, cause: Phrase): Phrase =>
    phrase(`${path} cannot be read: ${cause.en.split('\n')[0]}`, `无法读取 ${path}：${cause.zh.split('\n')[0]}`),
  notOwner: (owner: string, domain: string, listed: string[]): Phrase =>
    phrase(
      `"owner" is ${owner}, but owners.yml gives the domain ${domain} to ${listed.join(', ')}.`,
      `"owner" 是 ${owner}，但 owners.yml 规定 ${domain} 领域由 ${listed.join('、')} 决定。`,
    ),
  slowPattern: phrase(
    'The pattern takes too long to match. Simplify it, or pass -F.',
    '该模式匹配耗时过长，请简化，或使用 -F。',
  ),
  ownersShape: phrase('each line must be `domain: owner`', '每行必须是 `领域: 负责人`'),
  ownerMissing: (domain: string): Phrase =>
    phrase(`"${domain}" must have an owner or a list of owners`, `"${domain}" 必须有一个或一组负责人`),
}
