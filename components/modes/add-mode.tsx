'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Callout } from '@/components/ui/callout'
import { Field, Input, Select } from '@/components/ui/field'
import { FormDialog, formText } from '@/components/ui/form-dialog'
import { addMode } from '@/lib/client/actions'
import { useAction } from '@/lib/client/use-action'

export function AddMode({ onClose }: { onClose: () => void }): ReactElement {
  const t = useTranslations('modes.add')
  const [changesCode, setChangesCode] = useState('')
  const add = useAction(addMode, { onSuccess: onClose })

  return (
    <FormDialog
      title={t('title')}
      description={t('description')}
      submitLabel={t('submit')}
      action={add}
      disabled={changesCode === 'yes'}
      onClose={onClose}
      onSubmit={(form) =>
        add.mutate({
          id: formText(form, 'id'),
          description: formText(form, 'purpose'),
          changes_code: changesCode === 'yes',
        })
      }
    >
      <Field label={t('id')} description={t('idHelp')}>
        <Input name="id" required maxLength={40} autoCapitalize="none" autoComplete="off" />
      </Field>
      <Field label={t('purpose')}>
        <Input name="purpose" required maxLength={200} autoComplete="off" />
      </Field>
      <Field label={t('changesCode')}>
        <Select required value={changesCode} onChange={(event) => setChangesCode(event.target.value)}>
          <option value="" disabled>
            {t('choose')}
          </option>
          <option value="no">{t('no')}</option>
          <option value="yes">{t('yes')}</option>
        </Select>
      </Field>
      {changesCode === 'yes' && (
        <Callout tone="warning" role="alert">
          {t('useImplementation')}
        </Callout>
      )}
    </FormDialog>
  )
}
