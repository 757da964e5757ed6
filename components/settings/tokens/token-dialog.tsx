'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { ModeChoices } from '@/components/modes/mode-choices'
import { Field, Input, Select } from '@/components/ui/field'
import { FormDialog, formText } from '@/components/ui/form-dialog'
import { createToken } from '@/lib/client/actions'
import { useOperation } from '@/lib/client/queries'
import { useAction } from '@/lib/client/use-action'
import { SecretDialog } from '../secret-dialog'

const PERSONAL = ''

/** In the browser's own time zone. */
function endOfDay(day: string): string | null {
  return day === '' ? null : new Date(`${day}T23:59:59`).toISOString()
}

export function TokenDialog({ onClose }: { onClose: () => void }): ReactElement {
  const t = useTranslations('settings.tokens')
  const projects = useOperation('listProjects', {}).data?.projects.filter(({ archived }) => !archived)
  const [chosen, setChosen] = useState<string>()
  const [modes, setModes] = useState<string[] | null>(null)
  const create = useAction(createToken)
  // An agent token is the default, because a personal one in an agent's hands could approve.
  const project = chosen ?? projects?.[0]?.id ?? PERSONAL
  const isPersonal = project === PERSONAL

  if (create.data) {
    return (
      <SecretDialog
        title={t('created')}
        description={t('shownOnce')}
        secret={create.data.token}
        onClose={onClose}
      />
    )
  }
  return (
    <FormDialog
      title={t('add')}
      submitLabel={t('create')}
      action={create}
      disabled={!projects}
      onClose={onClose}
      onSubmit={(form) =>
        create.mutate({
          name: formText(form, 'name'),
          expires_at: endOfDay(formText(form, 'expiry')),
          ...(!isPersonal && { project, modes }),
        })
      }
    >
      <Field label={t('name')} description={t('nameHelp')}>
        <Input name="name" required maxLength={100} autoComplete="off" />
      </Field>
      <Field label={t('reach')} description={t(isPersonal ? 'personalHelp' : 'agentHelp')}>
        <Select value={project} onChange={(event) => setChosen(event.target.value)}>
          {projects?.map(({ id, name }) => (
            <option key={id} value={id}>
              {t('agentIn', { project: name })}
            </option>
          ))}
          <option value={PERSONAL}>{t('personal')}</option>
        </Select>
      </Field>
      <Field label={t('expiry')} description={t('expiryHelp')}>
        <Input name="expiry" type="date" max="9998-12-31" />
      </Field>
      {!isPersonal && (
        <ModeChoices label={t('modes')} description={t('modesHelp')} value={modes} onChange={setModes} />
      )}
    </FormDialog>
  )
}
