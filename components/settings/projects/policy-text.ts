import type { Policy, StandingApproval } from '@/lib/domain/policy'

/** The policy as the form holds it: text, as typed. */
export interface PolicyText
  extends Pick<
    Policy,
    'language' | 'reply_format' | 'enforcement' | 'independent_review' | 'shipping' | 'follow_ups'
  > {
  standing_approvals: string
  protected_paths: string
  companions: string
  act_time_limit_minutes: string
  required_approvals: string
  retention_days: string
}

const ARROW = /\s*(?:->|=>|→)\s*/

/** The inherited protected paths are left out, since they cannot be changed here. */
export function policyText(policy: Policy, inherited: Policy): PolicyText {
  return {
    enforcement: policy.enforcement,
    required_approvals: String(policy.required_approvals),
    retention_days: String(policy.retention_days ?? ''),
    language: policy.language,
    reply_format: policy.reply_format,
    independent_review: policy.independent_review,
    shipping: policy.shipping,
    follow_ups: policy.follow_ups,
    standing_approvals: policy.standing_approvals
      .map(({ paths, max_files }) => `${paths.join(', ')} -> ${max_files}`)
      .join('\n'),
    protected_paths: policy.protected_paths
      .filter((path) => !inherited.protected_paths.includes(path))
      .join('\n'),
    companions: policy.companions.map(({ manifest, companion }) => `${manifest} -> ${companion}`).join('\n'),
    act_time_limit_minutes: String(policy.act_time_limit_minutes),
  }
}

/** The first line of companions that is not two paths around an arrow. */
export function badCompanionLine(text: string): string | undefined {
  return linesOf(text).find((line) => line.split(ARROW).filter(Boolean).length !== 2)
}

/** The first line of standing approvals that is not paths, an arrow and a number of files. */
export function badStandingLine(text: string): string | undefined {
  return linesOf(text).find((line) => {
    const { paths, max_files } = standingApprovalOf(line)
    return (
      line.split(ARROW).length !== 2 || paths.length === 0 || !(Number.isInteger(max_files) && max_files > 0)
    )
  })
}

function standingApprovalOf(line: string): StandingApproval {
  const [paths = '', count] = line.split(ARROW)
  return { paths: paths.split(/\s*[,，]\s*/).filter(Boolean), max_files: Number(count) }
}

/** Only the settings that were edited, so that saving leaves another admin's changes alone. */
export function policyChange(
  {
    protected_paths: paths,
    companions,
    act_time_limit_minutes: minutes,
    standing_approvals: standing,
    required_approvals: approvals,
    retention_days: days,
    ...plain
  }: Partial<PolicyText>,
  inherited: Policy,
): Partial<Policy> {
  return {
    ...plain,
    ...(paths !== undefined && { protected_paths: [...inherited.protected_paths, ...linesOf(paths)] }),
    ...(companions !== undefined && { companions: linesOf(companions).map(companionOf) }),
    ...(standing !== undefined && { standing_approvals: linesOf(standing).map(standingApprovalOf) }),
    ...(approvals !== undefined && { required_approvals: Number(approvals) }),
    ...(days !== undefined && { retention_days: days === '' ? null : Number(days) }),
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

export function isList(
  setting: keyof PolicyText,
): setting is 'protected_paths' | 'companions' | 'standing_approvals' {
  return setting === 'protected_paths' || setting === 'companions' || setting === 'standing_approvals'
}

/** The other admin's lines, with what this one has added to `before` or removed from it. */
export function mergedLines(before: string, mine: string, theirs: string): string {
  const [had, has] = [linesOf(before), linesOf(mine)]
  const kept = linesOf(theirs).filter((line) => has.includes(line) || !had.includes(line))
  return [...new Set([...kept, ...has.filter((line) => !had.includes(line))])].join('\n')
}
