/** Why the server refuses a request. */
export const errors = {
  access: {
    needsRole:
      'This needs a person whose role is {roles}. {kind, select, agent {This is an agent token.} other {Your role is {kind}.}}',
    tokenLimitedToModes: "This token is limited to runs in {modes} mode, and the run's mode is {modeId}.",
    restrictedProject:
      "This token's project is restricted, and {email} is not named on it. An admin can add them.",
    ended: 'Your access ended while this request was under way.',
    roleChanged: 'Your role changed to {role} while this request was under way.',
    signedExportHidesEvents:
      'A signed export cannot leave events out, and some are about projects that you cannot see. Ask an admin for it.',
  },
  changes: {
    unknownAct: 'This run has no Act {act}. It has had {count}, numbered from 1.',
    notFound: 'This run has no change {change} to {path}.',
    nothingToClaim: 'This run has no open drift or unattributed change at {paths}.',
    changedSinceSeen: 'Changed again since you looked: {paths}. Look at the new change, then claim it.',
    callWithoutPermit: 'call_seq: event {seq} of this run did not permit a call.',
  },
  checks: {
    pathsNotListed: 'This check does not list {paths}. Write paths from the root of the repository.',
    notFound: 'There is no check {id}.',
  },
  connections: {
    wrongCode: 'This is not the code that the terminal shows.',
    linkUsed: 'This link has been used. Run `actgate connect` again.',
    needsMachineToken: 'This needs the token of a machine that `actgate connect` signed in.',
  },
  diffs: {
    needsOnePatch: 'Send either patch or patch_base64.',
    invalidBase64: 'patch_base64 is not valid base64.',
  },
  erasures: {
    tooShort: 'The text must have at least {shortest} characters on one line.',
    isPlaceholder: '{placeholder} is what erased text is replaced with, so it cannot be erased.',
    brokenTape: "Nothing was erased, because this run's tape is broken: {cause}",
  },
  http: {
    invalidCursor: 'cursor must be the `next` of an earlier page.',
    invalidUtf8: 'The body is not valid UTF-8.',
    invalidJson: 'The body is not valid JSON. {cause}',
    cutOff: 'The body was cut off.',
    tooDeep: 'A request body may be nested at most {limit} deep.',
    notAnObject: 'The body must be a JSON object.',
    rateLimited: 'Too many requests: the limit is {rateLimit} a second, in bursts of {burst}.',
  },
  idempotency: {
    keyReused: 'This Idempotency-Key was already used for a different request. Send a new key.',
    secretShownOnce: 'This request already succeeded, and its secret is shown only once.',
    invalidKey: 'Idempotency-Key may have at most 255 printable ASCII characters.',
  },
  members: {
    notAnEmail: '{email} is not an email address.',
    nameTooLong: 'The name must have at most {longest} characters.',
    unknownInvitation: 'No invitation has this id.',
    invitationUsed: 'This link has already been used. To keep {email} out, remove the member.',
    lastAdmin: '{email} is the only admin. Make another member an admin first.',
    unknownEmail: '{email} is not a member.',
    unknownId: 'No member has this id.',
    exists: '{email} is already a member.',
  },
  modes: {
    cannotChangeCode:
      'An added mode can never have changes_code. Use implementation for work that changes code.',
    exists: 'The mode {id} already exists.',
    unknownMindset: 'Unknown mindset {mode}. The known ones are: {known}.',
  },
  passwords: {
    wrongLength: 'The password must have {shortest} to {longest} characters.',
    currentIsWrong: 'The current password is wrong.',
    tooManyAttempts: 'Too many passwords are being tried at once. Try again in half a minute.',
    switchedOff: 'Password sign-in is switched off. Use single sign-on.',
    needsSingleSignOn:
      'Set up single sign-on, and sign in through it once as an admin, before you switch passwords off.',
  },
  periods: {
    tooManyRuns: 'The period has more than {limit} runs. Choose a shorter one, or one project.',
    endsBeforeStart: 'The period ends before it begins. Choose an earlier start or a later end.',
  },
  plans: {
    unknownQuestion:
      'Revision {revision} does not ask {question}. Give each question exactly as the revision has it.',
    editChangesNothing: 'The edit changes nothing in the plan.',
    changedBeforeFollowUp: 'The plan changed meanwhile. Send the follow-up again.',
    followUpDuringReview:
      'Revision {revision} waits for review. Submit the parts of it that change, in place of a follow-up.',
    changedBeforeParts: 'Revision {revision} arrived meanwhile. Send the parts again.',
    markdownWithParts: 'Leave markdown out, since you send parts.',
    markdownRequired: 'markdown is required, unless you send parts.',
    filesWithParts: 'Leave files out. The scope is exactly the paths in parts.changes.',
  },
  policy: {
    staleVersion: 'The policy is now at version {current}, not {version}. Read it again before changing it.',
    ruleWithoutEffect: 'The rule {pattern} would have no effect. {problem}',
    secretInRule: 'The pattern of a rule holds what looks like a secret. Put * in its place.',
    tooFewReviewers: 'The review rule for {path} needs {approvals} approvals, but names only {reviewers}.',
  },
  projects: {
    membersChanged:
      'Someone has changed the members of this project meanwhile. Look at them, then save again.',
    exists: 'A project named {name} already exists.',
    notFound: 'There is no project named {name}.',
  },
  push: {
    unknownService:
      "Actgate does not know this browser's push service. The server's operator can add it to ACTGATE_PUSH_SERVICES.",
    invalidKey: 'keys.p256dh is not a P-256 public key.',
  },
  repository: {
    unknownBase: 'The base "{ref}" names no commit in {root}.',
    unusable: 'Cannot use {path} as a git repository: {cause}.',
  },
  requests: {
    notFound: 'This run has no request {id}.',
    deniedAsRule: 'A request that is denied cannot be saved as a rule.',
    ruleDoesNotCover:
      'This call would still be refused with that rule. Keep the words that name what it does.',
    needsCommandOrTool: 'Give the command, or else the name of a tool.',
    maskingHidesCommand:
      'Masking the secrets in this command would hide a part of it from the reviewer. Pass them in variables instead.',
  },
  reviews: {
    onlyOwnerAsks: "Only the run's owner or an admin can ask for a review.",
    cannotApprove: '{email} cannot approve this run. Ask a reviewer or an admin who sees its project.',
    empty: 'A review needs a body, a comment or an answer.',
  },
  runs: {
    deleteDuringAct: 'The run is in Act. Stop it before you delete it.',
    needsProject: 'Name the project of this run, or start it with an agent token.',
    invalidOwner: 'owner must be `me` or an email address.',
    notFound: 'There is no run {id}.',
    noPreviousRun: 'This run did not begin with a cleared conversation, so it has no previous run.',
  },
  server: {
    unexpected: "Actgate failed unexpectedly. The server's log has the cause.",
    databaseUnavailable: 'The database is unavailable: {cause}. Try again shortly.',
    busy: 'The server is busy with other large requests. Nothing was changed. Try again shortly.',
  },
  tokens: {
    onlyAgentTokenHasModes:
      'Only an agent token can be limited, to one mode or more. Name its project and its modes.',
    cannotSignMachineIn: 'Only an agent token that is not limited to some modes can sign a machine in.',
    expiryInPast: 'The expiry is in the past. Choose a later day.',
    notFound: 'You have no token with this id.',
    terminalActNeedsAgentToken: 'terminal_act applies only to an agent token that is not revoked.',
  },
  undo: {
    notFound: 'This run has no such undo to take back.',
    newerCommit: 'The run has made another commit meanwhile. Look at it, then try again.',
    lastCommitIsNoUndo: "The run's last commit is not an undo.",
    noCommitLeft:
      'The executor has no commit of this run left to undo. For a work tree, run `actgate undo {runId}` there.',
    noNetChange: "The run's commits add up to no change, so there is nothing to undo.",
  },
  webhooks: {
    tooMany: 'A project may have at most {limit} webhooks.',
    slackHasNoSecret: 'Messages to Slack are not signed, so this webhook has no secret.',
    unknownDelivery: 'This webhook has no delivery {delivery}.',
    switchedOff: 'This webhook is switched off. Switch it on first.',
    notFound: 'There is no webhook {id}.',
  },
} as const
