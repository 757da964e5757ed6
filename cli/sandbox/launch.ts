import { type ChildProcess, spawn } from 'node:child_process'
import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Invocation, Job, Output } from './job'
import { type Layer, planLayout } from './layout'
import { seatbeltProfile } from './seatbelt'
import { seccompFilter } from './seccomp'

export interface Launched {
  child: ChildProcess
  layers: Layer[]
  /** Whether the command ran, which is false if the sandbox itself failed to start. Call this after `child` has exited. */
  hasRun(): boolean
}

/** The descriptors after standard error. */
const [DEFINITIONS, ARGUMENTS, STATUS, FILTER] = ['3', '4', '5', '6']

const ISOLATION = ['--unshare-all', '--cap-drop', 'ALL', '--die-with-parent', '--new-session']

/** Starts the command confined. `folder` is an empty one, for what the sandbox needs while it runs. */
export function launch(job: Job, invocation: Invocation, output: Output, folder: string): Launched {
  const opened: number[] = []
  const descriptorOf = (name: string, content: string | Buffer, flags = 'r'): number => {
    writeFileSync(join(folder, name), content, { mode: 0o600 })
    opened.push(openSync(join(folder, name), flags))
    return opened.at(-1) as number
  }
  const env = withoutActgate(invocation.env)
  const shell = [invocation.shell, '-c', withDefinitions(job.command, invocation.definitions)]
  const stdio = [
    'ignore' as const,
    output.stdout,
    output.stderr,
    descriptorOf('definitions', invocation.definitions),
  ]
  try {
    if (job.method.kind === 'seatbelt') {
      // Variables go through `env`, inside the sandbox, so that none can steer `sandbox-exec` itself.
      const variables = Object.entries({ ...env, TMPDIR: job.scratch }).map(
        ([name, value]) => `${name}=${value}`,
      )
      const args = ['-p', seatbeltProfile(job), '/usr/bin/env', ...variables, ...shell]
      const child = spawn(job.method.program, args, {
        cwd: invocation.cwd,
        env: NO_VARIABLES,
        stdio,
        detached: true,
      })
      return { child, layers: [], hasRun: () => true }
    }
    const { args, layers } = planLayout(job, folder, env.PATH ?? '')
    const variables = Object.entries(env).flatMap(([name, value]) => ['--setenv', name, value])
    const filter = seccompFilter(job.method.kind !== 'overlay')
    const options = [
      ...ISOLATION,
      ...args,
      ...variables,
      '--chdir',
      invocation.cwd,
      '--json-status-fd',
      STATUS,
    ]
    // Options go through a file, because other users can read a process's arguments, and variables hold secrets.
    const words = [...options, ...(filter ? ['--seccomp', FILTER] : [])]
    stdio.push(
      descriptorOf('arguments', words.map((word) => `${word}\0`).join('')),
      descriptorOf('status', '', 'w'),
    )
    if (filter) stdio.push(descriptorOf('filter', filter))
    const child = spawn(job.method.program, ['--args', ARGUMENTS, '--', ...shell], {
      cwd: '/',
      env: NO_VARIABLES,
      stdio,
      detached: true,
    })
    return {
      child,
      layers,
      hasRun: () => readFileSync(join(folder, 'status'), 'utf8').includes('"exit-code"'),
    }
  } finally {
    for (const descriptor of opened) closeSync(descriptor)
  }
}

/** The confining program runs outside every sandbox, so a variable such as `LD_PRELOAD` must not reach it. */
const NO_VARIABLES = {} as NodeJS.ProcessEnv

/** Leaves out Actgate's own variables, and any other that holds one of its tokens. */
function withoutActgate(env: Invocation['env']): Invocation['env'] {
  const isPrivate = ([name, value]: [string, string]): boolean =>
    name.startsWith('ACTGATE_') || /\bagt_[\w-]{20}/.test(value)
  return Object.fromEntries(Object.entries(env).filter((variable) => !isPrivate(variable)))
}

/** A shell reads an alias only on a later line than the one that defines it. */
function withDefinitions(command: string, definitions: string): string {
  if (definitions === '') return `exec ${DEFINITIONS}<&-; ${command}`
  const load = `shopt -s expand_aliases extglob 2>/dev/null; eval "$(cat <&${DEFINITIONS})" 2>/dev/null`
  return `${load}; exec ${DEFINITIONS}<&-\n${command}`
}
