/** The texts of our entry on DSH's Plugins page. */
import { type Phrase, phrase } from './phrase.ts'

export const SETTINGS_FORM = {
  whatHappens: phrase(
    'Open a new chat in a folder where you have chatted before. The line "Continuing from …" appears above the message box, and a short pointer to that chat goes to the model with your first message. You can preview, switch or dismiss it there.',
    '在聊过的目录里新建会话，输入框上方会出现“接续自 …”。发送第一条消息时，模型会同时收到一段指向该会话的简短提示。你可以在那里预览、切换或忽略它。',
  ),
  commands: phrase('Commands', '命令'),
  settings: phrase('Settings', '设置'),
  enabled: phrase('Turned on', '启用'),
  enabledHint: phrase('While it is off, no chat is read or pointed to.', '关闭后不再读取会话，也不再发送提示。'),
  yes: phrase('Yes', '是'),
  no: phrase('No', '否'),
  language: phrase('Language', '语言'),
  languageHint: phrase(
    'For pointers and replies. Automatic follows your prompt.',
    '用于提示和命令回复。“自动”跟随你提问所用的语言。',
  ),
  languages: { auto: phrase('Automatic', '自动'), en: phrase('English', 'English'), zh: phrase('中文', '中文') },
  size: phrase('Size of the pointer, in bytes', '提示的大小（字节）'),
  sizeHint: (usual: number): Phrase =>
    phrase(
      `The default is ${usual}. A chat that you pick can get more.`,
      `默认为 ${usual}。手动选择的会话可引用更多内容。`,
    ),
  exclude: phrase('Excluded folders', '排除的目录'),
  excludeHint: phrase(
    'One on each line, such as ~/clients. Their chats are never read, stored or pointed to, in any profile.',
    '每行一个，例如 ~/clients。这些目录中的会话在所有 profile 中都不会被读取、保存或引用。',
  ),
  none: phrase('None', '无'),
  save: phrase('Save', '保存'),
  saving: phrase('Saving…', '正在保存…'),
  saved: phrase('Saved.', '已保存。'),
  savedIn: (file: string): Phrase =>
    phrase(
      `These and all other settings are in ${file}. Saving drops any comments inside our \`config:\`.`,
      `这些设置及其他设置都在 ${file} 中。保存时，本插件 \`config:\` 内的注释不会保留。`,
    ),
  editIn: (file: string): Phrase =>
    phrase(
      `To change them, edit the row \`- id: session-continuity\` in ${file}`,
      `如需修改，请编辑 ${file} 中的 \`- id: session-continuity\` 条目。`,
    ),
  badSize: (expected: Phrase): Phrase =>
    phrase(`Nothing was saved. The size must be ${expected.en}.`, `未保存：大小应为 ${expected.zh}。`),
  badFolder: (line: string, expected: Phrase): Phrase =>
    phrase(
      `Nothing was saved, because "${line}" is unclear. Enter ${expected.en}.`,
      `未保存：无法识别“${line}”。请填写${expected.zh}。`,
    ),
  excludeChanged: phrase(
    'Nothing was saved, because the excluded folders were changed elsewhere while you edited them. Reload the page, and make your change again.',
    '未保存：编辑期间，排除的目录已在别处被修改。请刷新页面后重新修改。',
  ),
  needsFile: (file: string): Phrase =>
    phrase(
      `Nothing was saved, because this form cannot keep the settings as they are now written. Edit them in ${file}`,
      `未保存：此表单无法保留这些设置目前的写法。请直接编辑 ${file}`,
    ),
  notSaved: (cause: string): Phrase => phrase(`DSH did not save the settings: ${cause}`, `DSH 未能保存设置：${cause}`),
}
