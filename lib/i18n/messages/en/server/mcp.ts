/** An agent that has never seen Actgate learns it from these, so each description says when to call and what follows. */
export const mcp = {
  instructions:
    'Actgate holds you to a plan that a person approves. Until then every write is refused. Call get_status to see where you stand (or start_run if it finds no run), submit_plan before changing anything, wait_for_review until a person presses Act, change only the approved paths while keeping update_task current, and end with report_result. None of this is needed where Actgate says that it only watches the project.',
  descriptions: {
    get_status:
      'Where the run stands: its phase, the plan, the paths you may change, the tasks, news from reviewers, and what to do next. Call it at the start, after a refusal, and whenever you have lost track.',
    submit_plan:
      'Submit the plan for a person to review. No file can be changed until they press Act on it. Send parts: title, requirements, changes (every path that you will change), impact, steps and risks. A line for each is enough for a small fix. To revise or complete a plan, send only the parts that change. Each call is a new revision, and ends any current Act. Put choices that are for a person in questions. With wait: true it returns with the verdict.',
    wait_for_review:
      "Wait for the reviewer's verdict, the answer to a request, a message or a handoff. It returns as soon as there is one. A review can take many minutes: if it says that it is still waiting, call it again.",
    request_files:
      'Ask for paths that the approved plan does not cover, with the reason. Unless the Act covers follow-ups, this ends it until a person approves the amendment, so ask for all that you need at once. If the approach changes too, use submit_plan.',
    follow_up:
      'Ask to make one small further change after a plan was approved, such as a request of the user or a review comment. Give one sentence, and files only for paths that the last Act did not cover. If that Act covers follow-ups, you may start at once.',
    request_command:
      'Ask a person to allow one shell command or one tool: something that cannot be undone (needs_approval), such as a push to main or a deploy, or, before an Act, something that reaches outside this machine. Give the whole command exactly as you will run it. An Act goes on meanwhile. It never grants a path: use request_files for that. Then call wait_for_review, and run the command yourself once it is allowed.',
    update_task:
      'Set the status of a task, or of several with tasks. People follow them live. Finishing one starts the next, so you need only report what is done. problem means that you need a person, and ends the Act.',
    apply_diff:
      "Commit a unified diff to the run's branch on the server, for when you have no checkout of your own to edit. It needs an Act, and every path in the approved scope. Each patch applies on top of the one before.",
    report_result:
      'End the Act, and with tasks set their last statuses. completed: the plan is carried out. failed: it cannot be. need_layer1_fix: the design itself is at fault, so planning must redo it; give context_for_handoff with trigger_reason, problem_details and concrete modification_suggestions. A bug in your own code or a broken environment is no design fault: fix it yourself.',
    start_run:
      'Start a run for a new piece of work, in Plan. Only for a client without Actgate hooks: if get_status finds a run, use that one. The other tools then use the new run.',
  },
  noRun:
    'No run is bound to this conversation. Call start_run with a title to begin one, or pass run_id to join one that exists.',
  submitted: 'Revision {revision} is stored.',
  scope: 'The paths that it asks for:',
  stillWaiting: 'Still waiting: nothing has happened yet. Call wait_for_review again.',
  committed: 'Committed {commit}:',
  committedOnBranch: 'Committed {commit} on {branch}:',
  recorded: 'Recorded.',
  requestRefused: 'Nobody was asked, because this would be refused even if a person allowed it:',
  alreadyAllowed: 'A person has allowed this already. Run it exactly as you asked for it.',
} as const
