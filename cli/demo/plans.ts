export const TASKS = {
  counter: 'Count failed sign-ins for each account',
  guard: 'Refuse a locked account at sign-in',
  replicas: 'Make the lock hold across replicas',
}

const OPENING = `# Lock an account after five failed sign-ins

## Requirements

Anyone can try passwords against an account without limit. After five failures in a row, the account
should be locked for ten minutes. A successful sign-in resets the count.
`

function changes(where: string): string {
  return `## Changes

- \`src/auth/lockout.js\` (new): count failures for each email address, ${where}
- \`src/auth/sign-in.js\`: check the lock before the password, and record the outcome
`
}

const REST = `\`\`\`mermaid
flowchart LR
  A[Sign in] --> B{Locked?}
  B -- yes --> C[Refuse]
  B -- no --> D{Password right?}
  D -- yes --> E[Reset the count]
  D -- no --> F[Count a failure]
\`\`\`

## Impact

Only sign-in by password changes. Existing sessions stay valid, and callers get one new reason, \`locked\`.

## Implementation Plan

| # | Task |
| --- | --- |
| 1 | ${TASKS.counter} |
| 2 | ${TASKS.guard} |
| 3 | ${TASKS.replicas} |

## Risks

Someone who knows an address can lock its owner out for ten minutes. To go back, revert the commits.
`

export const PLANS = {
  incomplete: [OPENING, changes('in memory')].join('\n'),
  complete: [OPENING, changes('in memory'), REST].join('\n'),
  answer: [
    OPENING,
    `${changes('in the shared store, so that all three replicas see one count')}- \`src/messages.js\`: the message for a locked account\n`,
    REST,
  ].join('\n'),
}

export const HANDOFF = {
  trigger_reason: 'A count kept in memory cannot hold the lock across replicas.',
  problem_details:
    'deploy/app.yaml runs three replicas. Each would keep its own count, so an attacker gets fifteen tries ' +
    'instead of five, and every deploy unlocks all accounts.',
  modification_suggestions: ['Keep the count in the shared store instead of a Map, in src/auth/lockout.js.'],
  category: 'business_rules',
}
