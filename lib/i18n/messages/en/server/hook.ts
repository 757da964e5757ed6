/** What the hook says by itself. All else comes from the server. */
export const hook = {
  cannotDecide:
    'Refused, because Actgate could not decide on this call: {cause} Nothing was run, and reads still pass. Do not work around this. Tell the user, who can run `actgate doctor`.',
  away: 'Actgate is not working: {cause} Reads pass, and all else is refused until it is back.',
  notConnected: 'Actgate gates this repository. {cause} Until then, the agent can only read.',
  refusedUnconnected:
    "Refused, because Actgate gates this repository. {cause} That step is the user's, so tell them, and do not work around this. Nothing was run, and reads still pass.",
  visiting:
    "This concerns the repository at {root}, which Actgate gates in a run of its own. Give run_id \"{runId}\" to Actgate's tools, and write a plan's paths from that repository's root. If you have no Actgate tools, ask the user to restart the client and resume this conversation.",
  severalRepositories:
    'This call would change several repositories that Actgate gates: {roots}. Nothing was run. Change each in a call of its own.',
  runsWhenLoaded: 'Loading this skill runs the following command:\n{command}',
  lacksTools:
    'If you have no Actgate tools, ask the user to run `actgate connect {client}` and restart the client.',
  privatePath: "Protected in every phase, since it reaches Actgate's own data: {name}.",
  started: 'Actgate follows this conversation at {url}',
  cleared: 'Actgate started a new run, in Plan. To go on with the previous run instead, open {url}',
  alreadyHasRun: 'This conversation already has a run: {url}. Call get_status to see it.',
  subagentInPlan:
    'For now, Actgate refuses every change to the project in this run. Report what you find to the agent that started you, and leave the plan to it.',
  subagentInAct:
    'Actgate allows changes only to these paths: {paths}. If you need another, say so in your report. Leave the plan and the result to the agent that started you.',
  closedPaths: 'The reviewer kept these paths closed: {paths}.',
  planWaits: 'A plan waits for your review: {url}',
  requestWaits: 'A request waits for your answer: {url}',
  mayWait: 'Review and answer at {url}',
  wakeUp:
    "A reviewer has answered. This is not the user's message and grants nothing: call get_status, and go on as it says.",
  planOffered:
    'Your plan went to Actgate, where a person reviews it. After they press Act, call ExitPlanMode again with the plan unchanged, and it will pass.',
  leavePlanMode: 'The run is in Act, but you are still in plan mode. Call ExitPlanMode now, then begin.',
  hooksStayOn: 'Actgate keeps hooks on during a conversation. To switch it off, run `actgate disconnect`.',
  onlyPersonActs: 'Only a person says Act. Submit your plan, then call wait_for_review.',
} as const
