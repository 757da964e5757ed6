/** What an agent is told about its changes: drift, its branch, and a reviewer's comments. */
export const changes = {
  drift: {
    changed:
      'Drift: during that call, files changed that it had no permit for: {paths}. Undo what you did there yourself. ',
    askForPaths: 'If the change is needed, ask for the paths with request_files instead. ',
    cannotAskFor: 'No Act can cover {paths}. ',
    consequence:
      "Leave other people's edits alone: these files may hold some, so do not check out or reset a whole file without looking, and tell the user if a change is not yours, so that they can claim it on the run's page. An Act cannot complete while drift is open.",
  },
  branch: {
    leftAlone:
      'The branch {branch} did not move: {causeAndCure}. The commit is safe at {ref}, and your next patch applies on top of it. Tell the user, and do not send this patch again.',
    causes: {
      checked_out: 'a person has it checked out, and can catch up with `git merge --ff-only {ref}`',
      diverged: 'a person has put commits of their own on it, and can catch up with `git merge {ref}`',
      name_taken:
        'the name of another branch, such as `actgate`, clashes with it, and a person must rename that one',
    },
    pending:
      "The commit is recorded, but git could not move the branch {branch}. Actgate will try again, and the server's log has the cause. Tell the user, and do not send this patch again.",
  },
  comments: {
    lead: "Address the reviewer's comments on your changes.",
    removedLine: '{place} (a line that you removed)',
  },
} as const
