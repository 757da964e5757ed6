'use client'

import { useTranslations } from 'next-intl'
import { type FormEvent, type ReactElement, useState } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { ActionError } from '@/components/ui/action-error'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Field, Input, Select, Textarea } from '@/components/ui/field'
import { Section } from '@/components/ui/layout'
import { toast } from '@/components/ui/toast'
import { Switch } from '@/components/ui/toggles'
import { useCan } from '@/lib/client/viewer'
import { LANGUAGES } from '@/lib/domain/language'
import { ENFORCEMENTS, REPLY_FORMATS } from '@/lib/domain/policy'
import { PolicyConflict } from './policy-conflict'
import { PolicySource } from './policy-source'
import { badCompanionLine, badStandingLine, isList, type PolicyText, policyChange } from './policy-text'
import { type PolicyProps, usePolicyChange } from './use-policy-change'
import { usePolicyDraft } from './use-policy-draft'

const SWITCHES = {
  independent_review: 'independentReview',
  shipping: 'shipping',
  follow_ups: 'followUps',
} as const
const LABELS = {
  ...SWITCHES,
  protected_paths: 'protectedPaths',
  companions: 'companions',
  language: 'language',
  reply_format: 'replyFormat',
  act_time_limit_minutes: 'timeLimit',
  standing_approvals: 'standing',
  enforcement: 'enforcement',
  required_approvals: 'approvals',
  retention_days: 'retention',
} as const
type SwitchSetting = keyof typeof SWITCHES
type TextSetting = Exclude<keyof PolicyText, SwitchSetting>

interface Binding {
  value: string
  onChange: (event: { target: { value: string } }) => void
}

