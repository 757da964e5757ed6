'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { ModeChoices } from '@/components/modes/mode-choices'
import { Field, Input, Select } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { type ProjectRule, RULE_EFFECTS, type RuleEffect } from '@/lib/domain/policy'
import { type PolicyProps, usePolicyChange } from './use-policy-change'

const EXAMPLES: Record<ProjectRule['kind'], string> = {
  command: 'pnpm --filter * test',
  tool: 'mcp__tracker__get_*',
}

export function RuleDialog({
  projectId,
  current,
  onClose,
}: PolicyProps & { onClose: () => void }): ReactElement {
  const t = useTranslations('settings.rules')
  const [rule, setRule] = useState<ProjectRule>({
    kind: 'command',
    pattern: '',
    effect: 'always',
    modes: null,
  })
  const add = usePolicyChange(projectId, { onSuccess: onClose })

  return (
    <FormDialog
      title={t('add')}
      submitLabel={t('add')}
      action={add}
      onSubmit={() => add.mutate({ version: current.version, rules: [...current.policy.rules, rule] })}
      onClose={onClose}
    >
      <Field label={t('kind')}>
        <Select
          value={rule.kind}
          onChange={(event) => setRule({ ...rule, kind: event.target.value as ProjectRule['kind'] })}
        >
          <option value="command">{t('kinds.command')}</option>
          <option value="tool">{t('kinds.tool')}</option>
        </Select>
      </Field>
      <Field label={t('pattern')} description={t(`patternHelp.${rule.kind}`)}>
        <Input
          required
          autoCapitalize="none"
          spellCheck={false}
          className="font-mono"
          placeholder={EXAMPLES[rule.kind]}
          value={rule.pattern}
          onChange={(event) => setRule({ ...rule, pattern: event.target.value })}
        />
      </Field>
      <Field label={t('effect')} description={t(`effectHelp.${rule.effect}`)}>
        <Select
          value={rule.effect}
          onChange={(event) => setRule({ ...rule, effect: event.target.value as RuleEffect })}
        >
          {RULE_EFFECTS.map((effect) => (
            <option key={effect} value={effect}>
              {t(`effects.${effect}`)}
            </option>
          ))}
        </Select>
      </Field>
      <ModeChoices
        label={t('modes')}
        description={t('modesHelp')}
        value={rule.modes}
        onChange={(modes) => setRule({ ...rule, modes })}
      />
    </FormDialog>
  )
}
