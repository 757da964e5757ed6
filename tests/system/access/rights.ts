// Written from docs/people.md. It imports nothing from the table of roles that it checks.
import type { CallerName, World } from './world'

export type Outcome = 'ok' | 'unauthorized' | 'forbidden' | 'not_found'
export type Rights = Record<
  'viewer' | 'reviewer' | 'admin' | 'agent' | 'foreign' | 'outsider' | 'nobody',
  Outcome
>

const [yes, no, hidden] = ['ok', 'forbidden', 'not_found'] as const

function rights(...[viewer, reviewer, admin, agent, foreign, outsider]: Outcome[]): Rights {
  return { viewer, reviewer, admin, agent, foreign, outsider, nobody: 'unauthorized' }
}

// The columns: viewer, reviewer, admin, the project's agent, another project's agent,
// and a reviewer who is not named on the project, which is restricted.
export const ANY_CALLER = rights(yes, yes, yes, yes, yes, yes)
export const READERS_OF_PROJECT = rights(yes, yes, yes, yes, hidden, hidden)
export const WORKERS_OF_PROJECT = rights(no, yes, yes, yes, hidden, hidden)
export const PEOPLE = rights(yes, yes, yes, no, no, yes)
export const PEOPLE_OF_PROJECT = rights(yes, yes, yes, no, no, hidden)
export const REVIEWERS = rights(no, yes, yes, no, no, yes)
export const REVIEWERS_OF_PROJECT = rights(no, yes, yes, no, no, hidden)
export const ADMINS = rights(no, no, yes, no, no, no)
export const PUBLIC: Rights = { ...ANY_CALLER, nobody: 'ok' }

export interface Case {
  rights: Rights
  /** A request that succeeds for whoever has the right: the path's fields with the query or the body. */
  input: (world: World) => object | Promise<object>
  /** Where a browser has other rights than a token. */
  inBrowser?: Partial<Rights>
}

export const given = (
  rights: Rights,
  input: Case['input'] = () => ({}),
  inBrowser?: Partial<Rights>,
): Case => ({
  rights,
  input,
  inBrowser,
})

const COLUMNS: Partial<Record<CallerName, keyof Rights>> = {
  "another project's token": 'foreign',
  'agent token': 'agent',
  "viewer's token": 'viewer',
  "reviewer's token": 'reviewer',
  "admin's token": 'admin',
  "outsider's token": 'outsider',
  "outsider's browser": 'outsider',
  "viewer's browser": 'viewer',
  "reviewer's browser": 'reviewer',
  "admin's browser": 'admin',
}

export type Credentials = 'tokens' | 'cookies' | 'both'

/** A credential that a way in does not take counts as none. */
export function expectedOutcome(
  { rights, inBrowser }: Case,
  caller: CallerName,
  takes: Credentials,
): Outcome {
  const isBrowser = caller.endsWith('browser')
  const isTaken = takes === 'both' || (takes === 'cookies') === isBrowser
  return { ...rights, ...(isBrowser && inBrowser) }[(isTaken && COLUMNS[caller]) || 'nobody']
}
