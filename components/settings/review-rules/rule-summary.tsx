import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { useOperation } from '@/lib/client/queries'
import type { ReviewRule } from '@/lib/domain/policy'
import { may } from '@/lib/domain/roles'

/** Addresses as people type them: on lines, or with commas or spaces between. */
export function emailsIn(text: string): string[] {
  return text
    .toLowerCase()
    .split(/[\s,，;；、]+/)
    .filter(Boolean)
}

export function RuleSummary({ rule: { paths, approvals, reviewers } }: { rule: ReviewRule }): ReactElement {
  const t = useTranslations('reviewRules')
  const members = useOperation('listMembers', {}).data?.members
  const strangers = reviewers.filter((email) =>
    members?.every((member) => member.email !== email || !may(member.role, 'review')),
  )
  return (
    <div className="wrap-anywhere min-w-0 flex-1">
      <code className="text-[0.8125rem]">
        <Revealed text={paths.join(', ')} />
      </code>
      <p className="text-muted text-xs">
        {t('needs', { count: approvals, reviewers: reviewers.join(', ') || t('anyone') })}
      </p>
      {strangers.length > 0 && (
        <p className="text-warning text-xs">{t('strangers', { emails: strangers.join(', ') })}</p>
      )}
    </div>
  )
}
