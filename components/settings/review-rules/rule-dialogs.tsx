'use client'

import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Field, Input, Textarea } from '@/components/ui/field'
import { FormDialog, formText } from '@/components/ui/form-dialog'
import type { ReviewRule } from '@/lib/domain/policy'
import { type PolicyProps, usePolicyChange } from '../projects/use-policy-change'
import { emailsIn, RuleSummary } from './rule-summary'

type DialogProps = PolicyProps & { onClose: () => void }

/** The policy's rules as they are now, so that another admin's change to a different rule is kept. */
function othersThan(rule: ReviewRule | undefined, { current }: Pick<PolicyProps, 'current'>): ReviewRule[] {
  return current.policy.review_rules.filter((each) => JSON.stringify(each) !== JSON.stringify(rule))
}

/** Edits `rule`, or adds one. */
export function ReviewRuleDialog({
  projectId,
  current,
  rule,
  onClose,
}: DialogProps & { rule?: ReviewRule }): ReactElement {
  const t = useTranslations('reviewRules')
  const common = useTranslations('common')
  const save = usePolicyChange(projectId, { onSuccess: onClose })

  function submit(form: FormData): void {
    const typed = {
      paths: formText(form, 'paths').split(/\s*\n\s*/),
      reviewers: emailsIn(formText(form, 'reviewers')),
      approvals: Number(formText(form, 'approvals')),
    }
    save.mutate({ version: current.version, review_rules: [...othersThan(rule, { current }), typed] })
  }

  return (
    <FormDialog
      title={t(rule ? 'edit' : 'add')}
      submitLabel={rule ? common('save') : t('add')}
      action={save}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label={t('paths')} description={t('pathsHelp')}>
        <Textarea
          name="paths"
          required
          spellCheck={false}
          autoCapitalize="none"
          className="font-mono"
          defaultValue={rule?.paths.join('\n')}
        />
      </Field>
      <Field label={t('reviewers')} description={t('reviewersHelp')}>
        <Textarea
          name="reviewers"
          spellCheck={false}
          autoCapitalize="none"
          defaultValue={rule?.reviewers.join('\n')}
        />
      </Field>
      <Field label={t('approvals')}>
        <Input name="approvals" type="number" min={1} required defaultValue={rule?.approvals ?? 1} />
      </Field>
    </FormDialog>
  )
}

export function RemoveReviewRule({
  projectId,
  current,
  rule,
  onClose,
}: DialogProps & { rule: ReviewRule }): ReactElement {
  const t = useTranslations('reviewRules')
  const remove = usePolicyChange(projectId, { onSuccess: onClose })
  return (
    <FormDialog
      title={t('removeTitle')}
      submitLabel={t('remove')}
      variant="danger"
      action={remove}
      onSubmit={() =>
        remove.mutate({ version: current.version, review_rules: othersThan(rule, { current }) })
      }
      onClose={onClose}
    >
      <RuleSummary rule={rule} />
    </FormDialog>
  )
}
