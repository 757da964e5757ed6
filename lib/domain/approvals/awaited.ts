import type { Need } from './tally'

/** Everyone is given by their email address. */
export interface Review {
  owner: string | undefined
  /** Those whose approval would count. */
  able: readonly string[]
  asked: readonly string[]
  approved: readonly string[]
  changesRequestedBy: readonly string[]
  needs: readonly Pick<Need, 'count' | 'reviewers'>[]
}

/**
 * The reviewers whom a plan is waiting for: its owner, and those who were asked, requested changes or are named by a rule. If
 * these are too few to give the missing approvals, it waits for everyone who can approve and has not yet done so.
 */
export function whoIsAwaited({ owner, able, asked, approved, changesRequestedBy, needs }: Review): string[] {
  const open = able.filter((email) => !approved.includes(email))
  const named = [...asked, ...changesRequestedBy, ...needs.flatMap(({ reviewers }) => reviewers)]
  const expected = open.filter((email) => email === owner || named.includes(email))
  const lacksVolunteers = needs.some(
    ({ count, reviewers }) => reviewers.length === 0 && count > expected.length,
  )
  return lacksVolunteers ? open : expected
}
