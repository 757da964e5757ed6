export const receipt = {
  title: 'Receipt',
  plan: 'Plan',
  approvedBy: 'Approved by',
  approval:
    'Act {number, number}, revision {revision, number}{via, select, follow_up {, as a follow-up} standing_approval {, by a standing approval} other {}}',
  netChange: 'Net change',
  files: '{count, plural, =0 {No file is changed} one {# file} other {# files}}',
  more: 'and {count, number} more',
  untouched: 'Planned, never touched:',
  seeDiff: 'See the diff',
  download: 'Download the patch',
  undone: '{name} undid changes of this run',
  tasks: 'Tasks',
  tasksDone:
    '{done, number} of {count, number} done{unverified, plural, =0 {} other {, # of them unverified}}',
  tests: 'Tests',
  noTests: 'No test command is on record.',
  outcome: { passed: 'Passed', failed: 'Failed with exit code {code}', unknown: 'Result unknown' },
  drift: 'Drift',
  driftOpen: 'Still open in {count, plural, one {# file} other {# files}}',
  driftClosed: 'Closed in {count, plural, one {# file} other {# files}}',
  requests: 'Requests',
  request:
    '{status, select, pending {Waiting} allowed {Allowed} used {Allowed} denied {Denied} refused {Refused} other {Withdrawn}}',
  branch: {
    label: 'Branch',
    lastCommit: 'Last commit:',
    copyMerge: 'Copy the merge command',
    behind:
      'The branch lacks the run’s last commits, which <code>{ref}</code> holds. The command below merges them all.',
    diverged:
      'The branch has diverged: someone has put commits of their own on it. The rest of the run’s commits are in <code>{ref}</code>. The command below merges both.',
    missing: 'The branch is not in the repository. The run’s last commit is <code>{ref}</code>.',
  },
  undo: 'Undo',
  copyUndo: 'Copy the undo command',
  undoHelp:
    'Run this in the repository. It shows what it will change and asks first, and it keeps other people’s edits.',
  revert: {
    submit: 'Add the commit',
    undo: {
      button: 'Undo',
      title: 'Undo this run’s commits?',
      description: 'This adds one commit to {branch} that takes them all back. No history is rewritten.',
    },
    redo: {
      button: 'Take the undo back',
      title: 'Bring this run’s commits back?',
      description: 'This adds one commit to {branch} that makes their changes again.',
    },
  },
} as const
