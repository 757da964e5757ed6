/** Why a handoff is refused, and how to correct it. */
export const handoff = {
  fields: {
    context_for_handoff: 'trigger_reason, problem_details and modification_suggestions',
    trigger_reason: 'one sentence that says what is wrong with the design',
    problem_details: 'the full account: what you did, what you saw, and why the design is the cause',
    modification_suggestions: 'one or more concrete changes to the design',
  },
  missing: '{field} is missing or blank. Send the handoff again with {content}.',
  unknownCategory: 'category is not a known one. Leave it out, or use one of: {known}.',
  notADesignProblem:
    '{category} is not a design problem, so Init cannot solve it with a new plan. The Act goes on: fix it yourself within the approved scope. If it needs a person, mark the task as a problem.',
  vague:
    'The suggestion "{suggestion}" is too vague for Init to act on. Say what to change, where, and to what. For example: "In rules/refund.yaml, add a rule that refunds over 500 need a manager\'s approval."',
} as const
