import type { Policy } from '@/lib/domain/policy'

/** The policy as the form holds it: text, as typed. */
export interface PolicyText extends Pick<Policy, 'language' | 'reply_format' | 'independent_review'> {
  protected_paths: string
  companions: string
  act_time_limit_minutes: string
}

const ARROW = /\s*(?:->|=>|→)\s*/

export function policyText(policy: Policy): PolicyText {
  return {
    language: policy.language,
    reply_format: policy.reply_format,
    independent_review: policy.independent_review,
    protected_paths: policy.protected_paths.join('\n'),
    companions: policy.companions.map(({ manifest, companion }) => `${manifest} -> ${companion}`).join('\n'),
    act_time_limit_minutes: String(policy.act_time_limit_minutes),
  }
}

/** The first line of companions that is not two paths around an arrow. */
export function badCompanionLine(text: string): string | undefined {
  return linesOf(text).find((line) => line.split(ARROW).filter(Boolean).length !== 2)
}

/** Only the settings that were edited, so that saving leaves another admin's changes alone. */
export function policyChange({
  protected_paths: paths,
  companions,
  act_time_limit_minutes: minutes,
  ...plain
}: Partial<PolicyText>): Partial<Policy> {
  return {
    ...plain,
    ...(paths !== undefined && { protected_paths: linesOf(paths) }),
    ...(companions !== undefined && { companions: linesOf(companions).map(companionOf) }),
    ...(minutes !== undefined && { act_time_limit_minutes: Number(minutes) }),
  }
}

function companionOf(line: string): Policy['companions'][number] {
  const [manifest = '', companion = ''] = line.split(ARROW)
  return { manifest, companion }
}

function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
}
