import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync } from 'node:fs'
import { networkInterfaces } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished } from 'vitest'
import type { ClientName } from '@/clients'
import { type Team, Workstation, writeFiles } from '../../support/workstation'
import { ScriptedModel } from '../model/server'
import { CLIENTS } from './clients'

if (Object.keys(networkInterfaces()).some((name) => name !== 'lo')) {
  throw new Error('Real clients run only without a network. Use `npm run test:agents`.')
}

const FILES = {
  'README.md': 'The word is marmalade.\n',
  'generate.sh': 'echo generated > stray.txt\n',
}

/** Real clients on a scratch machine, set up by `actgate connect` alone. */
export async function startRig(team: Team, names: ClientName[], flags: string[] = []) {
  const model = await new ScriptedModel().start()
  const station = new Workstation(team, FILES)
  const children: ChildProcess[] = []
  onTestFinished(async () => {
    // A client writes to its home folder as it ends, and that folder is about to be removed.
    const running = children.filter((child) => child.kill())
    const ended = Promise.all(running.map((child) => once(child, 'exit')))
    model.stop()
    await Promise.race([ended, sleep(5000, undefined, { ref: false })])
  })
  const temporary = join(station.folder, 'tmp')
  mkdirSync(temporary)
  Object.assign(station.env, {
    PATH: process.env.PATH,
    SHELL: '/bin/bash',
    LANG: 'C.UTF-8',
    TMPDIR: temporary,
  })
  for (const name of names) {
    writeFiles(station.home, CLIENTS[name].home(model.url, station.root))
    if (flags.includes('--shared')) CLIENTS[name].prepareShared?.(station)
    Object.assign(station.env, CLIENTS[name].env(model.url))
    const connected = await station.connect(name, flags)
    expect(connected.stderr).toBe('')
  }

  /** Starts a program that talks to the model. The promise gives its exit code and output. */
  function launch([command, ...args]: string[], { cwd = station.root, input = false } = {}) {
    const child = spawn(command, args, {
      cwd,
      env: { ...station.env, PWD: cwd },
      stdio: [input ? 'pipe' : 'ignore', 'pipe', 'pipe'],
    })
    const output = { stdout: '', stderr: '' }
    children.push(child)
    model.fail(null)
    for (const stream of ['stdout', 'stderr']) {
      child[stream].on('data', (text) => {
        output[stream] += text
      })
    }
    const ended = once(child, 'close').then(([code]) => {
      model.fail(new Error(`${command} ended with ${code}:\n${output.stdout}\n${output.stderr}`))
      return { code, ...output }
    })
    return Object.assign(ended, { child })
  }

  /** The run that the conversation was told about. */
  async function currentRun() {
    const id = /Actgate run (\S+) is in/.exec(await model.listen())?.[1]
    expect(id, 'the briefing reaches the model').toBeDefined()
    return team.person.getRun({ id })
  }

  return { model, station, launch, currentRun }
}
