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

/** Whose review a plan waits for: those who were asked or are named, and everyone when these and the owner are too few. */
export function whoIsAwaited({ owner, able, asked, approved, changesRequestedBy, needs }: Review): string[] {
  const open = able.filter((email) => !approved.includes(email))
  const named = [...asked, ...changesRequestedBy, ...needs.flatMap(({ reviewers }) => reviewers)]
  const expected = open.filter((email) => email === owner || named.includes(email))
  const lacksVolunteers = needs.some(
    ({ count, reviewers }) => reviewers.length === 0 && count > expected.length,
  )
  return lacksVolunteers ? open : expected
}
