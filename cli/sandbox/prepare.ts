import { mkdirSync, mkdtempSync, statSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import type { Rewriting } from '@/clients/descriptor'
import type { AnswerOf } from '@/lib/contracts/operations'
import type { Language } from '@/lib/domain/language'
import { shellWord } from '../connect/shell-word'
import { realPath } from '../connection/checkout'
import { writeJsonFile } from '../connection/files'
import { resolveLinks } from '../hook/inspect/resolve'
import { packageFile } from '../installation'
import { namesIn } from './changes'
import { type Job, jobFile } from './job'
import { deniedReads, placesOfJob, scratchFolderOf } from './places'
import { dismissServer, startServer } from './relay'
import { removeLayers } from './run'
import { type Sandbox, sandboxFolder } from './support'

/** A command for which the gate has answered `sandbox`. */
export interface SandboxedCall {
  command: string
  runId: string
  root: string
  repository: string | null
  language: Language
  rewriting?: Rewriting
  answer: Pick<AnswerOf<'checkToolCall'>, 'keep' | 'hide'>
}

const JOBS_LAST_MS = 24 * 60 * 60 * 1000

export function jobFor({ method }: Sandbox, call: SandboxedCall): Job {
  const { command, root, repository, language, answer } = call
  const keep = (answer.keep ?? []).map(({ path, removes }) => ({
    path: join(resolveLinks(root, resolve(root, path, '..')), basename(path)),
    removes,
  }))
  const scratch = scratchFolderOf(call.runId)
  return {
    ...placesOfJob(root, [...(answer.hide ?? []), ...deniedReads(root, call.rewriting)]),
    method,
    command,
    language,
    root: realPath(root),
    repository,
    scratch,
    keep,
  }
}

function jobsOf(runId: string): string {
  return join(sandboxFolder(), 'jobs', runId.replace(/\W/g, '_'))
}

/**
 * Quotes a word for the shell, without backslashes where possible. Codex applies the user's rules only to a script that it
 * can parse, and it cannot parse one with a backslash.
 */
function plainWord(word: string): string {
  return word.includes("'") && !/["$`\\!]/.test(word) ? `"${word}"` : shellWord(word)
}

/** Stores the job, and gives the command that the client runs in place of the agent's. */
export function rewriteCommand(sandbox: Sandbox, call: SandboxedCall, needs: Rewriting): string {
  mkdirSync(jobsOf(call.runId), { recursive: true, mode: 0o700 })
  const folder = mkdtempSync(join(jobsOf(call.runId), 'job-'))
  writeJsonFile(jobFile(folder), jobFor(sandbox, { ...call, rewriting: needs }))
  const program = packageFile('dist/sandbox.cjs')
  if (needs.relay) startServer(sandbox.node, program, folder)
  const start = [sandbox.node, program, ...(needs.definitions ? ['--definitions'] : []), folder]
    .map(plainWord)
    .join(' ')
  // The original command follows `exit`, so it never runs here. It is included because a client applies the user's own ask
  // and deny rules only to the rewritten text.
  return `${needs.definitions ? '(typeset -p BASH; alias -L || alias; typeset -f) 2>/dev/null | ' : ''}${start}; exit\n${call.command}`
}

/** At the end of a turn: ends the servers whose commands the client never ran, and removes what is left over. */
export function tidyUp(runId: string, { method }: Sandbox): void {
  for (const job of namesIn(jobsOf(runId)).map((name) => join(jobsOf(runId), name))) dismissServer(job)
  const isOld = (path: string): boolean =>
    Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) > JOBS_LAST_MS
  const jobs = namesIn(join(sandboxFolder(), 'jobs')).map((name) => join(sandboxFolder(), 'jobs', name))
  // The name of a layers folder starts with the id of the process that uses it. It is left behind only if that process was
  // killed.
  const orphans = namesIn(method.layersFolder).filter((name) => !isRunning(Number.parseInt(name, 10)))
  for (const folder of [...jobs.filter(isOld), ...orphans.map((name) => join(method.layersFolder, name))])
    removeLayers(folder)
}

function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0)
  } catch {
    return false
  }
}
