import { endsAlike, isSameChange, type Transition } from './attribute'

export const FILE_VERDICTS = ['approved', 'edited', 'claimed', 'unaccounted'] as const
export type FileVerdict = (typeof FILE_VERDICTS)[number]

/** A change on record, and who answers for it. */
export interface Account extends Transition {
  runId: string | null
  claimedBy?: string
}

export interface BranchRuns {
  own: ReadonlySet<string>
  /** Runs on the base branch or on none, whose work a person may have carried to this one. */
  nearby: ReadonlySet<string>
}

export interface Finding {
  verdict: FileVerdict
  /** The record that decides it. For an unaccounted file, one from another branch's run with this very content. */
  account: Account | undefined
}

/** `permitted` and `claims` are all that the project has on record for the file's path. */
export function judgeFile(
  file: Transition,
  permitted: readonly Account[],
  claims: readonly Account[],
  runs: BranchRuns,
): Finding {
  const isOwn = (account: Account): boolean => runs.own.has(account.runId ?? '')
  const isNearby = (account: Account): boolean => runs.nearby.has(account.runId ?? '')
  const hasContent = (account: Account): boolean =>
    isOwn(account) ? endsAlike(account, file) : isSameChange(account, file)
  const findings: [FileVerdict, Account | undefined][] = [
    ['approved', permitted.find((account) => isOwn(account) && hasContent(account))],
    ['approved', permitted.find((account) => isNearby(account) && hasContent(account))],
    ['claimed', claims.find(hasContent)],
    ['edited', permitted.find(isOwn)],
  ]
  const [verdict, account] = findings.find(([, found]) => found) ?? [
    'unaccounted',
    permitted.find(hasContent),
  ]
  return { verdict, account }
}

export function fails(verdict: FileVerdict, strict: boolean): boolean {
  return verdict === 'unaccounted' || (strict && verdict === 'edited')
}

export function countVerdicts(files: readonly { verdict: FileVerdict }[]): Record<FileVerdict, number> {
  const counts = { approved: 0, edited: 0, claimed: 0, unaccounted: 0 }
  for (const { verdict } of files) counts[verdict] += 1
  return counts
}

export const WORST_FIRST: readonly FileVerdict[] = ['unaccounted', 'edited', 'claimed', 'approved']

export function worstFirst<File extends { verdict: FileVerdict }>(files: readonly File[]): File[] {
  return WORST_FIRST.flatMap((verdict) => files.filter((file) => file.verdict === verdict))
}

export function isClaimable(file: { verdict: FileVerdict; claimed_by: string | null }): boolean {
  return file.verdict !== 'approved' && file.claimed_by === null
}
