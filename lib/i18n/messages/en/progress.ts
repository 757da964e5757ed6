export const progress = {
  title: 'Progress',
  task: 'Task',
  status: 'Status',
  done: '{done, number} of {total, number} done',
  working: 'Working',
  waiting: 'Waiting',
  worked: '{duration} working',
  waited: '{duration} waiting',
  copy: 'Copy as Markdown',
  evidence: 'Evidence ({count, number})',
  failed: 'Failed ({code})',
  failedCommands: '{count, plural, one {# failed command} other {# failed commands}}',
  unverified: 'Unverified',
  unverifiedHelp:
    'Unverified: marked done with no change or command recorded while it was in progress, apart from reads and failed commands.',
  empty: {
    title: 'No tasks yet',
    description: 'The rows of the plan’s steps table appear here.',
  },
} as const
