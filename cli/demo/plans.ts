export const TASKS = {
  counter: 'Count failed sign-ins for each account',
  guard: 'Refuse a locked account at sign-in',
  replicas: 'Make the lock hold across replicas',
}

export const TITLE = 'Demo (scripted agent): lock an account after five failed sign-ins'

const FLOW = `\`\`\`mermaid
flowchart LR
  A[Sign in] --> B{Locked?}
  B -- yes --> C[Refuse]
  B -- no --> D{Password right?}
  D -- yes --> E[Reset the count]
  D -- no --> F[Count a failure]
\`\`\``

function changes(where: string): { path: string; change: string }[] {
  return [
    { path: 'src/auth/lockout.js', change: `count failures for each email address, ${where}` },
    { path: 'src/auth/sign-in.js', change: 'check the lock before the password, and record the outcome' },
  ]
}

/** Each of these gives only the parts that are new. */
export const PLANS = {
  draft: {
    title: TITLE,
    requirements:
      'Anyone can try passwords against an account without limit. After five failures in a row, the account ' +
      `should be locked for ten minutes. A successful sign-in resets the count.\n\n${FLOW}`,
    changes: changes('in memory'),
  },
  rest: {
    impact:
      'Only sign-in by password changes. Existing sessions stay valid, and callers get one new reason, `locked`.',
    steps: Object.values(TASKS),
    risks:
      'Someone who knows an address can lock its owner out for ten minutes. To go back, revert the commits.',
  },
  answer: {
    changes: [
      ...changes('in the shared store, so that all three replicas see one count'),
      { path: 'src/messages.js', change: 'the message for a locked account' },
    ],
  },
}

export const HANDOFF = {
  trigger_reason: 'A count kept in memory cannot hold the lock across replicas.',
  problem_details:
    'deploy/app.yaml runs three replicas. Each would keep its own count, so an attacker gets fifteen tries ' +
    'instead of five, and every deploy unlocks all accounts.',
  modification_suggestions: ['Keep the count in the shared store instead of a Map, in src/auth/lockout.js.'],
  category: 'business_rules',
}
