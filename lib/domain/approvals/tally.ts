// Counts the approvals of a revision against the project's policy, and works out what they grant together.
import { compileWithin, type GrantedPaths, withoutClosed } from '../paths/closed'
import { compileFolderScope, compileScope, namesOneFile } from '../paths/scope'
import type { Policy, ReviewRule } from '../policy'
import { entriesReaching } from './rules'

export type ApprovalPolicy = Pick<Policy, 'required_approvals' | 'review_rules'>

/** One person, and the paths that they accept. */
export interface Approval extends GrantedPaths {
  email: string
}

/** Approvals that are still missing. */
export interface Need {
  count: number
  /** Who may give them. Empty for any reviewer. */
  reviewers: string[]
  /** The paths of the rule that asks for them. Empty when the project as a whole does. */
  paths: string[]
}

export interface Tally {
  /** Null until the approvals are enough for an Act. */
  grant: GrantedPaths | null
  needs: Need[]
}

/** Whether any reviewer's approval, on its own, grants these paths. */
export function oneApprovalSuffices(policy: ApprovalPolicy, paths: GrantedPaths): boolean {
  const asksForMore = (rule: ReviewRule): boolean => rule.approvals > 1 || rule.reviewers.length > 0
  return (
    policy.required_approvals === 1 &&
    !policy.review_rules.some((rule) => asksForMore(rule) && entriesReaching(rule, paths).length > 0)
  )
}

/**
 * An entry is granted when enough people accept all of it, and so do enough of the reviewers of each rule that it could
 * reach. What any of them keeps closed stays closed. `asked` tells which rules to expect while too few have approved.
 */
export function tallyApprovals(
  policy: ApprovalPolicy,
  approvals: readonly Approval[],
  asked: GrantedPaths,
): Tally {
  const people = [...new Map(approvals.map((each) => [each.email, compileAcceptance(each)]))]
  const acceptedBy = (entry: string, reviewers: readonly string[] = []): number =>
    people.filter(([email, accepts]) => isAmong(reviewers, email) && accepts(entry)).length
  const offered = withoutClosed({
    files: [...new Set(approvals.flatMap(({ files }) => files))],
    except: [...new Set(approvals.flatMap(({ except }) => except))],
  })
  const missing = policy.required_approvals - people.length
  const agreed = offered.files.filter((entry) => acceptedBy(entry) >= policy.required_approvals)
  const expected = missing <= 0 ? { ...offered, files: agreed } : people.length > 0 ? offered : asked

  const needs: Need[] = missing > 0 ? [{ count: missing, reviewers: [], paths: [] }] : []
  const refused = new Set<string>()
  const unconvinced: Need[] = []
  for (const rule of policy.review_rules) {
    const reaching = entriesReaching(rule, expected)
    if (reaching.length === 0) continue
    const given = people.filter(([email]) => isAmong(rule.reviewers, email)).map(([email]) => email)
    const others = rule.reviewers.filter((email) => !given.includes(email))
    if (given.length < rule.approvals)
      needs.push({ count: rule.approvals - given.length, reviewers: others, paths: rule.paths })
    const lacking = reaching.filter((entry) => acceptedBy(entry, rule.reviewers) < rule.approvals)
    for (const entry of lacking) refused.add(entry)
    if (lacking.length > 0) unconvinced.push({ count: 1, reviewers: rule.reviewers, paths: rule.paths })
  }
  if (needs.length > 0) return { grant: null, needs }

  const files = agreed.filter((entry) => !refused.has(entry))
  // Enough people have approved, but they agree on no path.
  if (files.length === 0 && approvals.some((each) => each.files.length > 0)) {
    return {
      grant: null,
      needs: unconvinced.length > 0 ? unconvinced : [{ count: 1, reviewers: [], paths: [] }],
    }
  }
  return { grant: { files, except: offered.except }, needs: [] }
}

function isAmong(reviewers: readonly string[], email: string): boolean {
  return reviewers.length === 0 || reviewers.includes(email)
}

/** Whether a person accepts all that an entry covers, apart from what they keep closed inside it. */
function compileAcceptance({ files, except }: GrantedPaths): (entry: string) => boolean {
  const named = new Set(files)
  const [isInScope, { coversTree }, isClosed] = [
    compileScope(files),
    compileFolderScope(files),
    compileWithin(except),
  ]
  return (entry) => {
    if (isClosed(entry)) return false
    if (named.has(entry)) return true
    if (namesOneFile(entry)) return isInScope(entry)
    const fixedStart = entry.split('*')[0] ?? ''
    return coversTree(fixedStart.slice(0, fixedStart.lastIndexOf('/') + 1))
  }
}
