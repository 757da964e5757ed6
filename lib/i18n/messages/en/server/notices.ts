/** What the orchestrator says when it moves a run, or will not. */
export const notices = {
  // For a request to execute, in Plan. The gate says the same of a write.
  planReminder: "This run is in Plan. Only the 'Act' command switches it to execution.",
  noPlan: 'No plan was found. Describe what you need first, and I will write a detailed plan.',
  actOnPage:
    'The run has changed since this page showed its plan. Read the plan and its paths, and press Act there.',
  alreadyInAct: 'The run is already in Act.',
  notInAct:
    'The run is in Plan, so there is no Act to end. Submit a plan and wait for a person to press Act.',
  staleRevision:
    'Revision {seen} is not the newest. Read revision {newest}, and give your verdict on that one.',
  unknownRevision: 'This run has no revision {revision}.',
  revisionRequired: 'An Act names the revision that you read. Send it with revision {newest}.',
  planIncomplete:
    'The plan is incomplete, so the run cannot switch to Act. Complete the plan first. Missing: {parts}.',
  handoffOpen:
    "Execute's handoff is still open. A revision with different text must answer it, or a reviewer must dismiss it.",
  noOpenHandoff: 'This run has no open handoff.',
  requestAnswered: '{name} has answered this request already.',
  requestWithdrawn: 'This request was withdrawn when the Act was stopped.',
  ownRequest:
    'This project requires independent review, and you or your agent made this request. Ask another reviewer.',
  independentReview:
    'This project requires independent review, and you or your agent submitted a revision of this run. Ask another reviewer.',
  needsNewRevision:
    'The last Act ended on a new requirement, so a typed Act needs a new revision. If that was a false alarm, resume with the Act button.',
  approveInBrowser:
    "Act typed in an agent's terminal does not approve. Review the plan and press Act at {url}",
  approved: 'Revision {revision} is approved. The run is in Act.',
  moreApprovalsNeeded: 'Your approval is recorded, but the Act needs more. {url} says whose.',
  archived:
    'The project {project} is archived, so no work can start or go on in it. An admin can restore it in its settings.',
  newRequirement:
    '"{word}" reads as a new requirement, so the run is back in Plan. For a small change call follow_up, and otherwise submit_plan. If that was a false alarm, a reviewer can resume with the Act button.',
  halted: 'The user told the agent to stop, so the run is in Plan. To go on, a reviewer presses Act again.',
  followUp: "{approver}'s Act covers follow-ups, so the run is in Act for this request.",
  followUpsForbidden: 'This project does not allow follow-ups. Press Act without them.',
  nothingApproved:
    'No plan of this run has been approved, so there is nothing to follow up. Use submit_plan.',
  diffRequired:
    'No change is on record for this run, so it cannot complete. Make the planned change, or report failed. The Act goes on.',
  driftUnresolved:
    'Files outside the approved scope were changed and are still different. Undo what you changed there, or ask for those paths with request_files. The Act goes on.',
  completed: 'Every task is finished, so the Act is complete and the run is back in Plan.',
  swapped: 'A person sent this conversation back to the run {runId}. Go on in that run.',
  noRepository:
    'The project {project} names no git repository on the server, so a patch cannot be committed. Edit your own checkout, or ask an admin to set one.',
  unknownTask:
    'There is no task "{task}". {count, plural, =0 {The run has no tasks yet.} other {The tasks are: {known}.}}',
  invalidTransition:
    '"{name}" is {from} and cannot become {to}. {count, plural, =0 {Add a new task if the work is needed after all.} other {It may become: {allowed}.}}',
} as const