export function PolicyForm({ projectId, current }: PolicyProps): ReactElement {
  const t = useTranslations('settings.policy')
  const mayEdit = useCan('administer')
  const draft = usePolicyDraft(projectId, current)
  const { edits, conflicts } = draft
  const [badLines, setBadLines] = useState<{ companion?: string; standing?: string }>({})
  const save = usePolicyChange(projectId, {
    onSuccess({ version }) {
      draft.clear()
      toast.success(t('saved', { version }))
    },
  })
  const shown = { ...draft.stored, ...(mayEdit && edits) }

  const bind = (setting: TextSetting): Binding => ({
    value: shown[setting],
    onChange: (event) => draft.edit(setting, event.target.value),
  })

  const source = (setting: keyof PolicyText): ReactElement => (
    <PolicySource projectId={projectId} current={current} setting={setting} label={t(LABELS[setting])} />
  )
  const inheritedPaths = current.inherited.protected_paths.join(', ')

  function submit(event: FormEvent): void {
    event.preventDefault()
    const bad = {
      companion: badCompanionLine(shown.companions),
      standing: badStandingLine(edits.standing_approvals ?? ''),
    }
    setBadLines(bad)
    if (!bad.companion && !bad.standing && conflicts.length === 0) {
      save.mutate({ version: current.version, ...policyChange(edits, current.inherited) })
    }
  }

  return (
    <Section
      title={t('title')}
      description={t(projectId === null ? 'defaultDescription' : 'description')}
      actions={<Badge>{t('version', { version: current.version })}</Badge>}
    >
      <form onSubmit={submit} className="space-y-4 p-4">
        <fieldset
          disabled={!mayEdit || save.isPending}
          className="grid min-w-0 gap-x-6 gap-y-5 sm:grid-cols-2"
        >
          <Field
            label={t('enforcement')}
            aside={source('enforcement')}
            description={t(`enforcementHelp.${shown.enforcement}`)}
          >
            <Select {...bind('enforcement')}>
              {ENFORCEMENTS.map((each) => (
                <option key={each} value={each}>
                  {t(`enforcements.${each}`)}
                </option>
              ))}
            </Select>
          </Field>
          <Field label={t('approvals')} aside={source('required_approvals')} description={t('approvalsHelp')}>
            <Input {...bind('required_approvals')} type="number" min={1} required />
          </Field>
          <Field
            label={t('protectedPaths')}
            aside={source('protected_paths')}
            description={
              <>
                {inheritedPaths && (
                  <span className="wrap-anywhere mb-1 block text-ink">
                    <Revealed text={t('inheritedPaths', { paths: inheritedPaths })} />
                  </span>
                )}
                {t('protectedPathsHelp')}
              </>
            }
          >
            <Textarea
              {...bind('protected_paths')}
              spellCheck={false}
              className="font-mono"
              placeholder="infra/secrets/"
            />
          </Field>
          <Field
            label={t('companions')}
            aside={source('companions')}
            description={t('companionsHelp')}
            error={badLines.companion && t('badCompanion', { line: badLines.companion })}
          >
            <Textarea
              {...bind('companions')}
              spellCheck={false}
              className="font-mono"
              placeholder="api.yaml -> api.gen.ts"
            />
          </Field>
          <Field label={t('language')} aside={source('language')} description={t('languageHelp')}>
            <Select {...bind('language')}>
              {LANGUAGES.map((language) => (
                <option key={language} value={language}>
                  {t(`languages.${language}`)}
                </option>
              ))}
            </Select>
          </Field>
          <Field
            label={t('replyFormat')}
            aside={source('reply_format')}
            description={t(`replyFormatHelp.${shown.reply_format}`)}
          >
            <Select {...bind('reply_format')}>
              {REPLY_FORMATS.map((format) => (
                <option key={format} value={format}>
                  {t(`replyFormats.${format}`)}
                </option>
              ))}
            </Select>
          </Field>
          <Field
            label={t('timeLimit')}
            aside={source('act_time_limit_minutes')}
            description={t('timeLimitHelp')}
          >
            <Input {...bind('act_time_limit_minutes')} type="number" min={1} required />
          </Field>
          <Field label={t('retention')} aside={source('retention_days')} description={t('retentionHelp')}>
            <Input {...bind('retention_days')} type="number" min={1} placeholder={t('forEver')} />
          </Field>
          <Field
            className="sm:col-span-2"
            aside={source('standing_approvals')}
            label={t('standing')}
            description={t('standingHelp')}
            error={badLines.standing && t('badStanding', { line: badLines.standing })}
          >
            <Textarea
              {...bind('standing_approvals')}
              spellCheck={false}
              className="font-mono"
              placeholder="docs/, README.md -> 3"
            />
          </Field>
          {(Object.keys(SWITCHES) as SwitchSetting[]).map((setting) => (
            <div key={setting} className="flex items-start justify-between gap-2 sm:col-span-2">
              <Switch
                label={t(SWITCHES[setting])}
                description={t(`${SWITCHES[setting]}Help`)}
                disabled={!mayEdit}
                checked={shown[setting]}
                onCheckedChange={(isOn) => draft.edit(setting, isOn)}
              />
              {source(setting)}
            </div>
          ))}
        </fieldset>
        {mayEdit &&
          !save.isPending &&
          conflicts.map((setting) => (
            <PolicyConflict
              key={setting}
              label={t(LABELS[setting])}
              theirs={String(draft.stored[setting])}
              isList={isList(setting)}
              onKeep={() => {
                save.reset()
                draft.keep(setting)
              }}
              onDiscard={() => {
                save.reset()
                draft.discard(setting)
              }}
            />
          ))}
        {conflicts.length === 0 && <ActionError action={save} />}
        {mayEdit && (
          <div className="flex items-center justify-end gap-2">
            {Object.keys(edits).length > 0 && (
              <>
                <p className="mr-auto text-muted text-xs">{t('unsaved')}</p>
                <Button onClick={draft.clear}>{t('discard')}</Button>
              </>
            )}
            <Button
              type="submit"
              variant="primary"
              pending={save.isPending}
              disabled={Object.keys(edits).length === 0}
            >
              {t('save')}
            </Button>
          </div>
        )}
      </form>
    </Section>
  )
}
