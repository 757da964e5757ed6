export const ROLES = ['admin', 'reviewer', 'viewer'] as const
export type Role = (typeof ROLES)[number]

/** An agent token stands apart from its owner's role: it can never do more than an agent may. */
export type CallerKind = Role | 'agent'

/** The one table that both the server and the buttons read. */
const HOLDERS = {
  /** Read runs and their tapes. */
  read: ['admin', 'reviewer', 'viewer', 'agent'],
  /** Read across projects: violations, approvals, settings. */
  audit: ['admin', 'reviewer', 'viewer'],
  /** Do an agent's part: start runs, submit plans, send patches and messages, report. */
  report: ['admin', 'reviewer', 'agent'],
  /** Act, review, stop, dismiss, claim changes, change a run's mode, and make one's own tokens. */
  review: ['admin', 'reviewer'],
  /** Manage projects, policy, modes and members. */
  administer: ['admin'],
} as const satisfies Record<string, readonly CallerKind[]>

export type Permission = keyof typeof HOLDERS

export function holdersOf(permission: Permission): readonly CallerKind[] {
  return HOLDERS[permission]
}

export function may(kind: CallerKind, permission: Permission): boolean {
  return holdersOf(permission).includes(kind)
}
