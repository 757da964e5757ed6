/**
 * Why the gate refuses a change. Each reason names the rule, the paths and the way forward.
 * Some are appended to another, so a space at the start matters.
 */
export const gate = {
  refused: ' Refused: {paths}.',
  // Where the run stands, without advice.
  inMode: 'This run is in {modeId} mode, which never produces a diff or a commit, even after an Act.',
  inPlan: "This run is in Plan. Only the 'Act' command switches it to execution.",
  changeMode: ' Describe the change in your answer, or ask a reviewer to change the mode of the run.',
  submitPlan:
    ' Keep to reading, submit a five-part plan with submit_plan, then call wait_for_review until a person presses Act.',
  protectedPaths:
    'Protected, whatever the plan says: {paths}. Nothing was changed. Leave these out, and ask a person to make that change by hand if it is needed.',
  selfApproval:
    "Protected in every phase: {subject}. An agent may not run Actgate's own administration, or touch its data or credentials. Nothing was run. Go on without it, or ask a person to do it.",
  outside:
    'Outside the repository, where no plan can grant a write: {paths}. Nothing was changed. Work inside the repository, or ask a person to make that change.',
  scope:
    'Not in the scope approved for revision {revision}: {paths}. Nothing was changed. Keep to the approved paths, or ask for these with request_files (an amendment), give a reason, and wait for a new Act.',
  closed: ' The reviewer kept these closed, also against removing or moving their folder: {paths}.',
} as const
