/**
 * What a tool call's refusal says besides the gate's own reason. A command or a pattern arrives quoted.
 * Some are appended to another, so a space at the start matters.
 */
export const toolCalls = {
  blocked:
    "The project's rule {pattern} forbids this in every phase. Nothing was run. Do not reach the same end another way: go on without it, or ask a person to do it.",
  undoNeedsRequest:
    '`actgate undo` rewrites files, so a person has to allow it. Call request_command with the whole command, `--yes` included, and your reason. Run it once they have allowed it.',
  undoOnlyOwnRun:
    'You may undo only your own run, and no request changes that. Its command is `actgate undo {runId} --yes`. To have another run undone, ask the user to do it in their own terminal.',
  unreadable:
    'Actgate cannot read what {tool} would run, so nothing was run. Run the command with the Bash tool instead. If that cannot do it, call request_command with the whole command and your reason, and try again once a person has allowed it.',
  unknown: ' Actgate cannot tell that {part} only reads.',
  askFor:
    ' If you need it and it changes no file, call request_command with this exact {field} and your reason.',
  awaitsAct:
    " The project's rule {pattern} allows it once a person has pressed Act on your plan, so call submit_plan.",
  ruleCouldAllow: ' An admin can also allow it for good, with the project rule {pattern}.',
  orFollowUp: ' For a small addition to the last plan, follow_up is enough.',
  orPlan: ' A change to files needs a plan, through submit_plan.',
  runApart:
    'Nothing was run. {command} may run for real now, and the rest of this command may not. Run it in a call of its own.',
  runWithoutWrites:
    ' Tests and scripts do run now, in a sandbox: leave out the part that changes the project, and write output to /tmp.',
  needsApproval:
    "{command} {what}. That cannot be undone, so it needs a person's approval of its own. Nothing was run. If it is needed, call request_command with the whole command, exactly as you ran it, and your reason. Do not reach the same end another way.",
  afterFailedMove:
    'The folder {folder} does not exist. If the cd fails, {command} runs in the earlier folder, where it {what}. Nothing was run. Join the commands with && instead, so that a failed cd stops them.',
  takesEverything:
    '{command} deletes the whole repository or the whole home folder, with the protected paths in it. No request can allow that. Nothing was run. Name only the paths that have to go.',
  // What each kind of command would do. `names` lists the branches or files, and `count` is 0 when they are not known.
  harms: {
    push: '{count, plural, =0 {may push to a default branch} other {pushes to the default branch {names}}}',
    force_push:
      'overwrites history on {count, plural, =0 {the remote} other {the default branch {names}}} (--force-with-lease on a branch of your own needs no approval)',
    delete_remote_ref: 'deletes a branch or a tag on the remote',
    rewrite_history:
      '{count, plural, =0 {rewrites or deletes history} other {deletes or moves the default branch {names}}}',
    merge: 'merges into a shared branch',
    publish: 'publishes something, or changes what is published',
    deploy: 'changes a running system',
    discard:
      '{count, plural, =0 {may discard uncommitted work outside the scope} other {discards uncommitted work that is outside the scope or belongs to another run: {names}}}',
    delete:
      '{count, plural, =0 {may delete data outside the scope} other {deletes uncommitted work that is outside the scope or belongs to another run: {names}}}',
  },
  deletesOutside:
    '{count, plural, =0 {deletes paths that the command does not show, which may lie outside the repository (paths that are written out and in the scope need no approval)} other {deletes outside the repository: {names}}}',
} as const
