'use client'

import { Pencil, Plus, Trash2, UserCheck } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Section } from '@/components/ui/layout'
import { useCan } from '@/lib/client/viewer'
import type { ReviewRule } from '@/lib/domain/policy'
import { PolicySource } from '../projects/policy-source'
import type { PolicyProps } from '../projects/use-policy-change'
import { ImportDialog } from './import-dialog'
import { RemoveReviewRule, ReviewRuleDialog } from './rule-dialogs'
import { RuleSummary } from './rule-summary'

type OpenDialog =
  { kind: 'import' } | { kind: 'edit'; rule?: ReviewRule } | { kind: 'remove'; rule: ReviewRule }

export function ReviewRules(policy: PolicyProps): ReactElement {
  const t = useTranslations('reviewRules')
  const mayEdit = useCan('administer')
  const [dialog, setDialog] = useState<OpenDialog>()
  const rules = policy.current.policy.review_rules
  const shared = { ...policy, onClose: () => setDialog(undefined) }
  const actions = (
    <>
      <PolicySource {...policy} setting="review_rules" label={t('title')} />
      {mayEdit && (
        <>
          <Button size="sm" onClick={() => setDialog({ kind: 'import' })}>
            {t('import.open')}
          </Button>
          <Button size="sm" onClick={() => setDialog({ kind: 'edit' })}>
            <Plus aria-hidden />
            {t('add')}
          </Button>
        </>
      )}
    </>
  )
  return (
    <Section title={t('title')} description={t('description')} actions={actions}>
      {rules.length === 0 && <EmptyState icon={UserCheck} title={t('none')} description={t('noneHelp')} />}
      <ul className="divide-y">
        {rules.map((rule) => (
          <li key={JSON.stringify(rule)} className="flex min-h-12 items-center gap-1 py-1.5 pr-2 pl-4">
            <RuleSummary rule={rule} />
            {mayEdit && (
              <>
                <Button
                  variant="ghost"
                  size="icon"
                  aria-label={t('editNamed', { paths: rule.paths.join(', ') })}
                  onClick={() => setDialog({ kind: 'edit', rule })}
                >
                  <Pencil aria-hidden />
                </Button>
                <Button
                  variant="ghost"
                  size="icon"
                  aria-label={t('removeNamed', { paths: rule.paths.join(', ') })}
                  onClick={() => setDialog({ kind: 'remove', rule })}
                >
                  <Trash2 aria-hidden />
                </Button>
              </>
            )}
          </li>
        ))}
      </ul>
      {dialog?.kind === 'import' && <ImportDialog {...shared} />}
      {dialog?.kind === 'edit' && <ReviewRuleDialog {...shared} rule={dialog.rule} />}
      {dialog?.kind === 'remove' && <RemoveReviewRule {...shared} rule={dialog.rule} />}
    </Section>
  )
}
