/** Every sentence of a briefing, which tells an agent where its run stands and what to do next. */
export const briefing = {
  workflow:
    'This work is gated by Actgate. You start in Plan: reading and searching are free, and every change to the project is refused, whichever tool or script attempts it. You may fetch, make a branch or a worktree, and write in the temporary folder. A question that needs no change needs no plan. To change anything, call Actgate\'s submit_plan tool with the five parts and wait: true, which returns with the verdict. Only a person pressing Act approves it; "ok" or "go ahead" in the conversation does not. You may then change the approved paths, and no others. When the user asks for a small further change and you are in Plan again, call follow_up in place of a new plan.',
  watched:
    'Actgate only watches this project, as run {id}: {url}. Work as the user asks, without waiting for an Act. Protected paths and forbidden commands are still refused, and a command that cannot be undone still needs a person.',
  replyForm:
    'Begin each reply with the true phase on a line of its own, "# Mode: Plan" or "# Mode: Act", and a blank line. With two or more tasks, add the progress table after "---". In Plan, end with "---", "## Updated plan" and the whole current plan, if there is one that has not been carried out.',
  heading: 'Actgate run {id} is in {phase, select, act {Act} other {Plan}}, in {mode} mode. Its page: {url}',
  noDiffs: '{mode} mode never changes files, even after an Act.',
  template:
    'A plan has five parts. A line for each is enough for a small fix. Name every path that you will change, tests included.',
  approvedPlan: 'The approved plan (revision {revision}):',
  currentPlan: 'The current plan (revision {revision}):',
  grantedPaths: 'The paths that you may change:',
  closedPaths: 'The reviewer kept these closed. Do not change them, and do not remove or move their folder:',
  questions: 'Your questions:',
  answer: '{name} answered: {answer}',
  noAnswer: 'Nobody answered, so use your own judgement.',
  tasks: 'Tasks, by the id that update_task takes:',
  feedback: 'feedback_from_execute:',
  mayShip:
    'You may still stage and commit this work, push it to a branch that is not the default one, and open a pull request.',
  cutShort: 'This was cut short. Call get_status for the rest.',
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
  updates: {
    approved: '{name} pressed Act on revision {revision}.',
    followUp:
      "{name}'s Act covers this request, so the run is in Act. Carry it out in the same paths, with no further call to Actgate.",
    standing: "{name}'s standing approval covers revision {revision}, so the run is in Act.",
    coversFollowUps: "The Act also covers the user's further requests in these paths.",
    stoppedAfterAct:
      '{name} pressed Stop. Commit and push nothing more, and take any further change to a review.',
    closed: '{name} closed this run.',
    note: 'Their note, which is part of the approval:',
    commented: '{name} commented on revision {revision}.',
    requestedChanges: '{name} requested changes to revision {revision}.',
    edited:
      '{name} edited revision {earlier}. The result is revision {revision}, which replaces yours, and get_status gives all of it. These lines changed:',
    onQuote: 'On this passage:',
    message: 'A message from {name}:',
    handoff: 'Execute handed the design back to Init.',
    dismissed: '{name} dismissed the handoff:',
    modeChanged: '{name} changed the mode of the run to {mode}.',
    matched: 'The word that matched: "{word}".',
    answered: {
      once: '{name} allowed this one time. Run it now, exactly as you asked for it:',
      run: '{name} allowed this for the rest of the run. Run it exactly as you asked for it:',
      no: '{name} did not allow this. Go on without it, and do not reach the same end another way:',
    },
    answerNote: 'Their note:',
    requestsWithdrawn: 'Your requests, and what was allowed through them, are withdrawn.',
  },
  next: {
    plan: 'Next: if the work needs a change, study the code and then call submit_plan.',
    completePlan:
      'Next: the plan cannot be approved as it is. Call submit_plan with only the parts that it lacks.',
    awaitReview:
      'Next: revision {revision} waits for a person at {url}. Call wait_for_review until a verdict comes, and change nothing meanwhile.',
    awaitAnswer:
      'Next: your request waits for a person at {url}. Give the user that link and call wait_for_review until the answer comes. Work that does not depend on it can go on.',
    awaitAmendment:
      'Next: the new paths wait for a person at {url}. Go on in the approved paths, and call wait_for_review when you need the new ones.',
    closed:
      'Next: change nothing, and do not wait. If the user asks for more, a new plan opens the run again.',
    watched: 'Next: go on as the user asks.',
    revise: 'Next: answer every point in a new revision. submit_plan needs only the parts that change.',
    answerHandoff:
      'Next: as Init, answer the feedback with a revision whose text differs, and put any design file that needs fixing in its scope. As a separate Execute agent, stop here.',
    awaitHelp: 'Next: tell the user what you need from them, then call wait_for_review.',
    newRequirement:
      'Next: if the user asks for a small change, call follow_up, and for a larger one submit_plan. If they told you to stop, wait for them.',
    done: 'Next: report the outcome to the user. A further change needs follow_up or a new plan.',
    resume:
      'Next: change nothing. Submit a new revision, or ask the user to press Act again at {url} and call wait_for_review.',
    act: 'Next: carry out the plan, in the order of its tasks. As you finish a task, or several, set them to done in one call of update_task, which starts the next. Ask for another path with request_files. End with report_result, which sets the last tasks too: completed, failed, or need_layer1_fix if the design itself is at fault.',
    actWithoutDiffs:
      'Next: carry out the plan without changing files, keep the tasks current, and end with report_result.',
  },
} as const
