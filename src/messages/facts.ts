/** The labels of the facts that the model reads about earlier chats, such as their plan and their open todos. */
import { type Phrase, plural } from './phrase.ts'

export const OUTCOME_UNKNOWN: Phrase = { en: 'Outcome unknown', zh: '结果未知' }

type Remark = string | number | false

function label(name: string, ...remarks: Remark[]): string {
  const said = remarks.filter(Boolean).join('; ')
  return `${name}${said && ` (${said})`}: `
}

function chineseLabel(name: string, ...remarks: Remark[]): string {
  const said = remarks.filter(Boolean).join('；')
  return `${name}${said && `（${said}）`}：`
}

/** In these labels, `ago` is the number of requests that the user made after the goal, plan or other fact. */
const en = {
  goal: (ago: number): string => label('Goal', ago && `as of ${plural(ago, 'request')} ago`),
  blockedGoal: (goal: string, reason: string): string => `${goal} (blocked${reason && `: ${reason}`})`,
  approvedPlan: (ago: number, wasEdited: boolean): string =>
    label('Approved plan', ago && `${plural(ago, 'request')} ago`, wasEdited && 'files were edited since'),
  unapprovedPlan: (ago: number, wasSentBack: boolean): string =>
    label(
      wasSentBack ? 'Plan, sent back by the user' : 'Plan, not approved yet',
      ago && `${plural(ago, 'request')} ago`,
    ),
  askedAfterPlan: 'After that plan, the user asked: ',
  question: 'Unanswered question: ',
  failure: (ago: number, folder: string): string =>
    label('Failed', folder && `in ${folder}`, ago && `${plural(ago, 'request')} ago`),
  sinceFailure: 'Since that failure: ',
  alsoFailed: (command: string, more: number): string =>
    ` (also failed: ${command}${more ? `, and ${more} more` : ''})`,
  editedAndRan: (files: number, commands: string[]): string =>
    [files && `${plural(files, 'file')} edited`, ...commands].filter(Boolean).join('; '),
  ran: (command: string, folder: string, hasPassed: boolean): string =>
    `${command}${folder && ` (in ${folder})`} ${hasPassed ? 'passed' : 'ran, exit code hidden'}`,
  passedElsewhere: (tool: string): string => `a different ${tool} command passed in another chat`,
  unknownOutcome: `${OUTCOME_UNKNOWN.en}: `,
  inBackground: (command: string): string => `${command} (it went on in the background)`,
  todos: (ago: number): string => label('Open todos', ago && `listed ${plural(ago, 'request')} ago`),
  closed: 'The user has closed this work.',
  deliverables: 'Delivered: ',
  files: 'File tools edited: ',
  reminder: '(Background) This chat was compacted.',
}

const zh: typeof en = {
  goal: (ago) => chineseLabel('目标', ago && `${ago} 个请求之前的状态`),
  blockedGoal: (goal, reason) => `${goal}（受阻${reason && `：${reason}`}）`,
  approvedPlan: (ago, wasEdited) =>
    chineseLabel('已批准的计划', ago && `${ago} 个请求之前`, wasEdited && '此后改过文件'),
  unapprovedPlan: (ago, wasSentBack) =>
    chineseLabel(wasSentBack ? '被用户退回的计划' : '尚未批准的计划', ago && `${ago} 个请求之前`),
  askedAfterPlan: '该计划之后，用户说：',
  question: '尚未答复的提问：',
  failure: (ago, folder) => chineseLabel('运行失败', folder && `目录 ${folder}`, ago && `${ago} 个请求之前`),
  sinceFailure: '失败之后：',
  alsoFailed: (command, more) => `（此前失败的还有：${command}${more ? ` 等 ${more + 1} 条命令` : ''}）`,
  editedAndRan: (files, commands) => [files && `改过 ${files} 个文件`, ...commands].filter(Boolean).join('；'),
  ran: (command, folder, hasPassed) =>
    `${command}${folder ? `（目录 ${folder}）` : ' '}${hasPassed ? '已通过' : '运行过，退出码不明'}`,
  passedElsewhere: (tool) => `其他会话中另一条 ${tool} 命令已通过`,
  unknownOutcome: `${OUTCOME_UNKNOWN.zh}：`,
  inBackground: (command) => `${command}（已转入后台运行）`,
  todos: (ago) => chineseLabel('未完成', ago && `列于 ${ago} 个请求之前`),
  closed: '用户已关闭这项工作。',
  deliverables: '已交付：',
  files: '文件工具改过：',
  reminder: '（背景）本会话已被压缩。',
}

export const FACT_TEXT = { en, zh }
