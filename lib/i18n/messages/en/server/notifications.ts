/** Push notifications and Slack messages. */
export const notifications = {
  push: {
    review: 'A plan waits for review',
    handoff: 'An agent handed a design fault back',
    problem: 'A task has a problem and needs a person',
    new_requirement: 'A new requirement paused the agent',
    request: 'An agent asks to run a command or use a tool',
    drift: 'Files changed outside the approved paths',
    asked: 'You are asked to review a plan',
    agentOf: '{owner}’s agent',
    tokenExpires: 'A token of yours expires soon',
    tokenExpiresOn: '{token} stops working on {day}.',
  },
  slack: {
    review: 'A plan waits for review',
    handoff: 'Execute handed a design fault back',
    problem: 'A task has a problem and needs a person',
    new_requirement: 'A new requirement paused the agent',
    request: 'An agent asks to run a command or use a tool',
    drift: 'Drift: files changed outside the approved scope',
    test: 'This webhook works',
    open: 'Open in Actgate',
    owner: 'Owner: {name}',
  },
} as const
