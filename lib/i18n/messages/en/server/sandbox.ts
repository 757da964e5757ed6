/** What an agent is told about the sandbox. */
export const sandbox = {
  notKept: '[Actgate] This ran in a sandbox. It would have changed {paths}, and nothing was kept.',
  dropped: '[Actgate] The sandbox did not keep {paths}. Only files in {scratch} last.',
  backgroundEnded:
    '[Actgate] What this started in the background ended with its sandbox. Start it and use it in one command.',
  failed: '[Actgate] This ran in a sandbox with no network. If it needs one, ask with request_command.',
  failedReadOnly:
    '[Actgate] This ran in a sandbox with no network and a read-only work tree. If it needs either, ask with request_command.',
  couldNotStart:
    '[Actgate] The sandbox could not start, so nothing was run{cause}. Try once more, then tell the user, who can run `actgate doctor`.',
  outputNotKept: '[Actgate] Its output in the temporary folder could not be kept: {cause}',
  briefing:
    'You can run code before an Act: tests, linters and scripts run in a sandbox that has no network and keeps no change. Just run the command. Files that you need later go in {scratch}.',
  briefingForTool:
    "You can run code before an Act, with Actgate's run_in_sandbox tool. It has no network and keeps no change. Files that you need later go in {scratch}.",
  useTool:
    "This was not run. For now it can run only in a sandbox, so give the same command to Actgate's run_in_sandbox tool.",
  useShell: 'Run the command with your own shell tool. Actgate puts it in the sandbox by itself.',
  toolDescription:
    'Run a shell command, such as a test or a script, before an Act. It runs in a sandbox that has no network and keeps no change, and you get its output and exit code. Use it when your own shell tool is refused.',
} as const
