'use client'

import { ListChecks, Plus, Trash2 } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Badge, type Tone } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { FormDialog } from '@/components/ui/form-dialog'
import { Section } from '@/components/ui/layout'
import { useCan } from '@/lib/client/viewer'
import { type ProjectRule, type RuleEffect, ruleKey } from '@/lib/domain/policy'
import { PolicySource } from './policy-source'
import { RuleDialog } from './rule-dialog'
import { type PolicyProps, usePolicyChange } from './use-policy-change'

const TONES: Record<RuleEffect, Tone> = { always: 'success', after_act: 'info', never: 'danger' }

export function Rules({ projectId, current }: PolicyProps): ReactElement {
  const t = useTranslations('settings.rules')
  const mayEdit = useCan('administer')
  const [isAdding, setIsAdding] = useState(false)
  const [removed, setRemoved] = useState<ProjectRule>()
  const { rules } = current.policy
  const problems = new Map(current.ineffective_rules?.map(({ index, reason }) => [index, reason]))
  const inherited = new Set(current.inherited.rules.map(ruleKey))
  const isFixed = (rule: ProjectRule): boolean => rule.effect === 'never' && inherited.has(ruleKey(rule))
  const addButton = (
    <Button size="sm" onClick={() => setIsAdding(true)}>
      <Plus aria-hidden />
      {t('add')}
    </Button>
  )

  return (
    <Section
      title={t('title')}
      description={t('description')}
      actions={
        <>
          <PolicySource projectId={projectId} current={current} setting="rules" label={t('title')} />
          {mayEdit && addButton}
        </>
      }
    >
      {rules.length === 0 && <EmptyState icon={ListChecks} title={t('none')} description={t('noneHelp')} />}
      <ul className="divide-y">
        {rules.map((rule, index) => (
          <li key={JSON.stringify(rule)} className="flex min-h-12 items-center gap-3 py-1.5 pr-2 pl-4">
            <div className="min-w-0 flex-1">
              <code className="wrap-anywhere text-[0.8125rem]">
                <Revealed text={rule.pattern} />
              </code>
              <p className="text-muted text-xs">
                {t(`kinds.${rule.kind}`)} · {rule.modes?.join(', ') ?? t('everyMode')}
                {inherited.has(ruleKey(rule)) && ` · ${t('inherited')}`}
              </p>
              {problems.has(index) && (
                <p className="wrap-anywhere text-danger text-xs">
                  {t('ineffective')} <Revealed text={problems.get(index) ?? ''} />
                </p>
              )}
            </div>
            <Badge tone={TONES[rule.effect]} className="last:mr-2">
              {t(`effects.${rule.effect}`)}
            </Badge>
            {mayEdit && !isFixed(rule) && (
              <Button
                variant="ghost"
                size="icon"
                aria-label={t('remove', { pattern: rule.pattern })}
                onClick={() => setRemoved(rule)}
              >
                <Trash2 aria-hidden />
              </Button>
            )}
          </li>
        ))}
      </ul>
      {isAdding && <RuleDialog projectId={projectId} current={current} onClose={() => setIsAdding(false)} />}
      {removed && (
        <RemoveRule
          projectId={projectId}
          current={current}
          rule={removed}
          onClose={() => setRemoved(undefined)}
        />
      )}
    </Section>
  )
}

/** Asks first, since one stray tap could otherwise lift a ban. */
function RemoveRule({
  projectId,
  current,
  rule,
  onClose,
}: PolicyProps & { rule: ProjectRule; onClose: () => void }): ReactElement {
  const t = useTranslations('settings.rules')
  const remove = usePolicyChange(projectId, { onSuccess: onClose })
  const rules = current.policy.rules.filter((other) => JSON.stringify(other) !== JSON.stringify(rule))
  return (
    <FormDialog
      title={t('removeTitle')}
      description={t(rule.effect === 'never' ? 'removeBanHelp' : 'removeAllowanceHelp')}
      submitLabel={t('removeSubmit')}
      variant="danger"
      action={remove}
      onSubmit={() => remove.mutate({ version: current.version, rules })}
      onClose={onClose}
    >
      <pre className="wrap-anywhere whitespace-pre-wrap rounded-md border bg-subtle px-3 py-2 text-[0.8125rem]">
        <Revealed text={rule.pattern} />
      </pre>
    </FormDialog>
  )
}
