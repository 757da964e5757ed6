import { GATE_REASONS, listPaths } from '../gate/reasons'
import type { Language } from '../language'
import { planTemplate } from '../plan/template'
import type { RuleMatches } from '../rules/apply'
import { proposeRuleFor } from '../rules/propose'
import { maskCommand, maskSecrets } from '../secrets/mask'
import type { RecordedRefusal } from '../tape/refusal'
import { makesNoDiff } from './classify'
import type { HarmfulCommand } from './reach'
import { CALL_REASONS, quoted } from './reasons'
import type { GateRequest, RunFacts } from './request'
import { harmlessParts, withoutTemporaryWrites } from './without-act'

/** Why a command needs a person's approval, and how to ask for it. */
export function approvalReason({ command, harm }: HarmfulCommand, language: Language): string {
  const reasons = CALL_REASONS[language]
  const names = listPaths(harm.names)
  const what = harm.isOutside ? reasons.deletesOutside(names) : reasons.harms[harm.action](names)
  const shown = quoted(maskCommand(command))
  if (harm.missingFolder !== undefined)
    return reasons.afterFailedMove(quoted(harm.missingFolder), shown, what)
  return harm.takesEverything ? reasons.takesEverything(shown) : reasons.needsApproval(shown, what)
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
  const reasons = CALL_REASONS[language]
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
    return maskSecrets(reasons.runApart(quoted(maskCommand(passing))))
  }
  // A change to files needs an Act or another mode, and the gate's own reason says so.
  if (part === undefined || !makesNoDiff(call)) {
    const couldBeSandboxed = request.canSandbox && part !== undefined
    const followUp = code === 'act_required' && run.hasHadAct ? reasons.orFollowUp : ''
    return maskSecrets(message) + followUp + (couldBeSandboxed ? reasons.runWithoutWrites : '') + template
  }

  const gate = GATE_REASONS[language]
  const where = code === 'act_required' ? gate.inPlan : gate.inMode(run.mode.id)
  if (rules.awaitsAct) {
    return maskSecrets(where + reasons.awaitsAct(quoted(rules.awaitsAct.pattern))) + template
  }
  const rule = proposeRuleFor(call, { rules: run.policy.rules, modeId: run.mode.id })
  const sentences = [
    where,
    reasons.unknown(quoted(maskCommand(part))),
    reasons.askFor(call.unknownTool ? 'tool' : 'command'),
    rule ? reasons.ruleCouldAllow(quoted(rule.pattern)) : '',
    code === 'act_required' ? reasons.orPlan : '',
  ]
  return maskSecrets(sentences.join('')) + template
}
