import type { BriefingWords } from './words'

export const ENGLISH: BriefingWords = {
  workflow:
    'This work is gated by Actgate. You start in Plan: reading and searching are free, and every change to the project is refused, ' +
    'whichever tool or script attempts it. You may fetch, make a branch or a worktree, and write in the temporary folder. A question that needs no change needs no plan. To change anything, submit ' +
    "a five-part plan with Actgate's submit_plan tool, give the user the review link, and call wait_for_review. " +
    'Only a person pressing Act approves it; "ok" or "go ahead" in the conversation does not. ' +
    'You may then change the approved paths, and no others.',
  replyForm:
    'Begin each reply with the true phase on a line of its own, "# Mode: Plan" or "# Mode: Act", and a blank line. ' +
    'With two or more tasks, add the progress table after "---". In Plan, end with "---", "## Updated plan" and the ' +
    'whole current plan, if there is one.',
  heading: ({ id, mode, phase, url }) =>
    `Actgate run ${id} is in ${phase === 'act' ? 'Act' : 'Plan'}, in ${mode} mode. Its page: ${url}`,
  noDiffs: (mode) => `${mode} mode never changes files, even after an Act.`,
  template:
    'A plan has these five parts. A line for each is enough for a small fix. Name every path that you will change, ' +
    'tests included, and list committing or opening a pull request as a task if you will do it.',
  approvedPlan: (revision) => `The approved plan (revision ${revision}):`,
  currentPlan: (revision) => `The current plan (revision ${revision}):`,
  grantedPaths: 'The paths that you may change:',
  tasks: 'Tasks, by the id that update_task takes:',
  feedback: 'feedback_from_execute:',
  returned: {
    completed: 'The Act is complete, and the run is back in Plan.',
    failed: 'The work was reported as failed, and the run is back in Plan.',
    problem: 'A task has a problem that needs a person, so the run is back in Plan.',
    handoff: 'Execute reported a design fault, so the run is back in Plan.',
    new_revision: 'A new revision ended the Act, and the run is back in Plan.',
    new_requirement: 'The user asked for something else, so the run is back in Plan.',
    revoked: 'A reviewer stopped the Act. Make no further change: the run is back in Plan.',
    mode_changed: 'The change of mode ended the Act, and the run is back in Plan.',
    expired: "The Act's time limit passed, and the run is back in Plan.",
  },
  news: {
    approved: (name, revision) => `${name} pressed Act on revision ${revision}.`,
    note: 'Their note, which is part of the approval:',
    commented: (name, revision) => `${name} commented on revision ${revision}.`,
    requestedChanges: (name, revision) => `${name} requested changes to revision ${revision}.`,
    onQuote: 'On this passage:',
    message: (name) => `A message from ${name}:`,
    handoff: 'Execute handed the design back to Init.',
    dismissed: (name) => `${name} dismissed the handoff:`,
    modeChanged: (name, mode) => `${name} changed the mode of the run to ${mode}.`,
    matched: (word) => `The word that matched: "${word}".`,
    answered: {
      once: (name) => `${name} allowed this one time. Run it now, exactly as you asked for it:`,
      run: (name) => `${name} allowed this for the rest of the run. Run it exactly as you asked for it:`,
      no: (name) =>
        `${name} did not allow this. Go on without it, and do not reach the same end another way:`,
    },
    answerNote: 'Their note:',
    requestsWithdrawn: 'Your requests, and what was allowed through them, are withdrawn.',
  },
  next: {
    plan: 'Next: if the work needs a change, study the code and then call submit_plan.',
    completePlan:
      'Next: the plan cannot be approved as it is. Add what it lacks and submit the whole plan again.',
    awaitReview: (revision, url) =>
      `Next: revision ${revision} waits for a person at ${url}. Give the user that link and call wait_for_review, ` +
      'again and again until a verdict comes. Change nothing meanwhile.',
    awaitAnswer: (url) =>
      `Next: your request waits for a person at ${url}. Give the user that link and call wait_for_review until the ` +
      'answer comes. Work that does not depend on it can go on.',
    revise: 'Next: answer every point in a new revision, and submit the whole plan with submit_plan.',
    answerHandoff:
      'Next: as Init, answer the feedback with a revision whose text differs, and put any design file that needs ' +
      'fixing in its scope. As a separate Execute agent, stop here.',
    awaitHelp: 'Next: tell the user what you need from them, then call wait_for_review.',
    newRequirement:
      'Next: work the new requirement into the plan, and submit the whole plan with submit_plan.',
    done: 'Next: report the outcome to the user. Any further change needs a new plan.',
    resume: (url) =>
      `Next: change nothing. Submit a new revision, or ask the user to press Act again at ${url} and call wait_for_review.`,
    act:
      'Next: carry out the plan. Mark each task in_progress before you work on it and done after, with update_task. ' +
      'Ask for another path with request_files. End with report_result: completed, failed, or need_layer1_fix if ' +
      'the design itself is at fault.',
    actWithoutDiffs:
      'Next: carry out the plan without changing files, keep the tasks current, and end with report_result.',
  },
}
