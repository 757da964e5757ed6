import { GATE_TEXT } from '@/lib/i18n/catalogs/gate'
import { TOOL_CALL_TEXT } from '@/lib/i18n/catalogs/tool-calls'
import { translator } from '@/lib/i18n/translate'
import type { Language } from '../language'
import { listPaths } from '../paths/list'
import { planTemplate } from '../plan/template'
import type { RuleMatches } from '../rules/apply'
import { proposeRuleFor } from '../rules/propose'
import { maskCommand, maskSecrets } from '../secrets/mask'
import type { RecordedRefusal } from '../tape/refusal'
import { makesNoDiff } from './classify'
import { quoted } from './quoted'
import type { HarmfulCommand } from './reach'
import type { GateRequest, RunFacts } from './request'
import { harmlessParts, withoutTemporaryWrites } from './without-act'

/** Why a command needs a person's approval, and how to ask for it. */
export function approvalReason({ command, harm }: HarmfulCommand, language: Language): string {
  const t = translator(TOOL_CALL_TEXT, language)
  const what = t(harm.isOutside ? 'deletesOutside' : `harms.${harm.action}`, {
    names: listPaths(harm.names),
    count: harm.names.length,
  })
  const shown = quoted(maskCommand(command))
  if (harm.missingFolder !== undefined)
    return t('afterFailedMove', { folder: quoted(harm.missingFolder), command: shown, what })
  return harm.takesEverything
    ? t('takesEverything', { command: shown })
    : t('needsApproval', { command: shown, what })
}

/** The gate's refusal as the agent hears it, with the one step that would let this call through. */
export function withNextStep(
  refusal: RecordedRefusal,
  request: GateRequest,
  rules: RuleMatches,
  run: RunFacts,
): string {
  const { code, message } = refusal
  if (code !== 'mode_violation' && code !== 'act_required') return maskSecrets(message)
  const { language } = run.policy
  const t = translator(TOOL_CALL_TEXT, language)
  const template = code === 'act_required' && run.needsTemplate ? `\n\n${planTemplate(language)}` : ''
  const call = withoutTemporaryWrites(request.call, request.places)
  const [part] = rules.unknown
  const harmless = harmlessParts(request, run)
  const [passing] = harmless
  if (
    (request.canSandbox || run.shippedActId) &&
    passing !== undefined &&
    rules.unknown.some((each) => !harmless.has(each))
  ) {
    return maskSecrets(t('runApart', { command: quoted(maskCommand(passing)) }))
  }
  // A change to files needs an Act or another mode, and the gate's own reason says so.
  if (part === undefined || !makesNoDiff(call)) {
    const couldBeSandboxed = request.canSandbox && part !== undefined
    const followUp = code === 'act_required' && run.hasHadAct ? t('orFollowUp') : ''
    return maskSecrets(message) + followUp + (couldBeSandboxed ? t('runWithoutWrites') : '') + template
  }

  const gate = translator(GATE_TEXT, language)
  const where = code === 'act_required' ? gate('inPlan') : gate('inMode', { modeId: run.mode.id })
  if (rules.awaitsAct) {
    return maskSecrets(where + t('awaitsAct', { pattern: quoted(rules.awaitsAct.pattern) })) + template
  }
  const rule = proposeRuleFor(call, { rules: run.policy.rules, modeId: run.mode.id })
  const sentences = [
    where,
    t('unknown', { part: quoted(maskCommand(part)) }),
    t('askFor', { field: call.unknownTool ? 'tool' : 'command' }),
    rule ? t('ruleCouldAllow', { pattern: quoted(rule.pattern) }) : '',
    code === 'act_required' ? t('orPlan') : '',
  ]
  return maskSecrets(sentences.join('')) + template
}
