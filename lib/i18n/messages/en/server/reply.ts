/** The fixed parts of an agent's reply, and what to tell an agent whose reply is in the wrong form. */
export const reply = {
  headers: {
    plan: '# Mode: Plan',
    act: '# Mode: Act',
  },
  planHeading: '## Updated plan',
  wrongForm:
    'Your reply is not in the form that this project asks for. Send it again with the same content, and:',
  repairs: {
    header_missing: 'Begin with the phase, `# Mode: Plan` or `# Mode: Act`, and then a blank line.',
    header_wrong:
      'Make the first line name the true phase, exactly as `# Mode: Plan` or `# Mode: Act`, with a blank line after it. `get_status` tells you the phase.',
    header_misplaced: 'Write the mode header once, on the first line, with nothing before it.',
    order_wrong:
      'Keep this order: the header, your answer with the progress table, and last the updated plan.',
    progress_missing: 'Include the progress table, set off by `---`. `get_status` returns it.',
    progress_stale: 'Show the tasks as they are recorded. If a status has changed, call `update_task` first.',
    plan_missing: 'End with the whole current plan, after `---` and under `## Updated plan`.',
    language_flagged: 'Write in Chinese. Code and technical terms may stay as they are.',
  },
} as const
