/** A complete plan. */
export function planText({
  files = ['src/a.ts'],
  tasks = ['Change the greeting', 'Check the output'],
  goal = 'Greet people by name.',
} = {}) {
  return [
    '## Requirements',
    goal,
    '',
    '## Changes',
    ...files.map((file) => `- \`${file}\`: update it`),
    '',
    '## Impact',
    'Only the greeting changes.',
    '',
    '## Implementation Plan',
    '| # | Task |',
    '|---|---|',
    ...tasks.map((task, index) => `| ${index + 1} | ${task} |`),
    '',
    '## Risks',
    'A name may be empty. Revert the commit to go back.',
    '',
  ].join('\n')
}

/** A patch that adds one file of one line. */
export function addFilePatch(path: string, line = 'added') {
  return `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+${line}\n`
}

export const HANDOFF = {
  trigger_reason: 'The plan greets by name, but the session holds no name.',
  problem_details: 'src/a.ts receives only a user id. Nothing in the approved scope can look the name up.',
  modification_suggestions: ['Add src/b.ts to the scope and load the name there before greeting.'],
}

/** A complete plan, as fields. */
export const PARTS = {
  title: 'Greet people by name',
  requirements: 'People want to see their name.',
  changes: [{ path: 'src/a.ts', change: 'Add the name' }],
  impact: 'Only the greeting changes.',
  steps: ['Change the greeting', 'Check the output'],
  risks: 'A name may be empty. Revert the commit to go back.',
}
