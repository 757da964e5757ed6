import type { ApiClient } from '../../tests/support/accounts'

export const SAMPLE_TASKS = ['Write the greeting', 'Check the wording', 'Tell the team']

/** A short plan with all five parts. */
export function samplePlan(goal = 'Greet visitors by name.') {
  return [
    `## Requirements\n\n${goal}`,
    '## Changes\n\n- `src/greeting.ts`: add the greeting\n- `README.md`: describe it',
    '## Impact\n\nOnly the home page changes.',
    `## Steps\n\n| Task |\n| --- |\n${SAMPLE_TASKS.map((task) => `| ${task} |`).join('\n')}`,
    '## Risks\n\nA long name may wrap. Revert the commit to go back.',
  ].join('\n\n')
}

export function newFilePatch(path: string, line: string) {
  return `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+${line}\n`
}

/** Starts a run whose first revision waits for review. Gives its path, which is both its page and its route. */
export async function startRun(agent: ApiClient, title: string, markdown = samplePlan()) {
  const { id } = await agent.post('/runs', { title, client: 'claude-code' })
  await agent.post(`/runs/${id}/plans`, { markdown })
  return `/runs/${id}`
}

export function setTask(agent: ApiClient, run: string, name: string, status: string, note?: string) {
  return agent.patch(`${run}/tasks/${encodeURIComponent(name)}`, { status, note })
}

export function handOff(agent: ApiClient, run: string, reason: string) {
  return agent.post(`${run}/results`, {
    status: 'need_layer1_fix',
    context_for_handoff: {
      trigger_reason: reason,
      problem_details: 'The design assumes that every visitor is signed in, and half of them are not.',
      modification_suggestions: ['In src/greeting.ts, fall back to "Hello" when there is no session.'],
    },
  })
}
