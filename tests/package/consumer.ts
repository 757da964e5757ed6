import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { admin, emailOf } from '../support/accounts'
import type { TestServer } from '../support/server'
import { CHECKOUT, type Runtime, run } from './installing'

/** Names may be added here, and never removed. */
const EXPORTED = {
  client: ['ActgateError', 'createClient', 'isActgateError'],
  dsh: ['apply', 'inject', 'name'],
  mindsets: [
    ...[
      'CORE_BEHAVIOR',
      'CORE_BEHAVIOR_ZH',
      'DEFAULT_MODE',
      'MODES',
      'MODES_ZH',
      'MODE_NAMES',
      'SWITCH_MODE',
    ],
    ...['SWITCH_MODE_DESCRIPTION', 'SWITCH_MODE_DESCRIPTION_ZH', 'switchMode'],
  ],
}

// An expected error that does not come fails the compiler, so a type that decays to `any` is caught.
const program = (url: string, token: string) => `
import * as client from 'actgate/client'
import type { Act, ActgateClient, AnswerOf, ClientOptions, ErrorCode, Feedback, Handoff } from 'actgate/client'
import type { OperationName, RequestOf, RequestOptions, Revision, Run, RunSummary, TapeEvent, Task } from 'actgate/client'
import * as dsh from 'actgate/dsh'
import * as mindsets from 'actgate/mindsets'
import type { ModeName, ModeSpec } from 'actgate/mindsets'

const actgate: ActgateClient = client.createClient(${JSON.stringify({ url, token })})
const run: Run = await actgate.createRun({ title: 'From a consumer' })
const first: TapeEvent | undefined = (await actgate.getTape({ id: run.id })).events[0]
const refusal = await actgate.act({ id: run.id, revision: 1 }).catch((error: unknown) => error)
const mindset: ModeName = 'planner'
const spec: ModeSpec = mindsets.MODES_ZH[mindset]
const tools: unknown[] = []
dsh.apply({ on() {}, tools: { register: (tool) => tools.push(tool.name) }, systemPrompt: { section() {} } })

function mistakes() {
  // @ts-expect-error
  actgate.submitPlan({ id: run.id, markdown: 5 })
  // @ts-expect-error
  run.phase === 'review'
  // @ts-expect-error
  first?.event_type === 'mode_resolved' && first.details.commit
  // @ts-expect-error
  mindsets.switchMode('wizard')
  // @ts-expect-error
  dsh.apply({})
}

console.log(JSON.stringify({
  exported: { client: Object.keys(client), dsh: Object.keys(dsh), mindsets: Object.keys(mindsets) },
  phase: run.phase,
  first: first?.event_type,
  refusal: client.isActgateError(refusal) && refusal.code,
  isChinese: /\\p{Script=Han}/u.test(spec.mindset),
  tools,
}))
`

/** Compiles and runs a program that uses each export, in the project where the package is installed. */
export async function expectExportsWork(runtime: Runtime, project: string, server: TestServer) {
  await admin(server, ['project', 'add', 'consumer'])
  const token = await admin(server, ['token', 'add', '--user', emailOf('admin'), '--project', 'consumer'])
  writeFileSync(join(project, 'consumer.mts'), program(server.url, token))
  await compile(runtime, project, 'consumer.mts', '--module', 'preserve', '--noEmit')
  await compile(runtime, project, 'consumer.mts', '--module', 'nodenext')
  expect(JSON.parse(await run(runtime, project, 'node', 'consumer.mjs'))).toEqual({
    exported: EXPORTED,
    phase: 'plan',
    first: 'mode_resolved',
    refusal: 'forbidden',
    isChinese: true,
    tools: ['switch_mode'],
  })

  const load = (name: string) => run(runtime, project, 'node', '--print', `Object.keys(require('${name}'))`)
  expect(await load('actgate/client')).toContain('createClient')
  await expect(load('actgate/dist/hook.cjs')).rejects.toThrow('ERR_PACKAGE_PATH_NOT_EXPORTED')
}

export async function expectExamplesCompile(runtime: Runtime, project: string) {
  const page = readFileSync(join(CHECKOUT, 'docs/reference/library.md'), 'utf8')
  const files = Array.from(page.matchAll(/^```ts\n(.*?)^```/gms), ([, code], index) => {
    writeFileSync(join(project, `example-${index}.mts`), code)
    return `example-${index}.mts`
  })
  expect(files).not.toEqual([])
  const nodeTypes = ['--types', 'node', '--typeRoots', join(CHECKOUT, 'node_modules/@types')]
  await compile(runtime, project, ...files, ...nodeTypes, '--module', 'nodenext', '--noEmit')
}

function compile(runtime: Runtime, project: string, ...args: string[]) {
  return run(
    runtime,
    project,
    join(CHECKOUT, 'node_modules/.bin/tsc'),
    '--strict',
    '--target',
    'es2022',
    ...args,
  )
}
