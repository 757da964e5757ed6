export const claims = {
  claim: 'Claim',
  claimFile: 'Claim {path}',
  claimAll: 'Claim all {count, number}',
  claimAsMine: 'Claim as mine',
  confirm: '{count, plural, one {Claim this change?} other {Claim these # changes?}}',
  meaning: 'The tape will say, under your name, that this content is your own work and not the agent’s.',
  note: 'Note (optional)',
  more: 'and {count, number} more',
  showMore: 'Show more ({count, number} left)',
  done: '{count, plural, one {Claimed # file} other {Claimed # files}}',
  status: {
    added: 'added',
    modified: 'modified',
    deleted: 'deleted',
    renamed: 'renamed',
    mode: 'mode changed',
  },
  verdict: { approved: 'Approved', edited: 'Edited', claimed: 'Claimed', unaccounted: 'Unaccounted' },
  drift: {
    label: 'Drift',
    title: 'Open drift',
    description:
      'Changed during a call, without a permit. It closes when the content is back, a later Act covers it, or its author claims it.',
  },
  unattributed: {
    label: 'Unattributed',
    title: 'Unattributed changes',
    description:
      'Changed between calls, perhaps by a person. They block nothing here; claim your own so that the check in CI passes.',
  },
  check: {
    title: 'Branch check',
    watched:
      'The check passed only because the project was watched. Enforcing would have failed it on {count, plural, one {# file} other {# files}}.',
    passed: 'Passed: every changed file is accounted for.',
    failed:
      'Failed: {count, plural, one {# file holds content} other {# files hold content}} that no Act approved. Claim what is your own work, then run the check again.',
    allClaimed: 'The files that failed have been claimed since. Run the check again.',
    files: '{count, plural, one {# changed file} other {# changed files}}',
    legend:
      'Approved: an Act made every changed line. Edited: an Act changed the file, and so did someone else.',
    added: '{count, plural, one {line} other {lines}} {lines} added',
    removed: '{count, plural, one {line} other {lines}} {lines} removed',
    holdsDrift: 'also holds an agent’s drift, which a claim leaves out',
    onlyDrift: 'an agent’s drift',
    runs: 'Runs',
    noRuns: 'No run was found for this branch.',
  },
} as const
