import { LIMITS } from '@/lib/domain/limits'
import { grouped, page, table } from './markdown'

const SUBJECTS: Record<keyof typeof LIMITS, string> = {
  planBytes: 'The size of a plan',
  planTasks: 'Steps of a plan that become tasks',
  commandBytes: 'The size of a shell command',
  listedNames: 'Different names below the folders that one command removes, moves or copies',
  requestCharacters: 'Characters in a command that an agent asks a person to allow',
  pendingRequests: 'Requests of one run that wait for an answer',
  patchBytes: 'The size of a patch',
  patchFiles: 'Files in a patch',
  patchedFileLines: 'Lines in a file that a patch edits',
  patchContentBytes: 'The combined size of the files that a patch edits or creates',
  reportFiles: 'Files in one work-tree report',
  hashedLines: 'Lines added to or removed from a file, beyond which it is judged as a whole',
  checkBytes: 'The size of a check',
  checkFiles: 'Files in a check',
  undoBytes: 'The size of an undo',
  undoFiles: 'Files in an undo',
  bodyBytes: 'The size of any other request body',
  nestingDepth: "Nesting of JSON, Markdown, shell syntax and a patch's folders",
  requestsPerSecond: 'Requests a second with one token, unless `ACTGATE_RATE_LIMIT` says otherwise',
  requestBurst: 'Requests in one burst with one token',
  waitSeconds: 'Seconds that one `wait` lasts',
  activityRuns: 'Runs that the Activity page sums up at once',
  trialCalls: 'Calls that the trial report reads, newest first',
  pushSubscriptions: 'Browsers in which one person gets notifications',
}

export function limitsPage(): string {
  const rows = Object.entries(SUBJECTS).map(([name, subject]) => {
    const limit = LIMITS[name as keyof typeof LIMITS]
    return [subject, name.endsWith('Bytes') ? `${limit / 2 ** 20} MiB` : grouped(limit)]
  })
  return page('Limits', 'lib/domain/limits.ts', [
    'Input that is too large is refused with 413 `too_large`, which names the limit, and changes nothing. Too many ' +
      'requests get 429 `rate_limited`. Sizes are bytes of UTF-8, and MCP tools have the limits of their routes.',
    table(['What is limited', 'At most'], rows),
    '[Reliability](../reliability.md#large-input) gives the limits on time and memory for large input.',
  ])
}
