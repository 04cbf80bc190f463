/** Our entry on DSH's Plugins page: what the plugin does, its commands, and the settings that people change most. */
import { SegmentedControl, SettingsForm, Switch } from '@deepseek-ai/dsh-client-ui-primitives'
import { Fragment, type ReactNode, useEffect, useState } from 'react'
import { SETTINGS_FORM as FORM } from '../messages/settings-form.ts'
import { SLASH } from '../messages/slash.ts'
import type { SettingsChanges, SettingsValues, SettingsView } from '../protocol.ts'
import { NoAnswer } from './bridge.ts'
import { useAction, useAnswer, useChat } from './hooks.ts'
import { Problem } from './parts.tsx'

export const hasSettingsForm = SettingsForm !== undefined

const Table = ({ rows }: { rows: ReactNode[][] }): ReactNode => (
  <dl className="dsc-table">
    {rows.map(([name, value], place) => (
      <Fragment key={place}>
        <dt>{name}</dt>
        <dd className="dsc-text">{value}</dd>
      </Fragment>
    ))}
  </dl>
)

export function PluginPage(): ReactNode {
  const { call, language, version } = useChat()
  // The plugin does not answer for a moment while DSH loads it again. That failure is retried, and not shown.
  const ask = () =>
    call('settings', {}).catch((error: Error) => (error instanceof NoAnswer ? Promise.reject(error) : error))
  const view = useAnswer(ask, [version])
  if (view instanceof Error) return <Problem text={view.message} />
  return (
    <div className="dsc dsc-page">
      <div>{FORM.whatHappens[language]}</div>
      <h4>{FORM.commands[language]}</h4>
      <Table
        rows={SLASH.mainCommands.map(([typed, does]) => [<code key="">{typed[language]}</code>, does[language]])}
      />
      <h4>{FORM.settings[language]}</h4>
      {view && (view.canSave && hasSettingsForm ? <Form view={view} /> : <ValuesInForce view={view} />)}
      {view && <Problem text={view.warnings.join('\n')} />}
    </div>
  )
}

function ValuesInForce({ view: { values, file } }: { view: SettingsView }): ReactNode {
  const { language } = useChat()
  const rows = [
    [FORM.enabled[language], (values.enabled ? FORM.yes : FORM.no)[language]],
    [FORM.language[language], FORM.languages[values.language][language]],
    [FORM.size[language], values.size],
    [FORM.exclude[language], values.exclude || FORM.none[language]],
  ]
  return (
    <>
      <Table rows={rows} />
      <div className="dsc-note">{FORM.editIn(file)[language]}</div>
    </>
  )
}

function Form({ view }: { view: SettingsView }): ReactNode {
  const { call, language } = useChat()
  const { act, error, clear } = useAction()
  // Only what the user changed is saved, so the rest of the YAML row stays as it was written.
  const [changes, setChanges] = useState<SettingsChanges>({})
  const [progress, setProgress] = useState<'saving' | 'saved'>()
  const values = { ...view.values, ...changes }
  const change = (next: Partial<SettingsValues>): void => {
    clear()
    setProgress(undefined)
    const excludeBefore = changes.exclude === undefined ? view.values.exclude : changes.excludeBefore
    setChanges({ ...changes, ...next, excludeBefore })
  }
  const save = act(async () => {
    setProgress('saving')
    await call('saveSettings', changes).finally(() => setProgress(undefined))
    setChanges((latest) => ({ ...latest, excludeBefore: changes.exclude ?? latest.excludeBefore }))
    setProgress('saved')
  })
  // Keep the user's edits in the fields until the plugin reports the saved values. Otherwise old values appear briefly.
  useEffect(() => void (progress === 'saved' && setChanges({})), [view])

  const field = (name: keyof SettingsValues, hint: string, control: ReactNode): ReactNode => (
    <div className="dsc-field">
      <div>
        <div className="dsc-title">{FORM[name][language]}</div>
        <div className="dsc-note">{hint}</div>
      </div>
      {control}
    </div>
  )
  const textProps = (name: 'size' | 'exclude') => ({
    className: 'dsc-search',
    'aria-label': FORM[name][language],
    value: values[name],
    onChange: ({ target }: { target: { value: string } }) => change({ [name]: target.value }),
  })
  const languages = Object.entries(FORM.languages).map(([value, name]) => ({ value, label: name[language] }))
  const dirty = Object.keys(changes).length > 0 && progress !== 'saved'
  return (
    <SettingsForm
      labels={{ save: FORM.save[language], saving: FORM.saving[language] }}
      state={{ available: true, writable: true, dirty, saving: progress === 'saving' }}
      onSave={save}
      onDiscard={clear}
    >
      {field(
        'enabled',
        FORM.enabledHint[language],
        <Switch label={FORM.enabled[language]} checked={values.enabled} onChange={(enabled) => change({ enabled })} />,
      )}
      {field(
        'language',
        FORM.languageHint[language],
        <SegmentedControl
          id="dsc-language"
          label={FORM.language[language]}
          options={languages}
          value={values.language}
          onChange={(chosen) => change({ language: chosen as SettingsValues['language'] })}
        />,
      )}
      {field(
        'size',
        FORM.sizeHint(view.defaultSize)[language],
        <input inputMode="numeric" size={8} {...textProps('size')} />,
      )}
      {field('exclude', FORM.excludeHint[language], <textarea rows={3} spellCheck={false} {...textProps('exclude')} />)}
      <div className="dsc-note">{FORM.savedIn(view.file)[language]}</div>
      <Problem text={error} />
      <div role="status">{progress === 'saved' && FORM.saved[language]}</div>
    </SettingsForm>
  )
}
