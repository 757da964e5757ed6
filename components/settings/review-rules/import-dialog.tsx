'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Callout } from '@/components/ui/callout'
import { Field, Input, Textarea } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { useOperation } from '@/lib/client/queries'
import { readCodeowners, rulesFromCodeowners } from '@/lib/domain/approvals/codeowners'
import { type PolicyProps, usePolicyChange } from '../projects/use-policy-change'
import { emailsIn, RuleSummary } from './rule-summary'

export function ImportDialog({
  projectId,
  current,
  onClose,
}: PolicyProps & { onClose: () => void }): ReactElement {
  const t = useTranslations('reviewRules.import')
  const members = useOperation('listMembers', {}).data?.members ?? []
  const [text, setText] = useState('')
  const [typed, setTyped] = useState<Record<string, string>>({})
  const save = usePolicyChange(projectId, { onSuccess: onClose })

  const { entries, skippedLines } = readCodeowners(text)
  const handles = [
    ...new Set(entries.flatMap(({ owners }) => owners.filter((owner) => owner.startsWith('@')))),
  ]
  // `@dana` is offered as the member whose address begins with that name.
  const addressesOf = (handle: string): string =>
    typed[handle] ?? members.find(({ email }) => email.startsWith(`${handle.slice(1)}@`))?.email ?? ''
  const known = new Set(current.policy.review_rules.map((rule) => JSON.stringify(rule)))
  const rules = rulesFromCodeowners(entries, (handle) => emailsIn(addressesOf(handle))).filter(
    (rule) => !known.has(JSON.stringify(rule)),
  )

  return (
    <FormDialog
      title={t('open')}
      description={t('description')}
      submitLabel={t('submit', { count: rules.length })}
      action={save}
      disabled={rules.length === 0}
      onSubmit={() =>
        save.mutate({ version: current.version, review_rules: [...current.policy.review_rules, ...rules] })
      }
      onClose={onClose}
    >
      <Field label={t('file')}>
        <Textarea
          spellCheck={false}
          className="max-h-40 font-mono"
          placeholder="/db/migrations/ @dana"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </Field>
      {handles.map((handle) => (
        <Field key={handle} label={handle} description={addressesOf(handle) === '' && t('handleHelp')}>
          <Input
            autoCapitalize="none"
            spellCheck={false}
            value={addressesOf(handle)}
            onChange={(event) => setTyped({ ...typed, [handle]: event.target.value })}
          />
        </Field>
      ))}
      {skippedLines.length > 0 && (
        <Callout tone="warning">
          {t('skipped', { count: skippedLines.length, lines: skippedLines.join(', ') })}
        </Callout>
      )}
      <ul className="divide-y rounded-md border empty:hidden">
        {rules.map((rule) => (
          <li key={JSON.stringify(rule)} className="px-3 py-2">
            <RuleSummary rule={rule} />
          </li>
        ))}
      </ul>
    </FormDialog>
  )
}
