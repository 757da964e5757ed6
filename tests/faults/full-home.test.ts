import { cpSync, readdirSync } from 'node:fs'
import { expect, it } from 'vitest'
import { connectedConversation, servedProject } from '../support/hook'
import { NO_MOUNTS, smallDisk } from './support/disk'

it.for(['up', 'down'])(
  "a stop that is typed on the user's full disk ends the Act, with the server %s",
  async (state, { skip }) => {
    skip(NO_MOUNTS !== null, NO_MOUNTS ?? undefined)
    const project = await servedProject()
    const { approve, send, write, run, home, env } = connectedConversation(project)
    await approve()
    const disk = smallDisk()
    cpSync(home, disk.path, { recursive: true })
    env.HOME = disk.path
    disk.fill()

    if (state === 'down') await project.server.stop()
    await send('UserPromptSubmit', { prompt: 'stop' })
    if (state === 'down') await project.server.restart()
    else expect((await run()).phase).toBe('plan')
    disk.free()
    expect((await write('src/a.ts')).refusal).toContain('This run is in Plan')
  },
)

it('an edit that meets a full disk leaves no lock behind', async ({ skip }) => {
  skip(NO_MOUNTS !== null, NO_MOUNTS ?? undefined)
  const { approve, write, home, env } = connectedConversation(await servedProject())
  await approve()
  await write('src/a.ts')
  const disk = smallDisk()
  cpSync(home, disk.path, { recursive: true })
  env.HOME = disk.path
  disk.fill()
  expect((await write('src/a.ts')).refusal).toMatch(/ENOSPC|space/)
  expect(readdirSync(disk.path, { recursive: true }).filter((name) => /\/lock$/.test(name))).toEqual([])
  disk.free()
  expect((await write('src/a.ts')).refusal).toBeUndefined()
})
