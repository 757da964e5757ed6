'use client'

import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { usePolicyChange } from '@/components/settings/projects/use-policy-change'
import { Button } from '@/components/ui/button'
import { Section } from '@/components/ui/layout'
import { toast } from '@/components/ui/toast'
import { useOperation } from '@/lib/client/queries'
import { useCan } from '@/lib/client/viewer'
import type { AnswerOf } from '@/lib/contracts/operations'
import type { Policy } from '@/lib/domain/policy'

interface Proposal {
  subject: string
  effect: string
  count: number
  added: (policy: Policy) => Partial<Policy>
}

/** The rules and standing approvals that would have let the most calls pass. */
export function Savings({
  projectId,
  report,
}: {
  projectId: string
  report: AnswerOf<'getTrialReport'>
}): ReactElement {
  const t = useTranslations('trial')
  const mayEdit = useCan('administer')
  const current = useOperation('getPolicy', { project: projectId }).data
  const add = usePolicyChange(projectId, { onSuccess: () => toast.success(t('added')), onError: toast.error })
  const proposals: Proposal[] = [
    ...report.rules.map(
      ({ rule, calls: count }): Proposal => ({
        subject: rule.pattern,
        effect: t('rule', { count }),
        count,
        added: ({ rules }) => ({ rules: [...rules, rule] }),
      }),
    ),
    ...report.standing_approvals.map(
      ({ runs: count, ...approval }): Proposal => ({
        subject: approval.paths.join(', '),
        effect: t('standing', { count, files: approval.max_files }),
        count,
        added: ({ standing_approvals }) => ({ standing_approvals: [...standing_approvals, approval] }),
      }),
    ),
  ].sort((one, other) => other.count - one.count)

  return (
    <Section title={t('savings')} description={t('savingsHelp')}>
      {proposals.length === 0 && <p className="p-4 text-muted">{t('noSavings')}</p>}
      <ul className="divide-y">
        {proposals.map(({ subject, effect, added }) => (
          <li key={subject} className="flex items-center gap-3 px-4 py-2.5">
            <div className="wrap-anywhere min-w-0 flex-1">
              <code className="text-[0.8125rem]">
                <Revealed text={subject} />
              </code>
              <p className="text-muted text-xs">{effect}</p>
            </div>
            {mayEdit && current && (
              <div data-approval>
                <Button
                  size="sm"
                  aria-label={t('addNamed', { subject })}
                  disabled={add.isPending}
                  onClick={(event) =>
                    event.detail < 2 && add.mutate({ version: current.version, ...added(current.policy) })
                  }
                >
                  {t('add')}
                </Button>
              </div>
            )}
          </li>
        ))}
      </ul>
    </Section>
  )
}
